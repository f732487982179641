"""A chosen file is the one that is mapped: after a restart, and whatever its size."""

import base64
import json
from pathlib import Path

import nbformat
import pytest

from softnb import explore
from softnb.data.sources import MAX_BYTES
from softnb.data.uploads import chosen_file

LESSON = Path(__file__).parents[2] / "notebooks" / "12_your_own_data.ipynb"
SMALL = b"a,b,cultivar\n1.5,2,x\n2.5,7,y\n"


@pytest.fixture
def button(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return explore.upload_button()


def send(button, name, piece, start=0, size=None):
    message = {"name": name, "size": len(piece) if size is None else size, "start": start}
    piece = base64.b64encode(piece).decode()
    button.inbox.value = json.dumps({**message, "id": f"{name} {start}", "piece": piece})


def test_a_file_cut_short_is_an_error_and_not_the_one_before(button):
    send(button, "a.csv", SMALL)
    send(button, "b.csv", SMALL, size=100)
    with pytest.raises(ValueError, match="b.csv has not arrived in full"):
        chosen_file()
    after_a_restart = explore.upload_button()
    send(after_a_restart, "b.csv", SMALL, start=len(SMALL), size=2 * len(SMALL))
    assert "not arrived" in after_a_restart.status.value and "stop" in after_a_restart.receipt.value
    button.example.click()
    assert chosen_file() is None and Path("uploads/a.csv").read_bytes() == SMALL


def test_a_deleted_upload_is_an_error(button):
    send(button, "a.csv", SMALL)
    button.value.unlink()
    with pytest.raises(ValueError, match="a.csv is gone"):
        chosen_file()


@pytest.mark.parametrize("name", ["../up.csv", "<b>x.csv", ".chosen.json", "Größe 痉.csv"])
def test_any_name_stays_in_the_folder_and_stays_text(button, name):
    send(button, name, SMALL)
    assert chosen_file().resolve().parent == Path("uploads").resolve()
    assert chosen_file().read_bytes() == SMALL and "<" not in button.status.value


def test_in_the_browser_a_large_file_arrives_and_outlasts_a_restart(lab, tmp_path):
    from playwright.sync_api import expect

    cells = [cell.source for cell in nbformat.read(LESSON, 4).cells if cell.cell_type == "code"]
    upload, load = (next(it for it in cells if word in it) for word in ("upload_b", "chosen_file"))
    (lab.folder / "uploading").mkdir()
    page = lab.open(lab.write("uploading/a.ipynb", f"from softnb import explore\n{upload}", load))

    def shown(text):
        expect(page.locator(".jp-OutputArea-output", has_text=text).first).to_be_visible()

    def choose(name, content):
        (tmp_path / name).write_bytes(content)
        expect(chooser := page.get_by_label("Upload a table")).to_be_enabled()
        chooser.set_input_files(tmp_path / name)

    lab.run_all(page)
    shown("The example: 178 rows")
    choose("huge.csv", bytes(MAX_BYTES + 10**6))
    shown("huge.csv has 51.0 MB, and the limit is 50 MB")
    large = SMALL + b"1.2345678901,2.3456789012,x\n" * 400_000
    choose("large.csv", large)
    shown("In use: uploads/large.csv")
    assert (lab.folder / "uploading/uploads/large.csv").read_bytes() == large
    assert len(large) > 10 * 2**20
    choose("small.csv", SMALL)
    shown("In use: uploads/small.csv")

    advice = page.get_by_text("To choose a file, run this cell again.")
    expect(advice).to_be_hidden()
    lab.restart(page)
    expect(advice).to_be_visible()
    expect(page.get_by_label("Upload a table")).to_be_hidden()
    lab.run_all(page)
    shown("small.csv: 2 rows of 2 features")
