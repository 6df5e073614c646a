"""`betalib page`: a lesson in Voilà, with its explorers live and its code out of sight."""

import os
from pathlib import Path
from typing import Any
from urllib.parse import quote

from nbformat import NotebookNode
from nbformat.v4 import new_markdown_cell
from tornado.web import RedirectHandler, RequestHandler
from traitlets.config import Config
from voila.app import Voila

from betalib.commands.copies import copy_missing
from betalib.commands.start import stop_on_ctrl_c
from betalib.course import DEFAULT_FOLDER, notebook_named
from betalib.server import MAX_MESSAGE, NoDelayConnection

from .answer_cells import PAST_ANY_ANSWER
from .audience import is_hidden, predictions_in, tags_of
from .released import tag_function_exercises

TEMPLATES = Path(__file__).with_name("templates")
WIDGETS = ["@jupyter-widgets/jupyterlab-manager", "@voila-dashboards/widgets-manager8", "anywidget"]
# Voilà's error pages ask the web for a style sheet.
POLICY = "style-src 'self' 'unsafe-inline'; frame-ancestors 'self'"
ON_PAPER = (
    "*Work these on paper. Some need a computer: the lesson's notebook has the tools, "
    "checks your answers and gives hints.*"
)


def serve(lesson: str, port: int, open_browser: bool) -> None:
    if not 0 < port < 65536:
        raise ValueError(f"A port is a number from 1 to 65535, not {port}.")
    path = find(lesson)
    config = Config(
        Voila={
            "root_dir": str(path.parent),  # the whole folder, so that links between lessons work
            "ip": "127.0.0.1",
            "port": port,
            "open_browser": open_browser,
            "auto_token": True,
            "config_file_paths": [],  # no stray voila.json may switch the token off
            "kernel_websocket_connection_class": NoDelayConnection,
            "tornado_settings": {
                "allow_remote_access": False,
                "headers": {"Content-Security-Policy": POLICY},
                "websocket_max_message_size": MAX_MESSAGE,
            },
        },
        VoilaConfiguration={
            "prelaunch_hook": prepare,
            "file_allowlist": [],  # Voilà would serve the folder's pictures with no token
            "extension_allowlist": WIDGETS,
        },
        VoilaExporter={
            "template_file": "page.html.j2",
            "filters": {"is_hidden": is_hidden, "predictions_in": predictions_in, "in_css": in_css},
        },
        VoilaExecutor=PAST_ANY_ANSWER
        | {"cell_error_instruction": "Run it in JupyterLab to see why."},
        MappingKernelManager={"cull_idle_timeout": 3600},  # only kernels whose page has gone
    )
    os.environ["BETALIB_PROGRESS"] = "off"  # for the kernels: each visit starts afresh
    server = LessonServer(config=config)
    server.first = path.name
    server.initialize([])
    server.template_paths.append(str(TEMPLATES))
    print(f"Showing {path}. Press Ctrl-C here to stop.", flush=True)
    stop_on_ctrl_c()
    server.start()


def find(lesson: str) -> Path:
    """A notebook by its path, or by its number the copy that `betalib start` would open."""
    path = notebook_named(lesson)
    if not lesson.isdecimal():
        return path
    folder = Path(DEFAULT_FOLDER).resolve()
    copy_missing(folder)
    return folder / path.name


def prepare(request: RequestHandler, notebook: NotebookNode, cwd: str) -> None:
    _ = request.xsrf_token  # sets the cookie that a closing page needs to stop its kernel
    tag_function_exercises(notebook, request.path_args[0].rpartition("/")[2])
    first = next((n for n, cell in enumerate(notebook.cells) if "exercise" in tags_of(cell)), None)
    if first is not None:  # the note goes above its question
        notebook.cells.insert(max(first - 1, 0), new_markdown_cell(ON_PAPER))


def in_css(name: str) -> str:
    """Any name, as part of a class in a selector."""
    return "".join(f"\\{ord(sign):06x}" for sign in name)


class LessonServer(Voila):
    first = ""  # the notebook to open

    def init_handlers(self) -> list[Any]:
        lesson = {"url": f"/voila/render/{quote(self.first)}", "permanent": False}
        return [("/", RedirectHandler, lesson), *super().init_handlers()]

    @property
    def connection_url(self) -> str:
        """Where the browser is sent. Voilà leaves the token out, and adds a slash."""
        return f"{self.display_url}#"
