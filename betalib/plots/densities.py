"""Pictures of Beta distributions. Each function draws on the Axes that it is given."""

import math
from functools import lru_cache
from typing import Any
from weakref import WeakKeyDictionary

import numpy as np
from matplotlib.axes import Axes
from matplotlib.cbook import normalize_kwargs
from matplotlib.lines import Line2D
from matplotlib.patches import Polygon
from numpy.typing import NDArray

from lessonkit.pictures import palette
from lessonkit.pictures.labels import add_labels
from lessonkit.table import Table

from ..maths.distribution import Beta

# One colour and one line style each, through the whole course: ax.plot(x, y, **PRIOR).
PRIOR: dict[str, Any] = {"color": palette.BLUE, "linestyle": "--", "linewidth": 2}
LIKELIHOOD: dict[str, Any] = {
    "color": palette.ORANGE,
    "linestyle": ":",
    "linewidth": 2.4,
    "zorder": 2.1,
}
POSTERIOR: dict[str, Any] = {"color": palette.GREEN, "linestyle": "-", "linewidth": 2.2}
PLAIN: dict[str, Any] = {"color": palette.INK, "linewidth": 2}

XLABEL = "θ, the chance of success"
NARROW = 0.004  # a curve with a smaller sd would be a mere spike between 0 and 1
CORNER = 0.06  # and so would one that lies wholly within this distance of 0 or 1
HEIGHTS = (1, 1.2, 1.5, 2, 2.5, 3, 4, 5, 6, 8, 10)  # times a power of ten
WASH = 0.08  # how opaque the tint under a curve is
_WHOLE, _TOWARDS_END = np.linspace(0, 1, 81), np.geomspace(1e-9, 0.1, 40)
# On the top edge, and left out if the axes are zoomed in elsewhere
_AT_THE_TOP: dict[str, Any] = {
    "xycoords": ("data", "axes fraction"),
    "textcoords": "offset points",
    "annotation_clip": True,
}
_curves: WeakKeyDictionary[Any, Beta] = WeakKeyDictionary()


def plot_density(
    ax: Axes,
    beta: Beta,
    mass: float | None = None,
    *,
    top: float = 2,
    xlim: tuple[float, float] | None = None,
    xlabel: str = XLABEL,
    fill: bool | None = None,
    **style: Any,
) -> None:
    """Draw the density of `beta`, shading its equal-tailed interval if a `mass` is given.

    The axes fit every density drawn on them so far. The height is `top`, or the next round value
    that a peak needs. The width is 0 to 1, zoomed in on a very narrow curve, unless `xlim` is
    given. A solid curve has a faint tint under it, unless `fill` is False. A `label` stands by its
    curve. Other options, such as `**PRIOR`, go to `ax.plot`.
    """
    add_curve(ax, beta, mass, style, fill)
    fit_axes(ax, top, xlim, xlabel)
    if "label" in style:
        add_labels(ax)


def plot_update(
    ax: Axes,
    prior: Beta,
    successes: int,
    failures: int,
    mass: float | None = None,
    *,
    top: float = 2,
    xlim: tuple[float, float] | None = None,
    xlabel: str = XLABEL,
) -> None:
    """Draw prior, scaled likelihood and posterior. `mass` shades the posterior's interval."""
    styles = PRIOR, LIKELIHOOD, POSTERIOR
    curves = three_curves(prior, successes, failures)
    for (label, beta), style in zip(curves.items(), styles, strict=True):
        add_curve(ax, beta, mass if style is POSTERIOR else None, {**style, "label": label})
    if xlim is None:  # never zoom in on a narrow prior and away from the data
        low, high = window(list(curves.values()))
        data = curves["scaled likelihood"]
        xlim = (0, 1) if data.cdf(high) - data.cdf(low) < (high - low) / 2 else None
    fit_axes(ax, top, xlim, xlabel)
    add_labels(ax)


def summary_table(prior: Beta, successes: int, failures: int) -> Table:
    """The mode, mean, median, variance and skewness of the three curves of `plot_update`."""
    columns = ["mode", "mean", "median", "variance", "skewness"]
    rows = [
        [
            label,
            f"{beta:.4g}" if beta.strength < 1e4 else beta,
            *(_figures(getattr(beta, column)) for column in columns),
        ]
        for label, beta in three_curves(prior, successes, failures).items()
    ]
    return Table(["curve", "distribution", *columns], rows)


def _figures(value: float | None) -> str:
    if value is None:
        return "none"
    return f"{value:#.4g}" if value else "0"


def three_curves(prior: Beta, successes: int, failures: int) -> dict[str, Beta]:
    """Scaled to have area 1, the likelihood is the posterior from a flat prior."""
    require_beta(prior)
    return {
        "prior": prior,
        "scaled likelihood": Beta(1, 1).update(successes, failures),
        "posterior": prior.update(successes, failures),
    }


def shade(ax: Axes, beta: Beta, low: float, high: float, **style: Any) -> None:
    """Shade the area under the density between `low` and `high`. Options go to the Polygon."""
    require_beta(beta)
    grid, (low, high) = curve_of(beta)[0], sorted([low, high])
    theta = np.concatenate([[low], grid[(low < grid) & (grid < high)], [high]])
    tint(ax, theta, heights(beta, theta), style)


def tint(ax: Axes, theta: NDArray, density: NDArray, style: dict[str, Any]) -> None:
    usual = {"color": PLAIN["color"], "alpha": 0.22, "linewidth": 0}
    outline = np.concatenate([theta[:1], theta, theta[-1:]]), np.concatenate([[0], density, [0]])
    ax.fill(*outline, **usual | normalize_kwargs(style, Polygon))


def require_beta(beta: object) -> None:
    if not isinstance(beta, Beta):
        raise TypeError(f"Expected a Beta, such as Beta(2, 5), not a {type(beta).__name__}.")


def add_curve(
    ax: Axes, beta: Beta, mass: float | None, style: dict[str, Any], fill: bool | None = None
) -> None:
    require_beta(beta)
    beta = Beta(round(beta.alpha, 10), round(beta.beta, 10))  # a solver's 0.99999999999 is no pole
    style = PLAIN | normalize_kwargs(style, Line2D)
    theta, density = curve_of(beta)
    if fill is None:  # thin and broken lines are there for comparison
        fill = style.get("linestyle", "-") in ("-", "solid") and style["linewidth"] >= 2
    if mass is not None:
        shade(ax, beta, *beta.interval(mass), color=style["color"])
    elif fill:
        tint(ax, theta, density, {"color": style["color"], "alpha": WASH, "zorder": 0.9})
    (line,) = ax.plot(theta, density, **style)
    _curves[line] = beta
    for end, shape in (0, beta.alpha), (1, beta.beta):
        if shape < 1:  # an arrowhead at the top says that the curve climbs for ever
            arrow = {"arrowstyle": "-|>", "color": style["color"], "mutation_scale": 16}
            ax.annotate("", (end, 1), (0, -8), arrowprops=arrow | {"shrinkB": 0}, **_AT_THE_TOP)


def heights(beta: Beta, theta: NDArray) -> NDArray:
    """The density, with infinity replaced by a height far above the top of the picture."""
    return np.minimum(beta.pdf(theta), 1e3 * max(10, 1 / beta.sd))


def bulk(beta: Beta, sds: float) -> tuple[float, float]:
    """The stretch that holds nearly all of the area. 1/strength is the length of a J's tail."""
    reach = sds * max(beta.sd, 1 / beta.strength)
    return max(beta.mean - reach, 0), min(beta.mean + reach, 1)


@lru_cache(64)
def curve_of(beta: Beta) -> tuple[NDArray, NDArray]:
    """Values of θ from 0 to 1, close together wherever this density bends, and its heights."""
    low, high = bulk(beta, 7)
    pieces = [_WHOLE, np.linspace(low, high, 161)]
    if beta.alpha < 2:
        pieces.append(_TOWARDS_END * high)
    if beta.beta < 2:
        pieces.append(1 - _TOWARDS_END * (1 - low))
    theta = np.unique(np.concatenate(pieces))
    return theta, heights(beta, theta)


def fit_axes(ax: Axes, top: float, xlim: tuple[float, float] | None, xlabel: str) -> None:
    """Choose limits from a few round values, so that a narrowing curve is seen to grow."""
    lines = ax.lines if isinstance(ax, Axes) else ax.marks  # a Sketch has only notes of them
    betas = [_curves[line] for line in lines if line in _curves]
    low, high = xlim or window(betas)
    margin = 0.02 * (high - low)  # the height need not cover the last stretch up to a pole
    peak = 0.0
    for beta in betas:
        theta, density = curve_of(beta)
        start, stop = max(low, margin * (beta.alpha < 1)), min(high, 1 - margin * (beta.beta < 1))
        peak = max(peak, density[(start <= theta) & (theta <= stop)].max(initial=0))
    zoomed = (low, high) != (0, 1)
    ax.set_xlim(low, high)
    ax.set_ylim(0, top if peak <= top else round_up(1.02 * peak, HEIGHTS))
    ax.set_xlabel(f"{xlabel} (zoomed in)" if zoomed else xlabel)
    ax.set_ylabel("density")
    if zoomed:
        ax.ticklabel_format(style="plain", useOffset=False)


def window(betas: list[Beta]) -> tuple[float, float]:
    """0 to 1, or round limits around the narrow curves."""
    narrowest = min(beta.sd for beta in betas)
    stretches = [bulk(beta, 4.5) for beta in betas if beta.sd < 20 * narrowest]
    low, high = min(low for low, _ in stretches), max(high for _, high in stretches)
    if narrowest >= NARROW and high > CORNER and low < 1 - CORNER:
        return 0, 1
    step = round_up((high - low) / 5)
    return math.floor(low / step) * step, min(math.ceil(high / step) * step, 1)


def round_up(value: float, digits: tuple[float, ...] = (1, 2, 5, 10)) -> float:
    """The next of `digits` times a power of ten: 1, 2, 5, 10, 20, 50 and so on."""
    power = 10.0 ** math.floor(math.log10(value))
    return next(digit * power for digit in digits if digit * power >= value)
