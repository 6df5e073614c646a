"""Lesson 9's values, worked out with scipy.stats."""

import math

import numpy as np
from scipy import stats

from betalib import Beta


def above_two_points(wins, draws, losses):
    """Given the chance of a draw, the wins' share of the other matches is a Beta."""
    return stats.beta(draws, wins + losses).expect(
        lambda draw: stats.beta.sf((2 - draw) / (3 - 3 * draw), wins, losses)
    )


def first_marginal(*shapes):
    """The Beta with the mean and the variance of a Dirichlet's first chance."""
    mean, variance = stats.dirichlet.mean(shapes)[0], stats.dirichlet.var(shapes)[0]
    strength = mean * (1 - mean) / variance - 1
    return mean * strength, (1 - mean) * strength


def yes_wins(share):
    """Given the share who refuse, yes's share of the others is a Beta. `share` of them vote yes."""
    refusing = stats.beta.ppf(np.arange(0.001, 1, 0.002), 91, 221 + 191)[:, None]
    return stats.beta.sf((0.5 - share * refusing) / (1 - refusing), 221, 191).mean()


ABOVE_TWO = above_two_points(12, 5, 6)
STANDARD_ERROR = math.sqrt(ABOVE_TWO * (1 - ABOVE_TWO) / 100_000)

ANSWERS = {
    "9.1": stats.dirichlet.mean([12, 5, 6])[1],
    "9.2": first_marginal(12, 5, 6),
    "9.3": ABOVE_TWO,
}
METHODS = {
    "9.1": [lambda: (1 + 4) / (3 + 20), lambda: Beta(5, 12 + 6).mean],
    "9.2": [lambda: Beta(1 + 11, (1 + 4) + (1 + 5)), lambda: Beta(1, 2).update(11, 4 + 5)],
    "9.3": [lambda rng: np.mean(rng.dirichlet([12, 5, 6], 100_000) @ [3, 1, 0] > 2)],
}
TRUTHS = {}
DRILLS = {
    "9-next": lambda shape, bus, bicycle, foot: stats.dirichlet.mean(
        [shape + bus, shape + bicycle, shape + foot]
    )[1],
    "9-marginal": lambda shape, yes, no, unsure: first_marginal(
        shape + yes, shape + no, shape + unsure
    ),
}
RIGHT = [("9.3", ABOVE_TWO + miss * STANDARD_ERROR) for miss in (-4.5, 4.5)]
WRONG = [("9.3", above_two_points(11, 4, 5), "bare counts"), ("9.3", 1 - ABOVE_TWO, "below 2")]

GIVEN = "1988 727 583 137 0.3*3 4,000 0.05 100,000 0.1 220 190"
COMPUTED = {
    "1,447": 727 + 583 + 137,
    "600": 3 * 200,
    "360": 0.6 * 600,
    "221": 1 + 220,
    "191": 1 + 190,
    "0.93": yes_wins(1 / 2),
    "0.49": yes_wins(1 / 3),
    "0.67": yes_wins(np.arange(0.005, 1, 0.01)),
    "0.37": stats.dirichlet.mean([11] + [1] * 19)[0],
}
