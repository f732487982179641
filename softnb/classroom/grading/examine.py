"""Put one notebook through a worker, and judge what comes back, outside its process."""

import contextlib
import math
import re
import threading
import time
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import islice, product
from typing import Any

from softnb.classroom.grading.notebook import valid
from softnb.classroom.grading.worker import MEMORY, TOO_BIG, TOO_SLOW, Stopped, Worker
from softnb.classroom.records.record import Finding
from softnb.endless import ENDLESS
from softnb.practice import keys
from softnb.practice.attempt import Outcome
from softnb.practice.judge import Verdict

CLOCK = 3  # A step that sleeps or waits is stopped after this many times its CPU limit,
STEPS = 30  # and a whole submission after this many.
MAX_ERRORS = 20
MOMENTS = {
    "checked": "Graded as it stood at its self-check, since a cell below spoils it.",
    "run last": "Graded on the cell that you ran last. An older one below it spoils the answer.",
}
_ALERTS = {  # causes that kept an answer from being tried
    TOO_SLOW: ("✗ Too slow", "it ran out of time, and may be right. --timeout allows more."),
    ENDLESS: ("✗ Endless loop", "a loop never ends, however long it is given."),
    TOO_BIG: ("✗ Out of memory", "it ran out of memory, and may be right."),
    "(Syntax|Indentation|Tab)Error": ("✗ Syntax error", "a syntax error kept it from running."),
}
_judging = threading.Lock()  # `attempt` redirects the output of the whole process

Keys = Mapping[str, keys.Key]


@dataclass(frozen=True)
class Exam:
    """What is the same for every submission."""

    hidden: Keys
    self_checked: Sequence[str]
    by_case: Sequence[str]
    credit: Mapping[str, Mapping[str, float]]  # by task and mistake
    seconds: float


@dataclass(frozen=True)
class Job:
    """One student's labeled code cells and execution counts, their blank copy, and their keys.

    If it is not known which numbers they were given, the best-scoring of the `choices` counts.
    """

    cells: Sequence[tuple[str, str]]
    counts: Mapping[str, int]
    released: Sequence[tuple[str, str]]
    choices: Sequence[Keys]


@dataclass
class Examination:
    """The result on each automatic task, the figures asked for, and the errors met on the way."""

    findings: dict[str, Finding]
    pictures: dict[str, str]  # base64
    errors: dict[str, str]  # by cell and line
    slowest: float


def examine(worker: Worker, exam: Exam, job: Job) -> Examination:
    """Grade one notebook."""
    tasks = {name: key for name, key in job.choices[0].items() if key["kind"] != "written"}
    with contextlib.closing(_Run(worker, exam, job, tasks)) as run:
        figures = {n: run.call(tasks.pop(n)) for n in run.job["figures"]}
        replies = {name: run.call(key) for name, key in tasks.items()}
        judged = [{n: _judge(choice[n], replies[n]) for n in tasks} for choice in job.choices]
        # A self-check answers any number of tries, so another try here gives nobody an edge.
        moments: dict[str, str] = {}
        for name, moment in product(exam.self_checked, MOMENTS):
            lost = name in tasks and not any(verdicts[name] for verdicts in judged)
            if lost and not str(replies[name]).startswith((TOO_SLOW, ENDLESS)):
                reply = run.call(tasks[name], moment)
                for verdicts, choice in zip(judged, job.choices, strict=True):
                    if verdict := _judge(choice[name], reply):
                        verdicts[name] = replace(verdict, message=MOMENTS[moment])
                        moments[name], replies[name] = moment, reply
        best = max(judged, key=lambda found: sum(tasks[n]["points"] for n in tasks if found[n]))
        # Hidden cases go last, so that nothing which reaches the feedback can depend on them.
        errors = dict(islice((run.skip | run.errors).items(), MAX_ERRORS))
        findings = {}
        for name, verdict in best.items():
            key, shown = tasks[name], replies[name]
            credit = min(exam.credit[name].get(m, 0) for m in verdict.mistake.split(", or "))
            findings[name] = found = _finding(verdict, key["points"] if verdict else credit)
            if key["kind"] == "value" and verdict.status in ("wrong", "mistake"):
                _blame_limits(found, run.skip)
            counted = name in exam.by_case and verdict.status != "not attempted"
            if name in exam.hidden and (found.points or counted and isinstance(shown, list)):
                reply = run.call(exam.hidden[name], moments.get(name, ""))
                findings[name] = _on_hidden_cases(found, exam.hidden[name], reply)
                if counted and findings[name].status != "correct":
                    _count_cases(findings[name], [(key, shown), (exam.hidden[name], reply)])
    pictures = {name: _picture(reply) for name, reply in figures.items()}
    return Examination(
        findings, pictures, {valid(s): valid(e) for s, e in errors.items()}, run.slowest
    )


class _Run:
    """Runs the notebook and calls its answers. After a crash it starts over without that step."""

    def __init__(self, worker: Worker, exam: Exam, job: Job, tasks: Keys) -> None:
        self.worker, self.exam = worker, exam
        self.skip: dict[str, str] = {}  # the steps that ended the process, and how
        self.errors: dict[str, str] = {}
        self.step, self.slowest, self.end = "", 0.0, time.monotonic() + STEPS * exam.seconds
        self.process, self.ready = contextlib.ExitStack(), False
        self.job: dict[str, Any] = {"seconds": exam.seconds, "memory": MEMORY}
        self.job |= {"cells": job.cells, "counts": job.counts, "released": job.released}
        self.job["functions"] = [name for name in tasks if name in exam.hidden]
        self.job["figures"] = [name for name, key in tasks.items() if key["kind"] == "figure"]
        self.job["values"] = [name for name in tasks if name not in exam.hidden]

    def call(self, key: keys.Key, moment: str = "") -> Any:
        """An answer's outcomes at the end or at `moment`, or why it failed."""
        while not self.ready and time.monotonic() < self.end:
            self._run_notebook()
        if not self.ready:
            return "The notebook did not run to its end, so this was not checked."
        if key["name"] in self.skip:
            return self.skip[key["name"]]
        try:
            return self._exchange([key["name"], key.get("cases", []), moment])
        except Stopped as stop:
            self.close()
            return str(stop) or self.worker.ending

    def close(self) -> None:
        self.ready = False
        self.process.close()

    def _run_notebook(self) -> None:
        self.process.enter_context(self.worker.submission())
        try:
            errors = self._exchange(self.job | {"skip": self.skip})
        except Stopped as stop:
            self.close()
            if self.step in self.skip:  # leaving it out did not help
                self.end = 0
            self.skip[self.step] = str(stop) or self.worker.ending
        else:
            self.ready = True
            with contextlib.suppress(TypeError, ValueError):
                self.errors = {str(step)[:100]: str(error)[:300] for step, error in errors}

    def _exchange(self, order: Any) -> Any:
        self.worker.allow(CLOCK * self.exam.seconds)
        self.worker.send(order)
        while (began := time.monotonic()) < self.end:
            event = self.worker.receive()
            self.slowest = max(self.slowest, time.monotonic() - began)
            if "endless" in event:
                raise Stopped(valid(str(event["endless"]))[:300])
            if "done" in event:
                return event["done"]
            if isinstance(order, dict):  # only a notebook's run has steps
                self.step = str(event.get("step"))[:100]
                self.worker.allow(CLOCK * self.exam.seconds)
        raise Stopped


def _outcomes(key: keys.Key, reply: Any) -> list[Outcome]:
    outcomes = [Outcome(**fields) for fields in reply]
    if len(outcomes) != max(len(key.get("cases", [])), 1):
        raise ValueError
    return outcomes


def _judge(key: keys.Key, reply: Any) -> Verdict:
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


def _finding(verdict: Verdict, points: float) -> Finding:
    title, message = verdict.title.removesuffix(f" ({verdict.exercise})"), valid(verdict.message)
    found = Finding(verdict.status, title, message, valid(verdict.details), verdict.mistake, points)
    for sign, (heading, alert) in _ALERTS.items():
        if verdict.status == "crashed" and re.search(sign, message):
            found.title, found.alert = heading, alert
    return found


def _blame_limits(found: Finding, skipped: Mapping[str, str]) -> None:
    """An experiment may be wrong only because a statement that adds to it was left out."""
    for (step, cause), (sign, (_, alert)) in product(skipped.items(), _ALERTS.items()):
        if ", line " in step and cause.startswith(sign):
            found.message = f"It may rest on {valid(step)}, which was left out. {cause}"
            found.alert = alert


def _on_hidden_cases(found: Finding, key: keys.Key, reply: Any) -> Finding:
    """Says nothing that came from the student's process, which has seen the hidden cases."""
    verdict = _judge(key, reply)
    if found.status != "correct":  # a mistake earns its credit if it is the only fault
        alone = verdict or set(verdict.mistake.split(", or ")) & set(found.mistake.split(", or "))
        return found if alone else replace(found, points=0)
    if verdict:
        return found
    if reply == TOO_SLOW:
        message = f"It passes the self-check, but not on other inputs to the same task. {TOO_SLOW}"
        return _finding(Verdict(key["name"], "crashed", message), 0)
    how = "fails" if isinstance(reply, list) else "does not finish"
    advice = (
        f"It passes the self-check, but {how} on other inputs to the same task. Does it assume "
        "a size, a sign or an order that the task does not promise?"
    )
    mistake = "Right on the visible cases only"
    return _finding(Verdict(key["name"], "mistake", advice, mistake=mistake), 0)


def _count_cases(found: Finding, replies: Sequence[tuple[keys.Key, Any]]) -> None:
    """Give a share of the points for each case that is right, unless a mistake's credit is more."""
    right, cases = 0, sum(len(key["cases"]) for key, _ in replies)
    for key, reply in replies:
        with contextlib.suppress(Exception):
            is_right, outcomes = keys.standard(key).is_right, _outcomes(key, reply)
            right += sum(is_right(i, o) and not o.changed for i, o in enumerate(outcomes))
    found.points = max(found.points, math.floor(100 * key["points"] * right / cases) / 100)
    found.message = f"{found.message}\nIt is right on {right} of {cases} cases.".strip()


def _picture(reply: Any) -> str:
    match reply:
        case [{"value": str(encoded)}]:
            return encoded
    return ""
