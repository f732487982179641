"""Each format as a `Grid`: separated text, workbooks, Weka's ARFF and Kohonen's SOM_PAK."""

import io
import re
import warnings
import zipfile
from contextlib import suppress
from itertools import islice
from typing import Any

from softnb import checks
from softnb.data.grid import Grid, check_cells, joined, lines
from softnb.data.numbers import number
from softnb.data.sources import read_bytes

_RARE = [  # On a table's few letters, these encodings would outbid the usual Windows code pages.
    *(f"cp{n}" for n in [424, 437, 500, 720, 737, 775, *range(850, 876), 1006, 1125]),
    *(f"iso{dash}8859-{n}" for dash in ("", "-") for n in range(1, 17)),
    *(f"mac{script}" for script in ("roman", "iceland", "latin2", "greek", "turkish")),
    *("big5", "big5hkscs"),
]
_ARFF = re.compile(  # all that stands above the rows; a list in braces may take several lines
    r"(?:\s|%.*)*+(?=@(relation|attribute)\b)(?:\s|%.*|@data\b|@[^{%\n]*(?:\{[^}]*\})?.*)*+", re.I
)
_QUOTED = r"""'(?:\\.|[^'\\\n])*'|"(?:\\.|[^"\\\n])*\""""
_ATTRIBUTE = re.compile(rf"^[ \t]*@attribute\s+({_QUOTED}|[^\s{{]+)\s*(\S*)", re.I | re.M)
_ARFF_EXTRAS = re.compile(r"""%.*|(['"])(?<![^\s,].)(?:\\.|[^\\\n])*?\1""")
_PAK = re.compile(r"(?:[ \t]*(?:#.*)?\n)*+[ \t]*([1-9]\d{0,5})(?:[ \t]+(?:hexa|rect)\b.*)?[ \t]*\n")
_SERIAL_TIME = re.compile(r"^\d\d:\d\d:\d\d\.\d+ -> ?", re.M)


def read_grid(
    source: Any,
    separator: str | None = None,
    encoding: str | None = None,
    sheet: str | int | None = None,
) -> Grid:
    """The rows of a file. Its content tells the format, whatever its name ends in."""
    name, content = read_bytes(source)
    if not content:
        return Grid(name, "")
    if content.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        return _workbook(name, content, sheet)
    text, notes = _decoded(name, content, encoding)
    if excel_hint := re.match(r'"?sep=(.)"?(?=\n)', text, re.IGNORECASE):
        separator, text = separator or excel_hint[1], text[excel_hint.end() :]
    if separator is not None and not (isinstance(separator, str) and len(separator.encode()) == 1):
        raise ValueError(f"separator must be one ASCII character, such as ';', not {separator!r}.")
    if _SERIAL_TIME.match(text):
        text = _SERIAL_TIME.sub("", text)
        notes.append("The time that Arduino's Serial Monitor puts before each line is left off.")
    grid = _arff(name, text) or _pak(name, text)
    grid = grid or Grid(name, text, separator or "")
    grid.notes = notes + grid.notes
    return grid


def _decoded(name: str, content: bytes, encoding: str | None) -> tuple[str, list[str]]:
    from bs4 import UnicodeDammit

    found = UnicodeDammit(
        content, [encoding] if encoding else [], user_encodings=["utf-8"], exclude_encodings=_RARE
    )
    text, used = found.unicode_markup or "", str(found.original_encoding)
    if encoding and (used != found.find_codec(encoding) or found.contains_replacement_characters):
        raise ValueError(f"{name} is not {encoding} text. Save it as CSV UTF-8.")
    if len(re.findall("[\0-\b]", text[:1000])) > 3:
        raise ValueError(
            f"{name} is neither text nor a workbook. Save the table as CSV, or, if it is UTF-16 "
            "with no byte-order mark, give encoding='utf-16-le'."
        )
    sure = encoding or (used.startswith("utf") and not found.contains_replacement_characters)
    notes = [] if sure else [f"The text is read as {used}. If letters look wrong, give encoding=."]
    return io.IncrementalNewlineDecoder(None, translate=True).decode(text, final=True), notes


def _workbook(name: str, content: bytes, sheet: str | int | None) -> Grid:
    from python_calamine import CalamineError, CalamineWorkbook, SheetVisibleEnum

    try:
        if content.startswith(b"PK"):
            unpacked = sum(part.file_size for part in zipfile.ZipFile(io.BytesIO(content)).filelist)
            check_cells(name, unpacked // 60)  # A cell takes some 40 bytes of XML.
        book = CalamineWorkbook.from_filelike(io.BytesIO(content))
        names = [s.name for s in book.sheets_metadata if s.visible == SheetVisibleEnum.Visible]
        if isinstance(sheet, str):
            names = [checks.option("sheet", sheet, book.sheet_names)]
        elif sheet is not None:
            names = [names[checks.whole("sheet", sheet, 0, len(names) - 1)]]
        with warnings.catch_warnings(action="ignore", category=DeprecationWarning):
            # Only late releases of calamine take load_merged_cells, whose default is wanted.
            filled = [page for page in map(book.get_sheet_by_name, names) if page.end]
    except (CalamineError, zipfile.BadZipFile) as error:
        raise ValueError(
            f"{name} cannot be opened as a workbook ({error}). Save the table as CSV."
        ) from None
    if not filled:
        return Grid(name, "")
    page = next((page for page in filled if min(page.height, page.width) > 1), filled[0])
    check_cells(name, (page.total_height + 1) * (page.total_width + 1))
    rows = [list(map(_as_text, row)) for row in page.to_python(skip_empty_area=False)]
    with suppress(CalamineError):  # It cannot tell the merged cells of an .ods file.
        for (top, j), (bottom, _) in page.merged_cell_ranges or []:
            for row in rows[top + 1 : bottom + 1]:
                row[j : j + 1] = rows[top][j : j + 1]
    others = ", ".join(repr(other.name) for other in filled if other is not page)
    notes = [f"Sheet {page.name!r} is read, not {others}. To choose, give sheet=."]
    return Grid(name, joined(rows), ",", notes if others else [])


def _as_text(value: Any) -> str:
    """A cell's text. The number 1.234 gets another 0, so that it cannot be read as 1234."""
    if not isinstance(value, float):
        return str(value)
    text = repr(value).removesuffix(".0")
    return text + "0" * (text[-4:-3] == "." and "e" not in text)


def _arff(name: str, text: str) -> Grid | None:
    """Attributes above rows. scipy's reader refuses string attributes and accented classes."""
    if not (found := _ARFF.match(text)):
        return None
    top, rows = text[: found.end()], text[found.end() :]
    kinds = [(_unquoted(column), kind.lower()) for column, kind in _ATTRIBUTE.findall(top)]
    if not kinds or rows.startswith("{"):
        raise ValueError(f"{name} is sparse ARFF, or has no attributes. Save the table as CSV.")
    if any(sign in rows for sign in "%'\""):
        rows = _ARFF_EXTRAS.sub(lambda it: joined([[_unquoted(it[0])]])[:-1] if it[1] else "", rows)
    names = [column for column, _ in kinds]
    words = [name for name, kind in kinds if not kind.startswith(("numeric", "real", "integer"))]
    separator = "," if "," in rows else ""
    return Grid(name, "\n" * top.count("\n") + rows, separator, [], ".", names, words)


def _unquoted(text: str) -> str:
    return re.sub(r"\\(.)", r"\1", text[1:-1]) if text[0] in "'\"" else text


def _pak(name: str, text: str) -> Grid | None:
    """The dimension, then rows of that many numbers, with x for a gap, and perhaps a label."""
    if not (top := _PAK.match(text)):
        return None
    size, body = int(top[1]), text[top.end() :]
    sample = [row for row in map(str.split, islice(lines(body), 200)) if row and row[0][0] != "#"]
    fit = [all(c in ("x", "NaN") or number(c) for c in row[:size]) for row in sample[:3]]
    if not sample or not all(fit) or len(sample[0]) < size or max(map(len, sample)) == 1:
        return None
    rows: list[list[str]] = [[] for _ in lines(top[0])]
    for n, row in enumerate(map(str.split, lines(body)), len(rows) + 1):
        row = [] if row and row[0][0] == "#" else row
        if 0 < len(row) < size:
            raise ValueError(f"Row {n} has {len(row)} values, but the dimension is {size}.")
        label = " ".join(word for word in row[size:] if not word.startswith(("weight=", "fixed=")))
        rows.append(row and ["NaN" if cell == "x" else cell for cell in row[:size]] + [label])
    given = re.search(r"^#(?:n|att)[ \t]+(.*)", text, re.MULTILINE)
    names = given[1].split() if given and len(given[1].split()) == size else [""] * size
    names.append("label" if any(row[-1] for row in rows if row) else "")
    note = f"The file is in SOM_PAK's format, with dimension {size}."
    return Grid(name, joined(rows), ",", [note], ".", names, ["label"])
