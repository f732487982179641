"""Rows that sum up the data. A row must both be marked as one and add up: neither is enough."""

import re
from collections.abc import Callable
from functools import partial
from itertools import pairwise
from typing import Any

import numpy as np

from softnb.data.text_columns import as_floats, as_text
from softnb.data.wording import listed

ENDS = 10  # A summary other than a subtotal stands this near the top or the bottom.
_SUM = re.compile(r"\b(sub)?totals?\b|\bsum(me|a)?\b|gesamt|ergebnis|^all$|合计")
_MEAN = re.compile(r"(mean|average|avg|median|mittelwert|moyenne)[.:]?$")
_SPREAD = re.compile(r"(st\.?d\.? ?(d?ev)?|sd|standard ?(deviation|abweichung))[.:]?$")
_NAMED = re.compile(f"{_SUM.pattern}|^{_MEAN.pattern}|^{_SPREAD.pattern}")
_OTHER = re.compile(r"((min|max)(imum)?|sem|standard error|var(iance)?|range|n|count|\d\d%)$")


def find_summaries(
    columns: list[np.ndarray], rows: np.ndarray, numeric: list[int], mark: str, notes: list[str]
) -> list[int]:
    """The positions of totals, subtotals and means of the `numeric` columns."""
    texts, last = [it for it in columns if it.dtype == object], len(rows) - 1
    words = {it for column in texts for it in column[:ENDS].tolist() + column[-ENDS:].tolist()}
    # The last row is marked too if it alone has no name, or if an empty row sets it off.
    unnamed = any(it[-1] == "" and it[:-1].all() for it in texts)
    bare = last > 2 and (unnamed or rows[-2] + 1 < rows[-1])
    if not bare and not any(_NAMED.search(it.lower()) for it in words if not it.isdecimal()):
        return []
    sums, means, spreads, others = _named(texts, len(rows))
    values = np.column_stack([as_floats(columns[j], mark) for j in numeric])
    values[np.isinf(values)] = np.nan
    every = np.arange(len(rows))
    data = np.delete(every, [*sums, *means, *spreads, *others])
    outer = [i for i in sums if min(i, last - i) < ENDS]
    trials: list[tuple[int, np.ndarray, Callable[..., Any]]]  # a row, the rows it may sum up, how
    trials = [(i, data, np.nansum) for i in outer]
    trials += [(i, data, how) for i in means for how in (np.nanmean, np.nanmedian)]
    trials += [(i, every[start + 1 : i], np.nansum) for start, i in pairwise([-1, *sorted(sums)])]
    trials += [(i, np.delete(every, i), np.nansum) for i in outer]
    trials += [(i, every[:i], np.nanmean) for i in means]
    fractional = np.nansum(values[last] % 1)  # A whole number may be the mean by chance.
    if bare and np.isfinite(values[last]).sum() > 1:
        trials.append((last, every[:last], np.nansum))
        trials += [(last, every[:last], np.nanmean)] if fractional else []
    if last in spreads and fractional:
        trials.append((last, data, partial(np.nanstd, ddof=1)))

    found, counted = set[int](), np.zeros(len(rows), bool)
    for i, part, how in trials:
        if i not in found and len(part) > 1 and _agrees(values[i], values[part], how):
            found.add(i)
            counted[part] = True
    named = sorted(i for i in means | spreads | others if not counted[i])
    for i in named + named[::-1]:  # Max is a summary beside another one, and else a person.
        found |= {i} if found & {i - 1, i + 1} else set()
    for i in (sums | means) & {0, last} - found:
        notes.append(f"Row {rows[i]} is named like a summary, but is none, so it stays.")
    if found & means and not counted[last] and last not in found:
        notes.append(f"Row {rows[last]} stays, though the mean above it leaves it out.")
    if found:
        notes.append(f"Skipped as a summary: {listed('row', rows[sorted(found)].tolist())}.")
    return sorted(found)


def _named(texts: list[np.ndarray], size: int) -> tuple[set[int], ...]:
    """The rows that are named like sums, like means, like spreads, and like other summaries."""
    ends = {*range(size)[:ENDS], *range(size)[-ENDS:]}
    sums, means, spreads, others = set[int](), set[int](), set[int](), set[int]()
    for column in ([cell.lower() for cell in as_text(it)] for it in texts):
        sums |= {i for i, cell in enumerate(column) if _SUM.search(cell)}
        means |= {i for i in ends if _MEAN.match(column[i]) and column.count(column[i]) == 1}
        spreads |= {i for i in ends if _SPREAD.match(column[i])}
        others |= {i for i in ends if _OTHER.match(column[i])}
    return sums, means, spreads, others


def _agrees(row: np.ndarray, data: np.ndarray, summary: Callable[..., np.ndarray]) -> bool:
    """Whether most of a row's numbers are a `summary` of the data, as far as they are written."""
    known = np.isfinite(row) & (np.isfinite(data).sum(axis=0) > 1)
    steps = [10.0 ** -len(f"{it:.6f}".rstrip("0").partition(".")[2]) for it in row[known]]
    slack = np.maximum(0.501 * np.array(steps), 1e-4 * abs(row[known]))
    errors = abs(summary(data[:, known], axis=0) - row[known])
    return bool(2 * (errors <= slack).sum() > len(errors))
