"""Learning from data that comes in pieces, without keeping the pieces or forgetting them."""

from typing import TYPE_CHECKING, Any, TypeVar

import numpy as np
from numpy import ndarray as Array

from softnb.networks.engine.winners import sums_by_winner, winners
from softnb.networks.gaps import filled

if TYPE_CHECKING:
    from softnb.networks.codebook import Codebook

Model = TypeVar("Model", bound="Codebook")
DRAWS_PER_UNIT = 20


def partial_fit(model: Model, X: Any, y: Any = None) -> Model:
    """Learn from these rows, and keep what was learned before. The first call is `fit`.

    Earlier rows are rehearsed from `summary_`, which has the mean and the number of those that
    each unit stands for. The smaller the new rows' share of all rows, the later in the schedules
    training takes up, and the more gently the units move.
    """
    if not hasattr(model, "weights_"):
        model.fit(X)
        rows = filled(model._rows(X), model.weights_, model.metric_)
        return _summarize(model, rows, np.ones(len(rows)))
    X, weights = model._rows(X), model._weights()
    alike = weights, np.full(len(weights), model.n_rows_seen_ / len(weights))  # after a plain fit
    means, counts = getattr(model, "summary_", alike)
    pool = np.vstack([means, filled(X, weights, model.metric_)], dtype=np.result_type(X, weights))
    mass = np.concatenate([counts, np.ones(len(X))])
    shown = draws(mass, max(len(X), DRAWS_PER_UNIT * len(weights)))
    np.random.default_rng(0).shuffle(shown)

    learner = model._untrained(init=weights)
    with learner._starting():
        trainer = learner._trainer(pool[shown], None)
    trainer.run(first=int(trainer.total * (1 - np.sqrt(len(X) / mass.sum()))))
    model.weights_ = learner.weights_
    if hasattr(model, "clusters_"):
        model.clusters_ = None  # out of date, now that the units have moved
    return _summarize(model, pool, mass)


def draws(mass: Array, count: int) -> Array:
    """`count` positions in `mass`, each as often as its share of the whole asks."""
    return np.searchsorted((mass / mass.sum()).cumsum(), (np.arange(count) + 0.5) / count)


def _summarize(model: Model, rows: Array, mass: Array) -> Model:
    won, units = winners(rows, model.weights_, model.metric_), len(model.weights_)
    sums, _ = sums_by_winner(rows * mass[:, None], won, units)
    counts = np.bincount(won, mass, units)
    model.n_rows_seen_ = round(counts.sum())
    model.summary_ = sums[counts > 0] / counts[counts > 0, None], counts[counts > 0]
    return model
