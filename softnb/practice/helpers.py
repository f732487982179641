"""An answer may call the student's answers to earlier exercises. Which of the two is at fault?"""

import inspect
from collections.abc import Callable, Mapping, Sequence
from types import FunctionType
from typing import Any

import numpy as np

from softnb.endless import codes_in
from softnb.practice import catalog
from softnb.practice.attempt import attempt
from softnb.practice.chain import Mistake
from softnb.practice.exercise import Exercise
from softnb.practice.postmortem import Scene
from softnb.practice.standard import standard_of
from softnb.practice.values import described
from softnb.watch import PATIENCE


def blame(answer: Any, exercise: Exercise) -> list[Mistake]:
    """The helpers that are wrong, if `answer` is right once the solutions stand in for them."""
    if not inspect.isfunction(answer):
        return []
    home = answer.__globals__
    wrong = {
        name: helper.reference
        for name in dict.fromkeys(n for code in codes_in(answer.__code__) for n in code.co_names)
        if name != exercise.name and (helper := _exercise_of(name, home))
        if not _passes(home[name], helper)
    }
    mended = FunctionType(
        answer.__code__, home | wrong, None, answer.__defaults__, answer.__closure__
    )
    if not wrong or not _passes(mended, exercise):
        return []
    advice = 'With a right `{0}`, this passes every case. Run `check("{0}", {0})`, and mend that.'
    return [Mistake(f"The fault is in `{name}`", None, advice.format(name)) for name in wrong]


def misuse(scene: Scene) -> str:
    """If the crash came in a helper that is right, what is wrong with the call of it."""
    name = getattr(getattr(scene.part, "func", None), "id", "")
    helper, misfits = _exercise_of(name, scene.names), []
    if not helper or not _passes(scene.names[name], helper):
        return ""
    for i, (parameter, given) in enumerate(zip(helper.parameters, scene.arguments(), strict=False)):
        usual = [case[i] for case in helper.cases]
        misfits += [
            f"Its `{parameter}` should be {_kind(usual)}, and is given {described(value)}."
            for value in given
            if _kind([value, *usual]) != _kind(usual)
        ]
    opening = f"`{name}` passes its own check, so look at what line {scene.part.lineno} gives it."
    return " ".join([opening, *misfits])


def _passes(answer: Callable[..., Any], exercise: Exercise) -> bool:
    """Whether `answer` gives the right result on every case."""
    is_right = standard_of(exercise).is_right
    outcomes = attempt(answer, exercise.cases, PATIENCE)
    return all(not got.error and is_right(i, got) for i, got in enumerate(outcomes))


def _exercise_of(name: str, names: Mapping[str, Any]) -> Exercise | None:
    """The exercise that asks for the function `name`, if that is one."""
    exercise = catalog.exercises().get(name) if inspect.isfunction(names.get(name)) else None
    return exercise if exercise and exercise.cases else None


def _kind(values: Sequence[Any]) -> str:
    """What all of `values` are, or nothing if they differ."""
    if all(isinstance(value, int | np.integer) for value in values):
        return "one whole number"
    axes, *others = {np.asarray(value, dtype=object).ndim for value in values}
    return "" if others else {0: "one value", 1: "one row of values", 2: "a table"}.get(axes, "")
