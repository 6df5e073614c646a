"""Holds the numbers in the lessons' prose to computed ones.

A decimal, a percentage or a number above 99 in a Markdown cell must be one of
- a number in the code or stored output of its own section, suitably rounded (nbval checks those),
- a number that passed earlier in the lesson,
- a value that quoted.py works out without betalib, or lists as given.
"""

import re

import nbformat
import pytest
from quoted import COMPUTED, GIVEN

from betalib.course import lessons
from betalib.interaction.exercises import EXERCISES

NUMBER = re.compile(r"(?<![\w.])\d+(?:[,_]\d{3})*(?:\.\d+)?%?")
NOT_A_QUANTITY = re.compile(r'\]\(.*?\)|(Exercise|section) [\d.]+|"\d+\.\d"')


def value_of(text):
    return float(re.sub("[,_%]", "", text)) / (100 if text.endswith("%") else 1)


def agrees(text, value):
    places = len(text.rstrip("%").partition(".")[2]) + 2 * text.endswith("%")
    return abs(value_of(text) - value) <= 0.5000001 * 10**-places


def sections(cells):
    """Each section's prose, and the text of its code and outputs."""
    found = []
    for cell in cells:
        if not found or (cell.cell_type == "markdown" and cell.source.startswith("## ")):
            found.append(["", ""])
        if cell.cell_type == "markdown":
            found[-1][0] += f"\n{cell.source}"
        else:
            folded = cell.metadata.get("jupyter", {}).get("source_hidden")  # full of stray numbers
            outputs = [out.get("text") or out.data["text/plain"] for out in cell.outputs]
            solved = [
                EXERCISES.find(name).code for name in re.findall(r'check\("(.+?)"', cell.source)
            ]
            found[-1][1] += "\n".join(["", "" if folded else cell.source, *outputs, *solved])
    return found


def unsupported(cells, number):
    computed = COMPUTED.get(number, {})
    passed, strays = {*GIVEN.get(number, "").split(), *computed}, []
    for prose, code in sections(cells):
        values = [value_of(text) for text in NUMBER.findall(code)]
        for text in NUMBER.findall(NOT_A_QUANTITY.sub("", prose)):
            if text in passed or re.fullmatch(r"\d\d?", text):
                continue
            if any(agrees(text, value) for value in values):
                passed.add(text)
            else:
                strays.append(text)
    return strays


@pytest.mark.parametrize("lesson", lessons(), ids=lambda path: path.name[:2])
def test_every_quoted_number_is_accounted_for(lesson):
    cells, number = nbformat.read(lesson, 4).cells, int(lesson.name[:2])
    assert unsupported(cells, number) == []
    quoted = NUMBER.findall("\n".join(prose for prose, _ in sections(cells)))
    for text, value in COMPUTED.get(number, {}).items():
        assert text in quoted and agrees(text, value), f"{text} should be {value}"


def test_a_stale_number_is_caught():
    cells = nbformat.read(lessons()[0], 4).cells
    for cell in cells:
        cell.source = cell.source.replace("probability 0.891", "probability 0.892")
    assert unsupported(cells, 1) == ["0.892"]
