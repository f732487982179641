"""Columns as features: numbers, or categories as 0 and 1."""

import re
from collections.abc import Collection
from itertools import compress

import numpy as np
import pandas as pd

from softnb.data import roles
from softnb.data.body import Body
from softnb.data.categories import kind_of_text, one_hot
from softnb.data.columns import Column
from softnb.data.layout import MAX_PREAMBLE
from softnb.data.numbers import number, value
from softnb.data.text_columns import Spelled, has_numbers
from softnb.data.wording import counted, listed, quoted

_FINAL = ("text", "empty", "dropped", "not among the features")  # keep= is no advice for these


def find_features(
    columns: list[Column], body: Body, no_class: Collection[str], all_categories: bool
) -> dict[str, np.ndarray]:
    """The features by name. A column that gives none gets its reason in `aside`, and a note."""
    features, notes = dict[str, np.ndarray](), body.grid.notes
    for it in columns:
        if not it.aside:
            features |= _features_of(it, body, no_class, all_categories)
        if it.aside:
            undo = (
                "" if it.aside in _FINAL else f" To use it as a feature, give keep=[{it.name!r}]."
            )
            notes.append(f"{it.name!r} is set aside: {it.aside}{_example(it)}.{undo}")
    if (untaken := sum(it.aside == "categories" for it in columns)) > len(features):
        some = counted(untaken, "column")
        notes.insert(0, f"To take the {some} of categories or yes/no, give keep=True.")
    if not features:
        problem = "No column of numbers is left as a feature."
        if not body.form.numeric and len(body.form.head) > MAX_PREAMBLE:
            problem += f" At most {MAX_PREAMBLE} lines may stand above a table: delete any more."
        raise ValueError("\n- ".join([problem, *notes]))
    return features


def _example(column: Column) -> str:
    """Text that holds a fraction, as `0.5;` or `x:0.5` does, may be a number with a blemish."""
    cell = column.head[0] if column.aside == "text" and column.head else ""
    return f", such as {quoted([cell])}" if re.search(r"\d\.\d", cell) else ""


def _features_of(
    column: Column, body: Body, no_class: Collection[str], all_categories: bool
) -> dict[str, np.ndarray]:
    """A column as numbers, or as features of 0 and 1. If it gives none, its `aside` says why."""
    cells, missing, notes, why = body.columns[column.place], body.form.missing, body.grid.notes, ""
    if cells.dtype == object and (column.categories or not has_numbers(cells, missing)):
        why = kind_of_text(cells, missing)
        if column.kept or (all_categories and why == "categories"):
            return one_hot(column.name, cells, no_class, column.categories, notes)
    elif cells.dtype == object:
        spelled = Spelled(cells, missing, body.mark)
        if column.kept or not (why := spelled.why_not_numbers()):
            cells = spelled.checked(column.name, body.rows, bool(body.grid.decimal), notes)
    if column.heading == "" and not (why or body.grid.names) and np.isnan(cells).mean() > 0.5:
        why = "mostly empty, with no name"
    column.aside = "" if column.kept else why
    return {} if column.aside else {column.name: cells}


def side_by_side(
    features: dict[str, np.ndarray],
    expected: list[str],
    codes: set[str],
    classes: np.ndarray | None,
    notes: list[str],
) -> pd.DataFrame:
    """The features side by side, with notes on their gaps and on any that look doubtful."""
    if lacking := [name for name in expected if name not in features]:
        raise ValueError(f"like needs numbers in {listed('', lacking)}, and this file has none.")
    names = expected or list(features)
    values = np.array([features[name] for name in names], float)
    gaps = ~np.isfinite(values)
    for code in filter(None, map(number, codes)):  # -999 is also written -999.0.
        gaps |= values == value(code)
    note = "No feature has a missing value."
    if count := int(np.count_nonzero(gaps)):
        if np.isinf(values).any():
            notes.append("An infinite value is taken as missing.")
        values[gaps] = np.nan
        rows, gappy = counted(gaps.any(axis=0).sum(), "row"), [*compress(names, gaps.any(axis=1))]
        note = f"{counted(count, 'missing value')} (NaN) in {rows}, under {listed('', gappy)}."
    notes += [*roles.doubts(values, names, classes), note]
    return pd.DataFrame(values.T, columns=pd.Index(names, dtype=str), copy=False)
