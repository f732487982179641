"""Files in the layouts of instruments, spreadsheets and other programs."""

import io

import pandas as pd
import pytest

from softnb import load_table

ROWS = "1.5,2.5\n4.5,5.5\n"
X = [[1.5, 2.5], [4.5, 5.5]]
SPACED = ROWS.replace(",", " ")
PEOPLE = "name,a,b\nAnn,1,2\nBob,2,4\nCy,6,12\n"


def read(text, label=None, **options):
    return load_table(io.StringIO(text), label, **options)


EXPORTS = {
    "details above a spectrum": f"Instrument,UV 1800\nGain,7\n\na,b\n{ROWS}",
    "details wider than the table": f"Model,MSO\nProbe,10,10\na,b\n{ROWS}",
    "a marker in every row": "a;b;eor\n1.5;2.5;eor\n4.5;5.5;eor\n",
    "percent comments": f"% Model: one\n% a b\n{SPACED}",
    "a footer of two lines": "a,b,k\n1.5,2.5,x\n4.5,5.5,y\n\nEnd of file\nRecords,2\n",
    "two files from Excel, joined": "\ufeffa,b\n1.5,2.5\n\ufeffa,b\n4.5,5.5\n",
    "Arduino's times": "".join(f"14:02:11.123 -> {it}\n" for it in ["a,b", *ROWS.split()]),
    "French units": "a;b\n1,50 €;2,5 %\n4,50 €;5,5 %\n",
}


@pytest.mark.parametrize("export", EXPORTS)
def test_an_export_gives_the_clean_table(export):
    assert read(EXPORTS[export]).X.equals(read(f"a,b\n{ROWS}").X)


@pytest.mark.parametrize(
    "text",
    [
        f"Instrument,UV 1800\nGain,7\nSlit,2\n\n{ROWS}",
        f"Gain,7\nSlit,2\nXYDATA\n{ROWS}",
        f"# name: A\n# type: matrix\n# rows: 2\n# columns: 2\n{SPACED}",
    ],
)
def test_details_above_a_table_with_no_header_are_neither_names_nor_data(text):
    table = read(text)
    assert table.X.to_numpy().tolist() == X and "There is no header." in table.notes


@pytest.mark.parametrize(
    "text",
    [
        f"a,b\nbroken,7\nlost,2\n{ROWS}",
        f"a,b\nND,7\nND,2\n\n{ROWS}",
        "name,a,b\nblank,ND,2\nwater,ND,3\n\np,1.5,2\nq,2.5,3\n",
    ],
)
def test_stray_words_in_the_first_rows_are_no_details(text):
    table = read(text)
    assert list(table.X) == ["a", "b"] and len(table.X) == 4


def test_numbers_in_excels_accounting_format():
    assert read("a\n$1.50\n$2.50\n$(3.50)\n").X["a"].tolist() == [1.5, 2.5, -3.5]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('a,note\n1.5,dry\n2.5,"\n3.5,"\n4.5,wet\n', "row 3 .*ditto"),
        ('a,note,b\n1.5,dry,1\n2.5,",2\n3.5,",3\n', "row 3 .*ditto"),
        (f"a,b\n{ROWS * 2}7.5;8.5\n", "Row 6.* has ';' between its cells"),
        ("sample,1100.5,1102.5\ns1,0.12,0.15\ns2,0.22,0.25\n", "header=True"),
    ],
)
def test_what_would_lose_or_add_a_row_is_refused(text, message):
    with pytest.raises(ValueError, match=message):
        read(text)


def test_a_cell_may_start_and_end_with_a_line_break():
    assert read('a,note\n1.5,"\ndry\n"\n2.5,wet\n').aside["note"].tolist() == ["dry", "wet"]


@pytest.mark.parametrize(
    "foot",
    [
        "Mean,3,6\nSEM,1.53,3.06",
        "Std Dev,2.65,5.29",
        "Total,9,18\nMax,6,12",
        "SEM,1.53,3.06",
        "Min,1,2\nMax,6,12",
        "Variance,7,28\nn,3,3",
        "Average,2,4",
        "Mean,3,6\nSD,2.65,5.29\nSD,2.16,4.32",
    ],
)
def test_statistics_below_the_data_are_skipped(foot):
    assert read(PEOPLE + foot).aside["name"].tolist() == ["Ann", "Bob", "Cy"]


@pytest.mark.parametrize("cells", ["10% 20% 60% 30%", "y y y n"])
def test_a_mean_is_found_beside_a_cell_that_reads_like_another_statistic(cells):
    text = "name,a,b\nAnn,1.5,{}\nBob,2,{}\nCy,5.5,{}\nMean,3,{}\n".format(*cells.split())
    assert read(text).aside["name"].tolist() == ["Ann", "Bob", "Cy"]


def test_max_alone_is_a_person_unless_he_equals_the_best_in_two_fractions():
    table = read("name,height\nAnn,1.65\nBob,1.82\nMax,1.82\n")
    assert len(table.X) == 3 and "Row 4 is named like a summary" in str(table)
    assert len(read("name,a,b\nAnn,1.65,7.5\nBob,1.82,3\nMax,1.82,7.5\n").X) == 2


def test_an_unknown_statistic_does_not_hide_the_mean_above_it():
    table = read(PEOPLE + "Mean,3,6\nKurtosis,1.5,1.5")
    assert "Skipped as a summary: row 5" in str(table) and "Row 6 stays" in str(table)


@pytest.mark.parametrize("name", ["Max", "SD"])
def test_a_case_named_like_a_statistic_stays_if_the_total_counts_it(name):
    table = read(f"{PEOPLE}{name},3,5\nTotal,12,23\n")
    assert table.aside["name"].tolist() == ["Ann", "Bob", "Cy", name]


def test_genotypes_stay_apart():
    assert read("a,k\n1.5,AABB\n2.5,AaBb\n3.5,aabb\n", "k").y.tolist() == ["AABB", "AaBb", "aabb"]


@pytest.mark.parametrize("names", ["Länge;Größe;Maße", "año;tamaño;presión", "preço;região;média"])
def test_a_few_western_accents_are_not_taken_for_chinese(names):
    content = (f"{names}\n" + "6,1;3,16;1,33\n" * 30).encode("cp1252")
    assert list(load_table(io.BytesIO(content)).X) == names.split(";")


@pytest.mark.filterwarnings("error")
def test_an_infinite_value_does_not_hide_a_total():
    assert len(read("name,a,b\np,1,inf\nq,2,4\nr,3,5\nTotal,6,inf\n").X) == 3


def test_a_page_break_and_a_stray_mark_swallow_no_rows():
    assert read(f'a b\n{SPACED}\f"\n{SPACED}\n').X.to_numpy().tolist() == X + X


SITES = pd.DataFrame({"site": [*"aabbcc"], "k": [*"uv"] * 3, "x": 1.5, "y": [0.5, 2, 3, 5, 8, 9]})


@pytest.mark.parametrize(
    "frame",
    [SITES.groupby("site")[["x", "y"]].agg(["min", "max"]), SITES.pivot(index="site", columns="k")],
)
def test_grouped_columns_from_pandas_get_both_names_and_no_row_of_gaps(frame):
    table = read(frame.to_csv(), "site")
    assert table.X.to_dict("list") == {" ".join(it): frame[it].tolist() for it in frame}
    assert table.y.tolist() == ["a", "b", "c"]


def test_share_prices_under_a_ticker():
    table = read("Price,Low,High\nTicker,X,X\nDate,,\n2024-01-02,1.5,2.5\n2024-01-03,4.5,5.5\n")
    assert table.X.to_numpy().tolist() == X and list(table.X) == ["Low", "High"]
    assert list(table.aside) == ["Date"]


@pytest.mark.parametrize("groups", ["Sepal,,Petal,,", "Sepal,Sepal,Petal,Petal,"])
def test_a_group_over_several_columns_tells_their_names_apart(groups):
    table = read(f"{groups}\nl,w,l,w,kind\n1.5,2,3,4,a\n2.5,3,4,5,b\n", "kind")
    assert list(table.X) == ["Sepal l", "Sepal w", "Petal l", "Petal w"]
    assert table.notes[0] == "Rows 1, 2 are the header."


@pytest.mark.parametrize("units", [",cm,cm", ",metres,kilograms"])
def test_a_first_case_with_no_measurements_stays_under_units(units):
    table = read(f"name,a,b\n{units}\nAnn,,\nBob,1.5,2\nCy,2.5,3\n")
    assert table.aside["name"].tolist() == ["Ann", "Bob", "Cy"]


@pytest.mark.parametrize(
    ("top", "names"),
    [
        ("dry mass   leaf area", ["dry mass", "leaf area"]),
        ("My three plants\ndry mass   leaf area\n(g)   (cm2)", ["dry mass", "leaf area"]),
        ("# time (s) mass [g]", ["time (s)", "mass [g]"]),
        ("# a, b", ["a", "b"]),
        ("a b\n# first  run", ["a", "b"]),
        ("a b\n# 7.5  8.5", ["a", "b"]),
    ],
)
def test_names_above_numbers_that_blanks_separate(top, names):
    table = read(f"{top}\n{SPACED}")
    assert list(table.X) == names and table.X.to_numpy().tolist() == X


@pytest.mark.parametrize("rows", [2, 40])
@pytest.mark.parametrize(("mark", "other"), [",.", ".,"])
def test_the_other_mark_among_small_decimals_is_not_taken_for_thousands(mark, other, rows):
    text = "a;b\n" + f"2{mark}5;7\n" * rows + f"1{other}125;7\n"
    with pytest.raises(ValueError, match=f"Row {rows + 2} .*decimal="):
        read(text)
    assert read(text, decimal=mark).X["a"].tolist() == [2.5] * rows + [1125]
    assert read(text, decimal=other).X["a"].tolist() == [2.5] * rows + [1.125]
    assert read(text.replace(f"2{mark}", f"992{mark}")).X["a"].iloc[-1] == 1125


@pytest.mark.parametrize("line", ["# a remark\n", "Lamp {},on\n"])
def test_too_long_a_preamble_is_named(line):
    with pytest.raises(ValueError, match="At most 400 lines"):
        read("".join(map(line.format, range(450))) + f"a,b\n{ROWS}")


def test_excels_hint_is_checked_like_a_given_separator():
    with pytest.raises(ValueError, match="one ASCII character"):
        read("sep=§\na§b\n1.5§2\n")


def test_three_readings_after_a_time_are_not_one_number_with_thousands():
    text = "14:02:11.123 -> 512,300,700\n14:02:11.623 -> 498,310,911\n"
    assert read(text).X.to_numpy().tolist() == [[512, 300, 700], [498, 310, 911]]


@pytest.mark.parametrize(
    ("cells", "example"),
    [("0.5; 0.7; 1.2;", "'0.5;'"), ("0 1 3+ 2", "'3+'"), ("5.1 6.2*p : 3.3*b 4.2*e", "'6.2*p'")],
)
def test_a_column_that_is_nearly_numbers_is_set_aside_with_the_cell_at_fault(cells, example):
    table = read("a,b\n" + "".join(f"1.5,{cell}\n" for cell in cells.split()))
    assert list(table.X) == ["a"] and f"such as {example}" in str(table)


def test_a_last_column_is_suspected_as_an_id_only_if_it_counts_up():
    def notes(numbers):
        return str(read("x,price\n" + "".join(f"0.5,{it}\n" for it in numbers)))

    assert "an id" in notes(range(9)) and "an id" not in notes([5, 1, 7, 3, 9, 2, 8, 4, 6])
