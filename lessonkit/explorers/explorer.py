"""`explore`: sliders above a picture that follows them."""

from collections.abc import Callable
from typing import Any

from ipywidgets import Box, ValueWidget, VBox

from ..outputs.publishing import WIDTH_PX
from ..outputs.widget_lifetime import parts, reopen
from ..pictures.picture import Picture
from .snapshot import snapshot


def explore(draw: Callable[..., object], /, **controls: ValueWidget) -> None:
    """Show the controls, and call `draw(ax, name=value, ...)` whenever one of them moves.

    `draw` uses ordinary matplotlib on `ax` and returns a caption. It may be called more than once
    for one picture. Where the values have no answer, it can raise NoAnswer with a sentence.

        explore(draw, heads=IntSlider(25, max=50))
    """
    Explorer(draw, controls).display()


def show(draw: Callable[..., object], /, **values: Any) -> None:
    """Show one picture of `draw(ax, **values)`, with its caption and no sliders."""
    draw, view = snapshot(draw), Picture()
    try:
        view.first_draw(lambda ax: draw(ax, **values)).publish("picture")
    finally:
        for part in parts([view]):
            part.close()


class Explorer(VBox):
    def __init__(self, draw: Callable[..., object], controls: dict[str, Any]) -> None:
        if not callable(draw):
            raise TypeError("Give explore the function itself: explore(draw, ...), not draw(...).")
        for name, control in controls.items():
            if not isinstance(control, ValueWidget):
                raise TypeError(f"{name} must be a widget, such as {name}=IntSlider(5, max=10).")
        reopen(controls.values())
        self.draw, self.controls, self.view = snapshot(draw), controls, Picture()
        self.still = self.view.first_draw(self.picture)
        for name, control in self.controls.items():
            control.description = control.description or name.replace("_", " ")
            control.observe(self.redraw, "value")
        self.panel = control_panel(list(controls.values()))
        super().__init__([self.panel, self.view])

    def display(self) -> None:
        settings = ", ".join(f"{c.description} = {reading(c)}" for c in self.controls.values())
        self.still.publish("explorer", self, f"Shown for {settings}." if settings else "")

    def picture(self, ax: Any) -> object:
        return self.draw(
            ax, **{name: tidy(control.value) for name, control in self.controls.items()}
        )

    def redraw(self, _change: object = None) -> None:
        self.view.draw(self.picture)

    def close(self) -> None:
        if self.comm:
            for control in self.controls.values():
                control.unobserve(self.redraw, "value")
        super().close()


def control_panel(controls: list[Any]) -> Box:
    """Sliders two to a row, with labels as wide as the longest; other controls three to a row."""
    label = max((len(control.description) for control in controls), default=0)
    for control in controls:
        is_slider = hasattr(control, "readout")
        across = min(len(controls), 2) if is_slider else 3
        control.layout.width = control.layout.width or f"{WIDTH_PX // across - 6}px"
        if getattr(control.style, "description_width", None) == "":
            control.style.description_width = f"{label + 1}ch" if is_slider else "initial"
    return Box(controls, layout={"flex_flow": "row wrap", "max_width": f"{WIDTH_PX}px"})


def tidy(value: Any) -> Any:
    """A browser adds up a slider's steps inexactly: 1 can arrive as 1.0000000000000002."""
    return float(f"{value:z.12g}") if isinstance(value, float) else value


def reading(control: Any) -> str:
    value = getattr(control, "label", None) or control.value  # a first option may lack its label
    values = value if isinstance(value, tuple) else [value]
    return " to ".join(f"{each:.4g}" if isinstance(each, float) else str(each) for each in values)
