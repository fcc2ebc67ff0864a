"""Devices round one table, and the steps that a person takes on each."""

import json
from itertools import zip_longest

from axe_playwright_python.sync_playwright import Axe
from chromium import PHONE, TABLET, over_plain_http
from playwright.sync_api import expect

from vision.shipped import SAMPLE_IMAGES

PATIENCE_MS = 30_000
MOMENT_MS = 750
"""A tap that comes sooner after a change, or after a tap on the same spot, is taken for a slip."""
TAPS_IN_A_PHOTO = 3
"""The button, the shutter and "Use photo"."""

expect.set_options(timeout=PATIENCE_MS)


class Screen:
    """One device's page. `taps` counts what was done with `tap` and `shoot`."""

    def __init__(self, page):
        self.page, self.taps = page, 0

    def __call__(self, selector):
        return self.page.locator(selector)

    def take_a_moment(self):
        self.page.wait_for_timeout(MOMENT_MS)

    def tap(self, selector):
        """It must be in view as the page stands: a tap that needs a scroll first is no single tap."""
        expect(self(selector)).to_be_in_viewport(ratio=0.95)
        self(selector).click()
        self.taps += 1

    def shoot(self, selector, sample):
        with self.page.expect_file_chooser() as camera:
            self.tap(selector)
        camera.value.set_files(SAMPLE_IMAGES / f"{sample}.jpg")
        self.taps += TAPS_IN_A_PHOTO - 1

    def press(self, name, within="body"):
        self(within).get_by_role("button", name=name).first.click()

    def go(self, name):
        with self.page.expect_navigation():
            self("header").get_by_role("link", name=name).click()

    def choose(self, name):
        """From the menu."""
        self("#menu > summary").click()
        self("#menu :is(a, button)").filter(has_text=name).click()

    def leave_by(self, name, within="body"):
        with self.page.expect_navigation():
            self.press(name, within)

    def follow(self, selector):
        with self.page.expect_navigation():
            self(selector).first.click()

    def edit(self, target):
        """Taps something that changes the match, and waits until the page shows the outcome."""
        seen = self("#page").get_attribute("data-seen")
        target.click()
        expect(self("#page")).not_to_have_attribute("data-seen", seen)

    def set_up(self, players, preset="classic", **settings):
        """From the first page. Returns the players' invitation."""
        self.follow("#job-match")
        for seat, name in enumerate(players):
            if self("[name=player]").nth(seat).is_hidden():
                self("#add-player").click()
            self("[name=player]").nth(seat).fill(name)
        self(f"[name=preset][value={preset}]").check()
        self("#setup details").evaluate_all("all => all.forEach(each => each.open = true)")
        for key, value in settings.items():
            field = self(f"[name={key}]")
            field.select_option(value) if isinstance(value, str) else field.fill(str(value))
        self.follow("#setup .primary")
        return over_plain_http(self(".address").inner_text())

    def photograph(self, sample, within="main"):
        """Uploads a sample photo, and puts the reading right as someone who sees the pieces would."""
        with self.page.expect_navigation():
            self(f"{within} [capture]").first.set_input_files(SAMPLE_IMAGES / f"{sample}.jpg")
        unmatched = " ".join(json.loads((SAMPLE_IMAGES / f"{sample}.json").read_text())["melds"]).split()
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

    def type_totals(self, *totals):
        for seat, total in enumerate(totals):
            self(f"#total-{seat}").fill(str(total))

    def axe_faults(self, only_rules=None):
        if not self.page.evaluate("'axe' in window"):
            self.page.evaluate(Axe().axe_script)
        options = {"resultTypes": ["violations"], **({"runOnly": only_rules} if only_rules else {})}
        found = self.page.evaluate("async options => (await axe.run(options)).violations", options)
        return [f"{fault['id']}: {node['html']}" for fault in found for node in fault["nodes"]]

    def assert_accessible(self):
        assert self.axe_faults() == []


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
        return self.open(self.host_url, **TABLET | options)

    def phone(self, url, **options):
        return self.open(url, **PHONE | options)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        for context in self.contexts:
            context.close()
        assert self.faults == []
