"""What only a browser shows."""

import ipywidgets
import pytest

CUT_OFF = """player => [...player.querySelectorAll('button, .widget-html-content div')]
    .filter(part => part.scrollWidth > part.clientWidth + 1
        || part.getBoundingClientRect().right > player.getBoundingClientRect().right + 1)
    .map(part => part.innerText)"""
LABELS = """player => [...player.querySelectorAll('button')].filter(b => b.offsetWidth)
    .map(b => b.innerText || getComputedStyle(b.querySelector('i'), '::after').content)"""


@pytest.fixture
def player(lab, request):
    name = f"{request.node.name}.ipynb"
    page = lab.open(lab.write(name, "from softnb import explore\nexplore.unfolding()"), 900, 1400)
    lab.run_all(page)
    return page.locator(".softnb-player")


def test_type_a_number_play_and_read_it_all_on_a_narrow_screen(player):
    from playwright.sync_api import expect

    row = player.locator(".softnb-slider", has_text="First radius")
    box = row.locator("input")
    for typed, applied in ("2.7", "2.7"), ("99", "20"), ("wide", "20"):
        box.fill(typed)
        box.press("Enter")
        expect(box).to_have_value(applied)
        expect(player).to_contain_text(f"with r = {applied}")
    row.locator(".slider [tabindex]").press("Home")
    expect(box).to_have_value("0")

    labels = [label.strip('" ') for label in player.evaluate(LABELS)]
    pause = ["Pause"] * (ipywidgets.__version__ < "8")  # since 8, Play turns into Pause
    assert labels == ["Play", *pause, "Reset", "Back", "Step"]
    player.locator(".fa-play").click()
    expect(player).not_to_contain_text("Step 1 of")
    player.locator(".fa-stop").click()
    expect(player).to_contain_text("Step 1 of")

    for width in 900, 390:
        player.page.set_viewport_size({"width": width, "height": 2000})
        player.page.wait_for_function(f"p => !({CUT_OFF})(p).length", arg=player.element_handle())
        player.page.evaluate("jupyterapp.shell.collapseLeft()")  # a phone has no room for it
