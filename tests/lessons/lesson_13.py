"""Lesson 13's answers and quoted numbers, worked out without betalib."""

import numpy as np
from scipy import stats
from scipy.integrate import quad

from betalib import Beta  # for METHODS alone


def weights(thetas, prior, s, f):
    products = np.multiply(prior, stats.binom.pmf(s, s + f, thetas))
    return products / products.sum()


def chance_of_moving(alpha, beta, here, proposal):
    return min(1, stats.beta.pdf(proposal, alpha, beta) / stats.beta.pdf(here, alpha, beta))


def likelihood_area(low):
    return quad(lambda theta: stats.binom.pmf(9, 16, theta), low, 1)[0]


def by_grid(thetas):
    return weights(thetas, thetas >= 0.5, 9, 7)[thetas > 0.7].sum()


def by_four_chains(rng):
    """Exercise 13.5 by the lesson's recipe: 5,000 kept draws from each of four starts."""
    kept = []
    for here in 0.55, 0.65, 0.8, 0.95:
        chain, height_here = [], here**9 * (1 - here) ** 7
        for jump, luck in rng.uniform([-0.2, 0], [0.2, 1], (5200, 2)).tolist():
            there = here + jump
            height_there = there**9 * (1 - there) ** 7 if 0.5 <= there <= 1 else 0
            if luck * height_here < height_there:
                here, height_here = there, height_there
            chain.append(here)
        kept += chain[200:]
    return np.count_nonzero(np.array(kept) > 0.7) / len(kept)


def r_hat_of_example():
    """Gelman and Rubin's own formula, on long chains with the exercise's two sds."""
    n, offsets = 10**8, np.array([-3, -1, 1, 3])
    means = 0.5 + 0.09 * offsets / stats.tstd(offsets)
    between, within = n * stats.tvar(means), 0.06**2
    return np.sqrt(((n - 1) / n * within + between / n) / within)


def height(theta):
    return theta * (1 - theta) ** 3 * theta**3 * (1 - theta) ** 7


def grid_mean(thetas, prior_heights, successes, failures):
    products = prior_heights * thetas**successes * (1 - thetas) ** failures
    return np.sum(thetas * products / products.sum())


HALF_BELL = stats.truncnorm(0, (2 / 3) / 0.3, loc=1 / 3, scale=0.3)


def over_the_bell(chance):
    return quad(lambda theta: HALF_BELL.pdf(theta) * chance(theta), 1 / 3, 1)[0]


def one_right(theta):
    return stats.binom.pmf(1, 20, theta)


BELOW, ABOVE = 0.01 * 3 * quad(one_right, 0, 1 / 3)[0], 0.99 * over_the_bell(one_right)

ANSWERS = {
    "13.1": weights([0.2, 0.5, 0.8], [0.5, 0.3, 0.2], 3, 1)[2],
    "13.2": chance_of_moving(5, 11, 0.3, 0.5),
    "13.3": 8000 * (0.06 / np.sqrt(200) / 0.001) ** 2,
    "13.4": lambda thetas, prior, s, f: thetas @ weights(thetas, prior, s, f),
    "13.5": likelihood_area(0.7) / likelihood_area(0.5),
    "13.6": r_hat_of_example(),
}
METHODS = {
    "13.1": [lambda: 0.02048 / (0.0032 + 0.01875 + 0.02048)],
    "13.2": [
        lambda: height(0.5) / height(0.3),
        lambda: Beta(5, 11).pdf(0.5) / Beta(5, 11).pdf(0.3),
    ],
    "13.3": [lambda: (0.06 / 0.001) ** 2 * 8000 / 200, lambda: ANSWERS["13.3"]],
    "13.4": [lambda: grid_mean],
    "13.5": [
        lambda: Beta(10, 8).sf(0.7) / Beta(10, 8).sf(0.5),
        lambda: by_grid((np.arange(300) + 0.5) / 300),
        by_four_chains,
    ],
    "13.6": [lambda: np.sqrt(1 + 0.09**2 / 0.06**2)],
}
TRUTHS = {}
DRILLS = {
    "13-grid": lambda low, high, weight, s, f: weights([low, high], [1 - weight, weight], s, f)[1],
    "13-accept": chance_of_moving,
    "13-error": lambda draws, ess, sd: np.sqrt(sd**2 * (draws / ess) / draws),
}
WRONG = [
    ("13.3", (144, 0), "comma"),
    ("13.5", stats.beta.sf(0.7, 9, 7) / stats.beta.sf(0.5, 9, 7), "adds 1 to each count"),
    ("13.5", stats.beta.sf(0.7, 11, 9) / stats.beta.sf(0.5, 11, 9), ""),
]
RIGHT = [
    ("13.5", by_grid((np.arange(100) + 0.5) / 100)),
    ("13.5", by_grid(np.linspace(0, 1, 1001))),
    ("13.5", by_grid(np.linspace(0.5, 1, 200))),
]

GIVEN = """
    1953 1982 0.2*3 0.8*3 0.5*5 1.01 2000 8,000 0.9*2 0.95*3 0.05*2 0.3*3 0.06*2 0.09 0.7 1% 99%
    0.005 0.4
"""
COMPUTED = {
    "59,000": round(3**10, -3),
    "0.186": stats.beta.ppf(0.025, 10, 19),
    "0.524": stats.beta.ppf(0.975, 10, 19),
    "0.0003": over_the_bell(lambda theta: stats.binom.cdf(1, 20, theta)),
    "83%": BELOW / (BELOW + ABOVE),
}
