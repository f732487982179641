import json
import zipfile

import pytest

from softnb import progress
from softnb.classroom import shipping
from softnb.classroom.workfolder import copy_course
from softnb.cli import main


def notebook(text):
    return json.dumps({"cells": [{"cell_type": "markdown", "source": text}]})


@pytest.fixture
def course(tmp_path):
    (tmp_path / "course/homework").mkdir(parents=True)
    (tmp_path / "course/course.toml").write_text('lessons = ["a", "b"]\nfiles = ["homework"]')
    for name in ("a", "b", "homework/c"):
        (tmp_path / f"course/{name}.ipynb").write_text(notebook("one"))
    return tmp_path / "course"


@pytest.fixture
def work(course, tmp_path):
    copy_course(tmp_path / "work", course)
    (tmp_path / "work/a.ipynb").write_text(notebook("mine"))
    return tmp_path / "work"


def contents(folder):
    return {
        p.stem: json.loads(p.read_text())["cells"][0]["source"] for p in folder.rglob("*.ipynb")
    }


def upgrade(course, text):
    for path in course.rglob("*.ipynb"):
        path.write_text(notebook(text))


def test_copying_again_changes_nothing_but_restores_a_deleted_notebook(course, work):
    (work / "b.ipynb").unlink()
    copy_course(work, course)
    assert contents(work) == {"a": "mine", "b": "one", "c": "one"}


def test_an_upgrade_refreshes_the_untouched_and_sits_beside_the_changed(course, work):
    upgrade(course, "two")
    assert "Kept your a.ipynb; the new version is a_new.ipynb." in copy_course(work, course)
    assert copy_course(work, course) == []
    (work / "a_new.ipynb").write_text(notebook("mine too"))
    upgrade(course, "three")
    copy_course(work, course)
    kept = {"a": "mine", "a_new": "mine too"}
    assert contents(work) == {**kept, "a_new2": "three", "b": "three", "c": "three"}


def test_repeated_fixes_keep_one_new_version(course, work):
    for text in ("two", "three", "four"):
        upgrade(course, text)
        assert "Kept your a.ipynb; the new version is a_new.ipynb." in copy_course(work, course)
    assert contents(work) == {"a": "mine", "a_new": "four", "b": "four", "c": "four"}


def test_a_dropped_lesson_goes_unless_it_was_worked_in(course, work):
    (course / "course.toml").write_text('lessons = ["d"]')
    (course / "d.ipynb").write_text(notebook("new"))
    copy_course(work, course)
    assert contents(work) == {"a": "mine", "d": "new"}


def test_an_instructors_course_is_not_replaced_by_ours(work):
    assert "give --from" in copy_course(work)[0]
    assert contents(work) == {"a": "mine", "b": "one", "c": "one"}


def test_a_damaged_manifest_loses_no_work(course, work):
    (work / ".softnb/course.json").write_text("{")
    copy_course(work, course)
    assert contents(work)["a"] == "mine"


def test_a_work_folder_of_format_1_opens_with_its_progress(tmp_path, monkeypatch):
    one = "7692c3ad3540bb803c020b3aee66cd8887123234ea0c6e7143c0add73ff431ed"
    names = "00_start_here.ipynb", "02_self_organizing_maps.ipynb"
    (tmp_path / ".softnb").mkdir()
    manifest = {"format": 1, "files": dict.fromkeys(names, one)}
    (tmp_path / ".softnb/course.json").write_text(json.dumps(manifest))
    (tmp_path / ".softnb/solved.txt").write_text("som_step\nwide_radius\n")
    (tmp_path / names[0]).write_text("one")
    (tmp_path / names[1]).write_text("mine")
    monkeypatch.chdir(tmp_path)
    assert progress().title.startswith("2 of")
    assert f"Refreshed {names[0]}." in copy_course(tmp_path)
    assert progress().title.startswith("2 of") and (tmp_path / names[1]).read_text() == "mine"


def test_init_anywhere_inside_a_work_folder_nests_no_other(tmp_path, monkeypatch, capsys):
    main(["init", str(tmp_path)])
    monkeypatch.chdir(tmp_path / "homework")
    main(["init"])
    assert "is up to date" in capsys.readouterr().out and not list(tmp_path.rglob("softnb-course"))


def test_bad_targets_are_refused_with_their_cause(course, work):
    with pytest.raises(SystemExit, match="is a file"):
        main(["init", str(work / "a.ipynb")])
    with pytest.raises(ValueError, match="originals"):
        copy_course(course, course)
    (work / ".softnb/course.json").write_text('{"format": 99, "files": {}}')
    with pytest.raises(ValueError, match="newer softnb"):
        copy_course(work, course)


@pytest.fixture
def packed(course, tmp_path):
    """Zips the course inside a folder, as a file manager does, with any `more` files."""

    def pack(more=()):
        with zipfile.ZipFile(tmp_path / "course.zip", "w", zipfile.ZIP_DEFLATED) as archive:
            for path in course.rglob("*.*"):
                archive.write(path, path.relative_to(tmp_path))
            for name, content in dict(more).items():
                archive.writestr(name, content)
        return tmp_path / "course.zip"

    return pack


@pytest.mark.parametrize("name", ["../x", "/x", "course/../../x", "..\\x", "C:/x"])
def test_a_zip_cannot_write_outside_the_work_folder(packed, tmp_path, name):
    with pytest.raises(ValueError, match="leads out"):
        copy_course(tmp_path / "work", packed({name: "!"}))
    assert not (tmp_path / "work").exists()


def test_a_zip_cannot_write_through_a_link_or_into_the_state_folder(packed, tmp_path):
    work, elsewhere = tmp_path / "work", tmp_path / "elsewhere"
    copy_course(work, packed({"course/.softnb/startup.py": "!"}))
    assert not (work / ".softnb/startup.py").exists()
    (work / "homework").rename(elsewhere)
    (work / "homework").symlink_to(elsewhere)
    with pytest.raises(ValueError, match="through a link"):
        copy_course(work, packed())


def test_an_oversized_or_broken_zip_is_refused(packed, tmp_path, monkeypatch):
    monkeypatch.setattr(shipping, "MAX_BYTES", 1_000_000)
    with pytest.raises(ValueError, match="2 MB in all"):
        copy_course(tmp_path / "work", packed({"course/big": bytes(2_000_000)}))
    (tmp_path / "course.zip").write_text("half a download")
    with pytest.raises(ValueError, match="not a readable zip"):
        copy_course(tmp_path / "work", tmp_path / "course.zip")
