"""marks.csv and grades.csv: written from the record, and read for what was typed into them.

Each row names its version. So only the cells that were changed are taken, and for the work that the
row then showed, however long the spreadsheet was left open.
"""

import secrets
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from softnb.classroom.records.grades import EXTENSION, LATE, OVERALL, Grade, figure, grades_of
from softnb.classroom.records.record import ClassRecord, Mark, RowVersion
from softnb.classroom.records.spreadsheet import Row, Sheet, as_column, as_label, as_number, is_same
from softnb.classroom.roster import Student

MARKS, GRADES, VERSION = "marks.csv", "grades.csv", "row_version"
_NOT_MARKS = ["", "student", "status", "max_score", "max_total", "late_penalty", VERSION]


def _cell(mark: Mark, is_comment: bool) -> str:
    return mark.comment if is_comment else figure(mark.points)


def mark_columns(record: ClassRecord) -> dict[str, tuple[str, bool]]:
    """For each column of marks.csv, the mark that it shows, and whether it is its comment."""
    comments = {f"{name}_comment": (name, True) for name in record.questions}
    return comments | {name: (name, name == "comment") for name in [*record.questions, *OVERALL]}


def marks_row(grade: Grade) -> Row:
    columns = mark_columns(grade.record).items()
    return {title: _cell(grade.mark(name), is_comment) for title, (name, is_comment) in columns}


def grades_row(grade: Grade) -> Row:
    most = grade.record.most
    points = {"score": grade.score, "max_score": most["score"]}
    points |= {name: grade.points(name) for name in grade.record.questions}
    points |= {"total": grade.total, "max_total": most["total"]}
    row = {"student": grade.student.id, "status": grade.work.status}
    row |= {title: figure(amount) for title, amount in points.items()}
    row["note"] = " ".join(grade.notes)
    return row | ({"late_penalty": figure(grade.penalty)} if grade.record.due else {})


def version_of(grade: Grade) -> str:
    """The name of the version that the student's rows have now. The record remembers it."""
    rows = {MARKS: marks_row(grade), GRADES: grades_row(grade)}
    cells = {file: {as_column(c): t for c, t in row.items() if t} for file, row in rows.items()}
    now, versions = RowVersion(cells, grade.bases), grade.entry.versions
    if list(versions.values())[-1:] != [now]:
        versions[f"v{secrets.token_hex(4)}"] = now
    return next(reversed(versions))


def _typed(file: str, row: Row, versions: Mapping[str, RowVersion]) -> tuple[RowVersion, Row]:
    """The version that `row` started as, and the cells that were typed in and not yet taken."""
    if version := versions.get(row.get(VERSION, "")):
        taken = version.taken
        if file == MARKS:  # deleting a column takes its marks back
            row = dict.fromkeys(version.cells[file], "") | row
    else:  # A row that was made elsewhere takes no mark back, and gives none twice.
        *_, version = versions.values()
        taken = {key: text for older in versions.values() for key, text in older.taken.items()}
        row = {column: text for column, text in row.items() if text}
    shown = version.cells[file]
    typed = {
        c: t for c, t in row.items() if c not in _NOT_MARKS and not is_same(t, shown.get(c, ""))
    }
    if file == GRADES and "note" in typed:  # the grader's own note is not for students
        typed["comment"] = typed.pop("note").replace(shown.get("note", ""), "").strip()
    last = {c: taken[key] for c in typed if (key := f"{file} {c}") in taken}
    return version, {c: t for c, t in typed.items() if c not in last or not is_same(t, last[c])}


class Sheets:
    """The two spreadsheets of a graded folder, as they are on disk."""

    def __init__(self, out: Path, record: ClassRecord) -> None:
        self.record = record
        self.columns = {as_column(title): what for title, what in mark_columns(record).items()}
        by_hand = [name for name, question in record.questions.items() if question.by_hand]
        self.marks = Sheet(out / MARKS, [*by_hand, "comment"])
        grades = Sheet(out / GRADES)
        self.unread = [(sheet, label) for sheet in (self.marks, grades) for label in sheet.places]

    def take(self) -> None:
        """Enter what was typed into the record. The rows of unknown students stay unread."""
        roster, grades = self.record.roster(), {g.student.id: g for g in grades_of(self.record)}
        labels = {as_label(s).lstrip("0"): s for s in grades if s.isdigit()}  # 007 is saved as 7
        labels |= {as_label(student): student for student in grades}
        for grade in grades.values():
            if not grade.entry.versions:
                version_of(grade)
        faults: list[str] = []
        for sheet, label in list(self.unread):
            found = None if label in labels else roster.find(Student(label))
            if student := found.id if found else labels.get(label):
                faults += self._take_row(sheet, sheet.places[label], grades[student])
                self.unread.remove((sheet, label))
                if sheet is self.marks and label != as_label(student):
                    self._rename(label, student)
        if faults:
            raise ValueError("\n".join(faults))

    def forget(self, student: str) -> None:
        """Remove the row of an id that has left the record, or pass it on to the new one."""
        if (label := as_label(student)) in self.marks.places:
            heir = self.record.roster().find(Student(student))
            self._rename(label, heir.id if heir else student)

    def _rename(self, label: str, student: str) -> None:
        if as_label(student) in self.marks.places:
            self.marks.drop(label)
        else:
            self.marks.places[as_label(student)] = self.marks.places.pop(label)

    def _take_row(self, sheet: Sheet, n: int, grade: Grade) -> Iterator[str]:
        """Enter the row's marks, and yield what is wrong with each that cannot be entered."""
        file, where = sheet.path.name, f"{sheet.path}, row {n + 1}"
        version, typed = _typed(file, sheet.row(n), grade.entry.versions)
        for column, text in typed.items():
            key = f"{file} {column}"
            if file == GRADES and (not text or self._adds_up(sheet.row(n), column)):
                continue
            if column not in self.columns:
                self.marks.put(grade.student.id, {column: text} if file == GRADES else {})
                continue
            name, is_comment = self.columns[column]
            marks = grade.entry.marks.setdefault(name, {})
            about = (grade.bases | version.bases)[name]
            mark = marks.pop(about, Mark())
            now, was = _cell(mark, is_comment), version.cells[MARKS].get(column, "")
            if now and not is_same(now, text) and not is_same(now, version.taken.get(key, was)):
                yield (
                    f"{where}: {grade.student.id}'s {column} is {text or 'empty'}, but elsewhere "
                    f"it was set to {now} meanwhile. Make them agree, and change it afterward."
                )
            elif is_comment:
                mark = replace(mark, comment=text)
            elif not is_same(text, now):
                most = 1000 if name in (LATE, EXTENSION) else self.record.most[name]
                if text and not 0 <= as_number(text) <= most:
                    yield f"{where}: {name} is '{text}', but must be a number from 0 to {most:g}."
                mark = Mark(as_number(text) if text else None, mark.comment)
            marks[about], version.taken[key] = mark, text

    def _adds_up(self, row: Row, column: str) -> bool:
        """Whether a `score` or `total` was only brought up to date, and not overruled."""
        names = [n for n, q in self.record.questions.items() if column == "total" or not q.by_hand]
        parts = [as_number(row[name]) for name in map(as_column, names) if row.get(name)]
        penalty = as_number(row.get("late_penalty") or "0") if column == "total" else 0
        if column not in ("score", "total") or not parts:
            return False
        return any(abs(sum(parts) - less - as_number(row[column])) < 1e-6 for less in (0, penalty))

    def tables(self, grades: Sequence[Grade]) -> dict[str, list[list[str]]]:
        """The rows that both files should have now."""
        table = []
        for grade in grades:
            version = {VERSION: version_of(grade)}
            self.marks.put(grade.student.id, marks_row(grade) | version)
            table.append(grades_row(grade) | version)
        rows = [list(row) for row in table[:1]] + [list(row.values()) for row in table]
        return {MARKS: self.marks.filled(), GRADES: rows or [["student"]]}

    def unused(self) -> list[str]:
        """A warning for each row and column of marks.csv that counts for nothing."""
        known = {*_NOT_MARKS, *map(as_column, mark_columns(self.record))}
        unused = [f"the column {column}" for column in self.marks.columns if column not in known]
        for sheet, label in self.unread:
            row = sheet.row(sheet.places[label])
            if sheet is self.marks and any(row[c] for c in row if c not in _NOT_MARKS):
                unused.append(f"the row of {label}")
        return [f"{MARKS}: {what} is kept, but not counted." for what in unused]
