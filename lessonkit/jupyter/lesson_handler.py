"""Answers the JupyterLab extension, whose side of this is browser/extension/server.ts."""

import os
from pathlib import Path
from typing import Any

from jupyter_server.auth.decorator import authorized
from jupyter_server.base.handlers import APIHandler
from tornado import web

from ..progress import Records
from .trust import are_courses, changed_answers, is_lesson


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
    number = lesson.name[:2]
    if action == "open":
        return {"place": records.read(f"opened-{number}"), "settled": settled_predictions(records)}
    if action == "origins":
        return {
            "areCourses": are_courses(lesson, asked["sources"]),
            "changedAnswers": changed_answers(lesson),
        }
    if number == "00":  # the contents are no lesson to stop in
        return {}
    if action == "place":
        place = {"cell": str(asked["cell"]), "offset": float(asked["offset"])}
        records.write(f"opened-{number}", place)
    elif action == "worked":
        records.write(f"started-{number}", {})
        records.write("place", {"lesson": lesson.name})
    return {}


def settled_predictions(records: Records) -> list[str]:
    """Those that have been guessed or skipped."""
    guesses = {name: records.read(name) for name in records.names() if name.startswith("guess-")}
    return [
        name.removeprefix("guess-")
        for name, record in guesses.items()
        if record.get("guess") is not None or record.get("skipped")
    ]
