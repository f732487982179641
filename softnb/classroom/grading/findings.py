"""Judge what a submission sent back, outside its process, and say what it earns."""

import contextlib
import math
import re
import threading
from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import product
from typing import Any

from softnb.classroom.grading.notebook import valid
from softnb.classroom.grading.worker import TOO_BIG, TOO_SLOW
from softnb.classroom.records.record import Finding
from softnb.endless import ENDLESS
from softnb.practice import keys
from softnb.practice.attempt import Outcome
from softnb.practice.judge import Verdict

_ALERTS = {  # causes that kept an answer from being tried
    TOO_SLOW: ("✗ Too slow", "it ran out of time, and may be right. --timeout allows more."),
    ENDLESS: ("✗ Endless loop", "a loop never ends, however long it is given."),
    TOO_BIG: ("✗ Out of memory", "it ran out of memory, and may be right."),
    "(Syntax|Indentation|Tab)Error": ("✗ Syntax error", "a syntax error kept it from running."),
}
_judging = threading.Lock()  # `attempt` redirects the output of the whole process


def _outcomes(key: keys.Key, reply: Any) -> list[Outcome]:
    outcomes = [Outcome(**fields) for fields in reply]
    if len(outcomes) != max(len(key.get("cases", [])), 1):
        raise ValueError
    return outcomes


def judge(key: keys.Key, reply: Any) -> Verdict:
    """The verdict on an answer's outcomes, or on the text that says why it has none."""
    name = key["name"]
    if isinstance(reply, str):
        return Verdict(name, "crashed", reply[:300])
    try:
        with _judging:
            verdict = keys.verdict(key, _outcomes(key, reply))
        if verdict.status == "not attempted":
            return replace(verdict, message="")
        return replace(verdict, message=str(verdict.message)[:2000], details=verdict.details[:5000])
    except Exception:  # the reply is whatever the student's process chose to send
        return Verdict(name, "crashed", "Its result could not be read.")


def finding(verdict: Verdict, points: float) -> Finding:
    """A verdict as the record keeps it."""
    title, message = verdict.title.removesuffix(f" ({verdict.exercise})"), valid(verdict.message)
    found = Finding(verdict.status, title, message, valid(verdict.details), verdict.mistake, points)
    for sign, (heading, alert) in _ALERTS.items():
        if verdict.status == "crashed" and re.search(sign, message):
            found.title, found.alert = heading, alert
    return found


def blame_limits(found: Finding, skipped: Mapping[str, str]) -> None:
    """An experiment may be wrong only because a statement that adds to it was left out."""
    for (step, cause), (sign, (_, alert)) in product(skipped.items(), _ALERTS.items()):
        if ", line " in step and cause.startswith(sign):
            found.message = f"It may rest on {valid(step)}, which was left out. {cause}"
            found.alert = alert


def on_hidden_cases(found: Finding, key: keys.Key, reply: Any) -> Finding:
    """Says nothing that came from the student's process, which has seen the hidden cases."""
    verdict = judge(key, reply)
    if found.status != "correct":  # a mistake earns its credit if it is the only fault
        alone = verdict or set(verdict.mistake.split(", or ")) & set(found.mistake.split(", or "))
        return found if alone else replace(found, points=0)
    if verdict:
        return found
    if reply == TOO_SLOW:
        message = f"It passes the self-check, but not on other inputs to the same task. {TOO_SLOW}"
        return finding(Verdict(key["name"], "crashed", message), 0)
    how = "fails" if isinstance(reply, list) else "does not finish"
    advice = (
        f"It passes the self-check, but {how} on other inputs to the same task. Does it assume "
        "a size, a sign or an order that the task does not promise?"
    )
    mistake = "Right on the visible cases only"
    return finding(Verdict(key["name"], "mistake", advice, mistake=mistake), 0)


def count_cases(found: Finding, replies: Sequence[tuple[keys.Key, Any]]) -> None:
    """Give a share of the points for each case that is right, unless a mistake's credit is more."""
    right, cases = 0, sum(len(key["cases"]) for key, _ in replies)
    for key, reply in replies:
        with contextlib.suppress(Exception):
            is_right, outcomes = keys.standard(key).is_right, _outcomes(key, reply)
            right += sum(is_right(i, o) and not o.changed for i, o in enumerate(outcomes))
    found.points = max(found.points, math.floor(100 * key["points"] * right / cases) / 100)
    found.message = f"{found.message}\nIt is right on {right} of {cases} cases.".strip()
