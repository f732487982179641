"""A graded folder on disk: its record, and every file that is written from it."""

import contextlib
import copy
import re
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

import msgspec
from filelock import FileLock

from softnb.classroom.records import exports, pages, upgrade
from softnb.classroom.records.grades import Grade, grades_of
from softnb.classroom.records.markup import Pictures
from softnb.classroom.records.record import FORMAT, ClassRecord
from softnb.classroom.records.sheets import GRADES, MARKS, Sheets
from softnb.classroom.roster import file_name
from softnb.data.cells import csv_bytes
from softnb.files import write_atomically

_NOT_GRADED = "{} is no graded folder: `softnb grade --out` makes one."


class Folder:
    """The record, with what was typed into the spreadsheets since it was saved.

    `blank` is the record to start from where there is none, and names the homework to expect.
    """

    def __init__(self, path: Path, blank: ClassRecord | None = None) -> None:
        self.path, self.inner = path, path / ".softnb"
        self.pictures = Pictures(self.inner / "pictures")
        self.record = self._load(blank)
        if blank and blank.name != self.record.name:
            raise ValueError(
                f"{path} holds the grades of {self.record.name}. Choose another --out."
            )
        for name, question in blank.questions.items() if blank else ():
            self.record.questions.setdefault(name, question)
        self.sheets = Sheets(path, self.record)
        self.sheets.take()
        self._before = set(self.record.students)

    def _load(self, blank: ClassRecord | None) -> ClassRecord:
        saved = self.inner / "record.json"
        if saved.exists():
            try:
                record = msgspec.json.decode(saved.read_bytes(), type=ClassRecord)
            except msgspec.DecodeError as error:
                raise ValueError(f"{saved} is damaged, or from a later softnb: {error}.") from None
            if record.format > FORMAT:
                raise ValueError(f"{self.path} has format {record.format}. Update softnb.")
            return record
        if (self.inner / GRADES).exists():
            return upgrade.read_format_1(self.path, blank)
        if blank is None:
            raise ValueError(_NOT_GRADED.format(self.path))
        if (self.path / GRADES).exists():
            raise ValueError(
                f"{self.path / GRADES} was not written by softnb. Choose another --out."
            )
        return copy.deepcopy(blank)

    def save(self) -> tuple[list[Grade], list[str]]:
        """Save the record, then write every file from it. Returns the grades and any warnings."""
        self.sheets.take()
        for gone in self._before - self.record.students.keys():
            self.sheets.forget(gone)
            (self.path / f"feedback/{file_name(gone)}.html").unlink(missing_ok=True)
            (self.path / f"gradescope/{file_name(gone)}/results.json").unlink(missing_ok=True)
        grades = grades_of(self.record)
        tables = self.sheets.tables(grades)
        warnings = self.warnings(grades)
        self._write({".softnb/record.json": msgspec.json.encode(self.record)})

        feedback = {grade.student.id: pages.feedback(grade, self.pictures) for grade in grades}
        files = {"report.html": pages.report(self.record, grades, warnings, self.pictures)}
        for grade in grades:
            name = file_name(grade.student.id)
            files[f"feedback/{name}.html"] = feedback[grade.student.id]
            files[f"gradescope/{name}/results.json"] = exports.gradescope(grade)
        files |= exports.feedback_zips(grades, feedback, self.pictures)
        files |= {
            n: csv_bytes(rows) for n, rows in (exports.tables(self.record, grades) | tables).items()
        }
        self._write(files)
        return grades, warnings

    def _write(self, files: Mapping[str, bytes]) -> None:
        for name, content in files.items():
            path = self.path / name
            if path.exists() and path.read_bytes() == content:
                continue
            try:
                write_atomically(path, content)
            except PermissionError:
                raise OSError(f"{path} cannot be written. If it is open, close it.") from None

    def warnings(self, grades: Sequence[Grade]) -> list[str]:
        """What concerns the class as a whole."""
        warnings = self.sheets.unused()
        for saved_as in sorted(self.path.glob("*")):
            if re.fullmatch(r"(marks|grades)\b.*\.(xlsx?|ods|numbers)", saved_as.name):
                warnings.append(f"{saved_as.name} is not read. Save your marks as {MARKS}.")
        unsure = any("moodle" in g.student.accounts and not g.participant for g in grades)
        if unsure and not self.record.worksheet:
            warnings.append(
                "moodle.csv names no participant, since the download does not say whether its "
                "numbers are students' or groups'. Give Moodle's grading worksheet as --roster."
            )
        if waiting := sum(len(grade.unmarked) for grade in grades):
            warnings.append(
                f"Answers still to mark, with `softnb mark`: {waiting}. They count as 0."
            )
        if fixed := [g.student.id for g in grades if {"score", "total"} & g.marks.keys()]:
            warnings.append(f"{MARKS} overrules the sum of the tasks for {', '.join(fixed)}.")
        return warnings


@contextlib.contextmanager
def locked(path: Path, blank: ClassRecord | None = None) -> Iterator[Folder]:
    """The folder at `path`, which no other command or page changes until the block ends."""
    if blank is None and not (path / ".softnb").is_dir():
        raise ValueError(_NOT_GRADED.format(path))
    with FileLock(path / ".softnb" / "lock"):
        yield Folder(path, blank)
