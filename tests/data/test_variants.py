"""The course's own tables, saved again as people, Windows and spreadsheets save them."""

import csv
import io
import re
import unicodedata

import numpy as np
import pytest

from softnb import datasets, load_table


def text(rows, separator=",", **options):
    out = io.StringIO()
    csv.writer(out, delimiter=separator, lineterminator="\n", **options).writerows(rows)
    return out.getvalue()


def respelled(rows, spell, separator=","):
    numeric = re.compile(r"[\d.]+").fullmatch
    return text([[spell(float(c)) if numeric(c) else c for c in row] for row in rows], separator)


def german(value):
    return f"{value:,}".translate(str.maketrans(",.", ".,"))


def inserted(rows, at, line):
    return text(rows[:at]) + line + "\n" + text(rows[at:])


def last_label(rows, change):
    return text([*rows[:-1], [*rows[-1][:-1], change(rows[-1][-1])]])


SAVED = {
    "crlf": lambda r: text(r).replace("\n", "\r\n"),
    "cr": lambda r: text(r).replace("\n", "\r"),
    "mixed line ends": lambda r: text(r).replace("\n", "\r\n", 9),
    "no final newline": lambda r: text(r).rstrip(),
    "blank lines below": lambda r: text(r) + "\n\n\n",
    "separators below": lambda r: text(r + [[""] * len(r[0])] * 3),
    "a line of spaces": lambda r: inserted(r, 70, "   "),
    "an empty row": lambda r: inserted(r, 2, "," * (len(r[0]) - 1)),
    "a comment": lambda r: inserted(r, 70, "# day 2, after lunch"),
    "title": lambda r: "Our samples, 2024\n\n" + text(r),
    "export details": lambda r: "Exported:,2024-05-01\nRows:,150\n\n" + text(r),
    "long preamble": lambda r: "# measured in 2024, at 20 C\n" * 90 + text(r),
    "code fence": lambda r: f"```csv\n{text(r)}```\n",
    "semicolons": lambda r: text(r, ";"),
    "tabs": lambda r: text(r, "\t"),
    "aligning tabs": lambda r: (
        text(r[:70], "\t") + text(r[70:72], "\t").replace("\t", "\t\t") + text(r[72:], "\t")
    ),
    "blanks": lambda r: text(r, " "),
    "sep line": lambda r: "sep=;\n" + text(r, ";"),
    "all quoted": lambda r: text(r, quoting=csv.QUOTE_ALL),
    "space after separator": lambda r: text(r).replace(",", ", "),
    "space around cells": lambda r: text([[f" {cell} " for cell in row] for row in r]),
    "trailing separator": lambda r: text([[*row, ""] for row in r]),
    "extra column": lambda r: text([[*row, "see, notes"] for row in r]).replace(
        '"see, notes"', "note", 1
    ),
    "decimal commas": lambda r: respelled(r, lambda it: str(it).replace(".", ","), ";"),
    "quoted decimal commas": lambda r: respelled(r, lambda it: str(it).replace(".", ",")),
    "thousands commas": lambda r: respelled(r, "{:,}".format),
    "thousands points": lambda r: respelled(r, german, ";"),
    "thousands spaces": lambda r: respelled(r, lambda it: f"{it:,}".replace(",", "\u202f")),
    "exponents": lambda r: respelled(r, "{:.7E}".format),
    "plus signs": lambda r: respelled(r, "{:+}".format),
    "a label in capitals": lambda r: last_label(r, str.upper),
    "a label with a period": lambda r: last_label(r, lambda it: it + "."),
    "a label with a loose accent": lambda r: last_label(
        r, lambda it: unicodedata.normalize("NFD", it)
    ),
    "utf-8 with a mark": lambda r: text(r).encode("utf-8-sig"),
    "utf-16": lambda r: text(r, "\t").encode("utf-16"),
    "utf-32": lambda r: text(r).encode("utf-32"),
    "windows-1252": lambda r: text(r).encode("cp1252"),
}


@pytest.fixture(scope="module", params=[datasets.iris, datasets.wine])
def data(request):
    X, y = request.param()
    y = "rosé-" + y.astype(str)
    rows = [[*map(str, row), label] for row, label in zip(X.to_numpy(), y, strict=True)]
    return X, y, rows


@pytest.mark.parametrize("header", [True, False])
def test_every_variant_gives_the_clean_table(data, header):
    X, y, rows = data
    for name, saved in SAVED.items():
        content = saved([[*X, "kind"]] * header + rows)
        content = content if isinstance(content, bytes) else content.encode()
        table = load_table(io.BytesIO(content), "kind" if header else X.shape[1])
        np.testing.assert_allclose(table.X, X, rtol=1e-12, err_msg=name)
        assert table.y.tolist() == y.tolist(), name
        assert not header or list(table.X) == list(X), name


@pytest.mark.parametrize("gap", ["", "NaN", "N/A", "#VALUE!", "inf"])
@pytest.mark.parametrize("row", [0, 70])
def test_one_gap_costs_one_value(data, gap, row):
    X, _, rows = data
    table = load_table(
        io.StringIO(text([*rows[:row], [gap, *rows[row][1:]], *rows[row + 1 :]])), -1
    )
    assert table.X.shape == X.shape and np.argwhere(table.X.isna()).tolist() == [[row, 0]]


@pytest.mark.parametrize("spell", ["{}", "{}.0", "{:,}", "{:.6e}"])
def test_an_unnamed_id_is_asked_about_however_it_is_spelled(data, spell):
    X, _, rows = data
    numbered = [[spell.format(1_000_003 + 37 * i), *row] for i, row in enumerate(rows)]
    with pytest.raises(ValueError, match="may be an id"):
        load_table(io.StringIO(text(numbered)), -1)
    assert load_table(io.StringIO(text(numbered)), -1, drop=0).X.shape == X.shape


@pytest.mark.parametrize(
    ("encoding", "words"),
    [("cp1251", "длина;ширина;вид"), ("gb18030", "长度;宽度;种类"), ("cp1252", "größe;Länge;Art")],
)
def test_windows_code_pages(encoding, words):
    table = load_table(io.BytesIO(f"{words}\n1,5;2;3\n".encode(encoding)))
    assert list(table.X) == words.split(";") and "give encoding=" in str(table)


def test_a_given_encoding_is_used_or_refused():
    content = "größe,x\n1.5,2\n".encode("utf-16-le")
    with pytest.raises(ValueError, match="encoding='utf-16-le'"):
        load_table(io.BytesIO("a,b\n1.5,2\n".encode("utf-16-le")))
    assert list(load_table(io.BytesIO(content), encoding="utf-16-le").X) == ["größe", "x"]
    for wrong in ("utf-8", "no such"):
        with pytest.raises(ValueError, match=f"is not {wrong} text"):
            load_table(io.BytesIO(content), encoding=wrong)
