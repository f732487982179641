"""Enter a roster and a download into the record: who handed in what, and which attempt counts."""

import copy
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from pathlib import Path
from statistics import mode

import msgspec

from softnb.classroom.assignment import Assignment
from softnb.classroom.downloads import Parcel, open_download, read_time
from softnb.classroom.grading.copies import check_assignment, owner_of
from softnb.classroom.grading.notebook import Notebook, Refused, read_notebook
from softnb.classroom.records.folder import Folder
from softnb.classroom.records.record import (
    GRADED,
    WAITING,
    ClassRecord,
    StudentRecord,
    Submission,
    digest,
)
from softnb.classroom.roster import Roster, Student, is_test_student
from softnb.files import write_atomically

SUFFIXES = (".ipynb", ".py")
MIN_MISFITS = 3  # fewer files of another homework may well be the students' own mistakes


def enroll(record: ClassRecord, roster: Roster) -> None:
    """Make this the class. Work and marks follow a student whom it lists under another id."""
    earlier = record.students.values()
    record.students = {s.id: StudentRecord(copy.deepcopy(s)) for s in roster.students}
    record.headings, record.worksheet = roster.headings, roster.worksheet
    for entry in sorted(earlier, key=lambda entry: not entry.student.listed):
        who = entry.student
        if members := roster.group(who):
            entry.submissions = [replace(work, group=who.id) for work in entry.submissions]
            entry.student = Student(who.id)
        heirs = members or list(filter(None, [roster.find(who)]))
        for heir in heirs:
            record.students[heir.id].absorb(copy.deepcopy(entry))
        if not heirs and (entry.submissions or entry.marks):
            entry.student = replace(who, id=_free_id(record, who), listed=False)
            record.students[entry.student.id] = entry


def _free_id(record: ClassRecord, who: Student, shared: bool = False) -> str:
    """The sender's name, followed by their number if someone else has that name too."""
    taken = {student.casefold() for student in record.students}
    name = who.id
    while shared or name.casefold() in taken:
        name, shared = f"{name}_{next(iter(who.accounts.values()), 2)}", False
    return name


@dataclass
class Intake:
    """Takes one download into a folder. With `student`, all of it is that student's latest work."""

    folder: Folder
    assignment: Assignment
    source: Path
    student: str = ""

    def take(self) -> list[str]:
        """Returns warnings."""
        record, warnings = self.folder.record, []
        with open_download(self.source, record.roster(), SUFFIXES, self.folder.path) as opened:
            parcels, strays = opened
            parcels = [parcel for parcel in parcels if not _is_canvas_trial(parcel, record)]
            if not parcels:
                raise ValueError(f"{self.source} holds no submission.")
            if self.student and len({p.sender.id for p in parcels if p.origin.platform}) > 1:
                raise ValueError(f"--student: {self.source} holds the files of several students.")
            credited, misfits = self._credit(parcels), {}
            for student, own in credited.items():
                entry = record.students[student]
                for attempt in _attempts(own):
                    work = self._read(attempt)
                    misfits[student] = self._misfit(work)
                    if not self._receive(entry, work) and attempt.origin.time is None:
                        warnings.append(
                            f"{student}: this {work.file} is earlier work, so what came later "
                            "still counts. To go back to it, grade it with --student."
                        )
        wrong = list(filter(None, misfits.values()))
        if len(wrong) >= max(MIN_MISFITS, 0.75 * len(misfits)):
            raise ValueError(
                f"{self.source} is not this homework's download, so nothing was taken from it. "
                f"Of {len(misfits)} submissions, {len(wrong)} are like this: {mode(wrong)}"
            )
        self._drop_misnamed(credited)
        if strays:
            warnings.append(
                f"These files are no notebooks, and were left out: {', '.join(strays)}."
            )
        return warnings

    def _credit(self, parcels: Sequence[Parcel]) -> dict[str, list[Parcel]]:
        """Each student's parcels. Someone unknown is added to the record."""
        record, roster = self.folder.record, self.folder.record.roster()
        credited, unknown = defaultdict(list), []
        for parcel in parcels:
            if self.student:
                parcel.sender = Student(self.student)
            if members := roster.group(parcel.sender):
                parcel.group = parcel.sender.id
            elif known := roster.find(parcel.sender):
                members, known.accounts = [known], parcel.sender.accounts | known.accounts
                # An older Moodle gives each member the group's file, as `Group A-Ann Lee`.
                own = (g for g in known.groups if parcel.sender.id.startswith(f"{g}-"))
                parcel.group = next(own, "")
            elif self.student and record.headings:
                raise ValueError(f"--student: nobody on the roster is called {self.student}.")
            else:
                unknown.append(parcel)
            for member in members:
                credited[member.id].append(parcel)

        # A file under an unknown name belongs to the one it was made for, if nobody else claims it.
        owners = [self._owner(parcel, roster) for parcel in unknown]
        people = {(p.sender.id.casefold(), *p.sender.accounts.values()) for p in unknown}
        namesakes, added = Counter(name for name, *_ in people), dict[object, str]()
        for parcel, owner in zip(unknown, owners, strict=True):
            sender = parcel.sender
            if owner and owners.count(owner) == 1 and owner.id not in credited:
                owner.accounts = sender.accounts | owner.accounts
                parcel.note = f"Handed in as {sender.id}, and matched by its personal copy."
                credited[owner.id].append(parcel)
                continue
            if (person := (sender.id.casefold(), *sender.accounts.values())) not in added:
                added[person] = new = _free_id(record, sender, namesakes[person[0]] > 1)
                record.students[new] = StudentRecord(replace(sender, id=new))
            credited[added[person]].append(parcel)
        return credited

    def _owner(self, parcel: Parcel, roster: Roster) -> Student | None:
        """Whose copy this is, unless it would displace work that they handed in as themselves."""
        work = self._read(parcel)
        name = owner_of(stored_notebook(self.folder, work)) if work.stored else ""
        owner = roster.find(Student(name, accounts=parcel.sender.accounts))
        if not owner or not owner.listed:
            return None
        senders = {w.origin.sender for w in self.folder.record.students[owner.id].submissions}
        return owner if not senders or parcel.sender.id in senders else None

    def _read(self, parcel: Parcel) -> Submission:
        kinds = ([file for file in parcel.files if file.suffix == suffix] for suffix in SUFFIXES)
        found = next(filter(None, kinds), [])
        names = ", ".join(file.name for file in (found or parcel.files)[:5])
        work = Submission(names, WAITING)
        work.origin, work.group, work.matched = replace(parcel.origin), parcel.group, parcel.note
        work.source = self._place
        try:
            if not found:
                raise Refused("no notebook", f"None of these is an .ipynb or .py file: {names}.")
            if len(found) > 1:
                raise Refused("duplicate", f"There are {len(found)} notebooks; keep one: {names}.")
            notebook = read_notebook(found[0], self.folder.pictures.keep)
        except Refused as refusal:
            work.status, work.cause = refusal.args
            work.digest = work.code_digest = digest(refusal.args)
            return work
        content = msgspec.json.encode(notebook)
        work.stored = f"notebooks/{digest(content.decode())}.json"
        if not (self.folder.inner / work.stored).exists():
            write_atomically(self.folder.inner / work.stored, content)
        work.digest = digest([cell.source for cell in notebook.cells if cell.source])
        work.code_digest = digest([source for _, source in notebook.code if source])
        return work

    def _misfit(self, work: Submission) -> str:
        """Why `work` is not for this homework at all, if it is not."""
        try:
            if work.stored:
                check_assignment(self.assignment, stored_notebook(self.folder, work))
        except Refused as refusal:
            return str(refusal.args[1])
        return work.cause if work.status == "no notebook" else ""

    def _receive(self, entry: StudentRecord, work: Submission) -> bool:
        """File `work` among the student's submissions. Returns whether it is the latest."""
        works = entry.submissions
        seen = next((other for other in works if other.digest == work.digest), None)
        is_latest = bool(self.student) or not works or seen is works[-1]
        is_latest = is_latest or _is_later(work, works[-1], seen is not None)
        if seen is None:
            works.insert(len(works) - (not is_latest), work)
        elif is_latest:
            if seen is works[-1]:  # handing the same work in again makes it no later
                work.origin.time = seen.origin.time or work.origin.time
                work.origin.late &= seen.origin.late or not seen.origin.serial
            seen.origin = work.origin if work.origin.platform else seen.origin
            seen.source, seen.stored, seen.group = work.source, work.stored, work.group
            works.sort(key=lambda other: other is seen)
        return is_latest

    def _drop_misnamed(self, credited: dict[str, list[Parcel]]) -> None:
        """Remove a sender on no roster, whose one file now has a student's name, or was no work."""
        students = self.folder.record.students
        named = [students[s] for s in credited if students[s].student.listed or self.student]
        for name, entry in list(students.items()):
            if name in credited or entry.student.listed or len(entry.submissions) != 1:
                continue
            [work] = entry.submissions
            heirs = [e for e in named if e.submissions[-1].digest == work.digest]
            is_gone = work.source == self._place and not self.student
            if len(heirs) == 1 and not entry.student.differs_from(heirs[0].student):
                if is_gone or self.student:
                    heirs[0].absorb(replace(students.pop(name), submissions=[]))
            elif is_gone and work.status not in (GRADED, WAITING) and not entry.marks:
                del students[name]

    @property
    def _place(self) -> str:
        return digest(str(self.source.resolve()))


def _attempts(parcels: Sequence[Parcel]) -> list[Parcel]:
    """One student's parcels in the order of time. Those that no time tells apart become one."""
    merged: dict[datetime, Parcel] = {}
    for parcel in parcels:
        first = merged.setdefault(parcel.origin.time or datetime.max, replace(parcel, files=[]))
        first.files += parcel.files
    return [merged[time] for time in sorted(merged)]


def _is_later(work: Submission, latest: Submission, seen: bool) -> bool:
    """Unless the download says, new work is later, and so is what took the latest one's place."""
    new, old = work.origin, latest.origin
    if new.time and old.time:
        return new.time >= old.time
    if new.serial and old.serial:
        return new.serial >= old.serial
    return not seen or work.source == latest.source


def _is_canvas_trial(parcel: Parcel, record: ClassRecord) -> bool:
    from_canvas = parcel.origin.platform == "canvas" and is_test_student(parcel.sender.id)
    return from_canvas and not record.roster().find(parcel.sender)


def add_worksheet_times(record: ClassRecord) -> None:
    """Moodle's download has no times. Its worksheet has that of each student's latest file."""
    for entry in record.students.values():
        origins = [work.origin for work in entry.submissions if work.origin.platform == "moodle"]
        if origins and origins[-1].time is None:
            time = read_time(entry.student.row.get("handedin", ""))
            if time and all(origin.time is None or origin.time < time for origin in origins):
                origins[-1].time = time


def stored_notebook(folder: Folder, work: Submission) -> Notebook:
    return msgspec.json.decode((folder.inner / work.stored).read_bytes(), type=Notebook)
