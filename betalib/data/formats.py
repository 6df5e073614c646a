"""The rows of a text file or of an xlsx sheet, each as one line with NUL between its cells."""

import csv
import io
import re
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice
from xml.etree.ElementTree import fromstring
from zipfile import ZipFile

import chardet
from python_calamine import CellError, load_workbook

from ..errors import NoAnswer
from .header import TOP
from .values import as_cell, check_size

MAX_COLUMNS, MAX_UNPACKED_BYTES, MAX_WORKBOOK_CELLS = 16_384, 300_000_000, 3_000_000
SAVE_AGAIN = "Open it in a spreadsheet and save it as CSV UTF-8 or as xlsx, with no password."
# Unicode and the Windows code pages. Offered rarer ones too, chardet misreads more short files.
ENCODINGS = ["ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"]
ENCODINGS += ["gb18030", "big5", *(f"cp{page}" for page in (874, 932, 949, *range(1250, 1258)))]
CELL = rb'<(?:\w+:)?c\b[^>]*? r="([A-Z]+)(\d+)"[^>]*(?<!/)>'  # in a sheet's XML, if it is filled
FORMULA = CELL + rb'(?<!t="str">)<f\b[^<]*(?:</f>)?(?:<v ?/>|<v>%s</v>)?</c>'  # with no value
UNCALCULATED = "=?"  # stands for such a formula

Contents = tuple[list[str], str, str, list[tuple[int, int, int]]]  # a Sheet's first four fields


def read_text(data: bytes, separator: str | None, encoding: str | None) -> Contents:
    check_size(max(data.count(b"\n"), data.count(b"\r")) - 1)
    found = chardet.detect(data, max_bytes=len(data) + 1, include_encodings=ENCODINGS)
    encoding = encoding or found["encoding"] or "ascii"  # what is no text at all fails below

    def text() -> Iterator[str]:
        for line in io.TextIOWrapper(io.BytesIO(data), encoding):
            check_size(line.count(separator) if separator else 0, MAX_COLUMNS, "columns")
            yield line.replace("\0", "").removeprefix("\ufeff")

    def rows_split(mark: str) -> int:
        rows = csv.reader((line[:600] for line in islice(text(), TOP)), delimiter=mark)
        return sum(len(row) > 1 and row[0][:1] != "#" for row in rows)

    lines: list[str] = []
    try:
        start = next(text(), "")
        hint = re.match(r'(?i)"?sep=(.)"?[,;\t]*[\r\n]', start)  # Excel's
        marks = "\t;,| " if re.match(r'"[^"]*" "', start) else "\t;,|"  # a tie goes to the earlier
        separator = separator or (hint[1] if hint else max(marks, key=rows_split))
        for row in csv.reader(text(), delimiter=separator, skipinitialspace=True, strict=True):
            lines.append("\0".join(map(str.strip, row)))
    except (UnicodeError, LookupError):
        raise NoAnswer(f"This is neither a workbook nor {encoding} text. {SAVE_AGAIN}") from None
    except csv.Error:
        fault = 'a quotation mark (") out of place, or a vast cell'
        raise NoAnswer(f"Row {len(lines) + 1} has {fault}. Correct that row.") from None
    if hint or (lines and _has_row_names(lines, start.startswith('"'))):
        lines[0] = "" if hint else f"\0{lines[0]}"
    return lines, f"{encoding} text", separator, []


def _has_row_names(lines: list[str], is_quoted: bool) -> bool:
    """R gives each row a name or number of its own, and leaves that column out of the header."""
    rows = [line.split("\0") for line in lines[1:TOP] if line]
    numbered = all(row[0] == str(n) for n, row in enumerate(rows, 1)) and any(r[-1] for r in rows)
    one_more = {len(row) for row in rows} == {lines[0].count("\0") + 2}
    return one_more and len({row[0] for row in rows}) == len(rows) and (is_quoted or numbered)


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


def visible_sheets(data: bytes) -> dict[str, str]:
    """Each sheet's name, and its part of the archive. A text file has none."""
    if not data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):  # a zip archive, or an old .xls
        return {}
    with _opened(data) as archive:
        links = fromstring(archive.read("xl/_rels/workbook.xml.rels"))
        parts = {link.get("Id"): re.sub("^(/xl/)?", "xl/", link.attrib["Target"]) for link in links}
        return {
            sheet.attrib["name"]: parts[next(v for k, v in sheet.items() if k.endswith("}id"))]
            for sheet in fromstring(archive.read("xl/workbook.xml")).iterfind(".//{*}sheet")
            if sheet.get("state", "visible") == "visible"
        }


def read_worksheet(data: bytes, name: str) -> Contents:
    """calamine makes room for every empty cell, and takes a bare formula for one: so look first."""
    with _opened(data) as archive, archive.open(visible_sheets(data)[name]) as part:
        zero = b"0?" if b"fullCalcOnLoad" in archive.read("xl/workbook.xml") else b""  # a stand-in
        width, formulas, chunk = 0, list[tuple[bytes, bytes]](), b""
        while more := part.read(2**22):
            chunk = chunk[-10_000:] + more
            cells = re.findall(CELL, chunk) or [(b"A", 0)]
            width = max(width, *map(_column_number, {letters for letters, _ in cells}))
            check_size(int(cells[-1][1]) * width, MAX_WORKBOOK_CELLS, "cells, with empty ones")
            formulas += re.findall(FORMULA % zero, chunk) if b"<f" in chunk else []
        if archive.testzip():  # the sizes are only what the archive says of itself
            raise ValueError
        sheet = load_workbook(io.BytesIO(data)).get_sheet_by_name(name, load_merged_cells=True)
        grid: list = sheet.to_python(skip_empty_area=False, preserve_errors=True)
        for letters, number in formulas:
            grid += [[] for _ in range(int(number) - len(grid))]
            row = grid[int(number) - 1]
            row += [""] * (width - len(row))
            row[_column_number(letters) - 1] = UNCALCULATED
        lines = [
            "\0".join(c.value if isinstance(c, CellError) else as_cell(c) for c in row)
            for row in grid
        ]
        merged = [(top + 1, end + 1, left) for (top, left), (end, _) in sheet.merged_cell_ranges]
        return lines, f"sheet {name!r}", "", merged


def _column_number(letters: bytes) -> int:
    return sum((letter - 64) * 26**i for i, letter in enumerate(reversed(letters)))
