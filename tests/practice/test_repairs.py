"""A slip that no exercise lists is named by the edit that mends it."""

import linecache
import math
import types

import numpy as np
import pytest

from softnb.practice import catalog, trial
from softnb.practice.tutor import Tutor

RIGHT = """\
def distance(a, b):
    total = 0
    for i in range(len(a)):
        η = a[i] - b[i]
        total += η**2
    return total**0.5
"""


def verdict(*changes, source=RIGHT, name="distance", **names):
    for old, new in changes:
        assert old in source
        source = source.replace(old, new)
    linecache.cache["<cell>"] = len(source), None, source.splitlines(True), "<cell>"
    names["np"] = np
    exec(compile(source, "<cell>", "exec"), names)
    return Tutor(catalog.exercises()[name], "").judge(names[name])


@pytest.mark.parametrize(
    ("old", "new", "slip", "advice"),
    [
        ("range(", "range(1, ", "starts too late", "Line 3 could be `for i in range(len(a)):`"),
        ("total = 0", "total = 1", "The wrong start", "Line 2 could be `total = 0`"),
        ("η**2", "a[i] - b[i] ** 2", "Brackets are missing", "(a[i] - b[i]) ** 2"),
    ],
)
def test_one_slip(old, new, slip, advice):
    found = verdict((old, new))
    assert not found and slip in found.mistake and advice in found.message


def test_a_listed_slip_is_told_its_line_but_not_the_mend():
    found = verdict(("total +=", "total ="))
    assert found.mistake == "Only the last gap"
    assert found.message.endswith("It is enough to change or move line 5, `total = η**2`.")


def test_the_commonest_crash_is_shown():
    source = """\
def ant_chances(pheromone, distances, visited, beta):
    pulls = [0 if seen else tau / d**beta for tau, d, seen in (pheromone, distances, visited)]
    total = sum(pulls)
    return [pull / total for pull in pulls]
"""
    message = verdict(source=source, name="ant_chances").message
    assert "values to unpack" in message and "zip(pheromone, distances, visited)" in message


def test_a_crash_with_no_proved_cause_gets_the_right_working():
    source = "def fuzzy_match(w, x):\n    return np.minimum(x, w).sum() / len(x)\n"
    found = verdict(source=source, name="fuzzy_match")
    assert found.status == "crashed" and "\ncoded " in found.details


@pytest.mark.parametrize("distance", ["math.dist(p, q)", "np.hypot(*(p - q))"])
def test_hexagonal_neighbors_are_not_found_by_an_exact_test(distance):
    source = f"""\
def u_values(weights, positions):
    U = []
    for w, p in zip(weights, positions):
        d = np.array([{distance} for q in positions])
        U.append(np.linalg.norm(weights[d == 1] - w, axis=1).mean())
    return U
"""
    assert verdict(source=source, name="u_values", math=math).mistake == "Floats compared exactly"


def test_a_variable_that_agrees_by_chance_gets_no_tick():
    source = """\
def competitive_step(weights, x, rate):
    zero, one, c = 0, 1, np.argmin(np.linalg.norm(weights - x, axis=1))
    return np.sin(weights)
"""
    details = verdict(source=source, name="competitive_step").details
    assert "✓ as in your c" in details and "zero" not in details and "one" not in details


def test_two_lines_move_together():
    source = """\
def class_accuracies(true, predicted):
    shares = []
    right = 0
    count = 0
    for c in sorted(set(true)):
        right += np.sum((true == c) & (predicted == c))
        count += np.sum(true == c)
        shares.append(right / count)
    return shares
"""
    assert "Put lines 3 to 4 inside" in verdict(source=source, name="class_accuracies").message


def test_two_slips_are_both_named():
    found = verdict(("range(", "range(1, "), ("0.5", "1/2"))
    assert found.mistake == "The loop starts too late + Brackets are missing"


def test_a_crash_keeps_its_error_and_gains_the_edit():
    found = verdict(("- b[i]", "- b[i + 1]"))
    assert found.status == "crashed" and found.message.startswith("IndexError")
    assert "Line 4 could be `η = a[i] - b[i]`" in found.message


@pytest.mark.parametrize(
    ("old", "new", "slip"),
    [
        ("a[i] -", "a(i) -", "Round brackets for square"),
        ("range(len(a))", "len(a)", "A loop over a number"),
        ("range(len(a))", "a", "Values for places"),
        ("total += η", "totl += η", "The wrong variable"),
        ("return total**0.5", "return total[0]**0.5", "A part too many"),
    ],
)
def test_a_crash_is_told_the_cause_that_is_proved_and_no_other(old, new, slip):
    _, advice = verdict((old, new)).message.splitlines()
    assert advice.startswith(slip)


def test_an_edit_that_only_avoids_a_misspelling_is_not_offered():
    found = verdict(("    return", "    if len(a) > 2: return true\n    return"))
    assert found.message.endswith("`true` needs a capital letter in Python.")


def test_an_edit_that_makes_up_for_the_slip_loses_to_the_one_that_undoes_it():
    source = """\
def sort_into_fronts(values):
    fronts = np.zeros(len(values), int)
    for number in range(1, len(values) + 1):
        left = [i for i in range(len(values)) if fronts[i] == 0]
        for i in left:
            if not any(all(values[j] <= values[i]) and any(values[j] < values[i]) for j in left):
                fronts[i] = number - 1
    return fronts
"""
    found = verdict(source=source, name="sort_into_fronts")
    assert found.mistake == "Off by one" and "`fronts[i] = number`" in found.message


STEP = """\
def find_winner(weights, x):
    return np.argmin(np.linalg.norm(weights - x, axis=1))
def competitive_step(weights, x, rate):
    new = weights.astype(float)
    c = find_winner(weights, x)
    new[c] += rate * (x - new[c])
    return new
"""


@pytest.mark.parametrize("wrong", ["np.argmax", "np.min"])
def test_a_right_function_is_not_blamed_for_a_wrong_helper(wrong):
    found = verdict(("np.argmin", wrong), source=STEP, name="competitive_step")
    assert 'Run `check("find_winner", find_winner)`' in found.message


def test_a_right_helper_is_not_blamed_for_a_wrong_call():
    call = ("c = find_winner(weights, x)", "c = find_winner(rate * x, rate)")
    _, advice = verdict(call, source=STEP, name="competitive_step").message.splitlines()
    assert advice.startswith("`find_winner` passes its own check, so look at what line 5 gives it.")
    assert "Its `weights` should be a table, and is given an array of" in advice


def test_a_misplaced_line_is_named():
    source = """\
def row_shares(table):
    rows = []
    for row in table:
        rows.append(row / sum(row))
        return np.array(rows + [0 * row] * (len(table) - len(rows)))
"""
    assert "after the loop of line 3" in verdict(source=source, name="row_shares").message


def test_nothing_is_said_unless_an_edit_passes_every_case():
    assert verdict(("total**0.5", "np.sin(total) + 17.5")).status == "wrong"


def test_edits_that_loop_or_grow_without_end_are_dropped():
    source = """\
def distance(a, b):
    n, i = 3, 0
    while i < 6:
        n = 2**i + n * 2
        i += 1
    return n
"""
    assert verdict(source=source).status == "wrong"


@pytest.mark.parametrize(
    "nest", ["rows.append(rows)", "rows.append([rows])", "rows = [rows, rows]"]
)
def test_an_edit_that_nests_a_list_without_end_is_stopped_before_numpy_sees_it(nest):
    lines = [
        "def f():",
        "    rows = []",
        "    for _ in range(30):",
        f"        {nest}",
        "    return 1",
    ]
    with pytest.raises(KeyboardInterrupt):
        trial.compiled(lines, types.FunctionType(verdict.__code__, {}, "f"))()


def test_no_edit_overwrites_the_notebooks_data():
    start = np.zeros(1)
    changes = ("total = 0", "total = np.copy(start)"), ("total**0.5", "np.sin(total[0]) + 17.5")
    assert verdict(*changes, start=start).status == "wrong" and start[0] == 0


def test_a_function_that_reaches_outside_is_not_edited():
    found = verdict(("range(", "range(1, "), ("total = 0", "total = 0; open"))
    assert found.status == "wrong"
