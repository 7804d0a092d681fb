import os

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.support.assay_server import PATIENCE, AssayServer
from tests.support.programs import require_program

expect.set_options(timeout=PATIENCE * 1000)


@pytest.fixture(scope="package")
def browser():
    """The Chromium on PATH, to which no name but loopback resolves."""
    chromium = require_program("chromium")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(
            executable_path=chromium,
            args=[
                "--disable-gpu",
                "--disable-quic",
                "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
            ],
        )


@pytest.fixture(scope="package")
def app(tmp_path_factory, empty_services, encoders):
    """One server for all the tests that do not need their own. Its history is shared among them."""
    with pytest.MonkeyPatch.context() as monkeypatch:
        for name in list(os.environ):
            if (name.startswith("ASSAY_") and name != "ASSAY_CACHE_DIR") or name.lower().endswith("_proxy"):
                monkeypatch.delenv(name)
        empty_services.use(monkeypatch)
        settings = {"ASSAY_HOME": tmp_path_factory.mktemp("app"), "ASSAY_ALLOW_PRIVATE_URLS": 1}
        server = AssayServer(environment=settings)
    with server:
        yield server


@pytest.fixture
def visit(browser):
    """Opens a page in a fresh profile. A script error, or a request to another host, fails the test."""
    contexts, faults = [], []

    def open_page(server, path="/", *, language="en", phone=False, dark=False):
        context = browser.new_context(
            base_url=server.url,
            locale=language,
            viewport={"width": 390, "height": 844} if phone else {"width": 1360, "height": 900},
            color_scheme="dark" if dark else "light",
            reduced_motion="reduce",
        )
        contexts.append(context)
        context.set_default_timeout(PATIENCE * 1000)
        own = (server.url, f"blob:{server.url}")
        context.on("weberror", lambda event: faults.append(event.error.message))
        context.on("request", lambda request: request.url.startswith(own) or faults.append(request.url))
        context.on(
            "console", lambda line: "Content Security Policy" in line.text and faults.append(line.text)
        )
        page = context.new_page()
        page.goto(path)
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert faults == []
