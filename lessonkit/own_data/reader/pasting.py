"""Split pasted text into outcomes."""

import re
from collections.abc import Collection

from .values import KNOWN, MAX_ROWS, NEVER_NAMES, Unsettled, check_size, meaning, quoted

Words = dict[str, list[str]]  # of each distinct field


def split_text(
    text: str, named: Collection[str], separator: str | None, heading: bool | None
) -> list[str]:
    """The outcomes in `text`. Line ends always separate; a `separator` of "" parts letters."""
    separators = max(map(text.count, ",;\t\n "))
    check_size(max(len(text) // 20, separators - 1))  # roughly, before it takes any memory
    lines, known = text.strip().strip("[]").splitlines(), KNOWN.union(named)
    if heading:
        lines = lines[1:]
    if separator is None:
        _ask_about_decimal_commas(text, lines)
    fields = _fields(lines, separator)
    words_of = _words(fields, named)
    words = [word for field in fields for word in words_of[field] or [""]]
    if separator is None and _is_run_together([word for word in words if word], known):
        separator = ""
    if separator == "":
        return list("".join(words)[: MAX_ROWS + 1])
    if heading is None and len(lines) > 1 and fields[0] == lines[0].strip():
        _ask_about_a_heading(fields, words_of, known)
    return words if separator is None and _spaces_separate(fields, words_of, known) else fields


def _fields(lines: list[str], separator: str | None) -> list[str]:
    marks = re.compile(re.escape(separator) if separator else "[,;\t]")
    fields = (field for line in lines for field in marks.split(line.rstrip(",; ")))
    return [field.strip().strip("\"'") for field in fields]


def _words(fields: list[str], named: Collection[str]) -> Words:
    """A phrase that is named stays whole, and so does "not cured"."""
    phrases = [rf"{re.escape(phrase)}(?!\S)" for phrase in named if " " in phrase]
    word = re.compile("|".join([*phrases, r"(?:not )?\S+"]), re.IGNORECASE)
    return {field: word.findall(field) for field in set(fields)}


def _spaces_separate(fields: list[str], words_of: Words, known: set[str]) -> bool:
    """They do in "red blue red" and "H T", but not in a list of phrases such as "on time"."""
    has_repeats = any(len(set(words)) < len(words) for words in words_of.values())
    distinct = set().union(*words_of.values())
    are_plain = all(len(word) == 1 or meaning(word) in known for word in distinct)
    return len(fields) == 1 or has_repeats or are_plain


def _is_run_together(words: list[str], known: set[str]) -> bool:
    """Is each letter an outcome, as in "HTTHH HT"? The 11 in "1 0 11" is a typo."""
    distinct = {word.casefold() for word in set(words)}
    letters = set("".join(distinct))
    has_a_lone_letter = any(len(word) == 1 for word in words[:-1])
    has_a_known_word = not known.isdisjoint(distinct - letters)
    if len(letters) > 2 or has_a_lone_letter or has_a_known_word:
        return False
    has_a_run = bool(letters & known) or any(len(word) > 2 for word in distinct)
    if not has_a_run or not all(map(str.isalnum, letters)):
        return False
    are_numbers = all(re.fullmatch(r"0|[1-9]\d{0,8}", word) for word in distinct)
    if are_numbers and len(words) > 1 and len(words[0]) > 1:
        question = f"Is {words[0]} one outcome, or one for each digit? Say what separates them."
        raise Unsettled(
            question, 'Pass separator=" " for whole numbers, or separator="" for digits.'
        )
    return True


def _ask_about_decimal_commas(text: str, lines: list[str]) -> None:
    with_commas = re.findall(r"(?<![^\s;])[^\s;,]*,[^\s;]*", text) if "," in text else []
    are_decimals = all(re.fullmatch(r"\d,0+", word) for word in with_commas)
    if with_commas and are_decimals and lines != with_commas[:1]:
        question = f"Is {with_commas[0]} one outcome or two? Say what separates the outcomes."
        raise Unsettled(question, r'Pass separator="," or "\n", "\t", ";" or " ".')


def _ask_about_a_heading(fields: list[str], words_of: Words, known: set[str]) -> None:
    """Ask if the first word is strange, or is spelt otherwise below, as "Heads" is by "H"."""
    first, *others = fields
    below = set().union(*(words_of[field] for field in set(others)))
    if not below or not first[:1].isalpha():
        return
    word = words_of[first][0]
    if word in below or len(word) == 1 or meaning(word) in NEVER_NAMES:
        return
    is_respelt = meaning(word) in map(meaning, below) or max(map(len, below)) == 1
    if is_respelt or meaning(word) not in known:
        question = f"Is the first line, {quoted([first])}, a heading or an outcome?"
        raise Unsettled(question, "Pass heading=True or heading=False.")
