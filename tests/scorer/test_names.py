import pytest

from scorer import PositionError, check_players, find_player, score_game

UNSEEN = [
    "\u200b",
    "\u200d",
    "\u2060",
    "\ufeff",
    "\xad",
    "\u202e",
    "\u3164",
    "\uffa0",
    "\u2800",
    "\ufe0f",
    "\x07",
]


@pytest.mark.parametrize("name", [*UNSEEN, " ", "\u0301", "\u200b \u200b"], ids=ascii)
def test_a_name_must_show(name):
    with pytest.raises(PositionError, match="needs a name"):
        check_players(["Ana", name])


@pytest.mark.parametrize(
    "twin",
    [*(f"Zoe{unseen}\u0308 Li" for unseen in UNSEEN), "ZOË LI", " Zoë\xa0 Li", "\uff3aoë Li"],
    ids=ascii,
)
def test_names_that_look_alike_are_one(twin):
    assert find_player(twin, ["Ana", "Zoë Li"]) == "Zoë Li"
    with pytest.raises(PositionError, match="Zoë Li is given twice"):
        check_players(["Zoë Li", twin])


def test_names_that_differ_to_the_eye_are_kept_apart():
    players = ["Zoë", "Zoe", "👩\u200d🚀", "علی\u200cرضی", "李", "7"]
    check_players(players)
    assert [find_player(f" {name}", players) for name in players] == players


def test_a_stored_game_with_look_alike_names_is_still_scored():
    assert score_game({"Ana": 0, "Ana\u200b": 5, "\u3164": 2}, unopened=["Ana\u200b"]).scores["Ana"] == 7
