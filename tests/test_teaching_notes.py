"""The teacher's guide matches the lessons: their slides' titles, answers, captions and names."""

import re
from pathlib import Path

import pytest
from course_facts import cells, every_lesson, number_of, run
from matplotlib.figure import Figure

from lessonkit.course import lessons
from lessonkit.explorers.explorer import Explorer, tidy
from lessonkit.questions.predictions import PREDICTIONS, Choice

TEACHING = Path(__file__).parents[1] / "teaching"
TITLE = r"(?<![*\\])\*([^*]+)\*(?!\*)"  # the guide keeps italics for slides' titles
NAMED = re.compile(rf"{TITLE}|[Pp]rediction (\d+[a-z])\b")

# The lesson, the slide, where the notes put its sliders, and what both they and the caption say.
QUOTED = [
    (1, "4. The kept coins make a curve", {"heads": 6, "tosses": 30}, ["Beta(7, 25)"]),
    (1, "Kerrich's coin, replayed", {"tosses": 10_000}, ["0.51"]),
    (1, "6. Back to the three coins", {}, ["0.891"]),
    (1, "6. Back to the three coins", {"coin": "B"}, ["0.967"]),
    (2, "1. Height and area", {}, ["10.03"]),
    (2, "Make the area 1", {}, ["625"]),
    (2, "4. Between the whole numbers", {}, ["3.323"]),
    (2, "Every Beta curve", {"alpha": 0.25, "beta": 0.25}, ["0.08"]),
    (2, "Where is the gold ball?", {}, ["Beta(3, 9)", "0.25"]),
    (3, "When the shortcuts fail", {"alpha": 0.5, "beta": 3}, ["0.333"]),
    (3, "Mean and strength", {"mean": 0.5, "strength": 20}, ["0.109"]),
    (3, "Mean and strength", {"mean": 0.1, "strength": 20}, ["0.065"]),
    (4, "Prior times likelihood", {}, ["0.184"]),
    (4, "Is the likelihood a density?", {}, ["1/41"]),
    (4, "All three curves", {"successes": 24, "failures": 56}, ["Beta(32, 60)"]),
    (4, "How stubborn is the coach?", {"strength": 40}, ["0.483"]),
    (4, "Leaving a trail", {"throws": 40, "order": "hits last"}, ["Beta(20, 32)"]),
    (4, "A sceptic's prior", {"strength": 550}, ["0.975"]),
    (5, "Meet two judgements by hand", {"alpha": 3.25, "beta": 7.25}, ["Beta(3.25, 7.25)"]),
    (5, "A small gap claims a lot", {}, ["10.4"]),
    (5, "A small gap claims a lot", {"upper": 0.35}, ["146.3"]),
    (5, "How sure, and how wide?", {"mass": 0.9}, ["0.258"]),
    (5, "How sure, and how wide?", {"mass": 0.99}, ["0.394"]),
    (5, '8. How high is "highest"?', {}, ["70.2"]),
    (5, '8. How high is "highest"?', {"one_in": 20}, ["10.7"]),
    (5, "The conflict, in one picture", {}, ["1 in 20,000"]),
    (5, "The conflict, in one picture", {"one_in": 20}, ["1 in 49"]),
    (6, "When does plugging in go wrong?", {"tosses": 100}, ["12.71", "4.33"]),
    (6, "Could the model have made these throws?", {"streaks": 6}, ["Beta(20, 32)", "passes"]),
    (7, "Fair enough?", {"tolerance": 0.1}, ["0.903"]),
    (7, "Fair enough?", {"tolerance": 0.01}, ["0.044"]),
    (7, "Is the gain large enough?", {"share": 0.13, "visits": 10_000}, ["0.984"]),
    (8, "What pooling hides", {}, ["0.03", "62%"]),
    (9, "The poll comes in", {}, ["0.785"]),
    (9, "The poll comes in", {"percent": 100}, ["over 0.999"]),
    (10, "1. State your prior", {"low": 0.75, "high": 0.85}, ["170.4"]),
    (11, "What makes the prior fade?", {"tested": 300_000}, ["56% higher"]),
    (11, "What makes the prior fade?", {"tested": 300_000, "defects": 50}, ["1% higher"]),
    (11, "Which bound protects the buyer?", {}, ["9.1%"]),
    (11, "Watch it change its mind", {"sprouted": 31}, ["0.500"]),
    (11, "Watch it change its mind", {"reading": "loose"}, ["0.69"]),
    (12, "Must you be 95% sure?", {"sales_b": 148, "times": 100}, ["0.53", "0.0003"]),
    (12, "A difference needs far more", {}, ["2,400", "0.67", "0.06"]),
    (12, "Is the winner as good as it looks?", {}, ["67%", "13 ahead"]),
    (12, "Is the winner as good as it looks?", {"lead": 0}, ["12 ahead"]),
    (12, "More looks, more announcements", {}, ["25.0%"]),
    (12, "More looks, more announcements", {"looks": 1}, ["6.1%"]),
    (12, "More looks, more announcements", {"prior": "near ties"}, ["4.3%"]),
    (12, "The cost of learning", {}, ["19, against 11"]),
    (13, "Tune the chain", {"step": 0.02, "draws": 10_000}, ["about 32"]),
    (13, "Tune the chain", {"step": 0.3, "draws": 1000}, ["about 240"]),
    (13, "Four chains on two hills", {}, ["9.013"]),
    (13, "Four chains on two hills", {"step": 0.7, "draws": 5000}, ["1.001"]),
    (13, "Which Beta do the groups come from?", {}, ["0.042", "0.004"]),
]


def page(name):
    return (TEACHING / name).read_text(encoding="utf-8")


def halves(number):
    """A lesson's notes on teaching it, and those on changing its examples."""
    section = re.search(rf"^## (Lesson {number}\. .*?)(?=^## |\Z)", page("lessons.md"), re.M | re.S)
    return section[1].split("### Change an example")


def notes(number):
    return halves(number)[0]


def points(text):
    """Each paragraph, and each item of a list with the items inside it, as one line."""
    return [" ".join(point.split()) for point in re.split(r"\n\n|\n(?=- )", text)]


def named_in(text):
    return [title.replace("\n", " ") or prediction for title, prediction in NAMED.findall(text)]


def on_slides(lesson):
    """Each title and prediction that the slides show, in order, with the code under it."""
    found = []
    for cell in cells(lesson):
        if cell.metadata.get("slideshow", {}).get("slide_type") in ("skip", "notes"):
            continue
        name = r"^#+ (.*)" if cell.cell_type == "markdown" else r'^predict\("(\w+)"\)'
        found += [(each, []) for each in re.findall(name, cell.source, re.M)]
        if cell.cell_type == "code" and found:
            found[-1][1].append(cell.source)
    return {name: "\n".join(code) for name, code in found}


def assert_in_order(names, lesson):
    assert names == [name for name in on_slides(lesson) if name in names]


@every_lesson
def test_the_notes_call_slides_by_their_titles_and_plan_them_in_order(lesson):
    text, slides = notes(number_of(lesson)), list(on_slides(lesson))
    assert text.splitlines()[0] == slides[0]
    assert named_in(text)
    assert [name for name in named_in(text) if name not in slides] == []
    plan = re.findall(r"^- \*\*Minutes \d+-\d+\.\*\*(.*?)^  - ", text, re.M | re.S)
    assert plan or number_of(lesson) > 5
    assert_in_order(named_in(" ".join(plan)), lesson)


def test_the_one_hour_plan_does_too_and_nothing_else_is_in_italics():
    step = re.compile(r"^- \*\*Minutes \d+-\d+, lesson (\d+)\.\*\*(.*(?:\n  .*)*)", re.M)
    steps = step.findall(page("README.md"))
    assert len(steps) == 5
    for number, shown in steps:
        assert_in_order(named_in(shown), lessons()[int(number) - 1])
    for name in "README.md", "coins.md", "exit-questions.md":
        assert re.findall(TITLE, step.sub("", page(name))) == []


def answer_to(question):
    return question.right if isinstance(question, Choice) else f"{question.truth:{question.format}}"


@every_lesson
def test_the_notes_answer_every_prediction_in_the_order_asked(lesson):
    asked = [name for name in on_slides(lesson) if re.fullmatch(r"\d+[a-z]", name)]
    answers = [f"{name}, {answer_to(PREDICTIONS.find(name))}" for name in asked]
    assert f" predictions:** {'; '.join(answers)}.\n" in notes(number_of(lesson))


@every_lesson
def test_the_examples_have_the_names_that_the_notes_give(lesson):
    number = number_of(lesson)
    in_notebook = "\n".join(cell.source for cell in cells(lesson, "code"))
    in_answers = (lesson.parent / f"answers/lesson_{number:02}.py").read_text(encoding="utf-8")
    named = [(point, re.findall(r"`(\w+)`", point)) for point in points(halves(number)[1])]
    assert any(names for _, names in named)
    for point, names in named:
        code = in_answers if point.startswith("- Prediction") else in_notebook
        for name in names:
            assert re.search(rf"^def {name}\(|^[\w, ]*\b{name}\b[\w, ]* = ", code, re.M), name


def can_reach(control, value):
    if hasattr(control, "options"):
        return value in control.options
    steps = (value - control.min) / control.step
    return control.min <= value <= control.max and steps == pytest.approx(round(steps))


@pytest.mark.parametrize(("number", "title", "moved", "quoted"), QUOTED)
def test_a_slider_gives_what_the_notes_say(number, title, moved, quoted):
    lesson = lessons()[number - 1]
    draw = re.search(r"explore\(\s*(\w+)", on_slides(lesson)[title])[1]
    explorers = [each for each in run(lesson)[1].widgets if isinstance(each, Explorer)]
    [explorer] = [each for each in explorers if each.draw.__name__ == draw]
    assert all(can_reach(explorer.controls[name], value) for name, value in moved.items())
    start = {name: tidy(control.value) for name, control in explorer.controls.items()}
    caption = explorer.draw(Figure().subplots(), **start | moved)
    said = "\n".join(point for point in points(notes(number)) if f"*{title}*" in point)
    for words in quoted:
        assert words in caption
        assert words in said
