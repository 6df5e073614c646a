"""Lesson 13's answers and quoted numbers, worked out without betalib."""

import numpy as np
from scipy import stats
from scipy.integrate import quad


def weights(thetas, prior, s, f):
    products = np.multiply(prior, stats.binom.pmf(s, s + f, thetas))
    return products / products.sum()


def chance_of_moving(alpha, beta, here, proposal):
    return min(1, stats.beta.pdf(proposal, alpha, beta) / stats.beta.pdf(here, alpha, beta))


def likelihood_area(low):
    return quad(lambda theta: stats.binom.pmf(9, 16, theta), low, 1)[0]


def by_grid(thetas):
    return weights(thetas, thetas >= 0.5, 9, 7)[thetas > 0.7].sum()


ANSWERS = {
    "13.1": weights([0.2, 0.5, 0.8], [0.5, 0.3, 0.2], 3, 1)[2],
    "13.2": chance_of_moving(5, 11, 0.3, 0.5),
    "13.3": 8000 * (0.06 / np.sqrt(200) / 0.001) ** 2,
    "13.4": lambda thetas, prior, s, f: thetas @ weights(thetas, prior, s, f),
    "13.5": likelihood_area(0.7) / likelihood_area(0.5),
}
TRUTHS = {}
DRILLS = {
    "13-grid": lambda low, high, weight, s, f: weights([low, high], [1 - weight, weight], s, f)[1],
    "13-accept": chance_of_moving,
    "13-error": lambda draws, ess, sd: np.sqrt(sd**2 * (draws / ess) / draws),
}
WRONG = [("13.3", (144, 0), "comma")]
RIGHT = [
    ("13.5", by_grid((np.arange(100) + 0.5) / 100)),
    ("13.5", by_grid(np.linspace(0, 1, 1001))),
    ("13.5", by_grid(np.linspace(0.5, 1, 200))),
]

GIVEN = "1953 0.2*3 0.8*3 0.5*5 1.01 2000 8,000 0.9*2 0.05*2 0.3*2 0.06 0.7 99%"
COMPUTED = {"59,000": round(3**10, -3)}
