"""Run a student's own function in an explorer, and say truthfully how it compares with the rule."""

from collections.abc import Callable, Hashable
from html import escape
from typing import Any, TypeVar

import numpy as np
from numpy import ndarray as Array

from softnb.show import text
from softnb.watch import PATIENCE, Watch, watched

Result = TypeVar("Result")
MOST_SHOWN = 4  # parts that differ, in one explanation
WATCHED_CALLS = 20  # for an endless loop; watching them all would slow every retraining


class OwnRule:
    """A student's `function`, or None, and its results beside the lesson's.

    An explorer trains through `run`, and hands every result that it will show to `compare`. Its
    explanations then end their heading with `whose`, and their stages with `lines`.
    """

    def __init__(self, function: Callable[..., Any] | None, name: str = "rule") -> None:
        if not (function is None or callable(function)):
            raise ValueError(f"Your {name} must be a function, not {function!r}.")
        self.function, self.name, self._calls = function, name, 0
        self.blank = self.ran = False
        self._results: dict[Hashable, tuple[str, Array, Array, str]] = {}
        self._first_difference = ""

    def run(self, train: Callable[[Any], Result]) -> Result:
        """`train(function)`, or `train(None)` if there is none or it still returns `...`."""
        try:
            return train(self.function and self)
        except NotImplementedError:
            if not self.blank:
                raise
            return train(None)

    def __call__(self, *arguments: Any) -> Any:
        """The function's result. One that is not written yet raises NotImplementedError."""
        assert self.function is not None
        self._calls += 1
        try:
            with watched(Watch(self.function, PATIENCE) if self._calls <= WATCHED_CALLS else None):
                result = self.function(*arguments)
        except NotImplementedError:
            result = ...
        except KeyboardInterrupt as stop:
            why = str(stop) or "Does a loop never end?"
            error = TimeoutError(f"Your {self.name} was stopped. {why}")
            raise error.with_traceback(stop.__traceback__) from None
        parts = result if isinstance(result, tuple | list) else [result]
        self.blank = any(part is ... for part in parts)
        self.ran = not self.blank
        if self.blank:
            raise NotImplementedError(f"Your {self.name} still returns `...`.")
        return result

    def compare(self, key: Hashable, when: str, yours: Any, rule: Any, part: str = "") -> None:
        """Keep a whole result, and what the lesson's rule makes of the same arguments.

        key: what `lines` finds it by. when: its place in words, such as "step 7".
        part: what each row or entry is, such as "unit"; with none, the result is one piece.
        """
        if not self.ran:
            return
        yours, rule = np.asarray(yours, float), np.asarray(rule, float)
        self._results[key] = when, yours, rule, part
        if not self._first_difference and _differences(yours, rule).any():
            self._first_difference = when

    @property
    def whose(self) -> str:
        """For a heading: whose function ran. It is green only if no result differed."""
        if self.blank:
            return f" · the package's {self.name}, until yours is written"
        if not self.ran:
            return ""
        if self._first_difference:
            return " · " + text.toned(f"your {self.name}, which is not the lesson's", "bad")
        return " · " + text.toned(f"your {self.name}", "good" if self._results else "plain")

    def lines(self, key: Hashable) -> list[tuple[str, str]]:
        """A stage for `text.stages` that shows both results, if the function is ever off."""
        if not self._first_difference or key not in self._results:
            return []
        _, yours, rule, part = self._results[key]
        words = f"agrees here. It first differs at {self._first_difference}."
        if _differences(yours, rule).any():
            words = _both(yours, rule, part)
        return [(text.toned(f"Your {self.name}", "bad"), words)]


def _differences(yours: Array, rule: Array) -> Array:
    """Which entries are off by more than rounding. Of another shape, all are."""
    if yours.shape != rule.shape:
        return np.array(True)
    return ~(np.abs(yours - rule) <= 1e-9 + 1e-6 * np.abs(rule))


def _both(yours: Array, rule: Array, part: str) -> str:
    """The two results. Of one with parts, the few that are furthest apart."""
    if not part or yours.shape != rule.shape:
        rows = zip(["gives", "where the lesson's gives"], _pair(yours, rule), strict=True)
        return text.table(rows)
    off = np.flatnonzero(_differences(yours, rule).reshape(len(rule), -1).any(axis=1))
    gaps = np.abs(yours - rule).reshape(len(rule), -1).max(axis=1)[off]
    shown = np.sort(off[np.argsort(-gaps, kind="stable")[:MOST_SHOWN]])
    table = [[escape(part), "yours", "the lesson's"]]
    table += [[str(i), *_pair(yours[i], rule[i])] for i in shown]
    most = f" The {len(shown)} furthest off:" * (len(off) > len(shown))
    return f"differs for {len(off)} of {len(rule)} {escape(part)}s.{most}{text.table(table)}"


def _pair(yours: Array, rule: Array) -> list[str]:
    """Both values in full, to as many decimals as their difference needs."""
    values = yours, rule
    if all(value.ndim and value.size > 4 and np.isin(value, (0, 1)).all() for value in values):
        return [f"<code>{_bits(value)}</code>" for value in values]
    whole = all((value % 1 == 0).all() for value in values)
    places = 0 if whole else text.decimals(yours - rule if yours.shape == rule.shape else 1)
    return [text.vec(v, places, v.size) if v.ndim else text.num(v.item(), places) for v in values]


def _bits(value: Array) -> str:
    return " ".join("".join(f"{bit:.0f}" for bit in row) for row in np.atleast_2d(value))
