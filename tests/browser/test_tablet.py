"""Sound, voice, the screen, and tablets that are old."""

from playwright.sync_api import expect

LISTEN = """
    window.beeps = 0;
    window.spoken = [];
    const start = OscillatorNode.prototype.start;
    OscillatorNode.prototype.start = function (...when) { window.beeps++; start.apply(this, when); };
    speechSynthesis.speak = ({ text }) => text && spoken.push(text);
    window.hide = (hidden) => {
        Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
        document.dispatchEvent(new Event("visibilitychange"));
    };
"""
SAFARI_12 = """
    for (const [owner, ...names] of [
        [window, "HTMLDialogElement"], [SubmitEvent.prototype, "submitter"],
        [Element.prototype, "replaceChildren"], [Array.prototype, "at"], [String.prototype, "replaceAll"],
    ]) names.forEach((name) => delete owner[name]);
    performance.getEntriesByType = () => [];
    AbortController.prototype.abort = () => {};
"""


def test_a_time_out_sounds_on_the_tablet_and_shows_on_every_device(stage):
    tablet = stage.tablet(script=LISTEN)
    invitation = tablet.set_up(["Ana", "Ben"], turn_seconds=5)
    # This phone's date is a day out, which must not matter.
    phone = stage.phone(invitation, script=LISTEN + "const now = Date.now; Date.now = () => now() + 864e5;")
    assert tablet.page.evaluate("[isSecureContext, 'wakeLock' in navigator]") == [False, False]

    phone.press("Start the clock")
    for screen in (tablet, phone):
        expect(screen("#demand")).to_be_visible()
        expect(screen("#demand")).to_contain_text("put the table back and draw 3")
        expect(screen("#restore")).to_be_in_viewport()
    assert (tablet.page.evaluate("beeps"), phone.page.evaluate("beeps")) == (2 + 5, 0)

    # With its sound off, the screen still stays on after the tab has been hidden.
    tablet.choose("Sound")
    tablet.page.evaluate("hide(true)")
    expect(tablet("#awake")).to_have_js_property("paused", True)
    tablet.page.evaluate("hide(false)")
    expect(tablet("#awake")).to_have_js_property("paused", False)

    tablet.press("Say whose turn it is")
    tablet.press("Full screen")
    expect(tablet("[data-switch=full-screen]")).to_have_attribute("aria-pressed", "true")
    phone.tap("#time")
    expect(tablet("#player")).to_have_text("Ben")
    assert tablet.page.evaluate("[beeps, spoken, Boolean(document.fullscreenElement)]") == [
        7,
        ["Ana", "Ben"],
        True,
    ]


def test_a_hidden_tab_sounds_no_alarm_for_a_game_that_was_paused(stage):
    tablet = stage.tablet(script=LISTEN)
    tablet.page.clock.install()
    phone = stage.phone(tablet.set_up(["Ana", "Ben"]))
    tablet.edit(tablet("#end-turn"))
    tablet.page.evaluate("hide(true)")
    phone.take_a_moment()
    phone.edit(phone("[value=pause]"))
    tablet.page.clock.run_for(200)
    tablet.page.clock.fast_forward(70_000)
    expect(tablet("#time")).to_have_text("0:00")
    tablet.page.evaluate("hide(false)")
    expect(tablet("#end-turn")).to_have_text("Resume")
    assert tablet.page.evaluate("beeps") == 0


def test_the_clock_works_without_what_safari_12_lacks_and_other_pages_say_that_they_may_not(stage):
    tablet = stage.tablet()
    old = stage.phone(tablet.set_up(["Ana", "Ben"]), script=SAFARI_12)
    for button, player in (("#end-turn", "Ana"), ("#end-turn", "Ben"), ("#undo", "Ana")):
        old.take_a_moment()
        old.edit(old(button))
        expect(old("#player")).to_have_text(player)
    expect(old("#too-old")).to_be_hidden()
    old.go("Check")
    expect(old("#too-old")).to_be_visible()
    expect(old("#too-old")).to_contain_text("Safari 15.4")
    expect(tablet("#too-old")).to_be_hidden()

    older = stage.phone(
        tablet.page.url + "?" + stage.host_url.partition("?")[2], script="delete Array.prototype.flatMap"
    )
    expect(older("#too-old")).to_be_visible()
