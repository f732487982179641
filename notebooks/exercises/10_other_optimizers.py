"""Exercises on gradient descent, annealing, swarms and ants."""

import numpy as np
from numpy import ndarray as Array
from numpy.random import Generator

from softnb.practice.exercise import Case, Mistake, choice, code, step, value, worked
from softnb.practice.steps import search


def descend(x: float, rate: float) -> float:
    slope = x**3 - x**2 - 2 * x
    move = -rate * slope
    moved = x + move
    return moved


def move_chance(loss: float, temperature: float) -> float:
    exponent = -loss / temperature
    uphill = np.exp(exponent)
    chance = 1.0 if loss <= 0 else uphill
    return chance


def new_velocity(v: Array, x: Array, own: Array, best: Array, r1: Array, r2: Array) -> Array:
    kept = 0.7 * v
    own_pull = 1.5 * r1 * (own - x)
    social_pull = 1.5 * r2 * (best - x)
    velocity = kept + own_pull + social_pull
    return velocity


def fly(v: float, x: float, own: float, best: float, r1: float, r2: float) -> tuple[float, float]:
    kept = 0.7 * v
    own_pull = 1.5 * r1 * (own - x)
    social_pull = 1.5 * r2 * (best - x)
    velocity = kept + own_pull + social_pull
    landed = x + velocity
    return velocity, landed


def ant_chances(pheromone: Array, distances: Array, visited: Array, beta: float) -> Array:
    appeal = pheromone / distances**beta
    allowed = np.where(visited, 0, appeal)
    chances = allowed / allowed.sum()
    return chances


def draw_move(rng: Generator) -> Case:
    loss = int(rng.integers(-4, 9))
    return loss if rng.random() < 0.4 else loss / 4, float(rng.choice([0.4, 1.5, 2, 3, 10, 40]))


def draw_flight(rng: Generator) -> Case:
    size = rng.integers(1, 4)
    places = rng.integers(-6, 7, (4, size))
    return *(places if rng.random() < 0.4 else places / 2), *rng.integers(1, 10, (2, size)) / 10


def draw_fork(rng: Generator) -> Case | None:
    size = rng.integers(3, 6)
    legs, visited = rng.integers(1, 9, (2, size)), rng.random(size) < 0.35
    beta = [1, 1.5, 2, 3][rng.integers(4)]
    return (*legs / 2, visited, beta) if np.sum(~visited) > 1 else None


EXERCISES = [
    value(
        "local_maximum",
        -1,
        mistakes=[
            Mistake("The minimum", 3, "y″(3) = 12 is positive: the curve bends up, as in a cup."),
            Mistake(
                "Solved y″ = 0", 1, "Solve y′ = 0, and mind the signs. y″ only sorts the roots."
            ),
            Mistake("The height", 5, "That is y at the maximum. Give the x where it lies."),
            Mistake("A root's sign", -3, "The factors are (x + 1) and (x − 3). When is each 0?"),
            Mistake("Both roots", [-1, 3], "Both are stationary. Which of them has y″ < 0?"),
        ],
        hints=["y′ = 3x² − 6x − 9 = 3 (x + 1) (x − 3). Now put each root into y″ = 6x − 6."],
        why="y′ is 0 at −1 and 3, and y″(−1) = −12. Yet y(10) = 610: the maximum is only local.",
    ),
    worked(
        "descent_move",
        descend,
        {"x": -2, "rate": 0.1},
        steps=[
            search.DESCEND,
            step(
                "slope",
                Mistake("Used f, not f′", 8 / 3, "The step follows the slope, not the height."),
                Mistake("Used f″, not f′", 14, "The step follows the slope, not the bend."),
                Mistake("Did not move", 0, "The slope is not 0. Mind the sign: −x² is −4 here."),
                Mistake("A sign in the slope", -16, "−2x is +4 at x = −2, so f′ = −8 − 4 + 4."),
                Mistake("The example's slope", -2, "That was at x = 1. Work it out at x = −2."),
            ),
        ],
        hints=["f′(−2) = (−2)³ − (−2)² − 2 × (−2). Then take x − η f′(x)."],
        why="f′(−2) = −8, so x becomes −2 + 0.8. From here it rolls into the shallow dip at −1.",
    ),
    code(
        move_chance,
        [(0.0, 3.0)],
        draw=draw_move,
        steps=[
            search.ACCEPT,
            step(
                "loss",
                Mistake(
                    "The loss has the wrong sign",
                    lambda loss: -loss,
                    "A positive loss is a worse move, and its chance is exp(−loss / T).",
                ),
                Mistake(
                    "The size of a gain counts",
                    lambda loss: abs(loss),
                    "A better move is always taken, however large it is. Return 1 for it.",
                ),
            ),
            step(
                "chance",
                Mistake(
                    "The two cases swapped",
                    lambda uphill: max(1, uphill),
                    "Worse moves get 1, and better ones more than 1. Cap it with `min(1, …)`. "
                    "If you use an `if`, turn it around: return 1 when `loss <= 0`.",
                ),
                Mistake(
                    "Gains refused",
                    lambda chance, loss: chance * (loss > 0),
                    "A move that is no worse is always taken: its chance is 1.",
                ),
            ),
        ],
        mistakes=[
            Mistake(
                "Divided outside the exponent",
                lambda loss, temperature: np.exp(-loss) / temperature if loss >= 0 else 1,
                "The division belongs inside the brackets: `np.exp(-loss / temperature)`.",
            )
        ],
        hints=["Two cases: `if loss <= 0`, and otherwise `np.exp(...)` of something negative."],
        why="Only the ratio matters: a loss as large as T is taken 37% of the time.",
    ),
    worked(
        "swarm_move",
        fly,
        {"v": -2.8, "x": 2.2, "own": 4, "best": 1, "r1": 0.2, "r2": 0.9},
        steps=[
            search.FLY,
            step("v", Mistake("The old velocity", 2, "This step starts from v = −2.8.")),
            step("x", Mistake("The old position", 5, "This step starts from x = 2.2.")),
            step("own", Mistake("Its own best moved", 2.2, "2.2 was no better, so p is still 4.")),
            step(
                "landed",
                Mistake("Moved by the old velocity", lambda x, v: x + v, "Add the new v to x."),
                Mistake("Moved from x = 5", lambda velocity: 5 + velocity, "Start from x = 2.2."),
                Mistake("Moved against it", lambda x, velocity: x - velocity, "Add v: x ← x + v."),
            ),
        ],
        hints=["Make the table again, from v = −2.8 and x = 2.2. Its own best now lies ahead."],
        why="v = −1.96 + 0.54 − 1.62. The particle flies past g, and so explores its far side.",
    ),
    choice(
        "race_winner",
        "c",
        {
            "a": "A slope knows only the pit that it stands in, and there are 11⁵ of them.",
            "b": "Keeping many candidates is wasted on the bowl, where the slope shows the way.",
            "d": "On which landscape does the slope lead to the lowest point from every start?",
        },
        hints=["In which landscape does the slope under your feet point toward the lowest point?"],
        why="Following the slope is hard to beat where the slope tells the truth. See below.",
    ).shown_as("bowl_and_pits", "abdc"),
    choice(
        "wandering_walker",
        "a",
        {
            "b": "A cold walker refuses uphill moves, so its value could only fall.",
            "c": "Tiny steps would change the value only a little each time. These are leaps.",
        },
        hints=["Does the walker take fewer uphill moves at the end than at the start?"],
        why="T ends at 100, far above a typical loss, so nearly every move is taken to the end.",
    ).shown_as("annealing_run", "bac"),
    choice(
        "flat_point",
        "c",
        {
            "a": "x⁴ has f′ = f″ = 0 at its minimum, but so has −x⁴ at its maximum.",
            "b": "x³ has f′ = f″ = 0 where it is neither, but so has x⁴ at its minimum.",
        },
        hints=["Sketch x³, x⁴ and −x⁴, and work out f′ and f″ at 0 for each."],
        why="x⁴, −x⁴ and x³ all have f′ = f″ = 0 at 0. The test is silent there.",
    ),
    choice(
        "scaled_objective",
        "b",
        {
            "a": "The climber asks only which neighbor is lowest, and that is the same one.",
            "c": "The pulls depend on where the best places are, and not on how low they are.",
        },
        hints=["Which of the three uses the size of a difference in f, and not just its sign?"],
        why="Every loss is 100 times as large, so the walk acts as if it were 100 times as cold.",
    ).shown_as("cents_for_euros", "bac"),
    code(
        new_velocity,
        draw=draw_flight,
        steps=[
            search.FLY,
            step(
                "velocity",
                Mistake(
                    "The position",
                    lambda x, velocity: x + velocity,
                    "That is where the particle lands. Return the velocity that takes it there.",
                ),
                Mistake(
                    "Brackets missing",
                    lambda kept, x, own, best, r1, r2: kept + 1.5 * (r1 * own + r2 * best) - 2 * x,
                    "The whole gap is scaled: `1.5 * r1 * (own - x)`, with its brackets.",
                ),
                Mistake(
                    "The pulls are added over all variables",
                    lambda kept, velocity: kept + np.sum(velocity - kept),
                    "Each variable has its own pull. `@` and `np.sum` would add them all up.",
                ),
            ),
        ],
        hints=["Three terms, added. The way from the particle to a place is `place - x`."],
        why="1.5 r can pass 1, so a particle may overshoot the best place and look beyond it.",
    ),
    code(
        ant_chances,
        draw=draw_fork,
        steps=[
            search.CHOOSE_CITY,
            step("beta", Mistake("Always a square", 2, "The example had β = 2. Use `beta`.")),
            step(
                "visited",
                Mistake(
                    "Only the visited cities",
                    lambda visited: ~visited,
                    "`visited` is True where the ant may not go. The open cities are `~visited`.",
                ),
            ),
            step(
                "chances",
                Mistake(
                    "Only the open cities",
                    lambda chances, visited: chances[~visited],
                    "Return a chance for every city, with 0 for the visited.",
                ),
                Mistake(
                    "Visited cities keep a share",
                    lambda appeal, allowed: appeal / allowed.sum(),
                    "The open cities are right. Set the visited ones to 0.",
                ),
            ),
        ],
        hints=[
            "Work out every city's appeal, set it to 0 where `visited`, and only then divide.",
            "`np.where(visited, 0, appeal)` does the middle step.",
        ],
        why="It is the GA's roulette wheel again, spun once for every leg of the tour.",
    ),
]
