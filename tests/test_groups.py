"""fit_groups, against mpmath's peak of the likelihood and a search of scipy's."""

from dataclasses import astuple

import numpy as np
import pytest
from reference import exact
from reference.exact import close
from scipy import special, stats

from betalib import NoAnswer, fit_groups

pytestmark = pytest.mark.filterwarnings("error")


def simulated(alpha, beta, trials, seed=1):
    rng = np.random.RandomState(seed)
    return rng.binomial(trials, rng.beta(alpha, beta, len(trials))).tolist(), list(trials)


@pytest.mark.parametrize(
    ("alpha", "beta", "trials"),
    [
        (2.3, 14, range(10, 50)),
        (0.05, 0.1, [30] * 40),
        (16, 4, [*range(5, 45), 20_000]),  # one group dominates
        (3, 3e6, [10**7] * 20),  # rare events
        (400, 900, [5000] * 20),
        (3e7, 5e7, [10**9] * 20),
    ],
)
def test_the_fit_is_at_the_likelihoods_peak(alpha, beta, trials):
    groups = simulated(alpha, beta, trials)
    found = astuple(fit_groups(*groups))
    assert found == close(exact.likelihood_peak(*groups, near=found), 1e-6)


def test_groups_that_barely_differ():
    groups = [4899, 5000, 5101, 5000], [10_000] * 4
    found = astuple(fit_groups(*groups))
    assert found == close(exact.likelihood_peak(*groups, near=found), 1e-6)


@pytest.mark.parametrize("seed", range(40))
def test_nothing_on_a_grid_is_likelier(seed):
    """A few groups of very different sizes can have two peaks, or none."""
    sizes = (10 ** np.random.RandomState(seed).uniform(0.7, 4, 2 + seed % 5)).astype(int)
    s, n = map(np.array, simulated(10, 20, sizes, seed))
    try:
        best = stats.betabinom.logpmf(s, n, *astuple(fit_groups(s, n))).sum()
    except NoAnswer:
        best = stats.binom.logpmf(s, n, s.sum() / n.sum()).sum()
    mean = special.expit(np.linspace(-2.5, 1, 120))[:, None, None]
    strength = np.geomspace(0.5, 1e6, 60)[:, None]
    grid = stats.betabinom.logpmf(s, n, mean * strength, (1 - mean) * strength).sum(axis=-1)
    assert grid.max() <= best + 1e-7


def test_many_groups_give_back_their_beta():
    trials = np.random.RandomState(2).randint(1, 200, 100_000)
    assert astuple(fit_groups(*simulated(4, 16, trials))) == close((4, 16), 0.03)


def test_empty_groups_and_rounding_error_change_nothing():
    assert fit_groups([0.07 * 100, 0, 29], [100, 0, 0.57 * 100]) == fit_groups([7, 29], [100, 57])


@pytest.mark.parametrize(
    ("successes", "trials", "error", "words"),
    [
        ([5, 6, 5], [10, 10, 10], NoAnswer, "than chance.*Pool them.*understates the doubt"),
        ([0, 1, 1, 2], [2, 2, 2, 2], NoAnswer, "Pool them"),  # exactly as much as chance
        ([0, 0], [5, 9], NoAnswer, "Pool them"),
        ([0, 1, 1], [1, 1, 1], NoAnswer, "Pool them"),
        ([0, 9, 4], [9, 9, 4], NoAnswer, "only successes, or only failures"),
        ([3, 0], [9, 0], NoAnswer, "at least two groups"),
        ([], [], NoAnswer, "at least two groups"),
        ([3, 4], [9], NoAnswer, "successes for 2 groups, but trials for 1"),
        ([3, 10], [9, 9], NoAnswer, r"Group 2 has more successes \(10\)"),
        ([0.3, 0.5], [9, 9], NoAnswer, "Each of the successes must be a whole number"),
        ([3, 4], [9, -9], NoAnswer, "Each of the trials must be a whole number"),
        ([3, 4], [9, np.inf], NoAnswer, "finite"),
        ([3, 4], [9, 2e9], NoAnswer, "at most 1,000,000,000 trials"),
        ([3, 4], 9, TypeError, "trials must be a list"),
        (["3", "4"], [9, 9], TypeError, "must be a number"),
    ],
)
def test_bad_groups_are_explained(successes, trials, error, words):
    with pytest.raises(error, match=words):
        fit_groups(successes, trials)
