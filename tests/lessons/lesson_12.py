"""Lesson 12's values, worked out without betalib."""

import numpy as np
from scipy import integrate, optimize, stats

THETA = np.linspace(0, 1, 40_001)


def losses(shapes):
    """The mean of the highest θ, less each one's own mean."""
    all_below = np.prod([stats.beta.cdf(THETA, a, b) for a, b in shapes], axis=0)
    return integrate.simpson(1 - all_below, x=THETA) - np.array([a / (a + b) for a, b in shapes])


def best_estimate(belief, too_low, too_high):
    """By searching for the least expected loss, with no use of the quantile rule."""

    def cost(estimate):
        miss = estimate - THETA
        return np.sum(np.where(miss > 0, too_high * miss, -too_low * miss) * belief.pdf(THETA))

    return optimize.minimize_scalar(cost, bounds=(0, 1)).x


def false_positive_rate():
    """Taster by taster, for a fair vote. P(θ > ½) is a binomial sum."""
    running = np.ones(1)
    for n in range(1, 401):
        running = (np.append(running, 0) + np.append(0, running)) / 2
        if n % 10 == 0:
            running *= stats.binom.cdf(np.arange(n + 1), n + 1, 0.5) <= 0.95
    return 1 - running.sum()


def trials_for(mean, strength, margin):
    def miss(n):
        return 2 * stats.beta.std(mean * (strength + n), (1 - mean) * (strength + n)) - margin

    return optimize.brentq(miss, 0, 1e6)


DESIGN_LOSSES = losses([(121, 2281), (142, 2240), (151, 2261)])
OLD, NEW = np.array([0.52, 0.58, 0.47, 0.60, 0.55]), np.array([0.61, 0.54, 0.66, 0.51, 0.63])

ANSWERS = {
    "12.1": np.mean(np.maximum(OLD, NEW) - NEW),
    "12.2": stats.beta.ppf(0.1, 5, 45),
    "12.3": trials_for(0.3, 40, 0.05),
    "12.4": integrate.quad(stats.beta(15, 5).cdf, 0, 1)[0],
    "12.5": lambda betas, n, profit: losses([(b.alpha, b.beta) for b in betas]).min() * n * profit,
}
TRUTHS = {
    "12a": best_estimate(stats.beta(2, 8), too_low=4, too_high=1),
    "12b": 1000 * DESIGN_LOSSES[2],
    "12c": false_positive_rate(),
}
DRILLS = {
    "12-quantile": lambda low, high: optimize.brentq(lambda q: high * q - low * (1 - q), 0, 1),
    "12-loss": lambda wrong, gap, visits: np.average([0, gap * visits], weights=[1 - wrong, wrong]),
    "12-size": lambda rate, margin, strength: trials_for(rate, strength, margin),
}
REPLIES = [("12a", 0.2, "the mean"), ("12b", 21, "a third"), ("12c", 0.05, "one look")]

GIVEN = """
    120 2,400 141 2,380 150 2,410 95%*9 148 1,000*2 400 5%*4
    0.52 0.61 0.58 0.54 0.47 0.66 0.60 0.51 0.55 0.63 0.05
"""
COMPUTED = {
    "0.050": 120 / 2400,
    "0.059": 141 / 2380,
    "0.062": 150 / 2410,
    "0.30": TRUTHS["12a"],
    "0.8": stats.beta.cdf(TRUTHS["12a"], 2, 8),
    "1.5": TRUTHS["12b"],
}
