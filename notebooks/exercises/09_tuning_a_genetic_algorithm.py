"""Exercises on tuning a genetic algorithm."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy import ndarray as Array
from numpy.random import Generator

from softnb.practice.exercise import Case, Mistake, choice, code, step, value
from softnb.practice.steps import genetic


def win_share(a: Array, b: Array) -> float:
    wins = np.sum(a[:, None] > b)  # a row for each score of a, a column for each score of b
    ties = np.sum(a[:, None] == b)
    points = wins + ties / 2
    pairs = len(a) * len(b)
    share = points / pairs
    return share


def hold_tournament(fitness: Array, entrants: Array) -> int:
    scores = fitness[entrants]
    place = np.argmax(scores)
    winner = entrants[place]
    return winner


def to_gray(bits: Array) -> Array:
    changes = bits[1:] != bits[:-1]
    gray = np.concatenate([bits[:1], changes])
    return gray


def draw_scores(rng: Generator) -> Case:
    a, b = (rng.integers(36, 44, rng.integers(2, 6)) for _ in "ab")
    return (a, b) if rng.random() < 0.5 else (a / 4 - 10, b / 4 - 10)


def draw_tournament(rng: Generator) -> Case:
    fitness = rng.integers(1, 6, rng.integers(4, 8)) - rng.choice([0, 3, 9])
    entrants = rng.integers(len(fitness), size=rng.integers(2, 5))
    return fitness if rng.random() < 0.5 else fitness / 4, entrants


def in_step(a: Array, b: Array) -> Array:
    return np.array([(x > y) + (x == y) / 2 for x, y in zip(a, b, strict=False)])


def led_by(start: int | None) -> Callable[..., Any]:
    return lambda scores, winner: winner if scores.max() > 0 else start


PAIRS = "Each score of `a` meets each of `b`, so divide by `(len(a) * len(b))`, in brackets."
IN_STEP = "Each score of `a` meets every score of `b`, not just the one at its own index."
NEGATIVE = "Fitness may be negative. Start with the first entrant as the leader, not with 0."

EXERCISES = [
    value(
        "affordable_generations",
        14,
        mistakes=[
            Mistake("A free start", 15, "The first population costs 200 evaluations too."),
            Mistake("The start added on", 16, "The first population comes out of the 3,000."),
            Mistake("A population of 30", 99, "That is for N = 30. Here each costs 200."),
            Mistake("One evaluation a pair", 29, "Both children of a pair are evaluated."),
            Mistake("The evaluations left", 2800, "Each new generation costs 200 of those."),
        ],
        hints=["Each generation costs one evaluation per chromosome, and so does the first."],
        why="3,000 / 200 pays for 15 populations: the first and 14 more. With N = 30 it is 99.",
    ),
    code(
        win_share,
        draw=draw_scores,
        steps=[
            step(
                "wins",
                Mistake("The other side", lambda a, b: np.sum(a[:, None] < b), "Count `a`'s wins."),
                Mistake(
                    "Ties counted twice",
                    lambda a, b: np.sum(a[:, None] >= b),
                    "With `>=` a tie is a win, and then gets its half as well. Use `>`.",
                ),
            ),
            step(
                "points",
                Mistake("Ties lost", lambda wins: wins, "A tie is half a win."),
                Mistake(
                    "Ties won",
                    lambda wins, ties: wins + ties,
                    "A tie is only half a win, or a setting would beat itself.",
                ),
                Mistake(
                    "Wins halved too", lambda wins, ties: (wins + ties) / 2, "Halve only ties."
                ),
                Mistake("Only matching positions", lambda a, b: in_step(a, b).sum(), IN_STEP),
            ),
            step(
                "pairs",
                Mistake("A count, not a share", 1, "Divide by the number of pairs."),
                Mistake("Runs added, not multiplied", lambda a, b: len(a) + len(b), PAIRS),
                Mistake("Divided by one side", lambda a: len(a), PAIRS),
                Mistake("Divided by one side", lambda b: len(b), PAIRS),
                Mistake("Brackets missing", lambda a, b: len(a) / len(b), PAIRS),
                Mistake("Equal lengths assumed", lambda a: len(a) ** 2, PAIRS),
            ),
            step(
                "share",
                Mistake("Only matching positions", lambda a, b: in_step(a, b).mean(), IN_STEP),
                Mistake(
                    "Ties left out",
                    lambda wins, ties, pairs: wins / (pairs - ties),
                    "A tied pair still counts as a pair, and as half a win.",
                ),
            ),
        ],
        hints=[
            "Two loops, one inside the other, meet every pair. Add 1 for a win and 0.5 for a tie.",
            "There are `len(a) * len(b)` pairs.",
        ],
        why="It is the chance that a run of one beats a run of the other, whatever the scale.",
    ),
    choice(
        "huge_population",
        "c",
        {
            "a": "Variety is only raw material. How many rounds of selection will it get?",
            "b": "An evaluation teaches only the generations after it. How many are there?",
        },
        hints=["Work out the number of generations, as you did for 200."],
        why="A third of the budget goes on random guesses, and only two generations follow.",
    ).shown_as("thousand_or_thirty", "acb"),
    choice(
        "bonus_points",
        "b",
        {
            "a": "The wheel looks at ratios, not at order. Compare 31 / 22 with 1,031 / 1,022.",
            "c": "Shares always add up to 1, so larger values cannot widen every slice.",
        },
        hints=["Work out the shares for fitness 1 and 3, and then for 1,001 and 1,003."],
        why="All the slices become nearly equal, so parents are picked almost blindly.",
    ).shown_as("added_constant", "bac"),
    code(
        hold_tournament,
        [(np.array([9.0, 2.0, 5.0]), np.array([1, 2]))],
        draw=draw_tournament,
        steps=[
            step(
                "scores",
                Mistake(
                    "The least fit",
                    lambda scores: -scores,
                    "Units win by the smallest distance, but chromosomes by the largest fitness.",
                ),
                Mistake(
                    "The highest index",
                    lambda entrants: entrants,
                    "Compare the entrants' fitness, not their indices.",
                ),
                Mistake(
                    "Places used as indices",
                    lambda fitness, entrants: fitness[: len(entrants)],
                    "Entrant `i` has the fitness `fitness[entrants[i]]`, not `fitness[i]`.",
                ),
            ),
            step(
                "place",
                Mistake(
                    "Ties to the last",
                    lambda scores: np.flatnonzero(scores == scores.max())[-1],
                    "In a tie the first listed wins. Replace the leader on `>`, not on `>=`.",
                ),
                Mistake(
                    "Always the last entrant",
                    lambda entrants: len(entrants) - 1,
                    "When the lead changes, remember the new leader's fitness too.",
                ),
                Mistake("Always the first entrant", 0, "A fitter one must take the lead from it."),
                Mistake("A best of zero to beat", lambda scores: scores.clip(0).argmax(), NEGATIVE),
            ),
            step(
                "winner",
                Mistake(
                    "A position among the entrants",
                    lambda place: place,
                    "That is the winner's place in `entrants`. Look it up there, to get its index.",
                ),
                Mistake(
                    "The best of all",
                    lambda fitness: fitness.argmax(),
                    "Only the entrants compete. Otherwise one chromosome would parent every child.",
                ),
                Mistake(
                    "The fitness, not the index",
                    lambda fitness, winner: fitness[winner],
                    "That is the winner's fitness. Return which chromosome it is.",
                ),
                *(Mistake("A best of zero to beat", led_by(i), NEGATIVE) for i in (None, 0, -1)),
                Mistake(
                    "Ties to the highest index",
                    lambda scores, entrants: entrants[scores == scores.max()].max(),
                    "Pairs `(fitness, index)` break a tie by the index. The first listed wins.",
                ),
                Mistake(
                    "Ties to the lowest index",
                    lambda scores, entrants: entrants[scores == scores.max()].min(),
                    "Go through `entrants` in their own order, so that the first listed wins.",
                ),
                Mistake(
                    "Looked up by its fitness",
                    lambda fitness, scores: np.argmax(fitness == scores.max()),
                    "Another chromosome may be just as fit. Look for the winner within `entrants`.",
                ),
            ),
        ],
        hints=[
            "`fitness[entrants]` is the fitness of the entrants alone.",
            "`np.argmax` of that is a position in `entrants`. Which chromosome stands there?",
        ],
        why="Only comparisons are used, so negative or huge fitness values do no harm.",
    ),
    value(
        "untouched_share",
        0.134,
        mistakes=[
            Mistake("One locus only", 0.99, "That is one locus's chance. All 200 must be spared."),
            Mistake("The touched share", 0.866, "That is the share with at least one flip."),
            Mistake("The mean number of flips", 2, "Two on average, but some children get none."),
            Mistake("Chances added", -1, "Independent chances multiply; they do not add."),
            Mistake("A percentage", 13.4, "Right, but give it as a share, from 0 to 1."),
            Mistake("Every locus flips", 0, "A locus is spared with the chance 0.99, not 0.01."),
            Mistake("Exactly one flip", 0.271, "That share has one flip. Count those with none."),
        ],
        hints=["One locus is spared with probability 0.99. All 200 must be."],
        why="0.99²⁰⁰ = 0.134. With 10 loci it is 0.90, and with 500 under 0.01.",
    ),
    choice(
        "frozen_run",
        "d",
        {
            "a": "Every row is the same, and has been for long. More time gives more copies.",
            "b": "Crossing two equal chromosomes gives the same two again.",
            "c": "The best is not being lost. An elite would only add to the pressure.",
        },
        hints=["What could ever turn a pale stripe dark?"],
        why="It is premature convergence: the missing alleles must be kept longer, or made anew.",
    ),
    choice(
        "unfair_paper",
        "b",
        {
            "a": "Thirty runs are a fair number. Count the evaluations in each.",
            "c": "How many chromosomes did each setting get to try?",
        },
        hints=["Go through the three rules of a fair trial."],
        why="About 20,000 evaluations beat about 2,000. That says nothing about the size.",
    ).shown_as("two_sizes", "cab"),
    choice(
        "cubed_fitness",
        "a",
        {
            "b": "Cubing keeps the order, so every rank stays the same.",
            "c": "Cubing keeps the order, so every tournament has the same winner.",
        },
        hints=["Cube the fitness values 1 and 2. Does their order change? Does their ratio?"],
        why="A ratio of 2 becomes 8, so the wheel's pressure rises. The order does not change.",
    ),
    code(
        to_gray,
        draw=lambda rng: (rng.integers(2, size=rng.integers(2, 9)),),
        steps=[
            genetic.GRAY,
            step(
                "changes",
                Mistake(
                    "A signed difference",
                    lambda bits: np.diff(bits),
                    "0 after 1 gives −1. Ask whether the two bits differ, with `!=`.",
                ),
                Mistake(
                    "Added, not compared",
                    lambda bits: bits[1:] + bits[:-1],
                    "Two ones add up to 2, but they do not differ. Compare them with `!=`.",
                ),
                Mistake(
                    "Both, not different",
                    lambda bits: bits[1:] & bits[:-1],
                    "`&` asks whether both are 1. Ask whether they differ, with `!=`.",
                ),
                Mistake(
                    "Compared with the next bit",
                    lambda bits: bits[1:] ^ np.r_[bits[2:], 0],
                    "Compare each bit with the one before it, at `i - 1`.",
                ),
                Mistake(
                    "Compared with the first bit",
                    lambda bits: bits[1:] != bits[0],
                    "Compare each bit with the one just before it. Does your previous bit move on?",
                ),
                Mistake(
                    "Nothing changed",
                    lambda bits: bits[1:],
                    "This is still binary. (`>> 1` shifts within each number, not along the row.)",
                ),
            ),
            step(
                "gray",
                Mistake(
                    "The last bit is skipped",
                    lambda gray, bits: np.r_[gray[:-1], bits[-1]],
                    "`range` stops before its end: go to `len(bits)`.",
                ),
                Mistake("First bit dropped", lambda changes: changes, "Keep the first bit too."),
                Mistake(
                    "Wrapped around",
                    lambda bits, changes: np.r_[bits[0] ^ bits[-1], changes],
                    "At index 0, `bits[i - 1]` is the last bit. Keep the first bit as it is.",
                ),
            ),
        ],
        hints=["`bits[1:]` and `bits[:-1]` line each bit up with the one before it."],
        why="Adding 1 flips a run of bits at the end, and only the start of that run shows.",
    ),
]
