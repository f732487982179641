"""A user's file as rows of text cells, and rows as a file that a spreadsheet opens."""

import csv
import io
import os
import re
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from softnb.data.formats import read_grid
from softnb.files import write_atomically

_NUMBER = re.compile(r"[-+]?(\d+([.,]\d*)?|[.,]\d+)([eE][-+]?\d+)?")


def read_cells(source: Any) -> list[list[str]]:
    """The rows of a CSV, TSV, whitespace or Excel file, as stripped text.

    `source` is a path, an open file or an upload. Rows may differ in length. Empty rows are
    kept, so that row i is the one a spreadsheet numbers i + 1.
    """
    return [[unguard(cell) for cell in row] for row in read_grid(source).rows()]


def write_csv(path: str | os.PathLike[str], rows: Iterable[Iterable[Any]]) -> None:
    """Write `rows`, all or nothing. Text that a spreadsheet would run gets a ' in front."""
    write_atomically(Path(path), csv_bytes(rows))


def csv_bytes(rows: Iterable[Iterable[Any]]) -> bytes:
    """`rows` as Excel expects them: UTF-8 with a byte-order mark. None and NaN are empty."""
    text = io.StringIO()
    csv.writer(text).writerows([_guard(value) for value in row] for row in rows)
    return text.getvalue().encode("utf-8-sig")


def _guard(value: Any) -> str:
    text = str(value)
    if not isinstance(value, str) and text in ("None", "nan", "<NA>", "NaT"):
        return ""
    if _NUMBER.fullmatch(text):
        return text
    # Where lists are separated by semicolons, Excel starts a new cell after each one.
    return re.sub(r"(^|[;\t\r\n])(?=[ \"]*[-=+@])", r"\1'", text)


def unguard(cell: str) -> str:
    """The text that `write_csv` was given."""
    return re.sub(r"(^|[;\t\r\n])'(?=[ \"]*[-=+@])", r"\1", cell) if "'" in cell else cell
