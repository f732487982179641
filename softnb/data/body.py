"""The rows of data. pandas parses them; then what only stands among them is taken out."""

import io
from itertools import chain

import numpy as np
import pandas as pd

from softnb.data.grid import MAX_CELLS, Grid, Row, check_cells
from softnb.data.header import Form
from softnb.data.summaries import find_summaries
from softnb.data.text_columns import as_floats, as_text
from softnb.data.wording import counted, listed, quoted


class _Pieces(io.TextIOBase):
    """A first line and the rest of a text, as a file. No copy is made of the whole."""

    def __init__(self, top: str, text: str, start: int) -> None:
        rest = (text[i : i + 2**16] for i in range(start, len(text), 2**16))
        self.pieces = chain([top], rest)

    def read(self, size: int | None = -1) -> str:
        return next(self.pieces, "")


class Body:
    """The `columns` of the data from row `first` on, and the numbers of its `rows`.

    A `numeric` column is floats if all its cells are plain numbers or usual gaps, and else text.
    """

    def __init__(
        self, grid: Grid, form: Form, names: Row | None, first: int, numeric: list[int], mark: str
    ) -> None:
        self.grid, self.form, self.names, self.first, self.mark = grid, form, names, first, mark
        self.width = len(names) if names else form.width
        self.needed = min(self.width, form.width)  # A row with fewer cells is too short.
        *self.columns, beyond = self._parse(numeric)
        self.rows = np.arange(first, first + len(beyond))
        self._drop(self._remarks(self._odd_rows(numeric, beyond)))
        if numeric and not grid.names:
            self._drop(find_summaries(self.columns, self.rows, numeric, mark, grid.notes))

    def _drop(self, positions: list[int]) -> None:
        if len(positions) == len(self.rows):
            raise ValueError("The file has a header but no rows of data.")
        if positions:
            stay = np.delete(np.arange(len(self.rows)), positions)
            self.columns, self.rows = [it[stay] for it in self.columns], self.rows[stay]

    def _parse(self, numeric: list[int]) -> list[np.ndarray]:
        """The columns, and one more that shows which rows are too long."""
        grid, width, floats = self.grid, self.width, {*numeric, self.width}
        if grid.separator == "\t" and "\t\t" in grid.text:
            full = max("\t".join(row).rstrip().count("\t") + 1 for row in self.form.head.values())
            grid.text = "\n".join(_unaligned(it, min(full, width)) for it in grid.text.split("\n"))
        # A first row of our own sets each column's type, at far less cost than pandas' dtype=.
        top = grid.separator.join("0e0" if j in floats else "text" for j in range(width + 1))
        gaps = [it for it in ("", "NA", "NaN", "?") if it in self.form.missing]
        try:
            frame = pd.read_csv(
                _Pieces(top + "\n", grid.text, grid.start_of(self.first)),
                sep=r"\s+" if self.form.blanks else grid.separator,
                header=None,
                usecols=range(width + 1),
                nrows=MAX_CELLS // width + 2,
                na_values=dict.fromkeys(numeric, gaps) | {width: [""]},
                decimal=self.mark or "\1",  # With no mark to go by, only whole numbers are plain.
                keep_default_na=False,
                skip_blank_lines=False,
                skipinitialspace='"' in grid.text and ' "' in grid.text,
                low_memory=False,
            )
        except pd.errors.ParserError as error:
            grid.outline()  # names the row of an unclosed quotation mark
            raise ValueError(f"The rows cannot be read ({error}). Save the table as CSV.") from None
        check_cells(grid.name, (len(frame) - 1) * width)
        if '"' in grid.text and grid.text.count("\n", 0, -1) > self.first + len(frame) - 3:
            grid.outline()  # A quotation mark has run over the end of its line.
        columns = [np.asarray(column.values)[1:] for _, column in frame.items()]
        for j in (j for j in floats if columns[j].dtype == object):
            columns[j] = np.where(pd.isna(columns[j]), "", columns[j])
        return columns

    def _odd_rows(self, numeric: list[int], beyond: np.ndarray) -> dict[int, Row]:
        """The rows that are too long, too short or without numbers, as they are written."""
        odd, found = ~_is_blank(beyond), dict[int, Row]()
        if numeric:
            left, right = self.columns[numeric[0]], self.columns[numeric[-1]]
            odd |= np.isnan(as_floats(left)) & np.isnan(as_floats(right))
        elif self.names:
            odd |= self.columns[0] == self.names[0]
        suspects = odd | _is_blank(self.columns[self.needed - 1])
        grid, usual = self.grid, len(self.rows) * (self.needed - 1)
        extra = grid.text.count(grid.separator, grid.start_of(self.first)) - usual
        lines = grid.outline()[self.first - 1 :] if suspects.any() or extra > 0 else []
        if lines and not self.form.blanks:  # An empty cell may hide a later one from `beyond`.
            late = (it.split(grid.separator, self.width)[self.width :] for it in lines)
            odd |= [bool("".join(it).strip(grid.separator + " ")) for it in late][: len(odd)]
        for i in np.flatnonzero(suspects | odd).tolist():
            row = lines[i].split(None if self.form.blanks else self.grid.separator)
            if odd[i] or len(row) < self.needed:
                for j, column in enumerate(self.columns[: len(row)]):
                    row[j] = as_text(column[[i]])[0] if "¤" in row[j] else row[j]
                found[i] = list(map(str.strip, row)) if "".join(row).strip() else []
        return found

    def _remarks(self, odd: dict[int, Row]) -> list[int]:
        """The empty rows, comments and repeated headers. A row that does not fit is refused."""
        form, notes, remarks, short = self.form, self.grid.notes, list[int](), []
        wordy = {i for i, row in odd.items() if len(row) < self.needed or not form.count(row)[0]}
        last = next((i for i in reversed(range(len(self.rows))) if i not in wordy), -1)
        empty = [i for i, row in odd.items() if not row]
        for i, row in [it for it in odd.items() if it[1]]:
            where, apart = f"{self.rows[i]}, {quoted(row)}", i > last and odd.get(i - 1) == []
            is_short = len(row) < self.needed
            if why := _why_not_data(form, where, row, self.names, i < last, apart):
                remarks.append(i)
                notes += [f"Skipped as {why}: row {where}."] * (len(remarks) <= 10)
            elif any(row[self.width :]) or (is_short and (form.blanks or form.count(row)[1])):
                raise ValueError(
                    f"Row {where}, has {counted(len(row), 'cell')}, but the table has "
                    f"{self.width}. Look for a missing value or a separator in a cell, or give "
                    "separator=."
                )
            elif is_short:
                short.append(i)
        for what, which in [
            ("Skipped as remarks too", remarks[10:]),
            ("Skipped as empty", [i for i in empty if i < last]),
            ("Too short, so the last cells are taken as missing", short),
        ]:
            if which:
                notes.append(f"{what}: {listed('row', self.rows[which].tolist())}.")
        return remarks + empty


def _unaligned(line: str, width: int) -> str:
    """A line without its doubled tabs, if only they make it longer than `width` cells."""
    filled = list(filter(None, line.split("\t"))) if "\t\t" in line else []
    return "\t".join(filled) if len(filled) == width else line


def _is_blank(cells: np.ndarray) -> np.ndarray:
    return cells == "" if cells.dtype == object else np.isnan(cells)


def _why_not_data(
    form: Form, where: str, row: Row, names: Row | None, inside: bool, apart: bool
) -> str:
    """A row is `inside` the data if more follows, and `apart` after its end and an empty row."""
    cells, (numbers, words) = list(filter(None, row)), form.count(row)
    if names and cells == list(filter(None, names)):
        return "a repeat of the header"
    if form.is_comment(row) or (apart and len(row) < form.width and row[0][:1].isalpha()):
        return "a remark"
    if numbers or form.shares_text(row) or all(cell in form.missing for cell in cells):
        return ""
    if len(cells) >= form.filled and words > 1 and inside:
        raise ValueError(
            f"A second table starts at row {where}. Keep one table in a file, or, if these words "
            "stand for no value, list them in missing=."
        )
    prose = apart or words or any(": " in it or it.count(" ") > 2 for it in cells)
    return "a remark" if len(row) != form.width or (prose and len(cells) < form.filled) else ""
