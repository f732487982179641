"""What a student's function held when it crashed: the part of a line that failed, and its values.

An error's text says what Python could not do. These facts say with what, and guess at nothing.
"""

import ast
import contextlib
import inspect
import linecache
import re
import traceback
from dataclasses import dataclass
from itertools import chain, islice
from types import TracebackType
from typing import Any

from softnb.practice.attempt import Crash, contained
from softnb.practice.values import described
from softnb.watch import Watch

MAX_FACTS = 6
MAX_DEPTH = 12  # calls that are looked into: a recursion has a thousand
SECONDS = 0.1  # to work out one part of a line again
# Worked out a second time, these would give something else, or do something.
_EFFECT = re.compile(
    r"\b(pop\w*|next|random|rng|input|open|append|extend|insert|remove|sort|fill|save\w*)\b|:="
)


@dataclass(frozen=True)
class Scene:
    """One function of the student's at the moment of a crash. `part` is what it was doing."""

    function: ast.FunctionDef
    part: Any
    names: dict[str, Any]
    text: list[str]

    @property
    def line(self) -> str:
        """Where it was, as a traceback would say it."""
        return f"line {self.part.lineno}, in {self.function.name}: {self._text(self.part)}"

    @property
    def code(self) -> str:
        """The part that failed. Of a loop or an `if`, that is its first line."""
        return ast.unparse(self.part).partition("\n")[0]

    def facts(self) -> list[str]:
        """What each operand of the part was, then each variable in them, and where that was set."""
        operands = _operands(self.part)
        inside: list[Any] = [n for node in operands for n in ast.walk(node) if self._settings(n)]
        parts = {ast.unparse(node): node for node in [*operands, *inside]}
        return list(islice(filter(None, map(self._fact, parts.values())), MAX_FACTS))

    def arguments(self) -> list[list[Any]]:
        """If the part is a call, what it was given: each value in a list, if it can be had."""
        return [_value(node, self.names) for node in getattr(self.part, "args", [])]

    def _fact(self, node: ast.expr) -> str:
        names = [n for n in ast.walk(node) if isinstance(n, ast.Name)]
        is_unset = any(self._settings(n) and n.id not in self.names for n in names)
        for value in _value(node, self.names) if names and not is_unset else []:
            is_called = node is getattr(self.part, "func", None) and callable(value)
            is_own = getattr(value, "__globals__", {}).get("__name__") == self.names.get("__name__")
            if not inspect.ismodule(value) and (is_own or not is_called):
                return f"    {ast.unparse(node)} is {described(value)}{self._origin(node)}"
        return ""

    def _origin(self, node: ast.expr) -> str:
        match self._settings(node):
            case [ast.Name() as only] if only.lineno != self.part.lineno:
                return f", set in line {only.lineno}: {self._text(only)}"
            case [_, _, *_] as some:
                return f", set in lines {', '.join(map(str, sorted({n.lineno for n in some})))}"
        return ""

    def _settings(self, node: ast.AST) -> list[Any]:
        """The places at which the function gives the variable `node` a value."""
        name = getattr(node, "id", None)
        return [
            n
            for n in ast.walk(self.function)
            if (isinstance(n, ast.arg) and n.arg == name)
            or (isinstance(n, ast.Name) and n.id == name and isinstance(n.ctx, ast.Store))
        ]

    def _text(self, node: Any) -> str:
        return self.text[node.lineno - 1].strip()


def scenes(crash: Crash | None, answer: Any) -> list[Scene]:
    """The answer's own scene, and then those of the notebook's functions that it called.

    A function that was stopped is shown at its `while`, not at the line that it happened to reach.
    """
    if crash is None:
        return []
    found: list[Scene] = []
    trace = crash.error.__traceback__
    for place in traceback.extract_tb(trace, MAX_DEPTH):
        assert isinstance(trace, TracebackType)
        frame, trace = trace.tb_frame, trace.tb_next
        if frame.f_globals is not getattr(answer, "__globals__", None):
            continue
        is_inner = found and not place.name.isidentifier()  # a comprehension, or a lambda
        outer = found.pop().names if is_inner else frame.f_globals
        names = {name: outer[name] for name in outer if name not in frame.f_code.co_varnames}
        names |= dict(crash.held.get(frame, frame.f_locals))
        text = linecache.getlines(place.filename)
        around = _around(place, text)
        if not (functions := [node for node in around if isinstance(node, ast.FunctionDef)]):
            return []
        if isinstance(crash.error, KeyboardInterrupt):
            loops = [node for node in around if isinstance(node, ast.While)]
            found += [Scene(functions[-1], part, names, text) for part in loops or around[-1:]]
            if loops:
                break
        else:
            found.append(Scene(functions[-1], _failing(around, names), names, text))
    return found[:3]


def _around(place: traceback.FrameSummary, text: list[str]) -> list[Any]:
    """The nodes that hold `place`, the outermost first."""
    try:
        nodes: list[Any] = [ast.parse("".join(text))]
    except SyntaxError:
        return []
    start, end = (place.lineno, place.colno or 0), (place.end_lineno or 0, place.end_colno or 0)

    def holds(node: Any) -> bool:
        if isinstance(node, ast.comprehension):
            return any(map(holds, ast.iter_child_nodes(node)))
        if not isinstance(node, ast.stmt | ast.expr):
            return False
        before = (node.lineno, node.col_offset) <= start
        return before and end <= (node.end_lineno, node.end_col_offset)

    while inner := next(filter(holds, ast.iter_child_nodes(nodes[-1])), None):
        nodes.append(inner)
    return nodes


def _failing(around: list[Any], names: dict[str, Any]) -> Any:
    """Python may point at a test or a target that is sound in itself. Then its owner failed."""
    *owners, node = around
    is_target = isinstance(getattr(node, "ctx", None), ast.Store)
    if is_target or isinstance(node, ast.comprehension):
        return _failing(owners, names)
    return _failing(owners, names) if isinstance(node, ast.expr) and _value(node, names) else node


def _value(node: ast.expr, names: dict[str, Any]) -> list[Any]:
    """The value of `node` in a list, which is empty if it cannot be had again."""
    if not _EFFECT.search(source := ast.unparse(node)):
        with contextlib.suppress(BaseException), contained(Watch(None, SECONDS)):
            return [eval(source, names.copy())]
    return []


def _operands(node: Any) -> list[ast.expr]:
    match node:
        case ast.If(test) | ast.While(test) | ast.IfExp(test):
            return [test]
        case ast.For(iter=items):
            return [items]
        case ast.ListComp() | ast.GeneratorExp() | ast.SetComp() | ast.DictComp():
            return [part for loop in node.generators for part in (loop.iter, *loop.ifs)]
        case ast.Assign([ast.Subscript() as place], value):
            return [*_operands(place), place, value]
        case ast.Assign(value=value):
            return [value]
        case ast.Subscript(array, ast.Tuple(indices)):
            return [array, *indices]
        case ast.Call(function, arguments):
            owner = [function.value] if isinstance(function, ast.Attribute) else []
            listed = (getattr(argument, "elts", [argument]) for argument in arguments)
            return [*owner, function, *chain.from_iterable(listed)]
    return [part for part in ast.iter_child_nodes(node) if isinstance(part, ast.expr)]
