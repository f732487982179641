"""Run a student's function with an edit in it. An edit can do anything, so it is kept from harm:
from endless loops, from values that outgrow the memory, and from the notebook's data and files.
"""

import ast
import copy
import inspect
import re
import sys
import textwrap
import time
from collections.abc import Callable, Iterable, Sequence
from types import FrameType
from typing import Any

import numpy as np

from softnb.practice.attempt import quietly
from softnb.watch import STOPPABLE

MAX_EXPONENT = 64
MAX_ITEMS = 5000  # in all of a function's lists
SECONDS_PER_CALL = 0.05
clock = time.monotonic if sys.platform == "emscripten" else time.process_time  # no CPU clock there
_DATA = np.ndarray | list | dict | set
_OUTSIDE = re.compile(r"\b(open|input|os|sys|shutil|subprocess|Path|plt|plots|check|save\w*)\b")


def editable(answer: Any) -> list[str]:
    """The lines of a plain `def`, unless it reaches outside itself."""
    if not inspect.isfunction(answer) or answer.__closure__:
        return []
    try:
        source = textwrap.dedent(inspect.getsource(answer))
        ast.parse(source)
    except (OSError, SyntaxError):
        return []
    plain_def = source.startswith(f"def {answer.__name__}(")
    return source.rstrip().split("\n") if plain_def and not _OUTSIDE.search(source) else []


def compiled(lines: Sequence[str], original: Any) -> Callable[..., Any] | None:
    """The function that `lines` define, beside the student's others. It stops itself in time.

    It gets copies of the notebook's data, which an edit could make it overwrite.
    """
    source, home = "\n".join(lines), original.__globals__
    used = {*re.findall(r"\w+", source)} - {*original.__code__.co_varnames}
    data = {name: home[name] for name in used if isinstance(home.get(name), _DATA)}
    names = home | {"_small": _small, "pow": lambda a, b: a ** _small(b)}
    try:
        with quietly():
            names |= copy.deepcopy(data)
            tree = _SmallPowers().visit(ast.parse(source)) if _POWER.search(source) else source
            exec(compile(tree, "<edit>", "exec"), names)
    except Exception:
        return None

    def limited(*case: Any) -> Any:
        deadline, debugger = clock() + SECONDS_PER_CALL, sys.gettrace()

        def trace(frame: FrameType, event: str, _: Any) -> Any:
            if frame.f_globals is not names and frame.f_globals is not home:
                return None
            if event in STOPPABLE and (clock() > deadline or _is_huge(frame.f_locals.values())):
                raise KeyboardInterrupt
            return trace

        sys.settrace(trace)
        try:
            return names[original.__name__](*case)
        finally:
            sys.settrace(debugger)

    return limited


def _is_huge(values: Iterable[Any]) -> bool:
    """An edit can put a list into itself, which one call of `np.array` unfolds without end."""
    lists, left = [v for v in values if type(v) is list], MAX_ITEMS
    while lists and left > 0:
        items = lists.pop()
        left -= len(items)
        lists += [item for item in items if type(item) is list]
    return left <= 0


_POWER = re.compile(r"(\*\*|<<)(?! *[\d.]+ *[^\s*\d.]| *[\d.]+$)", re.MULTILINE)


def _small(exponent: Any) -> Any:
    """An edit can turn `2 ** i` into `2 ** total`, which no trace can stop."""
    if isinstance(exponent, int) and exponent > MAX_EXPONENT:
        raise OverflowError
    return exponent


class _SmallPowers(ast.NodeTransformer):
    def visit_BinOp(self, node: ast.BinOp) -> ast.BinOp:
        self.generic_visit(node)
        if isinstance(node.op, ast.Pow | ast.LShift):
            call = ast.Call(ast.Name("_small", ast.Load()), [node.right], [])
            node.right = ast.fix_missing_locations(ast.copy_location(call, node.right))
        return node
