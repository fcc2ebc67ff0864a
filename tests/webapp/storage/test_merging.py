import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from webapp.game.checks.check import Question
from webapp.game.checks.commands import ShowRuling
from webapp.game.checks.corrections import NewRow, Vouch
from webapp.game.checks.draft import Draft
from webapp.game.groups.archive import Filed
from webapp.game.log import Log
from webapp.game.match.commands import scoring, turns
from webapp.game.match.commands.course import EndMatch, NextGame, StartMatch, Undo
from webapp.game.match.scorecard import records
from webapp.game.match.terms import Player, Terms
from webapp.storage.backup import back_up, restore
from webapp.storage.checks import Checks
from webapp.storage.database import Database
from webapp.storage.faults import StorageError
from webapp.storage.matches import Matches
from webapp.storage.merging import merge
from webapp.web.history.exports import to_csv

START = StartMatch((Player("Ana"), Player("Ben")), Terms(), 0)
FORMAT_1 = Path(__file__).with_name("formats").joinpath("1.sql").read_text("utf-8")


class Store:
    def __init__(self, folder):
        self.database = Database(folder)
        self.matches, self.checks = Matches(self.database), Checks(self.database)

    match = property(lambda self: self.matches.log(1).match)

    def do(self, *commands):
        with self.database.transaction():
            for command in commands:
                self.matches.perform(self.matches.log(1), command, 0)

    def play(self, loss):
        number = self.match.game.number
        self.do(scoring.GoOut(number, 0), scoring.TypeTotal(number, 1, str(loss)))
        self.do(scoring.ConfirmScores(number, f"{loss} {-loss}"), NextGame(number))

    def check(self, ask, jpeg):
        return self.checks.add(self.match, ask, Question.asked(ask, self.match.game, 0), Draft(), jpeg)

    def take(self, other):
        with closing(sqlite3.connect(":memory:")) as copy:
            copy.executescript(other) if isinstance(other, str) else other.database.copy_into(copy)
            return merge(self.database, copy).gained

    def wins(self):
        return sorted([result.scores["Ana"] for result in card.results] for card in self.matches.played())


@pytest.fixture
def stores(tmp_path):
    laptop, phone = Store(tmp_path / "laptop"), Store(tmp_path / "phone")
    yield laptop, phone
    laptop.database.close()
    phone.database.close()


@pytest.fixture
def shared(stores):
    """Both hold one match, whose clock was running when it was copied."""
    laptop, phone = stores
    laptop.matches.add(START, 0)
    laptop.play(5)
    laptop.do(turns.StartClock())
    assert phone.take(laptop) == [1]
    assert not phone.match.game.clock.running
    return stores


def test_a_match_goes_to_the_phone_and_comes_back_as_one(shared):
    laptop, phone = shared
    laptop.do(turns.Pause(), turns.StartClock(), turns.Pause())
    phone.play(7)
    assert (laptop.take(phone), laptop.take(phone), phone.take(laptop)) == ([1], [], [])
    assert laptop.wins() == [[5, 7]]


def test_a_match_that_went_on_in_both_is_kept_twice_and_no_more(shared):
    laptop, phone = shared
    laptop.play(6)
    phone.play(7)
    assert (laptop.take(phone), laptop.take(phone)) == ([2], [])
    phone.play(8)
    assert laptop.take(phone) == [2]
    phone.take(laptop)
    assert laptop.wins() == phone.wins() == [[5, 6], [5, 7, 8]]
    cards = laptop.matches.played()
    assert [card.is_copy for card in cards] == [True, False]
    assert [(record.games, record.points) for record in records(cards)] == [(4, 26), (4, -26)]
    assert to_csv(list(map(Filed, cards))).count(b"Ana") == 4
    laptop.matches.delete(1)
    assert records(laptop.matches.played())[0].games == 3


@pytest.mark.parametrize("tap", [turns.EndTurn(), turns.AddTime(), Undo(), EndMatch(), scoring.GoOut(2, 1)])
def test_a_tap_that_scored_nothing_makes_no_second_match(shared, tap):
    laptop, phone = shared
    key = phone.match.key
    phone.do(tap)
    laptop.play(6)
    assert (laptop.take(phone), phone.take(laptop), phone.take(laptop)) == ([], [1], [])
    assert (laptop.wins(), phone.wins(), phone.match.key) == ([[5, 6]], [[5, 6]], key)


def test_a_match_that_was_ended_or_scored_alike_on_both_stays_one(shared):
    for store in shared:
        store.play(6)
        store.do(EndMatch())
    laptop, phone = shared
    assert (laptop.take(phone), laptop.wins()) == ([], [[5, 6]])


def test_a_correction_at_home_replaces_the_score_elsewhere(shared):
    laptop, phone = shared
    phone.do(turns.EndTurn())
    laptop.do(scoring.TypeTotal(1, 1, "9"), scoring.ConfirmScores(1, "9 -9"))
    assert (laptop.take(phone), phone.take(laptop), phone.wins()) == ([], [1], [[9]])


@pytest.mark.parametrize(
    "damage",
    [
        "DELETE FROM events WHERE number = 3",
        "DELETE FROM events",
        """UPDATE events SET event = '{"type":"Undone"}' WHERE number = 2""",
        """UPDATE events SET event = '{"type":"Redone"}' WHERE number = 1""",
        """UPDATE events SET event = '{"type":"StarterChosen","seat":7}' WHERE number = 6""",
        """UPDATE events SET event = '{"type":"WentOut","game":9,"seat":0}' WHERE number = 2""",
    ],
)
def test_a_backup_whose_log_does_not_fold_is_damaged(shared, damage):
    laptop, phone = shared
    laptop.database.run(damage)
    with pytest.raises(StorageError) as refusal:
        restore(phone.database, bytearray(back_up(laptop.database)))
    assert (refusal.value.fault, phone.wins()) == ("damaged", [[5]])


def test_a_backup_is_folded_before_the_write_transaction_begins(shared, monkeypatch):
    laptop, _ = shared
    content, folded_inside = bytearray(back_up(laptop.database)), []
    extended = Log.extended

    def watched(log, records):
        folded_inside.append(laptop.database._connection.in_transaction)
        return extended(log, records)

    monkeypatch.setattr(Log, "extended", watched)
    assert (restore(laptop.database, content).gained, folded_inside) == ([], [False])


def test_checks_of_both_are_kept_and_no_rack_comes_onto_the_tablet(shared):
    laptop, phone = shared
    rack, table = laptop.check("hint", b"rack"), phone.check("melds", b"table")
    phone.do(ShowRuling(table), turns.AddTime())
    laptop.take(phone)
    assert (rack.id, laptop.match.game.position.shown) == (table.id, None)
    photos = [laptop.checks.photo(laptop.checks.get(laptop.match, number)) for number in (1, 2)]
    assert photos == [b"rack", b"table"]


def test_a_check_takes_the_later_corrections(shared):
    laptop, phone = shared
    check = laptop.check("melds", b"table")
    phone.take(laptop)
    phone.checks.save_corrections(check, check.corrections.after(NewRow()).after(Vouch()))
    assert (phone.take(laptop), laptop.take(phone)) == ([], [1])
    assert [len(each.corrections.edits) for each in laptop.checks.of_device(laptop.match, "melds")] == [2]


def test_a_photo_that_went_with_its_game_does_not_come_back(shared):
    laptop, phone = shared
    phone.check("hint", b"rack")
    laptop.play(6)
    assert (laptop.take(phone), laptop.database.value("SELECT count(*) FROM photos")) == ([], 0)


@pytest.mark.parametrize("order", [1, -1])
def test_two_states_of_a_format_1_match_make_one(stores, order):
    laptop, _ = stores
    earlier = FORMAT_1 + "DELETE FROM games WHERE number = 2; UPDATE games SET result = NULL;"
    for dump in (earlier, FORMAT_1)[::order]:
        laptop.take(dump)
    assert (laptop.wins(), laptop.match.game.position.turn, len(laptop.checks.kept())) == ([[42]], 3, 1)


def test_a_change_that_was_rolled_back_is_forgotten(shared):
    laptop, _ = shared
    with pytest.raises(KeyError), laptop.database.transaction():
        laptop.matches.perform(laptop.matches.log(1), turns.EndTurn(), 0)
        raise KeyError
    laptop.do(turns.Pause())
    assert (laptop.match.game.position.turn, laptop.match.game.clock.running) == (1, False)
