"""`betalib page`: a notebook as one live page, with no code. The extension lays it out."""

import os
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.parse import quote

from lessonkit.course import DEFAULT_FOLDER, notebook_named
from lessonkit.jupyter.copies import copy_missing
from lessonkit.jupyter.launch import launch
from lessonkit.jupyter.trust import set_up


def serve(lesson: str, port: int, open_browser: bool) -> None:
    if not 0 < port < 65536:
        raise ValueError(f"A port is a number from 1 to 65535, not {port}.")
    path = find(lesson)
    os.environ["BETALIB_PROGRESS"] = "off"  # for the kernels too: each visit starts afresh
    print(f"Showing {path}. Press Ctrl-C here to stop.", flush=True)
    with TemporaryDirectory() as workspaces:  # so that the user's own tabs stay as they are
        options = [
            f"--ServerApp.port={port}",
            f"--LabApp.workspaces_dir={workspaces}",
            "--ServerApp.terminals_enabled=False",
            "--MappingKernelManager.cull_idle_timeout=3600",  # only kernels whose page has gone
        ]
        options += [] if open_browser else ["--no-browser"]
        # The whole folder is served, so that links between lessons work.
        launch(path.parent, f"/doc/tree/{quote(path.name)}", options, betalibPage="true")


def find(lesson: str) -> Path:
    """A notebook by its path, or by its number the copy that `betalib start` would open."""
    path = notebook_named(lesson)
    if not lesson.isdecimal():
        return path
    folder = Path(DEFAULT_FOLDER).resolve()
    copy_missing(folder)
    set_up(folder)
    return folder / path.name
