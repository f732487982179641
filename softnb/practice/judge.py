"""The one judge, for lessons, drills and homework: is an answer right, and if not, why not?"""

import re
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Literal

from softnb.practice.attempt import Outcome, quietly
from softnb.practice.chain import Mistake
from softnb.practice.crashes import advice_on
from softnb.practice.postmortem import Scene
from softnb.practice.standard import Standard, Suspect
from softnb.practice.values import BLANK, UNCALLED, brief, form, leaves, literal, same
from softnb.show.text import Note

Status = Literal["not attempted", "crashed", "mistake", "wrong", "correct"]
Explanations = list[Sequence[Mistake]]  # each is one slip or two that explain an answer
_LOOKS = {
    "not attempted": ("○ Not attempted", "plain"),
    "crashed": ("✗ Crashed", "bad"),
    "mistake": ("✗ {}", "warn"),
    "wrong": ("✗ Not right yet", "warn"),
    "correct": ("✓ Correct", "good"),
}
CHANGED = "Changed its input"
UNEXPLAINED = "Go through the steps once more, and round only at the end"
MAX_EXPLANATIONS = 3  # more than that explain nothing
MAX_WORKING = 20
WITNESSES = 2


@dataclass(frozen=True, repr=False)
class Verdict:
    """The result of a check. It is true only when the answer is correct."""

    exercise: str
    status: Status
    message: str = ""
    details: str = ""  # the failing case, line by line
    mistake: str = ""  # "A + B" if both were made, and "A, or B" if either would give this

    def __bool__(self) -> bool:
        return self.status == "correct"

    def __repr__(self) -> str:
        return repr(self._note())

    def _repr_html_(self) -> str:
        return self._note()._repr_html_()

    def _note(self) -> Note:
        return Note(self.title, self.message, self.details, _LOOKS[self.status][1])

    @property
    def title(self) -> str:
        return f"{_LOOKS[self.status][0].format(self.mistake)} ({self.exercise})"


@dataclass(frozen=True, kw_only=True)
class Insight:
    """What the student's code itself can tell, where it is at hand. Cases go by their number."""

    variables: Callable[[int], Mapping[str, Any]] = lambda i: {}
    scenes: Callable[[int], Sequence[Scene]] = lambda i: []  # of a crash
    misuse: Callable[[Scene], str] = lambda scene: ""  # of a helper that is right
    helpers: Callable[[], Sequence[Mistake]] = list  # that are wrong, while the answer is right
    repairs: Callable[[int], Explanations] = lambda edits: []  # by so many edits
    locate: Callable[[], str] = str  # the line of a slip that is known by its results


def judge(
    standard: Standard, outcomes: Sequence[Outcome], insight: Insight | None = None
) -> Verdict:
    """The verdict on the outcomes of one answer, in the order of `standard.cases`."""
    name, insight = standard.name, insight or Insight()
    if all(outcome.blank for outcome in outcomes):
        return Verdict(name, "not attempted", f"Replace the `...`{_or_ask(standard)}.")
    crashed = [i for i, outcome in enumerate(outcomes) if outcome.error]
    ran = [(i, outcome) for i, outcome in enumerate(outcomes) if not outcome.error]
    failed = [i for i, outcome in ran if outcome.blank or not standard.is_right(i, outcome)]
    overwrote = _overwriting(standard, outcomes)
    if not (crashed or failed or overwrote):
        return Verdict(name, "correct", standard.why)

    # Crashing alike is weak evidence, so some results must be wrong too.
    explanations = _explanations(standard, outcomes, insight, bool(crashed)) if failed else []
    if crashed and not explanations:
        i = _typical_crash(standard, outcomes, crashed)
        return _crash(standard, i, outcomes[i], insight)
    if not failed:
        message = f"The result is right. {overwrote[0].advice}"
        return Verdict(name, "mistake", message, mistake=CHANGED)

    got = outcomes[i := _smallest(standard, failed)]
    details = _failing_case(standard, i, got, insight)
    if not explanations:
        message = _lines(_observation(standard, i, got), *(m.advice for m in overwrote))
        return Verdict(name, "wrong", message, details)
    titles = [" + ".join(m.name for m in (*made, *overwrote)) for made in explanations]
    is_listed = len(explanations[0]) == 1 and explanations[0][0].wrong is not None
    message = _lines(
        _advice(explanations, overwrote), insight.locate() if is_listed and not overwrote else ""
    )
    return Verdict(name, "mistake", message, details, ", or ".join(titles))


def quoted(options: Sequence[str]) -> str:
    """The letters of a multiple choice, as a student types them."""
    return ", ".join(f'`"{option}"`' for option in options)


def misformed(got: Outcome, wanted: str, options: Sequence[str] = ()) -> str:
    """What is wrong with the form of an answer, whatever its numbers are; or nothing."""
    entries = leaves(got.value)
    if options and not any(same(got.value, option, 0) for option in options):
        return f"Answer with one of {quoted(options)}."
    if got.blank or BLANK in entries:
        return "A part of the answer is still `...`."
    if UNCALLED in entries:
        return "You give a function, not its result. Are the ( ) missing, as in `.sum()`?"
    if got.value is None and wanted != form(None):
        if got.printed:
            return "The result is printed. Hand it back with `return` instead."
        return "The answer is `None`. Is a `return` missing? `.sort()` and `print` give `None` too."
    if wanted and form(got.value) != wanted:
        return f"The answer should be {wanted} here; yours is {form(got.value)}."
    return ""


def _typical_crash(standard: Standard, outcomes: Sequence[Outcome], crashed: list[int]) -> int:
    """The smallest case that crashes in the commonest place. After an interrupt, no more ran."""
    [(usual, _)] = Counter(outcomes[i].where for i in crashed).most_common(1)
    stopped = [i for i in crashed if outcomes[i].stopped][:1]
    return _smallest(standard, stopped or [i for i in crashed if outcomes[i].where == usual])


def _crash(standard: Standard, i: int, got: Outcome, insight: Insight) -> Verdict:
    """A cause that is sure or proved, or else the usual ones; and what the failing line held."""
    scenes = insight.scenes(i)
    usual, is_sure = advice_on(got.error, scenes[-1].code if scenes else got.where.split("\n")[-1])
    misuse = insight.misuse(scenes[0]) if len(scenes) > 1 else ""
    proved = [] if is_sure and not misuse else [edit for [edit] in insight.repairs(1)]
    causes = (f"{mistake.name}. {mistake.advice}" for mistake in [*insight.helpers(), *proved])
    cause = _lines(*causes) or misuse
    working = [] if cause or is_sure else _working(standard, i, insight)
    advice = cause or _lines(usual, "Compare with the right working below." if working else "")
    where = [line for scene in scenes for line in (scene.line, *scene.facts())] or [got.where]
    details = "\n".join([*where, "", *_arguments(standard, i), *_table(working)]).strip()
    return Verdict(standard.name, "crashed", _lines(got.error, advice), details)


def _explanations(
    standard: Standard, outcomes: Sequence[Outcome], insight: Insight, crashed: bool
) -> Explanations:
    """All that fit, from the first round in which any does. An edit may come before a round."""
    if any(outcome.blank for outcome in outcomes):
        return []
    if helpers := insight.helpers():
        return [helpers]
    digits = sum(map(_digits, leaves([outcome.value for outcome in outcomes])))
    for likely in standard.rounds():
        if likely.after_edits and not crashed and (repairs := insight.repairs(likely.after_edits)):
            return repairs
        if digits < likely.digits:
            continue
        with quietly():
            fitting = {_names(s): s.mistakes for s in likely.suspects if s.explains(outcomes)}
        if len(fitting) > MAX_EXPLANATIONS:
            break
        if fitting:
            return list(fitting.values())
    return [] if crashed else insight.repairs(1) or insight.repairs(2)


def _names(suspect: Suspect) -> frozenset[str]:
    return frozenset(mistake.name for mistake in suspect.mistakes)


def _digits(entry: Any) -> int:
    """How many digits of an entry could have been otherwise."""
    text = f"{entry:.6g}" if isinstance(entry, float) else str(entry)[:20]
    return max(len(re.sub(r"\D", "", text).lstrip("0")), 1)


def _advice(explanations: Explanations, also: Sequence[Mistake]) -> str:
    mistakes = {m.name: m for made in (*explanations, also) for m in made}.values()
    if len(mistakes) == 1:
        return explanations[0][0].advice
    if len(explanations) > 1:
        opening = "There is more than one way to get what you have. See which is yours."
    else:
        opening = "These slips together give just what you have."
    return _lines(opening, *(f"• {m.name}. {m.advice}" for m in mistakes))


def _overwriting(standard: Standard, outcomes: Sequence[Outcome]) -> list[Mistake]:
    changed = sorted({i for outcome in outcomes for i in outcome.changed})
    names = " and ".join(f"`{standard.parameters[i]}`" for i in changed)
    advice = (
        f"Your function overwrites {names}, which its caller still needs. Work on a copy "
        "(`.copy()`): `=` only gives an array a second name, and a slice is a view of it."
    )
    return [Mistake(CHANGED, None, advice)] if changed else []


def _observation(standard: Standard, i: int, got: Outcome) -> str:
    """What can be said of a wrong answer that no mistake explains."""
    if flaw := misformed(got, standard.forms[i], standard.options):
        return flaw
    kinds = (Outcome(got.value, text_keys=n) for n in range(len(leaves(got.value)) + 1))
    if any(standard.is_right(i, other) for other in kinds):
        return 'The values are right, but not the type of the keys: `"0"` is another key than `0`.'
    if standard.right and same(got.value, standard.right[i], 4 * standard.tolerance):
        return "Very close. Keep more decimals, and round only at the end."
    if standard.cases:
        return "This is the smallest case that fails. Follow your code on it, beside the working."
    if standard.right and (off := _entries_off(got.value, standard.right[i], standard.tolerance)):
        return f"Partly right. Look again at {off}, counting from 0."
    return f"{UNEXPLAINED}{_or_ask(standard)}."


def _entries_off(got: Any, right: Any, tolerance: float) -> str:
    """Where a list is wrong, if it is partly right. To point at a bit would give it away."""
    if not isinstance(right, list) or all(entry in (0, 1) for entry in leaves(right)):
        return ""
    off, partly = [], False
    for i, (g, r) in enumerate(zip(got, right, strict=True)):
        if same(g, r, tolerance):
            partly = True
        elif not isinstance(r, list):
            off.append(f"entry {i}")
        else:
            within = _entries_off(g, r, tolerance) if form(g) == form(r) else ""
            off.append(f"row {i}" + (f" ({within})" if within else ""))
            partly |= bool(within)
    return " and ".join(off) if partly else ""


def _failing_case(standard: Standard, i: int, got: Outcome, insight: Insight) -> str:
    """The arguments, ready to paste, then the right working beside the student's variables."""
    if not standard.cases:  # that would give the answer away
        return ""
    results = [("expected", brief(standard.right[i])), ("got", brief(got.value))]
    return "\n".join([*_arguments(standard, i), *_table(_working(standard, i, insight) + results)])


def _working(standard: Standard, i: int, insight: Insight) -> list[tuple[str, str]]:
    """The right steps, each ticked if a variable of the student's holds its value too.

    Small numbers agree by chance, so the two must agree on other cases as well.
    """

    def steps(n: int) -> list[tuple[str, Any, list[str]]]:
        working = standard.working(n)
        theirs = insight.variables(n).items() if working else ()
        return [
            (step, value, [name for name, own in theirs if same(own, value, standard.tolerance)])
            for step, value in working
        ]

    others = map(steps, range(len(standard.cases))[-WITNESSES:])
    agreed = [{(step, name) for step, _, names in other for name in names} for other in others]
    rows = []
    for step, value, names in steps(i) if standard.cases else ():
        twin = next((name for name in names if all((step, name) in a for a in agreed)), None)
        rows.append((step, brief(value) + (f"   ✓ as in your {twin}" if twin else "")))
    return rows[:MAX_WORKING] + [("…", "")] * (len(rows) > MAX_WORKING)


def _table(rows: Sequence[tuple[str, str]]) -> list[str]:
    """Two columns, under an empty line."""
    width = max((len(label) for label, _ in rows), default=0) + 2
    return ["", *(f"{label:<{width}}{text}" for label, text in rows)] if rows else []


def _smallest(standard: Standard, among: Sequence[int]) -> int:
    return min(among, key=lambda i: len(literal(standard.cases[i]))) if standard.cases else 0


def _arguments(standard: Standard, i: int) -> list[str]:
    pairs = zip(standard.parameters, standard.cases[i] if standard.cases else (), strict=False)
    return [f"{name} = {literal(value)}" for name, value in pairs]


def _or_ask(standard: Standard) -> str:
    return f", or ask {standard.ask}" if standard.ask else ""


def _lines(*lines: str) -> str:
    return "\n".join(filter(None, lines))
