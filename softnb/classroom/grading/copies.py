"""Which copy a student worked on, and so which numbers their hand calculations start from."""

import re
from collections import defaultdict
from collections.abc import Iterable

from softnb.classroom.assignment import Assignment
from softnb.classroom.grading.notebook import Notebook, Refused
from softnb.classroom.records.record import ClassRecord, StudentRecord, Submission
from softnb.classroom.roster import Roster, Student
from softnb.classroom.tasks import Numbers, fingerprint
from softnb.practice.homework import holder, tag
from softnb.practice.literals import assignments

_SIGNED = re.compile(r"""^hw\.sign\(\s*(["']?)(?P<id>(?<=["']).*?|\d+)\1\s*\)""", re.MULTILINE)
_POOL = re.compile(r"^ +pool=(\d{1,4}),$", re.MULTILINE)


def owner_of(notebook: Notebook) -> str:
    """Whom the copy was made for, or the id that was entered in it."""
    entered = [found["id"].strip()[:200] for found in _SIGNED.finditer(notebook.script)]
    return notebook.student or next(filter(None, reversed(entered)), "")


def check_assignment(assignment: Assignment, notebook: Notebook) -> None:
    """Refuse what is not this homework."""
    title = assignment.master.name
    if notebook.homework and notebook.homework != title:
        raise Refused("wrong assignment", f"It is {notebook.homework}, not {title}.")
    names = "|".join(assignment.master.tasks)
    answers = re.compile(rf"\bdef ({names})\b|\b({names})\b[\w, ]{{0,99}}[=:]|Answer `({names})`")
    if not (notebook.homework or any(answers.search(cell.source) for cell in notebook.cells)):
        raise Refused("wrong assignment", f"It answers none of the tasks of {title}.")


def numbers_of(
    assignment: Assignment, notebook: Notebook, who: Student, work: Submission, roster: Roster
) -> list[list[Numbers]]:
    """The sets of numbers that the student may have started from. Any doubt goes in the notes."""
    givens, owner, code = assignment.master.givens, owner_of(notebook), notebook.script
    pool = int(found[1]) if (found := _POOL.search(code)) else 0
    named = roster.find(Student(owner))
    if owner and who.listed and named is not who and not (named and named.is_in(work.group)):
        if notebook.student or named:
            work.notes.append(f"It is {owner}'s copy, but was graded on {who.id}'s own numbers.")
            work.renumbered = True
            return [assignment.numbers(holder(who.id, pool))]
        work.notes.append(f"It is signed {owner}, who is not on the roster.")
    marks, drawn_for = notebook.numbers, holder(owner, pool)
    if owner and not notebook.student:
        listed = re.search(rf"\b{tag(drawn_for)}:([0-9a-f-]*)", code)
        marks = listed[1] if listed else ""
    elif "hw.sign(" in code and not owner:
        work.notes.append("No id can be read from its `hw.sign`.")
        marks = ""
    if not marks:  # every sign of the copy was removed
        own = holder(who.id, pool)
        found_in_code = [
            next((n for n in given.draws(own) if assignments(n) in code), first)
            for given, first in zip(givens, assignment.numbers(own), strict=True)
        ]
        return [found_in_code, assignment.numbers()]
    # Which draw the copy showed is looked up, since a mistake added later may rule that one out.
    shown = [
        next((numbers for numbers in given.draws(drawn_for) if fingerprint(numbers) == mark), None)
        for given, mark in zip(givens, marks.split("-"), strict=False)
    ]
    if len(shown) < len(givens) or None in shown:
        raise Refused("other numbers", "Its numbers are not this master's. Was `hw.given` changed?")
    return [[numbers for numbers in shown if numbers is not None]]


def note_copies(record: ClassRecord, owned: Iterable[tuple[StudentRecord, str]]) -> None:
    """Point out personal copies that were shared, and common ones where there may be others."""
    holders = defaultdict(list)
    for entry, owner in owned:
        holders[owner.casefold()].append(entry)
    for entry in holders.pop("", []):
        if holders or record.headings:
            entry.work.notes.append("It is not a personal copy, so it has the common numbers.")
    for owner, entries in holders.items():
        if len({entry.work.group or entry.student.id for entry in entries}) > 1:
            for entry in entries:
                entry.work.notes.append(f"{len(entries)} students handed in the copy of {owner}.")
