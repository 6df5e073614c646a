"""The manual's links and examples work."""

import re
from pathlib import Path

import pytest
from showing import showing

from betalib import Beta, check
from betalib.interaction.exercises import EXERCISES
from betalib.interaction.predictions import PREDICTIONS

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
    for catalogue in EXERCISES, PREDICTIONS:
        monkeypatch.setattr(catalogue, "items", dict(catalogue.all()))
    with showing() as shown:
        exec("\n".join(examples("docs/writing-a-lesson.md")), {})
    explorer, quiz = shown.widgets
    assert explorer.view.caption == "After 25 heads the mean is 0.500."
    quiz.button.click()
    assert quiz.view.caption.startswith("You said 0.30; it is 0.76.")
    assert check("bus", Beta(13, 4)).correct
    assert "trials" in check("bus", Beta(13, 15)).message
