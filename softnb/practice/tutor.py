"""A tutor sits with one exercise: it checks answers, deals out hints, and keeps the record."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cache, cached_property
from itertools import cycle
from typing import Any

from softnb.practice import helpers, record
from softnb.practice.attempt import Crash, attempt, variables
from softnb.practice.exercise import Exercise
from softnb.practice.judge import Insight, Verdict, judge
from softnb.practice.postmortem import scenes
from softnb.practice.repairs import Repairs
from softnb.practice.standard import Standard, standard_of
from softnb.practice.values import brief
from softnb.show.text import Note, widget_view
from softnb.watch import PATIENCE


class Hints:
    """Gives the next hint at each call, and starts again after the last."""

    def __init__(self, name: str, hints: Any) -> None:
        self.name, self.count = name, len(hints)
        self._next = cycle(enumerate(hints, 1))

    def __call__(self) -> Note:
        if not self.count:
            return Note("No hint", "Try an answer: each wrong one is told why it is wrong.")
        number, hint = next(self._next)
        return Note(f"Hint {number} of {self.count} ({self.name})", hint)


class Tutor:
    """`ask` says how a hint is asked for in code. `recorded` is its name in the record.

    `working` is a worked solution, to show in place of the reference's own steps.
    """

    def __init__(self, exercise: Exercise, ask: str, recorded: str = "", working: str = "") -> None:
        self.exercise, self.ask, self.working = exercise, ask, working
        self.recorded = recorded or (exercise.original or exercise).name
        self.hints = Hints(exercise.name, exercise.hints)
        self.on_try: Callable[[], None] = lambda: None

    @cached_property
    def standard(self) -> Standard:
        return standard_of(self.exercise, self.ask if self.exercise.hints else "")

    @property
    def tried(self) -> bool:
        """Whether the student has ever given an answer."""
        return any(e.exercise == self.recorded and e.what != "hint" for e in record.events())

    def judge(self, answer: Any) -> Verdict:
        """The verdict on `answer`, with nothing recorded."""
        exercise, raised = self.exercise, dict[int, Crash]()
        outcomes = attempt(answer, exercise.cases, PATIENCE, raised)
        repairs = Repairs(answer, outcomes, exercise, self.standard)
        insight = Insight(
            variables=lambda i: {} if outcomes[i].stopped else variables(answer, exercise.cases[i]),
            scenes=lambda i: scenes(raised.get(i), answer),
            misuse=helpers.misuse,
            helpers=cache(lambda: helpers.blame(answer, exercise)),
            repairs=cache(repairs.by),
            locate=repairs.locate,
        )
        return judge(self.standard, outcomes, insight)

    def check(self, answer: Any = ...) -> "Reply":
        """The verdict on a student's try."""
        verdict = self.judge(answer)
        if verdict.status != "not attempted":
            record.add(self.recorded, verdict.status, verdict.mistake)
            self.on_try()
        return Reply(**vars(verdict), tutor=self)

    def hint(self) -> Note:
        """The next, more telling hint."""
        record.add(self.recorded, "hint")
        return self.hints()

    def solution(self) -> Note:
        """One right answer with its reason, and for a hand calculation its working."""
        record.add(self.recorded, "solution")
        exercise = self.exercise
        steps = [] if exercise.cases else self.standard.working(0)
        lines = [*(f"# {step} = {brief(value)}" for step, value in steps), exercise.solution]
        return Note(f"Solution ({exercise.name})", exercise.why, self.working or "\n".join(lines))


@dataclass(frozen=True, repr=False)
class Reply(Verdict):
    """A verdict that a running notebook shows with buttons under it."""

    tutor: Tutor = field(kw_only=True, compare=False)

    def _repr_mimebundle_(self, **_: Any) -> dict[str, Any]:
        if self:
            return {}
        from softnb.practice import buttons

        return widget_view(buttons.VerdictBox(self.tutor, self))
