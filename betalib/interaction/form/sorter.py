"""A list of the data's distinct values, for the user to sort."""

from collections.abc import Iterable, Sequence

from ipywidgets import HTML, HBox, ToggleButtons, VBox

from ...data.values import SIDES, distinct_values, quoted, sort_values
from ...errors import NoAnswer
from ..widget_lifetime import parts
from .parts import Changed, paragraph

MOST_VALUES = 30
OTHERS = "\0"  # stands for all the rarer values


class ValueSorter(VBox):
    children: Sequence[HBox]

    def __init__(self, changed: Changed) -> None:
        super().__init__(layout={"max_height": "15em", "overflow": "hidden auto"})
        self.changed = changed
        self.subject: object = None
        self.chosen: dict[str, str] = {}
        self.buttons: dict[str, ToggleButtons] = {}

    def sort(self, cells: Iterable[str], subject: object = None) -> list[list[str]]:
        """Show the cells' values, and return the successes, failures and those left out."""
        if subject != self.subject:  # how one column was sorted says nothing of another
            self.subject, self.chosen, self.buttons = subject, {}, {}
        seen, written = distinct_values(cells)
        sides = sort_values(seen, {}) | self.chosen
        listed = sorted(dict(seen.most_common(MOST_VALUES)), key=lambda word: (len(word), word))
        labels = {word: f"{written[word][:60] or '(empty)'} ({seen[word]:,})" for word in listed}
        if others := len(seen) - len(listed):
            labels[OTHERS] = f"{others:,} other values"
        self.show(labels, sides)
        found = {word: sides.get(word if word in labels else OTHERS) for word in seen}
        if waiting := [written[word] for word in seen if not found[word]]:
            raise NoAnswer(f"Sort {quoted(waiting, 5)} above: success, failure or left out?")
        return [[written[word] for word in seen if found[word] == side] for side in SIDES]

    def show(self, labels: dict[str, str], sides: dict[str, str]) -> None:
        if list(labels) != list(self.buttons):
            old = list(parts(self.children))
            self.buttons = {word: self.buttons_for(word, sides.get(word)) for word in labels}
            self.children = [
                HBox([HTML(layout={"flex": "1"}), buttons], layout={"flex": "none"})
                for buttons in self.buttons.values()
            ]
            for part in old:
                part.close()
        for row, word in zip(self.children, labels, strict=True):
            row.children[0].value = paragraph(labels[word])

    def buttons_for(self, word: str, side: str | None) -> ToggleButtons:
        def choose(change: dict) -> None:
            self.chosen[word] = change["new"]
            self.changed()

        buttons = ToggleButtons(options=SIDES, value=side, style={"button_width": "auto"})
        buttons.observe(choose, "value")
        return buttons
