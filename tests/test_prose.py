"""Holds the numbers in the lessons' prose to computed ones.

A decimal, a percentage or a number above 99 in a Markdown cell needs no more if its section's
visible code or stored output has it, suitably rounded, and has no number that differs from it only
in the last digit. Every other one is listed in tests/lessons, with how often it occurs, as in
"0.5*3": in COMPUTED with a value worked out without betalib, or in GIVEN if it is data or a
setting. So a changed last digit always alters the list.
"""

import re
from collections import Counter

from course_facts import cells, every_lesson, facts

from lessonkit.questions.exercises import EXERCISES

NUMBER = re.compile(r"(?<![\w.])\d+(?:[,_]\d{3})*(?:\.\d+)?%?")
NOT_A_QUANTITY = re.compile(r'\]\(.*?\)|([Ee]xercise|section) [\d.]+|"\d+\.\d"')


def value_of(text):
    return float(re.sub("[,_%]", "", text)) / (100 if text.endswith("%") else 1)


def agrees(text, value):
    places = len(text.rstrip("%").partition(".")[2]) + 2 * text.endswith("%")
    return abs(value_of(text) - abs(value)) <= 0.5000001 * 10**-places


def other_last_digits(text):
    place = len(text.rstrip("%")) - 1
    return {text[:place] + digit + text[place + 1 :] for digit in "0123456789"} - {text}


def sections(lesson):
    """The numbers quoted in each section, and the values in its code and outputs."""
    found = []
    for cell in cells(lesson):
        if not found or (cell.cell_type == "markdown" and cell.source.startswith("## ")):
            found.append(([], []))
        quoted, values = found[-1]
        if cell.cell_type == "markdown":
            numbers = NUMBER.findall(NOT_A_QUANTITY.sub("", cell.source))
            quoted += [text for text in numbers if not re.fullmatch(r"\d\d?", text)]
        else:
            folded = cell.metadata.get("jupyter", {}).get("source_hidden")  # full of stray numbers
            texts = [out.get("text") or out.data["text/plain"] for out in cell.outputs]
            texts += [EXERCISES.find(n).code for n in re.findall(r'check\("(.+?)"', cell.source)]
            values += map(
                value_of, NUMBER.findall("\n".join([*texts, "" if folded else cell.source]))
            )
    return found


def needs_listing(text, values):
    def printed(number):
        return any(agrees(number, value) for value in values)

    return not printed(text) or any(map(printed, other_last_digits(text)))


def listed(lesson):
    counts = Counter()
    for entry in [*facts(lesson)["GIVEN"].split(), *facts(lesson)["COMPUTED"]]:
        text, _, times = entry.partition("*")
        counts[text] += int(times or 1)
    return counts


def spelt(counts):
    return " ".join(text if times == 1 else f"{text}*{times}" for text, times in counts.items())


@every_lesson
def test_every_quoted_number_is_accounted_for(lesson):
    needed = Counter(
        text
        for quoted, values in sections(lesson)
        for text in quoted
        if needs_listing(text, values)
    )
    missing, stale = needed - listed(lesson), listed(lesson) - needed
    assert not missing and not stale, f"To list: {spelt(missing)}\nTo take off: {spelt(stale)}"
    for entry, value in facts(lesson)["COMPUTED"].items():
        assert agrees(entry.partition("*")[0], value), f"{entry} should be {value}"
