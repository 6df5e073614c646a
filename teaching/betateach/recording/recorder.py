"""Runs inside a lesson's kernel, after its last cell, and writes down what each output can do."""

import json
from dataclasses import asdict
from pathlib import Path
from typing import Any

import numpy as np
from ipywidgets import widget_serialization

from lessonkit.questions.drills import DRILLS, Drill
from lessonkit.questions.exercises import EXERCISES, Exercise
from lessonkit.questions.practice import running_order
from lessonkit.questions.predictions import PREDICTIONS, Estimate

from .controls import Axis, Positions, reading
from .tiles import PictureGrid, Position

STOCK = 40  # questions of each kind of practice


def record(job_file: str) -> None:
    """Do the job in that file, and put the result in its place. See running.py."""
    job = json.loads(Path(job_file).read_text(encoding="utf-8"))
    results: dict[int, Any] = {}
    try:
        grids = {}
        for index, output in enumerate(job["outputs"]):  # first, so that a refusal is quick
            if output["kind"] in GRIDS:
                grids[index] = GRIDS[output["kind"]](output, f"r{index}-")
        for index, output in enumerate([] if job["survey"] else job["outputs"]):
            if index in grids:
                results[index] = grids[index].record(Path(job["folder"]))
            else:
                results[index] = QUESTIONS[output["kind"]](output["name"])
        outcome: dict[str, Any] = {"results": list(results.values())}
    except ValueError as error:
        outcome = {"error": f"cell {output['cell']}: {error}"}
    Path(job_file).write_text(json.dumps(outcome), encoding="utf-8")


def explorer_grid(output: dict[str, Any], prefix: str) -> PictureGrid:
    explorer = widget_serialization["from_json"](f"IPY_MODEL_{output['widget']}", None)
    positions = Positions(explorer.controls)
    return PictureGrid(
        positions.axes, lambda ax, at: explorer.draw(ax, **positions.values(at)), prefix
    )


def prediction_grid(output: dict[str, Any], prefix: str) -> PictureGrid:
    """Its axes are the guess, and whether that has been locked in."""
    question = PREDICTIONS.find(output["name"])
    if isinstance(question, Estimate):
        values = sorted({*question.guesses(), question.start})
        readings = [reading(value, question.format) for value in values]
        guess = Axis("your guess", "slider", values, readings, values.index(question.start))
    else:
        guess = Axis("your guess", "choice", question.guesses(), question.guesses(), 0)
    locked = Axis("locked in", "menu", [False, True], ["no", "yes"], 0)

    def draw(ax: Any, position: Position) -> str:
        value, revealed = guess.values[position[0]], locked.values[position[1]]
        question.draw(ax, value, revealed)
        return question.respond(value) if revealed else question.scene

    return PictureGrid([guess, locked], draw, prefix)


def marking_of(exercise: Exercise) -> dict[str, Any]:
    """The texts are Markdown. An exercise that only Python can answer has no boxes."""
    is_boxed = not exercise.needs_python
    return {
        "boxes": exercise.boxes if is_boxed else [],
        "rules": [asdict(rule) for rule in exercise.rules] if is_boxed else [],
        "hints": list(exercise.hints),
        "worked": exercise.worked,
    }


def stock_of(drill: Drill) -> list[dict[str, Any]]:
    rng = np.random.default_rng(0)
    problems = {problem.question: problem for _, problem in (drill.pose(rng) for _ in range(STOCK))}
    return [marking_of(problem) | {"question": text} for text, problem in problems.items()]


def practice_on(lesson: int | None) -> dict[str, Any]:
    drills = DRILLS.all() if lesson is None else DRILLS.of_lesson(lesson)
    turns = running_order(list(drills))
    return {
        "stock": {name: stock_of(drill) for name, drill in drills.items()},
        "turns": {turn: list(map(asdict, options)) for turn, options in turns.items()},
    }


GRIDS = {"explorer": explorer_grid, "prediction": prediction_grid}
QUESTIONS: dict[str, Any] = {
    "verdict": lambda name: marking_of(EXERCISES.find(name)),
    "practice": practice_on,
}
