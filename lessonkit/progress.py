"""What a learner has done, kept in their own folder. The format is in docs/progress.md.

Each fact is a file of its own, replaced whole. So two kernels never undo each other's work, a
crash leaves no half of a record, and a damaged file costs one fact.
"""

import json
import os
import warnings
from functools import cache
from pathlib import Path
from typing import Any
from urllib.parse import quote, unquote

from .course import NOTEBOOK_FOLDER, RECORDS
from .files import replace_file

VERSION = 1


class Records:
    """The records of the lessons in `folder`. With no folder, they last as long as this object."""

    def __init__(self, folder: Path | None) -> None:
        self.folder = folder / RECORDS / "progress" if folder else None
        self.unsaved: dict[str, dict[str, Any]] = {}

    def read(self, name: str) -> dict[str, Any]:
        """The record, or an empty one if it is missing or damaged."""
        if name in self.unsaved or self.folder is None:
            return self.unsaved.get(name, {})
        try:
            record = json.loads((self.folder / file_name(name)).read_bytes())
            return record if record.pop("version") == VERSION else {}
        except (OSError, ValueError, AttributeError, TypeError, KeyError, RecursionError):
            return {}

    def write(self, name: str, record: dict[str, Any]) -> None:
        self.unsaved[name] = record
        if self.folder is None:
            return
        try:
            self.folder.mkdir(parents=True, exist_ok=True)
            text = json.dumps({"version": VERSION, **record})
            replace_file(self.folder / file_name(name), text.encode())
            del self.unsaved[name]
        except OSError as error:
            warnings.warn(f"Your progress could not be saved: {error}", stacklevel=1)

    def names(self) -> set[str]:
        saved = self.folder.glob("*.json") if self.folder else []
        return {*self.unsaved, *(unquote(path.stem) for path in saved)}


def file_name(name: str) -> str:
    return f"{quote(name, safe='')}.json"


@cache
def progress() -> Records:
    """This learner's records. Only a notebook keeps them on disk."""
    from IPython import get_ipython  # not at the top: the server has no use for it

    in_notebook = hasattr(get_ipython(), "kernel") and os.environ.get("BETALIB_PROGRESS") != "off"
    return Records(NOTEBOOK_FOLDER if in_notebook else None)
