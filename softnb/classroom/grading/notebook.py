"""What grading takes from a student's file: its cells' text, and which copy it was."""

import ast
import inspect
import json
import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from importlib.util import decode_source
from itertools import pairwise
from typing import Any
from urllib.parse import quote

from softnb.classroom.archives import File
from softnb.classroom.ipynb import Cell

MAX_BYTES = 50_000_000
MAX_TEXT = 2_000_000
MAX_CELLS = 2000
MAX_PICTURES = 50
_NAME = re.compile(r"""^hw = (?:Homework|Master)\(\s*["'](.*?)["']""", re.MULTILINE)
_STAMP = re.compile(r'^ +student=(".*"),\s+numbers="([0-9a-f-]*)"', re.MULTILINE)
_PASTED = re.compile(r"data:image/\w+;base64,([A-Za-z0-9+/=]+)")
_CELL_MARK = re.compile(r"^# ?(%%.*|In\[.*\]:)$", re.MULTILINE)


class Refused(Exception):
    """A file that cannot be graded: a status, and its cause."""


@dataclass(frozen=True)
class SavedCell:
    kind: str
    id: str
    source: str
    count: int  # the execution count, or 0
    label: str  # where a student finds it


@dataclass(frozen=True)
class Notebook:
    """`homework`, `student` and `numbers` are as released, or empty if they were removed.

    Graded folders store these fields, and those of the cells.
    """

    cells: list[SavedCell]
    homework: str = ""
    student: str = ""
    numbers: str = ""

    @property
    def code(self) -> list[tuple[str, str]]:
        """The code cells, each with its place in the notebook."""
        return [(cell.label, cell.source) for cell in self.cells if cell.kind == "code"]

    @property
    def script(self) -> str:
        """All its code."""
        return "\n".join(source for _, source in self.code)

    @property
    def counts(self) -> dict[str, int]:
        """The execution count of each cell of `code` that was run."""
        return {cell.label: cell.count for cell in self.cells if cell.count}


def read_notebook(file: File, keep: Callable[[str], str]) -> Notebook:
    """Read a student's notebook or script, or raise `Refused`. `keep` stores a picture."""
    try:
        with file.open() as opened:
            content = opened.read(MAX_BYTES + 1)
    except Exception as error:  # each way of compressing has errors of its own
        raise Refused("corrupt", f"The file cannot be read: {error}.") from None
    if len(content) > MAX_BYTES:
        raise Refused("oversized", f"The file is over {MAX_BYTES // 10**6} MB. Clear its outputs.")
    if not content.strip():
        raise Refused("empty", "The file is empty.")
    try:
        if file.suffix == ".py" and not content.startswith(b"{"):
            notebook = _stamped(list(_script_cells(decode_source(content))), {})
        else:
            data = json.loads(content)
            notebook = from_cells(data["cells"], keep, data.get("metadata"))
    except (ValueError, SyntaxError, RecursionError) as error:
        raise Refused("corrupt", f"The file is not a whole notebook: {error}.") from None
    except (KeyError, TypeError, AttributeError):
        raise Refused("corrupt", "The file is JSON, but it has no notebook's cells.") from None
    _check_size(len(notebook.cells), sum(len(cell.source) for cell in notebook.cells))
    if not any(cell.source.strip() for cell in notebook.cells):
        raise Refused("empty", "Nothing is written in the notebook.")
    return notebook


def _check_size(cells: int, characters: int) -> None:
    if characters > MAX_TEXT or cells > MAX_CELLS:
        raise Refused("oversized", f"It has over {MAX_CELLS:,} cells or {MAX_TEXT:,} characters.")


def from_cells(
    saved: Iterable[Cell], keep: Callable[[str], str] = lambda _: "", metadata: Any = None
) -> Notebook:
    """Looser than nbformat, which rejects a notebook that was stripped of its metadata."""
    cells, room = [], iter(range(MAX_PICTURES))

    def link(encoded: str) -> str:
        return next(room, None) is not None and keep(encoded) or "attachment:unreadable"

    for n, cell in enumerate(saved, 1):
        source, count = "".join(cell.get("source", "")), cell.get("execution_count")
        if cell["cell_type"] != "code":
            source = _PASTED.sub(lambda pasted: link(pasted[1]), source)  # as Colab keeps them
            for name, forms in (cell.get("attachments") or {}).items():
                kept = link("".join(next(iter(forms.values()), "")))
                source = source.replace(f"attachment:{name}", kept)
                source = source.replace(f"attachment:{quote(name)}", kept)
        own_id = cell.get("id") or (cell.get("metadata") or {}).get("id")
        count = count if isinstance(count, int) and abs(count) < 10**9 else 0
        texts = (valid(str(text)) for text in (cell["cell_type"], own_id, source))
        cells.append(SavedCell(next(texts), next(texts), next(texts), count, f"cell {n}"))
    stamp = metadata.get("softnb") if isinstance(metadata, dict) else None
    return _stamped(cells, dict(stamp) if isinstance(stamp, dict) else {})


def valid(text: str) -> str:
    """`text` without the halves of characters that JSON allows and UTF-8 does not."""
    return text.encode(errors="replace").decode()


def _stamped(cells: list[SavedCell], stamp: dict[str, Any]) -> Notebook:
    code = Notebook(cells).script
    if found := _NAME.search(code):
        stamp["homework"] = found[1]
    if found := _STAMP.search(code):
        stamp |= {"student": json.loads(found[1]), "numbers": found[2]}
    facts = (str(stamp.get(fact, ""))[:200] for fact in ("homework", "student", "numbers"))
    return Notebook(cells, *map(valid, facts))


def _script_cells(script: str) -> Iterator[SavedCell]:
    """A script's paragraphs as cells, so that a syntax error costs only one of them.

    Comments and bare strings are what the text cells of an exported notebook have become.
    """
    _check_size(0, len(script))
    lines = _CELL_MARK.sub("", script).split("\n")
    starts = {n for n in range(1, len(lines)) if not lines[n - 1].strip() and lines[n][:1].strip()}
    inside, quoted = set[int](), False
    try:
        for node in ast.parse("\n".join(lines)).body:
            inside.update(range(node.lineno, node.end_lineno or 0))
    except SyntaxError:
        for n, line in enumerate(lines):
            inside.update([n] * quoted)
            quoted ^= line.count('"""') % 2 == 1
    for start, end in pairwise([0, *sorted(starts - inside), len(lines)]):
        kind, source = "code", "\n".join(lines[start:end]).rstrip()
        if all(line.startswith("#") for line in source.strip().splitlines()):
            kind, source = "markdown", re.sub(r"(?m)^# ?", "", source)
        elif bare := re.fullmatch(r'r?"""((?:(?!""").)*)"""', source, re.DOTALL):
            kind, source = "markdown", inspect.cleandoc(bare[1])
        yield SavedCell(kind, "", source, 0, f"the paragraph at line {start + 1}")
