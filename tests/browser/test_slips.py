"""Double taps, half-typed totals and pages that have gone out of date."""

import pytest
from playwright.sync_api import expect


@pytest.fixture
def tablet(stage):
    tablet = stage.tablet()
    tablet.invitation = tablet.set_up(["Ana", "Ben", "Cal"])
    tablet.edit(tablet("#end-turn"))
    tablet.take_a_moment()
    return tablet


def double_tap(screen, selector, ms):
    screen(selector).scroll_into_view_if_needed()
    box = screen(selector).bounding_box()
    x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    screen.take_a_moment()
    screen.page.mouse.click(x, y)
    screen.page.wait_for_timeout(ms)
    screen.page.mouse.click(x + 6, y - 6)
    screen.take_a_moment()


def test_a_slow_double_tap_on_the_clock_counts_once(tablet):
    double_tap(tablet, "#end-turn", 500)
    expect(tablet("#player")).to_have_text("Ben")
    double_tap(tablet, "#undo", 500)
    expect(tablet("#player")).to_have_text("Ana")
    tablet.edit(tablet("[value=pause]"))
    double_tap(tablet, "#end-turn", 500)
    expect(tablet("#end-turn")).to_have_text("End turn")
    expect(tablet("#player")).to_have_text("Ana")


def test_a_double_tap_does_not_reach_the_next_page(tablet):
    tablet.choose("Players and rules")
    double_tap(tablet, ".seat:nth-of-type(3) [data-move-up]", 200)
    assert [tablet("[name=player]").nth(seat).input_value() for seat in range(3)] == ["Ana", "Cal", "Ben"]
    clock, players = tablet.page.url.removesuffix("players"), tablet.page.url
    tablet.page.goto(clock)
    undo = tablet("#undo").bounding_box()
    tablet.page.goto(players)
    tablet("[name=player]").first.fill("Anna")
    place = "position: fixed; left: {x}px; top: {y}px; width: {width}px; height: {height}px".format(**undo)
    tablet("#setup .primary").evaluate("(save, place) => { save.style.cssText = place }", place)
    double_tap(tablet, "#setup .primary", 450)
    expect(tablet("#player")).to_have_text("Anna")


def test_twins_are_easy_to_tap_in(stage, tablet):
    phone = stage.phone(tablet.invitation)
    phone.go("Check")
    phone.leave_by("Tap it in")
    double_tap(phone, "#typing [value=r5]", 300)
    expect(phone(".row [data-piece]")).to_have_count(2)


@pytest.fixture
def sheet(tablet):
    tablet.edit(tablet("#rummikub"))
    tablet("#total-1").fill("35")
    tablet("#total-2").fill("20")
    expect(tablet("#seat-0 .score")).to_have_text("+55")
    return tablet


def retype(box, text):
    box.blur()
    box.click()
    box.page.wait_for_timeout(100)
    box.press_sequentially(text, delay=450)


def test_what_is_typed_is_one_step_and_enter_is_harmless(sheet):
    retype(sheet("#total-1"), "47")
    expect(sheet("#seat-0 .score")).to_have_text("+67")
    sheet("#total-1").press("Enter")
    sheet.take_a_moment()
    expect(sheet("#message")).to_be_hidden()
    sheet.edit(sheet("#undo"))
    expect(sheet("#total-1")).to_have_value("35")
    retype(sheet("#total-1"), "3444")
    expect(sheet("#message")).to_contain_text("whole number")
    expect(sheet("#total-1")).to_have_value("35")


def test_a_total_typed_offline_is_the_one_that_is_scored(sheet):
    sheet.page.context.set_offline(True)
    sheet("#total-2").fill("50")
    expect(sheet("#message")).to_contain_text("did not answer")
    sheet.page.context.set_offline(False)
    expect(sheet("#seat-0 .score")).to_have_text("+85")
    sheet("#confirm").click()
    expect(sheet("#result")).to_contain_text("+85")


def test_confirm_never_scores_what_the_box_does_not_show(sheet):
    sheet.page.route("**/total", lambda route: route.abort())
    sheet("#total-2").fill("50")
    sheet("#confirm").click()
    expect(sheet("#message")).to_contain_text("did not answer")
    sheet.take_a_moment()
    expect(sheet("#result")).to_have_count(0)


def test_players_can_be_saved_after_another_device_has(stage, tablet):
    phone = stage.phone(tablet.invitation)
    for screen in (phone, tablet):
        screen.choose("Players and rules")
    phone("#clock-and-finish summary").click()
    phone("[name=turn_seconds]").fill("90")
    phone("[name=preset][value=cards]").check()
    tablet("[name=player]").first.fill("Anna")
    tablet.leave_by("Save")
    expect(phone("#revised-elsewhere")).to_be_visible()
    expect(phone("[name=player]").first).to_have_value("Anna")
    phone.leave_by("Save")
    phone.choose("Players and rules")
    expect(phone("[name=turn_seconds]")).to_have_value("90")
    expect(phone("[name=preset][value=cards]")).to_be_checked()


def test_a_page_works_on_after_the_log_has_become_shorter(stage, tablet):
    tablet.edit(tablet("#extend"))
    with stage.services.database.transaction():
        stage.services.database.run("DELETE FROM events WHERE number > 2")
    stage.services.hosting.changes.publish(1)
    expect(tablet("#page")).to_have_attribute("data-seen", "2")
    tablet.take_a_moment()
    tablet("#end-turn").click()
    expect(tablet("#player")).to_have_text("Ben")
