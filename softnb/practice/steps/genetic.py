"""The steps of a genetic algorithm."""

import numpy as np
from numpy import ndarray as Array

from softnb.practice.exercise import Mistake, step

# k = len(bits);  worths = 2 ** np.arange(k)[::-1];  integer = worths @ bits
# steps = 2**k - 1;  step = (high - low) / steps;  x = low + step * integer
DECODE = [
    *step(
        "worths",
        Mistake(
            "Reversed bits",
            lambda worths: worths[::-1],
            "The first bit is worth the most, like the first digit of any number: 10 is 2, not 1.",
        ),
        Mistake("Place values doubled", lambda worths: 2 * worths, "The last bit is worth 2⁰ = 1."),
        Mistake(
            "Counted the ones",
            lambda worths: np.ones_like(worths),
            "A bit's worth depends on its place: 101 is 4 + 0 + 1, not 2.",
        ),
    ),
    *step(
        "steps",
        Mistake(
            "Dividing by 2ᵏ",
            lambda k: 2**k,
            "k bits make 2ᵏ marks, and between 2ᵏ marks lie 2ᵏ − 1 steps.",
        ),
        Mistake(
            "Minus one in the exponent",
            lambda k: 2 ** (k - 1),
            "Take the power first, and then subtract 1.",
        ),
        Mistake("2k for 2ᵏ", lambda k: 2 * k - 1, "Each bit doubles the marks, so there are 2ᵏ."),
        Mistake("k² for 2ᵏ", lambda k: k**2 - 1, "Each bit doubles the marks, so there are 2ᵏ."),
    ),
    *step(
        "step",
        Mistake(
            "The bounds added", lambda low, high, steps: (high + low) / steps, "Subtract them."
        ),
        Mistake(
            "Steps from the upper bound alone",
            lambda high, steps: high / steps,
            "The steps share out the whole range, from the lower bound to the upper.",
        ),
    ),
    *step(
        "x",
        Mistake("No lower bound", lambda x, low: x - low, "The steps start at the lower bound."),
        Mistake(
            "Only the integer",
            lambda integer: integer,
            "That counts the steps. Now take that many, up from the lower bound.",
        ),
    ),
]

# shares = fitness / fitness.sum()
SHARES = step(
    "shares",
    Mistake(
        "A uniform wheel",
        lambda fitness: np.ones(len(fitness)) / len(fitness),
        "With equal slices fitness counts for nothing. Divide each fitness by the total.",
    ),
    Mistake("Divided by the best", lambda shares: shares / shares.max(), "Divide by the total."),
    Mistake(
        "Divided by the count",
        lambda fitness: fitness / len(fitness),
        "Divide by the total fitness, so that the shares add up to 1.",
    ),
    Mistake(
        "Divided by the mean",
        lambda shares: shares * len(shares),
        "That is how often each is expected to be picked in N spins. Divide by the total.",
    ),
    Mistake(
        "Running totals",
        lambda shares: shares.cumsum(),
        "Those are the edges of the slices. The shares are their widths.",
    ),
)

# edges = np.cumsum(shares);  picked = np.argmax(r < edges)
SPIN = [
    *step(
        "edges",
        Mistake(
            "Equal slices",
            lambda shares: np.arange(1, len(shares) + 1) / len(shares),
            "That makes all slices equally wide. Compare `r` with a running total of the shares.",
        ),
        Mistake(
            "No running total",
            lambda shares: shares,
            "A slice starts where the one before it ends. Compare `r` with the total so far.",
        ),
    ),
    *step(
        "picked",
        Mistake(
            "A border goes to the slice before",
            lambda edges, r: np.argmax(r <= edges),
            "A spin just on a border belongs to the slice that starts there: test `r < total`, or "
            'give `searchsorted` the `side="right"`.',
        ),
        Mistake("One slice late", lambda picked: picked + 1, "The first slice is number 0."),
        Mistake(
            "One slice early",
            lambda picked: picked - 1,
            "That is the last slice that the pointer has passed. It rests in the next one.",
        ),
        Mistake(
            "Always the fittest",
            lambda shares: shares.argmax(),
            "The widest slice is only the likeliest. Let `r` decide.",
        ),
        Mistake(
            "The nearest edge",
            lambda edges, r: np.abs(edges - r).argmin(),
            "The nearest edge may lie behind the pointer. Take the first edge above `r`.",
        ),
    ),
]

# first = np.concatenate([a[:cut], b[cut:]]);  second = np.concatenate([b[:cut], a[cut:]])
CROSS = [
    *step(
        "cut",
        Mistake("Cut one late", lambda cut: cut + 1, "The head has exactly `cut` loci."),
        Mistake("Cut one early", lambda cut: cut - 1, "The head has exactly `cut` loci."),
        Mistake(
            "Counted from the right", lambda a, cut: len(a) - cut, "Count the loci from the left."
        ),
    ),
    *step(
        "second",
        Mistake(
            "Tail before head",
            lambda a, b, cut: np.r_[a[cut:], b[:cut]],
            "A bit stays at its locus. The second child is the head of `b`, then the tail of `a`.",
        ),
        Mistake(
            "Second child back to front",
            lambda a, b, cut: np.r_[b[cut:], a[:cut]],
            "The second child is the head of `b`, and then the tail of `a`.",
        ),
    ),
]


def _only_first(flips: Array) -> Array:
    return flips & (flips.cumsum() == 1)


# flips = draws < rate;  flipped = 1 - chromosome;  child = np.where(flips, flipped, chromosome)
MUTATE = [
    *step(
        "flips",
        Mistake(
            "Comparison reversed",
            lambda flips: ~flips,
            "A draw under the rate flips its locus, and the others stay. You have it backward.",
        ),
        Mistake(
            "At most one flip",
            _only_first,
            "Several loci may flip. Do not stop, or `return`, at the first.",
        ),
        Mistake(
            "All loci or none",
            lambda flips: flips | flips.any(),
            "One low draw flips one locus, not the whole chromosome.",
        ),
    ),
    *step(
        "flipped",
        Mistake("Sets instead of flipping", 1, "A 1 must become 0, too. `1 - bit` does both."),
        Mistake(
            "Clears instead of flipping",
            0,
            "A 0 must become 1, too. With two `if`s in a row, the second undoes the first.",
        ),
    ),
]

# changes = bits[1:] != bits[:-1];  gray = np.concatenate([bits[:1], changes])
GRAY = [
    *step(
        "changes",
        Mistake(
            "Compared with the Gray bit",
            lambda bits: np.cumsum(bits)[1:] % 2,
            "Compare with the binary bit before, not with the one you have just written. "
            "Yours turns Gray code back into binary.",
        ),
        Mistake(
            "Same instead of different",
            lambda changes: 1 - changes,
            "A Gray bit is 1 where the two binary bits differ.",
        ),
        Mistake(
            "Either, not different",
            lambda bits: bits[1:] | bits[:-1],
            "Two ones do not differ, so they give 0.",
        ),
    ),
    *step(
        "gray",
        Mistake("First bit left at 0", lambda changes: np.r_[0, changes], "Copy the first bit."),
        Mistake(
            "From the wrong end",
            lambda bits, changes: np.r_[changes, bits[-1]],
            "Keep the first bit, and compare each of the others with the one to its left.",
        ),
    ),
]

# members = the fitness of those in the schema
# parents = len(members) * members.mean() / fitness.mean()
SCHEMA_PARENTS = step(
    "parents",
    Mistake(
        "One member's share",
        lambda parents, members: parents / len(members),
        "That is for one member. Multiply by the number of members, m.",
    ),
    Mistake(
        "One spin only",
        lambda parents, fitness: parents / len(fitness),
        "That is the chance on one spin. Divide by the mean fitness, not by the total.",
    ),
    Mistake(
        "The members' total for their mean",
        lambda parents, members: parents * len(members),
        "m is multiplied by the members' mean fitness, not by their total.",
    ),
    Mistake(
        "Fitness left out",
        lambda members: len(members),
        "That is m, the members now. The wheel weighs them by their fitness.",
    ),
)

# fixed = the fixed loci;  delta = fixed[-1] - fixed[0];  order = len(fixed)
# uncut = 1 - pc * delta / (length - 1);  unflipped = (1 - pm) ** order
SCHEMA_SURVIVAL = [
    *step(
        "delta",
        Mistake(
            "Counted loci, not cuts",
            lambda delta: delta + 1,
            "δ is the last fixed locus minus the first, with no 1 added.",
        ),
    ),
    *step(
        "uncut",
        Mistake("Crossover left out", 1, "Multiply by the chance that no cut breaks the schema."),
        Mistake("The chance of a break", lambda uncut: 1 - uncut, "Take that chance from 1."),
        Mistake(
            "Divided by L",
            lambda pc, delta, length: 1 - pc * delta / length,
            "L loci have L − 1 places to cut between them.",
        ),
        Mistake(
            "No crossover rate",
            lambda delta, length: 1 - delta / (length - 1),
            "Only the share Pc of the pairs are cut at all.",
        ),
    ),
    *step(
        "order",
        Mistake("Mutation left out", 0, "Multiply by the chance that no fixed locus flips."),
        Mistake("One locus spared", 1, "Every fixed locus must be spared: take the power o."),
        Mistake("Every locus spared", lambda length: length, "A flip at a `*` does no harm."),
    ),
]
