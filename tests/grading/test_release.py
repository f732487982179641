import json
import re
from pathlib import Path
from types import SimpleNamespace

import nbformat
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from softnb.classroom.grading.grade import grade
from softnb.classroom.handout import Handout
from softnb.classroom.release import release
from softnb.classroom.stubs import cut_solutions
from softnb.cli import main
from softnb.practice import keys
from softnb.practice.homework import decode

FORMAT_1 = Path(__file__).with_name("released_format_1.json")


def run(notebook):
    names = {}
    for cell in notebook.cells:
        if cell.cell_type == "code":
            exec(cell.source, names)
    return names


def test_a_copy_of_format_1_still_checks_answers():
    names = run(nbformat.read(FORMAT_1, 4))
    hw = names["hw"]
    assert hw.check("winner", names["winner"]).status == "not attempted"
    assert hw.check("winner", lambda x, W: np.argmin(((W - x) ** 2).sum(1)))
    assert hw.check("winner", lambda x, W: np.argmax(W @ x)).mistake == "Dot product"
    assert hw.check("moved", [0.38, 0.39])
    assert hw.check("moved", (0.02, 0.21)).mistake == "Moved away"
    assert "a list of 2 values" in hw.check("moved", 0.38).message
    assert "subtracts" in hw.hint("winner").message
    assert "Not attempted" in hw.summary().details


def test_a_copy_of_a_later_format_asks_for_an_update():
    with pytest.raises(ValueError, match="Update softnb"):
        run(nbformat.reads(FORMAT_1.read_text().replace("format=1", "format=99"), 4))


def test_a_copy_holds_no_answer_even_decoded(assignment):
    copy = Handout(assignment).notebook
    nbformat.validate(copy)
    key = json.dumps(decode(re.search('key="(.*)"', copy.cells[1].source)[1]))
    hidden = [f"{x[0]:.9f}"[:6] for x, _ in assignment.master.tasks["winner"].hidden]
    answers = ["argmin", "0.38,", "0.51]", "never wins", "rate * ", "largest_dot", "classroom"]
    assert "Dot product" in key
    assert not [s for s in [*hidden, *answers] if s in json.dumps(copy) + key]


def test_a_multiple_choice_cannot_be_found_by_trying(assignment):
    hw = run(Handout(assignment).notebook)["hw"]
    assert hw.check("cure", "a") == hw.check("cure", "b")
    assert hw.check("cure", "z").status == "wrong"


def test_each_student_gets_numbers_on_which_self_checks_work(assignment):
    seen = set()
    for student in map(str, range(30)):
        names = run(Handout(assignment, student).notebook)
        hw, x, w = names["hw"], names["x"], names["w"]
        assert hw.check("moved", np.round(w + 0.3 * (x - w), 2))
        assert hw.check("moved", w - 0.3 * (x - w)).mistake == "Moved away"
        seen.add((*x, *w))
    assert len(seen) >= 28


@settings(derandomize=True, max_examples=60, deadline=None)
@given(
    st.lists(st.floats(-1e4, 1e4), min_size=1, max_size=5), st.floats(-1, 1), st.floats(1.01, 99)
)
def test_a_seal_matches_exactly_what_is_within_tolerance(values, inside, outside):
    sealed = keys.seal("v", values, 0.01)
    assert keys.matches("v", [v + 0.01 * inside for v in values], sealed, 0.01)
    assert not keys.matches("v", [values[0] - 0.01 * outside, *values[1:]], sealed, 0.01)


@pytest.mark.parametrize(
    ("right", "same", "other"),
    [("0110", [0, 1, 1, 0], "0111"), ([1, 0], "10", [1]), ("b", " (B) ", 2), (3, [3.0], "3")],
)
def test_a_seal_takes_an_answer_however_it_is_written(right, same, other):
    sealed = keys.seal("v", right, 0.01)
    assert keys.matches("v", same, sealed, 0.01)
    assert not any(keys.matches("v", v, sealed, 0.01) for v in (other, None, {}, float("nan")))


def test_cases_keep_their_types():
    case = (np.zeros((0, 2), np.int8), {1: {2}}, [(True, "a")], None)
    assert repr(keys.unpack(json.loads(json.dumps(keys.pack(case))))) == repr(case)


def test_a_solution_in_the_middle_of_a_function():
    source = "def f(x):\n    ## begin solution\n    y = x\n    ## end solution\n    return y"
    assert re.fullmatch(
        r"def.*\n    raise NotImpl.*\n    return y", cut_solutions(source, True, [])
    )


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (('### BEGIN SOLUTION\ncure = "b"\n### END SOLUTION', 'cure = "b"'), "leave cure blank"),
        (('cure = "b"\n### END SOLUTION', 'cure = "b"'), "cell 10: line 1: .* has no END"),
        (('### BEGIN SOLUTION\ncure = "b"', 'cure = "b"'), "out of place"),
        (("**Answer `why_dead`:**", "Answer:"), "leave why_dead blank"),
        (("np.argmax(W @ x)", "winner(x, W)"), "'Dot product' gives the same result as the sol"),
        (("hw.summary()\n```", "wins.sum()\n```"), "unattempted copy stops"),
        (("hw.summary()\n```", "moved = 1\n```"), "moved does not hold the right answer"),
        (("= np.bincount(", "= np.random.default_rng().random(3) + np.bincount("), "another wins"),
        (("def away(x, w, rate)", "def away(x, w, eta)"), "has no `eta`"),
        (("rng.random(3), rng", "len, rng"), "cannot go into a student's copy"),
        (('hw.written("why_dead"', 'hw.written("wins"'), "two tasks are called wins"),
        (('hw.written("why_dead"', 'hw.written("Wins"'), "called wins, letter case aside"),
        (('"Only winners move": 1', '"Only winners move": 2'), "rubric adds up to 3"),
        (("points=1)", 'points=1, credit={"Not z": 0.5})'), "no mistake called 'Not z'"),
        (("points=1)", 'points=1, credit={"Not a": 2})'), "from 0 to 1"),
        (('hw.written("why_dead"', 'hw.written("Total"'), "cannot name a task"),
        (("points=1)", 'points="1")'), "cell 11: points must be a number above 0, not '1'"),
        (("points=1)", "points=0)"), "points must be a number above 0"),
        (("points=1)", "point=1)"), "hw.choice takes no `point`. Is it `points`"),
        ((", points=1)", ")"), "hw.choice: missing .*'points'"),
        (("points=1)", 'points=1, hints="Think.")'), "hints must be a list of texts"),
        (("points=1)", 'points=1, self_check="False")'), "self_check must be True or False"),
        (('move": 1', 'move": "1"'), "rubric must be a dict from texts to points"),
        (('hw.value("wins", wins', "hw.value(wins, wins"), "name must be a name in quotes"),
        (("    winner,\n", '    "winner",\n'), "function must be a function"),
    ],
)
def test_a_faulty_master_is_refused_with_the_cause(changed_master, tmp_path, change, cause):
    with pytest.raises(ValueError, match=cause):
        release([changed_master(change)], tmp_path / "out")
    assert not (tmp_path / "out").exists()


def test_the_manuals_example_of_steps_can_be_released(master, tmp_path):
    page = (Path(__file__).parents[2] / "docs/homework-masters.md").read_text(encoding="utf-8")
    notebook = nbformat.read(master, 4)
    blocks = re.findall(r"```python\n(.*?)\n```", page, re.DOTALL)
    notebook.cells[1:] = map(nbformat.v4.new_code_cell, blocks)
    nbformat.write(notebook, tmp_path / "steps.ipynb")
    assert release([tmp_path / "steps.ipynb"], tmp_path / "out") == [tmp_path / "out/steps.ipynb"]


def test_a_common_value_may_not_rest_on_personal_numbers(changed_master, tmp_path):
    master = changed_master(("= np.bincount(", "= x @ w + np.bincount("))
    assert release([master], tmp_path / "common")
    with pytest.raises(ValueError, match="your solution gives another wins"):
        release([master], tmp_path / "personal", one_notebook=True)


def test_releasing_repeats_exactly_updates_and_keeps_work(changed_master, tmp_path):
    master, out = changed_master(), tmp_path / "out"
    [copy] = release([master], out)
    assert release([master], out) == []
    changed_master(("points=3", "points=4"))
    with pytest.raises(SystemExit, match="out of date"):
        main(["release", str(master), "--out", str(out), "--check"])
    assert release([master], out) == [copy]

    work = copy.read_bytes().replace(b"moved = ...", b"moved = 1")
    copy.write_bytes(work)
    for folder in (out, master.parent):
        with pytest.raises(ValueError, match="not an untouched"):
            release([master], folder)
    assert copy.read_bytes() == work and b"BEGIN SOLUTION" in master.read_bytes()


def test_a_roster_writes_only_inside_the_folder(master, tmp_path):
    (tmp_path / "roster.csv").write_text('student\nann\n../up\n"a ""b"""\nCON\n')
    written = release([master], tmp_path / "out", tmp_path / "roster.csv")
    assert [path.parents[1] for path in written] == [tmp_path / "out"] * 4
    students = [run(nbformat.read(path, 4))["hw"].student for path in written]
    assert students == ["ann", "../up", 'a "b"', "CON"]


@pytest.mark.parametrize("roster", ["ann\nBo Chen\n007", None])
def test_one_notebook_gives_each_id_its_own_numbers(course, assignment, solve, roster, capsys):
    listed = roster and course.hand_in(course.base, {"r.txt": roster}) / "r.txt"
    [path] = release([course.master], course.base / "handout", listed, one_notebook=True)
    assert "Chen" not in path.read_text(encoding="utf-8")
    handout, files, seen = SimpleNamespace(notebook=nbformat.read(path, 4)), {}, set()
    assert "id" in run(handout.notebook)["hw"].check("moved", [0.38, 0.51]).message
    for student, typed in {"ann": '"ann"', "Bo Chen": "' bo  chen'", "007": '"007"'}.items():
        notebook = solve(handout=handout)
        next(c for c in notebook.cells if "hw.sign(" in c.source).source = f"hw.sign({typed})"
        names = run(notebook)
        assert f"w = np.array({names['w'].tolist()})" in capsys.readouterr().out
        assert names["hw"].check("moved", names["moved"])
        assert names["hw"].check("moved", 2 * names["w"] - names["moved"]).mistake == "Moved away"
        if roster:
            assert names["x"].tolist() == assignment.numbers(student)[0]["x"].tolist()
        seen.add((*names["x"], *names["w"]))
        files[f"{student}.ipynb"] = notebook
    assert len(seen) == 3
    assert bool(roster) == ("not on" in names["hw"].sign("anne").message)

    files |= {"cy.ipynb": files["ann.ipynb"], "di.ipynb": solve(handout=handout)}
    grades = course.grade(files, "ann\nBo Chen\n007\ncy\ndi")
    assert [grade.points("moved") for grade in grades.values()] == [2, 2, 2, 0, 2]
    assert "ann's copy" in grades["cy"].notes[0] and "No id" in grades["di"].notes[0]
    assert [s for s in grades if "else's numbers" in course.text(f"feedback/{s}.html")] == ["cy"]


READS = ("np.random.default_rng(0).random((200, 2))", 'np.loadtxt("data/rows.txt")')
SOLUTION_READS = ('cure = "b"', 'cure = open("data/rows.txt").read() and "b"')
IMPORTS = ('cure = "b"', "import helper\ncure = helper.cure")
FILES = {"data/rows.txt": "0.1 0.2\n0.8 0.7\n0.9 0.5", "helper.py": "cure = 'b'"}


@pytest.mark.parametrize("change", [READS, SOLUTION_READS, IMPORTS, "by its full path"])
def test_an_undeclared_file_stops_the_release(changed_master, hand_in, tmp_path, change):
    if isinstance(change, str):
        change = READS[0], f"np.loadtxt({(tmp_path / 'data/rows.txt').as_posix()!r})"
    hand_in(tmp_path, FILES)
    with pytest.raises(ValueError, match=r"students lack.*Master\(files="):
        release([changed_master(change)], tmp_path / "out")
    assert not (tmp_path / "out").exists()


def test_declared_files_travel_to_students_and_to_the_grader(
    bubblewrap, changed_master, hand_in, tmp_path
):
    declared = ('"example"', f'"example", files={list(FILES)}')
    master = changed_master(READS, declared, ('cure = "b"', "import helper\ncure = helper.cure"))
    hand_in(tmp_path, FILES)
    release([master], tmp_path / "handout")
    hand_in(tmp_path, {"helper.py": "cure = 'b'  # changed"})
    assert release([master], tmp_path / "handout") == [
        tmp_path / "handout" / name for name in ("example.ipynb", "helper.py")
    ]
    hand_in(tmp_path / "handout", {"data/rows.txt": "edited"})
    with pytest.raises(ValueError, match="rows.txt is not an untouched"):
        release([master], tmp_path / "handout")

    text = master.read_text(encoding="utf-8")
    spoils = text.replace("hw.summary()", "open('data/rows.txt', 'w').close()")
    folder = hand_in(tmp_path / "in", {"a.ipynb": spoils, "b.ipynb": text})
    grades, _ = grade(master, folder, tmp_path / "out", jobs=1)
    assert [(g.score, g.work.errors) for g in grades] == [(8, {}), (8, {})]


@pytest.mark.parametrize("name", ["../secret.txt", "absent.csv"])
def test_a_file_that_cannot_travel_is_refused(changed_master, tmp_path, name):
    with pytest.raises(ValueError, match="no file in or below"):
        release([changed_master(('"example"', f'"example", files=["{name}"]'))], tmp_path / "out")
