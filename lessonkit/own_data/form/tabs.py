"""The form's three pages, above what was counted, or the question that must be answered first."""

from collections.abc import Mapping
from dataclasses import replace

from ipywidgets import HTML, ToggleButtons, ValueWidget, VBox

from ...errors import NoAnswer
from ..reader.rows import DoubtfulRows
from ..reader.signs import Doubt
from ..reader.values import Unsettled
from .file_page import FilePage
from .parts import Data, paragraph, reveal
from .review import Review
from .typing_pages import PastedPage, TypedPage

Page = TypedPage | PastedPage | FilePage
# A listing's buttons are lower than ipywidgets' own.
STYLE = "<style>.betalib-listing .widget-vbox button{line-height:20px;font-size:12px}</style>"


class DataForm(VBox, ValueWidget):
    """Its value is Data, or None while anything is unsettled."""

    def __init__(self, successes: int, trials: int) -> None:
        self.busy = False
        self.typed = TypedPage(self.read, successes, trials)
        self.pasted, self.file = PastedPage(self.read), FilePage(self.read)
        titles = ["Type counts", "Paste values", "Upload a file"]
        self.pages: list[Page] = [self.typed, self.pasted, self.file]
        # Not a Tab: one that is drawn off screen, as a lesson wakes, can ignore clicks.
        self.tabs = ToggleButtons(options=titles, style={"button_width": "auto"})
        self.tabs.observe(self.read, "index")
        self.report = HTML()
        self.review = Review(self.read)
        super().__init__([self.tabs, *self.pages, self.report, self.review])
        self.read()

    def read(self, _change: object = None) -> None:
        if self.busy:  # filling in a drop-down changes its value too
            return
        self.busy = True
        page = self.pages[self.tabs.index]
        for each in self.pages:
            reveal(each, each is page)
        data, doubts, words = count(page)
        self.review.show(page.answers, data, doubts)
        self.busy = False
        self.report.value = STYLE + paragraph(words)
        self.value = data if data and data.wanted else None


def count(page: Page) -> tuple[Data | None, Mapping[int, Doubt], str]:
    """A page's data, or else the rows that are in doubt, and what to tell the user."""
    try:
        data = page.read()
    except DoubtfulRows as doubt:
        return None, doubt.doubts, doubt.question
    except Unsettled as doubt:
        return None, {}, doubt.question
    except NoAnswer as reason:
        return None, {}, str(reason)
    except Exception as bug:  # JupyterLab shows nothing of an error in a widget's handler
        return None, {}, f"Reading failed with {type(bug).__name__}: {bug}"
    data = replace(data, left_out=frozenset(page.answers.groups_left_out & data.found.keys()))
    if not data.wanted:
        return data, {}, "Every group has been left out. Put one back."
    return data, {}, f"Counted {data.pooled}. {data.absent}".strip()
