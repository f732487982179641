"""Inside the sandbox: run a notebook statement by statement, then call its answers.

Nothing here is trusted, since a student's code can change all of it. It is sent inputs, sends back
plain values as JSON, and never learns what they should be.
"""

import ast
import builtins
import contextlib
import copy
import getpass
import json
import linecache
import os
import re
import shutil
import signal
import sys
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import pairwise
from types import SimpleNamespace
from typing import IO, Any

import numba
import psutil
from IPython.core.interactiveshell import InteractiveShell
from numba.core import caching, event
from traitlets.config import Config

from softnb.classroom.grading.probe import Probe
from softnb.classroom.grading.statements import Statement, restore, run_last
from softnb.practice import keys
from softnb.practice.attempt import Case, attempt
from softnb.practice.homework import Homework, picture
from softnb.practice.judge import Verdict

OUT_OF_MEMORY = 77  # an exit code
PASSES = 3
MAX_FILE = 100_000_000
_WRAPPER = re.compile(r"\A(\s*%%(time|capture|prun)\b.*)+")  # magics that just run their cell
_SETS = re.compile(r"(?<=\bdef )\w+|\b\w+(?=[\w, ]{0,99}=)")  # in a cell that cannot be parsed


@dataclass
class _Compiling(event.Listener):
    """Restarts the clock whenever numba compiles, which is not the student's time."""

    restart: Callable[[], None]

    def on_start(self, _: event.Event) -> None:
        self.restart()

    on_end = on_start


class Session:
    """An IPython shell with the homework's imports done."""

    def __init__(self, imports: list[str], files: str, read_only: bool) -> None:
        self.files = files  # a folder of what the notebook finds beside it
        self.shell = InteractiveShell.instance(config=Config(HistoryManager={"enabled": False}))
        self.names = self.shell.user_ns
        for magic in ("matplotlib", "pip", "conda", "timeit"):
            self.shell.register_magic_function(_nothing, "line_cell", magic)
        self.shell.system = _nothing  # type: ignore[method-assign,assignment]
        builtins.input = getpass.getpass = _nothing
        if read_only:  # numba ignores a cache that it cannot write to, and would compile anew
            caching._CacheLocator.ensure_cache_path = _nothing  # type: ignore[method-assign]
            caching.Cache.save_overload = _nothing  # type: ignore[method-assign]
        for line in imports:
            with contextlib.suppress(ImportError):  # such as a module among the files
                exec(line, self.names)
        if "softnb.networks.engine.compiling" in sys.modules:
            numba.njit(lambda: 0)()  # numba's own start, which each fork would repeat
        self.answers: dict[str, Any] = {}
        self.earlier: dict[tuple[str, str], dict[str, Any]] = {}  # all names, by task and moment
        self.errors: dict[str, str] = {}
        self.broken: dict[str, str] = {}  # by name, why what should have set it did not
        self.unsolved: dict[str, Homework] = {}
        if sys.platform != "win32":
            self.probe = Probe(self.names, self._give_up)

    def rehearse(self, cells: list[str]) -> None:
        """Run the blank copy, so that what libraries load at first use is loaded for every fork."""
        names = {"hw": SimpleNamespace(solved=_nothing)}
        for cell in cells:
            with contextlib.suppress(Exception), contextlib.chdir("."):
                exec(cell, names)
        _close_figures()

    def serve(self, orders: IO[bytes], reports: IO[bytes]) -> None:
        """Run the notebook of the first order. Each later order calls one answer."""
        self.reports, self.pid = reports, os.getpid()
        event.register("numba:compile", _Compiling(lambda: self._begin(self.step)))
        self.job = json.loads(orders.readline())
        if sys.platform == "linux":
            import resource

            most = psutil.Process(int(os.readlink("/proc/self"))).memory_info().vms
            resource.setrlimit(resource.RLIMIT_AS, (most + self.job["memory"],) * 2)
            resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
            resource.setrlimit(resource.RLIMIT_FSIZE, (MAX_FILE,) * 2)
        shutil.copytree(self.files, ".", copy_function=shutil.copyfile, dirs_exist_ok=True)
        sys.path.insert(0, os.getcwd())
        self._quiet_checks()
        self._run_notebook()
        self._report(done=list(self.errors.items())[:100])
        final = self.names | self.answers
        last = dict(self.names)
        for line in orders:
            name, cases, moment = json.loads(line)
            self._begin(name)
            then = self.earlier.get((name, moment), {}) if moment else final
            self.names.clear()  # the answer's helpers are those of that moment too
            self.names.update(then if moment else last)
            self._report(done=self._reply(name, then.get(name, ...), keys.unpack(cases)))

    def _reply(self, name: str, answer: Any, cases: list[Case]) -> Any:
        """The answer's outcomes, or why there is no answer."""
        is_figure = name in self.job["figures"] and answer is not ...
        outcomes = attempt(lambda: picture(answer), [()]) if is_figure else attempt(answer, cases)
        if any("MemoryError" in outcome.error.split(":")[0] for outcome in outcomes):
            os._exit(OUT_OF_MEMORY)
        if name in self.broken and all(outcome.blank for outcome in outcomes):
            return f"It was never set. {self.broken[name]}"
        return [vars(outcome) for outcome in outcomes]

    def _report(self, **news: Any) -> None:
        if os.getpid() != self.pid:  # a fork of the student's
            os._exit(0)
        self.reports.write(json.dumps(news).encode() + b"\n")
        self.reports.flush()

    def _begin(self, step: str) -> None:
        """Name the step to leave out if this process dies, and give it its share of CPU time."""
        self.step = step
        self._report(step=step)
        if sys.platform != "win32":
            signal.setitimer(signal.ITIMER_PROF, self.job["seconds"])
            self.probe.restart()

    def _give_up(self, why: str) -> None:
        """End as the limit would have, so that a proof saves time and never changes a mark."""
        self._report(endless=why)
        os._exit(1)

    def _keep(self, name: str, moment: str, answer: Any) -> None:
        with contextlib.suppress(Exception):
            kept = answer if callable(answer) else copy.deepcopy(answer)
            self.earlier[name, moment] = self.names | {name: kept}

    def _quiet_checks(self) -> None:
        """A self-check only keeps its answer. `hw.solved` runs one, unless it has failed to end."""

        def check(hw: Homework, name: str, answer: Any = ...) -> Verdict:
            self._keep(name, "checked", answer)
            return Verdict(name, "correct")

        Homework.patience = None  # the grader has a limit of its own
        Homework.check = check  # type: ignore[method-assign,assignment]
        Homework.summary = _nothing  # type: ignore[method-assign,assignment]
        Homework.solved = lambda hw, *names: all(self._solved(hw, n) for n in names)  # type: ignore[method-assign,assignment]

    def _solved(self, hw: Homework, name: str) -> bool:
        if name in self.job["skip"]:
            return False
        step = self.step
        self._begin(name)
        if not (passed := hw._passes(name)):
            self.unsolved[name] = hw
        self._begin(step)
        return passed

    def _run_notebook(self) -> None:
        """Run from the top, and again if something was used above the cell that defines it."""
        tasks = {*self.job["functions"], *self.job["values"]}
        released = [list(self._parse("a deleted cell", cell)) for _, cell in self.job["released"]]
        stubs = {s.text for cell in released for s in cell if s.is_stub}
        statements = [s for label, cell in self.job["cells"] for s in self._parse(label, cell)]
        for cell in reversed(released):
            restore(cell, statements, tasks)
        latest = {name: run_last(name, statements, self.job["counts"]) for name in tasks}
        for more in reversed(range(PASSES)):
            if not (self._run_once(statements, stubs, latest) and more):
                break
            for name in self.names.keys() & vars(builtins).keys():  # such as a `sum = 0` below
                if not name.startswith("_"):
                    del self.names[name]

    def _run_once(
        self, statements: list[Statement], stubs: set[str], latest: dict[str, str]
    ) -> bool:
        """Returns whether something that was missed on the way is there now."""
        missed, unfilled = set[str | None](), set[str]()
        self.unsolved.clear()
        for before, statement in pairwise(statements[:1] + statements):
            if before.cell != statement.cell:
                _close_figures()
            if ending := self.job["skip"].get(statement.step):
                self._blame(statement.sets, statement.step, ending)
                continue
            stub = statement.text in stubs
            if stub and statement.sets <= self.names.keys():
                continue  # an unfilled duplicate of an answer
            with self._reporting(statement.step, statement.sets):
                try:
                    module = ast.Module([statement.tree], [])
                    exec(self.shell.compile(module, statement.cell, "exec"), self.names)  # type: ignore[arg-type]
                except Exception as error:
                    missed |= {error.name} if type(error) is NameError else set()
                    missed |= unfilled & statement.reads
                    raise
                unfilled = unfilled | statement.sets if stub else unfilled - statement.sets
                if not stub and isinstance(statement.tree, ast.If):
                    self._blame(statement.sets, statement.step, "Its `if` did not let it run.")
            for name in latest.keys() & self.names.keys():
                if name in self.job["values"] or callable(self.names[name]):  # else it was reused
                    self.answers[name] = self.names[name]
                if latest[name] == statement.cell:
                    self._keep(name, "run last", self.names[name])
        if missed & (self.names.keys() - unfilled):
            return True
        return any(self._solved(hw, name) for name, hw in list(self.unsolved.items()))

    def _parse(self, label: str, source: str) -> Iterator[Statement]:
        names = set(_SETS.findall(source))
        if ending := self.job["skip"].get(label):
            return self._blame(names, label, ending)
        source = _WRAPPER.sub(lambda magic: "\n" * magic[0].count("\n"), source)
        with self._reporting(label, names):
            try:
                body = ast.parse(source, label).body
            except SyntaxError:
                source = self.shell.transform_cell(source)
                body = ast.parse(source, label).body
            linecache.cache[label] = (len(source), None, source.splitlines(True), label)
            yield from (Statement(label, tree) for tree in body)

    def _blame(self, names: set[str], step: str, cause: str) -> None:
        self.broken |= dict.fromkeys(names, f"In {step}: {cause}")

    @contextlib.contextmanager
    def _reporting(self, step: str, names: set[str]) -> Iterator[None]:
        self._begin(step)
        self.errors.pop(step, None)
        try:
            yield
        except MemoryError:  # what filled the memory is still there, so start afresh
            os._exit(OUT_OF_MEMORY)
        except BaseException as error:
            self.errors[step] = f"{type(error).__name__}: {error}"[:300]
            self._blame(names, step, self.errors[step])


def _close_figures() -> None:
    """As at the end of a cell in a notebook, so that the next one draws on a new figure."""
    if pyplot := sys.modules.get("matplotlib.pyplot"):
        with contextlib.suppress(Exception):
            pyplot.close("all")


def _nothing(*_: Any, **__: Any) -> str:
    return ""
