"""The promised accuracy, on seeded inputs from the whole range of shapes."""

from dataclasses import astuple

import numpy as np
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from reference import exact
from reference.exact import close

from betalib import Beta, expected_loss, fit_quantiles, prob_best, prob_greater

pytestmark = pytest.mark.filterwarnings("error")
seeded = settings(derandomize=True, database=None, deadline=None, max_examples=100)


def powers(low, high):
    return st.floats(low, high).map(lambda exponent: 10.0**exponent)


shapes = st.one_of(
    powers(-3, 9),
    powers(-1, 3),
    powers(0, 9).map(round),
    powers(-15, -1).map(lambda hair: 1 + hair),
    powers(-15, -1).map(lambda hair: 1 - hair),
)
betas = st.builds(Beta, shapes, shapes)
chances = st.one_of(st.floats(0.001, 0.999), powers(-300, -1), powers(-15, -1).map(lambda p: 1 - p))


def promised(*beliefs):
    ordinary = all(0.05 <= shape <= 1e7 for belief in beliefs for shape in astuple(belief))
    return 1e-9 if ordinary else 1e-6


def nearby(x, error):
    """Two points that must lie on either side of the true value."""
    return x * (1 - error) - 1e-307, x * (1 + error) + 1e-307


@seeded
@given(betas, chances)
def test_quantile_density_and_tails_agree_with_mpmath(belief, p):
    x, error = belief.quantile(p), promised(belief)
    before, after = (exact.tails(*astuple(belief), near)[0] for near in nearby(x, error))
    assert before <= p <= after
    if 1e-300 < x < 1:
        expected = exact.pdf(*astuple(belief), x), *exact.tails(*astuple(belief), x)
        found = belief.pdf(x), belief.cdf(x), belief.sf(x)
        assert found == pytest.approx([float(value) for value in expected], rel=error, abs=1e-315)


@seeded
@given(betas, st.floats(0.001, 0.999999))
def test_hdi_holds_its_mass_between_ends_of_equal_density(belief, mass):
    def held(region):
        cdfs = [[exact.tails(*astuple(belief), x)[0] for x in piece] for piece in region]
        return sum(high - low for low, high in cdfs)

    region, error = belief.hdi(mass), promised(belief)
    pieces = [(nearby(low, error), nearby(high, error)) for low, high in region]
    assert held([(low[1], high[0]) for low, high in pieces]) <= mass
    assert held([(low[0], high[1]) for low, high in pieces]) >= mass
    inner = [x for piece in region for x in piece if 1e-300 < x < 1 - 1e-6]
    if len(inner) == 2:
        left, right = (exact.pdf(*astuple(belief), x) for x in inner)
        assert float(left / right) == close(1, 1e-7)


@seeded
@given(betas, st.floats(1e-5, 0.49), st.floats(0.51, 1 - 1e-5))
def test_a_fit_to_two_quantiles_meets_both(belief, p1, p2):
    x1, x2 = belief.quantile([p1, p2])
    assume(x1 > 1e-100 and x2 < 1 - 1e-6 and max(astuple(belief)) < 1e9)
    prior = fit_quantiles({p1: x1, p2: x2}).prior
    assert astuple(prior) == close(astuple(belief), 1e-6)
    assert prior.quantile([p1, p2]) == close([x1, x2], promised(belief))


@seeded
@given(betas, st.integers(0, 2000), st.floats(0, 1))
def test_predictive_agrees_with_mpmath(belief, n, share):
    ahead, k = belief.predictive(n), round(share * n)
    expected = float(exact.predictive_pmf(*astuple(belief), n, k))
    assert ahead.pmf(k) == pytest.approx(expected, rel=1e-9, abs=1e-315)
    assert ahead.cdf(k) + ahead.sf(k) == close(1)
    low, high = ahead.interval(0.9)
    assert ahead.pmf(np.arange(low, high + 1)).sum() >= 0.9 - 1e-12


@seeded
@given(st.integers(1, 200), shapes, betas)
def test_prob_greater_agrees_with_the_exact_sum(a, b, second):
    first = Beta(a, b)
    expected = float(exact.prob_greater(a, b, *astuple(second)))
    found = prob_greater(first, second)
    assert found == pytest.approx(expected, rel=promised(first, second), abs=1e-300)
    assert found + prob_greater(second, first) == close(1)


@seeded
@given(betas, st.lists(shapes, min_size=1, max_size=4))
def test_prob_best_against_rivals_whose_cdfs_are_powers(belief, powers):
    """The others are all below θ with probability θ^sum(powers), whose mean is a ratio of B."""
    rivals, mp = [belief, *(Beta(power, 1) for power in powers)], exact.mp
    best, total = prob_best(rivals), mp.fsum(powers)
    first = mp.beta(belief.alpha + total, belief.beta) / mp.beta(belief.alpha, belief.beta)
    expected = [float(first), *(float((1 - first) * power / total) for power in powers)]
    assert best == pytest.approx(expected, rel=promised(*rivals), abs=1e-300)


@seeded
@given(st.integers(1, 200), shapes, betas)
def test_expected_loss_agrees_with_the_exact_sum(a, b, second):
    first = Beta(a, b)
    expected = float(exact.loss_against(a, b, *astuple(second)))
    found = expected_loss([first, second])[1]
    assert found == pytest.approx(expected, rel=promised(first, second), abs=1e-300)


@seeded
@given(st.lists(betas, min_size=2, max_size=5))
def test_any_rivals_agree_on_the_highest(rivals):
    """One of them is the highest, and each one's mean and loss add up to the mean of that."""
    highest = expected_loss(rivals) + [rival.mean for rival in rivals]
    assert highest == close([highest[0]] * len(rivals), promised(*rivals))
    assert prob_best(rivals).sum() == close(1, promised(*rivals))


@seeded
@given(st.floats(0.001, 0.999), powers(-2, 8.9), st.floats(1e-6, 1 - 1e-6))
def test_a_fit_to_a_mode_and_a_quantile_meets_both(mode, trials, p):
    value = Beta.from_mode_strength(mode, 2 + trials).quantile(p)
    assume(abs(value - mode) > 1e-9)
    prior = Beta.from_mode_quantile(mode, p, value)
    assert prior.mode == close(mode)
    assert prior.strength >= (2 + trials) * (1 - 1e-4)  # the narrowest, if there are two
    before, after = (exact.tails(*astuple(prior), near)[0] for near in nearby(value, 1e-9))
    assert before <= p <= after
