"""A table from a file: its header, its columns, and what the user has said of its rows."""

import os
from array import array
from bisect import bisect_left
from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import compress, islice, repeat
from operator import not_
from pathlib import Path

from ...errors import NoAnswer
from ...table import Table
from .grid import BLANK, GAP, Grid
from .header import find_header, fold, has_names, is_table
from .text_files import read_text
from .values import Unsettled, check_size, distinct_values, quoted, tidy
from .workbooks import read_worksheet, visible_sheets

MAX_BYTES = 50_000_000
File = str | os.PathLike[str] | bytes | bytearray | memoryview


@dataclass(frozen=True)
class Sheet:
    grid: Grid
    sheet_names: list[str]
    header_row: int  # 0 if the file has no header
    skip_rows: Collection[int] = ()
    keep_rows: Collection[int] = ()  # those that are data, whatever they look like
    row_names: bool | None = None  # whether each row starts with a name that has no heading

    @cached_property
    def body(self) -> Sequence[int]:
        """The rows under the header. In a table of one column, a blank row is an empty outcome."""
        lines = self.grid.lines
        numbers = range(self.header_row + 1, len(lines) + 1)
        table = islice(lines, max(self.header_row - 1, 0), None)
        if not any(GAP in line.strip(BLANK) for line in table):
            return numbers
        contents = map(str.lstrip, islice(lines, self.header_row, None), repeat(BLANK))
        blank_rows = compress(numbers, map(not_, contents))
        return without(numbers, list(blank_rows))

    def has_row(self, number: int) -> bool:
        """Is it in the body?"""
        place = bisect_left(self.body, number)
        return number in self.body[place : place + 1]

    @cached_property
    def row_numbers(self) -> Sequence[int]:
        return without(self.body, self.skip_rows)

    @property
    def is_wider_than_its_header(self) -> bool:
        return self.header_row > 0 and self.grid.widest > self.grid.width(self.header_row)

    @cached_property
    def lacks_a_heading(self) -> bool:
        """Has each row one cell more than the header, and a first cell of its own, as in R?"""
        header, rows = self.grid.row(self.header_row), self._first_rows
        if not header or {len(row) for row in rows} != {len(header) + 1}:
            return False
        may_have_a_last_column = self.grid.is_quoted_as_by_r or any(row[-1] for row in rows)
        return may_have_a_last_column and len({row[0] for row in rows}) == len(rows)

    @cached_property
    def has_row_names(self) -> bool | None:
        """None while only the user can say which column lacks its heading."""
        if self.row_names is not None or not self.lacks_a_heading:
            return bool(self.row_names)
        is_from_r = self.grid.is_quoted_as_by_r and all(row[-1] for row in self._first_rows)
        return True if is_from_r else None

    @property
    def _first_rows(self) -> list[list[str]]:
        return [row for number, row in self.grid.top.items() if number > self.header_row]

    @cached_property
    def headings(self) -> list[str]:
        """The header's cells, each above its own column."""
        header = [tidy(name) for name in self.grid.row(self.header_row)]
        if self.has_row_names:
            return ["", *header]
        return [*header, ""] if self.lacks_a_heading else header

    @cached_property
    def columns(self) -> list[str]:
        """The names. Where one is missing or repeated, the column's number is added."""
        names, times = self.headings.copy(), Counter(self.headings)
        if self.grid.widest > len(names):
            lines = islice(self.grid.lines, self.header_row, None)
            width = max((line.rstrip(BLANK).count(GAP) + 1 for line in lines), default=0)
            names += [""] * (width - len(names))
        for position, name in enumerate(names):
            if not name:
                names[position] = f"column {position + 1}"
            elif times[name] > 1:
                names[position] = f"{name} (column {position + 1})"
        return names

    @property
    def columns_with_numbers(self) -> list[str]:
        rows = self._first_rows
        found = {position for row in rows for position, c in enumerate(row) if c[:1].isdigit()}
        return [name for position, name in enumerate(self.columns) if position in found]

    def check_alignment(self) -> None:
        if self.has_row_names is None:
            raise Unsettled(
                f"Row {self.body[0]} ({quoted([self.grid.as_written(self.body[0])])}) has one cell "
                "more than the header, like the others. Which column has no heading?",
                "Pass row_names=True if it is the first, or row_names=False if it is the last.",
            )

    def position(self, column: str) -> int:
        """Where a column is, whatever the letter case and spacing of its name."""
        self.check_alignment()
        if column in self.columns:
            return self.columns.index(column)
        matches = [name for name in self.columns if fold(name) == fold(column)]
        if len(matches) == 1:
            return self.columns.index(matches[0])
        known = f"The columns are {quoted(self.columns, most=50)}. Read {self}."
        if self.grid.separator and len(self.columns) == 1:
            known += ' If spaces or other marks separate the cells, say so: separator=" ".'
        raise NoAnswer(f"No single column is called {quoted([str(column)])}. {known}")

    def cells(self, position: int, rows: Sequence[int]) -> list[str]:
        column = self.grid.column(position)
        return (
            column[rows.start : rows.stop] if isinstance(rows, range) else [column[n] for n in rows]
        )

    def values(self, column: str) -> list[str]:
        """A column's distinct outcomes as first written."""
        _, written = distinct_values(self.cells(self.position(column), self.row_numbers))
        return [cell for cell in written.values() if cell]

    def preview(self, rows: int = 5) -> Table:
        """The first rows, under a caption that says how the file was read."""
        width = len(self.columns)
        padded = {n: self.grid.row(n) + [""] * width for n in self.row_numbers[:rows]}
        body = [[number, *cells[:width]] for number, cells in padded.items()]
        return Table(["row", *self.columns], body, f"Read {self}. Rows: {len(self.row_numbers):,}.")

    def __str__(self) -> str:
        header = f"row {self.header_row} as the" if self.header_row else "no"
        return f"{self.grid.origin}, with {header} header"


def without(rows: Sequence[int], unwanted: Collection[int]) -> Sequence[int]:
    unwanted = set(unwanted)
    return array("i", (row for row in rows if row not in unwanted)) if unwanted else rows


def read_sheet(
    source: File,
    *,
    sheet: str | None = None,
    header_row: int | None = None,
    separator: str | None = None,
    encoding: str | None = None,
    skip_rows: Collection[int] = (),
    keep_rows: Collection[int] = (),
    row_names: bool | None = None,
    expect: Sequence[str] = (),
) -> Sheet:
    """Read a path, or an upload's bytes. Columns to `expect` help to find the header and sheet."""
    data = _load(source)
    names = list(visible_sheets(data))
    if names and sheet not in (None, *names):
        raise NoAnswer(f"No sheet is called {sheet!r}. The sheets are {quoted(names)}.")

    def grids() -> Iterator[Grid]:
        if not names:
            yield read_text(data, separator, encoding)
        yield from (read_worksheet(data, name) for name in names if sheet in (None, name))

    tables = []
    for grid in filter(lambda grid: grid.lines, grids()):
        header = find_header(grid.top, expect) if header_row is None else header_row
        if 0 <= header < len(grid.lines):
            tables.append(Sheet(grid, names, header, skip_rows, keep_rows, row_names))
            if not expect and is_table(grid.top, header):
                return tables[-1]
    if not tables:
        raise NoAnswer("The file is empty, or has no data under its header.")
    fitting = [table for table in tables if expect and has_names(table.columns, expect)]
    if len(fitting) > 1:
        origins = ", ".join(table.grid.origin for table in fitting)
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
