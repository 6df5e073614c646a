"""The Beta distribution in mpmath at 60 digits: an oracle that shares nothing with scipy."""

import mpmath
import pytest

mp = mpmath.mp.clone()
mp.dps = 60


def pdf(a, b, x):
    a, b, x = mp.mpf(a), mp.mpf(b), mp.mpf(x)
    return x ** (a - 1) * (1 - x) ** (b - 1) / mp.beta(a, b)


def tails(a, b, x):
    """(cdf, sf), by the continued fraction DLMF 8.17.22. mpmath's betainc fails on large shapes."""
    a, b, x = mp.mpf(a), mp.mpf(b), mp.mpf(x)
    if x <= 0 or x >= 1:
        return (mp.zero, mp.one) if x <= 0 else (mp.one, mp.zero)
    front = pdf(a, b, x) * x * (1 - x)
    if x < (a + 1) / (a + b + 2):
        below = front / (a * continued_fraction(a, b, x))
        return below, 1 - below
    above = front / (b * continued_fraction(b, a, 1 - x))
    return 1 - above, above


def continued_fraction(a, b, x):
    value, c, d, m = 1, 1, 0, 0
    while True:
        odd = -(a + m) * (a + b + m) * x / ((a + 2 * m) * (a + 2 * m + 1))
        m += 1
        even = m * (b - m) * x / ((a + 2 * m - 1) * (a + 2 * m))
        before = value
        for term in odd, even:
            c, d = 1 + term / c, 1 / (1 + term * d)
            value *= c * d
        if abs(value / before - 1) < 1e-35:
            return value


def predictive_pmf(a, b, n, k):
    a, b = mp.mpf(a), mp.mpf(b)
    return mp.binomial(n, k) * mp.beta(a + k, b + n - k) / mp.beta(a, b)


def prob_greater(a, b, c, d):
    """P(Beta(a, b) > Beta(c, d)) as a finite sum, for a whole number a."""
    b, c, d = mp.mpf(b), mp.mpf(c), mp.mpf(d)
    term, total = mp.beta(c, b + d) / mp.beta(c, d), mp.zero
    for i in range(a):
        total += term
        term *= (c + i) * (b + i) / ((b + c + d + i) * (i + 1))
    return total


def close(expected, error=1e-9):
    """Equal to within a relative error, however small `expected` is."""
    return pytest.approx(expected, rel=error, abs=0)


def loss_against(a, b, c, d):
    """The mean of max(X − Y, 0), for X ~ Beta(a, b) with a whole number a, and Y ~ Beta(c, d)."""
    b, c = mp.mpf(b), mp.mpf(c)
    return a / (a + b) * prob_greater(a + 1, b, c, d) - c / (c + d) * prob_greater(a, b, c + 1, d)


def minus_flat(a, b, x):
    """(pdf, cdf, sf) at x of X − U, for X ~ Beta(a, b) and a flat U."""
    a, b, x = mp.mpf(a), mp.mpf(b), mp.mpf(x)
    if x < 0:  # X − U is below x when (1 − X) − (1 − U) is above −x
        height, below, above = minus_flat(b, a, -x)
        return height, above, below
    height = tails(a, b, x)[1]
    above = a / (a + b) * tails(a + 1, b, x)[1] - x * height
    return height, 1 - above, above


def over_power(a, b, c, x):
    """(pdf, cdf, sf) at x of X / Y, for X ~ Beta(a, b) and Y ~ Beta(c, 1), whose cdf is y^c."""
    a, b, c, x = (mp.mpf(number) for number in (a, b, c, x))
    below, above = tails(a, b, x)
    part = mp.beta(a + c, b) / mp.beta(a, b) * tails(a + c, b, x)[0] / x**c
    return c * part / x, below - part, above + part


def likelihood_peak(successes, trials, near):
    """The shapes close to `near` at which the groups' beta-binomial likelihood is level."""

    def slopes(log_a, log_b):
        a, b, psi = mp.exp(log_a), mp.exp(log_b), mp.digamma
        both = sum(psi(a + b + n) - psi(a + b) for n in trials)
        by_a = sum(psi(a + s) - psi(a) for s in successes)
        by_b = sum(psi(b + n - s) - psi(b) for s, n in zip(successes, trials, strict=True))
        return a * (by_a - both), b * (by_b - both)

    logs = mp.findroot(slopes, [mp.log(shape) for shape in near], tol=1e-30)
    return tuple(float(mp.exp(each)) for each in logs)
