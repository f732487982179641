"""A loop is called endless only if it is, and the usual endless loops are."""

import ast
import contextlib
import io
import linecache
import signal
import sys
import threading

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from softnb import endless
from softnb.watch import Watch, watched

HELPERS = """
import itertools, math, random, time
import numpy as np
data, calls = np.arange(12.0).reshape(6, 2), 0
def winner(x, W): return np.argmin(np.linalg.norm(W - x, axis=1))
def tick():
    global calls
    calls += 1
    return calls
def counter(n=0):
    def step():
        nonlocal n
        n += 1
        return n
    return step
def remembers(seen=[]):
    seen.append(0)
    return len(seen)
def marked():
    marked.values.append(0)
    return len(marked.values)
marked.values = []
def imports():
    import random
    return random.random() < 0.02
class Tired:
    n = 0
    def __bool__(self):
        Tired.n += 1
        return Tired.n < 30
"""


@pytest.fixture(autouse=True)
def own_threads(monkeypatch):
    """The test runner's threads, and those that other tests left, are no student's."""
    frames, known = sys._current_frames, set(sys._current_frames())
    monkeypatch.setattr(
        sys, "_current_frames", lambda: {t: f for t, f in frames().items() if t not in known}
    )
    monkeypatch.setattr(signal, "valid_signals", lambda: [signal.SIGTERM])


def defined(source, in_function=True):
    """The code of each statement, as a notebook compiles it, and the globals to run it in."""
    if in_function:
        source = "def mine():\n" + "".join(f"    {line}\n" for line in source.splitlines())
        source += "mine()"
    exec(HELPERS, names := {})
    linecache.cache["<loop>"] = len(source), None, source.splitlines(True), "<loop>"
    tops = ast.parse(source).body
    return [compile(ast.Module([top], []), "<loop>", "exec") for top in tops], names


def run(source, in_function=True, most=3000, **more):
    """The first proof, if any, and whether the program went on to end within `most` events."""
    (steps, names), prover, proofs, events = defined(source, in_function), endless.Prover(), [], 0
    names |= more

    def trace(frame, event, _):
        nonlocal events
        if frame.f_globals is not names:
            return None
        if (events := events + 1) > most:
            raise KeyboardInterrupt
        if not proofs and (why := prover.verdict(frame, event)):
            proofs.append(why)
        return trace

    ending = contextlib.suppress(Exception, KeyboardInterrupt)
    with (
        contextlib.redirect_stdout(io.StringIO()),
        np.errstate(all="ignore"),
        ending,
        watched(trace),
    ):
        for step in steps:
            exec(step, names)
    return "".join(proofs), events <= most


ENDLESS = {
    "while True:\n    pass": "none reaches a `break`",
    "i = 0\nwins = np.zeros(3, int)\nwhile i < len(data):\n"
    "    wins[winner(data[i], data[:3])] += 1": "`while i < len(data)` (line",
    "i, total = 0, 0\nwhile i < 6:\n    total += data[i].sum()\n    print(i)": "no longer changes",
    "i, out = 0, []\nwhile i < 6:\n    out.append(data[i] * 2)": "no longer changes",
    "i, counts = 0, {0: 0}\nwhile i < 6:\n    counts[0] += 1\n    i + 1": "no longer changes",
    "i = 0\nwhile i < 6:\n    if data[i, 0] > 3:\n        continue\n    i += 1": "no longer",
    "i = 0\nwhile i < 6:\n    for x in data:\n        d = math.sqrt(x[0])": "no longer changes",
    "lo, hi = 0, 5\nwhile lo < hi:\n    lo = (lo + hi) // 2": "no longer changes",
    "w = np.ones(2)\nwhile abs(w - 3).max() >= 0:\n    w += 0.5 * (3 - w)": "no longer changes",
    "i = 0\nwhile i != 5:\n    i = (i + 2) % 6": "come back every 3 rounds",
    "for k in range(3):\n    while k < 2: k * 2": "no longer changes",
}


@pytest.mark.parametrize("in_function", [True, False])
@pytest.mark.parametrize("source", ENDLESS)
def test_the_usual_endless_loops_are_proved(source, in_function):
    why, ended = run(source, in_function, most=500)
    assert ENDLESS[source] in why and not ended


ENDING = [
    "while tick() < 30: pass",
    "step = counter()\nwhile step() < 30: pass",
    "while remembers() < 30: pass",
    "while marked() < 30: pass",
    "while not imports(): pass",
    "tired = Tired()\nwhile tired: pass",
    "items = iter(range(30))\nwhile list(zip([0], items)): pass",
    "rng = np.random.default_rng(0)\nwhile rng.random() > 0.02: pass",
    "while np.random.rand() > 0.02: pass",
    "end = time.monotonic() + 1e-4\nwhile time.monotonic() < end: pass",
    "j = 0\nwhile True:\n    j += 1\n    list(range(30))[j]",
    "a = b = []\nwhile len(b) < 30:\n    a.append(0)",
    "a = np.zeros(4)\nb = a[2:]\nwhile b[0] < 30:\n    a[2] += 1",
    "n = 0\npeek = lambda: n\nwhile peek() < 30:\n    n += 1",
    "n = 0\nwhile any(n < 30 for _ in 'a'):\n    n += 1",
    "for _ in range(30):\n    i = 0\n    while i < 2:\n        i += 1",
    "def g():\n    while True:\n        yield\nlist(zip(range(30), g()))",
    "while not [0 for _ in range(30)]: pass",
    "a = np.zeros(1, np.uint8)\nwith np.errstate(all='raise'):\n    while True:\n        a[0] += 9",
    "a = np.array([2**63 - 30])\nwith np.errstate(all='raise'):\n    while 1:\n        a[0] += 1",
    "a, b = [0], [0]\nwhile True:\n    if a is b: break\n    a = b",
    "a, b = np.zeros(1), np.zeros(1)\nwhile True:\n    a += 1\n    if b[0]: break\n"
    "    a -= 1\n    b = a[:]",
    "x = float('nan')\nxs = [x]\nwhile x in xs:\n    x = x + 0",
]


@pytest.mark.parametrize("in_function", [True, False])
@pytest.mark.parametrize("source", ENDING)
def test_a_loop_that_ends_in_a_hidden_way_is_left_alone(source, in_function):
    assert run(source, in_function, most=10**6) == ("", True)


def test_a_loop_that_a_thread_or_a_signal_handler_may_end_is_left_alone():
    waits = "while not done:\n    pass"
    assert run(waits, most=50, done=[])[0]
    go = threading.Event()
    thread = threading.Thread(target=go.wait)
    thread.start()
    with_thread = run(waits, most=50, done=[])
    go.set()
    thread.join()
    usual = signal.signal(signal.SIGTERM, lambda *_: None)
    with_handler = run(waits, most=50, done=[])
    signal.signal(signal.SIGTERM, usual)
    assert with_thread == with_handler == ("", False)


def test_source_that_has_changed_since_proves_nothing():
    [step], names = defined("while tick() < 30:\n    pass", in_function=False)
    defined("while 1 < 30:\n    pass", in_function=False)
    assert endless._loops(step, "<loop>") == []


START = """i = j = total = 0
xs, out, a, step, items = [3, 1, 2], [], np.zeros(3), counter(), iter(range(20))
ys, view, rng, peek = xs, a[1:], random.Random(0), lambda: total"""
NUMBERS = "i j total len(out) len(ys) xs[0] view[0] a.sum() tick() step() remembers() marked() "
NUMBERS += "peek() next(items) rng.randrange(12) calls xs[j] winner(data[i],data) 0 1"
ACTS = "i += 1;j += 1;i = (i + 1) % 4;i, j = j, i;total += {0};a[1] += 1;a += {0};xs[0] += 1;"
ACTS += "out.append({0});xs.append(i);ys = list(xs);ys = xs;view = a[:2];xs.pop();j = {0};{0};"
ACTS += "print({0});pass;continue"
numbers = st.sampled_from(NUMBERS.split())
tests = st.builds("{} {} {}".format, numbers, st.sampled_from(["<", "!="]), st.integers(1, 9))
acts = st.builds(str.format, st.sampled_from(ACTS.split(";")), numbers)


def blocks(inner):
    body = st.lists(inner, min_size=1, max_size=3).map("\n".join)
    body = body.map(lambda text: "    " + text.replace("\n", "\n    "))
    return (
        st.builds("while {}:\n{}".format, tests, body)
        | st.builds("if {}:\n{}\nelse:\n    break".format, tests, body)
        | st.builds("for _ in range(4):\n{}".format, body)
        | st.builds("try:\n{}\nexcept Exception:\n    break".format, body)
    )


@settings(max_examples=300)
@given(
    tests, st.lists(st.recursive(acts, blocks, max_leaves=3), min_size=1, max_size=3), st.booleans()
)
def test_no_program_that_ends_is_called_endless(test, body, in_function):
    body = "\n".join(body).replace("\n", "\n    ")
    why, ended = run(f"{START}\nwhile {test}:\n    {body}", in_function, most=300)
    assert not (why and ended)


def test_a_watched_function_is_stopped_with_the_reason_long_before_its_time_is_up():
    [define, _], names = defined("i = 0\nwhile i < 3:\n    j = i + 1")
    exec(define, names)
    stopped = pytest.raises(KeyboardInterrupt, match="`while i < 3` .line 3, in `mine`")
    with stopped, contextlib.redirect_stdout(io.StringIO()), watched(Watch(names["mine"], 100)):
        names["mine"]()
