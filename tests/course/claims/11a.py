from itertools import product

from softnb.show import trade_offs as shown

# The ideal can is as tall as it is wide, and lies on the edge of the feasible region.
ideal = (330 / (2 * np.pi)) ** (1 / 3) * np.array([1, 2])
assert said("the same answer: {} cm²") == metal(ideal) and abs(too_small(ideal)) < 1e-9
assert said("the same answer: {} cm²") == can.best_value and can.feasible
assert 0 < said("the contour for {} cm²") - metal(ideal) < 1
assert shown.metal(ideal) == metal(ideal) and shown.CAN.tolist() == list(map(list, sizes))
assert optimize.minimize(metal, sizes, max_evaluations=500, random_state=0).best_x.tolist() == [
    1,
    1,
]
for name, size in {"A": (2, 5), "B": (4, 6), "C": (4, 9)}.items():
    assert said(f"| {name} | {{}} | {{}} |") == [metal(size), volume(size)]

# A penalty fails in both directions.
light = said("Up to $w = {}$, every run")
assert all(max(held[w]) < 5 for w in runs if w <= light) and light in list(runs)
works = said("A weight near {} works")
assert abs(np.median(held[float(works)]) - 330) < 3 and np.median(used[float(works)]) < 280
assert np.median(used[1_000_000]) > 1.4 * metal(ideal)
assert np.mean([too_small(run.last.x.T) <= 0 for run in runs[1_000_000]]) > 0.9
slices = ga.probabilities([-270, -400, -50_000_000])
assert np.isclose(slices[0], slices[1], rtol=1e-4)
assert "too small" in explore.penalty().explanation.value

# The six classifiers.
assert optimize.front_numbers(six).tolist() == six_fronts == list(sort_into_fronts(six))
assert dominates(six[1], six[2]) and not dominates(six[0], six[1]) | dominates(six[1], six[0])
assert optimize.front_numbers(six * [100, 1]).tolist() == six_fronts
assert "not the lesson's" not in explore.trade_offs(sort_into_fronts).explanation.value

# The wines: a knee, and a front that flatters.
assert all(front.values[:3, 0].tolist() == [1, 2, 3] for front in fronts)
first = 100 * np.mean([front.values[:3, 1] for front in fronts], axis=0)
assert said("one feature gets {}% of the training rows wrong, two get {}%, and three get {}%") == [
    *first
]
promised = 100 * np.mean([front.values[-1, 1] for front in fronts])
assert said("promise an error below {}%") > promised
assert said("on the test rows they make {}%") == 100 * np.mean([errors[-1] for errors in tested])
assert said("Three features make {}% there") == 100 * np.mean([errors[2] for errors in tested])
assert theirs.values[:, 1].max() < 0.8 - fronts[0].values[0, 1] and len(theirs.values) == 1
pairs = [np.array(bits) == 1 for bits in product((0, 1), repeat=13) if sum(bits) == 2]
assert fronts[0].values[1, 1] == min(error(splits[0].X[:, kept], splits[0].y) for kept in pairs)

# Going further.
assert beats(900, 1, 10, 3) and not beats(10, 3, 900, 1)
room = optimize.crowding_distances([(1, 12), (2, 8), (4, 6), (9, 2)])
assert np.isclose(room[1], crowding_of_q, atol=0.0051) and room[1] == room.min()
assert said("All {} weights give") == len(summed)
assert {tuple(point) for point in summed.round(2).tolist()} == {(0, 1), (1, 0)}
assert np.diff(whole.values[:, 0]).max() < 0.15
