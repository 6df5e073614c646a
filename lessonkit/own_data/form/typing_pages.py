"""The pages for counts that are typed, and outcomes that are pasted."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from ipywidgets import Dropdown, Text, Textarea, VBox, Widget

from ...errors import NoAnswer
from ...outputs.buttons import button
from ..reader.outcomes import Counts, count_outcomes
from ..reader.pasting import split_text
from ..reader.rows import listed
from ..reader.sheets import without
from ..reader.values import SIDES, Unsettled, in_words, quoted, tidy
from ..reader.whole_numbers import WANTED, parse_count
from .parts import SEPARATORS, Changed, Data, field, reveal
from .review import Answers
from .sorter import Sorter

PASTE_SEPARATORS = SEPARATORS | {"line ends only": "\n", "every letter": ""}
FIRST_LINE = {"automatic": None, "a heading": True, "an outcome": False}


class TypedPage(VBox):
    children: Sequence[Widget]

    def __init__(self, changed: Changed, successes: int, trials: int) -> None:
        self.changed, self.answers = changed, Answers()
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
    with suppress(Unsettled):  # 1.234 could mean two things
        if (count := parse_count(box.value, thousands=",")) is not None:
            return count
    raise NoAnswer(f"For {box.description}, type {WANTED}, not {quoted([box.value])}.")


class PastedPage(VBox):
    def __init__(self, changed: Changed) -> None:
        self.text = field(Textarea, "outcomes", changed, placeholder="H T T H, or yes, no, no")
        self.separator = field(Dropdown, "separated by", changed, options=PASTE_SEPARATORS)
        self.heading = field(Dropdown, "first line is", changed, options=FIRST_LINE)
        self.sorter, self.answers = Sorter(changed), Answers("Outcome")
        self.last_text, self.last_splitting = "", (None, None)
        super().__init__([self.text, self.separator, self.heading, self.sorter])

    def forget_old_answers(self) -> None:
        """Answers last while the user types on at the end. Any other change is a new paste."""
        text = self.text.value.strip()
        if not (self.last_text and text.startswith(self.last_text)):
            self.separator.index = self.heading.index = 0
            self.sorter.forget()
            self.answers = Answers("Outcome")
        splitting = self.separator.value, self.heading.value
        if splitting != self.last_splitting:  # the outcomes have other numbers now
            self.answers = Answers("Outcome")
        self.last_text, self.last_splitting = text, splitting

    def read(self) -> Data:
        self.forget_old_answers()
        reveal(self.sorter, False)
        if not self.last_text:
            raise NoAnswer("Paste or type your outcomes into the box.")
        cells = split_text(self.text.value, (), self.separator.value, self.heading.value)
        self.answers.as_written = lambda number: cells[number - 1] or "(empty)"
        numbers = without(range(1, len(cells) + 1), self.answers.skipped)
        outcomes = [cells[number - 1] for number in numbers]
        reveal(self.sorter, True)
        sides = self.sorter.sort(outcomes)
        success, failure, left_out = ([w for w in sides if sides[w] == side] for side in SIDES)
        counts = replace(count_outcomes(outcomes, success, failure, left_out), note=self.note())
        return Data({"all": counts}, "outcomes that were pasted in", rows=numbers)

    def note(self) -> str:
        heading, skipped = self.last_text.splitlines()[:1], sorted(self.answers.skipped)
        return in_words(
            f"the heading {quoted(heading)} left out" if self.heading.value else "",
            f"{listed(skipped, 'outcome')} left out as asked" if skipped else "",
        )
