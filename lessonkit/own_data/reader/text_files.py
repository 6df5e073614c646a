"""The grid of a CSV file, or of any text with a separator between its cells."""

import csv
import io
import re
from array import array
from collections.abc import Iterator
from itertools import chain, islice

import chardet

from ...errors import NoAnswer
from .grid import GAP, SAVE_AGAIN, TOP, Grid
from .values import check_size

MAX_COLUMNS = 16_384
# Unicode and the Windows code pages. Offered rarer ones too, chardet misreads more short files.
ENCODINGS = ["ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"]
ENCODINGS += ["gb18030", "big5", *(f"cp{page}" for page in (874, 932, 949, *range(1250, 1258)))]
EXCELS_HINT = re.compile(r'(?i)"?sep=(.)"?[,;\t]*[\r\n]')
IN_QUOTES = re.compile(r'"[^"]*"')
QUOTED_NUMBER = re.compile(r'"[-\d.,]+"')
BYTE_ORDER_MARK = "\ufeff"  # where files were joined, it can start any line


def read_text(data: bytes, separator: str | None, encoding: str | None) -> Grid:
    check_size(max(data.count(b"\n"), data.count(b"\r")) - 1)
    encoding = encoding or _likely_encoding(data)
    lines: list[str] = []
    widths = array("I")
    try:
        top = list(islice(chain.from_iterable(_blocks(data, encoding)), TOP)) or [""]
        hint = EXCELS_HINT.match(top[0])
        separator = separator or (hint[1] if hint else _likely_separator(top))
        text = chain.from_iterable(_blocks(data, encoding, separator))
        rows = csv.reader(text, delimiter=separator, skipinitialspace=True, strict=True)
        for row in rows:
            lines.append(GAP.join(row))
            widths.append(len(row))
    except (UnicodeError, LookupError):
        raise NoAnswer(f"This is neither a workbook nor {encoding} text. {SAVE_AGAIN}") from None
    except csv.Error:
        fault = 'a quotation mark (") out of place, or a vast cell'
        raise NoAnswer(f"Row {len(lines) + 1} has {fault}. Correct that row.") from None
    if hint:
        lines[0], widths[0] = "", 0
    has_line_breaks = rows.line_num > len(lines)
    origin = f"{encoding} text"
    return Grid(lines, widths, origin, separator, _is_quoted_as_by_r(top), has_line_breaks)


def _likely_encoding(data: bytes) -> str:
    found = chardet.detect(data, max_bytes=len(data) + 1, include_encodings=ENCODINGS)
    return found["encoding"] or "ascii"  # what is no text at all then fails to decode


def _blocks(data: bytes, encoding: str, separator: str | None = None) -> Iterator[list[str]]:
    """The lines, many at a time, so that checking them costs little."""
    file = io.TextIOWrapper(io.BytesIO(data), encoding)
    while block := file.readlines(MAX_COLUMNS):  # so only the last line can be longer than that
        if separator:
            check_size(block[-1].count(separator), MAX_COLUMNS, "columns")
        text = "".join(block)
        if GAP in text or BYTE_ORDER_MARK in text:
            block = [line.replace(GAP, "").removeprefix(BYTE_ORDER_MARK) for line in block]
        yield block


def _likely_separator(top: list[str]) -> str:
    """The mark that splits most lines. A tie goes to the one that is rarer inside a cell."""
    unquoted = [IN_QUOTES.sub("", line) for line in top if not line.startswith("#")]
    has_quoted_words = re.match(r'"[^"]*" "', top[0])  # as R writes a table
    marks = "\t;,| " if has_quoted_words else "\t;,|"
    return max(marks, key=lambda mark: sum(mark in line for line in unquoted))


def _is_quoted_as_by_r(top: list[str]) -> bool:
    """R quotes each row's name, even if it is a number, and quotes no other number."""
    lines = [line for line in top if line.strip()]
    return all(line[0] == '"' and not QUOTED_NUMBER.search(line, 1) for line in lines)
