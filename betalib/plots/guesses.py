"""Ways to draw a learner's guess, and then the truth beside it."""

from collections.abc import Callable, Mapping
from typing import Any

from matplotlib.axes import Axes

from lessonkit.pictures import palette
from lessonkit.pictures.labels import add_labels, add_legend
from lessonkit.questions.predictions import NoGuess

from ..maths.distribution import Beta
from .densities import XLABEL, plot_density

GUESS: dict[str, Any] = {"color": palette.PURPLE, "linestyle": "-.", "linewidth": 2}
TRUTH: dict[str, Any] = {"color": palette.INK, "linestyle": "-", "linewidth": 2}
_UNCHOSEN: dict[str, Any] = {"color": palette.GREY, "linewidth": 1.3}


def mark_guess(
    ax: Axes, guess: float, truth: float, revealed: bool, *, vertical: bool = True
) -> None:
    """A line at the guess and, once revealed, another at the truth."""
    line = ax.axvline if vertical else ax.axhline
    if not isinstance(guess, NoGuess):
        line(guess, label="your guess", **GUESS)
    if revealed:
        line(truth, label="the truth", **TRUTH)
    add_labels(ax)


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
