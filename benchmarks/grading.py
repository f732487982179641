"""Time `softnb grade` on a mixed class, and nbgrader on the same answers to the same tasks.

    python benchmarks/grading.py [--students 200] [--nbgrader PATH] [--loops KIND] [--master MASTER]

The assignment is the example in docs/homework.md. nbgrader grades one notebook at a time, so the
class is split among as many nbgrader processes as softnb has workers. Both stop a cell after 10
seconds. One student in 50 writes an endless loop. The class is graded twice: with loops that softnb
can prove endless, and with loops that run to the limit. With --master, softnb is also timed on that
assignment.
"""

import argparse
import csv
import os
import random
import re
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import nbformat
from joblib import cpu_count
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from softnb.classroom.assignment import Assignment, load
from softnb.classroom.handout import Handout

WINNER = "def winner(x, W):\n    return np.argmin(np.linalg.norm(W - x, axis=1))"
RIGHT = {
    "winner": WINNER,
    "moved": "moved = [0.38, 0.51]",
    "wins": "wins = np.bincount([winner(row, units) for row in data], minlength=3)",
    "cure": "cure = 'b'",
}
# Of every 50 students: how many, and what they write in place of the right answers.
MIX = [
    (25, {}),
    (6, {"winner": "def winner(x, W):\n    return np.argmax(W @ x)"}),
    (6, {"moved": "moved = [0.02, 0.69]", "cure": "cure = 'a'"}),
    (3, {name: "" for name in RIGHT}),
    (3, {"winner": "def winner(x, W)\n    return 0"}),
    (3, {"wins": "wins = undefined"}),
    (2, {"cure": "cure = 'b'\nfor i in range(20_000):\n    print(i)"}),
    (1, {"moved": "raise SystemExit"}),
]
_TALLY = "wins, i = np.zeros(3, int), 0\n"
_COUNT = "wins[winner(data[i], units)] += 1"
LOOPS = {
    "provable": [
        f"{_TALLY}while i < len(data):\n    {_COUNT}",
        f"{_TALLY}while i < len(data):\n    {_COUNT}\ni += 1",
        "won, i = [], 0\nwhile i < 200:\n    won.append(winner(data[i], units))\n    i + 1",
        f"{_TALLY}while i != len(data):\n    {_COUNT}\n    i = (i + 1) % 20",
    ],
    "unprovable": [
        f"{_TALLY}while wins.min() == 0:\n    i = np.random.randint(200)\n    {_COUNT}",
        f"{_TALLY}while wins[2] == 0:\n    {_COUNT}\n    i = (i + 1) % len(data)",
        f"{_TALLY}t = 0\nwhile t != 1:\n    {_COUNT}\n    t += 0.005",
        f"{_TALLY}n = 0\nwhile n < len(data):\n    {_COUNT}\n    n -= 1",
    ],
}
FAULTS = ["1 / 0"] * 5 + ["if True"] * 3 + ["raise SystemExit", "while True:\n    pass"] + [""] * 40


def mixed_class(size: int, loops: list[str]) -> dict[str, dict[str, str]]:
    """Each student's answers. A comment makes every notebook different."""
    kinds = []
    for loop in loops:
        fifty = [changes for count, changes in MIX for _ in range(count)] + [{"wins": loop}]
        random.Random(0).shuffle(fifty)
        kinds += fifty
    answers = (RIGHT | kinds[i % len(kinds)] for i in range(size))
    return {f"s{i:03}": {n: f"{a}\n# {i}" for n, a in own.items()} for i, own in enumerate(answers)}


def example(folder: Path) -> Assignment:
    page = (Path(__file__).parents[1] / "docs/homework.md").read_text(encoding="utf-8")
    blocks = re.findall(r"```(python|markdown)\n(.*?)\n```", page, re.S)
    kinds = {"python": new_code_cell, "markdown": new_markdown_cell}
    cells = [kinds[kind](source) for kind, source in blocks]
    nbformat.write(new_notebook(cells=cells), folder / "example.ipynb")
    return load(folder / "example.ipynb")


def save(notebook: nbformat.NotebookNode, path: Path) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    nbformat.write(notebook, path)


def scores(path: Path, column: str) -> dict[str, float]:
    with open(path, encoding="utf-8-sig", newline="") as file:
        return {row[column]: float(row["score"]) for row in csv.DictReader(file)}


def time_softnb(master: Path, folder: Path, jobs: int) -> tuple[float, dict[str, float]]:
    out = folder.with_name(f"{folder.name}-graded")
    command = ["softnb", "grade", master, folder, "--out", out, "--jobs", jobs]
    start = time.perf_counter()
    subprocess.run([sys.executable, "-m", *map(str, command)], check=True, capture_output=True)
    return time.perf_counter() - start, scores(out / "grades.csv", "student")


def for_nbgrader(assignment: Assignment) -> nbformat.NotebookNode:
    """The same tasks, cases and points, as an nbgrader source notebook."""
    tasks, names = assignment.master.tasks, {}

    def cell(source: str, name: str, **role: object) -> nbformat.NotebookNode:
        flags = {"grade": False, "solution": False, "locked": True, "schema_version": 3}
        return new_code_cell(source, metadata={"nbgrader": flags | {"grade_id": name} | role})

    given = next(c["source"] for c in assignment.cells if c["source"].startswith("data = "))
    setup = "import numpy as np\nfrom numpy import array\n" + given.split("\nif ")[0]
    exec("\n".join([setup, *RIGHT.values()]), names)
    cases = [*tasks["winner"].exercise.cases, *tasks["winner"].hidden]
    tests = {
        "winner": "\n".join(f"assert winner{c!r} == {names['winner'](*c)}" for c in cases),
        "moved": f"assert np.allclose(moved, {names['moved']}, atol=0.0051)",
        "wins": f"assert list(wins) == {names['wins'].tolist()}",
        "cure": "assert cure == 'b'",
    }
    cells = [cell(setup, "setup")]
    for name, answer in RIGHT.items():
        cells.append(cell(answer, name, solution=True, locked=False))
        cells.append(cell(tests[name], f"test_{name}", grade=True, points=tasks[name].points))
    return new_notebook(
        cells=cells, metadata={"kernelspec": Handout(assignment).notebook.metadata.kernelspec}
    )


def time_nbgrader(
    program: str, assignment: Assignment, students: dict[str, dict[str, str]], base: Path, jobs: int
) -> tuple[float, dict[str, float]]:
    """Only `nbgrader autograde` is timed, though softnb's time includes feedback and exports."""
    path = f"{Path(program).parent}{os.pathsep}{os.environ['PATH']}"
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    options = quiet | {"env": os.environ | {"PATH": path}}
    courses = [base / f"course{i}" for i in range(min(jobs, len(students)))]
    for i, course in enumerate(courses):
        save(for_nbgrader(assignment), course / "source/hw/hw.ipynb")
        (course / "nbgrader_config.py").write_text("c.Execute.timeout = 10")
        subprocess.run([program, "generate_assignment", "hw"], cwd=course, check=True, **options)
        for student in list(students)[i :: len(courses)]:
            notebook = nbformat.read(course / "release/hw/hw.ipynb", 4)
            for cell in notebook.cells:
                cell.source = students[student].get(cell.metadata.nbgrader.grade_id, cell.source)
            save(notebook, course / "submitted" / student / "hw/hw.ipynb")
    start = time.perf_counter()
    for run in [subprocess.Popen([program, "autograde", "hw"], cwd=c, **options) for c in courses]:
        run.wait()
    seconds, found = time.perf_counter() - start, {}
    for course in courses:
        subprocess.run([program, "export"], cwd=course, check=True, **options)
        found |= scores(course / "grades.csv", "student_id")
    return seconds, found


def real_class(assignment: Assignment, folder: Path, size: int) -> None:
    """Copies with four in five answers filled in from the master, and some with a faulty cell."""
    rng = random.Random(0)
    solved = {c["id"]: c["source"] for c in assignment.cells if "BEGIN SOLUTION" in c["source"]}
    for i in range(size):
        notebook = Handout(assignment, f"s{i:03}").notebook
        for cell in notebook.cells:
            if cell.id in solved and rng.random() < 0.8:
                cell.source = solved[cell.id]
        notebook.cells.insert(3, new_code_cell(FAULTS[i * 7 % len(FAULTS)]))
        save(notebook, folder / f"s{i:03}.ipynb")


def compare(assignment: Assignment, loops: list[str], base: Path, args: argparse.Namespace) -> None:
    students = mixed_class(args.students, loops)
    for student, answers in students.items():
        notebook = Handout(assignment).notebook
        for cell in notebook.cells:
            if blank := re.match(rf"(?:def )?({'|'.join(RIGHT)})\b", cell.source):
                cell.source = answers[blank[1]]
        save(notebook, base / "class" / f"{student}.ipynb")
    ours, our_scores = time_softnb(assignment.path, base / "class", args.jobs)
    print(f"softnb    {ours:7.1f} s", flush=True)
    if not args.nbgrader:
        print("nbgrader was not found: install it with numpy, and pass --nbgrader.")
        return
    program = os.path.abspath(args.nbgrader)
    theirs, their_scores = time_nbgrader(program, assignment, students, base, args.jobs)
    agree = sum(their_scores.get(s) == score for s, score in our_scores.items())
    print(f"nbgrader  {theirs:7.1f} s: {theirs / ours:.1f} times as long")
    print(f"The scores agree for {agree} of {len(students)} students.", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--students", type=int, default=200)
    parser.add_argument("--jobs", type=int, default=min(cpu_count(), 8))
    parser.add_argument("--nbgrader", default=shutil.which("nbgrader"), help="default: on PATH")
    parser.add_argument("--loops", choices=LOOPS, nargs="*", default=LOOPS, help="default: both")
    parser.add_argument("--master", type=Path, nargs="*", default=[])
    args = parser.parse_args()
    print(f"{args.students} submissions, {args.jobs} at a time")
    with tempfile.TemporaryDirectory() as name:
        base = Path(name)
        assignment = example(base)
        for kind in args.loops:
            print(f"With {kind} loops:")
            compare(assignment, LOOPS[kind], base / kind, args)
        for master in args.master:
            real_class(load(master), base / master.stem, args.students)
            seconds, found = time_softnb(master, base / master.stem, args.jobs)
            mean = sum(found.values()) / len(found)
            print(f"softnb    {seconds:7.1f} s on {master.name}; mean score {mean:.1f}", flush=True)


if __name__ == "__main__":
    main()
