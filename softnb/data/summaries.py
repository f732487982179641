"""Rows that sum up the data. A row must both be marked as one and add up: neither is enough."""

import re
from itertools import pairwise

import numpy as np
import pandas as pd

from softnb.data.text_columns import as_floats, as_text
from softnb.data.wording import listed

ENDS = 10  # A summary other than a subtotal stands this near the top or the bottom.
_SUM = re.compile(r"\b(sub)?totals?\b|\bsum(me|a)?\b|gesamt|ergebnis|^all$|合计", re.I)
_STATISTIC = re.compile(  # Each group is named after the method of pandas that computes it.
    r"\s*(?:(?P<mean>mean|average|avg|mittelwert|moyenne)|(?P<median>median)"
    r"|(?P<std>st\.?d\.? ?(d?ev)?|sd|standard ?(deviation|abweichung))|(?P<var>var(iance)?)"
    r"|(?P<sem>sem|standard error)|(?P<min>min(imum)?)|(?P<max>max(imum)?)|(?P<count>n|count)"
    r"|range|\d\d%)[.:]?\s*",
    re.I,
)
_MIDDLES = ("mean", "median")  # People call either one the average.
Trial = tuple[int, np.ndarray, str]  # a row, the rows that it may sum up, and the statistic


def find_summaries(
    columns: list[np.ndarray], rows: np.ndarray, numeric: list[int], mark: str, notes: list[str]
) -> list[int]:
    """The positions of totals, subtotals and other statistics of the `numeric` columns."""
    texts, last = [it for it in columns if it.dtype == object], len(rows) - 1
    # The last row is marked too if it alone has no name, or if an empty row sets it off.
    unnamed = any(it[-1] == "" and it[:-1].all() for it in texts)
    bare = last > 2 and (unnamed or rows[-2] + 1 < rows[-1])
    named = _named(texts)
    if not bare and not any(named.values()):
        return []
    values = np.column_stack([as_floats(columns[j], mark) for j in numeric])
    values[np.isinf(values)] = np.nan

    found, counted = set[int](), np.zeros(len(rows), bool)
    for i, part, statistic in _trials(values, named, bare):
        if i not in found and len(part) > 1 and _agrees(values[i], values[part], statistic):
            found.add(i)
            counted[part] = True
    others = sorted(i for i in named if named[i] != "sum" and not counted[i])
    for i in others + others[::-1]:  # What cannot be checked is a summary beside another one.
        found |= {i} if found & {i - 1, i + 1} else set()
    for i in filter(named.get, {0, last} - found):
        notes.append(f"Row {rows[i]} is named like a summary, but may be a case, so it stays.")
    if "mean" in map(named.get, found) and not counted[last] and last not in found:
        notes.append(f"Row {rows[last]} stays, though the mean above it leaves it out.")
    if found:
        notes.append(f"Skipped as a summary: {listed('row', rows[sorted(found)].tolist())}.")
    return sorted(found)


def _named(texts: list[np.ndarray]) -> dict[int, str]:
    """The statistic that each row is named after, or "" for one that cannot be checked."""
    marks, has_total = list[tuple[int, str]](), False
    for column in texts:
        ends = [it for it in {*column[:ENDS], *column[-ENDS:]} if not it.isdecimal()]
        has_total |= any(map(_SUM.search, ends))
        for name in filter(None, map(_STATISTIC.fullmatch, ends)):
            at, how = np.flatnonzero(column == name[0]), name.lastgroup or ""
            if len(at) == 1:
                marks.append((at.item(), how))
            elif how not in _MIDDLES:  # A repeated "average" is a class.
                marks += [(i, "") for i in at[(at < ENDS) | (at >= len(column) - ENDS)].tolist()]
    # Of a row's marks the last counts, so that `Mean` outweighs a `30%` or an `n` beside it.
    named = dict(sorted(marks, key=lambda it: (it[1] in _MIDDLES, bool(it[1]))))
    for column in texts if has_total or any(named.values()) else []:
        named |= {i: "sum" for i, cell in enumerate(as_text(column)) if _SUM.search(cell)}
    return named


def _trials(values: np.ndarray, named: dict[int, str], bare: bool) -> list[Trial]:
    """The ways in which the marked rows may sum up others, the likeliest first."""
    every, last = np.arange(len(values)), len(values) - 1
    data, sums = np.delete(every, list(named)), sorted(i for i in named if named[i] == "sum")
    outer = [i for i in sums if min(i, last - i) < ENDS]
    middles = [i for i in named if named[i] in _MIDDLES]
    trials = [(i, data, "sum") for i in outer]
    trials += [(i, data, how) for i in middles for how in _MIDDLES]
    trials += [(i, every[start + 1 : i], "sum") for start, i in pairwise([-1, *sums])]
    trials += [(i, np.delete(every, i), "sum") for i in outer]
    trials += [(i, every[:i], "mean") for i in middles]
    fractions = np.count_nonzero(values[last] % 1 > 0)  # A whole number may fit by chance.
    if bare and np.isfinite(values[last]).sum() > 1:
        trials.append((last, every[:last], "sum"))
        trials += [(last, every[:last], "mean")] if fractions else []
    # SD is also a state, and Max a person, who may well equal the best of the others once.
    how = named.get(last, "")
    if how and (named.get(last - 1) or fractions > (how in ("min", "max"))):
        trials.append((last, data, how))
    return trials


def _agrees(row: np.ndarray, data: np.ndarray, statistic: str) -> bool:
    """Whether most of a row's numbers are a `statistic` of the data, as far as they are written."""
    known = np.isfinite(row) & (np.isfinite(data).sum(axis=0) > 1)
    steps = [10.0 ** -len(f"{it:.6f}".rstrip("0").partition(".")[2]) for it in row[known]]
    slack = np.maximum(0.501 * np.array(steps), 1e-4 * abs(row[known]))
    errors = abs(pd.DataFrame(data[:, known]).agg(statistic).to_numpy() - row[known])
    return bool(2 * (errors <= slack).sum() > len(errors))
