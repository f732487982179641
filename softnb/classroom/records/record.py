"""What a graded folder knows. These classes are its stored format: a new field needs a default."""

import hashlib
import json
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any

from softnb.classroom.downloads import Origin
from softnb.classroom.roster import Roster, Student
from softnb.classroom.worksheet import Worksheet

FORMAT = 2
GRADED, WAITING = "graded", "waiting"


@dataclass
class TaskOutline:
    """A task, as far as marking and feedback need it."""

    points: float
    by_hand: bool
    number: str = ""  # such as "Task 2.1"
    text: str = ""
    model: str = ""
    rubric: dict[str, float] = field(default_factory=dict)


@dataclass
class Finding:
    """The automatic result on one task."""

    status: str
    title: str
    message: str = ""
    details: str = ""
    mistake: str = ""
    points: float = 0.0
    alert: str = ""  # what the instructor should hear of


@dataclass
class Submission:
    """One thing that a student handed in. The digests tell it from other work."""

    file: str = ""
    status: str = "missing"
    cause: str = "No file was handed in."  # why it is not graded
    digest: str = ""
    code_digest: str = ""
    stored: str = ""  # the file that holds its cells
    source: str = ""  # a digest of where it was last found
    origin: Origin = field(default_factory=Origin)
    group: str = ""
    matched: str = ""  # how it was told whose it is, if not by its name
    renumbered: bool = False  # it is another's copy, and was graded on the student's own numbers
    own_code: str = ""
    answers: dict[str, str] = field(default_factory=dict)  # Markdown, for marking by hand
    findings: dict[str, Finding] = field(default_factory=dict)
    errors: dict[str, str] = field(default_factory=dict)  # by cell and line
    notes: list[str] = field(default_factory=list)


@dataclass
class Mark:
    """What the instructor entered for one thing."""

    points: float | None = None
    comment: str = ""
    ticks: list[str] = field(default_factory=list)


@dataclass
class RowVersion:
    """A student's rows in the spreadsheets, as they were once written."""

    cells: dict[str, dict[str, str]]  # by file and column
    bases: dict[str, str]  # the work that each mark was then about
    taken: dict[str, str] = field(default_factory=dict)  # what has been typed there since


@dataclass
class StudentRecord:
    """Submissions run from the earliest. Marks are by task, then by the work they were for."""

    student: Student
    submissions: list[Submission] = field(default_factory=list)
    marks: dict[str, dict[str, Mark]] = field(default_factory=dict)
    versions: dict[str, RowVersion] = field(default_factory=dict)

    @property
    def work(self) -> Submission:
        """The submission that counts: the latest that could be graded."""
        graded = [work for work in self.submissions if work.status == GRADED]
        return (graded or self.submissions or [Submission()])[-1]

    def absorb(self, other: "StudentRecord") -> None:
        """Take over what was kept for the same student under another name."""
        self.student.accounts = other.student.accounts | self.student.accounts
        others = {work.digest for work in other.submissions}
        self.submissions = [w for w in self.submissions if w.digest not in others]
        self.submissions += other.submissions
        self.versions = other.versions | self.versions
        for name, marks in other.marks.items():
            self.marks[name] = marks | self.marks.get(name, {})


@dataclass
class SimilarPair:
    """Two students whose code, or whose answers to a task, have much in common."""

    students: tuple[str, str]
    task: str  # empty for code
    share: float


@dataclass
class ClassRecord:
    """One homework of one class."""

    name: str
    title: str = ""
    questions: dict[str, TaskOutline] = field(default_factory=dict)
    students: dict[str, StudentRecord] = field(default_factory=dict)
    headings: list[str] = field(default_factory=list)  # of the roster, if there was one
    worksheet: Worksheet | None = None
    due: datetime | None = None
    penalty: float = 0.0  # percent of the points on offer, for each day begun
    timeout: float | None = None  # seconds, if the instructor has set them
    similar: list[SimilarPair] = field(default_factory=list)
    format: int = FORMAT

    def roster(self) -> Roster:
        """Everyone who is known so far."""
        return Roster([s.student for s in self.students.values()], self.headings, self.worksheet)

    @property
    def most(self) -> dict[str, float]:
        """The points on offer: for each task, automatically (`score`), and in all (`total`)."""
        points = {name: question.points for name, question in self.questions.items()}
        automatic = sum(q.points for q in self.questions.values() if not q.by_hand)
        return points | {"score": round(automatic, 6), "total": round(sum(points.values()), 6)}


def digest(value: Any) -> str:
    """A short fingerprint of anything that JSON can hold."""
    return hashlib.sha256(json.dumps(value, sort_keys=True).encode()).hexdigest()[:20]
