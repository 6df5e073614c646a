"""The form's three pages, above a line that says what was counted or asks what it must."""

from itertools import islice

from ipywidgets import HTML, ToggleButtons, ValueWidget, VBox

from ...data.values import Unsettled
from ...errors import NoAnswer
from ...table import Table
from .file_page import FilePage
from .parts import MOST_OPTIONS, Data, folded, paragraph, reveal
from .typing_pages import PastedPage, TypedPage


class DataForm(VBox, ValueWidget):
    """Its value is Data, or None while anything is unsettled."""

    def __init__(self, successes: int, trials: int) -> None:
        self.busy = False
        self.typed = TypedPage(self.read, successes, trials)
        self.pasted, self.file = PastedPage(self.read), FilePage(self.read)
        titles = ["Type counts", "Paste values", "Upload a file"]
        self.pages = [self.typed, self.pasted, self.file]
        # Not a Tab: one that is drawn off screen, as a lesson wakes, can ignore clicks.
        self.tabs = ToggleButtons(options=titles, style={"button_width": "auto"})
        self.tabs.observe(self.read, "index")
        self.report = HTML()
        super().__init__([self.tabs, *self.pages, self.report, self.file.answers])
        self.read()

    def read(self, _change: object = None) -> None:
        if self.busy:  # filling in a drop-down changes its value too
            return
        self.busy, data = True, None
        page = self.pages[self.tabs.index]
        for each in self.pages:
            reveal(each, each is page)
        try:
            data = page.read()
            html = counted(data)
        except Unsettled as doubt:
            html = paragraph(doubt.question)
        except NoAnswer as reason:
            html = paragraph(str(reason))
        except Exception as bug:  # JupyterLab shows nothing of an error in a widget's handler
            html = paragraph(f"Reading failed with {type(bug).__name__}: {bug}")
        self.busy = False
        reveal(self.file.answers, page is self.file)
        self.report.value, self.value = html, data


def counted(data: Data) -> str:
    html, groups = paragraph(f"✓ Counted {data.pooled}."), data.groups
    if len(groups) == 1:
        return html
    rows = [
        [name, c.successes, c.failures, c.empty] for name, c in islice(groups.items(), MOST_OPTIONS)
    ]
    caption = f"The first {len(rows):,} are listed." if len(rows) < len(groups) else ""
    table = Table(["group", "successes", "failures", "left out"], rows, caption)
    return html + folded(f"The {len(groups):,} groups", table)
