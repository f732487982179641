from sklearn.metrics import adjusted_rand_score

from softnb.data.cells import read_cells
from softnb.data.sources import MAX_BYTES

assert X.shape == (178, 13) and X.equals(wines) and list(table.aside) == ["column 0"]
assert said("The wines have {} features") == X.shape[1]
chance = said("missing with probability {},")
assert abs(len(holed.dropna()) / len(holed) - (1 - chance) ** 13) < 0.07
assert said("of up to {} MB") == MAX_BYTES / 1e6

# A feature's part of the mean squared distance is its share of the variance.
apart = ((X.to_numpy()[:, None] - X.to_numpy()) ** 2).mean(axis=(0, 1))
assert np.allclose(apart / apart.sum(), X.var() / X.var().sum())
assert said("proline makes {}% of") == 100 * apart[list(X).index("proline")] / apart.sum()
assert X["alcohol"].std() < 1 and X["proline"].std() > 100

# The two exercises are scikit-learn's steps.
filled = fill_gaps(holed.to_numpy(), holed.to_numpy())
assert np.allclose(scale_like(filled, filled), make_pipeline(*preparation()).fit_transform(holed))

assert abs(len(som.weights_) / np.sqrt(len(Z)) - 10) < 0.5

# Over seeds the classes have regions, and nearly every map parts the last cultivar from the rest.
assert said("the wines has {} clusters") == clusters.max() + 1
smaller = clusters == np.bincount(clusters).argmin()
assert said("holds all {} wines") == (smaller & (y == "class_2")).sum() == (y == "class_2").sum()
counts, same_border = [], []
for seed in range(1, 11):
    other = SOM(som.shape, lattice="hex", random_state=seed).fit(Z)
    assert pd.crosstab(other.predict(Z), y).max(axis=1).sum() > 0.94 * len(Z)
    cut = other.clusters(Z)
    counts.append(cut.max() + 1)
    same_border.append(max(np.mean((cut == k) == smaller) for k in set(cut)) > 0.95)
assert sum(same_border) >= 8 and 2 <= counts.count(3) <= 8
more = (SOM(som.shape, lattice="hex", random_state=seed).fit(Z) for seed in range(11, 41))
assert 1 <= [*counts, *(it.clusters(Z).max() + 1 for it in more)].count(1) <= 8
offsets = Z[smaller].mean()
assert offsets.color_intensity > 0.8 and offsets.malic_acid > 0.8 and offsets.flavanoids < -1

assert said("this gives {} clusters") == best
assert 0.2 < scores[best] < said("a silhouette under {} says")
assert adjusted_rand_score(y, som.clusters(Z, best, "ward")) > 0.7
for name, truly in [("two rings", 2), ("square", 1)]:
    points, _ = datasets.toy(name, 1000)
    maps = [SOM(suggest_shape(points), "hex", random_state=seed).fit(points) for seed in range(5)]
    assert sum(it.clusters(points).max() + 1 == truly for it in maps) >= 4
    assert maps[0].clusters(points, linkage="ward").max() + 1 > truly + 1

assert np.mean(errors["map"] ** 2) < 0.75 * np.mean(errors["median"] ** 2)
sizes = som.sweep_sizes(Z)
assert sizes["quantization_error"].is_monotonic_decreasing
assert sizes.iloc[-1, -1] > sizes.iloc[0, -1] + 0.2

typical = {name: values.mean() for name, values in accuracy.items()}
assert (
    0.3 < typical["commonest class"] < 0.5
    and abs(said("from about {}% to") - 100 * typical["SOM, unscaled"]) < 5
)
assert said("to over {}%") < 100 * min(typical["SOM"], typical["LVQ"])
assert abs(typical["SOM"] - typical["LVQ"]) < np.ptp(accuracy["SOM"]) / 2

# The bottle's number gives the class away.
assert cultivar.is_monotonic_increasing
honest = cross_val_score(friend, three.drop(columns="bottle"), cultivar, cv=splits).mean()
assert delight > 0.8 and honest < 0.6

header, *written = read_cells(folder / "rows.csv")
assert header == ["column 0", *X, "cultivar", "unit", "cluster"]
assert [[int(row[-2]), int(row[-1])] for row in written] == found.to_numpy().tolist()
one_by_one = [
    saved_som.clusters(saved_prepare.transform(X[i : i + 1]))[0] for i in range(0, 178, 9)
]
assert one_by_one == [int(row[-1]) for row in written[::9]]
assert load(folder / "classifier.npz").score(X, y) > 0.9

# Rows are placed as they now stand, whatever was mapped before, and an empty row is not.
turned = X[::-1].reset_index(drop=True).reindex(range(179))
assert place(turned, prepare, som)["cluster"].tolist() == clusters[::-1].tolist()
assert odd.index.tolist() == list(range(2, 180))
