from concurrent.futures import ThreadPoolExecutor

import pytest


def test_the_clock_waits_to_be_started(evening):
    phone = evening.match()
    evening.wait(100)
    assert phone.get().clock == ("paused", 60)
    assert phone.tap("choose", seat=2).player == "Cal"
    assert phone.tap("start").clock == ("running", 60)
    assert phone.tap("choose", seat=0).player == "Cal"


def test_turns_go_round_with_a_fresh_clock(evening, phone):
    evening.wait(20)
    assert [phone.tap("end").player for _ in range(3)] == ["Ben", "Cal", "Ana"]
    assert phone.get().clock == ("running", 60)


def test_every_device_gets_the_same_clock(evening, phone):
    evening.wait(13)
    assert phone.get().clock == evening.join().get().clock == ("running", 47)


def test_pause_and_added_time(evening, phone):
    evening.wait(10)
    phone.tap("pause")
    evening.wait(100)
    assert phone.tap("extend").clock == ("paused", 80)
    phone.tap("start")
    evening.wait(5)
    assert phone.get().clock == ("running", 75)


@pytest.mark.parametrize(
    ("preset", "demand"),
    [
        ("classic", "Draw 1. If a move is half made, put the table back and draw 3."),
        ("polish", "Take the pieces that did not fit onto your rack."),
        ("cards", "Put the table back as it was, and draw 1."),
    ],
)
def test_a_time_out_says_what_the_rules_demand(evening, preset, demand):
    phone = evening.match(preset=preset)
    phone.tap("start")
    evening.wait(200)
    page = phone.get()
    assert page.clock == ("over", 0)
    assert f"Time is up. {demand}" in page.text
    assert phone.tap("extend").clock == ("running", 30)


def test_undo_gives_the_turn_back_with_the_time_it_had(evening, phone):
    evening.wait(25)
    phone.tap("end")
    evening.wait(7)
    page = phone.tap("undo")
    assert (page.player, page.clock) == ("Ana", ("running", 35))


def test_undo_within_a_turn_refunds_no_time(evening, phone):
    phone.tap("extend")
    assert "Ben opened" in phone.tap("opened", seat=1).text
    evening.wait(20)
    assert "Ben not opened" in phone.tap("undo").text
    assert phone.tap("undo").clock == ("running", 40)
    assert phone.tap("undo").clock == ("running", 40)


def test_people_ending_one_turn_together_count_once(evening, phone):
    phones, turn = [evening.join() for _ in range(6)], phone.get().field("turn")
    with ThreadPoolExecutor(6) as pool:
        pages = list(pool.map(lambda each: each.post("clock", do="end", turn=turn), phones))
    assert {page.player for page in pages} == {"Ben"}


def test_people_undoing_together_count_once(phone):
    phone.tap("extend")
    page = phone.tap("extend")
    for _ in range(2):
        after = phone.post("clock", do="undo", turn=page.field("turn"), step=page.field("step"))
    assert after.clock == ("running", 90)


def test_a_late_tap_does_not_end_a_turn_that_was_given_back(phone):
    turn = phone.get().field("turn")
    phone.tap("end")
    phone.tap("undo")
    assert phone.post("clock", do="end", turn=turn).player == "Ana"


def test_a_retry_counts_once_even_across_a_restart(evening, phone):
    for _ in range(2):
        assert phone.tap("extend", headers={"X-Tap": "first"}).clock[1] == 90
    evening.restart(clock_reads=5)
    assert phone.tap("extend", headers={"X-Tap": "first"}).clock[1] == 90
    assert phone.tap("extend", headers={"X-Tap": "second"}).clock[1] == 120


@pytest.mark.parametrize("clock_reads", [3, 99_999])
def test_nobody_is_charged_for_a_crash(evening, phone, clock_reads):
    phone.tap("end")
    evening.wait(18)
    evening.restart(clock_reads)
    page = phone.get()
    assert (page.player, page.clock) == ("Ben", ("paused", 42))
    assert "Nobody lost any time" in page.text
    phone.tap("start")
    evening.wait(2)
    evening.restart(clock_reads)
    assert phone.get().clock == ("paused", 40)


def test_a_time_out_survives_a_crash(evening, phone):
    evening.wait(70)
    evening.restart(clock_reads=0)
    assert phone.get().clock == ("over", 0)


def test_nobody_is_charged_while_the_laptop_sleeps(evening, phone):
    evening.wait(10)
    evening.time.now += 3600
    evening.wait(1)
    assert phone.get().clock == ("paused", 50)


def test_a_waiting_page_gets_the_clock_alone_until_something_changes(evening, phone):
    waiting = {"X-Seen": phone.get().response.headers["X-Version"], "X-Wait": "yes"}
    evening.wait(4)
    page = phone.get(**waiting)
    assert (page.status, page.clock) == (204, ("running", 56))
    evening.join().tap("end")
    assert phone.get(**waiting).player == "Ben"


def test_a_page_from_before_a_restart_is_out_of_date(evening):
    phone = evening.match()
    seen = phone.get().response.headers["X-Version"]
    evening.restart(clock_reads=0)
    assert phone.get(**{"X-Seen": seen}).status == 200


@pytest.mark.parametrize("form", [{"do": "fly"}, {"do": "opened"}, {"do": "opened", "seat": 3}])
def test_nonsense_changes_nothing(phone, form):
    before = phone.get().html
    assert phone.tap(**form).status == 400
    assert phone.get().html == before


def test_pages_that_wake_together_keep_their_own_language_and_rights(evening, phone):
    stale = {"X-Seen": "earlier"}
    assert '<html lang="en"' in evening.host.get(phone.home, **stale).html
    assert evening.services.host_key not in phone.get(**stale).html
    assert '<html lang="pl"' in phone.get(**stale, **{"Accept-Language": "pl"}).html
    evening.wait(4)
    assert phone.get(**stale).clock == ("running", 56)
    phone.tap("end")
    assert phone.get(**stale).player == "Ben"
