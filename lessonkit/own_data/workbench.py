"""`workbench`: an explorer that is fed by a data form, and can save what it shows."""

import re
import warnings
from collections.abc import Callable, Collection, Mapping
from inspect import signature
from pathlib import Path
from typing import Any

from ipywidgets import HTML, Box, Dropdown, HBox, VBox

from ..errors import NoAnswer
from ..explorers.explorer import Explorer
from ..explorers.snapshot import snapshot
from ..outputs.buttons import button
from ..outputs.publishing import WIDTH_PX
from ..pictures import canvas
from ..pictures.fonts import fonts_for
from ..table import Table
from .form.parts import MOST_OPTIONS, Data, folded, offer, paragraph, reveal
from .form.tabs import DataForm
from .saving import save_together

FOLDER = Path("results")
TOGETHER = "all groups together"


def workbench(
    draw: Callable[..., object],
    example: tuple[int, int],
    /,
    only_for: Mapping[str, Collection[object]] | None = None,
    **controls: Any,
) -> None:
    """Like `explore`, but calls `draw(ax, counts, ...)` with the learner's own Counts.

    `example` is the (successes, trials) that the form starts with. A `draw` that takes `groups`
    also gets {name: Counts} for those with trials, and may return a Table. A Dropdown with no
    options lists the groups.
    `only_for={"low": ["a range"]}` shows the control `low` only if an earlier one says "a range".
    """
    Workbench(draw, example, controls, only_for or {}).display()


class Workbench(Explorer):
    def __init__(
        self,
        draw: Callable[..., object],
        example: tuple[int, int],
        controls: dict[str, Any],
        only_for: Mapping[str, Collection[object]],
    ) -> None:
        self.form, self.draw_counts, self.only_for = DataForm(*example), snapshot(draw), only_for
        self.group = Dropdown(description="group")
        self.pickers = [c for c in controls.values() if isinstance(c, Dropdown) and not c.options]
        self.table: Table | None = None
        self.busy, self.stand_ins = False, dict[str, str]()
        super().__init__(self.draw_data, {**controls, "counts": self.group})
        self.form.observe(self.list_groups, "value")
        self.button = button("Save picture and text", self.save)
        self.saved, self.listing = HTML(layout={"flex": "1"}), HTML()

        # Side by side on a laptop, and one above the other in a narrow window
        for control in self.controls.values():
            control.layout.width = "auto" if isinstance(control, Dropdown) else "11em"
            control.layout.max_width, control.layout.margin = "20em", "2px 10px 2px 0"
        result = VBox([self.panel, self.view, HBox([self.button, self.saved]), self.listing])
        widest = f"min(100%, {WIDTH_PX}px)"
        self.form.layout = {"flex": "1 1 340px", "max_width": widest, "margin": "0 8px 0 0"}
        result.layout = {"flex": "3 1 480px", "max_width": widest}
        self.children = [Box([self.form, result], layout={"flex_flow": "row wrap"})]
        self.list_groups()

    def display(self) -> None:
        self.still.publish("workbench", self, "Shown for the example's counts.")

    def list_groups(self, _change: object = None) -> None:
        if self.form.value:
            self.busy, groups = True, self.form.value.groups
            offer(self.group, groups if len(groups) > 1 else [], TOGETHER)
            for picker in self.pickers:
                offer(picker, groups, "(automatic)")
            self.busy = False
        self.redraw()

    def redraw(self, _change: object = None) -> None:
        if self.busy:
            return
        chosen: list[object] = []  # in the drop-downs that are shown
        for name, control in self.controls.items():
            wanted = name not in self.only_for or any(v in self.only_for[name] for v in chosen)
            has_groups = self.form.value and self.group.options[1:]
            reveal(control, wanted and (control is not self.group or has_groups))
            if wanted and isinstance(control, Dropdown):
                chosen.append(control.value)
        self.saved.value, self.table = "", None  # they spoke of another picture
        with warnings.catch_warnings():
            warnings.filterwarnings("ignore", "Glyph|Matplotlib currently")  # the browser has fonts
            super().redraw()
        self.listing.value = listing(self.table) if self.table else ""
        self.button.description = f"Save picture{', table' if self.table else ''} and text"
        self.button.disabled = self.form.value is None

    @property
    def data(self) -> Data:
        if self.form.value is None:
            raise NoAnswer("There is no result yet. The line under the form says what is needed.")
        return self.form.value

    def subject(self) -> list[str]:
        """The group that is shown, if a choice applies, and the file."""
        applies = self.group.options[1:] and self.group.layout.display is None
        return list(filter(None, [self.group.label if applies else "", self.data.file]))

    def draw_data(self, ax: Any, counts: str | None, **values: Any) -> object:
        data, rename = self.data, self.stand_ins.get
        if title := ", ".join(short(rename(name, name)) for name in self.subject()):
            ax.set_title(title, parse_math=False)
        if "groups" in signature(self.draw_counts).parameters:
            values["groups"] = {rename(name, name): each for name, each in data.groups.items()}
        for name, control in self.controls.items():
            if control in self.pickers:
                values[name] = rename(values[name], values[name])
        result = self.draw_counts(ax, data.groups.get(counts or "", data.pooled), **values)
        if isinstance(result, Table):
            self.table = self.table if self.stand_ins else result
            result = result.caption
        return f"{result or ''} {data.absent}".strip() if data.absent else result

    def save(self) -> None:
        try:
            files = {".png": self.printed_picture(), ".txt": self.text().encode()}
            if self.table:
                files[".csv"] = self.table.as_csv().encode("utf-8-sig")  # Excel needs the mark
            name = re.sub(r"\.(csv|tsv|txt|xlsx)$", "", " ".join(self.subject()))
            paths = save_together(files, name, FOLDER)
            self.saved.value = paragraph(f"Saved {', '.join(map(str, paths))}.")
        except Exception as problem:  # JupyterLab shows nothing of an error in a widget's handler
            self.saved.value = paragraph(f"Could not save. {problem}")
        finally:
            self.stand_ins = {}

    def printed_picture(self) -> bytes:
        """A PNG. A name that no font on this computer can spell gives way to a number."""
        fonts, unspelt = fonts_for([*self.data.groups, self.data.file])
        self.stand_ins = {name: f"[{number}]" for number, name in enumerate(unspelt, 1)}
        png = canvas.render(self.picture, "png", dpi=300, style={"font.family": fonts})[0]
        if unspelt:  # the text explains only the numbers that are drawn; an SVG has them as text
            drawn = canvas.render(self.picture, "svg")[0].decode()
            self.stand_ins = {name: mark for name, mark in self.stand_ins.items() if mark in drawn}
        return png

    def text(self) -> str:
        data = self.data
        lines = [", ".join(self.subject()), self.view.caption, "", f"Source: {data.source}."]
        lines.append(f"Counted in all: {data.pooled}.")
        lines += [f"In the picture, {mark} is {name}." for name, mark in self.stand_ins.items()]
        return "\n".join(lines).lstrip() + "\n"


def short(name: str) -> str:
    name = "".join(filter(str.isprintable, name))
    return name if len(name) <= 35 else f"{name[:20]}…{name[-14:]}"


def listing(table: Table) -> str:
    rows = table.rows[:MOST_OPTIONS]
    title = "The table" if rows == table.rows else f"The first {len(rows):,} rows; all are saved"
    return folded(title, Table(table.header, rows), is_open=True)
