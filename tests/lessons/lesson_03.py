"""Lesson 3's values, worked out without betalib, and the methods that it teaches."""

import numpy as np
from scipy import stats
from scipy.integrate import quad
from scipy.optimize import brentq, minimize_scalar

from betalib import Beta


def strength_for(mean, sd):
    return brentq(lambda k: stats.beta.std(mean * k, k - mean * k) - sd, 0.1, 1e4)


def peak(alpha, beta):
    def depth(theta):
        return -stats.beta.logpdf(theta, alpha, beta)

    return minimize_scalar(depth, bounds=(0, 1), options={"xatol": 1e-10}).x


def worst_median_shortcut():
    alpha, beta = np.meshgrid(*[np.geomspace(1, 1000, 60)] * 2)
    return abs((alpha - 1 / 3) / (alpha + beta - 2 / 3) - stats.beta.median(alpha, beta)).max()


ANSWERS = {
    "3.1": stats.beta.mean(3, 11),
    "3.2": stats.beta.std(4, 12),
    "3.3": (6, 34),
    "3.4": lambda mean, sd: np.array([mean, 1 - mean]) * strength_for(mean, sd),
    "3.5": (17, 5),
}
TRUTHS = {"3a": stats.beta.mean(4.5, 1.5), "3c": stats.beta.std(0.3 * 80, 0.7 * 80)}
DRILLS = {
    "3-centres": lambda alpha, beta: (stats.beta.mean(alpha, beta), peak(alpha, beta)),
    "3-dials": lambda percent, strength: np.linalg.solve(
        [[1, 1], [100 - percent, -percent]], [strength, 0]
    ),
    "3-moments": strength_for,
    "3-sd": lambda alpha, beta: stats.beta.std(alpha, beta),
}
WRONG = [("3.2", 0.11, "figure"), ("3.2", 0.108, "lost the 1"), ("3.2", 1.79, "brackets")]
RIGHT = [("3.2", 0.105)]
REPLIES = [
    ("3a", 0.82, "further left"),
    ("3c", 0.12, "too wide"),
    ("3c", 0.1, "that it had"),
    ("3c", 0.05, "Well judged"),
]

GIVEN = "0.6 0.8*2 0.5 0.3*2 0.1"
COMPUTED = {
    "0.75": TRUTHS["3a"],
    "0.875": peak(4.5, 1.5),
    "0.333": brentq(lambda theta: -0.5 / theta - 2 / (1 - theta), -1, -0.01),  # zero slope
    "0.01": np.ceil(100 * worst_median_shortcut()) / 100,
    "0.29": stats.beta.mean(2, 5),
    "0.051": TRUTHS["3c"],
    "0.458": stats.bernoulli.std(0.3),
    "0.1": stats.beta.mean(1, 9),
    "0.09": stats.beta.std(1, 9),
}


def by_moments(mean, sd):
    strength = mean * (1 - mean) / sd**2 - 1
    return Beta(mean * strength, (1 - mean) * strength)


def expected(curve, function):
    return quad(lambda theta: function(theta) * curve.pdf(theta), 0, 1)[0]


def simulated(rng, curve):
    """The lesson's million draws. Drawing how many fall in each thin strip is far quicker."""
    edges = np.linspace(0, 1, 1001)
    counts = rng.multinomial(1_000_000, np.diff(curve.cdf(edges)))
    return stats.rv_discrete(values=(edges[:-1] + 0.0005, counts / counts.sum()))


METHODS = {
    "3.1": [
        lambda: 3 / (3 + 11),
        lambda: Beta(3, 11).mean,
        lambda: expected(Beta(3, 11), lambda theta: theta),
        lambda rng: simulated(rng, Beta(3, 11)).mean(),
    ],
    "3.2": [
        lambda: np.sqrt(4 * 12 / (16**2 * 17)),
        lambda: np.sqrt(0.25 * 0.75 / (16 + 1)),
        lambda: Beta(4, 12).sd,
        lambda: np.sqrt(expected(Beta(4, 12), lambda theta: (theta - 0.25) ** 2)),
        lambda rng: simulated(rng, Beta(4, 12)).std(),
    ],
    "3.3": [lambda: Beta(0.15 * 40, (1 - 0.15) * 40), lambda: Beta.from_mean_strength(0.15, 40)],
    "3.4": [lambda: by_moments, lambda: Beta.from_mean_sd],
    "3.5": [lambda: Beta(1 + 0.8 * 20, 1 + 0.2 * 20), lambda: Beta.from_mode_strength(0.8, 22)],
}
