"""Lesson 10's numbers, worked out without betalib."""

import numpy as np
from scipy import optimize
from scipy.stats import beta, betabinom


def from_range(low, high):
    return np.exp(
        optimize.fsolve(lambda x: beta.ppf([0.05, 0.95], *np.exp(x)) - [low, high], [1, 1])
    )


def interval_from(text, success, mass=0.95):
    words = text.replace(",", " ").lower().split()
    return beta.interval(mass, 1 + words.count(success), 1 + len(words) - words.count(success))


EMAILS, COMMUTER = from_range(0.02, 0.2), from_range(0.6, 0.95)

ANSWERS = {"10.1": (6, 3), "10.2": beta.mean(EMAILS[0] + 9, EMAILS[1] + 41), "10.3": interval_from}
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

GIVEN = "90%*2 5%*2 0.05 0.95 0.01 1954 1955 100,000*5 95%*2 0.999 2% 200*2"
COMPUTED = {
    "0.769": beta.ppf(0.025, 37, 5),
    "0.959": beta.ppf(0.975, 37, 5),
    "18%": 36 / 200,
    "98%": (36 + 160) / 200,
}
