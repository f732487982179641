"""Borders, names, pies and fans show the map's own numbers, and a saved figure is whole."""

import io

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import pytest
from PIL import Image
from sklearn.decomposition import PCA
from sklearn.impute import SimpleImputer
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import MinMaxScaler, Normalizer, StandardScaler

from softnb import SOM, datasets, plots
from softnb.show import som_cells as cells

X, Y = datasets.iris()


@pytest.fixture(params=["rect", "hex"], scope="module")
def som(request):
    return SOM((5, 6), request.param, epochs=5, random_state=0).fit(X)


def wedges(ax, som):
    """The unit, color and area of each wedge."""
    drawn = ax.collections[-1]
    for path, color in zip(drawn.get_paths(), drawn.get_facecolors(), strict=True):
        unit = np.linalg.norm(som.positions_ - path.vertices[0], axis=1).argmin()
        x, y = (path.vertices - path.vertices[0]).T
        yield (
            unit,
            cells.tints(4).tolist().index(list(color)),
            abs(x @ np.roll(y, 1) - y @ np.roll(x, 1)),
        )


def test_a_border_is_the_side_that_two_cells_of_different_groups_share(som):
    groups = np.random.default_rng(0).integers(3, size=30)
    corners = [set(map(tuple, cell)) for cell in cells.outlines(som.lattice_).round(6)]
    parted = [(a, b) for a, b in som.lattice_.edges() if groups[a] != groups[b]]
    sides = [set(map(tuple, side)) for side in cells.borders(som.lattice_, groups).round(6)]
    assert sides == [corners[a] & corners[b] for a, b in parted]


def test_each_clusters_number_stands_on_a_corner_of_one_of_its_units(som):
    ax, groups = plots.cluster_borders(som, X, 3, "ward"), som.unit_clusters(X, 3, "ward")
    assert [number.get_text() for number in ax.texts] == ["0", "1", "2"]
    for k, number in enumerate(ax.texts):
        distances = np.linalg.norm(som.positions_ - number.get_position(), axis=1)
        assert 0.5 < distances[groups == k].min() < 0.71
    assert np.allclose(ax.collections[0].get_array(), som.u_matrix().ravel())
    assert len(plots.cluster_borders(som, X).texts) == som.unit_clusters(X).max() + 1
    assert not plots.cluster_borders(som, X, 1, "ward").collections[-1].get_segments()


def test_every_row_is_named_or_counted_in_its_winners_cell(som):
    table = X.set_axis([f"$row^{i}$" for i in range(150)])
    ax, won = plots.row_names(som, table), som.predict(X)
    written = {text.get_position(): text.get_text().split("\n") for text in ax.texts}
    assert len(written) == len(set(won))
    for unit in set(won):
        lines = [line.replace(r"\$", "$") for line in written[tuple(som.positions_[unit])]]
        more = int(lines.pop()) if lines[-1].startswith("+") else 0
        assert lines == list(table.index[won == unit])[: len(lines)]
        assert len(lines) + more == (won == unit).sum()


def test_a_slices_area_counts_its_rows(som):
    counts = pd.crosstab(som.predict(X), pd.factorize(Y)[0])
    each = [
        area / counts.loc[unit, k] for unit, k, area in wedges(plots.class_pies(som, X, Y), som)
    ]
    assert len(each) == (counts > 0).sum().sum() and np.allclose(each, each[0], rtol=0.01)


def test_blades_grow_with_their_weights(som):
    areas = np.zeros((30, 2))
    for unit, k, area in wedges(plots.fans(som, ["petal width", 0]), som):
        areas[unit, k] = area
    assert (areas.argsort(axis=0) == som.weights_[:, [3, 0]].argsort(axis=0)).all()


@pytest.mark.parametrize(
    "labels",
    [
        Y.mask(Y == "setosa"),
        Y.astype("string").mask(Y == "setosa"),
        Y.astype("category").mask(Y == "setosa"),
        [np.nan] * 50 + list(Y[50:]),
        [None] * 50 + [1] * 50 + [2] * 50,
        np.repeat([np.nan, 1, 2], 50),
    ],
)
def test_a_missing_label_is_no_class(labels):
    som = SOM((3, 3), epochs=1, random_state=0).fit(X)
    for plot in plots.class_panel, plots.class_pies, plots.mesh:
        assert (
            len(plot(som, X, labels).get_legend_handles_labels()[1] or plt.gca().legend_.texts) == 2
        )


def test_a_map_with_no_labels_at_all_is_gray(som):
    assert np.allclose(plots.class_panel(som, X, [None] * 150).collections[0].get_fc(), cells.EMPTY)


@pytest.mark.parametrize("plot", ["class_panel", "class_pies", "u_matrix", "fans", "u_surface"])
def test_savefig_cuts_nothing_off(plot):
    table, content = X.add_suffix(" of the flower, in centimeters"), io.BytesIO()
    som = SOM((4, 8), epochs=1, random_state=0).fit(table)
    more = (table, Y + " of the eastern marshes") if plot.startswith("class") else ()
    getattr(plots, plot)(som, *more).figure.savefig(content)
    pixels = np.asarray(Image.open(content).convert("L"))
    assert pixels[[0, -1]].min() == pixels[:, [0, -1]].min() == 255


@pytest.mark.filterwarnings("ignore:Skipping features", "ignore:X does not have valid feature")
@pytest.mark.parametrize("output", ["pandas", "default"])
@pytest.mark.parametrize(
    "steps", [[StandardScaler()], ["passthrough"], [StandardScaler(), PCA(), MinMaxScaler()]]
)
def test_planes_take_a_pipeline_back_to_the_tables_names_and_units(steps, output):
    holed = X.mask(np.eye(150, 4, dtype=bool)).assign(empty=np.nan)
    prepare = make_pipeline(SimpleImputer(), *steps).set_output(transform=output)
    whole = make_pipeline(prepare, SOM((1, 2), init="sample", epochs=0, random_state=0)).fit(holed)
    for scaler in prepare, whole:
        planes = plots.component_planes(whole[-1], scaler=scaler)
        assert [ax.get_title() for ax in planes] == list(X.columns)
        for unit in np.transpose([ax.collections[0].get_array() for ax in planes]):
            assert np.isclose(X, unit).all(axis=1).any()


def test_rows_with_gaps_are_drawn(som):
    holed = X.mask(np.eye(150, 4, dtype=bool))
    assert len(plots.row_names(som, holed).texts) == len(set(som.predict(holed)))
    assert np.isfinite(plots.mesh(som, holed).lines[0].get_xydata()).all(axis=1).sum() == 150
    assert np.isfinite(plots.data(holed.iloc[:, :2]).lines[0].get_xydata()).all(axis=1).sum() == 148


def test_what_cannot_be_drawn_is_named(som):
    with pytest.raises(ValueError, match="Normalizer has no inverse_transform"):
        plots.component_planes(som, scaler=Normalizer())
    with pytest.raises(ValueError, match="150 rows but there are 2 names"):
        plots.row_names(som, X, ["a", "b"])
    with pytest.raises(ValueError, match=r"pipeline\[-1\]"):
        plots.fans(make_pipeline(som))


def test_pies_lie_over_a_u_matrix_with_their_legend_past_its_color_bar(som):
    ax = plots.class_pies(som, X, Y, ax=plots.u_matrix(som))
    ax.figure.draw_without_rendering()
    assert len(ax.collections) == 2
    assert ax.get_legend().get_window_extent().x0 > ax.child_axes[0].get_tightbbox().x1
