"""`predict`: commit to a guess, then see the truth. The questions are in notebooks/answers."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any, ClassVar
from weakref import WeakSet

from ipywidgets import HTML, Box, FloatSlider, RadioButtons, VBox

from ..outputs.buttons import button
from ..outputs.publishing import WIDTH_PX
from ..pictures.guesses import NoGuess
from ..pictures.picture import Picture, question_html
from ..progress import progress
from .catalogue import Catalogue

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

    @property
    def title(self) -> str:
        return f"Predict ({self.name})."

    def record(self) -> dict[str, Any]:
        """What the learner did with this question, unless it has been reworded since."""
        record = progress().read(f"guess-{self.name}")
        return record if record.get("question") == self.question else {}

    def recall(self) -> Any:
        """The guess that was locked in, or None."""
        guess = self.record().get("guess")
        return guess if self.allows(guess) else None

    def allows(self, guess: object) -> bool:
        raise NotImplementedError


@dataclass(kw_only=True)
class Choice(Question):
    """Pick one option. The guess is its text, or None until one is picked."""

    options: Mapping[str, str]  # each option, and the response to it
    right: str
    start = None

    def guesses(self) -> list[str]:
        return list(self.options)

    def allows(self, guess: object) -> bool:
        return guess in self.guesses()

    def control(self) -> RadioButtons:
        across = sum(map(len, self.options)) < 50
        return RadioButtons(
            options=list(self.options),
            value=None,
            orientation="horizontal" if across else "vertical",
            layout={"width": "auto", "flex": "1 0 auto", "max_width": "100%"},
        )

    def ways_to_answer(self) -> list[str]:
        return self.guesses()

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

    def guesses(self) -> list[float]:
        low, high, step = self.scale
        return [round(low + step * i, 12) for i in range(int((high - low) / step + 1e-9) + 1)]

    def allows(self, guess: object) -> bool:
        return isinstance(guess, int | float) and self.scale[0] <= guess <= self.scale[1]

    def control(self) -> FloatSlider:
        low, high, step = self.scale
        return FloatSlider(
            self.start,
            min=low,
            max=high,
            step=step,
            description="your guess",
            readout_format=self.format,
            layout={"width": "auto", "flex": "1 0 20em"},
        )

    def ways_to_answer(self) -> list[str]:
        low, high, _ = self.scale
        return [f"Your guess, from {low:{self.format}} to {high:{self.format}}: ________"]

    def respond(self, guess: float) -> str:
        landmarks = {self.truth: f"Well judged. {self.close}", **self.traps}
        nearest = min(landmarks, key=lambda value: abs(value - guess))
        if abs(nearest - guess) <= self.within * (1 + 1e-9):
            response = landmarks[nearest]
        else:
            response = self.too_low if guess < self.truth else self.too_high
        return f"You said {guess:{self.format}}; it is {self.truth:{self.format}}. {response}"


def predict(name: str) -> None:
    """Ask for a guess, and reveal the answer once it is locked in. The guess is remembered."""
    question = PREDICTIONS.find(name)
    quiz = Quiz(question)
    quiz.restore()
    asked = [question.title, question.question, *question.ways_to_answer()]
    quiz.still.publish("prediction", quiz, "Guess first.", asked, name=question.name)


def presenting(on: bool) -> None:
    """While slides are on, every prediction is asked afresh and no guess is recorded."""
    Quiz.presenting = on
    for quiz in list(Quiz.live):
        if quiz.comm:
            quiz.restore()


class Quiz(VBox):
    """Its DOM classes tell the page when to lift the veil from what gives the answer away."""

    presenting = False
    live: ClassVar[WeakSet["Quiz"]] = WeakSet()

    def __init__(self, question: Choice | Estimate) -> None:
        self.question, self.revealed = question, False
        self.heading = HTML(question_html(question.title, question.question))
        self.control, self.view = question.control(), Picture()
        self.button = button("Lock in my guess", self.lock, button_style="primary")
        self.skip = button("Skip", self.pass_over).add_class("betalib-skip")
        self.again = button("Ask me again", self.ask_again)
        self.still = self.view.first_draw(self.picture_to_store)
        self.redraw()
        self.control.observe(self.redraw, "value")
        layout = {"max_width": f"{WIDTH_PX}px", "align_items": "center", "flex_flow": "row wrap"}
        row = Box([self.control, self.button, self.skip, self.again], layout=layout)
        super().__init__([self.heading, row, self.view])
        self.add_class("betalib-prediction").add_class(f"betalib-named-{question.name}")
        Quiz.live.add(self)

    def picture_to_store(self, ax: Any) -> str:
        start = self.question.start
        self.question.draw(ax, None if start is None else NoGuess(start), False)
        return self.question.scene

    def picture(self, ax: Any) -> str:
        guess = self.control.value
        self.question.draw(ax, guess, self.revealed)
        return self.question.respond(guess) if self.revealed else self.question.scene

    def redraw(self, _change: object = None) -> None:
        self.button.disabled = self.control.value is None
        self.view.draw(self.picture)

    def restore(self) -> None:
        if Quiz.presenting:
            self.set(None)
        else:
            self.set(self.question.recall(), self.question.record().get("skipped") is True)

    def lock(self) -> None:
        self.remember(self.control.value)

    def pass_over(self) -> None:
        if not self.revealed:
            self.remember(None, skipped=True)

    def ask_again(self) -> None:
        self.remember(None)

    def remember(self, guess: Any, skipped: bool = False) -> None:
        if not Quiz.presenting:
            record = {"question": self.question.question, "guess": guess, "skipped": skipped}
            progress().write(f"guess-{self.question.name}", record)
        self.set(guess, skipped)

    def set(self, guess: Any, skipped: bool = False) -> None:
        """Show `guess` locked in beside the truth or, if it is None, the open question."""
        was_revealed, self.revealed = self.revealed, False
        self.control.value = self.question.start if guess is None else guess
        self.revealed = self.control.disabled = guess is not None
        self.button.disabled = self.control.value is None
        settled = self.revealed or skipped
        self.button.layout.display = "none" if self.revealed else None
        self.skip.layout.display = "none" if settled else None
        self.again.description = "Ask me again" if self.revealed else "Undo the skip"
        self.again.layout.display = None if settled else "none"
        (self.add_class if settled else self.remove_class)("betalib-settled")
        if self.revealed or was_revealed:
            self.redraw()
