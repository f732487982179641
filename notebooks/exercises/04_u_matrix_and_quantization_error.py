"""Exercises on the U-matrix and the errors of a map."""

import numpy as np
from numpy import ndarray as Array
from numpy.linalg import norm
from numpy.random import Generator

from softnb.practice.exercise import Case, Mistake, choice, code, step, value, worked
from softnb.practice.steps import maps


def u_values(weights: Array, positions: Array) -> Array:
    u = np.zeros(len(weights))
    for i in range(len(weights)):
        d = np.linalg.norm(positions - positions[i], axis=1)
        neighbors = np.isclose(d, 1)
        gaps = weights[neighbors] - weights[i]
        lengths = np.linalg.norm(gaps, axis=1)
        count = neighbors.sum()
        u[i] = lengths.sum() / count
    return u


def quantization_error(X: Array, weights: Array) -> float:
    errors = np.zeros(len(X))
    for n, x in enumerate(X):
        distances = np.linalg.norm(x - weights, axis=1)
        error = distances.min()
        errors[n] = error
    count = len(X)
    return np.sum(errors) / count


def map_distortion(X: Array, weights: Array, strengths: Array) -> float:
    errors = np.zeros(len(X))
    for n, x in enumerate(X):
        distances = np.linalg.norm(x - weights, axis=1)
        winner = np.argmin(distances)
        ns = strengths[winner]
        error = np.sum(ns * distances)
        errors[n] = error
    count = len(X)
    return np.sum(errors) / count


def a_map(rng: Generator) -> Case:
    is_tall = rng.random() < 0.1  # from the fifth row on, no way of measuring gives exactly 1
    positions = maps.lattice(5, 2, hexagonal=True) if is_tall else maps.any_lattice(rng)
    return maps.table(rng, len(positions), rng.integers(2, 5)), positions


def a_map_with_rows(rng: Generator) -> Case | None:
    X, weights = maps.rows_and_weights(rng)
    d = abs(np.arange(len(weights))[:, None] - np.arange(len(weights)))
    nearest_two = np.sort(norm(X[:, None] - weights, axis=2))[:, :2]
    strengths = np.exp(-(d**2) / rng.uniform(1, 6)).round(2)
    return (X, weights, strengths) if np.diff(nearest_two).min() > 0.01 else None


PLAIN = "This course uses plain distances. Take each one's square root before you add them."
EUCLIDEAN = "Use the straight line: add the squares of the gaps, and take the root."
OWN_LENGTH = "Each neighbor needs its own distance: give `norm` or `sum` `axis=1`."
U_VALUE = [
    *step(
        "neighbors",
        Mistake("Diagonal neighbors", lambda d: (d > 0) & (d < 1.5), "Diagonals are 1.41 apart."),
        Mistake(
            "A unit is its own neighbor", lambda d: d < 1.01, "Leave out d = 0, the unit itself."
        ),
        Mistake("All other units", lambda d: d > 0, "Only the units that are 1 seat away count."),
        in_code=[
            Mistake(
                "Slanted neighbors are missed",
                lambda d: d == 1,
                "On hexagons, measure d in a straight line, and test it with `np.isclose(d, 1)`.",
            ),
            Mistake("A unit is its own neighbor", lambda d: d <= 1, "`d <= 1` lets in d = 0."),
            Mistake(
                "Numbers as places",
                lambda d, i: abs(np.arange(len(d)) - i) == 1,
                "Units i − 1 and i + 1 are the neighbors only on a chain. Use `positions`.",
            ),
        ],
    ),
    *step(
        "gaps",
        in_code=[
            Mistake(
                "Measured from the origin",
                lambda weights, neighbors: weights[neighbors],
                "Subtract the unit's own weights from each neighbor's.",
            )
        ],
    ),
    *step(
        "lengths",
        Mistake("Squared distances", lambda lengths: lengths**2, PLAIN),
        Mistake("Manhattan distance", lambda gaps: abs(gaps).sum(1), EUCLIDEAN),
        Mistake("One root for all", lambda gaps: norm(gaps), "Take each neighbor's own root."),
        Mistake("Measured on the lattice", lambda d, neighbors: d[neighbors], "Use the weights."),
        in_code=[
            Mistake("One length for all", lambda gaps: norm(gaps) * len(gaps), OWN_LENGTH),
            Mistake("A mean of single gaps", lambda gaps: abs(gaps).mean(1), EUCLIDEAN),
            Mistake(
                "Down the columns", lambda gaps: norm(gaps, axis=0).mean() * len(gaps), OWN_LENGTH
            ),
            Mistake(
                "The distance to the neighbors' mean",
                lambda gaps: norm(gaps.sum(axis=0)),
                "Neighbors on opposite sides then cancel. Measure first, and average afterward.",
            ),
        ],
    ),
    *step(
        "count",
        Mistake("The sum", 1, "That is the sum of the distances. U is their mean."),
        Mistake("Divided by 4", 4, "Divide by the number of neighbors that this unit has."),
        Mistake("Divided by all units", lambda d: len(d), "Divide by the number of neighbors."),
    ),
]
MEAN_OF_ROWS = [
    *step(
        "count",
        Mistake("The sum", 1, "A sum grows with the data. Divide by the number of rows."),
        Mistake("Divided by the units", lambda weights: len(weights), "N is `len(X)`, the rows."),
        Mistake("Divided by the features", lambda X: X.shape[1], "N is `len(X)`, the rows."),
        Mistake("Divided by every cell", lambda X: X.size, "N is `len(X)`, the rows."),
    ),
    *step(
        "result",
        Mistake("No mean", lambda errors: errors, "These are the rows' errors. Return their mean."),
        Mistake(
            "Only the last row", lambda errors, count: errors[-1] / count, "Add up, with `+=`."
        ),
        Mistake("Only the first row", lambda errors, count: errors[0] / count, maps.RETURN_LATER),
        Mistake("Only the first row", lambda errors: errors[0], maps.RETURN_LATER),
    ),
    *step("distances", Mistake("Squared distances", lambda distances: distances**2, PLAIN)),
]

EXERCISES = [
    worked(
        "edge_u_value",
        u_values,
        {
            "weights": np.array([[1, 1], [4, 5], [9, 17], [1, 2], [4, 5], [9, 16]]),
            "positions": maps.lattice(2, 3),
        },
        part=1,
        steps=[U_VALUE],
        mistakes=[
            Mistake("Left one out", 9, "A neighbor at distance 0 still counts: divide by 3."),
            Mistake("The unit below", 5.442, "Rows count from 0, so row 0 is the top one."),
        ],
        hints=[
            "The unit at (4, 5) has three neighbors: left, right and below.",
            "Its distances to (1, 1), (9, 17) and (4, 5) are 5, 13 and 0.",
        ],
        why="(5 + 13 + 0) / 3 = 6. A sum would make every edge look closer-knit than the middle.",
    ),
    code(
        u_values,
        draw=a_map,
        steps=[
            U_VALUE,
            step(
                "result",
                Mistake(
                    "An array of integers",
                    lambda result, weights: result.astype(weights.dtype),
                    maps.INTEGERS,
                ),
            ),
        ],
        hints=[
            "For each unit: find its neighbors from `positions`, then measure with `weights`.",
            "With `d` the lattice distances from unit i, `weights[np.isclose(d, 1)]` holds the "
            "neighbors' weights.",
        ],
        why="The lattice says whom to measure, and the weights say how far.",
    ),
    choice(
        "iris_valleys",
        "b",
        {
            "a": "In lesson 03 a band of units won nothing. What lies between those units?",
            "c": "A ridge needs a gap in the data. Do versicolor and virginica have one?",
        },
        hints=["The U-matrix never sees the species. It sees only gaps between flowers."],
        why="One ridge sets setosa apart. The other two species touch, and share a valley.",
    ),
    value(
        "folded_errors",
        [1.5, 6.4],
        mistakes=[
            Mistake("The sums", [3, 12.8], "Divide each total by the number of rows."),
            Mistake("The sum", [1.5, 12.8], "Divide the distortion by the number of rows too."),
            Mistake("As before", [1.5, 3.65], "The strengths go with the seats, not the weights."),
            Mistake("The old winner", [2, 5.1], "Find the winner of x = 7 again."),
            Mistake("The old strengths", [1.5, 5.1], "For x = 7, the middle unit now wins."),
            Mistake(
                "Strengths from the end", [1.5, 6.45], "Count the seats from each row's winner."
            ),
        ],
        hints=[
            "For x = 2 the distances are now 1, 7 and 2, and unit 0 still wins.",
            "For x = 7 the middle unit now wins, so the strengths are 0.6, 1 and 0.6.",
        ],
        why="1 + 4.2 + 0.2 = 5.4, and 3.6 + 2 + 1.8 = 7.4. Only the distortion notices the fold.",
    ),
    code(
        quantization_error,
        draw=maps.rows_and_weights,
        steps=[
            maps.DISTANCES,
            MEAN_OF_ROWS,
            step(
                "error",
                Mistake("Every unit counts", lambda distances: distances.mean(), "Take the `min`."),
                Mistake("Every unit counts", lambda distances: distances.sum(), "Take the `min`."),
                Mistake("The farthest unit", lambda distances: distances.max(), "Take the `min`."),
                Mistake(
                    "The winner's number",
                    lambda distances: distances.argmin(),
                    "`argmin` says which unit wins. You need how far it is: `min`.",
                ),
            ),
            step(
                "result",
                Mistake(
                    "The root comes last", lambda errors, count: norm(errors) / count**0.5, PLAIN
                ),
                Mistake(
                    "One length for all rows", lambda errors, count: norm(errors) / count, PLAIN
                ),
                Mistake("One length for all rows", lambda errors: norm(errors), PLAIN),
                Mistake(
                    "One minimum for all", lambda errors: errors.min(), "Take one for each row."
                ),
                Mistake(
                    "Each unit's nearest row",
                    lambda X, weights: quantization_error(weights, X),
                    "The other way round: for each row, find the nearest unit.",
                ),
            ),
        ],
        hints=[
            "For one row, `np.linalg.norm(x - weights, axis=1).min()` is its winner's distance.",
            "Collect that for every row of `X`, and take the mean.",
        ],
        why="It is in the data's own units: a typical row is that far from its winner.",
    ),
    choice(
        "phantom_ridges",
        "c",
        {
            "a": "Read the scale. How much larger is white than black? On Iris it was fourfold.",
            "b": "A twist squeezes units together at its waist. Here no U value is near 0.",
        },
        hints=["The darkest cell is always black and the lightest white. Read their numbers."],
        why="The data is an even square. The gray scale stretches small ripples to full contrast.",
    ).shown_as("diagnose_valleys"),
    choice(
        "shuffled_units",
        "b",
        {
            "a": "Each row still has the same nearest weight vector, wherever that now sits.",
            "c": "The quantization error never looks at the lattice.",
        },
        hints=["Which of the two errors ever looks at the lattice?"],
        why="The codebook is as good as before; the map is ruined. One error cannot tell both.",
    ),
    choice(
        "ridge_hits",
        "a",
        {
            "b": "Where rows are dense, units crowd together. Is U large there, or small?",
            "c": "Hits and U are linked: units are far apart only where few rows hold them.",
        },
        hints=["A ridge is where the mesh is stretched. What is in the data there?"],
        why="Ridge units are stretched across a gap, where there is little or nothing to win.",
    ),
    code(
        map_distortion,
        draw=a_map_with_rows,
        steps=[
            maps.DISTANCES,
            maps.WINNER,
            MEAN_OF_ROWS,
            step(
                "winner",
                Mistake(
                    "The winner by Manhattan distance",
                    lambda x, weights: abs(x - weights).sum(1).argmin(),
                    "The winner is the nearest unit in a straight line, too.",
                ),
                Mistake("The row's number", lambda n: n, "Use the row's winner."),
                Mistake("Always unit 0", 0, "Find each row's own winner, and use its strengths."),
            ),
            step(
                "ns",
                Mistake(
                    "No strengths", 1, "Multiply each distance by its entry in `strengths[c]`."
                ),
                Mistake("The whole table", lambda strengths: strengths, "Use only `strengths[c]`."),
                Mistake("A weighted mean", lambda ns: ns / ns.sum(), "Do not divide by their sum."),
                Mistake("Only the winner", lambda ns: ns == 1, "Every unit counts, by its NS."),
                Mistake("The winner is left out", lambda ns: ns % 1, "It counts too, with NS = 1."),
            ),
            step(
                "error",
                Mistake(
                    "A mean over the units too",
                    lambda error, weights: error / len(weights),
                    "Add up over the units, and average only over the rows.",
                ),
                Mistake(
                    "The winner's distance for all",
                    lambda ns, distances: np.sum(ns * distances.min()),
                    "Each unit's NS multiplies that unit's own distance to the row.",
                ),
                Mistake(
                    "Measured from the winner",
                    lambda ns, weights, winner: ns @ norm(weights - weights[winner], axis=1),
                    "Each distance runs from the row to a unit, not from the winner to it.",
                ),
            ),
        ],
        hints=[
            "For each row you need all of its distances, and their `argmin`, c.",
            "The row adds `np.sum(strengths[c] * distances)`. Divide the total by `len(X)`.",
        ],
        why="It is low only if the winner is near the row and the winner's neighbors are too.",
    ),
    value(
        "chain_topographic_error",
        0.6,
        mistakes=[
            Mistake("The count", 3, "That many rows are errors. Give them as a share of all five."),
            Mistake("The rows in order", 0.4, "Count the rows whose two units are not neighbors."),
            Mistake("Divided by the units", 0.75, "It is a share of the five rows."),
            Mistake("Neighbors in data space", 0, "Side by side means on the chain: 1, 8, 4, 12."),
            Mistake("The quantization error", 1, "That is the mean distance. Count rows instead."),
        ],
        hints=["The row 2 is nearest to the weights 1 and 4. Do those sit side by side?"],
        why="The rows 2, 11 and 13 are errors. For 5 and 7, the units at 8 and 4 are neighbors.",
    ),
]
