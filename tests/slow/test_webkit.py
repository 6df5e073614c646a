"""The course's site in WebKit, the engine of Safari and of every browser on an iPhone."""

import pytest
from reading_pages import hosting
from webkit import webkit

from lessonkit.course import lessons

ENTER, RIGHT_ARROW = "\ue007", "\ue014"  # as WebDriver names them
OPEN_ALL = """(async () => {
    document.querySelectorAll(".skip").forEach((button) => button.click());
    document.querySelectorAll("main details").forEach((fold) => fold.open = true);
    document.body.offsetHeight;
    await document.fonts.ready;
})()"""
# Each formula in which the middle of a sign is printed inside its neighbour in the row.
OVERPRINTED = """[...document.querySelectorAll("math")].filter((formula) => {
    const ink = (node) => {
        const range = document.createRange();
        range.selectNodeContents(node);
        return range.getBoundingClientRect();
    };
    return [...formula.querySelectorAll(":is(mrow, mtd, math) > :is(mi, mo, mn)")].some((sign) => {
        const [own, next] = [ink(sign), sign.nextElementSibling?.getBoundingClientRect()];
        return own.width && next?.width && own.left + own.width / 2 > next.left + 1;
    });
}).map((formula) => formula.textContent)"""


@pytest.fixture(scope="module")
def safari(tmp_path_factory):
    with webkit(tmp_path_factory.mktemp("home")) as browser:
        yield browser


@pytest.fixture(scope="module")
def home(course_site):
    with hosting(course_site) as address:
        yield address


@pytest.mark.parametrize("name", [*(each.stem for each in lessons()), "glossary", "formulas"])
def test_no_sign_is_printed_over_another_and_the_page_fits(safari, home, name):
    safari.open(f"{home}/{name}.html", width=480)
    safari.evaluate(OPEN_ALL)
    assert safari.evaluate("document.querySelectorAll('math').length") > 1
    assert safari.evaluate(OVERPRINTED) == []
    assert safari.evaluate("document.documentElement.scrollWidth <= innerWidth")


def test_a_lesson_plays(safari, home):
    safari.open(f"{home}/index.html")
    safari.evaluate("localStorage.clear()")
    first = safari.evaluate("document.querySelector('.first .caption').innerText")
    safari.press(".explorer input", RIGHT_ARROW)
    safari.wait_for(".now .caption", ".")
    assert safari.evaluate("document.querySelector('.now .caption').innerText") != first
    assert safari.evaluate("document.querySelector('.now svg').getBBox().width") > 400

    safari.open(f"{home}/04_conjugate_update.html")
    safari.press("#prediction-4a .skip", ENTER)
    safari.press("#prediction-4b .lock", ENTER)
    safari.wait_for("#prediction-4b .now", "You said")
    safari.press("[data-name='4.1'] input", f"(11+1)/(14+2){ENTER}")
    safari.wait_for("[data-name='4.1'] .verdict", "✓ Right")
    safari.press("[data-name='4.1'] .open-calculator", ENTER)
    safari.wait_for("[name=mean]", "0.285714")
    safari.open(f"{home}/04_conjugate_update.html")
    safari.wait_for("#prediction-4b .now", "You said")
