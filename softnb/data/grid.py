"""Text with a row on each line and a separator between its cells. Every format becomes this."""

import csv
import io
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import islice
from operator import itemgetter

from softnb.data.numbers import number

Row = list[str]
MAX_CELLS = 10_000_000
MAX_COLUMNS = 100_000
MAX_PREAMBLE = 400  # lines above the table, without the empty ones
HEAD = 24  # lines of the table from which its form is told
SEPARATORS = "\t;|, "  # In a tie, the one rarest inside a cell wins.
_LINE = re.compile(r".*\n|.+")
_QUOTED = re.compile(r'"(?<!\w")(?:[^"]++|"")*+"(?!\w)')
_UNSPLIT = re.compile(r"[\t;|,]|\S *¤|¤ *\S|\d +[-+.\d]")
# A table starts with four lines that begin with a number or have two. A line with one number
# may be a detail such as `Gain,7`, so it takes many more of those.
_FIRST = r'[-+.(" ]*\d[\d.]*+(?! +[^\W\d])'  # but not `1. Title`
_LATER = r'(?>.*?[\t;|,]"?[-+.]?\d)'
_SPACED = r".*?\d,? +[-+.]?\d"
_SURE = rf"(?![#%])(?>{_FIRST}|{_LATER}{_LATER}|{_SPACED}).*\n++"
_TABLE = rf"(?:{_SURE}){{4}}|(?:(?![#%]){_LATER}.*\n++){{{HEAD}}}"
_TOP = re.compile(rf"((?:\n*+(?!{_TABLE}).+\n?){{0,{MAX_PREAMBLE}}}+\n*+)((?:.*\n?){{{HEAD}}})")


@dataclass
class Grid:
    """A file's rows, and what its format says about them. Rows count from 1, as in Excel."""

    name: str
    text: str
    separator: str = ""  # found from the text, unless given; " " stands for any run of blanks
    notes: list[str] = field(default_factory=list)
    decimal: str | None = None  # where the format fixes the mark,
    names: Row | None = None  # declares its columns,
    categories: Row = field(default_factory=list)  # and says that some are not numbers

    def __post_init__(self) -> None:
        above, table = next(_TOP.finditer(self.text)).groups()
        self.head_size = above.count("\n") + table.count("\n") + 1
        self.separator = self.separator or _find_separator(above, table)
        self._quotes_checked = False

    def head(self) -> dict[int, Row]:
        """The rows above the table and its first few, by number. Empty ones are left out."""
        text = lines(self.text)
        if self.separator == " ":  # The # before numpy's header is no cell.
            text = (re.sub(r"^\s*#[ \t]+", "#", line) for line in text)
        rows = islice(self.rows(text), self.head_size)
        return {n: row for n, row in enumerate(rows, 1) if any(row)}

    def rows(self, some_lines: Iterable[str] | None = None) -> Iterator[Row]:
        """The stripped cells of the whole text, or of `some_lines`, row by row."""
        text = lines(self.text) if some_lines is None else some_lines
        if self.separator == " ":
            text = (line.replace("\t", " ").strip() + "\n" for line in text)
        reader = csv.reader(text, delimiter=self.separator, skipinitialspace=True)
        try:
            for count, row in enumerate(reader, 1):
                if reader.line_num > count:  # A cell runs over the end of a line.
                    self.check_quotes()
                yield list(map(str.strip, row))
        except csv.Error:
            self.check_quotes()
            raise ValueError(f"{self.name}: line {reader.line_num} has too long a cell.") from None

    def start_of(self, row: int) -> int:
        """Where in the text a row starts."""
        rest = _LINE.finditer(self.text)
        list(islice(self.rows(map(itemgetter(0), rest)), row - 1))
        return next(rest).start()

    def check_quotes(self) -> None:
        """Refuse a quotation that is not closed."""
        if self._quotes_checked:
            return
        self._quotes_checked, text = True, _masked(self.text)
        if '"' in text and (mark := re.search(rf'(?m)(^|{re.escape(self.separator)}) *"', text)):
            row = text.count("\n", 0, mark.end()) + 1
            raise ValueError(
                f'{self.name}: row {row} opens a quotation mark (") that is not closed '
                "at the end of its cell. Close it or remove it."
            )


def lines(text: str) -> Iterator[str]:
    """The lines, one by one, so that a look at the first few costs nothing."""
    return map(itemgetter(0), _LINE.finditer(text))


def joined(rows: Iterable[Iterable[str]]) -> str:
    """Rows as text, with commas."""
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows(rows)
    return text.getvalue()


def _masked(text: str) -> str:
    """The text with ¤ for what is quoted."""
    return _QUOTED.sub(lambda it: "¤" * (it[0] != '""'), text)


def _find_separator(above: str, table: str) -> str:
    """The separator that cuts the most rows into equally many whole cells.

    csv.Sniffer is misled by a title line and by decimal commas.
    """
    filled = list(filter(None, _masked(above + table).split("\n")))
    size = table.count("\n") + 2 if table else HEAD  # The header is the last line above.
    sample = ([line for line in filled if line[0] not in "#%"] or filled)[-size:]
    written = "".join(sample)
    present = [it for it in SEPARATORS if it in written or (it == " " and "\t" in written)]
    cuts = {it: rows for it in present if (rows := _cut(sample, it))}
    return max(cuts, key=lambda it: _merit(it, cuts[it]), default="\t")


def _cut(sample: list[str], separator: str) -> list[Row]:
    """The rows of the commonest width, unless the separator leaves most lines whole."""
    rows = list(filter(any, (line.split(separator.strip(" ") or None) for line in sample)))
    widths = [len(row) for row in rows if len(row) > 1]
    if not widths or 3 * len(widths) < len(rows):
        return []
    width = max(set(widths), key=widths.count)
    rows = [row for row in rows if len(row) == width]
    only_names = separator == " " and not any(map(number, _some_cells(rows)))
    return [] if only_names else rows


def _merit(separator: str, rows: list[Row]) -> float:
    cells = _some_cells(rows)
    unsplit = [it for it in filter(_UNSPLIT.search, cells) if not number(it.replace(" ", "_"))]
    return len(rows) * (1 - 0.6 * len(unsplit) / len(cells) - 0.1 * (separator == " "))


def _some_cells(rows: list[Row]) -> list[str]:
    return [cell for row in rows[-2:] for cell in row[:8]]


def check_cells(name: str, count: int) -> None:
    if count > MAX_CELLS:
        raise ValueError(f"{name} has over {MAX_CELLS:,} cells. Save a sample of its rows.")
