"""Lesson 1's values, worked out without betalib, and the methods that it teaches."""

import math
from itertools import count

import numpy as np
from scipy.integrate import quad
from scipy.stats import beta, binom

from betalib import Beta

ANSWERS = {
    "1.1": binom.std(40, 0.3) / 40,
    "1.2": (8, 19),
    "1.3": binom.cdf(9, 14, 0.5),
    "1.4": lambda s, n, low, high: binom.cdf(s, n + 1, low) - binom.cdf(s, n + 1, high),
    "1.5": math.ceil(math.log(0.05) / math.log(0.9)) - 1,
}
TRUTHS = {"1b": quad(lambda t: t * (1 - t) ** 3, 0, 1)[0] / quad(lambda t: (1 - t) ** 3, 0, 1)[0]}


def peak(a, b):
    return np.argmax(beta.pdf(np.linspace(0, 1, 10_001), a, b)) / 10_000


def quoted_areas(heads, tails, low, high):
    above_low, above_high = binom.cdf(heads, heads + tails + 1, [low, high]).round(3)
    return above_low - above_high, above_high


DRILLS = {
    "1-area": quoted_areas,
    "1-counts": lambda alpha, beta: (alpha - 1, alpha + beta - 2),
    "1-error": lambda heads, tails: binom.std(n := heads + tails, heads / n) / n,
    "1-posterior": lambda sprouted, failed: (sprouted + 1, failed + 1),
}
WRONG = [
    ("1.1", 0.0734, "n − 1"),
    ("1.3", beta.pdf(0.5, 10, 5), "height"),
    ("1.3", 1.22, "height"),
    ("1.5", 27.4, "whole numbers"),
    ("1.5", 27.43, "whole numbers"),
    ("1.5", 28.4, "Subtract the prior's 1"),
    (
        "1.4",
        lambda s, n, low, high: beta.pdf(high, 1 + s, 1 + n - s) - beta.pdf(low, 1 + s, 1 + n - s),
        "two heights",
    ),
]
RIGHT = [("1.1", 0.072), ("1.3", 0.91)]
REPLIES = [("1b", 0.03, "need not be near"), ("1b", 0.27, "further to the left")]

GIVEN = "0.2 0.5*3 0.9 100*2 1946 2.5% 95% 0.95 0.15 0.3*2 0.1"
COMPUTED = {
    "19%": binom.cdf(1, 5, 0.5),
    "5%": binom.cdf(2, 10, 0.5),
    "0.2*3": TRUTHS["1b"],  # also the peak and the mean that the tutorials report
    "0.04": beta.ppf(0.025, 2, 5),
    "0.999": math.floor(1000 * beta.cdf(0.5, 21, 81)) / 1000,
    "0.206": beta.mean(21, 81),
    "0.125": peak(2, 8),
    "0.194": peak(20, 80),
    "0.8": (10 - 2) / 10,
    "0.29": beta.ppf(0.025, 3, 1),
    "0.99": beta.ppf(0.975, 3, 1),
    "0.83": beta.ppf(0.025, 91, 11),
    "0.94": beta.ppf(0.975, 91, 11),
}


def kept_coins(rng, heads, tosses):
    bag = rng.random(100_000)
    return bag[rng.binomial(tosses, bag) == heads]


def area_between(heads, tosses, low, high):
    curve = Beta(1 + heads, 1 + tosses - heads)
    return curve.cdf(high) - curve.cdf(low)


METHODS = {
    "1.1": [lambda: np.sqrt(12 / 40 * (1 - 12 / 40) / 40)],
    "1.2": [lambda: Beta(1 + 7, 1 + 25 - 7)],
    "1.3": [lambda: 1 - Beta(10, 5).cdf(0.5), lambda rng: np.mean(kept_coins(rng, 9, 13) > 0.5)],
    "1.4": [lambda: area_between],
    "1.5": [lambda: next(n for n in count() if Beta(1, 1 + n).cdf(0.1) >= 0.95)],
}
