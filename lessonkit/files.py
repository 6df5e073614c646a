"""Writes a file so that it appears whole or not at all, even if the disk fills or we are killed."""

import os
import re
import secrets
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path

import psutil


@cache  # once for a folder, however many files go into it
def clear_abandoned_drafts(folder: Path) -> None:
    """A process that is killed outright cannot remove its drafts, so the next to write does."""
    for draft in folder.glob(".*-*.draft"):
        writer = re.fullmatch(r"\.(\d+)-[0-9a-f]{16}\.draft", draft.name)
        if writer and not psutil.pid_exists(int(writer[1])):
            draft.unlink(missing_ok=True)


@contextmanager
def draft_of(path: Path, content: bytes) -> Iterator[Path]:
    """A hidden file beside `path` that holds all of `content`, until the block ends."""
    clear_abandoned_drafts(path.parent)
    draft = path.with_name(f".{os.getpid()}-{secrets.token_hex(8)}.draft")
    try:
        with draft.open("xb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        yield draft
    except OSError as error:
        raise type(error)(error.errno, error.strerror, str(path)) from None  # not the draft's name
    finally:
        draft.unlink(missing_ok=True)


def replace_file(path: Path, content: bytes) -> None:
    """Write `path`. An existing file keeps its mode, and a symlink goes on pointing to it."""
    path = path.resolve()
    with draft_of(path, content) as draft:
        if path.exists():
            shutil.copymode(path, draft)
        draft.replace(path)


def create_file(path: Path, content: bytes) -> None:
    """Write a new file, or raise FileExistsError."""
    with draft_of(path, content) as draft:
        try:
            os.link(draft, path)  # unlike a rename, it fails if the name is taken
        except OSError:  # taken, or a disk without links, such as a memory stick
            if os.path.lexists(path):
                raise FileExistsError(17, "File exists") from None
            draft.rename(path)
