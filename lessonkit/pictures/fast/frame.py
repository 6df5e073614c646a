"""Axes that are kept from picture to picture, on which matplotlib draws what has not been seen."""

import pickle
from functools import lru_cache
from typing import Any, NamedTuple

from matplotlib.container import Container

from .. import canvas
from ..labels import Named
from ..svg import UNITS, Shape
from .sketch import LIMITS, Call, NeedsPlainRender, Note

# Settings that leave no trace once they are set again, so that one Frame serves for all values.
PASSING = {*LIMITS, "set_xlabel", "set_ylabel", "set_xticks", "set_yticks", "set_title"}


class Drawn(NamedTuple):
    """What one call made."""

    layers: list[tuple[Any, list[Shape]]]  # each artist, and its shapes
    named: list[Named]


class Frame:
    def __init__(self, settings: list[Call]) -> None:
        self.ax = ax = canvas.blank_axes()
        self.apply(settings)
        self.view, self.parts = pickle.dumps(settings), set(ax.get_children())
        self.transforms = {"data": ax.transData, "axes": ax.transAxes}
        self.transforms |= {"x": ax.get_xaxis_transform(), "y": ax.get_yaxis_transform()}
        self.legends: dict[str, list[Shape]] = {}

    def apply(self, settings: list[Call]) -> None:
        for name, args, options in settings:
            getattr(self.ax, name)(*args, **options)
        canvas.make_room_for_title(self.ax)
        self.ax.apply_aspect()

    def background(self, settings: list[Call]) -> list[Shape]:
        """Take these limits, ticks and labels, and return the picture with no marks on it."""
        if (view := pickle.dumps(settings)) != self.view:
            self.view = b""  # in case a setting fails
            self.apply([call for call in settings if call[0] in PASSING])
            self.view = view
        return _background(self, view)

    def make(self, name: str, args: tuple, options: dict[str, Any]) -> Drawn:
        """Have matplotlib make a mark, which stays on the Axes until they are wiped."""
        ax = self.ax
        before = {id(each) for each in (*ax.get_children(), *ax.containers)}
        real = {k: self.transforms[v.call] if type(v) is Note else v for k, v in options.items()}
        ax.xaxis.stale = ax.yaxis.stale = False
        try:
            getattr(ax, name)(*args, **real)
        finally:
            if ax.xaxis.stale or ax.yaxis.stale:  # the mark changed an axis, as named bars do
                frames.clear()
                raise NeedsPlainRender
        made = {new: canvas.record([new]) for new in ax.get_children() if id(new) not in before}
        whole = [shape for shapes in made.values() for shape in shapes]
        named = [
            Named(handle, label, whole if isinstance(handle, Container) else made[handle])
            for handle, label in zip(*ax.get_legend_handles_labels(), strict=True)
            if id(handle) not in before
        ]
        return Drawn(list(made.items()), named)

    def legend(self, named: list[Named], options: dict[str, Any], afresh: bool) -> list[Shape]:
        looks = [(type(n.handle), n.label, sorted({s.style for s in n.shapes})) for n in named]
        key = repr((looks, options))
        if afresh or key not in self.legends or not all(each.shapes for each in named):
            legend = self.ax.legend([n.handle for n in named], [n.label for n in named], **options)
            self.legends = dict([*self.legends.items()][-40:]) | {key: canvas.record([legend])}
        return self.legends[key]

    def wipe(self) -> None:
        if marks := set(self.ax.get_children()) - self.parts:
            for mark in marks:
                mark.remove()
            self.ax.containers.clear()
            self.ax.set_prop_cycle(color=canvas.COLOURS)


frames: dict[str, Frame] = {}  # the latest to be used is last


def frame_for(settings: list[Call]) -> Frame:
    """The Frame for all pictures whose settings differ only in the values of PASSING ones."""
    names = [name for name, _, _ in settings]
    if not set(names).issuperset(LIMITS):
        raise NeedsPlainRender
    passing = PASSING.intersection(names)
    if any(f"{name[:5]}scale" in names[names.index(name) :] for name in passing):
        passing = set()  # a change of scale undoes what was set before it on its axis
    kinds = [
        (name, len(args), options, name == "set_title" and not args[0])
        if name in passing
        else (name, args, options)
        for name, args, options in settings
    ]
    key = repr([pickle.dumps(kind) for kind in kinds])
    frames[key] = frames.pop(key) if key in frames else Frame(settings)
    if len(frames) > 24:
        del frames[next(iter(frames))]
    return frames[key]


@lru_cache(256)
def _background(frame: Frame, view: bytes) -> list[Shape]:
    ax, figure = frame.ax, canvas.figure_of(frame.ax)
    if not ax.axison or any(ax.get_title(side) for side in ("left", "center", "right")):
        return within_picture(canvas.record([figure]))
    shapes = canvas.record([figure.patch, ax.patch])
    for axis, other in (ax.xaxis, "set_y"), (ax.yaxis, "set_x"):  # often only one has changed
        own = repr([pickle.dumps(c) for c in pickle.loads(view) if not c[0].startswith(other)])
        shapes += _axis(axis, own, ax.bbox.bounds, *axis.get_view_interval())
    return within_picture(shapes + canvas.record(ax.spines.values()))


@lru_cache(256)
def _axis(axis: Any, *_settings: object) -> list[Shape]:
    return canvas.record([axis])


def within_picture(shapes: list[Shape]) -> list[Shape]:
    """Only the plain render can move the axes, to make room for text that would be cut off."""
    boxes = [shape.points / UNITS for shape in shapes if shape.text]
    if any(((box < 0) | (box > (canvas.WIDTH_PT, canvas.HEIGHT_PT))).any() for box in boxes):
        raise NeedsPlainRender
    return shapes
