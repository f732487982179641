"""Run a master notebook, and keep what it declares."""

import ast
import contextlib
import io
import linecache
import sys
import warnings
import zlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import matplotlib

from softnb.classroom import stubs
from softnb.classroom.ipynb import Cell, parse_notebook
from softnb.classroom.master import Master
from softnb.classroom.tasks import Given, Numbers, Task
from softnb.practice import keys
from softnb.practice.attempt import attempt


@dataclass(frozen=True)
class Assignment:
    """A master that has been run."""

    path: Path
    cells: list[Cell]
    master: Master
    setup: int  # the cell that makes `hw`
    declared: dict[int, list[Task | Given]]  # by cell

    def numbers(self, student: str = "") -> list[Numbers]:
        """The student's numbers for each `hw.given`; without a student, the common ones."""
        return [given.numbers(student) for given in self.master.givens]

    def keys(self, numbers: Sequence[Numbers]) -> dict[str, keys.Key]:
        """Each task's key, for a student who has these numbers."""
        pairs = zip(self.master.givens, numbers, strict=True)
        own = {name: key for given, drawn in pairs for name, key in given.keys_for(drawn).items()}
        return {name: own.get(name) or task.key for name, task in self.master.tasks.items()}


def load(path: Path) -> Assignment:
    """Run the master at `path`, here and unconfined: it is the instructor's own code."""
    cells = parse_notebook(path, path.read_bytes())["cells"]
    if not any("Master(" in cell["source"] for cell in cells):
        raise ValueError(f'{path} is not a master: no cell says `hw = Master("name")`.')
    names: dict[str, Any] = {}
    declared: dict[int, list[Task | Given]] = {}
    master, setup = None, 0
    for i, cell in enumerate(cells):
        with blame(path, i):
            run_cell(cell, names, path.parent)
            if master is None and isinstance(names.get("hw"), Master):
                master, setup = names["hw"], i
            if master and (new := master.declared[sum(map(len, declared.values())) :]):
                if stubs.has_marks(cell["source"]):
                    raise ValueError("a solution and its `hw.` call need a cell each.")
                declared[i] = new
    if master is None or not master.tasks:
        raise ValueError(f"{path} declares no task on a Master called `hw`.")
    tasks = [item.name.casefold() for item in master.declared if isinstance(item, Task)]
    if twice := [name for name in tasks if tasks.count(name) > 1]:
        raise ValueError(f"{path}: two tasks are called {twice[0]}, letter case aside.")
    assignment = Assignment(path, cells, master, setup, declared)
    for name, key in assignment.keys(assignment.numbers()).items():
        outcomes = attempt(names.get(name, ...), keys.cases_of(key))
        if not master.tasks[name].by_hand and not keys.verdict(key, outcomes):
            raise ValueError(f"{path}: at the end, {name} does not hold the right answer.")
    return assignment


def imports(source: str) -> str:
    """The import statements of a cell that students need too."""
    nodes = ast.parse(stubs.without_magics(source)).body
    lines = (ast.unparse(node) for node in nodes if isinstance(node, ast.Import | ast.ImportFrom))
    return "\n".join(line for line in lines if "softnb.classroom" not in line)


def run_cell(cell: Cell, names: dict[str, Any], folder: Path) -> None:
    """Run a code cell quietly in `folder`. Its source stays on hand, for solutions with steps."""
    if cell["cell_type"] != "code":
        return
    source = stubs.without_magics(cell["source"])
    label = f"<cell {zlib.crc32(source.encode())}>"
    linecache.cache[label] = (len(source), None, source.splitlines(True), label)
    matplotlib.use("agg")
    names.setdefault("display", print)
    names.setdefault("__name__", "__main__")
    with (
        _importing_from(folder.resolve()),
        contextlib.chdir(folder),
        contextlib.redirect_stdout(io.StringIO()),
        contextlib.redirect_stderr(io.StringIO()),
        warnings.catch_warnings(action="ignore"),
    ):
        exec(compile(source, label, "exec"), names)
    if pyplot := sys.modules.get("matplotlib.pyplot"):
        pyplot.close("all")


@contextlib.contextmanager
def _importing_from(folder: Path) -> Iterator[None]:
    """Modules in `folder` can be imported, as in a notebook, and are forgotten afterward."""
    known = set(sys.modules)
    sys.path.append(str(folder))
    try:
        yield
    finally:
        sys.path.remove(str(folder))
        for name in sys.modules.keys() - known:
            if Path(getattr(sys.modules[name], "__file__", None) or "").parent == folder:
                del sys.modules[name]


@contextlib.contextmanager
def blame(path: Path, i: int) -> Iterator[None]:
    """Say in which cell of the master an error arose."""
    try:
        yield
    except Exception as error:
        cause = str(error) if type(error) is ValueError else f"{type(error).__name__}: {error}"
        raise ValueError(f"{path}, cell {i + 1}: {cause}") from None
