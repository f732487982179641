"""Columns of categories: the label, and features with a column for each category."""

import unicodedata
from collections.abc import Collection

import numpy as np
import pandas as pd

from softnb.data.numbers import NO_LABEL, number, unit, value
from softnb.data.text_columns import as_text
from softnb.data.wording import counted, listed

MAX_CATEGORIES = 100
TRUTH = {"true": 1, "false": 0, "yes": 1, "no": 0, "y": 1, "n": 0}


def read_label(
    name: str, cells: np.ndarray, missing: Collection[str], notes: list[str]
) -> tuple[pd.Series, np.ndarray]:
    """The classes, as numbers if all are and none is lost: 2 is 2.0, but 010 is not 10.

    With them comes a code for each row's class, or −1.
    """
    codes, classes = _categories(name, cells, missing, [], notes)
    lacking = int(np.count_nonzero(codes < 0))
    if values := _exact_numbers(classes):
        whole = not lacking and all(map(float.is_integer, values))
        choices = np.array(values, "int64") if whole else np.array([*values, np.nan])
        y = pd.Series(choices[codes], name=name, copy=False)
    else:
        choices = np.array([*classes, np.nan], object)
        y = pd.Series(choices[codes], name=name, dtype=str, copy=False)
    count = counted(len({*values} or classes), "different value")
    gaps = f" It is missing in {counted(lacking, 'row')}." if lacking else ""
    notes.append(f"The label is {name!r}, with {count}.{gaps}")
    return y, codes


def _exact_numbers(classes: list[str]) -> list[float]:
    """The classes as numbers, or none if one is a word, or would be rounded or merged."""
    values = []
    for it in map(number, classes):
        if not it or unit(it):
            return []
        values.append(value(it))
    apart = len({*values}) == len({text.removesuffix(".0") for text in classes})
    return values if apart and max(map(abs, values), default=0) < 2**53 else []


def kind_of_text(cells: np.ndarray, missing: Collection[str]) -> str:
    """Whether a column of words is "empty", has a few "categories", or is free "text"."""
    if all(it.strip() in missing for it in cells):
        return "empty"
    few = len({*cells[:1000].tolist()}) <= min(MAX_CATEGORIES, len(cells) / 2 + 1)
    return "categories" if few else "text"


def one_hot(
    name: str, cells: np.ndarray, missing: Collection[str], known: list[str], notes: list[str]
) -> dict[str, np.ndarray]:
    """A feature of 0 and 1 for yes/no, or else one for each category, or each `known` one."""
    codes, found = _categories(name, cells, missing, known, notes)
    if not known and all(text.lower() in TRUTH for text in found):
        return {name: np.array([*(TRUTH[text.lower()] for text in found), np.nan])[codes]}
    if not known and len(found) > MAX_CATEGORIES:
        raise ValueError(f"{name!r} has over {MAX_CATEGORIES} categories. Leave it out of keep.")
    if known and found[len(known) :]:
        notes.append(f"New in {name!r}, so 0 in its features: {listed('', found[len(known) :])}.")
    notes.append(f"{name!r} becomes {counted(len(known or found), 'feature')} of 0 and 1.")
    flags = {text: np.where(codes < 0, np.nan, codes == k) for k, text in enumerate(known or found)}
    return {f"{name}={text}": flags[text] for text in sorted(flags)}


def _categories(
    name: str, cells: np.ndarray, missing: Collection[str], known: list[str], notes: list[str]
) -> tuple[np.ndarray, list[str]]:
    """Each row's position among the categories, or −1; and the categories, `known` ones first."""
    codes, different = pd.factorize(cells)
    texts, counts = as_text(different), np.bincount(codes).tolist()
    usual = {_key(text): (k, text) for k, text in enumerate(known)}
    meant = [-1] * len(texts)
    for k in sorted(range(len(texts)), key=counts.__getitem__, reverse=True):
        text = unicodedata.normalize("NFC", texts[k])
        if text not in missing:
            meant[k], spelling = usual.setdefault(_key(text), (len(usual), text))
            if text != spelling:
                notes.append(f"In {name!r}, {text!r} is taken as {spelling!r}.")
        elif text[:1].isalpha() and text in NO_LABEL:
            notes.append(
                f"In {name!r}, {text!r} is taken as missing. "
                f"If it is a class, give not_missing=[{text!r}]."
            )
    return np.array(meant)[codes], [spelling for _, spelling in usual.values()]


def _key(text: str) -> str:
    """Setosa and setosa are one category; AA and Aa are two, like AABB and AaBb."""
    key = unicodedata.normalize("NFKC", text).casefold().rstrip(".")
    return text if len(key) <= 2 or key[::2] == key[1::2] else key
