"""Exercises on ART2 and Fuzzy ART."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy import ndarray as Array
from numpy.linalg import norm
from numpy.random import Generator

from softnb.practice.exercise import Case, Mistake, choice, code, step, value, worked
from softnb.practice.steps import art


def suppress_noise(s: Array, theta: float) -> Array:
    x = s / np.linalg.norm(s)
    v = np.where(x < theta, 0, x)
    u = v / np.linalg.norm(v)
    return u


def two_trips(s: Array, theta: float) -> Array:
    u = suppress_noise(s, theta)
    w = s + 10 * u
    x = w / norm(w)
    lower = np.where(x < theta, 0, x)
    upper = 10 * u  # p = u has length 1 and no noise, so f(q) is u
    return np.r_[w, lower + upper]


def reset_test(u: Array, z: Array) -> float:
    p = u + 0.9 * z
    walked = norm(u) + 0.1 * norm(p)
    straight = norm(u + 0.1 * p)
    return straight / walked


def measure_box(w: Array) -> tuple[float, float]:
    low = w[:2]
    high = 1 - w[2:]
    size = (high - low).sum()
    return size, w.sum()


def learn_point(w: Array, x: Array) -> Array:
    coded = np.concatenate([x, 1 - x])
    both = np.minimum(coded, w)
    return both


def fuzzy_match(w: Array, x: Array) -> float:
    coded = np.concatenate([x, 1 - x])
    both = np.minimum(coded, w)
    shared = both.sum()
    match = shared / coded.sum()
    return match


def fuzzy_learn(w: Array, coded: Array) -> Array:
    both = np.minimum(coded, w)
    return both


def draw_sound(rng: Generator) -> Case | None:
    s = rng.integers(1, 30, rng.integers(3, 7))
    theta = float(rng.choice([0.15, 0.22, 0.3, 0.38]))
    above = s / norm(s) - theta
    if above.min() > 0 or np.abs(above).min() < 0.001:  # nothing to cut, or rounding would decide
        return None
    return s if rng.random() < 0.4 else s / rng.choice([2, 10]), theta


def draw_point(rng: Generator) -> Case:
    features = int(rng.integers(1, 5))
    return art.draw_box(rng, features), rng.integers(1, 20, features) / 20


def draw_coded(rng: Generator) -> Case:
    w, x = draw_point(rng)
    return w, np.r_[x, 1 - x].round(2)


def scaled_by(size: Any) -> Callable[..., Array]:
    """The whole cleaning, with another measure in place of the length."""
    return lambda s, theta: (v := s / size(s) * (s / size(s) >= theta)) / size(v)


EXERCISES = [
    worked(
        "second_trip",
        two_trips,
        {"s": np.array([3, 2, 4]), "theta": 0.5},
        tolerance=0.011,
        steps=[
            step(
                "u",
                Mistake(
                    "The first trip", 0, "That is the first trip. Go around again, with its u."
                ),
                Mistake("Nothing cut", lambda s: s / norm(s), "On the first trip, f cuts 0.37."),
                Mistake(
                    "Not scaled again",
                    lambda s, u: s / norm(s) * (u > 0),
                    "What is fed back is u = N(v), and not v itself.",
                ),
            ),
            step(
                "w",
                Mistake("No gain a", lambda s, u: s + u, "u is added to the sound 10 times over."),
                Mistake(
                    "x in place of s",
                    lambda s, u: s / norm(s) + 10 * u,
                    "w starts from the raw sound s on every trip.",
                ),
            ),
            step("x", Mistake("w is not scaled", lambda w: w, "f works on x = N(w), not on w.")),
            step(
                "lower",
                Mistake("The noise is kept", lambda x: x, "v takes f(x): zero what is under θ."),
                Mistake(
                    "The first trip's x",
                    lambda s, u: s / norm(s) * (u > 0),
                    "x changes too: it is N of the new w.",
                ),
                Mistake("No lower loop", 0, "v has two parts. Add f(x) too."),
            ),
            step(
                "upper",
                Mistake("No upper loop", 0, "On the second trip q is u, so add 10 f(q) to v."),
                Mistake("No gain b", lambda u: u, "f(q) is added 10 times over."),
            ),
        ],
        hints=[
            "The first trip is scale, suppress, scale. It ends at u = (0.6, 0, 0.8).",
            "Now go down the table again: w = s + 10 u, and with z = 0, both p and q equal u.",
        ],
        why="w = (9, 2, 12), so x = (0.59, 0.13, 0.79) and v = (6.59, 0, 8.79). u stays as it was.",
    ),
    choice(
        "small_threshold",
        "c",
        {
            "a": "That would hold if every cut removed the same channels from every sound.",
            "b": "Some hiss is under 0.1 and some is over it, so the cut does change the inputs.",
        },
        hints=["Which channels survive a cut through the middle of the hiss? The same each time?"],
        why="The even floor of hiss was something all sounds shared. The cut leaves a few spikes, "
        "in different channels each time.",
    ).shown_as("middle_threshold", "cab"),
    worked(
        "grown_box",
        learn_point,
        {"w": np.array([0.2, 0.3, 0.5, 0.4]), "x": np.array([0.7, 0.1])},
        steps=[art.COMPLEMENT, art.LEARN_BOX],
        mistakes=[
            Mistake("The corners", [0.2, 0.1, 0.7, 0.6], "Right box. w holds 1 − the top corner."),
            Mistake("Only the lower corner", [0.2, 0.1, 0.5, 0.4], "It grows to the right too."),
        ],
        hints=["Code the input first: I = (0.7, 0.1, 0.3, 0.9). Then take four minima."],
        why="The box now runs from (0.2, 0.1) to (0.7, 0.6): just large enough to hold the point.",
    ),
    worked(
        "size_and_sum",
        measure_box,
        {"w": np.array([0.1, 0.4, 0.3, 0.35])},
        steps=[
            step("high", Mistake("No complement", lambda w: w[2:], "The top corner is 1 − those.")),
            step(
                "size",
                Mistake("The area", lambda low, high: (high - low).prod(), "Add the two sides."),
                Mistake("All four sides", lambda size: 2 * size, "Add one width and one height."),
                Mistake("The diagonal", lambda low, high: norm(high - low), "Add the two sides."),
            ),
        ],
        mistakes=[Mistake("The Euclidean length", [0.85, 0.618], "|w| is the sum of the values.")],
        hints=["The lowest corner is (0.1, 0.4), and the highest is (1 − 0.3, 1 − 0.35)."],
        why="The sides are 0.6 and 0.25. And 0.85 + 1.15 = 2, just as 0.6 + 1.4 = 2.",
    ),
    code(
        fuzzy_learn,
        draw=draw_coded,
        steps=[art.LEARN_BOX],
        mistakes=[
            Mistake(
                "Moved halfway",
                lambda w, coded: (w + coded) / 2,
                "Some weights would rise, and the box would lose old points. Use `np.minimum`.",
            )
        ],
        hints=["It is ART1's rule, with the fuzzy AND. `np.minimum` compares place by place."],
        why="Weights only fall, so boxes only grow, and no point is ever left behind.",
    ),
    choice(
        "merged_clusters",
        "b",
        {
            "a": "More passes cannot help a network that sees no difference between the two.",
            "c": "Nothing was suppressed here. Draw a line from the origin through each cluster.",
        },
        hints=["What is the first thing that ART2-A does to a row?"],
        why="Scaling to length 1 puts the two on the same spot. When size matters, use Fuzzy ART.",
    ),
    value(
        "largest_box",
        0.6,
        mistakes=[
            Mistake("Forgot the features", 0.15, "Multiply 1 − ρ by the number of features."),
            Mistake("Counted the complement", 1.2, "|I| is 4, not 8: x and 1 − x add up to 1."),
            Mistake("ρ in place of 1 − ρ", 3.4, "That is the least |w|. The size is 4 − |w|."),
            Mistake("The vigilance itself", 0.85, "A higher vigilance allows a smaller box."),
            Mistake("Two features", 0.3, "This box has four features, so n = 4."),
        ],
        hints=["The test demands |w| ≥ ρ n, and the size is n − |w|."],
        why="4 × (1 − 0.85) = 0.6.",
    ),
    choice(
        "which_art",
        "b",
        {
            "a": "Which readings would become ones? That depends on how bright the light is.",
            "c": "One fruit in sun and in shade gives two distant points, and so two boxes.",
        },
        hints=["Brighter light multiplies all three readings by the same number."],
        why="The color is in the proportions of the three readings, and ART2-A sees only those.",
    ).shown_as("fruit_camera", "acb"),
    worked(
        "cleaned_sound",
        suppress_noise,
        {"s": np.array([12, 15, 16]), "theta": 0.5},
        steps=[art.CLEAN],
        mistakes=[Mistake("Never scaled", [0, 15, 16], "The right channels. Scale to length 1.")],
        hints=["‖s‖ = 25, so x = (0.48, 0.60, 0.64). Apply θ, then scale to length 1 again."],
        why="x = (0.48, 0.60, 0.64), v = (0, 0.60, 0.64), and ‖v‖ = 0.877.",
    ),
    code(
        suppress_noise,
        [(np.array([1.0, 1.0, 2.0, 3.0, 7.0]), 0.25)],  # of length 8, so one value is exactly θ
        draw=draw_sound,
        steps=[
            art.CLEAN,
            step(
                "v",
                Mistake(
                    "A value equal to θ is cut",
                    lambda x, theta: x * (x > theta),
                    "A value equal to θ stays. Only those under it go.",
                ),
                Mistake(
                    "Dropped the channels",
                    lambda v: v[v > 0],
                    "Keep every place, and set the weak ones to 0.",
                ),
                Mistake(
                    "Raised to the threshold",
                    lambda x, theta: np.maximum(x, theta),
                    "`maximum` and `clip` lift a small value to θ. It should become 0.",
                ),
            ),
            step(
                "u",
                Mistake(
                    "The raw heights",
                    lambda s, v: s * (v > 0),
                    "The right channels. Now scale to length 1.",
                ),
                Mistake(
                    "Divided by the old length",
                    lambda v, s: v / norm(s),
                    "After the cut, scale again: by the cut vector's length, not by that of `s`.",
                ),
            ),
        ],
        mistakes=[
            Mistake(f"Scaled by {name}", scaled_by(size), "N divides by `np.linalg.norm`.")
            for name, size in [("the sum", np.sum), ("the largest", np.max), ("`len`", len)]
        ],
        hints=[
            "Three lines: scale, cut, scale. `np.linalg.norm(v)` is the length of `v`.",
            "`np.where(x < theta, 0, x)` is f.",
        ],
        why="That is all the input layer does to a row before a unit is chosen.",
    ),
    worked(
        "art2_match",
        reset_test,
        {"u": np.array([0.8, 0.6, 0]), "z": np.array([0, 10, 0])},
        tolerance=0.0011,
        steps=[
            step(
                "p",
                Mistake("No u in p", lambda z: 0.9 * z, "p is u + 0.9 z: it holds the input too."),
                Mistake("No d", lambda u, z: u + z, "Only 0.9 of z is added into p."),
                Mistake("No c", lambda p: 10 * p, "Multiply p by c = 0.1, above and below."),
            )
        ],
        mistakes=[
            Mistake("Too few decimals", 0.91, "Give three."),
            Mistake("The cosine", 0.6, "That is ART2-A's match. Use the formula with p."),
        ],
        hints=["p = (0.8, 9.6, 0). Now find the lengths of p and of u + 0.1 p."],
        why="‖(0.88, 1.56, 0)‖ = 1.791 and ‖p‖ = 9.633, so the match is 1.791 / 1.963.",
    ),
    code(
        fuzzy_match,
        draw=draw_point,
        steps=[
            art.COMPLEMENT,
            art.FUZZY_AND,
            art.FUZZY_MATCH,
            step(
                "shared",
                Mistake("Not added up", lambda both: both, "The bars around min(I, w) mean a sum."),
                Mistake(
                    "The smaller of two sums",
                    lambda w: w.sum(),
                    "Take the minimum place by place first, and add up afterward.",
                ),
                Mistake(
                    "Only the lower corner",
                    lambda both, x: both[: len(x)].sum(),
                    "Append `1 - x` to the input, and use all of `w`.",
                ),
            ),
            step(
                "match",
                Mistake(
                    "The choice value",
                    lambda shared, w: shared / (0.001 + w.sum()),
                    "That decides who is tested first. The match divides by |I|.",
                ),
                Mistake(
                    "Euclidean lengths",
                    lambda both, coded: norm(both) / norm(coded),
                    "Single bars mean the sum of the values. Use `.sum()`, not `np.linalg.norm`.",
                ),
                Mistake(
                    "Bars as absolute values",
                    lambda both, coded: both / coded,
                    "Here |I| is the sum of the values, `.sum()`, not `abs`.",
                ),
            ),
        ],
        hints=[
            "`np.concatenate([x, 1 - x])` is the coded input.",
            "`np.minimum(a, b)` compares place by place; `np.min` gives a single number.",
        ],
        why="It equals 1 − (the size of the grown box) / features.",
    ),
]
