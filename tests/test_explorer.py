from base64 import b64decode

import pytest
from IPython.core.interactiveshell import InteractiveShell
from ipywidgets import FloatSlider, IntSlider, SelectionSlider
from ipywidgets.widgets.widget import _instances
from showing import showing

from betalib import Beta, NoAnswer, explore, plot_density, predict, show
from lessonkit.outputs.stored import FINGERPRINT, VIEW, drop_views


def draw(ax, heads):
    if heads == 9:
        raise NoAnswer("Nine <b>heads</b> is too many.")
    plot_density(ax, Beta(1 + heads, 5))
    return f'{heads} "heads" <b>$x$, and {8 // (8 - heads)}'


@pytest.fixture
def explorer():
    with showing() as shown:
        explore(draw, heads=IntSlider(2, max=10))
    return shown.widgets[0]


def test_one_output_holds_the_view_and_a_still_copy():
    with showing() as shown:
        explore(draw, heads=IntSlider(2, max=10))
    [data] = shown
    assert VIEW in data
    assert data["text/plain"] == '2 "heads" <b>$x$, and 1'
    assert "image/svg+xml" in data["text/html"] and "heads = 2" in data["text/html"]
    assert b64decode(data["image/png"]).startswith(b"\x89PNG")
    assert "Run ▸ Run All Cells" in data["text/html"]


def fingerprint_of(centre=0.5, words="a", extra=lambda ax: None, **style):
    def draw(ax):
        plot_density(ax, Beta.from_mean_sd(centre, 0.1), top=5, label=words, **style)
        extra(ax)

    with showing() as shown:
        show(draw)
    return shown[0][FINGERPRINT]


def test_every_change_to_a_picture_changes_its_fingerprint():
    extras = [
        lambda ax: ax.axhline(1),
        lambda ax: ax.set_xlabel("x"),
        lambda ax: ax.set_ylim(0, 5.1),
        lambda ax: ax.set_xticks([0, 1]),
        *(lambda ax, y=y: ax.bar([0.2, 0.4], [1, y]) for y in (1, 1.02)),
        *(lambda ax, y=y: ax.scatter([0.2, 0.4], [1, y]) for y in (1, 1.02)),
        *(lambda ax, y=y: ax.vlines([0.2, 0.4], 0, [1, y]) for y in (1, 1.02)),
        *(lambda ax, y=y: ax.text(0.2, y, "here") for y in (1, 1.02)),
        *(lambda ax, y=y: ax.imshow([[0, y], [2, 3]]) for y in (1, 1.02)),
        *(lambda ax, y=y: ax.clabel(ax.contour([[0, 1], [2, 3]], [y])) for y in (1, 1.1)),
    ]
    changes = [{}, {"centre": 0.501}, {"words": "b"}, {"color": "red"}, {"ls": ":"}, {"lw": 3}]
    prints = [fingerprint_of(**change) for change in changes + [{"extra": e} for e in extras]]
    assert len(set(prints)) == len(prints)


@pytest.mark.parametrize("centre", [0.25, 0.3, 0.5])
def test_last_digits_do_not_change_a_fingerprint(centre):
    assert len({fingerprint_of(centre + dust) for dust in (0, 1e-16, -1e-13, 1e-10)}) == 1


def test_a_predictions_stored_picture_shows_no_guess():
    def labels(html):
        return b64decode(html.split("base64,")[1].split('"')[0]).decode()

    with showing() as shown:
        predict("1b")
    assert "your guess" not in labels(shown[0]["text/html"])
    assert "your guess" in labels(shown.widgets[0].view.value)


def test_the_picture_and_its_alt_text_follow_the_slider(explorer):
    before = explorer.view.value
    explorer.controls["heads"].value = 4
    after = explorer.view.value
    assert after.split('"')[1] != before.split('"')[1]
    assert 'alt="4 &quot;heads&quot; &lt;b&gt;$x$, and 2"' in after
    assert "<b>" not in after


def test_no_answer_is_a_sentence_and_the_explorer_recovers(explorer):
    explorer.controls["heads"].value = 9
    assert "Nine &lt;b&gt;heads" in explorer.view.value and "<img" not in explorer.view.value
    assert explorer.view.error is None
    explorer.controls["heads"].value = 3
    assert "<img" in explorer.view.value


def test_a_bug_is_shown_with_its_line_and_the_explorer_recovers(explorer):
    explorer.controls["heads"].value = 8
    assert "ZeroDivisionError" in explorer.view.value and "8 // (8 - heads)" in explorer.view.value
    explorer.controls["heads"].value = 3
    assert "<img" in explorer.view.value


def test_a_bug_in_the_first_picture_stops_the_cell():
    with pytest.raises(ZeroDivisionError):
        explore(draw, heads=IntSlider(8, max=10))


def test_the_stored_note_gives_a_slider_that_starts_at_its_first_option():
    with showing() as shown:
        explore(lambda ax, defects: "", defects=SelectionSlider(options=[0, 1], value=0))
    assert "Shown for defects = 0." in shown[0]["text/html"]


def test_a_browsers_inexact_steps_are_tidied():
    with showing() as shown:
        explore(lambda ax, shape: str(Beta(shape, shape).mode), shape=FloatSlider(1 + 2e-16))
    assert shown[0]["text/plain"] == "None"


def test_wrong_arguments_are_named():
    with pytest.raises(TypeError, match="heads must be a widget"):
        explore(draw, heads=(0, 10))
    with pytest.raises(TypeError, match="the function itself"):
        explore("a caption", heads=IntSlider())


def test_show_gives_a_picture_and_keeps_no_widget():
    before = len(_instances)
    with showing() as shown:
        show(draw, heads=4)
    assert "<img" in shown[0]["text/html"] and VIEW not in shown[0]
    assert len(_instances) == before


def test_later_cells_do_not_change_an_explorer():
    names = {"explore": explore, "IntSlider": IntSlider}
    cell = """
prior, scale = 1, 10
def total(n): return 0 if n == 0 else sum(prior for _ in "x") + total(n - 1)
def draw(ax, n): return f"{total(n) * scale}"
explore(draw, n=IntSlider(1))
prior, scale, total = 7, 7, None
"""
    with showing() as shown:
        exec(cell, names)
    shown.widgets[0].controls["n"].value = 3
    assert shown.widgets[0].view.caption == "30"


@pytest.fixture
def run():
    """Runs source as the notebook cell with a given id, and returns the widgets that it shows."""
    shell = InteractiveShell.instance()
    shell.user_ns.update(explore=explore, draw=draw, IntSlider=IntSlider)

    def run(source, cell):
        shell.parent_header = {"metadata": {"cellId": cell}}
        with showing() as shown:
            shell.run_cell(source, store_history=True).raise_error()
        return shown.widgets

    yield run
    InteractiveShell.clear_instance()


def test_running_a_cell_again_frees_its_old_widgets_and_no_others(run):
    twice = "for _ in range(2): explore(draw, heads=IntSlider())"
    [other] = run("explore(draw, heads=IntSlider())", "other")
    first = run(twice, "this")
    count = len(_instances)
    second = run(twice, "this")
    assert len(_instances) == count
    assert not any(old.comm for old in first)
    assert all(live.comm for live in [other, *second])


@pytest.mark.parametrize("slider", ["mine", "kept[0]"])
def test_a_learners_own_slider_survives_reruns(run, slider):
    run("mine, kept = IntSlider(), [IntSlider()]", "sliders")
    for control in slider, "IntSlider()", slider:
        [explorer] = run(f"explore(draw, heads={control})", "reused")
    assert explorer.controls["heads"].model_id in _instances
    explorer.controls["heads"].value = 4
    assert explorer.view.caption.startswith("4")


def test_saving_drops_only_betalibs_views():
    ours, theirs = (
        {"data": {VIEW: {}, "text/html": "x"}, "metadata": m} for m in ({"betalib": {}}, {})
    )
    drop_views({"cells": [{"outputs": [ours, theirs, {"text": "printed"}]}, {"source": "prose"}]})
    assert list(ours["data"]) == ["text/html"]
    assert VIEW in theirs["data"]
