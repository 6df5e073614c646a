"""A Jupyter Server extension, enabled on install: smooth sliders, and lessons that open live."""

from typing import Any

from jupyter_server.serverapp import ServerApp
from jupyter_server.services.kernels.connection.channels import ZMQChannelsWebsocketConnection
from jupyter_server.utils import url_path_join

from ..outputs.stored import drop_views
from .lesson_handler import LessonHandler

MAX_MESSAGE = 256_000_000  # an upload is one message, and tornado silently drops any above 10 MB


class NoDelayConnection(ZMQChannelsWebsocketConnection):
    """Sends at once. With Nagle's algorithm on, dragging stops at 20 pictures a second."""

    def connect(self) -> Any:
        self.websocket_handler.set_nodelay(True)
        return super().connect()


def before_save(model: dict[str, Any], **_: Any) -> None:
    if model.get("type") == "notebook" and model.get("content"):
        drop_views(model["content"])


def _load_jupyter_server_extension(server: ServerApp) -> None:
    server.contents_manager.register_pre_save_hook(before_save)
    route = url_path_join(server.base_url, "betalib/(open|origins|place|worked)")
    server.web_app.add_handlers(".*", [(route, LessonHandler)])
    settings = server.web_app.settings
    settings.setdefault("websocket_max_message_size", MAX_MESSAGE)
    if settings["kernel_websocket_connection_class"] is ZMQChannelsWebsocketConnection:
        settings["kernel_websocket_connection_class"] = NoDelayConnection
