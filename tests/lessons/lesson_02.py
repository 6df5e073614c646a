"""Lesson 2's values, worked out without betalib, and the methods that it teaches."""

import math
from itertools import product

import numpy as np
from scipy import special, stats
from scipy.integrate import quad

from betalib import Beta


def constant(first, second):
    return 1 / quad(lambda theta: theta**first * (1 - theta) ** second, 0, 1)[0]


def nearly_fair(shape):
    return stats.beta.cdf(0.6, shape, shape) - stats.beta.cdf(0.4, shape, shape)


def strip(height, centre, width):
    return quad(lambda _: height, centre - width / 2, centre + width / 2)[0]


def order_statistic(place, count):
    """The shapes of the Beta whose cdf is the chance that `place` or more numbers lie below x."""
    x = [0.1, 0.3, 0.6]
    return next(
        shapes
        for shapes in product(range(1, 20), repeat=2)
        if np.allclose(special.betainc(*shapes, x), stats.binom.sf(place - 1, count, x))
    )


ANSWERS = {
    "2.1": strip(6.5, 0.3, 0.004),
    "2.2": (5, 12),
    "2.3": constant(2, 4),
    "2.4": stats.beta.pdf,
    "2.5": special.betaln,
    "2.6": order_statistic(4, 15),
}
DRILLS = {
    "2-constant": constant,
    "2-height": lambda alpha, beta, theta: stats.beta.pdf(theta, alpha, beta),
    "2-kernel": lambda first, second: (first + 1, second + 1),
    "2-strip": strip,
}
WRONG = [
    ("2.1", 0.26, "width"),
    ("2.3", 0.05, "B(2, 4)"),
    ("2.5", lambda a, b: math.log(math.gamma(a) * math.gamma(b) / math.gamma(a + b)), "Overflow"),
]

GIVEN = "1763 100*3 0.2*2 2.5 1.5*2 10,000 0.5 0.001"
COMPUTED = {
    "495": constant(2, 8),
    "3.3": stats.beta.pdf(0.2, 3, 9),
    "0.20": nearly_fair(1),
    "0.63": nearly_fair(10),
    "0.08": nearly_fair(0.25),
    "0.025": strip(25, 0.5, 0.001),
}


def by_gamma(theta, alpha, beta):
    area = math.gamma(alpha) * math.gamma(beta) / math.gamma(alpha + beta)
    return theta ** (alpha - 1) * (1 - theta) ** (beta - 1) / area


def log_area(alpha, beta):
    return math.lgamma(alpha) + math.lgamma(beta) - math.lgamma(alpha + beta)


def by_logarithms(theta, alpha, beta):
    log_kernel = (alpha - 1) * math.log(theta) + (beta - 1) * math.log(1 - theta)
    return math.exp(log_kernel - log_area(alpha, beta))


def by_measuring(theta, alpha, beta):
    return theta ** (alpha - 1) * (1 - theta) ** (beta - 1) * constant(alpha - 1, beta - 1)


METHODS = {
    "2.1": [lambda: 6.5 * (0.302 - 0.298)],
    "2.2": [lambda: Beta(4 + 1, 11 + 1)],
    "2.3": [
        lambda: math.factorial(7) / (math.factorial(2) * math.factorial(4)),
        lambda: 1 / (2 / 5 * 1 / 6 * 1 / 7),  # the recurrence
        lambda: math.gamma(8) / (math.gamma(3) * math.gamma(5)),
        lambda: constant(2, 4),
        lambda: 7 * math.comb(6, 2),  # Bayes's table
    ],
    "2.4": [lambda: by_gamma, lambda: by_logarithms, lambda: by_measuring],
    "2.5": [lambda: log_area],
    "2.6": [lambda: Beta(4, 15 + 1 - 4), lambda: Beta(1 + 3, 1 + 11)],
}
