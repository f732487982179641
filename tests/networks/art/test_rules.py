"""Worked values, and each variant against its equations written out with the search in full."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.datasets import load_breast_cancer, load_digits, load_wine
from sklearn.preprocessing import minmax_scale

from softnb import ART1, ART2, ART2A, FuzzyART

BITS = np.array([[1, 1, 0, 0], [0, 0, 0, 1], [1, 0, 0, 0], [0, 0, 1, 1]])
quick = settings(max_examples=60, deadline=None, derandomize=True, database=None)
shapes = st.tuples(st.integers(1, 20), st.sampled_from([1, 3, 6, 64, 70]))
bit_tables = arrays(np.int64, shapes, elements=st.integers(0, 1), fill=st.nothing())
tables = arrays(float, shapes, elements=st.integers(0, 16).map(lambda n: n / 16))
vigilances = st.integers(0, 10).map(lambda n: n / 10)
norm = np.linalg.norm


def N(v):
    return v / norm(v) if v.any() else v


def in_full(X, vigilance, choice, match, learn, create, new_choice=lambda x: 0):
    """Enable every unit; choose; test; reset and choose again; learn or create."""
    W, labels, resets = [], [], []
    for x in X:
        enabled, winner = list(range(len(W))), -1
        resets.append([])
        while x.any() and winner < 0:
            best = max(enabled, key=lambda unit: choice(x, W[unit]), default=None)
            if best is None or choice(x, W[best]) < new_choice(x):
                winner = len(W)
                W.append(create(x))
            elif match(x, W[best]) >= vigilance:
                winner = best
                W[best] = learn(x, W[best])
            else:
                enabled.remove(best)
                resets[-1].append(best)
        labels.append(winner)
    return labels, resets, np.array(W)


def assert_same(model, X, expected):
    labels, resets, weights = expected
    steps = list(model.steps(X))
    assert [step.winner for step in steps] == labels == model.labels_.tolist()
    assert [step.resets for step in steps] == resets
    assert_allclose(model.weights_.ravel(), weights.ravel(), atol=1e-9)


def test_art1_worked_example():
    assert ART1(0.4).fit(BITS).labels_.tolist() == [0, 1, 0, 1]
    model = ART1(0.7).fit(BITS)
    assert model.labels_.tolist() == [0, 1, 0, 2]
    assert model.weights_.tolist() == [[1, 0, 0, 0], [0, 0, 0, 1], [0, 0, 1, 1]]


def test_art1_tries_the_next_unit_after_a_reset():
    X = [[1, 0, 0, 0, 0, 0, 0], [0, 1, 1, 1, 1, 1, 1], [1, 1, 1, 1, 0, 0, 0]]
    step = list(ART1(0.75).steps(X))[-1]
    assert (step.resets, step.winner, step.outcome) == ([0], 1, "resonance")
    assert_allclose(step.choices, [1 / 2, 3 / 7])
    assert_allclose(step.matches, [1 / 4, 3 / 4])  # over the input's ones; equality passes


@pytest.mark.parametrize(("theta", "expected"), [(0.7, [10, 0]), (0.1, [8, 6])])
def test_art2_worked_example(theta, expected):
    model = ART2(0.9, theta=theta, learning_rate=0.6).fit([[0.8, 0.6]])
    assert_allclose(model.weights_, [expected], atol=1e-6)
    assert_allclose(model.bottom_up_, [expected], atol=1e-6)


def test_art2_input_layer():
    layer = ART2(theta=0.7).input_layer([0.8, 0.6])
    assert_allclose([layer["u"], layer["p"], layer["q"]], [[1, 0]] * 3)
    assert_allclose(layer["w"], [10.8, 0.6])
    assert_allclose(layer["x"], [0.99846, 0.05547], atol=1e-5)
    assert_allclose(layer["v"], [10.99846, 0], atol=1e-5)
    assert_allclose(ART2(theta=0.7).input_layer([0.8, 0.6], cycles=1)["v"], [0.8, 0])
    assert_allclose(ART2(theta=0.7).input_layer([0.8, 0.6], 3, top_down=[0, 10])["p"], [1, 9])


def test_art2a_worked_example():
    X, options = [[0.8, 0.6], [0.6, 0.8]], {"theta": 0.1, "alpha": 0.5, "learning_rate": 0.5}
    assert_allclose(ART2A(0.95, **options).fit(X).weights_, [[0.707107] * 2], atol=1e-6)
    assert_allclose(ART2A(0.97, **options).fit(X).weights_, X)


def test_fuzzy_art_worked_example():
    model = FuzzyART(0.75).fit([[0.1, 0.2], [0.3, 0.3], [0.8, 0.9], [0.2, 0.25], [0.7, 0.6]])
    assert model.labels_.tolist() == [0, 0, 1, 0, 1]
    assert_allclose(model.weights_, [[0.1, 0.2, 0.7, 0.7], [0.7, 0.6, 0.2, 0.1]])
    assert_allclose(model.boxes(), [[[0.1, 0.2], [0.3, 0.3]], [[0.7, 0.6], [0.8, 0.9]]])


@pytest.mark.parametrize("vigilance", [0.3, 0.6, 0.85])
@pytest.mark.parametrize("load", [load_wine, load_breast_cancer, load_digits])
def test_fuzzy_art_equals_artlib(load, vigilance):
    peers = pytest.importorskip("artlib.optimized.backends.cpp.FuzzyART", reason="Linux only")
    X = load().data[:600]
    X = X / 16 if load is load_digits else minmax_scale(X).clip(0, 1)
    peer = peers.FuzzyART(rho=vigilance, alpha=0.001, beta=1.0).fit(np.hstack([X, 1 - X]))
    model = FuzzyART(vigilance).fit(X)
    assert_array_equal(model.labels_, peer.labels_)
    assert_allclose(model.weights_, peer.W)


@quick
@given(bit_tables, vigilances, st.sampled_from([1.5, 2, 10]))
def test_art1_follows_its_equations(X, vigilance, L):
    expected = in_full(
        X,
        vigilance,
        choice=lambda x, w: (x & w).sum() / (L - 1 + w.sum()),
        match=lambda x, w: (x & w).sum() / x.sum(),
        learn=lambda x, w: x & w,
        create=lambda x: x,
    )
    assert_same(ART1(vigilance, L=L), X, expected)


@quick
@given(tables, vigilances, st.sampled_from([1, 0.25]))
def test_fuzzy_art_follows_its_equations(X, vigilance, rate):
    expected = in_full(
        np.hstack([X, 1 - X]),
        vigilance,
        choice=lambda x, w: np.minimum(x, w).sum() / (0.001 + w.sum()),
        match=lambda x, w: np.minimum(x, w).sum() / x.sum(),
        learn=lambda x, w: rate * np.minimum(x, w) + (1 - rate) * w,
        create=lambda x: x,
    )
    assert_same(FuzzyART(vigilance, learning_rate=rate), X, expected)


@pytest.mark.parametrize(("vigilance", "alpha"), [(0.9, 0), (0.7, 0.2), (0.3, 0.37)])
def test_art2a_follows_its_equations(vigilance, alpha):
    X, theta = np.random.default_rng(0).random((80, 7)) ** 2, 0.15
    expected = in_full(
        [N(np.where(N(x) < theta, 0, x)) for x in X],
        vigilance,
        choice=np.dot,
        match=np.dot,
        learn=lambda x, w: N(0.3 * N(np.where(w > theta, x, 0)) + 0.7 * w),
        create=lambda x: x,
        new_choice=lambda x: alpha * x.sum(),
    )
    assert_same(ART2A(vigilance, theta=theta, alpha=alpha, learning_rate=0.3), X, expected)


@pytest.mark.parametrize(("vigilance", "iterations"), [(0.97, 1), (0.97, 20), (0.8, 40)])
def test_art2_follows_its_equations(vigilance, iterations):
    X, start = 3 * np.random.default_rng(1).random((25, 4)) ** 2, 0.8 / (0.1 * 2)
    a, b, c, d, theta, rate = 10, 8, 0.1, 0.9, 0.2, 0.6

    def cycle(s, v, top_down):
        u = N(v)
        x, q = N(s + a * u), N(u + d * top_down)
        return u, np.where(x < theta, 0, x) + b * np.where(q < theta, 0, q)

    def settle(s):
        return cycle(s, cycle(s, 0 * s, 0)[1], 0)

    def match(s, z):
        u = N(settle(s)[1])
        p = u + d * z[0]
        return norm(u + c * p) / (norm(u) + c * norm(p))

    def learn(s, z):
        u, v = cycle(s, settle(s)[1], z[0])
        for _ in range(iterations):
            z = rate * d * u + (1 + rate * d * (d - 1)) * z
            u, v = cycle(s, v, z[0])
        return z

    labels, resets, Z = in_full(
        X,
        vigilance,
        choice=lambda s, z: z[1] @ settle(s)[0],
        match=match,
        learn=learn,
        create=lambda s: learn(s, np.array([[0] * 4, [start] * 4])),
        new_choice=lambda s: start * settle(s)[0].sum(),
    )
    model = ART2(vigilance, theta=theta, iterations=iterations, b=b, start=0.8)
    assert_same(model, X, (labels, resets, Z[:, 0]))
    assert_allclose(model.bottom_up_, Z[:, 1], atol=1e-9)


@quick
@given(st.tuples(st.just(ART1), bit_tables) | st.tuples(st.just(FuzzyART), tables), vigilances)
def test_prototypes_only_shrink_and_only_the_winners(case, vigilance):
    kind, X = case
    for step in kind(vigilance, epochs=2).steps(X):
        old = step.weights[: len(step.before)]
        assert (old <= step.before).all()
        assert set(np.flatnonzero((old != step.before).any(axis=1))) <= {step.winner}


@quick
@given(st.sampled_from([ART1, ART2, ART2A, FuzzyART]), tables, vigilances)
def test_an_accepted_input_met_the_vigilance(kind, X, vigilance):
    for step in kind(vigilance).steps(X > 0.5 if kind is ART1 else X):
        assert (step.matches[step.resets] < vigilance).all()
        assert np.isfinite(step.weights).all()
        assert len(step.weights) == len(step.before) + (step.outcome == "new")
        if step.outcome == "resonance":
            assert step.matches[step.winner] >= vigilance - 1e-12


@quick
@given(st.tuples(st.just(ART1), bit_tables) | st.tuples(st.just(FuzzyART), tables), vigilances)
def test_repeated_presentation_settles(case, vigilance):
    kind, X = case
    model = kind(vigilance, epochs=X.shape[1] + 1).fit(X)
    weights, labels = model.weights_.copy(), model.predict(X)
    assert_array_equal(model.partial_fit(X).weights_, weights)
    assert_array_equal(model.labels_, labels)
