"""Lesson 10's numbers, worked out without betalib, and the methods that it teaches."""

import numpy as np
from scipy import integrate, optimize
from scipy.stats import beta, betabinom

from betalib import Beta, count_outcomes, fit_quantiles


def from_range(low, high):
    return np.exp(
        optimize.fsolve(lambda x: beta.ppf([0.05, 0.95], *np.exp(x)) - [low, high], [1, 1])
    )


def interval_from(text, success, mass=0.95):
    words = text.replace(",", " ").lower().split()
    return beta.interval(mass, 1 + words.count(success), 1 + len(words) - words.count(success))


def polio_ratio(share):
    """A quantile of the vaccine group's θ over the placebo group's."""
    vaccine, placebo = beta(34, 200_713), beta(116, 201_115)

    def below(ratio):
        return integrate.quad(lambda x: placebo.pdf(x) * vaccine.cdf(ratio * x), 2e-4, 1e-3)[0]

    return optimize.brentq(lambda ratio: below(ratio) - share, 0.1, 0.6, xtol=1e-4)


def counted(text, success=None):
    counts = count_outcomes(text, success)
    return Beta(1, 1).update(counts.successes, counts.failures)


EMAILS, COMMUTER = from_range(0.02, 0.2), from_range(0.6, 0.95)

ANSWERS = {"10.1": (6, 3), "10.2": beta.mean(EMAILS[0] + 9, EMAILS[1] + 41), "10.3": interval_from}
METHODS = {
    "10.1": [lambda: Beta(1 + 5, 1 + 2), lambda: counted("yes, no, Yes, , yes, YES, , no, yes")],
    "10.2": [
        lambda: fit_quantiles({0.05: 0.02, 0.95: 0.2}).prior.update(9, 41).mean,
        lambda: (round(EMAILS[0], 2) + 9) / (round(sum(EMAILS), 1) + 50),  # from a caption
        lambda: round(ANSWERS["10.2"], 2),  # as the workbench gives it
    ],
    "10.3": [
        lambda: lambda text, success: counted(text, success).interval(0.95),
        lambda: lambda text, success: tuple(counted(text, success).quantile([0.025, 0.975])),
    ],
}
TRUTHS = {"10a": max(s for s in range(41) if betabinom.cdf(s, 40, *COMMUTER) < 0.01)}
DRILLS = {
    "10-missing": lambda yes, no, blank, unsure: (yes + 1, no + 1),
    "10-totals": lambda s1, f1, s2, f2: (s1 + s2 + 1, f1 + f2 + 1),
}
WRONG = [("10.3", lambda text, success: interval_from(text, success, 0.9), "holds 90%")]
RIGHT = []
REPLIES = [
    ("10a", 24, "range's edge"),
    ("10a", 5, "so would higher ones"),
    ("10a", 30, "no warning"),
]

GIVEN = "90%*2 5%*2 0.05 0.95 0.01 1954 1955 100,000*5 95%*3 2% 200*2"
COMPUTED = {
    "0.769": beta.ppf(0.025, 37, 5),
    "0.959": beta.ppf(0.975, 37, 5),
    "0.29": polio_ratio(0.5),
    "0.20": polio_ratio(0.025),
    "0.42": polio_ratio(0.975),
    "29%": 1 - beta.std(1201, 801) / beta.std(601, 401),
    "18%": 36 / 200,
    "98%": (36 + 160) / 200,
}
