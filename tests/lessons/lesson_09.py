"""Lesson 9's values, worked out with scipy.stats."""

import math

from scipy import stats


def above_two_points(wins, draws, losses):
    """Given the chance of a draw, the wins' share of the other matches is a Beta."""
    return stats.beta(draws, wins + losses).expect(
        lambda draw: stats.beta.sf((2 - draw) / (3 - 3 * draw), wins, losses)
    )


def first_marginal(*shapes):
    """The Beta with the mean and the variance of a Dirichlet's first chance."""
    mean, variance = stats.dirichlet.mean(shapes)[0], stats.dirichlet.var(shapes)[0]
    concentration = mean * (1 - mean) / variance - 1
    return mean * concentration, (1 - mean) * concentration


ABOVE_TWO = above_two_points(12, 5, 6)
STANDARD_ERROR = math.sqrt(ABOVE_TWO * (1 - ABOVE_TWO) / 100_000)

ANSWERS = {
    "9.1": stats.dirichlet.mean([12, 5, 6])[1],
    "9.2": first_marginal(12, 5, 6),
    "9.3": ABOVE_TWO,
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

GIVEN = "1988 727 583 137 0.3*3 4,000 0.05 0.5 100,000 0.1"
COMPUTED = {
    "1,447": 727 + 583 + 137,
    "600": 3 * 200,
    "360": 0.6 * 600,
    "0.37": stats.dirichlet.mean([11] + [1] * 19)[0],
}
