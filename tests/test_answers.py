"""Every exercise, prediction and drill in notebooks/answers, against independent values."""

import math
import re
from decimal import Decimal

import numpy as np
import pytest
from course_facts import every_lesson, facts, number_of

from betalib import Beta, Choice, Estimate, check, solution
from lessonkit.pictures import canvas
from lessonkit.questions.drills import DRILLS
from lessonkit.questions.exercises import EXERCISES
from lessonkit.questions.marking import ANOTHER_FIGURE, as_value, numbers_in
from lessonkit.questions.predictions import PREDICTIONS

pytestmark = [every_lesson, pytest.mark.filterwarnings("error")]
SEEDS = 150
FOLD = "<details><summary>In Python</summary>.*?</details>"
NONSENSE = [None, math.nan, -math.inf, "0.5", "<b>", True, [], {}, 1j, 10**5000, print]
NONSENSE += [np.eye(2), (1, None), (1, 2, 3), Beta, Beta(77, 78), lambda *_: 1 / 0]
NONSENSE += [lambda *_: exit(), lambda *_: math.nan, lambda: 1, Decimal("sNaN"), -0.4321]


def exercises(lesson):
    return EXERCISES.of_lesson(number_of(lesson)).items()


def predictions(lesson):
    return PREDICTIONS.of_lesson(number_of(lesson)).items()


def to_figures(answer, figures):
    value = as_value(answer)
    rounded = [x if x.is_integer() else float(f"{x:.{figures}g}") for x in numbers_in([value])]
    return Beta(*rounded) if isinstance(value, Beta) else np.squeeze(rounded)


def test_each_exercise_has_the_right_answer(lesson):
    for name, exercise in exercises(lesson):
        independent = facts(lesson)["ANSWERS"][name]
        expected = [independent(*case) for case in exercise.cases] or [independent]
        accuracy = 0.005 if "rng" in exercise.code else 1e-7  # a million draws, or exact
        for value, right in zip(exercise.right, expected, strict=True):
            assert numbers_in([value]) == pytest.approx(np.ravel(right).tolist(), accuracy), name


def test_each_printed_solution_runs_and_passes(lesson):
    for name, _ in exercises(lesson):
        *lines, last = re.findall(r"```python\n(.*?)\n```", repr(solution(name)), re.S)[-1].split(
            "\n"
        )
        names = {"check": check}
        exec("\n".join(lines), names)
        assert eval(last, names).correct, name


def test_help_with_a_boxed_question_is_in_words_and_any_python_is_folded(lesson):
    drills = DRILLS.of_lesson(number_of(lesson)).items()
    problems = [(name, drill.pose(np.random.default_rng(0))[1]) for name, drill in drills]
    for name, exercise in [*exercises(lesson), *problems]:
        for text in [] if exercise.needs_python else [*exercise.hints, exercise.worked]:
            words = re.sub(FOLD, "", text, flags=re.S)
            assert words.strip() and not re.search("`|Python", words), (name, text)


def test_each_mistake_gets_its_own_message(lesson):
    for name, exercise in exercises(lesson):
        assert len({text for _, text in exercise.mistakes}) == len(exercise.mistakes) >= 2, name
        assert 1 <= len(exercise.hints) <= 3, name
        for mistake, message in exercise.mistakes:
            verdict = check(name, mistake)
            assert not verdict.correct and message in verdict.message, name


def test_three_figures_change_no_verdict_and_two_let_no_mistake_pass(lesson):
    for name, exercise in exercises(lesson):
        if not exercise.cases:
            assert check(name, to_figures(exercise.answer, 3)).correct, name
            for mistake, message in exercise.mistakes:
                assert check(name, to_figures(mistake, 3)).message.endswith(message), name
                if not all(x.is_integer() for x in numbers_in(exercise.right)):
                    assert not check(name, to_figures(mistake, 2)).correct, (name, message)


def test_nonsense_gets_a_kind_message_and_the_dots_are_no_attempt(lesson):
    for name, exercise in exercises(lesson):
        for answer in NONSENSE:
            verdict = check(name, answer)
            assert not verdict.correct and verdict.attempted and len(verdict.message) < 500, name
        verdict = check(name, (lambda *_: ...) if exercise.cases else ...)
        assert not verdict.attempted and not verdict.correct, name


def test_answers_that_are_easily_misjudged(lesson):
    for name, answer, words in facts(lesson).get("WRONG", []):
        verdict = check(name, answer)
        assert not verdict.correct and words in verdict.message, verdict
    for name, answer in facts(lesson).get("RIGHT", []):
        assert check(name, answer).correct, (name, answer)
    for name, guess, words in facts(lesson).get("REPLIES", []):
        assert words in PREDICTIONS.find(name).respond(guess), (name, guess)


def test_each_estimate_is_true_and_the_best_guess_is_told_so(lesson):
    for name, question in predictions(lesson):
        if isinstance(question, Estimate):
            assert question.truth == pytest.approx(facts(lesson)["TRUTHS"][name], rel=1e-3), name
            best = min(question.guesses(), key=lambda guess: abs(guess - question.truth))
            assert question.respond(best).count("Well judged") == 1, name
            for guess in question.start, *question.scale[:2]:
                assert "Well judged" not in question.respond(guess), (name, guess)
            for trap, reply in question.traps.items():
                nearest = min(question.guesses(), key=lambda guess: abs(guess - trap))
                assert question.respond(nearest).endswith(reply), (name, trap)


def test_each_prediction_draws_the_guess_and_only_then_the_truth(lesson):
    def picture(question, guess, revealed):
        return canvas.render(lambda ax: question.draw(ax, guess, revealed))[0]

    for name, question in predictions(lesson):
        assert question.right in question.options if isinstance(question, Choice) else True
        opening, guesses = picture(question, question.start, False), question.guesses()
        assert b"truth" not in opening, name
        for guess in guesses if isinstance(question, Choice) else [guesses[0], guesses[-1]]:
            guessed = picture(question, guess, False)
            assert guess == question.start or guessed != opening, (name, guess)
            assert picture(question, guess, True) != guessed, (name, guess)


def test_drills_are_right_whatever_their_numbers_and_no_mistake_passes(lesson):
    drills = DRILLS.of_lesson(number_of(lesson))
    assert len(drills) >= (3 if number_of(lesson) <= 5 else 1)
    for name, drill in drills.items():
        questions = set()
        for seed in range(SEEDS):
            numbers, problem = drill.pose(np.random.default_rng(seed))
            where, right = (name, numbers), np.ravel(facts(lesson)["DRILLS"][name](**numbers))
            questions.add(problem.question)
            assert numbers_in(problem.right) == pytest.approx(right.tolist(), rel=1e-6), where
            assert len(problem.boxes) == len(right) and len(problem.mistakes) >= 2, where
            assert problem.mark(to_figures(problem.answer, 3)).correct, where
            assert all(ANOTHER_FIGURE not in rule.message for rule in problem.rules), where
            for mistake, message in problem.mistakes:
                assert problem.mark(mistake).message.endswith(message), where
                assert not problem.mark(to_figures(mistake, 3)).correct, where
            assert not re.search(r"\d\.\d{9}|np\.|\bnan\b", problem.question + problem.worked), (
                where
            )
        assert len(questions) >= 20, name
