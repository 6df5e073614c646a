import itertools

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from betalib import Counts, NoAnswer, count_outcomes

PAIRS = ["Heads TAILS", "h T", "1 0", "1.0 0.0", "YES no", "True FALSE", "success Failure"]


@settings(derandomize=True, deadline=None)
@given(
    st.lists(st.booleans()),
    st.sampled_from(PAIRS),
    st.sampled_from([" ", ",", ", ", ";", "\t", "\n", "\r\n", "\r", ",\n", "\u00a0"]),
)
def test_every_known_pair_with_every_separator(tosses, pair, separator):
    success, failure = pair.split()
    text = separator.join(success if toss else failure for toss in tosses)
    assert count_outcomes(text) == Counts(tosses.count(True), tosses.count(False))


@pytest.mark.parametrize(
    ("outcomes", "success", "expected"),
    [
        ("H T t h heads", None, (3, 2, 0)),
        ("HTTHH", None, (3, 2, 0)),
        ("HTTHH htt\r\n\r\nH", None, (5, 4, 0)),
        ("01101", None, (3, 2, 0)),
        ("1,0,1,", None, (2, 1, 0)),
        ("1,0,,1", None, (2, 1, 1)),
        ("['H', 'T', 'T']", None, (1, 2, 0)),
        ("H T T\nH T", None, (2, 3, 0)),
        ("yes\r\n\r\nno\r\n \r\nyes\r\n", None, (2, 1, 2)),
        ("1.000e+00\n0.000e+00\n１", None, (2, 1, 0)),
        ("H T T", "tails", (2, 1, 0)),
        ("HTT", "tails", (2, 1, 0)),
        ("T F T", "T", (2, 1, 0)),
        ("WLLLW", "w", (2, 3, 0)),
        ("HH TT HH", "HH", (2, 1, 0)),
        ("Won lost won", "WON", (2, 1, 0)),
        ("lost lost", "won", (0, 2, 0)),
        ("no no", "yes", (0, 2, 0)),
        ("cured\nnot cured\nnot  cured", "cured", (1, 2, 0)),
        ("not cured, not cured", "cured", (0, 2, 0)),
        ("re\u0301ussi raté réussi", "réussi", (2, 1, 0)),
        ([True, False, None, True], None, (2, 1, 1)),
        (np.array([1.0, 0.0, np.nan, 0.0]), None, (1, 2, 1)),
        (np.array([1.0, np.nan], dtype=np.float32), None, (1, 0, 1)),
        (np.array([True, False, False]), None, (1, 2, 0)),
        (iter([1, 0, 0]), 0, (2, 1, 0)),
        ([2, 1, 2.0], 2, (2, 1, 0)),
    ],
)
def test_what_people_paste_and_pass(outcomes, success, expected):
    assert count_outcomes(outcomes, success) == Counts(*expected)


@pytest.mark.parametrize(
    ("outcomes", "success", "message"),
    [
        ("H T X H", None, "Outcome 3 is 'X'. Sort 'X' as success, failure or left out"),
        ("HTTXH", None, "is 'HTTXH'"),
        ("\nyes\n\nyse\nno", None, "Outcome 3 is 'yse'"),
        ("1 0 11 0", None, "Outcome 3 is '11'"),
        ("yes no 1", None, "Outcome 3 is '1'"),
        ("red blue", None, "Sort 'red', 'blue'"),
        ("1 2 3 1 1", None, "Sort '1', '2', '3'"),
        ("won lsot lost lost", "won", "Outcome 2 is 'lsot'"),
        ("won lost", "win", "Sort 'won', 'lost'"),
        ("true true", "yes", "Sort 'true'"),
        ("1,0\n0,0\n1,0", None, "one outcome or two"),
        ([1, 0, 0.5], None, "Outcome 3 is '0.5'"),
    ],
)
def test_nothing_is_guessed(outcomes, success, message):
    with pytest.raises(NoAnswer, match=message):
        count_outcomes(outcomes, success)


@pytest.mark.parametrize("outcomes", [None, 7, b"HT", {"H": 3, "T": 2}])
def test_wrong_types(outcomes):
    with pytest.raises(TypeError):
        count_outcomes(outcomes)


def test_too_many_outcomes():
    for outcomes in ["H" * 2_000_001, "H," * 3_000_000, itertools.repeat("H")]:
        with pytest.raises(NoAnswer, match="2,000,000"):
            count_outcomes(outcomes)


def test_counts_say_what_was_counted():
    counts = count_outcomes("Won,lost,,LOST", success="won")
    assert (counts.trials, counts.success_label, counts.failure_label) == (3, "Won", "lost")
    assert str(counts) == (
        "1 success (Won) and 2 failures (lost) in 3 trials; 1 empty outcome left out"
    )


@pytest.mark.parametrize(
    ("outcomes", "success", "message"),
    [
        ("won won won", "wno", "Sort 'won'"),
        ("alive alive", "alvie", "Sort 'alive'"),
        ("result\nlate\nlate", "late", "'result', a heading or an outcome"),
        ("result\nwon\nlost\nwon", "won", "'result', a heading or an outcome"),
        ("well well unknown", "well", "Outcome 3 is 'unknown'"),
    ],
)
def test_a_slip_is_not_counted_as_the_failure(outcomes, success, message):
    with pytest.raises(NoAnswer, match=message):
        count_outcomes(outcomes, success)
