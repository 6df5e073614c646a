"""What this kernel has run and shown, so that a page which opens later need run nothing again."""

from dataclasses import asdict, dataclass
from typing import Any

from IPython import get_ipython
from IPython.display import JSON


@dataclass
class Run:
    """A cell's latest run."""

    source: str
    order: int
    succeeded: bool
    outputs: list[dict[str, Any]]  # only those that were published, which may hold widgets


class History:
    def __init__(self) -> None:
        self.runs: dict[str, Run] = {}  # by cell id
        self.outputs: list[dict[str, Any]] = []  # of the cell that is running
        self.claimed = False

    def start_run(self, _cell: object) -> None:
        self.outputs = []

    def note_output(self, data: dict[str, Any], metadata: dict[str, Any]) -> None:
        if message().get("msg_type") == "execute_request":  # a button's handler belongs to no cell
            self.outputs.append({"output_type": "display_data", "data": data, "metadata": metadata})

    def end_run(self, result: Any) -> None:
        if cell := request().get("cellId"):
            order = get_ipython().execution_count
            self.runs[cell] = Run(result.info.raw_cell, order, result.success, self.outputs)


def message() -> dict[str, Any]:
    """The message that the kernel is acting on. Outside a kernel there is none."""
    return getattr(get_ipython(), "parent_header", None) or {}


def request() -> dict[str, Any]:
    """What the page said of the code that is running: its cell's id, and whether it is waking."""
    return message().get("metadata", {})


def report(to_wake: bool) -> JSON:
    """Tell a page what has run. Of two that come `to_wake` a new kernel, only the first may."""
    is_new = not history.claimed and get_ipython().execution_count == 1
    history.claimed |= to_wake
    runs = {cell: asdict(run) for cell, run in history.runs.items()}
    return JSON({"isNew": is_new, "runs": runs})


history = History()
if shell := get_ipython():
    shell.events.register("pre_run_cell", history.start_run)
    shell.events.register("post_run_cell", history.end_run)
