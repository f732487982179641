"""The steps of lesson 12 on tables unlike its own."""

import io

import numpy as np
import pandas as pd
import pytest
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components
from sklearn.metrics import adjusted_rand_score

from softnb import SOM, explore, load_table
from softnb.data.cells import read_cells
from softnb.data.project import new_folder, suggest_shape, usable, write_rows


def mapped(X, seed):
    return SOM(suggest_shape(X), "hex", random_state=seed).fit(X)


@pytest.mark.parametrize(
    ("rows", "spreads", "shape"),
    [(400, [1, 1], (14, 14)), (400, [9, 1], (10, 20)), (400, [1], (10, 20)), (1, [1, 1], (2, 5))],
)
def test_suggested_shape_follows_the_size_and_form_of_the_data(rows, spreads, shape):
    X = np.random.default_rng(0).normal(size=(rows, len(spreads))) * spreads
    assert np.allclose(suggest_shape(X), shape, atol=1)


def test_a_long_table_gets_a_map_of_bounded_size():
    assert np.prod(suggest_shape(np.random.default_rng(0).random((50_000, 2)))) <= 930


@pytest.mark.parametrize("seed", range(4))
def test_seven_groups_are_found_though_one_is_dense_enough_for_a_single_unit(seed):
    y = np.arange(210) % 7
    centers = np.vstack([np.zeros(3), 3 * np.eye(3), -3 * np.eye(3)])
    X = (
        centers[y]
        + np.random.default_rng(seed).normal(size=(210, 3)) * np.where(y, 0.3, 0.04)[:, None]
    )
    som = mapped(X, seed)
    scores = som.silhouettes(X)
    assert max(scores, key=scores.get) == 7
    assert adjusted_rand_score(y, som.clusters(X)) == 1


def test_identical_rows_are_one_cluster():
    X = np.ones((5, 2))
    assert mapped(X, 0).silhouettes(X) == {1: 0}


def test_a_new_folder_is_never_an_old_one(tmp_path):
    (tmp_path / "run-2").write_text("mine")
    assert [new_folder(tmp_path).name for _ in range(2)] == ["run-1", "run-3"]
    assert (tmp_path / "run-2").read_text() == "mine"


@pytest.mark.parametrize("seed", range(3))
def test_a_wall_in_the_u_matrix_parts_two_linked_rings(seed):
    random, y = np.random.default_rng(seed), np.arange(1000) % 2
    turn = random.uniform(0, 2 * np.pi, 1000)
    X = np.column_stack([np.cos(turn) + y, np.sin(turn) * y, np.sin(turn) * (1 - y)])
    X += random.normal(0, 0.05, X.shape)
    som = mapped(X, seed)
    won, u, edges = som.predict(X), som.u_matrix().ravel(), som.lattice_.edges()
    low = u < np.median(u[won]) * 1.5
    paths = coo_array((np.ones(len(edges)) * low[edges].all(axis=1), edges.T), (len(u), len(u)))
    basins = connected_components(paths.toarray(), directed=False)[1][won]
    assert low[won].mean() > 0.8 and not set(basins[y == 0]) & set(basins[y == 1])
    assert adjusted_rand_score(y, som.clusters(X, 2, "single")) == 1


def test_a_numeric_label_an_empty_row_and_a_column_called_unit_each_get_a_word(tmp_path, capsys):
    text = "name,Unit,x,price\nAnn,3,1.5,9.95\nBob,,,4.5\nCy,8,2.5,7\n"
    table = load_table(io.StringIO(text), "price")
    X, y = usable(table)
    assert y is None and X.index.tolist() == [0, 2]
    write_rows(tmp_path / "rows.csv", table, pd.DataFrame({"unit": [4, 0]}, X.index))
    assert [row[-1] for row in read_cells(tmp_path / "rows.csv")] == ["map unit", "4", "", "0"]
    words = capsys.readouterr().out
    assert "no measurements: row 3 of" in words and "'price' is a measurement" in words
    assert "already has a column 'unit'" in words


@pytest.mark.parametrize(("labels", "kept"), [("1 2 1", True), ("a b ?", True), ("a a ?", False)])
def test_classes_are_kept_if_there_are_two(labels, kept):
    text = "x,k\n" + "".join(f"0.5,{label}\n" for label in labels.split())
    assert (usable(load_table(io.StringIO(text), "k"))[1] is not None) == kept


def test_names_as_the_label_and_a_constant_column_each_get_a_word(capsys):
    text = "name,x,depth\n" + "".join(f"plant {i},{i}.5,3.5\n" for i in range(30))
    assert usable(load_table(io.StringIO(text), "name"))[1] is None
    words = capsys.readouterr().out
    assert "'name' is different in most rows" in words and "use to the map: 'depth'." in words


def test_rows_have_their_numbers_in_the_file():
    table = load_table(io.StringIO("Plants\n\na,b\n1.5,2\n\n# a pause\n2.5,3\n"))
    assert table.rows.tolist() == [4, 7]


def test_the_explorer_shows_the_given_map_and_leaves_it_alone():
    X = np.random.default_rng(0).normal(size=(60, 2))
    som = SOM((4, 5), random_state=3).fit(X).keep_clusters(X, 4)
    kept, player = som.clusters_.copy(), explore.table_clusters(X, 4, som=som)
    assert ", ".join(map(str, np.bincount(som.clusters(X)))) in player.explanation.value
    player.controls["clusters"].value = "as found"
    assert "1 cluster," in player.explanation.value and np.array_equal(som.clusters_, kept)
    assert "choose a number" in player.explanation.value


def test_a_row_of_mostly_gaps_stays_but_is_named(capsys):
    X, _ = usable(load_table(io.StringIO("a,b,year\n1.5,2,2007\nNA,NA,2008\n2.5,1,2007\n")))
    assert len(X) == 3 and "guesswork: row 3 of" in capsys.readouterr().out
