"""The grader's end of one server: start it, talk to a submission, and stop what overruns."""

import contextlib
import json
import os
import signal
import socket
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import IO, Any

import psutil

from softnb.classroom.assignment import imports
from softnb.classroom.grading import sandbox
from softnb.files import write_atomically

FORK = sys.platform == "linux"
MEMORY = 1_000_000_000  # bytes, on top of the imports
MAX_PROCESSES = 32
MAX_REHEARSAL = 100_000  # characters that fit in a command's argument
MAX_REPLY = 10_000_000
TOO_SLOW, TOO_BIG = "It ran out of time.", "It ran out of memory."
_ENDINGS = {77: TOO_BIG, 128 + 27: TOO_SLOW, -27: TOO_SLOW}  # 27 is SIGPROF
# Ctrl-C is for the grader. In a submission it would pass for an error of the student's.
_START = (
    "import signal; signal.signal(signal.SIGINT, signal.SIG_IGN); "
    "from softnb.classroom.grading.server import main; main()"
)
_OWN_CONSOLE = getattr(subprocess, "CREATE_NO_WINDOW", 0)


class Stopped(Exception):
    """The submission's process is gone. If it said why, that is the text."""


class Worker:
    """Runs one submission at a time. With `private` folders to hide, it does so in a sandbox.

    `blank` holds the code cells of the blank copy, from which it learns what to load beforehand.
    Each submission finds the `files` in its folder.
    """

    def __init__(
        self, blank: Sequence[str], files: Mapping[str, bytes], private: Sequence[Path] | None
    ) -> None:
        self._blank, self._files, self._private = blank, files, private
        self._process: subprocess.Popen[bytes] | None = None
        self._cleanup = contextlib.ExitStack()
        self._closed, self._deadline, self.ending = False, 0.0, ""

    @contextlib.contextmanager
    def submission(self) -> Iterator[None]:
        """A fresh process for `send` and `receive`. Afterwards, `ending` says how it ended."""
        if self._closed:
            raise InterruptedError
        server = self._process or self.start()
        assert server.stdout
        line = self._fork() if self._forks else None
        self._out: IO[bytes] = server.stdin or (line or self._control).makefile("wb")
        self._in: IO[bytes] = line.makefile("rb") if line else server.stdout
        self.ending, finished = "", threading.Event()
        self.allow(60)
        watch = threading.Thread(target=self._watch, args=(server, finished), daemon=True)
        watch.start()
        try:
            yield
        finally:
            self.allow(5)
            for end in (self._out, self._in, line or (None if server.stdin else self._control)):
                with contextlib.suppress(OSError):
                    end and end.close()
            report = server.stdout.readline() if line else b""
            code = int(report) if report else server.wait()
            finished.set()
            watch.join()
            if not report or self.ending:
                self._stop()
            self.ending = self.ending or _ENDINGS.get(code, "It ended Python.")
        if self._closed:  # what was cut short must not be taken for a result
            raise InterruptedError

    def allow(self, seconds: float) -> None:
        """Stop the submission after this long on the clock."""
        self._deadline = time.monotonic() + seconds

    def send(self, order: Any) -> None:
        try:
            self._out.write(json.dumps(order).encode() + b"\n")
            self._out.flush()
        except OSError:
            raise Stopped from None

    def receive(self) -> dict[str, Any]:
        try:
            line = self._in.readline(MAX_REPLY)
            if len(line) == MAX_REPLY:
                self.ending = "Its result is far too large."
            return dict(json.loads(line))
        except (OSError, ValueError, TypeError, RecursionError):
            raise Stopped from None

    def interrupt(self) -> None:
        """From another thread: end the present submission, and take no more."""
        self._closed = True
        if server := self._process:
            _kill(server)

    def close(self) -> None:
        self._closed = True
        self._stop()

    def start(self) -> "subprocess.Popen[bytes]":
        """Start the server, and wait for its imports."""
        keep = self._cleanup.enter_context
        folder = keep(tempfile.TemporaryDirectory(ignore_cleanup_errors=True))
        files = Path(keep(tempfile.TemporaryDirectory(ignore_cleanup_errors=True)))
        for name, content in self._files.items():
            write_atomically(files / name, content)
        if self._private is None:
            words, environment = [sys.executable], {**os.environ, **sandbox.SETTINGS}
            environment["IPYTHONDIR"] = folder
        else:
            words, environment = sandbox.command(self._private, files)
        stdin: Any = subprocess.PIPE
        if FORK:
            self._control, stdin = map(keep, socket.socketpair())
        settings: dict[str, Any] = {"sandbox": self._private is not None, "fork": FORK}
        settings["files"] = sandbox.FILES if settings["sandbox"] else str(files)
        settings["imports"] = [imports(cell) for cell in self._blank]
        cells = [cell for cell in self._blank if FORK and "hw = Homework(" not in cell]
        settings["rehearsal"] = cells if len(json.dumps(cells)) < MAX_REHEARSAL else []
        errors = keep(open(Path(folder, "errors.txt"), "w+b"))  # noqa: SIM115
        self._process = server = subprocess.Popen(
            [*words, "-c", _START, json.dumps(settings)],
            stdin=stdin,
            stdout=subprocess.PIPE,
            stderr=errors,
            env=environment,
            cwd=folder,
            start_new_session=True,
            creationflags=_OWN_CONSOLE,
        )
        keep(server)
        if FORK:
            stdin.close()
        assert server.stdout
        if not (greeting := server.stdout.readline()):
            errors.seek(0)
            cause = errors.read().decode(errors="replace")[-1000:]
            raise OSError(f"Python did not start for the submissions:\n{cause}")
        self._forks = greeting == b"forks\n"
        return server

    def _fork(self) -> socket.socket:
        """Have the server fork. Returns the line to the fork."""
        line, theirs = socket.socketpair()
        with theirs:
            socket.send_fds(self._control, [b"."], [theirs.fileno()])
        return line

    def _stop(self) -> None:
        if self._process:
            _kill(self._process)
        self._process = None
        with contextlib.suppress(OSError):
            self._cleanup.close()

    def _watch(self, server: "subprocess.Popen[bytes]", finished: threading.Event) -> None:
        """Hold the limits that a submission could lift for itself, or dodge with more processes."""
        while not finished.wait(0.2):
            with contextlib.suppress(psutil.Error):
                family = _family(server)
                if len(family) > MAX_PROCESSES:
                    self.ending = "It started too many processes."
                elif time.monotonic() > self._deadline:
                    self.ending = self.ending or TOO_SLOW
                elif _memory(family) > 2 * MEMORY:
                    self.ending = TOO_BIG
                else:
                    continue
                _kill(server)


def _family(server: "subprocess.Popen[bytes]") -> list[psutil.Process]:
    if server.returncode is not None:  # its number may be another process's by now
        return []
    first = psutil.Process(server.pid)
    return [first, *first.children(recursive=True)]


def _memory(family: list[psutil.Process]) -> int:
    """Bytes in use beyond the imports, which every fork shares with the server."""
    sizes = [process.memory_info().rss for process in family]
    imports = max(sizes[:2], default=0) if len(sizes) > 2 else 0
    return sum(max(size - imports, 0) for size in sizes)


def _kill(server: "subprocess.Popen[bytes]") -> None:
    with contextlib.suppress(psutil.Error):
        for process in _family(server):
            with contextlib.suppress(psutil.Error):
                process.kill()
    if sys.platform != "win32" and server.returncode is None:
        with contextlib.suppress(OSError):
            os.killpg(server.pid, signal.SIGKILL)  # orphans, if there is no sandbox to end them
