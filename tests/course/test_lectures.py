"""The lectures can be given as their notes say, and the guide agrees with the course.

nbval runs the lectures, and tests/site looks at their slides.
"""

import re
from itertools import accumulate, pairwise
from pathlib import Path

import nbformat
import pytest

from softnb.practice import catalog
from softnb.practice.drills import TOPICS
from softnb.show.text import WIDGET_VIEW

FOLDER = Path(__file__).parents[2] / "lectures"
LECTURES = sorted(FOLDER.glob("*.ipynb"))
GUIDE = (FOLDER / "README.md").read_text(encoding="utf-8")
lectures = pytest.mark.parametrize("path", LECTURES, ids=lambda path: path.stem)


def kind(cell):
    return cell.metadata.slideshow.slide_type


def slides(path):
    found = []
    for cell in nbformat.read(path, 4).cells:
        if kind(cell) == "slide":
            found.append([])
        found[-1].append(cell)
    return found


def timing(slide):
    """The slide's minutes, and the minute at which it should end."""
    (notes,) = (cell.source for cell in slide if kind(cell) == "notes")
    return tuple(map(int, re.match(r"\*\*(\d+) min\*\*, until minute (\d+)\.", notes).groups()))


def section(heading):
    return GUIDE.split(f"\n## {heading}\n")[1].split("\n## ")[0]


def parts(path):
    """The slides of the lecture itself, and then those of each extra part."""
    found = []
    for slide in slides(path):
        if slide[0].source.startswith("# "):
            found.append([])
        found[-1].append(slide)
    return found


def questions(slide):
    return [cell for cell in slide if re.search("^> ", cell.source, re.MULTILINE)]


@lectures
def test_timings_add_up_to_75_minutes(path):
    for part in parts(path):
        minutes, clock = zip(*map(timing, part), strict=True)
        assert tuple(accumulate(minutes)) == clock
    assert timing(parts(path)[0][-1])[1] == 75


@lectures
def test_a_question_comes_about_every_ten_minutes_and_its_answer_waits(path):
    for part in parts(path):
        asked = list(filter(questions, part))
        assert all("fragment" in map(kind, slide) for slide in asked)
        times = [0, *(timing(slide)[1] for slide in [*asked, part[-1]])]
        assert max(later - earlier for earlier, later in pairwise(times)) <= 12


@lectures
def test_every_question_for_the_class_is_also_a_multiple_choice(path):
    polls = [cell.metadata.question for slide in slides(path) for cell in questions(slide)]
    for poll in polls:
        assert set(poll) == {"question", "options", "right", "why"} and all(poll.values())
        assert list(poll.options) == list("abcd") and len(set(poll.options.values())) == 4
    assert {poll.right for poll in polls} == set("abcd")


@lectures
def test_stored_lecture_is_small_clean_and_described(path):
    assert path.stat().st_size < 1_000_000
    for cell in nbformat.read(path, 4).cells:
        for output in cell.get("outputs", []):
            data = output.get("data", {})
            assert output.get("name") != "stderr" and output.output_type != "error", cell.source
            assert WIDGET_VIEW not in data  # it would say "model not found"
            assert "image/png" not in data or cell.metadata.get("alt"), cell.source
            assert not data.get("text/plain", "").startswith("Explorer failed")


@lectures
@pytest.mark.parametrize("heading", ["Week by week", "From lecture to practice"])
def test_guide_places_every_slide(path, heading):
    placed = set()
    for spans in re.findall(rf"\b{path.name[0]}: (\d[\d–, ]*)", section(heading)):
        for first, last in re.findall(r"(\d+)–?(\d*)", spans):
            placed.update(range(int(first), int(last or first) + 1))
    numbers, summary = set(range(1, len(slides(path)) + 1)), len(parts(path)[0])
    assert numbers - {1, summary - 1, summary} <= placed <= numbers


def test_guide_names_real_mistakes_and_every_drill():
    rows = re.findall(r"^\| `(\w+)` \| (.+?) \|", section("What students get wrong"), re.M)
    assert rows
    for exercise, name in rows:
        known = catalog.exercises()[exercise]
        assert name in [mistake.name for mistake in [*known.mistakes, *known.slips]]
    assert set(re.findall(r'`"(\w+)"`', section("From lecture to practice"))) == set(TOPICS)


def test_links_lead_somewhere():
    prose = [cell.source for path in LECTURES for cell in nbformat.read(path, 4).cells]
    for link in re.findall(r"\]\(([\w./]+)\)", "\n".join([GUIDE, *prose])):
        assert (FOLDER / link).exists(), link
