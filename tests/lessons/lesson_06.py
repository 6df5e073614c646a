"""Lesson 6's values, worked out with scipy.stats."""

import numpy as np
from scipy import stats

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


ANSWERS = {
    "6.1": stats.betabinom.pmf(2, 2, 3, 9),
    "6.2": stats.betabinom.pmf([12, 13, 14, 15], 15, 8, 3).sum(),
    "6.3": smaller_tail,
}
TRUTHS = {"6a": stats.betabinom.sf(9, 20, 3, 9), "6b": coverage(0.2)}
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
]

FLAT_LOW, FLAT_HIGH = stats.beta.interval(0.95, 1 + HEADS, 21 - HEADS)

GIVEN = "0.01 95%*10 0.2*3 0.5*2 1,000 10%"
COMPUTED = {
    "0.25": stats.beta.mean(3, 9),
    "0.086": TRUTHS["6a"],
    "2%": stats.uniform.cdf(0.01) + stats.uniform.sf(0.99),
    "41%": coverage(0.2),
    "0.40": stats.binom.pmf(HEADS, 20, 0.5) @ (FLAT_HIGH - FLAT_LOW),
    "119": stats.binom.ppf(0.975, 1000, 0.1),
    "414": stats.betabinom.ppf(0.975, 1000, 2, 10),
}
