import pytest


def test_a_backup_carries_groups_and_nights_and_counts_nothing_twice(club, elsewhere):
    club.match(["Ana", "Ben"], (0, 5))
    club.host.post("/groups/1/dates", first="2020-01-01", season="Always")
    club.plan()
    club.play_round()
    elsewhere.evening.match(players=["Ana", "Zed"]).score(0, 99)
    assert "brought up to date: 4. Groups and nights: 2." in elsewhere.restore(club).text
    assert "here already" in elsewhere.restore(club).text and "here already" in club.restore(club).text
    assert (elsewhere.rows(), elsewhere.records()) == (club.rows(), club.records())
    assert list(elsewhere.group.seasons) == ["Always"]

    elsewhere.play_round()
    club.restore(elsewhere)
    assert (club.rows(), club.records(), len(club.night.rounds)) == (elsewhere.rows(), elsewhere.records(), 2)


@pytest.fixture
def copied(club, elsewhere):
    club.match(["Ana", "Ben"], (0, 5))
    club.plan()
    club.play_round()
    elsewhere.restore(club)
    return elsewhere


def test_a_group_that_went_on_in_both_files_loses_nothing_of_either(club, copied):
    club.match(["Ana"], (0, 6), list="Lou")
    copied.match(["Ben"], (0, 7), list="Max")
    copied.revise(("Ana", "Anna"), *copied.group.names[1:])
    for _ in range(2):
        club.restore(copied)
        page = copied.restore(club)
    assert "here already" in page.text
    assert sorted(club.records()) == sorted(copied.records())
    assert (
        sorted(club.group.names)
        == sorted(copied.group.names)
        == sorted(["Anna", *club.names[1:], "Lou", "Max"])
    )
    assert any(row.startswith("Anna 3 3 ") for row in club.records())


def test_a_table_that_was_corrected_in_both_files_counts_once(club, copied):
    club.paper(1, (0, 1, 2, 3))
    copied.paper(1, (0, 4, 5, 6))
    before = club.rows(), club.records()
    assert "marked as a copy" in club.restore(copied).text
    assert (club.rows(), club.records()) == before


def test_a_round_that_was_played_in_both_files_stays_as_it_is_here(club, copied):
    club.play_round()
    copied.play_round()
    copied.play_round()
    before = club.rows(), club.records()
    club.restore(copied)
    assert (club.rows(), club.records()) == before
    assert len(club.services.matches.played()) == 1 + 3 + 3 + 6


def test_a_round_that_was_only_started_here_gives_way(club, copied):
    club.do("seat")
    club.do("start")
    copied.play_round()
    copied.play_round()
    club.restore(copied)
    assert (club.rows(), len(club.services.matches.played())) == (copied.rows(), 10)


def test_a_damaged_night_changes_nothing(club, elsewhere):
    club.plan()
    club.services.database.run("UPDATE night_events SET event = '{}'")
    assert "damaged" in elsewhere.restore(club).text
    assert elsewhere.services.groups.every() == []
