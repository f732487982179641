"""Draw a lattice as cells. Every map goes through here, so a unit is always in the same place."""

from collections.abc import Iterable
from typing import Any

import numpy as np
from matplotlib import colormaps
from matplotlib.axes import Axes
from matplotlib.collections import PolyCollection
from matplotlib.colors import LinearSegmentedColormap
from matplotlib.patches import Patch
from matplotlib.ticker import MaxNLocator
from matplotlib.transforms import offset_copy
from numpy import ndarray as Array

from softnb.networks.lattice import HEX_HEIGHT, Lattice
from softnb.show import style
from softnb.show.style import literal

GRAYS = LinearSegmentedColormap.from_list("lighter is larger", ["#161616", "#f4f4f4"])
PALE_GRAYS = LinearSegmentedColormap.from_list("behind words", ["#b4b4b4", "#fafafa"])
STRENGTHS = LinearSegmentedColormap.from_list("pull", [style.RED, "#f2f2f2", style.BLUE], 255)
EMPTY = (0.95, 0.95, 0.95, 1.0)
MOST_WRITTEN = 16  # on a longer side, a cell is too small for a number
MOST_LISTED = 40
LARGEST_FIGURE = 24  # inches

_SQUARE = np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)]) / 2
_TURNS = np.radians(np.arange(30, 390, 60))
_HEXAGON = np.column_stack([np.cos(_TURNS), np.sin(_TURNS)]) / np.sqrt(3)


def outlines(lattice: Lattice, expanded: bool = False) -> Array:
    """The corners of each unit's cell; `expanded` has a half-size cell between neighbors too."""
    corners = _HEXAGON if lattice.hexagonal else _SQUARE
    if not expanded:
        return lattice.positions[:, None] + corners
    row, col = np.indices((2 * lattice.rows - 1, 2 * lattice.cols - 1)).reshape(2, -1)
    centers = np.column_stack([col, row])
    if lattice.hexagonal:
        centers = np.column_stack([col + np.take([0, 0.5, 1, 0.5], row % 4), row * HEX_HEIGHT])
    return (centers[:, None] + corners) / 2


def board(lattice: Lattice, ax: Axes | None = None, title: str = "", cell: float = 0) -> Axes:
    """Empty axes that fit the lattice, with row 0 on top, as in a printed array.

    A new figure grows, up to the size of a poster, until a cell is `cell` inches wide.
    """
    rows, cols = lattice.rows, lattice.cols
    size = np.minimum(1.3 * cell * np.array([cols, rows]), LARGEST_FIGURE)
    ax = style.axes(ax, tuple(np.maximum(size, (6.5, 1.6) if cols > 3 * rows else (4.2, 3.7))))
    corners = outlines(lattice).reshape(-1, 2)
    (left, top), (right, bottom) = corners.min(axis=0) - 0.06, corners.max(axis=0) + 0.06
    ax.set(xlim=(left, right), ylim=(bottom, top), aspect="equal")
    ax.set(title=title, xlabel="column" if rows > 1 else "unit", ylabel="row" * (rows > 1))
    number_sides(ax, lattice)
    ax.tick_params(length=0)
    ax.spines[:].set_visible(False)
    return ax


def number_sides(ax: Axes, lattice: Lattice) -> None:
    """Label the axes with a few column and row numbers."""
    ax.set_xticks(range(0, lattice.cols, -(-lattice.cols // 5)))
    rows = np.arange(0, lattice.rows * (lattice.rows > 1), -(-lattice.rows // 5))
    ax.set_yticks(lattice.positions[rows * lattice.cols, 1], map(str, rows))


def cells(ax: Axes, lattice: Lattice, expanded: bool = False, **look: Any) -> PolyCollection:
    """A cell for each unit, to be colored with `set_array` or `set_facecolor`."""
    small = max(lattice.rows, lattice.cols) * (1 + expanded) > 30
    edges = {"edgecolors": "face" if small else "white", "linewidths": 0.5}
    drawn = PolyCollection(outlines(lattice, expanded), **{**edges, **look})  # type: ignore[arg-type]
    ax.add_collection(drawn, autolim=False)
    return drawn


def wedges(ax: Axes, lattice: Lattice, widths: Array, lengths: Array, names: Any) -> None:
    """In each cell a wedge for each of `names`, clockwise from the top, and a key to them.

    A unit's `widths` share out the circle, and a length of 1 just fits. Both are (units, names).
    """
    if not ax.collections:  # or else they lie over the map that is there
        cells(ax, lattice, facecolors=[EMPTY])
    units, groups = np.nonzero(widths)
    ends, totals = widths.cumsum(axis=1)[units, groups], widths.sum(axis=1)[units]
    turns = 2 * np.pi * np.linspace(ends - widths[units, groups], ends, 32) / totals
    rims = np.stack([np.sin(turns), -np.cos(turns)]).T * 0.47 * lengths[units, groups, None, None]
    shapes = np.pad(rims, ((0, 0), (1, 0), (0, 0))) + lattice.positions[units, None]
    colors = tints(len(names))[groups]
    ax.add_collection(PolyCollection(shapes, facecolors=colors, lw=0), autolim=False)  # type: ignore
    key(ax, names)


def borders(lattice: Lattice, groups: Array) -> Array:
    """The sides of cells that part two of the units' `groups`, as (sides, 2 ends, 2)."""
    pairs = lattice._replace(toroidal=False).edges()
    ones, others = lattice.positions[pairs[groups[pairs[:, 0]] != groups[pairs[:, 1]]].T]
    side = (others - ones)[:, ::-1] * (1, -1) / (np.sqrt(3) if lattice.hexagonal else 1)
    return np.stack([ones + others - side, ones + others + side], axis=1) / 2


class Outline:
    """An outline around some units' cells, which an explorer can move."""

    def __init__(self, ax: Axes, lattice: Lattice, color: str = style.INK, lw: float = 2) -> None:
        corners = outlines(lattice)
        self.loops = np.hstack([corners, corners[:, :2], corners[:, :1] * np.nan])
        (self.line,) = ax.plot([], [], color=color, lw=lw, zorder=5, clip_on=False, animated=True)

    def show(self, units: Any) -> None:
        self.line.set_data(self.loops[units].reshape(-1, 2).T)


def scale(ax: Axes, lattice: Lattice, drawn: PolyCollection, label: str = "") -> None:
    """A color bar that takes no room from the map, so maps side by side stay the same size."""
    stretch = lattice.cols / lattice.rows
    if flat := stretch > 3:
        bar = ax.inset_axes((0.6, 1 + 0.02 * stretch, 0.4, 0.02 * stretch))
        ax.set_title(ax.get_title(), loc="left", y=1)
        ax.set_title("")
    else:
        bar = ax.inset_axes((1.03, 0.03, 0.045 / min(stretch, 1), 0.94))
    whole = np.asarray(drawn.get_array()).dtype.kind in "iu"
    ticks = MaxNLocator(4, steps=[1, 2, 5, 10], integer=whole)
    where = {"location": "top" if flat else "right", "label": label, "ticks": ticks}
    ax.figure.colorbar(drawn, cax=bar, **where).outline.set_visible(False)  # type: ignore


def write(ax: Axes, lattice: Lattice, drawn: PolyCollection, words: Iterable[str]) -> None:
    """Put each unit's `words` in its cell, in black or white, if the cells are large enough."""
    side = max(lattice.rows, lattice.cols)
    if side > MOST_WRITTEN:
        return
    drawn.update_scalarmappable()
    words, inks = list(words), style.ink_on(drawn.get_facecolor())
    size = min(10, 3.5 + 36 / side) * (0.85 if max(map(len, words)) > 3 else 1)
    font: Any = {"ha": "center", "va": "center_baseline", "size": size}
    for (x, y), word, ink in zip(lattice.positions, words, inks, strict=True):
        if word:
            ax.text(x, y, word, color=ink, in_layout=False, **font)


def tints(count: int) -> Array:
    """A different color for each of `count` groups, and in a last row the color of no group."""
    few = count <= len(style.COLORS)
    colors = style.colors(range(count)) if few else colormaps["turbo"](np.linspace(0, 1, count))
    return np.vstack([colors, EMPTY])


def key(ax: Axes, names: Any) -> None:
    """A legend beside the map, with each group's color from `tints`."""
    if 0 < len(names) <= MOST_LISTED:
        patches = [Patch(color=color) for color in tints(len(names))[:-1]]
        corner: Any = {"loc": "upper left", "bbox_to_anchor": (1, 1), "borderaxespad": 0.2}
        if ax.child_axes:  # A color bar is there already.
            bar, figure = ax.child_axes[0].transAxes, ax.get_figure(root=True)
            corner["bbox_transform"] = offset_copy(bar, figure, x=42, units="points")
        labels, columns = [literal(name) for name in names], 1 + len(names) // 15
        ax.legend(patches, labels, ncols=columns, handlelength=1, handletextpad=0.4, **corner)


def strength_key(ax: Axes, strengths: Any) -> None:
    """If any of `strengths` is negative, a legend below the map for both colors of `STRENGTHS`."""
    if np.min(strengths) < 0:
        patches = [Patch(color=STRENGTHS(0.5 + strength / 2)) for strength in (0.8, -0.3)]
        below = offset_copy(ax.transAxes, ax.get_figure(root=True), y=-26, units="points")
        spot: Any = {"loc": "upper center", "bbox_to_anchor": (0.5, 0), "bbox_transform": below}
        tight: Any = {"handlelength": 1, "columnspacing": 1, "handletextpad": 0.4, "borderpad": 0}
        ax.legend(patches, ["pulled to x", "pushed away"], ncols=2, **spot, **tight)


def place(lattice: Lattice, unit: int) -> str:
    row, col = divmod(unit, lattice.cols)
    return f"unit {unit}" + (f" (row {row}, column {col})" if lattice.rows > 1 else "")
