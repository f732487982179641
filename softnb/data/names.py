"""The columns' names, from a header as numpy, R, pandas or a person lays it out."""

import re
from collections import Counter

from softnb.data.form import Form, is_units
from softnb.data.grid import Row
from softnb.data.layout import MAX_PREAMBLE


def names_at(form: Form, above: dict[int, Row], at: int) -> tuple[Row, list[int]]:
    """The names in row `at`, completed from other rows `above` the data, and the rows used."""
    names, rows = _over_columns(form, above[at]), {at}
    for n in (it for it in (at + 1, at - 1) if len(above.get(it, [])) == len(names)):
        upper, lower = (names, above[n]) if n > at else (above[n], names)
        groups = _spread(form, upper, lower)
        if full := _told_apart(groups if n > at else lower, groups, lower):
            names, rows = full, rows | {n}
    if names_the_index(form, last := max(above)):
        names = [it or name for it, name in zip(above[last], names, strict=False)]
        rows.add(last)
    return names, sorted(rows)


def names_the_index(form: Form, n: int) -> bool:
    """Whether row `n` is like `Date,,,`, which pandas writes under two rows of grouped names."""
    *levels, row = (form.head.get(it, []) for it in (n - 2, n - 1, n))
    if any(len(it) != form.width for it in (*levels, row)) or any(row[j] for j in form.numeric):
        return False
    named = all(form.names_columns(it) and not is_units(it[1:]) for it in levels)
    grouped = any(len({it[j] for j in form.numeric}) < len(form.numeric) for it in levels)
    return named and grouped and not form.shares_text(row)


def _over_columns(form: Form, header: Row) -> Row:
    """numpy starts the names with #, and R leaves out the one above its row names."""
    while len(header) > form.width and not header[-1]:
        header = header[:-1]
    starts = {row[0] for row in form.sample if row[-1]}
    counts = all(it.isdecimal() and int(it) <= MAX_PREAMBLE for it in starts)
    named = len(starts) == len(form.sample) and (counts or 0 not in form.numeric)
    corner = [""] * (named and len(header) == form.width - 1)
    return [*corner, re.sub(r"^# ?(?=.)", "", header[0]), *header[1:]]


def _spread(form: Form, upper: Row, lower: Row) -> Row:
    """A group's name in each of its columns. A merged cell has it only in the first."""
    groups = [*upper]
    for j in form.numeric:
        if 0 < j < len(groups) and lower[j] and not groups[j]:
            groups[j] = groups[j - 1]
    return groups


def _told_apart(names: Row, groups: Row, parts: Row) -> Row:
    """`x, x` above `min, max` as `x min, x max`, or none unless that ends all repeats."""
    uses = Counter(filter(None, names))
    both = zip(names, groups, parts, strict=True)
    full = [f"{group} {part}".strip() if uses[it] > 1 else it for it, group, part in both]
    ends_repeats = len(uses) < len({*full} - {""}) == uses.total()
    return full if ends_repeats and not is_units(parts) else []
