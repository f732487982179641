"""Examine many notebooks in parallel. Each result is saved at once, so that a run can resume."""

import contextlib
import hashlib
import queue
from collections.abc import Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor, as_completed
from dataclasses import replace
from pathlib import Path

import msgspec
from tqdm import tqdm

from softnb.classroom.assignment import Assignment
from softnb.classroom.grading.examine import Exam, Examination, Job, examine
from softnb.classroom.grading.notebook import from_cells
from softnb.classroom.grading.sandbox import PACKAGE
from softnb.classroom.grading.worker import Worker
from softnb.classroom.handout import Handout
from softnb.files import write_atomically

SECONDS = 10.0


def examine_all(
    assignment: Assignment,
    jobs: Mapping[tuple[str, str], Job],
    saved: Path,
    private: Sequence[Path] | None,
    processes: int,
    seconds: float | None,
) -> dict[tuple[str, str], Examination]:
    """Each job's result, from the folder `saved` if nothing that it depends on has changed."""
    tasks, files = assignment.master.tasks, assignment.master.files
    exam = Exam(
        hidden={name: task.hidden_key for name, task in tasks.items() if task.hidden},
        self_checked=[name for name, task in tasks.items() if task.self_check],
        by_case=[name for name, task in tasks.items() if task.by_case],
        credit={name: task.credit for name, task in tasks.items()},
        seconds=float(seconds or 0),
    )
    package = b"".join(path.read_bytes() for path in sorted(PACKAGE.rglob("*.py")))
    common = hashlib.sha256(package + msgspec.json.encode([exam, files, private is None]))

    def place(job: Job) -> Path:
        digest = common.copy()
        digest.update(msgspec.json.encode(job))
        return saved / f"{digest.hexdigest()[:32]}.json"

    places = {student: place(job) for student, job in jobs.items()}
    results = {path: result for path in set(places.values()) if (result := _load(path))}
    if todo := {path: jobs[s] for s, path in places.items() if path not in results}:
        blank = [source for _, source in from_cells(Handout(assignment).cells).code]
        workers = [Worker(blank, files, private) for _ in range(min(processes, len(todo)))]
        results |= _run(assignment, exam, todo, workers, done=len(results))
    return {student: results[path] for student, path in places.items()}


def _run(
    assignment: Assignment, exam: Exam, todo: Mapping[Path, Job], workers: list[Worker], done: int
) -> dict[Path, Examination]:
    idle: queue.SimpleQueue[Worker] = queue.SimpleQueue()

    def work(path: Path) -> tuple[Path, Examination]:
        worker = idle.get()
        try:
            result = examine(worker, exam, todo[path])
        finally:
            idle.put(worker)
        write_atomically(path, msgspec.json.encode(result))
        return path, result

    pool = ThreadPoolExecutor(len(workers))
    try:
        with tqdm(desc="Grading", unit=" notebooks", initial=done, total=done + len(todo)) as bar:
            for started in [pool.submit(worker.start) for worker in workers]:
                started.result()
            slowest = _try_master(assignment, exam, workers[0])
            exam = replace(exam, seconds=exam.seconds or max(SECONDS, 10 * slowest))
            for worker in workers:
                idle.put(worker)
            results = {}
            for future in as_completed([pool.submit(work, path) for path in todo]):
                path, results[path] = future.result()
                bar.update()
            return results
    finally:
        for worker in workers:
            worker.interrupt()
        pool.shutdown(cancel_futures=True)
        for worker in workers:
            worker.close()


def _try_master(assignment: Assignment, exam: Exam, worker: Worker) -> float:
    """Grade the master, so that no fault of this computer is blamed on students. Time it too."""
    cells, right = from_cells(assignment.cells).code, assignment.keys(assignment.numbers())
    result = examine(worker, replace(exam, seconds=600), Job(cells, {}, [], [right]))
    if failed := [(n, found) for n, found in result.findings.items() if found.status != "correct"]:
        name, found = failed[0]
        errors = "".join(f"\n{step}: {error}" for step, error in result.errors.items())
        raise ValueError(
            f"{assignment.path} itself loses marks when it is graded. Does it lack a seed, or "
            f"read a file that is not in `Master(files=...)`?\n{name}: {found.message}{errors}"
        )
    return result.slowest


def _load(path: Path) -> Examination | None:
    with contextlib.suppress(OSError, msgspec.DecodeError):
        return msgspec.json.decode(path.read_bytes(), type=Examination)
    return None
