"""A list of the data's distinct values, or of its columns, for the user to sort."""

from collections.abc import Iterable, Mapping, Sequence

from ipywidgets import HTML, HBox, ToggleButtons, VBox

from ...errors import NoAnswer
from ...outputs.widget_lifetime import parts
from ..reader.values import SIDES, distinct_values, quoted, sort_values
from .parts import Changed, paragraph

MOST_VALUES = 30
OTHERS = "\0"  # stands for all the rarer values


class Sorter(VBox):
    children: Sequence[HBox]

    def __init__(self, changed: Changed) -> None:
        super().__init__(layout={"max_height": "15em", "overflow": "hidden auto"})
        self.changed, self.is_showing = changed, False
        self.chosen: dict[str, str] = {}  # by the user
        self.buttons: dict[str, ToggleButtons] = {}

    def forget(self) -> None:
        self.chosen = {}

    def sort(self, cells: Iterable[str]) -> dict[str, str]:
        """Show the cells' values, and return the side of each."""
        seen, written = distinct_values(cells)
        sides = sort_values(seen, {}) | self.chosen
        listed = sorted(dict(seen.most_common(MOST_VALUES)), key=lambda word: (len(word), word))
        labels = {word: f"{written[word][:60] or '(empty)'} ({seen[word]:,})" for word in listed}
        if others := len(seen) - len(listed):
            labels[OTHERS] = f"{others:,} other values"
        self.show(labels, sides)
        shown_as = {word: word if word in labels else OTHERS for word in seen}
        if waiting := [written[word] for word in seen if shown_as[word] not in sides]:
            raise NoAnswer(f"Sort {quoted(waiting, 5)} above: success, failure or left out?")
        return {word: sides[shown_as[word]] for word in seen}

    def show(self, labels: Mapping[str, str], sides: Mapping[str, str]) -> None:
        if list(labels) != list(self.buttons):
            old = list(parts(self.children))
            self.buttons = {word: self.buttons_for(word) for word in labels}
            self.children = [
                HBox([HTML(layout={"flex": "1"}), buttons], layout={"flex": "none"})
                for buttons in self.buttons.values()
            ]
            for part in old:
                part.close()
        self.is_showing = True  # so these changes are not the user's choices
        for row, word in zip(self.children, labels, strict=True):
            row.children[0].value = paragraph(labels[word])
            self.buttons[word].value = sides.get(word)
        self.is_showing = False

    def buttons_for(self, word: str) -> ToggleButtons:
        def choose(change: dict) -> None:
            if not self.is_showing:
                self.chosen[word] = change["new"]
                self.changed()

        buttons = ToggleButtons(options=SIDES, value=None, style={"button_width": "auto"})
        buttons.layout.margin = "0"
        buttons.observe(choose, "value")
        return buttons
