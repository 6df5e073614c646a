"""The `betalib` command. Each subcommand imports only what it needs."""

import argparse
import re
import signal
import sys
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from lessonkit.course import COURSE, DEFAULT_FOLDER

BOOK_NEEDS = ("brotli", "latex2mathml", "nh3", "ziamath")
GUIDE = ("docs/writing-a-lesson.md", "teaching/lessons.md")


def parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="betalib", description="A course on the Beta distribution."
    )
    commands = parser.add_subparsers(dest="command", required=True)
    commands.add_parser(
        "start",
        help="copy the lessons to a folder of your own, and open them",
        usage="betalib start [FOLDER] [--update] [JupyterLab's options]",
        description="Copy the lessons that FOLDER (default: beta-lessons) lacks, and open "
        "JupyterLab where you stopped. Your own files are never overwritten. With --update, fetch "
        "the lessons that have newer versions, and keep your own copies in FOLDER/earlier.",
        allow_abbrev=False,
    )
    refresh = commands.add_parser("refresh", help="run notebooks and store their outputs")
    refresh.add_argument(
        "notebooks",
        nargs="*",
        help="numbers of your own copies, paths or folders; default: beta-lessons",
    )
    commands.add_parser("guide", help="print the guide to changing and writing lessons")
    page = commands.add_parser(
        "page",
        help="show a lesson as a live page, with no code",
        description="Show a lesson as one scrolling page, on this computer only.",
    )
    page.add_argument("lesson", metavar="LESSON", help="a lesson's number, or a notebook's path")
    page.add_argument("--port", type=int, default=8866, help="default: 8866")
    page.add_argument("--no-browser", action="store_true", help="only print the address")
    handouts = commands.add_parser(
        "handouts",
        help="write each lesson as an HTML page to read or print",
        description="Write one self-contained page a lesson, and an index. Only files that this "
        "command wrote are ever replaced.",
    )
    site = commands.add_parser(
        "site",
        help="build the whole course as static files, with its sliders and exercises live",
        description="Run the notebooks, record every position of every slider, and write a site "
        "that needs no server. Only files that this command wrote are ever replaced.",
    )
    for book in handouts, site:
        book.add_argument("folder", metavar="FOLDER", type=Path)
        book.add_argument(
            "--from", dest="source", metavar="NOTEBOOKS", type=Path, help="a folder of your copies"
        )
        book.add_argument(
            "--also",
            metavar="NOTEBOOK",
            type=Path,
            action="append",
            default=[],
            help="publish this notebook too, which is in that folder but is not a lesson",
        )
        book.add_argument(
            "--repository",
            metavar="URL",
            type=repository_address,
            help="where the course's Git repository is, so that readers can get the notebooks",
        )
    site.add_argument("--afresh", action="store_true", help="record unchanged lessons too")
    handouts.add_argument("--code", action="store_true", help="show the lessons' code too")
    return parser


def repository_address(text: str) -> str:
    """Readers will paste it into a terminal, so it may hold no password, and no shell's signs."""
    if not re.fullmatch(r"https://[\w.:-]+/[\w./~%-]+", text, re.ASCII):
        raise argparse.ArgumentTypeError("give it as https://HOST/OWNER/NAME")
    return text.rstrip("/")


def split_folder(arguments: list[str]) -> tuple[Path, list[str]]:
    """Tell FOLDER from JupyterLab's options, some of which are followed by a value."""
    from jupyterlab.labapp import LabApp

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


def book_options(arguments: argparse.Namespace) -> dict[str, Any]:
    return {name: getattr(arguments, name) for name in ("folder", "source", "also", "repository")}


def need_teach() -> None:
    if not all(map(find_spec, BOOK_NEEDS)):
        raise ValueError(
            "This needs the teaching tools. In the course's folder, "
            'use `uv run --extra teach betalib ...`, or run `pip install ".[teach]"`.'
        )


def main() -> None:
    arguments, passed_on = parser().parse_known_args()
    signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))  # and so tidy up
    try:
        if arguments.command == "start":
            from lessonkit.jupyter.start import start

            folder, options = split_folder([word for word in passed_on if word != "--update"])
            start(folder, "--update" in passed_on, options)
        elif passed_on:
            parser().error(f"unrecognised arguments: {' '.join(passed_on)}")
        elif arguments.command == "refresh":
            from .refresh import refresh_all

            refresh_all(arguments.notebooks)
        elif arguments.command == "guide":
            sys.stdout.buffer.writelines((COURSE.parent / page).read_bytes() for page in GUIDE)
        elif arguments.command == "page":
            from .page import serve

            serve(arguments.lesson, arguments.port, not arguments.no_browser)
        elif arguments.command == "handouts":
            need_teach()
            from .handouts import write_handouts

            index, *pages = write_handouts(code=arguments.code, **book_options(arguments))
            print(f"Handouts written: {len(pages)}. Open {index}")
        elif arguments.command == "site":
            need_teach()
            from .site import write_site

            print(f"Open {write_site(afresh=arguments.afresh, **book_options(arguments))}")
    except (OSError, ValueError) as error:
        sys.exit(f"betalib: {error}")
