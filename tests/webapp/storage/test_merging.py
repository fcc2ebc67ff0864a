import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from webapp.game.checks.check import Question
from webapp.game.checks.commands import ShowRuling
from webapp.game.checks.corrections import NewRow, Vouch
from webapp.game.checks.draft import Draft
from webapp.game.match.commands import scoring, turns
from webapp.game.match.commands.course import NextGame, StartMatch
from webapp.game.match.terms import Player, Terms
from webapp.storage.checks import Checks
from webapp.storage.database import Database
from webapp.storage.matches import Matches
from webapp.storage.merging import merge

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
            return merge(self.database, copy)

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
