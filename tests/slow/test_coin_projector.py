"""The coin activity's page, on a projector."""

import shutil

from browsing import expect, type_into
from test_coin_page import PAGE, hall
from test_page import showing as serving_page
from test_page import visit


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
