"""A stand-in for Axes that only takes note of what is drawn.

It hands out nothing real, so no `draw` can reach the Axes that other pictures are made on.
"""

import pickle
import re
from functools import partial
from typing import Any

import numpy as np

MARKS = {
    *("plot", "step", "stairs", "scatter", "errorbar", "bar", "barh", "hist", "text", "annotate"),
    *("fill", "fill_between", "fill_betweenx", "contour", "contourf", "arrow", "axline"),
    *("vlines", "hlines", "axvline", "axhline", "axvspan", "axhspan"),
}
READY_MADE = {"add_artist", "add_line", "add_patch", "add_collection"}
SETTINGS = {
    *(f"set_{axis}{what}" for axis in "xy" for what in ("lim", "label", "ticks", "scale")),
    *("set_title", "set_aspect", "set_axis_off", "grid", "tick_params", "ticklabel_format"),
}
LIMITS = ("set_xlim", "set_ylim")
# Marks that take the next colour of a cycle, unless they are given one of these options.
CYCLING = {
    **dict.fromkeys(["stairs", "hist", "fill", "errorbar"], ("color",)),
    **dict.fromkeys(["plot", "step"], ("color", "c")),
    **dict.fromkeys(["bar", "barh", "fill_between", "fill_betweenx"], ("facecolor", "color", "fc")),
    "scatter": ("color", "c", "facecolor", "facecolors"),
}

Call = tuple[str, tuple, dict[str, Any]]  # a method of Axes, its arguments and its options


class NeedsPlainRender(BaseException):
    """Not an Exception, so that no `except Exception` in a `draw` can hide it."""


class Note:
    """Stands for the result of a call. To look inside, a `draw` needs real Axes."""

    __slots__ = "__weakref__", "call"

    def __init__(self, call: Any) -> None:
        self.call = call

    def __getattr__(self, name: str) -> Any:
        raise NeedsPlainRender

    def __reduce__(self) -> tuple:
        return Note, (self.call,)


def frozen(call: Call) -> bytes:
    """A copy that later changes to the arguments cannot reach, and that serves as a key."""
    try:
        return pickle.dumps(call, 5)
    except Exception:
        raise NeedsPlainRender from None


class Sketch:
    transData, transAxes = Note("data"), Note("axes")

    def __init__(self) -> None:
        self.marks: list[Note] = []
        self.turns: dict[Note, str | None] = {}  # marks with no colour, and their cycle if known
        self.settings: list[Call] = []
        self.row: tuple[int, dict] | None = None  # how many marks the legend names, and its options
        self.labelled = False

    def __getattr__(self, name: str) -> Any:
        for names, note in (MARKS, self._mark), (SETTINGS, self._set), (READY_MADE, self._add):
            if name in names:
                return partial(note, name)
        raise NeedsPlainRender

    def _mark(self, name: str, /, *args: Any, **options: Any) -> Any:
        self.marks.append(note := Note(frozen((name, args, options))))
        data, format = (args[:-1], args[-1]) if args and isinstance(args[-1], str) else (args, "")
        one_line = name == "plot" and len(data) < 3 and all(np.ndim(each) < 2 for each in data)
        if name in CYCLING and all(options.get(each) is None for each in CYCLING[name]):
            if one_line and re.fullmatch("[-.:,ov^sxD+*|_]*", format):
                self.turns[note] = "lines"
            elif not (one_line and re.search("[bgrcmykwC]", format)):
                sure = name in ("bar", "barh", "fill_between", "scatter") and len(args) < 4
                self.turns[note] = "areas" if sure else None
        return [note] if one_line else note

    def _add(self, name: str, artist: Any, /, **options: Any) -> Any:
        self.marks.append(Note((name, (artist,), options)))  # not frozen: it may yet be restyled
        return artist

    def _set(self, name: str, /, *args: Any, **options: Any) -> Note:
        if name in LIMITS:
            low, high = args if len(args) == 2 else args[0]  # both ends, or the data would decide
            args = float(low), float(high)
        if name in (*LIMITS, "set_xlabel", "set_ylabel"):  # only the last one counts
            self.settings = [call for call in self.settings if call[::2] != (name, {})]
        self.settings.append((name, args, options))
        return Note(None)

    def set(self, **settings: Any) -> None:
        for name, value in settings.items():
            getattr(self, f"set_{name}")(value)

    def legend(self, **options: Any) -> Note:
        self.row = len(self.marks), options
        return Note(None)

    def add_labels(self) -> None:
        self.row, self.labelled = None, True

    def get_xaxis_transform(self) -> Note:
        return Note("x")

    def get_yaxis_transform(self) -> Note:
        return Note("y")
