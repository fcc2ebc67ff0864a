"""A photo from the clock: which question it asks, and what the tablet is shown."""

import io

import pytest
from PIL import Image

KEPT = "r10 r11 r12 | k5 b5 o5"


def play(evening, phone, steps):
    """Each step is a tap on the clock, seconds to wait, a seat to mark as opened, or a table to keep."""
    for step in steps:
        if isinstance(step, int):
            evening.wait(step)
        elif step.startswith("opened"):
            phone.tap("opened", seat=step[-1])
        elif " " in step:
            phone.post(f"{phone.photograph(step, 'table').path}/accept")
        else:
            phone.tap(step)


def challenge(phone, seen):
    phone.tap("challenge")
    return phone.photograph(seen, "likely")


BENS_TURN = ["opened 0", "end", KEPT, 25]
UNSEEN = ["opened 0", "end", 25]


@pytest.mark.parametrize(
    ("steps", "seen", "answer"),
    [
        ([], "r1 r2 r3", "Ana: the turn is not legal The opening counts 6"),
        (["end"], "r10 r11 r12", "Ana: the turn is legal"),
        (["end", 25], "r1 r2 r3", "Too low to open"),
        (BENS_TURN, f"{KEPT} | k1 k2 k3", "Ben: the turn is not legal The opening counts 6"),
        (["opened 1", *BENS_TURN], f"{KEPT} | k1 k2 k3", "Ben: the turn is legal"),
        (BENS_TURN, "r10 r11 r12 | k5 b5 r5", "Missing from the table: [orange 5]"),
        (BENS_TURN, KEPT, "Valid Every meld is valid."),
        # Only the new melds are in the photo, so nothing is called missing.
        (BENS_TURN, "k11 k12 k13", "A valid opening"),
        (["opened 1", *BENS_TURN], "k1 k2 k3", "only these melds were judged"),
        # Some of these are Ana's, so they are not credited to Ben.
        (UNSEEN, "r10 r11 r12 | k1 k2 k3", "Tap the melds that Ben laid"),
        (UNSEEN, "r1 r2 r3 | k1 k2 k3", "Too low to open"),
        # Nobody marks openings, so a missing mark says nothing.
        ([*["end"] * 9, 25], "r1 r2 r3", "Valid [red 1] [red 2] [red 3] is valid"),
        ([*["end"] * 9, KEPT, 25], f"{KEPT} | k1 k2 k3", "Ana: the turn is legal"),
        ([*["drew"] * 9, 25], "r1 r2 r3", "Ana: the turn is not legal"),
    ],
)
def test_the_question_is_worked_out_and_its_ruling_shown(evening, phone, steps, seen, answer):
    play(evening, phone, steps)
    assert answer in challenge(phone, seen).text
    tablet = evening.host.get(phone.home)
    assert (tablet.clock[0], answer in tablet.text) == ("paused", True)


def test_a_guess_about_who_moved_can_be_put_right(evening, phone):
    phone.tap("end")
    page = challenge(phone, "r10 r11 r12")
    assert "Has Ben moved since?" in page.text
    assert "A valid opening" in phone.post(f"{page.path}/question", late="no").text
    assert "Accept, and remember" in phone.post(f"{page.path}/question", late="yes").text


def test_resuming_takes_the_ruling_off_and_a_late_photo_stays_on_its_phone(evening, phone):
    challenge(phone, "r1 r2 r3")
    assert phone.tap("start").state is None
    phone.photograph("r1 r2 r3", "likely")
    assert (phone.get().state, phone.get().clock[0]) == (None, "running")


def test_a_meld_is_asked_about_alone_from_the_phone_or_the_tablet(evening, phone):
    page, tablet = challenge(phone, "r10 r11 r12 | k1 k2 k4 | o1 o7?o2?o8 o3"), evening.join()
    alone = phone.post(f"{page.path}/alone", number=1)
    assert "This meld is valid" in alone.text
    assert "Enough to open" in tablet.get().text
    assert phone.post(f"{page.path}/accept").status == 409
    assert tablet.post(f"{page.path}/alone", number=6).state == "doubt"
    assert "Ana: the turn is not legal" in tablet.post(f"{page.path}/alone").text
    phone.tap("start")
    assert tablet.post(f"{page.path}/alone", number=1).status == 404


def shows(device, address, x, y):
    """Whether the green of the uploaded photo is still there."""
    red, green, _ = Image.open(io.BytesIO(device.client.get(address).data)).getpixel((x // 10, y // 10))
    return green - red > 80


def test_a_rack_is_painted_over_before_the_photo_leaves_for_another_device(evening, phone):
    page, tablet = challenge(phone, "@300,200,80 r4 r5 r6 | rack@300,700,80 k9 b2 J"), evening.join()
    own, shown = f"{page.path}/photo.jpg", tablet.get().find(r'<image [^>]*href="([^"]*)"')
    assert shows(phone, own, 380, 700)
    for device, address in ((tablet, shown), (tablet, own), (phone, shown)):
        assert (shows(device, address, 380, 200), shows(device, address, 380, 700)) == (True, False)
    assert "black 9" not in tablet.get().html

    phone.edit(page, "leave_out", number=0)
    assert not shows(tablet, own, 380, 200)
    phone.edit(page, "count", number=3)
    phone.edit(page, "count", number=0)
    assert tablet.get().find(r'<image [^>]*href="([^"]*)"') != shown


def test_a_rack_sent_as_a_table_is_named_and_can_be_counted_in_private(evening, phone):
    page = challenge(phone, "rack k9 b2 J")
    assert "That looks like a rack" in page.text
    assert "This rack counts 41" in phone.post(f"{page.path}/question", ask="rack").text
    assert evening.join().get().state is None
    assert evening.join().get(f"{page.path}/photo.jpg").status == 404


def test_melds_that_touch_are_valid_with_a_word_on_where_to_part_them(phone):
    page = phone.photograph("r1 r2 r3 k7 k8 k9")
    assert page.state == "legal"
    assert "Slide them apart: [red 1] [red 2] [red 3] | [black 7]" in page.text


def test_the_tablet_gets_no_word_of_a_row_that_may_be_a_rack(evening, phone):
    page = challenge(phone, "r10 r11 r12 | k1 k2 k4 !unclear_place")
    assert ("Are these on a rack?" in page.text, page.state) == (True, "doubt")
    tablet = evening.join()
    assert ("[red 10]" in tablet.get().text, "[black 4]" in tablet.get().text) == (True, False)
    phone.post(f"{page.path}/alone", number=3)
    assert "[black 4]" not in tablet.get().text
    phone.edit(page, "count", number=3)
    assert "[black 4] has a gap" in tablet.get().text
