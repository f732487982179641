"""The rows of data, without what only stands among them: remarks, empty rows and totals."""

from collections.abc import Iterable
from itertools import chain, islice

import numpy as np
from pandas.errors import ParserError

from softnb.data.form import Form
from softnb.data.grid import Grid, Row
from softnb.data.parser import parse
from softnb.data.remarks import find_remarks
from softnb.data.summaries import find_summaries
from softnb.data.text_columns import as_floats

GAPS = ("", "NA", "NaN", "?")  # These are expected, and any other gap that the first rows show.


class Body:
    """The `columns` of the data from row `first` on, and the numbers of its `rows`.

    A `numeric` column is floats if all its cells are plain numbers or expected gaps, and else text.
    """

    def __init__(
        self, grid: Grid, form: Form, names: Row | None, first: int, numeric: list[int], mark: str
    ) -> None:
        self.grid, self.form, self.names, self.first, self.mark = grid, form, names, first, mark
        self.width = len(names) if names else form.width
        self.needed = min(self.width, form.width)  # A row with fewer cells is too short.
        self.ragged = False  # whether some row is too long
        self.columns = self._parse({*numeric})
        self.rows = np.arange(first, first + len(self.columns[0]))
        if odd := self._odd_rows(numeric):
            self._drop(find_remarks(odd, self.rows, form, names, grid.notes))
        if numeric and not grid.names:
            self._drop(find_summaries(self.columns, self.rows, numeric, mark, grid.notes))

    def _parse(self, numeric: set[int]) -> list[np.ndarray]:
        grid, floats = self.grid, [j in numeric for j in range(self.width)]
        gaps = self.form.missing.intersection(chain(GAPS, *self.form.head.values()))
        try:
            return parse(grid, self.first, floats, self.mark, gaps, cut=self.ragged)
        except ParserError as error:
            grid.check_quotes()
            if self.ragged:
                problem = f"The rows cannot be read ({error}). Save the table as CSV."
                raise ValueError(problem) from None
        if grid.separator == "\t":
            full = max("\t".join(row).rstrip().count("\t") + 1 for row in self.form.head.values())
            width = min(full, self.width)
            grid.text = "\n".join(_unaligned(it, width) for it in grid.text.split("\n"))
        self.ragged = True
        return self._parse(numeric)

    def _drop(self, positions: list[int]) -> None:
        if len(positions) == len(self.rows):
            raise ValueError("The file has a header but no rows of data.")
        if positions:
            stay = np.ones(len(self.rows), bool)
            stay[positions] = False
            self.columns, self.rows = [it[stay] for it in self.columns], self.rows[stay]

    def _odd_rows(self, numeric: list[int]) -> dict[int, Row]:
        """The rows that are too long, too short or without numbers, as they are written."""
        wordy = set(self._without_numbers(numeric).tolist())
        odd = {
            i: row if any(row) else []
            for i, row in self._as_written(wordy.union(self._maybe_uneven()))
            if i in wordy or len(row) < self.needed or any(row[self.width :])
        }
        if any(odd.values()):  # A stray quotation mark may have joined two cells.
            self.grid.check_quotes()
        return odd

    def _without_numbers(self, numeric: list[int]) -> np.ndarray:
        """The rows that may be remarks or the header again: words at the start, or only gaps."""
        if not numeric:
            return np.flatnonzero(self.columns[0] == (self.names[0] if self.names else None))
        first = self.columns[numeric[0]]
        rows = np.isnan(as_floats(first)).nonzero()[0]
        if len(rows) and first.dtype == float:
            for j in numeric[1:]:
                rows = rows[np.isnan(as_floats(self.columns[j][rows]))]
        return rows

    def _maybe_uneven(self) -> Iterable[int]:
        """The rows that may be too long or too short. pandas fills a short row with blanks."""
        if self.ragged:
            return range(len(self.rows))
        grid, end = self.grid, self.columns[self.needed - 1]
        blank = (end == "" if end.dtype == object else np.isnan(end)).nonzero()[0].tolist()
        if not blank or self.form.blanks or '"' in grid.text:
            return blank
        separators = grid.text.count(grid.separator, grid.start_of(self.first))
        return [] if separators == len(self.rows) * (self.width - 1) else blank

    def _as_written(self, positions: set[int]) -> Iterable[tuple[int, Row]]:
        if not positions:
            return []
        lines, order = self.grid.text.split("\n")[self.first - 1 :], sorted(positions)
        if len(lines) - (lines[-1] == "") > len(self.rows):  # Some row takes two lines.
            rows = islice(self.grid.rows(), self.first - 1, None)
            return ((i, row) for i, row in enumerate(rows) if i in positions)
        return zip(order, self.grid.rows(lines[i] for i in order), strict=True)


def _unaligned(line: str, width: int) -> str:
    """A line without its doubled tabs, if only they make it longer than `width` cells."""
    filled = list(filter(None, line.split("\t"))) if "\t\t" in line else []
    return "\t".join(filled) if len(filled) == width else line
