"""A master's cells with the solutions cut out."""

import ast
import re
from collections.abc import Collection

PLACEHOLDER = "*Write your answer here.*"
HEADING = re.compile(r"^[\s#*_]*Answer\s+`?(\w+)`?[*_]*:[*_]*", re.IGNORECASE | re.MULTILINE)
MASTER_ONLY = re.compile(r"^\s*#+\s*MASTER ONLY", re.IGNORECASE | re.MULTILINE)
_MARK = re.compile(r"([ \t]*)#+\s*(BEGIN|END)[\s_-]*(SOLUTION|HIDDEN TESTS)", re.IGNORECASE)


def without_magics(source: str) -> str:
    """`source` with a `pass` for each of IPython's `%magic` and `!command` lines."""
    return re.sub(r"^([ \t]*)(%+|!)[a-z].*", r"\1pass", source, flags=re.MULTILINE)


def has_marks(source: str) -> bool:
    """Whether a solution or hidden tests are marked in `source`."""
    return any(map(_MARK.match, source.split("\n")))


def without_marks(source: str) -> str:
    """`source` without the lines that begin and end a solution."""
    return "\n".join(line for line in source.split("\n") if not _MARK.match(line)).strip("\n")


def cut_solutions(source: str, is_code: bool, names: Collection[str]) -> str:
    """`source` with a blank in place of each solution. `names` are the homework's tasks."""
    lines, kept, start, opened = source.split("\n"), [], 0, None
    for number, line in enumerate(lines, 1):
        mark = _MARK.search(line)
        if mark is None:
            kept += [] if opened else [line]
        elif mark.start() > 0 or (mark[2].upper() == "BEGIN") == bool(opened):
            raise ValueError(f"line {number}: '{line.strip()}' is out of place.")
        elif opened is None:
            start, opened = number, mark
        else:
            if opened[3].upper() == "SOLUTION":
                blanks = _blanks(source, start, number, names) if is_code else ["", PLACEHOLDER]
                kept += [blank and opened[1] + blank for blank in blanks]
            opened = None
    if opened:
        raise ValueError(f"line {start}: '{opened[0].strip()}' has no END.")
    return "\n".join(kept).strip("\n")


def _blanks(source: str, first: int, last: int, names: Collection[str]) -> list[str]:
    """The lines that stand for the code between lines `first` and `last`."""
    tree = ast.parse(without_magics(source))
    for node in ast.walk(tree):
        if isinstance(node, ast.FunctionDef) and node.lineno < first <= (node.end_lineno or 0):
            ends = (node.end_lineno or 0) < last
            return ["return ..." if ends else "raise NotImplementedError  # your code goes here"]
    found: dict[str, tuple[int, int, str]] = {}
    for node in ast.walk(tree):
        if not first < getattr(node, "lineno", 0) < last:
            continue
        if isinstance(node, ast.FunctionDef):
            stub = f"def {node.name}({ast.unparse(node.args)}):\n    return ..."
            found.setdefault(node.name, (node.lineno, 0, stub))
        elif isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
            found.setdefault(node.id, (node.lineno, node.col_offset, f"{node.id} = ..."))
    stubs = [stub for *_, stub in sorted(found[name] for name in names if name in found)]
    return "\n".join(stubs).split("\n") if stubs else ["...  # your code goes here"]
