"""The coin activity's page: right for a whole hall, easy to read, and kept over a reload."""

import shutil
from pathlib import Path

import nbformat
import pytest
from browsing import expect, type_into
from scipy import stats
from showing import showing
from test_page import showing as serving_page
from test_page import visit

PAGE = Path(__file__).parents[1] / "teaching" / "coins.ipynb"


@pytest.fixture
def load(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def load(**typed):
        with showing() as shown:
            exec(nbformat.read(PAGE, 4).cells[1].source.replace("display(HTML", "(HTML"), {})
        [explorer] = shown.widgets
        for name, value in typed.items():
            explorer.controls[name].value = value
        return explorer

    return load


def hall(students, tosses, places):
    """A hall's counts as they are typed, and the caption for them all."""
    counts = stats.binom.rvs(tosses, 0.4, size=students, random_state=1)
    pooled = stats.beta(1 + counts.sum(), 1 + students * tosses - counts.sum())
    mean, low, high = (f"{theta:.{places}f}" for theta in (pooled.mean(), *pooled.interval(0.95)))
    return " ".join(map(str, counts)), (
        f"Pooled estimate {mean}; 95% interval {low} to {high}\n"
        f"Students: {students} of {students}. Successes: {counts.sum():,} of {students * tosses:,}."
    )


@pytest.mark.parametrize(
    ("students", "tosses", "places"), [(12, 10, 3), (70, 120, 3), (500, 1000, 4)]
)
def test_it_pools_every_count(load, students, tosses, places):
    counts, caption = hall(students, tosses, places)
    assert load(tosses=str(tosses), results=counts, students=students).view.caption == caption


def test_a_reload_keeps_the_counts_and_a_latecomer_is_pooled(load):
    caption = load(results="4, 6 5", tosses="12", students=3).view.caption
    assert load().view.caption == caption
    assert load(results="4, 6 5 9").view.caption.endswith("4 of 4. Successes: 24 of 48.")


@pytest.mark.parametrize(
    ("typed", "words"),
    [
        ({"results": "4 11"}, "from 0 to 10, unlike “11”"),
        ({"results": "4.5"}, "unlike “4.5”"),
        ({"results": "4 " * 501}, "from 1 to 500 counts"),
        ({"results": "990 1,020", "tosses": "2,000"}, "Is “1,020” one count or two?"),
        ({"results": "4", "tosses": "ten"}, "Tosses each must be"),
    ],
)
def test_what_cannot_be_pooled_is_named(load, typed, words):
    assert words in load(**typed).view.caption


def test_on_a_projector_it_is_large_on_one_screen_and_survives_a_reload(page, tmp_path):
    shutil.copy(PAGE, tmp_path)
    counts, caption = hall(500, 120, 4)
    sheet = page.locator(".betalib-page")
    picture = sheet.locator(".widget-html img")
    with serving_page(PAGE.name, tmp_path) as server:
        visit(page, server)
        sheet.get_by_label("tosses each").fill("120")
        sheet.get_by_label("counts", exact=True).fill(counts)
        expect(sheet.get_by_text("Students: 1 of 500.")).to_be_visible()
        type_into(sheet.locator(".widget-readout"), "500")
        expect(picture).to_have_attribute("alt", caption)

        page.reload()
        expect(picture).to_have_attribute("alt", caption)
        expect(sheet.get_by_label("counts", exact=True)).to_have_value(counts)

        for width, height, smallest_text in (1280, 720, 24), (1920, 1080, 36), (1024, 768, 20):
            page.set_viewport_size({"width": width, "height": height})
            assert picture.bounding_box()["width"] > 0.85 * width
            expect(picture).to_be_in_viewport(ratio=0.999)
            parts = "h1, p, label:visible, textarea, input, .widget-readout"
            for part in sheet.locator(parts).all():
                expect(part).to_be_in_viewport(ratio=0.999)
                size = part.evaluate("part => parseFloat(getComputedStyle(part).fontSize)")
                assert size >= smallest_text
            assert sheet.locator(".slider").bounding_box()["width"] > width / 8
        assert page.outside == []
    expect(page.get_by_role("status").filter(has_text="Python has stopped")).to_be_visible()
    expect(sheet).to_have_attribute("inert", "")  # so that it takes no count that would be lost
