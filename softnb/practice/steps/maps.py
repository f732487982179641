"""The steps of competitive learning and of a self-organizing map, and numbers to try them on."""

from typing import Any

import numpy as np
from numpy import ndarray as Array
from numpy.linalg import norm
from numpy.random import Generator

from softnb.practice.exercise import Mistake, step

# distances = norm(x - weights, axis=1)
DISTANCES = step(
    "distances",
    Mistake(
        "Manhattan distance",
        lambda weights, x: np.abs(x - weights).sum(axis=1),
        "You add the gaps' sizes. Euclidean distance adds their squares.",
    ),
    in_code=[
        Mistake(
            "Measured down the columns",
            lambda weights, x: norm(x - weights, axis=0),
            "`axis=0` gives one number per feature. You need one per unit: `axis=1`.",
        ),
        Mistake(
            "Unit 0 always wins",
            lambda weights, x: np.array([norm(x - weights)]),
            "Without `axis=1`, the whole table shrinks to one distance. In a loop, the best "
            "distance so far must start at `np.inf`, not at 0.",
        ),
        Mistake(
            "Added before squaring",
            lambda weights, x: np.abs((x - weights).sum(axis=1)),
            "A gap of +3 and one of −3 add up to 0. Square each gap before you add them.",
        ),
        Mistake(
            "Gaps with their signs",
            lambda weights, x: (x - weights).sum(axis=1),
            "A large negative gap is far, not near. Square each gap before you add them.",
        ),
        Mistake(
            "Gaps with their signs",
            lambda weights, x: (weights - x).sum(axis=1),
            "A large negative gap is far, not near. Square each gap before you add them.",
        ),
        Mistake(
            "The smallest single gap",
            lambda weights, x: np.abs(x - weights).ravel(),
            "That searches every cell. First make one distance of each row, with `axis=1`.",
        ),
        Mistake(
            "Squared before subtracting",
            lambda weights, x: (x**2 - weights**2).sum(axis=1),
            "Subtract first, and square the gaps: `(x - weights) ** 2`.",
        ),
        Mistake(
            "Lengths compared",
            lambda weights, x: np.abs(norm(x) - norm(weights, axis=1)),
            "Two points can be equally far from the origin, yet apart. Subtract first.",
        ),
        Mistake(
            "Only two features",
            lambda weights, x: norm((x - weights)[:, :2], axis=1),
            "Right in the plane, but an input can have any number of features.",
        ),
        Mistake(
            "The dot product",
            lambda weights, x: -(weights @ x),
            "The highest dot product finds the nearest unit only if all weight vectors are "
            "equally long. Use the distance.",
        ),
    ],
)

# winner = np.argmin(distances)
WINNER = step(
    "winner",
    Mistake(
        "The farthest unit",
        lambda distances: np.argmax(distances),
        "The score is a distance, so the smallest wins, not the largest.",
    ),
    in_code=[
        Mistake(
            "The last unit, always",
            lambda distances: len(distances) - 1,
            "Does your loop update the best distance so far, and use the best unit, not `i`?",
        )
    ],
)
COMPETE = DISTANCES + WINNER

# d = norm(positions - positions[winner], axis=1)
LATTICE_DISTANCES = step(
    "d",
    Mistake("d is not squared", lambda d: np.sqrt(d), "The exponent has d², not d."),
    in_code=[
        Mistake(
            "d is squared twice",
            lambda d: d**2,
            "A sum of squared gaps is d² already. Do not square it again.",
        ),
        Mistake(
            "The exponent is −d / r²",
            lambda d: np.sqrt(2 * d),
            "It should be −d² / (2r²), with d squared, by `** 2`, and a 2 in the divisor.",
        ),
        Mistake(
            "Steps along the grid",
            lambda positions, winner: norm(positions - positions[winner], 1, axis=1),
            "Measure d in a straight line: a diagonal neighbor is 1.41 away, not 2.",
        ),
        Mistake(
            "Unit numbers as places",
            lambda positions, winner: np.abs(np.arange(len(positions)) - winner),
            "`i - winner` is the distance only on a chain. Use the rows of `positions`.",
        ),
        Mistake(
            "The winner's number as its place",
            lambda positions, winner: norm(positions - winner, axis=1),
            "`winner` is a unit's number. Its place is `positions[winner]`.",
        ),
        Mistake(
            "Measured from the corner",
            lambda positions: norm(positions, axis=1),
            "d is the distance from the winner: subtract `positions[winner]`.",
        ),
        Mistake(
            "Lattice gaps added before squaring",
            lambda positions, winner: np.abs((positions - positions[winner]).sum(axis=1)),
            "Gaps of opposite sign cancel. Square each gap, and then add.",
        ),
    ],
)

# spread = 2 * radius**2
SPREAD = step(
    "spread",
    Mistake("r is not squared", lambda spread, radius: spread / radius, "Divide by 2r², not 2r."),
    Mistake(
        "The 2 is missing",
        lambda spread: spread / 2,
        "Divide by 2r², not r², so that NS is 0.61 at d = r.",
    ),
    Mistake("The 2 is squared too", lambda spread: 2 * spread, "Divide by 2r², not by (2r)²."),
    Mistake(
        "Strength grows with distance",
        lambda spread: -spread,
        "The exponent must be negative: it is −(d²), and (−d)² is positive.",
    ),
    in_code=[
        Mistake(
            "Brackets are missing",
            lambda radius: 2 / radius**2,
            "`/ 2 * radius**2` multiplies by r². Write `/ (2 * radius**2)`.",
        ),
        Mistake("The divisor is 4r", lambda radius: 4 * radius, "It should be `2 * radius**2`."),
    ],
)

# strengths = np.exp(-(d**2) / spread)
STRENGTHS = step(
    "strengths",
    Mistake(
        "No exponential",
        lambda d, spread: -(d**2) / spread,
        "You use the exponent itself. NS is e to that power.",
    ),
    Mistake(
        "Divided outside the exponential",
        lambda d, spread: np.exp(-(d**2)) / spread,
        "The division belongs in the exponent, so that the winner has NS = 1.",
    ),
    Mistake(
        "Cut off at the radius",
        lambda strengths, d, radius: strengths * (d <= radius),
        "A Gaussian has no edge. Units beyond the radius learn too, a little.",
    ),
    in_code=[
        Mistake(
            "A bubble",
            lambda d, radius: 1.0 * (d <= radius),
            "That is all or nothing. This task asks for the Gaussian, which fades.",
        ),
        Mistake(
            "Strengths that add up to 1",
            lambda strengths: strengths / strengths.sum(),
            "Do not divide by the sum: the winner has NS = 1.",
        ),
    ],
)
GAUSSIAN = LATTICE_DISTANCES + SPREAD + STRENGTHS

# What else goes wrong with the Gaussian when `weights` and `distances` are at hand.
COOPERATE = [
    *GAUSSIAN,
    *step(
        "d",
        Mistake(
            "Neighbors in data space",
            lambda weights, winner: norm(weights - weights[winner], axis=1),
            "You measure d between weights. Measure it on the lattice, or no map forms.",
        ),
        Mistake(
            "Strength from the distance to the input",
            lambda distances: distances,
            "The distances to x only pick the winner. NS uses the distance on the lattice.",
        ),
    ),
    *step(
        "strengths",
        Mistake(
            "No neighborhood strength",
            lambda d: np.ones(len(d)),
            "Only the winner has NS = 1. Multiply each unit's move by its own strength.",
        ),
        in_code=[
            Mistake(
                "Only the winner learns",
                lambda d: 1.0 * (d == 0),
                "That is competitive learning. Here every unit moves, at `rate` times its NS.",
            )
        ],
    ),
]

# gap = x - w;  move = rate * gap, with any other factors;  moved = w + move
LEARN = [
    *step(
        "rate",
        Mistake("No learning rate", 1.0, "A step covers only the share η of the gap."),
        Mistake(
            "The rate is the part left",
            lambda rate: 1 - rate,
            "You go 1 − η of the way. η is the share of the way that is gone.",
        ),
    ),
    *step(
        "gap",
        Mistake("Moved away", lambda gap: -gap, "The way to the input is x − w: add η (x − w)."),
        Mistake(
            "Added the input",
            lambda x, gap: x + 0 * gap,
            "Add a share of the gap, x − w, not of x.",
        ),
        in_code=[
            Mistake(
                "Gaps without their signs",
                lambda gap: np.abs(gap),
                "The sign of x − w says which way to go. Keep it.",
            ),
            Mistake(
                "A distance for a direction",
                lambda gap: norm(gap, axis=-1, keepdims=True) + 0 * gap,
                "The distance picks the winner, but has no direction. Move along `x - w`.",
            ),
        ],
    ),
    *step(
        "moved",
        Mistake("Only the change", lambda move: move, "That is the change. Add it to the weights."),
        Mistake(
            "Nothing moves",
            lambda moved, move: moved - move,
            "These are the old weights. In code: keep what you computed, and return that.",
        ),
    ),
]

# What a neighbor can be pulled toward by mistake.
FOLLOW = step(
    "gap",
    Mistake(
        "The winner's gap",
        lambda x, weights, winner, gap: x - weights[winner] + 0 * gap,
        "Each unit has its own gap to the input, x − w. It does not copy the winner's.",
    ),
    Mistake(
        "Toward the winner",
        lambda x, weights, winner, gap: gap - x + weights[winner],
        "The winner says who learns. What they all move toward is the input.",
    ),
)

# Where else a lone winner can land, with gap, move and moved as above.
LANDING = step(
    "moved",
    Mistake(
        "Started from the input",
        lambda x, move: x + move,
        "It is the unit that moves, so add the change to w, not to x.",
    ),
    Mistake(
        "The old place shrank",
        lambda moved, move, rate: (1 - rate) * (moved - move) + move,
        "Keep all of w, and add the change to it.",
    ),
)

# new = weights.copy();  new[winner] = moved;  return new
WINNER_ONLY = step(
    "result",
    Mistake(
        "Only the winner's row",
        lambda moved: moved,
        "Return the whole table, with the losers as they were.",
    ),
    Mistake(
        "All copy the winner's move",
        lambda weights, move: weights + move,
        "You add the winner's move to the whole table. Add it to `new[winner]` only.",
    ),
    Mistake(
        "The losers are lost",
        lambda new, winner: new * (np.arange(len(new)) == winner)[:, None],
        "The losers keep their weights. Start from a copy of `weights`, not from zeros.",
    ),
)

# move = rates[:, None] * gap, where every unit has a rate and a gap of its own
EACH_ROW = [
    *step(
        "gap",
        Mistake(
            "The rates scale the weights",
            lambda weights: weights,
            "The table to multiply is that of the gaps, `x - weights`.",
        ),
    ),
    *step(
        "result",
        Mistake(
            "Only the winner's row",
            lambda moved, winner: moved[winner],
            "Return the whole table, with a row for every unit.",
        ),
    ),
]

# rows = np.concatenate(orders);  times = np.arange(len(rows));  for t, n in zip(times, rows): ...
RETURN_LATER = "The others are never used. Does a loop go through them all, with `return` after it?"
CARRY_ON = "Each step must start from the result of the one before: `weights = ...(weights, ...)`."
_ONE_COUNT = "Set `t = 0` once, before both loops, and add 1 to it after every step."
LOOP = [
    *step(
        "rows",
        Mistake("Only the first epoch", lambda orders: np.array(orders[0]), RETURN_LATER),
        Mistake("Only the first step", lambda rows: rows[:1], RETURN_LATER),
        Mistake(
            "The orders are ignored",
            lambda rows, X: np.arange(len(rows)) % len(X),
            "You take the rows from top to bottom. Take `X[n]` for each `n` of the epoch's order.",
        ),
        Mistake(
            "One order for every epoch",
            lambda orders: np.tile(orders[0], len(orders)),
            "Each epoch has an order of its own.",
        ),
    ),
    *step(
        "times",
        Mistake("t starts again in each epoch", lambda times, X: times % len(X), _ONE_COUNT),
        Mistake("t counts the epochs", lambda times, X: times // len(X), _ONE_COUNT),
        Mistake(
            "The schedule stands still",
            lambda times: 0 * times,
            "Every step uses the first value. Add 1 to `t` after each, and pass on its value.",
        ),
        Mistake(
            "t is the epoch plus the place", lambda times, X: sum(divmod(times, len(X))), _ONE_COUNT
        ),
        Mistake(
            "t is the epoch times the place",
            lambda times, X: np.multiply(*divmod(times, len(X))),
            _ONE_COUNT,
        ),
        Mistake("The row's number as t", lambda rows: rows, _ONE_COUNT),
        Mistake("t is counted from 1", lambda times: times + 1, "The first step is t = 0."),
    ),
]

INTEGERS = (
    "An array made from integers by `copy` or `zeros_like` holds integers too, and cuts off "
    "decimals. Use `.astype(float)` or `np.zeros`."
)


def lattice(rows: int, columns: int, hexagonal: bool = False) -> Array:
    """The positions of a lattice's units, row by row, with neighbors 1 apart."""
    row, column = np.divmod(np.arange(rows * columns), columns)
    if hexagonal:
        return np.column_stack([column + 0.5 * (row % 2), row * np.sqrt(0.75)])
    return np.column_stack([column, row]).astype(float)


def any_lattice(rng: Generator) -> Array:
    """A small chain or sheet, of squares or hexagons."""
    return lattice(int(rng.integers(1, 4)), int(rng.integers(2, 5)), rng.random() < 0.3)


def table(rng: Generator, rows: Any, columns: Any) -> Array:
    """Numbers with one decimal, or now and then an array of integers."""
    numbers = rng.uniform(-4, 9, (rows, columns))
    return numbers.round().astype(int) if rng.random() < 0.3 else numbers.round(1)


def rows_and_weights(rng: Generator) -> tuple[Array, Array]:
    """A few rows of data, and a few units with as many features."""
    rows, units, features = rng.integers(2, 6, 3)
    return table(rng, rows, features), table(rng, units, features)


def training(rng: Generator, units: Any) -> tuple[Array, Array, list[list[int]]]:
    """Starting weights, rows of data, and the order of the rows in each of a few epochs."""
    rows, features, epochs = rng.integers(2, 5), rng.integers(2, 4), rng.integers(1, 4)
    orders = [rng.permutation(rows).tolist() for _ in range(epochs)]
    return rng.uniform(-4, 9, (units, features)).round(2), table(rng, rows, features), orders


def contest(rng: Generator, units: int = 0) -> tuple[Array, Array]:
    """Weights, and an input from which no two units are equally far.

    Manhattan distance seldom picks another winner by chance, so one draw in four waits for that.
    """
    metric_matters = units != 1 and rng.random() < 0.25
    while True:
        [x] = table(rng, 1, rng.integers(2, 5))
        weights = rng.uniform(-4, 9, (units or rng.integers(2, 7), len(x))).round(1)
        straight, manhattan = (norm(x - weights, order, axis=1) for order in (2, 1))
        clear = (np.diff(np.sort([straight, manhattan])) > 0.01).all()
        if clear and (straight.argmin() != manhattan.argmin() or not metric_matters):
            return weights, x


def share(rng: Generator) -> float:
    """A learning rate or the like. It is never 0.5, which cannot be told from what is left."""
    return float(rng.choice([0.05, 0.1, 0.2, 0.3, 0.4, 0.6, 0.7, 0.9]))
