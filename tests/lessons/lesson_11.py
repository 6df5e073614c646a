"""Lesson 11's values, worked out without betalib, and the methods that it teaches."""

import math

import numpy as np
from scipy import integrate, optimize, stats

from betalib import Beta


def mixture(shapes, weight, s, f):
    """The expert's weight and the posterior mean, by integrating prior times likelihood."""

    def area(a, b, power=0):
        def height(x):
            return stats.beta.pdf(x, a, b) * stats.binom.pmf(s, s + f, x) * x**power

        return integrate.quad(height, 0, 1, epsabs=0, epsrel=1e-10)[0]

    total = weight * area(*shapes) + (1 - weight) * area(1, 1)
    mean = (weight * area(*shapes, 1) + (1 - weight) * area(1, 1, 1)) / total
    return weight * area(*shapes) / total, mean


def reading(one_in):
    """The shapes whose quantiles are closest to the grower's three values."""
    levels, values = [1 / one_in, 0.5, 1 - 1 / one_in], np.array([0.6, 0.85, 0.95])
    return optimize.least_squares(
        lambda shapes: stats.beta.ppf(levels, *shapes) - values, [30, 6], gtol=1e-14
    ).x


def fewest_valves(shape):
    """The test in which no defects first put the bound from Beta(shape, shape) at the limit."""
    return optimize.brentq(lambda n: stats.beta.ppf(0.95, shape, shape + n) - LIMIT, 100, 10_000)


def new_supplier(discount):
    return stats.beta(1 + discount * 6 + 3, 1 + discount * 19_994 + 1997)


def by_predictive(expert, weight, s, f):
    """Section 5's update: the expert's new weight, and the posterior mean."""
    if_expert = weight * expert.predictive(s + f).pmf(s)
    share = if_expert / (if_expert + (1 - weight) * Beta(1, 1).predictive(s + f).pmf(s))
    return share, share * expert.update(s, f).mean + (1 - share) * Beta(1, 1).update(s, f).mean


def by_odds(expert, weight, s, f):
    """New odds are old odds times the Bayes factor."""
    odds = weight / (1 - weight) * expert.predictive(s + f).pmf(s) * (s + f + 1)
    return odds / (1 + odds)


GROWER, LIMIT = reading(100_000), 8 / 10_000
FLAT_BOUND, JEFFREYS_BOUND = 1 - 0.05 ** (1 / 3001), stats.beta.ppf(0.95, 0.5, 3000.5)
ODDS = stats.betaprime(1, 1)

ANSWERS = {
    "11.1": (26, 26),
    "11.2": ODDS.cdf(9) - ODDS.cdf(3),
    "11.3": stats.beta.ppf(0.95, 1.5, 199.5),
    "11.4": mixture((18, 2), 0.8, 0, 2)[0],
    "11.5": lambda expert, weight, s, f: mixture((expert.alpha, expert.beta), weight, s, f)[1],
}
METHODS = {
    "11.1": [
        lambda: Beta(1 + 18 + 7, 1 + 12 + 13),
        lambda: Beta(1 + 0.2 * 90, 1 + 0.2 * 60).update(7, 13),
    ],
    "11.2": [lambda: 9 / 10 - 3 / 4, lambda: Beta(1, 1).cdf(9 / 10) - Beta(1, 1).cdf(3 / 4)],
    "11.3": [
        lambda: Beta(0.5, 0.5).update(1, 199).quantile(0.95),
        lambda: Beta(1.5, 199.5).interval(0.9)[1],
    ],
    "11.4": [
        lambda: by_predictive(Beta(18, 2), 0.8, 0, 2)[0],
        lambda: by_odds(Beta(18, 2), 0.8, 0, 2),
    ],
    "11.5": [lambda: lambda *case: by_predictive(*case)[1]],
}
TRUTHS = {
    "11a": ODDS.cdf(2) - ODDS.cdf(1),
    "11b": JEFFREYS_BOUND * 10_000,
    "11c": mixture(GROWER, 0.9, 25, 25)[0],
}
DRILLS = {
    "11-discount": lambda old_s, old_f, d, s, f: np.array([old_s, old_f]) * d + [s + 1, f + 1],
    "11-weight": lambda weight, n, by_expert: 1 / (1 + (1 / weight - 1) / (by_expert * (n + 1))),
    "11-three": lambda one_in: round(math.log(20)) * one_in,
}
REPLIES = [("11b", 10, "outweigh"), ("11c", 0.03, "Well judged"), ("11c", 0, "Very nearly")]

GIVEN = "5%*6 100 400 0.85 0.9*2 150 200 0.8 5,000 20,000 2,000 10,000*2"
COMPUTED = {
    "99%": stats.uniform.sf(1 / 100),
    "15%": stats.binom.pmf(0, math.ceil(fewest_valves(0.5)), LIMIT),
    "3,750": round(fewest_valves(1) / 50) * 50,
    "0.075": (9 + 21) / (220 + 180),
    "0.503": mixture(GROWER, 0.9, 25, 25)[1],
    "0.69": mixture(reading(20), 0.9, 25, 25)[0],
    "1.6": 1 + 6 / 10,
    "2000.4": 1 + 19_994 / 10,
    "7.1": new_supplier(1).ppf(0.95) * 10_000,
    "21.5": new_supplier(0.1).ppf(0.95) * 10_000,
    "38.7": new_supplier(0).ppf(0.95) * 10_000,
    "0.98": new_supplier(1).cdf(LIMIT),
    "0.28": new_supplier(0.1).cdf(LIMIT),
    "0.08": new_supplier(0).cdf(LIMIT),
    "0.6": 2000 * 6 / 20_000,
    "2%": stats.binom.sf(2, 2000, 6 / 20_000),
}
