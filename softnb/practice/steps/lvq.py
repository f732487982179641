"""The steps of a vote and of learning vector quantization."""

import numpy as np
from numpy import ndarray as Array
from numpy.random import Generator

from softnb.practice.exercise import Mistake, step
from softnb.practice.steps import maps

OWN_ROWS = "The voters are the rows of this one unit or cluster. Pick them out with `==`."
ALL_COMPETE = "All prototypes compete, whatever their class. Otherwise none is ever repelled."
_COUNT = "Your choice does not follow the votes. Count each class's, and take the one with most."
_TIE = "In a tie the lowest class is elected, whichever row came first."

# candidates, counts = np.unique(voters, return_counts=True)
# elected = candidates[np.argmax(counts)]
VOTE = step(
    "elected",
    Mistake(
        "The count, not the class",
        lambda counts: counts.max(),
        "That is how many votes the commonest class got. Give the class.",
    ),
    Mistake(
        "The rarest class",
        lambda candidates, counts: candidates[counts.argmin()],
        "That class has the fewest votes. Take the one with the most.",
    ),
    Mistake(
        "A tie goes to the highest",
        lambda candidates, counts: candidates[counts == counts.max()][-1],
        _TIE,
    ),
    in_code=[
        Mistake(
            "A tie goes to the first seen", lambda voters: max(voters, key=[*voters].count), _TIE
        ),
        Mistake(
            "The place, not the class",
            lambda counts: counts.argmax(),
            "`argmax` gives a place in the list of counts. Look up the class at that place.",
        ),
        Mistake("The first row decides", lambda voters: voters[0], "Count all of the rows."),
        Mistake("The last row decides", lambda voters: voters[-1], "Count all, and then choose."),
        Mistake("The highest class", lambda voters: voters.max(), _COUNT),
        Mistake("The lowest class", lambda voters: voters.min(), _COUNT),
        Mistake(
            "Repeats count once",
            lambda candidates: candidates[0],
            "`votes[classes] += 1` adds 1 to a class, however often it is listed. Loop over the "
            "rows, or use `np.add.at`.",
        ),
        Mistake("The average class", lambda voters: voters.mean(), _COUNT),
        Mistake("The average class", lambda voters: round(voters.mean()), _COUNT),
        Mistake("The average class", lambda voters: int(voters.mean()), _COUNT),
        Mistake("The median class", lambda voters: np.median(voters), _COUNT),
        Mistake("The median class", lambda voters: int(np.median(voters)), _COUNT),
    ],
)

# sign = 1 if labels[winner] == label else -1
SIGN = step(
    "sign",
    Mistake(
        "Always attracts",
        1,
        "A wrong winner moves toward x too. Check the test of its class, and the sign of its move.",
    ),
    Mistake("Never repels", lambda sign: max(sign, 0), "A wrong winner moves too: away from x."),
    Mistake("Never attracts", lambda sign: min(sign, 0), "A right winner moves too: toward x."),
    Mistake(
        "The signs are swapped",
        lambda sign: -sign,
        "You repel right winners and attract wrong ones. The way to the input is x − w.",
    ),
    in_code=[
        Mistake(
            "Always repels",
            -1,
            "A right winner moves away from x too. Check the sign of its move, and that the test "
            "is `labels[winner] == label`: equal values need not pass an `is`.",
        ),
        Mistake(
            "Compared the index with the class",
            lambda winner, label: 1 if int(winner) == label else -1,
            "`winner` is a row number. Its class is `labels[winner]`.",
        ),
    ],
)

# As `maps.LEARN`, with move = sign * rate * gap. A reversed gap is a swapped sign.
SIGNED_MOVE = [slip for slip in maps.LEARN if slip.name not in ("Moved away", "Nothing moves")]

LVQ1 = [
    *maps.COMPETE,
    *step(
        "winner",
        Mistake(
            "Searched the input's own class",
            lambda distances, labels, label: np.where(labels == label, distances, np.inf).argmin(),
            ALL_COMPETE,
        ),
    ),
    *SIGN,
    *(slip for slip in maps.LEARN if slip.name != "Moved away"),
]

# ratio = min(d1 / d2, d2 / d1);  limit = (1 - s) / (1 + s);  return ratio > limit
_SMALLER = "A ratio above 1 always passes. Divide the smaller distance by the larger."
_LIMIT = "The limit is `(1 - s) / (1 + s)`, with the minus on top and both pairs of brackets."
WINDOW = [
    *step(
        "ratio",
        Mistake("Assumed that d1 is the smaller", lambda d1, d2: d1 / d2, _SMALLER),
        Mistake("Assumed that d2 is the smaller", lambda d1, d2: d2 / d1, _SMALLER),
        Mistake("The larger ratio", lambda ratio: 1 / ratio, _SMALLER),
        Mistake("The smaller distance", lambda d1, d2: min(d1, d2), "Divide it by the larger."),
        Mistake("Squared distances", lambda ratio: ratio**2, "Use the distances as they are."),
    ),
    *step(
        "limit",
        Mistake("The width as the limit", lambda s: s, _LIMIT),
        Mistake("The limit is not divided", lambda s: 1 - s, _LIMIT),
        Mistake("The limit is upside down", lambda s: (1 + s) / np.float64(1 - s), _LIMIT),
        in_code=[
            Mistake("Brackets are missing", 1, _LIMIT),
            Mistake("Brackets are missing", lambda s: 1 - s / (1 + s), _LIMIT),
        ],
    ),
    *step(
        "result",
        Mistake(
            "Inside out",
            lambda ratio, limit: ratio < limit,
            "On the border the ratio is 1, its highest. Inside means above the limit.",
        ),
    ),
]


def any_labels(rng: Generator, count: int) -> Array:
    """Classes for `count` prototypes, as numbers or as text, with at least two different ones."""
    kinds = np.array([0, 1, 2]), np.array([3, 7, 1]), np.array(["fig", "pear", "plum"])
    names = rng.permutation(kinds[rng.integers(3)])
    return rng.permutation([*names[:2], *rng.choice(names, count - 2)])
