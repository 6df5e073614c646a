"""Lesson 11's values, worked out without betalib."""

import math

import numpy as np
from scipy import integrate, optimize, stats


def mixture(shapes, weight, s, f):
    """The expert's weight and the posterior mean, by integrating prior times likelihood."""

    def area(a, b, power=0):
        def height(x):
            return stats.beta.pdf(x, a, b) * stats.binom.pmf(s, s + f, x) * x**power

        return integrate.quad(height, 0, 1, epsabs=0, epsrel=1e-10)[0]

    total = weight * area(*shapes) + (1 - weight) * area(1, 1)
    mean = (weight * area(*shapes, 1) + (1 - weight) * area(1, 1, 1)) / total
    return weight * area(*shapes) / total, mean


GROWER = optimize.least_squares(
    lambda shapes: stats.beta.ppf([1e-5, 0.5, 1 - 1e-5], *shapes) - np.array([0.6, 0.85, 0.95]),
    [60, 11],
    gtol=1e-14,
).x
FLAT_BOUND, JEFFREYS_BOUND = 1 - 0.05 ** (1 / 3001), stats.beta.ppf(0.95, 0.5, 3000.5)
ODDS = stats.betaprime(1, 1)

ANSWERS = {
    "11.1": (26, 26),
    "11.2": ODDS.cdf(9) - ODDS.cdf(3),
    "11.3": stats.beta.ppf(0.95, 1.5, 199.5),
    "11.4": mixture((18, 2), 0.8, 0, 2)[0],
    "11.5": lambda expert, weight, s, f: mixture((expert.alpha, expert.beta), weight, s, f)[1],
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
REPLIES = [("11b", 10, "swamp"), ("11c", 0.03, "Well judged"), ("11c", 0, "Very nearly")]

GIVEN = "0.3*2 95%*3 0.35 0.97 400 0.85 0.9*2 0.99 150 200 0.8 5,000*2"
COMPUTED = {
    "99%": stats.uniform.sf(1 / 100),
    "97%": stats.uniform.cdf(0.97),
    "0.075": (9 + 21) / (220 + 180),
    "0.503": mixture(GROWER, 0.9, 25, 25)[1],
}
