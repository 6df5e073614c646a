"""A small table that shows as HTML in a notebook and as aligned text anywhere else."""

import csv
import io
import re
from collections.abc import Iterable
from html import escape

MONTH = "jan(uary)?|feb(ruary)?|mar(ch)?|apr(il)?|may|june?|july?|aug(ust)?"
MONTH += "|sep(t|tember)?|oct(ober)?|nov(ember)?|dec(ember)?"
# What a spreadsheet would not leave as text
CONVERTED = re.compile(
    rf"""[\t\r] | \s*[-+=@'＝＋－＠]                 # a formula, or the guard itself
    | (?=.*\d) ([\W\d] | (?<=\d)[et](?=[-+\d]) | [ap]m | {MONTH})+ $  # a number, date or time
    | (true | false | \#n/a | \#[\w/]+[!?]) $       # a truth value, or an error
    """,
    re.IGNORECASE | re.VERBOSE,
)


class Table:
    """Rows of already formatted cells under a header. The first cell of a row names the row."""

    def __init__(
        self, header: Iterable[object], rows: Iterable[Iterable[object]], caption: str = ""
    ) -> None:
        self.header = [str(cell) for cell in header]
        self.rows = [[str(cell) for cell in row] for row in rows]
        self.caption = caption
        for row in self.rows:
            if len(row) != len(self.header):
                raise ValueError(f"The header has {len(self.header)} cells, unlike the row {row}.")

    def __repr__(self) -> str:
        rows = [self.header, *self.rows]
        widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
        lines = ["  ".join(map(str.rjust, row, widths)) for row in rows]
        return "\n".join([self.caption, *lines] if self.caption else lines)

    def as_csv(self) -> str:
        """An apostrophe goes before any row's name that a spreadsheet would run or convert."""
        rows = [[f"'{name}" if CONVERTED.match(name) else name, *rest] for name, *rest in self.rows]
        file = io.StringIO()
        csv.writer(file, quoting=csv.QUOTE_ALL).writerows([self.header, *rows])
        return file.getvalue()

    def _repr_html_(self) -> str:
        head = "".join(f'<th scope="col">{as_text(cell)}</th>' for cell in self.header)
        body = "".join(
            f'<tr><th scope="row">{as_text(name)}</th>'
            + "".join(f"<td>{as_text(cell)}</td>" for cell in cells)
            + "</tr>"
            for name, *cells in self.rows
        )
        caption = f"<p>{as_text(self.caption)}</p>" if self.caption else ""
        return f"{caption}<table><thead><tr>{head}</tr></thead><tbody>{body}</tbody></table>"


def as_text(text: str) -> str:
    """HTML that shows `text` as typed: no tags, and no $…$ for MathJax to typeset."""
    return "".join(
        f"<span>{piece}</span>" if piece in "$\\" else piece for piece in escape(text, quote=False)
    )
