"""load_table on files as people save them."""

import io

import numpy as np
import openpyxl
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from softnb import load_table
from softnb.data import grid, sources

X = [[5.1, 3.5], [4.9, 3.0], [6.2, 2.9]]
BODY = "5.1,3.5,a\n4.9,3,a\n6.2,2.9,b\n"
CLEAN = "length,width,kind\n" + BODY
R_CSV = '"","Länge","Breite","Kind"\n"p1",5.1,3.5,"a"\n"p2",4.9,3,"a"\n"p3",6.2,2.9,"b"\n'
REMARK = (
    "Id,length,width,kind\n1,5.1,3.5,a\n2,4.9,3,a\n3,6.2,2.9,b\n,,,\nremember to scale these,,,\n"
)
ARFF = (
    "% hi\n@RELATION r\n@attribute 'the length' real\n@attribute w NUMERIC\n@attribute kind {a,b}\n"
)


def read(text, label=None, saved_as="utf-8", **options):
    return load_table(io.BytesIO(text.encode(saved_as)), label, **options)


def said(table):
    return " ".join(table.notes)


def workbook(**sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        page = book.create_sheet(name)
        for row in rows:
            page.append(row)
    content = io.BytesIO()
    book.save(content)
    return {"name": "book.xlsx", "content": content.getbuffer()}


SAME = {
    "clean": CLEAN,
    "title": "Plot 7;;\n;;\nlength;width;kind\n5,1;3,5;a\n4,9;3;a\n6,2;2,9;b\n;;\n",
    "id and remark": REMARK,
    "write.csv": R_CSV,
    "byte-order mark": "\ufeff" + R_CSV,
    "write.table": '"length" "width" "kind"\n"1" 5.1 3.5 "a"\n"2" 4.9 3 "a"\n"3" 6.2 2.9 "b"\n',
    "pandas index": ",length,width,kind\n0,5.1,3.5,a\n1,4.9,3,a\n2,6.2,2.9,b\n",
    "crlf": CLEAN.replace("\n", "\r\n"),
    "cr": CLEAN.replace("\n", "\r"),
    "tabs": CLEAN.replace(",", "\t"),
    "bars": CLEAN.replace(",", " | "),
    "aligned": CLEAN.replace(",", "   "),
    "spaces and decimal commas": CLEAN.replace(",", " ").replace(".", ","),
    "space after comma": CLEAN.replace(",", ", "),
    "quoted decimal commas": 'l,w,kind\n"5,1","3,5",a\n"4,9",3,a\n"6,2","2,9",b\n',
    "doubled tab": "sepal length\twidth\tkind\n5.1\t3.5\ta\n4.9\t\t3\ta\n6.2\t2.9\tb\n",
    "capitals": CLEAN.replace("kind", " KIND "),
    "sep line": "sep=;\n" + CLEAN.replace(",", ";"),
    "empty margins": ",,,,\n" + "".join(f",{line},\n" for line in CLEAN.split()),
    "separator after data only": "length,width,kind\n" + BODY.replace("\n", ",\n"),
    "title with commas": "Iris, 3 plants, 2024\n\n" + CLEAN,
    "details": "Exported:,2024-05-01\nRows,3\n\n" + CLEAN,
    "title with a number": "Plot,7,north\n\n" + CLEAN,
    "serial dates": "date,l,w,kind\n45296,5.1,3.5,a\n45301,4.9,3,a\n45307,6.2,2.9,b\n",
    "group names": "Sepal,Sepal,\n" + CLEAN,
    "units": "length,width,kind\ncm,cm,\n" + BODY,
    "numpy header": "# length width kind\n" + BODY.replace(",", " "),
    "comments": "# by Ann, 2024\n" + CLEAN.replace("4.9", "# next day, 2 pm\n4.9"),
    "code fence": f"```csv\n{CLEAN}```\n",
    "header twice": CLEAN.replace("6.2", "length,width,kind\n6.2"),
    "totals": "name,l,w,kind\np,5.1,3.5,a\nq,4.9,3,a\nr,6.2,2.9,b\nMean,5.4,3.1,\nMax,6.2,3.5,\n",
    "source line": "kind,l,w\na,5.1,3.5\na,4.9,3\nb,6.2,2.9\nSource: my notes,,\n",
    "bare sums": CLEAN + "16.2,9.4,\n",
    "bare means": CLEAN + "\n5.4,3.133333,\n",
    "details below": CLEAN + "\nExported,2024\n",
    "a year as title": "2024,,\n" + CLEAN,
    "markdown": "|l|w|kind|\n|---|---|---|\n|5.1|3.5|a|\n|4.9|3|a|\n|6.2|2.9|b|\n",
    "row names with colons": "run,l,w,kind\nA:,5.1,3.5,a\nB:,4.9,3,a\nC:,6.2,2.9,b\n",
    "years": "2019,2020,kind\n" + BODY,
    "units in names": "400nm,500nm,kind\n" + BODY,
    "units in cells": "l,w,kind\n5.1 cm,$3.50,a\n4.9 cm,$3,a\n6.2 cm,$2.90,b\n",
    "dates": "day,l,w,kind\n2024-01-01,5.1,3.5,a\n2024-01-02,4.9,3,a\n2024-01-03,6.2,2.9,b\n",
    "camel id": "PlantID,l,w,kind\n17,5.1,3.5,a\n17,4.9,3,a\n4,6.2,2.9,b\n",
    "note in the margin": "l,w,kind,,\n5.1,3.5,a,,\n4.9,3,a,,5.4\n6.2,2.9,b,,\n",
    "arff": ARFF + "@data\n" + BODY.replace(",b", ", 'b'"),
}


@pytest.mark.parametrize("form", SAME)
def test_every_way_of_saving_gives_the_same_table(form):
    table = read(SAME[form], "kind")
    assert table.X.to_numpy().tolist() == X
    assert table.y.tolist() == ["a", "a", "b"]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_encodings(encoding):
    table = read(R_CSV, "kind", encoding)
    assert list(table.X) == ["Länge", "Breite"]
    assert table.aside["column 0"].tolist() == ["p1", "p2", "p3"]


def test_notes_say_what_was_decided():
    assert read(REMARK, "kind").notes == [
        "Row 1 is the header.",
        "Skipped as a remark: row 6, 'remember to scale these'.",
        "'Id' is set aside: an id. To use it as a feature, give keep=['Id'].",
        "No feature has a missing value.",
        "The label is 'kind', with 2 different values.",
    ]


@pytest.mark.parametrize(
    "text", [BODY, "Plot 7\n" + BODY, BODY.replace(",", " ").replace(".", ",")]
)
def test_without_a_header_the_first_row_is_data(text):
    assert read(text, -1).X.to_numpy().tolist() == X


@pytest.mark.parametrize(
    "text",
    [",,a\n2.5,3,b\n3,4,a\n", "1,2,3\n4,5,6\n7,8,9\n", "n,x\nAnn,1.5\nBob,2\nMax,4\n"],
)
def test_rows_that_only_resemble_titles_or_totals_are_kept(text):
    assert len(read(text).X) == 3


def test_a_pandas_series_loses_its_index():
    assert read(pd.Series([1.5, 2.5], name="a").to_csv()).X.to_dict("list") == {"a": [1.5, 2.5]}


@pytest.mark.parametrize("top", ["0,1", "2019,2020"])
def test_numbers_can_name_columns(top):
    table = read(f"{top}\n5.1,3.5\n4.9,3.1\n6.2,2.9\n")
    assert list(table.X) == top.split(",") and len(table.X) == 3


@pytest.mark.parametrize("gap", ["", "?", "NA", "n/a", "-", "#DIV/0!", "broken", "inf"])
def test_a_gap_or_stray_word_is_nan_and_the_column_stays(gap):
    table = read(CLEAN.replace("4.9", gap), "kind")
    np.testing.assert_array_equal(table.X["length"], [5.1, np.nan, 6.2])
    assert "1 missing value" in said(table)


def test_a_short_row_is_named():
    assert "missing: row 3" in said(read("a,b,c\n1,2,3\n4,6\n7,8,9\n"))


def test_a_number_too_long_to_hold_is_an_id():
    assert read(f"a,b\n{'9' * 30},1.5\n{'8' * 30},2\n").aside["a"][0] == "9" * 30


def test_a_stray_word_is_named_with_its_row():
    assert "'broken' in 'length', row 3" in said(read(CLEAN.replace("4.9", "broken")))


@pytest.mark.parametrize("row", [",,a", "NA,NA,NA", "?,?,b", "lost,lost,a"])
@pytest.mark.parametrize("at", [1, 2, 4])
def test_a_row_with_no_number_is_kept(row, at):
    lines = CLEAN.split()
    lines.insert(at, row)
    table = read("\n".join(lines), "kind")
    assert table.X.isna().all(axis=1).tolist() == [i == at - 1 for i in range(4)]


@pytest.mark.parametrize(
    ("text", "column"),
    [
        ("a;b\n1.234;0,5\n12.000;1,5\n", [1234, 12000]),
        ('a,b\n"1,234",0.5\n999,1.5\n', [1234, 999]),
        ("a;b\n1,234;0,5\n2,000;1,5\n", [1.234, 2]),
        ("a,b\n1.234,5\n2.000,7\n", [1.234, 2]),
        ("a;b\n1.234,5;1\n1 200;7\n", [1234.5, 1200]),
        ("a,b\n−1.5,1\n1e-3,7\n", [-1.5, 0.001]),
        ("a,b\n(1.5),1\n2-,7\n", [-1.5, -2]),
        ("a,b\n12%,1\n7.5%,7\n", [12, 7.5]),
        ("a\n1.5\n2.5\n", [1.5, 2.5]),
    ],
)
def test_spellings_of_numbers(text, column):
    assert read(text).X["a"].tolist() == column


@pytest.mark.parametrize(
    ("text", "asks", "settled", "first"),
    [
        ("a;b\n1,234;5\n2,500;7\n", "decimal=", {"decimal": ","}, 1.234),
        ("a;b\n1,234;5\n2,500;7\n", "decimal=", {"decimal": "."}, 1234),
        ("a;b\n1.200;5\n2.500;7\n", "decimal=", {"decimal": ","}, 1200),
        ("name,10,20,30\na,5,6,9\nb,1,9,2\n", "header=", {"header": True}, 5),
        ("Land,1990,2000\nA,1500,2300\nB,100,4000\n", "header=", {"header": True}, 1500),
        ("a\n5,1\n4,9\n6,2\n", "separator=", {"separator": ";"}, 5.1),
        ("0.5,1,1.5,2\n.1,.3,.2,.7\n.2,.1,.5,.3\n", "header=", {"header": True}, 0.1),
        ("5.1,oops,2\n4.9,3,5\n6.2,2,1\n", "header=", {"header": False}, 5.1),
        ("400,500\n" + "0.5,0.7\n0.1,0.2\n" * 3, "header=", {"header": True}, 0.5),
        (CLEAN.replace("4.9", "4..9"), r"Row 3 .*missing=", {"missing": "4..9"}, 5.1),
        (CLEAN.replace("4.9", "49 mm"), "drop=", {"drop": "length"}, 3.5),
    ],
)
def test_an_ambiguous_file_names_the_argument_that_settles_it(text, asks, settled, first):
    with pytest.raises(ValueError, match=asks):
        read(text)
    assert read(text, **settled).X.iloc[0, 0] == first


@pytest.mark.parametrize(
    ("text", "label", "message"),
    [
        ("", None, "no rows"),
        ("a,b\n", None, "no rows"),
        (CLEAN, "knd", "Did you mean 'kind'"),
        (CLEAN, 3, "from -3 to 2"),
        (BODY, "kind", "no header"),
        ("a,a,b\n1.5,2,3\n", "a", "Several columns"),
        ("a,b\n1.5,x\n2.5,y\n", "a", "No column of numbers"),
        (CLEAN.replace("4.9", "4,9"), None, "Row 3.* 4 cells"),
        ("a,b\n5,1,3,5\n4,9,3,0\n", None, "Row 2.* 4 cells"),
        (CLEAN.replace(",", " ").replace("4.9", ""), None, "Row 3.* 2 cells"),
        (CLEAN.replace("3,a", '3,"a'), None, "row 3 .*quotation mark"),
        (CLEAN + "\nmass,age,sex\n" + BODY, None, "second table starts at row 6"),
        ("city x y\nNew York 1.5 2\nRome 2.5 3\nOslo 1 2\n", None, "Row 2.* 4 cells"),
        (CLEAN.replace("4.9,", ""), None, "Row 3.* 2 cells"),
        (ARFF + "@data\n{0 1}\n", None, "sparse"),
        ("PK\x03\x04 cut short", None, "cannot be opened as a workbook"),
    ],
)
def test_errors_name_the_cause(text, label, message):
    with pytest.raises(ValueError, match=message):
        read(text, label)


@pytest.mark.parametrize("ids", [[1000025, 1002945, 1002945, 61634, 1016277], [1, 2, 3, 4, 5]])
def test_a_first_column_with_no_name_that_may_be_an_id_is_asked_about(ids):
    text = "".join(f"{id_},{i % 3},{i * i},2\n" for i, id_ in enumerate(ids))
    with pytest.raises(ValueError, match=r"drop=\['column 0'\] or keep="):
        read(text, -1)
    assert list(read(text, -1, drop="column 0").X) == ["column 1", "column 2"]
    assert read(text, 0).y.tolist() == ids
    assert read(text, -1, keep=0).X["column 0"].tolist() == ids


def test_a_label_that_was_not_asked_for_is_set_aside_or_questioned():
    body = "".join(f"{i / 7},{i % 2}\n" for i in range(12))
    assert list(read("x,Class\n" + body).X) == ["x"]
    assert list(read("@relation r\n@attribute x real\n@attribute c {0,1}\n@data\n" + body).X) == [
        "x"
    ]
    assert "give label='column 1'" in said(read(body))


def test_measurements_with_names_like_ids_stay():
    assert list(read("NO,ID,width,index\n0.5,1.2,3,0.1\n0.7,1.4,9,0.2\n").X.shape) == [2, 4]


def test_true_and_false_are_features_only_on_request():
    text = "x,ok\n1.5,TRUE\n2.5,FALSE\n"
    assert list(read(text).X) == ["x"]
    assert read(text, keep="ok").X["ok"].tolist() == [1, 0]


def test_a_code_for_missing_is_noticed_and_can_be_declared():
    text = "x,y\n1.5,2\n-999.0,3\n2.5,7\n"
    assert "missing=[-999]" in said(read(text))
    assert read(text, missing=[-999]).X["x"].isna().tolist() == [False, True, False]


def test_labels():
    words = ["setosa", "setosa", "Setosa", "none", "-", "AA", "Aa", "?"]
    y = read("x,k\n" + "".join(f"0.5,{word}\n" for word in words), "k").y
    assert y.fillna("gap").tolist() == [*["setosa"] * 3, "none", "-", "AA", "Aa", "gap"]
    assert read("x,k\n0.5,2\n0.7,4.0\n", "k").y.dtype == "int64"


def test_workbooks_and_their_sheets():
    rows = [["Plot 7"], [], [None, "l", "w", "kind"], *([None, *x, "a"] for x in X)]
    upload = workbook(About=[["Read me"]], Data=rows, Old=[["u", "v"], [1.234, "2,5"]])
    table = load_table(upload, "kind")
    assert table.X.to_numpy().tolist() == X and "sheet=" in said(table)
    assert load_table(upload, sheet="Old").X.to_numpy().tolist() == [[1.234, 2.5]]


def test_numbers_typed_as_text_in_a_workbook_follow_their_own_decimal_mark():
    upload = workbook(Data=[["l", "mass"], ["39,1", "3.750"], ["40,3", "3.250"]])
    assert load_table(upload).X["mass"].tolist() == [3750, 3250]


def test_size_limits(tmp_path, monkeypatch):
    with open(tmp_path / "big.csv", "wb") as file:
        file.truncate(sources.MAX_BYTES + 1)
    with pytest.raises(ValueError, match="limit is 50 MB"):
        load_table(tmp_path / "big.csv")
    monkeypatch.setattr(grid, "MAX_CELLS", 8)
    with pytest.raises(ValueError, match="over 8 cells"):
        read(CLEAN)


@settings(max_examples=60, deadline=None, derandomize=True)
@given(
    seed=st.integers(0, 10**6),
    shape=st.tuples(st.integers(4, 60), st.integers(1, 5)),
    marks=st.sampled_from([",.", ";.", ";,", "\t.", "\t,", " .", " ,", ",,", "|."]),
    title=st.sampled_from(["", "My plants\n", "Run 7, by Ann\n\n"]),
    index=st.booleans(),
    gap=st.sampled_from(["", "NA", "?"]),
    scale=st.sampled_from([1e-6, 1, 1e6]),
)
def test_what_pandas_writes_comes_back(seed, shape, marks, title, index, gap, scale):
    random = np.random.default_rng(seed)
    values = random.normal(size=shape) * scale
    values[1:][random.random(values[1:].shape) < 0.15] = np.nan
    frame = pd.DataFrame(values).add_prefix("f").assign(kind=random.choice(["a b", "c"], shape[0]))
    gap = gap or "NA" * (marks[0] == " ")
    text = frame.to_csv(sep=marks[0], decimal=marks[1], index=index, na_rep=gap)
    table = read(title + text, "kind")
    np.testing.assert_allclose(table.X, values, rtol=1e-11)
    assert table.y.tolist() == frame["kind"].tolist()


@settings(max_examples=250, deadline=None, derandomize=True)
@given(
    st.lists(st.sampled_from([*'01,,;\t\n\n\n "#-?a', "2.5", "id", "Total", "1,234"]), max_size=30)
)
def test_any_text_gives_a_table_or_a_sentence(pieces):
    try:
        table = read("".join(pieces))
    except ValueError as error:
        assert (
            str(error).endswith(".")
            and str(error)[0] != str(error)[0].lower()
            or "may be" in str(error)
        )
    else:
        assert table.X.notna().any().all() and len(table.X) == len(table.aside)
