"""Cutting a map into clusters."""

import tracemalloc

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.cluster import hierarchy
from sklearn.datasets import load_iris, make_moons
from sklearn.metrics import adjusted_rand_score
from sklearn.preprocessing import normalize, scale

from softnb import SOM, load, save
from softnb.data.project import suggest_shape
from softnb.networks.clusters import LINKAGES


def joined(*parts):
    return np.vstack(parts), np.repeat(range(len(parts)), list(map(len, parts)))


def linked_rings(random):
    y, turn = np.arange(1000) % 2, random.uniform(0, 2 * np.pi, 1000)
    X = np.column_stack([np.cos(turn) + y, np.sin(turn) * y, np.sin(turn) * (1 - y)])
    return X + random.normal(0, 0.05, X.shape), y


def blobs(random, count=3, rows=40, features=3, apart=10):
    return joined(
        *random.normal(size=(count, rows, features)) + apart * np.eye(features)[:count, None]
    )


SHAPES = {
    "linked rings": linked_rings,
    "moons": lambda r: make_moons(400, noise=0.07, random_state=r.integers(99)),
    "20 blobs": lambda r: joined(*(r.normal(divmod(i, 5), 0.1, (30, 2)) for i in range(20))),
    "overlap among 13 features": lambda r: blobs(r, 4, 50, 13, 4.5),
    "5 blobs among 50 features": lambda r: blobs(r, 5, 80, 50, 6),
    "sphere": lambda r: joined(normalize(r.normal(size=(1000, 3)))),
    "square": lambda r: joined(r.random((800, 2))),
    "noise": lambda r: joined(r.normal(size=(200, 13))),
    "ratings": lambda r: joined(r.binomial(4, 0.5, (800, 2)) + 1.0),
}


def mapped(X, seed=0, **settings):
    return SOM(suggest_shape(X), "hex", random_state=seed, **settings).fit(X)


@pytest.mark.parametrize("shape", SHAPES)
def test_the_default_finds_the_groups_and_their_number(shape):
    scores = []
    for seed in range(3):
        X, y = SHAPES[shape](np.random.default_rng(seed))
        scores.append(adjusted_rand_score(y, mapped(X, seed).clusters(X)))
    assert np.median(scores) > 0.93


@pytest.mark.parametrize("factor", [1e-6, 1e6])
def test_the_unit_of_measurement_does_not_matter(factor):
    X, y = blobs(np.random.default_rng(0))
    assert adjusted_rand_score(y, mapped(X * factor).clusters(X * factor)) == 1


def test_a_handful_of_rows_far_from_the_rest_is_a_cluster():
    X, y = blobs(np.random.default_rng(0), count=2, rows=5, apart=30)
    assert adjusted_rand_score(y, mapped(X).clusters(X)) == 1


def test_under_the_cosine_only_direction_counts():
    random = np.random.default_rng(0)
    X, y = blobs(random)
    X *= random.lognormal(0, 2, (len(X), 1))
    assert adjusted_rand_score(y, mapped(X, metric="cosine", init="sample").clusters(X)) == 1


def test_a_given_number_joins_or_splits_whole_valleys():
    X, y = linked_rings(np.random.default_rng(0))
    som = mapped(X)
    assert adjusted_rand_score(y, som.clusters(X, 2)) == 1
    assert len(set(zip(y, som.clusters(X, 5), strict=True))) == 5
    X, y = joined(*np.random.default_rng(0).normal([[[0]], [[9]], [[40]]], 1, (3, 50, 2)))
    assert adjusted_rand_score(y == 2, mapped(X).clusters(X, 2)) == 1


@pytest.mark.parametrize("linkage", LINKAGES[1:])
def test_the_classic_linkages_agree_with_scipy(linkage):
    X = scale(load_iris().data)
    som = mapped(X)
    live = som.hits(X) > 0
    expected = hierarchy.cut_tree(hierarchy.linkage(som.weights_[live], linkage), 5).ravel()
    assert som.unit_clusters(X, 5, linkage)[live].tolist() == expected.tolist()


@pytest.mark.parametrize("linkage", ["valleys", "ward"])
def test_the_silhouette_peaks_at_the_true_number(linkage):
    X, _ = blobs(np.random.default_rng(0))
    scores = mapped(X).silhouettes(X, linkage)
    assert list(scores) == list(range(2, 13)) and max(scores, key=scores.get) == 3


@settings(max_examples=40, deadline=None, derandomize=True)
@given(st.integers(6, 60), st.integers(1, 4), st.integers(1, 7), st.sampled_from([0, 0.6, 100]))
def test_any_map_can_be_cut(rows, features, side, spread):
    X = (spread * np.random.default_rng(rows).normal(size=(rows, features))).round()
    som = SOM((side, 3), random_state=0).fit(X)
    labels, live = som.unit_clusters(X), som.hits(X) > 0
    assert ((labels >= 0) == live).all() and set(labels[live]) == set(range(labels.max() + 1))
    for count in {1, (live.sum() + 1) // 2, live.sum()}:
        assert len(set(som.clusters(X, count))) == count


def test_a_saved_map_gives_a_new_row_the_number_that_was_exported(tmp_path):
    X, y = blobs(np.random.default_rng(0))
    som = mapped(X)
    with pytest.raises(ValueError, match="keep_clusters"):
        som.clusters(X[:1])
    exported = som.clusters(X)
    save(som.keep_clusters(X), tmp_path / "map.npz")
    loaded = load(tmp_path / "map.npz")
    assert loaded.clusters(X).tolist() == exported.tolist()
    new, kinds = blobs(np.random.default_rng(1))
    assert [loaded.clusters([row])[0] for row in new] == exported[40 * kinds].tolist()
    assert loaded.clusters(som.weights_).min() == 0  # also where no row had landed


def test_kept_clusters_give_way_to_other_settings():
    X, _ = blobs(np.random.default_rng(0))
    som = mapped(X).keep_clusters(X, 5, "ward")
    assert [som.clusters(X, *how).max() + 1 for how in [(), (2,), (None, "valleys")]] == [
        5,
        2,
        3,
    ]
    assert som.keep_clusters(X).clusters_.max() == 2


def test_memory_grows_with_the_units_and_not_their_square():
    X = np.random.default_rng(0).normal(size=(2500, 2))
    som = SOM((50, 50), epochs=0, init=X).fit(X)
    tracemalloc.start()
    som.unit_clusters(X)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 2500**2 * 8 / 3


def test_learning_again_drops_the_kept_clusters():
    X, _ = blobs(np.random.default_rng(0))
    assert not hasattr(mapped(X).keep_clusters(X).fit(X), "clusters_")


def test_after_partial_fit_new_rows_get_no_other_numbers_in_silence(tmp_path):
    X, _ = blobs(np.random.default_rng(0))
    save(mapped(X).keep_clusters(X).partial_fit(X[:20]), tmp_path / "map.npz")
    som = load(tmp_path / "map.npz")
    with pytest.raises(ValueError, match="keep_clusters.* again"):
        som.clusters(X[::10])
    assert som.keep_clusters(X).clusters(X[::10]).tolist() == som.clusters(X)[::10].tolist()


def test_rows_with_gaps_are_clustered():
    random = np.random.default_rng(0)
    X, y = joined(*random.normal(random.normal(0, 4, (3, 1, 8)), 1, (3, 50, 8)))
    X[random.random(X.shape) < 0.1] = np.nan
    assert adjusted_rand_score(y, mapped(X).clusters(X)) > 0.95
