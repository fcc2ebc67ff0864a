"""Walks through every page and state. Each stop is its name, the screen, and what must be in view there."""

import re

from playwright.sync_api import expect

from vision.shipped import SAMPLE_IMAGES

CLOCK_BUTTONS = "#end-turn, #drew, #challenge label, #rummikub, #tools button"


def visit(screen, address):
    """`address` is relative to the screen's page."""
    screen.page.goto(screen.page.evaluate("to => new URL(to, location).href", address))


def without_a_match(room, language):
    host = room.tablet(locale=language)
    yield "home", host, ".job"
    host.photograph("invalid-meld", within="#job-melds")
    yield "ruling", host, "#verdict"
    host.edit(host("#photo .illegal .hull").first)
    yield "meld-alone", host, "#verdict"
    host(".row [data-piece]").first.click()
    yield "picker", host, "#picker .keypad"
    host.page.keyboard.press("Escape")
    host(".row-menu").click()
    yield "row-dialog", host, "#row-dialog [value=leave_out]"
    visit(host, "/")
    host.photograph("rack", within="#job-rack")
    yield "rack", host, "#verdict"
    for name, address, in_view in (
        ("timer", "/timer", "#time, .controls button"),
        ("invite-home", "/invite", "main > .card:first-child img"),
        ("try", "/try", ""),
        ("phone-check", "/phone-check", "#run-check"),
        ("refusal", "/nowhere", "main a"),
    ):
        visit(host, address)
        yield name, host, in_view
    visit(host, "/try")
    host.follow("#own .sources button")
    host.tap_in("r4 r5 r6 | k9")
    expect(host(".row [data-piece]")).to_have_count(4)
    yield "keypad", host, "#keys summary, #typing button"


def a_match(room, language, players, preset="classic", **settings):
    tablet = room.tablet(locale=language)
    invitation = tablet.set_up(players, preset, turn_seconds=600, **settings)
    yield "deal", tablet, "#deal, #welcome img, #seats, #end-turn"
    phone = room.phone(invitation, locale=language)
    tablet.edit(tablet("#end-turn"))
    tablet.edit(tablet("#seats button").first)
    for game, racks in enumerate(((0, 12, 40, 7, 9, 3), (22, 0, 9, 31, 5, 8)), 1):
        visit(phone, f"/m/1/games/{game}")
        phone.type_totals(*racks[: len(players)])
        phone.follow("#confirm")
        if game == 2:
            expect(tablet("#win")).to_be_visible()
            yield "game-won", tablet, "#win h1, #course .primary"
        phone.take_a_moment()
        phone.edit(phone("#course .primary"))
    phone.edit(phone("#end-turn"))
    phone.edit(phone("#seats button").nth(2))
    visit(phone, "hint")
    yield "hint-asked", phone, ".sources .primary"
    phone.photograph("rack")
    yield "hint", phone, "#verdict h2, #tell-more"
    yield "clock", tablet, f"#time, #seats, {CLOCK_BUTTONS}"
    tablet("#menu > summary").click()
    yield "menu", tablet, "#menu a, #menu button"
    tablet.page.keyboard.press("Escape")

    visit(phone, "/m/1/ruling")
    yield "check", phone, ".sources .primary"
    visit(phone, "/m/1/")
    with phone.page.expect_navigation():
        phone.shoot("#challenge label", "invalid-meld")
    yield "challenge", phone, "#verdict, #resume button"
    expect(tablet("#shown")).to_be_visible()
    yield "ruling-on-tablet", tablet, f"#verdict h2, {CLOCK_BUTTONS}"
    phone.follow("#resume button")

    phone.take_a_moment()
    phone.edit(phone("#rummikub"))
    with phone.page.expect_navigation():
        phone("#next-rack [capture]").set_input_files(SAMPLE_IMAGES / "rack.jpg")
    yield "sheet", phone, "#next-rack label"
    yield "racks-coming-in", tablet, "#next-rack label"
    for seat in set(range(len(players))) - {2, 3}:
        phone(f"#total-{seat}").fill(str(5 + 7 * seat))
    expect(tablet("#confirm")).to_be_visible()
    yield "confirm", tablet, "#confirm"
    phone.follow("#confirm")
    for name, address, in_view in (
        ("rules", "rules", "#arguments summary"),
        ("try-a-move", "rules/try", "#verdict"),
        ("standings", "../standings", ""),
        ("players", "players", "#setup .primary"),
        ("invite", "invite", ".invite img"),
    ):
        visit(phone, address)
        yield name, phone, in_view
    visit(phone, "standings")
    phone.edit(phone("#course button").last)
    expect(tablet("#winners")).to_be_visible()
    yield "match-won", tablet, "#winners, #course .primary"
    yield "final-standings", phone, "#winners"
    for name, address, in_view in (("history", "/history/", ""), ("setup", "/new", "#setup .primary")):
        visit(tablet, address)
        yield name, tablet, in_view


def doubts_and_a_time_out(stage, language):
    tablet = stage.tablet(locale=language)
    phone = stage.phone(tablet.set_up(["Ana", "Ben"], turn_seconds=5), locale=language)

    def send(seen, address="/m/1/ruling"):
        stage.lay_out(seen)
        visit(phone, address)
        with phone.page.expect_navigation():
            phone("main [capture]").last.set_input_files(SAMPLE_IMAGES / "rack.jpg")

    send("r4 r5?o5 r6 | k1 k2 k3 !two_melds b7 b8 b9 | o1?o7 o2?- o3 o4 | rack k9 b2")
    yield "doubt", phone, "#verdict h2"
    send("rack k9 b2 r3")
    yield "rack-as-table", phone, "#verdict .button"
    runs = (
        f"{suit}{low} {suit}{low + 1} {suit}{low + 2} {suit}{low + 3}" for suit in "kbro" for low in (1, 5, 9)
    )
    send(" | ".join(runs))
    phone.follow("#actions .primary")
    send("r4 r5 r7")
    phone.edit(phone("#actions button").last)
    tablet.take_a_moment()
    tablet.edit(tablet("#end-turn"))
    expect(tablet("#demand")).to_be_visible()
    yield "time-out", tablet, f"#demand, #restore h2, #restore li:first-child, {CLOCK_BUTTONS}"
    send("rack k9 b2 r3 | k13 o1", "/m/1/games/1")
    yield "left-out", phone, "#not-counted button"


def a_changing_evening(stage, language):
    """Every way in which a match bends, by the pages' own buttons."""
    host = stage.phone(stage.host_url, locale=language)
    host.page.on("dialog", lambda question: question.accept())
    names = host(".seats .name")

    def from_menu(selector):
        host("#menu > summary").click()
        return host(f"#menu {selector}")

    def to_players():
        with host.page.expect_navigation():
            from_menu("[href$=players]").click()

    host.follow("#job-match")
    for seat, name in enumerate(("Ana", "Ben", "Cal", "Dee")):
        host("[name=player]").nth(seat).fill(name)
    host("#longer-turns").click()
    host("[name=extra_seconds]").first.fill("120")
    host("#clock-and-finish summary").click()
    host("[name=clock]").select_option("bank")
    host("[name=finish_points]").fill("50")
    yield "longer-turns", host, "#setup .primary"
    host.follow("#setup .primary")
    host.edit(host("#end-turn"))
    expect(host("#time")).to_have_text(re.compile(r"1[12]:\d\d"))
    for button in ("#end-turn", "#undo"):
        host.take_a_moment()
        host.edit(host(button))
    yield "bank", host, f"#time, #undone, #seats, {CLOCK_BUTTONS}"
    host.edit(host("#redo"))
    expect(host("#player")).to_have_text("Ben")

    to_players()
    host("#leaving summary").click()
    yield "leaving", host, "#leaving button"
    host.follow("#leaving [value='1'] + button")
    expect(names).to_have_text(["Ana", "Cal", "Dee"])
    host.edit(from_menu("[action$=abandon] button"))
    yield "abandoned", host, "#over, #course button"

    to_players()
    host("[name=player]").first.fill("Anna")
    host("[name=presence]").nth(2).select_option("sitting_out")
    host("#add-player").click()
    host("[name=player]").nth(4).fill("Ewa")
    host("[data-move-up]").nth(4).click()
    host("[name=preset][value=polish]").check()
    host("#clock-and-finish summary").click()
    host("[name=clock]").select_option("off")
    host.follow("#setup .primary")
    host.edit(host("#course .primary"))
    expect(names).to_have_text(["Anna", "Ewa", "Dee"])
    host.take_a_moment()
    host.edit(host("#end-turn"))
    expect(host("html")).to_have_attribute("data-stage", "untimed")

    host.edit(from_menu("#pool-ran-out"))
    host.type_totals(40, 2, 30)
    expect(host("#confirm")).to_be_visible()
    yield "empty-pool", host, "#preview"
    host.edit(host("#confirm"))
    expect(host("#winners")).to_contain_text("Ewa")
    host.edit(host("#course [action$=reopen] button"))
    expect(host("#winners")).to_be_hidden()

    visit(host, "/")
    host.set_up(["Maria Aleksandra Wiśnia", "Jan"])
    visit(host, "/")
    yield "open-matches", host, "#carry-on a, .job"
    host("#open-matches summary").click()
    host.follow("#open-matches a")
    expect(host("#win")).to_contain_text("Ewa")
