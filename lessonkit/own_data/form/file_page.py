"""The page for a file: its sheet, header, columns and values."""

from dataclasses import replace
from pathlib import Path
from typing import Any

from anywidget import AnyWidget
from ipywidgets import HTML, Checkbox, Dropdown, HBox, VBox
from traitlets import Int

from ...errors import NoAnswer
from ...outputs.buttons import button
from ..reader.sheets import MAX_BYTES, Sheet, read_sheet
from ..reader.tables import OutcomeTable, Tally, TotalsTable
from ..reader.values import FAILURE, LEFT_OUT, SUCCESS, check_size, quoted
from ..reader.workbooks import visible_sheets
from .listing import small_print
from .parts import SEPARATORS, Changed, Data, field, folded, offer, reveal
from .review import Answers
from .sorter import MOST_VALUES, Sorter

SHAPES = OUTCOME, TOTALS, BOTH_SIDES = "an outcome", "a group's totals", "successes and failures"
FILE_SEPARATORS = SEPARATORS | {"colons": ":", "bars: |": "|"}
THOUSANDS = {"automatic": None, "commas: 1,234": ",", "points: 1.234": "."}
UNHEADED = {"automatic": None, "the first column": True, "the last column": False}


class Upload(AnyWidget):
    _esm = (Path(__file__).parents[2] / "browser" / "upload.js").read_text(encoding="utf-8")
    limit = Int(MAX_BYTES).tag(sync=True)


class FilePage(VBox):
    def __init__(self, changed: Changed) -> None:
        self.changed, self.name, self.size, self.content = changed, "", 0, b""
        self.sheet: Sheet | None = None
        self.is_new_file = self.has_joined_names = False

        self.upload, self.preview = Upload(), HTML()
        self.upload.on_msg(self.receive)
        self.sheet_name = field(Dropdown, "sheet", self.close_sheet)
        self.separator = field(Dropdown, "separated by", self.close_sheet, options=FILE_SEPARATORS)
        self.header = HTML(layout={"flex": "1"})
        self.up = button("Up", lambda: self.move_header(-1))
        self.down = button("Down", lambda: self.move_header(1))
        self.header_line = HBox([self.header, self.up, self.down], layout={"align_items": "center"})
        self.row_names = field(Dropdown, "no heading for", changed, options=UNHEADED)

        self.shape = field(Dropdown, "each row is", changed, options=SHAPES)
        self.outcome = field(Dropdown, "outcome column", self.forget_values)
        self.count = field(Dropdown, "count column", changed)
        self.successes = field(Dropdown, "successes column", changed)
        self.trials = field(Dropdown, "trials column", changed)
        self.by = field(Dropdown, "group column", self.forget_groups)
        self.columns = [self.outcome, self.count, self.successes, self.trials, self.by]
        self.exact_names = field(Checkbox, "keep apart names that differ at all", changed)
        self.exact_names.indent = False
        self.thousands = field(Dropdown, "thousands", changed, options=THOUSANDS)
        self.sorter, self.column_sorter = Sorter(changed), Sorter(changed)
        self.answers = Answers()

        file = [self.upload, self.sheet_name, self.preview, self.separator, self.header_line]
        table = [self.row_names, self.shape, *self.columns, self.exact_names, self.thousands]
        super().__init__([*file, *table, self.column_sorter, self.sorter])

    def receive(self, _upload: Upload, file: dict[str, Any], buffers: list[memoryview]) -> None:
        self.name, self.size, self.content = file["name"], file["size"], b"".join(buffers)
        self.is_new_file = True
        self.close_sheet()

    def close_sheet(self, _change: object = None) -> None:
        self.sheet = None
        self.changed()

    def forget_values(self, _change: object = None) -> None:
        self.sorter.forget()
        self.changed()

    def forget_groups(self, _change: object = None) -> None:
        self.answers.groups_left_out.clear()
        self.changed()

    def forget_answers(self) -> None:
        """No answer outlives its table. Only the choice of columns does, where the names recur."""
        if self.is_new_file:
            offer(self.sheet_name, [], "(first with a table)")
            self.separator.index, self.is_new_file = 0, False
        offer(self.count, [], "(automatic)")
        self.row_names.index = self.thousands.index = 0
        self.exact_names.value = self.has_joined_names = False
        self.sorter.forget()
        self.column_sorter.forget()
        self.answers = Answers()

    def move_header(self, step: int) -> None:
        """Make the next filled row, up or down, the header."""
        assert self.sheet
        row = self.sheet.header_row + step
        while row > 0 and not any(self.sheet.grid.row(row)):
            row += step
        if 0 <= row < len(self.sheet.grid.lines):
            self.sheet = replace(self.sheet, header_row=row)
            self.changed()

    def read(self) -> Data:
        reveal(self.sorter, False)
        try:
            sheet = self.answered_sheet()
            tally, used = self.tally(sheet)
        finally:
            self.show_what_applies()
        grouped = f", in groups by column {self.by.value!r}" if self.by.value else ""
        source = f"{self.name} ({sheet}); {used}{grouped}"
        rows = tally.rows
        return Data(
            tally.groups, source, self.name, rows.counted, tally.grouping.names, rows.totals
        )

    def answered_sheet(self) -> Sheet:
        """The sheet with the user's answers. Its columns are offered in the drop-downs."""
        # Within a sheet a column keeps its place, since moving the header changes its name.
        places = {picker: picker.index for picker in self.columns} if self.sheet else {}
        self.sheet = replace(
            self.sheet or self.open_sheet(),
            skip_rows=self.answers.skipped,
            keep_rows=self.answers.kept,
            row_names=self.row_names.value,
        )
        self.answers.as_written = self.sheet.grid.as_written
        for picker in self.outcome, self.successes, self.trials:
            offer(picker, self.sheet.columns, "(choose)")
        offer(self.by, self.sheet.columns, "(none)")
        offer(self.count, self.sheet.columns, "(automatic)", **{"(none: a trial a row)": False})
        for picker, place in places.items():
            if picker.value is None and place < len(picker.options):
                picker.index = place
        self.sheet.check_alignment()
        return self.sheet

    def open_sheet(self) -> Sheet:
        self.forget_answers()
        if not self.name:
            raise NoAnswer(f"Choose a CSV, TSV or xlsx file of up to {MAX_BYTES // 10**6} MB.")
        check_size(self.size, MAX_BYTES, "bytes")
        offer(self.sheet_name, visible_sheets(self.content), "(first with a table)")
        return read_sheet(self.content, sheet=self.sheet_name.value, separator=self.separator.value)

    def tally(self, sheet: Sheet) -> tuple[Tally, str]:
        """The counts, and words on the columns that they came from."""
        if self.shape.value == OUTCOME:
            tally, used = self.tally_outcomes(sheet)
        else:
            tally, used = self.tally_totals(sheet)
        self.has_joined_names = bool(tally.grouping.note)
        return tally, used

    def tally_outcomes(self, sheet: Sheet) -> tuple[Tally, str]:
        column, count = chosen(self.outcome), self.count.value
        counts_empty_cells = self.sorter.chosen.get("", LEFT_OUT) != LEFT_OUT
        by, thousands = self.by.value, self.thousands.value
        table = OutcomeTable(sheet, column, by, count, thousands, counts_empty_cells)
        reveal(self.sorter, True)
        tally = table.tally(self.sorter.sort(table.outcomes), self.exact_names.value)
        times = f", each as often as column {count!r} says" if count else ""
        return tally, f"outcomes in column {column!r}{times}"

    def tally_totals(self, sheet: Sheet) -> tuple[Tally, str]:
        if self.shape.value == TOTALS:
            successes, trials = [chosen(self.successes)], [chosen(self.trials)]
            failures: list[str] = []
        else:
            trials, (successes, failures) = [], self.sorted_columns(sheet)
        table = TotalsTable(sheet, successes, trials, failures, self.by.value, self.thousands.value)
        used = {"successes": successes, "trials": trials, "failures": failures}
        words = [f"{what} in {in_columns(names)}" for what, names in used.items() if names]
        return table.tally(self.exact_names.value), " and ".join(words)

    def sorted_columns(self, sheet: Sheet) -> tuple[list[str], list[str]]:
        """The columns of successes and of failures, from among those that hold numbers."""
        names = sheet.columns_with_numbers[:MOST_VALUES]
        sides = dict.fromkeys(names, LEFT_OUT) | self.column_sorter.chosen
        self.column_sorter.show({name: name[:60] for name in names}, sides)
        successes = [name for name in names if sides[name] == SUCCESS]
        failures = [name for name in names if sides[name] == FAILURE]
        if not successes or not failures:
            raise NoAnswer("Mark above the columns that count successes, and those of failures.")
        return successes, failures

    def show_what_applies(self) -> None:
        sheet, shape = self.sheet, self.shape.value if self.sheet else None
        has_one_column = sheet and sheet.grid.separator and len(sheet.columns) == 1
        spare_numbers = sheet and set(sheet.columns_with_numbers) - {self.outcome.value}
        applies = {
            self.sheet_name: len(self.sheet_name.options) > 2,
            self.preview: sheet,
            self.separator: has_one_column or self.separator.value,
            self.header_line: sheet,
            self.row_names: sheet and (sheet.is_wider_than_its_header or self.row_names.index),
            self.shape: sheet,
            self.outcome: shape == OUTCOME,
            self.count: shape == OUTCOME and (spare_numbers or self.count.index),
            self.successes: shape == TOTALS,
            self.trials: shape == TOTALS,
            self.column_sorter: shape == BOTH_SIDES,
            self.by: sheet,
            self.exact_names: sheet and (self.has_joined_names or self.exact_names.value),
            self.thousands: sheet and (shape != OUTCOME or self.count.value),
        }
        for widget, is_shown in applies.items():
            reveal(widget, is_shown)
        if sheet:
            self.show_header(sheet)
            self.preview.value = folded(f"The first rows of {self.name}", sheet.preview())

    def show_header(self, sheet: Sheet) -> None:
        row = sheet.header_row
        words = f"Header: row {row}, {quoted(sheet.grid.row(row), 3, 20)}" if row else "No header"
        where = f" ({sheet.grid.origin})" if len(sheet.sheet_names) > 1 else ""
        self.header.value = small_print(words + where)
        self.up.description = "Up" if row > 1 else "It is data"
        self.down.description = "Down" if row else "The first row is the header"
        reveal(self.up, row)


def chosen(picker: Dropdown) -> str:
    if picker.value is None:
        raise NoAnswer(f"Choose the {picker.description}, or change what each row is.")
    return picker.value


def in_columns(names: list[str]) -> str:
    return f"{'columns' if len(names) > 1 else 'column'} {', '.join(map(repr, names))}"
