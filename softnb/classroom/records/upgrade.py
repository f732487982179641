"""The record of a folder that softnb 0.1.0 graded, read back from its spreadsheets and pages.

That release kept no notebooks. Its results stand until the student's file is graded again.
"""

import re
from html import unescape
from pathlib import Path

from softnb.classroom.records.grades import Grade
from softnb.classroom.records.record import (
    GRADED,
    ClassRecord,
    Finding,
    RowVersion,
    StudentRecord,
    Submission,
    TaskOutline,
)
from softnb.classroom.records.sheets import GRADES, MARKS
from softnb.classroom.records.spreadsheet import Row, Sheet
from softnb.classroom.roster import Student, file_name, heading
from softnb.data.cells import read_cells

UNKNOWN = "format 1"  # stands for the digests of work that was not kept
_BOX = re.compile(
    r'<div class="box ?(?P<status>[a-z ]*)">\s*<span class="points">\S+ / (?P<most>\S+)</span>\s*'
    r'<b>(?P<title>[^\n]*) \((?P<name>\w+)\)</b>\s*(<div class="text">(?P<answer>.*?)</div>)?'
    r"(<p>(?P<message>.*?)</p>)?(<pre>(?P<details>.*?)</pre>)?",
    re.DOTALL,
)
_ERROR = re.compile(r'<td class="n">(.*?)</td><td><code>(.*?)</code>', re.DOTALL)


def read_format_1(out: Path, blank: ClassRecord | None) -> ClassRecord:
    """The record without the marks, which are still in marks.csv."""
    name = (out / ".softnb/homework.txt").read_text(encoding="utf-8")
    rows = _rows(out / ".softnb" / GRADES)
    paths = {row["student"]: out / f"feedback/{file_name(row['student'])}.html" for row in rows}
    pages = {s: path.read_text(encoding="utf-8") for s, path in paths.items() if path.exists()}
    boxes = [box for page in pages.values() for box in _BOX.finditer(page)]
    questions = {box["name"]: TaskOutline(float(box["most"]), not box["status"]) for box in boxes}
    if not (questions := questions or (blank.questions if blank else {})):
        raise ValueError(f"{out} has no feedback pages. Run `softnb grade` on it first.")
    record = ClassRecord(name, name, questions)
    for row in rows:
        page = pages.get(row["student"], "")
        named = re.search(r"Feedback for (.*)</div>", page)
        student = Student(row["student"], unescape(named[1]) if named else "")
        student.listed = row["status"] == "missing" or student.name not in ("", student.id)
        works = [] if row["status"] == "missing" else [_submission(row, page, questions)]
        record.students[student.id] = StudentRecord(student, works)
    _add_accounts(out, [record.students[row["student"]].student for row in rows if row["total"]])

    # grades.csv may have been saved from any earlier run. It started as the most similar one.
    typed = {row["student"]: row for row in _rows(out / GRADES)}
    history = rows + [row for path in out.glob(".softnb/grades-*.csv") for row in _rows(path)]
    for student_id, entry in record.students.items():
        own = [row for row in history if row["student"] == student_id]
        shown = max(own, key=lambda row: len(row.items() & typed.get(student_id, {}).items()))
        cells = {GRADES: shown, MARKS: {}}
        entry.versions[UNKNOWN] = RowVersion(cells, Grade(record, entry, []).bases)
    return record


def _rows(path: Path) -> list[Row]:
    sheet = Sheet(path)
    return [sheet.row(n) for n in sheet.places.values()]


def _text(html: str | None) -> str:
    return unescape(re.sub("</?code>", "`", html or ""))


def _submission(row: Row, page: str, questions: dict[str, TaskOutline]) -> Submission:
    work = Submission("the file of an earlier run", row["status"], row["note"], UNKNOWN, UNKNOWN)
    if work.status != GRADED:
        return work
    work.cause, work.notes = "", [row["note"]]
    work.errors = {_text(step): _text(error) for step, error in _ERROR.findall(page)}
    boxes = {box["name"]: box for box in _BOX.finditer(page)}
    for name, question in questions.items():
        box = boxes.get(name)
        if question.by_hand:
            work.answers[name] = _text(box["answer"]) if box else ""
        elif box:
            title, message, details = (_text(box[part]) for part in ("title", "message", "details"))
            mistake = title.removeprefix("✗ ") if box["status"] == "mistake" else ""
            points = question.points * (box["status"] == "correct")
            work.findings[name] = Finding(box["status"], title, message, details, mistake, points)
        elif earned := row.get(name.casefold()):
            status = "correct" if float(earned) == question.points else "wrong"
            work.findings[name] = Finding(status, "Graded earlier", points=float(earned))
    return work


def _add_accounts(out: Path, graded: list[Student]) -> None:
    """The uploads have a row for everyone with a total, in the same order."""
    for platform, top in (("canvas", 2), ("moodle", 1)):
        path = out / f"{platform}.csv"
        titles, *_ = table = read_cells(path) if path.exists() else [[]]
        if len(table) - top != len(graded):
            continue
        for student, cells in zip(graded, table[top:], strict=True):
            row = dict(zip(map(heading, titles), cells, strict=False))
            if (row.get("student") or row.get("fullname")) not in (student.name, student.id):
                continue  # the file was sorted since
            if number := row.get("id") or row.get("identifier", "").removeprefix("Participant "):
                student.accounts[platform] = number
            kept = ("sisuserid", "sisloginid", "section", "emailaddress")
            student.row |= {column: row[column] for column in kept if row.get(column)}


def recognize(entry: StudentRecord, work: Submission) -> None:
    """If `work` has the answers and results of the work that was not kept, give it its marks."""
    old = next((w for w in entry.submissions if w.digest == UNKNOWN), None)
    if old is None or entry.submissions[-2:] != [old, work] or old.status != work.status:
        return
    right = [{n for n, f in w.findings.items() if f.status == "correct"} for w in (old, work)]
    same = all(a.split() == work.answers.get(n, "").split() for n, a in old.answers.items())
    if not same or right[0] != right[1]:
        return
    entry.submissions.remove(old)
    for name, marks in entry.marks.items():
        if UNKNOWN in marks:
            is_code = name == "score" or name in work.findings
            marks[work.code_digest if is_code else work.digest] = marks.pop(UNKNOWN)
