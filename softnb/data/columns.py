"""A table's columns: their names, and what the file and the caller make of each."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import chain, repeat
from numbers import Integral
from typing import Any

from softnb import checks
from softnb.data import roles
from softnb.data.cells import unguard
from softnb.data.form import Form
from softnb.data.grid import Grid, Row


@dataclass(slots=True)
class Column:
    """One column of the file."""

    place: int  # in the file, empty columns included
    name: str
    heading: str | None  # None if there is no header
    head: Sequence[str]  # its first cells
    aside: str = ""  # why it is no feature
    kept: bool = False
    categories: list[str] = field(default_factory=list)  # that an earlier table had


def list_columns(header: Sequence[str | None], rows: list[Row]) -> list[Column]:
    """The columns that have a name or a value."""
    heads = chain(zip(*rows, strict=True), repeat(()))
    columns = dict[str, Column]()
    for j, (heading, head) in enumerate(zip(header, heads, strict=False)):
        if heading or any(head):
            name = heading and " ".join(unicodedata.normalize("NFC", unguard(heading)).split())
            name = name or f"column {len(columns)}"
            name += f" (column {len(columns)})" if name in columns else ""
            columns[name] = Column(j, name, heading, head)
    return list(columns.values())


def set_roles(columns: list[Column], grid: Grid, form: Form, target: Column | None) -> None:
    """Set aside the columns of numbers that the file marks as no measurements."""
    label, numeric, declared = target.name if target else "", {*form.numeric}, {*grid.categories}
    for it in columns:
        if it.heading in declared:
            it.aside = "declared a category" * (it.place in numeric)
        elif it.place in numeric and (it.heading or not grid.names):
            first = it.place == form.numeric[0]
            it.aside = roles.why_not_a_feature(it.heading, first, it.head, label)


def find(columns: list[Column], setting: str, wanted: Any) -> Column:
    """A column by position or by name. Letter case, spaces and underscores need not match."""
    if isinstance(wanted, Integral):
        return columns[checks.whole(setting, wanted, -len(columns), len(columns) - 1)]
    if not isinstance(wanted, str):
        raise ValueError(f"{setting} must be a column's name or position, not {wanted!r}.")
    alike = [it for it in columns if wanted in (it.heading, it.name)]
    alike = alike or [it for it in columns if _plain(it.name) == _plain(wanted)]
    if len(alike) > 1:
        raise ValueError(f"Several columns are called {wanted!r}. Give {setting} as a position.")
    if not alike and columns[0].heading is None:
        raise ValueError(
            f"The file has no header, so no column is called {wanted!r}. Give {setting} as "
            "a position: 0 for the first column, -1 for the last."
        )
    if not alike:
        checks.option(setting, wanted, [it.name for it in columns])
    return alike[0]


def choose(columns: list[Column], features: list[str], keep: list[Any], drop: list[Any]) -> None:
    """Apply the caller's choices. Given an earlier table's `features`, only those are taken."""
    for column in columns if features else []:
        column.aside = "not among the features"
    names = {_plain(it.name) for it in columns if features}
    for feature in features:
        whole = _plain(feature) in names
        name, _, category = (feature, "", "") if whole else feature.partition("=")
        column = find(columns, "A feature of like", name)
        column.name, column.kept, column.aside = name, True, ""
        column.categories += [category] * bool(category)
    for column in (find(columns, "keep", it) for it in keep):
        column.kept, column.aside = True, ""
    for column in (find(columns, "drop", it) for it in drop):
        column.kept, column.aside = False, "dropped"


def ask_about_id(columns: list[Column], form: Form) -> None:
    """With no header, nothing in the file tells an id from a measurement that looks like one."""
    for it in columns:
        undecided = it.heading is None and not (it.kept or it.aside)
        if undecided and [it.place] == form.numeric[:1] and roles.may_be_an_id(it.head):
            raise ValueError(
                f"The file has no header, so {it.name!r} may be an id or a measurement. "
                f"Give drop=[{it.name!r}] or keep=[{it.name!r}]."
            )


def _plain(text: str) -> str:
    return re.sub(r"[\s_.]", "", unicodedata.normalize("NFKC", text)).casefold()
