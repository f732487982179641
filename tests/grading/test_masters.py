"""What must hold for each of the course's assignments."""

import json
import shutil
from dataclasses import replace
from pathlib import Path

import nbformat
import numpy as np
import pytest

from softnb.classroom.grading import batch
from softnb.classroom.grading.grade import grade
from softnb.classroom.handout import Handout
from softnb.classroom.tasks import fingerprint
from softnb.practice import keys
from tests.homework.masters import MASTERS, loaded

ROOT = Path(__file__).parents[2]
COPIES = ROOT / "notebooks/homework"
STALE = "run `softnb release lectures/homework --out notebooks/homework`"
each_master = pytest.mark.parametrize("path", MASTERS, ids=lambda path: path.stem)


def test_every_copy_has_a_master():
    assert [p.name for p in sorted(COPIES.glob("*.ipynb"))] == [p.name for p in MASTERS], STALE


@each_master
def test_the_released_copy_is_not_stale(path):
    fresh = f"{nbformat.writes(Handout(loaded(path)).notebook)}\n"
    assert (COPIES / path.name).read_text(encoding="utf-8") == fresh, STALE


def test_a_copy_does_not_depend_on_a_processors_last_bit(monkeypatch):
    def nudged(value):
        if isinstance(value, list):
            return list(map(nudged, value))
        return float(np.nextafter(value, 2 * value)) if isinstance(value, float) else value

    def digest(outcomes, tolerance):
        return exact([replace(it, value=nudged(it.value)) for it in outcomes], tolerance)

    def pairs():
        return keys.make(loaded(MASTERS[0]).master.tasks["gas_step"].exercise)["pairs"]

    here, exact = pairs(), keys._digest
    monkeypatch.setattr(keys, "_digest", digest)
    assert pairs() == here != []


@each_master
@pytest.mark.parametrize("student", ["", "ann", "bo"])
def test_self_checks_pass_the_solution_and_name_each_mistake(path, student):
    assignment, names = loaded(path), {}
    numbers = assignment.numbers(student)
    exec(
        next(
            c.source for c in Handout(assignment, student).notebook.cells if "Homework(" in c.source
        ),
        names,
    )
    pairs = zip(assignment.master.givens, numbers, strict=True)
    own = {task.name: task.on(drawn) for given, drawn in pairs for task in given.tasks}
    for name, task in assignment.master.tasks.items():
        if task.self_check and not task.by_hand and (name in own or not student):
            exercise = own.get(name, task).exercise
            assert names["hw"].check(name, exercise.answer).status == "correct"
            for mistake in [*exercise.mistakes, *([] if student else exercise.slips)]:
                verdict = names["hw"].check(name, exercise.wrong_answer(mistake))
                assert mistake.name in verdict.mistake or verdict.status == "crashed", name


@each_master
def test_the_master_earns_full_marks_and_the_blank_copy_none(warm, path, tmp_path, monkeypatch):
    monkeypatch.setattr("softnb.classroom.grading.grade.load", loaded)
    monkeypatch.setattr(batch, "_try_master", lambda *_: 60)  # it is handed in below
    (tmp_path / "in").mkdir()
    shutil.copy(path, tmp_path / "in/master.ipynb")
    shutil.copy(COPIES / path.name, tmp_path / "in/blank.ipynb")
    (blank, master), _ = grade(path, tmp_path / "in", tmp_path / "out", jobs=1)
    assert master.score == master.record.most["score"] > 0
    assert (blank.score, blank.work.errors, blank.unmarked) == (0, {}, [])
    assert master.record.title.startswith("Homework ")
    for question in master.record.questions.values():
        assert question.number.startswith("Task ")
        assert not question.by_hand or (question.rubric and question.model and question.text)


@each_master
def test_each_id_keeps_the_numbers_that_release_0_1_0_gave_it(path):
    pinned = json.loads((Path(__file__).parent / "numbers_of_0.1.0.json").read_bytes())[path.stem]
    for student, marks in pinned.items():
        assert "-".join(map(fingerprint, loaded(path).numbers(student))) == marks, student
