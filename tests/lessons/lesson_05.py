"""Lesson 5's values, worked out without betalib, and the methods that it teaches."""

import numpy as np
from scipy import stats
from scipy.optimize import brentq, least_squares, minimize_scalar

from betalib import Beta, fit_quantiles


def fitted(probabilities, values):
    def misses(logs):
        return stats.beta.ppf(probabilities, *np.exp(logs)) - values

    return np.exp(least_squares(misses, [3, 2], xtol=1e-14, ftol=1e-14, gtol=1e-14).x)


def grower(tail):
    return fitted([tail, 0.5, 1 - tail], [0.6, 0.85, 0.95])


def miss_after(shift):
    """The l2 miss of the grower's prior, once its mean is shifted."""
    shapes = GROWER + shift * GROWER.sum() * np.array([1, -1])
    return np.linalg.norm(stats.beta.ppf([1e-5, 0.5, 1 - 1e-5], *shapes) - [0.6, 0.85, 0.95])


def shortest(curve, mass):
    left = minimize_scalar(lambda p: curve.ppf(p + mass) - curve.ppf(p), bounds=(0, 1 - mass)).x
    return tuple(curve.ppf([left, left + mass]))


def areas_below(below, above, low):
    """Lay a hundred equal parts of the area in a row, and count up to each value."""
    parts = np.repeat([low - 1, low + 1, low + 31], [below, 100 - below - above, above])
    return np.mean(parts < low), np.mean(parts < low + 30)


SLEEP = fitted([0.5, 0.9], [0.3, 0.5])
SLEPT = stats.beta(*SLEEP + np.array([11, 16]))
GROWER = grower(1e-5)
SOWN = stats.beta(*GROWER + np.array([25, 25]))
HAD_45 = stats.beta(*GROWER + np.array([45, 5]))
HDI = shortest(stats.beta(15, 13), 0.9)

ANSWERS = {
    "5.1": stats.beta.ppf(0.9, 9, 4),
    "5.2": fitted([0.1, 0.9], [0.1, 0.35]),
    "5.3": stats.beta.interval(0.9, 15, 13),
    "5.4": lambda curve, mass: stats.beta.interval(mass, curve.alpha, curve.beta),
    "5.5": 1 - 0.05 ** (1 / 41),
}
TRUTHS = {"5a": fitted([0.5, 0.9], [0.3, 0.4]).sum()}
DRILLS = {
    "5-judgements": areas_below,
    "5-interval": lambda alpha, beta, percent: stats.beta.interval(percent / 100, alpha, beta),
    "5-shortest": lambda n, percent: stats.beta.isf(percent / 100, n + 1, 1),
}
WRONG = [
    ("5.3", HDI, "highest-density"),
    ("5.3", (0.38, 0.69), "another figure"),
    ("5.3", (0.686, 0.382), "wrong order"),
    ("5.3", (38.2, 68.6), "percentage"),
    ("5.4", lambda curve, mass: curve.interval(mass)[::-1], "wrong order"),
    ("5.5", 0.075, "rule of three"),
]
REPLIES = [("5a", 40, "Well judged"), ("5a", 20, "twice"), ("5a", 5, "more than that")]

GIVEN = """0.3*2 90%*4 0.5*7 0.9*8 0.35 95%*9 0.95*4 0.025 0.975 5% 85% 60% 0.00001 0.60*2 0.85*4
    100*2 1% 80% 0.1"""
COMPUTED = {
    "146*2": fitted([0.5, 0.9], [0.3, 0.35]).sum(),
    "3.26": SLEEP[0],
    "7.19": SLEEP[1],
    "0.256": SLEPT.ppf(0.05),
    "0.513": SLEPT.ppf(0.95),
    "0.016": np.ceil(1000 * (stats.beta.isf(1e-5, *GROWER) - 0.95)) / 1000,
    "0.61": stats.beta.cdf(0.85, *GROWER),
    "0.02": brentq(lambda shift: miss_after(shift) - 2 * miss_after(0), 0, 0.1),
    "21.1": grower(0.01).sum(),
    "10.7": grower(0.05).sum(),
    "0.84": stats.beta.median(*GROWER),
    "0.696": SOWN.mean(),
    "0.774": SOWN.ppf(0.975),
    "280": round(1 / stats.betabinom.cdf(25, 50, *grower(0.01)), -1),
    "10%": stats.binom.cdf(25, 50, 0.6),
    "0.795": HAD_45.ppf(0.025),
    "0.918": HAD_45.ppf(0.975),
}


def simulated(rng, curve, probabilities):
    """The quantiles of the lesson's million draws, each drawn directly as an order statistic."""
    draws = 1_000_000
    place = np.round(np.multiply(probabilities, draws))
    return curve.quantile(rng.beta(place, draws + 1 - place))


def from_quantiles(curve, mass):
    return curve.quantile((1 - mass) / 2), curve.quantile((1 + mass) / 2)


METHODS = {
    "5.1": [lambda: Beta(9, 4).quantile(0.9), lambda rng: simulated(rng, Beta(9, 4), 0.9)],
    "5.2": [
        lambda: fit_quantiles({0.1: 0.1, 0.9: 0.35}).prior,
        lambda: fit_quantiles({0.1: 0.1, 0.9: 0.35}, loss="l1").prior,
    ],
    "5.3": [
        lambda: Beta(2, 6).update(13, 7).interval(0.9),
        lambda: from_quantiles(Beta(15, 13), 0.9),
        lambda rng: simulated(rng, Beta(15, 13), [0.05, 0.95]),
    ],
    "5.4": [lambda: from_quantiles, lambda: Beta.interval],
    "5.5": [
        lambda: Beta(1, 41).hdi(0.95)[0][1],
        lambda: Beta(1, 41).quantile(0.95),
        lambda rng: simulated(rng, Beta(1, 41), 0.95),
    ],
}
