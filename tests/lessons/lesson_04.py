"""Lesson 4's values, worked out without betalib, and the methods that it teaches."""

import numpy as np
from scipy import stats
from scipy.optimize import minimize_scalar

from betalib import Beta


def peak_of(curve):
    options = {"xatol": 1e-12}
    return minimize_scalar(lambda x: -curve(x), bounds=(0, 1), options=options).x


def shapes_on_a_grid(alpha, beta, s, f):
    """Multiply prior by likelihood, and read the powers of θ and 1 − θ off the product."""
    theta = np.linspace(0.1, 0.9, 9)
    logs = stats.beta.logpdf(theta, alpha, beta) + stats.binom.logpmf(s, s + f, theta)
    terms = np.column_stack([np.log(theta), np.log(1 - theta), np.ones(9)])
    return np.linalg.lstsq(terms, logs)[0][:2] + 1


def pull_of_the_data(alpha, beta, n):
    """How far the posterior mean moves as the share goes from 0 to 1."""
    return stats.beta.mean(alpha + n, beta) - stats.beta.mean(alpha, beta + n)


def share_ill_among_positives():
    """Count them, in a town of 1,000."""
    ill = np.repeat([True, False], [20, 980])
    positive = np.concatenate([np.arange(20) % 10 < 9, np.arange(980) % 20 < 1])
    return ill[positive].mean()


ANSWERS = {
    "4.1": stats.betabinom.pmf(1, 1, 12, 4),
    "4.2": shapes_on_a_grid(3, 7, 9, 16),
    "4.3": 1 - pull_of_the_data(6, 9, 45),
    "4.4": lambda a, b, s, n: stats.beta.mean(a + s, b + n - s),
    "4.5": shapes_on_a_grid(4, 2, 5 + 12, 12 + 5),
    "4.6": share_ill_among_positives(),
}
TRUTHS = {"4b": stats.beta.mean(20, 32), "4c": stats.beta.std(2, 10)}
DRILLS = {
    "4-update": shapes_on_a_grid,
    "4-next": lambda alpha, beta, s, f: stats.betabinom.pmf(1, 1, alpha + s, beta + f),
    "4-weight": pull_of_the_data,
    "4-estimates": lambda alpha, beta, s, f: (
        peak_of(lambda x: s * np.log(x) + f * np.log(1 - x)),
        peak_of(lambda x: (alpha + s - 1) * np.log(x) + (beta + f - 1) * np.log(1 - x)),
    ),
}
WRONG = [
    ("4.4", lambda a, b, s, n: a + s / a + b + n, "brackets"),
    ("4.6", 0.26, "98%"),
    ("4.6", 0.37, "their total"),
    ("4.1", stats.beta.median(12, 4), "median"),
    ("4.4", lambda a, b, s, n: (a + s) / (a + b + n) if 0 < s < n else s / n, "not it"),
]
RIGHT = [("4.6", 0.27)]
REPLIES = [
    ("4b", 0.37, "Early throws"),
    ("4b", 0.38, "Well judged"),
    ("4b", 0.39, "Recent throws"),
    ("4b", 0.4, "Recent throws"),
    ("4c", 0.073, "wider than your guess"),
    ("4c", 0.083, "close to the prior's sd"),
    ("4c", 0.093, "wider than your guess"),
    ("4c", 0.1, "Well judged"),
]

GIVEN = "100*2 0.9*8 2% 90% 5% 0.485*3 95%*2 500*2"
COMPUTED = {
    "0.9": 9 / 10,
    "0.1*2": 10 / 100,
    "0.38*2": peak_of(stats.beta(20, 32).pdf),
    "0.3*2": peak_of(lambda theta: stats.binom.pmf(12, 40, theta)),
    "0.385": stats.beta.mean(20, 32),
    "0.415": stats.beta.ppf(0.025, 438, 544),
    "0.477": stats.beta.ppf(0.975, 438, 544),
    "510": 2 + 8 + 500,
    "2%": 1 - pull_of_the_data(2, 8, 500),
    "0.6": stats.beta.mean(8, 2) - stats.beta.mean(2, 8),
    "0.012": stats.beta.mean(8 + 200, 2 + 300) - stats.beta.mean(2 + 200, 8 + 300),
}


def mean_on_a_grid(alpha, beta, successes, trials):
    theta = np.linspace(0.0005, 0.9995, 1000)
    product = Beta(alpha, beta).pdf(theta) * theta**successes * (1 - theta) ** (trials - successes)
    return (theta * product).sum() / product.sum()


def weighted_average(alpha, beta, successes, trials):
    weight = (alpha + beta) / (alpha + beta + trials)
    return weight * alpha / (alpha + beta) + (1 - weight) * successes / trials


def by_table(prior, likelihood):
    product = np.multiply(prior, likelihood)
    return product / product.sum()


METHODS = {
    "4.1": [
        lambda: (11 + 1) / (14 + 2),
        lambda: Beta(1, 1).update(11, 3).mean,
        lambda: weighted_average(1, 1, 11, 14),
        lambda: mean_on_a_grid(1, 1, 11, 14),
    ],
    "4.2": [lambda: Beta(3 + 9, 7 + 16), lambda: Beta(3, 7).update(successes=9, failures=16)],
    "4.3": [lambda: (6 + 9) / (6 + 9 + 45)],
    "4.4": [
        lambda: lambda alpha, beta, s, n: (alpha + s) / (alpha + beta + n),
        lambda: lambda alpha, beta, s, n: Beta(alpha, beta).update(s, n - s).mean,
        lambda: weighted_average,
        lambda: mean_on_a_grid,
    ],
    "4.5": [lambda: Beta(9 + 16 - 4, 14 + 7 - 2), lambda: Beta(4, 2).update(5, 12).update(12, 5)],
    "4.6": [lambda: by_table([0.02, 0.98], [0.9, 0.05])[0], lambda: 18 / (18 + 49)],
}
