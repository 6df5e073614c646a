"""What the form's pages have in common."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import islice
from typing import Any

from ipywidgets import Dropdown

from ...outputs.publishing import TEXT
from ...table import Table, as_text
from ..reader.outcomes import Counts
from ..reader.values import quoted

MOST_OPTIONS = 1000
SEPARATORS = {"automatic": None, "commas": ",", "spaces": " ", "tabs": "\t", "semicolons": ";"}
Changed = Callable[..., None]  # has the form read again


@dataclass(frozen=True, eq=False)  # equal counts under other labels are news too
class Data:
    found: dict[str, Counts]  # every group
    source: str  # where the counts came from, in words
    file: str = ""
    rows: Sequence[int] = ()  # the numbers of those that were counted
    row_groups: Sequence[str] = ()  # and the group of each
    totals: Sequence[int] = ()  # the rows that were left out unasked
    left_out: frozenset[str] = frozenset()  # groups, as the user asked

    @cached_property
    def wanted(self) -> dict[str, Counts]:
        return {name: each for name, each in self.found.items() if name not in self.left_out}

    @cached_property
    def groups(self) -> dict[str, Counts]:
        """Those that take part in a comparison. With no trials, a group is only its prior."""
        return {name: each for name, each in self.wanted.items() if each.trials}

    @cached_property
    def pooled(self) -> Counts:
        groups = list(self.wanted.values())
        return replace(
            groups[0],
            successes=sum(each.successes for each in groups),
            failures=sum(each.failures for each in groups),
            empty=sum(each.empty for each in groups),
        )

    @cached_property
    def absent(self) -> str:
        """Sentences that name the groups that take no part."""
        reasons = {
            "Left out, as asked": [name for name in self.found if name in self.left_out],
            "Left out, with no trials": [name for name in self.wanted if name not in self.groups],
        }
        sentences = [f"{why}: {quoted(names)}." for why, names in reasons.items() if names]
        return " ".join(sentences) if len(self.found) > 1 else ""


def field(kind: type, description: str, changed: Changed, **options: Any) -> Any:
    look = {
        "style": {"description_width": "9.5em"},
        "layout": {"width": "auto", "margin": "1px 2px"},
    }
    widget = kind(description=description, **look | options)
    widget.observe(changed, "value")
    return widget


def reveal(widget: Any, shown: object) -> None:
    widget.layout.display = None if shown else "none"


def offer(picker: Dropdown, choices: Iterable[str], nothing: str, **others: object) -> None:
    """Fill a drop-down, keeping the present choice if it is still there."""
    kept = picker.value
    listed = [(choice, choice) for choice in islice(choices, MOST_OPTIONS)]
    options = ((nothing, None), *others.items(), *listed)
    if options != picker.options:
        values = [value for _, value in options]
        picker.options = options
        picker.index = values.index(kept) if kept in values else 0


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
