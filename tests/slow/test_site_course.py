"""The course's own site."""

import json
import random

import numpy as np
import pytest
from browsing import expect
from bs4 import BeautifulSoup
from course_facts import cells, every_lesson, number_of, run, tags
from reading_pages import DIFFERENCE, MOVE, cut_off, serious_faults

from betalib import Beta, check
from lessonkit.course import lessons
from lessonkit.errors import NoAnswer
from lessonkit.explorers.explorer import Explorer
from lessonkit.pictures.fast.renderer import FastRenderer
from lessonkit.questions.drills import DRILLS
from lessonkit.questions.exercises import EXERCISES
from lessonkit.questions.marking import numbers_in
from lessonkit.questions.predictions import PREDICTIONS, Choice

PAGES = ["index", *(lesson.stem for lesson in lessons()), "glossary", "formulas"]
# The player is the same on every page, so its own tests take two.
some_lessons = pytest.mark.parametrize("lesson", lessons()[3:5], ids=lambda path: path.name[:2])
MARK = """async (form, answers) => {
    const verdicts = [];
    for (const numbers of answers) {
        form.querySelectorAll("input").forEach((box, place) => box.value = numbers[place]);
        const verdict = form.querySelector(".verdict");
        verdict.textContent = "";
        form.requestSubmit();
        while (!verdict.textContent) await new Promise((go) => setTimeout(go));
        verdicts.push(verdict.textContent);
    }
    return verdicts;
}"""


@pytest.fixture
def visit(course_site, page):
    def visit(name):
        page.goto((course_site / f"{name}.html").as_uri())
        page.locator(".skip").evaluate_all("buttons => buttons.forEach(each => each.click())")
        return page

    complaints = []
    page.on("console", lambda message: complaints.append(message.text))
    page.on("pageerror", lambda error: complaints.append(error))
    yield visit
    assert complaints == page.outside == []


@pytest.mark.parametrize("name", PAGES)
def test_a_page_fits_a_phone_and_axe_finds_nothing_serious(visit, name):
    page = visit(name)
    assert serious_faults(page) == []
    page.set_viewport_size({"width": 390, "height": 700})
    page.emulate_media(color_scheme="dark")
    page.locator("main details").evaluate_all("all => all.forEach(each => each.open = true)")
    assert page.evaluate("document.documentElement.scrollWidth") == 390 and cut_off(page) == []
    assert serious_faults(page) == []


@every_lesson
def test_the_code_is_all_there_to_open(course_site, lesson):
    page = BeautifulSoup((course_site / f"{lesson.stem}.html").read_bytes(), "html.parser")
    assert [listing.text for listing in page.select(".python:not([open]) > .code")] == [
        cell.source.strip()
        for cell in cells(lesson, "code")
        if not {"exercise", "show-code"} & set(tags(cell))
        and not cell.source.startswith(("predict(", "practice("))
    ]


def test_the_front_page_has_a_live_explorer_and_every_page(visit):
    page = visit("index")
    links = page.locator(".lessons a").evaluate_all("all => all.map(a => a.getAttribute('href'))")
    assert links == [f"{name}.html" for name in PAGES[1:]]
    first = page.locator(".first .caption").inner_text()
    page.locator("[type=range]").first.press("ArrowRight")
    expect(page.locator(".now svg")).to_be_visible()
    assert page.locator(".now .caption").inner_text() != first


def values_read(explorer, readings):
    """What the notebook's own controls hold when they read so."""
    values, readings = {}, iter(readings)
    for name, control in explorer.controls.items():
        if hasattr(control, "options"):
            stops = [value for _, value in control._options_full]
            words = list(control._options_labels)
        elif isinstance(control.value, bool):
            stops, words = [False, True], ["no", "yes"]
        else:
            start = np.ravel(control.value).tolist()
            stops = np.arange(control.min, control.max + control.step * 1e-6, control.step)
            stops = control.base**stops if hasattr(control, "base") else stops.round(12) + 0
            stops = [type(start[0])(float(f"{x:.12g}")) for x in [*start, *stops]]
            words = [format(stop, control.readout_format) for stop in stops]
        ends = [stops[words.index(next(readings))] for _ in range(1 + hasattr(control, "lower"))]
        values[name] = tuple(ends) if len(ends) > 1 else ends[0]
    return values


def assert_shows(figure, caption, draw):
    try:
        picture, expected = FastRenderer()(draw)
    except NoAnswer as reason:
        assert caption == str(reason)
    else:
        assert caption == expected
        assert figure.evaluate(DIFFERENCE, picture.decode()) == 0, caption


@some_lessons
def test_sampled_positions_match_a_fresh_draw(visit, lesson):
    explorers = [widget for widget in run(lesson)[1].widgets if type(widget) is Explorer]
    figures, rng = visit(lesson.stem).locator(".explorer").all(), random.Random(13)
    for explorer, figure in zip(explorers, figures, strict=True):
        axes = json.loads(figure.get_attribute("data-grid"))["axes"]
        for _ in range(4):
            shown = figure.evaluate(MOVE, [rng.randrange(len(axis["readings"])) for axis in axes])
            if "past the upper end" not in shown["caption"]:
                values = values_read(explorer, shown["readings"])
                assert_shows(figure, shown["caption"], lambda ax: explorer.draw(ax, **values))  # noqa: B023


@some_lessons
def test_each_prediction_replies_and_draws_as_in_the_notebook(visit, lesson):
    page = visit(lesson.stem)
    for name, question in PREDICTIONS.of_lesson(number_of(lesson)).items():
        figure = page.locator(f"#prediction-{name}")
        guess = question.right if isinstance(question, Choice) else question.start
        if isinstance(question, Choice):
            figure.get_by_label(guess, exact=True).check()
        figure.get_by_text("Lock in my guess").click()
        expect(figure.locator(".now .caption")).to_have_text(question.respond(guess))
        picture, _ = FastRenderer()(lambda ax: question.draw(ax, guess, True))  # noqa: B023
        assert figure.evaluate(DIFFERENCE, picture.decode()) == 0, name


def tries_at(exercise):
    """The answer and each known mistake: exact, rounded, nudged, reversed and as percentages."""
    right = numbers_in(exercise.right)
    known = [numbers_in(wrong) for wrong, _ in exercise.wrong]
    for numbers in [right, *(each for each in known if len(each) == len(right))]:
        yield from ([float(f"{x:.{figures}g}") for x in numbers] for figures in (1, 2, 3, 17))
        yield from ([x * factor for x in numbers] for factor in (0.998, 1.004, 1.3, 100))
        yield numbers[::-1]


@some_lessons
def test_every_exercise_gives_the_verdicts_of_check(visit, lesson):
    page = visit(lesson.stem)
    for name, exercise in EXERCISES.of_lesson(number_of(lesson)).items():
        form = page.get_by_role("form", name=f"Exercise {name}", exact=True)
        if exercise.needs_python:
            expect(form.locator("xpath=preceding-sibling::*[1]")).to_contain_text("needs Python")
            continue
        tries = list(tries_at(exercise))
        for numbers, shown in zip(tries, form.evaluate(MARK, tries), strict=True):
            given = tuple(numbers) if len(numbers) > 1 else numbers[0]
            verdict = check(name, Beta(*numbers) if isinstance(exercise.answer, Beta) else given)
            state, _, message = shown.partition(". ")
            assert (state == "✓ Right") == verdict.correct, (name, numbers)
            assert message and verdict.message.endswith(message), (name, numbers)


@some_lessons
def test_each_kind_of_practice_takes_the_answer_that_its_solution_gives(visit, lesson):
    form = visit(lesson.stem).locator(".practice")
    for _ in DRILLS.of_lesson(number_of(lesson)):
        form.locator(".next").click()
        expect(form.locator(".problem")).to_be_focused()
        form.get_by_text("Show the solution").click()
        stated = form.locator(".advice strong").last.inner_text()
        numbers = stated.removeprefix("Beta(").removesuffix(")").split(", ")
        assert form.evaluate(MARK, [numbers])[0].startswith("✓"), form.inner_text()
