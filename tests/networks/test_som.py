import itertools
import tracemalloc

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from minisom import MiniSom
from numpy.testing import assert_allclose, assert_array_equal
from scipy.spatial.distance import cdist
from sklearn.exceptions import NotFittedError

from softnb import SOM, datasets

IRIS = datasets.iris()[0].to_numpy()
FORMS = list(itertools.product(["rect", "hex"], [False, True]))


def lattice_distances(som):
    """From `positions_` alone; a torus is the sheet beside eight copies of itself."""
    (rows, cols), P = som.shape_, som.positions_
    size = np.array([cols, rows * (np.sqrt(3) / 2 if som.lattice == "hex" and rows > 1 else 1)])
    shifts = itertools.product([-1, 0, 1] if som.toroidal else [0], repeat=2)
    return np.min([cdist(P, P + size * shift) for shift in shifts], axis=0)


def strength(kind, d, r):
    bell = np.exp(-(d**2) / (2 * r**2))
    hat = (1 - d**2 / (2 * r**2)) * bell
    return {"gaussian": bell, "bubble": 1.0 * (d <= r + 1e-9), "mexican_hat": hat}[kind]


def test_online_training_equals_minisoms():
    start = np.random.default_rng(0).uniform(1, 6, (5, 7, 4))
    decays = {
        "decay_function": "linear_decay_to_zero",
        "sigma_decay_function": "linear_decay_to_one",
    }
    peer = MiniSom(5, 7, 4, sigma=3, learning_rate=0.5, **decays)
    peer.get_weights()[:] = start
    peer.train(IRIS, 4 * 150)
    som = SOM((5, 7), radius=(3, 1), learning_rate=(0.5, 0), epochs=4, init=start, shuffle=False)
    assert_allclose(som.fit(IRIS).weights_, peer.get_weights().reshape(35, 4), atol=1e-12, rtol=0)


@pytest.mark.parametrize("kind", ["gaussian", "bubble", "mexican_hat"])
@pytest.mark.parametrize(("lattice", "toroidal"), FORMS)
@pytest.mark.parametrize("shape", [(4, 5), (6, 4), (1, 7), (2, 1)])
def test_every_online_step_follows_the_formula(shape, lattice, toroidal, kind):
    som = SOM(shape, lattice, toroidal, kind, radius=(2, 0.7), epochs=1, random_state=0)
    steps = list(som.steps(IRIS[::5]))
    d, start = lattice_distances(som), np.vstack([IRIS[::5], steps[0].before])
    for step in steps:
        assert step.winner == cdist([step.x], step.before).argmin()
        assert_allclose(step.strengths, strength(kind, d[step.winner], step.radius), atol=1e-12)
        moved = step.before + step.rate * step.strengths[:, None] * (step.x - step.before)
        assert_allclose(step.weights, moved.clip(start.min(0), start.max(0)))


@pytest.mark.parametrize("kind", ["gaussian", "bubble"])
@pytest.mark.parametrize(("lattice", "toroidal"), FORMS)
def test_a_batch_epoch_takes_the_weighted_mean(lattice, toroidal, kind):
    som = SOM((4, 5), lattice, toroidal, kind, radius=(3, 2), epochs=3, algorithm="batch")
    steps = list(som.steps(IRIS))
    assert [step.radius for step in steps] == [3, 2.5, 2]
    for step in steps:
        D = cdist(IRIS, step.before)
        assert_allclose(D[np.arange(150), step.winners], D.min(1))
        H = strength(kind, lattice_distances(som)[step.winners], step.radius)
        assert_allclose(step.weights, H.T @ IRIS / H.sum(0)[:, None])


@given(
    algorithm=st.sampled_from(["online", "batch"]),
    init=st.sampled_from(["pca", "sample", "random"]),
    dtype=st.sampled_from([np.float32, np.float64]),
    limit=st.none() | st.integers(1, 40),
    seed=st.integers(0, 99),
)
def test_steps_and_fit_give_the_same_weights(algorithm, init, dtype, limit, seed):
    X = IRIS[::7].astype(dtype)
    som = SOM((3, 4), epochs=5, algorithm=algorithm, init=init, random_state=seed)
    steps, total = list(som.steps(X, limit=limit)), 5 * (len(X) if algorithm == "online" else 1)
    times = [step.t for step in steps]
    assert times == sorted(set(times)) and times[-1] == total - 1
    assert len(steps) == min(limit or total, total)
    assert_array_equal(steps[-1].weights, som.fit(X).weights_)
    assert som.weights_.dtype == dtype


def test_schedules():
    def rates(**settings):
        return [step.rate for step in SOM((2, 2), epochs=2, **settings).steps(IRIS[:2])]

    assert_allclose(rates(learning_rate=(0.8, 0)), [0.8, 0.6, 0.4, 0.2])
    assert_allclose(rates(learning_rate=(0.8, 0.05), decay="exponential"), [0.8, 0.4, 0.2, 0.1])
    assert_allclose(rates(learning_rate=lambda t, T: t / T), [0, 0.25, 0.5, 0.75])


@pytest.mark.parametrize(("lattice", "toroidal"), FORMS)
@pytest.mark.parametrize("shape", [(4, 5), (6, 4), (1, 7), (2, 2), (4, 1)])
def test_quality_measures_follow_from_positions(shape, lattice, toroidal):
    som = SOM(shape, lattice, toroidal, epochs=1, init="sample", random_state=0).fit(IRIS)
    d, D = lattice_distances(som), cdist(IRIS, som.weights_)
    neighbors = np.isclose(d, 1)
    u = (cdist(som.weights_, som.weights_) * neighbors).sum(1) / neighbors.sum(1)
    assert_allclose(som.u_matrix(), u.reshape(shape))
    assert_allclose(som.u_matrix(expanded=True)[::2, ::2], som.u_matrix())
    first, second = D.argsort(1, kind="stable")[:, :2].T
    assert som.topographic_error(IRIS) == np.mean(d[first, second] > 1.5)
    assert som.quantization_error(IRIS) == pytest.approx(D.min(1).mean())
    expected = (strength("gaussian", d[first], 1.3) * D).sum(1).mean()
    assert som.distortion(IRIS, radius=1.3) == pytest.approx(expected)
    assert som.unit_errors(IRIS) @ som.hits(IRIS) == pytest.approx(D.min(1).sum())


@pytest.mark.parametrize(("lattice", "count"), [("rect", 4), ("hex", 6)])
def test_every_unit_of_a_torus_has_all_its_neighbors(lattice, count):
    edges, _ = SOM((4, 5), lattice, True, epochs=0).fit(IRIS).neighbor_distances()
    assert set(np.bincount(edges.ravel())) == {count}


@pytest.mark.parametrize("rows", [4, 300])
def test_pca_start_lies_in_the_top_plane_around_the_mean(rows):
    rng = np.random.default_rng(0)
    tilt = np.linalg.qr(rng.normal(size=(5, 5)))[0]
    X = rng.normal(size=(rows, 5)) * [9, 4, 1, 0.5, 0.1] @ tilt + 100
    weights = SOM((3, 6), "hex", epochs=0).fit(X).weights_
    axes = np.linalg.svd(X - X.mean(0))[2]
    assert_allclose(weights.mean(0), X.mean(0))
    assert_allclose((weights - X.mean(0)) @ axes[2:].T, 0, atol=1e-9)
    assert abs((weights[5] - weights[0]) @ axes[0]) > 1


@pytest.mark.parametrize("algorithm", ["online", "batch"])
@pytest.mark.parametrize("kind", ["gaussian", "bubble", "mexican_hat"])
@pytest.mark.parametrize(
    "X", [IRIS * [1, 0, 1, 1], IRIS[:1], IRIS[:5], np.ones((9, 3)), IRIS[:, :1]]
)
def test_degenerate_data_trains_to_finite_numbers(X, kind, algorithm):
    som = SOM((4, 5), neighborhood=kind, algorithm=algorithm, random_state=0).fit(X)
    errors = som.quantization_error(X), som.distortion(X), som.topographic_error(X)
    for numbers in (som.weights_, som.u_matrix(), som.unit_errors(X), errors):
        assert np.isfinite(numbers).all()
    assert som.clusters(X, linkage="ward").min() == 0


@pytest.mark.parametrize("algorithm", ["online", "batch"])
def test_data_far_from_the_origin_gives_the_same_map(algorithm):
    near, far = (SOM((4, 5), algorithm=algorithm, random_state=0).fit(IRIS + c) for c in (0, 1e8))
    assert_array_equal(near.predict(IRIS), far.predict(IRIS + 1e8))
    assert far.quantization_error(IRIS + 1e8) == pytest.approx(near.quantization_error(IRIS), 1e-5)


@given(seed=st.integers(0, 999), far=st.sampled_from([1, 1e4, 1e9]), single=st.booleans())
def test_winners_are_exact_even_with_ties_and_a_distant_unit(seed, far, single):
    rng, dtype = np.random.default_rng(seed), np.float32 if single else float
    X, weights = rng.integers(4, size=(50, 3)).astype(dtype), rng.integers(4, size=(40, 3)) * 1.0
    weights[7] *= far
    som = SOM((5, 8), epochs=0, init=weights).fit(X)
    assert_array_equal(som.predict(X), cdist(X, weights).argmin(1))


def test_many_rows_on_a_large_map_need_little_memory():
    X = np.random.default_rng(0).random((200_000, 3))
    som = SOM((50, 50), epochs=0, init="sample", random_state=0).fit(X)
    som.quantization_error(X[:9])
    tracemalloc.start()
    error = som.quantization_error(X)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 50e6
    assert error == pytest.approx(cdist(X[:2000], som.weights_).min(1).mean(), rel=0.05)


def test_the_same_seed_gives_the_same_map_and_touches_nothing():
    X, start = IRIS.copy(), np.asfortranarray(IRIS[:6])
    state = np.random.get_state()[1].copy()  # noqa: NPY002
    first, second = (SOM((2, 3), init=start, random_state=3).fit(X) for _ in range(2))
    SOM((2, 3)).fit(X)
    assert_array_equal(first.weights_, second.weights_)
    assert_array_equal(np.random.get_state()[1], state)  # noqa: NPY002
    assert_array_equal(X, IRIS)
    assert_array_equal(start, IRIS[:6])


@pytest.mark.parametrize(
    ("settings", "X", "message"),
    [
        ({}, [[1, np.nan], [3, np.nan]], "only missing values.*column 1"),
        ({}, pd.DataFrame({"a": [1, np.inf], "b": [1, 2]}), "infinity in row 1, column 'a'"),
        ({}, pd.DataFrame({"a": [1, 2], "kind": ["x", "y"]}), "Column 'kind' holds text"),
        ({}, [[1, "2"], [3, "four"]], "Column 1 holds text, such as 'four'"),
        ({}, pd.DataFrame({"a": [1], "day": pd.Timestamp("2020-01-01")}), "'day' holds text"),
        ({}, [[1e200]], "too large"),
        ({}, np.empty((0, 2)), "0 sample"),
        ({}, [1, 2, 3], "Reshape your data"),
        ({"neighborhood": "gausian"}, IRIS, "'gaussian', 'bubble'.*Did you mean 'gaussian'"),
        ({"shape": (0, 3)}, IRIS, "side of shape"),
        ({"shape": (1000, 1000)}, IRIS, "past the limit"),
        ({"shape": (3, 4), "lattice": "hex", "toroidal": True}, IRIS, "even number of rows"),
        ({"learning_rate": 2}, IRIS, "learning_rate must be a number from 0 to 1"),
        ({"learning_rate": lambda t, T: 0.5 - t}, IRIS, "learning_rate at step 1"),
        ({"learning_rate": (0.5, 0), "decay": "exponential"}, IRIS, "never reaches 0"),
        ({"init": np.zeros((3, 4))}, IRIS, r"need shape \(64, 4\)"),
    ],
)
def test_bad_input_names_its_cause(settings, X, message):
    with pytest.raises(ValueError, match=message):
        SOM(**settings).fit(X)


def test_a_refused_fit_keeps_the_trained_map():
    som = SOM((2, 3), random_state=0).fit(IRIS)
    winners = som.predict(IRIS)
    with pytest.raises(ValueError, match="NaN"):
        som.fit([[np.nan]])
    assert_array_equal(som.predict(IRIS), winners)
    with pytest.raises(NotFittedError):
        SOM().u_matrix()


def test_an_outlier_has_the_highest_error_of_all_rows():
    som = SOM(random_state=0).fit(IRIS)
    errors = som.row_errors(np.vstack([IRIS, [5, 4.4, 6, 0.2]]))
    assert errors.argmax() == 150
    assert_allclose(errors[:150], cdist(IRIS, som.weights_).min(axis=1))


def test_a_sweep_lists_both_errors_for_each_size():
    som = SOM(lattice="hex", random_state=0)
    table, alone = som.sweep_sizes(IRIS, [(2, 3), 9]), SOM((2, 3), "hex", random_state=0).fit(IRIS)
    errors = alone.quantization_error(IRIS), alone.topographic_error(IRIS)
    assert table.iloc[0].tolist() == [(2, 3), 6, *errors, np.mean(alone.hits(IRIS) == 0)]
    assert table["shape"][1] == (1, 9) and not hasattr(som, "weights_")
    usual = som.set_params(toroidal=True).sweep_sizes(IRIS)
    assert len(usual) == 5 and usual["quantization_error"].is_monotonic_decreasing
    with pytest.raises(ValueError, match="shapes must be a list"):
        som.sweep_sizes(IRIS, 8)
    with pytest.raises(ValueError, match="must be a list"):
        som.sweep_sizes(IRIS, (4, 4))


def test_a_step_by_your_own_rule_still_shows_the_winner_and_its_neighbors():
    som = SOM((3, 4), "hex", epochs=1, random_state=0)
    for step in som.steps(IRIS[:9], update=lambda weights, *_: weights + 0.1):
        assert_allclose(step.weights, step.before + 0.1)
        assert_allclose(step.distances, cdist([step.x], step.before)[0])
        d = lattice_distances(som)[step.winner]
        assert_allclose(step.strengths, strength("gaussian", d, step.radius))
