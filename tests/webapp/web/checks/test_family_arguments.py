"""Openings on a shared table, the table as it was, and hints on a device that is passed round."""

import io
import sqlite3

import pytest

from vision.photo_errors import WrongBoxError

ANAS = "k10 b10 o10"


def challenge(phone, seen):
    phone.tap("challenge")
    return phone.photograph(seen, "likely")


def remember(phone, seen):
    return phone.photograph(seen, "table", remember="yes")


@pytest.fixture
def bens_turn(evening, phone):
    """Ana has opened, and nobody marked it or kept a table."""
    phone.tap("end")
    evening.wait(25)
    return phone


def test_a_second_opening_is_pointed_out_and_then_ruled_on(evening, bens_turn):
    page = challenge(bens_turn, f"{ANAS} | r4 r5 r6 | b3 b4 b5")
    assert (page.state, "Tap the melds that Ben laid" in page.text) == ("unjudged", True)
    assert "to open" not in page.text
    bens_turn.post(f"{page.path}/alone", number=3)
    tablet = evening.join().post(f"{page.path}/alone", number=6)
    assert "Too low to open The opening counts 27" in tablet.text
    assert "The opening counts 12" in bens_turn.post(f"{page.path}/alone", number=3).text


def test_an_accepted_opening_keeps_its_table(bens_turn):
    page = challenge(bens_turn, f"{ANAS} | r9 r10 r11")
    assert "A valid opening" in bens_turn.post(f"{page.path}/alone", number=3).text
    clock = bens_turn.post(f"{page.path}/accept")
    assert (clock.player, "Ben opened" in clock.text) == ("Cal", True)
    assert "began [black 10] [blue 10] [orange 10] [red 9]" in bens_turn.get("table").text


def test_a_close_up_of_an_opening_marks_its_player_and_is_not_kept(bens_turn):
    bens_turn.tap("opened", seat=0)
    page = challenge(bens_turn, "r9 r10 r11")
    assert ("Mark Ben as opened" in page.text, bens_turn.post(f"{page.path}/accept").status) == (True, 409)


def test_an_opening_just_after_end_turn_is_its_players(evening, phone):
    phone.tap("end"), phone.tap("end")
    page = challenge(phone, f"{ANAS} | r9 r10 r11")
    assert "Tap the melds that Ben laid" in page.text
    phone.post(f"{page.path}/alone", number=3)
    clock = phone.post(f"{page.path}/accept")
    assert (clock.player, "Ben opened" in clock.text) == ("Cal", True)


def test_a_quick_second_opening_is_not_added_to_one_that_was_marked(phone):
    phone.tap("opened", seat=0), phone.tap("end")
    assert "Tap the melds that Ben laid" in challenge(phone, f"{ANAS} | r8 r9 r10").text


def test_a_quick_second_opening_that_was_taken_for_the_first_is_put_right_in_one_tap(phone):
    phone.tap("end")
    page = challenge(phone, f"{ANAS} | r8 r9 r10")
    assert "Tap the melds that Ben laid" in phone.post(f"{page.path}/question", late="no").text


def test_a_typed_or_close_27_is_too_low(bens_turn):
    assert "Valid, but too low to open" in bens_turn.tap_in("r8 r9 r10", "likely").text
    assert "Too low to open" in bens_turn.photograph("r8 r9 r10", "likely").text


def test_more_pieces_than_were_dealt_are_not_one_opening(phone):
    runs = " | ".join(" ".join(f"{suit}{rank}" for rank in range(1, 12)) for suit in "kr")
    assert "Tap the melds that Ana laid" in challenge(phone, runs).text


@pytest.mark.parametrize("seen", [f"{ANAS} | r4 r5 r6", f"{ANAS} | k5 b5 r5?o5", f"{ANAS} | r4 r5 r6?r8"])
def test_one_photo_remembers_the_table_and_ends_no_turn(evening, bens_turn, seen):
    assert 'id="drew"' not in bens_turn.get().html
    clock = remember(bens_turn, seen)
    assert (clock.player, "Put it back" in clock.text, 'id="drew"' in clock.html) == ("Ben", True, True)
    other = evening.join()
    page = other.get("table")
    assert "The table as this turn began [black 10]" in page.text
    assert other.client.get(page.find(r'<image [^>]*href="([^"]*)"')).mimetype == "image/jpeg"


def test_no_turn_is_judged_against_a_piece_in_doubt(bens_turn):
    remember(bens_turn, f"{ANAS} | k5 b5 r5?o5")
    assert bens_turn.photograph(f"{ANAS} | k5 b5 o5 | r9 r10 r11", "turn").state == "unjudged"
    assert (
        "Missing from the table: [orange 10]" in bens_turn.photograph("k10 b10 r10 | k5 b5 o5", "turn").text
    )


def test_a_faulty_table_is_not_remembered(bens_turn):
    assert remember(bens_turn, "r4 r5 r7").state == "illegal"
    assert "Put it back" not in bens_turn.get().text


def test_a_hint_comes_in_steps_and_the_clock_shows_how_far(phone):
    page = phone.photograph("rack k11 k12 k13 b2", "hint")
    assert (
        "Hint for Ana There is a move Which pieces?" in page.text.replace("I have not opened yet ", "")
    ) is True
    assert "Ana asked whether there is a move" in phone.get().text
    page = phone.post(f"{page.path}/more", step=2)
    assert ("Look at these [black 11] [black 12] [black 13]" in page.text, 'id="steps"' in page.html) == (
        True,
        False,
    )
    assert "Ana was told which pieces to look at" in phone.get().text
    assert 'id="steps"' in phone.post(f"{page.path}/more", step=3).html
    assert "Ana was shown the move" in phone.get().text


def test_the_next_hint_is_for_the_player_on_turn(evening, phone):
    evening.host.home = phone.home
    for device, seat in ((phone, 0), (evening.host, 2)):
        device.photograph("rack k11 k12 k13", "hint", seat=seat)
    phone.tap("end")
    assert phone.get("hint").find(r"selected>(\w+)") == "Ben"
    assert "Hint for Ben" in evening.host.get("hint").text


def test_no_rack_outlives_its_turn_on_a_shared_device(evening, phone):
    host = evening.host
    host.home = phone.home
    pages = [host.photograph("rack k11 k12 k13", "hint", seat=2), host.photograph(f"{ANAS} | rack k11 b2")]
    table, own = host.photograph(ANAS), phone.photograph("rack r1", "hint", seat=1)
    phone.tap("end")
    for path in ("hint", "ruling", *(page.path for page in pages)):
        assert "black 11" not in host.get(path).html
    assert host.get(f"{pages[0].path}/photo.jpg").response.mimetype == "text/html"
    assert (host.get(table.path).path, phone.get(own.path).path) == (table.path, own.path)
    phone.tap("end")
    assert phone.get(own.path).path == phone.home


def test_a_backup_leaves_out_the_racks_of_hints(evening, phone):
    phone.photograph("rack k11 k12 k13", "hint"), phone.photograph(ANAS)
    backup = sqlite3.connect(":memory:")
    content = bytearray(evening.host.client.get("/history/backup").data)
    content[18:20] = 1, 1
    backup.deserialize(content)
    assert backup.execute("SELECT count(*) FROM checks, photos").fetchone() == (1,)
    assert b'"hint"' not in content


def test_another_phones_check_stays_on_it_during_a_challenge(evening, phone):
    challenge(phone, ANAS)
    other = evening.join()
    other.photograph("r4 r5 r7", "likely", private=other.get("ruling").field("private"))
    assert phone.get().state == "legal"


def test_rules_are_saved_when_chosen_and_a_wrong_box_offers_the_right_one(evening):
    assert (
        "Rules: Playing cards"
        in (evening.host.post("/try/rules", preset="cards") and evening.host.get("/")).text
    )
    evening.reader.next = WrongBoxError("Tiles.", "classic")
    photo = io.BytesIO(evening.jpeg()), "table.jpg"
    refusal = evening.host.post("/try", {"X-Tap": "1"}, ask="melds", photo=photo).response
    assert '"url": "/try", "fields": {"preset": "classic"}' in refusal.headers["X-Second-Try"]


def test_a_hint_on_a_table_that_is_partly_known_does_not_say_that_nothing_can_be_laid(bens_turn):
    bens_turn.tap("opened", seat=1)
    remember(bens_turn, f"{ANAS} | k5 b5 r5?o5")
    hint = bens_turn.photograph("rack o5 k1", "hint")
    assert "No move, as far as the table is known" in hint.text
    assert "this hint leaves them out" in hint.text


def test_a_table_for_a_hint_is_asked_about_where_only_the_hint_would_suffer(bens_turn):
    bens_turn.tap("opened", seat=1)
    hint = bens_turn.photograph("rack o5 k1", "hint")
    table = bens_turn.photograph("k5 b5 r5?o5", "table", for_hint=hint.path.rpartition("/")[2])
    assert 'id="question"' in table.html
    bens_turn.edit(table, "confirm", numbers=[0, 1, 2], pieces=["k5", "b5", "r5"])
    assert "There is a move" in bens_turn.post(f"{table.path}/accept").text


def test_a_table_that_was_remembered_in_part_can_be_made_whole(bens_turn):
    assert "in part only as a photo" in remember(bens_turn, f"{ANAS} | k5 b5 r5?o5").text
    page = bens_turn.get(bens_turn.get("table").find(r'id="settle" class="button" href="([^"]*)"'))
    assert 'id="question"' in page.html
    bens_turn.edit(page, "confirm", numbers=[3, 4, 5], pieces=["k5", "b5", "r5"])
    assert "The table is remembered." in bens_turn.post(f"{page.path}/accept", remember="yes").text
    assert bens_turn.photograph(f"{ANAS} | k5 b5 r5 | r9 r10 r11", "turn").state == "legal"


def test_undo_does_not_open_the_last_player_s_rack_on_a_shared_device(evening, phone):
    shared = evening.host
    shared.get("/m/1/")
    hint = shared.photograph("rack o5 k1", "hint")
    assert "[orange 5]" not in shared.get("/m/1/hint").text
    phone.tap("end"), phone.tap("undo")
    assert "[orange 5]" not in shared.get(hint.path).text


def test_a_rack_counted_from_home_closes_with_the_turn_on_a_shared_device(evening, phone):
    evening.reader.next = evening.reading_of("rack o5 k1")
    counted = evening.host.post("/try", photo=(io.BytesIO(evening.jpeg()), "rack.jpg"), ask="rack")
    assert "[orange 5]" in evening.host.get(counted.path).text
    phone.tap("end")
    assert "[orange 5]" not in evening.host.get(counted.path).text


def test_a_hint_says_when_the_copy_too_many_may_lie_on_the_table(bens_turn):
    bens_turn.tap("opened", seat=1)
    remember(bens_turn, "r1 r2 r3 | r1 k1 b1")
    assert "That counts the table below too" in bens_turn.photograph("rack r1 k9", "hint").text


def test_two_melds_can_be_picked_from_one_page(bens_turn):
    page = challenge(bens_turn, f"{ANAS} | r4 r5 r6 | b3 b4 b5")
    seen = page.find(r'data-seen="(\d+)"')
    pages = [bens_turn.post(f"{page.path}/alone", number=number, seen=seen) for number in (3, 6)]
    assert "The opening counts 27" in pages[-1].text
