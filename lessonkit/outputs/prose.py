"""Markdown, with its formulas and links, in a widget or as a cell's output."""

from ipywidgets import Output

from .publishing import WIDTH_PX


class Prose(Output):
    def __init__(self, markdown: str = "") -> None:
        super().__init__(layout={"max_width": f"{WIDTH_PX}px"})
        self.say(markdown)

    def say(self, markdown: str) -> None:
        self.markdown = markdown
        output = {"output_type": "display_data", "data": as_markdown(markdown), "metadata": {}}
        self.outputs = (output,) if markdown else ()


def as_markdown(text: str) -> dict[str, str]:
    return {"text/markdown": text, "text/plain": text}
