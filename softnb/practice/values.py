"""Plain values: how an answer becomes one, when two agree, and how one is described."""

import math
import re
from collections.abc import Iterator, Mapping, Sequence, ValuesView
from decimal import Decimal
from itertools import islice
from numbers import Integral, Real
from typing import Any

import numpy as np

MAX_ITEMS = 100_000
BLANK, UNCALLED = "<...>", "<a function>"
_ENTRIES: dict[str, Any] = {
    "truth value": bool | np.bool_,
    "whole number": Integral,
    "float": float | np.floating,
    "number": Real,
    "text": str,
    "array": np.ndarray,
    "list": list,
}


def plain(value: Any) -> Any:
    """`value` as None, bool, int, float, str, or lists and dicts of these."""
    if isinstance(value, np.ndarray | np.generic):
        if value.dtype.kind in "biuf":
            return value.tolist()
        value = value.tolist()
    if value is None or isinstance(value, bool):
        return value
    if isinstance(value, str):
        return str(value)
    if isinstance(value, Real | Decimal):
        return int(value) if isinstance(value, Integral) else float(value)
    if isinstance(value, Mapping):
        return {str(plain(key)): plain(item) for key, item in value.items()}
    if isinstance(value, set | frozenset):
        return sorted(map(plain, value))
    if isinstance(value, Sequence | Iterator | ValuesView):
        if len(items := list(islice(value, MAX_ITEMS + 1))) > MAX_ITEMS:
            raise OverflowError(f"The result has over {MAX_ITEMS:,} entries. Does it never end?")
        return [plain(item) for item in items]
    if hasattr(value, "to_numpy"):
        return plain(np.asarray(value.to_numpy()))
    if value is ...:
        return BLANK
    return UNCALLED if callable(value) else f"<a {type(value).__name__}>"


def text_keys(value: Any) -> int:
    """How many keys of the dicts in `value` are text. In a plain value, they all are."""
    if isinstance(value, Mapping):
        return sum(isinstance(key, str) + text_keys(item) for key, item in value.items())
    return sum(map(text_keys, value)) if isinstance(value, list | tuple) else 0


def leaves(value: Any) -> list[Any]:
    """The single entries of a plain value, in order."""
    if isinstance(value, list | dict):
        items = value.values() if isinstance(value, dict) else value
        return [leaf for item in items for leaf in leaves(item)]
    return [value]


def bare(text: str) -> str:
    """`text` without what a student may add: blanks, a cut's `|`, brackets and letter case."""
    return re.sub(r"[\s|]", "", text).strip("().").casefold()


def same(got: Any, expected: Any, tolerance: float) -> bool:
    """Whether two plain values agree, however each is written."""
    if isinstance(expected, str):
        if isinstance(got, list) and set(expected) <= {"0", "1"}:  # bits, one by one
            pairs = zip(got, expected, strict=False)
            return len(got) == len(expected) and all(g in (e, int(e)) for g, e in pairs)
        return isinstance(got, str) and bare(got) == bare(expected)
    if isinstance(expected, list):
        if isinstance(got, str) and set(bare(got)) <= {"0", "1"}:
            got = [int(bit) for bit in bare(got)]
        if not isinstance(got, list) or len(got) != len(expected):
            return False
        return all(same(g, e, tolerance) for g, e in zip(got, expected, strict=True))
    if isinstance(expected, dict):
        if not isinstance(got, dict) or got.keys() != expected.keys():
            return False
        return all(same(got[key], item, tolerance) for key, item in expected.items())
    if expected is None:
        return got is None
    if isinstance(got, list) and len(got) == 1:
        return same(got[0], expected, tolerance)
    if not isinstance(got, int | float) or abs(got) > 1e300 and not isinstance(got, float):
        return False
    if math.isnan(expected):
        return math.isnan(got)
    return math.isclose(got, expected, rel_tol=1e-9, abs_tol=tolerance)


def form(value: Any) -> str:
    """The shape of a plain value, in words."""
    if isinstance(value, list):
        parts = [form(part) for part in value]
        if len(set(parts)) > 1 and len(value) <= 4:
            return f"{len(value)} parts ({'; '.join(parts)})"
        if value and isinstance(value[0], list):
            return f"{_counted(value, 'row')} of {_counted(value[0], 'value')}"
        return f"a list of {_counted(value, 'value')}"
    forms = {str: "text", dict: "a dict", type(None): "`None`"}
    return forms.get(type(value), "a single number")


def _counted(items: list[Any], noun: str) -> str:
    return f"{len(items)} {noun}{'s' * (len(items) != 1)}"


def described(value: Any) -> str:
    """What kind of thing any value is, in words, and the value itself if it is short."""
    if value is None or value is ...:
        return "None" if value is None else "still ..."
    if callable(value):
        code = getattr(value, "__code__", None)
        takes = f" of ({', '.join(code.co_varnames[: code.co_argcount])})" if code else ""
        return f"a function{takes}"
    if isinstance(value, np.generic | Real | str):
        return f"the {_entry([value])} {brief(plain(value))}"
    if not isinstance(value, np.ndarray | list | tuple):
        return f"a {type(value).__name__}"
    kind, items = (
        ("array", value.ravel()) if isinstance(value, np.ndarray) else (type(value).__name__, value)
    )
    if not len(items):
        return f"an empty {kind}"
    size = " × ".join(map(str, getattr(value, "shape", None) or [len(items)]))
    words = f"a{'n' * (kind == 'array')} {kind} of {size} {_entry(items)}{'s' * (size != '1')}"
    short = len(items) <= 6 and len(text := brief(plain(value))) <= 40
    return f"{words}, {text}" if short else words


def _entry(items: Any) -> str:
    """The word for each of `items`."""
    fits = (word for word, kind in _ENTRIES.items() if all(isinstance(v, kind) for v in items[:99]))
    return next(fits, "item")


def brief(value: Any) -> str:
    """A plain value to read: six digits, and no more than 30 entries."""
    if isinstance(value, list):
        more = ", …" if len(value) > 30 else ""
        return f"[{', '.join(map(brief, value[:30]))}{more}]"[:1000]
    if isinstance(value, dict):
        return "{" + ", ".join(f"{key}: {brief(item)}" for key, item in value.items())[:1000] + "}"
    return f"{value:z.6g}" if isinstance(value, float) else repr(value)[:200]


def literal(value: Any) -> str:
    """Python source that gives `value` back, with its types. It needs only `np`."""
    if isinstance(value, np.ndarray):
        if not value.size:
            return f"np.empty({value.shape}, dtype='{value.dtype}')"
        implied = np.array(value.tolist()).dtype == value.dtype
        return (
            f"np.array({literal(value.tolist())}{f', dtype={str(value.dtype)!r}' * (not implied)})"
        )
    if isinstance(value, list):
        return f"[{', '.join(map(literal, value))}]"
    if isinstance(value, tuple):
        return f"({', '.join(map(literal, value))}{',' * (len(value) == 1)})"
    if isinstance(value, dict):
        return "{" + ", ".join(f"{literal(k)}: {literal(v)}" for k, v in value.items()) + "}"
    if isinstance(value, float) and not math.isfinite(value):
        return re.sub("nan|inf", r"np.\g<0>", str(value))
    return getattr(value, "__name__", None) or repr(value)
