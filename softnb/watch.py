"""Stop a student's endless loop. Tracing needs no thread or signal, so it works on every system."""

import contextlib
import sys
import time
from collections.abc import Iterator
from types import FrameType
from typing import Any

from softnb.endless import Prover

PATIENCE = 3.0  # seconds that a student's own lines may take on one call
SUSPICION = 0.02  # after this many, its loops are tested for being endless

# At other events, such as the closing of a generator, Python would swallow the interrupt.
STOPPABLE = ("line", "opcode")


class Watch:
    """Times the lines of `function` and of its notebook, and keeps their variables."""

    def __init__(self, function: Any, seconds: float) -> None:
        self.home = getattr(function, "__globals__", None)
        self.left, self.last = seconds, time.monotonic()
        self.variables: dict[str, Any] = {}
        self.error: BaseException | None = None  # the latest, and what each frame held then
        self.held: dict[FrameType, dict[str, Any]] = {}
        self.prover, self.suspect = Prover(), seconds - SUSPICION
        self.proving = seconds / 10  # left for that, on top of the function's own time

    def __call__(self, frame: FrameType, event: str, argument: Any) -> Any:
        if self.home is not None and frame.f_globals is not self.home:
            return None
        frame.f_trace_opcodes = sys.version_info < (3, 12)  # there, `while 1: pass` is no line
        now = time.monotonic()
        self.left -= min(now - self.last, 0.1)  # one slow line, such as an import, is no loop
        self.last = now
        if self.left < 0 and event in STOPPABLE:
            raise KeyboardInterrupt
        if self.left < self.suspect and self.proving > 0:
            if why := self.prover.verdict(frame, event):
                raise KeyboardInterrupt(why)
            self.last = time.monotonic()
            self.proving -= self.last - now
        if event == "exception":  # as it unwinds, Python forgets a comprehension's variables
            self.error, self.held = argument[1], self.held if argument[1] is self.error else {}
            self.held.setdefault(frame, dict(frame.f_locals))
        if event == "return" and frame.f_code.co_name.isidentifier():
            arguments = frame.f_code.co_varnames[: frame.f_code.co_argcount]
            self.variables |= {k: v for k, v in frame.f_locals.items() if k not in arguments}
        return self


@contextlib.contextmanager
def watched(watch: Watch | None) -> Iterator[None]:
    """Inside this block, a function whose time is up gets a KeyboardInterrupt.

    So does one with a loop that is proved endless. Then the interrupt's text says why.
    """
    debugger = sys.gettrace()
    sys.settrace(watch or debugger)
    try:
        yield
    finally:
        sys.settrace(debugger)
