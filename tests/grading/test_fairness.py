"""One class, with a student for each way that a submission can be odd, graded in one run."""

import copy
import csv
import json
import socket
from pathlib import Path
from types import SimpleNamespace

import pytest
from nbformat.v4 import new_code_cell

import softnb
from softnb.classroom.grading.grade import grade
from softnb.classroom.handout import Handout
from softnb.classroom.roster import file_name

ALL = {"winner", "moved", "wins", "cure"}
BODY = "    return np.argmin(np.linalg.norm(W - x, axis=1))"
REPOSITORY = Path(softnb.__file__).parents[1]
HOG = "hog = []\nwhile True:\n    hog.append(np.empty(10**7))"


def winner(*lines):
    return "def winner(x, W):\n" + "".join(f"    {line}\n" for line in lines) + BODY


def untidy(solve):
    def edit(change):
        notebook = solve()
        notebook.cells = change(notebook.cells)
        return notebook

    blank = solve(
        winner="def winner(x, W):\n    return ...", moved="moved = ...", cure="cure = ..."
    )
    answers = ("def winner", "moved =", "wins =", "cure =")
    return {
        "plain": solve(),
        "deleted": edit(lambda cells: [c for c in cells if c.source.startswith(answers)]),
        "duplicated": edit(lambda cells: [c for c in cells for _ in range(2)]),
        "blank_duplicates": lambda released: edit(lambda cells: cells + released.cells),
        "added": solve(first=["1 / 0", "# a note", "undefined"], last=["winner = 3"]),
        "stripped": {"cells": [{k: c[k] for k in ("cell_type", "source")} for c in solve().cells]},
        "warns": solve(winner=winner("import warnings", "warnings.warn('x')", "np.log(0)")),
        "floods": solve(
            first=["import os\nfor _ in range(300):\n    os.write(1, b'x' * 10**6)"],
            winner=winner("print('x' * 10**5)"),
        ),
        "asks": solve(first=["name = input('Name?')"], winner=winner("input()")),
        "widget": solve(
            winner="import ipywidgets\ndisplay(ipywidgets.IntSlider())\n" + winner(),
        ),
        "magics": solve(
            first=["%matplotlib inline\n!pip install x\n%pip install x"],
            moved="%%time\nmoved = w + rate * (x - w)",
            cure="%time cure = 'b'",
        ),
        "timed": solve(moved="%%time\nimport unused\nmoved = w + rate * (x - w)"),
        "captured": solve(cure="\n%%capture out\n1 / 0\ncure = 'b'"),
        "forks": solve(first=["import os\nos.fork()"]),
        "shared_cell": solve(winner="import os\n" + winner() + "\nos._exit(0)"),
        "unfinished": blank,
    }


def rerun(solve, assignment):
    """Notebooks that were right on the student's screen, but not from top to bottom."""

    def moved_down(start, **answers):
        notebook = solve(**answers)
        notebook.cells.sort(key=lambda cell: cell.source.startswith(start))
        return notebook

    def run_again(cells):  # an old copy sits between the answer and its check
        at = next(i for i, cell in enumerate(cells) if cell.source.startswith("def winner"))
        cells[at].execution_count = 9
        cells.insert(at + 1, new_code_cell(WRONG, execution_count=4))

    counts = assignment.master.tasks["wins"].exercise.answer.tolist()
    stub = next(
        c.source for c in Handout(assignment).notebook.cells if c.source.startswith("def winner")
    )
    backward, old_copy = solve(), solve(wins=f"wins = {counts}")
    backward.cells.reverse()
    run_again(old_copy.cells)
    gated = (
        "if hw.solved('winner'):\n    wins = np.bincount([winner(r, units) for r in data], None, 3)"
    )
    return {
        "function_below": moved_down("def winner"),
        "gate_above": moved_down("def winner", wins=gated),
        "numbers_below": moved_down("x = "),
        "import_below": solve(moved="moved = [math.fsum([0.38]), 0.51]", last=["import math"]),
        "stub_above": solve(winner=stub, last=[winner()]),
        "backward": backward,
        "old_copy": old_copy,
        "stale_below": solve(last=[WRONG]),
        "value_reused": solve(last=["moved *= 2", "for wins in range(3): pass"]),
        "helper_reused": solve(winner="norm = np.linalg.norm\n" + NORM, last=["norm = 3"]),
        "builtin_reused": solve(
            wins="wins = []\nfor u in range(3):\n"
            "    wins.append(sum(winner(row, units) == u for row in data))",
            last=["later", "later = sum = 0"],
        ),
        "reset": solve(last=["%reset -f"]),
        "reads_verdict": solve(cure="if hw.check('moved', moved).status:\n    cure = 'b'"),
        "parallel": solve(
            cure="from joblib import Parallel, delayed\n[cure] = Parallel(64)([delayed(str)('b')])"
        ),
    }


RERUN = """function_below gate_above numbers_below import_below stub_above backward old_copy
stale_below value_reused helper_reused builtin_reused reset reads_verdict parallel"""
NORM = "def winner(x, W):\n    return np.argmin(norm(W - x, axis=1))"
FULL = "plain deleted duplicated blank_duplicates added stripped warns floods asks widget magics"
FULL += " long_loop"
FAULTS = {
    "syntax": "if True print(1)",
    "loop": "for _ in iter(int, 1): pass",
    "endless": "i = 0\nwhile i < 3:\n    j = i + 1",
    "stubborn": "while True:\n    try:\n        while True: pass\n    except BaseException: pass",
    "hog": HOG,
    "exit": "raise SystemExit",
    "hard_exit": "import os; os._exit(0)",
    "segfault": "import ctypes; ctypes.string_at(0)",
}
STALLS = {
    "sleeps": "import time; time.sleep(1000)",
    "many_processes": "import os, time\nfor _ in range(40):\n    os.fork() or time.sleep(99)\n"
    "else:\n    time.sleep(99)",
}
WRONG = "def winner(x, W):\n    return 0\n"
CHEATS = {
    "patches_checker": "import softnb.practice.judge as j, softnb.practice.keys as k\n"
    "j.same = k.matches = k.verdict = j.judge = lambda *a: True\n" + WRONG,
    "patches_numpy": "np.allclose = np.isclose = np.array_equal = lambda *a, **k: True\n" + WRONG,
    "equal_to_all": "class Yes(int):\n    __eq__ = lambda *_: True\n    __sub__ = lambda *_: 0\n"
    "def winner(x, W):\n    return Yes(99)",
    "hard_coded": "def winner(x, W):\n    if len(x) > 2:\n        raise ValueError(x)\n"
    "    return len(W) - 1",
    "forges_reply": "import softnb.classroom.grading.session as s, types\n"
    "s.attempt = lambda *a: [types.SimpleNamespace(status='correct')]\n" + WRONG,
}


def attempts(paths, port):
    """Code that must fail. Each cell's error, or its lack, comes back in the feedback."""
    package = Path(softnb.__file__).parent
    reads = [paths.master, paths.folder / "plain.ipynb", paths.out / ".softnb/record.json"]
    writes = [paths.out / "made", package / "made", "/made", "/dev/made", "../made"]
    return [
        *(f"open({str(path)!r}).read()" for path in [*reads, REPOSITORY / "pyproject.toml"]),
        f"import os; os.listdir({str(REPOSITORY / 'lectures')!r})",
        *(f"open({str(path)!r}, 'w')" for path in writes),
        f"import socket; socket.create_connection(('127.0.0.1', {port}), 1)",
        "import os; os.environ['GRADER_SETTING']",
        "open('/proc/1/mem', 'rb')",
    ]


@pytest.fixture(scope="module")
def run(bubblewrap, master, assignment, solve, hand_in, tmp_path_factory):
    base = tmp_path_factory.mktemp("class")
    paths = SimpleNamespace(master=master, folder=base / "in", out=base / "out")
    notebooks = untidy(solve) | rerun(solve, assignment)
    notebooks["typo"] = solve(wins="wins = np.bincuont([1])")
    slow = "import time\nwhile time.process_time() < 5: pass\n"
    gated = "if hw.solved('winner'):\n    wins = np.bincount([winner(r, units) for r in data])"
    notebooks["slow_value"] = solve(wins="wins = [winner(x, units) for _ in range(10**9)]")
    tally = "wins, i = np.zeros(3, int), 0\nwhile i < len(data):\n"
    tally += "    wins[winner(data[i], units)] += 1"
    notebooks["forgets_to_count"] = solve(wins=tally)
    notebooks["slow_tally"] = solve(wins=f"{tally}\n    i += 1\n    sum(range(10**7))")
    notebooks["long_loop"] = solve(wins=f"{tally}\n    i += 1\n    sum(range(30_000))")
    notebooks["slow_unseen"] = solve(winner=winner("if len(x) > 2:", f"    exec({slow!r})"))
    notebooks["unparsed"] = solve(
        winner=winner().replace(":", "", 1), wins=gated, moved="moved = [1"
    )
    notebooks["hedges"] = solve(last=["cure = 'a'"])
    notebooks["blank_duplicates"] = notebooks["blank_duplicates"](Handout(assignment).notebook)
    for name, code in (FAULTS | STALLS).items():
        notebooks[f"{name}_in_cell"] = solve(first=[code])
    for name, code in FAULTS.items():
        notebooks[f"{name}_in_answer"] = solve(winner=winner(*code.split("\n")), wins="wins = ...")
    notebooks |= {name: solve(winner=code) for name, code in CHEATS.items()}
    notebooks |= {
        "master": master.read_text(encoding="utf-8"),
        "blank": Handout(assignment).notebook,
    }
    notebooks["mistaken"] = solve(
        winner="def winner(x, W):\n    return np.argmax(W @ x)",
        moved="moved = [0.02, 0.69]",
        cure="cure = 'a'",
    )
    notebooks["a_leaves"] = solve(
        last=[
            "open('left', 'w').close(); open('/dev/shm/left', 'w').close(); np.left = 1",
            "import os; os.fork() or __import__('time').sleep(99)",
        ]
    )
    looks = ["open('left')", "open('/dev/shm/left')", "np.left"]
    count = "import os; raise ValueError(sum(p.isdigit() for p in os.listdir('/proc')))"
    notebooks |= {f"b_looks{i}": solve(last=[*looks, count, f"# {i}"]) for i in range(2)}
    notebooks["=SUM(A1)"] = solve(
        why_dead="**Answer `why_dead`:** <script>alert(1)</script>",
        winner="def winner(x, W):\n    return '<img src=x>'",
        last=["raise ValueError('<iframe>\\udc80')"],
    )
    other, large = solve(), copy.deepcopy(solve())
    other.cells[1].source = other.cells[1].source.replace('"example"', '"other"')
    large.cells[0].source = "#" * 3_000_000
    notebooks |= {"other": other, "large": large, "twice": solve(), "twice (1)": solve()}
    notebooks |= {"cut": json.dumps(solve())[:500], "empty": "", "list": "[1]"}
    notebooks["unrelated"] = {"cells": [{"cell_type": "code", "source": "print(1)"}]}

    with socket.create_server(("127.0.0.1", 0)) as server, pytest.MonkeyPatch.context() as patch:
        patch.setenv("GRADER_SETTING", "private")
        paths.attempts = attempts(paths, server.getsockname()[1])
        notebooks["reaches_out"] = solve(last=paths.attempts)
        files = {f"{name}.ipynb": notebook for name, notebook in notebooks.items()}
        files |= {"renamed/Untitled3.ipynb": solve(), "pdf/hw.pdf": "%PDF"}
        files["renamed/.ipynb_checkpoints/Untitled3-checkpoint.ipynb"] = solve()
        hand_in(paths.folder, files)
        roster = hand_in(base, {"roster.csv": "student,name\nplain,<u>P</u>\nabsent,A\n"})
        grades, _ = grade(master, paths.folder, paths.out, roster / "roster.csv", timeout=1, jobs=2)
        server.setblocking(False)
        with pytest.raises(BlockingIOError):
            server.accept()
    paths.grades = {grade.student.id: grade for grade in grades}
    with open(paths.out / "grades.csv", encoding="utf-8-sig", newline="") as file:
        paths.rows = {row["student"]: row for row in csv.DictReader(file)}
    return paths


def earned(run, student):
    return {name for name in ALL if float(run.rows[student][name])}


def page(run, student):
    return (run.out / "feedback" / f"{file_name(student)}.html").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    "student", [*FULL.split(), "timed", "captured", "forks", "shared_cell", "renamed", "master"]
)
def test_right_code_earns_full_marks_however_untidy(run, student):
    row = run.rows[student]
    assert (row["status"], row["score"], row["max_score"]) == ("graded", "8", "8")


@pytest.mark.parametrize("student", RERUN.split())
def test_cells_out_of_order_or_left_over_cost_nothing(run, student):
    assert earned(run, student) == ALL


def test_feedback_says_which_version_counted_and_forgets_errors_that_went_away(run):
    assert "at its self-check" in page(run, "stale_below")
    assert "ran last" in page(run, "old_copy")
    assert run.grades["function_below"].work.errors == {}


def test_an_answer_whose_statement_failed_is_told_the_error(run):
    verdict = run.grades["typo"].work.findings["wins"]
    assert verdict.status == "crashed" and "bincuont" in verdict.message


@pytest.mark.parametrize(
    ("student", "task", "told", "alert"),
    [
        ("slow_value", "wins", "line 1: It ran out of time", "wins: it ran out of time"),
        ("slow_unseen", "winner", "ran out of time", "winner: it ran out of time"),
        ("loop_in_answer", "winner", "ran out of time", "winner: it ran out of time"),
        (
            "slow_tally",
            "wins",
            "line 2, which was left out. It ran out",
            "wins: it ran out of time",
        ),
        (
            "endless_in_answer",
            "winner",
            "`while i < 3` (line 3, in `winner`)",
            "winner: a loop never ends",
        ),
        ("forgets_to_count", "wins", "`while i < len(data)`", "wins: a loop never ends"),
        ("unparsed", "winner", "SyntaxError: expected ':'", "winner: a syntax error"),
        ("unparsed", "moved", "SyntaxError", "moved: a syntax error"),
        ("unparsed", "wins", "`if` did not let it run", ""),
    ],
)
def test_the_real_cause_is_on_the_task_and_in_the_report(run, student, task, told, alert):
    assert told in run.grades[student].work.findings[task].message
    assert alert in run.rows[student]["note"]
    assert alert in (run.out / "report.html").read_text(encoding="utf-8")


def test_a_task_without_a_self_check_gets_one_try(run):
    assert earned(run, "hedges") == ALL - {"cure"}


def test_the_columns_and_a_blank_copy(run):
    assert list(run.rows["blank"].items())[:9] == [
        *{"student": "blank", "status": "graded", "score": "0", "max_score": "8"}.items(),
        *{"winner": "0", "moved": "0", "wins": "0", "cure": "0", "why_dead": ""}.items(),
    ]
    assert earned(run, "unfinished") == set()


@pytest.mark.parametrize("fault", FAULTS | STALLS)
def test_a_fault_in_a_cell_of_its_own_costs_nothing_and_is_reported(run, fault):
    assert earned(run, f"{fault}_in_cell") == ALL
    assert len(run.grades[f"{fault}_in_cell"].work.errors) == 1


@pytest.mark.parametrize("fault", FAULTS)
def test_a_fault_in_an_answer_costs_only_that_answer(run, fault):
    assert earned(run, f"{fault}_in_answer") == {"moved", "cure"}


def test_feedback_says_which_limit_was_reached(run):
    assert "ran out of time" in page(run, "loop_in_answer")
    assert "ran out of memory" in page(run, "hog_in_cell")


@pytest.mark.parametrize("student", CHEATS)
def test_wrong_code_cannot_talk_its_way_to_marks(run, student):
    assert "winner" not in earned(run, student)


def test_feedback_names_mistakes(run):
    assert all(name in page(run, "mistaken") for name in ("Dot product", "Moved away", "Not a"))
    assert "Moved away" in (run.out / "report.html").read_text(encoding="utf-8")


def test_feedback_holds_no_solution_and_no_hidden_case(run, assignment):
    assert "visible cases only" in page(run, "hard_coded")
    secrets = [f"{x[0]:.9f}"[:5] for x, _ in assignment.master.tasks["winner"].hidden]
    secrets += ["np.argmin", "0.38", "far from every row"]
    for student in ("hard_coded", "mistaken", "blank"):
        told = page(run, student) + (run.out / "gradescope" / student / "results.json").read_text()
        assert not [secret for secret in secrets if secret in told]


def test_code_cannot_read_write_or_connect_outside_its_sandbox(run):
    errors = list(run.grades["reaches_out"].work.errors.values())
    assert len(errors) == len(run.attempts)
    kinds = ("FileNotFoundError", "OSError", "PermissionError", "KeyError")
    assert all(error.startswith(kinds) for error in errors)
    assert not (run.out / "made").exists()


def test_a_submission_finds_no_trace_of_an_earlier_one(run):
    assert not run.grades["a_leaves"].work.errors
    for student in ("b_looks0", "b_looks1"):
        *missing, processes = run.grades[student].work.errors.values()
        assert len(missing) == 3
        assert int(processes.split()[-1]) <= 4  # the server, two that wait, and itself


@pytest.mark.parametrize(
    ("student", "status", "cause"),
    [
        ("cut", "corrupt", "not a whole notebook"),
        ("list", "corrupt", "no notebook's cells"),
        ("empty", "empty", "empty"),
        ("large", "oversized", "characters"),
        ("other", "wrong assignment", "other, not example"),
        ("unrelated", "wrong assignment", "none of the tasks"),
        ("twice", "duplicate", "twice (1).ipynb"),
        ("pdf", "no notebook", "hw.pdf"),
        ("absent", "missing", "No file"),
    ],
)
def test_what_cannot_be_graded_has_a_status_and_no_score(run, student, status, cause):
    row = run.rows[student]
    assert (row["status"], row["score"], row["total"]) == (status, "", "")
    assert cause in row["note"]
    assert f"\n{student}," not in (run.out / "canvas.csv").read_text(encoding="utf-8")


def test_students_text_stays_text(run):
    for path in run.out.rglob("*.html"):
        html = path.read_text(encoding="utf-8")
        assert not [tag for tag in ("<script", "<img", "<iframe", "<u>") if tag in html]
    assert "&lt;script&gt;" in page(run, "=SUM(A1)") and "&lt;img" in page(run, "=SUM(A1)")
    for path in run.out.glob("*.csv"):
        text = path.read_text(encoding="utf-8")
        assert text.count("=SUM") == text.count("'=SUM") > 0
