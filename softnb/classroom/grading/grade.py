"""`softnb grade`: enter a download into the record, and grade the work that counts."""

from collections.abc import Mapping, Sequence
from datetime import datetime
from pathlib import Path

from joblib import cpu_count

from softnb.classroom.assignment import Assignment, load
from softnb.classroom.grading import copies, intake, sandbox
from softnb.classroom.grading.answers import own_code, written_answers
from softnb.classroom.grading.batch import examine_all
from softnb.classroom.grading.examine import Examination, Job
from softnb.classroom.grading.notebook import Notebook, Refused, from_cells
from softnb.classroom.grading.questions import outline
from softnb.classroom.grading.similar import similar_pairs
from softnb.classroom.handout import Handout
from softnb.classroom.records import upgrade
from softnb.classroom.records.folder import Folder, locked
from softnb.classroom.records.grades import Grade, basis
from softnb.classroom.records.markup import Pictures
from softnb.classroom.records.record import GRADED, WAITING, ClassRecord, StudentRecord, Submission
from softnb.classroom.roster import Roster, Student, read_roster


def grade(
    master: Path,
    submissions: Path | None,
    out: Path,
    roster: Path | None = None,
    *,
    student: str = "",
    forget: Sequence[str] = (),
    due: datetime | None = None,
    penalty: float | None = None,
    sandboxed: bool = True,
    jobs: int | None = None,
    timeout: float | None = None,
) -> tuple[list[Grade], list[str]]:
    """Bring the folder `out` up to date. Returns everyone's grade, and any warnings."""
    if jobs is not None and jobs < 1 or timeout is not None and not 0 < timeout <= 86400:
        raise ValueError("--jobs and --timeout must be above 0, and --timeout at most a day.")
    if out.is_file() or submissions and out.resolve() == submissions.resolve():
        raise ValueError("--out must be a folder, and not that of the submissions.")
    if not submissions and (student or not (out / ".softnb").exists()):
        raise ValueError("name the submissions: a download, a folder or a file.")
    if sandboxed and (problem := sandbox.problem()):
        raise ValueError(problem)
    listed, assignment = read_roster(roster) if roster else None, load(master)
    blank = outline(assignment, Pictures(out / ".softnb/pictures"))

    # What came in is saved first. The folder is not locked while it is run, so marking can go on.
    with locked(out, blank) as folder:
        _set_deadline(folder.record, due, penalty)
        _forget(folder.record, forget)
        folder.record.timeout = timeout = timeout or folder.record.timeout
        folder.record.similar = []
        if listed:
            intake.enroll(folder.record, listed)
        warnings = []
        if submissions:
            warnings = intake.Intake(folder, assignment, submissions, student).take()
        if listed and listed.worksheet:
            intake.add_worksheet_times(folder.record)
        grader = Grader(assignment)
        todo = grader.prepare(folder)
        folder.save()

    named = filter(None, (master, submissions, roster))
    private = (
        [out, *(p if p.is_dir() else p.resolve().parent for p in named)] if sandboxed else None
    )
    saved, processes = out / ".softnb/results", jobs or min(cpu_count(), 8)
    results = examine_all(assignment, todo, saved, private, processes, timeout)

    with locked(out, blank) as folder:
        folder.record.title, folder.record.questions = blank.title, blank.questions
        grader.enter(folder, results)
        grades, more = folder.save()
    if old := sum(grade.work.digest == upgrade.UNKNOWN for grade in grades):
        more.append(f"{old} results of softnb 0.1.0 stand until their files are graded again.")
    return grades, warnings + more


def _set_deadline(record: ClassRecord, due: datetime | None, penalty: float | None) -> None:
    record.due = due or record.due
    record.penalty = record.penalty if penalty is None else penalty
    if not 0 <= record.penalty <= 100 or record.penalty and not record.due:
        raise ValueError("--penalty is a percentage from 0 to 100, and needs --due.")


def _forget(record: ClassRecord, names: Sequence[str]) -> None:
    for name in names:
        if (who := record.roster().find(Student(name))) is None:
            raise ValueError(f"--forget: nobody is called {name}.")
        if Grade(record, record.students[who.id], []).marks:
            raise ValueError(f"--forget: {who.id} has marks by hand. Take them back first.")
        del record.students[who.id]


class Grader:
    """Finds each student's latest work that can be graded, and later enters its results."""

    def __init__(self, assignment: Assignment) -> None:
        self.assignment, self.released = assignment, from_cells(Handout(assignment).cells)
        self.tasks = assignment.master.tasks
        self.owners: dict[tuple[str, str], str] = {}  # by student and digest

    def prepare(self, folder: Folder) -> dict[tuple[str, str], Job]:
        """What there is to run, by student and digest."""
        roster, todo = folder.record.roster(), {}
        for student, entry in folder.record.students.items():
            for work in reversed(entry.submissions):
                if work.stored:
                    notebook = intake.stored_notebook(folder, work)
                    work.notes, work.renumbered = [], False
                    try:
                        todo[student, work.digest] = self._job(notebook, entry, work, roster)
                    except Refused as refusal:
                        (work.status, work.cause), work.findings = refusal.args, {}
                        continue
                    self._read_answers(folder.record, entry, work, notebook)
                    self.owners[student, work.digest] = copies.owner_of(notebook)
                if work.status in (GRADED, WAITING):
                    break
        return todo

    def _job(
        self, notebook: Notebook, entry: StudentRecord, work: Submission, roster: Roster
    ) -> Job:
        copies.check_assignment(self.assignment, notebook)
        choices = copies.numbers_of(self.assignment, notebook, entry.student, work, roster)
        if work.status != GRADED:
            work.status, work.cause = WAITING, "It is not graded yet: run the command again."
        blank = from_cells(Handout(self.assignment, numbers=choices[0]).cells).code
        return Job(notebook.code, notebook.counts, blank, list(map(self.assignment.keys, choices)))

    def _read_answers(
        self, record: ClassRecord, entry: StudentRecord, work: Submission, notebook: Notebook
    ) -> None:
        names = [name for name, task in self.tasks.items() if task.kind == "written"]
        answers, astray = written_answers(notebook, names, self.released)
        _set_answers(record, entry, work, answers)
        work.notes += [f"{name}: its place is empty, so other text is shown." for name in astray]
        work.own_code = own_code(notebook, self.released)

    def enter(self, folder: Folder, results: Mapping[tuple[str, str], Examination]) -> None:
        """Put the results into the record, and compare the students' work."""
        record, owned = folder.record, []
        for student, entry in record.students.items():
            for work in list(entry.submissions):
                if result := results.get((student, work.digest)):
                    work.status, work.cause = GRADED, ""
                    work.findings, work.errors = result.findings, result.errors
                    drawn = {n: folder.pictures.shown(n, png) for n, png in result.pictures.items()}
                    _set_answers(record, entry, work, drawn)
                    owned.append((entry, self.owners[student, work.digest]))
                upgrade.recognize(entry, work)
                work.findings = {n: f for n, f in work.findings.items() if n in self.tasks}
                work.answers = {n: text for n, text in work.answers.items() if n in self.tasks}
        if any(given.vary for given in self.assignment.master.givens):
            copies.note_copies(record, owned)
        solutions = own_code(from_cells(self.assignment.cells), self.released)
        record.similar = similar_pairs(record, solutions)


def _set_answers(
    record: ClassRecord, entry: StudentRecord, work: Submission, answers: Mapping[str, str]
) -> None:
    """An answer that has a mark stays as it was read, whatever becomes of the master."""
    for name, answer in answers.items():
        if not (work.answers.get(name) and basis(record, work, name) in entry.marks.get(name, {})):
            work.answers[name] = answer
