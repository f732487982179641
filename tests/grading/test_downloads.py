"""Who sent what, going by the names in a download."""

import sys
from datetime import datetime

import pytest

from softnb.classroom.downloads import open_download
from softnb.classroom.grading import notebook
from softnb.classroom.roster import Roster, Student


def parcels(source, *students):
    roster = Roster([Student(student, listed=True) for student in students])
    with open_download(source, roster, [".ipynb"]) as (found, _):
        return found


@pytest.mark.parametrize(
    ("names", "senders"),
    [
        (["all/ann.ipynb", "all/bo/hw.ipynb", "__MACOSX/all/._ann.ipynb"], ["ann", "bo"]),
        (["lee_1_5_a.ipynb", "lee_2_6_a.ipynb", "lee_2_7_a.pdf"], ["lee 1", "lee 2"]),
        (["lee_1_5_2027_hw.ipynb", "roy_LATE_2_6_1_hw.ipynb"], ["lee 1", "roy 2"]),
        (["team_1_12_501_hw.ipynb", "team_2_LATE_15_502_hw.ipynb"], ["team_1 12", "team_2 15"]),
        (["team_1_12_501_hw.ipynb"], ["team_1 12"]),
        (["owls_3_12_501_hw.ipynb", "pandas_15_502_hw.ipynb"], ["owls_3 12", "pandas 15"]),
        (["lee_1_5_3_som.ipynb", "roy_2_6_3_som.ipynb"], ["lee 1", "roy 2"]),
        (["lee_1_5_03_som.ipynb"], ["lee 1"]),
        (["ann.ipynb.txt", "bo/hw.ipynb.json"], ["ann", "bo"]),
        (["a_2027_1_5.ipynb", "b_2027_1_6.ipynb"], ["a_2027_1_5", "b_2027_1_6"]),
        ([f"hw_1_2027_{s}.ipynb" for s in "abcd"], [f"hw_1_2027_{s}" for s in "abcd"]),
        (["a.ipynb", "b.ipynb", "c_1_2_final.ipynb"], ["a", "b", "c_1_2_final"]),
        (["A B_3_assignsubmission_file_hw.ipynb", "notes.txt"], ["A B 3"]),
        (["A_3_assignsubmission_file_/x/hw.ipynb", "A_3_assignsubmission_onlinetext/t"], ["A 3"]),
        (["Group A_5_assignsubmission_file/hw.ipynb"], ["Group A 5"]),
        (
            [f"hw_3_{s}_attempt_2027-01-15-10-30-00_h.ipynb" for s in ("a_lee", "bo")],
            ["a_lee a_lee", "bo bo"],
        ),
        (["7-9 - Ann Lee-Roy - Sep 24, 2027 926 PM - hw.ipynb", "index.html"], ["Ann Lee-Roy 7"]),
    ],
)
def test_senders_are_told_from_the_names_in_a_zip(hand_in, tmp_path, names, senders):
    found = parcels(hand_in(tmp_path / "in.zip", dict.fromkeys(names, "")))
    assert [" ".join([p.sender.id, *p.sender.accounts.values()]) for p in found] == senders


@pytest.mark.parametrize(
    "name",
    [
        "7-9 - Ann Lee - Sep 24, 2027 926 PM/hw.ipynb",
        "7-9 - Ann Lee - 24 September 2027 2126/hw.ipynb",
        "7-9 - Team 2 - Ann Lee - Sep 24, 2027 9_26 PM/hw.ipynb",
        "Homework 3_alee_attempt_2027-09-24-21-26-00_hw3.ipynb",
    ],
)
def test_times_are_read_from_names(hand_in, tmp_path, name):
    [parcel] = parcels(hand_in(tmp_path / "in.zip", {name: ""}))
    assert parcel.origin.time == datetime(2027, 9, 24, 21, 26)


def test_the_roster_settles_where_a_name_begins(hand_in, tmp_path):
    source = hand_in(tmp_path, {"hw_a_lee_attempt_2027-01-15-10-30-00_h.ipynb": ""})
    assert parcels(source, "a_lee")[0].sender.id == "a_lee"


def test_a_name_that_two_senders_fit_is_settled_by_the_roster_or_asked_about(hand_in, tmp_path):
    source = hand_in(tmp_path, {"owls_3_12_501_hw.ipynb": ""})
    with pytest.raises(ValueError, match="may be from owls or from owls_3. Give a --roster"):
        parcels(source)
    assert [parcels(source, s)[0].sender.accounts["canvas"] for s in ("owls", "owls 3")] == [
        "3",
        "12",
    ]


def test_one_folder_or_file_of_a_download_keeps_its_sender(hand_in, tmp_path):
    folder = hand_in(tmp_path / "Ann Lee_5_assignsubmission_file", {"hw.ipynb": ""})
    assert parcels(folder)[0].sender.id == parcels(folder / "hw.ipynb")[0].sender.id == "Ann Lee"


def test_a_huge_zip_entry_is_refused(course):
    assert course.grade({"a.ipynb": " " * (notebook.MAX_BYTES + 1)})["a"].work.status == "oversized"


@pytest.mark.skipif(sys.platform == "win32", reason="links need special rights on Windows")
def test_a_link_to_the_master_is_not_followed(course):
    (course.base / "ann.ipynb").symlink_to(course.master)
    assert course.grade(course.base)["ann"].work.status == "corrupt"
