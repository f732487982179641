"""The form of a table, told from its first rows: its width, header and decimal mark."""

import re
from collections.abc import Iterable, Set
from itertools import islice, pairwise
from statistics import median_low

from softnb import checks
from softnb.data.grid import MAX_COLUMNS, MAX_PREAMBLE, Grid, Row
from softnb.data.numbers import number, own_mark, value
from softnb.data.wording import quoted, skipped

SAMPLE = 6  # The last few rows of the head stand for the data.
_COMMENT = re.compile(r"(#|%|//)( |$|[A-Za-z]{2}(?![0-9a-fA-F]{4}$|.*[!?]$))|.*:$")
_UNIT = re.compile(r"[(\[].*[)\]]|[-–—:%]*|°[CF]|[mckµ]?[mgls]")
_YEAR = re.compile(r"(18|19|20|21)\d\d")


class Form:
    """What a row of data looks like in this file."""

    def __init__(self, grid: Grid, missing: Set[str]) -> None:
        self.missing, self.blanks = missing, grid.separator == " "
        self.head = grid.head()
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
        self.filled = median_low(self.width - row.count("") for row in self.sample)
        columns = zip(*self.sample, strict=True)
        self.numeric = [j for j, cells in enumerate(columns) if self._is_numeric(cells)]

    def _is_numeric(self, cells: tuple[str, ...]) -> bool:
        known = [cell for cell in cells if cell not in self.missing]
        half = (len(known) + 1) // 2
        return 0 < half == len([*islice(filter(number, known), half)])

    def count(self, row: Row) -> tuple[int, int]:
        """How many numbers, and how many words, a row has where numbers are due."""
        due = [j for j in self.numeric if j < len(row) and row[j] not in self.missing]
        units = [(j, it["unit"]) for j in due if (it := number(row[j]))]
        numbers = sum(not unit or self._is_usual(j, unit) for j, unit in units)
        return numbers, len(due) - numbers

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
        least = 1 if len(row) - row.count("") >= self.filled else 2
        return numbers >= max(least, words) or self.shares_text(row)

    def names_columns(self, row: Row) -> bool:
        """Whether a row has words over most columns of numbers, and is not a lone title."""
        shifted = [""] * (len(row) == self.width - 1 > 1) + row  # R has no cell above row names.
        unnamed = "" in row[:-1] and row.index("") in self.numeric  # as above an index
        due = len(self.numeric) - unnamed
        named = not self.numeric or any(2 * self.count(it)[1] > due for it in (row, shifted))
        fits = not self.blanks or 0 <= self.width - len(row) <= 1
        return named and fits and 2 * (len(row) - row.count("")) >= self.filled


def find_header(
    form: Form, header: bool | None, asked: set[str], notes: list[str]
) -> tuple[Row | None, int]:
    """The columns' names, and the data's first row. `asked` holds names that should be there."""
    head = form.head

    def merit(n: int) -> tuple[bool, bool, bool, int, int]:
        """A title may run past the table. In a tie the upper row wins: units stand under names."""
        names = {cell.lower() for cell in head[n] if not _UNIT.fullmatch(cell)}
        fits = bool(names) and not any(head[n][form.width :])
        return bool(names & asked), n + 1 in head, fits, len(names), -n

    # A row of numbers that stands alone above others, such as `Plot,7`, may still be a title.
    starts = (n for n, row in head.items() if form.is_data(row))
    first = next((n for n in starts if n + 1 in head or not form.count(head[n])[1]), max(head) + 1)
    candidates = [n for n in head if n < first and form.names_columns(head[n])]
    at = 0 if header is False else max(candidates, key=merit, default=0)
    if not at and header is not False and first in head:
        at = first if header or merit(first)[0] or _is_numbered_header(form, first) else 0
    below = (n for n in head if n > at)
    start = next((n for n in below if n >= first or _is_sparse_data(form, head[n], at, header)), 0)
    if not start:
        raise ValueError("The file has a header but no rows of data.")
    above = {n: head[n] for n in head if n < start and n != at}
    if header is None and _is_a_table(form, above.values()):
        raise ValueError(
            f"A second table starts at row {at or start}, {quoted(head[at or start])}. Keep one "
            "table in a file, or, if the rows above are only details, give header=True or False."
        )
    notes += skipped("above the data", above)
    notes.append(f"Row {at} is the header." if at else "There is no header.")
    return _names(form, head[at]) if at else None, start


def _is_a_table(form: Form, rows: Iterable[Row]) -> bool:
    """Whether many rows hold a number, and hardly any only words, as some details would."""
    plain = [row for row in rows if len(row) > 1 and not form.is_comment(row)]
    return sum(any(map(number, row)) for row in plain) > max(SAMPLE, 0.8 * len(plain))


def _names(form: Form, header: Row) -> Row:
    """numpy starts the names with #, and R leaves out the one above its row names."""
    while len(header) > form.width and not header[-1]:
        header = header[:-1]
    starts = {row[0] for row in form.sample if row[-1]}
    counts = all(it.isdecimal() and int(it) <= MAX_PREAMBLE for it in starts)
    named = len(starts) == len(form.sample) and (counts or 0 not in form.numeric)
    corner = [""] * (named and len(header) == form.width - 1)
    return [*corner, re.sub(r"^# ?(?=.)", "", header[0]), *header[1:]]


def _is_sparse_data(form: Form, row: Row, at: int, header: bool | None) -> bool:
    """Whether a row above the first sure row of data is data too. The header is row `at`."""
    if form.is_comment(row) or (at and form.numeric and all(map(_UNIT.fullmatch, row))):
        return False
    numbers, words = form.count(row)
    whole = len(row) == form.width and (at or sum(map(bool, row)) > 1)
    return bool(at and numbers or whole and (header is False or not words))


def _is_numbered_header(form: Form, first: int) -> bool:
    """Whether the first row with numbers names the columns, as years or 0, 1, 2 may."""
    row, above = form.head[first], form.head.get(first - 1, [])
    if form.width / 2 <= len(above) < form.width and "." not in "".join(sum(form.sample, [])):
        raise ValueError(
            f"Row {first} has {form.width} cells, more than the row above it. If its commas are "
            "decimal marks, give separator=';'. If the row above is a title, give header=False."
        )
    at = [j for j in form.numeric if j < len(row) and row[j].isdecimal()]
    below = [other[j] for other in form.sample if other is not row for j in at]
    numbers, doubt = form.count(row)
    if below and len({row[j] for j in at}) == numbers > 1:
        steps = {float(row[k]) - float(row[j]) for j, k in pairwise(at)}
        years = all(_YEAR.fullmatch(row[j]) for j in at)
        decimals = 5 * sum(map(str.isdigit, below)) < len(below)
        if years and (decimals or 4 not in map(len, below)):
            return True
        if row[at[0]] in "01" and steps == {1} and (decimals or not row[0]):
            return True
        in_order = min(steps) * max(steps) > 0
        doubt |= in_order and (len(row) > len(at) > 2 or (decimals and len(below) > 9))
        doubt |= years and not all(map(_YEAR.match, below))
    if (doubt or (_is_a_scale(row) and not _is_a_scale(form.sample[0]))) and not form.shares_text(
        row
    ):
        raise ValueError(
            f"Row {first}, {quoted(row)}, may be data or the names of the columns. "
            "Give header=True or header=False."
        )
    return False


def _is_a_scale(row: Row) -> bool:
    """Whether numbers start in even steps, as the wavelengths above spectra do."""
    values = map(value, islice(filter(None, map(number, row)), 4))
    steps = [round(b - a, 9) for a, b in pairwise(values)]
    return len(steps) == 3 and len(set(steps)) == 1 and steps[0] != 0


def find_decimal_mark(grid: Grid, rows: list[Row], numeric: list[int], decimal: str | None) -> str:
    """The table's decimal mark, or "" if a number such as 1,234 could mean two things."""
    if decimal is not None or grid.decimal:
        return checks.option("decimal", grid.decimal if decimal is None else decimal, [".", ","])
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
