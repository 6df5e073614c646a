"""A prediction whose options are curves."""

from collections.abc import Callable, Mapping
from typing import Any

from matplotlib.axes import Axes

from lessonkit.pictures import palette
from lessonkit.pictures.guesses import GUESS, TRUTH
from lessonkit.pictures.labels import add_legend

from ..maths.distribution import Beta
from .densities import XLABEL, plot_density

_UNCHOSEN: dict[str, Any] = {"color": palette.GREY, "linewidth": 1.3}


def lettered_curves(
    curves: Mapping[str, Beta],
    right: str,
    top: float,
    places: Mapping[str, float] | None = None,
    xlabel: str = XLABEL,
) -> Callable[[Axes, str | None, bool], None]:
    """A `draw` for choosing a curve. Each is lettered at its peak, or at its θ in `places`."""

    def draw(ax: Axes, guess: str | None, revealed: bool) -> None:
        for name, beta in curves.items():
            style = GUESS | {"label": "your guess"} if name == guess else _UNCHOSEN
            if revealed and name == right:
                style = TRUTH | {
                    "label": "the truth, as you guessed" if name == guess else "the truth"
                }
            plot_density(ax, beta, top=top, xlabel=xlabel, **style)
            theta = (places or {}).get(name) or beta.mode or 0.04
            badge = {
                "boxstyle": "circle,pad=0.2",
                "facecolor": "white",
                "edgecolor": style["color"],
            }
            ax.text(theta, beta.pdf(theta), name, ha="center", va="center", bbox=badge)
        if guess or revealed:
            add_legend(ax)  # a name beside one of these curves could be taken for its neighbour's

    return draw
