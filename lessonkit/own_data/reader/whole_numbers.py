"""A count, however a spreadsheet or a person has written it."""

import re
from decimal import Decimal

from .values import Unsettled, tidy

MAX_COUNT = 10**10  # a little above this, a spreadsheet saves rounded numbers: 1.23457E+11
WANTED = f"a whole number from 0 to {MAX_COUNT:,}"
NUMBER = re.compile(r"\+?(\d+([.,]\d*)?|[.,]0+)([eE][-+]?\d{1,3})?")
GROUPED = re.compile(
    r"(?P<whole>[1-9]\d{0,2}(?P<mark>[,. '’])(?:\d{2,3}(?P=mark))*\d{3})"  # 1,234 or 1,23,456
    r"(?P<zeros>(?!(?P=mark))[.,]0+)?"
)


def parse_count(cell: str, thousands: str, is_certain: bool = False) -> int | None:
    """The count in text such as 1234, 1,234, 1 234, 1234.0 or 1.234e3, if there is one.

    Unless the mark between `thousands` is certain, the other mark raises a question.
    """
    text = tidy(cell)
    if grouped := GROUPED.fullmatch(text):
        mark = grouped["mark"]
        digits = grouped["whole"].replace(mark, "")
        may_be_a_decimal = mark in ",." and text.count(mark) == 1 and not grouped["zeros"]
        if mark == thousands or not may_be_a_decimal:
            text = digits
        elif not is_certain:
            question = f"{text} could be {digits} or a decimal. Which mark separates thousands?"
            raise Unsettled(question, f'Pass thousands="{mark}" if it is {digits}.')
    if not NUMBER.fullmatch(text):
        return None
    number = Decimal(text.replace(",", "."))
    return int(number) if number <= MAX_COUNT and number == int(number) else None
