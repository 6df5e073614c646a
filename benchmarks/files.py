"""Reading a learner's data, beside Python's csv module on the same rows.

uv run python -m benchmarks.files
"""

import csv
import io
import random
import timeit
import tracemalloc
from collections.abc import Callable, Iterator
from contextlib import redirect_stdout
from functools import partial
from typing import Any
from unittest.mock import patch

import nbformat
import openpyxl

from betalib import count_outcomes, read_outcomes, read_totals
from lessonkit.course import lessons
from lessonkit.own_data.workbench import Workbench

from .timing import figure, heading, row, seconds


def trials(count: int) -> list[list]:
    teams, pick = ["Noël", "Zoë", "Åsa", "Renée"], random.Random(1).choice
    return [["team", "won"], *([pick(teams), pick(["yes", "no"])] for _ in range(count))]


def totals(count: int) -> list[list]:
    return [["name", "s", "n"], *([f"g{i}", i % 40, 45] for i in range(count))]


def as_text(rows: list[list]) -> str:
    return "".join(",".join(map(str, cells)) + "\r\n" for cells in rows)


def as_xlsx(rows: list[list]) -> bytes:
    book, file = openpyxl.Workbook(write_only=True), io.BytesIO()
    sheet = book.create_sheet()
    for cells in rows:
        sheet.append(cells)
    book.save(file)
    return file.getvalue()


def jobs(count: int) -> dict[str, Callable]:
    rows = trials(count)
    text, outcomes = as_text(rows), partial(read_outcomes, column="won", by="team")
    return {
        "csv module": lambda: list(csv.reader(io.StringIO(text))),
        "outcomes, UTF-8": partial(outcomes, text.encode()),
        "outcomes, Windows-1252": partial(outcomes, text.encode("cp1252")),
        "outcomes, xlsx": partial(outcomes, as_xlsx(rows)),
        "totals, a group a row": partial(
            read_totals, as_text(totals(count)).encode(), "s", "n", "name"
        ),
        "pasted text": partial(count_outcomes, " ".join(won for _, won in rows[1:])),
    }


def workbench_steps(count: int) -> Iterator[tuple[str, Callable]]:
    """What an analyst does in lesson 10 with star ratings, a row each, for 2,000 products."""
    lesson = nbformat.read(next(path for path in lessons() if path.name.startswith("10_")), 4)
    code = [cell.source for cell in lesson.cells if cell.cell_type == "code"]
    unseen = patch.object(Workbench, "display", autospec=True)
    with unseen as shown, redirect_stdout(io.StringIO()):
        exec("\n".join(code), {})
    bench, rng = shown.call_args.args[0], random.Random(1)
    page, products = bench.form.file, rng.choices(range(2000), k=count)
    rows = [[f"p{each}", rng.randint(1 + each % 3, 5)] for each in products]
    content = as_text([["product", "stars"], *rows]).encode()

    def choose(widget: Any, value: str) -> Callable:
        return partial(setattr, widget, "value", value)

    bench.form.tabs.index = 2
    yield "upload", partial(page.receive, None, {"name": "a.csv", "size": len(content)}, [content])
    yield "choose the outcomes", choose(page.outcome, "stars")
    for stars in "1234":
        page.sorter.buttons[stars].value = "success" if stars == "4" else "failure"
    yield "sort the last value", choose(page.sorter.buttons["5"], "success")
    yield "choose the groups", choose(page.by, "product")
    yield "change the prior", choose(bench.controls["prior"], "Jeffreys'")
    bench.controls["prior"].value = "automatic"
    yield "rank the groups", choose(bench.controls["report"], "rank groups")
    assert bench.table and not bench.view.error


def peak_bytes(call: Callable) -> int:
    tracemalloc.start()
    call()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak


def main() -> None:
    small, large = jobs(100_000), jobs(1_000_000)
    times = {name: seconds(job, 2) for name, job in large.items()}
    heading(
        "a million rows", "seconds", "time / csv module's", "time / 100,000 rows'", "memory / same"
    )
    for name, time in times.items():
        growth = time / seconds(small[name], 2), peak_bytes(large[name]) / peak_bytes(small[name])
        row(name, *map(figure, [time, time / times["csv module"], *growth]))
    heading("the workbench, 100,000 rows", "milliseconds", "time / csv module's")
    floor = seconds(small["csv module"], 2)
    for name, step in workbench_steps(100_000):
        time = timeit.timeit(step, number=1)  # once: a second time would change nothing
        row(name, figure(1000 * time), figure(time / floor))


if __name__ == "__main__":
    main()
