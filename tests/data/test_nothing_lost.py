"""A table's form and names decide what it is. A coincidence among its values never does."""

import io

import numpy as np
import pandas as pd
import pytest
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from softnb import SOM, load, load_table, save
from softnb.data import summaries

FIRMS = "Shell,380,90\nBP,240,67\nEni,130,32\n"
ANIMALS = """animal,hair,eggs,home,legs
bear,yes,no,land,4
carp,no,yes,water,0
crow,no,yes,air,2
seal,yes,no,water,0
wasp,yes,yes,air,6
"""


def read(text, label=None, **options):
    return load_table(io.StringIO(text), label, **options)


def values(table):
    return table.X.to_numpy().tolist()


@pytest.mark.parametrize("rows", [10, 300])
def test_doses_that_count_up_are_a_feature(rows):
    text = "dose,response\n" + "".join(f"{i},{i**0.5:.2f}\n" for i in range(1, rows + 1))
    assert list(read(text).X) == ["dose", "response"]


def test_a_last_row_that_happens_to_be_the_sum_stays():
    assert values(read("1,2\n2,1\n3,4\n6,7\n")) == [[1, 2], [2, 1], [3, 4], [6, 7]]


@pytest.mark.parametrize("rows", [FIRMS + "Total,260,101\n", "Total,260,101\n" + FIRMS])
def test_a_firm_called_total_stays(rows):
    table = read("firm,sales,staff\n" + rows)
    assert len(table.X) == 4 and "named like a summary" in str(table)


@pytest.mark.parametrize("rows", [FIRMS + "Total,750,189\n", "Total,750,189\n" + FIRMS])
def test_a_true_total_is_skipped_first_or_last(rows):
    assert read("firm,sales,staff\n" + rows).aside["firm"].tolist() == ["Shell", "BP", "Eni"]


def test_a_firm_called_total_stays_above_a_true_total():
    table = read(f"firm,sales,staff\n{FIRMS}Total,260,101\nTotal,1010,290\n")
    assert table.X["sales"].tolist() == [380, 240, 130, 260]


@pytest.mark.parametrize("body", ["A,3.1,2.9,3.0\nB,2.8,3,3.3\n", "A,3,2,3\nB,2,4,3\n"])
@pytest.mark.parametrize("years", ["2022,2021,2020", "2020,2021,2022", "2021,2019,2020"])
def test_years_are_the_header(years, body):
    table = read(f"country,{years}\n{body}")
    assert list(table.X) == years.split(",") and len(table.X) == 2


@pytest.mark.parametrize("units", ["metres,kilograms", "-,-", "m,-", "(m),[kg]", "furlongs,stones"])
def test_a_row_of_units_is_skipped(units):
    table = read(f"length,weight\n{units}\n1.5,60\n1.8,75\n")
    assert table.X.to_dict("list") == {"length": [1.5, 1.8], "weight": [60, 75]}


def test_labels_that_differ_in_their_zeros_stay_apart():
    assert read("x,k\n0.5,0010\n0.7,010\n0.9,10\n", "k").y.tolist() == ["0010", "010", "10"]


def test_a_class_called_na_is_named_and_can_be_kept():
    text = "x,region\n0.5,EU\n0.7,NA\n0.9,\n"
    assert "'NA' is taken as missing. If it is a class, give not_missing=['NA']" in str(
        read(text, "region")
    )
    assert read(text, "region", not_missing="NA").y.fillna("gap").tolist() == ["EU", "NA", "gap"]


@pytest.mark.parametrize("cells", [["0", "12%", "7.5%"], ["12%", "0", "0", "0", "0.0"]])
def test_a_bare_zero_among_percentages_is_a_number(cells):
    table = read("x,share\n" + "".join(f"0.5,{cell}\n" for cell in cells))
    assert table.X["share"].tolist() == [float(cell.strip("%")) for cell in cells]


@pytest.mark.parametrize("top", ["3", "# by Ann\n3", "3 hexa 1 3 bubble", "3\n#n a b c"])
def test_som_pak(top):
    text = f"{top}\n# first\n1.5 2 3 red\nx 5 6 dark blue weight=2\n# second\n7 8 9\n"
    table = read(text, -1)
    np.testing.assert_array_equal(table.X, [[1.5, 2, 3], [np.nan, 5, 6], [7, 8, 9]])
    assert table.y.fillna("gap").tolist() == ["red", "dark blue", "gap"]
    assert (list(table.X) == ["a", "b", "c"]) == ("#n" in top)


def test_som_pak_with_no_label_or_a_number_for_one():
    assert values(read("2\n1 5\n2 6\n")) == values(read("2\n1 5 0\n2 6 1\n")) == [[1, 5], [2, 6]]
    assert values(read("1\n2\n7\n")) == [[1], [2], [7]]
    with pytest.raises(ValueError, match="Row 3 has 1 values, but the dimension is 2"):
        read("2\n1 5\n2\n")


def test_arff_with_no_relation_a_remark_and_an_escaped_quote():
    table = read(
        "@attribute x real % in cm\n@attribute 'o\\'k' {'it\\'s','5%, or so'}\n@data\n"
        "1.5,'it\\'s' % note, it's odd\n% more\n?, '5%, or so'\n",
        "o'k",
    )
    np.testing.assert_array_equal(table.X["x"], [1.5, np.nan])
    assert table.y.tolist() == ["it's", "5%, or so"]


@pytest.mark.parametrize("name", ["code", "ward"])
def test_an_odd_code_is_an_error_only_if_its_column_is_wanted(name):
    text = f"x,{name}\n0.5,12\n0.7,5 9\n0.9,12\n"
    assert read(text).aside[name].tolist() == ["12", "5 9", "12"] and "'5 9'" in str(read(text))
    with pytest.raises(ValueError, match="Row 3 has '5 9'"):
        read(text, keep=name)


def test_a_table_of_animals_says_how_to_take_all_its_columns():
    assert "keep=True" in read(ANIMALS).notes[0]
    no_numbers = "\n".join(line.rpartition(",")[0] for line in ANIMALS.split())
    with pytest.raises(ValueError, match="keep=True"):
        read(no_numbers)
    table = read(no_numbers, keep=True)
    assert list(table.X) == ["hair", "eggs", "home=air", "home=land", "home=water"]
    assert values(table)[:2] == [[1, 0, 0, 1, 0], [0, 1, 0, 0, 1]] and list(table.aside) == [
        "animal"
    ]


def test_a_class_called_average_costs_no_work_for_each_of_its_rows(monkeypatch):
    text = "x,y,kind\n" + "1.5,2,good\n" * 50_000 + "2.5,4,average\n0.5,0,average\n" * 25_000
    agrees, looks = summaries._agrees, []
    monkeypatch.setattr(summaries, "_agrees", lambda *it: looks.append(1) or agrees(*it))
    assert read(text, "kind").y.value_counts().tolist() == [50_000, 50_000] and len(looks) < 50


def test_a_row_of_a_class_called_average_stays_though_it_is_average():
    text = "x,y,kind\n1,1,poor\n3,3,good\n2,2,average\n2,2,average\n"
    assert len(read(text, "kind").X) == 4


def test_new_rows_get_the_same_columns(tmp_path):
    table = read(ANIMALS, keep=True)
    save(make_pipeline(StandardScaler(), SOM(2, random_state=0)).fit(table.X), tmp_path / "m.npz")
    for like in (table, load(tmp_path / "m.npz")):
        new = read(
            "LEGS,Home,eggs,hair,age\n8,Land,YES,no,3\n4,cave,,no,2\n2,,no,no,1\n", like=like
        )
        assert list(new.X) == list(table.X) and "'cave'" in str(new) and list(new.aside) == ["age"]
        expected = [[0, 1, 0, 1, 0, 8], [0, np.nan, 0, 0, 0, 4], [0, 0, np.nan, np.nan, np.nan, 2]]
        np.testing.assert_array_equal(new.X, expected)
    assert values(read("hair,eggs,home,legs\nno,no,air,2\n", like=table)) == [[0, 0, 1, 0, 0, 2]]
    with pytest.raises(ValueError, match="not 'hair'"):
        read("eggs,home,legs\nno,air,2\n", like=table)
    with pytest.raises(ValueError, match="like needs numbers in 'legs'"):
        read("hair,eggs,home,legs\nno,no,air,two\n", like=table)


@pytest.mark.parametrize("saved", [{}, {"sep": ";", "decimal": ","}, {"sep": " ", "na_rep": "NA"}])
def test_what_comes_late_in_a_long_file_is_read_as_if_it_came_first(saved):
    frame = pd.DataFrame({"a": 1 + np.arange(270_000) % 997 / 8, "b": 7, "kind": "plain"})
    frame.loc[269_000, ["a", "kind"]] = np.nan, "rosé"
    last = saved.get("sep", ",").join(["broken", "8", "plain"])
    text = f"My plants\n{frame.to_csv(index=False, **saved)}{last}\n# the end\n"
    table = load_table(io.BytesIO(text.encode()), "kind")
    np.testing.assert_array_equal(table.X["a"], [*frame["a"], np.nan])
    assert table.y[269_000] == "rosé" and "'broken' in 'a', row 270003" in str(table)


def test_a_column_that_starts_late_is_not_lost():
    rows = "".join(f"{i}.5,{i}.1,{'late' * (i > 450)}\n" for i in range(460))
    assert read(rows).aside.iloc[-1].tolist() == ["late"]
    assert read("a,b,c\n" + rows.replace("late", "2.5")).X["c"].count() == 9


def test_two_stray_quotation_marks_late_in_a_file_swallow_no_rows():
    rows = "1.5,2,a\n" * 50
    with pytest.raises(ValueError, match="row 52 opens a quotation mark"):
        read(f'x,y,k\n{rows}1,2,"a\n{rows}1,2,"b\n{rows}')


def test_rows_keep_their_numbers_below_cells_with_line_breaks():
    rows = '1.5,2,"two\nlines"\n' * 30
    table = read(f'"x\nin cm",y,k\n{rows}# a pause\n3,4\n{rows}', "k")
    assert list(table.X) == ["x in cm", "y"] and len(table.X) == 61
    assert "a remark: row 32" in str(table) and "taken as missing: row 33" in str(table)


def test_an_id_stays_an_id_above_a_total():
    table = read("id,a,b\n1,1.5,2\n2,2.5,2\n3,3.5,2\nTotal,7.5,6\n")
    assert values(table) == [[1.5, 2], [2.5, 2], [3.5, 2]]


@pytest.mark.parametrize("names", ["a,b", "a,b,remark"])
@pytest.mark.parametrize("late", ["1.5,2.5,,,9", "1.5,2.5,,,,oops"])
def test_a_cell_far_past_the_table_is_not_passed_over(tmp_path, names, late):
    rows = [f"{i}.5,{i * 7 % 11}.25" for i in range(40)]
    (path := tmp_path / "late.csv").write_text("\n".join([names, *rows, late, *rows]))
    with pytest.raises(ValueError, match="Row 42"):
        load_table(path)


def test_a_title_with_more_cells_than_the_table_is_not_its_header(tmp_path):
    rows = [f"{i}.5,{i * 7 % 11}.25" for i in range(40)]
    (path := tmp_path / "title.csv").write_text("\n".join(["Trial, plant, field", "a,b", *rows]))
    assert list(load_table(path).X) == ["a", "b"]


ROWS = "".join(f"{i}.5,{i * 7 % 11}.25,{i % 5}\n" for i in range(40))
DETAILS = "".join(f"Setting {i},{['on', i, 'high'][i % 3]}\n" for i in range(150))


@pytest.mark.parametrize("rows", [ROWS, ROWS[: ROWS.index("5.5")]], ids=["40 rows", "5 rows"])
@pytest.mark.parametrize("top", [DETAILS, "The plants grew in the north\n" * 150], ids=len)
def test_a_long_preamble_is_skipped_in_a_few_notes(top, rows):
    table = read(f"{top}a,b,c\n{rows}")
    assert table.X.equals(read(f"a,b,c\n{rows}").X)
    assert len(table.notes) < 16 and "rows 11, 12, 13, 14, 15, 16 and 134 more" in str(table)


@pytest.mark.parametrize("rows", [7, 12, 20, 130])
def test_a_first_table_is_no_preamble(rows):
    text = "".join(f"plant {i},{i}.5\n" for i in range(rows)) + f"\na,b,c\n{ROWS}"
    with pytest.raises(ValueError, match=f"second table starts at row {rows + 2}"):
        read(text)


def test_details_that_are_all_numbers_are_skipped_on_request():
    text = "".join(f"Setting {i},{i}.5\n" for i in range(12)) + f"\na,b,c\n{ROWS}"
    with pytest.raises(ValueError, match="header=True"):
        read(text)
    assert read(text, header=True).X.shape == (40, 3)


@pytest.mark.parametrize("second", ["u,v\n1.5,2\n", "u,v,w\n1.5,2,3\n", "u,v,w,z\n1.5,2,3,4\n"])
def test_a_second_table_of_any_width_is_not_added_to_the_first(second):
    with pytest.raises(ValueError, match="second table starts at row 43"):
        read(f"a,b,c\n{ROWS}\n{second}")


def test_every_line_may_start_like_a_comment():
    table = read("#ff0000,2.5,3\n#00ff00,3.5,1\n#0000ff,1.5,7\n")
    assert values(table) == [[2.5, 3], [3.5, 1], [1.5, 7]]


@pytest.mark.parametrize(("separator", "comment"), [(",", "# run,3,4"), (" ", "# 1.5 2 3")])
def test_a_comment_that_holds_numbers_is_skipped(separator, comment):
    rows = ROWS.replace(",", separator)
    assert read(f"{rows}{comment}\n{rows}", keep=0).X.equals(read(rows + rows, keep=0).X)


def test_a_header_may_leave_one_column_unnamed():
    assert list(read("kind,,x\nred,7,1.5\nblue,3,2.5\n", "kind").X) == ["x"]


def test_arff_with_a_list_over_two_lines_and_a_row_after_its_keyword():
    table = read("@attribute k {a,\n  b}\n@attribute x real\n@data a,1.5\nb,2.5\n", "k")
    assert values(table) == [[1.5], [2.5]] and table.y.tolist() == ["a", "b"]


def test_what_is_set_aside_stays_whole_when_rows_are_taken_out_of_x():
    table = read("name,x\nAnn,1.5\nBob,\nCy,2.5\n")
    table.X = table.X.dropna()
    assert table.aside["name"].to_dict() == {0: "Ann", 1: "Bob", 2: "Cy"}
