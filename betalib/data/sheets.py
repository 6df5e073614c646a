"""A table of text from a file, with its rows numbered as a spreadsheet shows them."""

import os
import sys
from array import array
from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path

from ..errors import NoAnswer
from ..table import Table
from .formats import SAVE_AGAIN, UNCALCULATED, read_text, read_worksheet, visible_sheets
from .header import find_header, fold
from .values import Unsettled, check_size, distinct_values, quoted, tidy

MAX_BYTES = 50_000_000
File = str | os.PathLike[str] | bytes | bytearray | memoryview


@dataclass(frozen=True)
class Sheet:
    lines: list[str] = field(repr=False)  # a row each, with NUL between cells, to save memory
    origin: str  # in words: which sheet, or which encoding
    separator: str  # empty for a workbook
    merged: Sequence[tuple[int, int, int]]  # first row, last row and column position
    sheet_names: list[str]
    header_row: int  # 0 if the file has no header
    skip_rows: Collection[int]
    keep_rows: Collection[int]  # those that are data, whatever they look like

    def row(self, number: int) -> list[str]:
        return self.lines[number - 1].split("\0") if number else []

    @cached_property
    def row_numbers(self) -> Sequence[int]:
        """The rows of data. In a table of one column, an empty row is an empty outcome."""
        lines, skipped = self.lines[self.header_row :], set(self.skip_rows)
        wide = any("\0" in line.strip("\0") for line in self.lines[max(self.header_row - 1, 0) :])
        rows = enumerate(lines, self.header_row + 1)
        return array("i", (n for n, s in rows if n not in skipped and (s.strip("\0") or not wide)))

    @cached_property
    def columns(self) -> list[str]:
        """The names. Where one is missing or repeated, the column's number is added."""
        names = [tidy(name) for name in self.row(self.header_row)]
        width = max(line.rstrip("\0").count("\0") for line in self.lines[self.header_row :]) + 1
        seen = Counter(names)
        return [
            f"column {i}" if not name else f"{name} (column {i})" if seen[name] > 1 else name
            for i, name in enumerate(names + [""] * (width - len(names)), 1)
        ]

    def position(self, column: str) -> int:
        """Where a column is, whatever the letter case and spacing of its name."""
        matches = [name for name in self.columns if fold(name) == fold(column)]
        if len(matches) != 1 and column not in matches:
            known = f"The columns are {quoted(self.columns, most=50)}. Read {self}."
            raise NoAnswer(f"No single column is called {quoted([str(column)])}. {known}")
        return self.columns.index(column if column in matches else matches[0])

    def cells(self, column: str) -> list[str]:
        """A column, in step with `row_numbers`. A row that stops short has an empty cell."""
        i, named = self.position(column), len(self.row(self.header_row))
        if 0 < named < len(self.columns):
            rows = [n for n in self.row_numbers if any(self.row(n)[named:])]
            self.ask(rows, "has more cells than the header. Does it line up with the others?")
        if named > 1:  # as where two files were joined
            header = self.lines[self.header_row - 1]
            again = [n for n in self.row_numbers if self.lines[n - 1] == header]
            self.ask(again, "is the same as the header. Is it data?")
        padded = (self.lines[n - 1] + "\0" * i for n in self.row_numbers)
        cells = [sys.intern(line.split("\0", i + 1)[i]) for line in padded]  # values repeat
        bare = [n for n, cell in zip(self.row_numbers, cells, strict=True) if cell == UNCALCULATED]
        self.ask(bare, f"has a formula that was never calculated. {SAVE_AGAIN}", can_keep=False)
        return cells

    def values(self, column: str) -> list[str]:
        """A column's distinct outcomes as first written."""
        return [cell for cell in distinct_values(self.cells(column))[1].values() if cell]

    def without(self, rows: list[int]) -> "Sheet":
        return replace(self, skip_rows={*self.skip_rows, *rows}) if rows else self

    def ask(self, rows: list[int], doubt: str, can_keep: bool = True) -> None:
        """Stop if the user has yet to say what becomes of any of these rows."""
        if rows := sorted(set(rows).difference(self.keep_rows if can_keep else ())):
            also = f" The same goes for {listed(rows[1:])}." if rows[1:] else ""
            question = f"Row {rows[0]} ({quoted(self.row(rows[0]), 6)}) {doubt}{also}"
            keep = ", or in keep_rows to count them" if can_keep else ""
            advice = f"Put {rows[:20]} in skip_rows to leave them out{keep}."
            raise Unsettled(question, advice, skip_rows=rows, keep_rows=rows if can_keep else [])

    def preview(self, rows: int = 5) -> Table:
        """The first rows, under a caption that says how the file was read."""
        width = len(self.columns)
        body = [[n, *(self.row(n) + [""] * width)[:width]] for n in self.row_numbers[:rows]]
        return Table(["row", *self.columns], body, f"Read {self}. Rows: {len(self.row_numbers):,}.")

    def __str__(self) -> str:
        header = f"row {self.header_row} as the" if self.header_row else "no"
        return f"{self.origin}, with {header} header"


def listed(rows: Sequence[int]) -> str:
    more = f" and {len(rows) - 20:,} more" if len(rows) > 20 else ""
    return f"{'rows' if rows[1:] else 'row'} {', '.join(map(str, rows[:20]))}{more}"


def read_sheet(
    source: File,
    *,
    sheet: str | None = None,
    header_row: int | None = None,
    separator: str | None = None,
    encoding: str | None = None,
    skip_rows: Collection[int] = (),
    keep_rows: Collection[int] = (),
    expect: Sequence[str] = (),
) -> Sheet:
    """Read a path, or an upload's bytes. Columns to `expect` help to find the header and sheet."""
    data = _load(source)
    names, tables = list(visible_sheets(data)), list[Sheet]()
    if names and sheet not in (None, *names):
        raise NoAnswer(f"No sheet is called {sheet!r}. The sheets are {quoted(names)}.")
    for name in [sheet] if sheet else names or [""]:
        contents = read_worksheet(data, name) if names else read_text(data, separator, encoding)
        lines = contents[0]
        while lines and not lines[-1].strip("\0"):
            lines.pop()
        header = find_header(lines, expect) if header_row is None and lines else header_row or 0
        if 0 <= header < len(lines):
            tables.append(Sheet(*contents, names, header, skip_rows, keep_rows))
            if not expect:
                break
    if not tables:
        raise NoAnswer("The file is empty, or has no data under its header.")
    fitting = [table for table in tables if {*map(fold, expect)} <= {*map(fold, table.columns)}]
    if fitting[1:]:
        origins = ", ".join(table.origin for table in fitting)
        raise Unsettled(f"Several sheets have these columns: {origins}.", "Pass one as sheet=.")
    return (fitting or tables)[0]


def _load(source: File) -> bytes:
    if isinstance(source, str | os.PathLike):
        try:
            with Path(source).expanduser().open("rb") as file:
                source = file.read(MAX_BYTES + 1)
        except OSError as error:
            raise NoAnswer(f"Cannot open {str(source)[:200]!r}: {error.strerror}.") from None
    check_size(memoryview(source).nbytes, MAX_BYTES, "bytes")
    return bytes(source)
