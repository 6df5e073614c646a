"""A practice session, as a learner uses it. test_answers.py covers the course's drills."""

import numpy as np
import pytest
from showing import showing
from typed_numbers import NOT_NUMBERS, NUMBERS, random_arithmetic

from betalib import NoAnswer, Problem, practice
from lessonkit.progress import progress
from lessonkit.questions.arithmetic import number_in
from lessonkit.questions.catalogue import lesson_of
from lessonkit.questions.marking import numbers_in
from lessonkit.questions.practice import DRILLS, Drill, Session


@pytest.fixture(autouse=True)
def new_learner():
    progress.cache_clear()
    yield
    progress.cache_clear()


def session(lesson):
    return Session(lesson, np.random.default_rng(1))


def answer(session, values):
    for box, number in zip(session.row.children, numbers_in(values), strict=True):
        box.value = f"{number:.6g}"


def test_a_mistake_is_named_and_the_right_answer_shows_the_working():
    asking = session(4)
    for _ in range(6):
        mistake, message = asking.problem.wrong[0]
        answer(asking, mistake)
        assert "✗" in asking.verdict.value and not asking.worked.markdown
        assert asking.problem.look_up(numbers_in(mistake)).message.endswith(message)
        answer(asking, asking.problem.right)
        assert "✓" in asking.verdict.value and asking.problem.reasoning in asking.worked.markdown
        asking.ask()
        assert not asking.verdict.value and not any(box.value for box in asking.row.children)
    assert set(asking.asked) == set(DRILLS.of_lesson(4))


def test_it_mixes_the_lessons_started_and_brings_back_what_was_missed():
    for record in "started-02", "solved-4.1", "opened-12", "place":
        progress().write(record, {})
    first = session(None)
    missed = first.drill.name
    first.give_up()
    second = session(None)
    assert second.drill.name == missed
    for _ in range(12):
        answer(second, second.problem.right)
        second.ask()
    assert set(map(lesson_of, second.asked)) == {2, 4} and second.asked.count(missed) <= 3


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ((12, 99), "Look again at “β”. The rest is right. That is not it."),
        ((99, 23), "Look again at “α”. The rest is right. That is not it."),
        ((12, 32), "Look again at “β”. The rest is right. Failures, not trials."),
        ((23, 12), "Look again at “α” and “β”. Those are the right numbers, in the wrong order."),
        ((12, 23), "Compare your method with the solution."),
    ],
)
def test_it_says_which_box_is_wrong(typed, message):
    code, mistakes = "answer = 12, 23", [((12, 32), "Failures, not trials.")]
    problem = Problem(question="", code=code, reasoning="", mistakes=mistakes, labels=["α", "β"])
    assert problem.look_up(typed).message == message


def test_the_stored_output_is_always_the_same():
    with showing() as shown:
        practice(4)
        practice(4)
    assert shown[0]["text/html"] == shown[1]["text/html"]


@pytest.mark.parametrize("lesson", [0, 99, "four", 4.5])
def test_an_unknown_lesson_is_named(lesson):
    with pytest.raises(ValueError, match="There is for 1, 2"):
        practice(lesson)


def test_numbers_and_arithmetic_as_people_type_them():
    for text, value in [*NUMBERS.items(), *random_arithmetic(300)]:
        assert number_in(text) == pytest.approx(value, rel=1e-9), text


@pytest.mark.parametrize("text", NOT_NUMBERS, ids=lambda text: ascii(text[:20]))
def test_anything_else_is_asked_for_again(text):
    with pytest.raises(NoAnswer, match="Type a number or some arithmetic"):
        number_in(text)


def test_a_verdict_does_not_outlast_its_answer():
    asking = session(4)
    answer(asking, asking.problem.right)
    assert "✓" in asking.verdict.value
    asking.row.children[0].value = ""
    assert asking.verdict.value == ""


def test_numbers_at_which_a_mistake_would_pass_are_never_asked():
    def square(x):
        return Problem(question="", code=f"answer = {x}**2", reasoning="", mistakes=[(2 * x, "")])

    rng = np.random.default_rng(1)
    assert {Drill("", square, {"x": [2, 3]}).pose(rng)[0]["x"] for _ in range(20)} == {3}
    with pytest.raises(ValueError, match="no numbers"):
        Drill("", square, {"x": [2]}).pose(rng)
