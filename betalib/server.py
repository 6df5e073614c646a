"""Tells Jupyter Server where the course's extension is. server.json enables it on install."""


def _jupyter_server_extension_points() -> list[dict[str, str]]:
    return [{"module": "lessonkit.jupyter.server"}]
