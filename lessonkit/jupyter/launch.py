"""Starts JupyterLab on a folder: for this computer only, with a token, and with no pop-up."""

import secrets
import signal
from pathlib import Path
from typing import Any

from jupyterlab.labapp import LabApp

NEWS_POP_UP = "@jupyterlab/apputils-extension:announcements"


def launch(folder: Path, url: str, options: list[str], **for_the_page: str) -> None:
    """Serve until Ctrl-C. JupyterLab's own `options` overrule the defaults here."""
    defaults = [
        f"--ServerApp.root_dir={folder}",
        f"--LabApp.default_url={url}",
        "--ServerApp.ip=127.0.0.1",
        "--ServerApp.allow_root=True",
    ]
    given = {option_name(option) for option in options}
    defaults = [option for option in defaults if option_name(option) not in given]
    server = LabApp.initialize_server(argv=[*defaults, *options])

    def configure_page(_handler: object, page: dict[str, Any]) -> dict[str, Any]:
        disabled = [*page.get("disabledExtensions", []), NEWS_POP_UP]
        return page | for_the_page | {"disabledExtensions": disabled}

    server.web_app.settings["page_config_hook"] = configure_page
    login = server.identity_provider
    if not login.token and "token" not in given:  # switched off in some other Jupyter's settings
        login.token, login.token_generated = secrets.token_hex(24), True
    stop_on_ctrl_c()
    server.start()


def stop_on_ctrl_c() -> None:
    """Stop as on SIGTERM. A KeyboardInterrupt is lost if it arrives in the middle of a request."""
    signal.signal(signal.SIGINT, signal.getsignal(signal.SIGTERM))


def option_name(option: str) -> str:
    """`--ip=x` and `--ServerApp.ip=x` are both "ip"."""
    return option.partition("=")[0].rpartition(".")[2].lstrip("-").replace("-", "_")
