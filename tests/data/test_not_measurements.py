"""Columns and rows that are made of numbers, and yet are not data."""

import io

import numpy as np
import openpyxl
import pandas as pd
import pytest

from softnb import load_table

RANDOM = np.random.default_rng(0)
PEOPLE = pd.DataFrame(RANDOM.normal([170, 70], 9, (40, 2)).round(1), columns=["h", "w"])
PEOPLE["kind"] = RANDOM.choice(["m", "f"], 40)
IDS = RANDOM.permutation(900)[:40] + 100
NAMED = PEOPLE.set_axis([f"p{i}" for i in range(40)]).rename_axis("who")


def read(text):
    return load_table(io.StringIO(text), "kind")


def with_column(name, values):
    return read(pd.DataFrame({name: values}).join(PEOPLE).to_csv(index=False))


def summary(form, how, rows=slice(None)):
    return form.format(*PEOPLE[rows][["h", "w"]].agg(how)) + "\n"


@pytest.mark.parametrize(
    "name",
    ["CUSTOMERID", "Customer Number", "account_no", "Matrikelnummer", "PID", "Unnamed: 0.1"],
)
def test_an_id_is_known_by_its_name(name):
    assert list(with_column(name, IDS).aside) == [name]


@pytest.mark.parametrize("name", ["sales per employee", "acid", "product", "Plant"])
def test_a_first_column_of_distinct_whole_numbers_stays_but_is_questioned(name):
    table = with_column(name, IDS)
    assert name in table.X and f"drop=[{name!r}]" in str(table)


def test_a_date_without_dashes_is_a_date():
    assert "'day' is set aside: a date" in str(with_column("day", 20240101 + IDS % 28))


@pytest.mark.parametrize("name", ["kind_code", "KindNum", "kind encoded"])
def test_the_label_in_numbers_is_known_by_its_name(name):
    assert "the label again" in str(with_column(name, IDS % 2))
    assert list(with_column(name, IDS % 2).X) == ["h", "w"]


def test_a_column_that_only_agrees_with_the_label_stays_but_is_questioned():
    male = (PEOPLE["kind"] == "m").astype(int)
    table = with_column("beard", male)
    assert "beard" in table.X and "label again, as it seems, give drop=" in str(table)
    assert "label again" not in str(with_column("beard", male.where(male.index != 30, 1 - male)))


@pytest.mark.parametrize(
    "text",
    [
        PEOPLE.to_csv(index=False) + summary("{:.2f},{:.2f},Mean", "mean"),
        PEOPLE.to_csv(index=False) + summary("{:.2f},{:.2f},", "mean"),
        NAMED.to_csv() + summary("Mittelwert,{:.2f},{:.2f},", "mean"),
        NAMED.to_csv() + summary("All of them,{:.1f},{:.1f},", "sum"),
        NAMED[:20].to_csv()
        + summary("Total,{:.1f},{:.1f},", "sum", slice(20))
        + NAMED[20:].to_csv(header=False)
        + summary("Total,{:.1f},{:.1f},", "sum", slice(20, None))
        + summary("Total,{:.1f},{:.1f},", "sum"),
    ],
    ids=["named last", "rounded", "German", "own words", "subtotals"],
)
def test_a_summary_is_known_by_its_numbers(text):
    table = read(text)
    assert table.X.equals(PEOPLE[["h", "w"]]) and "summary" in str(table)


@pytest.mark.parametrize("last", ["Ann,170,70,m", "Ann,170,70,", "Summer,150.2,61.3,f"])
def test_an_average_person_is_no_summary(last):
    assert len(read(NAMED.to_csv() + last).X) == 41


def test_labels_that_differ_only_as_text_stay_apart():
    assert read("x,kind\n0.5,1.1\n0.7,1.10\n").y.tolist() == ["1.1", "1.10"]


def test_a_merged_cell_labels_all_its_rows():
    book, content = openpyxl.Workbook(), io.BytesIO()
    for row in [["kind", "x"], ["a", 1.5], [None, 2.5], ["b", 0.5], [None, 3.5], [None, 7.5]]:
        book.active.append(row)
    book.active.merge_cells("A2:A3")
    book.active.merge_cells("A4:A5")
    book.save(content)
    assert load_table(content, "kind").y.fillna("gap").tolist() == ["a", "a", "b", "b", "gap"]
