"""A form that takes typed counts, pasted outcomes or a file, and shows what it made of them."""

from collections.abc import Iterable
from itertools import chain, islice
from typing import Any

from ipywidgets import HTML, Box, Dropdown, FileUpload, Tab, Text, Textarea, ValueWidget, VBox

from ..data.outcomes import Counts, count_outcomes, quoted
from ..data.reading import MAX_COUNT, parse_count, read_outcomes, read_totals
from ..data.sheets import MAX_BYTES, Sheet, read_sheet
from ..errors import NoAnswer
from ..table import Table, as_text
from .picture import TEXT, WIDTH_PX

MOST_OPTIONS = 1000
MOST_ROWS_SHOWN = 100
PER_TRIAL, PER_GROUP = "one trial", "a group's totals"
TOGETHER = "all groups together"


class DataForm(VBox, ValueWidget):
    """Its value is (a name for the data, Counts), or None while the form cannot be read."""

    def __init__(self, successes: int, trials: int) -> None:
        self.successes = field(Text, "successes", value=str(successes))
        self.trials = field(Text, "trials", value=str(trials))

        self.pasted = field(Textarea, "outcomes", placeholder="H T T H, or yes, no, no")
        self.pasted_success = field(Text, "success is", placeholder="only for other words")

        self.upload = FileUpload(description="Choose a file")
        self.sheet_name = field(Dropdown, "sheet")
        self.header_row = field(Text, "header row", placeholder="automatic; 0 for none")
        self.shape = field(Dropdown, "each row is", options=[PER_TRIAL, PER_GROUP])
        self.by = field(Dropdown, "group column")
        self.outcome = field(Dropdown, "outcome column")
        self.success = field(Dropdown, "success is")
        self.success_column = field(Dropdown, "successes column")
        self.trials_column = field(Dropdown, "trials column")
        self.group = field(Dropdown, "show group")
        self.pickers = [self.sheet_name, self.header_row, self.shape, self.outcome, self.success]
        self.pickers += [self.success_column, self.trials_column, self.by, self.group]
        self.preview = HTML(layout={"overflow": "auto"})

        pages = {
            "Type counts": [self.successes, self.trials],
            "Paste outcomes": [self.pasted, self.pasted_success],
            "Upload a file": [self.upload, self.preview, *self.pickers],
        }
        boxes = [Box(page, layout={"flex_flow": "row wrap"}) for page in pages.values()]
        self.tabs = Tab(boxes, titles=list(pages))
        self.report = HTML()
        super().__init__([self.tabs, self.report], layout={"width": f"{WIDTH_PX}px"})
        self.upload.layout.width = self.preview.layout.width = "100%"

        self.sheet: Sheet | None = None
        self.file_name, self.busy = "", False
        self.tabs.observe(self.read, "selected_index")
        for widget in chain(*pages.values()):
            if widget is not self.preview:
                widget.observe(self.read, "value")
        self.read({"owner": None})

    def read(self, change: dict[str, Any]) -> None:
        if self.busy:  # filling in a drop-down changes its value too
            return
        self.busy, value = True, None
        readers = self.read_typed, self.read_pasted, self.read_file
        try:
            if change["owner"] in (self.upload, self.sheet_name, self.header_row):
                self.open_file()
            value, html = readers[self.tabs.selected_index]()
        except NoAnswer as reason:
            html = paragraph(f"✗ {reason}")
        except Exception as bug:  # JupyterLab shows nothing of an error in a widget's handler
            html = paragraph(f"Reading failed with {type(bug).__name__}: {bug}")
        self.busy = False
        self.show_what_applies()
        self.preview.value = ""
        if self.sheet:  # folded away once the columns are chosen, to make room for the picture
            title = f"The first rows of {self.file_name}"
            self.preview.value = folded(title, self.sheet.preview(3), is_open=value is None)
        self.report.value, self.value = html, value

    def read_typed(self) -> tuple[tuple[str, Counts], str]:
        s, n = whole_number(self.successes), whole_number(self.trials)
        if s > n:
            raise NoAnswer(f"There cannot be {s:,} successes in only {n:,} trials.")
        return counted("", Counts(s, n - s))

    def read_pasted(self) -> tuple[tuple[str, Counts], str]:
        if not self.pasted.value.strip():
            raise NoAnswer("Paste or type your outcomes into the box.")
        return counted("", count_outcomes(self.pasted.value, self.pasted_success.value or None))

    def open_file(self) -> None:
        self.sheet = None
        if not self.upload.value:
            return
        file = self.upload.value[0]
        if file["name"] != self.file_name:  # a corrected file keeps the choices made for it
            self.file_name, self.header_row.value = file["name"], ""
            self.sheet_name.options = self.success.options = self.group.options = []
        header_row = whole_number(self.header_row) if self.header_row.value.strip() else None
        self.sheet = read_sheet(file["content"], sheet=self.sheet_name.value, header_row=header_row)
        offer(self.sheet_name, self.sheet.sheet_names, "(first with a table)")
        for picker in self.outcome, self.success_column, self.trials_column:
            offer(picker, self.sheet.columns, "(choose)")
        offer(self.by, self.sheet.columns, "(none)")

    def read_file(self) -> tuple[tuple[str, Counts], str]:
        if self.sheet is None:
            self.open_file()  # to say again why it cannot be read
        if self.sheet is None:
            raise NoAnswer(f"Choose a CSV, TSV or xlsx file of up to {MAX_BYTES // 10**6} MB.")
        if self.shape.value == PER_TRIAL:
            column = chosen(self.outcome)
            values = self.sheet.values(column)
            offer(self.success, values, "(automatic)")
            if len(values) > 3 and all(map(str.isdecimal, values)):
                raise NoAnswer(f"That column holds counts. Set 'each row is' to {PER_GROUP}.")
            groups = read_outcomes(self.sheet, column, self.by.value, self.success.value)
        else:
            columns = chosen(self.success_column), chosen(self.trials_column)
            groups = read_totals(self.sheet, *columns, self.by.value)
        offer(self.group, groups if len(groups) > 1 else [], TOGETHER)
        counts = groups.get(self.group.value) or pooled(list(groups.values()))
        group = self.group.value or TOGETHER * (len(groups) > 1)
        value, html = counted(", ".join(filter(None, [group, self.file_name])), counts)
        return value, html + (groups_table(groups) if len(groups) > 1 else "")

    def show_what_applies(self) -> None:
        per_trial = self.shape.value == PER_TRIAL
        applies = dict.fromkeys([self.outcome, self.success], per_trial)
        applies |= dict.fromkeys([self.success_column, self.trials_column], not per_trial)
        applies[self.group] = len(self.group.options) > 1
        applies = {p: self.sheet is not None and applies.get(p, True) for p in self.pickers}
        applies[self.sheet_name] = len(self.sheet_name.options) > 2
        applies[self.header_row] = bool(self.upload.value)
        for picker, shown in applies.items():
            picker.layout.display = None if shown else "none"


def field(kind: type, description: str, **options: Any) -> Any:
    style, layout = {"description_width": "10em"}, {"width": "330px"}
    return kind(description=description, style=style, layout=layout, **options)


def offer(picker: Dropdown, choices: Iterable[str], nothing: str) -> None:
    """Fill a drop-down, keeping the present choice if it is still there."""
    kept, listed = picker.value, list(islice(choices, MOST_OPTIONS))
    picker.options = [(nothing, None), *zip(listed, listed, strict=True)]
    picker.index = listed.index(kept) + 1 if kept in listed else 0


def chosen(picker: Dropdown) -> str:
    if picker.value is None:
        raise NoAnswer(f"Say what each row is, and choose the {picker.description}.")
    return picker.value


def whole_number(box: Text) -> int:
    try:
        return parse_count(box.value.strip(), thousands=",", certain=False)
    except NoAnswer:
        raise NoAnswer(
            f"For {box.description}, type a whole number from 0 to {MAX_COUNT:,}, "
            f"not {quoted([box.value])}."
        ) from None


def pooled(groups: list[Counts]) -> Counts:
    totals = (
        sum(getattr(each, name) for each in groups) for name in ("successes", "failures", "empty")
    )
    successes, failures, empty = totals
    return Counts(successes, failures, empty, groups[0].success_label, groups[0].failure_label)


def counted(group: str, counts: Counts) -> tuple[tuple[str, Counts], str]:
    return (group, counts), paragraph(f"✓ Counted {counts}{f', for {group}' * bool(group)}.")


def paragraph(text: str) -> str:
    return f'<p role="status" style="{TEXT};margin:4px 0">{as_text(text)}</p>'


def groups_table(groups: dict[str, Counts]) -> str:
    first = islice(groups.items(), MOST_ROWS_SHOWN)
    rows = [[name, counts.successes, counts.failures, counts.empty] for name, counts in first]
    caption = f"Only the first {MOST_ROWS_SHOWN} are shown." * (len(groups) > MOST_ROWS_SHOWN)
    caption += f" The drop-down lists the first {MOST_OPTIONS:,}." * (len(groups) > MOST_OPTIONS)
    table = Table(["group", "successes", "failures", "empty"], rows, caption)
    return folded(f"The {len(groups):,} groups", table, is_open=False)


def folded(title: str, table: Table, is_open: bool) -> str:
    return (
        f'<details class="jp-RenderedHTMLCommon"{" open" * is_open}>'
        f"<summary>{as_text(title)}</summary>{table._repr_html_()}</details>"
    )
