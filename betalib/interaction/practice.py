"""`practice`: endless questions with fresh numbers. The drills are in notebooks/answers."""

import math
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations
from typing import Any

import numpy as np
from ipywidgets import HTML, Box, Text, VBox

from ..errors import NoAnswer
from .catalogue import Catalogue, lesson_of
from .exercises import Exercise, Mark
from .explorer import still_note
from .feedback import button, state_of, verdict_html
from .marking import Rule, kinds, near, numbers_in, overlap, rules_for
from .outputs import publish
from .progress import progress
from .prose import Prose
from .widget_lifetime import keep_until_rerun

DRILLS: Catalogue["Drill"] = Catalogue("drill")
TRIES = 500
DEEDS = ("started", "guess", "hints", "solved", "drill")  # kinds of record: see docs/progress.md


@dataclass(kw_only=True)
class Problem(Exercise):
    """An exercise that carries its own question, and is answered in boxes."""

    question: str  # Markdown
    name: str = ""
    hints: Sequence[str] = ()

    @property
    def worked(self) -> str:
        return f"{self.reasoning}\n\n{self.outcome}"

    @cached_property
    def rules(self) -> list[Rule]:
        return rules_for(self.right, self.wrong, self.tolerance, self.boxes)

    def is_clear(self) -> bool:
        """Can the answer and every mistake be told apart, however they are rounded?"""
        answers = [
            self.right,
            *(each for each, _ in self.wrong if kinds(each) == kinds(self.right)),
        ]
        ranges = [near(numbers_in(answer), self.tolerance) for answer in answers]
        return not any(all(overlap(first, second)) for first, second in combinations(ranges, 2))


@dataclass
class Drill:
    name: str
    make: Callable[..., Problem]
    choices: dict[str, Sequence[Any]]

    def pose(self, rng: np.random.Generator) -> tuple[dict[str, Any], Problem]:
        """Choose the numbers, and give them with their problem."""
        for _ in range(TRIES):
            numbers = {
                name: each[int(rng.integers(len(each)))] for name, each in self.choices.items()
            }
            with suppress(NoAnswer):
                if (problem := self.make(**numbers)).is_clear():
                    return numbers, problem
        raise ValueError(f"Drill {self.name} found no numbers that keep its mistakes apart.")


def drill(name: str, /, **choices: Sequence[Any]) -> Callable[[Callable[..., Problem]], Drill]:
    """Give `practice` a function from numbers to a Problem: see docs/writing-a-lesson.md."""

    def register(make: Callable[..., Problem]) -> Drill:
        DRILLS.add(name, made := Drill(name, make, choices))
        return made

    return register


def practice(lesson: int | None = None) -> None:
    """Ask questions on one lesson, or on all that have been started. Missed kinds come back."""
    if lesson is not None and not (str(lesson).isdecimal() and DRILLS.of_lesson(int(lesson))):
        known = ", ".join(map(str, sorted(set(map(lesson_of, DRILLS.all())))))
        raise ValueError(f"There is no practice for lesson {lesson!r}. There is for {known}.")
    lesson = None if lesson is None else int(lesson)
    session = Session(lesson, np.random.default_rng())
    keep_until_rerun(session)
    topic = "the lessons that you have started" if lesson is None else f"lesson {lesson}"
    text = f"Questions on {topic} appear here, with fresh numbers each time."
    publish("practice", still_note(text), text, widget=session, name=lesson)


def lessons_started() -> set[int]:
    """Those in which the learner has done something. A record's name ends with what it is about."""
    records = [name.partition("-") for name in progress().names()]
    return {lesson_of(subject) for kind, _, subject in records if kind in DEEDS} - {0}


def was_missed(drill: Drill) -> bool:
    return progress().read(f"drill-{drill.name}").get("missed") is True


class Session(VBox):
    def __init__(self, lesson: int | None, rng: np.random.Generator) -> None:
        self.lesson, self.rng, self.asked = lesson, rng, list[str]()
        self.question, self.verdict, self.worked = Prose(), HTML(), Prose()
        self.row = Box(layout={"flex_flow": "row wrap"})
        self.boxes: list[Text] = []
        buttons = [
            button(self.check, "Check", button_style="primary"),
            button(self.give_up, "Show the solution"),
            button(self.ask, "New question"),
        ]
        controls = Box([self.row, *buttons], layout={"flex_flow": "row wrap"})
        super().__init__([self.question, controls, self.verdict, self.worked])
        self.ask()

    def choose(self) -> Drill:
        """The kind that has waited longest. Every other turn, missed kinds go first."""
        lessons = sorted(lessons_started()) if self.lesson is None else [self.lesson]
        drills = [each for lesson in lessons for each in DRILLS.of_lesson(lesson).values()]
        drills = drills or list(DRILLS.of_lesson(1).values() or DRILLS.all().values())
        missed = [each for each in drills if was_missed(each) and each.name not in self.asked[-1:]]
        due = missed if len(self.asked) % 2 == 0 else []
        last_asked = {name: turn for turn, name in enumerate(self.asked)}
        return min(
            due or drills, key=lambda each: last_asked.get(each.name, -1 - self.rng.random())
        )

    def ask(self, _button: object = None) -> None:
        self.drill, self.recorded = self.choose(), False
        self.asked.append(self.drill.name)
        _, self.problem = self.drill.pose(self.rng)
        title = f"**Practice {len(self.asked)}** (lesson {lesson_of(self.drill.name)})."
        self.question.say(f"{title} {self.problem.question}")
        while len(self.boxes) < len(self.problem.boxes):
            self.boxes.append(self.new_box())
        for box in self.boxes:
            box.value = ""
        for box, label in zip(self.boxes, self.problem.boxes, strict=False):
            box.description, box.layout.width = label, f"calc({len(label)}ch + 9em)"
        self.row.children = self.boxes[: len(self.problem.boxes)]
        self.verdict.value = ""
        self.worked.say("")

    def new_box(self) -> Text:
        box = Text(continuous_update=False, style={"description_width": "initial"})
        box.observe(self.typed, "value")
        return box

    def typed(self, _change: object) -> None:
        if all(box.value.strip() for box in self.row.children):
            self.check()

    def check(self, _button: object = None) -> None:
        try:
            rule = self.problem.look_up([number_in(box.value) for box in self.row.children])
        except NoAnswer as reason:
            self.verdict.value = verdict_html(Mark("", attempted=False), str(reason))
            return
        mark = Mark(rule.message, rule.correct)
        self.verdict.value = verdict_html(mark, f"{state_of(mark)}. {mark.message}")
        self.record(missed=not mark.correct)
        if mark.correct:
            self.worked.say(self.problem.worked)

    def give_up(self, _button: object = None) -> None:
        self.record(missed=True)
        self.worked.say(self.problem.worked)

    def record(self, missed: bool) -> None:
        """Only the first try at a question counts."""
        if not self.recorded:
            progress().write(f"drill-{self.drill.name}", {"missed": missed})
        self.recorded = True


def number_in(text: str) -> float:
    """A typed number, fraction or percentage."""
    text = text.strip().replace("−", "-")
    top, slash, bottom = text.removesuffix("%").partition("/")
    with suppress(ValueError, ZeroDivisionError):
        value = float(top) / (float(bottom) if slash else 1) / (100 if text.endswith("%") else 1)
        if math.isfinite(value):
            return value
    raise NoAnswer("Type one number in each box, such as 0.25, 1/4 or 25%, with no commas.")
