"""`softnb release`: try the students' copies of masters, and write them."""

import json
import re
import tempfile
import textwrap
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import nbformat

from softnb.classroom import stubs
from softnb.classroom.assignment import Assignment, load, run_cell
from softnb.classroom.grading.notebook import MAX_TEXT
from softnb.classroom.handout import ClassHandout, Handout
from softnb.classroom.ipynb import Cell, file_digest, is_untouched
from softnb.classroom.roster import file_name, read_roster
from softnb.files import write_atomically
from softnb.practice import keys
from softnb.practice.attempt import attempt

_DECLARE = "Put it beside the master, and list it in `Master(files=[...])`."
_FULL_PATH = re.compile(r"""["']((?:/|~/|[A-Z]:[\\/])[^"'\n]{1,200})["']""")


def copies(
    masters: Sequence[Path], out: Path, roster: Path | None = None, one_notebook: bool = False
) -> dict[Path, bytes]:
    """Each file to release. A folder among `masters` stands for the notebooks in it."""
    students = [student.id for student in read_roster(roster).students] if roster else []
    paths = [p for m in masters for p in (sorted(m.glob("*.ipynb")) if m.is_dir() else [m])]
    if not paths:
        raise ValueError(f"{masters[0]} holds no notebook.")
    if len({path.name.casefold() for path in paths}) < len(paths):
        raise ValueError("two masters have the same file name, so their copies would too.")
    files: dict[Path, bytes] = {}
    for path in paths:
        assignment = load(path)
        try_copy(assignment, "a student" if students or one_notebook else "")
        handouts = {out / file_name(student): Handout(assignment, student) for student in students}
        if one_notebook or not students:
            handouts = {
                out: ClassHandout(assignment, students) if one_notebook else Handout(assignment)
            }
        for folder, handout in handouts.items():
            if sum(len(cell["source"]) for cell in handout.cells) > 0.8 * MAX_TEXT:
                raise ValueError(f"{path}: a copy is too large. Leave out cases, or the roster.")
            files[folder / path.name] = f"{nbformat.writes(handout.notebook)}\n".encode()
            for name, content in assignment.master.files.items():
                if files.setdefault(folder / name, content) != content:
                    raise ValueError(f"two different files would both be {folder / name}.")
    return files


def try_copy(assignment: Assignment, student: str = "") -> None:
    """Refuse a master whose copy would crash or hold an answer, or could not be solved."""
    path, copy = assignment.path, Handout(assignment, student).cells
    originals = {cell.get("id", f"cell-{i}"): cell for i, cell in enumerate(assignment.cells)}
    solutions = {name: cell for name, cell in originals.items() if stubs.has_marks(cell["source"])}
    solved = [solutions.get(cell["id"], cell) for cell in copy]
    code = "\n".join(cell["source"] for cell in solved if cell["cell_type"] == "code")
    for text in _FULL_PATH.findall(code):
        if Path(text).expanduser().is_file():
            raise ValueError(f"{path} reads {text}, which students lack. {_DECLARE}")
    names, errors = _run_alone(assignment, copy)
    answers, errors_when_solved = _run_alone(assignment, solved)
    for cell, error in errors + errors_when_solved:
        if isinstance(error, OSError | ImportError):
            cause = str(error).rstrip(".")
            raise ValueError(f"{path} needs a file that students lack: {cause}. {_DECLARE}")
        if (cell, error) in errors:
            raise ValueError(
                f"{path}: the unattempted copy stops with {error!r} in this cell:\n"
                f"{textwrap.indent(cell['source'][:400], '    ')}\n"
                'Put what needs an answer under `if hw.solved("name"):`.'
            )
    _check_blanks(assignment, copy, names)
    for name, task in assignment.master.tasks.items():
        can_tell = task.kind == "value" and not errors_when_solved
        if can_tell and not keys.verdict(task.key, attempt(answers.get(name), task.exercise.cases)):
            raise ValueError(
                f"{path}: in a student's copy, your solution gives another {name}. It needs a "
                "fixed seed, and must not rest on numbers that vary or on a cell that they lack."
            )


def _check_blanks(assignment: Assignment, copy: Sequence[Cell], names: dict[str, Any]) -> None:
    texts = (cell["source"] for cell in copy if stubs.PLACEHOLDER in cell["source"])
    asked = {name for text in texts for name in stubs.HEADING.findall(text)}
    for name, task in assignment.master.tasks.items():
        if task.kind == "written":
            blank, fix = name in asked, f"a text cell that starts with **Answer `{name}`:** and"
        else:
            outcomes = attempt(names.get(name), task.exercise.cases)
            blank, fix = all(outcome.blank for outcome in outcomes), "a cell that"
        if not blank:
            raise ValueError(
                f"{assignment.path}: the copy does not leave {name} blank. It needs {fix} has "
                "the answer between ### BEGIN SOLUTION and ### END SOLUTION."
            )


def _run_alone(
    assignment: Assignment, cells: Sequence[Cell]
) -> tuple[dict[str, Any], list[tuple[Cell, Exception]]]:
    """Run cells where there are only the declared files. Returns their names and their errors."""
    names, errors = dict[str, Any](), []
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        for name, content in assignment.master.files.items():
            write_atomically(Path(folder, name), content)
        for cell in cells:
            try:
                run_cell(cell, names, Path(folder))
            except Exception as error:
                errors.append((cell, error))
    return names, errors


def stale(files: dict[Path, bytes]) -> list[Path]:
    """Those of `files` that are missing on disk, or differ there."""
    return [
        path
        for path, content in files.items()
        if not path.exists() or _unix(path.read_bytes()) != _unix(content)
    ]


def _unix(content: bytes) -> bytes:
    return content.replace(b"\r\n", b"\n")


def release(
    masters: Sequence[Path], out: Path, roster: Path | None = None, one_notebook: bool = False
) -> list[Path]:
    """Write the copies that are not up to date, and list them. Nobody's work is overwritten."""
    files = copies(masters, out, roster, one_notebook)
    changed = stale(files)
    untouched = {p for path in files if path.suffix == ".ipynb" for p in _replaceable(path)}
    if edited := [path for path in changed if path.exists() and path not in untouched]:
        raise ValueError(
            f"{edited[0]} is not an untouched student copy, so nothing was written. "
            "Move it away, or choose another --out."
        )
    for path in changed:
        write_atomically(path, files[path])
    return changed


def _replaceable(path: Path) -> list[Path]:
    """An untouched copy at `path`, and the files that are still as they were released with it."""
    if not (path.exists() and is_untouched(path.read_bytes())):
        return []
    marks = json.loads(path.read_bytes())["metadata"]["softnb"].get("files", {})
    beside = {path.parent / name: mark for name, mark in marks.items()}
    return [path, *(p for p in beside if p.exists() and file_digest(p.read_bytes()) == beside[p])]
