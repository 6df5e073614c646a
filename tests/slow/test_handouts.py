"""`betalib handouts`: the files that it writes, and how a browser shows them with no network."""

import re
import subprocess
import sys
from base64 import b64decode, b64encode
from pathlib import Path
from urllib.parse import unquote

import nbformat
import pytest
from browsing import BETALIB
from bs4 import BeautifulSoup
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output
from reading_pages import cut_off, serious_faults

from betateach.handouts import write_handouts
from lessonkit.course import lessons

PAGES = [f"{name}.html" for name in ["index", *(each.stem for each in lessons())]]
PAGES += ["glossary.html", "formulas.html"]
DOT = "R0lGODlhAQABAAAAACH5BAEKAAEALAAAAAABAAEAAAICTAEAOw=="  # a GIF of one pixel
SIZES_ON_SCREEN = """labels => labels.map((label) => {
    const {a, b} = label.getScreenCTM();
    return parseFloat(getComputedStyle(label).fontSize) * Math.hypot(a, b);
})"""


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("site") / "new folder"
    subprocess.run([BETALIB, "handouts", folder], check=True)
    return folder


@pytest.fixture
def export(tmp_path):
    """Export a teacher's notebook with these cells, given as cells or as Markdown."""

    def export(*cells, code=False):
        cells = [new_markdown_cell(cell) if isinstance(cell, str) else cell for cell in cells]
        nbformat.write(new_notebook(cells=cells), tmp_path / "21_mine.ipynb")
        pages = write_handouts(tmp_path / "out", tmp_path, code, [Path("21_mine.ipynb")])
        return read(pages[1]).main

    return export


def read(path):
    return BeautifulSoup(path.read_text(encoding="utf-8"), "html.parser")


def ran(source, *outputs, **metadata):
    return new_code_cell(source, execution_count=1, outputs=list(outputs), metadata=metadata)


def printed(text):
    return new_output("stream", text=text)


def marked(kind):
    return new_output(
        "display_data", {"text/plain": "SECRET"}, metadata={"betalib": {"kind": kind}}
    )


def as_released(text):
    return new_output("execute_result", {"text/markdown": text, "text/plain": text})


def test_the_index_has_each_lessons_question(site):
    assert sorted(path.name for path in site.iterdir()) == sorted(PAGES)
    entries = read(site / "index.html").select(".lessons li")
    assert [entry.a["href"] for entry in entries] == PAGES[1:]
    for lesson, entry in zip(lessons(), entries, strict=False):
        text = "\n".join(cell.source for cell in nbformat.read(lesson, 4).cells)
        assert text.startswith(f"# {entry.a.text}\n")
        assert entry.p.text == nbformat.read(lesson, 4).metadata.betalib.question


@pytest.mark.parametrize("lesson", lessons(), ids=lambda path: path.stem)
def test_every_picture_formula_and_derivation_is_there_and_no_spoiler(site, lesson):
    page, every_cell = read(site / f"{lesson.stem}.html"), nbformat.read(lesson, 4).cells
    left_out = {"about-code", "model-answer", "exercise"}
    cells = [cell for cell in every_cell if left_out.isdisjoint(cell.metadata.get("tags", []))]
    prose = "\n".join(cell.source for cell in cells if cell.cell_type == "markdown")
    outside_code = re.sub(r"```.*?```|`.*?`", "", prose, flags=re.DOTALL)
    pictures = sum(str(cell.get("outputs")).count("<img") for cell in cells)
    assert len(page.select(".stage[aria-label] svg")) == pictures > 2
    assert len(page.select(".formula")) == prose.count("$$") // 2
    assert (
        len(page.select("math:not(.formula *)")) == outside_code.replace("$$", "").count("$") // 2
    )
    assert len(page.select("details[open]:has(p)")) == prose.count("<details>")
    answers = re.findall("'(exercise|model-answer)'", str([cell.metadata for cell in every_cell]))
    assert len(page.select(".room")) == len(answers) > 3
    assert not [text for text in page.select("svg text") if "your guess" in text.text]
    for code in page.select("code, pre"):
        code.decompose()
    for phrase in "$", "\\", "A model answer", "Not attempted", "Run this cell", "import ":
        assert phrase not in page.main.text


def test_every_link_leads_somewhere(site):
    pages = {name: read(site / name) for name in PAGES}
    ids = {name: {each["id"] for each in page.select("[id]")} for name, page in pages.items()}
    for number, (name, page) in enumerate(pages.items()):
        for link in page.select("a[href]:not([href^='http'])"):
            file, _, place = unquote(link["href"]).partition("#")
            assert place in {"", *ids[file or name]}, (name, link)
        if 0 < number < len(PAGES) - 1:
            assert page.select_one("[rel=next]")["href"] == PAGES[number + 1]
            assert page.main.select("a[href*='.html']")
        if number > 1:
            assert page.select_one("[rel=prev]")["href"] == PAGES[number - 1]


@pytest.mark.parametrize("name", PAGES)
def test_a_page_needs_no_request_and_fits_a_phone_and_paper(site, page, name):
    requests, errors = [], []
    page.on("request", lambda request: requests.append(request.url))
    page.on("console", lambda message: errors.append(message.text))
    page.goto((site / name).as_uri())
    assert [url for url in requests if not url.startswith("data:")] == [page.url] and not errors
    assert page.evaluate("document.fonts.load('1em \"Book Maths\"').then(f => f.length)") == 1

    page.set_viewport_size({"width": 360, "height": 640})
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    page.set_viewport_size({"width": 390, "height": 640})
    assert cut_off(page) == []
    assert all(size > 9.5 for size in page.locator("figure text").evaluate_all(SIZES_ON_SCREEN))

    page.set_viewport_size({"width": 642, "height": 900})  # A4, less its margins
    page.emulate_media(media="print")
    assert cut_off(page) == [] and page.locator("nav:visible").count() == 0
    assert all(room.bounding_box()["height"] > 80 for room in page.locator(".room").all())


@pytest.mark.parametrize("name", [PAGES[0], PAGES[4]])  # test_site_course.py has every page
def test_axe_finds_no_serious_fault(site, page, name):
    page.goto((site / name).as_uri())
    for width in 1280, 360:
        page.set_viewport_size({"width": width, "height": 720})
        assert serious_faults(page) == []


def test_a_phone_breaks_between_equations_before_it_breaks_one(export, page, tmp_path):
    export(
        r"$$\alpha = \text{mean} \times \text{strength}, \qquad"
        r"\beta = (1 - \text{mean}) \times \text{strength}$$",
        r"$$p = \text{Dirichlet}(a + \text{first count},\; b + \text{second count},\; c + 1)$$",
    )
    page.set_viewport_size({"width": 390, "height": 640})
    page.goto((tmp_path / "out/21_mine.html").as_uri())
    assert cut_off(page) == []
    alpha, first, beta, second = (
        page.locator(":is(mi, mo)", has_text=re.compile("^[αβ=]$")).nth(n).bounding_box()
        for n in range(4)
    )
    assert abs(alpha["y"] - first["y"]) < 8 and abs(beta["y"] - second["y"]) < 8
    assert beta["y"] > alpha["y"] + 15


@pytest.mark.parametrize(
    "html",
    [
        f'<img src="data:image/gif;base64,{DOT}" onerror="SECRET()" onload="SECRET()">',
        '[a link](javascript:SECRET()) <a href=" JaVaScRiPt:SECRET()">another</a>',
        '<a href="data:text/html,SECRET">a link</a>',
        '<iframe srcdoc="<script>SECRET()</script>"></iframe>',
        "<script>SECRET()</script><style>SECRET</style>",
        "<!-- SECRET: the answer is 4 --> and <!-- $\\SECRET$ -->",
        '<svg onload="SECRET()"><a href="javascript:SECRET()"><text>x</text></a></svg>',
        '<form action="SECRET"><button formaction="SECRET">x</button></form>',
        '<meta http-equiv="refresh" content="0;SECRET"><p style="background:url(SECRET)">x</p>',
    ],
)
def test_script_and_comments_never_reach_a_page(export, html):
    main = export(
        f"Before {html}", html, ran("f()", new_output("display_data", {"text/html": html}))
    )
    assert "Before" in main.text and "SECRET" not in str(main).replace("(javascript:SECRET())", "")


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
    with pytest.raises(ValueError, match=f"21_mine.ipynb, cell 2: .*{message}"):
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
        ran("n = 4.2; solution(n)  # SECRET", printed("SECRET"), marked("solution")),
        ran("[hint(x) for x in SECRET]", marked("hint")),
        ran("check(4.2, SECRET)", marked("verdict")),
        ran("solution(4.2)", as_released("**Solution 4.2.** SECRET")),
        ran("print(solution(4.2))", printed("**Solution 4.2.** SECRET")),
        ran("from betalib import solution as peek\ndef ask(n): return peek(n)\nkept = ask(4.2)"),
        ran("kept", as_released("SECRET")),
        ran("hint(n)", as_released("**Hint 1 of 2.** SECRET")),
        ran("check(n, SECRET)", as_released("✓ Right (4.2). To compare methods…")),
        new_markdown_cell("SECRET", metadata={"tags": ["model-answer"]}),
        ran("def draw_it(ax): ...", jupyter={"source_hidden": True}),
        new_markdown_cell("In code:", metadata={"tags": ["about-code"]}),
        ran("print('<b>')", printed("<b>")),
        code=True,
    )
    shown = [each.text for each in main.find_all(recursive=False) if each.text]
    assert shown == ["In code:", "print('<b>')", "<b>"]


def test_words_in_a_cell_hide_nothing(export):
    main = export(ran("print(\"Now call solution('4.2')\")", printed("Now call solution('4.2')")))
    assert "Now call" in main.text


def test_a_released_picture_and_prediction_are_shown(export):
    drawing = b64encode(b'<svg viewBox="0 0 9 9"><text>a label</text></svg>').decode()
    html = f'<img src="data:image/svg+xml;base64,{drawing}"><p>A caption.</p>'
    outputs = [
        new_output("display_data", {"text/html": each}, metadata={"betalib": {}})
        for each in (html, f"<p>Which?</p><ul><li>A</li></ul>{html}")
    ]
    main = export(ran("f()", *outputs))
    assert list(main.stripped_strings) == ["A caption.", "Which?", "A", "A caption."]
    assert [image["src"].partition(",")[2] for image in main.select("img")] == [drawing] * 2


def test_a_teachers_pictures_and_links(export, tmp_path):
    (tmp_path / "dot.gif").write_bytes(b64decode(DOT))
    plot = new_output("display_data", {"image/png": DOT, "text/plain": "<Figure>"})
    main = export(
        "![A dot](dot.gif) [here](./21_mine.ipynb#A-b) [not](gone.ipynb)", ran("f()", plot)
    )
    assert [image["src"].partition("base64,")[2] for image in main.select("img")] == [DOT, DOT]
    assert [link["href"] for link in main.select("a")] == [
        "21_mine.html#A-b"
    ] and "not" in main.text


def test_only_its_own_unedited_files_are_replaced(export, tmp_path):
    out = tmp_path / "out"
    export("First")
    (out / "notes.html").write_text("mine")
    assert export("Second").text.strip() == "Second"
    for name, content in [
        ("21_mine.html", (out / "21_mine.html").read_bytes().replace(b"Second", b"Edited")),
        ("index.html", b"My home page"),
    ]:
        (out / name).write_bytes(content)
        before = {path: path.read_bytes() for path in out.iterdir()}
        with pytest.raises(ValueError, match=f"Nothing was written.*{name}"):
            export("Third")
        assert {path: path.read_bytes() for path in out.iterdir()} == before
    assert (out / "notes.html").read_text() == "mine"


@pytest.mark.skipif(sys.platform == "win32", reason="needs ulimit")
def test_a_full_disk_leaves_the_old_pages_whole(export, tmp_path):
    export("First")
    before = {path: path.read_bytes() for path in (tmp_path / "out").iterdir()}
    room = max(map(len, before.values())) // 512 + 200  # for the index, but not for the new page
    nbformat.write(
        new_notebook(cells=[new_markdown_cell("word " * 200_000)]), tmp_path / "22_z.ipynb"
    )
    command = [
        "sh",
        "-c",
        f'ulimit -f {room}; "$0" handouts out --from . --also 22_z.ipynb',
        BETALIB,
    ]
    run = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert run.returncode == 1 and "z.html" in run.stderr and run.stderr.count("\n") == 1
    assert {path: path.read_bytes() for path in (tmp_path / "out").iterdir()} == before


def test_bad_folders_and_files(tmp_path):
    with pytest.raises(ValueError, match="no lessons in"):
        write_handouts(tmp_path / "out", tmp_path)
    for content in "not JSON", "[]", "{}":
        (tmp_path / "21_broken.ipynb").write_text(content)
        with pytest.raises(ValueError, match=r"broken\.ipynb is not a notebook"):
            write_handouts(tmp_path / "out", tmp_path)
    with pytest.raises(ValueError, match="is a file"):
        write_handouts(tmp_path / "21_broken.ipynb")
    (tmp_path / "21_broken.ipynb").rename(tmp_path / "index.ipynb")
    with pytest.raises(ValueError, match="Rename index"):
        write_handouts(tmp_path / "out", tmp_path, also=[tmp_path / "index.ipynb"])
