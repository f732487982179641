"""Text with a row on each line and a separator between its cells. Every format becomes this."""

import csv
import io
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import islice
from operator import itemgetter

from softnb.data.layout import find_separator, find_start, masked

Row = list[str]
MAX_CELLS = 10_000_000
MAX_COLUMNS = 100_000
_LINE = re.compile(r".*\n|.+")


@dataclass
class Grid:
    """A file's rows, and what its format says about them. Rows count from 1, as in Excel."""

    name: str
    text: str
    separator: str = ""  # found from the text, unless given; " " stands for any run of blanks
    notes: list[str] = field(default_factory=list)
    decimal: str | None = None  # where the format or the caller fixes the mark,
    names: Row | None = None  # declares its columns,
    categories: Row = field(default_factory=list)  # and says that some are not numbers

    def __post_init__(self) -> None:
        if self.text.endswith("\n\n"):  # pandas would make rows of these, only to be dropped.
            self.text = self.text.rstrip("\n") + "\n"
        above, table = find_start(self.text)
        self.head_size = above.count("\n") + table.count("\n") + 1
        self.separator = self.separator or find_separator(above, table)
        self._quotes_checked = False

    def head(self) -> dict[int, Row]:
        """The rows above the table and its first few, by number. Empty ones are left out."""
        text = map(_marked, lines(self.text)) if self.separator == " " else None
        rows = islice(self.rows(text), self.head_size)
        return {n: row for n, row in enumerate(rows, 1) if any(row)}

    def rows(self, some_lines: Iterable[str] | None = None) -> Iterator[Row]:
        """The stripped cells of the whole text, or of `some_lines`, row by row."""
        text = lines(self.text) if some_lines is None else some_lines
        if self.separator == " ":
            text = (line.replace("\t", " ").strip(" \n") + "\n" for line in text)
        reader = csv.reader(text, delimiter=self.separator, skipinitialspace=True)
        try:
            for count, row in enumerate(reader, 1):
                if reader.line_num > count:  # A cell runs over the end of a line.
                    self.check_quotes()
                yield list(map(str.strip, row))
        except csv.Error:
            self.check_quotes()
            raise ValueError(f"{self.name}: line {reader.line_num} has too long a cell.") from None

    def line(self, row: int) -> str:
        """A row of the head, not yet cut into cells."""
        return _marked(self.text[self.start_of(row) : self.start_of(row + 1)]).strip()

    def start_of(self, row: int) -> int:
        """Where in the text a row starts."""
        rest = _LINE.finditer(self.text)
        list(islice(self.rows(map(itemgetter(0), rest)), row - 1))
        return next(rest).start()

    def check_quotes(self) -> None:
        """Refuse a quotation that is not closed."""
        if self._quotes_checked:
            return
        self._quotes_checked, text = True, masked(self.text, self.separator)
        if '"' in text and (mark := re.search(rf'(?m)(^|{re.escape(self.separator)}) *"', text)):
            row = text.count("\n", 0, mark.end()) + 1
            raise ValueError(
                f'{self.name}: row {row} opens a quotation mark (") that is not closed '
                "at the end of its cell. Close it, or replace it if it stands for ditto."
            )


def lines(text: str) -> Iterator[str]:
    """The lines, one by one, so that a look at the first few costs nothing."""
    return map(itemgetter(0), _LINE.finditer(text))


def _marked(line: str) -> str:
    """The # or % before a header is no cell, so it joins the first."""
    return re.sub(r"^\s*[#%][ \t]+", "#", line)


def count_filled(row: Row) -> int:
    return len(row) - row.count("")


def joined(rows: Iterable[Iterable[str]]) -> str:
    """Rows as text, with commas."""
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows(rows)
    return text.getvalue()


def check_cells(name: str, count: int) -> None:
    if count > MAX_CELLS:
        raise ValueError(f"{name} has over {MAX_CELLS:,} cells. Save a sample of its rows.")
