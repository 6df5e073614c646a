"""betalib's mathematics beside the usual ways to do the same job.

uv run --python 3.12 --isolated --with "preliz>=0.28" --with arviz-base --with "numpy<2.5" \\
    python -m benchmarks.library
"""

import warnings
from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
import preliz
from scipy import integrate, optimize, special, stats

from betalib import (
    Beta,
    difference,
    expected_loss,
    fit_groups,
    fit_quantiles,
    prob_best,
    prob_greater,
    ratio,
)

from .timing import figure, heading, row, seconds

ORDINARY = [(2, 5), (83.7, 36.6), (0.7, 1.8), (4400, 5300)]
EXTREME = [(0.5, 0.5), (2000, 2), (0.001, 1), (1000, 1e9), (1e7, 3e7)]
PAIRS = [
    (Beta(151, 2261), Beta(142, 2240)),
    (Beta(3, 9), Beta(1, 1)),
    (Beta(0.5, 3000.5), Beta(2.5, 2998.5)),
    (Beta(0.5, 0.5), Beta(0.3, 0.7)),
    (Beta(51_000, 949_000), Beta(50_000, 950_000)),
]
GROWER = {0.00001: 0.60, 0.5: 0.85, 0.99999: 0.95}


def faster(job: str, ours: Callable, other: str, theirs: Callable) -> None:
    row(job, other, figure(seconds(theirs) / seconds(ours)))


def least_squares(beliefs: dict[float, float]) -> object:
    """From a good start: the Beta with the mean and sd of the normal that fits."""
    p, x = np.array(list(beliefs)), np.array(list(beliefs.values()))
    sd, mean = np.polyfit(special.ndtri(p), x, 1)
    start = np.log(np.array([mean, 1 - mean]) * max(mean * (1 - mean) / sd**2 - 1, 1))
    return optimize.least_squares(lambda z: special.betaincinv(*np.exp(z), p) - x, start)


def grid_search() -> dict[str, float]:
    a, b = np.meshgrid(np.linspace(50, 110, 1000), np.linspace(9, 20, 1000))
    misses = np.array([special.betaincinv(a, b, p) - x for p, x in GROWER.items()])
    return {"l1": np.abs(misses).sum(axis=0).min(), "l2": np.linalg.norm(misses, axis=0).min()}


def fits() -> None:
    for low, high in (0.2, 0.4), (0.011, 0.03), (0.72, 0.93):
        beliefs = {0.25: low, 0.75: high}
        job, ours = f"fit quartiles {low}, {high}", partial(fit_quantiles, beliefs)
        faster(job, ours, "least_squares", partial(least_squares, beliefs))
        middle = ours().prior.median  # with the true median, PreliZ solves the same problem
        theirs = partial(preliz.quartile, q1=low, q2=middle, q3=high, plot=False)
        faster(job, ours, "PreliZ quartile", lambda theirs=theirs: theirs(preliz.Beta()))
    grid_time, best = seconds(grid_search), grid_search()
    for loss in "l1", "l2":
        fit = partial(fit_quantiles, GROWER, loss=loss)
        job = f"fit three beliefs, {loss} (miss {fit().total_miss:.6f})"
        row(job, f"1000 × 1000 grid (miss {best[loss]:.6f})", figure(grid_time / seconds(fit)))


def single_calls(a: float, b: float) -> None:
    ours, theirs = Beta(a, b), stats.beta(a, b)
    rival = Beta(a + 1, b)
    jobs = {
        "build, and interval": (
            lambda: Beta(a, b).interval(),
            lambda: stats.beta(a, b).interval(0.95),
        ),
        "pdf": (lambda: ours.pdf(ours.mean), lambda: theirs.pdf(ours.mean)),
        "cdf": (lambda: ours.cdf(ours.mean), lambda: theirs.cdf(ours.mean)),
        "quantile": (lambda: ours.quantile(0.3), lambda: theirs.ppf(0.3)),
        "hdi": (
            ours.hdi,
            lambda: optimize.fminbound(lambda p: theirs.ppf(p + 0.95) - theirs.ppf(p), 0, 0.05),
        ),
        "predictive tail, n = 50": (
            lambda: ours.predictive(50).cdf(25),
            lambda: stats.betabinom.cdf(25, 50, a, b),
        ),
        "predictive tail, n = 1e6": (
            lambda: ours.predictive(10**6).cdf(500_000),
            lambda: stats.betabinom.cdf(500_000, 10**6, a, b),
        ),
        "prob_greater": (
            lambda: prob_greater(rival, ours),
            lambda: integrate.quad(lambda x: stats.beta.pdf(x, a + 1, b) * theirs.cdf(x), 0, 1),
        ),
    }
    for job, (mine, other) in jobs.items():
        faster(f"{job}: {ours}", mine, "scipy", other)


def million_points(a: float, b: float) -> None:
    ours, theirs = Beta(a, b), stats.beta(a, b)
    p = np.random.default_rng(1).random(10**6)
    x = ours.sample(10**6, seed=1).clip(1e-300)  # scipy's pdf overflows below this
    pairs: list[tuple[Any, Any, Any]]
    pairs = [(ours.pdf, theirs.pdf, x), (ours.cdf, theirs.cdf, x), (ours.cdf, theirs.cdf, p)]
    pairs += [(ours.quantile, theirs.ppf, p), (ours.sample, theirs.rvs, 10**6)]
    ratios = [seconds(partial(f, at), 2) / seconds(partial(g, at), 2) for f, g, at in pairs]
    row(ours, *map(figure, ratios))


def by_simulation(arms: list[Beta]) -> object:
    """Each arm's chance of being best, and its expected loss, from a million draws an arm."""
    rng = np.random.default_rng(1)
    draws = np.array([rng.beta(arm.alpha, arm.beta, 10**6) for arm in arms])
    highest = draws.max(axis=0)
    return (draws == highest).mean(axis=1), highest.mean() - draws.mean(axis=1)


def five_arms() -> None:
    heading("five arms", "prob_best and expected_loss, ms (target 20)", "times faster (target 5)")
    for trials in 20, 2400, 10**6:
        counts = np.random.default_rng(trials).binomial(trials, np.linspace(0.05, 0.06, 5))
        arms = [Beta(1, 1).update(count, trials - count) for count in counts]
        ours = seconds(partial(prob_best, arms)) + seconds(partial(expected_loss, arms))
        simulation = seconds(partial(by_simulation, arms), 2)
        row(f"{trials:,} trials each", figure(1000 * ours), figure(simulation / ours))


def simulated_interval(first: Beta, second: Beta, compare: np.ufunc) -> object:
    """The 95% interval of a difference or a ratio, from a million draws an arm."""
    rng = np.random.default_rng(1)
    draws = (rng.beta(arm.alpha, arm.beta, 10**6) for arm in (first, second))
    return np.quantile(compare(*draws), [0.025, 0.975])


def two_arms() -> None:
    heading("two arms", "interval, ms (target 10)", "times faster (target 5)", "200 densities, ms")
    for first, second in PAIRS:
        for make, compare in (difference, np.subtract), (ratio, np.divide):
            gap = make(first, second)
            ours = seconds(gap.interval)
            simulation = seconds(partial(simulated_interval, first, second, compare), 2)
            curve = seconds(partial(gap.pdf, np.linspace(*gap.interval(0.999), 200)))
            row(gap, figure(1000 * ours), figure(simulation / ours), figure(1000 * curve))


def many_groups() -> None:
    heading("100,000 groups", "fit_groups, ms (target 1,000)")
    rng = np.random.default_rng(1)
    for most in 50, 5000, 10**6:
        trials = rng.integers(1, most, 100_000, endpoint=True)
        successes = rng.binomial(trials, rng.beta(4, 16, len(trials)))
        fit = partial(fit_groups, successes, trials)
        row(f"up to {most:,} trials each", figure(1000 * seconds(fit, 2)))


def main() -> None:
    warnings.simplefilter("ignore")  # the rivals' warnings
    heading("job", "against", "times faster")
    fits()
    for shapes in ORDINARY[:2]:
        single_calls(*shapes)
    heading("a million points: time / scipy's", "pdf", "cdf", "cdf, 0 to 1", "quantile", "sample")
    for a, b in ORDINARY + EXTREME:
        million_points(a, b)
    five_arms()
    two_arms()
    many_groups()


if __name__ == "__main__":
    main()
