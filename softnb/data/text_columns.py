"""A column that pandas left as text: is it words, or numbers in another spelling?"""

import re
from collections.abc import Collection
from itertools import chain, filterfalse, islice
from statistics import mode

import numpy as np
import pandas as pd

from softnb.data.cells import unguard
from softnb.data.numbers import Number, number, own_mark, unit, value
from softnb.data.wording import listed

_CODE = re.compile(r"(?=.*\d)\w+([ /-]\w+)*\+?")  # 5 9, A12, 3-4, 3+
_PLAIN = str.maketrans("，．", ",.", "\u200b\u200e\u200f\ufeff")


def as_text(cells: np.ndarray) -> list[str]:
    """Any column's cells as stripped text."""
    texts = list(map(str.strip if cells.dtype == object else "{:.15g}".format, cells.tolist()))
    return list(map(unguard, texts)) if "'" in "".join(texts) else texts


def as_floats(cells: np.ndarray, mark: str = "") -> np.ndarray:
    """Any column's cells as floats, with NaN wherever there is no number."""
    return Spelled(cells, (), mark).values if cells.dtype == object else cells


def has_numbers(cells: np.ndarray, missing: Collection[str]) -> bool:
    """Whether a column of text may be one of numbers, by a few cells from all over it."""
    spread = map(str.strip, chain(cells[:: len(cells) // 10 + 1], cells))
    some = set(islice(filterfalse(missing.__contains__, spread), 20))
    return any(map(_number, some))


def _number(text: str) -> Number | None:
    """Full-width marks count, and invisible characters do not."""
    return number(text if text.isascii() else text.translate(_PLAIN).strip())


class Spelled:
    """A column of text, read as numbers. Each different cell is read once."""

    def __init__(self, cells: np.ndarray, missing: Collection[str], mark: str) -> None:
        self.codes, different = pd.factorize(cells)
        self.texts, self.mark = as_text(different), mark
        known = {k: text for k, text in enumerate(self.texts) if text not in missing}
        found = {k: it for k, text in known.items() if (it := _number(text))}
        self.unit = mode([unit(it) for it in found.values() if unit(it) or value(it)] or [""])
        self.numbers = {k: it for k, it in found.items() if unit(it) == self.unit or not value(it)}
        self.words = {k: text for k, text in known.items() if k not in self.numbers}
        values = np.full(len(different), np.nan)
        values[list(self.numbers)] = [value(it, mark) for it in self.numbers.values()]
        self.values = values[self.codes]
        self.strays = np.isin(self.codes, list(self.words))

    def why_not_numbers(self) -> str:
        """What the column holds instead of numbers and a few stray words, or ""."""
        if self.strays.sum() * (9 if len(self.words) > 4 else 1) > np.isfinite(self.values).sum():
            return f"a mix of numbers and text, such as {self.texts[self.codes[self.strays][0]]!r}"
        codes = [it for it in self.words.values() if _CODE.fullmatch(it) and not number(it)]
        whole = all(it[0].isdigit() for it in self.numbers.values())
        return f"codes, such as {codes[0]!r}" if codes and whole else ""

    def checked(self, name: str, rows: np.ndarray, told: bool, notes: list[str]) -> np.ndarray:
        """The values, with notes on them. What is mistyped or ambiguous is refused.

        `told` says that the decimal mark was given, and not found from the first rows.
        """
        for k, cell in self.words.items():
            if re.search(r"\d", cell):
                raise ValueError(
                    f"Row {rows[self.codes == k][0]} has {cell!r} among the numbers of {name!r}. "
                    f"Correct it, or give missing=[{cell!r}] or drop=[{name!r}]."
                )
        either = (k for k, it in self.numbers.items() if not own_mark(it))
        for k in islice((k for k in either if not self.mark or self.mark not in self.texts[k]), 1):
            cell = self.texts[k]
            if not self.mark or (self._is_in_decimals() and not told):
                raise ValueError(
                    f"Row {rows[self.codes == k][0]} has {cell!r} in {name!r}, where the mark may "
                    "stand for decimals or for thousands. Correct it, or give decimal=',' or '.'."
                )
            notes.append(f"{cell!r} in {name!r} counts thousands. If not, give decimal=.")
        if self.unit:
            notes.append(f"The unit {self.unit} is left off the numbers of {name!r}.")
        if self.words:
            words, where = (
                listed("", [*self.words.values()]),
                listed("row", rows[self.strays].tolist()),
            )
            notes.append(f"Not a number, so taken as missing: {words} in {name!r}, {where}.")
        return self.values

    def _is_in_decimals(self) -> bool:
        """Whether the column has fractions and no hundreds, so that 1.125 may be one more."""
        plain = [it["digits"] for it in self.numbers.values() if own_mark(it)]
        parts = [it.partition(self.mark) for it in plain]
        return any(mark for _, mark, _ in parts) and all(len(whole) < 3 for whole, _, _ in parts)
