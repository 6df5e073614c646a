"""Put a class on a real JupyterHub, on loopback, and measure redraws, memory and processor time.

    uv run --group hub python benchmarks/class_size.py [--students 30] [--seconds 60] [--lesson 04]

Each simulated student opens the lesson, which wakes as in JupyterLab, and saves it. Then they all
move a random slider to a random place once a second. A redraw is timed from the moment the move
is due until the new picture comes back through the proxy; no browser paints it.

The `hub` group's proxy is a port to Python. A cluster runs the original, in Node.js: to measure
with that, `npm install configurable-http-proxy` somewhere and name its program with --proxy.

Exit status 0 means that every target holds. Needs Linux or macOS, and 350 MiB a student.
"""

import argparse
import asyncio
import json
import math
import os
import random
import secrets
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import AsyncIterator, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import Any

import nbformat
import numpy as np
import psutil
from jupyter_client.session import Session
from tornado.httpclient import AsyncHTTPClient, HTTPRequest
from tornado.websocket import websocket_connect

from lessonkit.course import lessons
from lessonkit.jupyter.copies import copy_missing

TARGET_MS, TARGET_MIB = 100, 350  # for 95% of redraws; for each student, server included
PATIENCE = 180  # seconds to wait for any one step
MIB = 2**20
FOLDER = "beta-class"  # in each student's home
PATH = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
VIEW = "application/vnd.jupyter.widget-view+json"
SLIDERS = {"IntSliderModel", "FloatSliderModel", "FloatLogSliderModel", "SelectionSliderModel"}


class Hub:
    def __init__(self, folder: Path, port: int, token: str, process: psutil.Process) -> None:
        self.folder, self.process = folder, process
        self.address, self.headers = f"127.0.0.1:{port}", {"Authorization": f"token {token}"}

    async def ask(self, method: str, path: str, body: object = None) -> Any:
        reply = await AsyncHTTPClient().fetch(
            f"http://{self.address}{path}",
            method=method,
            headers=self.headers,
            body=None if body is None else json.dumps(body),
            request_timeout=PATIENCE,
        )
        return json.loads(reply.body or "null")

    async def wait_until_up(self) -> None:
        async with asyncio.timeout(PATIENCE):
            while self.process.status() != psutil.STATUS_ZOMBIE:
                with suppress(Exception):
                    return await self.ask("GET", "/hub/api/")
                await asyncio.sleep(0.2)
        raise SystemExit(f"The hub did not start:\n{self.log()}")

    def log(self) -> str:
        return (self.folder / "hub.log").read_text()


@contextmanager
def running_hub(proxy: str) -> Iterator[Hub]:
    """A hub in a temporary folder. On leaving, its processes and files are all gone."""
    with ExitStack() as stack:
        sockets = [stack.enter_context(socket.create_server(("127.0.0.1", 0))) for _ in range(3)]
        ports = [each.getsockname()[1] for each in sockets]
    token = secrets.token_hex(32)
    environment = os.environ | {
        "PATH": PATH,
        "CLASS_SIZE_PORTS": " ".join(map(str, ports)),
        "CLASS_SIZE_TOKEN": token,
        "CLASS_SIZE_PROXY": proxy,
        "CLASS_SIZE_FOLDER": FOLDER,
    }
    config = Path(__file__).resolve().with_name("class_size_hub_config.py")
    with tempfile.TemporaryDirectory() as folder, open(Path(folder, "hub.log"), "w") as log:
        hub = psutil.Popen(
            [sys.executable, "-m", "jupyterhub", "--config", str(config)],
            cwd=folder,
            env=environment,
            stdout=log,
            stderr=subprocess.STDOUT,
            start_new_session=True,  # so Ctrl-C reaches only us, and we stop things in order
        )
        try:
            yield Hub(Path(folder), ports[0], token, hub)
        finally:
            processes = family(hub)
            hub.terminate()
            psutil.wait_procs([hub], timeout=30)
            for process in processes:
                with suppress(psutil.NoSuchProcess):
                    process.kill()
            psutil.wait_procs(processes, timeout=5)


class Student:
    """Says to a server and its kernel what JupyterLab would."""

    def __init__(self, hub: Hub, name: str) -> None:
        self.hub, self.name = hub, name
        self.session, self.random = Session(), random.Random(name)
        self.widgets: dict[str, dict[str, Any]] = {}  # the state of each, by id
        self.sliders: list[tuple[str, str]] = []  # a slider's id, and its picture's
        self.redraws: list[float] = []  # milliseconds
        self.unchanged = 0  # moves that left the picture as it was

    async def log_in(self) -> None:
        user = f"/hub/api/users/{self.name}"
        copy_missing(self.hub.folder / self.name / FOLDER)
        await self.hub.ask("POST", user, {})
        await self.hub.ask("POST", f"{user}/server", {})
        while not (server := (await self.hub.ask("GET", user))["servers"][""])["ready"]:
            await asyncio.sleep(0.2)
        self.server = psutil.Process(server["state"]["pid"])

    async def wake_lesson(self, lesson: Path) -> None:
        api, path = f"/user/{self.name}/api", f"{FOLDER}/{lesson.name}"
        notebook = nbformat.from_dict(
            (await self.hub.ask("GET", f"{api}/contents/{path}"))["content"]
        )
        cells = [cell for cell in notebook.cells if cell.cell_type == "code"]

        async def tell(action: str, **about: object) -> Any:
            return await self.hub.ask(
                "POST", f"/user/{self.name}/betalib/{action}", about | {"path": path}
            )

        if not await tell("open"):
            raise RuntimeError("the server would not wake the lesson")
        await tell("place", cell=notebook.cells[0].id, offset=0)
        origins = await tell("origins", sources=[cell.source for cell in cells])
        if not all(origins["areCourses"]) or origins["changedAnswers"]:
            raise RuntimeError("the server did not know the lesson's code")

        session = {"path": path, "type": "notebook", "kernel": {}}
        kernel = (await self.hub.ask("POST", f"{api}/sessions", session))["kernel"]
        url = f"ws://{self.hub.address}{api}/kernels/{kernel['id']}/channels"
        self.socket = await websocket_connect(  # in JSON: PyPI's proxy garbles binary messages
            HTTPRequest(f"{url}?session_id={self.session.session}", headers=self.hub.headers)
        )
        for cell in cells:
            await self.run_cell(cell)
        if not self.sliders:
            raise RuntimeError(f"{lesson.name} showed no explorer with a slider")

        file = f"{api}/contents/{path}"
        await self.hub.ask("PUT", file, {"type": "notebook", "content": notebook})
        if VIEW in json.dumps(await self.hub.ask("GET", file)):
            raise RuntimeError("a widget view was saved: is betalib's server extension enabled?")

    async def run_cell(self, cell: nbformat.NotebookNode) -> None:
        cell.outputs = [
            nbformat.v4.new_output("display_data", content["data"], metadata=content["metadata"])
            async for kind, content in self.send("execute_request", code=cell.source, silent=False)
            if kind == "display_data"
        ]
        for output in cell.outputs:
            if output.metadata.get("betalib", {}).get("kind") == "explorer":
                parts = dict(self.parts(output.data[VIEW]["model_id"]))
                (picture,) = (part for part, model in parts.items() if model == "HTMLModel")
                self.sliders += [(part, picture) for part in parts if parts[part] in SLIDERS]

    def parts(self, widget: str) -> Iterator[tuple[str, str]]:
        """The id and kind of a widget, and of all that it holds."""
        yield widget, self.widgets[widget]["_model_name"]
        for child in self.widgets[widget].get("children", []):
            yield from self.parts(child.removeprefix("IPY_MODEL_"))

    async def move_sliders(self, seconds: int) -> None:
        start = time.perf_counter() + self.random.random()  # a class does not move in step
        for second in range(seconds):
            due = start + second
            await asyncio.sleep(due - time.perf_counter())
            slider, picture = self.random.choice(self.sliders)
            move = another_position(self.widgets[slider], self.random)
            self.widgets[slider] |= move
            data = {"method": "update", "state": move, "buffer_paths": []}
            arrivals = [
                time.perf_counter()
                async for kind, content in self.send("comm_msg", comm_id=slider, data=data)
                if kind == "comm_msg" and content["comm_id"] == picture
            ]
            if "Drawing failed" in self.widgets[picture]["value"]:
                raise RuntimeError(f"an explorer failed at {move}")
            if arrivals:
                self.redraws.append(1000 * (arrivals[-1] - due))
            else:
                self.unchanged += 1

    async def send(self, request: str, **fields: object) -> AsyncIterator[tuple[str, Any]]:
        """Send the kernel a message, and yield all it says until it has dealt with that."""
        message = self.session.msg(request, fields)
        await self.socket.write_message(self.session.pack(message | {"channel": "shell"}).decode())
        while raw := await asyncio.wait_for(self.socket.read_message(), PATIENCE):
            reply = json.loads(raw)
            kind, content = reply["msg_type"], reply["content"]
            if kind == "error":
                raise RuntimeError(f"{content['ename']}: {content['evalue']}")
            if kind in ("comm_open", "comm_msg"):
                state = self.widgets.setdefault(content["comm_id"], {})
                state |= content["data"].get("state", {})
            ours = reply["parent_header"].get("msg_id") == message["msg_id"]
            if ours and content.get("execution_state") == "idle":
                return
            yield kind, content
        raise RuntimeError("the kernel's websocket closed")


def another_position(slider: dict[str, Any], chance: random.Random) -> dict[str, float]:
    """A change of state that puts the slider on one of its other stops."""
    if "index" in slider:
        key, stops = "index", list(range(len(slider["_options_labels"])))
    else:
        count = int((slider["max"] - slider["min"]) / slider["step"] + 1e-9) + 1
        key, stops = "value", [slider["min"] + i * slider["step"] for i in range(count)]
        if "base" in slider:
            stops = [slider["base"] ** stop for stop in stops]
    return {key: chance.choice([s for s in stops if not math.isclose(s, slider[key])] or stops)}


def family(process: psutil.Process) -> list[psutil.Process]:
    return [process, *process.children(recursive=True)]


def processor_seconds(processes: list[psutil.Process]) -> float:
    return sum(sum(process.cpu_times()[:2]) for process in processes)


def resident_mib(processes: list[psutil.Process]) -> float:
    return sum(process.memory_info().rss for process in processes) / MIB


async def measure(hub: Hub, size: int, lesson: Path, seconds: int) -> bool:
    """Run the class, print the findings, and say whether the targets hold."""
    asyncio.get_running_loop().add_signal_handler(
        signal.SIGTERM, signal.raise_signal, signal.SIGINT
    )
    await hub.wait_until_up()
    students = [Student(hub, f"student{number}") for number in range(1, size + 1)]
    door = asyncio.Semaphore(os.cpu_count() or 1)

    async def arrive(student: Student) -> None:
        async with door, asyncio.timeout(PATIENCE):
            await student.log_in()
            await student.wake_lesson(lesson)

    def without_failures(results: list[BaseException | None]) -> list[Student]:
        for student, result in zip(students, results, strict=True):
            if result:
                print(f"Error, {student.name}: {result!r}")
        return [student for student, result in zip(students, results, strict=True) if not result]

    print(f"{size} students, {lesson.name}, {seconds} s, {os.cpu_count()} cores", flush=True)
    at_start = processor_seconds(family(hub.process))
    results = await asyncio.gather(*map(arrive, students), return_exceptions=True)
    students = without_failures(results)
    on_arrival = processor_seconds(family(hub.process))
    moves = (student.move_sliders(seconds) for student in students)
    students = without_failures(await asyncio.gather(*moves, return_exceptions=True))
    at_end = processor_seconds(family(hub.process))

    print(f"Errors: {size - len(students)} (target 0)")
    if len(students) < size:
        print(f"The end of the hub's log:\n{hub.log()[-3000:]}")
    redraws = [ms for student in students for ms in student.redraws]
    if not redraws:
        return False
    median, p95, p99, worst = np.percentile(redraws, [50, 95, 99, 100])
    unchanged = sum(student.unchanged for student in students)
    print(f"Redraws: {len(redraws)}, and {unchanged} moves that left the picture as it was")
    print(f"  median {median:.0f} ms, 95% {p95:.0f} ms (target {TARGET_MS}),", end=" ")
    print(f"99% {p99:.0f} ms, worst {worst:.0f} ms")

    servers = np.array([resident_mib([student.server]) for student in students])
    kernels = np.array([resident_mib(family(student.server)[1:]) for student in students])
    each = servers + kernels
    print("Memory a student at the end (RSS, which counts shared libraries in full for each):")
    print(
        f"  mean {each.mean():.0f} MiB, largest {each.max():.0f} MiB (target {TARGET_MIB});",
        end=" ",
    )
    print(f"server {servers.mean():.0f}, kernel {kernels.mean():.0f}")
    print(f"Memory of the hub and proxy: {resident_mib(family(hub.process)) - each.sum():.0f} MiB")

    to_start, to_move = (on_arrival - at_start) / size, (at_end - on_arrival) / size / seconds
    print("Processor time a student, with their share of the hub's and proxy's:")
    print(f"  {to_start:.1f} s to start and wake the lesson, {1000 * to_move:.0f} ms a move")
    if len(students) < size:
        return False
    print(f"\n{sizing_table(servers.max(), kernels.max(), to_start, to_move)}")
    return p95 <= TARGET_MS and each.max() <= TARGET_MIB


def sizing_table(server_mib: float, kernel_mib: float, to_start: float, to_move: float) -> str:
    """Cluster sizes, by the rule that teaching/hub/README.md states."""
    mib = 256 * math.ceil((server_mib + 3 * kernel_mib) / 256)
    cores = max(to_start / 120, 2 * to_move)
    rows = [
        f"| {n} | {mib} MiB | {math.ceil(2 + n * mib / 1024)} GiB "
        f"| {math.ceil(1 + n * cores)} | {n + 1} GiB |"
        for n in (30, 100, 300)
    ]
    header = "| Students | Memory each | Memory in all | Cores | Disk |"
    return "\n".join([header, "|---:|---:|---:|---:|---:|", *rows])


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--students", type=int, default=30)
    parser.add_argument("--seconds", type=int, default=60, help="how long they move sliders")
    parser.add_argument("--lesson", default="04", help="how the lesson's file name starts")
    parser.add_argument("--proxy", default="configurable-http-proxy", help="the proxy's program")
    options = parser.parse_args()
    if not (proxy := shutil.which(options.proxy, path=PATH)):
        parser.error(f"cannot find {options.proxy}: run this with `uv run --group hub`")
    matches = [lesson for lesson in lessons() if lesson.name.startswith(options.lesson)]
    if len(matches) != 1:
        parser.error(f"--lesson must pick one of {[lesson.name for lesson in lessons()]}")
    room = psutil.virtual_memory().available // (TARGET_MIB * MIB)
    if not 1 <= options.students <= room:
        parser.error(f"--students must be from 1 to {room}, which is what the free memory holds")
    if not 1 <= options.seconds <= 3600:
        parser.error("--seconds must be from 1 to 3600")
    try:
        with running_hub(os.path.abspath(proxy)) as hub:
            met = asyncio.run(measure(hub, options.students, matches[0], options.seconds))
    except KeyboardInterrupt:
        sys.exit("Stopped.")
    sys.exit(0 if met else "A target was missed.")


if __name__ == "__main__":
    main()
