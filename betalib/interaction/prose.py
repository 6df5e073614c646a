"""Markdown, with its formulas and links, in a widget or as a cell's output."""

from typing import Any

from IPython import display
from ipywidgets import Output

from .picture import WIDTH_PX
from .runs import history


class Prose(Output):
    def __init__(self, markdown: str = "") -> None:
        super().__init__(layout={"max_width": f"{WIDTH_PX}px"})
        self.say(markdown)

    def say(self, markdown: str) -> None:
        self.markdown = markdown
        output = {"output_type": "display_data", "data": bundle(markdown), "metadata": {}}
        self.outputs = (output,) if markdown else ()


def publish_prose(kind: str, markdown: str, **about: Any) -> None:
    metadata = {"betalib": {"kind": kind, **about}}
    history.note_output(bundle(markdown), metadata)
    display.display(bundle(markdown), raw=True, metadata=metadata)


def bundle(markdown: str) -> dict[str, str]:
    return {"text/markdown": markdown, "text/plain": markdown}
