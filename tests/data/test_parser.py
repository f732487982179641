"""A large file is parsed in pieces. Where they are cut makes no difference."""

import io

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from softnb import load_table
from softnb.data import parser

ROWS = ["1.5,2,a", "2.25,7,010", "3,NA,10", ',4,"b, c"', '5,6,"two\nlines"', "?,1,NA"]
FAULTS = ["broken,2,a", "# a pause", "", "1,2", "1,2,a,,9", "1,2,a,", '1,2,"a', "x,y,kind"]


def outcome(text, piece):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(parser, "PIECE", piece)
        try:
            table = load_table(io.StringIO(text), "kind")
        except ValueError as error:
            return str(error)
    return table.X.to_csv(), table.y.to_csv(), table.notes


@settings(max_examples=150, deadline=None, derandomize=True)
@given(
    rows=st.lists(st.sampled_from(ROWS * 6 + FAULTS), min_size=10, max_size=40),
    piece=st.integers(0, 4),
)
def test_small_pieces_give_what_one_piece_gives(rows, piece):
    text = "\n".join(["x,y,kind", *ROWS[:2] * 12, *rows])
    assert outcome(text, piece) == outcome(text, len(text))


@pytest.mark.parametrize("piece", [0, 1, 1000])
def test_a_long_row_is_found_at_the_start_of_a_piece_too(piece):
    for before in range(24, 30):
        text = "x,y,kind\n" + "1.5,2,a\n" * before + "1.5,2,a,,9\n1.5,2,a\n"
        assert outcome(text, piece).startswith(f"Row {before + 2}, '1.5 2 a 9', has 5 cells")


def test_the_columns_are_those_of_read_csv_and_a_clean_file_is_parsed_once(monkeypatch):
    random = np.random.default_rng(0)
    frame = pd.DataFrame({"x": random.normal(size=500), "y": random.integers(99, size=500) * 1.0})
    text = frame.assign(kind="rosé").mask(random.random((500, 3)) < 0.1).to_csv(index=False)
    expected = pd.read_csv(io.StringIO(text)).dropna(how="all").reset_index(drop=True)
    read_csv, calls = pd.read_csv, []
    monkeypatch.setattr(pd, "read_csv", lambda *a, **k: calls.append(1) or read_csv(*a, **k))
    table = load_table(io.StringIO(text), "kind")
    pd.testing.assert_frame_equal(table.X.assign(kind=table.y), expected, check_exact=True)
    assert len(calls) == 1


def test_too_many_columns_are_refused():
    with pytest.raises(ValueError, match="over 100,000 columns"):
        load_table(io.StringIO("1.5," * 100_001 + "\n"))
