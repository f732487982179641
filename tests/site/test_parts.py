"""The parts of the build that need no browser: the output folder, links, and what a replay runs."""

import json
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from softnb.practice import drills, record
from softnb.practice.values import plain
from softnb.show.controls import menu, slider, switch
from softnb.show.player import Film, Player

pytest.importorskip("pylatexenc", reason="The dependency group `site` is not installed.")

from builder import BuildError, colab, filming, formulas, links, publish, settings
from builder.browser import in_browser


def folder(path, files):
    for name, text in files.items():
        (path / name).parent.mkdir(parents=True, exist_ok=True)
        (path / name).write_text(text)
    return path


def contents(path):
    files = (p for p in path.rglob("*") if p.is_file() and p.name != publish.MANIFEST)
    return {p.relative_to(path).as_posix(): p.read_text() for p in files}


def test_a_rebuild_replaces_and_removes_only_its_own_files(tmp_path):
    out = folder(tmp_path / "out", {"CNAME": "mine", "a/notes.txt": "mine"})
    first = {"index.html": "1", "a/old.html": "1", "a/edited.html": "1"}
    publish.publish(folder(tmp_path / "1", first), out, whole=True)
    (out / "a/edited.html").write_text("mine")
    publish.publish(folder(tmp_path / "2", {"index.html": "2"}), out, whole=True)
    mine = dict.fromkeys(["CNAME", "a/notes.txt", "a/edited.html"], "mine")
    assert contents(out) == {"index.html": "2", **mine}


def test_building_the_decks_alone_keeps_the_site(tmp_path):
    out = tmp_path / "out"
    publish.publish(folder(tmp_path / "1", {"index.html": "1", "deck": "1"}), out, whole=True)
    publish.publish(folder(tmp_path / "2", {"deck": "2"}), out, whole=False)
    assert contents(out) == {"index.html": "1", "deck": "2"}
    publish.publish(folder(tmp_path / "3", {"index.html": "3"}), out, whole=True)
    assert contents(out) == {"index.html": "3"}


@pytest.mark.parametrize("mine", ["index.html", "slides", "index.html/inside"])
def test_a_file_in_the_way_stops_the_build_and_nothing_changes(tmp_path, mine):
    out = folder(tmp_path / "out", {mine: "mine"})
    built = folder(tmp_path / "built", {"a": "1", "index.html": "1", "slides/deck.html": "1"})
    with pytest.raises(BuildError, match="is in the way"):
        publish.publish(built, out, whole=True)
    assert contents(out) == {mine: "mine"}


@pytest.mark.parametrize(
    ("manifest", "cause"), [("{", "damaged"), (json.dumps({"format": 2, "files": {}}), "later")]
)
def test_a_manifest_that_cannot_be_read_is_named(tmp_path, manifest, cause):
    with pytest.raises(BuildError, match=cause):
        publish.require_free(folder(tmp_path, {publish.MANIFEST: manifest}), [])


def test_a_folder_built_in_format_1_is_built_again(tmp_path):
    fingerprint = "6b86b273ff34fce19d6b804eff5a3f5747ada4eaa22f1d49c01e52ddb7875b4b"
    manifest = json.dumps({"format": 1, "files": {"_static/reveal/notes.js": fingerprint}})
    out = folder(tmp_path / "out", {publish.MANIFEST: manifest, "_static/reveal/notes.js": "1"})
    publish.publish(folder(tmp_path / "new", {"index.html": "2"}), out, whole=True)
    assert contents(out) == {"index.html": "2"}


def test_links_lead_to_pages_and_never_to_a_master():
    pages = {Path("README.md"): "index.md", Path("notebooks/0 1.ipynb"): "notebooks/0 1.md"}
    text = "[a](../README.md#b) [c](<../notebooks/0 1.ipynb>) [d](../lectures/homework/hw1.ipynb)"
    assert links.retarget(text, Path("docs/x.md"), "docs/x.md", pages) == (
        "[a](<../index.md#b>) [c](<../notebooks/0 1.md>) d"
    )
    kept = "`f[0](x)` [a](#b) [c](https://example.org/d) ![e](f.png)\n```\ng[1](y)\n```"
    assert links.retarget(kept, Path("docs/x.md"), "docs/x.md", pages) == kept


def test_a_formula_becomes_plain_text():
    text = r"If \(\eta \le \lVert x - w_i \rVert\), 5% & $3"
    assert formulas.plain(text).replace(" ", "") == "Ifη≤‖x-w_i‖,5%&$3"


def test_a_one_step_explorer_is_replayed_through_its_first_control(tmp_path, monkeypatch):
    def build(figure, size, seed, wrap):
        return Film([size], lambda step: None, lambda step: f"<p>{step}</p>")

    monkeypatch.setattr(Player, "__init__", Player.__init__)  # the camera wraps it
    camera = filming.Camera(tmp_path, frames=5, settings=5, dpi=50)
    size, seed = menu("Size", "SML", "M"), slider("Seed", [0, 1], 0)
    Player(build, {"size": size, "seed": seed, "wrap": switch("Wrap")}, "Nothing.")
    (replay,) = camera.film(1, "Now tick Wrap.").data
    first, wrapped = replay["takes"]
    assert [(f["html"], f["label"]) for f in first["frames"]] == [
        (f"<p>{s}</p>", f"Size: {s}") for s in "SML"
    ]
    assert replay["opening"] == 1
    assert replay["options"] == {"Seed": ["0"], "Wrap": ["off", "on"]}
    assert wrapped["setting"] == {"Seed": "0", "Wrap": "on"}


@given(st.integers(1, 500), st.integers(3, 60), st.data())
def test_a_replay_keeps_both_ends_and_skips_nothing_after_its_opening(count, most, data):
    opening = data.draw(st.integers(0, count - 1))
    chosen = filming.positions(count, opening, most)
    next_steps = range(opening, min(opening + most // 3, count))
    assert {0, count - 1, *next_steps} <= set(chosen) <= set(range(count))
    assert chosen == sorted(set(chosen)) and len(chosen) <= most


CONTROLS = {
    "Data": ["square", "ring"],
    "Lattice": ["sheet", "chain", "closed chain"],
    "Vote radius": ["0", "1", "1.5", "2", "3"],
    "Seed": ["0", "1", "2"],
    "Rate η": ["0.01", "0.1", "0.9"],
}
OPENING = {"Data": "square", "Lattice": "chain", "Vote radius": "1", "Seed": "0", "Rate η": "0.1"}


@pytest.mark.parametrize(
    ("prose", "first"),
    [
        ("The data is a ring, and the seed is 2.", []),
        ("Set the vote radius to 2.", [["2"], ["3"], ["0"], ["1.5"]]),
        ("Press Step. Then **try** other seeds!", [["2"], ["1"]]),
        (r"Raise $\eta$.", [["0.9"], ["0.01"]]),
        ("Set the speed to 0.01.", [["0.01"], ["0.9"]]),
        (
            "Choose the ring, and compare the closed chain.",
            [["ring"], ["ring", "closed chain"], ["closed chain"], ["sheet"]],
        ),
        ("Choose the ring, with seed two.", [["ring", "2"], ["ring"], ["2"], ["1"]]),
    ],
)
def test_the_settings_that_the_text_asks_for_come_first(prose, first):
    asked = settings.asked_for(prose, CONTROLS, OPENING)
    assert [[v for k, v in setting.items() if v != OPENING[k]] for setting in asked] == first


def test_only_a_branch_on_github_is_an_address_for_colab():
    place = colab.Repository.at("https://github.com/ada/soft.computing/tree/main/site/")
    assert place.files == "https://raw.githubusercontent.com/ada/soft.computing/main/site/colab"
    with pytest.raises(BuildError, match="OWNER/REPOSITORY/tree/BRANCH"):
        colab.Repository.at("https://ada.github.io/course/")


@pytest.mark.parametrize("topic", drills.TOPICS)
def test_an_answer_may_be_typed_without_quotes_or_with_a_phones(topic):
    for seed in range(3):
        question = drills.drill(topic, seed).question
        answer = plain(question.answer)
        text = json.dumps(answer)
        for written in text, text.replace('"', ""), text.replace('"', "”").replace("-", "−"):
            assert in_browser.typed(written, question.example) == answer
        assert in_browser.typed(" ", question.example) is ...


@pytest.mark.parametrize(
    ("last", "shown"),
    [("", ""), ("2 * 21", "42"), ('check("find_winner", find_winner)\nprint(6 * 7)', "42")],
)
@pytest.mark.parametrize(("pick", "status"), [("argmin", "correct"), ("argmax", "mistake")])
def test_a_page_checks_an_answer_whose_cell_does_not_end_in_its_check(last, shown, pick, status):
    answer = f"def find_winner(weights, x):\n    return ((weights - x) ** 2).sum(1).{pick}()"
    before = len(record.events())
    result = in_browser.run("find_winner", [], f"{answer}\n{last}")
    assert result["status"] == status and len(record.events()) == before + 1
    assert result["html"].startswith(f"<pre>{shown}\n</pre>") == bool(shown)
