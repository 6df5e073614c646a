"""The examples in the guide to writing lessons do what it says."""

import re
from pathlib import Path

import numpy as np
import pytest
from scipy import stats
from showing import showing

from betalib import Beta, check, predict
from lessonkit.questions.drills import DRILLS
from lessonkit.questions.exercises import EXERCISES
from lessonkit.questions.predictions import PREDICTIONS

GUIDE = (Path(__file__).parents[1] / "docs/writing-a-lesson.md").read_text(encoding="utf-8")


def test_the_authors_examples_run(monkeypatch):
    for catalogue in EXERCISES, PREDICTIONS, DRILLS:
        monkeypatch.setattr(catalogue, "from_elsewhere", {})
    with showing() as shown:
        for example in re.findall(r"```python\n(.*?)```", GUIDE, re.S):
            exec(example, {})
        predict("4d")
        predict("4e")
    explorer, estimate, choice = shown.widgets
    assert explorer.view.caption == "After 25 heads the mean is 0.500."
    estimate.button.click()
    assert estimate.view.caption.startswith("You said 0.30; it is 0.76.")
    choice.control.value = "C"
    choice.button.click()
    assert choice.view.caption == "Not so. That is the chance of being late. It is B."
    assert check("4.7", Beta(13, 4)).correct
    assert "trials" in check("4.7", Beta(13, 15)).message
    numbers, problem = DRILLS.find("4-bus").pose(np.random.default_rng(1))
    assert problem.answer == pytest.approx(stats.beta.mean(*(1 + x for x in numbers.values())))
