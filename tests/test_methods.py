"""Every method that a lesson teaches is marked right, whatever its random numbers."""

import numpy as np
import pytest
from course_facts import every_lesson, facts, number_of

from lessonkit.questions.exercises import EXERCISES

SEEDS = 100


@every_lesson
def test_each_method_that_the_lesson_teaches_is_accepted(lesson):
    """METHODS has a list for each exercise. A method that simulates takes a generator."""
    methods, exercises = facts(lesson)["METHODS"], EXERCISES.of_lesson(number_of(lesson))
    assert methods.keys() == exercises.keys()
    for name, exercise in exercises.items():
        assert methods[name], name
        for number, method in enumerate(methods[name], 1):
            for seed, answer in answers_by(method):
                if not (mark := exercise.mark(answer)).correct:
                    pytest.fail(f"{name}, method {number}, seed {seed}: {mark.message}")


def answers_by(method):
    if not method.__code__.co_argcount:
        return [(None, method())]
    return ((seed, method(np.random.default_rng(seed))) for seed in range(SEEDS))
