"""`softnb lab`, with real JupyterLab in Chromium."""

import urllib.error
import urllib.request

import pytest

from softnb.classroom.lab import split_options
from softnb.cli import main


@pytest.mark.parametrize(
    "options", [["--no-browser"], ["--allow-root"], ["--port", "9000"], ["--port=9000", "-y"]]
)
def test_the_folder_may_stand_before_or_after_jupyters_options(options):
    for words in (["lab", "work", *options], ["lab", *options, "work"]):
        assert split_options(words) == (["lab", "work"], options)


def test_the_course_to_start_from_is_not_one_of_jupyters_options():
    words = ["lab", "--port", "9", "--from", "a.zip", "work"]
    assert split_options(words) == (["lab", "--from", "a.zip", "work"], ["--port", "9"])


def test_widgets_that_jupyterlab_cannot_draw_are_named_with_their_cure(tmp_path, monkeypatch):
    installed = {"ipywidgets": "7.7.1", "jupyterlab-widgets": "3.0.17"}
    monkeypatch.setattr("softnb.classroom.lab.version", installed.get)
    with pytest.raises(SystemExit, match="pip install -U ipywidgets"):
        main(["lab", str(tmp_path)])


def test_the_server_is_local_and_wants_its_token(lab_server):
    assert lab_server["hostname"] == "localhost" and lab_server["root_dir"].endswith("my course")
    with pytest.raises(urllib.error.HTTPError, match="403"):
        urllib.request.urlopen(lab_server["url"] + "api/contents")


def test_run_a_lesson_and_move_its_controls(browser, lab_server):
    from playwright.sync_api import expect

    expect.set_options(timeout=120_000)
    page, elsewhere = browser.new_page(viewport={"width": 1280, "height": 9000}), []
    page.set_default_timeout(120_000)
    page.on("request", lambda r: "//localhost" in r.url or elsewhere.append(r.url))
    page.goto(f"{lab_server['url']}?token={lab_server['token']}")
    expect(page.get_by_role("heading", name="Start here")).to_be_visible()
    expect(page.locator(".jp-RenderedImage img").first).to_be_visible()
    page.wait_for_function(
        "jupyterapp.shell.currentWidget?.sessionContext?.session?.kernel?.status == 'idle'"
    )
    page.evaluate("jupyterapp.commands.execute('notebook:run-all-cells')")

    player = page.locator(".softnb-player").first
    picture = player.locator("img")
    expect(picture).to_have_js_property("naturalWidth", 780)
    for slider in (-1, 0):  # the next step, then one more unit
        before = picture.screenshot()
        address = picture.get_attribute("src")
        player.locator(".slider [tabindex]").nth(slider).press("ArrowRight")
        expect(picture).not_to_have_attribute("src", address)
        expect(player).to_contain_text("Step 2 of")
        assert picture.screenshot() != before
    assert [url for url in elsewhere if not url.startswith("data:")] == []
