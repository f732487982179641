"""What an instructor calls in a master notebook. Each call tests the task that it declares."""

import copy
import inspect
import math
import re
from collections.abc import Callable, Mapping, Sequence
from keyword import iskeyword
from pathlib import Path
from typing import Any

import numpy as np

from softnb.classroom.arguments import checked
from softnb.classroom.tasks import Given, Numbers, Task
from softnb.practice import exercise, keys
from softnb.practice.attempt import Case
from softnb.practice.exercise import Draw, Mistake, step
from softnb.practice.homework import picture
from softnb.practice.homework import points as in_points
from softnb.practice.values import plain
from softnb.show.text import Note

__all__ = ["Master", "Mistake", "step"]
VISIBLE, HIDDEN = 16, 96  # the cases that `draw` adds
MAX_FILE_BYTES = 50_000_000
RESERVED = re.compile(  # `hw`, and the columns of the spreadsheets
    "hw|student|status|note|comment|(max_)?(score|total)|days_(late|extension)|late_penalty|row_version"
)
Points = Mapping[str, float]


class Master:
    """The tasks of one homework. It must be called `hw`. See docs/homework.md.

    `files` lie in or below the master's folder, and go wherever a copy goes.
    """

    @checked
    def __init__(self, name: str, files: Sequence[str] = ()) -> None:
        if not name or not all(c.isalnum() or c in " _-." for c in name):
            raise ValueError("A homework's name may hold letters, digits, spaces and _ - . only.")
        self.name, self.files = name, _read([files] if isinstance(files, str) else files)
        self.tasks: dict[str, Task] = {}
        self.givens: list[Given] = []
        self.declared: list[Task | Given] = []

    @checked
    def given(
        self, vary: Callable[[np.random.Generator], Numbers | None] | None = None, **numbers: Any
    ) -> None:
        """Set the numbers of the hand calculations that follow. `vary` draws a student's own."""
        common = keys.unpack(keys.pack(numbers))
        self.givens.append(Given(f"{self.name}/{len(self.givens)}", common, vary))
        self.declared.append(self.givens[-1])

    @checked
    def hand(
        self,
        name: str,
        solve: Callable[..., Any],
        *,
        points: float,
        self_check: bool = True,
        credit: Points | None = None,
        **more: Any,
    ) -> Note:
        """A hand calculation. `solve` and each mistake take given numbers, by name."""
        if not self.givens:
            raise ValueError(f"{name}: call `hw.given` first.")
        given = self.givens[-1]
        made = exercise.value(name, solve, **more)
        task = Task("hand", made, points, self_check=self_check, credit=credit or {})
        for function in (solve, *(mistake.wrong for mistake in task.exercise.mistakes)):
            if not callable(function):
                raise ValueError(f"{name}: the solution and the mistakes must be functions.")
            for p in inspect.signature(function).parameters.values():
                if p.name not in given.common and p.default is p.empty:
                    raise ValueError(f"{name}: the last `hw.given` has no `{p.name}`.")
        note = self._add(task.on(given.common))
        given.tasks[:] = [*(t for t in given.tasks if t.name != name), task]
        given.numbers("a student")
        return note

    @checked
    def code(
        self,
        function: Callable[..., Any],
        *,
        points: float,
        cases: Sequence[Case] = (),
        hidden: Sequence[Case] = (),
        draw: Draw | None = None,
        by_case: bool = False,
        credit: Points | None = None,
        **more: Any,
    ) -> Note:
        """A function to write. Students see `cases`; grading adds `hidden`. `draw` adds to both."""
        name = function.__name__
        drawn = exercise.generate(draw, f"{self.name}/{name}", VISIBLE + HIDDEN) if draw else []
        if {repr(plain(c)) for c in cases} & {repr(plain(c)) for c in hidden}:
            raise ValueError(f"{name}: a hidden case is also among the visible ones.")
        cases, hidden = [*cases, *drawn[:VISIBLE]], [*hidden, *drawn[VISIBLE:]]
        if not cases or not hidden or not all(isinstance(c, tuple) for c in [*cases, *hidden]):
            raise ValueError(
                f"{name}: give `draw`, or `cases` and `hidden`, as tuples of arguments."
            )
        cases, hidden = (keys.unpack(keys.pack(some)) for some in (cases, hidden))
        made = exercise.code(function, cases, **more)
        return self._add(
            Task("code", made, points, hidden, draw, by_case=by_case, credit=credit or {})
        )

    @checked
    def value(
        self,
        name: str,
        right: Any,
        *,
        points: float,
        self_check: bool = True,
        credit: Points | None = None,
        **more: Any,
    ) -> Note:
        """A value that is the same for everyone, such as the result of an experiment."""
        made = exercise.value(name, copy.deepcopy(right), **more)
        return self._add(Task("value", made, points, self_check=self_check, credit=credit or {}))

    @checked
    def choice(
        self,
        name: str,
        right: str,
        wrong: Mapping[str, str],
        *,
        points: float,
        self_check: bool = False,
        credit: Points | None = None,
        **more: Any,
    ) -> Note:
        """A multiple choice. `wrong` says, for each other letter, why it is wrong."""
        made = exercise.choice(name, right, wrong, **more)
        return self._add(Task("choice", made, points, self_check=self_check, credit=credit or {}))

    @checked
    def written(self, name: str, *, points: float, rubric: Points | None = None) -> Note:
        """An answer in words, marked by hand. `rubric` gives the points for each part of it."""
        return self._add(
            Task("written", exercise.Exercise(name, None), points, rubric=rubric or {})
        )

    @checked
    def figure(
        self, name: str, drawn: Any, *, points: float, rubric: Points | None = None, **more: Any
    ) -> Note:
        """A plot, marked by hand. `drawn` is the model figure, or its axes."""
        made = exercise.Exercise(name, picture(drawn), **more)
        return self._add(Task("figure", made, points, rubric=rubric or {}))

    def solved(self, *names: str) -> bool:
        """In a student's copy, whether these self-checks pass. Here they all do."""
        if unknown := [name for name in names if name not in self.tasks]:
            raise ValueError(f"No task called {unknown[0]} is declared above this cell.")
        return True

    def summary(self) -> Note:
        """The tasks and their points. In a student's copy, where each task stands."""
        width, tasks = max(map(len, self.tasks), default=0) + 2, self.tasks.values()
        lines = [f"{t.name:<{width}}{t.kind:<9}{in_points(t.points)}" for t in tasks]
        return Note(f"{self.name}: {in_points(sum(t.points for t in tasks))}", "", "\n".join(lines))

    def _add(self, task: Task) -> Note:
        name = task.name
        mistakes = {m.name for m in [*task.exercise.mistakes, *task.exercise.slips]}
        if not name.isidentifier() or iskeyword(name) or RESERVED.fullmatch(name.casefold()):
            raise ValueError(f"{name!r} cannot name a task. Choose another Python name.")
        if flaw := _flaw_in_points(task, mistakes) or not task.by_hand and task.flaw():
            raise ValueError(f"{name}: {flaw}")
        self.tasks[name] = task
        self.declared.append(task)
        facts = [in_points(task.points)]
        if task.hidden:
            facts.append(f"cases: {len(task.exercise.cases)} visible, {len(task.hidden)} hidden")
        if mistakes:
            facts.append(f"mistakes named: {len(mistakes)}")
        return Note(f"✓ {name}", "; ".join(facts), tone="good")


def _flaw_in_points(task: Task, mistakes: set[str]) -> str:
    if unknown := task.credit.keys() - mistakes:
        return f"it has no mistake called {min(unknown)!r}."
    if not all(0 <= part <= task.points for part in [*task.credit.values(), *task.rubric.values()]):
        return f"a part must be worth from 0 to {task.points:g}."
    if task.rubric and not math.isclose(total := sum(task.rubric.values()), task.points):
        return f"the rubric adds up to {total:g}, not {task.points:g}."
    return ""


def _read(names: Sequence[str]) -> dict[str, bytes]:
    paths = [Path(name) for name in names]
    for path in paths:
        if path.anchor or ".." in path.parts or not path.is_file():
            raise ValueError(f"{path} is no file in or below the master's folder.")
    if sum(path.stat().st_size for path in paths) > MAX_FILE_BYTES:
        raise ValueError(f"the files hold over {MAX_FILE_BYTES // 10**6} MB.")
    return {path.as_posix(): path.read_bytes() for path in paths}
