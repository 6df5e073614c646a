"""`practice`: endless questions with fresh numbers."""

from dataclasses import dataclass, replace

import numpy as np
from ipywidgets import HTML, Box, Text, VBox

from ..errors import NoAnswer
from ..outputs.buttons import button
from ..outputs.prose import Prose
from ..outputs.publishing import publish_live
from ..progress import progress
from .arithmetic import ABOUT_COMMAS, number_in
from .catalogue import lesson_of
from .drills import DRILLS, Drill
from .exercises import Mark
from .feedback import state_of, verdict_html

DEEDS = ("started", "guess", "hints", "solved", "drill")  # kinds of record: see docs/progress.md


def practice(lesson: int | None = None) -> None:
    """Ask questions on one lesson, or on all that have been started. Missed kinds come back."""
    if lesson is not None and not (str(lesson).isdecimal() and DRILLS.of_lesson(int(lesson))):
        known = ", ".join(map(str, sorted(set(map(lesson_of, DRILLS.all())))))
        raise ValueError(f"There is no practice for lesson {lesson!r}. There is for {known}.")
    lesson = None if lesson is None else int(lesson)
    session = Session(lesson, np.random.default_rng())
    topic = "the lessons that you have started" if lesson is None else f"lesson {lesson}"
    text = f"Questions on {topic} appear here, with fresh numbers each time."
    publish_live("practice", session, text, name=lesson)


def lessons_started() -> set[int]:
    """Those in which the learner has done something. A record's name ends with what it is about."""
    records = [name.partition("-") for name in progress().names()]
    return {lesson_of(subject) for kind, _, subject in records if kind in DEEDS} - {0}


def was_missed(drill: Drill) -> bool:
    return progress().read(f"drill-{drill.name}").get("missed") is True


@dataclass(frozen=True)
class Option:
    kind: str
    only_if_missed: bool
    next_turn: str


def running_order(kinds: list[str]) -> dict[str, list[Option]]:
    """At each turn, ask the first option that holds. It is plain data, so the site follows it too.

    The kinds go round in order, from one that was missed if there is any. Between two of them
    comes any other that was missed.
    """
    in_turn = [
        Option(kind, False, f"before {following}")
        for kind, following in zip(kinds, [*kinds[1:], kinds[0]], strict=True)
    ]
    turns = {"first": [*(replace(each, only_if_missed=True) for each in in_turn), in_turn[0]]}
    for place, due in enumerate(in_turn):
        *others, _just_asked = [*kinds[place + 1 :], *kinds[:place]] or kinds
        retries = [Option(kind, True, f"at {due.kind}") for kind in others]
        turns |= {f"before {due.kind}": [*retries, due], f"at {due.kind}": [due]}
    return turns


class Session(VBox):
    def __init__(self, lesson: int | None, rng: np.random.Generator) -> None:
        self.lesson, self.rng, self.asked = lesson, rng, list[str]()
        self.kinds: set[str] = set()
        self.question, self.verdict, self.worked = Prose(), HTML(), Prose()
        self.row = Box(layout={"flex_flow": "row wrap"})
        self.boxes: list[Text] = []
        buttons = [
            button("Check", self.check, button_style="primary"),
            button("Show the solution", self.give_up),
            button("New question", self.ask),
        ]
        controls = Box([self.row, *buttons], layout={"flex_flow": "row wrap"})
        super().__init__([self.question, controls, self.verdict, self.worked])
        self.ask()

    def choose(self) -> Drill:
        lessons = sorted(lessons_started()) if self.lesson is None else [self.lesson]
        drills = {name: each for n in lessons for name, each in DRILLS.of_lesson(n).items()}
        drills = drills or DRILLS.of_lesson(1) or DRILLS.all()
        if drills.keys() != self.kinds:  # at first, and when another lesson has been started
            self.kinds = set(drills)
            shuffled = sorted(drills, key=lambda _: self.rng.random())
            self.turns, self.turn = running_order(shuffled), "first"
        option = next(
            each
            for each in self.turns[self.turn]
            if not each.only_if_missed or was_missed(drills[each.kind])
        )
        self.turn = option.next_turn
        return drills[option.kind]

    def ask(self) -> None:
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
        self.verdict.value = ""
        if all(box.value.strip() for box in self.row.children):
            self.check()

    def check(self) -> None:
        try:
            rule = self.problem.look_up([number_in(box.value) for box in self.row.children])
        except NoAnswer as reason:
            self.verdict.value = verdict_html(Mark("", attempted=False), str(reason))
            return
        mark = Mark(rule.message, rule.correct)
        has_comma = any("," in box.value for box in self.row.children)
        note = f" {ABOUT_COMMAS}" if has_comma and not mark.correct else ""
        self.verdict.value = verdict_html(mark, f"{state_of(mark)}. {mark.message}{note}")
        self.record(missed=not mark.correct)
        if mark.correct:
            self.worked.say(self.problem.worked)

    def give_up(self) -> None:
        self.record(missed=True)
        self.worked.say(self.problem.worked)

    def record(self, missed: bool) -> None:
        """Only the first try at a question counts."""
        if not self.recorded:
            progress().write(f"drill-{self.drill.name}", {"missed": missed})
        self.recorded = True
