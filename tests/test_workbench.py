"""Lesson 10's workbench, driven through its widgets."""

import io
from base64 import b64decode
from datetime import UTC, datetime

import nbformat
import openpyxl
import pytest
from scipy import stats
from showing import showing

from betalib.course import lessons

pytestmark = pytest.mark.filterwarnings("error")


@pytest.fixture(scope="module")
def lesson():
    names = {}
    code = [
        cell.source for cell in nbformat.read(lessons()[9], 4).cells if cell.cell_type == "code"
    ]
    with showing():
        exec("\n".join(code), names)
    return next(source for source in code if source.startswith("workbench(")), names


@pytest.fixture
def bench(lesson):
    with showing() as shown:
        exec(*lesson)
    return shown.widgets[0]


def upload(form, content):
    form.tabs.selected_index = 2
    file = {"name": "<i>.csv", "type": "", "size": len(content), "content": memoryview(content)}
    form.upload.value = [file | {"last_modified": datetime.now(UTC)}]


def type_counts(form, successes, trials):
    form.successes.value, form.trials.value = str(successes), str(trials)


@pytest.mark.parametrize(
    ("s", "n", "places"), [(0, 0, 2), (0, 500, 4), (7, 10, 2), (600_000, 2_000_000, 4)]
)
def test_typed_counts_give_the_flat_priors_interval_and_no_warning(bench, s, n, places):
    type_counts(bench.form, s, n)
    low, high = stats.beta.interval(0.95, 1 + s, 1 + n - s)
    assert f"{low:.{places}f} to {high:.{places}f}" in bench.view.caption
    assert "Warning" not in bench.view.caption


@pytest.mark.parametrize(("s", "n"), [(2, 40), (40_000, 2_000_000)])
@pytest.mark.parametrize("view", ["result", "three priors"])
def test_a_conflict_is_put_in_plain_words(bench, s, n, view):
    bench.controls["low"].value, bench.controls["view"].value = 0.6, view
    assert "conflict" not in bench.view.caption
    type_counts(bench.form, s, n)
    assert bench.view.caption.startswith("Warning: prior and data conflict.")


@pytest.mark.parametrize(
    ("s", "n", "cause"),
    [(9, 4, "9 successes in only 4"), (-1, 4, "whole number"), ("<b>", 4, "&lt;b&gt;")],
)
def test_bad_counts_take_the_old_result_away(bench, s, n, cause):
    type_counts(bench.form, s, n)
    assert cause in bench.form.report.value and "<img" not in bench.view.value


def test_pasted_outcomes_need_a_success_only_for_other_words(bench):
    form = bench.form
    form.tabs.selected_index, form.pasted.value = 1, "H T t"
    assert "1 success (H) and 2 failures" in bench.view.caption
    form.pasted.value = "won lost won"
    assert "Name the one" in form.report.value
    form.pasted_success.value = "won"
    assert "2 successes (won)" in bench.view.caption


def test_a_corrected_file_keeps_the_chosen_columns(bench):
    upload(bench.form, b"team,won\na,yes\na,yse\nb,no\n")
    bench.form.outcome.value = "won"
    assert "Row 3" in bench.form.report.value and "<img" not in bench.view.value
    upload(bench.form, b"team,won\na,yes\na,yes\nb,no\n")
    assert "2 successes (yes) and 1 failure" in bench.view.caption
    upload(bench.form, b"")
    assert "<img" not in bench.view.value and "✗" in bench.form.report.value


def test_totals_from_a_chosen_sheet(bench):
    book, file, form = openpyxl.Workbook(), io.BytesIO(), bench.form
    for row in ["Read me"], ["The data are on the next sheet"]:
        book.active.append(row)
    data = book.create_sheet("data")
    for row in ["who", "hits", "tries"], ["a", 3, 10], ["b", 5, 1200]:
        data.append(row)
    book.save(file)
    upload(form, file.getvalue())
    form.sheet_name.value, form.shape.index = "data", 1
    form.success_column.value, form.trials_column.value, form.by.value = "hits", "tries", "who"
    assert "in 1,210 trials" in bench.view.caption and "all groups together" in form.report.value
    form.group.value = "a"
    assert "in 10 trials" in bench.view.caption


@pytest.mark.parametrize(
    ("name", "in_svg"), [("<b>", "&lt;b&gt;"), ("$x^$", "$x^$"), ("_a", "_a"), ("../up", "../up")]
)
def test_group_names_stay_text_and_saving_never_overwrites(
    bench, name, in_svg, tmp_path, monkeypatch
):
    monkeypatch.chdir(tmp_path)
    form = bench.form
    upload(form, f"team,won\n{name},yes\nother,no\n".encode())
    form.outcome.value, form.by.value = "won", "team"
    form.group.value = name
    svg = b64decode(bench.view.value.split("base64,")[1].split('"')[0]).decode()
    assert f">{in_svg}, &lt;i&gt;.csv</text>" in svg
    assert not any(raw in form.report.value + form.preview.value for raw in ("<b>", "<i>", "$x"))
    bench.button.click()
    bench.button.click()
    assert "Saved" in bench.saved.value
    form.group.value = "other"
    assert bench.saved.value == ""
    saved = sorted(path.suffix for path in (tmp_path / "results").iterdir())
    assert saved == [".png", ".png", ".txt", ".txt"] and len(list(tmp_path.iterdir())) == 1
