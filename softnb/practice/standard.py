"""What an answer is held against: the right results, and the mistakes that could explain others."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations, product
from typing import Any

from softnb.practice import slips as general
from softnb.practice.attempt import Case, Outcome, attempt, copied
from softnb.practice.chain import Mistake, Slip
from softnb.practice.exercise import Exercise
from softnb.practice.values import form, leaves, plain, same


@dataclass(frozen=True)
class Suspect:
    """One mistake or two, and the test of whether they explain an answer's outcomes."""

    mistakes: Sequence[Mistake]
    explains: Callable[[Sequence[Outcome]], bool]


@dataclass(frozen=True)
class Round:
    """Suspects that are equally likely. `digits` must be given before a match is no chance."""

    suspects: Iterable[Suspect]
    digits: int = 0
    after_edits: int = 0  # if so many edits mend the student's code, they explain more


@dataclass(frozen=True, kw_only=True)
class Standard:
    """Made from a lesson's exercise, or from the key in a homework, which hides more."""

    name: str
    tolerance: float
    is_right: Callable[[int, Outcome], bool]  # by the number of the case
    rounds: Callable[[], Iterable[Round]]  # the likeliest first
    forms: Sequence[str]
    right: Sequence[Any] = ()  # the results, where they are known
    cases: Sequence[Case] = ()
    parameters: Sequence[str] = ()
    working: Callable[[int], Sequence[tuple[str, Any]]] = lambda i: ()
    options: Sequence[str] = ()
    why: str = ""
    ask: str = ""  # how to get a hint


def standard_of(exercise: Exercise, ask: str = "") -> Standard:
    """The standard that computes each suspect's results as it is asked about them."""
    right = attempt(exercise.answer, exercise.cases)

    def is_right(i: int, got: Outcome) -> bool:
        agrees = same(got.value, right[i].value, exercise.tolerance)
        return agrees and got.text_keys == right[i].text_keys

    return Standard(
        name=exercise.name,
        tolerance=exercise.tolerance,
        is_right=is_right,
        rounds=lambda: _rounds(exercise, [outcome.value for outcome in right]),
        forms=[form(outcome.value) for outcome in right],
        right=[outcome.value for outcome in right],
        cases=exercise.cases,
        parameters=exercise.parameters,
        working=lambda i: exercise.chain.working(exercise.inputs[i]),
        options=exercise.options,
        why=exercise.why,
        ask=ask,
    )


def pairs(slips: Sequence[Slip]) -> Iterator[tuple[Slip, Slip]]:
    """Every two slips that can be made together. In one step, the second builds on the first."""
    for a, b in combinations(slips, 2):
        if a.step != b.step or b.step in b.reads:
            yield a, b
        if a.step == b.step and a.step in a.reads:
            yield b, a


def in_results(right: Sequence[Any], tolerance: float) -> Round:
    """The slips that fit any function, for one whose results are known but not its steps."""
    places = [(i,) for i in range(len(right))]
    known = Exercise("", lambda i: right[i], examples=places, tolerance=tolerance)
    slips = general.ON_PAPER + general.IN_CODE
    return Round((Suspect([slip], _replay(known, [slip], right)) for slip in slips), digits=2)


def _rounds(exercise: Exercise, right: Sequence[Any]) -> Iterator[Round]:
    def each(groups: Iterable[Sequence[Mistake]]) -> Iterator[Suspect]:
        return (Suspect(made, _replay(exercise, made, right)) for made in groups)

    slips, steps = exercise.slips, exercise.chain.steps
    anywhere = general.ON_PAPER + (general.IN_CODE if exercise.cases else [])
    anywhere += map(general.stopped_at, steps)
    yield Round(each([mistake] for mistake in [*exercise.mistakes, *slips]))
    yield Round(each([slip] for slip in anywhere), digits=2)
    yield Round(each(pairs(slips)), digits=4, after_edits=1)
    if exercise.cases:
        unnamed = [s for name in [*steps, *exercise.parameters] for s in general.on_the_way(name)]
        yield Round(each([slip] for slip in unnamed), after_edits=2)
        if set(leaves(list(right))) <= {0, 1}:  # a second slip often flips a bit by chance
            anywhere = [slip for slip in anywhere if slip.name != "The opposite"]
        yield Round(each(product(slips, anywhere)))


def _replay(
    exercise: Exercise, made: Sequence[Mistake], right: Sequence[Any]
) -> Callable[[Sequence[Outcome]], bool]:
    """A suspect explains an answer if the two agree, or crash alike, on every case."""

    def result(i: int) -> Any:
        wrong = exercise.wrong_answer(*made)
        if not exercise.cases:
            return plain(wrong)
        case = exercise.cases[i]
        return plain(wrong(*(case if isinstance(made[0], Slip) else copied(case))))

    def agrees(i: int, got: Outcome) -> bool:
        try:
            value = result(i)
        except Exception as error:
            return got.error.startswith(f"{type(error).__name__}:")
        return not got.error and same(got.value, value, exercise.tolerance)

    def explains(outcomes: Sequence[Outcome]) -> bool:
        def is_right(i: int) -> bool:
            return same(outcomes[i].value, right[i], exercise.tolerance)

        telling = next((i for i in range(len(outcomes)) if not is_right(i)), 0)
        return all(agrees(i, outcomes[i]) for i in [telling, *range(len(outcomes))])

    return explains
