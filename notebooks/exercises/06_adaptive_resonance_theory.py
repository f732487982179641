"""Exercises on ART1."""

import numpy as np
from numpy import ndarray as Array
from numpy.linalg import norm
from numpy.random import Generator

from softnb.practice.exercise import Case, Mistake, choice, code, step, value, worked
from softnb.practice.steps import art


def art1_match(w: Array, x: Array) -> float:
    both = x & w
    shared = both.sum(axis=-1)
    match = shared / x.sum()
    return match


def art1_search(prototypes: Array, x: Array, vigilance: float) -> int:
    choices = (prototypes & x).sum(axis=1) / (1 + prototypes.sum(axis=1))
    order = np.argsort(-choices, kind="stable")  # the highest first, and ties as they stand
    for unit in order:
        w = prototypes[unit]
        both = x & w
        shared = both.sum()
        match = shared / x.sum()
        passes = match >= vigilance
        if passes:
            return unit
    return -1


def art1_train(X: Array, vigilance: float) -> Array:
    prototypes: list = []
    for x in X:
        unit = art1_search(np.array(prototypes), x, vigilance) if prototypes else -1
        if unit == -1:
            prototypes.append(x)
        else:
            w = prototypes[unit]
            both = x & w
            prototypes[unit] = both
    return np.array(prototypes)


def art1_learn(w: Array, x: Array) -> Array:
    both = x & w
    return both


def learn_both_ways(w: Array, x: Array, L: float) -> Array:
    both = x & w
    bottom_up = L * both / (L - 1 + both.sum())
    return bottom_up


def draw_pair(rng: Generator) -> Case:
    return tuple(art.draw_patterns(rng, 2, int(rng.integers(3, 10))))


def draw_search(rng: Generator) -> Case | None:
    rows = art.draw_patterns(rng, int(rng.integers(3, 8)), int(rng.integers(5, 10)))
    vigilance = float(rng.choice([0.25, 0.5, 0.55, 0.65, 0.75, 1]))
    return (rows[1:], rows[0], vigilance) if ties_are_plain(rows[1:], rows[0]) else None


def draw_stream(rng: Generator) -> Case | None:
    if not (search := draw_search(rng)):
        return None
    X, _, vigilance = search
    plain = all(ties_are_plain(art1_train(X[:i], vigilance), X[i]) for i in range(1, len(X)))
    return (X, vigilance) if plain else None


def ties_are_plain(prototypes: Array, x: Array) -> bool:
    """Whether equal choice values are the same fraction. Rounding may part 1/3 from 2/6."""
    fractions = {(w @ x, 1 + w.sum()) for w in prototypes if w @ x}
    return len({top / bottom for top, bottom in fractions}) == len(fractions)


def search_case(prototypes: str, x: str, vigilance: float) -> Case:
    rows = np.array([[int(bit) for bit in row] for row in [x, *prototypes.split()]])
    return rows[1:], rows[0], vigilance


def also_keep(prototypes: list[Array], extra: Array, kept: Array) -> Array:
    prototypes.append(extra)
    return kept


EXERCISES = [
    worked(
        "two_matches",
        art1_match,
        {
            "w": np.array([[1, 1, 0, 0, 0, 0, 0, 0], [0, 1, 1, 1, 1, 0, 0, 0]]),
            "x": np.array([1, 1, 0, 1, 1, 0, 0, 1]),
        },
        steps=[art.AND, art.MATCH],
        mistakes=[Mistake("The other order", [0.6, 0.4], "Right numbers. Give unit 0's first.")],
        hints=["The input has 5 ones. How many of them does each prototype have too?"],
        why="2/5 and 3/5. Both are under 0.7, so both units are reset and x founds class 2.",
    ),
    code(
        art1_match,
        draw=draw_pair,
        steps=[
            art.AND,
            art.MATCH,
            step(
                "shared",
                Mistake("Not counted", lambda both: both, "Count the shared ones, with `.sum()`."),
                Mistake(
                    "Counted the zeros too",
                    lambda both: len(both),
                    "`len` counts every place, 0 or 1. Count the ones with `.sum()`.",
                ),
                Mistake(
                    "Ones that are not shared",
                    lambda w: w.sum(),
                    "Count only the ones of `w` that `x` has too: `(x & w).sum()`.",
                ),
            ),
            step(
                "match",
                Mistake(
                    "Divided by the Euclidean length",
                    lambda shared, x: shared / norm(x),
                    "|x| with single bars is the number of ones, `x.sum()`.",
                ),
                Mistake(
                    "Euclidean lengths",
                    lambda match: match**0.5,
                    "Single bars count ones. Use `.sum()` above and below, not `np.linalg.norm`.",
                ),
                Mistake("Always 1", 1, "Count shared ones, then the input's, with `.sum()`."),
                Mistake(
                    "Bars as absolute values",
                    lambda both, x: both / x,
                    "Here |x| is the number of ones, `x.sum()`, not `abs(x)`.",
                ),
                Mistake(
                    "Divided by the ones in either",
                    lambda shared, x, w: shared / (x | w).sum(),
                    "The match is a share of the input alone. Divide by `x.sum()`.",
                ),
            ),
        ],
        hints=["`x & w` has a one where both do, and `.sum()` counts ones."],
        why="It is the share of the input that the prototype expected.",
    ),
    code(
        art1_search,
        [
            search_case("11000000 01111011", "11111000", 0.7),
            search_case("0000011 1110000 0111000", "1111000", 0.75),
            search_case("1000000 1110100", "1110000", 0.3),
            search_case("10000000 01000000 00111111", "11111000", 0.55),
        ],
        draw=draw_search,
        steps=[
            art.CHOICES,
            art.SEARCH,
            art.AND,
            art.MATCH,
            step("vigilance", Mistake("Always 0.7", 0.7, "Use the `vigilance` that is given.")),
            step(
                "choices",
                Mistake(
                    "Brackets missing",
                    lambda prototypes, x: prototypes @ x + prototypes.sum(axis=1),
                    "Python divides before it adds. Write `/ (1 + w.sum())`.",
                ),
                Mistake(
                    "Shared zeros in the choice",
                    lambda prototypes, x: (prototypes == x).sum(1) / (1 + prototypes.sum(1)),
                    "Count only the ones that both have: `&`, not `==`.",
                ),
            ),
            step(
                "order",
                Mistake(
                    "The last that passes",
                    lambda order: order[::-1],
                    "Start from the highest choice, and `return` at the first unit that passes.",
                ),
                *(
                    Mistake("Ties are shuffled", order, 'Sort `-choices` with `kind="stable"`.')
                    for order in (
                        lambda choices: np.argsort(-choices),
                        lambda choices: np.argsort(choices)[::-1],
                    )
                ),
            ),
            step(
                "result",
                Mistake(
                    "The new unit's number",
                    lambda result, prototypes: result if result >= 0 else len(prototypes),
                    "That is where the new class would go. Return -1 when no unit resonates.",
                ),
                Mistake(
                    "No answer when all fail",
                    lambda result: result if result >= 0 else None,
                    "When the loop runs out your function returns `None`. End it with `return -1`.",
                ),
                Mistake(
                    "Returned the prototype",
                    lambda result, w: w if result >= 0 else -1,
                    "That is the right unit's prototype. Return its row number.",
                ),
                Mistake(
                    "Counted from 1", lambda result: result + (result >= 0), "The first unit is 0."
                ),
                Mistake(
                    "Its place in the search",
                    lambda result, order: list(order).index(result) if result >= 0 else -1,
                    "Sorting the prototypes renumbers them. Sort the row numbers: `np.argsort`.",
                ),
            ),
        ],
        hints=[
            "Work out every unit's choice value first, and put the units in that order.",
            "Go through them in a loop, and return the first whose match is at least the "
            "vigilance. After the loop, return -1.",
        ],
        why="The loop ends at the best choice among the units that pass, or at nobody.",
    ),
    code(
        art1_train,
        draw=draw_stream,
        steps=[
            art.LEARN_BITS,
            step("vigilance", Mistake("Always 0.7", 0.7, "Pass on the `vigilance` you are given.")),
            step(
                "X",
                Mistake("Only the first row", lambda X: X[:1], "Is `return` inside your loop?"),
                Mistake("The first row is skipped", lambda X: X[1:], "Row 0 founds class 0."),
                Mistake("Two passes", lambda X: np.r_[X, X], "Present each row just once."),
            ),
            step(
                "unit",
                Mistake(
                    "Unit 0 never learns",
                    lambda unit: unit or -1,
                    "0 is a unit's number too. Only -1 means that nobody resonated.",
                ),
                Mistake(
                    "-1 used as an index",
                    lambda unit, prototypes: unit % len(prototypes) if prototypes else -1,
                    "No second class ever forms. When the search gives -1, append the input.",
                ),
                Mistake(
                    "The newest unit always learns",
                    lambda unit, prototypes: -1 if unit < 0 else len(prototypes) - 1,
                    "It is `prototypes[unit]` that learns.",
                ),
                Mistake("Every row founds a class", -1, "Append only when the search gives -1."),
            ),
            step(
                "both",
                Mistake(
                    "Appended, not replaced",
                    lambda prototypes, both, w: also_keep(prototypes, both, w),
                    "What a unit learns takes the place of its prototype: `prototypes[unit] = …`.",
                ),
                Mistake(
                    "A new class on resonance too",
                    lambda prototypes, x, both: also_keep(prototypes, x, both),
                    "A row either resonates or founds a class. Is an `else` missing?",
                ),
            ),
        ],
        hints=[
            "Start with `prototypes = []`, and loop with `for x in X:`.",
            "If the search gives -1, append `x`. Otherwise `prototypes[unit]` becomes its AND "
            "with `x`.",
        ],
        why="That is all of ART1. Try `plots.bitmaps({'': art1_train(stream, 0.9)})`.",
    ),
    choice(
        "strictest_vigilance",
        "b",
        {
            "a": "Try F against the prototype E: how many of F's ones does E have?",
            "c": "Try E against the prototype F: E has ones that F lacks, so its match is under 1.",
        },
        hints=["Every pixel of F is also in E. The match is divided by the input's ones."],
        why="E has all of F's ones, so F matches it fully. F lacks some of E's, so E is refused.",
    ).shown_as("e_and_f", "bac"),
    choice(
        "crumbling_letters",
        "c",
        {
            "a": "A low vigilance gives few classes, of mixed letters. Here there are too many.",
            "b": "With OR the prototypes would fill up with ones. These are losing them.",
        },
        hints=["The oldest prototypes are on the left. What has happened to their pixels?"],
        why="One missing pixel clears that bit for good. A worn prototype then fails the test, and "
        "its letter founds another class.",
    ).shown_as("too_many_classes", "acb"),
    choice(
        "raised_vigilance",
        "a",
        {
            "b": "The choice values set the order. Is there a ρ in their formula?",
            "c": "A match depends on x and w alone. The vigilance is what it is compared with.",
        },
        hints=["In which of the five steps does ρ appear?"],
        why="The units are tried in the same order, with the same matches. Only the bar is "
        "higher, so the search may go on for longer.",
    ).shown_as("higher_vigilance", "bca"),
    worked(
        "bottom_up_weights",
        learn_both_ways,
        {"w": np.array([1, 1, 0, 1, 1, 1]), "x": np.array([1, 0, 1, 1, 0, 0]), "L": 2},
        steps=[art.LEARN_BITS, art.BOTTOM_UP],
        hints=["First t learns: keep the ones that x has too. Then count the ones that are left."],
        why="t becomes (1, 0, 0, 1, 0, 0), so |t| = 2 and each one gets 2 / (1 + 2).",
    ),
    code(
        art1_learn,
        draw=draw_pair,
        steps=[
            art.LEARN_BITS,
            step(
                "both",
                Mistake(
                    "Moved part of the way",
                    lambda w, x: (w + x) / 2,
                    "That is competitive learning. An ART1 prototype stays 0 and 1: use AND.",
                ),
                Mistake(
                    "Kept the wrong bits",
                    lambda w, both: w - both,
                    "Those are the bits to clear. Return the ones that stay.",
                ),
                Mistake("Subtracted the input", lambda w, x: w - x, "Keep the shared ones: `&`."),
            ),
        ],
        hints=["A bit survives only if it is 1 in the prototype and in the input."],
        why="A prototype is what all of its members have in common.",
    ),
    value(
        "fewest_ones",
        16,
        mistakes=[
            Mistake("The most it can differ", 4, "That is how many of x's ones may be missing."),
            Mistake("A share of the grid", 28, "The vigilance is a share of |x| = 20, not of 35."),
            Mistake("> in place of ≥", 17, "A match equal to the vigilance passes."),
            Mistake("All of the input", 20, "Only ρ = 1 demands all of them."),
            Mistake("Divided by the vigilance", 25, "The test is shared / 20 ≥ 0.8. Multiply."),
        ],
        hints=["After learning, the prototype is x ∧ w. What did the test demand of |x ∧ w|?"],
        why="The new prototype is x ∧ w, and the test made sure that |x ∧ w| ≥ 0.8 × 20.",
    ),
]
