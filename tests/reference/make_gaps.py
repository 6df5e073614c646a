"""Write gaps.json: densities and tails of differences and ratios of Betas, by mpmath's quadrature.

    cd tests && uv run python -m reference.make_gaps     # several minutes

It integrates over the second rate, y, in the log of the distance from each end of y's range.
"""

import json
from decimal import Decimal, localcontext
from functools import cache
from itertools import pairwise
from pathlib import Path

from mpmath.calculus.quadrature import GaussLegendre

from .exact import continued_fraction, mp

# The shapes of the first Beta and of the second; some differences; some ratios.
CASES = [
    ((151, 2261, 142, 2240), [0.005, -0.1], [1.5, 0.05]),  # an A/B test, and its far tails
    ((8.7, 17000, 163, 17000), [-0.009, 0.002], [0.05, 0.7]),  # a vaccine
    ((0.5, 3000.5, 2.5, 1e6), [1e-7, -1e-4], [30, 1e9]),  # rare rates
    ((0.5, 0.5, 0.3, 0.7), [1e-12, -0.999999], [1.000001, 1e-30]),  # U shapes
    ((0.05, 0.05, 0.07, 2), [1e-40, 0.9], [1e40, 0.3]),
    ((0.001, 0.002, 0.003, 0.001), [-1e-200, 0.5], [1e-200, 2]),  # the smallest shapes
    ((3e6, 7e6, 2, 3.5), [0.299, -0.69], [0.301, 100]),  # narrow against wide
    ((4, 2, 0.4, 6), [0.999, -0.9], [1e12, 0.01]),  # the ratio has no mean
    ((3000, 1e9, 3300, 1e9), [-3e-7, 1e-6], [0.9, 1.5]),  # the largest shapes
    ((20000, 30000, 41000, 59000), [-0.01, 0.05], [0.97, 0.8]),
    ((900, 0.3, 2000, 0.6), [1e-5, -0.2], [0.9999, 1.2]),  # both piled at 1
]


@cache
def beta_function(a, b):
    return mp.beta(a, b)


def density(a, b, x, rest):
    """`rest` is 1 − x, given separately because x may be within 1e-500 of 1."""
    return x ** (a - 1) * rest ** (b - 1) / beta_function(a, b)


def tails(a, b, x, rest):
    """(cdf, sf)."""
    if x > (a + 1) / (a + b + 2):
        return tails(b, a, rest, x)[::-1]
    with localcontext(prec=mp.dps):  # Decimal's arithmetic is far quicker
        fraction = continued_fraction(*(Decimal(str(number)) for number in (a, b, x)))
    below = density(a, b, x, rest) * x * rest / (a * mp.mpf(str(fraction)))
    return below, 1 - below


def humps(a, b):
    """Values of θ across a Beta's hump."""
    mean, sd = a / (a + b), mp.sqrt(a * b / (a + b + 1)) / (a + b)
    return [mean + k * sd for k in (-40, -20, -10, -5, -2, 0, 2, 5, 10, 20, 40)]


def integrate(function, cuts):
    """The integrals of a function with several values, halving pieces until two rules agree."""
    rules = [GaussLegendre(mp).get_nodes(0, 1, degree, mp.prec) for degree in (3, 4)]

    def piece(low, high):
        width = high - low
        sums = (sum(w * width * function(low + width * u) for u, w in rule) for rule in rules)
        return low, high, *sums

    pieces = [piece(*ends) for ends in pairwise(cuts)]
    while True:
        total = sum(fine for *_, fine in pieces)
        finer = []
        for low, high, coarse, fine in pieces:
            if all(abs(f - c) <= 1e-16 * t for f, c, t in zip(fine, coarse, total, strict=True)):
                finer.append((low, high, coarse, fine))
            else:
                finer += [piece(low, (low + high) / 2), piece((low + high) / 2, high)]
        if len(finer) == len(pieces):
            return total
        pieces = finer


def pdf_cdf_sf(kind, shapes, value):
    """On the line x = shift + scale · y, the difference or the ratio equals `value`."""
    a, b, c, d, value = (mp.mpf(number) for number in (*shapes, value))
    shift, scale = (value, mp.one) if kind == "difference" else (mp.zero, value)
    y_start, x_start = max(-shift, 0), max(shift, 0)
    overshoot = mp.fadd(shift, scale - 1, exact=True)  # of x past 1, when y is 1
    y_short, x_short = max(overshoot / scale, 0), max(-overshoot, 0)
    length = 1 - abs(shift) if kind == "difference" else min(1, 1 / scale)

    def heights(behind, ahead):
        y, x = (
            (y_start + behind, y_short + ahead),
            (x_start + scale * behind, x_short + scale * ahead),
        )
        stretch = 1 if kind == "difference" else y[0]
        return density(c, d, *y) * mp.matrix([stretch * density(a, b, *x), *tails(a, b, *x)])

    def both_halves(log_distance):
        near = mp.exp(log_distance)
        return near * (heights(near, length - near) + heights(length - near, near))

    marks = [y - y_start for y in humps(c, d) + [(x - shift) / scale for x in humps(a, b)]]
    cuts = [mp.log(min(mark, length - mark)) for mark in marks if 0 < mark < length]
    cuts += [mp.log(length / 2) + 1 - 2**k for k in range(18)]
    pdf, cdf, sf = integrate(both_halves, sorted(set(cuts)))
    if y_start:  # for a lower y, every x is above the line
        sf += tails(c, d, y_start, length)[0]
    if y_short:
        cdf += tails(c, d, length, y_short)[1]
    assert abs(cdf + sf - 1) < 1e-15
    print(kind, shapes, float(value), flush=True)
    return {"pdf": float(pdf), "cdf": float(cdf), "sf": float(sf)}


def main():
    mp.dps = 45
    rows = [
        json.dumps({"kind": kind, "shapes": shapes, "x": x, **pdf_cdf_sf(kind, shapes, x)})
        for shapes, *values in CASES
        for kind, xs in zip(["difference", "ratio"], values, strict=True)
        for x in xs
    ]
    Path(__file__).with_name("gaps.json").write_text("[\n" + ",\n".join(rows) + "\n]\n")


if __name__ == "__main__":
    main()
