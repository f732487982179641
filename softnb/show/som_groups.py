"""Maps that show who is in each unit: its class, its cluster, its rows, or its weights."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection
from numpy import ndarray as Array

from softnb import checks
from softnb.networks.engine.winners import winners
from softnb.show import plane, style
from softnb.show import som_cells as cells
from softnb.show.plane import fitted
from softnb.show.som_values import u_matrix
from softnb.show.style import literal

__all__ = ["class_panel", "class_pies", "cluster_borders", "cluster_map", "color_map", "row_names"]

LONGEST_NAME = 16  # characters
FONT, LETTER, LINE = 8, 0.6, 1.15  # points, and a letter's width and a line's height in those


def class_panel(
    som: Any, X: Any = None, y: Any = None, ax: Axes | None = None, title: str = "Classes"
) -> Axes:
    """Each unit in the color of the commonest class among its rows; gray if it wins none.

    A unit that wins several classes shows its rows as "of that class : of others". A fitted
    SOMClassifier needs no `X` and `y`, and shows the class that each unit predicts. A row whose
    label is missing is left out.
    """
    model, som = som, fitted(som)
    if X is None and model is som:
        raise ValueError("A SOM knows no classes. Pass X and y too, or a fitted SOMClassifier.")
    if model is not som:
        classes, groups = model.classes_, model.votes_.argmax(axis=1)
    words = [""] * len(som.weights_)
    if X is not None:
        won = som.predict(X)
        names, codes = plane.classes_of(y, len(won))
        won, codes = won[codes >= 0], codes[codes >= 0]
        if model is som:
            classes, groups = names, majorities(won, codes, len(words))
        agree = classes[groups[won]] == names[codes]
        right, wrong = (np.bincount(won[rows], minlength=len(words)) for rows in (agree, ~agree))
        words = [f"{r}:{w}" if w else "" for r, w in zip(right, wrong, strict=True)]
    return _grouped(som, groups, classes, words, ax, title)


def class_pies(som: Any, X: Any, y: Any, ax: Axes | None = None, title: str = "Classes") -> Axes:
    """A pie in each unit, cut by its rows' classes, with an area in proportion to their number."""
    som, won = fitted(som), fitted(som).predict(X)
    names, codes = plane.classes_of(y, len(won))
    votes = _votes(won[codes >= 0], codes[codes >= 0], len(som.weights_))
    sizes = np.sqrt(votes.sum(axis=1, keepdims=True) / max(votes.sum(axis=1).max(), 1))
    ax = cells.board(som.lattice_, ax, title, cell=0.35)
    cells.wedges(ax, som.lattice_, votes, np.broadcast_to(sizes, votes.shape), names)
    return ax


def cluster_map(
    som: Any,
    X: Any,
    n_clusters: int | None = None,
    linkage: str | None = None,
    ax: Axes | None = None,
    title: str = "Clusters",
) -> Axes:
    """Each unit in the color of its cluster in `som.unit_clusters`; gray if it wins no row."""
    groups = fitted(som).unit_clusters(X, n_clusters, linkage)
    names = [f"cluster {k}" for k in range(groups.max() + 1)]
    return _grouped(fitted(som), groups, names, [""] * len(groups), ax, title)


def cluster_borders(
    som: Any,
    X: Any,
    n_clusters: int | None = None,
    linkage: str | None = None,
    ax: Axes | None = None,
    numbered: bool = True,
) -> Axes:
    """The clusters of `som.unit_clusters`, outlined and `numbered`, over the U-matrix.

    If `ax` already shows the map, they are drawn over that instead. A unit that wins no row goes
    with the most similar unit that does.
    """
    som, lattice = fitted(som), fitted(som).lattice_
    groups = som.unit_clusters(X, n_clusters, linkage)
    live = np.flatnonzero(groups >= 0)
    groups = groups[live[winners(som.weights_, som.weights_[live], som.metric_)]]
    if ax is None or not ax.collections:
        ax = u_matrix(som, ax=ax)
    sides = list(cells.borders(lattice, groups))
    for color, width in [("white", 3.8), (style.INK, 1.8)]:  # The pair shows on any color.
        look: Any = {"color": color, "lw": width, "capstyle": "round", "zorder": 2}
        ax.add_collection(LineCollection(sides, **look), autolim=False)
    badge = {"boxstyle": "circle,pad=0.2", "fc": "white", "ec": style.INK}
    for k in np.unique(groups) if checks.flag("numbered", numbered) else []:
        x, y = _heart(som, live[groups[live] == k])
        ax.text(x, y, str(k), ha="center", va="center_baseline", size=FONT, bbox=badge)
    return ax


def _heart(som: Any, units: Array) -> Array:
    """A corner of the most typical unit's cell, where a number hides no name and no pie."""
    weights = som.weights_[units]
    typical = units[np.linalg.norm(weights - weights.mean(axis=0), axis=1).argmin()]
    corners = cells.outlines(som.lattice_)[typical]
    distances = np.linalg.norm(corners[:, None] - som.positions_[units], axis=2)
    return corners[(distances < 1).sum(axis=1).argmax()]  # the one that most of them share


def row_names(
    som: Any, X: Any, names: Any = None, ax: Axes | None = None, title: str = "", most: int = 3
) -> Axes:
    """Each row's name in the cell of its winner, over a pale U-matrix or the map that `ax` shows.

    `names` is by default the index of `X`. A cell has `most` lines, and counts what is left over.
    """
    som, lattice, won = fitted(som), fitted(som).lattice_, fitted(som).predict(X)
    names = list(getattr(X, "axes", [range(len(won))])[0] if names is None else names)
    if len(names) != len(won):
        raise ValueError(f"X has {len(won)} rows but there are {len(names)} names.")
    lists = _listed(names, won, checks.whole("most", most, 1))
    letters = max(len(line) for lines in lists.values() for line in lines)
    room = max(LETTER * letters, LINE * max(map(len, lists.values())) / 0.8)  # for a font of 1
    if ax is None or not ax.collections:
        ax = cells.board(lattice, ax, cell=room * FONT / 72)
        u_matrix(som, ax=ax, title=title, cmap=cells.PALE_GRAYS, edgecolors="white")
    ax.apply_aspect()
    cell = 72 * ax.bbox.width / ax.figure.dpi / np.ptp(ax.get_xlim())  # in points
    backing = {"fc": "white", "alpha": 0.7, "lw": 0, "pad": 0.5}
    font: Any = {"size": np.clip(cell / room, 4, FONT), "linespacing": LINE, "bbox": backing}
    for unit, lines in lists.items():
        x, y = lattice.positions[unit]
        ax.text(x, y, literal("\n".join(lines)), ha="center", va="center", **font)
    return ax


def _listed(names: list[Any], won: Array, most: int) -> dict[int, list[str]]:
    """The lines to write in each unit that wins a row."""
    lists: dict[int, list[str]] = {}
    for unit, name in zip(won.tolist(), map(str, names), strict=True):
        short = name if len(name) <= LONGEST_NAME else name[: LONGEST_NAME - 1] + "…"
        lists.setdefault(unit, []).append(short)
    for lines in lists.values():
        if len(lines) > most:
            lines[most - 1 :] = [f"+{len(lines) - most + 1}"]
    return lists


def color_map(som: Any, ax: Axes | None = None, title: str = "") -> Axes:
    """A map of red, green and blue from 0 to 1, with each unit in the color of its weights."""
    weights, lattice = fitted(som).weights_, fitted(som).lattice_
    if weights.shape[1] != 3:
        raise ValueError(f"Colors need 3 features (red, green, blue), not {weights.shape[1]}.")
    if weights.max() > 2:
        raise ValueError(f"Colors run from 0 to 1, not to {weights.max():.0f}. Divide by 255.")
    ax = cells.board(lattice, ax, title)
    cells.cells(ax, lattice, facecolors=np.clip(weights, 0, 1), edgecolors="face")
    return ax


def majorities(won: Array, codes: Array, units: int) -> Array:
    """The commonest code among each unit's rows, or −1 if it has none."""
    votes = _votes(won, codes, units)
    return np.where(votes.any(axis=1), votes.argmax(axis=1), -1)


def _votes(won: Array, codes: Array, units: int) -> Array:
    votes = np.zeros((units, codes.max(initial=0) + 1), int)
    np.add.at(votes, (won, codes), 1)
    return votes


def _grouped(som: Any, groups: Array, names: Any, words: Any, ax: Axes | None, title: str) -> Axes:
    ax = cells.board(som.lattice_, ax, title)
    drawn = cells.cells(ax, som.lattice_, facecolors=cells.tints(len(names))[groups])
    cells.write(ax, som.lattice_, drawn, words)
    cells.key(ax, names)
    return ax
