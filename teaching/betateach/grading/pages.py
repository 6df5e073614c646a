"""Formgrader's page and the feedback page, on which nothing that a student wrote can act.

Formgrader is served by the teacher's Jupyter, where a script could start a kernel with no sandbox.
"""

from copy import deepcopy
from textwrap import indent
from typing import Any

from jinja2 import pass_context
from jinja2.runtime import Context
from nbconvert.exporters import HTMLExporter
from nbconvert.filters.markdown_mistune import InvalidNotebook, IPythonRenderer, MarkdownWithMath
from nbformat import NotebookNode, from_dict
from nbformat.v4 import new_markdown_cell

from .cells import role

OUTPUTS = {"text/plain", "text/latex", "image/png", "image/jpeg"}


class InertPage(HTMLExporter):
    def from_notebook_node(  # type: ignore[override]
        self, nb: NotebookNode, resources: dict | None = None, **options: Any
    ) -> tuple[str, dict]:
        notebook = from_dict({**nb, "metadata": {}, "cells": [inert(cell) for cell in nb.cells]})
        return super().from_notebook_node(notebook, resources, **options)

    @pass_context
    def markdown2html(self, context: Context, source: str) -> str:
        """HTML is shown as the text that was typed."""
        renderer = IPythonRenderer(
            escape=True,
            allow_harmful_protocols=False,
            exclude_anchor_links=True,
            attachments=context.get("cell", {}).get("attachments"),
        )
        markdown = MarkdownWithMath(renderer)
        try:
            return markdown.render(source)
        except InvalidNotebook:  # it names a pasted picture that is not there
            return markdown.render(verbatim(source))


def verbatim(text: str) -> str:
    """Markdown that shows `text` as it is."""
    return indent(text, "    ")


def inert(cell: NotebookNode) -> NotebookNode:
    if cell.cell_type == "raw":  # nbconvert would leave it out, or take it for HTML
        return new_markdown_cell(verbatim(cell.source))
    cell = deepcopy(cell)
    cell.metadata = {"nbgrader": role(cell)} if role(cell) else {}
    for output in cell.get("outputs", []):
        if "data" in output:
            output.data = {kind: data for kind, data in output.data.items() if kind in OUTPUTS}
    return cell
