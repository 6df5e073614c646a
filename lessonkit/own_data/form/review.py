"""Shows the groups and rows that were counted, and lets the user leave any out or put it back."""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial

from ipywidgets import HBox, VBox

from ...outputs.buttons import button
from ..reader.signs import Doubt
from .listing import Entry, Listing
from .parts import Changed, Data, reveal

LEAVE_OUT, COUNT, PUT_BACK = "Leave out", "Count", "Put back"


@dataclass(eq=False)
class Answers:
    """What the user has said about the rows and groups of one file, or of one paste."""

    noun: str = "Row"
    as_written: Callable[[int], str] = str  # a row, from its number
    skipped: set[int] = field(default_factory=set)
    kept: set[int] = field(default_factory=set)
    groups_left_out: set[str] = field(default_factory=set)


class Review(VBox):
    def __init__(self, changed: Changed) -> None:
        self.changed, self.answers = changed, Answers()
        self.doubts: Mapping[int, Doubt] = {}
        self.questions = Listing(usual=10)
        self.skip_all = button("Leave them all out", lambda: self.leave_out(self.doubts))
        self.keep_all = button("Count them all", lambda: self.count(self.doubts))
        self.groups = Listing(usual=6, finds_by="find a group")
        self.rows = Listing(usual=4, finds_by="find a row")
        self.settled = Listing(usual=4)
        all_at_once = HBox([self.skip_all, self.keep_all])
        super().__init__([self.questions, all_at_once, self.groups, self.rows, self.settled])

    def leave_out(self, rows: Collection[int]) -> None:
        self.answers.skipped = self.answers.skipped.union(rows)
        self.answers.kept = self.answers.kept.difference(rows)
        self.changed()

    def count(self, rows: Collection[int]) -> None:
        self.answers.skipped = self.answers.skipped.difference(rows)
        self.answers.kept = self.answers.kept.union(rows)
        self.changed()

    def toggle_group(self, name: str) -> None:
        self.answers.groups_left_out ^= {name}
        self.changed()

    def show(self, answers: Answers, data: Data | None, doubts: Mapping[int, Doubt]) -> None:
        if answers is not self.answers:
            for listing in self.questions, self.groups, self.rows, self.settled:
                listing.start_again()
        self.answers, self.doubts = answers, doubts
        data = data or Data({}, "")
        self.show_questions()
        self.show_groups(data)
        self.show_rows(data)
        self.show_settled(data)

    def show_questions(self) -> None:
        def question(row: int) -> Entry:
            actions = {LEAVE_OUT: partial(self.leave_out, [row])}
            if self.doubts[row].can_count:
                actions[COUNT] = partial(self.count, [row])
            return Entry(self.text_of(row), actions, f"It {self.doubts[row].reason}")

        self.questions.show("Count or leave out?", list(self.doubts), question)
        are_several = len(self.doubts) > 1
        reveal(self.skip_all, are_several)
        reveal(self.keep_all, are_several and all(each.can_count for each in self.doubts.values()))

    def show_groups(self, data: Data) -> None:
        def group(name: str) -> Entry:
            counts, toggle = data.found[name], partial(self.toggle_group, name)
            text = f"{name[:80]}: {counts.successes:,} of {counts.trials:,}"
            if counts.empty:
                text += f", with {counts.empty:,} left out"
            if name in data.left_out:
                return Entry(text, {PUT_BACK: toggle}, "Left out, as asked.")
            remark = "" if counts.trials else "It has no trials, and takes no part."
            return Entry(text, {LEAVE_OUT: toggle}, remark)

        def search(text: str) -> Iterator[str]:
            return (name for name in data.found if text.casefold() in name.casefold())

        names = list(data.found) if len(data.found) > 1 or data.left_out else []
        self.groups.show(f"Groups: {len(names):,}", names, group, search)

    def show_rows(self, data: Data) -> None:
        rows: Sequence[int] = data.rows
        if data.left_out and rows:
            pairs = zip(rows, data.row_groups, strict=True)
            rows = [row for row, name in pairs if name not in data.left_out]

        def search(text: str) -> Iterator[int]:
            if text.isdecimal():
                return (row for row in rows if str(row) == text)
            wanted, as_written = text.casefold(), self.answers.as_written
            return (row for row in rows if wanted in as_written(row).casefold())

        title = f"{self.answers.noun}s that went in: {len(rows):,}"
        self.rows.show(title, rows, self.counted_row, search)

    def show_settled(self, data: Data) -> None:
        """The rows that were left out or asked about, so that any answer can be changed."""
        skipped, kept = self.answers.skipped, self.answers.kept

        def answer(row: int) -> Entry:
            if row in kept:
                return self.counted_row(row)._replace(remark="Counted, as asked.")
            remark = "Left out, as asked." if row in skipped else "Left out, as the total."
            return Entry(self.text_of(row), {PUT_BACK: partial(self.count, [row])}, remark)

        rows = sorted({*skipped, *kept, *data.totals}.difference(self.doubts))
        self.settled.show("Left out or asked about", rows, answer)

    def counted_row(self, row: int) -> Entry:
        actions = {LEAVE_OUT: partial(self.leave_out, [row])}
        return Entry(self.text_of(row), actions, is_cut_short=True)

    def text_of(self, row: int) -> str:
        return f"{self.answers.noun} {row}: {self.answers.as_written(row)}"
