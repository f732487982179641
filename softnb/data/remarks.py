"""What to make of a row that is too long, too short or without numbers."""

import numpy as np

from softnb.data.form import Form
from softnb.data.grid import Row, count_filled
from softnb.data.layout import SEPARATORS
from softnb.data.numbers import number
from softnb.data.wording import counted, listed, quoted, skipped


def find_remarks(
    odd: dict[int, Row], rows: np.ndarray, form: Form, names: Row | None, notes: list[str]
) -> list[int]:
    """The positions of empty rows, comments and repeated headers. A misfit is refused."""
    width = len(names) if names else form.width
    needed = min(width, form.width)
    wordy = {i for i, row in odd.items() if len(row) < needed or not form.count(row)[0]}
    last = next((i for i in reversed(range(len(rows))) if i not in wordy), -1)  # of the data
    empty = [i for i, row in odd.items() if not row]
    foot = next((i for i in empty if i > last), len(rows))
    headers, remarks, short = list[int](), list[int](), list[int]()
    for i, row in [it for it in odd.items() if it[1]]:
        set_off, is_short = odd.get(i - 1) == [], len(row) < needed
        if names and "".join(row).removeprefix("\ufeff") == "".join(names):
            headers.append(i)
        elif _heads_a_table(form, row, odd.get(i + 1), i < last, set_off):
            raise ValueError(
                f"A second table starts at row {rows[i]}, {quoted(row)}. Keep one table in a "
                "file, or, if these words stand for no value, list them in missing=."
            )
        elif other := _other_separator(form, row):
            raise ValueError(
                f"Row {rows[i]}, {quoted(row)}, has {other!r} between its cells, unlike the first "
                "rows. Save all rows with one separator."
            )
        elif _is_remark(form, row, apart=i > foot):
            remarks.append(i)
        elif any(row[width:]) or (is_short and (form.blanks or form.count(row)[1])):
            raise ValueError(
                f"Row {rows[i]}, {quoted(row)}, has {counted(len(row), 'cell')}, but the table "
                f"has {width}. Look for a missing value or a separator in a cell, or give "
                "separator=."
            )
        elif is_short:
            short.append(i)
    for why, which in [("as a repeat of the header", headers), ("as a remark", remarks)]:
        notes += skipped(why, {int(rows[i]): odd[i] for i in which})
    if inside := [i for i in empty if i < last]:
        notes.append(f"Skipped as empty: {listed('row', rows[inside].tolist())}.")
    if short:
        where = listed("row", rows[short].tolist())
        notes.append(f"Too short, so the last cells are taken as missing: {where}.")
    return headers + remarks + empty


def _is_words(form: Form, row: Row) -> bool:
    """Whether a row holds something, and nothing that the rows of data hold."""
    only_gaps = all(cell in form.missing for cell in row)
    return not (only_gaps or form.count(row)[0] or form.shares_text(row))


def _heads_a_table(form: Form, row: Row, below: Row | None, inside: bool, set_off: bool) -> bool:
    """A row is `inside` if data follows. `below` is the next row, if that is odd too."""
    if form.is_comment(row) or not _is_words(form, row):
        return False
    filled, words = count_filled(row), form.count(row)[1]
    if inside and filled >= form.filled and words > (0 if set_off else 1):
        return True
    under = list(filter(None, below or []))
    return set_off and len(under) == filled and len([*filter(number, under)]) > 1


def _other_separator(form: Form, row: Row) -> str:
    """The separator with which a short row would be a row of data, or ""."""
    text = form.separator.join(row)
    if len(row) >= form.width or number(text) or (len(row) > 1 and form.separator != ","):
        return ""
    others = SEPARATORS.replace(form.separator, "")
    return next((it for it in others if form.is_flawless(text.split(it))), "")


def _is_remark(form: Form, row: Row, apart: bool) -> bool:
    """A row is `apart` after the end of the data and an empty row."""
    if form.is_comment(row) or (apart and len(row) < form.width and row[0][:1].isalpha()):
        return True
    prose = apart or form.count(row)[1] or any(": " in it or it.count(" ") > 2 for it in row)
    sparse = count_filled(row) < form.filled
    return _is_words(form, row) and (len(row) != form.width or bool(prose and sparse))
