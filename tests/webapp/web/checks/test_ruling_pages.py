import io
import re
from typing import get_args

import pytest
from PIL import ExifTags, Image

from scorer import PRESETS
from vision.photo_errors import PhotoCode, PhotoError
from vision.reading import WrongBoxError
from webapp.server import photo_desk
from webapp.storage.checks import MOST_PER_GAME
from webapp.web.checks.samples import samples
from webapp.web.hosting import MOST_BYTES


def test_each_row_is_marked_with_its_reason(phone):
    page = phone.photograph("r4 r5 r6 | k1 k2 k4")
    assert page.state == "illegal"
    assert "Valid run · 15" in page.text
    assert "[black 1] [black 2] [black 4] has a gap" in page.text
    assert "Add [black 3]" in page.text
    assert re.findall(r'<g class="(\w+)" data-meld', page.html) == ["legal", "illegal"]


def test_the_opening_total_is_shown_and_a_correction_rules_again(phone):
    page = phone.photograph("J r9 r10", "opening")
    assert (page.state, "counts 27, but 30" in page.text) == ("illegal", True)
    page = phone.edit(page, "change", number=0, piece="r11")
    assert (page.state, "counts 30, and 30" in page.text) == ("legal", True)
    assert "Ana opened" in phone.post(f"{page.path}/opened").text
    assert phone.edit(page, "undo").state == "illegal"


def test_the_question_can_be_changed_without_a_new_photo(phone):
    page = phone.photograph("r1 r2 r3")
    assert page.state == "legal"
    assert phone.post(f"{page.path}/question", ask="opening").state == "illegal"


def test_the_page_leads_with_what_is_known_and_asks_one_question_at_a_time(phone):
    page = phone.photograph("k1 k2 k3 | b1 b2 b3 | r4 o5?r5?k5 r6 | r7 o8?r8?k8 r9")
    assert (page.state, "2 of 4 melds are valid Check this one." in page.text) == ("doubt", True)
    assert page.html.count('id="question"') == 1
    assert page.html.index('id="dispute"') < page.html.index('id="photo"') < page.html.index('id="question"')
    page = phone.edit(page, "confirm", numbers=[6, 7, 8], pieces=["r4", "r5", "r6"])
    assert "3 of 4 melds are valid" in page.text
    assert phone.edit(page, "change", number=10, piece="o8").state == "illegal"
    assert phone.edit(page, "change", number=10, piece="r8").state == "legal"


def test_a_doubt_that_cannot_change_the_ruling_is_no_question(phone):
    page = phone.photograph("k5 b5 r5?o5")
    assert (page.state, 'id="question"' in page.html) == ("legal", False)
    assert "Remember the table" in page.text


def test_the_right_row_is_asked_about_after_edits(phone):
    page = phone.edit(phone.photograph("k9 | r4 r5?o5 r6"), "remove", number=0)
    assert re.findall(r'name="numbers" value="(\d+)"', page.html) == ["1", "2", "3"]


def test_a_cut_row_is_not_judged_even_after_a_player_has_checked(phone):
    page = phone.photograph("r4 r5 r6 | k1 k2 k3 | b1 b2 !cut_off")
    for shown in (page, phone.edit(page, "vouch")):
        assert (shown.state, 'id="question"' in shown.html) == ("partial", False)
        assert "All 2 whole melds are valid 1 row runs out of the photo." in shown.text


def test_a_caution_is_advice_until_a_player_has_checked(phone):
    page = phone.photograph("r4 r5 r6", "melds", "blur")
    assert (page.state, "Hold still and try again" in page.text) == ("doubt", True)
    assert phone.edit(page, "vouch").state == "legal"


def test_pieces_taken_for_a_rack_can_be_counted(phone):
    page = phone.photograph("rack r4 r5 r6")
    assert "That looks like a rack, not the table" in page.text
    assert "Left out, as not on the table (1)" in page.text
    assert phone.edit(page, "count", number=0).state == "legal"


def test_melds_can_be_tapped_in(evening, phone):
    page = phone.tap_in("r12 r13 J | k1 b1 o1")
    assert page.state == "legal"
    assert "Valid run · 36 · in this order: [joker] [red 12] [red 13]" in page.text
    assert evening.reader.reads == 0


@pytest.mark.parametrize(
    ("preset", "meld", "spoken"),
    [
        ("polish", "g1 y1 b1", "[green 1] [yellow 1] [blue 1]"),
        ("cards", "h11 h12 h13", "[jack of hearts] [queen of hearts] [king of hearts]"),
        ("spanish", "o12 c12 e12", "[12 of oros] [12 of copas] [12 of espadas]"),
    ],
)
def test_each_box_has_its_own_pieces(evening, preset, meld, spoken):
    page = evening.match(preset=preset).photograph(meld)
    assert page.state == "legal"
    assert spoken in page.text
    assert not re.search(r"\b[a-z]\d+\b", page.text)


def test_a_ruling_on_the_tablet_follows_corrections_and_goes_with_the_turn(evening, phone):
    tablet, page = evening.join(), phone.photograph("r4 r5 r7")
    assert tablet.get(f"{page.path}/photo.jpg").status == 404
    phone.post(f"{page.path}/tablet", show="yes")
    assert tablet.get().state == "illegal"
    assert tablet.client.get(f"{page.path}/photo.jpg").mimetype == "image/jpeg"
    phone.edit(page, "change", number=2, piece="r6")
    assert tablet.get().state == "legal"
    assert tablet.tap("end").state is None


def test_a_stored_photo_is_upright_and_has_no_metadata(evening, phone):
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation], exif[ExifTags.Base.Artist] = 6, "at home"
    evening.reader.next = evening.reading_of("r4 r5 r6")
    page = phone.upload(evening.jpeg(exif=exif, comment=b"at home"))
    stored = phone.client.get(f"{page.path}/photo.jpg").data
    assert b"at home" not in stored
    assert Image.open(io.BytesIO(stored)).size == (90, 120)


@pytest.mark.parametrize(
    ("spoil", "status", "message"),
    [
        (lambda jpeg: b"", 422, "Cannot read table.jpg: the file is empty"),
        (lambda jpeg: b"<html>", 422, "Cannot read table.jpg: not a JPEG"),
        (lambda jpeg: jpeg[:-60], 422, "cut off or damaged"),
        (lambda jpeg: bytes(MOST_BYTES + 20_000), 413, "larger than the limit of 30 MB"),
        (lambda jpeg: jpeg, 422, "No pieces were found in that photo. The photo is blurred."),
    ],
)
def test_a_bad_upload_gets_a_message_and_leaves_the_game_as_it_was(evening, phone, spoil, status, message):
    evening.reader.next, before = evening.reading_of("", "blur"), phone.get("ruling").html
    page = phone.upload(spoil(evening.jpeg()))
    assert page.status == status
    assert message in page.text
    assert phone.get("ruling").html == before


def test_a_photo_of_another_box_suggests_its_preset(evening, phone):
    evening.reader.next = WrongBoxError("cards", "spanish")
    page = phone.upload(evening.jpeg())
    assert page.status == 422
    assert "choose the rules “Spanish cards”" in page.text


def test_photos_are_limited_by_the_minute(evening, phone, monkeypatch):
    monkeypatch.setattr(photo_desk, "MOST_PER_MINUTE", 3)
    assert [phone.photograph("r4 r5 r6").status for _ in range(4)] == [200, 200, 200, 429]
    evening.wait(60)
    assert phone.photograph("r4 r5 r6").status == 200


def test_a_retried_upload_is_read_once(evening, phone):
    pages = [phone.photograph("r4 r5 r6", headers={"X-Tap": "same"}) for _ in range(2)]
    assert (pages[0].path, evening.reader.reads) == (pages[1].path, 1)


def test_a_dropped_page_finds_its_ruling_again(evening, phone):
    page = phone.edit(phone.photograph("r4 r5 r7"), "change", number=2, piece="r6")
    evening.restart(clock_reads=0)
    assert f'href="{page.path}"' in phone.get("ruling").html
    assert phone.get(page.path).state == "legal"


def test_old_checks_make_room(phone):
    first = phone.photograph("r4 r5 r6")
    for _ in range(MOST_PER_GAME):
        phone.client.post(f"{phone.home}checks", data={"ask": "melds"})
    assert phone.get(first.path).status == 404


@pytest.mark.parametrize(
    "form",
    [
        {"edit": "change", "number": 0, "piece": "h7"},
        {"edit": "change", "number": 9, "piece": "r7"},
        {"edit": "remove", "number": -1},
        {"edit": "place", "piece": "r7", "x": 99999, "y": 1},
        {"edit": "melt"},
    ],
)
def test_a_senseless_edit_changes_nothing(phone, form):
    page = phone.photograph("r4 r5 r6")
    assert phone.edit(page, **form).status in (400, 409)
    assert phone.get(page.path).html == page.html


def test_samples_can_be_tried_before_any_match(evening):
    assert {sample.rules.box for sample in samples().values()} == {"tiles", "french", "spanish"}
    evening.reader.next = evening.reading_of("h4 h5 h6", rules=PRESETS["cards"])
    assert 'value="cards-table"' in evening.host.get("/try").html
    assert evening.host.post("/try", sample="cards-table", preset="cards", ask="melds").state == "legal"
    assert not evening.services.matches.played()


def test_a_match_offers_the_samples_of_its_own_box(evening):
    phone = evening.match(preset="polish")
    page = phone.get("ruling")
    assert re.findall(r'name="sample" value="([^"]*)"', page.html) == ["polish-table"]
    assert phone.client.get(page.find(r'<img src="([^"]*jpg)"')).mimetype == "image/jpeg"


@pytest.mark.parametrize("code", get_args(PhotoCode))
def test_every_refused_photo_says_what_to_do_next(evening, phone, code):
    evening.reader.next = WrongBoxError("", "cards") if code == "wrong_box" else PhotoError.of(code, "a.jpg")
    message = phone.upload(evening.jpeg()).find(r'<p class="card">(.*?)</p>')
    assert re.search(r"\. (Take|Turn on|Photograph|To play with them, choose) ", message), message


def test_a_piece_can_be_added_after_all_were_removed_and_never_to_a_row_that_is_left_out(phone):
    page = phone.photograph("r4 | rack@100,700,50 k9 b2")
    assert 'class="keypad"' in phone.edit(page, "remove", number=0).find(r'id="typing"(.*?)</form>')
    assert "[blue 7] is too short" in phone.edit(page, "place", piece="b7", x=200, y=700).text
