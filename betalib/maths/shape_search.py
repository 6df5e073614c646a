"""The searches behind `fit_quantiles`.

They may go a little past the supported shapes, which is how an answer out of range shows itself.
"""

import itertools
import math

import numpy as np
from scipy import optimize, special

from lessonkit.validation import Array

from .fit_report import LOSSES
from .limits import MAX_SHAPE, MIN_SHAPE
from .quantiles import quantile
from .tails import scipy_tail

Point = tuple[float, float]  # a belief: (probability, value)
Shapes = tuple[float, float]  # (alpha, beta)

LOG_MIN, LOG_MAX = math.log(MIN_SHAPE / 2), math.log(MAX_SHAPE * 2)


def bounded(log_shape: float) -> float:
    """The log of a shape, pulled back if it strays far outside the supported range."""
    return min(max(log_shape, LOG_MIN), LOG_MAX)


def alpha_for(point: Point, beta: float) -> float:
    """The α that meets one belief exactly, given β."""
    return float(special.btdtria(point[0], beta, point[1]))


def meet_one(point: Point, log_beta: float) -> Shapes:
    """The shapes with this β that meet one belief, or as nearly as the bounds allow."""
    beta = math.exp(log_beta)
    return math.exp(bounded(math.log(alpha_for(point, beta)))), beta


def meet_both(first: Point, second: Point) -> Shapes:
    """The shapes that meet two beliefs: keep the first exact, and move β to meet the second."""
    (p1, x1), (p2, x2) = first, second
    z1, z2 = float(special.ndtri(p1)), float(special.ndtri(p2))

    known: dict[float, float] = {}  # brentq asks again for the ends of its bracket

    def miss(log_beta: float) -> float:
        """The second belief's miss, in standard deviations of a normal. It rises with β."""
        if log_beta not in known:
            beta, upper = math.exp(log_beta), p2 > 0.999
            z = float(special.ndtri(scipy_tail(alpha_for(first, beta), beta, x2, upper)))
            known[log_beta] = min(max(-z if upper else z, -40), 40) - z2
        return known[log_beta]

    # A first guess: arcsin(√θ) is roughly normal, with variance 1 / (4 · strength).
    gap = math.asin(math.sqrt(x2)) - math.asin(math.sqrt(x1))
    sd = max(gap, 1e-100) / max(z2 - z1, 1e-100)
    here = bounded(math.log((1 - x1) / 4) - 2 * math.log(sd))

    # Take ever longer steps until the miss changes sign, then close in.
    reach = 2.5 * abs(miss(here)) / max(z2 - z1, 1e-100)  # a little past the likely root
    step = math.copysign(min(max(reach, 1e-3), 0.5), -miss(here))
    while miss(there := bounded(here + step)) * step < 0:
        if there in (LOG_MIN, LOG_MAX):
            return meet_one(first, there)
        here, step = there, 2 * step
    return meet_one(first, optimize.brentq(miss, here, there, xtol=1e-13))


def misses(points: list[Point], shapes: Shapes) -> list[float]:
    """Achieved value minus asked value, for each belief."""
    return [float(quantile(*shapes, p)) - x for p, x in points]


def least_squares(points: list[Point]) -> Shapes:
    """The shapes of least l2 loss: go downhill from the best few exact fits to a pair."""

    def total(shapes: Shapes) -> float:
        return LOSSES["l2"](misses(points, shapes))

    # The search moves log(α/β), which shifts the curve, and log β, which then narrows it.
    def shapes_at(place: Array) -> Shapes:
        return math.exp(bounded(place[0] + place[1])), math.exp(bounded(place[1]))

    def errors(place: Array) -> Array:
        return np.array(misses(points, shapes_at(place))) / (points[-1][1] - points[0][1])

    def slopes(place: Array) -> list[Array]:
        steps = np.diag([1e-5, 1e-4])
        return [(errors(place + h) - errors(place - h)) / (2 * h.sum()) for h in steps]

    def descend(shapes: Shapes, tolerance: float) -> Shapes:
        start = [math.log(shapes[0] / shapes[1]), math.log(shapes[1])]
        place, *_ = optimize.leastsq(
            errors, start, Dfun=slopes, col_deriv=True, ftol=tolerance, xtol=1e-12, full_output=True
        )
        return shapes_at(place)

    starts = sorted((meet_both(*pair) for pair in itertools.combinations(points, 2)), key=total)
    return descend(min((descend(start, 1e-4) for start in starts[:10]), key=total), 1e-15)


def least_absolute(points: list[Point]) -> Shapes:
    """The shapes of least l1 loss.

    The shapes that meet one belief form a curve, with a corner in the loss wherever a second
    belief is met too. The answer is usually a corner, and otherwise a dip between two.
    """

    def total(shapes: Shapes) -> float:
        return LOSSES["l1"](misses(points, shapes))

    def along(log_beta: float, point: Point) -> float:
        return total(meet_one(point, log_beta))

    corners = {pair: meet_both(*pair) for pair in itertools.combinations(points, 2)}
    totals = {shapes: total(shapes) for shapes in corners.values()}
    for point in points:
        on_curve = sorted({shapes for pair, shapes in corners.items() if point in pair})
        stretches = sorted(itertools.pairwise(on_curve), key=lambda s: min(totals[e] for e in s))
        for stretch in stretches[:4]:
            low, high = sorted(math.log(beta) for _, beta in stretch)
            probes = low + (high - low) * np.array([0, 1e-4, 0.25, 0.5, 0.75, 1 - 1e-4, 1])
            i = int(np.argmin([along(probe, point) for probe in probes]))
            if 0 < i < len(probes) - 1:
                dip = optimize.minimize_scalar(
                    along, bounds=probes[[i - 1, i + 1]], args=(point,), options={"xatol": 1e-9}
                )
                totals[meet_one(point, dip.x)] = dip.fun
    return min(totals, key=totals.__getitem__)
