"""Each frequent job, and the taps that it takes. A photo is three. Nothing may need a scroll."""

import re

from PIL import Image
from playwright.sync_api import expect
from tour import visit


def test_each_job_takes_no_more_taps_than_it_must(room):
    tablet = room.tablet()
    invitation = tablet.set_up(["Ana", "Ben", "Cal", "Dee"], "cards", turn_seconds=600, finish_games=1)
    phone = room.phone(invitation)

    def taps_since():
        taps, phone.taps, tablet.taps = phone.taps + tablet.taps, 0, 0
        return taps

    # A guest, from the first page, under the house's last rules.
    phone.choose("Home")
    phone.shoot("#job-melds label", "cards-table")
    expect(phone("#verdict")).to_have_attribute("data-state", "legal")
    assert taps_since() == 3
    phone.follow(".brand")
    phone.shoot("#job-rack label", "cards-hand-2")
    expect(phone("#verdict")).to_contain_text(re.compile(r"counts 55\s+It could not open"))
    assert taps_since() == 3
    phone.follow(".brand")
    phone.follow("#carry-on a")

    phone.tap("nav [href$=rules]")
    phone.tap("#about-jokers summary")
    expect(phone("#about-jokers .argument").first).to_be_in_viewport(ratio=1)
    assert taps_since() == 2
    phone.go("Clock")

    # The start: Ben drew the highest card.
    expect(tablet("#deal")).to_contain_text("Deal 14 each. Whoever draws the highest piece starts")
    tablet.tap("#seats button:has-text('Ben')")
    expect(tablet("#player")).to_have_text("Ben")
    tablet.tap("#end-turn")
    expect(phone("#time")).to_be_visible()
    assert taps_since() == 2

    # A challenge. The clock stands from the first tap, while the camera is still open.
    phone.take_a_moment()
    phone.shoot("#challenge label", "cards-table")
    expect(tablet("#shown #verdict")).to_contain_text("Ben: the turn is legal")
    expect(tablet("html")).to_have_attribute("data-stage", "paused")
    expect(phone("#keep")).to_be_in_viewport(ratio=1)
    phone.tap("#resume button")
    expect(tablet("html")).to_have_attribute("data-stage", "running")
    expect(tablet("#shown")).to_be_hidden()
    assert taps_since() == 3 + 1

    # Scoring four players.
    tablet.take_a_moment()
    tablet.tap("#rummikub")
    racks = (("Cal", "cards-hand", 2, 31), ("Dee", "cards-hand-2", 3, 55), ("Ana", "cards-hand", 0, 31))
    for name, sample, seat, total in racks:
        expect(phone("#next-rack")).to_contain_text(name)
        phone.shoot("#next-rack label", sample)
        expect(tablet(f"#total-{seat}")).to_have_value(str(total))
    tablet.take_a_moment()
    tablet.tap("#confirm")
    expect(tablet("#winners")).to_contain_text("Ben")
    expect(tablet("#standings tbody tr").first).to_contain_text("+117")
    assert taps_since() == 11

    with tablet.page.expect_download() as download:
        tablet.tap("#save-picture")
    with Image.open(download.value.path()) as picture:
        colours = {colour for _, colour in picture.convert("RGB").getcolors(10**6)}
    assert {(0xF2, 0xC1, 0x4E), (0x7C, 0xC9, 0xFF)} < colours, "the winner in gold, and Ben's own colour"


def test_the_table_is_remembered_in_three_taps_and_put_back_in_one(stage):
    phone = stage.phone(stage.host_url)
    phone.set_up(["Ana", "Ben"], turn_seconds=600)
    phone.edit(phone("#end-turn"))
    expect(phone("#drew")).to_be_hidden()
    stage.lay_out("k10 k11 k12 | k5 b5 r5?o5")
    phone.take_a_moment()
    phone.shoot("#remember label", "rack")
    expect(phone("#remembered")).to_be_visible()
    expect(phone("#player")).to_have_text("Ana")
    expect(phone("#drew")).to_be_visible()
    assert phone.taps == 3
    phone.take_a_moment()
    phone.tap("#put-back")
    expect(phone("main svg.photo")).to_be_in_viewport()


def test_a_second_player_s_opening_is_ruled_in_five_taps(stage):
    phone = stage.phone(stage.host_url)
    phone.set_up(["Ana", "Ben"], turn_seconds=600)
    for button in ("#end-turn", "#seats button:has-text('Ana')", "#end-turn"):
        phone.take_a_moment()
        phone.edit(phone(button))
    stage.lay_out("k10 b10 r10 | r4 r5 r6 | o3 o4 o5")
    phone.take_a_moment()
    phone.shoot("#challenge label", "rack")
    expect(phone("#verdict h2")).to_have_text("Tap the melds that Ben laid")
    for picked, meld in enumerate((1, 2), 1):
        phone.tap(f"#picks button >> nth={meld}")
        expect(phone("#picks [aria-pressed=true]")).to_have_count(picked)
    expect(phone("#verdict")).to_contain_text(re.compile(r"Too low to open.*27", re.S))
    assert phone.taps == 5


def test_a_move_is_tried_by_tapping_pieces_from_row_to_row(stage):
    phone = stage.phone(stage.host_url)
    visit(phone, "/rules")
    phone("#about-splitting summary").click()
    phone.follow("#about-splitting .legal a")
    expect(phone("#verdict")).to_have_attribute("data-state", "legal")
    phone("#trial .row a").first.click()
    phone("#new-row").click()
    expect(phone("#verdict")).to_have_attribute("data-state", "illegal")
    phone.assert_accessible()


def test_the_timer_needs_no_match(stage):
    phone = stage.phone(stage.host_url)
    phone.page.clock.install()
    phone.tap("#job-timer")
    phone.tap("#end-turn")
    assert phone.taps == 2
    phone.page.clock.fast_forward(61_000)
    expect(phone("#demand")).to_be_visible()
    phone.tap("#time")
    expect(phone("html")).to_have_attribute("data-stage", "running")
    phone.press("Pause")
    phone.press("Longer turns")
    left = phone("#time").inner_text()
    phone.page.clock.fast_forward(30_000)
    assert "1:00" < left == phone("#time").inner_text()


def test_a_reading_is_questioned_and_corrected_in_two_taps(stage):
    phone = stage.phone(stage.host_url)
    stage.lay_out("@200,150,120 r4 r5 r6 | @200,400,120 k1 k2 k4 | rack@200,750,120 b9 o2")
    phone.shoot("#job-melds label", "rack")
    phone.tap("#photo .hull >> nth=0")
    expect(phone("#verdict")).to_contain_text(re.compile(r"This meld is valid.*Not enough to open", re.S))
    phone.take_a_moment()
    phone.press("Back to the whole table")
    expect(phone(".row")).to_have_count(2)

    phone(".row [data-piece='1']").click()
    phone.press("Start a new row here")
    expect(phone(".row.illegal")).to_have_count(3)
    phone.press("More for row 1")
    phone("#join button").first.click()
    expect(phone(".row.legal")).to_have_count(1)
    phone.press("Add a piece to row 1")
    phone("#picker [value=r7]").click()
    expect(phone(".row.legal [data-piece]")).to_have_count(4)

    # Only a piece that is added on the photo gets an outline there.
    outlined = phone("#photo polygon[data-piece]").count()
    phone("#photo").click(position={"x": 12, "y": 12})
    phone("#picker [value=k5]").click()
    expect(phone("#photo polygon[data-piece]")).to_have_count(outlined + 1)
