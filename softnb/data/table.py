"""`load_table`: a user's file as features, a label, and notes on what was decided."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass
from functools import cached_property
from itertools import compress
from typing import Any

import numpy as np
import pandas as pd

from softnb import checks
from softnb.data import roles
from softnb.data.body import Body
from softnb.data.categories import kind_of_text, one_hot, read_label
from softnb.data.columns import Column, ask_about_id, choose, find, list_columns, set_roles
from softnb.data.formats import read_grid
from softnb.data.grid import Grid, Row
from softnb.data.header import Form, find_header
from softnb.data.numbers import NO_LABEL, NO_NUMBER, number, own_mark, value
from softnb.data.text_columns import Spelled, as_text, has_numbers
from softnb.data.wording import counted, listed

Which = str | int  # a column's name, or its position from 0
_FINAL = ("text", "empty", "dropped", "not among the features")  # keep= is no advice for these


@dataclass(repr=False, eq=False)
class Table:
    """A loaded file. `X`, `y` and `aside` have the same rows."""

    X: pd.DataFrame  # the features, with NaN where a value is missing
    y: pd.Series | None  # the label, if one was asked for
    _aside: dict[str, np.ndarray]
    notes: list[str]  # what was decided, in plain words
    name: str = "The file"

    @cached_property
    def aside(self) -> pd.DataFrame:
        """Ids, row names and other columns, as text."""
        return pd.DataFrame(
            {name: as_text(it) for name, it in self._aside.items()}, dtype=str, index=self.X.index
        )

    def __repr__(self) -> str:
        size = f"{counted(len(self.X), 'row')} of {counted(self.X.shape[1], 'feature')}"
        return "\n- ".join([f"{self.name}: {size}", *self.notes])


def load_table(
    path: Any,
    label: Which | None = None,
    *,
    keep: Which | Iterable[Which] | bool = (),
    drop: Which | Iterable[Which] = (),
    like: Any = None,
    missing: str | float | Iterable[str | float] = (),
    not_missing: str | Iterable[str] = (),
    header: bool | None = None,
    decimal: str | None = None,
    separator: str | None = None,
    encoding: str | None = None,
    sheet: str | int | None = None,
) -> Table:
    """Read a CSV, TSV, whitespace, Excel, ARFF or SOM_PAK table from a path or an upload.

    `label` is the column of classes, by name or by position (0 is the first, -1 the last).
    The rest is found from the file; read `.notes`, and overrule a decision if need be: `keep` and
    `drop` columns as features (`keep=True` takes all categories), spellings that are `missing` or
    `not_missing`, whether there is a `header`, the `decimal` mark, the `separator`, the
    `encoding`, a workbook's `sheet`. New rows get the features of a table or model `like` them.
    """
    header = None if header is None else checks.flag("header", header)
    codes, real = set(map(str, _several(missing))), set(_several(not_missing))
    no_number, no_class, expected = NO_NUMBER - real | codes, NO_LABEL - real | codes, _like(like)
    grid = read_grid(path, separator, encoding, sheet)
    form, notes = Form(grid, no_number), grid.notes
    asked = {name.lower() for name in [label, *expected] if isinstance(name, str)}
    names, first = grid.names, min(form.head)
    if not names:
        names, first = find_header(form, header, asked, notes)
    head = [row for n, row in form.head.items() if n >= first and len(row) == form.width]
    mark = _decimal_mark(grid, head, form.numeric, decimal)

    columns = list_columns(names or [None] * form.width, head)
    target = None if label is None else find(columns, "label", label)
    set_roles(columns, grid, form, target)
    choose(columns, expected, [it for it in _several(keep) if it is not True], _several(drop))
    others = [it for it in columns if it is not target]
    ask_about_id(others, form)
    wanted = {it.place for it in others if not (it.aside or it.categories)}
    body = Body(grid, form, names, first, [j for j in form.numeric if j in wanted], mark)
    for j in sorted({*range(body.width)} - {it.place for it in columns}):
        if any(as_text(body.columns[j])):  # It has no name, and starts late.
            others.append(Column(j, f"cell {j + 1}", "", []))

    features, aside = dict[str, np.ndarray](), {}
    for it in others:
        features |= {} if it.aside else _features_of(it, body, no_class, keep is True)
        if it.aside:
            aside[it.name] = body.columns[it.place]
            undo = f" To use it as a feature, give keep=[{it.name!r}]." * (it.aside not in _FINAL)
            notes.append(f"{it.name!r} is set aside: {it.aside}.{undo}")
    if (untaken := sum(it.aside == "categories" for it in others)) > len(features):
        some = counted(untaken, "column")
        notes.insert(0, f"To take all {some} of categories or yes/no, give keep=True.")
    if not features:
        raise ValueError(" ".join(["No column of numbers is left as a feature.", *notes]))
    y, classes, label_notes = None, None, list[str]()
    if target:
        y, classes = read_label(target.name, body.columns[target.place], no_class, label_notes)
    X = _side_by_side(features, expected, codes, classes, notes)
    return Table(X, y, aside, notes + label_notes, grid.name)


def _decimal_mark(grid: Grid, rows: list[Row], numeric: list[int], decimal: str | None) -> str:
    """The table's decimal mark, or "" if a number such as 1,234 could mean two things."""
    if decimal is not None or grid.decimal:
        return checks.option("decimal", grid.decimal if decimal is None else decimal, [".", ","])
    written, marks = "".join(map("".join, rows)), set()
    for sign in (it for it in ".," if it in written):
        cells = (row[j] for row in rows for j in numeric if sign in row[j])
        marks.add(next(filter(None, map(own_mark, filter(None, map(number, cells)))), ""))
    if len(sure := marks - {""}) == 1:
        grid.notes += ["A comma in a number is a decimal mark."] * (sure == {","})
        return sure.pop()
    # Semicolons are the sign of a country that writes 1.234 for 1234.
    commas = "," in written and any("," in row[j] for row in rows for j in numeric)
    return "" if commas or grid.separator == ";" else "."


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
            cells = spelled.checked(column.name, body.rows, notes)
    if column.heading == "" and not (why or body.grid.names) and np.isnan(cells).mean() > 0.5:
        why = "mostly empty, with no name"
    column.aside = "" if column.kept else why
    return {} if column.aside else {column.name: cells}


def _side_by_side(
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
        notes += ["An infinite value is taken as missing."] * bool(np.isinf(values).any())
        values[gaps] = np.nan
        rows, gappy = counted(gaps.any(axis=0).sum(), "row"), [*compress(names, gaps.any(axis=1))]
        note = f"{counted(count, 'missing value')} (NaN) in {rows}, under {listed('', gappy)}."
    notes += [*roles.doubts(values, names, classes), note]
    return pd.DataFrame(values.T, columns=pd.Index(names, dtype=str), copy=False)


def _several(value: Any) -> list[Any]:
    if value is None or value is False:
        return []
    return list(value) if hasattr(value, "__iter__") and not isinstance(value, str) else [value]


def _like(like: Any) -> list[str]:
    names = like.X if isinstance(like, Table) else getattr(like, "feature_names_in_", None)
    if names is None and like is not None:
        raise ValueError("like must be a loaded table, or a model that was fitted on its X.")
    return [] if names is None else list(names)
