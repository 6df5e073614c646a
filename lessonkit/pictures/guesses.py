"""Draws a learner's guess, and then the truth beside it."""

from typing import Any

from matplotlib.axes import Axes

from . import palette
from .labels import add_labels

GUESS: dict[str, Any] = {"color": palette.PURPLE, "linestyle": "-.", "linewidth": 2}
TRUTH: dict[str, Any] = {"color": palette.INK, "linestyle": "-", "linewidth": 2}


class NoGuess(float):
    """Where a slider starts, in a stored picture that nobody has guessed at."""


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
