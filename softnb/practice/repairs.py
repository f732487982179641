"""Explain a wrong function by mending it: one small edit, or two, after which every case passes.

Listed slips are recognized by their results, and belong to one exercise. An edit is proved on the
student's own code, and fits any exercise.
"""

import ast
import copy
import inspect
import re
import sys
import textwrap
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache, cached_property
from itertools import takewhile
from types import FrameType
from typing import Any

import numpy as np

from softnb.practice.attempt import Outcome, attempt, quietly
from softnb.practice.chain import Mistake
from softnb.practice.edits import Edit, Editor
from softnb.practice.exercise import Exercise
from softnb.practice.standard import Standard
from softnb.practice.values import literal, same
from softnb.watch import STOPPABLE

Run = Callable[[int], Outcome]  # an edited function, on the case of this number
MAX_WAYS = 2
MAX_LEADS = 6  # first edits that are followed up with a second
TELLING = 12  # cases by which a lead is judged
MAX_EXPONENT = 64
SECONDS_TO_LOCATE = 0.3
SECONDS_PER_CALL = 0.05  # of CPU: an edit can make a loop endless
SECONDS = 1.5  # of CPU, for the search for one edit, and again for two
_clock = time.monotonic if sys.platform == "emscripten" else time.process_time  # no CPU clock there
_DATA = np.ndarray | list | dict | set
# A function that reaches outside itself is not run with edits.
_OUTSIDE = re.compile(r"\b(open|input|os|sys|shutil|subprocess|Path|plt|plots|check|save\w*)\b")


class Repairs:
    """Finds the edits after which `answer` is right.

    An edit can also pass by making up for a slip elsewhere, as one more round of a loop makes up
    for a wasted one. That takes more code than undoing the slip, so the shortest result wins.
    """

    def __init__(
        self, answer: Any, outcomes: Sequence[Outcome], exercise: Exercise, standard: Standard
    ) -> None:
        self.answer, self.outcomes = answer, outcomes
        self.exercise, self.standard = exercise, standard
        self.overwrote = any(got.changed for got in outcomes)
        self.listed_result = cache(lambda n, i: attempt(self.listed[n], [standard.cases[i]])[0])

    def by(self, count: int) -> list[Sequence[Mistake]]:
        """The ways to mend it with one edit, or the way with two."""
        if not self.lines:
            return []
        editor, deadline = self._editor(self.lines), _clock() + SECONDS
        if count == 2:
            return [_mistakes(both) for both in self._pair(deadline)]
        edits = self._shortest(editor.of_form(), deadline)
        return [_mistakes([edit]) for edit in edits or self._shortest(editor.of_names(), deadline)]

    def locate(self) -> str:
        """Where a slip is, which is known by its results. To mend it is left to the student."""
        if not self.lines:
            return ""
        editor = self._editor(self.lines)
        edits = self._shortest(editor.of_form(), _clock() + SECONDS_TO_LOCATE)
        if len(edits) != 1 or len(edits[0].places) != 1:
            return ""
        [number] = edits[0].places
        code = self.lines[number - editor.first].strip()
        return f"It is enough to change or move line {number}, `{code}`."

    @cached_property
    def lines(self) -> list[str]:
        """The answer's source, or nothing if edits cannot be tried on it."""
        can_run = self.standard.cases and not any(got.stopped for got in self.outcomes)
        return _source(self.answer) if can_run else []

    @cached_property
    def listed(self) -> list[Any]:
        exercise = self.exercise
        return [exercise.wrong_answer(made) for made in [*exercise.mistakes, *exercise.slips]]

    @cached_property
    def order(self) -> list[int]:
        """The cases that fail now come first, and the small before the large."""
        cases, outcomes = self.standard.cases, self.outcomes
        return sorted(
            range(len(cases)),
            key=lambda i: (self._is_right(i, outcomes[i]), len(literal(cases[i]))),
        )

    def _shortest(self, edits: Iterable[Edit], deadline: float) -> list[Edit]:
        """The shortest that pass. Several are given if they blame different lines."""
        kept: list[Edit] = []
        for edit, run in self._versions(sorted(edits, key=lambda edit: edit.size), deadline):
            if kept and edit.size > kept[0].size:
                break
            if all(edit.differs_from(other) for other in kept) and self._passes(run):
                kept.append(edit)
        return kept[:MAX_WAYS]

    def _pair(self, deadline: float) -> list[list[Edit]]:
        """A first edit is a lead if it makes more cases right, or more like one listed mistake."""
        unedited = self._likeness(self.outcomes.__getitem__)
        firsts = self._versions(self._editor(self.lines).of_form(), deadline)
        gains = [(self._likeness(run) - unedited, edit) for edit, run in firsts]
        leads = sorted((lead for lead in gains if lead[0] > 0), key=lambda lead: -lead[0])
        passing = [
            [first, second]
            for _, first in leads[:MAX_LEADS]
            for second, run in self._versions(self._editor(first.lines).of_form(), deadline)
            if self._passes(run)
        ]
        return sorted(passing, key=lambda both: both[1].size)[:1]

    def _editor(self, lines: Sequence[str]) -> Editor:
        return Editor(lines, self.answer.__code__.co_firstlineno)

    def _versions(self, edits: Iterable[Edit], deadline: float) -> Iterator[tuple[Edit, Run]]:
        seen = set()
        for edit in takewhile(lambda _: _clock() < deadline, edits):
            if tuple(edit.lines) not in seen and (function := _compiled(edit.lines, self.answer)):
                yield edit, cache(lambda i, f=function: attempt(f, [self.standard.cases[i]])[0])
            seen.add(tuple(edit.lines))

    def _is_right(self, i: int, got: Outcome) -> bool:
        spoiled = got.error or got.blank or (got.changed and not self.overwrote)
        return not spoiled and self.standard.is_right(i, got)

    def _passes(self, run: Run) -> bool:
        return all(self._is_right(i, run(i)) for i in self.order)

    def _likeness(self, run: Run) -> int:
        """For how many cases in a row it is right, or goes wrong just as one listed mistake."""
        alike, right = list(range(len(self.listed))), True
        for count, i in enumerate(self.order[:TELLING]):
            if (got := run(i)).error:
                return count
            right = right and self._is_right(i, got)
            tolerance = self.standard.tolerance
            alike = [n for n in alike if same(got.value, self.listed_result(n, i).value, tolerance)]
            if not (right or alike):
                return count
        return count + 1


def _mistakes(edits: Sequence[Edit]) -> list[Mistake]:
    advice: dict[str, list[str]] = {}
    for edit in edits:
        advice.setdefault(edit.name, []).append(edit.advice)
    return [Mistake(name, None, " ".join(texts)) for name, texts in advice.items()]


def _source(answer: Any) -> list[str]:
    """The lines of a plain `def`, if it is safe to try edits on."""
    if not inspect.isfunction(answer) or answer.__closure__:
        return []
    try:
        source = textwrap.dedent(inspect.getsource(answer))
        ast.parse(source)
    except (OSError, SyntaxError):
        return []
    plain_def = source.startswith(f"def {answer.__name__}(")
    return source.rstrip().split("\n") if plain_def and not _OUTSIDE.search(source) else []


def _compiled(lines: Sequence[str], original: Any) -> Callable[..., Any] | None:
    """The function that `lines` define, beside the student's others. It stops itself in time.

    It gets copies of the notebook's data, which an edit could make it overwrite.
    """
    source, home = "\n".join(lines), original.__globals__
    used = {*re.findall(r"\w+", source)} - {*original.__code__.co_varnames}
    data = {name: home[name] for name in used if isinstance(home.get(name), _DATA)}
    names = home | {"_small": _small, "pow": lambda a, b: a ** _small(b)}
    try:
        with quietly():
            names |= copy.deepcopy(data)
            tree = _SmallPowers().visit(ast.parse(source)) if _POWER.search(source) else source
            exec(compile(tree, "<edit>", "exec"), names)
    except Exception:
        return None

    def limited(*case: Any) -> Any:
        deadline, debugger = _clock() + SECONDS_PER_CALL, sys.gettrace()

        def trace(frame: FrameType, event: str, _: Any) -> Any:
            if frame.f_globals is not names and frame.f_globals is not home:
                return None
            if event in STOPPABLE and _clock() > deadline:
                raise KeyboardInterrupt
            return trace

        sys.settrace(trace)
        try:
            return names[original.__name__](*case)
        finally:
            sys.settrace(debugger)

    return limited


_POWER = re.compile(r"(\*\*|<<)(?! *[\d.]+ *[^\s*\d.]| *[\d.]+$)", re.MULTILINE)


def _small(exponent: Any) -> Any:
    """An edit can turn `2 ** i` into `2 ** total`, which no trace can stop."""
    if isinstance(exponent, int) and exponent > MAX_EXPONENT:
        raise OverflowError
    return exponent


class _SmallPowers(ast.NodeTransformer):
    def visit_BinOp(self, node: ast.BinOp) -> ast.BinOp:
        self.generic_visit(node)
        if isinstance(node.op, ast.Pow | ast.LShift):
            call = ast.Call(ast.Name("_small", ast.Load()), [node.right], [])
            node.right = ast.fix_missing_locations(ast.copy_location(call, node.right))
        return node
