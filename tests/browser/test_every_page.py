"""Every page by keyboard, under axe in both themes, and at three sizes in the longer languages."""

import pytest
import tour
from playwright.sync_api import expect

SIZES = ((360, 640), (844, 340), (1024, 768))
LAYOUT_FAULTS = """(wanted) => {
    const faults = [];
    const name = (each) => each.id || each.textContent.trim().slice(0, 30) || each.outerHTML.slice(0, 80);
    if (document.documentElement.scrollWidth > innerWidth) faults.push("scrolls sideways");
    for (const each of document.querySelectorAll("a, button, summary, select, input")) {
        const isInLabel = each.matches("[type=radio], [type=checkbox], [type=file]");
        const target = isInLabel ? each.closest("label") : each;
        const { width, height } = target.getBoundingClientRect();
        if (!target.checkVisibility()) continue;
        if (Math.min(width, height) < 43.9) faults.push(`${name(target)} is ${width} by ${height}`);
        const overflows = target.matches("button, .button") && target.scrollWidth > width + 4;
        if (overflows) faults.push(`${name(target)} overflows`);
    }
    const needed = wanted ? [...document.querySelectorAll(wanted)].filter((each) => !each.hidden) : [];
    if (wanted && !needed.length) faults.push(`no ${wanted}`);
    for (const each of needed) {
        const { left, width, top, bottom } = each.getBoundingClientRect();
        const isSeen = (y) => each.contains(document.elementFromPoint(left + width / 2, y));
        if (!isSeen(top + 3) || !isSeen(bottom - 3)) faults.push(`${name(each)} is out of view`);
    }
    return faults;
}"""


def faults_on(stops):
    for name, screen, in_view in stops:
        page, own_size = screen.page, screen.page.viewport_size
        page.evaluate("document.querySelector('.shield')?.remove()")
        for width, height in SIZES:
            page.set_viewport_size({"width": width, "height": height})
            page.evaluate("scrollTo(0, 0)")
            yield from (f"{name} at {width}: {fault}" for fault in page.evaluate(LAYOUT_FAULTS, in_view))
        page.set_viewport_size(own_size)
        for theme in ("dark", "light"):
            page.emulate_media(color_scheme=theme)
            # The theme changes colours alone.
            only = ["color-contrast", "link-in-text-block"] if theme == "dark" else None
            yield from (f"{name}, {theme}: {fault}" for fault in screen.axe_faults(only))


def test_the_pages_without_a_match(room):
    assert list(faults_on(tour.without_a_match(room, "es"))) == []


def test_the_pages_of_a_match(room):
    players = ["Ana", "Maria Aleksandra Wiśnia", "Bartek", "שרה", "Dan", "Ewa"]
    assert list(faults_on(tour.a_match(room, "pl", players, never_opened_penalty=100))) == []


def test_doubts_and_a_time_out(stage):
    assert list(faults_on(tour.doubts_and_a_time_out(stage, "pt"))) == []


def test_players_rules_and_clocks_change_as_the_evening_goes_on(stage):
    assert list(faults_on(tour.a_changing_evening(stage, "es"))) == []


@pytest.mark.parametrize(("preset", "language"), [("polish", "pl"), ("cards", "pt"), ("spanish", "es")])
def test_the_arguments_and_the_crib_of_each_box(stage, preset, language):
    phone = stage.phone(stage.host_url)
    phone.set_up(["Ana", "Ben"], preset)
    tour.visit(phone, f"rules?lang={language}")
    assert phone.page.evaluate(LAYOUT_FAULTS, "#arguments summary") == []
    phone("details").evaluate_all("all => all.forEach(each => each.open = true)")
    assert phone.page.evaluate(LAYOUT_FAULTS, "") == []
    assert phone.axe_faults() == []


def tab_to(screen, selector):
    for _ in range(150):
        screen.page.keyboard.press("Tab")
        if screen(f"{selector}:focus").count():
            return
    pytest.fail(f"Tab never reaches {selector}")


def test_a_game_can_be_set_up_played_and_corrected_from_the_keyboard(stage):
    laptop = stage.tablet()
    keys = laptop.page.keyboard

    def leave_by(selector):
        tab_to(laptop, selector)
        with laptop.page.expect_navigation():
            keys.press("Enter")

    leave_by("#job-match")
    for name in ("Ana", "Ben"):
        tab_to(laptop, "[name=player]")
        keys.type(name)
    tab_to(laptop, "[data-move-up]")
    keys.press("Enter")
    leave_by("#setup .primary")

    expect(laptop(".seats .name")).to_have_text(["Ben", "Ana"])
    tab_to(laptop, "#end-turn")
    for turn in (1, 2):
        laptop.take_a_moment()
        keys.press("Space")
        expect(laptop(".turn")).to_contain_text(f"turn {turn}")

    laptop.go("Check")
    leave_by(".sources button")
    laptop.tap_in("r1 r2 r3 k1")
    expect(laptop(".row [data-piece]")).to_have_count(4)
    laptop("[data-piece='2']").focus()
    tab_to(laptop, "[data-piece='3']")
    keys.press("Enter")
    laptop("#picker .keypad button").last.focus()
    tab_to(laptop, "#picker [value=remove]")
    keys.press("Enter")
    expect(laptop("#verdict")).to_have_attribute("data-state", "legal")
