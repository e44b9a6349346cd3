import importlib.util
import shutil

import pytest

from tests.web import proxy
from tests.web.harness import RACE, serving

BROWSERS = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome")


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    with serving(tmp_path_factory.mktemp("tables")) as site:
        yield site


@pytest.fixture
def spec(tmp_path):
    path = tmp_path / "race.yaml"
    path.write_text(RACE, encoding="utf-8")
    return path


@pytest.fixture
def studio(tmp_path, spec):
    """A server that watches `spec`."""
    with serving(tmp_path / "tables", spec) as site:
        yield site


@pytest.fixture(scope="session")
def browser_path():
    path = next(filter(None, map(shutil.which, BROWSERS)), None)
    if path is None or importlib.util.find_spec("playwright") is None:
        pytest.skip("the browser tests need Playwright, and Chromium or Chrome on PATH")
    return path


@pytest.fixture(scope="module")
def browser(browser_path):
    from playwright.sync_api import expect, sync_playwright

    expect.set_options(timeout=30_000)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=browser_path)
        yield browser
        browser.close()


@pytest.fixture
def visit(browser):
    """Opens a link in a browser of its own. A script error or an outside request fails the test."""
    contexts, faults = [], []

    def visit(url, **device):
        device.setdefault("viewport", {"width": 1280, "height": 800})
        device.setdefault("ignore_https_errors", proxy.IS_WANTED)
        device.setdefault("reduced_motion", "reduce")
        contexts.append(browser.new_context(**device))
        page, origin = contexts[-1].new_page(), "/".join(url.split("/")[:3])
        page.on("pageerror", lambda error: faults.append(error.stack))
        page.on("console", lambda line: "Security Policy" in line.text and faults.append(line.text))
        page.on("request", lambda sent: origin in sent.url or faults.append(sent.url))
        page.goto(url)
        return page

    yield visit
    for context in contexts:
        context.close()
    assert not faults
