"""Runs a submission in a copy of its folder, with its kernel in the sandbox."""

import shutil
import sys
from pathlib import Path
from subprocess import DEVNULL
from tempfile import mkdtemp
from typing import Any

from jupyter_client import AsyncKernelManager
from nbformat import NotebookNode
from nbgrader.preprocessors import Execute

from .sandbox import is_waived, sandboxed


class SandboxedKernel(AsyncKernelManager):
    """With no network, it talks through socket files, which lie beside its connection file."""

    def format_kernel_cmd(self, extra_arguments: list[str] | None = None) -> list[str]:
        command = [sys.executable, "-m", "ipykernel_launcher", "-f", self.connection_file]
        return sandboxed(command + (extra_arguments or []), Path(self.connection_file).parent)

    async def start_kernel(self, **options: Any) -> None:  # type: ignore[override]
        await super().start_kernel(**options, stdout=DEVNULL, stderr=DEVNULL)  # not our terminal


class ExecuteApart(Execute):
    """The code sees no notebook, so no hidden tests, and whatever it leaves is thrown away."""

    def preprocess(self, notebook: NotebookNode, resources: dict) -> tuple[NotebookNode, dict]:
        self.scratch = Path(mkdtemp(prefix="marking-")).resolve()
        try:
            notebooks = shutil.ignore_patterns("*.ipynb")
            shutil.copytree(resources["metadata"]["path"], self.scratch / "work", ignore=notebooks)
            return super().preprocess(notebook, resources)
        finally:  # unlike TemporaryDirectory in older Pythons, this follows no link
            shutil.rmtree(self.scratch, ignore_errors=True)

    def create_kernel_manager(self) -> AsyncKernelManager:
        if is_waived():
            return super().create_kernel_manager()
        return SandboxedKernel(
            connection_file=str(self.scratch / "kernel.json"),
            transport="ipc",
            ip=str(self.scratch / "socket"),
        )

    def start_new_kernel(self, **options: Any) -> None:
        super().start_new_kernel(**options, cwd=str(self.scratch / "work"))
