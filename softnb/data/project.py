"""Small steps of a project on one's own table: its file, a map's size, and the results."""

import io
import math
import os
from itertools import count
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from softnb.data.cells import write_csv
from softnb.data.table import Table
from softnb.data.wording import listed
from softnb.networks.engine import inputs

MOST_UNITS = 900
MOST_ROWS = 2000  # A sample tells the shape of the data well enough.
FEW_ROWS = 20  # In a table this small, a class may well have a single row.
MOST_CLASSES = 30  # A label with more different numbers than this is a measurement.


def example_file(X: pd.DataFrame, y: pd.Series) -> io.StringIO:
    """One of the course's data sets, as a file that pandas wrote."""
    file = io.StringIO(X.join(y).to_csv())
    file.name = "The example"
    return file


def usable(table: Table) -> tuple[pd.DataFrame, pd.Series | None]:
    """The rows that can be mapped, and their classes, if any. It prints what it leaves out."""
    X, gaps = table.X, table.X.isna().mean(axis=1)
    if empty := table.rows[X.index[gaps == 1]].tolist():
        print(f"Left off the map, with no measurements: {listed('row', empty)} of the file.")
    if sparse := table.rows[X.index[gaps.between(0.5, 1, "neither")]].tolist():
        print(f"Mostly gaps, so placed by guesswork: {listed('row', sparse)} of the file.")
    if constant := X.columns[X.min() == X.max()].tolist():
        print(f"The same in every row, so of no use to the map: {listed('', constant)}.")
    X = X[gaps < 1]
    y = None if table.y is None else table.y[X.index]
    if y is not None and (why := _why_not_classes(y)):
        print(f"The label {y.name!r} {why}, so nothing is classified.")
        y = None
    return X, y


def _why_not_classes(y: pd.Series) -> str:
    kinds = y.nunique()
    if y.dtype.kind in "if" and (kinds > MOST_CLASSES or (y % 1).any()):
        return "is a measurement, not a class"
    if kinds > y.count() / 2 > FEW_ROWS / 2:
        return "is different in most rows, like a name"
    return "has fewer than two classes" if kinds < 2 else ""


def suggest_shape(X: Any) -> tuple[int, int]:
    """About 10 √rows units, up to twice as wide as high if the data is that much longer one way."""
    X = inputs.rows(X, gaps=True)
    units = min(10 * math.sqrt(len(X)), MOST_UNITS)
    sample = X[:: len(X) // MOST_ROWS + 1]
    centered = np.ma.masked_invalid(sample).anom(axis=0).filled(0)
    first, second = [*np.linalg.svd(centered, compute_uv=False), 0][:2]
    rows = round(math.sqrt(units / (first / second if first < 2 * second else 2)))
    return rows, round(units / rows)


def new_folder(parent: str | os.PathLike[str]) -> Path:
    """Make `parent`/run-1, or the next that is free, so that no earlier file is overwritten."""
    Path(parent).mkdir(parents=True, exist_ok=True)
    folders = (Path(parent, f"run-{n}") for n in count(1))
    folder = next(folder for folder in folders if not os.path.lexists(folder))
    folder.mkdir()
    return folder


def write_rows(path: str | os.PathLike[str], table: Table, found: pd.DataFrame) -> None:
    """Write the table with what was `found` for its rows, matched by their index."""
    rows = pd.concat([table.aside, table.X, table.y], axis=1)
    for name, column in found.convert_dtypes().items():
        heading = str(name)
        while heading.lower() in (it.lower() for it in rows):
            heading = f"map {heading}"
        if heading != name:
            print(f"Your table already has a column {name!r}, so the map's is called {heading!r}.")
        rows[heading] = column
    write_csv(path, [rows.columns, *rows.itertuples(index=False)])
