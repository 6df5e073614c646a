"""Solves every question that has a box on the site, with nothing but the page.

A recipe does what a reader would: it types arithmetic, reads the calculator, or moves an explorer
and reads its caption. It uses the question's numbers, and never the exercise's answer.
"""

import json
import re

import pytest
from browsing import expect
from course_facts import every_lesson, number_of
from reading_pages import MOVE, answer

from lessonkit.course import lessons
from lessonkit.questions.drills import DRILLS

ROUNDS = 3  # questions of each kind of practice
FACT = r"\d+(?:,\d{3})*(?:\.\d+)?|(?<=in favour of )\w+"  # what a practice question varies


class Reader:
    """The tools of a lesson's page. They give what they show, as text."""

    def __init__(self, page):
        self.page = page

    def calculate(self, output, **typed):
        self.page.locator("form.exercise .open-calculator").first.click()
        calculator = self.page.locator("dialog.calculator")
        for name, text in typed.items():
            calculator.locator(f"input[name={name}]").fill(str(text))
        result = calculator.locator(f"output[name={output}]")
        expect(result).not_to_be_empty()
        shown = result.inner_text()
        calculator.get_by_role("button", name="Close").click()
        return shown

    def area(self, alpha, beta, low, high):
        return self.calculate("area", alpha=alpha, beta=beta, low=low, high=high)

    def quantile(self, alpha, beta, probability):
        return self.calculate("quantile", alpha=alpha, beta=beta, probability=probability)

    def explore(self, label, readings, pattern):
        """Set the explorer that has this control, and find the pattern in its caption."""
        figure = self.page.locator(".explorer", has=self.page.get_by_label(label, exact=True))
        axes = json.loads(figure.get_attribute("data-grid"))["axes"]
        position = [axis["readings"].index(text) for axis, text in zip(axes, readings, strict=True)]
        return re.search(pattern, figure.evaluate(MOVE, position)["caption"]).groups()


def tails_until_sure(reader):
    def is_enough(tails):
        return float(reader.area(1, f"1 + {tails}", 0, 0.1)) >= 0.95

    tens = next(filter(is_enough, range(10, 100, 10)))
    return [next(filter(is_enough, range(tens - 9, tens + 1)))]


def shop_owners_prior(reader):
    return reader.explore("its value", ["0.1 quantile", "0.100", "0.350"], r"Beta\((.+?), (.+?)\)")


def at_least_12_of_15(reader):
    all_cured = reader.calculate("result", sum="(8*9*10) / (23*24*25)")
    return [f"{all_cured} * (1 + 15*3/22 + 105*3*4/(22*21) + 455*3*4*5/(22*21*20))"]


def gain_worth_having(reader):
    return reader.explore("B's share", ["0.15", "1000"], r"\(dashed line\) is (\d\.\d+)")


def mean_for_emails(reader):
    alpha, beta = reader.explore("low", ["0.02", "0.2"], r"Beta\((.+?), (.+?)\)")
    return [reader.calculate("mean", alpha=f"{alpha} + 9", beta=f"{beta} + 50 - 9")]


def above_the_floor(reader):
    above, left = (reader.area("1 + 9", "1 + 7", low, 1) for low in (0.7, 0.5))
    return [f"{above} / {left}"]


# What goes in each box, or how a reader finds it
EXERCISE_RECIPES = {
    "1.1": ["sqrt(12/40 * 28/40 / 40)"],
    "1.2": ["1 + 7", "1 + 25 - 7"],
    "1.3": lambda reader: ["1 - " + reader.area("1 + 9", "1 + 4", 0, 0.5)],
    "1.5": tails_until_sure,
    "2.1": ["6.5 * (0.302 - 0.298)"],
    "2.2": ["4 + 1", "11 + 1"],
    "2.3": ["7*6*5*4*3*2 / (2 * 4*3*2)"],
    "2.6": ["4", "15 + 1 - 4"],
    "3.1": ["3 / (3 + 11)"],
    "3.2": ["sqrt(4 * 12 / (16^2 * 17))"],
    "3.3": ["15% * 40", "85% * 40"],
    "3.5": ["1 + 0.8 * 20", "1 + 0.2 * 20"],
    "4.1": ["(11 + 1) / (14 + 2)"],
    "4.2": ["3 + 9", "7 + 25 - 9"],
    "4.3": ["(6 + 9) / (6 + 9 + 45)"],
    "4.5": ["9 + 16 - 4", "14 + 7 - 2"],
    "4.6": ["2% * 90% / (2% * 90% + 98% * 5%)"],
    "5.1": lambda reader: [reader.quantile(9, 4, "90%")],
    "5.2": shop_owners_prior,
    "5.3": lambda reader: [reader.quantile("2 + 13", "6 + 7", end) for end in (0.05, 0.95)],
    "5.5": lambda reader: [reader.quantile(1, "1 + 40", 0.95)],
    "6.1": ["3/12 * 4/13"],
    "6.2": at_least_12_of_15,
    "6.4": ["20 * 2 * 7/10 * 3/11"],
    "7.1": ["0.8 / (0.8 + 0.2 * 6)"],
    "7.4": gain_worth_having,
    "8.1": ["(0.7 * 20 + 4) / (20 + 4)"],
    "8.2": ["0.6 * (50 - 3) / (3 - 1)", "0.4 * (50 - 3) / (3 - 1)"],
    "9.1": ["(1 + 4) / (3 + 11 + 4 + 5)"],
    "9.2": ["1 + 11", "1 + 4 + 1 + 5"],
    "10.1": ["1 + 5", "1 + 2"],
    "10.2": mean_for_emails,
    "11.1": ["1 + 90/5 + 7", "1 + 60/5 + 13"],
    "11.2": ["9/(1 + 9) - 3/(1 + 3)"],
    "11.3": lambda reader: [reader.quantile("0.5 + 1", "0.5 + 199", 0.95)],
    "11.4": ["0.8 * 2/20 * 3/21 / (0.8 * 2/20 * 3/21 + 0.2 * 1/2 * 2/3)"],
    "12.1": ["(0.58 - 0.54 + 0.60 - 0.51) / 5"],
    "12.2": lambda reader: [reader.quantile(5, 45, "1 / (1 + 9)")],
    "12.3": ["4 * 12/40 * 28/40 / 0.05^2 - 40 - 1"],
    "12.4": lambda reader: ["1 - " + reader.calculate("mean", alpha="1 + 14", beta="1 + 4")],
    "12.6": ["2 * 0.115 * (1 - 0.115) * (2.8 / 0.03)^2"],
    "13.1": ["0.2*0.8^3*0.2 / (0.5*0.2^3*0.8 + 0.3*0.5^3*0.5 + 0.2*0.8^3*0.2)"],
    "13.2": ["0.5^4 * 0.5^10 / (0.3^4 * 0.7^10)"],
    "13.3": ["(0.06 / 0.001)^2 * 8,000 / 200"],
    "13.5": above_the_floor,
    "13.6": ["sqrt(1 + 0.09^2 / 0.06^2)"],
}


def share(first, second):
    return f"({first}) / ({first} + {second})"


def factorial(number):
    return f"({'*'.join(map(str, range(1, number + 1)))})"


def constant(first, _one, second):
    first, second = int(first), int(second)
    return [f"{factorial(first + second + 1)} / {factorial(first)} / {factorial(second)}"]


def ends_from_table(_alpha, _beta, percent, *table):
    quantiles = dict(zip(map(float, table[::2]), table[1::2], strict=True))
    return [quantiles[(100 + way * int(percent)) / 200] for way in (-1, 1)]


def fair_now(prior, factor, favoured):
    odds = f"{prior} / (1 - {prior}) {'*' if favoured == 'fair' else '/'} {factor}"
    return [share(odds, 1)]


def by_moments(n, percent, variance):
    dispersion = f"({variance} / ({n} * {percent}% * (1 - {percent}%)))"
    strength = f"({n} - {dispersion}) / ({dispersion} - 1)"
    return [f"{percent}% * {strength}", f"(1 - {percent}%) * {strength}"]


def kernel(theta, successes, failures):
    return f"({theta}^({successes}) * (1 - {theta})^({failures}))"


def weight_of_high(low, high, on_low, on_high, s, n, _high):
    at_low, at_high = (kernel(theta, s, f"{n} - {s}") for theta in (low, high))
    return [share(f"{on_high} * {at_high}", f"{on_low} * {at_low}")]


def chance_of_moving(alpha, beta, here, proposal):
    heights = (kernel(theta, f"{alpha} - 1", f"{beta} - 1") for theta in (proposal, here))
    return [" / ".join(heights)]


# From the numbers in a question, in their order, to what goes in each box
DRILL_RECIPES = {
    "1-area": lambda _a, _b, lower, _low, upper, *_: [f"{upper} - {lower}", f"1 - {upper}"],
    "1-counts": lambda a, b: [f"{a} - 1", f"{a} + {b} - 2"],
    "1-error": lambda s, n: [f"sqrt({s}/{n} * (1 - {s}/{n}) / {n})"],
    "1-posterior": lambda n, s: [f"1 + {s}", f"1 + {n} - {s}"],
    "2-constant": constant,
    "2-height": lambda a, b, _one, by, _a, _b, x: [f"{by} * {kernel(x, f'{a} - 1', f'{b} - 1')}"],
    "2-kernel": lambda first, _one, second: [f"{first} + 1", f"{second} + 1"],
    "2-strip": lambda height, _centre, low, high: [f"{height} * ({high} - {low})"],
    "3-centres": lambda a, b: [share(a, b), share(f"{a} - 1", f"{b} - 1")],
    "3-dials": lambda percent, n: [f"{percent}% * {n}", f"(1 - {percent}%) * {n}"],
    "3-moments": lambda mean, sd: [f"{mean} * (1 - {mean}) / {sd}^2 - 1"],
    "3-sd": lambda a, b: [f"sqrt({a} * {b} / ({a} + {b})^2 / ({a} + {b} + 1))"],
    "4-estimates": lambda a, b, s, n: [f"{s}/{n}", f"({a} + {s} - 1) / ({a} + {b} + {n} - 2)"],
    "4-next": lambda a, b, s, n: [f"({a} + {s}) / ({a} + {b} + {n})"],
    "4-update": lambda a, b, s, n: [f"{a} + {s}", f"{b} + {n} - {s}"],
    "4-weight": lambda a, b, n: [share(n, f"{a} + {b}")],
    "5-interval": ends_from_table,
    "5-judgements": lambda above, _low, inside, *_: [f"1 - {above}%", f"1 - {above}% + {inside}%"],
    "5-shortest": lambda _n, a, _one, _power, percent: [f"(1 - {percent}%)^(1/{a})"],
    "6-spread": lambda a, b, n: [f"sqrt({n}*{a}*{b} / ({a}+{b})^2 * ({a}+{b}+{n}) / ({a}+{b}+1))"],
    "6-two-in-a-row": lambda a, b: [f"{share(a, b)} * {share(f'{a} + 1', b)}"],
    "7-bayes-factor": lambda _heads, n, orders: [f"{orders} / 2^{n} * ({n} + 1)"],
    "7-odds": fair_now,
    "8-moments": by_moments,
    "8-shrink": lambda mean, strength, n, s: [f"({mean} * {strength} + {s}) / ({strength} + {n})"],
    "9-marginal": lambda yes, no, unsure, a, *_: [f"{a} + {yes}", f"2 * {a} + {no} + {unsure}"],
    "9-next": lambda n, _bus, bicycle, _foot, a, *_: [f"({a} + {bicycle}) / (3 * {a} + {n})"],
    "10-missing": lambda n, yes, empty, na: [f"1 + {yes}", f"1 + {n} - {yes} - {empty} - {na}"],
    "10-totals": lambda s, n, t, m, *_: [f"1 + {s} + {t}", f"1 + {n} - {s} + {m} - {t}"],
    "11-discount": lambda t, g, d, s, f: [f"1 + {d} * {t} + {s}", f"1 + {d} * {g} + {f}"],
    "11-three": lambda _percent, _one, one_in: [f"3 * {one_in}"],
    "11-weight": lambda w, expert, flat: [share(f"{w} * {expert}", f"(1 - {w}) * {flat}")],
    "12-loss": lambda best, gap, visits: [f"(1 - {best}) * {gap} * {visits}"],
    "12-quantile": lambda too_low, too_high: [share(too_low, too_high)],
    "12-size": lambda mean, prior, margin, *_: [f"4*{mean}*(1-{mean}) / {margin}^2 - {prior} - 1"],
    "13-accept": chance_of_moving,
    "13-error": lambda _draws, ess, sd: [f"{sd} / sqrt({ess})"],
    "13-grid": weight_of_high,
}


@pytest.fixture
def lesson_page(course_site, page, lesson):
    page.goto((course_site / f"{lesson.stem}.html").as_uri())
    page.locator(".skip").evaluate_all("buttons => buttons.forEach(each => each.click())")
    return page


@every_lesson
def test_each_exercise_with_a_box_can_be_solved_from_the_page(lesson_page, lesson):
    boxed = lesson_page.locator("form.exercise:has(input)").all()
    forms = {form.get_attribute("data-name"): form for form in boxed}
    assert set(forms) == {
        name for name in EXERCISE_RECIPES if name.startswith(f"{number_of(lesson)}.")
    }
    for name, form in forms.items():
        recipe = EXERCISE_RECIPES[name]
        typed = recipe(Reader(lesson_page)) if callable(recipe) else recipe
        assert answer(form, *typed).startswith("✓ Right"), (name, typed)


@every_lesson
def test_each_kind_of_practice_can_be_answered_from_its_question(lesson_page, lesson):
    form, kinds = lesson_page.locator(".practice"), DRILLS.of_lesson(number_of(lesson))
    for kind in [*kinds] * ROUNDS:  # while none is missed, they come in this order
        form.locator(".next").click()
        expect(form.locator(".problem")).to_be_focused()
        question = form.locator(".problem").inner_text()
        typed = DRILL_RECIPES[kind](*re.findall(FACT, question))
        assert answer(form, *typed).startswith("✓ Right"), (question, typed)


@pytest.mark.parametrize("lesson", lessons()[4:5], ids=["lesson_05"])
def test_python_is_folded_until_it_is_asked_for(lesson_page):
    form = lesson_page.get_by_role("form", name="Exercise 5.1", exact=True)
    for button in "Give me a hint", "Another hint", "Show the solution":
        form.get_by_role("button", name=button).click()
    expect(form.locator(".advice")).to_contain_text("The answer is")
    assert "quantile(" not in form.inner_text()
    for fold in form.get_by_text("In Python").all():
        fold.click()
    assert "curve.quantile(p)" in form.inner_text() and "quantile(0.9)" in form.inner_text()
