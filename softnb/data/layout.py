"""Where a table starts in a text, and what separates its cells."""

import re

from softnb.data.numbers import number

MAX_PREAMBLE = 400  # lines above the table, without the empty ones
HEAD = 24  # lines of the table from which its form is told
SEPARATORS = "\t;|, "  # In a tie, the one rarest inside a cell wins.
_QUOTED = re.compile(r'"(?<!\w")(?:[^"]++|"")*+"(?!\w)')
_UNSPLIT = re.compile(r"[\t;|,]|\S *¤|¤ *\S|\d +[-+.\d]")
# A table starts with four lines that begin with a number or have two. A line with one number
# may be a detail such as `Gain,7`, so those are a table only if there is no other.
_FIRST = r'[-+.(" ]*\d[\d.]*+(?! +[^\W\d])'  # but not `1. Title`
_LATER = r'(?>(?:[^\t;|,\n]*+.)+?"?[-+.]?\d)'
_SPACED = r"(?:[^ \n]*+ )+?(?:(?<=\d )|(?<=\d, )) *+[-+.]?\d"
_TWO = rf"(?![#%])(?>{_FIRST}|{_LATER}{_LATER}|{_SPACED}).*\n++"
_ONE = rf"(?![#%]){_LATER}.*\n++"
_ABOVE = rf"(?:\n*+.++\n?+){{0,{MAX_PREAMBLE}}}"
_TOP = re.compile(
    rf"({_ABOVE}?\n*+(?=(?:{_TWO}){{4}})|{_ABOVE}?\n*+(?=(?:{_ONE}){{{HEAD}}})|{_ABOVE})"
    rf"((?:.*\n?){{{HEAD}}})"
)


def find_start(text: str) -> tuple[str, str]:
    """The lines above a table's numbers, header included, and the first lines of numbers."""
    found = next(_TOP.finditer(text))
    return found[1], found[2]


def masked(text: str, separator: str = "") -> str:
    """The text with ¤ for what is quoted. Ditto marks, each alone in a cell, quote nothing."""
    ditto = {(separator, separator), (separator, "\n"), ("\n", separator)}

    def mask(found: re.Match[str]) -> str:
        cell = found[0]
        return cell if "\n" in cell and (cell[1], cell[-2]) in ditto else "¤" * (cell != '""')

    return _QUOTED.sub(mask, text)


def find_separator(above: str, table: str) -> str:
    """The separator that cuts the most rows into equally many whole cells.

    csv.Sniffer is misled by a title line and by decimal commas.
    """
    filled = list(filter(None, masked(above + table).split("\n")))
    size = table.count("\n") + 2 if table else HEAD  # The header is the last line above.
    sample = ([line for line in filled if line[0] not in "#%"] or filled)[-size:]
    written = "".join(sample)
    present = [it for it in SEPARATORS if it in written or (it == " " and "\t" in written)]
    cuts = {it: rows for it in present if (rows := _cut(sample, it))}
    if len(cuts) < 2:
        return next(iter(cuts), "\t")
    return max(cuts, key=lambda it: _merit(it, cuts[it]))


def _cut(sample: list[str], separator: str) -> list[list[str]]:
    """The rows of the commonest width, unless the separator leaves most lines whole."""
    rows = list(filter(any, (line.split(separator.strip(" ") or None) for line in sample)))
    widths = [len(row) for row in rows if len(row) > 1]
    if not widths or 3 * len(widths) < len(rows):
        return []
    width = max(set(widths), key=widths.count)
    rows = [row for row in rows if len(row) == width]
    only_names = separator == " " and not any(map(number, _some_cells(rows)))
    return [] if only_names else rows


def _merit(separator: str, rows: list[list[str]]) -> float:
    cells = _some_cells(rows)
    if separator == ",":  # In `0,1 200,5` the blank separates, so `1 200` is not whole.
        cells = [re.sub(r"(?<=\d) (?=\d)", "|", it) if " " in it else it for it in cells]
    unsplit = [it for it in filter(_UNSPLIT.search, cells) if not number(it)]
    return len(rows) * (1 - 0.6 * len(unsplit) / len(cells) - 0.1 * (separator == " "))


def _some_cells(rows: list[list[str]]) -> list[str]:
    return [cell for row in rows[-2:] for cell in row[:8]]
