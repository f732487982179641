"""`softnb gradebook`: the graded folders of a term, joined into one grade for each student."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from softnb.classroom.records.folder import locked
from softnb.classroom.records.grades import Grade, figure, grades_of
from softnb.classroom.records.record import ClassRecord
from softnb.classroom.roster import Roster, Student
from softnb.data.cells import read_cells, write_csv

TERM = "term_percent"


def gradebook(
    folders: Sequence[Path], out: Path, weights: Sequence[float] = (), drop: int = 0
) -> list[str]:
    """Write the term's grades to `out`. Returns a line on each student who needs a look."""
    folders = [path for path in folders if path.resolve() != out.resolve()]  # as `*` lists it
    weights = weights or [1] * len(folders)
    if len(weights) != len(folders) or not all(0 < weight < math.inf for weight in weights):
        raise ValueError(f"--weights needs {len(folders)} numbers above 0, one for each folder.")
    if not 0 <= drop < len(folders):
        raise ValueError(
            f"--drop must be 0 or more, and below the number of folders, {len(folders)}."
        )
    if out.exists() and not any(TERM in row for row in read_cells(out)[:1]):
        raise ValueError(f"{out} is not an earlier gradebook. Choose another --out.")
    records = []
    for path in folders:
        with locked(path) as folder:
            records.append(folder.record)
    names = [record.name for record in records]
    if twice := [name for name in names if names.count(name) > 1]:
        raise ValueError(f"two of the folders hold {twice[0]}.")

    rows = []
    for student, grades in _join(records):
        shares = {
            r.name: (grades[r.name].total or 0) / r.most["total"] if r.name in grades else 0
            for r in records
        }
        weighted = dict(zip(names, weights, strict=True))
        dropped = sorted(names, key=lambda name: (shares[name], -weighted[name]))[:drop]
        kept = {name: weight for name, weight in weighted.items() if name not in dropped}
        term = sum(shares[name] * weight for name, weight in kept.items()) / sum(kept.values())
        percents = [figure(round(100 * share, 2)) for share in (*shares.values(), term)]
        notes = " ".join(_notes(names, grades))
        rows.append([student.id, student.name, *percents, " ".join(dropped), notes])
    write_csv(out, [["student", "name", *names, TERM, "dropped", "note"], *rows])
    return [f"{row[0]}: {row[-1]}" for row in rows if row[-1]]


def _join(records: Sequence[ClassRecord]) -> list[tuple[Student, dict[str, Grade]]]:
    """Each student's grades by homework, under whichever of their names each folder has."""
    people: list[tuple[Student, dict[str, Grade]]] = []
    for record in sorted(records, key=lambda record: not record.headings):
        roster = Roster([student for student, _ in people])
        known = {id(student): grades for student, grades in people}
        for grade in grades_of(record):
            # Moodle numbers the participants anew in each assignment.
            accounts = {k: v for k, v in grade.student.accounts.items() if k != "moodle"}
            row = {k: v for k, v in grade.student.row.items() if k != "identifier"}
            who = replace(grade.student, accounts=accounts, row=row, groups=[])
            if (found := roster.find(who)) and record.name not in known[id(found)]:
                known[id(found)][record.name] = grade
            else:
                people.append((who, {record.name: grade}))
    return sorted(people, key=lambda person: person[0].id.casefold())


def _notes(names: Sequence[str], grades: dict[str, Grade]) -> Iterator[str]:
    for name in names:
        if name not in grades:
            yield f"Not found in {name}, which counts as 0."
        elif grades[name].total is None:
            yield f"{name} counts as 0: {grades[name].work.status}."
        elif grades[name].unmarked:
            yield f"{name} is not fully marked."
