"""What a row of data looks like, told from the first rows: its width, numbers and decimal mark."""

import re
from itertools import islice
from statistics import median_low

from softnb.data.grid import MAX_COLUMNS, Grid, Row, count_filled
from softnb.data.numbers import number, own_mark

SAMPLE = 6  # The last few rows of the head stand for the data.
UNIT = re.compile(r"[(\[].*[)\]]|[-–—:%]*|°[CF]|[mckµ]?[mgls]")
_COMMENT = re.compile(r"(#|%|//)( |$|[A-Za-z]{2}(?![0-9a-fA-F]{4}$|.*[!?]$))|.*:$")
_BETWEEN_NAMES = [r"\s\s+|\t", r",?\s+(?![(\[\s])"]  # `dry mass   age`; `x, y`; `mass (g) age`


class Form:
    """What a row of data looks like in this file."""

    def __init__(self, grid: Grid, missing: frozenset[str]) -> None:
        self.missing, self.separator = missing, grid.separator
        self.blanks = grid.separator == " "
        self.head, self._counts = grid.head(), dict[tuple[str, ...], tuple[int, int]]()
        if not self.head:
            raise ValueError("The file has no rows of data.")
        rows = [*reversed(self.head.values())]
        if max(map(len, rows)) > MAX_COLUMNS:
            raise ValueError(f"{grid.name} has over {MAX_COLUMNS:,} columns. Save some of them.")
        plain = (row for row in rows if any(map(number, row)) and not _COMMENT.match(row[0]))
        last = list(islice(plain, SAMPLE))
        rows = last if len(last) >= min(SAMPLE, len(rows) / 4) else rows[:SAMPLE]
        widths = list(map(len, rows))
        self.width = max(widths, key=widths.count)
        self.sample = [row for row in rows if len(row) == self.width]
        self.filled = median_low(map(count_filled, self.sample))
        columns = zip(*self.sample, strict=True)
        self.numeric = [j for j, cells in enumerate(columns) if self._is_numeric(cells)]
        if self.blanks:
            self._respace(grid)

    def _respace(self, grid: Grid) -> None:
        """Cut the line above the data anew, in case its names have blanks in them."""
        below = next((n for n, row in self.head.items() if self.is_data(row)), 0)
        above = [n for n, row in self.head.items() if n < below and not is_units(row)]
        if above and '"' not in (line := grid.line(above[-1])):
            ways = (re.split(gap, line) for gap in _BETWEEN_NAMES)
            if fit := [row for row in ways if len(row) == self.width and self.names_columns(row)]:
                self.head[above[-1]] = fit[0]

    def _is_numeric(self, cells: tuple[str, ...]) -> bool:
        known = [cell for cell in cells if cell not in self.missing]
        half = (len(known) + 1) // 2
        return 0 < half == len([*islice(filter(number, known), half)])

    def count(self, row: Row) -> tuple[int, int]:
        """How many numbers, and how many words, a row has where numbers are due."""
        if (cells := tuple(row)) not in self._counts:
            due = [j for j in self.numeric if j < len(row) and row[j] not in self.missing]
            units = [(j, it["unit"]) for j in due if (it := number(row[j]))]
            numbers = sum([not unit or self._is_usual(j, unit) for j, unit in units])
            self._counts[cells] = numbers, len(due) - numbers
        return self._counts[cells]

    def _is_usual(self, j: int, unit: str) -> bool:
        return 2 * sum(unit in row[j] for row in self.sample) >= len(self.sample)

    def is_comment(self, row: Row) -> bool:
        """Whether a row starts like `# note` or `Samples:`, and the data's rows do not."""
        return bool(_COMMENT.match(row[0])) and not _COMMENT.match(self.sample[0][0])

    def shares_text(self, row: Row) -> bool:
        """Whether a row has a class or other text that the data has in the same column."""
        numeric = {*self.numeric}
        texts = (j for j, it in enumerate(row) if it not in self.missing and j not in numeric)
        twins = (it for j in texts for it in self.head.values() if it[j : j + 1] == [row[j]])
        return any(it != row and (it in self.sample or self.count(it)[0]) for it in twins)

    def is_data(self, row: Row) -> bool:
        """Whether a row is surely not a title, a header or a row of units."""
        numbers, words = self.count(row)
        if self.is_comment(row) or (self.blanks and len(row) != self.width and words):
            return False
        least = 1 if count_filled(row) >= self.filled else 2
        like_names = words > 1 and len({*row}) == len(row)
        return numbers >= max(least, words) or (not like_names and self.shares_text(row))

    def is_flawless(self, row: Row) -> bool:
        """Whether a row has the table's width, and only numbers or gaps where numbers are due."""
        fits = len(row) >= self.width and not any(row[self.width :])
        return fits and not self.count(row)[1] and self.is_data(row)

    def names_columns(self, row: Row) -> bool:
        """Whether a row has words over most columns of numbers, and is not a lone title."""
        if row[0].startswith("#") and row[0].endswith(":"):  # as in Octave's `# rows: 2`
            return False
        shifted = [""] * (len(row) == self.width - 1 > 1) + row  # R has no cell above row names.
        unnamed = "" in row[:-1] and row.index("") in self.numeric  # as above an index
        due = len(self.numeric) - unnamed
        named = not self.numeric or any(2 * self.count(it)[1] > due for it in (row, shifted))
        fits = not self.blanks or 0 <= self.width - len(row) <= 1
        return named and fits and 2 * count_filled(row) >= self.filled


def is_units(row: Row) -> bool:
    return all(map(UNIT.fullmatch, row))


def find_decimal_mark(grid: Grid, rows: list[Row], numeric: list[int]) -> str:
    """The table's decimal mark, or "" if a number such as 1,234 could mean two things."""
    if grid.decimal:
        return grid.decimal
    written, marks = "".join(map("".join, rows)), set()
    for sign in (it for it in ".," if it in written):
        cells = (row[j] for row in rows for j in numeric if sign in row[j])
        marks.add(next(filter(None, map(own_mark, filter(None, map(number, cells)))), ""))
    if len(sure := marks - {""}) == 1:
        if "," in sure:
            grid.notes.append("A comma in a number is a decimal mark.")
        return sure.pop()
    # Semicolons are the sign of a country that writes 1.234 for 1234.
    commas = "," in written and any("," in row[j] for row in rows for j in numeric)
    return "" if commas or grid.separator == ";" else "."
