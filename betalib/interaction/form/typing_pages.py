"""The pages for counts that are typed, and outcomes that are pasted."""

from collections.abc import Sequence
from dataclasses import replace

from ipywidgets import Dropdown, Text, Textarea, VBox, Widget

from ...data.outcomes import Counts, count_outcomes
from ...data.pasting import split_text
from ...data.reading import MAX_COUNT, parse_count
from ...data.values import quoted, tidy
from ...errors import NoAnswer
from .parts import Changed, Data, button, field, reveal
from .sorter import ValueSorter

SEPARATORS = {"automatic": None, "commas": ",", "spaces": " ", "tabs": "\t", "semicolons": ";"}
SEPARATORS |= {"line ends only": "\n", "every letter": ""}
FIRST_LINE = {"automatic": None, "a heading": True, "an outcome": False}


class TypedPage(VBox):
    children: Sequence[Widget]

    def __init__(self, changed: Changed, successes: int, trials: int) -> None:
        self.changed = changed
        self.groups: list[list[Text]] = []
        super().__init__([button("Add a group", self.add_group)])
        self.add_group(str(successes), str(trials))

    def add_group(self, successes: str = "", trials: str = "") -> None:
        texts = {"name": f"group {len(self.groups) + 1}", "successes": successes, "trials": trials}
        boxes = [field(Text, label, self.changed, value=text) for label, text in texts.items()]
        self.groups.append(boxes)
        self.children = [*self.children[:-1], *boxes, self.children[-1]]
        reveal(self.groups[0][0], len(self.groups) > 1)

    def read(self) -> Data:
        groups = {}
        added = [boxes for boxes in self.groups[1:] if boxes[1].value or boxes[2].value]
        for name, successes, trials in [self.groups[0], *added]:
            s, n, label = whole_number(successes), whole_number(trials), tidy(name.value)
            if s > n:
                raise NoAnswer(f"There cannot be {s:,} successes in only {n:,} trials.")
            if not label or label in groups:
                raise NoAnswer("Give each group a name of its own.")
            groups[label] = Counts(s, n - s)
        return Data(groups, "counts that were typed in")


def whole_number(box: Text) -> int:
    try:
        if 0 <= (count := parse_count(box.value, ",", certain=False)) <= MAX_COUNT:
            return count
    except NoAnswer:  # 1.234 could mean two things
        pass
    wanted = f"a whole number from 0 to {MAX_COUNT:,}"
    raise NoAnswer(f"For {box.description}, type {wanted}, not {quoted([box.value])}.")


class PastedPage(VBox):
    def __init__(self, changed: Changed) -> None:
        self.text = field(Textarea, "outcomes", changed, placeholder="H T T H, or yes, no, no")
        self.separator = field(Dropdown, "separated by", changed, options=SEPARATORS)
        self.heading = field(Dropdown, "first line is", changed, options=FIRST_LINE)
        self.sorter, self.first_line = ValueSorter(changed), ""
        super().__init__([self.text, self.separator, self.heading, self.sorter])

    def read(self) -> Data:
        first_line = self.text.value.strip().partition("\n")[0]
        if first_line != self.first_line:  # what was said of one line does not hold for another
            self.first_line, self.heading.index = first_line, 0
        reveal(self.sorter, False)
        if not first_line:
            raise NoAnswer("Paste or type your outcomes into the box.")
        cells = split_text(self.text.value, (), self.separator.value, self.heading.value)
        reveal(self.sorter, True)
        success, failure, left_out = self.sorter.sort(cells)
        counts = count_outcomes(cells, success, failure, left_out)
        note = f"the heading {quoted([first_line])} left out" if self.heading.value else ""
        return Data({"all": replace(counts, note=note)}, "outcomes that were pasted in")
