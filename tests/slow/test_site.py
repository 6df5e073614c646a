"""`betalib site`, on a teacher's small notebook: what is built, and how it plays."""

import json
import re
import shutil
import subprocess
from base64 import b64decode
from gzip import decompress
from pathlib import Path

import nbformat
import numpy as np
import pytest
from browsing import BETALIB, expect, offline_page
from firefox import firefox
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook
from reading_pages import DIFFERENCE, MOVE, answer, hosting, serious_faults
from typed_numbers import NOT_NUMBERS, NUMBERS, random_arithmetic

from betalib import Beta
from betateach.site import write_site
from lessonkit.pictures import canvas

ANSWERS = """
from betalib import Beta, Choice, Estimate, Exercise, Problem, drill, mark_guess

def draw(ax, guess, revealed):
    ax.set(xlim=(0, 1), ylim=(0, 1), xlabel=f"{guess} {revealed}")

Choice(name="21a", question="Which <b>?", scene="Choose.", draw=draw, right="B",
       options={"A": "Too few.", "B": "Just so."})
Estimate(name="21b", question="How much?", scene="Slide.", draw=draw, scale=(0, 1, 0.1), start=0.5,
         truth=0.7, within=0.05, close="Near.", too_low="More.", too_high="Less.")
Exercise("21.1", "answer = 0.25", r"It is $\\xi/4$.", ["Count.", "Divide."], [(0.75, "The tails.")])
Exercise("21.2", "from betalib import Beta\\nanswer = Beta(3, 4)", "Add.", ["Add."], [])
Exercise("21.3", "def f(x): return 2 * x", "Double it.", ["Twice."], [], "f", [(1,)])
Exercise("21.4", "answer = 1", "UNASKED", ["UNASKED"], [])
Exercise("21.5", "answer = 0.3", "Simulate.", ["Simulate."], [], needs_python=True)

for kind, factor in ("double", 2), ("treble", 3):
    drill(f"21-{kind}", n=range(3, 30))(lambda n, kind=kind, factor=factor: Problem(
        question=f"Now {kind} {n}.", code=f"answer = {factor * n}", reasoning="Multiply.",
        mistakes=[(n, "That is the number itself.")]))
"""
DRAW = """
from ipywidgets import *
from betalib import *

def draw(ax, heads, tails):
    if heads == tails == 0:
        raise NoAnswer("No tosses <yet>.")
    ax.plot([0, heads, 20], [tails, 20, 0], "o-", color=palette.BLUE)
    ax.text(10, 1, f"<b>{heads}</b> & {tails}")
    ax.set(xlim=(0, 20), ylim=(0, 21))
    return f"{heads} heads, <i>{tails}</i> tails."

def tell(ax, **values):
    ax.set(xlim=(0, 1), ylim=(0, 1))
    return repr(values)
"""
KINDS = """explore(tell, size=FloatLogSlider(5, min=0, max=1, step=0.5, readout_format=".1f"),
    span=IntRangeSlider(value=(0, 1), max=1), coin=Dropdown(options={"fair": 0.5, "bent": 0.9}),
    on=Checkbox(), x=FloatSlider(0.1, min=-0.1, max=0.1, step=0.1))"""
ABOVE = "xpath=preceding-sibling::*[1]"
RIGHT_ARROW, ENTER = "\ue014", "\ue007"  # as WebDriver names them


def code(source, *tags):
    return new_code_cell(source, metadata={"tags": list(tags)})


def text(source, *tags):
    return new_markdown_cell(source, metadata={"tags": list(tags)})


def write(folder, *cells, name="21_mine.ipynb"):
    (folder / "answers").mkdir(parents=True, exist_ok=True)
    nbformat.write(new_notebook(cells=list(cells)), folder / name)
    return folder


def files_in(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    home = tmp_path_factory.mktemp("site")
    notebooks = write(
        home / "notebooks",
        text("# Lesson 21. Mine\n\n**How often?**\n\n## 1. Tosses"),
        code(DRAW),
        code("explore(draw, heads=IntSlider(2, max=20), tails=IntSlider(3, max=12))", "front-page"),
        code(KINDS),
        code("explore(tell, word=Text('still'))", "site-still"),
        code("shown = 6 * 7", "show-code"),
        code("predict('21a')"),
        text("## 2. It is B\n\nB wins.", "reveals-21a"),
        code("predict('21b')"),
        text("Both told.", "reveals-21a", "reveals-21b"),
        text("Replace the dots.", "about-code"),
        code("answer = 0.25  # PRIVATE\nprint('PRIVATE')\ncheck('21.1', answer)", "exercise"),
        code("def PRIVATE(x): ...\ndraw = None\n1 / 0\ncheck('21.2', answer)", "exercise"),
        code("def f(x):\n    return 2 * x  # PRIVATE (\ncheck('21.3', f", "exercise"),
        code("answer = ...\ncheck('21.5', answer)", "exercise"),
        code("print('A scratch cell gives', 2 * 21)"),
        code("n = 21.4\nsolution(n)\nhint(n)\nprint('PRIVATE')"),
        text("Because of the prior.", "model-answer"),
        code("practice(21)"),
    )
    (notebooks / "answers/lesson_21.py").write_text(ANSWERS)
    folder = home / "a class/the course"
    subprocess.run([BETALIB, "site", folder, "--from", notebooks], check=True)
    assert not (notebooks / ".betalib").exists()
    return folder


@pytest.fixture
def lesson(site, page):
    errors = []
    page.on("pageerror", lambda error: errors.append(error))
    page.goto((site / "21_mine.html").as_uri())
    yield page
    assert errors == page.outside == []


def test_each_position_shows_its_own_picture_and_caption(lesson):
    names = {}
    exec(DRAW, names)
    figure = lesson.locator(".explorer").first

    def fresh(heads, tails):
        return canvas.render(lambda ax: names["draw"](ax, heads, tails))[0].decode()

    for heads, tails in [
        (20, 12),
        (0, 12),
        *np.random.default_rng(1).integers(1, 13, (8, 2)).tolist(),
    ]:
        assert figure.evaluate(MOVE, [heads, tails]) == {
            "readings": [str(heads), str(tails)],
            "caption": f"{heads} heads, <i>{tails}</i> tails.",
        }
        assert figure.evaluate(DIFFERENCE, fresh(heads, tails)) == 0
        assert figure.evaluate(DIFFERENCE, fresh(heads, tails - 1)) > 100
    figure.evaluate(MOVE, [0, 0])
    expect(figure.locator(".now")).to_have_text("No tosses <yet>.")


def test_every_kind_of_control(lesson):
    figure = lesson.locator(".explorer").nth(1)
    assert figure.evaluate(MOVE, [1, 1, 1, 1, 1, 1]) == {
        "readings": ["3.2", "1", "1", "bent", "yes", "0.00"],
        "caption": "{'size': 3.16227766017, 'span': (1, 1), 'coin': 0.9, 'on': True, 'x': 0.0}",
    }
    assert "'size': 5.0" in figure.evaluate(MOVE, [2, 0, 1, 0, 0, 0])["caption"]  # off its steps
    assert "past the upper end" in figure.evaluate(MOVE, [0, 1, 0, 0, 0, 0])["caption"]
    expect(lesson.locator(".explorer").nth(2)).to_contain_text("needs Python")


def test_under_a_sub_path_slow_or_lost_tiles_never_mix_positions(site, page):
    with hosting(site.parents[1]) as home:
        page.goto(f"{home}/a%20class/the%20course/21_mine.html")
        figure, held = page.locator(".explorer").first, []
        figure.evaluate(MOVE, [2, 3])
        page.route("**/assets/*.js", lambda route: held.append(route))
        move = "(input, value) => { input.value = value; input.dispatchEvent(new Event('input')) }"
        figure.get_by_label("tails", exact=True).evaluate("input => input.value = 12")
        figure.get_by_label("heads", exact=True).evaluate(move, 20)
        expect(figure).to_have_attribute("aria-busy", "true")
        while not held:
            page.wait_for_timeout(20)
        assert figure.locator(".reading").all_inner_texts() == ["2", "3"]
        assert figure.locator(".now .caption").inner_text() == "2 heads, <i>3</i> tails."

        page.route("**/assets/*.js", lambda route: route.abort())
        for route in held:
            route.abort()
        expect(figure.locator(".now")).to_contain_text("could not be loaded")
        assert figure.locator("svg:visible").count() == 0
        page.route("**/assets/*.js", lambda route: route.continue_())
        page.wait_for_load_state("networkidle")  # those that were fetched ahead have failed too
        figure.get_by_role("button", name="Try again").click()
        expect(figure.locator(".now .caption")).to_have_text("20 heads, <i>12</i> tails.")
    assert page.outside == []


@pytest.mark.parametrize(
    ("button", "place", "words"),
    [
        (".exercise .hint", ".exercise", "Count."),
        (".next", ".practice", "Now double"),
        (".open-calculator", ".calculator", "0.285714"),
    ],
)
def test_what_could_not_be_loaded_can_be_tried_again(site, page, button, place, words):
    with hosting(site) as home:
        page.goto(f"{home}/21_mine.html")
        page.route("**/assets/*.js", lambda route: route.abort())
        page.locator(button).first.click()
        again = page.locator(place).first.get_by_role("button", name="Try again")
        again.wait_for()
        page.unroute("**/assets/*.js")
        again.click()
        expect(page.locator(place).first).to_contain_text(words)
        expect(page.locator(place).first).not_to_contain_text("could not be loaded")


@pytest.fixture
def phone(site, browser):
    phone = browser.new_page(viewport={"width": 390, "height": 700}, has_touch=True, is_mobile=True)
    phone.goto((site / "21_mine.html").as_uri())
    yield phone
    phone.close()


def middle_of(element):
    element.evaluate("node => node.scrollIntoView({block: 'center'})")
    box = element.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def swipe(page, x, y, across, down):
    send = page.context.new_cdp_session(page).send
    for step in range(9):
        finger = [{"x": x + across * step / 8, "y": y + down * step / 8}]
        kind = "touchMove" if step else "touchStart"
        send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": finger})
    send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})


def test_keyboard_and_touch(site, phone):
    phone.goto((site / "index.html").as_uri())
    heads, caption = phone.get_by_label("heads", exact=True), phone.locator(".now .caption")
    heads.press("ArrowRight")
    expect(caption).to_contain_text("3 heads")
    expect(heads).to_have_attribute("aria-valuetext", "3")
    heads.tap(position={"x": heads.bounding_box()["width"] - 2, "y": 12})
    expect(caption).to_contain_text("20 heads")


def test_a_finger_moves_a_slider_only_along_it(phone):
    heads = phone.get_by_label("heads", exact=True)
    x, y = middle_of(heads)
    swipe(phone, x, y, 150, 0)
    expect(heads).to_have_value("20")
    top = phone.evaluate("scrollY")
    swipe(phone, x, y, 0, -150)
    phone.wait_for_function(f"() => scrollY > {top} + 50")
    expect(heads).to_have_value("20")
    expect(phone.locator(".explorer .now .caption").first).to_contain_text("20 heads")


def test_a_guess_outlasts_a_second_tap_or_key(phone):
    choice, estimate = phone.locator(".prediction").all()
    choice.get_by_label("A", exact=True).tap()
    x, y = middle_of(choice.get_by_text("Lock in"))
    for _ in range(2):
        phone.touchscreen.tap(x, y)
        expect(choice.locator(".now")).to_contain_text("Too few.")
    estimate.get_by_text("Lock in").press("Enter")
    phone.keyboard.press("Enter")
    phone.reload()
    expect(phone.locator(".prediction.locked")).to_have_count(2)


def test_boxes_ask_for_a_number_pad_and_can_have_the_full_keyboard(phone):
    form = phone.locator(".exercise").nth(1)
    second = form.locator("input").last
    expect(second).to_have_attribute("inputmode", "decimal")
    second.tap()
    form.get_by_text("Full keyboard").tap()
    expect(second).to_have_attribute("inputmode", "text")
    expect(second).to_be_focused()


@pytest.mark.parametrize("width", [390, 1366])
def test_the_calculator_opens_clear_of_its_exercise(lesson, width):
    lesson.set_viewport_size({"width": width, "height": 700})
    for form in lesson.locator(".exercise").all()[:2]:
        form.get_by_text("Calculator").click()
        question, calculator = form.bounding_box(), lesson.locator(".calculator").bounding_box()
        assert 0 < question["y"] < question["y"] + question["height"] <= calculator["y"]
        assert calculator["y"] + calculator["height"] <= 701


def test_predictions_veil_their_answers_and_are_remembered(lesson):
    choice, estimate = lesson.locator(".prediction").all()
    first, both = lesson.get_by_text("B wins."), lesson.get_by_text("Both told.")
    assert "It is B" not in lesson.inner_text("body") and "Just so" not in lesson.content()
    expect(choice.get_by_text("Lock in")).to_be_disabled()
    choice.get_by_label("A", exact=True).check()
    expect(choice.locator(".now svg")).to_contain_text("A False")
    assert not first.is_visible()
    choice.get_by_text("Lock in").click()
    for _ in "now", "after a reload":
        expect(choice.locator(".now")).to_contain_text(re.compile(r"A True.*Not so\. Too few\."))
        assert first.is_visible() and not both.is_visible()
        lesson.reload()

    lesson.get_by_role("button", name="Skip, and show it").click()
    assert both.is_visible()
    for _ in range(2):
        estimate.get_by_label("your guess").press("ArrowRight")
    estimate.get_by_text("Lock in").click()
    expect(estimate.locator(".now")).to_contain_text("You said 0.70; it is 0.70. Well judged.")
    choice.get_by_text("Ask me again").click()
    assert not first.is_visible() and not both.is_visible() and "Too few" not in choice.inner_text()


def test_exercises_hints_solutions_and_progress(lesson):
    number, beta, function, simulation = lesson.locator(".exercise").all()
    assert answer(number, "3/4") == "✗ Not yet. The tails."
    assert "with a point" in answer(number, "0,25")
    assert "separating thousands" in answer(number, "1,250")
    number.get_by_text("Give me a hint").dblclick()
    expect(number.locator(".advice")).to_have_text("Hint 1 of 2Count.")
    number.get_by_text("Another hint").click()
    number.get_by_text("Show the solution").click()
    expect(number.locator(".advice")).to_contain_text(re.compile(r"Count.*Divide.*ξ/4", re.S))
    assert answer(number, "25%").startswith("✓ Right")
    assert "wrong order" in answer(beta, 4, 3)
    for form in function, simulation:
        expect(form.locator(ABOVE)).to_have_text(re.compile(r"needs Python.*21_mine\.ipynb", re.S))
        assert form.locator("input").count() == 0

    lesson.reload()
    expect(number).to_contain_text(re.compile(r"You have solved.*Count.*Divide", re.S))
    lesson.get_by_text("All lessons").click()
    expect(lesson.locator(".progress")).to_have_text("1 of 2 solved")
    expect(lesson.get_by_text("Carry on with lesson 21")).to_be_visible()
    lesson.on("dialog", lambda dialog: dialog.accept())
    lesson.get_by_text("Forget my progress").click()
    expect(lesson.locator(".progress")).to_have_text("")


def test_a_box_is_read_as_the_notebooks_practice_reads_it(lesson):
    assert answer(lesson.locator(".exercise").first, "sqrt(1 - 15/4^2)").startswith("✓")
    lesson.get_by_role("button", name="Calculator").first.click()
    form = lesson.locator(".calculator form")
    expect(form.locator("[name=mean]")).not_to_be_empty()
    work_out = """(form, texts) => texts.map((text) => {
        form.sum.value = text;
        form.dispatchEvent(new Event("input"));
        return form.result.value;
    })"""
    texts, values = zip(*NUMBERS.items(), *random_arithmetic(300), strict=True)
    for text, shown, value in zip(texts, form.evaluate(work_out, list(texts)), values, strict=True):
        assert float(shown or "nan") == pytest.approx(value, rel=6e-6), text
    shown = dict(zip(NOT_NUMBERS, form.evaluate(work_out, NOT_NUMBERS), strict=True))
    assert {text: value for text, value in shown.items() if value} == {}


def test_practice_marks_and_brings_back_what_was_missed(lesson):
    form, kinds = lesson.locator(".practice"), []
    for turn in range(5):
        form.locator(".next").click()
        expect(form.locator(".problem")).to_be_focused()
        kind, n = re.search(
            r"(double|treble) (\d+)", form.locator(".problem").inner_text()
        ).groups()
        kinds.append(kind)
        if turn == 3:
            assert "the number itself" in answer(form, n)
        assert answer(form, int(n) * {"double": 2, "treble": 3}[kind]).startswith("✓")
        expect(form.locator(".advice")).to_contain_text("Multiply.")
    form.locator("input").press("7")
    expect(form.locator(".verdict")).to_be_empty()
    assert kinds[:4] == ["double", "treble"] * 2
    lesson.reload()
    form.locator(".next").click()
    expect(form.locator(".problem")).to_contain_text("treble")


def test_damaged_or_refused_storage_stops_nothing(lesson):
    lesson.locator(".prediction .skip").first.click()
    answer(lesson.locator(".exercise").first, 0.25)
    for junk in "{", "7", "null", "[{}]":
        lesson.evaluate("junk => Object.keys(localStorage).map(k => localStorage[k] = junk)", junk)
        lesson.reload()
        assert not lesson.get_by_text("B wins.").is_visible()
    lesson.add_init_script("Object.defineProperty(window, 'localStorage', {get() { throw 0 }})")
    lesson.reload()
    lesson.locator(".prediction .skip").first.click()
    assert lesson.get_by_text("B wins.").is_visible()


def test_the_calculator_agrees_with_betalib(lesson):
    lesson.get_by_role("button", name="Calculator").first.click()
    form = lesson.locator(".calculator form")
    expect(form.locator("[name=mean]")).to_have_text("0.285714")
    form.locator("[name=alpha]").press_sequentially("1")
    expect(form.locator("[name=mean]")).not_to_have_text("0.285714")
    rng, cases, expected = np.random.default_rng(13), [], []
    corners = [(a, b) for a in (0.1, 1, 1e5) for b in (0.1, 1, 1e5)]
    for shapes in [*corners, *(10 ** rng.uniform(-1, 5, (400, 2))).tolist()]:
        beta, probability = Beta(*shapes), rng.uniform(0.001, 0.999)
        low, theta, high = np.clip(
            beta.mean + beta.sd * np.sort(rng.normal(0, 2, 3)), 1e-9, 1 - 1e-9
        )
        area = beta.sf(low) - beta.sf(high) if low > beta.mean else beta.cdf(high) - beta.cdf(low)
        cases.append([*shapes, low, high, probability, theta])
        expected.append([beta.mean, beta.sd, area, beta.quantile(probability), beta.pdf(theta)])
    calculate = """(form, cases) => cases.map((numbers) => {
        form.querySelectorAll("input").forEach((box, place) => box.value = numbers[place] ?? "");
        form.dispatchEvent(new Event("input"));
        const shown = [...form.querySelectorAll("output"), form.querySelector(".trouble")];
        return shown.map((each) => each.textContent);
    })"""
    for case, shown, right in zip(cases, form.evaluate(calculate, cases), expected, strict=True):
        numbers = [float(each.split()[-1]) for each in shown[:5]]
        assert numbers == pytest.approx(right, rel=6e-6, abs=1e-299), case

    bad = [[0, 1, 0, 1, 0.5, 0.5], [1, 1, 0.6, 0.5, 0.5, 0.5], [1, 1, 0, 1, 2, 0.5], ["x"] * 6]
    assert all(shown[-1] and "NaN" not in shown for shown in form.evaluate(calculate, bad))
    assert form.evaluate(calculate, [[90, 2, 0.1, 1, 1, 0]])[0][2:5] == ["over 0.999999", "1", "0"]
    form.locator("input").first.press("Escape")
    expect(form).to_be_hidden()


def test_with_scripts_off_or_on_paper_it_is_the_handout(site, browser, lesson):
    lesson.locator(".explorer").first.evaluate(MOVE, [9, 9])
    lesson.get_by_label("B", exact=True).check()
    lesson.locator(".lock").first.click()
    lesson.emulate_media(media="print")
    plain = browser.new_page(java_script_enabled=False)
    plain.goto(lesson.url)
    for page in lesson, plain:
        words = page.inner_text("main")
        assert page.locator("main :is(input, button, select):visible").count() == 0
        assert page.locator(".stage svg:visible").count() == 5
        assert "2 heads" in words and "Shown for heads = 2" in words and "B wins." in words
        assert not re.search("9 heads|Just so|Because of|import", words)
        assert "shown = 6 * 7" in words and words.count("This exercise needs Python") == 2
    assert lesson.locator(".python:visible").count() == 0
    plain.locator(".python summary").first.click()
    assert "def draw(ax, heads, tails)" in plain.inner_text("main")
    plain.close()


@pytest.mark.parametrize("theme", ["light", "dark"])
def test_axe_finds_nothing_serious_with_everything_open(site, browser, theme):
    page = offline_page(browser, 390)
    page.goto((site / "21_mine.html").as_uri())
    if theme == "dark":
        page.get_by_label("Switch between light and dark").click()
        page.reload()
        assert page.evaluate("getComputedStyle(document.body).colorScheme") == "dark"
    answer(page.locator(".exercise").first, 0.25)
    for selector in ".next", ".hint", ".solution", ".python summary", ".skip", ".open-calculator":
        page.locator(selector).first.click()
    page.locator(".explorer").first.evaluate(MOVE, [0, 0])
    assert serious_faults(page) == []
    page.close()


def test_firefox_plays_it_from_a_folder(site, tmp_path):
    with firefox(tmp_path) as fox:
        fox.open((site / "21_mine.html").as_uri())
        fox.press(".explorer input", RIGHT_ARROW * 12)
        fox.wait_for(".explorer .now", "14 heads, <i>3</i> tails.")
        assert fox.evaluate("document.querySelector('.now svg').getBBox().width") > 400
        fox.press(".prediction input", " ")
        fox.press(".lock", ENTER)
        fox.wait_for("main", "B wins.")
        fox.press(".exercise input", f"3/4{ENTER}")
        fox.wait_for(".verdict", "The tails.")
        fox.press(".open-calculator", ENTER)
        fox.wait_for("[name=mean]", "0.285714")
        fox.open((site / "21_mine.html").as_uri())
        fox.wait_for(".prediction .now", "Not so. Too few.")
        assert fox.evaluate("document.documentElement.scrollWidth") <= 390
        assert fox.evaluate("document.fonts.load('1em \"Book Serif\"').then(f => f.length)") == 1


def test_no_file_holds_a_teachers_answer_or_scratch_solution(site):
    texts = list(files_in(site).values())
    texts += [decompress(b64decode(each[15:-2])) for each in texts if each.startswith(b"betalibP")]
    assert any(b"Double it." in each for each in texts)  # an exercise's own solution is offered
    assert any(b"A scratch cell gives 42" in each for each in texts)
    assert not any(re.search(b"PRIVATE|UNASKED|Replace the dots", each) for each in texts)


def test_a_lesson_is_recorded_again_only_if_it_has_changed(site, tmp_path, monkeypatch):
    from betateach.book.course import Course
    from betateach.recording import recordings

    folder = shutil.copytree(site, tmp_path / "site")
    notebooks = shutil.copytree(site.parents[1] / "notebooks", tmp_path / "notebooks")
    lesson, said = notebooks / "21_mine.ipynb", []
    lesson.write_text(lesson.read_text().replace("How often?", "How sure?"))
    write(notebooks, text("# Notes"), name="notes.ipynb")
    write_site(folder, notebooks, report=said.append, also=[Path("notes.ipynb")])
    assert "21_mine.ipynb: unchanged" in said and (folder / "notes.html").exists()
    assert "How sure?" in (folder / "index.html").read_text(encoding="utf-8")

    def is_kept():
        return bool(recordings.earlier_recordings(folder, Course(notebooks)))

    tile = json.loads(next(folder.glob("assets/*.json")).read_bytes())["files"][0]
    for path, old, new in [
        (lesson, b"max=20", b"max=19"),
        (notebooks / "answers/lesson_21.py", b"Too few", b"Too low"),
        (folder / "assets" / tile, b"betalib", b""),
    ]:
        before = path.read_bytes()
        path.write_bytes(before.replace(old, new))
        assert not is_kept(), path
        path.write_bytes(before)
        assert is_kept()
    with monkeypatch.context() as patch:
        patch.setattr(recordings, "software", lambda: ["another betalib"])
        assert not is_kept()
    (notebooks / "counts.csv").write_text("1,2")
    assert not is_kept()


def test_it_removes_only_its_own_stale_files_and_replaces_no_others(site, tmp_path):
    folder = shutil.copytree(site, tmp_path / "site")
    notebooks = write(tmp_path / "notebooks", text("# Lesson 22. Notes"), name="22_notes.ipynb")
    theirs = [folder / "22_notes.html", folder / "CNAME", folder / "assets/0123456789abcdef.js"]
    for path in theirs:
        path.write_text("mine")
    before = files_in(folder)
    with pytest.raises(ValueError, match=r"Nothing was written.*notes\.html"):
        write_site(folder, notebooks)
    assert files_in(folder) == before

    theirs[0] = theirs[0].rename(folder / "my notes.html")
    write_site(folder, notebooks)
    assert all(path.read_text() == "mine" for path in theirs)
    assert not (folder / "21_mine.html").exists() and not list(folder.glob("assets/*.json"))


@pytest.mark.parametrize(
    ("source", "message"),
    [
        (
            "explore(tell, a=IntSlider(max=10**9), b=FloatSlider(step=0.5))",
            "cell 2: its explorer has 201,000,000,201 positions.*at most 20,000.*site-still",
        ),
        ("explore(tell, word=Text())", "cell 2: the site cannot list every value of 'word'"),
        (
            "explore(lambda ax, n: tell(ax, x=1 / n), n=IntSlider(1, max=2))",
            "cell 2: drawing failed at n = 0, with ZeroDivisionError",
        ),
        ("undefined", "cell 2: it stopped with NameError"),
        ("import os; os._exit(1)", "its kernel died"),
    ],
)
def test_what_cannot_be_recorded_gets_one_line_and_nothing_is_written(tmp_path, source, message):
    write(tmp_path, code(DRAW), code(source))
    command = [BETALIB, "site", "out", "--from", ".", "--also", "21_mine.ipynb"]
    run = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert re.fullmatch(f"betalib: 21_mine.ipynb. {message}.*\n", run.stderr), run.stderr
    assert run.returncode == 1 and not (tmp_path / "out").exists()
