"""Tables with known counts, decorated at random as people do, and how to check their reading."""

import csv
import io
import random
from dataclasses import dataclass, field
from functools import partial

from betalib import NoAnswer, read_outcomes, read_sheet, read_totals

READERS = {
    "trials": partial(read_outcomes, column="ok"),
    "frequencies": partial(read_outcomes, column="ok", count="Freq"),
    "totals": partial(read_totals, successes="good", trials="tried"),
    "failures": partial(read_totals, successes="good", failures="bad"),
    "stars": partial(read_totals, successes=["4 stars", "5 stars"], failures=["1 star", "2 stars"]),
}
SHAPES = list(READERS)
HEADINGS = {
    "trials": ["ok"],
    "frequencies": ["ok", "Freq"],
    "totals": ["good", "tried"],
    "failures": ["good", "bad"],
    "stars": ["1 star", "2 stars", "4 stars", "5 stars"],
}
NAMES = ["north", "Line A", "variant B", "Zürich", "3M tape", "Smith, J", "small", "Summer", "7"]
TITLES = [
    "Results for March",
    "Exported 2024-03-01, 09:15",
    "# from the lab's log",
    "Totals by site",
]
NOTES = ["Source: shop analytics", "Checked by the day shift", "* provisional", "Signed: A. Novak"]
REMARKS = ["", "", "slow", "overall a good page", "total waste; sorry", 'a 5" screen', "all fine"]
SUMS = ["Total", "TOTAL:", "Grand total", "Sum", "All sites", "Overall", "Gesamt", ""]
SUBTOTALS = ["{} Total", "Subtotal", "Total {}", "{} (all)"]


@dataclass
class KnownTable:
    shape: str
    counts: dict[str, tuple[int, int]]  # each group's successes and failures
    is_clean: bool
    cells: list[list] = field(default_factory=list)
    data_rows: set[int] = field(default_factory=set)

    def add(self, row, is_data=False):
        self.cells.append(row)
        if is_data:
            self.data_rows.add(len(self.cells))


def lay_out(shape, s, f, words, rng):
    """A group's rows, without their names."""
    if shape == "trials":
        return [[word] for word in rng.sample([words[0]] * s + [words[1]] * f, s + f)]
    four, one = rng.randint(0, s), rng.randint(0, f)
    return {
        "frequencies": [[words[0], s], [words[1], f]],
        "totals": [[s, s + f]],
        "failures": [[s, f]],
        "stars": [[one, f - one, four, s - four]],
    }[shape]


def summary(rows, kind):
    """A row that adds up or averages each column of numbers. A stale sum misses the last row."""
    rows = rows[:-1] if kind == "stale" and len(rows) > 1 else rows
    divisor = len(rows) if kind == "average" else 1
    return [
        round(sum(column) / divisor) if isinstance(column[0], int) else ""
        for column in zip(*rows, strict=True)
    ]


def make_table(shape, seed, is_clean=False, formulas=False):
    rng = random.Random(f"{shape} {seed}")

    def sometimes(chance=0.3):
        return not is_clean and rng.random() < chance

    most = rng.choice([1, 12]) if shape == "trials" else 400  # rare successes hide their totals
    names = rng.sample(NAMES, rng.randint(3, 6))
    counts = {name: (rng.randint(0, most), rng.randint(8, 12 + most)) for name in names}
    words = rng.choice([(1, 0), ("yes", "no")]) if shape == "trials" else ("yes", "no")
    blocks = {name: lay_out(shape, *counts[name], words, rng) for name in names}
    everything = [row for rows in blocks.values() for row in rows]
    has_ids, has_remarks = rng.random() < 0.4, rng.random() < 0.4
    table = KnownTable(shape, counts, is_clean)

    def add(name, numbers, is_data=False):
        identity = [len(table.cells) if is_data else ""] if has_ids else []
        remark = [rng.choice(REMARKS) if is_data else ""] if has_remarks else []
        table.add([*identity, name, *numbers, *remark], is_data)

    def add_summary():
        kind = rng.choice(["sum", "sum", "stale", "average"])
        label = rng.choice(["Average", "Mean"] if kind == "average" else SUMS)
        add(label, summary(everything, kind))

    def add_clutter(chance):
        if sometimes(chance):
            table.add([])
        if sometimes(chance):
            table.add([rng.choice(NOTES)])
        if sometimes(chance):
            add_summary()

    while sometimes():
        table.add([rng.choice(TITLES)])
    if table.cells and sometimes(0.6):
        table.add([])
    table.add(["id"] * has_ids + ["site", *HEADINGS[shape]] + ["remark"] * has_remarks)
    if sometimes(0.15):
        add_summary()
    subtotal = rng.choice(SUBTOTALS) if sometimes() else None
    for name, rows in blocks.items():
        for row in rows:
            add(name, row, is_data=True)
        if subtotal:
            add(subtotal.format(name), summary(rows, "stale" if sometimes(0.2) else "sum"))
        add_clutter(0.07)
    if formulas and sometimes(0.6):
        letters = "BCDEF"[has_ids:][: len(HEADINGS[shape])]
        add("", [f"=SUM({letter}1:{letter}{len(table.cells)})" for letter in letters])
    add_clutter(0.5)
    return table


def as_csv(table, seed):
    rng, file = random.Random(seed), io.StringIO()
    quoting = rng.choice([csv.QUOTE_MINIMAL, csv.QUOTE_MINIMAL, csv.QUOTE_ALL])
    writer = csv.writer(file, delimiter=rng.choice(",,;\t|"), quoting=quoting)
    width = max(map(len, table.cells)) if rng.random() < 0.5 else 0  # as a spreadsheet pads
    trailing = [""] if not table.is_clean and rng.random() < 0.2 else []
    for number, row in enumerate(table.cells, 1):
        padding = [""] * (width - len(row))
        writer.writerow(row + padding + (trailing if number in table.data_rows else []))
    return file.getvalue().encode(rng.choice(["utf-8", "utf-8-sig", "utf-16"]))


def check(table, content):
    """Every result is right or is one question, and its true answer gives the known counts."""
    read = partial(READERS[table.shape], by="site")
    for source in content, read_sheet(content):  # the form opens a file before it knows a column
        try:
            groups = read(source)
        except NoAnswer as question:
            assert not table.is_clean, question
            assert hasattr(question, "rows"), question
            asked = set(question.rows["skip_rows"])
            groups = read(source, skip_rows=asked - table.data_rows, keep_rows=table.data_rows)
        found = {name: (c.successes, c.failures) for name, c in groups.items() if c.trials}
        assert found == table.counts
