"""How an answer is marked, whatever the exercise. test_answers.py covers the course's own."""

from decimal import Decimal
from fractions import Fraction
from math import e

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from betalib import Beta, Exercise, check, fit_quantiles, hint, solution

LEFT_OVER = 98


@pytest.mark.parametrize(
    "answer",
    [
        3 / 14,
        0.21,
        0.214,
        Fraction(3, 14),
        Decimal("0.2143"),
        np.float32(3 / 14),
        np.array([0.214]),
    ],
)
def test_any_reasonable_form_of_a_number_is_accepted(answer):
    assert check("3.1", answer).correct


@pytest.mark.parametrize(
    ("name", "answer", "advice"),
    [
        ("3.1", 21.4, "percentage"),
        ("3.1", 0.2, "rounded too far"),
        ("3.1", 0.22, "not it"),
        ("3.1", 3 / 3 + 11, "above 1"),
        ("5.2", fit_quantiles({0.1: 0.1, 0.9: 0.35}), "Add .prior"),
        ("3.4", lambda mean, sd: mean(1 - mean), "write the *"),
        ("3.4", lambda mean, sd: sd ^ 2, "never ^"),
        ("4.4", lambda a, b, s, n: (a + s) / (a + b + LEFT_OVER), "uses LEFT_OVER, which is not"),
        ("3.1", (0, 214), "with a point"),
        ("3.1", "3/14", "Leave out any quotes"),
        ("2.3", 104.9, "Close, but"),
        ("2.3", 104, "not it"),
        ("8.2", Beta(14, 9), "rounded too far"),
        ("5.3", (0.687, 0.382), "wrong order"),
        ("5.3", (38.2, 68.7), "percentage"),
        ("4.2", (12, 23), "should be a Beta"),
        ("4.2", Beta(12, 24), "not it"),
        ("4.4", 0.5, "Pass the function itself"),
        ("4.4", lambda *_: None, "return line"),
        (
            "4.4",
            lambda a, b, s, n: (a + s) / (a + b + n) * (n != 30),
            "posterior_mean(8, 3, 4, 30) gave 0",
        ),
        ("4.4", lambda a, b, s, n: 1 / (n - 6), "(0.5, 1.5, 1, 6) stopped with ZeroDivisionError"),
    ],
)
def test_what_went_wrong_is_named(name, answer, advice):
    verdict = check(name, answer)
    assert not verdict.correct and advice in verdict.message


@pytest.mark.parametrize("ask", [check, hint, solution])
def test_an_unknown_name_lists_the_known_ones(ask):
    with pytest.raises(ValueError, match=r"no exercise named '4\.9'.*4\.1, 4\.2"):
        ask("4.9")


def exercise(answer, *mistakes, **options):
    return Exercise(
        "", f"answer = {answer!r}", "", [], [(m, "Known.") for m in mistakes], **options
    )


def test_a_python_hint_is_folded_under_the_last_hint():
    hinted = Exercise("", "answer = 2", "", ["Look.", "Add."], [], python_hint="`1 + 1`")
    fold = "<details><summary>In Python</summary>\n\n`1 + 1`\n\n</details>"
    assert hinted.hints == ["Look.", f"Add.\n\n{fold}"]


@pytest.mark.parametrize(("name", "is_folded"), [("4.1", True), ("4.4", False), ("9.3", False)])
def test_a_solution_folds_its_code_unless_it_needs_python(name, is_folded):
    words, _, code = repr(solution(name)).partition("<details>")
    assert ("```python" in code) == is_folded and ("```python" in words) != is_folded


def test_a_rounding_that_a_mistake_shares_needs_another_figure():
    sd = exercise(0.10502, 0.10825)
    assert "another figure" in sd.mark(0.11).message and not sd.mark(0.11).correct
    assert sd.mark(0.105).correct and sd.mark(0.108).message.endswith("Known.")


def test_certain_is_no_rounding_of_nearly_certain():
    assert not exercise(0.99996).mark(1).correct and exercise(0.99996).mark(0.9999).correct
    assert exercise(1.0).mark(1).correct and exercise(0.0).mark(0).correct


def test_a_near_miss_is_not_called_a_rounding():
    assert "rounded too far" not in exercise((0.3823, 0.6869)).mark((0.3840, 0.6900)).message


def test_a_mistake_of_another_kind_is_recognised():
    assert exercise((2.0, 3.0), 0.4).mark(0.4).message.endswith("Known.")


def test_a_constant_is_not_a_leftover():
    assert "uses e" not in check("4.4", lambda a, b, s, n: e).message


@settings(derandomize=True, deadline=None)
@given(st.floats(1e-6, 1e4), st.floats(1.06, 10), st.sampled_from([-1, 1]))
def test_four_figures_always_pass_and_a_real_miss_never_does(right, factor, way):
    marker = exercise(right)
    typed = float(f"{right:.4g}")
    assert marker.mark(right).correct and not marker.mark(right * factor**way).correct
    assert marker.mark(typed).correct or typed == 1 or right.is_integer()


def test_three_figures_pass_above_a_hundred_too():
    assert exercise(122.45).mark(122).correct and not exercise(122.0).mark(123).correct
