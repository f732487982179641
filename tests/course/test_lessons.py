"""Each lesson, solved. nbval runs the unattempted ones straight from notebooks/.

`claims/NN.py` holds what lesson NN's prose claims, as assertions on the lesson's own variables.
They read the prose's numbers with `said`.
"""

import re
from pathlib import Path

import nbformat
import pytest
from nbclient import NotebookClient

from softnb import course
from softnb.practice import catalog
from softnb.show.text import WIDGET_VIEW
from tools.minutes import minutes

HERE = Path(__file__).parent
ROOT = HERE.parents[1]
LESSONS = [lesson.path for lesson in course.read(ROOT / "notebooks").lessons]
CHECK = re.compile(r'^check\("(\w+)", \1\)$', re.MULTILINE)
lessons = pytest.mark.parametrize("path", LESSONS, ids=lambda path: path.stem)


def solve(match):
    return f"{catalog.exercises()[match[1]].solution}\nassert {match[0]}"


@lessons
def test_solved_lesson_runs_and_its_claims_hold(path, tmp_path):
    notebook = nbformat.read(path, 4)
    for cell in notebook.cells:
        if cell.cell_type == "code" and "..." in cell.source:
            cell.source = CHECK.sub(solve, cell.source)
    prose = "\n".join(cell.source for cell in notebook.cells if cell.cell_type == "markdown")
    reader = f"said = __import__('runpy').run_path({str(HERE / 'prose.py')!r})['reader']({prose!r})"
    scripts = HERE / "claims" / f"{path.name.split('_')[0]}.py", HERE / "drive.py"
    for source in (reader, *(script.read_text(encoding="utf-8") for script in scripts)):
        notebook.cells.append(nbformat.v4.new_code_cell(source))
    NotebookClient(notebook, store_widget_state=False).execute(cwd=tmp_path)


@lessons
def test_stored_lesson_is_small_clean_and_described(path):
    notebook = nbformat.read(path, 4)
    assert path.stat().st_size < 1_000_000
    assert "widgets" not in notebook.metadata
    assert WIDGET_VIEW not in path.read_text(encoding="utf-8")  # it would say "model not found"
    for cell in notebook.cells:
        for output in cell.get("outputs", []):
            assert output.get("name") != "stderr" and output.output_type != "error", cell.source
            if "image/png" in str(output.get("data")):
                assert cell.metadata.get("alt"), f"No alt text: {cell.source}"
            assert not output.get("data", {}).get("text/plain", "").startswith("Explorer failed")


@lessons
def test_lesson_sets_its_exercises_in_order_and_its_links_lead_somewhere(path):
    cells = nbformat.read(path, 4).cells
    code = "\n".join(cell.source for cell in cells if cell.cell_type == "code")
    own = catalog.by_lesson().get(course.Lesson(path), [])
    assert list(dict.fromkeys(CHECK.findall(code))) == [exercise.name for exercise in own]
    assert not own or re.search(r"^from softnb import (\([^)]*|.*)\bprogress\b", code, re.MULTILINE)
    for link in re.findall(r"\]\(([^)#:]+\.ipynb)", "\n".join(cell.source for cell in cells)):
        assert (path.parent / link).exists(), link


@pytest.mark.parametrize(
    "path", [lesson.path for lesson in catalog.by_lesson()], ids=lambda p: p.stem
)
def test_the_core_takes_the_time_that_it_states(path):
    assert course.Lesson(path).minutes == minutes(path) <= 45
