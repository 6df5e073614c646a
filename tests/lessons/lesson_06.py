"""Lesson 6's values, worked out with scipy.stats."""

import numpy as np
from scipy import stats
from scipy.special import beta as beta_function
from scipy.special import comb

from betalib import Beta  # for METHODS alone

HEADS = np.arange(21)


def smaller_tail(prior, successes, trials):
    chances = stats.betabinom.pmf(range(trials + 1), trials, prior.alpha, prior.beta)
    return min(chances[: successes + 1].sum(), chances[successes:].sum())


def tail_chosen_by(is_high):
    def surprise(prior, s, n):
        expected = stats.betabinom(n, prior.alpha, prior.beta)
        return expected.sf(s - 1) if is_high(s, n, prior) else expected.cdf(s)

    return surprise


def coverage(theta):
    low, high = stats.beta.interval(0.95, 10 + HEADS, 30 - HEADS)
    return stats.binom.pmf(HEADS[(low <= theta) & (theta <= high)], 20, theta).sum()


def mean_switches(alpha, beta, trials):
    """Given s successes, every order is as likely, and they average 2s(n − s)/n switches."""
    s = np.arange(trials + 1)
    return stats.betabinom.pmf(s, trials, alpha, beta) @ (2 * s * (trials - s) / trials)


def by_formula(counts, n, alpha, beta):
    k = np.array(counts)
    return np.sum(comb(n, k) * beta_function(alpha + k, beta + n - k) / beta_function(alpha, beta))


def surprise_by_formula(prior, successes, trials):
    tails = range(successes + 1), range(successes, trials + 1)
    return min(by_formula(tail, trials, prior.alpha, prior.beta) for tail in tails)


def surprise_by_betalib(prior, successes, trials):
    expected = prior.predictive(trials)
    return min(expected.cdf(successes), expected.sf(successes - 1))


def acted_out(rng, belief, trials, at_least):
    """The share of the lesson's 200,000 bets that is won, drawn at once, as it is binomial."""
    chance = stats.betabinom.sf(at_least - 1, trials, belief.alpha, belief.beta)
    return rng.binomial(200_000, chance) / 200_000


def replayed_switches(rng):
    throws = rng.random((21, 10_000)) < Beta(7, 3).sample(10_000, seed=rng)
    return np.sum(throws[1:] != throws[:-1], axis=0).mean()


ANSWERS = {
    "6.1": stats.betabinom.pmf(2, 2, 3, 9),
    "6.2": stats.betabinom.pmf([12, 13, 14, 15], 15, 8, 3).sum(),
    "6.3": smaller_tail,
    "6.4": mean_switches(7, 3, 21),
}
METHODS = {
    "6.1": [
        lambda: Beta(3, 9).mean * Beta(4, 9).mean,
        lambda: by_formula([2], 2, 3, 9),
        lambda: Beta(3, 9).predictive(2).pmf(2),
        lambda rng: acted_out(rng, Beta(3, 9), trials=2, at_least=2),
    ],
    "6.2": [
        lambda: by_formula(range(12, 16), 15, 8, 3),
        lambda: Beta(1, 1).update(7, 2).predictive(15).sf(11),
        lambda rng: acted_out(rng, Beta(8, 3), trials=15, at_least=12),
    ],
    "6.3": [lambda: surprise_by_formula, lambda: surprise_by_betalib],
    "6.4": [
        lambda: 20 * 2 * Beta(7, 3).mean * (1 - Beta(8, 3).mean),
        lambda: 20 * by_formula([1], 2, 7, 3),
        lambda: 20 * Beta(7, 3).predictive(2).pmf(1),
        replayed_switches,
    ],
}
TRUTHS = {
    "6a": stats.betabinom.sf(9, 20, 3, 9),
    "6b": coverage(0.2),
    "6c": mean_switches(20, 32, 40),
}
DRILLS = {
    "6-two-in-a-row": lambda alpha, beta: stats.betabinom.pmf(2, 2, alpha, beta),
    "6-spread": lambda alpha, beta, n: stats.betabinom.std(n, alpha, beta),
}
WRONG = [
    ("6.2", stats.betabinom.sf(11, 20, 3, 9), "coin B"),
    ("6.2", stats.betabinom.sf(11, 15, 8, 10), "where the failures belong"),
    ("6.3", tail_chosen_by(lambda s, n, prior: s > n / 2), "half of the trials"),
    ("6.3", tail_chosen_by(lambda s, n, prior: s >= n / 2), ""),
    ("6.3", tail_chosen_by(lambda s, n, prior: s > n * prior.mean), "comparing with the mean"),
]
RIGHT = [("6.3", smaller_tail)]
REPLIES = [
    ("6a", 0, "well above"),
    ("6a", 0.014, "do not cancel"),
    ("6a", 0.05, "well above"),
    ("6a", 0.09, "Well judged. Her chance is 6 times what plugging in gave"),
    ("6a", 0.15, "not so far"),
    ("6c", 1, "nothing of their order"),
    ("6c", 18, "with probability 0.46"),
]

GIVEN = "0.01*2 0.025*2 0.975 95%*7 0.2*3 0.5*2 1,000 10%"
COMPUTED = {
    "0.25": stats.beta.mean(3, 9),
    "2%": stats.uniform.cdf(0.01) + stats.uniform.sf(0.99),
    "5.6": comb(40, 12) / 1e9,
    "41%": coverage(0.2),
    "119": stats.binom.ppf(0.975, 1000, 0.1),
    "414": stats.betabinom.ppf(0.975, 1000, 2, 10),
}
