"""Locking, skipping and remembering a guess. test_answers.py covers the course's questions."""

import pytest
from showing import showing

from betalib import predict
from lessonkit.progress import progress
from lessonkit.questions.predictions import PREDICTIONS, presenting

pytestmark = pytest.mark.filterwarnings("error")


@pytest.fixture(autouse=True)
def new_learner():
    progress.cache_clear()
    yield
    presenting(False)
    progress.cache_clear()


def asked(name):
    with showing() as shown:
        predict(name)
    return shown[0], shown.widgets[0]


def lock(name, guess):
    _, quiz = asked(name)
    quiz.control.value = guess
    quiz.button.click()
    return quiz


def settled(quiz):
    return "betalib-settled" in quiz._dom_classes


def test_a_choice_must_be_made_before_it_is_locked():
    _, quiz = asked("1a")
    assert quiz.button.disabled and not settled(quiz)
    quiz.control.value = "Coin C"
    assert not quiz.button.disabled and quiz.view.caption == quiz.question.scene


@pytest.mark.parametrize(("name", "guess"), [("1a", "Coin C"), ("1b", 0.5), ("1b", 0.0)])
def test_a_locked_guess_comes_back_but_is_never_stored(name, guess):
    unanswered, _ = asked(name)
    reply = lock(name, guess).view.caption
    stored, quiz = asked(name)
    assert quiz.view.caption == reply == PREDICTIONS.find(name).respond(guess)
    assert quiz.control.value == guess and quiz.control.disabled and settled(quiz)
    for kind in "text/html", "text/plain", "image/png":
        assert stored[kind] == unanswered[kind]


def test_it_can_be_asked_again():
    quiz = lock("1a", "Coin C")
    quiz.again.click()
    for each in quiz, asked("1a")[1]:
        assert each.view.caption == each.question.scene and each.control.value is None
        assert not settled(each) and not each.control.disabled


def test_skipping_lifts_the_veil_and_leaves_the_question_open():
    asked("1b")[1].skip.click()
    _, quiz = asked("1b")
    assert settled(quiz) and not quiz.control.disabled
    assert quiz.view.caption == quiz.question.scene


def test_slides_ask_afresh_and_leave_the_teachers_guess():
    quiz = lock("1a", "Coin C")
    presenting(True)
    assert not settled(quiz) and not settled(asked("1a")[1])
    lock("1a", "Coin B")
    presenting(False)
    assert settled(quiz) and quiz.control.value == "Coin C"


@pytest.mark.parametrize("guess", ["Coin Z", 7, [], None])
@pytest.mark.parametrize("name", ["1a", "1b"])
def test_a_guess_that_no_longer_fits_is_forgotten(name, guess):
    progress().write(f"guess-{name}", {"question": PREDICTIONS.find(name).question, "guess": guess})
    assert not settled(asked(name)[1])


def test_a_far_guess_is_told_its_direction():
    question = PREDICTIONS.find("3a")
    assert question.respond(0.05).endswith(question.too_low)
    assert question.respond(0.99).endswith(question.too_high)


def test_an_unknown_name_lists_the_known_ones():
    with pytest.raises(ValueError, match="4a, 4b"):
        predict("4z")
