"""Explain a wrong function by mending it: one small edit, or two, after which every case passes.

Listed slips are recognized by their results, and belong to one exercise. An edit is proved on the
student's own code, and fits any exercise.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache, cached_property
from itertools import takewhile
from typing import Any

from softnb.practice.attempt import Outcome, attempt
from softnb.practice.chain import Mistake
from softnb.practice.edits import Edit, Editor
from softnb.practice.exercise import Exercise
from softnb.practice.standard import Standard
from softnb.practice.trial import clock, compiled, editable
from softnb.practice.values import literal, same

Run = Callable[[int], Outcome]  # an edited function, on the case of this number
MAX_WAYS = 2
MAX_LEADS = 6  # first edits that are followed up with a second
TELLING = 12  # cases by which a lead is judged
SECONDS_TO_LOCATE = 0.3
SECONDS = 1.5  # of CPU, for the search for one edit, and again for two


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
        editor, deadline = self._editor(self.lines), clock() + SECONDS
        if count == 2:
            return [_mistakes(both) for both in self._pair(deadline)]
        edits = self._shortest(editor.of_form(), deadline)
        return [_mistakes([edit]) for edit in edits or self._shortest(editor.of_names(), deadline)]

    def locate(self) -> str:
        """Where a slip is, which is known by its results. To mend it is left to the student."""
        if not self.lines:
            return ""
        editor = self._editor(self.lines)
        edits = self._shortest(editor.of_form(), clock() + SECONDS_TO_LOCATE)
        if len(edits) != 1 or len(edits[0].places) != 1:
            return ""
        [number] = edits[0].places
        code = self.lines[number - editor.first].strip()
        return f"It is enough to change or move line {number}, `{code}`."

    @cached_property
    def lines(self) -> list[str]:
        """The answer's source, or nothing if edits cannot be tried on it."""
        can_run = self.standard.cases and not any(got.stopped for got in self.outcomes)
        return editable(self.answer) if can_run else []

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
        for edit in takewhile(lambda _: clock() < deadline, edits):
            if tuple(edit.lines) not in seen and (function := compiled(edit.lines, self.answer)):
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
    """Edits of one kind are one slip. A second edit builds on the lines that the first left."""
    advice: dict[str, list[str]] = {}
    for edit, opening in zip(edits, ("", "Make this change second. "), strict=False):
        advice.setdefault(edit.name, []).append(opening + edit.advice)
    return [Mistake(name, None, " ".join(texts)) for name, texts in advice.items()]
