"""Lesson 7's values, worked out with scipy.stats."""

import math

from scipy import stats


def chance_of_beating(first, second):
    return stats.beta(*first).expect(stats.beta(*second).cdf)


def factor_for_fair(heads, tosses, alpha=1, beta=1):
    """By the Savage-Dickey ratio: the posterior's density at one half, over the prior's."""
    posterior = stats.beta.pdf(0.5, alpha + heads, beta + tosses - heads)
    return posterior / stats.beta.pdf(0.5, alpha, beta)


def after_evidence(percent, factor, favoured):
    fair, bent = (factor, 1) if favoured == "fair" else (1, factor)
    return percent * fair / (percent * fair + (100 - percent) * bent)


NEW_IS_BETTER = chance_of_beating((12, 12), (10, 22))
STANDARD_ERROR = math.sqrt(NEW_IS_BETTER * (1 - NEW_IS_BETTER) / 100_000)
BARE_COUNTS = chance_of_beating((11, 11), (9, 21))

ANSWERS = {
    "7.1": after_evidence(80, 6, "bent"),
    "7.2": NEW_IS_BETTER,
    "7.3": lambda prior, s, n: factor_for_fair(s, n, prior.alpha, prior.beta),
}
TRUTHS = {"7b": chance_of_beating((21, 81), (13, 89))}
DRILLS = {"7-odds": after_evidence, "7-bayes-factor": factor_for_fair}
RIGHT = [("7.2", NEW_IS_BETTER + miss * STANDARD_ERROR) for miss in (-4.5, -1, 1, 3, 4.5)]
WRONG = [
    ("7.2", round(BARE_COUNTS, 3), "bare counts"),
    ("7.2", round(BARE_COUNTS, 2), "figure"),
    ("7.3", lambda prior, s, n: stats.binom.pmf(s, 250, 0.5) / prior.predictive(n).pmf(s), "euro"),
]

GIVEN = "250*3 140 110 0.75 155 95%*2 2020 383 0.8 100,000"
COMPUTED = {
    "1.5": after_evidence(75, 2, "bent") / (1 - after_evidence(75, 2, "bent")),
    "0.6": after_evidence(75, 2, "bent"),
    "0.68": after_evidence(50, factor_for_fair(140, 250), "fair"),
    "0.94": TRUTHS["7b"],
    "30%": 1 - stats.beta.mean(0.700102, 1) / stats.beta.mean(1, 0.700102),
    "97%*2": stats.beta.sf(0.5, 141, 111),
}
