"""What the form's pages have in common."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import islice
from typing import Any

from ipywidgets import Button, Dropdown

from ...data.outcomes import Counts
from ...table import Table, as_text
from ..picture import TEXT

MOST_OPTIONS = 1000
Changed = Callable[..., None]  # has the form read again


@dataclass(frozen=True, eq=False)  # equal counts under other labels are news too
class Data:
    groups: dict[str, Counts]
    source: str  # where the counts came from, in words
    file: str = ""

    @cached_property
    def pooled(self) -> Counts:
        each = list(self.groups.values()) or [Counts(0, 0)]
        s, f, empty = map(
            sum, zip(*((c.successes, c.failures, c.empty) for c in each), strict=True)
        )
        return replace(each[0], successes=s, failures=f, empty=empty)


def field(kind: type, description: str, changed: Changed, **options: Any) -> Any:
    look = {"style": {"description_width": "9.5em"}, "layout": {"width": "auto"}}
    widget = kind(description=description, **look | options)
    widget.observe(changed, "value")
    return widget


def button(description: str, act: Callable[[], None]) -> Button:
    widget = Button(description=description, layout={"width": "auto"})
    widget.on_click(lambda _: act())
    return widget


def reveal(widget: Any, shown: object) -> None:
    widget.layout.display = None if shown else "none"


def offer(picker: Dropdown, choices: Iterable[str], nothing: str) -> None:
    """Fill a drop-down, keeping the present choice if it is still there."""
    kept, listed = picker.value, list(islice(choices, MOST_OPTIONS))
    options = ((nothing, None), *zip(listed, listed, strict=True))
    if options != picker.options:
        picker.options = options
        picker.index = listed.index(kept) + 1 if kept in listed else 0


def paragraph(text: str) -> str:
    style = f"{TEXT};font-size:13px;margin:2px 0;overflow-wrap:anywhere"
    return f'<p role="status" style="{style}">{as_text(text)}</p>'


def folded(title: str, table: Table, is_open: bool = False) -> str:
    scrolling = '<div tabindex="0" style="max-height:16em;overflow:auto">'
    html = table._repr_html_().replace("<table>", '<table style="white-space:nowrap">')
    return (
        f'<details class="jp-RenderedHTMLCommon" style="padding:0" {"open" if is_open else ""}>'
        f"<summary>{as_text(title)}</summary>{scrolling}{html}</div></details>"
    )
