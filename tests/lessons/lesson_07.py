"""Lesson 7's values, worked out with scipy.stats."""

import math

import numpy as np
from scipy import optimize, stats

from betalib import Beta, difference, prob_greater, ratio


def chance_of_beating(first, second, by=0):
    return stats.beta(*first).expect(lambda theta: stats.beta.cdf(theta - by, *second))


def ratio_quantile(first, second, p):
    levels = stats.beta.ppf(np.arange(0.0001, 1, 0.0002), *second)
    return optimize.brentq(lambda r: stats.beta.cdf(r * levels, *first).mean() - p, 0.01, 10)


def simulated_gains(first, second, rng):
    return first.sample(100_000, seed=rng) - second.sample(100_000, seed=rng)


def by_table(priors, likelihoods):
    products = np.multiply(priors, likelihoods)
    return products[0] / products.sum()


def factor_for_fair(heads, tosses, alpha=1, beta=1):
    """By the Savage-Dickey ratio: the posterior's density at one half, over the prior's."""
    posterior = stats.beta.pdf(0.5, alpha + heads, beta + tosses - heads)
    return posterior / stats.beta.pdf(0.5, alpha, beta)


def after_evidence(percent, factor, favoured):
    fair, bent = (factor, 1) if favoured == "fair" else (1, factor)
    return percent * fair / (percent * fair + (100 - percent) * bent)


NEW_IS_BETTER = chance_of_beating((12, 12), (10, 22))
STANDARD_ERROR = math.sqrt(NEW_IS_BETTER * (1 - NEW_IS_BETTER) / 100_000)
BARE_COUNTS = chance_of_beating((11, 11), (9, 21))

ANSWERS = {
    "7.1": after_evidence(80, 6, "bent"),
    "7.2": NEW_IS_BETTER,
    "7.3": lambda prior, s, n: factor_for_fair(s, n, prior.alpha, prior.beta),
    "7.4": chance_of_beating((151, 851), (121, 881), by=0.02),
}
OLD, NEW = Beta(1, 1).update(9, 21), Beta(1, 1).update(11, 11)
SHOP_A, SHOP_B = Beta(1, 1).update(120, 880), Beta(1, 1).update(150, 850)
METHODS = {
    "7.1": [lambda: (4 / 6) / (1 + 4 / 6), lambda: by_table([0.8, 0.2], [1, 6])],
    "7.2": [
        lambda: prob_greater(NEW, OLD),
        lambda: difference(NEW, OLD).sf(0),
        lambda: ratio(NEW, OLD).sf(1),
        lambda rng: np.mean(simulated_gains(NEW, OLD, rng) > 0),
    ],
    "7.3": [
        lambda: lambda prior, s, n: math.comb(n, s) * 0.5**n / prior.predictive(n).pmf(s),
        lambda: lambda prior, s, n: prior.update(s, n - s).pdf(0.5) / prior.pdf(0.5),
    ],
    "7.4": [
        lambda: difference(SHOP_B, SHOP_A).sf(0.02),
        lambda: round(difference(SHOP_B, SHOP_A).sf(0.02), 3),  # read from the explorer's caption
        lambda rng: np.mean(simulated_gains(SHOP_B, SHOP_A, rng) > 0.02),
    ],
}
TRUTHS = {"7b": chance_of_beating((21, 81), (13, 89))}
DRILLS = {"7-odds": after_evidence, "7-bayes-factor": factor_for_fair}
RIGHT = [("7.2", NEW_IS_BETTER + miss * STANDARD_ERROR) for miss in (-4.5, -1, 1, 3, 4.5)]
WRONG = [
    ("7.2", round(BARE_COUNTS, 3), "bare counts"),
    ("7.2", round(BARE_COUNTS, 2), "figure"),
    ("7.3", lambda prior, s, n: stats.binom.pmf(s, 250, 0.5) / prior.predictive(n).pmf(s), "euro"),
]

GIVEN = "250*3 140 110 155 95%*3 0.02 0.13 2020 383 0.8 100,000*2 1,000 120 150 400*2"
COMPUTED = {
    "0.38": ratio_quantile((4, 398), (10, 392), 0.5),
    "0.10": ratio_quantile((4, 398), (10, 392), 0.025),
    "1.15": ratio_quantile((4, 398), (10, 392), 0.975),
    "0.44": ratio_quantile((5, 495), (11, 489), 0.5),
    "0.13": ratio_quantile((5, 495), (11, 489), 0.025),
    "1.22": ratio_quantile((5, 495), (11, 489), 0.975),
    "0.94": TRUTHS["7b"],
    "30%": 1 - stats.beta.mean(0.700102, 1) / stats.beta.mean(1, 0.700102),
    "97%*2": stats.beta.sf(0.5, 141, 111),
}
