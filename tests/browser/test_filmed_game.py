"""A rendered game, fed to Chromium's fake camera and read by the shipped models."""

from types import SimpleNamespace

import pytest
from chromium import launch
from playwright.sync_api import expect

OPENING = "r10 r11 r12 r13 | k4 k5 k6"


@pytest.fixture
def filming_browser(browser, lens):
    chromium = launch(SimpleNamespace(chromium=browser.browser_type), *lens.flags)
    yield chromium
    chromium.close()


def test_a_removed_tile_is_named_and_the_earlier_table_shown(filming_browser, room, lens):
    tablet = room.tablet()
    invitation = tablet.set_up(["Ana", "Ben"], turn_seconds=600)
    room.browser = filming_browser
    phone = room.phone(invitation, ignore_https_errors=True)
    frames = []
    phone.page.on("request", lambda sent: sent.url.endswith("/camera/frames") and frames.append(sent))

    phone("#menu summary").click()
    phone.page.get_by_role("link", name="Table camera").click()
    expect(phone("#certificate")).to_contain_text("own certificate")
    phone("#secure-page").click()
    phone("#start-camera").click()
    assert phone.page.url.startswith("https://")
    expect(phone("#camera-advice")).to_contain_text("No pieces in view yet")
    tablet.edit(tablet("#end-turn"))

    def comes_to_rest(melds):
        lens.show(melds)
        expect(phone("#camera-seen polygon")).to_have_count(len(melds.replace("|", "").split()))
        expect(phone("#camera-panel")).to_have_attribute("data-state", "still")

    def end_turn(outcome):
        tablet("#end-turn").click()
        expect(tablet("#camera-cue")).to_have_attribute("data-outcome", outcome)

    comes_to_rest(OPENING)
    phone.assert_accessible()
    end_turn("legal")
    expect(tablet("#seats [aria-pressed=true]")).to_contain_text("Ana")
    expect(tablet("#side")).to_be_hidden()

    # Neither a still table nor a hand on the rows is sent, once three still seconds have ended the aiming.
    sent = len(frames)
    phone.page.wait_for_timeout(3500)
    lens.show(OPENING, hand=True)
    phone.page.wait_for_timeout(1200)
    assert len(frames) == sent

    comes_to_rest(OPENING.replace(" r13", ""))
    phone.page.context.set_offline(True)
    tablet("#end-turn").click()
    expect(phone("#offline")).to_be_visible()
    phone.page.context.set_offline(False)

    expect(tablet("#camera-fault")).to_contain_text("Ben")
    expect(tablet("#camera-fault .piece").first).to_have_attribute("data-name", "r13")
    expect(tablet("#restore .melds .piece")).to_have_count(7)
    expect(tablet("#restore .melds .missing .piece")).to_have_attribute("data-name", "r13")
    expect(tablet("#restore .photo polygon.missing")).to_be_in_viewport()
    earlier = tablet("#restore image").get_attribute("xlink:href")
    assert tablet.page.evaluate(
        "url => fetch(url).then((got) => got.headers.get('Content-Type'))", earlier
    ) == ("image/jpeg")
    tablet.assert_accessible()
    tablet("#wave-off").click()
    expect(tablet("#side")).to_be_hidden()

    phone("#camera-fold").click()
    phone("#end-turn").click()
    expect(tablet("#camera-cue")).to_have_attribute("data-outcome", "unchanged")
    phone("#menu summary").click()
    phone.page.get_by_role("link", name="Turn by turn").click()
    expect(phone("#turn [data-mark=laid] .piece")).to_have_count(7)
    phone.page.get_by_role("link", name="Next turn").click()
    expect(phone("#turn")).to_contain_text("The players let it stand.")
    phone.assert_accessible()
