"""A fast frame must paint exactly what a full render paints."""

import threading

import matplotlib
import numpy as np
import pytest
from matplotlib.patches import Circle
from pictures import painted

from betalib import Beta, add_legend, plot_density, plot_update
from betalib.drawing import canvas, frames

X = np.linspace(0.1, 0.9, 9)
MARKS = {
    "line": lambda ax, v: ax.plot(X, X * v),
    "colour cycle": lambda ax, v: [ax.plot(X, X * i / 4) for i in range(v)],
    "markers": lambda ax, v: ax.plot(X, X * v, "os^"[v - 1]),
    "bars": lambda ax, v: ax.bar(X, X * v, width=0.05, hatch="/" * v),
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
NEEDS_PLAIN_RENDER = {
    "named bars": lambda ax, v: ax.bar(list("abc"[:v]), 1),
    "labelled bars": lambda ax, v: ax.bar([0.5], [1], tick_label=[f"bar {v}"]),
    "log bars": lambda ax, v: ax.bar([0.5], [v], log=v == 2),
    "image": lambda ax, v: ax.imshow(np.eye(v + 1)),
    "colour bar": lambda ax, v: ax.figure.colorbar(ax.scatter(X, X, c=X * v)),
    "second axis": lambda ax, v: ax.twinx().plot(X, X * v),
    "background": lambda ax, v: v == 2 and ax.set_facecolor("pink"),
    "spine": lambda ax, v: ax.spines["top"].set_visible(v == 2),
    "behind the grid": lambda ax, v: [ax.grid(), ax.plot(X, X * v, zorder=0)],
    "open limit": lambda ax, v: [ax.plot(X, X * v), ax.set_ylim(bottom=0)],
    "legend outside": lambda ax, v: [ax.plot(X, label="a" * v), ax.legend(loc=(1.02, 0.5))],
    "long ticks": lambda ax, v: ax.set_yticks([1], ["a very long name" * v]),
    "uses a result": lambda ax, v: ax.set_xlabel("x").set_color(f"C{v}"),
}


def compare(marks):
    render = frames.FastRenderer()
    for value in 1, 2, 3, 2, 1:

        def draw(ax, value=value):
            ax.set(xlim=(0, 1), ylim=(0.01, 4), xlabel="x")
            marks(ax, value)
            return f"caption {value}"

        svg, caption = render(draw)
        assert caption == f"caption {value}"
        assert painted(svg) == painted(full_render(draw)[0])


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


def test_limits_follow_the_data_when_draw_sets_none():
    render = frames.FastRenderer()
    for top in 1, 700:
        svg, _ = render(lambda ax, top=top: ax.plot([0, top]))
    assert b">600<" in svg


def test_kept_frames_are_bounded():
    render = frames.FastRenderer()
    for top in range(1, 31):
        render(lambda ax, top=top: ax.set(xlim=(0, 1), ylim=(0, top)))
    assert frames.frame_for.cache_info().currsize <= 16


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
    frames.frame_for.cache_clear()
    with matplotlib.rc_context(odd):
        before = matplotlib.rcParams.copy()
        assert painted(frames.FastRenderer()(density)[0]) == usual
        assert matplotlib.rcParams.copy() == before


def test_a_cell_on_another_thread_keeps_its_settings_during_a_redraw():
    seen = []

    def draw(ax):
        cell = threading.Thread(target=lambda: seen.append(matplotlib.rcParams["font.size"]))
        cell.start()
        cell.join()
        seen.append(matplotlib.rcParams["font.size"])

    with matplotlib.rc_context({"font.size": 17}):
        full_render(draw)
    assert seen == [17, 10]


def test_a_learners_pyplot_figure_is_left_alone():
    from matplotlib import pyplot

    figure, ax = pyplot.subplots()
    frames.FastRenderer()(density)
    full_render(density, "png")
    assert pyplot.get_fignums() == [figure.number]
    assert pyplot.gca() is ax and not ax.lines
    pyplot.close(figure)


def test_two_threads_do_not_mix_their_pictures():
    draws = [lambda ax, a=a: plot_density(ax, Beta(a, 5), top=5) for a in (2, 3)]
    pictures = [[], []]

    def drag(i):
        render = frames.FastRenderer()
        pictures[i] += [painted(render(draws[i])[0]) for _ in range(20)]

    threads = [threading.Thread(target=drag, args=[i]) for i in (0, 1)]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    for draw, seen in zip(draws, pictures, strict=True):
        assert seen == [painted(full_render(draw)[0])] * 20
