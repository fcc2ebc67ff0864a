import io
import json
import re

import pytest

from webapp.web.access import guest_key


def check(device, evening, seen, ask, **form):
    evening.reader.next = evening.reading_of(seen)
    return device.post("/try", ask=ask, photo=(io.BytesIO(evening.jpeg()), "photo.jpg"), **form)


def jobs(page):
    return re.findall(r'id="job-(\w+)"', page.html)


def test_the_host_has_four_jobs_and_a_guest_the_first_three(evening, phone):
    evening.match(players=["Ewa", "Jan"])
    assert jobs(evening.host.get()) == ["melds", "rack", "timer", "match"]
    home = phone.get("/")
    assert jobs(home) == ["melds", "rack", "timer"]
    assert "Ana, Ben, Cal Back to the game" in home.text
    assert "Ewa" not in home.text


def test_the_guests_code_opens_the_jobs_and_no_match(evening, phone):
    address = evening.host.get("/invite").find(r'class="address" href="http://[^/]*([^"]*)"')
    with evening.app.app_context():
        assert address == f"/?key={guest_key()}"
    guest = evening.stranger()
    assert "Ana" not in guest.get(address).text
    assert check(guest, evening, "r4 r5 r6", "melds").state == "legal"
    assert [guest.get(path).status for path in ("/timer", "/m/1/", "/new", "/invite")] == [200, 403, 403, 403]


def test_a_guest_s_check_opens_on_that_device_alone(evening, phone):
    page = check(phone, evening, "rack r4 r5", "rack")
    assert evening.join().get(page.path).status == evening.host.get(page.path).status == 404


def test_the_jobs_use_the_house_s_last_rules(evening):
    assert check(evening.host, evening, "r12 r13 r1", "melds").state == "illegal"
    phone = evening.match(box="tiles", suits_tiles=list("kbro"), one_after_top="on", turn_seconds=45)
    assert check(phone, evening, "r12 r13 r1", "melds").state == "legal"
    assert 'data-clock="paused 45 0"' in phone.get("/timer").html


def test_rules_that_a_device_has_chosen_hold_there_until_the_next_match(evening, phone):
    evening.reader.next = evening.reading_of("r4 r5 r6")
    assert evening.host.post("/try", ask="melds", preset="xp", sample="valid-table").state == "legal"
    assert "Rules: Classic" in evening.host.get().text
    check(evening.host, evening, "r4 r5 r6", "melds", preset="xp")
    assert "Rules: Six-player box" in check(evening.host, evening, "r4 r5 r6", "melds").text
    assert "Rules: Classic" in phone.get("/").text
    evening.match(preset="polish")
    assert "Rules: Polish Rummy" in evening.host.get().text


@pytest.mark.parametrize(
    ("rack", "answer"),
    [
        ("rack k13 r13 o13 J b12 k11 r8 | rack b5", "This rack counts 105 It could open."),
        ("rack k1 r5 b9", "This rack counts 15 It could not open."),
    ],
)
def test_a_rack_gets_its_total_and_whether_it_could_open(evening, rack, answer):
    assert answer in check(evening.host, evening, rack, "rack").text


def test_a_few_melds_say_whether_they_open_and_a_whole_table_has_no_points(evening):
    assert (
        "Valid, but too low to open The opening counts 6"
        in check(evening.host, evening, "r1 r2 r3", "melds").text
    )
    whole = check(evening.host, evening, " | ".join(f"{s}9 {s}10 {s}11 {s}12" for s in "kbro"), "melds")
    assert whole.state == "legal"
    assert "nough to open" not in whole.text
    assert "168" not in whole.text


def test_whoever_is_turned_away_is_told_what_to_do(evening, phone):
    assert "QR code on the tablet or laptop, under More and then Invite" in evening.stranger().get().text
    assert "This page is for the host" in phone.get("/history/").text
    evening.host.post("/history/1/delete")
    for page in (phone.get(), phone.get("/"), evening.stranger().get(evening.invitation)):
        assert page.status == 403
        assert "has been deleted. To join another, scan its QR code." in page.text


def test_the_home_screen_s_app_opens_with_no_cookies_and_no_more_rights(evening, phone):
    for device, history in ((phone, 403), (evening.host, 200)):
        manifest = json.loads(device.get(device.get("/").find(r'rel="manifest" href="([^"]*)"')).html)
        assert all(device.client.get(icon["src"]).mimetype.startswith("image/") for icon in manifest["icons"])
        app = evening.stranger()
        game = app.get(manifest["start_url"]).find(r'class="choice" href="([^"]*)"')
        assert app.get(game).player == "Ana"
        assert app.get("/history/").status == history
