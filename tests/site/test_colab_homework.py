"""The build's copy of a homework for Colab, solved and saved as Colab saves it, earns full marks.

Colab saves format 4.0 with each cell's id in its metadata, or keeps 4.5 and has the id in both
places (googlecolab/colabtools, issue 5402). Its `widgets` lack the `state` that Jupyter requires
(the same, issue 5288).
"""

import csv
import json
import re

import nbformat
import pytest
from builder import colab, contents

from softnb.cli import main
from softnb.show.text import WIDGET_VIEW
from tests.homework.masters import MASTERS

ADDED = ["!pip install -q seaborn", "%pip install -q softnb\nimport sys", "%%capture\n!pip list"]
INTRINSIC = "application/vnd.google.colaboratory.intrinsic+json"
SHOWN = {"text/plain": ["'done'"], INTRINSIC: {"type": "string"}, WIDGET_VIEW: {"model_id": "8f"}}
RAN = {
    "colab": {"base_uri": "https://localhost:8080/", "referenced_widgets": ["8f"]},
    "executionInfo": {"status": "ok", "timestamp": 1790000000000, "elapsed": 12},
    "outputId": "0c1d2e3f-0000-4000-8000-000000000000",
}
METADATA = {
    "colab": {"provenance": []},
    "kernelspec": {"name": "python3", "display_name": "Python 3"},
    "language_info": {"name": "python"},
    "widgets": {"application/vnd.jupyter.widget-state+json": {"8f": {"model_name": "VBoxModel"}}},
}


@pytest.fixture(scope="module")
def copies(tmp_path_factory):
    built = tmp_path_factory.mktemp("built")
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(colab, "_wheel", lambda _: "softnb.whl")  # test_own_course.py installs one
        colab.write(contents.read(contents.ROOT), built, colab.Repository("ada/course", "main"))
    return built / "colab/notebooks/homework"


def solved(copy, master):
    marks = re.compile("### (BEGIN|END) SOLUTION")
    solutions = {cell.id: cell.source for cell in master.cells if marks.search(cell.source)}
    for cell in copy.cells:
        cell.source = marks.sub("", solutions.get(cell.id, cell.source))
    copy.cells[1:1] = map(nbformat.v4.new_code_cell, ADDED)
    return copy


def saved_by_colab(notebook, minor):
    """As a file's text. Nothing of softnb's is left in the metadata."""
    cells = []
    for n, cell in enumerate(notebook.cells, 1):
        saved = {"cell_type": cell.cell_type, "source": cell.source.splitlines(keepends=True)}
        saved["metadata"] = {"id": cell.id if minor == 5 else f"Zx-{n:09}"}
        if minor == 5:
            saved["id"] = cell.id
        if cell.cell_type == "code":
            output = {"output_type": "display_data", "data": SHOWN, "metadata": {}}
            saved |= {"execution_count": n, "outputs": [output]}
            saved["metadata"] |= RAN
        cells.append(saved)
    whole = {"nbformat": 4, "nbformat_minor": minor, "metadata": METADATA, "cells": cells}
    return json.dumps(whole, indent=2, ensure_ascii=False)


def test_a_homework_saved_from_colab_earns_full_marks(copies, tmp_path, capsys):
    master = MASTERS[-1]  # the quickest to grade; every copy is made in the same way
    notebook = solved(nbformat.read(copies / master.name, 4), nbformat.read(master, 4))
    assert "google.colab" in notebook.cells[0].source
    for student, minor in ("ann", 0), ("bo", 5):
        file = tmp_path / "in" / student / f"Copy_of_{master.name}"
        file.parent.mkdir(parents=True)
        file.write_text(saved_by_colab(notebook, minor), encoding="utf-8")
    main(["grade", str(master), str(tmp_path / "in"), "--out", str(tmp_path / "out"), "--jobs=1"])
    with open(tmp_path / "out/grades.csv", encoding="utf-8-sig") as file:
        rows = list(csv.DictReader(file))
    assert [row["student"] for row in rows] == ["ann", "bo"]
    assert all(float(row["score"]) == float(row["max_score"]) > 0 for row in rows)
    assert "still to mark, with `softnb mark`: 2." in capsys.readouterr().out  # the written ones
