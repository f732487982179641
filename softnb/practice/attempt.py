"""Run an answer, and keep only plain values of what it did.

Judging sees nothing but these values, so it can happen in another process, and an object that
claims to equal everything gains nothing.
"""

import contextlib
import copy
import io
import linecache
import traceback
import warnings
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from types import FrameType
from typing import Any

import numpy as np

from softnb.practice.values import plain, text_keys
from softnb.watch import PATIENCE, Watch, watched

Case = tuple[Any, ...]
INTERRUPTED = "It was stopped before it ended."


@dataclass(frozen=True)
class Outcome:
    """What an answer gave on one case. Every field can be written as JSON."""

    value: Any = None
    blank: bool = False  # still the `...` of the stub
    error: str = ""
    where: str = ""  # the student's lines that led to the error, outermost first
    changed: Sequence[int] = ()  # positions of the arguments that it overwrote
    printed: bool = False
    text_keys: int = 0

    @property
    def stopped(self) -> bool:
        """Whether it was interrupted, by the student or as an endless loop."""
        return self.error.startswith(INTERRUPTED)


@dataclass(frozen=True)
class Crash:
    """An exception, and the variables of the frames that it passed, if they were watched."""

    error: BaseException
    held: Mapping[FrameType, Mapping[str, Any]]


def attempt(
    answer: Any,
    cases: Sequence[Case],
    patience: float | None = None,
    raised: dict[int, Crash] | None = None,
) -> list[Outcome]:
    """One outcome for each case; without cases, one outcome for the value itself.

    With `patience`, a function that loops for more than so many seconds is stopped. `raised` is
    given the crash of each case that has one.
    """
    if not cases or _is_blank(answer):
        return [_call(lambda: answer, ())] * max(len(cases), 1)
    if not callable(answer):
        error = "This exercise needs the function itself: give its name, with no ( ) after it."
        return [Outcome(error=error)] * len(cases)
    outcomes: list[Outcome] = []
    raised = {} if raised is None else raised
    for i, case in enumerate(cases):  # one interrupt ends them all
        stopped = outcomes and outcomes[-1].stopped
        watch = Watch(answer, patience) if patience else None
        keep = partial(raised.__setitem__, i)
        outcomes.append(outcomes[-1] if stopped else _call(answer, case, watch, keep))
    return outcomes


def variables(answer: Any, case: Case) -> dict[str, Any]:
    """The plain values that the student's variables held when their functions returned."""
    watch, held = Watch(answer, PATIENCE), {}
    _call(answer, case, watch)
    for name, value in watch.variables.items():
        with contextlib.suppress(Exception):
            held[name] = plain(value)
    return held


def copied(case: Sequence[Any]) -> Case:
    """Arguments that a function may overwrite."""
    return tuple(v.copy() if isinstance(v, np.ndarray) else copy.deepcopy(v) for v in case)


@contextlib.contextmanager
def quietly() -> Iterator[None]:
    """A wrong step may well divide by zero. Its result says enough."""
    with warnings.catch_warnings(action="ignore"), np.errstate(all="ignore"):
        yield


@contextlib.contextmanager
def contained(watch: Watch | None) -> Iterator["_Sink"]:
    """Inside this block, a student's code shows nothing, and `watch` can stop it."""
    with contextlib.redirect_stdout(_Sink()) as sink, quietly(), watched(watch):
        yield sink


class _Sink(io.StringIO):
    """Swallows printed text, however much, and notes that there was some."""

    used = False

    def write(self, text: str) -> int:
        self.used = True
        return len(text)


def _is_blank(value: Any) -> bool:
    if isinstance(value, list | tuple) and len(value) > 0:
        return all(map(_is_blank, value))
    return value is ...


def _call(
    function: Any,
    case: Case,
    watch: Watch | None = None,
    keep: Callable[[Crash], None] = lambda crash: None,
) -> Outcome:
    arguments = copied(case)
    try:
        with contained(watch) as sink:
            result = function(*arguments)
            if _is_blank(result):
                return Outcome(blank=True)
            value = plain(result)
        changed = [i for i, old in enumerate(case) if repr(plain(old)) != repr(plain(arguments[i]))]
        return Outcome(value, changed=changed, printed=sink.used, text_keys=text_keys(result))
    except NotImplementedError:
        return Outcome(blank=True)
    except BaseException as error:
        keep(Crash(error, watch.held if watch and watch.error is error else {}))
        kind = INTERRUPTED if isinstance(error, KeyboardInterrupt) else f"{type(error).__name__}:"
        return Outcome(error=f"{kind} {error}".strip()[:500], where=_where(error, function))


def _where(error: BaseException, function: Any) -> str:
    """The answer's own line, and then those of the notebook's functions that it called."""
    lines = []
    for frame, number in traceback.walk_tb(error.__traceback__):
        if frame.f_globals is getattr(function, "__globals__", None):
            text = linecache.getline(frame.f_code.co_filename, number).strip()
            lines.append(
                f"line {number}, in {frame.f_code.co_name}" + (f": {text}" if text else "")
            )
    return "\n".join(list(dict.fromkeys(lines))[:4])
