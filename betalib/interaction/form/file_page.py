"""The page for a file: its sheet, header, columns and values, and any row that is in doubt."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from anywidget import AnyWidget
from ipywidgets import HTML, Checkbox, Dropdown, HBox, VBox
from traitlets import Int

from ...data.formats import visible_sheets
from ...data.reading import read_outcomes, read_totals
from ...data.sheets import MAX_BYTES, Sheet, read_sheet
from ...data.totals import trial_totals
from ...data.values import Unsettled, check_size, quoted
from ...errors import NoAnswer
from .parts import Changed, Data, button, field, folded, offer, paragraph, reveal
from .sorter import ValueSorter

PER_TRIAL, PER_GROUP = "one trial", "a group's totals"
THOUSANDS = {"automatic": None, "commas: 1,234": ",", "points: 1.234": "."}


class Upload(AnyWidget):
    _esm = Path(__file__).with_name("upload.js").read_text(encoding="utf-8")
    limit = Int(MAX_BYTES).tag(sync=True)


class FilePage(VBox):
    def __init__(self, changed: Changed) -> None:
        self.changed, self.name, self.size, self.content = changed, "", 0, b""
        self.sheet: Sheet | None = None
        self.doubts: dict[str, Sequence[int]] = {}

        self.upload, self.preview = Upload(), HTML()
        self.upload.on_msg(self.receive)
        self.sheet_name = field(Dropdown, "sheet", self.forget_sheet)
        self.shape = field(Dropdown, "each row is", changed, options=[PER_TRIAL, PER_GROUP])
        self.outcome = field(Dropdown, "outcome column", changed)
        self.successes = field(Dropdown, "successes column", changed)
        self.trials = field(Dropdown, "trials column", changed)
        self.by = field(Dropdown, "group column", changed)
        self.thousands = field(Dropdown, "thousands", changed, options=list(THOUSANDS))
        self.sorter = ValueSorter(changed)

        self.header = HTML(layout={"flex": "1"})
        self.up, self.down = (
            button("Up", lambda: self.move(-1)),
            button("Down", lambda: self.move(1)),
        )
        self.header_line = HBox([self.header, self.up, self.down])
        self.skip = button("Leave it out", lambda: self.settle("skip_rows"))
        self.keep = button("Count it", lambda: self.settle("keep_rows"))
        self.alike = Checkbox(True, description="and the others", indent=False)
        self.undo = button("Ask about rows again", lambda: self.amend(skip_rows=(), keep_rows=()))
        answers = [self.skip, self.keep, self.alike, self.undo]
        self.answers = HBox(answers, layout={"flex_flow": "row wrap"})

        self.columns = [self.outcome, self.successes, self.trials, self.by]
        top = [self.upload, self.sheet_name, self.preview, self.header_line, self.shape]
        super().__init__([*top, *self.columns, self.thousands, self.sorter])

    def receive(self, _upload: Upload, file: dict[str, Any], buffers: list[memoryview]) -> None:
        """A corrected file keeps its columns and values, but not what was said about its rows."""
        self.name, self.size, self.content = file["name"], file["size"], b"".join(buffers)
        self.forget_sheet()

    def forget_sheet(self, _change: object = None) -> None:
        self.sheet = None
        self.changed()

    def amend(self, **options: Any) -> None:
        self.sheet = self.sheet and replace(self.sheet, **options)
        self.changed()

    def move(self, step: int) -> None:
        """Make the next filled row, up or down, the header."""
        assert self.sheet
        row = self.sheet.header_row + step
        while row and not any(self.sheet.row(row)):
            row += step
        if row < len(self.sheet.lines):
            self.amend(header_row=row)

    def settle(self, answer: str) -> None:
        rows = self.doubts.get(answer, ())[: None if self.alike.value else 1]
        self.amend(**{answer: {*getattr(self.sheet, answer), *rows}})

    def read(self) -> Data:
        self.doubts = {}
        reveal(self.sorter, False)
        try:
            places = [picker.index for picker in self.columns] if self.sheet else []
            self.sheet = self.sheet or self.open_file()
            for picker in self.columns:
                offer(picker, self.sheet.columns, "(none)" if picker is self.by else "(choose)")
            # A column keeps its place, since moving the header changes its name.
            for picker, place in zip(self.columns, places, strict=False):
                picker.index = place if place < len(picker.options) else 0
            return self.count(self.sheet)
        except Unsettled as doubt:
            self.doubts = doubt.rows
            raise
        finally:
            self.show_what_applies()

    def open_file(self) -> Sheet:
        if not self.name:
            raise NoAnswer(f"Choose a CSV, TSV or xlsx file of up to {MAX_BYTES // 10**6} MB.")
        names: list[str] = []
        try:
            check_size(self.size, MAX_BYTES, "bytes")
            names = list(visible_sheets(self.content))
        finally:
            offer(self.sheet_name, names, "(first with a table)")
        return read_sheet(self.content, sheet=self.sheet_name.value)

    def count(self, sheet: Sheet) -> Data:
        if self.shape.value == PER_TRIAL:
            column = chosen(self.outcome)
            trials = sheet.without(trial_totals(sheet, column)).cells(column)
            reveal(self.sorter, True)
            sides = self.sorter.sort(trials, subject=(self.name, self.outcome.index))
            groups = read_outcomes(sheet, column, self.by.value, *sides)
            used = f"outcomes in column {column!r}"
        else:
            successes, n = chosen(self.successes), chosen(self.trials)
            groups = read_totals(
                sheet, successes, n, self.by.value, THOUSANDS[self.thousands.value]
            )
            used = f"successes in column {successes!r} and trials in column {n!r}"
        grouped = f", in groups by column {self.by.value!r}" if self.by.value else ""
        return Data(groups, f"{self.name} ({sheet}); {used}{grouped}", self.name)

    def show_what_applies(self) -> None:
        sheet, per_trial = self.sheet, self.shape.value == PER_TRIAL
        for widget in self.preview, self.header_line, self.shape, self.by:
            reveal(widget, sheet)
        for widget in self.successes, self.trials, self.thousands:
            reveal(widget, sheet and not per_trial)
        reveal(self.outcome, sheet and per_trial)
        reveal(self.sheet_name, self.sheet_name.options[1:])
        reveal(self.skip, self.doubts.get("skip_rows"))
        reveal(self.keep, self.doubts.get("keep_rows"))
        reveal(self.alike, self.doubts.get("skip_rows", ())[1:])
        reveal(self.undo, sheet and (sheet.skip_rows or sheet.keep_rows))
        if sheet:
            row = sheet.header_row
            header = f"Header: row {row}, {quoted(sheet.row(row), 3)}" if row else "No header"
            self.header.value = paragraph(header)
            self.up.description, self.up.disabled = "Up" if row > 1 else "It is data", not row
            self.preview.value = folded(f"The first rows of {self.name}", sheet.preview())


def chosen(picker: Dropdown) -> str:
    if picker.value is None:
        raise NoAnswer(f"Choose the {picker.description}, or change what each row is.")
    return picker.value
