"""Grades and feedback in the forms that the learning platforms take.

An empty cell could erase a grade that is already there, so students without one are left out.
"""

import json
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from datetime import UTC, datetime
from html import escape
from typing import Any

from softnb.classroom.archives import zipped
from softnb.classroom.downloads import Origin
from softnb.classroom.records import pages
from softnb.classroom.records.grades import Grade, figure
from softnb.classroom.records.markup import Pictures
from softnb.classroom.records.record import GRADED, ClassRecord

Rows = Iterator[list[str]]


def tables(record: ClassRecord, grades: Sequence[Grade]) -> dict[str, Rows]:
    """Each platform's import of grades, by its file name."""
    graded = [grade for grade in grades if grade.total is not None]
    writers = (canvas, moodle, blackboard, brightspace)
    return {f"{write.__name__}.csv": write(record, graded) for write in writers}


def canvas(record: ClassRecord, grades: Sequence[Grade]) -> Rows:
    """A gradebook import. Canvas matches on ID, then on the SIS columns, then on the name."""
    yield ["Student", "ID", "SIS User ID", "SIS Login ID", "Section", record.name]
    yield ["Points Possible", "", "", "", "", figure(record.most["total"])]
    for grade in grades:
        who, number = grade.student, grade.student.accounts.get("canvas", "")
        login = who.row.get("sisloginid", "" if number else who.id)
        known = [number, who.row.get("sisuserid", ""), login, who.row.get("section", "")]
        yield [who.name or who.id, *known, figure(grade.total)]


def moodle(record: ClassRecord, grades: Sequence[Grade]) -> Rows:
    """The roster's own worksheet filled in, or else a table in English.

    Moodle skips a row that was graded before its own entry last changed, so the time is given.
    """
    now, sheet = datetime.now(UTC).isoformat(timespec="seconds"), record.worksheet
    grades = [grade for grade in grades if not sheet or grade.participant in sheet.rows]
    if sheet and {"Grade", "Graded"} <= {*sheet.meanings}:
        yield sheet.headings
        for grade in grades:
            own = {"Grade": figure(grade.total), "Graded": now, "Comment": _comment(grade)}
            cells = zip(sheet.meanings, sheet.rows[grade.participant], strict=False)
            yield [own.get(meaning, cell) for meaning, cell in cells]
        return
    first = sheet.headings[:2] if sheet and sheet.meanings[1] == "Full name" else []
    titles = [*(first or ["Identifier", "Full name"]), "Username", "Email address", "Grade"]
    yield [*titles, "Maximum Grade", "Last modified (grade)", "Feedback comments"]
    for grade in grades:
        who = grade.student
        known = [
            grade.participant and (sheet.prefix if sheet else "Participant ") + grade.participant
        ]
        known += [who.name or who.id, who.row.get("username", who.id), who.email]
        yield [*known, figure(grade.total), figure(record.most["total"]), now, _comment(grade)]


def blackboard(record: ClassRecord, grades: Sequence[Grade]) -> Rows:
    """A Grade Center upload. An existing column is known by the number in its heading."""
    names = [
        w.origin.assignment for g in grades for w in g.entry.submissions if w.origin.assignment
    ]
    name = names[0] if names else record.name
    column = next((h for h in record.headings if h.partition(" [")[0] == name), name)
    notes = ["Grading Notes", "Notes Format", "Feedback to Learner", "Feedback Format"]
    yield ["Username", column, *notes]
    for grade in grades:
        who = grade.student
        user = who.row.get("username") or who.accounts.get("blackboard", who.id)
        yield [user, figure(grade.total), "", "HTML", _comment(grade), "HTML"]


def brightspace(record: ClassRecord, grades: Sequence[Grade]) -> Rows:
    """A grades import. It matches on the id or the username, which only a roster gives."""
    yield ["OrgDefinedId", "Username", f"{record.name} Points Grade", "End-of-Line Indicator"]
    for grade in grades:
        who, number = grade.student, grade.student.row.get("orgdefinedid", "")
        yield [number, who.row.get("username", "" if number else who.id), figure(grade.total), "#"]


def summary(grade: Grade) -> list[str]:
    """The points for each task, and every comment, as lines of text."""
    lines = [grade.mark("comment").comment]
    for name, question in grade.record.questions.items():
        found, points = grade.work.findings.get(name), figure(grade.points(name))
        said = " ".join(filter(None, [found.title if found else "", grade.mark(name).comment]))
        if points or said:
            lines.append(f"{question.number or name}: {points or '–'}/{question.points:g} {said}")
    lines.append(f"Late: −{figure(grade.penalty)}" if grade.penalty else "")
    return [line.strip() for text in lines for line in text.splitlines()]


def _comment(grade: Grade) -> str:
    return "<br>".join(map(escape, summary(grade)))


def gradescope(grade: Grade) -> bytes:
    """An autograder's results.json. A file that could not be graded fails, with its cause."""
    work, tests = grade.work, list[dict[str, Any]]()
    for name, found in work.findings.items():
        test = {"name": name, "score": grade.points(name)}
        said = "\n".join(filter(None, [found.title, found.message, found.details]))
        tests.append(test | {"max_score": grade.record.questions[name].points, "output": said})
    output = "" if work.status == GRADED else f"Not graded ({work.status}). {work.cause}"
    results = {"score": grade.score or 0, "output": output, "tests": tests}
    return json.dumps(results | {"visibility": "after_published"}).encode()


def feedback_zips(
    grades: Sequence[Grade], feedback: Mapping[str, bytes], pictures: Pictures
) -> dict[str, bytes]:
    """For each platform that the work came from, the pages under the names that it expects."""
    archives: dict[str, dict[str, bytes]] = defaultdict(dict)
    for grade in grades:
        works = [work for work in grade.entry.submissions if work.origin.reply]
        origin, file = (works[-1].origin, works[-1].file) if works else (Origin(), "")
        if not works and grade.entry.submissions and (number := grade.participant):
            origin = Origin("moodle", reply=f"Participant_{number}_assignsubmission_file/")
        if not origin.reply:
            continue
        page = feedback[grade.student.id]
        if works and works[-1].group:  # all its members get this one file
            grade = grade.for_the_group(works[-1])
            page = pages.feedback(grade, pictures)
        name, content = "feedback.html", page
        if origin.platform == "canvas":
            name, content = _in_kind(file, page, summary(grade))
        archives[f"{origin.platform}-feedback.zip"][origin.reply + name] = content
    return {name: zipped(files) for name, files in archives.items()}


def _in_kind(file: str, page: bytes, lines: Sequence[str]) -> tuple[str, bytes]:
    """Canvas gives a returned file the name of the student's own, so it must be of that kind."""
    if not file.lower().endswith(".ipynb"):
        return "feedback.txt", "".join(f"# {line}\n" for line in lines).encode()
    body = page.decode().partition("<body>")[2].rpartition("</body>")[0]
    data = {"text/html": body, "text/plain": "\n".join(lines)}
    output = {"output_type": "display_data", "metadata": {}, "data": data}
    cell: dict[str, Any] = {
        "cell_type": "code",
        "execution_count": None,
        "metadata": {},
        "outputs": [output],
    }
    notebook = {"cells": [cell | {"source": "# Feedback"}], "metadata": {}}
    return "feedback.ipynb", json.dumps(notebook | {"nbformat": 4, "nbformat_minor": 4}).encode()
