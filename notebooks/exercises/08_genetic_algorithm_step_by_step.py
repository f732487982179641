"""Exercises on the parts of a genetic algorithm."""

from typing import Any

import numpy as np
from numpy import ndarray as Array
from numpy.random import Generator

from softnb.practice.exercise import Case, Mistake, choice, code, step, value, worked
from softnb.practice.steps import genetic


def decode_gene(bits: Array, low: float, high: float) -> Any:
    k = len(bits)
    worths = 2 ** np.arange(k)[::-1]  # ..., 4, 2, 1
    integer = worths @ bits
    steps = 2**k - 1
    step = (high - low) / steps
    x = low + step * integer
    return x


def wheel_shares(fitness: Array) -> Array:
    shares = fitness / np.sum(fitness)
    return shares


def spin_wheel(shares: Array, r: float) -> np.intp:
    edges = np.cumsum(shares)  # where each slice ends
    picked = np.argmax(r < edges)  # the first True
    return picked


def cross_over(a: Array, b: Array, cut: int) -> tuple[Array, Array]:
    first = np.concatenate([a[:cut], b[cut:]])
    second = np.concatenate([b[:cut], a[cut:]])
    return first, second


def mutate(chromosome: Array, draws: Array, rate: float) -> Array:
    flips = draws < rate
    flipped = 1 - chromosome
    child = np.where(flips, flipped, chromosome)
    return child


def run_ga(population: Array, luck: list[Any], rate: float) -> Array:
    now = population
    for spins, cuts, draws in luck:
        x1 = np.array([decode_gene(c[:5], -1, 1) for c in now])
        x2 = np.array([decode_gene(c[5:], 0, 3.1) for c in now])
        fitness = x1**2 + x2**2
        shares = wheel_shares(fitness)
        parents = now[[spin_wheel(shares, r) for r in spins]]
        children: list = []
        for pair, cut in enumerate(cuts):
            a, b = parents[2 * pair], parents[2 * pair + 1]
            crossed = cross_over(a, b, cut)
            children += crossed
        now = np.array([mutate(child, draws[i], rate) for i, child in enumerate(children)])
    return now


def expected_parents(members: Array, fitness: Array) -> float:
    parents = len(members) * members.mean() / fitness.mean()
    return parents


def expected_members(
    members: Array, fitness: Array, fixed: list[int], length: int, pc: float, pm: float
) -> float:
    parents = expected_parents(members, fitness)
    delta = fixed[-1] - fixed[0]
    uncut = 1 - pc * delta / (length - 1)
    order = len(fixed)
    unflipped = (1 - pm) ** order
    return parents * uncut * unflipped


def draw_gene(rng: Generator) -> Case:
    low, high = np.sort(rng.choice(np.arange(-8, 12), 2, replace=False)).tolist()
    return rng.integers(2, size=rng.integers(2, 9)), low, high + (0.5 if low % 2 else 0)


def draw_fitness(rng: Generator) -> Case | None:
    fitness = rng.integers(0, 12, rng.integers(2, 7))
    return (fitness if rng.random() < 0.4 else fitness / 4,) if fitness.any() else None


def draw_spin(rng: Generator) -> Case:
    size = rng.integers(2, 7)
    shares = rng.multinomial(16, rng.dirichlet(np.ones(size))) / 16
    return shares, int(rng.integers(32)) / 32  # exact in binary, so a spin can be on a border


def draw_parents(rng: Generator) -> Case:
    length = rng.integers(4, 11)
    return *rng.integers(2, size=(2, length)), int(rng.integers(1, length))


def draw_mutation(rng: Generator) -> Case:
    length, rate = rng.integers(3, 9), float(rng.choice([0.05, 0.1, 0.25, 0.7]))
    return rng.integers(2, size=length), rng.integers(20, size=length) / 20, rate


def draw_run(rng: Generator) -> Case:
    size, generations = rng.choice([2, 4, 4, 6]), rng.integers(1, 4)
    luck = [
        (
            (2 * rng.integers(100, size=size) + 1) / 200,
            rng.integers(1, 11, size // 2),
            draws.round(2),
        )
        for draws in rng.random((generations, size, 10))
    ]
    population = rng.integers(2, size=(size, 10))
    edge = wheel_shares(fitness_of(population))[0]  # spins beside it test the fitness closely
    luck[0][0][:2] = (edge + np.array([-0.0002, 0.0002])).round(4).clip(0.0001, 0.9999)
    return population, luck, float(rng.choice([0.045, 0.125, 0.205]))


def fitness_of(population: Array) -> Array:
    return decode_gene(population.T[:5], -1, 1) ** 2 + decode_gene(population.T[5:], 0, 3.1) ** 2


def misread(rows: list[int]) -> Any:
    """The luck, with each child's draws taken from another row."""
    return lambda luck: [(spins, cuts, draws[rows[: len(draws)]]) for spins, cuts, draws in luck]


def divide_in_place(fitness: Array) -> Array:
    for i in range(len(fitness)):
        fitness[i] /= fitness.sum()
    return fitness


def first_above(r: float, edges: Array, otherwise: int | None) -> int | None:
    return next((i for i, edge in enumerate(edges) if r < edge), otherwise)


FOUR = np.array([3.694287, 5.715130, 2.916015, 0.036015])
SCHEMA = dict(members=FOUR[:2], fitness=FOUR, fixed=[6, 7, 9], length=10, pc=0.9, pm=0.01)
MEMBERS = step(
    "members",
    Mistake("A member too many", FOUR[:3], "Look at c3 again: it has a 0 at locus 9."),
    Mistake("A member is missing", FOUR[1:2], "c1 has 1, 0 and 1 at loci 6, 7 and 9 too."),
)
NO_TOTAL = "A slice starts where the one before it ends. Compare `r` with the total so far."

EXERCISES = [
    worked(
        "decoded_point",
        decode_gene,
        {
            "bits": np.array([[1, 0, 0, 1, 1], [0, 1, 1, 0, 0]]).T,
            "low": np.array([-1, 0]),
            "high": np.array([1, 3.1]),
        },
        steps=[genetic.DECODE],
        mistakes=[
            Mistake("One step for both genes", [0.9, 1.2], "x₁ has its own step, 2/31."),
            Mistake("One step for both genes", [0.226, 0.774], "x₂ has its own step, 0.1."),
            Mistake("A step of 2/32", [0.1875, 1.2], "Five bits give 31 steps, not 32."),
        ],
        hints=[
            "Split it into 10011 and 01100. From the left, the bits are worth 16, 8, 4, 2 and 1.",
            "The integers are 19 and 12. Now start at each lower bound and take that many steps.",
        ],
        why="10011 is 19, so x₁ = −1 + 19 × 2/31 = 0.226. 01100 is 12, so x₂ = 0 + 12 × 0.1 = 1.2.",
    ),
    code(
        spin_wheel,
        [(np.array([0.2, 0.7, 0.1]), 0.25)],
        draw=draw_spin,
        steps=[
            genetic.SPIN,
            step(
                "picked",
                Mistake(
                    "No running total", lambda shares, r: first_above(r, shares, None), NO_TOTAL
                ),
                Mistake(
                    "No running total",
                    lambda shares, r: first_above(r, shares, len(shares) - 1),
                    NO_TOTAL,
                ),
                Mistake("No running total", lambda shares, r: np.searchsorted(shares, r), NO_TOTAL),
                Mistake(
                    "Compared before adding",
                    lambda edges, shares, r: first_above(r, edges - shares, None),
                    "Add a slice's share to the total first, and then ask whether `r` is under it.",
                ),
                Mistake(
                    "Always the last",
                    lambda shares: len(shares) - 1,
                    "Every later total is above `r` too. Return at the first one that is.",
                ),
                Mistake(
                    "Counted from the end",
                    lambda edges, r: np.sum(r < edges),
                    "Count the edges passed.",
                ),
                Mistake("Always the first", 0, "You want the first total that is above `r`."),
                *(
                    Mistake("Comparison reversed", wrong, "Stop when `r` is under the total.")
                    for wrong in (
                        lambda edges, r: first_above(-r, -edges, None),
                        lambda edges, r: first_above(-r, -edges, len(edges) - 1),
                    )
                ),
                Mistake(
                    "The share, not its index",
                    lambda shares, picked: shares[picked],
                    "You found the right slice. Return its position.",
                ),
                Mistake(
                    "Every later slice too",
                    lambda edges, r: np.flatnonzero(r < edges),
                    "All these slices end after `r`. Return only the first of them.",
                ),
            ),
        ],
        hints=[
            "Walk along the shares, and keep a running total.",
            "Return the first index at which the total is greater than `r`.",
        ],
        why="`r` is as likely to fall in one place as another, so a slice's width is its chance.",
    ),
    code(
        cross_over,
        draw=draw_parents,
        steps=[
            genetic.CROSS,
            step(
                "cut",
                Mistake("Always the middle", lambda a: len(a) // 2, "Cut where `cut` says."),
                Mistake(
                    "Clones", lambda a: len(a), "Take each child's tail from the other parent."
                ),
            ),
            step(
                "second",
                Mistake(
                    "A tail overwritten",
                    lambda b: b,
                    "Both children get the same tail. Is one overwritten before it is read? Build "
                    "both from the untouched parents: a slice is only a view, not a copy.",
                ),
                Mistake("Twins", lambda first: first, "The second child begins like `b`."),
            ),
            step(
                "result",
                Mistake(
                    "Children in the other order",
                    lambda result: result[::-1],
                    "Return first the child that begins like `a`.",
                ),
                Mistake("Only one child", lambda first: first, "Return both: `first, second`."),
                Mistake(
                    "A locus lost",
                    lambda result, cut: np.delete(result, cut, axis=1),
                    "`a[:cut]` stops before index `cut`, so the tail starts at it: `b[cut:]`.",
                ),
                Mistake(
                    "Only one locus swapped",
                    lambda a, b, cut: np.where(np.arange(len(a)) == cut, [b, a], [a, b]),
                    "Swap the whole tail, `[cut:]`, and not just the locus `[cut]`.",
                ),
                Mistake(
                    "Heads with heads",
                    lambda a, b, cut: (np.r_[a[:cut], b[:cut]], np.r_[a[cut:], b[cut:]]),
                    "A child needs one head, `[:cut]`, and the other parent's tail, `[cut:]`.",
                ),
                Mistake(
                    "Pieces not joined",
                    lambda result, cut: [np.split(child, [cut]) for child in result],
                    "The pieces are right. Join each pair with `np.concatenate([head, tail])`.",
                ),
                Mistake(
                    "Added, not joined",
                    lambda a, b, cut: (a[:cut] + b[cut:], b[:cut] + a[cut:]),
                    "On arrays, `+` adds. Join them with `np.concatenate([head, tail])`.",
                ),
            ),
        ],
        hints=["`a[:cut]` is the head of `a`, and `a[cut:]` is its tail. Join heads to tails."],
        why="Between them, the children have exactly the alleles that their parents had.",
    ),
    code(
        mutate,
        draw=draw_mutation,
        steps=[
            genetic.MUTATE,
            step(
                "flips",
                Mistake(
                    "One draw per chromosome",
                    lambda flips: flips[0],
                    "The rate is a chance for each locus. Locus `i` looks at its own `draws[i]`.",
                ),
                Mistake(
                    "Comparison reversed",
                    lambda draws, rate: draws > rate,
                    "A draw is under 0.01 one time in a hundred. Yours flips the other 99.",
                ),
                Mistake(
                    "An equal draw flips",
                    lambda draws, rate: draws <= rate,
                    "Flip only under the rate, with `<`. Then a rate of 0 can never flip a bit.",
                ),
                Mistake("Nothing flips", False, "Assign to `new[i]` in a copy, and return that."),
            ),
            step(
                "flipped",
                *(
                    Mistake(name, wrong, f"`{written}` does not swap 0 and 1. Use `1 - bit`.")
                    for name, written, wrong in [
                        ("~ on integers", "~bit", lambda chromosome: ~chromosome),
                        ("Negated, not flipped", "-bit", lambda chromosome: -chromosome),
                        ("Subtracted the wrong way", "bit - 1", lambda chromosome: chromosome - 1),
                        ("Added one", "bit + 1", lambda chromosome: chromosome + 1),
                    ]
                ),
            ),
            step(
                "child",
                Mistake(
                    "The others are cleared",
                    lambda child, flips: child * flips,
                    "Start from a copy.",
                ),
                Mistake("Only the mask", lambda flips: flips, "That says where to flip. Now flip."),
                Mistake(
                    "Only the flipped bits",
                    lambda child, flips: child[flips],
                    "The loci that do not flip belong in the child too, unchanged.",
                ),
            ),
        ],
        hints=[
            "`draws < rate` is True at each locus that flips, and `1 - bit` flips a bit.",
            "`np.where(condition, this, that)` chooses locus by locus, and makes a new array.",
        ],
        why="Each locus takes its own chance, so a chromosome may get no flip, one, or several.",
    ),
    choice(
        "without_mutation",
        "b",
        {
            "a": "Suppose that every chromosome has 0 at some locus. Can any cut put a 1 there?",
            "c": "Each generation some chromosomes have no children. What would replace them?",
        },
        hints=["Crossover only deals out the alleles that the population already holds."],
        why="Selection loses alleles and crossover cannot make them, so variety can only fall.",
    ).shown_as("zero_rate", "acb"),
    choice(
        "flat_mean",
        "c",
        {
            "a": "Without mutation the rows would be alike, and the best would meet the mean.",
            "b": "Selection and mutation alone would still raise the mean.",
            "d": "The picture shows thirty rows, as many as in the runs that worked.",
        },
        hints=["Do the children look anything like their parents, or like one another?"],
        why="At a rate of 0.5 each bit is a coin toss. Nothing is inherited: it is random search.",
    ).shown_as("mystery_setting", "abdc"),
    choice(
        "best_can_fall",
        "a",
        {
            "b": "A cut can break up a good chromosome. And must the wheel pick it at all?",
            "c": "Crossover can do it, but so can the wheel: even the widest slice may be missed.",
        },
        hints=["Which chromosomes survive line 4, Replace?"],
        why="The children replace all the parents, and the wheel may never pick the best one.",
    ).shown_as("next_best"),
    code(
        decode_gene,
        draw=draw_gene,
        steps=[
            genetic.DECODE,
            step(
                "worths",
                Mistake(
                    "Read in base ten",
                    lambda k: 10 ** np.arange(k)[::-1],
                    "`int(text)` reads 10 as ten. For binary, write `int(text, 2)`.",
                ),
            ),
            step(
                "steps",
                Mistake("Always five bits", 31, "31 is right only for five. Use `len(bits)`."),
                Mistake("^ is not a power", lambda k: 2 ^ k - 1, "A power is written `2**k`."),
            ),
            step(
                "step",
                Mistake(
                    "Minus one outside the fraction",
                    lambda low, high, k: (high - low) / 2**k - 1,
                    "Python divides before it subtracts. Put brackets around `(2**k - 1)`.",
                ),
                Mistake(
                    "No brackets around the range",
                    lambda low, high, steps: high - low / steps,
                    "Python divides before it subtracts. Put brackets around `(high - low)`.",
                ),
                Mistake("No range", lambda steps: 1 / steps, "The steps share out `high - low`."),
            ),
        ],
        hints=[
            "First the integer: going from left to right, double what you have and add the bit.",
            "With `k = len(bits)`, the step is `(high - low) / (2**k - 1)`.",
        ],
        why="All zeros give `low`, all ones give `high`, and the rest lie evenly between.",
    ),
    value(
        "bits_needed",
        9,
        mistakes=[
            Mistake("One too few", 8, "Eight bits give 255 steps, each of 0.0196."),
            Mistake("One to spare", 10, "Ten bits will do, but so will fewer."),
            Mistake("Steps, not bits", 500, "That many steps are needed. Each bit doubles them."),
            Mistake("Marks, not bits", 501, "That many marks are needed. Each bit doubles them."),
            Mistake("Part of a bit", 8.97, "Bits come whole, so round up."),
            Mistake("A range of 1", 7, "The range is 5, so it takes 500 steps and not 100."),
        ],
        hints=["Steps of 0.01 across a range of 5 are 500 steps. k bits give 2ᵏ − 1."],
        why="Nine bits give 511 steps of 0.0098. Eight give only 255.",
    ),
    code(
        wheel_shares,
        draw=draw_fitness,
        steps=[genetic.SHARES],
        mistakes=[
            Mistake(
                "Stored as integers",
                lambda fitness: (fitness / fitness.sum()).astype(fitness.dtype),
                "A copy of an integer array, or `zeros_like`, cannot hold fractions.",
            ),
            Mistake(
                "Divided by the length",
                lambda fitness: fitness / np.linalg.norm(fitness),
                "The shares must add up to 1, so divide by the sum.",
            ),
            Mistake(
                "The total changes as you go",
                divide_in_place,
                "Each share that you write into `fitness` changes its sum. Take the sum once.",
            ),
            Mistake(
                "A total that is not finished",
                lambda fitness: fitness / fitness.cumsum(),
                "Add up all the fitness first, and divide only then.",
            ),
        ],
        hints=["Divide the whole array by one number. Which number makes it add up to 1?"],
        why="Twice the fitness gives twice the chance, and the chances add up to 1.",
    ),
    code(
        run_ga,
        draw=draw_run,
        steps=[
            step(
                "luck",
                Mistake("Nothing changes", [], "Return the children, not the first population."),
                Mistake("One generation only", lambda luck: luck[:1], "Is `return` in the loop?"),
                Mistake(
                    "The population is never replaced",
                    lambda luck: luck[-1:],
                    "Each generation's children must become the next one's population.",
                ),
            ),
            step(
                "luck",
                *(
                    Mistake("The wrong row of draws", misread(rows), "Child `i` uses `draws[i]`.")
                    for rows in (
                        [0, 0, 1, 1, 2, 2],
                        [0, 1, 1, 2, 2, 3],
                        [0, 0, 2, 2, 4, 4],
                        [0, 1] * 3,
                    )
                ),
            ),
            step(
                "x2",
                Mistake("One range for both", lambda x2: x2 / 1.55 - 1, "x₂ runs from 0 to 3.1."),
            ),
            step(
                "crossed",
                Mistake("No crossover", lambda a, b: (a, b), "Keep what `cross_over` returns."),
                Mistake(
                    "One cut for all",
                    lambda a, b, cuts: cross_over(a, b, cuts[0]),
                    "Each pair has its own.",
                ),
            ),
            step("rate", Mistake("No mutation", 0, "Keep what `mutate` returns, for each child.")),
            step(
                "fitness",
                Mistake(
                    "Scored only once",
                    lambda population: fitness_of(population),
                    "The children have their own fitness. Work it out anew in every generation.",
                ),
                Mistake("Not squared", lambda x1, x2: x1 + x2, "The fitness is `objective`."),
            ),
            step(
                "shares",
                Mistake("Fitness for shares", lambda fitness: fitness, "Call `wheel_shares`."),
            ),
            step(
                "parents",
                Mistake("No selection", lambda now: now, "The parents are those the spins pick."),
                Mistake(
                    "One spin for both",
                    lambda parents: parents[::2].repeat(2, axis=0),
                    "Each parent has its own.",
                ),
                Mistake(
                    "Overlapping pairs",
                    lambda parents: parents[(np.arange(len(parents)) + 1) // 2],
                    "Pair `k` uses `spins[2 * k]` and `spins[2 * k + 1]`.",
                ),
            ),
        ],
        hints=[
            "In each generation: score every row, make the shares, and pick a parent per spin.",
            "Cross the parents two by two, mutate child `i` with `draws[i]`, and let the children "
            "be the population.",
        ],
        why="That is the whole genetic algorithm, and every line of it is yours.",
    ),
    worked(
        "schema_parents",
        expected_parents,
        SCHEMA,
        tolerance=0.011,
        steps=[MEMBERS, genetic.SCHEMA_PARENTS],
        hints=["A member has 1 at locus 6, 0 at locus 7 and 1 at locus 9. There are two."],
        why="c1 and c2 are members, with a mean fitness of 4.705, and 2 × 4.705 / 3.090 = 3.04.",
    ),
    worked(
        "schema_bound",
        expected_members,
        SCHEMA,
        tolerance=0.011,
        steps=[MEMBERS, genetic.SCHEMA_PARENTS, genetic.SCHEMA_SURVIVAL],
        mistakes=[
            Mistake("The shortcut", 2.04, "That is the books' rounding. Multiply the factors.")
        ],
        hints=["The fixed loci are 6, 7 and 9. Find δ and o, and start from your last answer."],
        why="δ = 3 and o = 3, so the bound is 3.04 × 0.7 × 0.97. This short schema holds its own.",
    ),
]
