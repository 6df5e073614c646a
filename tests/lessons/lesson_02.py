"""Lesson 2's values, worked out without betalib."""

import math

from scipy import special, stats
from scipy.integrate import quad


def constant(first, second):
    return 1 / quad(lambda theta: theta**first * (1 - theta) ** second, 0, 1)[0]


def nearly_fair(shape):
    return stats.beta.cdf(0.6, shape, shape) - stats.beta.cdf(0.4, shape, shape)


def strip(height, centre, width):
    return quad(lambda _: height, centre - width / 2, centre + width / 2)[0]


ANSWERS = {
    "2.1": strip(6.5, 0.3, 0.004),
    "2.2": (5, 12),
    "2.3": constant(2, 4),
    "2.4": stats.beta.pdf,
    "2.5": special.betaln,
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

GIVEN = "100*3 0.2*2 2.5 1.5*2 10,000 0.5 0.001"
COMPUTED = {
    "3.3": stats.beta.pdf(0.2, 3, 9),
    "0.20": nearly_fair(1),
    "0.63": nearly_fair(10),
    "0.08": nearly_fair(0.25),
    "0.025": strip(25, 0.5, 0.001),
}
