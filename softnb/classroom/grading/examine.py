"""Put one notebook through a worker, and call its answers."""

import contextlib
import time
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import islice, product
from typing import Any

from softnb.classroom.grading.findings import (
    blame_limits,
    count_cases,
    finding,
    judge,
    on_hidden_cases,
)
from softnb.classroom.grading.notebook import valid
from softnb.classroom.grading.worker import MEMORY, TOO_SLOW, Stopped, Worker
from softnb.classroom.records.record import Finding
from softnb.endless import ENDLESS
from softnb.practice import keys
from softnb.practice.judge import Verdict

CLOCK = 3  # A step that sleeps or waits is stopped after this many times its CPU limit,
STEPS = 30  # and a whole submission after this many.
MAX_ERRORS = 20
MOMENTS = {
    "checked": "Graded as it stood at its self-check, since a cell below spoils it.",
    "run last": "Graded on the cell that you ran last. An older one below it spoils the answer.",
}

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
        pictures = {name: _picture(run.call(tasks.pop(name))) for name in run.job["figures"]}
        replies = {name: run.call(key) for name, key in tasks.items()}
        judged = [{n: judge(choice[n], replies[n]) for n in tasks} for choice in job.choices]
        # A self-check answers any number of tries, so another try here gives nobody an edge.
        moments: dict[str, str] = {}
        for name, moment in product(exam.self_checked, MOMENTS):
            lost = name in tasks and not any(verdicts[name] for verdicts in judged)
            if lost and not str(replies[name]).startswith((TOO_SLOW, ENDLESS)):
                reply = run.call(tasks[name], moment)
                for verdicts, choice in zip(judged, job.choices, strict=True):
                    if verdict := judge(choice[name], reply):
                        verdicts[name] = replace(verdict, message=MOMENTS[moment])
                        moments[name], replies[name] = moment, reply
        best = max(judged, key=lambda found: sum(tasks[n]["points"] for n in tasks if found[n]))
        # Hidden cases go last, so that nothing which reaches the feedback can depend on them.
        met = list(islice((run.skip | run.errors).items(), MAX_ERRORS))
        findings = {n: _mark(run, tasks[n], best[n], replies[n], moments.get(n, "")) for n in tasks}
    errors = {valid(step): valid(error) for step, error in met}
    return Examination(findings, pictures, errors, run.slowest)


def _mark(run: "_Run", key: keys.Key, verdict: Verdict, shown: Any, moment: str) -> Finding:
    """What an answer earns, given its verdict and its reply on the visible cases."""
    name, exam = key["name"], run.exam
    credit = min(exam.credit[name].get(mistake, 0) for mistake in verdict.mistake.split(", or "))
    found = finding(verdict, key["points"] if verdict else credit)
    if key["kind"] == "value" and verdict.status in ("wrong", "mistake"):
        blame_limits(found, run.skip)
    counted = name in exam.by_case and verdict.status != "not attempted"
    if name in exam.hidden and (found.points or counted and isinstance(shown, list)):
        reply = run.call(exam.hidden[name], moment)
        found = on_hidden_cases(found, exam.hidden[name], reply)
        if counted and found.status != "correct":
            count_cases(found, [(key, shown), (exam.hidden[name], reply)])
    return found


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


def _picture(reply: Any) -> str:
    match reply:
        case [{"value": str(encoded)}]:
            return encoded
    return ""
