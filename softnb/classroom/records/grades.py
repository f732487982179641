"""A student's grade, worked out from the record: results, marks by hand and lateness."""

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import timedelta
from functools import cached_property

from softnb.classroom.downloads import is_group_name
from softnb.classroom.records.record import (
    GRADED,
    ClassRecord,
    Mark,
    StudentRecord,
    Submission,
    digest,
)
from softnb.classroom.roster import Student

LATE, EXTENSION = "days_late", "days_extension"
OVERALL = ["score", "total", "comment", LATE, EXTENSION]  # what is marked, beside the tasks


def figure(points: float | None) -> str:
    """Points as text. No grade is empty, never 0."""
    return "" if points is None else f"{round(points, 6):g}"


def basis(record: ClassRecord, work: Submission, name: str) -> str:
    """What a mark called `name` is about. The mark counts only while this stays the same."""
    question = record.questions.get(name)
    if question and question.by_hand:
        return digest(work.answers.get(name, "").split())
    if question or name == "score":
        return work.code_digest
    return "" if name == EXTENSION else work.digest


@dataclass
class Grade:
    """`team` holds everyone who handed in this work as one group."""

    record: ClassRecord
    entry: StudentRecord
    team: Sequence[StudentRecord]

    @property
    def student(self) -> Student:
        return self.entry.student

    @property
    def participant(self) -> str:
        """The student's number in Moodle, unless it is from a file's name and may be a group's."""
        who = self.student
        is_sure = self.record.worksheet and who.listed or who.name == "Participant"
        return who.accounts.get("moodle", "") if is_sure else ""

    @cached_property
    def work(self) -> Submission:
        return self.entry.work

    @cached_property
    def bases(self) -> dict[str, str]:
        return {n: basis(self.record, self.work, n) for n in [*self.record.questions, *OVERALL]}

    @cached_property
    def marks(self) -> dict[str, Mark]:
        """The marks that count. For a task, a teammate's stands in for a missing one."""
        most, marks = self.record.most, dict[str, Mark]()
        for name, about in self.bases.items():
            for entry in [self.entry, *(self.team if name in self.record.questions else [])]:
                mark = entry.marks.get(name, {}).get(about, Mark())
                if mark != Mark() and (mark.points or 0) <= most.get(name, math.inf):
                    marks.setdefault(name, mark)
        return marks

    def mark(self, name: str) -> Mark:
        return self.marks.get(name) or Mark()

    def earlier(self, name: str) -> tuple[Mark, str] | None:
        """The last mark that no longer counts, if none has replaced it, and its answer."""
        given = [(b, mark) for b, mark in self.entry.marks.get(name, {}).items() if mark != Mark()]
        if not given or self.mark(name).points is not None:
            return None
        about, mark = given[-1 - (len(given) > 1 and given[-1][1] == self.mark(name))]
        if mark == self.mark(name) or name == "comment" and name in self.marks:
            return None
        works = (w for w in self.entry.submissions if basis(self.record, w, name) == about)
        return mark, next(works, Submission()).answers.get(name, "")

    def points(self, name: str) -> float | None:
        """What a task earned. A mark by hand comes first."""
        if (points := self.mark(name).points) is not None:
            return points
        return self.work.findings[name].points if name in self.work.findings else None

    def _sum(self, by_hand: bool) -> float | None:
        names = [name for name, q in self.record.questions.items() if q.by_hand == by_hand]
        earned = [points for points in map(self.points, names) if points is not None]
        return sum(earned) if earned or self.work.status == GRADED else None

    @cached_property
    def score(self) -> float | None:
        """The sum over the automatic tasks."""
        return self.marks["score"].points if "score" in self.marks else self._sum(by_hand=False)

    @cached_property
    def total(self) -> float | None:
        """The score and the answers marked so far, less any penalty."""
        if "total" in self.marks:
            return self.marks["total"].points
        parts = [part for part in (self.score, self._sum(by_hand=True)) if part is not None]
        return max(sum(parts) - self.penalty, 0) if parts else None

    @cached_property
    def days_late(self) -> int | None:
        """The days begun after the deadline and any extension, if that is known."""
        days = self.mark(LATE).points
        if days is None and self.record.due and self.work.origin.time:
            days = (self.work.origin.time.replace(second=0) - self.record.due) / timedelta(days=1)
        return (
            None if days is None else max(math.ceil(days - (self.mark(EXTENSION).points or 0)), 0)
        )

    @property
    def penalty(self) -> float:
        """The points that lateness costs. A total that was set by hand is final."""
        percent = 0 if "total" in self.marks else self.record.penalty * (self.days_late or 0)
        return percent and self.record.most["total"] * min(percent, 100) / 100

    @property
    def unmarked(self) -> list[str]:
        """The answers that wait for a mark."""
        return [n for n, text in self.work.answers.items() if text and self.points(n) is None]

    def for_the_group(self, work: Submission) -> "Grade":
        """The grade of a group's work, without what concerns only this member."""
        marks = {name: marks for name, marks in self.entry.marks.items() if name not in OVERALL}
        entry = StudentRecord(Student(work.group), [work], marks)
        return Grade(replace(self.record, due=None), entry, self.team)

    @cached_property
    def notes(self) -> list[str]:
        """What the instructor should know. Students do not see it."""
        work = self.work
        notes = [
            work.cause,
            work.matched,
            *work.notes,
            *self._on_lateness(),
            *self._on_the_sender(),
        ]
        if self.entry.submissions and (last := self.entry.submissions[-1]) is not work:
            notes.append(f"An earlier file counts, not {last.file} ({last.status}). {last.cause}")
        notes += [f"{name}: {found.alert}" for name, found in work.findings.items() if found.alert]
        for name in self.bases:
            if earlier := self.earlier(name):
                was = figure(earlier[0].points) or f'"{earlier[0].comment}"'
                notes.append(f"{name} was {was} for earlier work, and is up for marking again.")
        return list(filter(None, notes))

    def _on_lateness(self) -> Iterator[str]:
        origin, status = self.work.origin, self.student.row.get("status", "")
        if days := self.days_late:
            yield f"Late by {days} day{'s' * (days > 1)}, which costs {figure(self.penalty)}."
        if days is not None or not self.entry.submissions:
            return
        if origin.late:
            yield "Canvas marks it late."
        elif origin.platform == "moodle" and any(map(str.isdigit, status)):
            yield f"Moodle says: {status.strip(' -')}."
        if self.record.due and (origin.late or origin.platform != "canvas"):
            yield f"The download does not say when it came: if late, add its {LATE} to marks.csv."

    def _on_the_sender(self) -> Iterator[str]:
        sender = self.work.origin.sender
        if is_group_name(sender) and not self.work.group:
            yield f"{sender} looks like a group. For its members, give a roster with their groups."
        elif self.record.headings and not self.student.listed:
            yield "This name matches nobody on the roster, or several."


def grades_of(record: ClassRecord) -> list[Grade]:
    """Everyone's grade, in the order of their ids."""
    teams: dict[tuple[str, str], list[StudentRecord]] = defaultdict(list)
    grades = []
    for _, entry in sorted(record.students.items(), key=lambda item: item[0].casefold()):
        work = entry.work
        team = teams[work.group, work.digest] if work.group else []
        team.append(entry)
        grades.append(Grade(record, entry, team))
    return grades
