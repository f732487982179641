"""Putting a map's units where the data needs them: move them, add more, or try other sizes."""

from copy import deepcopy
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy import ndarray as Array
from sklearn.base import clone

from softnb import checks
from softnb.networks.engine import inputs
from softnb.networks.pieces import draws

if TYPE_CHECKING:
    from softnb.networks.som import SOM


def sweep_sizes(som: "SOM", X: Any, shapes: Any = None) -> Any:
    """Train a copy of the map at each of `shapes`, and return a DataFrame with a row for each.

    It has `shape`, `units`, `quantization_error`, `topographic_error`, and `empty`, the share of
    units that win no row. By default the maps are square, and their sides go from half to twice
    that of a map with 5 √rows units.
    """
    from pandas import DataFrame

    if shapes is None:
        usual = (5 * len(inputs.rows(X, gaps=True)) ** 0.5) ** 0.5
        step = 2 if som.toroidal else 1  # a hexagonal torus needs an even side
        sides = np.unique(step * np.ceil(usual * np.geomspace(0.5, 2, 5) / step).astype(int))
        shapes = [(side, side) for side in sides.tolist()]
    is_one_shape = isinstance(shapes, tuple) and all(map(np.isscalar, shapes))
    if is_one_shape or not np.iterable(shapes) or not (shapes := list(shapes)):
        raise ValueError(f"shapes must be a list such as [(4, 4), (8, 8)], not {shapes!r}.")
    maps = (clone(som).set_params(shape=shape).fit(X) for shape in shapes)
    return DataFrame(
        {
            "shape": each.shape_,
            "units": len(each.weights_),
            "quantization_error": each.quantization_error(X),
            "topographic_error": each.topographic_error(X),
            "empty": np.mean(each.hits(X) == 0),
        }
        for each in maps
    )


def refined(som: "SOM", X: Any, rounds: int = 8) -> "SOM":
    """A copy of the map, with the same units moved so that their errors are more even.

    Each round trains on, and shows a row more often if its winner's mean error is above
    average, which draws units toward it. The most even map seen is the one returned.
    """
    X, result = som._rows(X), deepcopy(som)
    result.__dict__.pop("clusters_", None)
    gently = {"radius": som.radius_, "learning_rate": (0.2, 0.01), "algorithm": "online"}
    trial = som._untrained(**gently, shuffle=True, epochs=0, init=som._weights()).fit(X)
    shares, count = np.ones(len(X)), max(len(X), 40 * len(som.weights_))
    errors = trial.unit_errors(X)
    least = errors[trial.hits(X) > 0].std()
    for _ in range(checks.whole("rounds", rounds, 1)):
        if least == 0 or not errors.any():
            break
        shares *= np.sqrt(errors[trial.predict(X)] / errors.mean()).clip(0.1)
        shares /= shares.sum()
        shown = draws(shares, count)
        errors = trial.set_params(epochs=1, init=trial.weights_).fit(X[shown]).unit_errors(X)
        if (spread := errors[trial.hits(X) > 0].std()) < least:
            least, result.weights_ = spread, trial.weights_
    return result


def grown(som: "SOM", X: Any, lines: int = 1) -> "SOM":
    """A larger map, with `lines` more rows or columns where the error was highest.

    Each goes between the unit with the highest total error and its most distant neighbor, and
    the map then trains again with a small radius.
    """
    for _ in range(checks.whole("lines", lines, 1)):
        sheet = _with_line(som, int(som.unit_errors(X, total=True).argmax()))
        gently = {"radius": (1.0, min(som.radius_, 1.0) or 0.01), "learning_rate": (0.2, 0.01)}
        som = som._untrained(shape=sheet.shape[:2], init=sheet, **gently).fit(X)
    return som


def _with_line(som: "SOM", worst: int) -> Array:
    """The weights as (rows, cols, features), with a line put in beside unit `worst`."""
    (edges, lengths), lattice = som.neighbor_distances(), som.lattice_
    sheet = som._weights().reshape(*som.shape_, -1)
    usable = (edges == worst).any(axis=1)
    if lattice.hexagonal and lattice.toroidal:  # its rows must stay even in number
        usable &= np.ptp(edges // lattice.cols, axis=1) == 0
    if not usable.any():
        return sheet.repeat(2, axis=1)
    row, col = np.divmod(edges[usable][lengths[usable].argmax()], lattice.cols)
    axis, (a, b) = (0, row) if row[0] != row[1] else (1, col)
    between = sheet.take([a, b], axis).mean(axis)
    return np.insert(sheet, b if b - a == 1 else b + 1, between, axis)
