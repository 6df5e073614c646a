"""The slow tier needs every extra and group, and the programs that .ci/run installs."""

import os
import shutil

import pytest
from browsing import CHROMIUM_OPTIONS, Lab, course, offline_page
from filelock import FileLock
from playwright.sync_api import sync_playwright

from betateach.site import write_site
from lessonkit.course import COURSE


@pytest.fixture(scope="module")  # Playwright's event loop must not outlive the tests that use it
def browser():
    chromium = shutil.which("chromium") or shutil.which("chromium-browser")
    assert chromium, "these tests need `chromium` on PATH"
    with sync_playwright() as driver:
        yield driver.chromium.launch(executable_path=chromium, args=CHROMIUM_OPTIONS)


@pytest.fixture
def page(browser):
    page = offline_page(browser)
    yield page
    page.close()


@pytest.fixture(scope="session")
def course_site(tmp_path_factory):
    """The course's whole site, built once and shared by all of pytest's workers."""
    base = tmp_path_factory.getbasetemp()
    folder = (base.parent if "PYTEST_XDIST_WORKER" in os.environ else base) / "course-site"
    with FileLock(f"{folder}.lock"):
        if not folder.exists():
            before = sorted(COURSE.iterdir())
            write_site(folder)
            assert sorted(COURSE.iterdir()) == before
    return folder


@pytest.fixture(scope="module")
def server(browser, tmp_path_factory):
    with course(tmp_path_factory.mktemp("course")) as server:
        yield server


@pytest.fixture
def lab(page, server):
    lab = Lab(page, server)
    yield lab
    lab.shut_down()


@pytest.fixture
def fresh_lab(lab):
    """With the lessons as they were copied, and no progress."""
    folder = lab.server.folder
    shutil.copytree(COURSE, folder, dirs_exist_ok=True)
    for record in folder.glob(".betalib/progress/*"):
        if record.stem not in ("folder", "editions"):
            record.unlink()
    return lab
