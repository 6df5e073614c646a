"""`betalib handouts`: the files that it writes, and how a browser shows them with no network."""

import re
import subprocess
from base64 import b64decode
from importlib.util import find_spec
from urllib.parse import unquote

import nbformat
import pytest
from browsing import BETALIB
from bs4 import BeautifulSoup
from conftest import missing
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output

from betalib.course import lessons

PAGES = ["index.html", *(f"{lesson.stem}.html" for lesson in lessons())]
DOT = "R0lGODlhAQABAAAAACH5BAEKAAEALAAAAAABAAEAAAICTAEAOw=="  # a GIF of one pixel


@pytest.fixture(scope="module")
def write_handouts():
    if not (find_spec("latex2mathml") and find_spec("ziamath")):
        missing("handouts need the extra `teach`")
    from betateach.handouts import write_handouts

    return write_handouts


@pytest.fixture(scope="module")
def site(write_handouts, tmp_path_factory):
    folder = tmp_path_factory.mktemp("site") / "new folder"
    subprocess.run([BETALIB, "handouts", folder], check=True)
    return folder


@pytest.fixture
def export(write_handouts, tmp_path):
    """Export a teacher's notebook with these cells, given as cells or as Markdown."""

    def export(*cells, code=False):
        cells = [new_markdown_cell(cell) if isinstance(cell, str) else cell for cell in cells]
        nbformat.write(new_notebook(cells=cells), tmp_path / "mine.ipynb")
        return read(write_handouts(tmp_path / "out", tmp_path, code)[1]).main

    return export


def read(path):
    return BeautifulSoup(path.read_text(encoding="utf-8"), "html.parser")


def ran(source, *outputs, **metadata):
    return new_code_cell(source, execution_count=1, outputs=list(outputs), metadata=metadata)


def printed(text):
    return new_output("stream", text=text)


def test_the_index_has_each_lessons_question(site):
    assert sorted(path.name for path in site.iterdir()) == sorted(PAGES)
    entries = read(site / "index.html").select(".lessons li")
    for lesson, entry in zip(lessons(), entries, strict=True):
        opening = nbformat.read(lesson, 4).cells[0].source
        assert entry.a["href"] == f"{lesson.stem}.html"
        assert opening.startswith(f"# {entry.a.text}\n") and opening.endswith(f"**{entry.p.text}**")


@pytest.mark.parametrize("lesson", lessons(), ids=lambda path: path.stem)
def test_every_picture_formula_and_derivation_is_there_and_no_spoiler(site, lesson):
    page, cells = read(site / f"{lesson.stem}.html"), nbformat.read(lesson, 4).cells
    tagged = [cell for cell in cells if cell.metadata.get("tags")]
    prose = "\n".join(c.source for c in cells if c.cell_type == "markdown" and c not in tagged)
    assert len(page.select("img[alt]")) == sum("<img" in str(c.get("outputs")) for c in cells) > 2
    assert len(page.select(".formula")) == prose.count("$$") // 2
    assert len(page.select("math:not(.formula *)")) == prose.replace("$$", "").count("$") // 2
    assert len(page.select("details[open]:has(p)")) == prose.count("<details>")
    assert len(page.select(".room")) == len(re.findall(r"\*\*(Exercise \d|In your own)", prose))
    for phrase in "$", "\\", "model answer", "Not attempted", "Run this cell", "import ":
        assert phrase not in page.main.text


def test_every_link_leads_somewhere(site):
    for number, name in enumerate(PAGES):
        page = read(site / name)
        for link in page.select("a"):
            file, _, place = unquote(link["href"]).partition("#")
            assert read(site / file).h1 if file else page.find(id=place), (name, link)
        if 0 < number < len(PAGES) - 1:
            assert page.select_one("[rel=next]")["href"] == PAGES[number + 1]
            assert page.main.select("a[href$='.html']")
        if number > 1:
            assert page.select_one("[rel=prev]")["href"] == PAGES[number - 1]


@pytest.mark.parametrize("name", PAGES)
def test_a_page_needs_no_request_and_fits_a_phone_and_paper(site, page, name):
    requests, errors = [], []
    page.on("request", lambda request: requests.append(request.url))
    page.on("console", lambda message: errors.append(message.text))
    page.goto((site / name).as_uri())
    assert [url for url in requests if not url.startswith("data:")] == [page.url] and not errors
    assert page.evaluate("[...document.images].every(image => image.naturalWidth)")
    assert page.evaluate("document.fonts.load('1em \"Handout Maths\"').then(f => f.length)") == 1

    page.set_viewport_size({"width": 360, "height": 640})
    assert page.evaluate("document.documentElement.scrollWidth") == 360

    page.set_viewport_size({"width": 642, "height": 900})  # A4, less its margins
    page.emulate_media(media="print")
    cut_off = "nodes => nodes.filter(n => n.scrollWidth > n.clientWidth + 1).map(n => n.innerText)"
    assert page.locator("body, .formula, .table, pre").evaluate_all(cut_off) == []
    assert page.locator("nav:visible").count() == 0
    assert all(room.bounding_box()["height"] > 80 for room in page.locator(".room").all())


@pytest.mark.parametrize("name", PAGES)
def test_axe_finds_no_serious_fault(site, page, name):
    if not find_spec("axe_playwright_python"):
        missing("the accessibility test needs axe-playwright-python")
    from axe_playwright_python.sync_playwright import Axe

    page.goto((site / name).as_uri())
    for width in 1280, 360:
        page.set_viewport_size({"width": width, "height": 720})
        faults = Axe().run(page).response["violations"]
        assert [fault for fault in faults if fault["impact"] in ("serious", "critical")] == []


@pytest.mark.parametrize(
    ("markdown", "message"),
    [
        (r"$\thetta$", r"\\thetta is not supported"),
        (r"$\frac{1}$", "a part is missing"),
        (r"$x^$", "incomplete"),
        (r"$\frac{1}{2$", "braces"),
        (r"$a & b$", "out of place"),
        (r"$$\begin{tikzcd}a\end{tikzcd}$$", "tikzcd is not supported"),
        (r"The mean is $\alpha, unclosed.", "raw TeX"),
        ("<details><summary>Why</summary>\n$x^2$\n</details>", "raw TeX"),
        ("![A cat](cat.png)", "cannot include cat.png"),
        ("![A cat](attachment:cat.png)", "missing attachment"),
    ],
)
def test_what_cannot_be_shown_is_refused_and_located(export, tmp_path, markdown, message):
    with pytest.raises(ValueError, match=f"mine.ipynb, cell 2: .*{message}"):
        export("# Title", markdown)
    assert not (tmp_path / "out").exists()


def test_unrun_and_failed_cells_are_refused(export):
    with pytest.raises(ValueError, match="cell 1: it has not been run"):
        export(new_code_cell("explore(draw)"))
    with pytest.raises(ValueError, match="cell 1: it stopped with NameError"):
        export(ran("x", new_output("error", ename="NameError", evalue="x", traceback=[])))


def test_formulas_in_tables_and_aligned_equations(export):
    main = export(
        "| a | b |\n|--|--|\n" r"| $\frac{1}{2}$ | $\binom{n}{k}$ |",
        r"$$\begin{aligned} a &= b \\ &= c \end{aligned}$$",
        r"It costs \$5, and `\alpha` is how you type $\text{<b> 5\%}$.",
    )
    assert [cell.mfrac.text for cell in main.select("td")] == ["12", "nk"]
    assert [row.text for row in main.select("mtr")] == ["a=b", "=c"]
    assert "$5" in main.text and main.mtext.text == "<b>\xa05%" and not main.b


def test_a_teachers_answers_stay_out_even_with_the_code_shown(export):
    main = export(
        ran("def mean(a, b):\n    return 'SECRET'", printed("SECRET"), tags=["exercise"]),
        ran("answer = 'SECRET'", tags=["exercise"]),
        ran('solution("3.1")', printed("SECRET")),
        new_markdown_cell("SECRET", metadata={"tags": ["model-answer"]}),
        ran("def draw_it(ax): ...", jupyter={"source_hidden": True}),
        new_markdown_cell("In code:", metadata={"tags": ["about-code"]}),
        ran("print('<b>')", printed("<b>")),
        code=True,
    )
    assert list(main.stripped_strings) == ["def mean(a, b):", "In code:", "print('<b>')", "<b>"]


def test_a_teachers_pictures_and_links(export, tmp_path):
    (tmp_path / "dot.gif").write_bytes(b64decode(DOT))
    plot = new_output("display_data", {"image/png": DOT, "text/plain": "<Figure>"})
    main = export("![A dot](dot.gif) [here](./mine.ipynb#A-b) [not](gone.ipynb)", ran("f()", plot))
    assert [image["src"].partition("base64,")[2] for image in main.select("img")] == [DOT, DOT]
    assert [link["href"] for link in main.select("a")] == ["mine.html#A-b"] and "not" in main.text


def test_only_its_own_unedited_files_are_replaced(export, tmp_path):
    out = tmp_path / "out"
    export("First")
    (out / "notes.html").write_text("mine")
    assert export("Second").text.strip() == "Second"
    for name, content in [
        ("mine.html", (out / "mine.html").read_bytes().replace(b"Second", b"Edited")),
        ("index.html", b"My home page"),
    ]:
        (out / name).write_bytes(content)
        before = {path: path.read_bytes() for path in out.iterdir()}
        with pytest.raises(ValueError, match=f"Nothing was written.*{name}"):
            export("Third")
        assert {path: path.read_bytes() for path in out.iterdir()} == before
    assert (out / "notes.html").read_text() == "mine"


def test_bad_folders_and_files(write_handouts, tmp_path):
    with pytest.raises(ValueError, match="no notebooks in"):
        write_handouts(tmp_path / "out", tmp_path)
    for content in "not JSON", "[]", "{}":
        (tmp_path / "broken.ipynb").write_text(content)
        with pytest.raises(ValueError, match=r"broken\.ipynb is not a notebook"):
            write_handouts(tmp_path / "out", tmp_path)
    with pytest.raises(ValueError, match="is a file"):
        write_handouts(tmp_path / "broken.ipynb")
    (tmp_path / "index.ipynb").touch()
    with pytest.raises(ValueError, match="Rename index"):
        write_handouts(tmp_path / "out", tmp_path)
