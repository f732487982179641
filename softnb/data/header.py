"""Which row names the columns, and where the data starts below titles, details and units."""

import re
from collections.abc import Iterable
from itertools import islice, pairwise

from softnb.data.form import SAMPLE, UNIT, Form, is_units
from softnb.data.grid import Row, count_filled
from softnb.data.names import names_at, names_the_index
from softnb.data.numbers import number, value
from softnb.data.wording import listed, quoted, skipped

_YEAR = re.compile(r"(18|19|20|21)\d\d")


def find_header(
    form: Form, header: bool | None, asked: set[str], notes: list[str]
) -> tuple[Row | None, int]:
    """The columns' names, and the data's first row. `asked` holds names that should be there."""
    details = _end_of_details(form)
    head = {n: row for n, row in form.head.items() if n > details}

    def merit(n: int) -> tuple[bool, bool, bool, int, int]:
        """A title may run past the table. In a tie the upper row wins: units stand under names."""
        names = {cell.lower() for cell in head[n] if not UNIT.fullmatch(cell)}
        fits = bool(names) and not any(head[n][form.width :])
        return bool(names & asked), n + 1 in head, fits, len(names), -n

    # A row of numbers that stands alone above others, such as `Plot,7`, may still be a title.
    starts = (n for n, row in head.items() if form.is_data(row))
    first = next((n for n in starts if n + 1 in head or not form.count(head[n])[1]), max(head) + 1)
    candidates = [n for n in head if n < first and form.names_columns(head[n])]
    at = 0 if header is False else max(candidates, key=merit, default=0)
    if not at and header is not False and first in head:
        at = first if header or merit(first)[0] or _is_numbered_header(form, first) else 0
    below = (n for n in head if n > at and not (at and names_the_index(form, n)))
    start = next((n for n in below if n >= first or _is_sparse_data(form, head[n], at, header)), 0)
    if not start:
        raise ValueError("The file has a header but no rows of data.")
    above = {n: row for n, row in form.head.items() if n < start and n != at}
    if header is None and _is_a_table(form, above.values()):
        raise ValueError(
            f"A second table starts at row {at or start}, {quoted(head[at or start])}. Keep one "
            "table in a file, or, if the rows above are only details, give header=True or False."
        )
    names, rows = names_at(form, above | {at: head[at]}, at) if at else (None, [])
    notes += skipped("above the data", {n: row for n, row in above.items() if n not in rows})
    found = f"{listed('Row', rows)} {'are' if rows[1:] else 'is'} the header."
    notes.append(found if rows else "There is no header.")
    return names, start


def _end_of_details(form: Form) -> int:
    """The last row such as `Gain,7`, if a header or a break sets such rows off from the data."""
    head = form.head
    data = next((n for n, row in head.items() if form.is_flawless(row)), 0)
    above = [n for n in range(data) if n in head and not head[n][0].startswith(("#", "%"))]
    details = [n for n in above if any(map(number, head[n]))]
    if not details or not all(head[n][0][:1].isalpha() for n in details):
        return 0
    # Rows of the table's width may be data with stray words: cases' names, or one word repeated.
    keys = [head[n][0] for n in above if n >= details[0] and len(head[n]) == form.width]
    if len({*keys}) < len(keys) or (0 not in form.numeric and len(head[details[-1]]) == form.width):
        return 0
    between = [head.get(n, []) for n in range(details[-1] + 1, data)]
    is_break = len(details) > 1 and any(len(row) < 2 for row in between)
    words = (row for row in between if row and not (form.is_data(row) or is_units(row)))
    return details[-1] if is_break or any(map(form.names_columns, words)) else 0


def _is_a_table(form: Form, rows: Iterable[Row]) -> bool:
    """Whether nearly all rows hold a number, and more of them than a few details would."""
    plain = (row for row in rows if len(row) > 1 and not form.is_comment(row))
    counts = [len([*filter(number, row)]) for row in plain]
    filled = [count for count in counts if count]
    return len(filled) > max(2, 0.8 * (len(counts) - 1)) and sum(filled) > SAMPLE


def _is_sparse_data(form: Form, row: Row, at: int, header: bool | None) -> bool:
    """Whether a row above the first sure row of data is data too. The header is row `at`."""
    if form.is_comment(row) or (at and form.numeric and is_units(row)):
        return False
    numbers, words = form.count(row)
    whole = len(row) == form.width and (at or count_filled(row) > 1)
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
    doubt |= _is_a_scale(row) and not _is_a_scale(form.sample[0])
    doubt |= numbers > 1 and all(_towers(row, form, j) for j in form.numeric)
    if doubt and not form.shares_text(row):
        raise ValueError(
            f"Row {first}, {quoted(row)}, may be data or the names of the columns. "
            "Give header=True or header=False."
        )
    return False


def _towers(row: Row, form: Form, j: int) -> bool:
    """Whether a row's cell is a hundred times the data, as a wavelength above absorbances."""
    top, below = number(row[j]) if j < len(row) else None, form.sample[0]
    last = number(below[j]) if below is not row else None
    return bool(top and last and 0 < 100 * abs(value(last)) < value(top))


def _is_a_scale(row: Row) -> bool:
    """Whether numbers start in even steps, as the wavelengths above spectra do."""
    values = map(value, islice(filter(None, map(number, row)), 4))
    steps = [round(b - a, 9) for a, b in pairwise(values)]
    return len(steps) == 3 and len(set(steps)) == 1 and steps[0] != 0
