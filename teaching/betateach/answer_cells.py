"""Runs a notebook whose answer cells may hold anything: they may fail, or never end."""

from typing import Any

from nbformat import NotebookNode

from .audience import tags_of

ANSWER_SECONDS = 20


def time_allowed(cell: NotebookNode) -> int | None:
    return ANSWER_SECONDS if "exercise" in tags_of(cell) else None


# For nbclient. The cells do run, since a later one may call what they define.
PAST_ANY_ANSWER: dict[str, Any] = {
    "allow_errors": True,
    "timeout_func": time_allowed,
    "interrupt_on_timeout": True,
}
