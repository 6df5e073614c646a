"""`workbench`: an explorer that is fed by a data form, and can save its picture and caption."""

from collections.abc import Callable
from typing import Any

from ipywidgets import HTML, Button, HBox, ValueWidget

from ..data.outcomes import tidy
from ..data.saving import save
from ..drawing import canvas
from ..errors import NoAnswer
from .data_form import DataForm, paragraph
from .explorer import Explorer
from .snapshot import snapshot

FOLDER = "results"


def workbench(draw: Callable[..., object], example: tuple[int, int], /, **controls: Any) -> None:
    """Like `explore`, but calls `draw(ax, counts, ...)` with the learner's own Counts.

    `example` is the (successes, trials) that the form starts with.
    """
    Workbench(draw, example, controls).display()


class Workbench(Explorer):
    def __init__(
        self,
        draw: Callable[..., object],
        example: tuple[int, int],
        controls: dict[str, ValueWidget],
    ) -> None:
        self.form, self.draw_counts = DataForm(*example), snapshot(draw)
        super().__init__(self.draw_data, controls)
        self.form.observe(self.redraw, "value")
        self.button = Button(description="Save picture and text", layout={"min_width": "14em"})
        self.saved = HTML()
        self.button.on_click(self.save)
        self.children = [self.form, self.panel, self.view, HBox([self.button, self.saved])]

    def redraw(self, _change: object = None) -> None:
        self.saved.value = ""  # it spoke of another picture
        super().redraw()

    def draw_data(self, ax: Any, **values: Any) -> object:
        if self.form.value is None:
            raise NoAnswer("There is nothing to draw yet. The message under the form says why.")
        group, counts = self.form.value
        if group:
            name = "".join(filter(str.isprintable, tidy(group)))
            ax.set_title(name[:50] + "…" * (len(name) > 50), parse_math=False)
        return self.draw_counts(ax, counts, **values)

    def save(self, _button: object = None) -> None:
        try:
            png, caption = canvas.render(self.picture, "png", dpi=300)
            group = self.form.value[0] if self.form.value else ""
            picture = save(png, f"{group.replace('.', ' ') or 'result'}.png", FOLDER)
            words = f"{group}: " * bool(group) + f"{caption}\n"
            text = save(words, f"{picture.stem}.txt", FOLDER)
            self.saved.value = paragraph(f"Saved {picture} and {text}.")
        except Exception as problem:  # JupyterLab shows nothing of an error in a widget's handler
            self.saved.value = paragraph(f"Could not save. {problem}")
