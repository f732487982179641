"""The small edits that undo a usual slip of Python. Most are rules in `edits.toml`."""

import ast
import re
import tomllib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import combinations, groupby, product
from pathlib import Path
from typing import Any

Change = tuple[int, int, int, str]  # a line's index, a stretch of it, and the text to put there


@dataclass(frozen=True)
class Edit:
    """A function's `lines` after one edit. `name` is the slip, and `advice` says what was done."""

    name: str
    advice: str
    lines: Sequence[str]
    places: frozenset[int]  # the numbers of the lines that it changed or moved

    @property
    def size(self) -> int:
        """How many names, numbers and operators the edited function has."""
        code = "\n".join(line.partition("#")[0] for line in self.lines)
        return len(re.findall(r"[\w.]+|[-+*/<>=!&|^~@%]+", code))

    def differs_from(self, other: "Edit") -> bool:
        """Whether the two are another slip, and in another place."""
        return self.name != other.name and not self.places & other.places


class Editor:
    """Gives every edit of one function, the likeliest first. `first` numbers its `def` line."""

    def __init__(self, lines: Sequence[str], first: int) -> None:
        self.lines, self.first = list(lines), first
        self.nodes: list[Any] = list(ast.walk(ast.parse("\n".join(lines)).body[0]))
        self.names = [node for node in self.nodes if isinstance(node, ast.Name)]
        self.given = [node.arg for node in self.nodes if isinstance(node, ast.arg)]
        stored = [node.id for node in self.names if isinstance(node.ctx, ast.Store)]
        self.own = list(dict.fromkeys(self.given + stored))

    def of_form(self) -> Iterator[Edit]:
        """All but the many changes of a name, one of which may undo a second slip by accident."""
        yield from self._indents()
        yield from self._brackets()
        yield from self._by_rule()
        yield from self._line_orders()
        yield from self._swaps()
        yield from self._constants()
        yield from self._cuts()

    def _indents(self) -> Iterator[Edit]:
        for before, block, after in self._neighbors():
            if not isinstance(block, ast.For | ast.While | ast.If):
                continue
            inner, depth = block.body, block.body[0].col_offset - block.col_offset
            what = "`if`" if isinstance(block, ast.If) else "loop"
            place = f"the {what} of line {self._number(block)}"
            inside, outside = f"A line is inside the {what}", f"A line is outside the {what}"
            if len(inner) > 1:
                last = inner[-1]
                end = block.end_lineno or 0
                yield self._move(inside, [last], end, -depth, f"after {place}, indented less")
                for lines in _runs(inner[:-1]):
                    yield self._move(inside, lines, block.lineno - 1, -depth, f"before {place}")
            if after:
                end = inner[-1].end_lineno or 0
                yield self._move(outside, [after], end, depth, f"at the end of {place}, indented")
            for lines in _runs(before):
                if all(isinstance(line, ast.Assign) for line in lines):
                    top = inner[0].lineno - 1
                    yield self._move(outside, lines, top, depth, f"inside {place}, at its top")

    def _line_orders(self) -> Iterator[Edit]:
        for _, a, b in self._neighbors():
            if b:
                place = f"before line {self._number(a)}"
                yield self._move("Two lines are in the wrong order", [b], a.lineno - 1, 0, place)

    def _by_rule(self) -> Iterator[Edit]:
        for name, why, pattern, texts in _rules():
            found = [
                (i, match)
                for i, line in enumerate(self.lines[1:], 1)
                for match in pattern.finditer(line.partition("#")[0])
            ]
            for put in texts:
                changes = [(i, *match.span(), match.expand(put)) for i, match in found]
                by_line = [list(some) for _, some in groupby(changes, lambda change: change[0])]
                groups = [[one] for one in changes] + by_line + [changes]
                for some in dict.fromkeys(tuple(group) for group in groups if group):
                    yield self._rewrite(name, why, some)

    def _brackets(self) -> Iterator[Edit]:
        why = "`**` is worked out first, then `*` and `/`, and then `+` and `-`."
        sums = [node for node in self.nodes if isinstance(node, ast.BinOp)]
        parts = {part for node in sums for part in (node.left, node.right)}
        for node in sums:
            for a, b in combinations(_operands(node) if node not in parts else [], 2):
                both = [self._at(a, "(" + self._text(a)), self._at(b, self._text(b) + ")")]
                yield self._rewrite("Brackets are missing", why, both)
        why = "What is inside a function's brackets is worked out before the function."
        for node in self.nodes:
            if swapped := _bracket_moved(node):
                change = self._at(node, ast.unparse(swapped))
                yield self._rewrite("A bracket closes in the wrong place", why, [change])

    def _swaps(self) -> Iterator[Edit]:
        for node in self.nodes:
            for a, b in combinations(_in_order(node), 2):
                both = [self._at(a, self._text(b)), self._at(b, self._text(a))]
                yield self._rewrite("Two things are swapped", "Their order matters.", both)

    def _constants(self) -> Iterator[Edit]:
        for node in self.nodes:
            match node:
                case ast.Call(ast.Name("range"), [*_, ast.Constant() as size]):
                    for name in self.own:
                        why = "It must work for inputs of any size."
                        yield self._rewrite("A fixed size", why, [self._at(size, f"len({name})")])
                case ast.Assign(value=ast.Constant(0) as start):
                    for name in self.given:
                        why = f"It should start from the first of `{name}`, which may not be 0."
                        yield self._rewrite("The wrong start", why, [self._at(start, f"{name}[0]")])

    def _cuts(self) -> Iterator[Edit]:
        for node in self.nodes:
            for part in _parts(node):
                why = f"Only `{self._text(part)}` is meant, not `{self._text(node)}`."
                yield self._rewrite("A part too many", why, [self._at(node, self._text(part))])

    def of_names(self) -> Iterator[Edit]:
        """Those that put in or exchange one of the function's variables."""
        called = [node.func for node in self.nodes if isinstance(node, ast.Call)]
        owners = [node.value for node in self.nodes if isinstance(node, ast.Attribute)]
        reads = [n for n in self.names if isinstance(n.ctx, ast.Load) and n not in called]
        reads = [node for node in reads if node.id in self.own or node not in owners]
        updated = [node.target for node in self.nodes if isinstance(node, ast.AugAssign)]
        loops = [node for node in self.nodes if isinstance(node, ast.For | ast.comprehension)]
        slices = [node.slice for node in self.nodes if isinstance(node, ast.Subscript)]
        counters = [node for loop in loops for node in ast.walk(loop.target)]
        indices = sorted({node.id for node in counters + slices if isinstance(node, ast.Name)})
        for node, other in product(reads + [n for n in updated if n in self.names], self.own):
            why = f"`{other}` is meant there, not `{node.id}`."
            yield self._rewrite("The wrong variable", why, [self._at(node, other)])
        for node, index in product(reads, indices):
            why = f"`{node.id}` is the whole array, and one part of it is meant."
            yield self._rewrite("An index is missing", why, [self._at(node, f"{node.id}[{index}]")])
        for node, array in product(reads, self.own):
            why = f"`{node.id}` is only a place in `{array}`."
            change = self._at(node, f"{array}[{node.id}]")
            yield self._rewrite("The place, not its value", why, [change])
        for place, index in product(slices, indices):
            why = f"The place depends on `{index}`."
            if isinstance(place, ast.Constant):
                yield self._rewrite("A fixed index", why, [self._at(place, index)])
            for text in (f"{index} + {self._text(place)}", f"{self._text(place)}, {index}"):
                yield self._rewrite("An index is incomplete", why, [self._at(place, text)])

    def _neighbors(self) -> Iterator[tuple[list[ast.stmt], ast.stmt, ast.stmt | None]]:
        """Each statement, with those before it in its block, and the one after it."""
        for node in self.nodes:
            if isinstance(node, ast.stmt):
                for body in (getattr(node, "body", []), getattr(node, "orelse", [])):
                    for i, statement in enumerate(body):
                        yield body[:i], statement, next(iter(body[i + 1 :]), None)

    def _number(self, node: ast.stmt) -> int:
        return self.first + node.lineno - 1

    def _at(self, node: Any, text: str) -> Change:
        """Puts `text` in place of `node`. A node of several lines is left alone."""
        line = self.lines[node.lineno - 1].encode()  # `ast` counts bytes
        if node.lineno != node.end_lineno:
            return node.lineno - 1, 0, 0, ""
        start, end = (len(line[:n].decode()) for n in (node.col_offset, node.end_col_offset))
        return node.lineno - 1, start, end, text

    def _text(self, node: ast.expr) -> str:
        i, start, end, _ = self._at(node, "")
        return self.lines[i][start:end]

    def _rewrite(self, name: str, why: str, changes: Sequence[Change]) -> Edit:
        lines = self.lines.copy()
        for i, start, end, text in sorted(changes, reverse=True):
            lines[i] = lines[i][:start] + text + lines[i][end:]
        changed = {self.first + i: lines[i].strip() for i, *_ in sorted(changes)}
        told = " ".join(f"Line {number} could be `{text}`." for number, text in changed.items())
        return Edit(name, f"{why} {told}", lines, frozenset(changed))

    def _move(self, name: str, nodes: Sequence[ast.stmt], to: int, indent: int, place: str) -> Edit:
        """Puts the statements `nodes`, which follow one another, after the first `to` lines."""
        start, end = nodes[0].lineno - 1, nodes[-1].end_lineno or 0
        space = self.lines[start][:1]  # a blank or a tab
        moved = [space * indent + line[max(-indent, 0) :] for line in self.lines[start:end]]
        rest = self.lines[:start] + self.lines[end:]
        to -= len(moved) * (to >= end)
        numbers = sorted({self._number(node) for node in nodes})
        if len(nodes) > 1:
            told = f"Put lines {numbers[0]} to {numbers[-1]} {place}."
        else:
            told = f"Put line {numbers[0]}, `{moved[0].strip()}`, {place}."
        return Edit(name, told, rest[:to] + moved + rest[to:], frozenset(numbers))


def _runs(statements: Sequence[ast.stmt]) -> list[Sequence[ast.stmt]]:
    """Each statement, and then each two in a row."""
    return [statements[i : i + n] for n in (1, 2) for i in range(len(statements) - n + 1)]


def _operands(node: ast.expr) -> list[ast.expr]:
    return _operands(node.left) + _operands(node.right) if isinstance(node, ast.BinOp) else [node]


def _parts(node: ast.AST) -> Sequence[ast.expr]:
    """The parts of `node` that could stand in its place."""
    match node:
        case ast.BinOp(a, _, b) | ast.Subscript(a, ast.Name() | ast.Constant() as b):
            return [a, b]
        case ast.Call(args=[a]) | ast.Attribute(a, "T" | "shape") | ast.Subscript(a):
            return [a]
        case ast.BoolOp(values=parts):
            return parts
    return []


def _in_order(node: ast.AST) -> Sequence[ast.expr]:
    """The parts of `node` whose order matters."""
    match node:
        case ast.Call(args=parts) | ast.Tuple(elts=parts) | ast.List(elts=parts):
            return parts if len(parts) <= 6 else []
        case ast.BinOp(a, ast.Sub() | ast.Div() | ast.MatMult(), b) | ast.IfExp(_, a, b):
            return [a, b]
    return []


def _bracket_moved(node: ast.AST) -> ast.expr | None:
    """`f(a) ** 2` as `f(a ** 2)`, and the reverse."""
    match node:
        case ast.BinOp(ast.Call(function, [a], keywords), operator, b):
            return ast.Call(function, [ast.BinOp(a, operator, b)], keywords)
        case ast.Call(function, [ast.BinOp(a, operator, b)], keywords):
            return ast.BinOp(ast.Call(function, [a], keywords), operator, b)
    return None


@cache
def _rules() -> list[tuple[str, str, re.Pattern[str], list[str]]]:
    text = Path(__file__).with_suffix(".toml").read_text(encoding="utf-8")
    return [
        (rule["name"], rule["why"], re.compile(pattern), texts)
        for rule in tomllib.loads(text)["rule"]
        for pattern, *texts in rule["edits"]
    ]
