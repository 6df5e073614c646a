"""`betalib refresh`: run notebooks and store the outputs that nbval compares."""

from pathlib import Path

import nbformat
from jupyter_client.kernelspec import NoSuchKernel
from nbclient.exceptions import CellExecutionError

from lessonkit.course import DEFAULT_FOLDER, notebook_named
from lessonkit.files import replace_file
from lessonkit.outputs.stored import drop_views

from .running import client_for, environment, read_notebook
from .selection import select


def refresh_all(names: list[str]) -> None:
    for path in [path for name in names or [DEFAULT_FOLDER] for path in notebooks_in(name)]:
        print(f"{path}: {'refreshed' if refresh(path) else 'unchanged'}", flush=True)


def notebooks_in(name: str) -> list[Path]:
    """A folder's lessons, one notebook, or by its number the user's own copy of a lesson."""
    path = Path(name).expanduser()
    if name.isdecimal():
        path = Path(DEFAULT_FOLDER, notebook_named(name).name)
    if path.parts[:1] == (DEFAULT_FOLDER,) and not path.exists():
        raise ValueError(
            f"There is no {path} here. Run `betalib start` to get your own copies, or name a "
            "notebook or a folder, as in `betalib refresh notebooks`."
        )
    if path.is_dir():
        return select(path, [], print, "To refresh one, give its path.")
    return [notebook_named(str(path))]


def refresh(path: Path) -> bool:
    """Run the notebook from the top, and say whether it changed. A failure leaves it as it was."""
    before = path.read_bytes()
    notebook = read_notebook(path, before)
    started: list[int] = []
    client = client_for(notebook, path.parent)
    client.on_cell_execute = lambda cell, cell_index: started.append(cell_index + 1)
    try:
        client.execute(env=environment())
    except CellExecutionError as error:
        why = f"cell {started[-1]} failed.\n{error}"
        raise ValueError(f"{path} was left as it was, because {why}") from None
    except (RuntimeError, NoSuchKernel) as error:
        raise ValueError(f"{path} was left as it was, because its kernel failed: {error}") from None
    drop_views(notebook)
    notebook.metadata.language_info = {"name": "python"}  # without this machine's version
    after = f"{nbformat.writes(notebook)}\n".encode()
    if path.read_bytes() != before:
        raise ValueError(f"{path} was saved while it ran, and is left as saved. Refresh it again.")
    if after != before:
        replace_file(path, after)
    return after != before
