"""Explorers that run on any table."""

from copy import copy
from functools import lru_cache
from typing import Any

import numpy as np
from matplotlib.figure import Figure

from softnb.data.wording import counted
from softnb.networks.clusters import LINKAGES, MOST_CLUSTERS
from softnb.networks.engine import inputs
from softnb.networks.som import SOM
from softnb.show import style, text
from softnb.show.controls import menu, slider
from softnb.show.own_data_plots import distance_shares
from softnb.show.player import Film, Player
from softnb.show.som_groups import class_panel, cluster_borders, cluster_map
from softnb.show.som_values import hits, u_matrix

__all__ = ["table_clusters", "table_scaling"]

SCALINGS = ["none", "standard", "0 to 1"]
MOST_ROWS = 2000  # An explorer answers at once, so it samples a long table.


def table_scaling(X: Any, y: Any = None) -> Player:
    """What each feature adds to the distance, and the map that results, for each scaling."""
    import pandas as pd

    from softnb.data.project import suggest_shape

    rows, some = inputs.rows(X), _sample(len(X))
    if y is not None:
        y = np.asarray(y)
        if y.shape != (len(rows),):
            raise ValueError(f"y has shape {y.shape}, but each of {len(rows)} rows needs a label.")
        labeled = np.flatnonzero(pd.notna(y))
        some = labeled[_sample(len(labeled))]
        y = y[some]
    rows, columns = rows[some], getattr(X, "columns", None)
    shape = suggest_shape(_scaled(rows, "standard"))

    def build(figure: Figure, scaling: str, seed: int) -> Film:
        Z = _scaled(rows, scaling)
        som = SOM(shape, "hex", algorithm="batch", init="sample", random_state=seed).fit(Z)
        left, right = style.side_by_side(figure, 1, 1.6, left=0.22, right=0.87)
        distance_shares(pd.DataFrame(Z, columns=columns), left)
        variances = Z.var(axis=0)
        share = f"{variances.max() / (variances.sum() or 1):.1%}"
        lines = [("Distance", f"The loudest feature makes {share} of it.")]
        if y is None:
            hits(som, Z, right)
        else:
            class_panel(som, Z, y, right)
            agree = pd.crosstab(som.predict(Z), y).max(axis=1).sum()
            lines.append(("Map", f"{len(Z) - agree} rows fall on a unit of another class."))
        return _still(text.stages(f"Scaling: {scaling}", *lines))

    controls = {"scaling": menu("Scaling", SCALINGS), "seed": slider("Seed", range(10), 0)}
    return Player(build, controls, "Each feature's share of the distance, beside the map.")


def table_clusters(
    X: Any, n_clusters: int | None = None, linkage: str | None = None, som: SOM | None = None
) -> Player:
    """A map's U-matrix beside the clusters cut from it. `X` is already scaled.

    It opens on `som`, if one is given. The others on its menu differ from it only in their seed.
    """
    from sklearn.base import clone

    from softnb.data.project import suggest_shape

    rows = X if som is not None else inputs.rows(X, gaps=True)
    model = som or SOM(suggest_shape(rows), "hex", random_state=0).fit(rows)
    maps = ["yours" if som else "the first", *(f"another seed ({n})" for n in range(1, 8))]

    @lru_cache(len(maps))
    def trained(which: int) -> SOM:
        return clone(model).set_params(random_state=100 + which).fit(rows) if which else model

    def build(figure: Figure, which: str, clusters: int | str, linkage: str) -> Film:
        cut = copy(trained(maps.index(which)))  # Cutting it must not change the caller's map.
        most = int(np.count_nonzero(cut.hits(rows)))
        cut.keep_clusters(rows, min(clusters, most) if isinstance(clusters, int) else None, linkage)
        left, right = style.side_by_side(figure, 1, 1, right=0.87, wspace=0.5)
        cluster_borders(cut, rows, ax=u_matrix(cut, ax=left), numbered=False)
        cluster_map(cut, rows, ax=right)
        sizes = np.bincount(cut.clusters(rows))
        heading = f"{counted(len(sizes), 'cluster')}, by {linkage}"
        lines = [("Rows in each", ", ".join(map(str, sizes)))]
        if len(sizes) == 1:
            lines.append(("No sure gap", "Groups may still overlap: choose a number, or ward."))
        return _still(text.stages(heading, *lines))

    counts = sorted({*range(2, MOST_CLUSTERS + 1), int(n_clusters or 2)})
    controls = {
        "which": menu("Map", maps),
        "clusters": menu("Clusters", ["as found", *counts], n_clusters),
        "linkage": menu("Cut by", LINKAGES, linkage),
    }
    return Player(build, controls, "A U-matrix beside the clusters cut from its map.", (7.8, 3))


def _sample(count: int) -> np.ndarray:
    return np.sort(np.random.default_rng(0).permutation(count)[:MOST_ROWS])


def _scaled(rows: np.ndarray, scaling: str) -> np.ndarray:
    from sklearn.preprocessing import minmax_scale, scale

    return {"none": np.array, "standard": scale, "0 to 1": minmax_scale}[scaling](rows)


def _still(html: str) -> Film:
    return Film([None], lambda _: None, lambda _: html)
