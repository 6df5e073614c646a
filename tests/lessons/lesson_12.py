"""Lesson 12's values, worked out without betalib, and the methods that it teaches."""

import numpy as np
from scipy import integrate, optimize, stats

from betalib import Beta, difference, expected_loss, prob_best, prob_greater

THETA = np.linspace(0, 1, 40_001)
DRAWS, WORLDS = 50_000, 20_000  # as in the lesson's sections 1 and 2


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


def false_positive_rate(prior=1, looks=40):
    """For a fair vote. From Beta(prior, prior), P(θ > ½) is a binomial sum."""
    running = np.ones(1)
    for n in range(1, 401):
        running = (np.append(running, 0) + np.append(0, running)) / 2
        if n % (400 // looks) == 0:
            running *= stats.binom.cdf(np.arange(n + 1) + prior - 1, n + 2 * prior - 1, 0.5) <= 0.95
    return 1 - running.sum()


def false_share(world, prior, looks):
    """Of her announcements, if θ follows Beta(world, world) and her prior is Beta(prior, prior)."""
    running, announced, false = np.ones(1), 0, 0
    for n in range(1, 401):
        prefers = (world + np.arange(n)) / (2 * world + n - 1)
        running = np.append(running * (1 - prefers), 0) + np.append(0, running * prefers)
        if n % (400 // looks) == 0:
            s = np.arange(n + 1)
            stopped = running * (stats.beta.sf(0.5, prior + s, prior + n - s) > 0.95)
            announced += stopped.sum()
            false += stopped @ stats.beta.cdf(0.5, world + s, world + n - s)
            running -= stopped
    return false / announced


def lead_is_above(sales, size):
    """The chance that C sells more than B plus `sales`, from two binomials. A tie counts half."""
    by_b, c = np.arange(size + 1), stats.binom(size, 0.062)
    return stats.binom.pmf(by_b, size, 0.059) @ (c.sf(by_b + sales) + c.pmf(by_b + sales) / 2)


def margin_on_difference(size):
    return 2 * np.sqrt(stats.binom.var(size, [0.059, 0.062]).sum()) / size


def ratio_quantile(p):
    """Of C's θ over B's."""
    by_b = stats.beta.pdf(THETA[:6000], 142, 2240) * THETA[1]
    return optimize.brentq(lambda r: by_b @ stats.beta.cdf(r * THETA[:6000], 151, 2261) - p, 0.5, 2)


def least_loss_by_draws(draws, too_high):
    """The estimate with the least average loss. Each unit too low costs 1."""

    def cost(estimate):
        return np.mean(np.maximum(too_high * (estimate - draws), draws - estimate))

    return optimize.minimize_scalar(cost, bounds=(0, 1)).x


def worth_by_draws(rng):
    def worth(posteriors, future_visits, profit):
        worlds = np.array([each.sample(WORLDS, seed=rng) for each in posteriors])
        return (worlds.max(axis=0) - worlds).mean(axis=1).min() * future_visits * profit

    return worth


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
    "12.6": optimize.brentq(
        lambda n: 2.8 * np.sqrt(2 * stats.binom.var(1, 0.115) / n) - 0.03, 1, 1e6
    ),
}
METHODS = {
    "12.1": [lambda: (0.04 + 0.09) / 5, lambda: np.mean(np.max([OLD, NEW], axis=0) - NEW)],
    "12.2": [
        lambda: Beta(5, 45).quantile((1 / 9) / (1 / 9 + 1)),
        lambda rng: np.quantile(Beta(5, 45).sample(DRAWS, seed=rng), 0.1),
        lambda rng: least_loss_by_draws(Beta(5, 45).sample(DRAWS, seed=rng), too_high=9),
    ],
    "12.3": [lambda: 4 * 0.3 * (1 - 0.3) / 0.05**2 - Beta(12, 28).strength - 1],
    "12.4": [
        lambda: 1 - Beta(15, 5).mean,
        lambda: prob_best([Beta(15, 5), Beta(1, 1)])[1],
        lambda: prob_greater(Beta(1, 1), Beta(15, 5)),
        lambda: difference(Beta(1, 1), Beta(15, 5)).sf(0),
        lambda rng: np.mean(Beta(1, 1).sample(WORLDS, rng) > Beta(15, 5).sample(WORLDS, rng)),
    ],
    "12.5": [
        lambda: lambda betas, n, profit: min(expected_loss(betas)) * n * profit,
        lambda rng: worth_by_draws(rng),
    ],
    "12.6": [
        lambda: 2 * 0.115 * 0.885 * (2.8 / 0.03) ** 2,
        lambda: (0.1 * 0.9 + 0.13 * 0.87) * (2.8 / 0.03) ** 2,  # the two variances add
    ],
}
RIGHT = [("12.6", 1774), ("12.6", 1800)]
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
    120 2,400 141 2,380 150 2,410 0.062 0.8*2 148 2.8*2 400 5%*5 95%*2 0.003*2 500 0.06
    0.52 0.61 0.58 0.54 0.47 0.66 0.60 0.51 0.55 0.63 0.05 0.10 0.13
"""
COMPUTED = {
    "0.050": 120 / 2400,
    "0.059": 141 / 2380,
    "0.062": 150 / 2410,
    "0.30": TRUTHS["12a"],
    "0.8": stats.beta.cdf(TRUTHS["12a"], 2, 8),
    "31%": ratio_quantile(0.975) - 1,
    "16%": 1 - ratio_quantile(0.025),
    "1.5": TRUTHS["12b"],
    "1.5*1": 1000 * (0.062 - 0.059) / 2,  # a coin picks B half of the time
    "0.014": margin_on_difference(2400),
    "0.003": 0.062 - 0.059,
    "1.96": stats.norm.ppf(0.975),
    "0.84": stats.norm.ppf(0.8),
    "0.45": stats.beta.ppf(0.025, 200, 200),
    "0.55": stats.beta.ppf(0.975, 200, 200),
    "0.1%": false_share(world=1, prior=1, looks=1),
    "1.9%": false_share(world=1, prior=1, looks=40),
    "6.1%": false_share(world=200, prior=1, looks=1),
    "2.4%": false_share(world=200, prior=200, looks=1),
    "4.3%": false_share(world=200, prior=200, looks=40),
    "4.9%": false_positive_rate(prior=1, looks=1),
    "26%": false_positive_rate(prior=1, looks=40),
    "0.9%": false_positive_rate(prior=200, looks=1),
    "2.1%": false_positive_rate(prior=200, looks=40),
    "14,000": 4 * 7 * 500,
    "0.0015": 0.003 / 2,  # a change is seldom more than two standard deviations
    "0.006": margin_on_difference(14_000),
    "0.85": lead_is_above(0, 14_000),
    "0.18": lead_is_above(round(0.98 * margin_on_difference(14_000) * 14_000), 14_000),
}
