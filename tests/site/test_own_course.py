"""An instructor's own course: its contents, its replays, its checks, and its copies for Colab."""

import csv
import os
import re
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import nbformat
import pytest
from bs4 import BeautifulSoup

import softnb
from softnb.practice import catalog
from softnb.practice.tutor import Tutor

HERE = Path(__file__).parent
HOMEWORK = min(HERE.parents[1].glob("notebooks/homework/*.ipynb"))
GITHUB = "https://github.com/owner/rain/tree/gh-pages"
LESSON = "notebooks/02_gauges.html"
NOTEBOOKS = {  # Markdown begins with `#` or with a capital. They are stored with no outputs.
    "02_gauges": [
        "# Gauges\n\nSee [the heavy one](01_heavy.ipynb), and [a dropped one](03_gone.ipynb).",
        "import numpy as np\nfrom softnb import SOM, check, explore, reveal\n\n"
        "rain = open('rain.csv').read()\nsom = SOM(3)",
        'def mean_rain(days):\n    return ...\n\n\ncheck("mean_rain", mean_rain)',
        'def wettest_gap(days):\n    return ...\n\n\ncheck("wettest_gap", wettest_gap)',
        'two_days = ...\ncheck("two_days", two_days)',
        'wetter = ...\ncheck("wetter", wetter)',
        "Choose the ring as the data.",
        "settings = {}\ndict.update(settings, lattice='chain')",
        'reveal("wetter", explore.unfolding(**settings))',
    ],
    "01_heavy": ["# Heavy", "from softnb import check", 'an_inch = ...\ncheck("an_inch", an_inch)'],
}


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = shutil.copytree(HERE / "course", tmp_path_factory.mktemp("own") / "rain")
    for name, sources in NOTEBOOKS.items():
        new = {True: nbformat.v4.new_markdown_cell, False: nbformat.v4.new_code_cell}
        cells = [new[source[0] == "#" or source[0].isupper()](source) for source in sources]
        nbformat.write(nbformat.v4.new_notebook(cells=cells), folder / f"{name}.ipynb")
    for name in "homework", "docs":
        (folder / name).mkdir()
    shutil.copy(HOMEWORK, folder / "homework")
    (folder / "docs/install.md").write_text("# Installing")
    return folder


@pytest.fixture(scope="module")
def site(build, folder):
    options = "--course", folder, "--frames", "6", "--settings", "1", "--address", GITHUB
    assert build(folder.parent / "web/site", *options) == ""
    return folder.parent / "web/site"


@pytest.fixture
def tutor(folder):
    exercises = catalog.exercises(softnb.course.read(folder))
    return lambda name: Tutor(exercises[name], f'`hint("{name}")`')


def document(path):
    return BeautifulSoup(path.read_text("utf-8"), "html.parser")


def words(html):
    return "".join(BeautifulSoup(html, "html.parser").text.split())


def press(box, button):
    """Press a button, wait for Python, and give the verdict."""
    box.get_by_role("button", name=button, exact=True).click()
    box.page.wait_for_function("box => box.ariaBusy === 'false'", arg=box.element_handle())
    assert box.locator(".status").text_content() == ""
    return "".join(box.locator(".verdict").all_text_contents())


def write(page, name, body):
    box = page.locator(f"[data-name={name}]")
    box.get_by_role("textbox").fill(f'{body}\ncheck("{name}", {name})')
    return box


def downloaded(page, click):
    with page.expect_download() as started:
        click()
    return started.value.suggested_filename, started.value.path().read_text("utf-8")


def test_the_contents_follow_the_course(site):
    front = document(site / "index.html")
    assert front.article.h1.text.startswith("Rain & <shine>") and "The lecturer" in front.text
    assert [a.text for a in front.select(".sidebar-tree a")][:3] == ["Gauges", "Heavy", "Practice"]
    linked = [a.text for a in document(site / LESSON).select("article p:not(.download) a")]
    assert linked == ["the heavy one"]
    assert document(site / f"notebooks/homework/{HOMEWORK.stem}.html").select(".picture img")
    packed = [name for path in site.rglob("*.zip") for name in zipfile.ZipFile(path).namelist()]
    assert "rain.csv" in packed and not any("marks.csv" in name for name in packed)


@pytest.mark.parametrize("screen", ["desktop", "phone"])
def test_a_wrong_answer_and_a_right_one_get_the_notebooks_verdicts(page, tutor):
    page.goto(LESSON)
    for body, answer in ("sum(days)", sum), ("np.mean(days)", lambda days: sum(days) / len(days)):
        box = write(page, "mean_rain", f"def mean_rain(days):\n    return {body}")
        expected = tutor("mean_rain").judge(answer)
        assert expected.title in press(box, "Check") and expected.message in box.text_content()
        if not expected:
            assert expected.mistake == "A sum"
            press(box, "Hint")
    earlier = "def wettest_gap(days):\n    return max(days) - mean_rain(days)"
    assert "✓ Correct" in press(write(page, "wettest_gap", earlier), "Check")
    assert "✓ Correct" in press(write(page, "two_days", "two_days = 4.5"), "Check")

    choice, fold = page.locator("[data-name=wetter]"), page.locator("details .replay")
    assert not fold.is_visible()
    for letter in "ab":
        verdict = press(choice, letter)
        assert "".join(verdict.split()) == words(tutor("wetter").judge(letter)._repr_html_())
    assert fold.is_visible()
    assert page.evaluate("document.documentElement.scrollWidth") <= page.viewport_size["width"]


def test_work_survives_an_endless_loop_and_a_reload_and_can_be_downloaded(page):
    page.goto(LESSON)
    box = write(page, "mean_rain", "def mean_rain(days):\n    while True:\n        pass")
    assert "loop" in press(box, "Check")
    press(box, "Hint")
    number = write(page, "two_days", "print('<b>')\ntwo_days = som")
    assert re.search("<b>.*only Python and numpy", press(number, "Check"), re.DOTALL)

    page.evaluate("python.patience = 1")
    write(page, "two_days", "while True:\n    pass").get_by_role("button", name="Check").click()
    number.get_by_text("Does a loop never end?").wait_for()
    page.evaluate("python.patience = 600")
    assert "✓ Correct" in press(write(page, "two_days", "two_days = 4.5"), "Check")

    page.reload()
    assert "✓ Correct" in number.text_content() and "Add them up." in box.text_content()
    press(box, "Next hint")
    press(box, "Solution")
    assert re.search("Then divide.*def mean_rain", box.locator(".help").text_content(), re.DOTALL)
    name, text = downloaded(page, page.get_by_text("download the notebook").click)
    notebook = nbformat.reads(text, 4)
    nbformat.validate(notebook)
    assert name == "02_gauges.ipynb" and notebook.cells[4].source.startswith("two_days = 4.5")
    assert "✓ Correct" in notebook.cells[4].outputs[0].data["text/html"]
    assert notebook.cells[3].source == NOTEBOOKS["02_gauges"][3]
    heavy = page.evaluate("python.call('run', ['an_inch', [], ''])")
    assert "Do this one in the notebook" in heavy["html"]

    page.goto("practice.html")
    page.get_by_label("Your name or ID").fill("s 17")
    name, text = downloaded(page, page.get_by_role("button", name="Export").click)
    events = [tuple(row[:2]) for row in csv.reader(text.splitlines())][1:]
    assert name == "progress_s_17.csv" and "while" not in text
    assert events[1:] == [
        ("mean_rain", "hint"),
        ("two_days", "correct"),
        ("mean_rain", "hint"),
        ("mean_rain", "solution"),
    ]


@pytest.mark.parametrize("screen", ["phone"])
def test_from_a_disk_a_replay_moves_and_the_notebook_downloads(page, site):
    page.goto((site / LESSON).as_uri())
    page.get_by_text("Show what happens").click()
    replay, seen = page.locator(".replay"), set()

    def moves():
        replay.locator("img").evaluate("picture => picture.decode()")
        assert replay.locator("img").get_attribute("src") not in seen
        seen.add(replay.locator("img").get_attribute("src"))

    assert "Lattice: chain" in replay.text_content()  # it was set through an argument
    moves()
    replay.get_by_role("button", name="Step").click()
    moves()
    replay.get_by_label("Data").select_option("ring")
    page.wait_for_function("Replay.all[0].state.take === 1")
    moves()
    assert replay.get_by_role("slider").bounding_box()["width"] > 250
    assert replay.locator(".explanations").evaluate("box => box.scrollWidth <= box.clientWidth")

    assert "# Gauges" in downloaded(page, page.get_by_text("download the notebook").click)[1]
    page.get_by_role("button", name="a", exact=True).click()
    page.get_by_text("python -m http.server").wait_for()


def test_a_copy_for_colab_sets_itself_up(site, address, tmp_path):
    link = document(site / LESSON).select_one("a.colab")["href"]
    place = "colab/notebooks/02_gauges.ipynb"
    assert link == f"https://colab.research.google.com/github/owner/rain/blob/gh-pages/{place}"
    set_up, title, *_ = nbformat.read(site / place, 4).cells
    assert link.replace("02_gauges", "01_heavy") in title.source

    here = set_up.source.replace("https://raw.githubusercontent.com/owner/rain/gh-pages/", address)
    assert here != set_up.source
    script = f"""import sys
sys.modules["google.colab"] = sys
sys.path.insert(0, {str(tmp_path / "packages")!r})
{here}
import softnb
print(softnb.__file__, softnb.check("two_days", 4.5), open("rain.csv").read())"""
    pip = {"PIP_TARGET": str(tmp_path / "packages"), "PIP_NO_DEPS": "1", "PIP_NO_INDEX": "1"}
    env = os.environ | pip | dict.fromkeys(["HOME", "USERPROFILE"], str(tmp_path))
    command = [sys.executable, "-X", "utf8", "-c", script]
    run = subprocess.run(command, cwd=tmp_path, env=env, capture_output=True, encoding="utf-8")
    assert re.search("packages.*✓ Correct.*day,mm", run.stdout, re.DOTALL), run.stderr


def test_a_build_without_the_runtime_says_so_and_gives_a_site_to_read(build, folder, tmp_path):
    env = os.environ | {"PATH": "", "XDG_CACHE_HOME": str(tmp_path), "HOME": str(tmp_path)}
    warnings = build(tmp_path / "site", "--course", folder, "--frames", "0", env=env)
    assert re.fullmatch(
        "Warning: This site will not check answers.*npm is not installed\n", warnings
    )
    article = document(tmp_path / "site" / LESSON).article
    assert "def mean_rain" in article.text and not article.select(".exercise")
