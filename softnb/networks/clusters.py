"""Cutting a trained map into clusters. Each function is a method of `SOM`."""

from typing import Any

import numpy as np
from numpy import ndarray as Array
from sklearn.utils import check_array

from softnb import checks

LINKAGES = ("valleys", "ward", "average", "single", "complete")
MOST_CLUSTERS = 12  # that the silhouette chooses among
MOST_SCORED = 2000  # The silhouette compares every row with every other,
MAX_MERGED_UNITS = 20_000  # and merging compares every unit with every other.
FEWEST_ROWS = 6  # Two clusters need three rows each.
_SCIPY_METRICS = {"euclidean": "euclidean", "manhattan": "cityblock", "cosine": "sqeuclidean"}


def row_clusters(
    som: Any, X: Any, n_clusters: int | None = None, linkage: str | None = None
) -> Array:
    """A cluster label for each row: that of its winner in `unit_clusters`."""
    return unit_clusters(som, X, n_clusters, linkage)[som.predict(X)]


def unit_clusters(
    som: Any, X: Any, n_clusters: int | None = None, linkage: str | None = None
) -> Array:
    """A cluster label for each unit, or −1 if it wins no row of `X`.

    By default the clusters are those that `keep_clusters` kept, or else the map's "valleys": as
    many as the rows prove, which may be one. To reach a given `n_clusters`, Ward's method splits
    or joins the valleys. "ward", "average", "single" and "complete" merge the closest units, and
    take the number with the best of the `silhouettes`, or for "single" the widest gap.
    """
    live, won = np.unique(som.predict(X), return_inverse=True)
    if n_clusters is not None:
        checks.whole(f"n_clusters ({len(live)} units win)", n_clusters, 1, len(live))
    labels = np.full(len(som.weights_), -1)
    if n_clusters is None and linkage is None and hasattr(som, "clusters_"):
        if som.clusters_ is None:
            raise ValueError(
                "The map has learned since its clusters were kept, so their numbers no longer "
                "hold. Call som.keep_clusters(table) again, with rows of every kind."
            )
        labels[live] = som.clusters_[live]
    elif linkage is None or checks.option("linkage", linkage, LINKAGES) == "valleys":
        labels[live] = _by_valleys(som, X, live, won, n_clusters)
    else:
        tree = _merges(som, _points(som, som.weights_[live]), linkage)
        counts = np.arange(2, min(MOST_CLUSTERS, len(live) - 1) + 1)
        if n_clusters is None and linkage == "single" and len(counts):
            n_clusters = int(counts[(tree[1 - counts, 2] - tree[-counts, 2]).argmax()])
        elif n_clusters is None:
            scores = silhouettes(som, X, linkage)
            n_clusters = max(scores, key=scores.__getitem__)
        labels[live] = _cut(tree, n_clusters)
    return labels


def keep_clusters(
    som: Any, X: Any, n_clusters: int | None = None, linkage: str | None = None
) -> Any:
    """Cut the map, keep each unit's cluster in `clusters_`, and return the map.

    From then on `clusters(rows)` gives any rows these numbers, also after `save` and `load`,
    until the map learns again; after `partial_fit` it asks for a new cut. A unit that wins no row
    of `X` joins the nearest that does.
    """
    from sklearn.metrics import pairwise_distances_argmin

    labels = unit_clusters(som, X, n_clusters, "valleys" if linkage is None else linkage)
    points, live = _points(som, som.weights_), labels >= 0
    nearest = pairwise_distances_argmin(points, points[live])
    som.clusters_ = np.where(live, labels, labels[live][nearest])
    return som


def silhouettes(som: Any, X: Any, linkage: str = "ward") -> dict[int, float]:
    """The rows' mean silhouette for each number of clusters from 2 to 12.

    Rows are scored, not units: a dense cluster may have many rows and only one unit.
    """
    from scipy.spatial.distance import squareform
    from sklearn.metrics import silhouette_score

    live, won = np.unique(som.predict(X), return_inverse=True)
    rows, units = _rows(som, X, live[won]), _points(som, som.weights_[live])
    some = np.random.default_rng(0).permutation(len(rows))[:MOST_SCORED]
    counts = range(2, min(MOST_CLUSTERS, len(live), len(some) - 1) + 1)
    if checks.option("linkage", linkage, LINKAGES) == "valleys":
        valley = _valleys(rows, units, won)
        cuts = [_regrouped(som, units, valley, count) for count in counts]
    else:
        tree = _merges(som, units, linkage)
        cuts = [_cut(tree, count) for count in counts]
    distances = squareform(_distances(som, rows[some]))
    scores = {
        count: float(silhouette_score(distances, cut[won[some]], metric="precomputed"))
        for count, cut in zip(counts, cuts, strict=True)
        if np.ptp(cut[won[some]])
    }
    return scores or {min(len(live), 2): 0.0}


def _by_valleys(som: Any, X: Any, live: Array, won: Array, n_clusters: int | None) -> Array:
    if n_clusters is None and len(won) < FEWEST_ROWS:
        raise ValueError(
            f"Finding clusters takes at least {FEWEST_ROWS} rows, not {len(won)}. Give "
            "n_clusters, or, if these are new rows, first call keep_clusters on the whole table."
        )
    units = _points(som, som.weights_[live])
    valley = _valleys(_rows(som, X, live[won]), units, won)
    return valley if n_clusters is None else _regrouped(som, units, valley, n_clusters)


def _valleys(rows: Array, units: Array, won: Array) -> Array:
    from softnb.networks.valleys import valleys

    return _renumbered(valleys(rows, units, won))


def _regrouped(som: Any, units: Array, valley: Array, count: int) -> Array:
    """Exactly `count` clusters, by Ward's method, which joins whole valleys or splits them."""
    members = np.eye(valley.max() + 1)[valley]
    if count <= members.shape[1]:
        points = (members.T @ units / members.sum(axis=0)[:, None])[valley]
    else:  # Further features hold the valleys apart.
        points = np.hstack([units, members * len(units) * np.ptp(units, axis=0).sum()])
    return _cut(_merges(som, points, "ward"), count)


def _merges(som: Any, points: Array, linkage: str) -> Array:
    """The order in which the points merge, as scipy lists it."""
    from scipy.cluster import hierarchy

    checks.whole("The number of units to merge", len(points), 1, MAX_MERGED_UNITS)
    if len(points) == 1:
        return np.empty((0, 4))
    return hierarchy.linkage(_distances(som, points), linkage)


def _cut(tree: Array, count: int) -> Array:
    """Each point's cluster, once the merges have left `count` of them."""
    points = len(tree) + 1
    cluster = np.arange(2 * points - 1)
    for merge in reversed(range(points - count)):
        cluster[tree[merge, :2].astype(int)] = cluster[points + merge]
    return _renumbered(cluster[:points])


def _renumbered(labels: Array) -> Array:
    """The same groups, numbered from 0 in the order in which they first appear."""
    _, first, codes = np.unique(labels, return_index=True, return_inverse=True)
    return first.argsort().argsort()[codes]


def _distances(som: Any, points: Array) -> Array:
    from scipy.spatial.distance import pdist

    return pdist(points, _SCIPY_METRICS[som.metric_])


def _rows(som: Any, X: Any, winners: Array) -> Array:
    """The rows as points, with each gap filled from the row's winner."""
    rows = check_array(X, dtype=float, ensure_all_finite=False)
    gaps = np.isnan(rows)
    return _points(som, np.where(gaps, som.weights_[winners], rows) if gaps.any() else rows)


def _points(som: Any, vectors: Array) -> Array:
    """Vectors as the map's metric sees them: under the cosine, only their direction counts."""
    lengths = np.linalg.norm(vectors, axis=1, keepdims=True) if som.metric_ == "cosine" else 1
    return np.asarray(vectors, float) / np.where(lengths, lengths, 1)
