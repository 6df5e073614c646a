"""The course's own SVG, in a browser."""

from base64 import b64encode
from io import BytesIO

import pytest
from matplotlib.image import imread
from scipy.ndimage import uniform_filter
from test_fast_render import MARKS

from lessonkit.pictures import canvas
from lessonkit.pictures.fast.renderer import FastRenderer

PAINTING = "scatter", "band", "mathtext", "arrow", "update", "sampled lines", "sampled far out"


@pytest.mark.parametrize("kind", [*PAINTING, "sampled bars", "sampled words", "sampled one dot"])
def test_a_browser_paints_the_svg_as_it_paints_matplotlibs_own(kind, page):
    def draw(ax):
        ax.set(xlim=(0, 1), ylim=(0.01, 4), xlabel="x", ylabel="y")
        MARKS[kind](ax, 2)

    theirs = BytesIO()
    with canvas.course_style():
        canvas.plain_figure(draw)[0].savefig(theirs, format="svg")
    pixels = []
    for svg in FastRenderer()(draw)[0], theirs.getvalue():
        page.set_content(f'<img src="data:image/svg+xml;base64,{b64encode(svg).decode()}">')
        pixels.append(imread(BytesIO(page.locator("img").screenshot()))[:, :, :3])
    # Blurred, since letters are placed a fraction of a pixel differently.
    assert abs(uniform_filter(pixels[0] - pixels[1], (5, 5, 1))).max() < 0.2
