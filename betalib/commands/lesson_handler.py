"""Answers the JupyterLab extension, whose side of this is extension/src/server.ts."""

import os
from pathlib import Path
from typing import Any

from jupyter_server.auth.decorator import authorized
from jupyter_server.base.handlers import APIHandler
from tornado import web

from ..interaction.progress import Records
from .trust import is_lesson, note_run, origins


class LessonHandler(APIHandler):
    auth_resource = "contents"

    @web.authenticated
    @authorized
    def post(self, action: str) -> None:
        """Reply null, and do nothing, unless the notebook is one of the course's lessons."""
        asked = self.get_json_body() or {}
        try:
            path = Path(self.contents_manager.root_dir, asked["path"])
            path = path.parent.resolve() / path.name  # its kernel starts here, even if it is a link
            self.finish(act(action, path, asked) if is_lesson(path) else "null")
        except (LookupError, TypeError, ValueError, AttributeError) as error:
            raise web.HTTPError(400, f"Not a request about a lesson: {error!r}") from None


def act(action: str, lesson: Path, asked: dict[str, Any]) -> dict[str, Any]:
    records = Records(None if os.environ.get("BETALIB_PROGRESS") == "off" else lesson.parent)
    opened = f"opened-{lesson.name[:2]}"
    if action == "open":
        guesses = {n[6:]: records.read(n) for n in records.names() if n.startswith("guess-")}
        settled = [n for n, g in guesses.items() if g.get("guess") is not None or g.get("skipped")]
        return {"place": records.read(opened), "settled": settled}
    if action == "origins":
        return {"cells": origins(lesson, asked["cells"])}
    if action == "ran":
        note_run(lesson, asked["source"], asked["ended"])
    elif action == "place" and not lesson.name.startswith("00"):
        records.write(opened, {"cell": str(asked["cell"]), "offset": float(asked["offset"])})
        records.write("place", {"lesson": lesson.name})
    return {}
