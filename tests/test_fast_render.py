"""A fast frame must paint exactly what a full render paints."""

import threading

import matplotlib
import numpy as np
import pytest
from matplotlib.patches import Circle
from pictures import painted

from betalib import Beta, NoAnswer, add_labels, add_legend, plot_density, plot_update
from lessonkit.pictures import canvas
from lessonkit.pictures.fast import frame
from lessonkit.pictures.fast.renderer import FastRenderer

X, LONG = np.linspace(0.1, 0.9, 9), np.linspace(0, 1, 500)
MARKS = {
    "line": lambda ax, v: ax.plot(X, X * v),
    "colour cycle": lambda ax, v: [ax.plot(X, X * i / 4) for i in range(v)],
    "markers": lambda ax, v: ax.plot(X, X * v, "os^"[v - 1]),
    "bars": lambda ax, v: ax.bar(X, X * v, width=0.05),
    "horizontal bars": lambda ax, v: ax.barh(X, X / v, height=0.05),
    "histogram": lambda ax, v: ax.hist(X**v, bins=4),
    "scatter": lambda ax, v: ax.scatter(X, X * v, c=X, s=20 * v),
    "error bars": lambda ax, v: ax.errorbar(X, X, yerr=0.1 * v),
    "band": lambda ax, v: ax.fill_between(X, X * v, alpha=0.3),
    "stairs": lambda ax, v: ax.stairs(X[1:] * v, X, fill=True),
    "text": lambda ax, v: ax.text(0.2, 1, f"<b>&{v}", bbox={"facecolor": "white"}),
    "mathtext": lambda ax, v: ax.text(0.2, 1, rf"$\theta^{v}$"),
    "arrow": lambda ax, v: ax.annotate("here", (0.2, v), (0.6, 1), arrowprops={}),
    "rules": lambda ax, v: [ax.axvline(v / 4), ax.axhspan(0, v), ax.vlines(X, 0, v)],
    "patch": lambda ax, v: ax.add_patch(Circle((0.5, 1), v / 10)),
    "contours": lambda ax, v: ax.contourf(X, X, np.outer(X, X**v)),
    "changing title": lambda ax, v: [ax.plot(X, X), ax.set_title(f"Take {v}")],
    "occasional title": lambda ax, v: v == 2 and ax.set_title("Two", color="red"),
    "log axis": lambda ax, v: [ax.plot(X, X * v), v == 2 and ax.set_yscale("log")],
    "grid and ticks": lambda ax, v: [ax.grid(v == 2), ax.set_xticks(X[:v]), ax.plot(X, X)],
    "equal aspect": lambda ax, v: [ax.plot(X, X * v), ax.set_aspect("equal")],
    "moving legend": lambda ax, v: [ax.plot(X, 3.5 * X**v, label="a"), ax.legend()],
    "changing label": lambda ax, v: [ax.plot(X, X, label=f"a{v}"), add_legend(ax)],
    "changing colour": lambda ax, v: [ax.bar(X, X, color=f"C{v}", label="a"), add_legend(ax)],
    "changing dashes": lambda ax, v: [ax.plot(X, X, dashes=(v, 1), label="a"), add_legend(ax)],
    "scatter legend": lambda ax, v: [ax.scatter(X, X, s=9 * v, label="a"), add_legend(ax)],
    "density": lambda ax, v: plot_density(ax, Beta(v / 2, 30 * v), mass=0.9),
    "update": lambda ax, v: plot_update(ax, Beta(2, 2), 10**v, 10**v, mass=0.95),
}
RED = {"color": "red"}
SAMPLED = {  # with a colour of its own, a common mark is copied from a sample
    "lines": lambda ax, v: [ax.plot(X, X * i / v, "o--", lw=1 + i % 2, **RED) for i in range(30)],
    "long line": lambda ax, v: ax.plot(LONG, 2 + np.sin(9 * v * LONG), **RED),
    "gaps": lambda ax, v: ax.plot(X, np.where(abs(X - v / 5) < 0.01, np.nan, X), "o-", **RED),
    "far out": lambda ax, v: [ax.plot(X, X**-9 / v, **RED), ax.fill_between(X, X**-9, **RED)],
    "nothing": lambda ax, v: [ax.plot([], [], **RED), ax.vlines([], 0, v), ax.bar([], [], **RED)],
    "dots": lambda ax, v: ax.scatter(X, X * v, s=30, alpha=0.5, label="a", **RED),
    "one dot": lambda ax, v: ax.plot(0.5, v, "s", **RED),
    "sized dots": lambda ax, v: ax.scatter(X, X * v, s=90 * X, **RED),
    "spikes": lambda ax, v: [ax.vlines(X, 0, X * v, lw=3), ax.hlines(X, xmin=0, xmax=v / 4)],
    "rules": lambda ax, v: [ax.axvline(v / 4, ymax=0.5), ax.axhline(v, ls=":", marker="o")],
    "bars": lambda ax, v: ax.bar(X, X * v, 0.07, bottom=X, ec="black", alpha=0.5, **RED),
    "bars across": lambda ax, v: ax.barh(X, X / v, height=0.05, left=0.1, **RED),
    "bars by the edge": lambda ax, v: ax.bar(X, X * v, 0.07, align="edge", **RED),
    "bars of two colours": lambda ax, v: ax.bar(X, X * v, 0.07, color=("red", "blue")),
    "a colour each": lambda ax, v: [
        ax.bar(X, X, 0.07, color=np.where(v / 4 > X, "red", "blue"), label="a"),
        ax.vlines(X, 0, 3 * X, color=["red"] * v + ["blue"] * (9 - v)),
        add_legend(ax),
    ],
    "columns": lambda ax, v: ax.plot(X, np.outer(X, range(v + 1)), "o-", **RED),
    "stairs": lambda ax, v: ax.stairs(X[1:] * v, X, fill=v == 2, **RED),
    "two cycles": lambda ax, v: [
        [
            ax.bar(X, X * i, 0.05),
            ax.plot(X, X * i, "o:"),
            ax.plot(X, X / 2, "k--"),
            ax.scatter(X, X + i),
            ax.fill_between(X, X * i, lw=2),
        ]
        for i in range(v + 2)
    ],
    "unsure cycle": lambda ax, v: [ax.plot(X, X), ax.plot(X, np.outer(X, range(v))), ax.plot(X, X)],
    "a missing bar": lambda ax, v: ax.bar([0.2, 0.5], [v, np.nan], 0.1, **RED),
    "areas": lambda ax, v: [ax.fill(X, X**v, **RED), ax.fill_between(X, X * v, X / 2, **RED)],
    "masked": lambda ax, v: ax.plot(X, np.ma.masked_less(X, v / 4), **RED),
    "words": lambda ax, v: ax.text(v / 4, v, "5% of\nit", ha="center", bbox={"fc": "w"}),
    "shares": lambda ax, v: ax.text(v / 4, 0.5, "a", transform=ax.get_xaxis_transform()),
    "between colours": lambda ax, v: [ax.plot(X, X), ax.plot(X, X * v, **RED), ax.plot(X, 2 * X)],
    "new limits": lambda ax, v: [ax.plot(X, X, **RED), ax.set(ylim=(v, 0), ylabel=f"y{v}")],
    "new ticks": lambda ax, v: ax.set_xticks(X[:v] * v, list("abc"[:v])),
    "labels": lambda ax, v: [
        ax.bar(X, X * v, 0.05, label="bars", **RED),
        ax.plot(X, 4 - X * v, label=f"line {v}", **RED),
        add_labels(ax),
    ],
    "named too late": lambda ax, v: [
        ax.plot(X, X, label="a", **RED),
        add_legend(ax),
        ax.plot(X, X * v, label="b", **RED),
    ],
}
MARKS |= {f"sampled {kind}": marks for kind, marks in SAMPLED.items()}
NEEDS_PLAIN_RENDER = {
    "named bars": lambda ax, v: ax.bar(list("abc"[:v]), 1),
    "labelled bars": lambda ax, v: ax.bar([0.5], [1], tick_label=[f"bar {v}"]),
    "log bars": lambda ax, v: ax.bar([0.5], [v], log=v == 2),
    "hatching": lambda ax, v: ax.bar(X, X * v, width=0.05, hatch="/" * v),
    "image": lambda ax, v: ax.imshow(np.eye(v + 1)),
    "colour bar": lambda ax, v: ax.figure.colorbar(ax.scatter(X, X, c=X * v)),
    "second axis": lambda ax, v: ax.twinx().plot(X, X * v),
    "background": lambda ax, v: v == 2 and ax.set_facecolor("pink"),
    "spine": lambda ax, v: ax.spines["top"].set_visible(v == 2),
    "behind the grid": lambda ax, v: [ax.grid(), ax.plot(X, X * v, zorder=0)],
    "open limit": lambda ax, v: [ax.plot(X, X * v), ax.set_ylim(bottom=0)],
    "legend outside": lambda ax, v: [ax.plot(X, label="a" * v), ax.legend(loc=(1.02, 0.5))],
    "long ticks": lambda ax, v: ax.set_yticks([1], ["a very long name" * v]),
    "through a line": lambda ax, v: ax.plot(X, X)[0].axes.set_facecolor(f"C{v}"),
    "restyled line": lambda ax, v: ax.plot(X, X)[0].set_color(f"C{v}"),
    "numbers as names": lambda ax, v: ax.plot(["1", "0.5"], [1, v], **RED),
    "uses a result": lambda ax, v: ax.set_xlabel("x").set_color(f"C{v}"),
}


def compare(marks):
    render, right = FastRenderer(), {}
    for value in 1, 2, 3, 2, 1:

        def draw(ax, value=value):
            ax.set(xlim=(0, 1), ylim=(0.01, 4), xlabel="x")
            marks(ax, value)
            return f"caption {value}"

        svg, caption = render(draw)
        assert caption == f"caption {value}"
        if value not in right:
            right[value] = painted(full_render(draw)[0])
        assert painted(svg) == right[value]


full_render = canvas.render


@pytest.mark.parametrize("kind", MARKS)
def test_a_fast_frame_equals_a_full_render(kind, monkeypatch):
    monkeypatch.setattr(canvas, "render", lambda draw: pytest.fail("left the fast path"))
    compare(MARKS[kind])


@pytest.mark.parametrize("kind", NEEDS_PLAIN_RENDER)
def test_anything_else_still_comes_out_right(kind):
    compare(NEEDS_PLAIN_RENDER[kind])


def test_the_comparison_sees_a_small_change():
    one, other = (
        full_render(lambda ax, v=v: ax.plot([0, 1, 2], [0, v, 1]))[0] for v in (0.5, 0.51)
    )
    assert painted(one) != painted(other)


def shrink(line):
    line.axes.set_position([0.3, 0.3, 0.2, 0.2])


def add_colour_bar(dots):
    from matplotlib import pyplot

    pyplot.colorbar(dots)
    pyplot.close()


MEDDLING = {
    "pyplot's colour bar": lambda ax: add_colour_bar(ax.scatter(X, X, c=X)),
    "line.axes": lambda ax: shrink(*ax.plot(X, X)),
    "line.figure": lambda ax: ax.plot(X, X)[0].figure.set_facecolor("pink"),
    "ax.lines": lambda ax: [ax.plot(X, X), shrink(ax.lines[0])],
    "a patch's axes": lambda ax: shrink(ax.add_patch(Circle((0.5, 1), 0.2))),
    "a transform": lambda ax: ax.transData.invalidate(),
    "settings": lambda ax: matplotlib.rcParams.update({"lines.marker": "*", "font.size": 30}),
}


@pytest.mark.filterwarnings("ignore:Adding colorbar to a different Figure")
@pytest.mark.parametrize("kind", MEDDLING)
def test_no_draw_affects_another_explorer_or_its_own_next_picture(kind):
    def innocent(ax):
        ax.set(xlim=(0, 1), ylim=(0, 4))
        ax.plot(X, X)

    def meddler(ax):
        innocent(ax)
        MEDDLING[kind](ax)

    mine, theirs = FastRenderer(), FastRenderer()
    with matplotlib.rc_context():
        before, right = theirs(innocent), painted(full_render(meddler)[0])
        assert [painted(mine(meddler)[0]) for _ in range(4)] == [right] * 4
        assert theirs(innocent) == before == full_render(innocent)


def test_a_mark_is_drawn_as_matplotlib_would_find_it():
    def draw(ax):
        ax.set(xlim=(0, 1), ylim=(0, 4))
        heights = X.copy()
        for _ in range(3):
            ax.plot(X, heights, **RED)
            heights += 1
        ax.add_patch(Circle((0.5, 1), 0.2)).set_color("pink")

    assert FastRenderer().on_kept_frame(draw) == full_render(draw)


def test_no_answer_needs_no_second_try():
    tries = []

    def draw(ax):
        tries.append(ax)
        raise NoAnswer("None.")

    with pytest.raises(NoAnswer):
        FastRenderer()(draw)
    assert len(tries) == 1


def test_the_svg_is_small_and_always_the_same():
    def draw(ax):
        plot_update(ax, Beta(8, 4), 12, 28, mass=0.95)

    svg = FastRenderer()(draw)[0]
    frame.frames.clear()
    assert FastRenderer()(draw)[0] == svg and len(svg) < 7000


def test_limits_follow_the_data_when_draw_sets_none():
    render = FastRenderer()
    for top in 1, 700:
        svg, _ = render(lambda ax, top=top: ax.plot([0, top]))
    assert b">600<" in svg


def test_kept_frames_are_bounded():
    render = FastRenderer()
    for top in range(1, 27):
        render(lambda ax, top=top: [ax.set(xlim=(0, 1), ylim=(0, 1)), ax.grid(lw=top)])
    assert len(frame.frames) <= 24


def density(ax):
    plot_density(ax, Beta(2, 5), mass=0.9, label="a")


def test_a_learners_settings_neither_disturb_nor_change():
    usual = painted(full_render(density)[0])
    odd = {"font.size": 30, "axes.facecolor": "black", "text.usetex": True, "savefig.bbox": "tight"}
    odd |= {
        "figure.autolayout": True,
        "svg.fonttype": "path",
        "lines.marker": "*",
        "axes.grid": True,
    }
    frame.frames.clear()
    with matplotlib.rc_context(odd):
        before = matplotlib.rcParams.copy()
        assert painted(FastRenderer()(density)[0]) == usual
        assert matplotlib.rcParams.copy() == before


def test_a_cell_on_another_thread_keeps_its_settings_during_a_redraw():
    """This pins the one liberty taken with matplotlib: see canvas.course_style."""
    seen = []

    def draw(ax):
        cell = threading.Thread(target=lambda: seen.append(matplotlib.rcParams["font.size"]))
        cell.start()
        cell.join()
        seen.append(matplotlib.rcParams["font.size"])

    with matplotlib.rc_context({"font.size": 17}):
        full_render(draw)
    assert type(matplotlib.rcParams) is matplotlib.RcParams
    assert seen == [17, 10]


def test_a_learners_pyplot_figure_is_left_alone():
    from matplotlib import pyplot

    figure, ax = pyplot.subplots()
    FastRenderer()(density)
    full_render(density, "png")
    assert pyplot.get_fignums() == [figure.number]
    assert pyplot.gca() is ax and not ax.lines
    pyplot.close(figure)


def test_two_threads_do_not_mix_their_pictures():
    draws = [lambda ax, a=a: plot_density(ax, Beta(a, 5), top=5) for a in (2, 3)]
    pictures = [[], []]

    def drag(i):
        render = FastRenderer()
        pictures[i] += [painted(render(draws[i])[0]) for _ in range(20)]

    threads = [threading.Thread(target=drag, args=[i]) for i in (0, 1)]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    for draw, seen in zip(draws, pictures, strict=True):
        assert seen == [painted(full_render(draw)[0])] * 20
