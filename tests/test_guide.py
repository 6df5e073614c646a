"""The manual's links and examples work."""

import re
from pathlib import Path

import numpy as np
import pytest
from course_facts import cells, number_of
from scipy import stats
from showing import showing

from betalib import Beta, check, predict
from lessonkit.course import lessons
from lessonkit.questions.drills import DRILLS
from lessonkit.questions.exercises import EXERCISES
from lessonkit.questions.predictions import PREDICTIONS

ROOT = Path(__file__).parent.parent
PAGES = [*ROOT.glob("*.md"), *ROOT.glob("docs/*.md"), *ROOT.glob("teaching/*.md")]
PAGES += ROOT.glob("teaching/*/README.md")


def examples(page):
    return re.findall(r"```python\n(.*?)```", (ROOT / page).read_text(encoding="utf-8"), re.S)


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text(encoding="utf-8"), re.M)
    return [re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))
def test_every_link_leads_somewhere(page):
    text = page.read_text(encoding="utf-8")
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", text):
        target = page.parent / path if path else page
        assert target.exists(), path
        assert not anchor or anchor in anchors(target), f"{path}#{anchor}"


def test_the_authors_examples_run(monkeypatch):
    for catalogue in EXERCISES, PREDICTIONS, DRILLS:
        monkeypatch.setattr(catalogue, "from_elsewhere", {})
    with showing() as shown:
        for example in examples("docs/writing-a-lesson.md"):
            exec(example, {})
        predict("4d")
        predict("4e")
    explorer, estimate, choice = shown.widgets
    assert explorer.view.caption == "After 25 heads the mean is 0.500."
    estimate.button.click()
    assert estimate.view.caption.startswith("You said 0.30; it is 0.76.")
    choice.control.value = "C"
    choice.button.click()
    assert choice.view.caption == "Not so. That is the chance of being late. It is B."
    assert check("4.7", Beta(13, 4)).correct
    assert "trials" in check("4.7", Beta(13, 15)).message
    numbers, problem = DRILLS.find("4-bus").pose(np.random.default_rng(1))
    assert problem.answer == pytest.approx(stats.beta.mean(*(1 + x for x in numbers.values())))


def test_the_examples_have_the_names_that_the_guide_gives():
    guide = (ROOT / "docs/writing-a-lesson.md").read_text(encoding="utf-8")
    rows = dict(re.findall(r"^\| (\d+) \|(.*?)\|", guide, re.M))
    for lesson in lessons():
        code = "\n".join(cell.source for cell in cells(lesson, "code"))
        for name in re.findall(r"`(\w+)`", rows[str(number_of(lesson))]):
            defined = rf"^def {name}\(|^[\w, ]*\b{name}\b[\w, ]* = "
            assert re.search(defined, code, re.M), (lesson.name, name)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))
def test_commands_can_be_pasted_into_zsh_and_powershell(page):
    """Interactive zsh takes # for an argument, and Windows PowerShell 5 has no &&."""
    for block in re.findall(r"```sh\n(.*?)```", page.read_text(encoding="utf-8"), re.S):
        assert not re.search(r"(^|\s)#|&&", block), block
