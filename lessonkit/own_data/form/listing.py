"""A list of groups or rows, each with its buttons. A long one shows its first and last lines."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from ipywidgets import HTML, Button, HBox, Text, VBox

from ...outputs.buttons import button
from ...outputs.publishing import TEXT
from ...table import as_text
from .parts import reveal

MORE = 10  # lines for each click
LONGEST = 160  # characters in a line
ONE_LINE = "white-space:nowrap;overflow:hidden;text-overflow:ellipsis;contain:inline-size"
SMALL = {"height": "20px", "margin": "1px 2px", "width": "auto", "flex": "none"}


class Entry(NamedTuple):
    text: str
    actions: Mapping[str, Callable[[], None]]  # by the word on the button
    remark: str = ""
    is_cut_short: bool = False  # to one line. The button's tooltip has more of it.


class Line(HBox):
    def __init__(self) -> None:
        self.entry = Entry("", {})
        self.text = HTML(layout={"flex": "1", "margin": "0 2px", "min_width": "0"})
        self.buttons = [Button(layout=SMALL), Button(layout=SMALL)]
        for each in self.buttons:
            each.on_click(lambda clicked: self.act(clicked.description))
        layout = {"flex": "none", "border_top": "1px solid #8883", "align_items": "center"}
        super().__init__([self.text, *self.buttons], layout=layout)

    def act(self, word: str) -> None:
        if word in self.entry.actions:
            self.entry.actions[word]()

    def show(self, entry: Entry) -> None:
        self.entry, words = entry, [*entry.actions, "", ""]
        look = ONE_LINE if entry.is_cut_short else ""
        self.text.value = small_print(entry.text, entry.remark, look)
        for each, word in zip(self.buttons, words, strict=False):
            each.description, each.tooltip = word, f"{word}: {entry.text[:LONGEST]}"
            reveal(each, word)


class Listing(VBox):
    """Its lines are used again and again, since widgets are slow to make."""

    def __init__(self, usual: int, finds_by: str = "") -> None:
        self.usual = self.most = usual
        self.lines: list[Line] = []
        self.title = HTML(layout={"flex": "1", "margin": "0 2px"})
        self.find = Text(placeholder=finds_by, continuous_update=False, tooltip=finds_by)
        self.find.layout = {"width": "11em", "margin": "1px 2px"}
        self.find.observe(self.refresh, "value")
        self.more = button("More", self.show_more)
        self.head = HBox([self.title, self.find, self.more], layout={"align_items": "center"})
        self.body = VBox(layout={"max_height": "22em", "overflow": "hidden auto"})
        super().__init__([self.head, self.body])
        self.add_class("betalib-listing")

    def start_again(self) -> None:
        self.show("", (), lambda _: Entry("", {}))
        self.most, self.find.value = self.usual, ""

    def show(
        self,
        title: str,
        keys: Sequence[Any],
        entry: Callable[[Any], Entry],
        search: Callable[[str], Iterable[Any]] | None = None,
    ) -> None:
        self.title.value = small_print(title, look="font-weight:600")
        self.all_keys, self.entry, self.search = keys, entry, search
        self.refresh()

    def show_more(self) -> None:
        self.most += MORE
        self.refresh()

    def refresh(self, _change: object = None) -> None:
        keys, wanted = self.all_keys, self.find.value.strip()
        if self.search and wanted:
            keys = list(self.search(wanted))
        entries = self.first_and_last(keys)
        if wanted and not entries:
            entries = [Entry("Nothing matches.", {})]
        self.lines += [Line() for _ in entries[len(self.lines) :]]
        for number, line in enumerate(self.lines):
            reveal(line, number < len(entries))
        for line, entry in zip(self.lines, entries, strict=False):
            line.show(entry)
        self.body.children = self.lines
        reveal(self, self.all_keys)
        reveal(self.find, self.search and (wanted or len(self.all_keys) > self.usual))
        reveal(self.more, len(keys) > self.most + 1)

    def first_and_last(self, keys: Sequence[Any]) -> list[Entry]:
        if len(keys) <= self.most + 1:
            return [self.entry(key) for key in keys]
        half = self.most // 2
        between = Entry(f"… {len(keys) - 2 * half:,} more …", {})
        return [*map(self.entry, keys[:half]), between, *map(self.entry, keys[-half:])]


def small_print(text: str, remark: str = "", look: str = "") -> str:
    text = text if len(text) <= LONGEST else f"{text[:LONGEST]}…"
    style = f"{TEXT};font-size:12px;line-height:16px;overflow-wrap:anywhere;{look}"
    below = f"<br><em>{as_text(remark)}</em>" if remark else ""
    return f'<div style="{style}">{as_text(text)}{below}</div>'
