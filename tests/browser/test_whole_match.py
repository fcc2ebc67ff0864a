"""A whole evening, with the real server and the real photo reader."""

import re

from playwright.sync_api import expect


def seconds(screen):
    minutes, rest = screen("#time").inner_text().split(":")
    return 60 * int(minutes) + int(rest)


def test_a_match_with_a_tablet_and_two_phones(room):
    tablet = room.tablet()
    invitation = tablet.set_up(["Ana", "Ben", "Cal"], turn_seconds=600)
    ana, ben = room.phone(invitation), room.phone(invitation)
    everyone = (tablet, ana, ben)

    def expect_turn(name):
        for screen in everyone:
            expect(screen("#player")).to_have_text(name)
        tablet.take_a_moment()

    # Turns, from any device.
    tablet.edit(tablet("#seats button").nth(1))
    tablet.edit(tablet("#end-turn"))
    expect_turn("Ben")
    ana.press("End turn")
    expect_turn("Cal")
    ben.press("Undo")
    expect_turn("Ben")
    expect(tablet("#undone")).to_have_text("Undone: Ben ended the turn")

    # A photo, its ruling on the tablet, and a correction.
    ben.go("Check")
    ben.photograph("invalid-meld")
    expect(ben("#verdict")).to_contain_text("a group takes each colour or suit only once")
    ben.press("Show on the tablet")
    expect(tablet("#shown #verdict")).to_have_attribute("data-state", "illegal")
    ben(".row-pieces [data-name=k13]").first.click()
    ben("#picker [value=b13]").click()
    expect(tablet("#shown #verdict")).to_contain_text("Ben: the turn is legal")
    ben.leave_by("Accept, and end the turn")
    expect_turn("Cal")
    expect(tablet.page.get_by_role("button", name="Ben opened")).to_be_visible()

    # A dispute: this photo has a black 13 where the kept table has a blue one.
    ana.go("Check")
    ana.photograph("invalid-meld")
    expect(ana("#verdict")).to_contain_text("Cal: the turn is not legal")
    expect(ana("#laid .piece")).to_have_accessible_name("black 13")
    expect(ana("#restore .piece")).to_have_count(14)

    # A reload loses nothing.
    ana.page.reload()
    expect(ana("#missing .piece")).to_have_accessible_name("blue 13")
    ana.go("Clock")

    # Nor does a crash.
    room.server.kill()
    left = seconds(tablet)
    expect(tablet("#offline")).to_be_visible()
    room.server.start()
    for screen in everyone:
        expect(screen("#interrupted")).to_be_visible()
        expect(screen("#offline")).to_be_hidden()
    expect_turn("Cal")
    assert seconds(tablet) == seconds(ana) == seconds(ben) >= left
    ana.press("Resume")
    expect(tablet("#end-turn")).to_have_text("End turn")

    # It was Ben who went out. Two phones score at once: one rack photographed, one tapped in.
    ben.edit(ben("#rummikub"))
    ben.take_a_moment()
    ben.edit(ben("#who button").nth(1))
    ana("#seat-0 summary").click()
    with ana.page.expect_navigation():
        ana.shoot("#seat-0 label:has([capture])", "rack")
    ben("#seat-2 summary").click()
    ben.leave_by("Tap it in", within="#seat-2")
    ben.tap_in("k3 r4")
    ben.page.get_by_text("Done", exact=True).click()
    ben.leave_by("Enter 7 for Cal")
    expect(ana("#seat-1")).to_contain_text("+95")
    ana.take_a_moment()
    ana.leave_by("Confirm the scores")
    expect(tablet("#win")).to_contain_text(re.compile(r"Game 1 goes to:\s+Ben"))

    # Cal goes home. A second game, scored from typed totals, ends the match.
    ana.choose("Players and rules")
    ana("[name=presence]").nth(2).select_option("left")
    ana.leave_by("Save")
    tablet.take_a_moment()
    tablet.press("Next game")
    expect(tablet("#deal")).to_contain_text("Ana starts")
    expect(tablet(".total-so-far")).to_have_text(["\N{MINUS SIGN}88", "+95"])
    ben.go("Scores")
    ben.follow("#score-now")
    ben.type_totals(0, 10)
    ben.edit(ben("#confirm"))
    ben("#course").get_by_text("End the match").click()
    expect(ana("#winners")).to_contain_text("Ben")

    # The rematch takes the phones along.
    tablet.take_a_moment()
    tablet.leave_by("Rematch")
    expect(ana(".seats .name")).to_have_text(["Ana", "Ben"])
