"""The notebook that students get, made from a master."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from softnb.classroom import stubs
from softnb.classroom.assignment import Assignment, blame, imports
from softnb.classroom.ipynb import Cell, digest, file_digest
from softnb.classroom.tasks import Given, Numbers, fingerprint
from softnb.practice import keys
from softnb.practice.homework import FORMAT, encode, holder, points, tag
from softnb.practice.literals import assignments

KERNEL = {"display_name": "Python 3", "language": "python", "name": "python3"}
POOL = 100  # sets of numbers in a notebook for a class that is not listed


@dataclass
class Handout:
    """The copy for one `student`, or one with these `numbers`, or else the common one."""

    assignment: Assignment
    student: str = ""
    numbers: Sequence[Numbers] = ()

    def __post_init__(self) -> None:
        self.master = self.assignment.master
        self.numbers = self.numbers or self.assignment.numbers(self.student)
        self.stamp = {"format": FORMAT, "student": self.student, "numbers": _marks(self.numbers)}

    @cached_property
    def cells(self) -> list[Cell]:
        cells = []
        for i, cell in enumerate(self.assignment.cells):
            with blame(self.assignment.path, i):
                sources = [source for source in self._sources(i) if source]
            for n, source in enumerate(sources):
                alt = {key: text for key, text in cell.get("metadata", {}).items() if key == "alt"}
                new = {"cell_type": cell["cell_type"], "metadata": alt, "source": source}
                new["id"] = cell.get("id", f"cell-{i}")[:60] + (f"-{n}" if n else "")
                if cell["cell_type"] == "code":
                    new |= {"execution_count": None, "outputs": []}
                    if i == self.assignment.setup and "hw = Homework(" in source:
                        new["metadata"] = {"jupyter": {"source_hidden": True}}
                if shown := {k: v for k, v in cell.get("attachments", {}).items() if k in source}:
                    new["attachments"] = shown
                cells.append(new)
        return cells

    @cached_property
    def notebook(self) -> Any:
        """The cells as nbformat's notebook, stamped with what was released."""
        import nbformat

        stamp = self.stamp | {"homework": self.master.name, "released": digest(self.cells)}
        if files := self.master.files:
            stamp["files"] = {name: file_digest(content) for name, content in files.items()}
        metadata = {"kernelspec": KERNEL, "language_info": {"name": "python"}, "softnb": stamp}
        return nbformat.from_dict(
            {"cells": self.cells, "metadata": metadata, "nbformat": 4, "nbformat_minor": 5}
        )

    def _sources(self, i: int) -> Iterator[str]:
        """What cell `i` becomes."""
        cell, declared = self.assignment.cells[i], self.assignment.declared.get(i, [])
        if i == self.assignment.setup:
            yield imports(cell["source"])
            yield from self._setup_cells()
        elif not declared and not stubs.MASTER_ONLY.search(cell["source"]):
            is_code = cell["cell_type"] == "code"
            yield stubs.cut_solutions(cell["source"], is_code, self.master.tasks)
        for item in declared:
            if isinstance(item, Given):
                yield self._given(next(n for n, g in enumerate(self.master.givens) if g is item))
            elif item.kind != "written":
                yield f'hw.check("{item.name}", {item.name})  # {points(item.points)}'

    def _given(self, n: int) -> str:
        return assignments(self.numbers[n])

    def _keys(self, numbers: Sequence[Numbers]) -> list[keys.Key]:
        """The keys, without anything that would judge a task that has no self-check."""
        return [
            key if self.master.tasks[name].self_check else keys.without_answers(key)
            for name, key in self.assignment.keys(numbers).items()
        ]

    def _setup_cells(self, **more: Any) -> Iterator[str]:
        facts = self.stamp | more | {"key": encode(self._keys(self.numbers))}
        lines = "".join(f"    {k}={json.dumps(v, ensure_ascii=False)},\n" for k, v in facts.items())
        yield (
            "# Run this cell: it sets up the self-checks.\n"
            "from softnb.practice.homework import Homework\n\n"
            f'hw = Homework(\n    "{self.master.name}",\n{lines})'
        )


class ClassHandout(Handout):
    """One notebook with the numbers of all these `students`, or of a pool if there are none.

    It holds drawn numbers and their sealed answers, since the code that draws them could give a
    solution away.
    """

    def __init__(self, assignment: Assignment, students: Sequence[str]) -> None:
        super().__init__(assignment)
        self.pool = 0 if students else POOL
        self.holders = [holder(s, 0) for s in students] or [f"#{n}" for n in range(POOL)]

    def _given(self, n: int) -> str:
        names = ", ".join(self.numbers[n])
        return f"[{names}] = hw.given({n})" if names else ""

    def _setup_cells(self, **more: Any) -> Iterator[str]:
        drawn = {tag(name): self.assignment.numbers(name) for name in self.holders}
        versions = {
            mark: {
                "numbers": keys.pack([dict(given) for given in numbers]),
                "keys": [key for key in self._keys(numbers) if key["kind"] == "hand"],
            }
            for mark, numbers in {"": self.numbers, **dict(sorted(drawn.items()))}.items()
        }
        issued = ",".join(f"{mark}:{_marks(drawn[mark])}" for mark in sorted(drawn))
        yield from super()._setup_cells(pool=self.pool, issued=issued, versions=encode([versions]))
        yield '# Put your id between the quotes, to get your own numbers.\nhw.sign("")'


def _marks(numbers: Sequence[Numbers]) -> str:
    return "-".join(map(fingerprint, numbers))
