"""`betalib start`: give the learner their own copy of the lessons, and open where they stopped."""

import secrets
import signal
from pathlib import Path
from typing import Any

from jupyterlab.labapp import LabApp

from ..course import DEFAULT_FOLDER, lessons
from ..interaction.progress import Records
from .copies import copy_missing, outdated, update
from .trust import set_up

NEWS_POP_UP = "@jupyterlab/apputils-extension:announcements"


def start(arguments: list[str]) -> None:
    folder, options = split_folder([word for word in arguments if word != "--update"])
    prepare(folder, "--update" in arguments)
    print(f"Your lessons are in {folder}. Press Ctrl-C here to stop.", flush=True)
    defaults = [
        f"--ServerApp.root_dir={folder}",
        f"--LabApp.default_url=/lab/tree/{lesson_to_open(folder)}",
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


def prepare(folder: Path, wants_update: bool) -> None:
    copy_missing(folder)
    set_up(folder)
    old = outdated(folder)
    names = ", ".join(
        notebook.stem.partition("_")[0].lstrip("0") or "contents" for notebook, *_ in old
    )
    if old and wants_update:
        kept = update(folder, old)
        print(f"Updated lessons: {names}. Your earlier copies, with your work, are in {kept}.")
    elif old:
        print(f"Lessons with newer versions: {names}. Add --update to fetch them; yours are kept.")
    elif wants_update:
        print("Your lessons are up to date.")


def lesson_to_open(folder: Path) -> str:
    names = [lesson.name for lesson in lessons()]
    last = Records(folder).read("place").get("lesson")
    return last if last in names else names[0]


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
