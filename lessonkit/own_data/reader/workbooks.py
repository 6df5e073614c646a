"""The grid of a sheet in an xlsx workbook."""

import io
import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import IO, NamedTuple
from xml.etree.ElementTree import Element, fromstring
from zipfile import BadZipFile, ZipFile

from python_calamine import CellError, load_workbook

from ...errors import NoAnswer
from .grid import GAP, SAVE_AGAIN, Grid, Merged
from .values import as_cell, check_size

MAX_UNPACKED_BYTES, MAX_CELLS = 300_000_000, 3_000_000
ZIP_ARCHIVE, OLD_WORKBOOK = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"  # how such files start
UNCALCULATED = "=?"  # stands for a formula with no saved value

# A filled cell in a sheet's XML, and one that has a formula
CELL = rb'<(?:\w+:)?c\b[^>]*? r="([A-Z]+)(\d+)"([^>]*)(?<!/)>'
FORMULA = re.compile(CELL + rb"<f\b[^>]*>([^<]*)(?:</f>)?(?:<v ?/>|<v>([^<]*)</v>)?</c>")


class Formula(NamedTuple):
    letters: str
    row: int
    text: str
    is_calculated: bool

    def draws_on_its_column(self) -> bool:
        """As in SUM(B2:B9), B2+B3 or SUBTOTAL(109,[sold]) in column B; not as in SUM(B2:F2)."""
        on_this_sheet = re.sub(r"![$\w:]+", "", self.text)
        rows = re.findall(rf"(?<![A-Z]){self.letters}\$?(\d+)", on_this_sheet)
        return len(set(rows)) > 1 or bool(re.match(r"SUBTOTAL\(\d+,\w*\[", self.text))


def visible_sheets(data: bytes) -> dict[str, str]:
    """Each sheet's name, and its part of the archive. A text file has none."""
    if not data.startswith((ZIP_ARCHIVE, OLD_WORKBOOK)):
        return {}
    with _opened(data) as archive:
        links = fromstring(archive.read("xl/_rels/workbook.xml.rels"))
        parts = {link.get("Id"): re.sub("^(/xl/)?", "xl/", link.attrib["Target"]) for link in links}
        sheets = fromstring(archive.read("xl/workbook.xml")).iterfind(".//{*}sheet")
        visible = [sheet for sheet in sheets if sheet.get("state", "visible") == "visible"]
        return {sheet.attrib["name"]: parts[_link_of(sheet)] for sheet in visible}


def read_worksheet(data: bytes, name: str) -> Grid:
    with _opened(data) as archive, archive.open(visible_sheets(data)[name]) as xml:
        # Some programs save 0 for every formula, and ask the spreadsheet to calculate them.
        has_stand_ins = b"fullCalcOnLoad" in archive.read("xl/workbook.xml")
        formulas = list(_formulas(xml, has_stand_ins))
        if archive.testzip():  # the sizes are only what the archive says of itself
            raise BadZipFile
        sheet = load_workbook(io.BytesIO(data)).get_sheet_by_name(name, load_merged_cells=True)
        rows: list = sheet.to_python(skip_empty_area=False, preserve_errors=True)
        for formula in formulas:
            if not formula.is_calculated:  # calamine takes it for an empty cell
                _put(rows, formula.row, _column_number(formula.letters), UNCALCULATED)
        ranges = sheet.merged_cell_ranges or []
        return Grid(
            [GAP.join(map(_as_text, row)) for row in rows],
            [len(row) for row in rows],
            f"sheet {name!r}",
            merged=[Merged(range(top + 1, end + 2), left) for (top, left), (end, _) in ranges],
            summing_rows={formula.row for formula in formulas if formula.draws_on_its_column()},
        )


@contextmanager
def _opened(data: bytes) -> Iterator[ZipFile]:
    try:
        with ZipFile(io.BytesIO(data)) as archive:
            unpacked = sum(part.file_size for part in archive.infolist())
            check_size(unpacked, MAX_UNPACKED_BYTES, "bytes once unpacked")
            yield archive
    except NoAnswer:
        raise
    except Exception as error:  # a damaged archive fails in many ways
        raise NoAnswer(f"The file is damaged, or is not an xlsx workbook. {SAVE_AGAIN}") from error


def _formulas(xml: IO[bytes], has_stand_ins: bool) -> Iterator[Formula]:
    """A sheet's formulas. Refuses a vast sheet, as calamine would make room for every cell."""
    width, chunk = 0, b""
    while more := xml.read(2**22):
        chunk = chunk[-10_000:] + more  # a cell may lie across two reads
        if cells := re.findall(CELL, chunk):
            columns = {letters for letters, _, _ in cells}
            width = max(width, *(_column_number(letters.decode()) for letters in columns))
            _, last_row, _ = cells[-1]
            check_size(int(last_row) * width, MAX_CELLS, "cells, with empty ones")
        for letters, row, kind, text, value in FORMULA.findall(chunk) if b"<f" in chunk else ():
            has_value = value != b"" and not (has_stand_ins and value == b"0")
            gives_text = b't="str"' in kind  # which may well be empty
            yield Formula(
                letters.decode(), int(row), text.decode("latin-1"), has_value or gives_text
            )


def _link_of(sheet: Element) -> str:
    return next(value for key, value in sheet.items() if key.endswith("}id"))


def _column_number(letters: str) -> int:
    """A is 1, and AA is 27."""
    number = 0
    for letter in letters:
        number = 26 * number + ord(letter) - ord("A") + 1
    return number


def _put(rows: list[list], row: int, column: int, value: str) -> None:
    rows += [[] for _ in range(row - len(rows))]
    cells = rows[row - 1]
    cells += [""] * (column - len(cells))
    cells[column - 1] = value


def _as_text(value: object) -> str:
    return value.value if isinstance(value, CellError) else as_cell(value)
