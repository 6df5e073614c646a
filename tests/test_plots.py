from itertools import combinations

import numpy as np
import pytest
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from matplotlib.path import Path
from scipy import stats

from betalib import (
    Beta,
    Table,
    add_labels,
    add_legend,
    mark_guess,
    palette,
    plot_density,
    plot_update,
    shade,
    summary_table,
)
from lessonkit.pictures import canvas

SHAPES = [(2, 5), (1, 1), (1, 4), (0.5, 0.5), (0.5, 3), (3, 0.2), (2, 2000), (0.5, 2000)]
SHAPES += [
    (1.01, 50),
    (241946, 251528),
    (500_001, 500_001),
    (1, 1e6),
    (201, 1),
    (1e6, 3),
    (1e9, 1e9),
]


@pytest.fixture
def ax():
    return canvas.blank_axes()


@pytest.mark.parametrize(("a", "b"), SHAPES)
def test_the_drawn_line_follows_the_density_across_the_picture(ax, a, b):
    plot_density(ax, Beta(a, b))
    (low, high), top = ax.get_xlim(), ax.get_ylim()[1]
    theta = np.linspace(low, high, 701)[1:-1]
    drawn, true = np.interp(theta, *ax.lines[0].get_data()), stats.beta.pdf(theta, a, b)
    assert np.abs(np.minimum(drawn, top) - np.minimum(true, top)).max() < 0.03 * top
    assert stats.beta.cdf(high, a, b) - stats.beta.cdf(low, a, b) > 0.99
    assert true.max() > top / 3, "the curve should fill the picture"
    if min(a, b) >= 1:
        assert true.max() <= top, "a peak is never cut off"


@pytest.mark.parametrize("a", [3, 4.5, 7, 11, 18, 30, 45, 70, 110, 300, 2000])
def test_a_peak_above_top_fills_most_of_the_frame(ax, a):
    plot_density(ax, Beta(a, 2 * a))
    assert 0.72 < stats.beta.pdf((a - 1) / (3 * a - 2), a, 2 * a) / ax.get_ylim()[1] < 1


def test_top_holds_the_axis_still(ax):
    plot_density(ax, Beta(2, 5), top=11)
    assert ax.get_ylim() == (0, 11)


def test_a_curve_squeezed_against_an_end_is_spread_out(ax):
    plot_update(ax, Beta(1, 1), 200, 0)
    assert np.ptp(stats.beta.interval(0.95, 201, 1)) > np.ptp(ax.get_xlim()) / 3


def written(draw):
    """The Axes as Agg draws them, and the colour and box of each text, by its words."""
    figure, texts = canvas.plain_figure(draw)[0], {}
    renderer = FigureCanvasAgg(figure).get_renderer()

    def note(gc, x, y, words, *_, mtext, **__):
        texts[words] = mtext.get_color(), mtext.get_window_extent(renderer)

    renderer.draw_text = note
    figure.draw(renderer)
    return figure.axes[0], texts


UPDATES = [(8, 4, 12, 28), (1, 1, 3, 7), (20, 20, 22, 20), (0.5, 0.5, 0, 20), (2, 2, 1e5, 3e5)]


@pytest.mark.parametrize(("a", "b", "successes", "failures"), UPDATES)
def test_labels_stand_by_their_curves_and_touch_nothing(a, b, successes, failures):
    def draw(ax):
        plot_update(ax, Beta(a, b), successes, failures)
        mark_guess(ax, 0.249, 0.252, revealed=successes < 5)

    ax, texts = written(draw)
    lines = [line for line in ax.lines if not line.get_label().startswith("_")]
    paths = [Path(line.get_transform().transform(line.get_xydata())) for line in lines]
    beside = []
    for line, path in zip(lines, paths, strict=True):
        colour, box = texts[line.get_label()]
        if box.y0 < ax.bbox.y1:
            assert colour == line.get_color() and ax.bbox.count_contains(box.corners()) == 4
            assert path.intersects_bbox(box.padded(14), filled=False)
            assert not any(each.intersects_bbox(box, filled=False) for each in paths)
            beside.append(box)
    assert len(beside) >= 3
    assert not any(one.overlaps(other) for one, other in combinations(beside, 2))


@pytest.mark.parametrize(("mean", "strength"), [(0.4, 2000), (0.4, 1000), (0.42, 2000)])
def test_a_hill_with_no_room_beside_it_is_not_named_at_its_flat_tail(mean, strength):
    def draw(ax):
        plot_update(ax, Beta.from_mean_strength(mean, strength), 437, 543, xlim=(0.35, 0.6))
        ax.axvline(0.485)

    ax, texts = written(draw)
    _, box = texts["scaled likelihood"]
    left, right = ax.transData.inverted().transform(box)[:, 0]
    low, high = stats.beta.interval(0.99, 438, 544)
    in_the_row, by_the_hill = box.y0 > ax.bbox.y1, left < high and right > low
    assert in_the_row or by_the_hill


def test_a_label_avoids_what_is_drawn_after_it_and_otherwise_goes_in_the_row():
    def draw(ax, height):
        plot_density(ax, Beta(5, 5), label="curve")
        ax.bar(0.5, height, 1, color=palette.PALE_BLUE, label="bar")

    ax, texts = written(lambda ax: draw(ax, 0.1))
    assert texts["curve"][1].y1 < ax.bbox.y1 < texts["bar"][1].y0
    ax, texts = written(lambda ax: draw(ax, 9))
    assert ax.bbox.y1 < texts["curve"][1].y0


@pytest.mark.parametrize("last", [add_labels, add_legend])
def test_the_last_call_decides_between_labels_and_a_legend(last):
    def draw(ax):
        ax.plot([0, 1], [0, 1], label="line")
        for call in add_labels, add_legend, last:
            call(ax)

    ax, texts = written(draw)
    assert (texts["line"][1].y0 > ax.bbox.y1) == (last is add_legend)


def test_labels_are_written_on_a_learners_own_figure(tmp_path):
    figure = Figure(dpi=200, layout="constrained")
    plot_update(figure.add_subplot(), Beta(8, 4), 12, 28)
    figure.savefig(tmp_path / "mine.svg")
    assert (tmp_path / "mine.svg").read_text(encoding="utf-8").count("scaled likelihood") == 1


def test_a_narrow_peak_has_its_true_height(ax):
    plot_density(ax, Beta(2, 2000))
    assert max(ax.lines[0].get_ydata()) == pytest.approx(736, abs=1)
    assert "zoomed" in ax.get_xlabel()


@pytest.mark.parametrize(
    ("a", "b", "poles"), [(0.5, 0.5, [0, 1]), (3, 0.2, [1]), (1, 1 - 1e-13, [])]
)
def test_an_arrowhead_marks_each_pole(ax, a, b, poles):
    plot_density(ax, Beta(a, b))
    assert [arrow.xy[0] for arrow in ax.texts] == poles


@pytest.mark.filterwarnings("error")
def test_an_arrowhead_outside_the_view_is_left_out():
    def draw(ax):
        plot_update(ax, Beta(0.5, 0.5), 0, 3000)
        ax.set_title("A title")

    figure, _ = canvas.plain_figure(draw)
    figure.tight_layout()
    arrows = figure.axes[0].texts
    assert [arrow.xy[0] for arrow in arrows if canvas.record([arrow])] == [0, 0]


@pytest.mark.parametrize(("a", "b"), [(2, 5), (1, 4), (0.5, 0.5), (500_001, 500_001)])
def test_the_shading_has_the_area_that_it_claims(ax, a, b):
    plot_density(ax, Beta(a, b), mass=0.9)
    x, y = ax.patches[0].get_xy().T
    assert (x.min(), x.max()) == pytest.approx(stats.beta.interval(0.9, a, b))
    assert abs(np.trapezoid(y, x)) == pytest.approx(0.9, abs=0.01)


def test_shading_takes_a_range_in_either_order(ax):
    shade(ax, Beta(2, 2), 0.5, 0)
    x, y = ax.patches[0].get_xy().T
    assert abs(np.trapezoid(y, x)) == pytest.approx(0.5, abs=0.001)


def test_a_later_curve_does_not_cut_off_an_earlier_one(ax):
    plot_density(ax, Beta(210, 810))
    plot_density(ax, Beta(1, 1))
    assert ax.get_ylim()[1] > stats.beta.pdf(0.205, 210, 810)


def test_an_update_from_a_million_trials_shows_all_three_curves(ax):
    plot_update(ax, Beta(2, 2), 300_000, 700_000)
    low, high = ax.get_xlim()
    assert 0.29 < low < 0.299 and 0.301 < high < 0.31
    assert [line.get_label() for line in ax.lines] == ["prior", "scaled likelihood", "posterior"]
    assert len({line.get_linestyle() for line in ax.lines}) == 3, "they must differ in grey too"
    for line, shapes in zip(
        ax.lines, [(2, 2), (300_001, 700_001), (300_002, 700_002)], strict=True
    ):
        assert np.interp(0.3, *line.get_data()) == pytest.approx(
            stats.beta.pdf(0.3, *shapes), rel=0.01
        )


def test_a_narrow_prior_does_not_hide_the_data_that_it_conflicts_with(ax):
    plot_update(ax, Beta(800, 3), 31, 9)
    assert ax.get_xlim() == (0, 1)


def test_the_summary_table_matches_the_worked_example():
    posterior = summary_table(Beta(52.22, 9.521051), 25, 25).rows[2]
    assert posterior[2:] == ["0.6945", "0.6911", "0.6922", "0.001894", "-0.1544"]


def test_the_summary_table_says_when_there_is_no_mode():
    assert [row[2] for row in summary_table(Beta(0.5, 0.5), 0, 3).rows] == ["none", "0", "0"]


def test_bad_input_is_named(ax):
    with pytest.raises(TypeError, match="Expected a Beta"):
        plot_density(ax, (2, 5))
    with pytest.raises(ValueError, match=r"0\.95"):
        plot_density(ax, Beta(2, 5), mass=95)
    with pytest.raises(ValueError, match="failures"):
        plot_update(ax, Beta(2, 5), 3, -1)


def test_a_table_keeps_text_as_text():
    html = Table(["<i>"], [["<b>$x$"]], caption="<script>")._repr_html_()
    assert not any(raw in html for raw in ("<i>", "<b>", "<script>", "$x$"))
    assert "&lt;b&gt;" in html
