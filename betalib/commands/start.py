"""`betalib start`: give the learner their own copy of the lessons, and open the first."""

import secrets
import signal
from contextlib import suppress
from pathlib import Path
from typing import Any

from jupyterlab.labapp import LabApp

from ..course import DEFAULT_FOLDER, lessons

NEWS_POP_UP = "@jupyterlab/apputils-extension:announcements"


def start(arguments: list[str]) -> None:
    folder, options = split_folder(arguments)
    added = copy_missing(folder)
    print(f"Your lessons are in {folder} ({len(added)} added). Press Ctrl-C here to stop.")
    defaults = [
        f"--ServerApp.root_dir={folder}",
        f"--LabApp.default_url=/lab/tree/{lessons()[0].name}",
        "--ServerApp.ip=127.0.0.1",
        "--ServerApp.allow_root=True",
    ]
    given = {option_name(option) for option in options}
    defaults = [option for option in defaults if option_name(option) not in given]
    server = LabApp.initialize_server(argv=[*defaults, *options])
    server.web_app.settings["page_config_hook"] = without_news
    login = server.identity_provider
    if not login.token and "token" not in given:  # switched off in some other Jupyter's settings
        login.token, login.token_generated = secrets.token_hex(24), True
    stop_on_ctrl_c()
    server.start()


def stop_on_ctrl_c() -> None:
    """Stop as on SIGTERM. A KeyboardInterrupt is lost if it arrives in the middle of a request."""
    signal.signal(signal.SIGINT, signal.getsignal(signal.SIGTERM))


def without_news(_handler: object, page: dict[str, Any]) -> dict[str, Any]:
    return page | {"disabledExtensions": [*page.get("disabledExtensions", []), NEWS_POP_UP]}


def split_folder(arguments: list[str]) -> tuple[Path, list[str]]:
    """Tell FOLDER from JupyterLab's options, some of which are followed by a value."""
    folders: list[str] = []
    options: list[str] = []
    wants_value = False
    for word in arguments:
        is_option = word.startswith("-")
        (options if is_option or wants_value else folders).append(word)
        wants_value = is_option and "=" not in word and word.lstrip("-") not in LabApp.flags
    if len(folders) > 1:
        raise ValueError(f"Give one folder, not {folders}. Put a name with spaces in quotes.")
    return Path(folders[0] if folders else DEFAULT_FOLDER).expanduser().resolve(), options


def option_name(option: str) -> str:
    """`--ip=x` and `--ServerApp.ip=x` are both "ip"."""
    return option.partition("=")[0].rpartition(".")[2].lstrip("-").replace("-", "_")


def copy_missing(folder: Path) -> list[Path]:
    """Copy the lessons that `folder` lacks, and return them. No file is ever overwritten."""
    if folder.exists() and not folder.is_dir():
        raise ValueError(f"{folder} is a file. Name a folder to keep your lessons in.")
    folder.mkdir(parents=True, exist_ok=True)
    added = []
    for lesson in lessons():
        with suppress(FileExistsError), (folder / lesson.name).open("xb") as copy:
            copy.write(lesson.read_bytes())
            added.append(lesson)
    return added
