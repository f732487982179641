"""Inside the sandbox: now and then, trace a slow step to see if it can be proved endless."""

import signal
import sys
import traceback
from collections.abc import Callable
from types import FrameType
from typing import Any

from softnb.endless import Prover, loops_in

FIRST_WAIT, LOOK = 0.02, 0.1  # seconds of CPU time. Each wait is 8 times the last.


class Probe:
    """Calls `stop` with the reason, if a loop of the code with these global `names` never ends.

    A look is slow, so its time is added to the step's limit.
    """

    def __init__(self, names: dict[str, Any], stop: Callable[[str], object]) -> None:
        self.names, self.stop, self.wait = names, stop, FIRST_WAIT
        self.prover = Prover()
        signal.signal(signal.SIGVTALRM, self._tick)

    def restart(self) -> None:
        """A new step begins."""
        self.wait = FIRST_WAIT
        self._rest()

    def _tick(self, _: int, top: FrameType | None) -> None:
        stack = [frame for frame, _ in traceback.walk_stack(top) if frame.f_globals is self.names]
        if sys.gettrace() or not any(map(_is_in_loop, stack)):
            return self._rest()
        self.prover = Prover()
        for frame in stack:
            frame.f_trace = self
        signal.setitimer(signal.ITIMER_PROF, signal.getitimer(signal.ITIMER_PROF)[0] + LOOK)
        signal.setitimer(signal.ITIMER_VIRTUAL, LOOK)
        sys.settrace(self)

    def _is_looking(self) -> bool:
        return sys.gettrace() is self

    def _rest(self) -> None:
        if self._is_looking():
            sys.settrace(None)
        signal.setitimer(signal.ITIMER_VIRTUAL, self.wait)
        self.wait *= 8

    def __call__(self, frame: FrameType, event: str, _: Any) -> Any:
        if frame.f_globals is not self.names or not self._is_looking():
            return None
        if why := self.prover.verdict(frame, event):
            self.stop(why)
        return self


def _is_in_loop(frame: FrameType) -> bool:
    return any(frame.f_lineno in loop.lines for loop in loops_in(frame))
