"""Text with a row on each line and a separator between its cells. Every format becomes this."""

import csv
import io
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import islice

from softnb.data.numbers import number

Row = list[str]
MAX_CELLS = 10_000_000
SEPARATORS = "\t;|, "  # In a tie, the one rarest inside a cell wins.
_QUOTED = re.compile(r'"(?<!\w")(?:[^"]++|"")*+"(?!\w)')
_UNSPLIT = re.compile(r"[\t;|,]|\S *¤|¤ *\S|\d +[-+.\d]")


@dataclass
class Grid:
    """A file's rows, and what its format says about them. Rows count from 1, as in Excel."""

    name: str
    text: str
    separator: str = ","  # " " stands for any run of blanks
    notes: list[str] = field(default_factory=list)
    decimal: str | None = None  # where the format fixes the mark,
    names: Row | None = None  # declares its columns,
    categories: Row = field(default_factory=list)  # and says that some are not numbers

    def rows(self, count: int | None = None) -> list[Row]:
        """The first `count` rows, or all of them, as stripped text."""
        text = lines(self.text)
        if self.separator == " ":
            text = (re.sub("^# +", "#", line.replace("\t", " ").strip()) + "\n" for line in text)
        reader = csv.reader(text, delimiter=self.separator, skipinitialspace=True)
        try:
            rows = [list(map(str.strip, row)) for row in islice(reader, count)]
        except csv.Error:
            self.outline()
            raise ValueError(f"{self.name}: line {reader.line_num} has too long a cell.") from None
        if reader.line_num > len(rows):  # A quotation mark has run over the end of its line.
            self.outline()
        return rows

    def outline(self) -> list[str]:
        """A line for each row, with ¤ for what is quoted. An unclosed quotation is refused."""
        text = _masked(self.text)
        if '"' in text and (mark := re.search(rf'(?m)(^|{re.escape(self.separator)}) *"', text)):
            row = text.count("\n", 0, mark.end()) + 1
            raise ValueError(
                f'{self.name}: row {row} opens a quotation mark (") that is not closed '
                "at the end of its cell. Close it or remove it."
            )
        return text.split("\n")

    def start_of(self, row: int) -> int:
        """Where in the text a row starts."""
        ends = (it.end() for it in re.finditer(f"\n|{_QUOTED.pattern}", self.text) if it[0] == "\n")
        return max(islice(ends, row - 1), default=0)


def lines(text: str) -> Iterator[str]:
    """The lines, one by one, so that a look at the first few costs nothing."""
    return (line[0] for line in re.finditer(r".*\n|.+", text))


def joined(rows: Iterable[Iterable[str]]) -> str:
    """Rows as text, with commas."""
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows(rows)
    return text.getvalue()


def _masked(text: str) -> str:
    return _QUOTED.sub(lambda it: "¤" * (it[0] != '""'), text)


def find_separator(text: str) -> str:
    """The separator that cuts the most rows into equally many whole cells.

    csv.Sniffer is misled by a title line and by decimal commas.
    """
    top = _masked("".join(islice((line for line in lines(text) if line[0] not in "#%\n"), 24)))
    sample = top.splitlines()

    def score(separator: str) -> float:
        rows = [line.split(separator.strip(" ") or None) for line in sample]
        widths = [len(row) for row in rows if len(row) > 1 and any(row)]
        if not widths or 3 * len(widths) < sum(map(any, rows)):
            return 0
        width = max(set(widths), key=widths.count)
        cells = [it for row in [row for row in rows if len(row) == width][-2:] for it in row[:8]]
        if separator == " " and not any(map(number, cells)):
            return 0  # A list of names is one column.
        unsplit = sum(
            bool(_UNSPLIT.search(it)) and not number(it.replace(" ", "_")) for it in cells
        )
        return widths.count(width) * (1 - 0.6 * unsplit / len(cells) - 0.1 * (separator == " "))

    scores = {it: score(it) for it in SEPARATORS if it in top or (it == " " and "\t" in top)}
    return max(scores, key=scores.__getitem__) if any(scores.values()) else "\t"


def check_cells(name: str, count: int) -> None:
    if count > MAX_CELLS:
        raise ValueError(f"{name} has over {MAX_CELLS:,} cells. Save a sample of its rows.")
