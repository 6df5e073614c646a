"""The picture of a difference."""

import numpy as np
import pytest
from matplotlib.figure import Figure
from reference import exact

from betalib import Beta, difference, plot_difference

pytestmark = pytest.mark.filterwarnings("error")


@pytest.mark.parametrize("shapes", [(21, 81, 13, 89), (151, 2261, 142, 2240), (1, 30, 4, 2)])
def test_the_shaded_area_is_the_probability_of_losing(shapes):
    ax = Figure().subplots()
    plot_difference(ax, difference(Beta(*shapes[:2]), Beta(*shapes[2:])), names=("new", "old"))
    x, height = ax.patches[1].get_xy()[:-1].T
    losing = 1 - float(exact.prob_greater(*shapes))
    assert np.trapezoid(height, x) == pytest.approx(losing, abs=0.002)
    assert ax.get_xlim()[0] < 0 < ax.get_xlim()[1]
    assert ax.lines[0].get_ydata().max() <= ax.get_ylim()[1]
    assert [text.get_text() for text in ax.texts] == ["← old is better", "new is better →"]


@pytest.mark.parametrize("xlim", [None, (-0.1, 0.1), (0.9, 1)])
def test_a_pole_or_an_empty_window_can_be_drawn(xlim):
    ax = Figure().subplots()
    plot_difference(ax, difference(Beta(0.5, 300), Beta(0.5, 200)), xlim=xlim)
    assert np.isfinite(ax.lines[0].get_xydata()).all()
    assert xlim is None or ax.get_xlim() == xlim


def test_only_a_difference_is_drawn():
    with pytest.raises(TypeError, match=r"difference\(first, second\), not a Beta"):
        plot_difference(Figure().subplots(), Beta(2, 5))
