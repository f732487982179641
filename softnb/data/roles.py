"""Whether a column of numbers is a measurement.

Its name and its spelling decide. Its values only ever lead to a note or a question.
"""

import re
from collections.abc import Iterator, Sequence
from itertools import filterfalse, islice

import numpy as np

from softnb.data.numbers import number, unit, value

_THING = (
    "row|record|case|serial|sample|specimen|subj|subject|patient|participant|respondent|student|"
    "obs|observation|item|phone|roll|user|customer|client|employee|person|passenger"
)
_NUMBERED = _THING + "|member|account|order|invoice|ticket|product"
_ID = re.compile(
    rf"id( .*|\d+)?|.* (id|nr|key)|({_NUMBERED})id|.*(nummer|编号)|(zip|postal|post) ?(code)?"
)
_ID_IF_DISTINCT = re.compile(
    rf"|index|idx|n[or]|key|code|number|num|name|[psu]id|s[lr]? no|rownames|"
    rf"(?!(.* )?per )(.* )?(({_THING})|({_NUMBERED}) ?(code )?(no|num|number|code|name))"
)
_DATE = re.compile(r"(.* )?(date|datetime|timestamp)|date .*")
_LABEL = re.compile(r"(.* )?(class|label|target|category|cluster)|species|kind|type|group|outcome")
_CODED = ("code", "id", "no", "num", "number", "int", "index", "encoded")
_COMPACT_DATE = re.compile(r"(19|20)\d\d(0[1-9]|1[0-2])(0[1-9]|[12]\d|3[01])")
_LONG = re.compile(r" (0\d{3,}|\d{8,}) ")
_FRACTION = re.compile(r"-?\d*\.0*[1-9]\d*")
_WORD = re.compile(r"[^\W_](?:[^\W_A-Z]|(?<![a-z])[A-Z])*")


def why_not_a_feature(name: str | None, first: bool, head: Sequence[str], label: str) -> str:
    """What a column of numbers is instead of a measurement, or "" if it is one.

    `name` is None if the file has no header, `first` says that no numbers stand left of it, and
    `head` is its first cells.
    """
    words = _words(name) if name else ""
    if (name == "" and first) or words.startswith("unnamed 0"):
        return "row names"
    if words and _DATE.fullmatch(words):
        return "a date"
    if not _all_whole(head):
        return ""
    return (name and _by_name(words, head, label)) or _by_spelling(head)


def _by_name(words: str, head: Sequence[str], label: str) -> str:
    if words.endswith(_CODED) and words.rpartition(" ")[0] == _words(label) != "":
        return "the label again, as numbers"
    if _ID.fullmatch(words) or (len({*head}) == len(head) and _ID_IF_DISTINCT.fullmatch(words)):
        return "an id"
    return "a label" if _LABEL.fullmatch(words) else ""


def _by_spelling(head: Sequence[str]) -> str:
    if not (long := _LONG.search(f" {' '.join(head)} ")):
        return ""
    if all(map(_COMPACT_DATE.fullmatch, filter(number, head))):
        return "a date"
    if long[1][0] == "0":
        return "a code with leading zeros"
    return "an id" if len(long[1]) > 15 else ""  # too long to be held exactly


def _all_whole(cells: Sequence[str]) -> bool:
    if cells and _FRACTION.fullmatch(cells[0]):  # Most measurements show it at once.
        return False
    spelled = filter(None, map(number, filterfalse(str.isdecimal, cells)))
    return not any(unit(it) or value(it) % 1 for it in spelled)


def may_be_an_id(head: Sequence[str]) -> bool:
    """Whether a column counts the rows, or has long whole numbers that are not round."""
    if not _all_whole(head):
        return False
    values = list(map(value, islice(filter(None, map(number, head)), 5)))
    serial = len(values) == 5 and min(values) >= 10_000 and any(it % 10 for it in values)
    return serial or values in ([0, 1, 2, 3, 4], [1, 2, 3, 4, 5])


def doubts(values: np.ndarray, names: list[str], classes: np.ndarray | None) -> Iterator[str]:
    """Notes on features that may be none. `values` has a row for each feature."""
    for j, least in enumerate(np.fmin.reduce(values, axis=1).tolist()):
        if least in (-9999, -999, -99) and all(values[j][values[j] < least / 10] == least):
            yield f"{names[j]!r} holds {least:g}. If that means no value, give missing=[{least:g}]."
    some = slice(None, None, values.shape[1] // 64 | 1)
    sample, labels = values[:, some], [] if classes is None else classes[some].tolist()
    if sample.shape[1] < 8:
        return
    kinds = len({*labels})
    fractional = (sample > np.floor(sample)).any(axis=1).tolist()
    for j in (j for j in range(len(names)) if not fractional[j]):
        name, cells, at_edge = names[j], sample[j].tolist(), j in (0, len(names) - 1)
        distinct, drop = len({*cells}), f"give drop=[{name!r}]."
        like_label = 1 < distinct == kinds <= len(labels) / 5
        if "year" in name.lower() and "year" in _words(name).split():
            yield f"{name!r} counts as a feature. If it only dates the rows, {drop}"
        elif like_label and distinct == len({*zip(cells, labels, strict=True)}):
            yield f"{name!r} counts as a feature. If it is the label again, as it seems, {drop}"
        elif at_edge and not labels and 1 < distinct <= min(30, len(cells) // 3):
            yield f"{name!r} has few different values. If they are classes, give label={name!r}."
        elif at_edge and distinct == len(cells) and (j == 0 or cells == sorted(cells)):
            yield f"{name!r} counts as a feature. If it is an id, {drop}"


def _words(name: str) -> str:
    """PassengerId and passenger_id are both "passenger id"."""
    return " ".join(_WORD.findall(name)).lower()
