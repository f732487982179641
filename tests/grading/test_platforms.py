"""From each platform's download and class list to its uploads, in their documented forms."""

import json
import zipfile
from datetime import UTC, datetime

import nbformat
import pytest

from softnb.cli import main

CANVAS = (
    "Student,ID,SIS User ID,SIS Login ID,Section,Quiz (7)\n    Points Possible,,,,,5\n"
    f'"Lee, Ann",11,S1,ann,A,\n"Lee, Ann",12,S2,ann2,B,\nTest Student,99,,{"f" * 40},A,\n'
)
GERMAN = (
    "ID,Vollständiger Name,E-Mail-Adresse,Status,Bewertung,Bestwertung,Bewertung kann geändert "
    "werden,Zuletzt geändert (Abgabe),Zuletzt geändert (Bewertung),Feedback als Kommentar\n"
    'Teilnehmer/in101,Ann Müller,am@x.org,Zur Bewertung abgegeben,,"10,00",Ja,'
    '"Freitag, 15. Januar 2027, 10:30",-,\n'
    "Teilnehmer/in102,Bo Chen,bc@x.org,Zur Bewertung abgegeben - 1 Tag 2 Stunden zu spät,,"
    '"10,00",Ja,"Samstag, 16. Januar 2027, 20:00",-,\n'
    'Teilnehmer/in103,Cy Roy,cr@x.org,Keine Abgabe - Überfällig seit 3 Tagen,,"10,00",Ja,-,-,\n'
)
CHINESE = (
    "标识符,全名,电子邮件地址,状态,成绩,最高分,可以更改成绩,最后修改（提交）,最后修改（成绩）\n"
    "参与者101,Ann Müller,am@x.org,已提交,,10.00,是,2027年01月15日 星期五 10:30,-\n"
    "参与者102,Bo Chen,bc@x.org,已提交 - 迟交1天2小时,,10.00,是,2027年01月16日 星期六 20:00,-\n"
    "参与者103,Cy Roy,cr@x.org,未提交,,10.00,是,-,-\n"
)
GROUPS = (
    "Identifier,Full name,Email address,Status,Group,Grade,Maximum Grade,Grade can be changed,"
    "Last modified (submission),Last modified (grade),Feedback comments\n"
) + "".join(
    f"Participant {n},{name} X,{name}@x.org,Submitted,{group},,10.00,Yes,-,-,\n"
    for n, name, group in [
        (3, "a", "Group A"),
        (4, "b", "Group A"),
        (5, "c", "Owls"),
        (6, "d", "E"),
    ]
)
DUE = {"due": datetime(2027, 1, 15, 18), "penalty": 10}


def unzipped(course, name):
    with zipfile.ZipFile(course.out / name) as archive:
        return {name: archive.read(name).decode() for name in archive.namelist()}


def test_canvas(course, solve):
    files = {"leeann_11_501_hw.ipynb": solve("ann"), "studenttest_99_9_hw.ipynb": solve()}
    files["leeann_LATE_12_502_hw-1.ipynb"] = solve("ann2", cure="cure = 'a'")
    assert course.grade(files, CANVAS)["ann2"].notes == ["Canvas marks it late."]
    assert course.rows("canvas.csv") == [
        ["Student", "ID", "SIS User ID", "SIS Login ID", "Section", "example"],
        ["Points Possible", "", "", "", "", "10"],
        ["Lee, Ann", "11", "S1", "ann", "A", "8"],
        ["Lee, Ann", "12", "S2", "ann2", "B", "7"],
    ]
    results = json.loads(course.text("gradescope/ann2/results.json"))
    tests = [(test["name"], test["score"], test["max_score"]) for test in results["tests"]]
    assert tests == [("winner", 3, 3), ("moved", 2, 2), ("wins", 2, 2), ("cure", 0, 1)]

    assert "add its days_late to marks.csv" in course.grade(**DUE)["ann2"].notes[-1]
    course.type("ann2", days_late="2", comment="See me")
    assert course.totals() == {"ann": 8, "ann2": 5}
    returned = unzipped(course, "canvas-feedback.zip")
    numbers = [[part for part in name.split("_") if part.isdigit()] for name in returned]
    assert numbers == [["11", "501"], ["12", "502"]]
    notebook = nbformat.reads(returned["leeann_12_502_feedback.ipynb"], 4)
    nbformat.validate(notebook)
    assert "See me" in notebook.cells[0].outputs[0].data["text/html"]


def test_canvas_numbers_tell_namesakes_and_attempts_apart(course, say):
    course.grade({"lee_1_9_hw.ipynb": say("New"), "lee_2_6_hw.ipynb": say("Other")})
    grades = course.grade({"lee_1_5_hw.ipynb": say("Old")})
    answers = {student: grade.work.answers["why_dead"] for student, grade in grades.items()}
    assert answers == {"lee_1": "New", "lee_2": "Other"}


def test_a_file_name_without_accents_matches_the_roster(course, solve):
    grades = course.grade({"nunezjose_1_5_hw.ipynb": solve()}, "student,name\njn,José Núñez")
    assert [(s, grade.student.accounts) for s, grade in grades.items()] == [("jn", {"canvas": "1"})]


def test_canvas_groups(course, solve):
    roster = "name,canvas_user_id,user_id,login_id,sections,group_name,canvas_group_id,group_id\n"
    roster += "A,1,,a,S,Owls 3,7,\nB,12,,b,S,team_1,8,\nC,13,,c,S,team_1,8,\nD,3,,d,S,Other,9,\n"
    files = {"team_1_12_501_hw.ipynb": solve("c"), "owls_3_1_502_hw.ipynb": solve(cure="")}
    assert course.totals(files, roster) == {"a": 7, "b": 8, "c": 8, "d": None}
    assert [(row[1], row[-1]) for row in course.rows("canvas.csv")[2:]] == [
        ("1", "7"),
        ("12", "8"),
        ("13", "8"),
    ]
    assert "team_12_501_feedback.ipynb" in unzipped(course, "canvas-feedback.zip")


@pytest.mark.parametrize("worksheet", [GERMAN, CHINESE], ids=["German", "Chinese"])
def test_moodle_in_any_language(course, solve, worksheet):
    folders = ["Ann Müller_101_assignsubmission_file", "Bo Chen_102_assignsubmission_file"]
    started = datetime.now(UTC).replace(microsecond=0)
    grades = course.grade({f"{folder}/hw.ipynb": solve() for folder in folders}, worksheet)
    assert [grade.total for grade in grades.values()] == [8, 8, None]
    assert ["Moodle says" in " ".join(g.notes) for g in grades.values()] == [False, True, False]
    course.type("am@x.org", comment="a < b")
    assert course.totals(**DUE) == {"am@x.org": 8, "bc@x.org": 6, "cr@x.org": None}
    (header, *rows), given = course.rows("moodle.csv"), worksheet.splitlines()
    assert header == given[0].split(",")
    assert [(row[0], row[4]) for row in rows] == [
        (given[1].split(",")[0], "8"),
        (given[2].split(",")[0], "6"),
    ]
    assert datetime.fromisoformat(rows[0][8]) >= started  # or Moodle takes the row for stale
    assert worksheet is CHINESE or rows[0][9].startswith("a &lt; b<br>winner: 3/3")
    returned = unzipped(course, "moodle-feedback.zip")
    assert list(returned) == [f"{folder}/feedback.html" for folder in folders]
    assert "Late by 2 days" in returned[f"{folders[1]}/feedback.html"]


def test_a_resubmission_does_not_take_the_time_of_an_old_worksheet(course, say):
    name = "Ann Müller_101_assignsubmission_file/hw.ipynb"
    course.grade({name: say("First")}, GERMAN, **DUE)
    assert "does not say when" in " ".join(
        course.grade({name: say("Late")}, GERMAN)["am@x.org"].notes
    )
    assert course.totals(None, GERMAN.replace("Freitag, 15.", "Montag, 18."))["am@x.org"] == 5


def test_a_worksheet_cut_down_to_its_names(course, solve):
    files = {"A B_102_assignsubmission_file/hw.ipynb": solve()}
    totals = course.totals(
        files, "ID,Vollständiger Name\nTeilnehmer/in101,A B\nTeilnehmer/in102,A B"
    )
    assert totals == {"Teilnehmer/in101": None, "Teilnehmer/in102": 8}
    assert [row[0] for row in course.rows("moodle.csv")] == ["ID", "Teilnehmer/in102"]


def test_moodle_without_a_worksheet_and_marking_blind(course, solve):
    course.grade({"Participant_31_assignsubmission_file/hw.ipynb": solve()})
    assert course.rows("moodle.csv")[1][:6:4] == ["Participant 31", "8"]
    blind = "Identifier,Status,Grade,Maximum Grade,Grade can be changed,Last modified (grade)\n"
    blind += "Participant 31,Submitted,,10.00,Yes,-\nParticipant 32,No submission,,10.00,Yes,-"
    assert list(course.totals(None, blind).values()) == [8, None]


@pytest.mark.parametrize("worksheet_first", [True, False])
def test_moodle_groups(course, solve, worksheet_first):
    files = {"Group A_5_assignsubmission_file/hw.ipynb": solve()}
    files["Owls_6_assignsubmission_file/hw.ipynb"] = solve(cure="")
    if not worksheet_first:
        assert "looks like a group" in course.grade(files)["Group A"].notes[0]
        assert "Participant 5" not in course.text("moodle.csv")
    assert list(course.totals(files, GROUPS).values()) == [8, 8, 7, None]
    course.type("a@x.org", why_dead="2", comment="For a alone")
    assert list(course.totals().values()) == [10, 10, 7, None]
    uploaded = [(row[0][-1], row[5]) for row in course.rows("moodle.csv")[1:]]
    assert uploaded == [("3", "10"), ("4", "10"), ("5", "7")]
    page = unzipped(course, "moodle-feedback.zip")["Group A_5_assignsubmission_file/feedback.html"]
    assert "10 of 10" in page and "For a alone" not in page


@pytest.mark.parametrize("roster", [None, "name\nThe Pandas\n", GROUPS])
def test_a_number_that_may_be_a_groups_is_never_uploaded_as_a_participants(course, solve, roster):
    grades = course.grade({"The Pandas_5_assignsubmission_file/hw.ipynb": solve()}, roster)
    assert [s for s, grade in grades.items() if grade.total] == ["The Pandas"]
    assert "Participant" not in course.text("moodle.csv")
    said = " ".join(course.warnings + grades["The Pandas"].notes)
    assert ("matches nobody" if roster is GROUPS else "worksheet as --roster") in said
    assert list(course.totals(None, GROUPS.replace("Group A", "The Pandas")).values())[:3] == [
        8,
        8,
        None,
    ]
    assert [row[0] for row in course.rows("moodle.csv")[1:]] == ["Participant 3", "Participant 4"]


def test_a_group_has_its_members_numbers_however_a_platform_spells_it(course, solve):
    roster = GROUPS.replace("Group A", "R&D: Owls").replace(",E,", ",a X,")
    files = {"RD Owls_9_assignsubmission_file/hw.ipynb": solve("a@x.org")}
    files["a X_8_assignsubmission_file/hw.ipynb"] = solve("d@x.org", cure="")  # named after a rival
    grades = course.grade(files, roster).values()
    assert [grade.total for grade in grades] == [8, 8, None, 7]
    assert not any(grade.work.notes for grade in grades)


def test_the_wrong_download_changes_nothing(course, solve):
    files = {f"{s}_{n}_assignsubmission_file/hw.ipynb": solve() for n, s in enumerate("abc")}
    course.grade(files)
    before = course.text(".softnb/record.json")
    other = {name: json.dumps(n).replace("example", "hw2") for name, n in files.items()}
    with pytest.raises(ValueError, match="3 are like this: It is hw2, not example"):
        course.grade(other)
    with pytest.raises(ValueError, match="not this homework's download"):
        course.grade(course.out / "moodle-feedback.zip")
    with pytest.raises(ValueError, match="the files of several students"):
        course.grade(files, student="a")
    assert course.text(".softnb/record.json") == before


def test_blackboard(course, solve):
    column = "Homework 3 [Total Pts: 10 Score] |664617"
    roster = f"Last Name,First Name,Username,Student ID,{column}\nLee,Ann,alee,7,\nRoy,Bo,b_roy,8,"
    files = {
        "Homework 3_alee_attempt_2027-01-15-10-30-00_hw3.ipynb": solve(cure=""),
        "Homework 3_alee_attempt_2027-01-15-18-00-59_hw3.ipynb": solve(),
        "Homework 3_alee_attempt_2027-01-15-18-00-59.txt": "Name: Ann Lee (alee)",
        "Homework 3_b_roy_attempt_2027-01-17-18-01-00_hw3.ipynb": solve(),
        "Homework 3_b_roy_attempt_2027-01-18-09-00-00_hw3.pdf": "%PDF",
    }
    assert course.totals(files, roster, **DUE) == {"alee": 8, "b_roy": 5}
    assert "An earlier file counts" in course.table("grades.csv")["b_roy"]["note"]
    course.type("b_roy", days_extension="2")
    assert course.totals(files) == {"alee": 8, "b_roy": 7}
    header, _, row = course.rows("blackboard.csv")
    assert header[:2] + header[4:] == ["Username", column, "Feedback to Learner", "Feedback Format"]
    assert row[:2] == ["b_roy", "7"] and row[4].endswith("Late: −1")


def test_brightspace(course, solve):
    roster = "OrgDefinedId,Username,Last Name,First Name,End-of-Line Indicator\n#77,#alee,Lee,Ann,#"
    early, late = (f"397063-2557369 - Ann Lee - Sep 24, 2027 {t}" for t in ("926 PM", "1005 PM"))
    files = {f"{late}/hw.ipynb": solve(), f"{early}/hw.ipynb": solve(cure=""), "index.html": ""}
    course.grade(files, roster)
    assert course.rows("brightspace.csv") == [
        ["OrgDefinedId", "Username", "example Points Grade", "End-of-Line Indicator"],
        ["77", "alee", "8", "#"],
    ]
    assert list(unzipped(course, "brightspace-feedback.zip")) == [f"{late}/feedback.html"]


def test_any_name_can_be_printed_where_the_output_is_cp1252(course, solve, monkeypatch):
    course.hand_in(course.base, {"r.txt": "张伟\nAnn Lee", "张伟.ipynb": solve()})
    with open(course.base / "printed", "w", encoding="cp1252") as printed:
        monkeypatch.setattr("sys.stdout", printed)
        monkeypatch.chdir(course.base)
        main(["release", str(course.master), "--out=handout", "--roster=r.txt"])
        main(["grade", str(course.master), "张伟.ipynb", "--out=张", "--roster=r.txt", "--jobs=1"])
        main(["gradebook", "张"])
    assert (course.base / "printed").read_text().count("Wrote") == 3


def test_a_group_file_that_moodle_gives_to_each_member_is_marked_once(course, solve):
    names = [f"Group A-{member}_assignsubmission_file_/hw.ipynb" for member in ("a X_3", "b X_4")]
    course.grade(dict.fromkeys(names, solve()), GROUPS)
    course.type("b@x.org", why_dead="1")
    assert list(course.totals().values()) == [9, 9, None, None]
