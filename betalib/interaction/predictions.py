"""`predict`: commit to a guess, then see the truth. The questions are in betalib/answers."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any

from ipywidgets import HTML, Box, Button, FloatSlider, RadioButtons, VBox

from ..table import as_text
from .catalogue import Catalogue
from .explorer import still_note
from .outputs import publish
from .picture import TEXT, WIDTH_PX, Picture
from .widget_lifetime import keep_until_rerun

PREDICTIONS: Catalogue["Choice | Estimate"] = Catalogue("prediction")


@dataclass(kw_only=True)
class Question:
    name: str
    question: str
    draw: Callable[[Any, Any, bool], object]  # draw(ax, guess, revealed)
    scene: str  # the caption before the answer is revealed

    def __post_init__(self) -> None:
        assert isinstance(self, Choice | Estimate)
        PREDICTIONS.add(self.name, self)


@dataclass(kw_only=True)
class Choice(Question):
    """Pick one option. The guess is its text, or None until one is picked."""

    options: Mapping[str, str]  # each option, and the response to it
    right: str

    def control(self) -> RadioButtons:
        across = sum(map(len, self.options)) < 50
        return RadioButtons(
            options=list(self.options),
            value=None,
            orientation="horizontal" if across else "vertical",
            layout={"width": "auto", "flex": "1"},
        )

    def ways_to_answer(self) -> list[str]:
        return list(self.options)

    def respond(self, guess: str) -> str:
        return f"{'Yes.' if guess == self.right else 'Not so.'} {self.options[guess]}"


@dataclass(kw_only=True)
class Estimate(Question):
    """Set a number with a slider."""

    scale: tuple[float, float, float]  # lowest, highest, step
    start: float
    truth: float
    within: float  # how near a guess must be, to the truth or to a trap
    close: str
    too_low: str
    too_high: str
    traps: Mapping[float, str] = field(default_factory=dict)  # where a misconception leads
    format: str = ".2f"

    def control(self) -> FloatSlider:
        low, high, step = self.scale
        return FloatSlider(
            self.start,
            min=low,
            max=high,
            step=step,
            description="your guess",
            readout_format=self.format,
            layout={"width": "auto", "flex": "1"},
        )

    def ways_to_answer(self) -> list[str]:
        low, high, _ = self.scale
        return [f"Your guess, from {low:{self.format}} to {high:{self.format}}: ________"]

    def respond(self, guess: float) -> str:
        landmarks = {self.truth: self.close, **self.traps}
        nearest = min(landmarks, key=lambda value: abs(value - guess))
        if abs(nearest - guess) <= self.within * (1 + 1e-9):
            response = landmarks[nearest]
        else:
            response = self.too_low if guess < self.truth else self.too_high
        return f"You said {guess:{self.format}}; it is {self.truth:{self.format}}. {response}"


def predict(name: str) -> None:
    """Ask for a guess, and reveal the answer once it is locked in. Run again to start afresh."""
    question = PREDICTIONS.find(name)
    quiz = Quiz(question)
    keep_until_rerun(quiz)
    ways = question.ways_to_answer()
    listed = "".join(f"<li>{as_text(way)}</li>" for way in ways)
    html = f"{quiz.heading.value}<ul>{listed}</ul>{quiz.view.value}{still_note('Guess first.')}"
    publish("prediction", html, "\n".join([question.question, *ways]), quiz.png, quiz, name=name)


class Quiz(VBox):
    def __init__(self, question: Choice | Estimate) -> None:
        self.question, self.revealed = question, False
        title = f"<strong>Predict.</strong> {as_text(question.question)}"
        self.heading = HTML(f'<p style="{TEXT};margin:0">{title}</p>')
        self.control, self.view = question.control(), Picture()
        self.button = Button(description="Lock in my guess", button_style="primary")
        self.png = self.view.first_draw(self.picture)
        self.button.disabled = self.control.value is None
        self.control.observe(self.guess_changed, "value")
        self.button.on_click(self.reveal)
        layout = {"max_width": f"{WIDTH_PX}px", "align_items": "center"}
        row = Box([self.control, self.button], layout=layout)
        super().__init__([self.heading, row, self.view])

    def picture(self, ax: Any) -> str:
        guess = self.control.value
        self.question.draw(ax, guess, self.revealed)
        return self.question.respond(guess) if self.revealed else self.question.scene

    def guess_changed(self, _change: object) -> None:
        if not self.revealed:
            self.button.disabled = False
            self.view.draw(self.picture)

    def reveal(self, _button: object = None) -> None:
        self.revealed = self.control.disabled = self.button.disabled = True
        self.button.description = "Locked in"
        self.view.draw(self.picture)
