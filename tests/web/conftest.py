"""A real Chromium. A test fails if its page logs an error, or loads anything from elsewhere."""

import os
import shutil
from contextlib import ExitStack
from urllib.parse import urlencode

import pytest
from playwright.sync_api import expect, sync_playwright

from support.web import front_end

expect.set_options(timeout=60_000)


@pytest.fixture(scope="module")
def browser():
    found = os.environ.get("CHROMIUM") or next(filter(None, map(shutil.which, ("chromium", "google-chrome"))), None)
    assert found, "install Chromium, or name it in CHROMIUM"
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=found, args=["--disable-gpu", "--disable-quic"])


class Explorer:
    def __init__(self, page, site, space):
        self.page, self.site, self.space = page, site, space
        self.faults, self.expected_statuses = [], set()
        page.on("console", lambda said: said.type in ("error", "warning") and self.faults.append(said.text))
        page.on("pageerror", lambda error: self.faults.append(error.stack))
        page.on("dialog", lambda dialog: self.faults.append(f"a script ran: {dialog.message}") or dialog.dismiss())
        page.on("request", lambda sent: sent.url.startswith(site.url) or self.faults.append(sent.url))

    def open(self, view, **parameters):
        self.page.goto(f"{self.site.url}/#{view}?{urlencode({'space': self.space, **parameters})}")
        return self.page

    def drawn(self, selector):
        """The labels of what the graph holds."""
        script = "(canvas, selector) => canvas._cyreg?.cy.$(selector).map((each) => each.data('label')).sort()"
        return self.page.locator(".canvas").evaluate(script, selector)

    def click_node(self, label):
        script = "(canvas, text) => canvas._cyreg.cy.filter((n) => n.data('label') === text).renderedPosition()"
        canvas = self.page.locator(".canvas")
        canvas.click(position=canvas.evaluate(script, label))

    def unexpected(self):
        """Chromium itself logs each refusal."""
        return [each for each in self.faults if not any(f"status of {n}" in each for n in self.expected_statuses)]


@pytest.fixture
def explore(browser, services, name):
    """Opens the explorer on the latest service that was started."""
    opened = []
    with ExitStack() as held:

        def explore(token="", **context):
            site = held.enter_context(front_end(services.address, token))
            page = held.enter_context(browser.new_context(**context)).new_page()
            page.set_default_timeout(60_000)
            opened.append(Explorer(page, site, name))
            return opened[-1]

        yield explore
        assert [fault for each in opened for fault in each.unexpected()] == []
