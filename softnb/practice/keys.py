"""A homework task's key: JSON that can judge an answer without holding the solution.

The key to a function lists what the reference and each mistake returned on some cases. The key to
a value holds only fingerprints of the right value and of the wrong ones.
"""

import hashlib
import json
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from softnb.practice.attempt import Case, Outcome, attempt
from softnb.practice.chain import Mistake
from softnb.practice.exercise import Exercise
from softnb.practice.judge import UNEXPLAINED, Insight, Verdict, judge
from softnb.practice.standard import Round, Standard, Suspect, in_results, pairs
from softnb.practice.values import bare, form, leaves, plain, same

Key = dict[str, Any]


def pack(value: Any) -> Any:
    """An argument as JSON from which `unpack` rebuilds it, with its type."""
    if isinstance(value, np.ndarray) and value.dtype.kind in "biufU":
        return {"array": value.ravel().tolist(), "dtype": value.dtype.str, "shape": value.shape}
    if isinstance(value, np.generic):
        value = value.item()
    if value is None or isinstance(value, int | float | str):
        return value
    if isinstance(value, list):
        return [pack(item) for item in value]
    if isinstance(value, tuple):
        return {"tuple": pack(list(value))}
    if isinstance(value, set):
        return {"set": pack(sorted(value))}
    if isinstance(value, dict):
        return {"dict": pack(list(value.items()))}
    raise ValueError(
        f"a {type(value).__name__} cannot go into a student's copy. Use numbers, text, arrays, "
        "lists, tuples, sets and dicts, and pass random draws as numbers."
    )


def unpack(value: Any) -> Any:
    """The inverse of `pack`."""
    if isinstance(value, list):
        return [unpack(item) for item in value]
    if not isinstance(value, dict):
        return value
    if "array" in value:
        return np.array(value["array"], value["dtype"]).reshape(value["shape"])
    [(kind, items)] = value.items()
    return {"tuple": tuple, "set": set, "dict": dict}[kind](unpack(items))


def steady(value: Any) -> Any:
    """A plain value without the last bits of its floats, which differ between machines."""
    if isinstance(value, list):
        return [steady(item) for item in value]
    if isinstance(value, dict):
        return {key: steady(item) for key, item in value.items()}
    return float(f"{round(value, 10):.11g}") + 0.0 if isinstance(value, float) else value


def seal(name: str, value: Any, tolerance: float) -> Key:
    """A fingerprint that every value within `tolerance` of `value` matches.

    The number line is cut into bins, shifted so that `value` is in the middle of one. The shift
    is kept, and the bin's number is hashed.
    """

    def shifts(item: Any) -> Any:
        if isinstance(item, list):
            return [shifts(part) for part in item]
        if isinstance(item, dict):
            return {key: shifts(part) for key, part in item.items()}
        if item is None or isinstance(item, str):
            return item and ""
        if not np.isfinite(item):
            raise ValueError(f"an answer holds {item}, which nobody can work out.")
        return round(item / _width(tolerance) % 1, 3) % 1

    value = steady(plain(value))
    shape = shifts(value)
    return {"shape": shape, "hash": _hash(name, _bins(value, shape, _width(tolerance)))}


def matches(name: str, value: Any, sealed: Key, tolerance: float) -> bool:
    """Whether the plain `value` is the one that was sealed."""
    try:
        return _hash(name, _bins(value, sealed["shape"], _width(tolerance))) == sealed["hash"]
    except (ValueError, TypeError, KeyError, OverflowError):  # it has another form
        return False


def _width(tolerance: float) -> float:
    return 2.004 * max(tolerance, 1e-9)  # a little wide, so that the limit itself is inside


def _bins(value: Any, shape: Any, width: float) -> Any:
    if isinstance(shape, str):
        text = "".join(f"{v:g}" if isinstance(v, int | float) else v for v in value)
        return bare(text)
    if isinstance(shape, list):
        if isinstance(value, str) and set(bare(value)) <= {"0", "1"}:
            value = [int(bit) for bit in bare(value)]
        return [_bins(v, s, width) for v, s in zip(value, shape, strict=True)]
    if isinstance(shape, dict):
        return [len(value), *(_bins(value[key], shape[key], width) for key in sorted(shape))]
    if shape is None:
        return value
    if isinstance(value, list):
        [value] = value
    return round(value / width - shape)


def _hash(name: str, bins: Any) -> str:
    return hashlib.sha256(json.dumps([name, bins]).encode()).hexdigest()[:20]


def _digest(outcomes: Sequence[Outcome], tolerance: float) -> str:
    """A short mark of some results, rounded."""
    decimals = next(d for d in range(5) if 0.5 * 10**-d <= tolerance or d == 4)

    def rounded(value: Any) -> Any:
        if isinstance(value, list):
            return [rounded(item) for item in value]
        is_number = isinstance(value, int | float)
        return f"{round(round(value, 9), decimals) + 0.0}" if is_number else value

    return _hash("", rounded([_crash(outcome) or outcome.value for outcome in outcomes]))[:10]


def _rounds_alike(value: Any) -> bool:
    """Whether `_digest` cuts off the bits that differ between machines. In 1e17 it cuts none."""
    return not any(isinstance(it, float) and 1e9 < abs(it) < np.inf for it in leaves(value))


def make(exercise: Exercise, cases: Sequence[Case] | None = None) -> Key:
    """The key to `exercise`; for a function, on its own cases or on `cases`."""
    cases = exercise.cases if cases is None else cases
    name, tolerance = exercise.name, exercise.tolerance

    def tried(*made: Mistake) -> list[Outcome]:
        return attempt(lambda *case: _result(exercise, made, case), cases or [()])

    def kept(outcomes: Sequence[Outcome]) -> Any:
        values = [_crash(outcome) or outcome.value for outcome in outcomes]
        return steady(values) if cases else seal(name, values[0], tolerance)

    right = attempt(exercise.answer, cases)
    key: Key = {"name": name, "hints": exercise.hints, "options": exercise.options}
    key |= {"tolerance": tolerance, "right": kept(right), "form": form(right[0].value)}
    key["text_keys"] = [outcome.text_keys for outcome in right]
    if cases:
        key |= {"cases": pack(list(cases)), "parameters": exercise.parameters}
    alone = [(slip, tried(slip)) for slip in exercise.slips]
    alone = [(slip, outcomes) for slip, outcomes in alone if _can_be_kept(outcomes, cases)]
    slips = [slip for slip, _ in alone]
    listed = [*exercise.mistakes, *slips]
    key["mistakes"] = [
        {"name": m.name, "advice": m.advice, "wrong": kept(outcomes)}
        for m, outcomes in [*((m, tried(m)) for m in exercise.mistakes), *alone]
    ]
    seen = {_digest(outcomes, tolerance) for outcomes in [right, *(o for _, o in alone)]}
    key["pairs"] = [
        [listed.index(a), listed.index(b), digest]
        for a, b in pairs(slips)
        if _can_be_kept(outcomes := tried(a, b), cases)
        and all(_rounds_alike(outcome.value) for outcome in outcomes)
        and (digest := _digest(outcomes, tolerance)) not in seen
    ]
    return key


def without_answers(key: Key) -> Key:
    """`key` with nothing left that could tell a right answer from a wrong one."""
    return {k: v for k, v in key.items() if k not in ("right", "mistakes", "pairs")}


def _crash(outcome: Outcome) -> str:
    """What stands for a result where a mistake crashes."""
    return outcome.error and f"<{outcome.error.partition(':')[0]}>"


def _result(exercise: Exercise, made: Sequence[Mistake], case: Case) -> Any:
    wrong = exercise.wrong_answer(*made)
    return wrong(*case) if exercise.cases else wrong


def _can_be_kept(outcomes: Sequence[Outcome], cases: Sequence[Case]) -> bool:
    """A shared slip may crash on these numbers, or give a result that nobody could write down."""
    text = json.dumps([outcome.value for outcome in outcomes])
    finite = "NaN" not in text and "Infinity" not in text
    return not all(outcome.error for outcome in outcomes) and (finite or bool(cases))


def cases_of(key: Key) -> list[Case]:
    """The arguments to call the answer with; none if the answer is a value."""
    return unpack(key.get("cases", []))


def standard(key: Key) -> Standard:
    """The standard that `key` holds. Keys of format 1 have no `pairs` and no `text_keys`."""
    name, tolerance, listed = key["name"], key["tolerance"], "cases" in key
    mistakes = [Mistake(**mistake) for mistake in key["mistakes"]]

    def agrees(kept: Any, i: int, got: Outcome) -> bool:
        if listed:
            return same(_crash(got) or got.value, kept[i], tolerance)
        return not got.error and matches(name, got.value, kept, tolerance)

    def is_right(i: int, got: Outcome) -> bool:
        typed = "text_keys" not in key or got.text_keys == key["text_keys"][i]
        return typed and agrees(key["right"], i, got)

    def gives(kept: Any) -> Callable[[Sequence[Outcome]], bool]:
        return lambda outcomes: all(agrees(kept, i, got) for i, got in enumerate(outcomes))

    def has_digest(digest: str) -> Callable[[Sequence[Outcome]], bool]:
        return lambda outcomes: _digest(outcomes, tolerance) == digest

    def rounds() -> Iterator[Round]:
        yield Round(Suspect([mistake], gives(mistake.wrong)) for mistake in mistakes)
        if listed:
            yield in_results(key["right"], tolerance)
        both = key.get("pairs", [])
        yield Round((Suspect([mistakes[a], mistakes[b]], has_digest(d)) for a, b, d in both), 3)

    return Standard(
        name=name,
        tolerance=tolerance,
        is_right=is_right,
        rounds=rounds,
        forms=list(map(form, key["right"] if listed else [key["right"]["shape"]])),
        right=key["right"] if listed else (),
        cases=cases_of(key),
        parameters=key.get("parameters", ()),
        options=key["options"],
        ask=f'`hw.hint("{name}")`' if key["hints"] else "",
    )


def verdict(key: Key, outcomes: Sequence[Outcome], insight: Insight | None = None) -> Verdict:
    """The verdict on what an answer gave on `cases_of(key)`."""
    found = judge(standard(key), outcomes, insight)
    if key["kind"] == "value" and found.message.startswith(UNEXPLAINED):
        advice = (
            "If this uses functions of yours, make sure of those first. Then compare your "
            "settings, and any seed, with the task's."
        )
        return replace(found, message=advice)
    return found
