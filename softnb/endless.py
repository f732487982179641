"""Prove that a running `while` loop never ends.

A loop that can reach only plain values, and functions without a memory, does the same again
whenever those values are the same. So if they repeat at its head, it is endless. Sums and lists
that it adds to and never reads may differ. Anything else within its reach (a random generator, an
iterator, a clock, a file, an object) leaves it unproven, and so does a thread or a signal handler.
"""

import ast
import builtins
import contextlib
import dis
import hashlib
import inspect
import linecache
import math
import re
import signal
import sys
import threading
import traceback
from collections import ChainMap, Counter
from collections.abc import Iterator
from functools import lru_cache
from types import CellType, CodeType, FrameType, FunctionType
from typing import Any

import numpy as np

ENDLESS = "It never ends."
MAX_VALUES, MAX_BYTES = 20_000, 1_000_000  # of a state that is worth comparing, and of one value
MAX_SUM = 1e9  # below this, a sum in numpy is billions of rounds from overflowing

# The functions, methods and attributes whose effect depends on their arguments alone.
_PURE_NAMES = """
    T abs add all allclose any append arange argmax argmin argsort around array array_equal asarray
    astype bincount bool ceil clip concatenate copy cos count cumsum dict diff divmod dot e
    enumerate exp extend flatten float floor full get hypot index inf insert int isclose items join
    keys len linalg list log map max maximum mean min minimum ndim norm ones outer pi pop pow print
    prod range ravel remove reshape reversed round searchsorted set shape sign sin size sort sorted
    sqrt square std str sum tolist tuple unique values where zeros zeros_like zip
""".split()  # noqa: SIM905
_MODULES = {id(module): vars(module) for module in (builtins, math, np, np.linalg)}
_PURE = {id(v): v for module in _MODULES.values() for v in map(module.get, _PURE_NAMES)}
_OPAQUE = re.compile("Import.*|.*Def|Global|Nonlocal|Match|Yield.*|Await|Async.*")  # of `ast`
# The modules whose threads, signal handlers and output streams run no code of a student's
_TRUSTED = re.compile(
    r"(_io|_signal|ipykernel|IPython.core.history|softnb.practice.attempt|softnb.*probe)\b"
)


class Unproven(Exception):
    """The loop can reach something that may behave differently another time."""


class Prover:
    """Must be shown every trace event of a frame, from the first that it is shown."""

    def __init__(self) -> None:
        self.rounds: dict[tuple[FrameType, Loop], dict[bytes, int]] = {}  # each state's number

    def verdict(self, frame: FrameType, event: str) -> str:
        """Why a loop of this frame never ends, once that is proved."""
        for loop in loops_in(frame):
            try:
                if event == "return" or frame.f_lineno not in loop.lines:
                    self.rounds.pop((frame, loop), None)
                elif event == "line" and (period := self._period(frame, loop)):
                    return loop.explain(period, frame.f_code.co_name)
            except Exception:  # no failure to prove may disturb the code that is watched
                self.rounds.pop((frame, loop), None)
        return ""

    def _period(self, frame: FrameType, loop: "Loop") -> int:
        """At the loop's head, how many rounds ago it was in this state. Otherwise 0."""
        if frame.f_lineno != loop.lines[0]:
            return 0
        rounds = self.rounds.setdefault((frame, loop), {})
        if not rounds and not _is_undisturbed():
            raise Unproven
        return len(rounds) - rounds.setdefault(loop.state(frame), len(rounds))


class Loop:
    """A `while` statement, without its `else`."""

    def __init__(self, tree: ast.While) -> None:
        self.test, self.lines = tree.test, range(tree.lineno, (tree.body[-1].end_lineno or 0) + 1)
        nodes = [node for part in (tree.test, *tree.body) for node in ast.walk(part)]
        self.is_plain = all(_is_plain(node, tree.lineno) for node in nodes)
        uses = Counter(node.id for node in nodes if isinstance(node, ast.Name))
        growth = Counter(map(_growth, nodes))
        self.sums = [name for name in uses if growth[name, "+="] == uses[name]]
        self.lists = [name for name in uses if growth[name, "append"] == uses[name]]
        self.names = sorted(uses, key=lambda name: name in self.sums + self.lists)

    def state(self, frame: FrameType) -> bytes:
        """A fingerprint of all that decides how the loop goes on. What it reads comes first."""
        own, state = frame.f_locals, _State()
        if not (frame.f_code.co_flags & inspect.CO_OPTIMIZED or own is frame.f_globals):
            raise Unproven
        scope = ChainMap(own, frame.f_globals, frame.f_builtins)
        state.add(_constants(frame.f_code))
        state.digest.update(b"%d" % frame.f_lasti)
        for name in filter(scope.__contains__, self.names):
            state.digest.update(f"{name} {name in own}".encode())
            if name in self.lists and type(scope[name]) is list:
                state.is_new(scope[name])
            else:
                state.add(scope[name], exact=name not in self.sums)
        return state.digest.digest()

    def explain(self, period: int, function: str) -> str:
        """Why the loop never ends, if its state repeats after so many rounds."""
        if isinstance(self.test, ast.Constant):
            cause = "the rounds repeat, and none reaches a `break` or `return`"
        elif period == 1:
            cause = "a round no longer changes anything that this condition tests"
        else:
            cause = f"the same values come back every {period} rounds"
        place = f"line {self.lines[0]}" + f", in `{function}`" * function.isidentifier()
        return f"{ENDLESS} At `while {ast.unparse(self.test)}` ({place}), {cause}."


def loops_in(frame: FrameType) -> list[Loop]:
    """The frame's loops that might be proved endless, if its source is at hand and unchanged."""
    return _loops(frame.f_code, frame.f_code.co_filename)


@lru_cache(maxsize=100)
def _loops(code: CodeType, file: str) -> list[Loop]:
    lines = {line for *_, line in code.co_lines()}
    if code.co_name.isidentifier() or code.co_name == "<module>":
        with contextlib.suppress(Exception):
            for top in ast.parse("".join(linecache.getlines(file))).body:
                trees = [n for n in ast.walk(top) if isinstance(n, ast.While) and n.lineno in lines]
                if trees and code in codes_in(compile(ast.Module([top], []), file, "exec")):
                    return [loop for loop in map(Loop, trees) if loop.is_plain]
    return []


def _is_plain(node: ast.AST, head: int) -> bool:
    """Whether this uses only what it names, and has no value half worked out on line `head`."""
    if getattr(node, "lineno", 0) == head:
        inline = isinstance(node, ast.ListComp | ast.SetComp | ast.DictComp)
        if inline or getattr(node, "end_lineno", 0) != head:
            return False
    if isinstance(node, ast.Attribute):
        return node.attr in _PURE_NAMES and isinstance(node.ctx, ast.Load)
    return not (_OPAQUE.fullmatch(type(node).__name__) or getattr(node, "id", "").startswith("__"))


def _growth(node: ast.AST) -> tuple[str, str] | None:
    """The name that this statement adds to, and how."""
    match node:
        case ast.AugAssign(target, ast.Add() | ast.Sub()):
            while isinstance(target, ast.Subscript):
                target = target.value  # type: ignore[assignment]
            return getattr(target, "id", ""), "+="
        case ast.Expr(ast.Call(ast.Attribute(ast.Name(name), "append"))):
            return name, "append"
    return None


class _State:
    """A fingerprint of values, of all that they refer to, and of which of those are one object."""

    def __init__(self) -> None:
        self.digest = hashlib.sha256()
        self.met: dict[int, tuple[int, Any]] = {}  # each is kept, so that no id is used twice

    def is_new(self, value: Any) -> bool:
        if (count := len(self.met)) > MAX_VALUES:
            raise Unproven
        number, _ = self.met.setdefault(id(value), (count, value))
        self.digest.update(f"<{number} {type(value)}>".encode())
        return number == count

    def add(self, value: Any, exact: bool = True) -> None:
        """Unless `exact`, a number that can safely grow counts only by its type."""
        if not exact and type(value) is not np.ndarray and _can_grow(value):
            self.digest.update(f"{type(value)}".encode())
        elif self.is_new(value):
            content, parts = _opened(value, exact)
            self.digest.update(f"{len(parts)} {content!a}".encode())
            for part in parts:
                self.add(part, exact)


def _opened(value: Any, exact: bool) -> tuple[Any, list[Any]]:
    """What a value holds itself, and the values that it refers to."""
    kind = type(value)
    if id(value) in _MODULES:
        return value, list(map(_MODULES[id(value)].get, _PURE_NAMES))
    if kind in (type(None), type(...), bool, int, float, range) or id(value) in _PURE:
        return value, []
    if kind is str and len(value) <= MAX_BYTES:
        return value, []
    if kind in (list, tuple):
        return "", list(value)
    if kind is dict and all(type(key) in (str, int, np.int64) for key in value):
        return list(value), list(value.values())
    if kind is np.ndarray and value.base is not None:
        offset = value.ctypes.data - value.base.ctypes.data
        return (value.dtype, value.shape, value.strides, value.flags, offset), [value.base]
    if kind is np.ndarray and value.dtype.kind in "biuf" and value.nbytes <= MAX_BYTES:
        content = hashlib.sha256(value.tobytes() if exact or not _can_grow(value) else b"").digest()
        return (value.dtype, value.shape, value.strides, value.flags, content), []
    if kind in (np.bool_, np.int32, np.int64, np.float32, np.float64):
        return value.tobytes(), []
    if kind is CellType:
        return "", [value.cell_contents]
    if kind is FunctionType:
        scope, code = ChainMap(value.__globals__, value.__builtins__), value.__code__
        named = {name: scope[name] for name in _globals_of(code) if name in scope}
        held = [value.__defaults__, value.__kwdefaults__, value.__closure__, vars(value)]
        return (id(code), id(value.__globals__)), [_constants(code), named, *held]
    if kind is slice:
        return "", [value.start, value.stop, value.step]
    raise Unproven


def _can_grow(value: Any) -> bool:
    """Whether adding to this number or array, as the last rounds did, can never fail."""
    if type(value) in (np.ndarray, np.int64, np.float64) and value.dtype in (np.int64, np.float64):
        return bool(np.all((value > -MAX_SUM) & (value < MAX_SUM)))
    return type(value) in (int, float)


@lru_cache(maxsize=100)
def _globals_of(code: CodeType) -> list[str]:
    """The globals that a function uses, if it neither imports nor uses an unknown attribute."""
    names = []
    for step in (step for part in codes_in(code) for step in dis.get_instructions(part)):
        is_known = step.opname in ("LOAD_ATTR", "LOAD_METHOD") and step.argval in _PURE_NAMES
        if step.opname.endswith("_GLOBAL"):
            names.append(step.argval)
        elif step.opcode in dis.hasname and not is_known or step.opname.endswith("_CLASS"):
            raise Unproven
    return names


def codes_in(code: CodeType) -> Iterator[CodeType]:
    """This code, and that of the functions and comprehensions inside it."""
    yield code
    for constant in code.co_consts:
        yield from codes_in(constant) if isinstance(constant, CodeType) else ()


def _constants(code: CodeType) -> list[Any]:
    """They never change, but `is` can tell one from an equal value."""
    every = (constant for part in codes_in(code) for constant in part.co_consts)
    return [constant for constant in every if not isinstance(constant, CodeType | frozenset)]


def _is_undisturbed() -> bool:
    """Whether no thread, signal handler or `print` runs code that could change a variable."""
    handlers = filter(callable, map(signal.getsignal, signal.valid_signals()))
    modules = [type(sys.stdout).__module__, *(handler.__module__ for handler in handlers)]
    for thread, top in sys._current_frames().items():
        if thread != threading.get_ident():
            stack = [frame.f_globals.get("__name__", "") for frame, _ in traceback.walk_stack(top)]
            modules.append(next((name for name in reversed(stack) if name != "threading"), ""))
    return all(map(_TRUSTED.match, modules))
