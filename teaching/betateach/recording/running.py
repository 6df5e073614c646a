"""Runs one notebook in a kernel of its own, and has the recorder go through its outputs."""

import json
from copy import deepcopy
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from nbclient import NotebookClient
from nbclient.exceptions import DeadKernelError
from nbformat import NotebookNode
from nbformat.v4 import new_code_cell, new_notebook

from lessonkit.outputs.stored import VIEW

from ..audience import about, is_hidden, tags_of
from ..book.course import Course
from ..running import client_for, environment


def run(name: str, course: Course, folder: Path, survey: bool = False) -> list[NotebookNode]:
    """The code cells with fresh outputs, in whose metadata is what was `recorded`.

    Tiles are written to `folder`. A `survey` records nothing, and only looks for faults.
    """
    cells = deepcopy(course.notebooks[name].cells)
    client = client_for(
        new_notebook(cells=cells),
        course.folder,
        kernel_name="python3",
        shutdown_kernel="immediate",
        allow_errors=True,  # in a cell that is hidden; to_record refuses any other
    )
    cells = client.nb.cells
    job = {"folder": str(folder), "survey": survey}
    try:
        with client.setup_kernel(env=environment()), TemporaryDirectory() as scratch:
            marks = []
            for index, cell in enumerate(cells):
                client.execute_cell(cell, index)
                marks += to_record(cell, index + 1)
            outcome = ask_recorder(client, job | {"outputs": marks}, Path(scratch, "job.json"))
    except DeadKernelError:
        raise ValueError(f"{name}: its kernel died. Does it run in JupyterLab?") from None
    except ValueError as error:
        raise ValueError(f"{name}, {error}") from None
    for mark, result in zip(marks, outcome, strict=False):
        mark["recorded"] = result
        del mark["widget"], mark["cell"]
    return [cell for cell in cells if cell.cell_type == "code"]


def to_record(cell: NotebookNode, number: int) -> list[dict[str, Any]]:
    """The metadata of each output that the site plays, with its cell's number and its widget."""
    tags, outputs = tags_of(cell), cell.get("outputs", [])
    if is_hidden(cell, "site") and "exercise" not in tags:
        return []
    for output in outputs:
        if output.output_type == "error":
            raise ValueError(f"cell {number}: it stopped with {output.ename}: {output.evalue}")
    kinds = {"verdict", "prediction", "practice"}
    kinds |= set() if "site-still" in tags else {"explorer"}
    played = [output for output in outputs if about(output).get("kind") in kinds]
    for output in played:
        about(output).update(cell=number, widget=output.data.get(VIEW, {}).get("model_id"))
    return [about(output) for output in played]


def ask_recorder(client: NotebookClient, job: dict[str, Any], file: Path) -> list[Any]:
    file.write_text(json.dumps(job), encoding="utf-8")
    cell = new_code_cell(f"from betateach.recording.recorder import record\nrecord({str(file)!r})")
    client.nb.cells.append(cell)
    client.execute_cell(cell, len(client.nb.cells) - 1)
    client.nb.cells.pop()
    for output in cell.outputs:
        if output.output_type == "error":
            raise ValueError(f"while recording: {output.ename}: {output.evalue}")
    outcome = json.loads(file.read_text(encoding="utf-8"))
    if "error" in outcome:
        raise ValueError(outcome["error"])
    return outcome["results"]
