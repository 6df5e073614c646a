"""The beta-binomial, against mpmath and published figures."""

import math

import numpy as np
import pytest
from reference import exact
from reference.exact import close

from betalib import Beta, NoAnswer

pytestmark = pytest.mark.filterwarnings("error")


@pytest.mark.parametrize("shapes", [(3, 9), (0.5, 0.5), (0.001, 1e9), (1e9, 0.001), (1e9, 1e9)])
@pytest.mark.parametrize("n", [1, 20])
def test_every_count(shapes, n):
    ahead, counts = Beta(*shapes).predictive(n), range(n + 1)
    pmf = [exact.predictive_pmf(*shapes, n, k) for k in counts]
    mean = sum(k * pmf[k] for k in counts)
    assert ahead.pmf(counts) == close([float(p) for p in pmf])
    assert ahead.logpmf(counts) == close([float(exact.mp.log(p)) for p in pmf])
    assert ahead.cdf(counts) == close([float(sum(pmf[: k + 1])) for k in counts])
    assert ahead.sf(counts) == close([float(sum(pmf[k + 1 :])) for k in counts])
    assert ahead.mean == close(float(mean))
    variance = float(sum((k - mean) ** 2 * pmf[k] for k in counts))
    assert (ahead.variance, ahead.sd) == close((variance, math.sqrt(variance)))


@pytest.mark.parametrize("shapes", [(0.05, 0.07), (30.3, 70.7), (3e6 + 0.1, 7e6)])
def test_a_million_trials(shapes):
    ahead = Beta(*shapes).predictive(10**6)
    for k in 0, 290_000, 300_000, 10**6:
        expected = exact.predictive_pmf(*shapes, 10**6, k)
        assert ahead.pmf(k) == close(float(expected))
        assert ahead.logpmf(k) == close(float(exact.mp.log(expected)))


def test_tails_quoted_in_the_lessons():
    assert Beta(5, 100).predictive(100).sf(90) == close(9.876e-42, 1e-4)
    assert Beta(52.22, 9.521051).predictive(50).cdf(25) == close(4.25e-5, 2e-3)
    assert Beta(3, 9).predictive(20).sf(9) == pytest.approx(0.086, abs=5e-4)


def test_learnbayes_bayes_factor():
    fair = math.comb(20, 5) / 2**20
    assert fair / Beta(10, 10).predictive(20).pmf(5) == pytest.approx(0.3893163, abs=5e-8)


def test_mackays_euro():
    assert Beta(1, 1).update(140, 110).sf(0.5) == pytest.approx(0.971, abs=5e-4)
    fair = math.comb(250, 140) / 2**250
    assert fair / Beta(1, 1).predictive(250).pmf(140) == pytest.approx(2.10, abs=5e-3)


def test_counts_that_cannot_happen():
    ahead, counts = Beta(1, 1).predictive(3), [-math.inf, -1, 1.5, 4, math.inf]
    assert ahead.pmf(counts).tolist() == [0] * 5
    assert ahead.logpmf(counts).tolist() == [-math.inf] * 5
    assert ahead.cdf(counts) == close([0, 0, 0.5, 1, 1])
    assert ahead.sf(counts) == close([1, 1, 0.5, 0, 0])


@pytest.mark.parametrize(
    ("count", "whole"), [(0.07 * 100, 7), (0.29 * 100, 29), (0.3 - 0.1 * 3, 0)]
)
def test_a_count_may_carry_rounding_error(count, whole):
    ahead = Beta(1, 1).predictive(0.57 * 100)
    assert (ahead.pmf(count), ahead.logpmf(count)) == close((1 / 58, -math.log(58)))
    assert ahead.cdf([count]) == close([(whole + 1) / 58])
    assert ahead.sf(count) == close((57 - whole) / 58)


def test_samples_repeat_and_follow_the_distribution():
    counts = Beta(3, 9).predictive(20).sample(100_000, seed=1)
    assert np.array_equal(counts, Beta(3, 9).predictive(20).sample(100_000, seed=1))
    expected = [float(exact.predictive_pmf(3, 9, 20, k)) for k in range(21)]
    assert np.bincount(counts, minlength=21) / 100_000 == pytest.approx(expected, abs=0.005)


def test_samples_with_one_seed_are_independent():
    belief = Beta(3, 9)
    sources = belief, belief.predictive(20), belief.predictive(21)
    correlations = np.corrcoef([each.sample(100_000, seed=1) for each in sources])
    assert correlations == pytest.approx(np.eye(3), abs=0.015)


def test_no_trials():
    ahead = Beta(2, 5).predictive(0)
    assert (ahead.n, ahead.pmf(0), ahead.sd, ahead.interval()) == (0, 1, 0, (0, 0))


@pytest.mark.parametrize(
    ("n", "mass", "ends"), [(99, 0.95, (2, 97)), (39, 0.95, (1, 38)), (19, 0.9, (1, 18))]
)
def test_interval_when_every_count_is_equally_likely(n, mass, ends):
    assert Beta(1, 1).predictive(n).interval(mass) == ends


def test_results_are_plain_and_the_callers_own():
    ahead = Beta(3, 9).predictive(20)
    assert {type(ahead.pmf(3)), type(ahead.sf(3)), type(ahead.mean)} == {float}
    assert {type(end) for end in ahead.interval()} == {int}
    ahead.pmf(np.arange(21))[:] = 0
    assert ahead.pmf(np.arange(21)).sum() == close(1)


@pytest.mark.parametrize(
    ("n", "words"), [(10**6 + 1, "at most"), (-1, "0 or more"), (2.5, "whole")]
)
def test_bad_numbers_of_trials(n, words):
    with pytest.raises(NoAnswer, match=words):
        Beta(2, 5).predictive(n)
