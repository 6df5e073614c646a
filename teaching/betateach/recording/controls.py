"""Every position of an explorer's controls."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import ipywidgets as widgets

from lessonkit.errors import NoAnswer
from lessonkit.explorers.explorer import tidy

MOST_POSITIONS = 20_000
OR_STILL = "or tag the cell site-still to show only its starting picture"
RANGES = (widgets.IntRangeSlider, widgets.FloatRangeSlider, widgets.SelectionRangeSlider)


@dataclass
class Axis:
    """One input on the page. A range slider makes two."""

    label: str
    kind: str  # slider, menu or choice
    values: Sequence[Any]
    readings: list[str]
    start: int

    def for_page(self) -> dict[str, Any]:
        return {key: getattr(self, key) for key in ("label", "kind", "readings", "start")}


class Positions:
    def __init__(self, controls: dict[str, Any]) -> None:
        count = math.prod(count_of(control) for control in controls.values())
        if count > MOST_POSITIONS:
            raise ValueError(
                f"its explorer has {count:,} positions, and the site takes at most "
                f"{MOST_POSITIONS:,}. Give its sliders coarser steps, {OR_STILL}."
            )
        self.by_name = {name: axes_of(control) for name, control in controls.items()}
        self.axes = [axis for axes in self.by_name.values() for axis in axes]

    def values(self, position: Sequence[int]) -> dict[str, Any]:
        """The arguments of `draw` there."""
        values, indices = {}, iter(position)
        for name, axes in self.by_name.items():
            places = [next(indices) for _ in axes]
            if places != sorted(places):
                raise NoAnswer("The lower end is past the upper end. Move one of them back.")
            chosen = tuple(axis.values[place] for axis, place in zip(axes, places, strict=True))
            values[name] = chosen if len(chosen) > 1 else chosen[0]
        return values


def count_of(control: Any) -> int:
    """Found by arithmetic, since a slider may have too many steps to list."""
    if hasattr(control, "options") and not isinstance(control, widgets.SelectMultiple):
        count = len(control.options)
    elif isinstance(control.value, bool):
        count = 2
    elif hasattr(control, "max") and getattr(control, "step", None):
        count = int((control.max - control.min) / control.step + 1e-9) + 1
    else:
        raise ValueError(
            f"the site cannot list every value of {control.description!r}, a "
            f"{type(control).__name__}. Use a slider with a step, a menu or a checkbox, {OR_STILL}."
        )
    return count * (count + 1) // 2 if isinstance(control, RANGES) else count


def axes_of(control: Any) -> list[Axis]:
    ranged = isinstance(control, RANGES)
    labels = [f"{control.description}, {end}" for end in ("from", "to")]
    labels = labels if ranged else [control.description]
    if isinstance(control.value, bool) and not hasattr(control, "options"):
        return [Axis(labels[0], "menu", [False, True], ["no", "yes"], int(control.value))]
    if hasattr(control, "options"):
        kind = "slider" if hasattr(control, "readout") else "menu"
        pairs = labelled(control.options)
        readings, values = [str(label) for label, _ in pairs], [value for _, value in pairs]
        starts = control.index if ranged else [control.index or 0]
    else:
        at_first = [tidy(value) for value in (control.value if ranged else [control.value])]
        kind, values = "slider", sorted({*steps_of(control, at_first), *at_first})
        readings = [reading(value, getattr(control, "readout_format", "g")) for value in values]
        starts = [values.index(value) for value in at_first]
    return [
        Axis(label, kind, values, readings, start)
        for label, start in zip(labels, starts, strict=True)
    ]


def labelled(options: Any) -> list[Any]:
    """Each option's label and value, from any of the three forms that ipywidgets takes."""
    if isinstance(options, Mapping):
        return list(options.items())
    if all(isinstance(option, tuple | list) and len(option) == 2 for option in options):
        return list(options)
    return [(option, option) for option in options]


def steps_of(control: Any, starts: list[float]) -> list[float]:
    """Each stop of a slider, but for any that is only a rounding of where it starts."""
    count = int((control.max - control.min) / control.step + 1e-9) + 1
    stops = [control.min + control.step * place for place in range(count)]
    if isinstance(control, widgets.FloatLogSlider):
        stops = [control.base**stop for stop in stops]
    elif isinstance(control.step, float):
        stops = [round(stop, 12 - math.floor(math.log10(control.step))) for stop in stops]
    return [tidy(stop) for stop in stops if not any(math.isclose(stop, at) for at in starts)]


def reading(value: float, specification: str) -> str:
    try:
        return format(value, specification)
    except ValueError:  # sliders use D3's formats, of which Python lacks a few
        return f"{value:.4g}"
