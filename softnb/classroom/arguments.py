"""Say what is wrong with an argument of a call in a master, before Python trips over it."""

import functools
import inspect
import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import fields
from difflib import get_close_matches
from numbers import Real
from typing import Any, TypeVar

from softnb.practice.exercise import Exercise, Mistake

Call = TypeVar("Call", bound=Callable[..., Any])
Test = Callable[[Any], bool]


def _is(kind: Any) -> Test:
    return lambda value: isinstance(value, kind)


def _is_amount(value: Any) -> bool:
    return isinstance(value, Real) and not isinstance(value, bool) and 0 <= float(value) < math.inf


def _list_of(test: Test) -> Test:
    return lambda value: isinstance(value, list | tuple) and all(map(test, value))


def _dict_of(test: Test) -> Test:
    return lambda value: isinstance(value, Mapping) and all(map(test, value.values()))


_EXPECTED: dict[str, tuple[str, Test]] = {
    "name": ("a name in quotes", _is(str)),
    "points": ("a number above 0", lambda value: _is_amount(value) and value > 0),
    "tolerance": ("a number of at least 0", _is_amount),
    "hints": ("a list of texts", _list_of(_is(str))),
    "mistakes": ("a list, each a `Mistake(name, wrong, advice)`", _list_of(_is(Mistake))),
    "steps": ("a list of steps", _list_of(_is(Sequence))),
    "wrong": ("a dict from letters to why not", _dict_of(_is(str))),
    **dict.fromkeys(["credit", "rubric"], ("a dict from texts to points", _dict_of(_is_amount))),
    **dict.fromkeys(["by_case", "self_check"], ("True or False", _is(bool))),
    **dict.fromkeys(["function", "solve", "draw", "vary"], ("a function, with no ( )", callable)),
}


def checked(call: Call) -> Call:
    """A method of `Master` that refuses wrong arguments by name. `**more` goes to an Exercise."""
    signature = inspect.signature(call)
    known = [*signature.parameters, *(field.name for field in fields(Exercise))]

    @functools.wraps(call)
    def checking(*arguments: Any, **keywords: Any) -> Any:
        for keyword in keywords if "more" in known else ():
            if keyword not in known:
                guess = "".join(f" Is it `{k}`?" for k in get_close_matches(keyword, known, n=1))
                raise ValueError(f"hw.{call.__name__} takes no `{keyword}`.{guess}")
        try:
            given = dict(signature.bind(*arguments, **keywords).arguments)
        except TypeError as error:
            raise ValueError(f"hw.{call.__name__}: {error}.") from None
        for name, value in (given | given.get("more", {})).items():
            is_default = value is getattr(signature.parameters.get(name), "default", ...)
            if name in _EXPECTED and not is_default and not _EXPECTED[name][1](value):
                raise ValueError(f"{name} must be {_EXPECTED[name][0]}, not {value!r:.80}.")
        return call(*arguments, **keywords)

    return checking  # type: ignore[return-value]
