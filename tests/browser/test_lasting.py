"""What outlasts a page of the laptop's, and the phone check."""

import re

from playwright.sync_api import expect

OLD_IPAD = """
    navigator.standalone = false;
    let tapped = false;
    addEventListener("click", () => (tapped = true), true);
    const { play } = HTMLMediaElement.prototype;
    HTMLMediaElement.prototype.play = function () {
        return tapped ? play.call(this) : Promise.reject(new DOMException("", "NotAllowedError"));
    };
"""
SLEEP = "(seconds) => { const now = Date.now; Date.now = () => now() + seconds * 1000; }"


def test_a_tap_is_asked_for_only_by_a_browser_that_needs_one(stage):
    tablet = stage.tablet()
    tablet.set_up(["Ana", "Ben"])
    old = stage.tablet(script=OLD_IPAD)
    old.follow("#carry-on a")
    expect(old(".when-sound-locked")).to_be_visible()
    expect(old(".when-sound-locked .when-mutable")).to_be_visible()
    old("#deal").click()
    expect(old(".when-sound-locked")).to_be_hidden()
    expect(old("#awake")).to_have_js_property("paused", False)

    expect(tablet(".when-sound-locked")).to_be_hidden()
    tablet.go("Rules")
    expect(tablet("#awake")).to_have_js_property("paused", False)


def test_back_from_a_new_match_skips_its_form_and_a_restart_returns_to_the_lost_photo(stage):
    phone = stage.phone(stage.host_url)
    phone.set_up(["Ana", "Ben"])
    phone.page.go_back()
    phone.follow("#carry-on a")
    phone.go("Check")
    with phone.page.expect_file_chooser():
        phone(".sources .primary").click()

    restarted = phone.page.context.new_page()
    restarted.goto(stage.host_url)
    expect(restarted.locator("#message")).to_contain_text("your photo did not arrive")
    expect(restarted).to_have_url(re.compile("/m/1/ruling$"))
    restarted.goto(stage.host_url)
    expect(restarted.locator("#job-match")).to_be_visible()


def test_the_timer_keeps_its_length_and_its_deadline_through_a_reload_and_a_sleep(stage):
    phone = stage.phone(stage.host_url)
    phone.follow("#job-timer")
    phone.press("Longer turns")
    phone.page.reload()
    expect(phone("#time")).to_have_text("1:15")
    phone.press("Start the clock")
    phone.page.reload()
    expect(phone("html")).to_have_attribute("data-stage", "running")
    phone.page.evaluate(SLEEP, 80)
    expect(phone("#demand")).to_be_visible()

    phone.page.add_init_script(f"({SLEEP})(3600)")
    phone.page.reload()
    expect(phone("html")).to_have_attribute("data-stage", "paused")
    expect(phone("#time")).to_have_text("1:15")


def test_the_phone_check_reports_what_fails(stage):
    phone = stage.phone(
        stage.host_url, script="addEventListener('copy', () => (copied = `${getSelection()}`))"
    )
    stage.lay_out("r1 r2 r3")
    with phone.page.expect_navigation():
        phone.choose("Phone check")
    with phone.page.expect_download():
        phone("#run-check").click()
    phone.press("No", within="#trial-sound")
    expect(phone("#trials b")).to_have_text(["Works", "Fails", "Fails", "Works", ""])
    phone.assert_accessible()
    phone.press("Copy the report")
    report = phone.page.evaluate("copied")
    for line in (
        "storage: works",
        "photo: fails (read r1 r2 r3 for ",
        "sound: fails (played)",
        "file: unconfirmed",
    ):
        assert line in report
