"""The picture of a difference between two rates."""

import math

import numpy as np
from matplotlib.axes import Axes

from lessonkit.pictures import palette

from ..maths.gaps import Difference
from .densities import HEIGHTS, POSTERIOR, WASH, round_up, tint


def plot_difference(
    ax: Axes,
    gain: Difference,
    *,
    names: tuple[str, str] = ("B", "A"),
    top: float = 2,
    xlim: tuple[float, float] | None = None,
    xlabel: str | None = None,
) -> None:
    """Draw the density of `difference(first, second)`, shading the side on which first loses.

    `names` are those of first and second. The height is `top`, or the next round value that the
    peak needs. The width holds the curve and 0, unless `xlim` is given.
    """
    if not isinstance(gain, Difference):
        raise TypeError(f"Expected difference(first, second), not a {type(gain).__name__}.")
    mean, sd = gain.first.mean - gain.second.mean, math.hypot(gain.first.sd, gain.second.sd)
    low, high = xlim or (max(min(mean - 4 * sd, -sd), -1), min(max(mean + 4 * sd, sd), 1))
    bulk = np.linspace(max(low, mean - 7 * sd), min(high, mean + 7 * sd), 121)
    x = np.unique([low, 0, high, *bulk.clip(low, high)])
    density = gain.pdf(x)
    peak = density[np.isfinite(density) & (low <= x) & (x <= high)].max()
    top = top if peak <= top else round_up(1.02 * peak, HEIGHTS)
    density = np.minimum(density, 2 * top)  # a pole leaves the picture

    tint(ax, x[x >= 0], density[x >= 0], {"color": POSTERIOR["color"], "alpha": WASH})
    tint(ax, x[x <= 0], density[x <= 0], {"color": palette.GOLD, "alpha": 0.5})
    ax.plot(x, density, **POSTERIOR)
    ax.axvline(0, color=palette.GREY, linewidth=1)
    first, second = names
    ax.text(0, 1.03, f"← {second} is better", color=palette.GOLD, transform=ax.transAxes)
    ax.text(
        1,
        1.03,
        f"{first} is better →",
        color=POSTERIOR["color"],
        ha="right",
        transform=ax.transAxes,
    )
    ax.set(xlim=(low, high), ylim=(0, top), ylabel="density")
    ax.set_xlabel(xlabel or f"{first}'s θ − {second}'s θ")
