"""difference and ratio, against mpmath, closed forms and their own symmetries."""

import json
import math
from dataclasses import astuple
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from reference import exact
from reference.exact import close
from test_properties import betas, chances, nearby, promised, shapes

from betalib import Beta, NoAnswer, difference, prob_greater, ratio

pytestmark = pytest.mark.filterwarnings("error")
seeded = settings(derandomize=True, database=None, deadline=None, max_examples=25)
STORED = json.loads((Path(__file__).parent / "reference" / "gaps.json").read_text())
FLAT = Beta(1, 1)
both = pytest.mark.parametrize("make", [difference, ratio])


@pytest.fixture(autouse=True)
def strict_floats():
    with np.errstate(all="raise"):
        yield


def all_three(gap, x):
    return [gap.pdf(x), gap.cdf(x), gap.sf(x)]


def within(expected, error):
    return pytest.approx([float(value) for value in expected], rel=error, abs=1e-300)


@pytest.mark.parametrize("row", STORED, ids=lambda row: f"{row['kind']}{row['shapes']}{row['x']}")
def test_stored_values(row):
    make = {"difference": difference, "ratio": ratio}[row["kind"]]
    gap, x = make(Beta(*row["shapes"][:2]), Beta(*row["shapes"][2:])), row["x"]
    assert all_three(gap, x) == close([row["pdf"], row["cdf"], row["sf"]])
    if 1e-300 < row["cdf"] < 0.999:
        blur = 1e-12 * row["cdf"] / row["pdf"]  # near a tie, the cdf says little about x's digits
        error = promised(gap.first, gap.second)
        assert gap.quantile(row["cdf"]) == pytest.approx(x, rel=error, abs=blur)


@pytest.mark.parametrize(
    ("first", "second", "gain", "above", "lift"),
    [
        (
            Beta(151, 2261),
            Beta(142, 2240),
            (-0.0105722351, 0.0165568668),
            0.385422013,
            (0.841041845, 1.31236146),
        ),
        (Beta(3, 9), FLAT, (-0.800424012, 0.314629307), 0.245000025, (0.099265975, 10)),
    ],
)
def test_intervals_worked_out_by_quadrature(first, second, gain, above, lift):
    assert difference(first, second).interval() == close(gain, 5e-9)
    assert difference(first, second).sf(0.005) == close(above, 5e-9)
    assert ratio(first, second).interval(0.95) == close(lift, 5e-9)


def test_two_flat_rates_differ_by_a_triangle():
    gap, x = difference(FLAT, FLAT), np.linspace(-1, 1, 601)  # more than one batch
    assert gap.pdf(x) == close(1 - abs(x))
    assert gap.cdf(x[:300]) == close((1 + x[:300]) ** 2 / 2)
    assert gap.interval(0.75) == close((-0.5, 0.5))


def test_the_ratio_of_two_flat_rates_has_no_mean_but_has_every_quantile():
    gap = ratio(FLAT, FLAT)
    assert gap.pdf([0, 0.5, 1, 2, 1e100]) == close([0.5, 0.5, 0.5, 0.125, 5e-201])
    assert gap.sf(1e300) == close(5e-301)
    assert gap.quantile([1e-300, 0.25, 1 - 2**-50]) == close([2e-300, 0.5, 2**49])


@seeded
@given(betas, chances)
def test_a_difference_from_a_flat_rate(belief, p):
    x, error = difference(belief, FLAT).quantile(p), promised(belief)
    before, after = (exact.minus_flat(*astuple(belief), x + k * error)[1] for k in (-1, 1))
    assert before <= p + 1e-50 and p <= after
    if 1e-20 < abs(x) < 1:
        pdf, cdf, sf = exact.minus_flat(*astuple(belief), x)
        assert all_three(difference(belief, FLAT), x) == within([pdf, cdf, sf], error)
        assert all_three(difference(FLAT, belief), -x) == within([pdf, sf, cdf], error)


@seeded
@given(betas, shapes, chances)
def test_a_ratio_to_a_rate_whose_cdf_is_a_power(belief, power, p):
    gap, error = ratio(belief, Beta(power, 1)), promised(belief, Beta(power, 1))
    x = gap.quantile(p)
    if 1e-300 < x < 1e300:
        before, after = (exact.over_power(*astuple(belief), power, r)[1] for r in nearby(x, error))
        assert before <= p <= after
        assert all_three(gap, x) == within(exact.over_power(*astuple(belief), power, x), error)
    else:
        below = exact.over_power(*astuple(belief), power, np.clip(x, 1e-300, 1e300))[1]
        assert below >= p if x < 1 else below <= p


@seeded
@given(betas, betas, st.floats(0.001, 0.999))
def test_counting_failures_instead_gives_the_same_difference(first, second, p):
    """The mirror image integrates the other Beta's density, so it shares no arithmetic."""
    gap, error = difference(first, second), promised(first, second)
    mirror = difference(Beta(second.beta, second.alpha), Beta(first.beta, first.alpha))
    x = gap.quantile(p)
    assert all_three(gap, x) == within(all_three(mirror, x), error)
    assert gap.cdf(x) + gap.sf(x) == close(1, error)


@both
@seeded
@given(betas, betas, st.floats(0.01, 0.999))
def test_an_interval_leaves_equal_tails(make, first, second, mass):
    gap, error, tail = make(first, second), promised(first, second), (1 - mass) / 2
    low, high = (sorted(nearby(min(end, 1e300), error)) for end in gap.interval(mass))
    assert gap.cdf(low[0]) <= tail * (1 + error) and gap.sf(high[0]) >= tail * (1 - error)
    assert low[1] > 1e300 or gap.cdf(low[1]) >= tail * (1 - error)
    assert high[1] > 1e300 or gap.sf(high[1]) <= tail * (1 + error)


def test_a_tie_is_the_same_event_for_all_three():
    first, second = Beta(8, 4), Beta(3, 9)
    assert prob_greater(first, second) == difference(first, second).sf(0)
    assert ratio(first, second).sf(1) == close(float(exact.prob_greater(8, 4, 3, 9)))


@pytest.mark.parametrize("twin", [Beta(0.001, 0.001), Beta(0.5, 3000), Beta(7, 3), Beta(1e9, 1e9)])
def test_twins_tie_exactly(twin):
    assert str((difference(twin, twin).median, ratio(twin, twin).median)) == "(0.0, 1.0)"


@pytest.mark.parametrize("four", [(8, 4, 3, 9), (0.5, 2, 0.5000001, 3), (1e7, 2e7, 1e7, 2.001e7)])
def test_the_density_at_a_tie(four):
    a, b, c, d = (exact.mp.mpf(shape) for shape in four)
    first, second, beta = Beta(*four[:2]), Beta(*four[2:]), exact.mp.beta
    scale = beta(a, b) * beta(c, d)
    assert difference(first, second).pdf(0) == close(float(beta(a + c - 1, b + d - 1) / scale))
    assert ratio(first, second).pdf(1) == close(float(beta(a + c, b + d - 1) / scale))


def test_poles_and_ends():
    arcsine, piled = Beta(0.5, 0.5), Beta(0.001, 0.3)
    assert difference(arcsine, arcsine).pdf([-1, 1]) == close([1 / math.pi] * 2)
    assert difference(arcsine, arcsine).pdf(0) == ratio(arcsine, arcsine).pdf(1) == math.inf
    assert difference(Beta(0.2, 3), Beta(3, 0.2)).pdf([-1, 1]).tolist() == [math.inf, 0]
    assert ratio(arcsine, FLAT).pdf([0, math.inf]).tolist() == [math.inf, 0]
    assert ratio(Beta(1, 4), Beta(2, 3)).pdf(0) == close(4 * 0.4)
    assert difference(piled, piled).pdf(5e-324) == math.inf  # more than a float can hold
    assert ratio(piled, piled).interval() == (0, math.inf)


@both
def test_impossible_values(make):
    gap = make(Beta(0.5, 2), Beta(3, 0.5))
    assert all_three(gap, -1.5) == all_three(gap, -math.inf) == [0, 0, 1]
    assert all_three(gap, math.inf) == [0, 1, 0]
    assert gap.quantile([0, 1]).tolist() == ([-1, 1] if make is difference else [0, math.inf])


@both
@pytest.mark.parametrize("method", ["pdf", "cdf", "sf", "quantile"])
def test_a_number_gives_a_float_and_an_array_keeps_its_shape(make, method):
    function = getattr(make(Beta(8, 4), Beta(3, 9)), method)
    table = np.array([[0, 0.2, 0.4], [0.6, 0.8, 1]]).T
    assert type(function(0.2)) is float and type(function(1)) is float
    assert function(table) == close(np.array([[function(x) for x in row] for row in table]))
    assert function([]).shape == (0,)


@both
def test_bad_input_is_explained(make):
    gap = make(Beta(8, 4), FLAT)
    assert repr(gap) == f"{make.__name__}(Beta(8, 4), Beta(1, 1))"
    with pytest.raises(TypeError, match=f"{make.__name__} takes two Betas.*not 0.5"):
        make(FLAT, 0.5)
    with pytest.raises(NoAnswer, match=r"For 95%, write 0\.95"):
        gap.interval(95)
    with pytest.raises(NoAnswer, match="between 0 and 1"):
        gap.quantile([0.5, -1])
    with pytest.raises(NoAnswer, match="not nan"):
        gap.sf(math.nan)
    with pytest.raises(TypeError, match="must be a number"):
        gap.pdf("0.1")
