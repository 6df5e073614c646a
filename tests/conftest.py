import os
import shutil
from importlib import import_module
from importlib.util import find_spec

import pytest
from browsing import CHROMIUM_OPTIONS, Lab, course, offline_page

from lessonkit.course import COURSE


def missing(reason):
    """Skip for want of an optional tool, except in CI, where every test must run."""
    if os.environ.get("CI"):
        pytest.fail(reason)
    pytest.skip(reason, allow_module_level=True)


def need(module, source):
    """Import an optional module, in a test or at the top of its file, or else skip."""
    if not find_spec(module.partition(".")[0]):
        missing(f"needs {module}, from {source}")
    return import_module(module)


@pytest.fixture(scope="module")  # Playwright's event loop must not outlive the tests that use it
def browser():
    playwright = need("playwright.sync_api", "the group `browser`")
    chromium = shutil.which("chromium") or shutil.which("chromium-browser")
    if not chromium:
        missing("browser tests need `chromium` on PATH")
    with playwright.sync_playwright() as driver:
        yield driver.chromium.launch(executable_path=chromium, args=CHROMIUM_OPTIONS)


@pytest.fixture
def page(browser):
    page = offline_page(browser)
    yield page
    page.close()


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
