"""`load_table`: a user's file as features, a label, and notes on what was decided."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cached_property, partial
from typing import Any

import numpy as np
import pandas as pd

from softnb import checks
from softnb.data.body import Body
from softnb.data.categories import read_label
from softnb.data.columns import Column, ask_about_id, choose, find, list_columns, set_roles
from softnb.data.features import find_features, side_by_side
from softnb.data.form import Form, find_decimal_mark
from softnb.data.formats import read_grid
from softnb.data.header import find_header
from softnb.data.numbers import NO_LABEL, NO_NUMBER
from softnb.data.text_columns import as_text
from softnb.data.wording import counted

Which = str | int  # a column's name, or its position from 0


@dataclass(repr=False, eq=False)
class Table:
    """A loaded file. `X`, `y` and `aside` have the same rows."""

    X: pd.DataFrame  # the features, with NaN where a value is missing
    y: pd.Series | None  # the label, if one was asked for
    _make_aside: Callable[[], pd.DataFrame]
    notes: list[str]  # what was decided, in plain words
    name: str
    rows: np.ndarray  # each row's number in the file, as a spreadsheet counts

    @cached_property
    def aside(self) -> pd.DataFrame:
        """Ids, row names and other columns, as text. It is made when it is first asked for."""
        return self._make_aside()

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
    if decimal is not None:
        grid.decimal = checks.option("decimal", decimal, [".", ","])
    form, notes = Form(grid, no_number), grid.notes
    asked = {name.lower() for name in [label, *expected] if isinstance(name, str)}
    names, first = grid.names, min(form.head)
    if not names:
        names, first = find_header(form, header, asked, notes)
    head = [row for n, row in form.head.items() if n >= first and len(row) == form.width]
    mark = find_decimal_mark(grid, head, form.numeric)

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

    features = find_features(others, body, no_class, all_categories=keep is True)
    y, classes, label_notes = None, None, list[str]()
    if target:
        y, classes = read_label(target.name, body.columns[target.place], no_class, label_notes)
    X = side_by_side(features, expected, codes, classes, notes)
    aside = {it.name: body.columns[it.place] for it in others if it.aside}
    make_aside = partial(_as_frame, aside, X.index)
    return Table(X, y, make_aside, notes + label_notes, grid.name, body.rows)


def _as_frame(columns: dict[str, np.ndarray], index: pd.Index) -> pd.DataFrame:
    return pd.DataFrame({name: as_text(it) for name, it in columns.items()}, index, dtype=str)


def _several(value: Any) -> list[Any]:
    if value is None or value is False:
        return []
    return list(value) if hasattr(value, "__iter__") and not isinstance(value, str) else [value]


def _like(like: Any) -> list[str]:
    names = like.X if isinstance(like, Table) else getattr(like, "feature_names_in_", None)
    if names is None and like is not None:
        raise ValueError("like must be a loaded table, or a model that was fitted on its X.")
    return [] if names is None else list(names)
