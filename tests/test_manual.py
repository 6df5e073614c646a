"""The manual's links lead somewhere, its tables can be read, and its examples run."""

import re
from pathlib import Path

import pytest
from showing import showing

ROOT = Path(__file__).parents[1]
MANUAL = [*ROOT.glob("docs/*.md"), *ROOT.glob("teaching/*.md"), ROOT / "teaching/hub/README.md"]
PAGES = [*ROOT.glob("*.md"), *MANUAL, ROOT / "teaching/homework/README.md"]
LONGEST_ROW = 160

DATA_FILE = re.compile(r"`(\w+\.csv)`:\n\n```csv\n(.*?)```", re.S)
EXAMPLE = re.compile(r"```python\n(.*?)```(?:\n\n```text\n(.*?)```)?", re.S)  # and its output


def read(page):
    return page.read_text(encoding="utf-8")


def every(pages):
    return pytest.mark.parametrize("page", pages, ids=lambda page: str(page.relative_to(ROOT)))


def anchors(page):
    headings = re.findall(r"^#+ (.*)", read(page), re.M)
    return [re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings]


@every(PAGES)
def test_every_link_leads_somewhere(page):
    for path, anchor in re.findall(r'(?:\]\(|src=")(?!https?:)([^)"#]*)#?([^)"]*)', read(page)):
        target = page.parent / path if path else page
        assert target.exists(), path
        assert not anchor or anchor in anchors(target), f"{path}#{anchor}"


@every(PAGES)
def test_no_table_row_is_too_long_to_read(page):
    rows = re.findall(r"^ *(\|.*)", read(page), re.M)
    assert [row for row in rows if len(row) > LONGEST_ROW] == []


@every(PAGES)
def test_commands_can_be_pasted_into_zsh_and_powershell(page):
    """Interactive zsh takes # for an argument, and Windows PowerShell 5 has no &&."""
    for block in re.findall(r"```sh\n(.*?)```", read(page), re.S):
        assert not re.search(r"(^|\s)#|&&", block), block


def examples():
    for page in MANUAL:
        if page.name != "writing-a-lesson.md":  # test_guide.py runs those, and answers them
            for number, (code, output) in enumerate(EXAMPLE.findall(read(page)), 1):
                yield pytest.param(page, code, output, id=f"{page.name}-{number}")


@pytest.mark.parametrize(("page", "code", "output"), list(examples()))
def test_an_example_runs_alone_and_prints_what_the_page_shows(
    page, code, output, tmp_path, monkeypatch, capsys
):
    monkeypatch.chdir(tmp_path)
    for name, content in DATA_FILE.findall(read(page)):
        Path(name).write_text(content, encoding="utf-8")
    with showing():
        exec(code, {})
    assert not output or capsys.readouterr().out == output
