"""Split pasted text into outcomes."""

import re
from collections.abc import Collection

from .values import KNOWN, MAX_ROWS, NEVER_NAMES, Unsettled, check_size, meaning, quoted


def split_text(
    text: str, named: Collection[str], separator: str | None, heading: bool | None
) -> list[str]:
    """The outcomes in `text`. Line ends always separate; a `separator` of "" parts letters."""
    check_size(
        max(len(text) // 20, *(text.count(mark) - 1 for mark in ",;\t\n "))
    )  # roughly, first
    lines, known = text.strip().strip("[]").splitlines()[bool(heading) :], KNOWN.union(named)
    with_commas = re.findall(r"(?<![^\s;])[^\s;,]*,[^\s;]*", text) if separator is None else []
    if with_commas[:1] not in ([], lines) and all(re.fullmatch(r"\d,0+", w) for w in with_commas):
        question = f"Is {with_commas[0]} one outcome or two? Say what separates the outcomes."
        raise Unsettled(question, r'Pass separator="," or "\n", "\t", ";" or " ".')
    marks = re.compile(re.escape(separator) if separator else "[,;\t]")
    fields = [f.strip().strip("\"'") for line in lines for f in marks.split(line.rstrip(",; "))]
    phrases = "".join(rf"{re.escape(phrase)}(?!\S)|" for phrase in named if " " in phrase)
    words = {field: re.findall(rf"(?i){phrases}(?:not )?\S+", field) for field in set(fields)}
    outcomes = [word for field in fields for word in words[field] or [""]]
    if not separator and (separator == "" or _is_run_together([*filter(None, outcomes)], known)):
        return list("".join(outcomes)[: MAX_ROWS + 1])
    if heading is None and lines[1:] and any(fields[1:]) and fields[0] == lines[0].strip():
        below = {word for field in set(fields[1:]) for word in words[field]}
        if fields[0][:1].isalpha() and _stands_out(words[fields[0]][0], below, known):
            question = f"Is the first line, {quoted(lines[:1])}, a heading or an outcome?"
            raise Unsettled(question, "Pass heading=True or heading=False.")
    # Spaces separate "red blue red" and "H T", but not a list of phrases such as "on time".
    repeats = any(len(set(each)) < len(each) for each in words.values())
    plain = all(len(word) == 1 or meaning(word) in known for word in set(outcomes))
    return outcomes if not separator and (len(fields) == 1 or repeats or plain) else fields


def _is_run_together(words: list[str], known: set[str]) -> bool:
    """Is each letter an outcome, as in "HTTHH HT"? The 11 in "1 0 11" is a typo."""
    distinct = {word.casefold() for word in set(words)}
    letters = set("".join(distinct))
    if len(letters) > 2 or 1 in map(len, words[:-1]) or (distinct - letters) & known:
        return False
    return all(map(str.isalnum, letters)) and any(letters & known or w[2:] for w in distinct)


def _stands_out(word: str, below: set[str], known: set[str]) -> bool:
    """Is it a strange word, or one spelt otherwise below, as "Heads" is by "heads" or "H"?"""
    if word in below or len(word) == 1 or meaning(word) in NEVER_NAMES:
        return False
    return meaning(word) not in known - set(map(meaning, below)) or max(map(len, below)) == 1
