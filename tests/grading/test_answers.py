"""Finding what a student wrote and drew, wherever and however it was saved, and what it earns."""

import base64
import copy
import io
import json

import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell
from PIL import Image

from softnb.classroom.assignment import load
from softnb.classroom.grading.answers import written_answers
from softnb.classroom.grading.notebook import from_cells
from softnb.classroom.handout import Handout
from softnb.classroom.release import try_copy


@pytest.fixture
def released(assignment):
    notebook = Handout(assignment).notebook
    notebook.cells.insert(-2, new_markdown_cell("Why?"))
    return notebook


def found(notebook, released):
    answers, astray = written_answers(
        from_cells(notebook.cells), ["why_dead"], from_cells(released.cells)
    )
    return answers["why_dead"], bool(astray)


@pytest.mark.parametrize(
    ("place", "cells", "answer", "astray"),
    [
        (-1, [], "", False),
        (-1, [new_markdown_cell("Far."), new_markdown_cell("Very.")], "Far.\n\nVery.", False),
        (-1, [new_code_cell("# Far."), new_code_cell("# a test\nprint(1)")], "# Far.", False),
        (-1, [new_code_cell('"""Far."""')], "Far.", False),
        (3, [new_code_cell('why_dead = """\n  Far.\n  Very."""')], "Far.\nVery.", False),
        (99, [new_markdown_cell("Far.")], "Far.", True),
        (99, [new_code_cell("# Far.")], "# Far.", True),
    ],
)
def test_a_written_answer_in_cells_of_its_own(released, place, cells, answer, astray):
    notebook = copy.deepcopy(released)
    notebook.cells[place:place] = cells
    assert found(notebook, released) == (answer, astray)


@pytest.mark.parametrize(("cell", "form"), [(-2, "Far.\n{}"), (-2, "Far."), (-3, "{}\n\nFar.")])
def test_a_written_answer_in_the_cells_that_were_given(released, cell, form):
    notebook = copy.deepcopy(released)
    notebook.cells[cell].source = form.format(notebook.cells[cell].source)
    assert found(notebook, released) == ("Far.", False)


def test_a_question_reworded_after_the_release_is_no_answer(released):
    notebook = copy.deepcopy(released)
    notebook.cells[-3].source = "Wyh?"
    assert found(notebook, released) == ("", False)


def test_an_answer_away_from_its_place_is_flagged(course, solve):
    notebook = solve(why_dead="**Answer `why_dead`:**")
    notebook.cells.append(new_markdown_cell("It is far away."))
    ann = course.grade({"ann.ipynb": notebook})["ann"]
    assert ann.unmarked == ["why_dead"] and "its place is empty" in ann.notes[0]


def png():
    content = io.BytesIO()
    Image.new("RGB", (30, 20), "red").save(content, "PNG")
    return base64.b64encode(content.getvalue()).decode()


def test_a_notebook_saved_from_colab(course, say):
    setup = "import sys\nif 'google.colab' in sys.modules:\n    %pip install -q softnb\n!pip list"
    notebook = say(f"See ![a](data:image/png;base64,{png()})", "ann", first=[setup])
    cells = [
        {k: cell[k] for k in cell if k != "id"}
        | {"metadata": {"id": f"Zx{n}", "colab": {}}, "source": cell.source.splitlines(True)}
        for n, cell in enumerate(notebook.cells)
    ]
    saved = {"nbformat": 4, "nbformat_minor": 0, "metadata": {"colab": {}}, "cells": cells}
    ann = course.grade({"ann.ipynb": saved}, "ann")["ann"]
    assert (ann.score, ann.work.errors, ann.notes) == (8, {}, [])
    assert '<img alt="a" src="data:image/webp' in course.text("feedback/ann.html")


def commented(text):
    return "\n".join(f"# {line}" for line in text.splitlines())


@pytest.mark.parametrize(
    "export",
    [
        lambda c: f"# In[3]:\n\n\n{c.source}" if c.cell_type == "code" else commented(c.source),
        lambda c: (
            f"# %%\n{c.source}" if c.cell_type == "code" else f"# %% [md]\n{commented(c.source)}"
        ),
        lambda c: c.source if c.cell_type == "code" else f'"""{c.source}"""',
    ],
    ids=["Jupyter", "percent", "Colab"],
)
def test_a_script_is_graded(course, say, export):
    winner = "def winner(x, W):\n    d = ((W - x) ** 2).sum(1)\n\n    return d.argmin()"
    script = "\n\n".join(map(export, say("Far.\n\nVery.", "ann", winner=winner).cells))
    files = {"ann.py": script, "bo.py": script.replace('cure = "b"', 'cure = "b')}
    ann, bo = course.grade(files).values()
    assert (ann.score, bo.score) == (8, 7)
    assert ann.work.answers == bo.work.answers == {"why_dead": "Far.\n\nVery."}
    assert bo.work.findings["cure"].title == "✗ Syntax error"


def test_partial_credit(course, changed_master, solve):
    dot = "def winner(x, W):\n    return np.argmax(W @ x)"
    files = {"dot.ipynb": solve(winner=dot, moved="moved = [0.02, 0.69]", cure="cure = 'a'")}
    files["learned.ipynb"] = solve(winner=f"{dot} if len(x) == 2 else -1", moved="moved = [0, 0]")
    files["flat.ipynb"] = solve(
        winner="def winner(x, W):\n    return len(W) - 1 + 9 * (len(x) > 2)"
    )
    files["blank.ipynb"] = solve(winner="")

    def earned():
        grades = course.grade(files).values()
        return [[grade.points(task) for grade in grades] for task in ("winner", "moved", "cure")]

    assert earned() == [[0, 0, 0, 0], [2, 0, 2, 0], [1, 0, 1, 1]]
    course.master = changed_master(
        ("points=3,", 'points=3, credit={"Dot product": 1},'),
        ("step, points=2,", 'step, points=2, credit={"Moved away": 0.5},'),
        ("points=1)", 'points=1, credit={"Not a": 0.25})'),
    )
    assert earned() == [[0, 1, 0, 0], [2, 0.5, 2, 0], [1, 0.25, 1, 1]]
    course.master = changed_master(("points=3,", "points=3.5, by_case=True,"))
    assert earned()[0][::2] == [0, 1]
    assert "right on 2 of 7 cases" in course.text("feedback/flat.html")


FIGURE = """import matplotlib.pyplot as plt
### BEGIN SOLUTION
curve = plt.plot([1, 3, 2])
### END SOLUTION
```
```python
hw.figure("curve", curve, points=2, rubric={"Rises": 2})
```
```python
hw.summary()
```"""


def test_a_figure_is_drawn_by_the_students_code_and_marked(course, changed_master, solve):
    course.master = changed_master(("hw.summary()\n```", FIGURE))
    assignment, names = load(course.master), {}
    try_copy(assignment)
    handout = Handout(assignment)
    exec(handout.notebook.cells[1].source, names)
    assert "figure" in names["hw"].check("curve", 3).message

    def draws(code, before=""):
        notebook = solve(handout=handout, first=[f"import matplotlib.pyplot as plt\n{before}"])
        return json.dumps(notebook).replace("curve = ...", code)

    line = "plt.plot([1, 2]); curve = plt.gca()"
    files = {"a.ipynb": draws(line), "b.ipynb": draws(line, "plt.plot([5, 0])")}
    a, b, c = course.grade(files | {"c.ipynb": draws("curve = ...")}).values()
    assert a.work.answers["curve"] == b.work.answers["curve"] and not c.work.answers["curve"]
    assert "<img" in course.text("feedback/a.html") and a.record.questions["curve"].model
    course.type("a", curve="2")
    assert course.totals({"a.ipynb": draws(f"{line}  # the same")})["a"] == 10
    assert "curve" in course.grade({"a.ipynb": draws("curve = plt.plot([3, 1])")})["a"].unmarked
