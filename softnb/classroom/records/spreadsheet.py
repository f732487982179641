"""A CSV file with a row for each student, as people type into one."""

import codecs
import math
import unicodedata
from collections.abc import Mapping, Sequence
from pathlib import Path

from softnb.data.cells import read_cells

Row = dict[str, str]


class Sheet:
    """A spreadsheet with a row for each student. What it does not understand, it keeps."""

    def __init__(self, path: Path, columns: Sequence[str] = ()) -> None:
        self.path = path
        self.rows = _read(path) if path.exists() else [["student", *columns]]
        tops = [n for n, row in enumerate(self.rows) if "student" in map(as_column, row)]
        if not tops:
            raise ValueError(f"{path} has no column called student.")
        self.top = max(tops, key=lambda n: sum(map(bool, self.rows[n])))
        self.columns = [as_column(title) for title in self.rows[self.top]]
        if twice := [c for c in self.columns if c and self.columns.count(c) > 1]:
            raise ValueError(f"{path} has two columns called {twice[0]}.")
        self.places: dict[str, int] = {}
        for n, row in enumerate(self.rows[self.top + 1 :], self.top + 1):
            student = self.row(n).get("student", "")
            if not any(row) or [as_column(cell) for cell in row] == self.columns:
                continue
            if any(row[len(self.columns) :]):
                raise ValueError(f"{path}, row {n + 1}: more cells than the header has.")
            if not student:
                raise ValueError(f"{path}, row {n + 1}: the student is not named.")
            if self.places.setdefault(as_label(student), n) != n:
                raise ValueError(f"{path}, row {n + 1}: {student} is listed twice.")

    def row(self, n: int) -> Row:
        return dict(zip(self.columns, self.rows[n], strict=False))

    def put(self, student: str, cells: Mapping[str, str]) -> None:
        """Write these cells into the student's row. A new column needs something in it."""
        if (n := self.places.setdefault(as_label(student), len(self.rows))) == len(self.rows):
            self.rows.append([])
        for title, text in {"student": student, **cells}.items():
            if text and as_column(title) not in self.columns:
                self.columns.append(as_column(title))
                self.rows[self.top].append(title)
            if as_column(title) in self.columns:
                self.rows[n] += [""] * (len(self.columns) - len(self.rows[n]))
                self.rows[n][self.columns.index(as_column(title))] = text

    def drop(self, label: str) -> None:
        self.rows[self.places.pop(label)] = []

    def filled(self) -> list[list[str]]:
        """The rows to save, all equally long."""
        return [row + [""] * (len(self.columns) - len(row)) for row in self.rows if any(row)]


def _read(path: Path) -> list[list[str]]:
    """Comments reach students, so their encoding is not guessed."""
    content = path.read_bytes()
    try:
        content.decode("utf-16" if content.startswith(codecs.BOM_UTF16) else "utf-8")
    except UnicodeDecodeError as error:
        line = content[: error.start].count(b"\n") + 1
        raise ValueError(
            f"{path}, line {line}: the file is not UTF-8, so its letters could reach students "
            'changed. Save it again as "CSV UTF-8".'
        ) from None
    return read_cells(path)


def as_label(student: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", student).casefold().split())


def as_column(title: str) -> str:
    return as_label(title).replace(" ", "_")


def as_number(text: str) -> float:
    try:
        return float(as_label(text).replace(",", "."))
    except ValueError:
        return math.nan


def is_same(a: str, b: str) -> bool:
    return a.split() == b.split() or as_number(a) == as_number(b)
