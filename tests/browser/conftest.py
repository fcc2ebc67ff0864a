import json
import os
from itertools import zip_longest

import pytest
from axe_playwright_python.sync_playwright import Axe
from chromium import PHONE, TABLET, launch, over_plain_http
from playwright.sync_api import Error, expect, sync_playwright

from benchmarks.serving import Server
from vision.shipped import SAMPLE_IMAGES

SAMPLES = SAMPLE_IMAGES
PATIENCE_MS = 30_000
expect.set_options(timeout=PATIENCE_MS)


@pytest.fixture(scope="session")
def browser():
    with sync_playwright() as playwright:
        try:
            chromium = launch(playwright)
        except Error as error:
            if os.environ.get("CI"):
                raise
            pytest.skip(f"Chromium does not start: {error.message.splitlines()[0]}")
        yield chromium
        chromium.close()


class Screen:
    """One device's page, with the steps that a person takes on it."""

    def __init__(self, page):
        self.page = page

    def __call__(self, selector):
        return self.page.locator(selector)

    def press(self, name, within="body"):
        self(within).get_by_role("button", name=name).first.click()

    def go(self, name):
        with self.page.expect_navigation():
            self("header").get_by_role("link", name=name, exact=True).click()

    def leave_by(self, name, within="body"):
        with self.page.expect_navigation():
            self.press(name, within)

    def edit(self, target):
        """Taps something that sends an edit, and waits until the page shows the outcome."""
        version = self("html").get_attribute("data-version")
        target.click()
        expect(self("html")).not_to_have_attribute("data-version", version)

    def set_up(self, players, preset="Classic", **house_rules):
        """Returns the players' invitation."""
        for seat, name in enumerate(players):
            self.page.get_by_role("combobox", name=f"Player {seat + 1}").fill(name)
        self.page.get_by_role("radio", name="Starts : Player 1").check()
        self.page.get_by_role("radio", name=preset).check()
        if house_rules:
            self.page.get_by_text("House rules").click()
        for key, value in house_rules.items():
            self(f"[name={key}]").fill(str(value))
        self.leave_by("Start the match")
        return over_plain_http(self(".address").inner_text())

    def photograph(self, sample, within="main"):
        """Uploads a sample photo, and puts the reading right as someone who sees the pieces would."""
        with self.page.expect_navigation():
            self(f"{within} [capture]").first.set_input_files(SAMPLES / f"{sample}.jpg")
        unmatched = " ".join(json.loads((SAMPLES / f"{sample}.json").read_text())["melds"]).split()
        misread, doubtful = [], []
        describe = (
            "all => all.map(b => [b.dataset.piece, b.firstElementChild.dataset.name, b.matches('.doubtful')])"
        )
        read = self(".row [data-piece]").evaluate_all(describe)
        for number, name, in_doubt in read:
            if name in unmatched:
                unmatched.remove(name)
                doubtful += [(number, name)] * in_doubt
            else:
                misread.append(number)
        assert len(unmatched) <= len(read) - len(misread), f"most of {sample} was misread: {read}"
        for number, name in [*doubtful, *zip_longest(misread, unmatched)]:
            self(f".row [data-piece='{number}']" if number else ".row .add").first.click()
            self.edit(self(f"#picker [value={name or 'remove'}]").first)
        if self("[value=vouch]").count():
            self.edit(self("form:has([value=vouch]) button"))

    def tap_in(self, pieces):
        for name in pieces.split():
            self(f"#typing [value={'new_row' if name == '|' else name}]").first.click()

    def assert_accessible(self):
        results = Axe().run(self.page)
        assert not results.violations_count, f"{self.page.url}\n{results.generate_report()}"
        overflow = (
            self.page.evaluate("document.documentElement.scrollWidth") - self.page.viewport_size["width"]
        )
        assert overflow <= 0, f"{self.page.url} scrolls sideways"


class Room:
    def __init__(self, browser, server):
        self.browser, self.server, self.contexts, self.faults = browser, server, [], []
        self.host_url = over_plain_http(server.url)

    def open(self, url, script="", **options):
        context = self.browser.new_context(**options)
        context.set_default_timeout(PATIENCE_MS)
        context.add_init_script(script)
        self.contexts.append(context)
        page = context.new_page()
        page.on("pageerror", self.faults.append)
        page.on(
            "console", lambda message: "Content Security" in message.text and self.faults.append(message.text)
        )
        page.goto(url)
        return Screen(page)

    def tablet(self, **options):
        return self.open(self.host_url, **TABLET, **options)

    def phone(self, url, **options):
        return self.open(url, **PHONE, **options)


@pytest.fixture
def room(browser, tmp_path):
    with Server(tmp_path) as server:
        room = Room(browser, server)
        yield room
        for context in room.contexts:
            context.close()
    assert room.faults == []


@pytest.fixture
def samples():
    return SAMPLES
