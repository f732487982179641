"""A crash is shown at the student's own line, with advice that fits it."""

import linecache
import math

import numpy as np
import pytest

from softnb.practice import tutor
from softnb.practice.exercise import code

EXERCISE = code(lambda d, r: 0.5, [(np.array([3.0, 1.0, 2.0]), 0.4)])


def verdict(*lines, helpers="", exercise=EXERCISE):
    source = "def mine(d, r):\n" + "".join(f"    {line}\n" for line in lines) + helpers
    linecache.cache["<cell>"] = len(source), None, source.splitlines(True), "<cell>"
    exec(compile(source, "<cell>", "exec"), names := {"np": np, "math": math})
    return tutor.Tutor(exercise, "").judge(names["mine"])


@pytest.mark.parametrize(
    ("line", "advice"),
    [
        ("return d / d.sum", "named but not called"),
        ("new = d.copy; new[0] = 1", "named but not called"),
        ("return d.sum", "( ) missing"),
        ("return r(d - 1)", "A product needs its `*`"),
        ("return math.exp(d)", "`math` take one number"),
        ("return list(d).argmin()", "A list has no `.argmin`"),
        ("order = d.sort(); return order[0]", "np.argsort"),
        ("return [i for i in range(d)]", "range(len(a))"),
        ("return e ** r", "np.exp(x)"),
        ("return [][-1]", "The list is empty"),
        ("return d ^ 2", "not a power"),
        ("return np.min(d, d)", "np.minimum"),
        ("return np.zeros(2, 3)", "brackets of their own"),
        ("return sum(d, axis=0)", "know no `axis`"),
        ("return sqrt(r)", "Write `np.sqrt`"),
        ("return d[d.min()]", "must be a whole number"),
        ("return list(d)[0, 0]", "`a[i][j]`"),
        ("new = d.copy; new[0] += 1", "named but not called"),
        ("values, counts = np.unique(d)", "return_counts=True"),
        ("return d + ...", "still `...`"),
        ("return d[3]", "past the end"),
        ("return [i for i, v in d]", "`enumerate(a)`"),
        ("n = np.arange(3); return n == 1 & n == 2", "brackets around each comparison"),
    ],
)
def test_a_common_error_gets_its_own_advice(line, advice):
    assert advice in verdict(line).message


def test_a_recursion_is_shown_in_a_few_lines():
    found = verdict("return mine(d, r)")
    assert "calls itself" in found.message and len(found.details.splitlines()) < 20


def test_an_error_that_no_rule_knows_gets_no_advice():
    assert verdict("raise OSError('odd')").message == "OSError: odd"


def test_the_answers_own_line_comes_before_a_helpers():
    found = verdict("return helper(r)", helpers="def helper(a):\n    return a[0]\n")
    assert found.details.splitlines()[:5] == [
        "line 2, in mine: return helper(r)",
        "    helper is a function of (a)",
        "    r is the float 0.4",
        "line 4, in helper: return a[0]",
        "    a is the float 0.4",
    ]


@pytest.mark.parametrize(
    ("lines", "fact"),
    [
        (["if d < r: pass"], "d < r is an array of 3 truth values, [False, False, False]"),
        (["c = d.min()", "return d[c]"], "c is the float 1, set in line 2: c = d.min()"),
        (["i = 0", "i += 3", "return d[i]"], "i is the whole number 3, set in lines 2, 3"),
        (["return [v[0] for v in d]"], "v is the float 3"),
        (["v = 9", "return [v[0] for v in d]"], "v is the float 3, set in lines 2, 3"),
        (["return [v for v in len(d)]"], "len(d) is the whole number 3"),
        (["for a, b in d: pass"], "d is an array of 3 floats, [3, 1, 2]"),
        (["out = []", "out[0] = r"], "out is an empty list, set in line 2: out = []"),
        (["return np.ones((4, 2)) - d"], "np.ones((4, 2)) is an array of 4 × 2 floats"),
        (["return np.concatenate([d[0], d[1:]])"], "d[0] is the float 3"),
        (["return d and d"], "d is an array of 3 floats, [3, 1, 2]"),
    ],
)
def test_the_values_in_the_failing_part_are_shown(lines, fact):
    assert f"    {fact}" in verdict(*lines).details.splitlines()


def test_a_part_that_changes_something_is_not_worked_out_again():
    details = verdict("left = [0, 7, 1]", "return [d[left.pop()] for _ in d]").details
    assert "line 3" in details and "left.pop() is" not in details


@pytest.mark.parametrize(
    ("line", "fitting"),
    [
        ("return np.ones((3, 2)) * d", "`v[:, None]`"),
        ("return np.ones((3, 2)) - np.ones((4, 2))", "Two tables"),
        ("return d - d[1:]", "different lengths"),
        ("return d > 1 and d < 3", "`and` and `or` take"),
        ("return min(d, d + 1)", "`np.minimum`"),
        ("return 0 if d < r else d", "`np.where`"),
        ("return [sum(v) for v in d]", "This is one number"),
        ("d[d > 1] = d", "`np.where(mask, values, table)`"),
        ("sum = sum(d)", "hides Python's `sum`"),
        ("return ''.join(v for v in d)", "`join` takes texts"),
    ],
)
def test_one_error_gets_the_advice_that_fits_its_part(line, fitting):
    assert fitting in verdict(line).message


def test_a_stopped_function_is_shown_at_its_loop_on_the_case_that_loops(monkeypatch):
    monkeypatch.setattr(tutor, "PATIENCE", 0.1)
    exercise = code(lambda d, r: 0.5, [(np.array([3.0, 1.0]), 0.4), (np.array([1.0]), 2)])
    lines = ["while r < 1:", "    helper()", "return 0.5"]
    details = verdict(*lines, helpers="def helper():\n    pass\n", exercise=exercise).details
    assert details.startswith("line 2, in mine: while r < 1:") and details.endswith("r = 0.4")


LOOPS = [
    ["while True: pass"],
    ["while r < 1:", "    d = d + r"],
    *(["while any(v > 0 for v in d):", *["    r += 1"] * lines] for lines in range(1, 6)),
]


@pytest.mark.parametrize("loop", LOOPS)
def test_an_endless_loop_ends_by_itself(loop, monkeypatch):
    monkeypatch.setattr(tutor, "PATIENCE", 0.2)
    assert "Each round of a `while`" in verdict(*loop).message
