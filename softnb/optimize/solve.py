"""The genetic algorithm set up for real problems: constraints, mixed variables, several goals.

It is the lecture's loop with another succession: parents and children compete for the places.
"""

import math
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from softnb import checks
from softnb.optimize import operators as op
from softnb.optimize.dominance import MOST_ROWS, crowding_distances, front_numbers
from softnb.optimize.encodings import BitString, RealEncoding
from softnb.optimize.engine.breeder import Breeder
from softnb.optimize.engine.constrained import ConstrainedSearch, FrontSearch
from softnb.optimize.engine.objective import Objective
from softnb.optimize.engine.result import Population
from softnb.optimize.engine.running import Method, SearchRun
from softnb.optimize.genetic import Generation, first_population, generation_loop

Sort = Callable[[np.ndarray], Any]


class Competition:
    """The `size` best of parents and children together live on, the best first."""

    def __init__(self, search: ConstrainedSearch, size: int) -> None:
        self.search, self.size = search, size

    def order(self, population: Population) -> np.ndarray:
        return self.search.order(population)

    def fitness(self, population: Population) -> np.ndarray:
        places = np.arange(len(population.values))
        first = not getattr(self.search.last, "number", 0)  # `replace` leaves the others in order
        return -(self.order(population).argsort() if first else places)

    def replace(self, old: Population, young: Population) -> tuple[Population, np.ndarray]:
        pool, n = young.join(old), len(young.values)  # a child wins a tie, to cross level ground
        kept = self.order(pool)[: self.size]
        return pool.take(kept), kept[kept >= n] - n

    def reason_to_stop(self, population: Population) -> str:
        spent = self.search.evaluations == self.search.budget
        return "exhausted" if self.search.exhausted else "budget" if spent else ""


class FrontCompetition(Competition):
    """NSGA-II: the feasible go front by front, and within a front the least crowded go first."""

    def __init__(self, search: ConstrainedSearch, size: int, sort: Sort) -> None:
        super().__init__(search, size)
        self.sort = sort

    def order(self, population: Population) -> np.ndarray:
        values, order = population.values, self.search.order(population)
        count = np.count_nonzero(np.isfinite(values).all(axis=1) & (population.violations == 0))
        feasible, room, kept = order[:count], self.size, []
        fronts = np.asarray(self.sort(values[feasible])) if count else feasible
        if fronts.shape != (count,) or fronts.dtype.kind not in "iuf":
            raise ValueError(f"sort must return a front's number for each row, not {fronts!r:.80}.")
        for number in np.unique(fronts):
            kept.append(_least_crowded(values, feasible[fronts == number], room))
            if not (room := room - len(kept[-1])):
                break
        return np.concatenate([*kept, order[count:]])


def _least_crowded(values: np.ndarray, front: np.ndarray, room: int) -> np.ndarray:
    """Half of the surplus goes at a time, since each one that goes makes room for its neighbors."""
    while True:
        front = front[np.argsort(-crowding_distances(values[front]), kind="stable")]
        if (surplus := len(front) - room) <= 1:
            return front[:room]
        front = front[: room + surplus // 2]


@Method
def minimize(
    objective: Objective,
    space: Any = None,
    *,
    constraints: Sequence[Objective] = (),
    max_evaluations: int | None = 10_000,
    target: float | None = None,
    population_size: int | None = None,
    start: Any = None,
    vectorized: bool = False,
    n_jobs: int | None = None,
    random_state: checks.Seed = None,
) -> SearchRun[Generation]:
    """Find the `x` with the lowest `objective(x)`. An `x` whose value is `inf` is ruled out.

    space: a (low, high) pair, a `range` or a `Choice` for each variable; or an encoding.
    constraints: functions that hold where `g(x) <= 0`. Each may return several numbers.
    target: stop at a feasible value this good.
    population_size: by default, 0.8 times the square root of `max_evaluations`.
    start: some or all of the first population.
    """
    goal: Any = {"minimize": True, "max_evaluations": max_evaluations, "target": target}
    means: Any = {"vectorized": vectorized, "n_jobs": n_jobs, "random_state": random_state}
    search = ConstrainedSearch(objective, space, constraints, **goal, **means)
    return _compete(search, population_size, start)


@Method
def maximize(
    objective: Objective,
    space: Any = None,
    *,
    constraints: Sequence[Objective] = (),
    max_evaluations: int | None = 10_000,
    target: float | None = None,
    population_size: int | None = None,
    start: Any = None,
    vectorized: bool = False,
    n_jobs: int | None = None,
    random_state: checks.Seed = None,
) -> SearchRun[Generation]:
    """Find the `x` with the highest `objective(x)`. An `x` whose value is `-inf` is ruled out.

    The settings are those of `minimize`, and a constraint still holds where `g(x) <= 0`.
    """
    goal: Any = {"minimize": False, "max_evaluations": max_evaluations, "target": target}
    means: Any = {"vectorized": vectorized, "n_jobs": n_jobs, "random_state": random_state}
    search = ConstrainedSearch(objective, space, constraints, **goal, **means)
    return _compete(search, population_size, start)


@Method
def pareto(
    objective: Objective,
    space: Any = None,
    *,
    constraints: Sequence[Objective] = (),
    max_evaluations: int | None = 10_000,
    population_size: int | None = None,
    start: Any = None,
    sort: Sort = front_numbers,
    vectorized: bool = False,
    n_jobs: int | None = None,
    random_state: checks.Seed = None,
) -> SearchRun[Generation]:
    """Find the best trade-offs, by NSGA-II. `objective(x)` returns several values, all minimized.

    It returns a `Front` of up to `population_size` answers. The settings are those of `minimize`.

    sort: the non-dominated sort, from a table of values to each row's front.
    """
    goal: Any = {"minimize": True, "max_evaluations": max_evaluations}
    means: Any = {"vectorized": vectorized, "n_jobs": n_jobs, "random_state": random_state}
    if not callable(sort):
        raise TypeError(f"sort must be a function of a table of values, not {sort!r}.")
    if population_size is not None:
        checks.whole("population_size", population_size, 2, MOST_ROWS // 2)
    search = FrontSearch(objective, space, constraints, **goal, **means)
    return _compete(search, population_size, start, sort)


def _compete(
    search: ConstrainedSearch, size: int | None, start: Any, sort: Sort | None = None
) -> SearchRun[Generation]:
    encoding = search.encoding
    if size is None:
        given = 0 if start is None else len(encoding.starts_from(start))
        size = max(min(round(0.8 * math.sqrt(search.budget)), 500), given, 4)
    first = first_population(search, size, start)
    operators: dict[str, Any] = {"selection": op.tournament, "crossover": None, "mutation": None}
    if isinstance(encoding, RealEncoding):
        operators |= {"crossover": op.differential, "mutation": op.multiscale}
    elif isinstance(encoding, BitString):
        operators |= {"crossover": op.uniform}
    breeder = Breeder(search, size, 1, min(0.8 / encoding.length, 0.5), **operators)
    rules = FrontCompetition(search, size, sort) if sort else Competition(search, size)
    return SearchRun(search, generation_loop(search, first, breeder, rules))
