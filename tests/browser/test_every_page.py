"""Keyboard, axe and narrow screens."""

import pytest
from playwright.sync_api import expect


def tab_to(screen, selector):
    for _ in range(150):
        screen.page.keyboard.press("Tab")
        if screen(f"{selector}:focus").count():
            return
    pytest.fail(f"Tab never reaches {selector}")


def test_a_game_can_be_set_up_played_and_corrected_from_the_keyboard(room):
    laptop = room.tablet()
    keys = laptop.page.keyboard
    for name in ("Ana", "Ben"):
        tab_to(laptop, "[name=player]")
        keys.type(name)
    tab_to(laptop, "[data-move='-1']")
    keys.press("Enter")
    expect(laptop("[name=player]").first).to_have_value("Ben")
    tab_to(laptop, "#setup .primary")
    with laptop.page.expect_navigation():
        keys.press("Enter")

    expect(laptop(".seats .name")).to_have_text(["Ben", "Ana"])
    tab_to(laptop, "#end-turn")
    for turn in (1, 2):
        expect(laptop("#end-turn")).to_be_enabled()
        keys.press("Space")
        expect(laptop(".turn")).to_contain_text(f"turn {turn}")

    laptop.go("Ruling")
    laptop.leave_by("Tap it in")
    laptop.tap_in("r1 r2 r3 k1")
    expect(laptop(".row [data-piece]")).to_have_count(4)
    laptop("[data-piece='2']").focus()
    tab_to(laptop, "[data-piece='3']")
    keys.press("Enter")
    tab_to(laptop, "#picker [value=remove]")
    keys.press("Enter")
    expect(laptop("#verdict")).to_have_attribute("data-state", "legal")


def test_rows_are_split_joined_and_added_to_in_two_taps(room):
    phone = room.phone(room.host_url)
    phone.go("Try it")
    phone.assert_accessible()
    phone.photograph("opening-27")
    expect(phone("#verdict")).to_have_attribute("data-state", "legal")
    phone("#photo [data-piece]").nth(1).click()
    phone.press("Start a new row here")
    expect(phone(".row.illegal")).to_have_count(2)
    phone(".row-menu summary").first.click()
    phone.assert_accessible()
    phone.press("Join", "#join")
    expect(phone(".row.legal")).to_have_count(1)
    phone.press("Add a piece to row 1")
    phone.assert_accessible()
    phone("#picker [value=r11]").click()
    expect(phone(".row.legal [data-piece]")).to_have_count(4)
    # Only a piece that is added on the photo gets an outline there.
    expect(phone("#photo polygon")).to_have_count(3)
    phone("#photo").click(position={"x": 20, "y": 20})
    phone("#picker [value=k1]").click()
    expect(phone(".row.illegal [data-piece]")).to_have_count(5)
    expect(phone("#photo polygon")).to_have_count(4)


@pytest.mark.parametrize(
    ("preset", "language", "meld"), [("Polish", "pl", "g11 y11 b11"), ("Spanish", "pt", "o12 c12 e12")]
)
def test_every_page_passes_axe_and_fits_a_phone(room, preset, language, meld):
    phone = room.phone(room.host_url)
    home = phone.set_up(["Ana", "Maria Aleksandra Wiśnia"], preset, never_opened_penalty=100).partition("?")[
        0
    ]
    root = room.host_url.partition("?")[0]

    def visit(url):
        phone.page.goto(f"{url}?lang={language}")
        phone.assert_accessible()

    def submit(selector):
        with phone.page.expect_navigation():
            phone(selector).click()

    visit(home)
    phone.edit(phone("#end-turn"))
    phone.assert_accessible()
    visit(f"{home}hint")
    submit(".sources button")
    phone.tap_in(meld)
    expect(phone("#steps")).to_be_visible()
    phone.assert_accessible()
    phone.page.goto(f"{home}games/1")
    phone("#total-0").fill("0")
    phone("#total-1").fill("12")
    expect(phone("#preview button")).to_be_visible()
    phone.assert_accessible()
    submit("#preview button")
    for url in (
        *(home + page for page in ("standings", "ruling", "rules", "table")),
        root,
        f"{root}history/",
        f"{root}nowhere",
    ):
        visit(url)
