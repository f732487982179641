"""An instructor makes a course, ships it, and mends it in mid-term."""

import re
import shutil
import zipfile
from pathlib import Path

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from softnb import check, contents, progress
from softnb.cli import main

ROOT = Path(__file__).parents[2]
OURS = ["00_start_here", "01_competitive_learning", "02_self_organizing_maps"]
EXERCISES = """
from softnb.practice.exercise import value
EXERCISES = [value("heaviest", {})]
"""


def write_lesson(course, text):
    cells = [new_markdown_cell(f"# 20 · Cats\n{text}"), new_code_cell("load_table('cats.csv')")]
    nbformat.write(new_notebook(cells=cells), course / "20_cats.ipynb")


@pytest.fixture
def course(tmp_path):
    course = tmp_path / "mine"
    main(
        [
            "new",
            str(course),
            "--title",
            'Maps "2"',
            "--lecturer",
            "Zoë",
            "--lessons",
            "00",
            "01",
            "02",
        ]
    )
    settings = (course / "course.toml").read_text(encoding="utf-8")
    settings = settings.replace(f'"{OURS[-1]}"', f'"{OURS[-1]}", "20_cats"')
    (course / "course.toml").write_text(settings, encoding="utf-8")
    write_lesson(course, "Wiegh them.")
    (course / "exercises/20_cats.py").write_text(EXERCISES.format(4))
    (course / "cats.csv").write_text("weight\n4\n")
    return course


def ship(course, work):
    main(["pack", str(course), "--out", str(course.with_suffix(".zip"))])
    main(["init", str(work), "--from", str(course.with_suffix(".zip"))])


def test_a_fix_and_its_data_arrive_beside_a_students_edits(course, tmp_path, monkeypatch):
    ship(course, work := tmp_path / "work")
    monkeypatch.chdir(work)
    assert check("heaviest", 4)
    assert [line[:2] for line in progress().details.splitlines()] == ["00", "01", "02", "20"]
    assert 'Maps "2", Zoë' in contents()._repr_markdown_()
    mine = (work / "20_cats.ipynb").read_text(encoding="utf-8").replace("them.", "them. My notes.")
    (work / "20_cats.ipynb").write_text(mine, encoding="utf-8")

    write_lesson(course, "Weigh them.")
    (course / "exercises/20_cats.py").write_text(EXERCISES.format(6.5))
    (course / "cats.csv").write_text("weight\n4\n6.5\n")
    ship(course, work)
    assert (work / "20_cats.ipynb").read_text(encoding="utf-8") == mine
    assert "Weigh them." in (work / "20_cats_new.ipynb").read_text(encoding="utf-8")
    assert (work / "cats.csv").read_text().endswith("6.5\n")
    assert check("heaviest", 6.5) and not check("heaviest", 4)


def test_no_link_leads_to_a_dropped_lesson(course, tmp_path):
    ship(course, work := tmp_path / "work")
    links = [
        path.parent / link
        for path in work.rglob("*.ipynb")
        for link in re.findall(r"\]\(([^)#:]+\.ipynb)", path.read_text(encoding="utf-8"))
    ]
    assert len(links) > 3 and [link for link in links if not link.exists()] == []


def test_a_pack_holds_no_solution_and_says_what_it_leaves_out(course, capsys):
    [master] = ROOT.glob("lectures/homework/hw1*")
    shutil.copy(master, course / "homework/master.ipynb")
    tried = (course / "homework" / master.name).read_text(encoding="utf-8")
    tried = tried.replace("return ...", "return 1")
    (course / "homework/tried.ipynb").write_text(tried, encoding="utf-8")
    (course / "grades.csv").write_text("ann,3")
    main(["pack", str(course), "--out", str(out := course / "all.zip")])
    with zipfile.ZipFile(out) as archive:
        assert f"homework/{master.name}" in archive.namelist()
        assert not any(b"SOLUTION" in archive.read(name) for name in archive.namelist())
    left_out = re.findall(r"Left out (\S+):", capsys.readouterr().out)
    assert left_out == ["grades.csv", "homework/master.ipynb", "homework/tried.ipynb"]


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ('lessons = ["nowhere"]', "lists nowhere.ipynb"),
        ('lessons = ["../20_cats"]', "beside this file"),
        ('lessons = "20_cats"', "lists of names"),
        ('lesson = ["20_cats"]', "`lesson` is none of"),
        ("lessons = [20_cats]", "cannot be read"),
    ],
)
def test_bad_settings_are_refused_with_their_cause(course, settings, cause):
    (course / "course.toml").write_text(settings)
    with pytest.raises(SystemExit, match=cause):
        main(["pack", str(course), "--out", str(course / "all.zip")])


def test_a_new_course_overwrites_nothing(course):
    with pytest.raises(SystemExit, match="not an empty folder"):
        main(["new", str(course)])


def test_a_pack_names_a_listed_file_that_is_not_there(course, capsys):
    settings = course / "course.toml"
    settings.write_bytes(settings.read_bytes().replace(b'"data"', b'"data", "dogs.csv"'))
    main(["pack", str(course), "--out", str(course.with_suffix(".zip"))])
    left_out = re.findall("Left out (.*)", capsys.readouterr().out)
    assert left_out == ["dogs.csv: course.toml lists it, but it is not there."]


def test_a_pack_names_the_data_that_a_lesson_reads_and_students_would_lack(course, capsys):
    (course / "cats.csv").rename(course / "data/cats.csv")
    write_lesson(course, "![A cat](cat.png), as `load_table('any.csv')` shows")
    main(["pack", str(course), "--out", str(course.with_suffix(".zip"))])
    named = re.findall(r"(\S+) names (\S+), which students will lack", capsys.readouterr().out)
    assert named == [("20_cats.ipynb", "cat.png"), ("20_cats.ipynb", "cats.csv")]


def test_a_pack_replaces_only_a_pack_and_never_holds_itself(course, tmp_path):
    with zipfile.ZipFile(download := tmp_path / "download.zip", "w") as archive:
        archive.writestr("ann.ipynb", "her work")
    with pytest.raises(SystemExit, match="not an earlier pack"):
        main(["pack", str(course), "--out", str(download)])
    for _ in range(2):
        main(["pack", str(course), "--out", str(out := course / "data/all.zip")])
    with zipfile.ZipFile(download) as kept, zipfile.ZipFile(out) as packed:
        assert kept.read("ann.ipynb") == b"her work" and "data/all.zip" not in packed.namelist()


@pytest.mark.parametrize("fault", ["4 +", "wieght"])
def test_a_fault_in_an_exercise_file_stops_the_pack_at_its_line(course, fault):
    (course / "exercises/20_cats.py").write_text(EXERCISES.format(fault))
    with pytest.raises(SystemExit, match=r"20_cats.py, line 3: \w+Error"):
        main(["pack", str(course), "--out", str(course / "all.zip")])
