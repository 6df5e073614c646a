import math

import pytest
from scipy import optimize, stats
from showing import showing

from betalib import predict
from betalib.interaction.predictions import PREDICTIONS, Choice, Estimate

pytestmark = pytest.mark.filterwarnings("error")
ALL = PREDICTIONS.all()
TRAINS = optimize.fsolve(lambda z: stats.beta.ppf([0.05, 0.95], *z) - [0.6, 0.95], [10, 2])

INDEPENDENT = {
    "1b": 0.2,
    "3a": 0.75,
    "3c": math.sqrt(0.21 / 81),
    "4b": 20 / 52,
    "4c": stats.beta.std(2, 10),
    "5a": stats.beta.ppf(1e-5, 109.918, 19.671),
    "6a": stats.betabinom.sf(9, 20, 3, 9),
    "6b": stats.binom.cdf(3, 20, 0.2),  # only 0 to 3 heads give an interval that reaches 0.2
    "7b": stats.beta(21, 81).expect(stats.beta(13, 89).cdf),
    "8a": 1.685 / 6,
    "8b": stats.binom.rvs(45, 0.265, size=(200_000, 18), random_state=1).max(axis=1).mean() / 45,
    "10a": stats.betabinom.ppf(0.01, 40, *TRAINS) - 1,
}


def asked(name):
    with showing() as shown:
        predict(name)
    return shown[0], shown.widgets[0]


def guesses_and_responses(question):
    if isinstance(question, Choice):
        return list(question.options.items())
    return [(question.truth, question.close), *question.traps.items()]


@pytest.mark.parametrize("name", ALL)
def test_each_guess_gets_its_own_response_beside_the_truth(name):
    question = ALL[name]
    for guess, response in guesses_and_responses(question):
        _, quiz = asked(name)
        unanswered = quiz.view.value
        quiz.control.value = guess
        guessed = quiz.view.value
        assert guessed != unanswered and quiz.view.caption == question.scene
        quiz.button.click()
        assert quiz.view.error is None and quiz.view.caption.endswith(response)
        assert quiz.view.value.split('"')[1] != guessed.split('"')[1], "the picture must change"
        assert quiz.control.disabled and quiz.control.value == guess


@pytest.mark.parametrize("name", ALL)
def test_the_stored_question_gives_nothing_away(name):
    question, (stored, quiz) = ALL[name], asked(name)
    for _, response in guesses_and_responses(question):
        assert response[:30] not in stored["text/html"] + stored["text/plain"]
    assert b"truth" not in quiz.view.render(quiz.picture)[0]
    if isinstance(question, Choice):
        assert question.right in question.options and quiz.button.disabled
    else:
        assert abs(question.start - question.truth) > question.within


@pytest.mark.parametrize("name", [name for name in ALL if isinstance(ALL[name], Estimate)])
def test_an_estimate_is_true_and_answers_at_both_ends(name):
    question = ALL[name]
    assert question.truth == pytest.approx(INDEPENDENT[name], rel=1e-3)
    for end in question.scale[:2]:
        _, quiz = asked(name)
        quiz.control.value = end
        quiz.button.click()
        assert quiz.view.error is None and "<img" in quiz.view.value
        assert not quiz.view.caption.endswith(question.close)


def test_a_far_guess_is_told_its_direction():
    question = ALL["3a"]
    assert question.respond(0.05) == f"You said 0.050; it is 0.750. {question.too_low}"
    assert question.respond(0.99).endswith(question.too_high)


def test_an_unknown_name_lists_the_known_ones():
    with pytest.raises(ValueError, match="1a, 1b"):
        predict("4z")
