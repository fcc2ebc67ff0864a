import re

import pytest

from scorer import PRESETS
from scorer.rules import LIMITS, SWITCHES


def whole_form(preset="classic", **changes):
    """What the browser sends: every field, but only the boxes that are ticked."""
    settings = PRESETS[preset].to_dict() | changes
    settings[f"suits_{settings['box']}"] = settings.pop("suits")
    return {key: value for key, value in settings.items() if value is not False}


def last_rules(evening):
    return evening.services.matches.played()[0].rules


@pytest.mark.parametrize("preset", PRESETS)
def test_the_untouched_form_gives_the_preset(evening, preset):
    assert evening.set_up(**whole_form(preset)).status == 200
    assert last_rules(evening) == PRESETS[preset]


def test_every_rule_has_a_field(evening):
    names = set(re.findall(r'name="(\w+)"', evening.host.get("new").html))
    assert names >= {*LIMITS, *SWITCHES, "box", "time_out", "match_by", "suits_tiles"}


def test_house_rules_are_marked_on_the_sheet(evening):
    phone = evening.match(**whole_form("cards", opening_in_one_meld=False, turn_seconds=90))
    assert last_rules(evening).house_rules == {"turn_seconds": 90, "opening_in_one_meld": False}
    sheet = phone.get("rules").text
    assert "Seconds for a turn house rule 90" in sheet
    assert "The opening must be a single meld house rule no" in sheet
    assert "borrowed from the tile game: an empty pool; who wins a match." in sheet


def test_the_last_players_and_rules_are_offered_again(evening):
    evening.set_up(players=["Ewa", "Jan"], **whole_form("polish", joker_penalty=50))
    page = evening.host.get("new")
    assert re.findall(r'name="player" value="(\w*)"', page.html) == ["Ewa", "Jan", "", "", "", ""]
    assert page.find(r"value=\"(\w+)\" data-settings='[^']*' checked") == "polish"
    assert page.field("joker_penalty") == "50"


def test_the_chosen_starter_counts_past_empty_seats(evening):
    assert evening.set_up(players=["", "Ana", " ", "Ben"], starter=3).player == "Ben"


def test_a_drawn_starter_can_be_anyone(evening):
    phone = evening.match(players=["Ana", "Ben"], starter="")
    assert {phone.tap("lots").player for _ in range(30)} == {"Ana", "Ben"}


def test_names_are_tidied(evening):
    evening.set_up(players=["  Jose\u0301\t Luis ", "Ben\x00"])
    assert evening.services.matches.played()[0].names == ("José Luis", "Ben")


@pytest.mark.parametrize(
    ("form", "message"),
    [
        ({"players": ["Ana", ""]}, "2 to 6 players, not 1"),
        ({"players": list("ABCDEFG")}, "2 to 6 players, not 7"),
        ({"players": ["Ana", "ana "]}, "Ana is given twice"),
        ({"players": ["Ana", "B" * 25]}, "up to 24 letters"),
        ({"turn_seconds": "soon"}, "“Seconds for a turn” must be a whole number from 5 to 3600"),
        ({"turn_seconds": "0"}, "“Seconds for a turn” must be a whole number from 5 to 3600"),
        ({"dealt": "40"}, "too few to deal 40 to each of 3 players"),
        ({"box": "tiles"}, "Choose at least one colour or suit"),
    ],
)
def test_a_bad_form_is_refused_by_its_cause(evening, form, message):
    page = evening.set_up(**form)
    assert page.status == 400
    assert message in page.text
    assert not evening.services.matches.played()


def test_the_match_s_models_are_warmed(evening):
    phone = evening.match(preset="spanish")
    phone.photograph("o1 o2 o3")
    assert evening.reader.warmed == ["spanish"]


def test_hints_go_off_from_the_next_game(phone):
    phone.post("players", player=["Ana", "Ben", "Cal"], preset="classic")
    assert phone.post("checks", ask="hint").status == 200
    phone.score(0, 5, 6)
    phone.post("games", after=1)
    assert phone.post("checks", ask="hint").status == 403


def test_a_long_form_is_refused_unread(evening):
    page = evening.host.post("/matches", player=["Ana"] * 20_000)
    assert (page.status, "That form is too long" in page.text) == (413, True)


def test_the_box_s_own_settings_show_only_once_they_are_changed(evening):
    assert evening.host.get("new").find(r'(<details id="another-box"[^>]*>)') == '<details id="another-box">'
    evening.set_up(**whole_form(top_rank=12))
    hidden = evening.host.get("new").find(r'<details id="another-box" open>(.*?)</details>')
    assert {"top_rank", "copies", "suits_tiles"} <= set(re.findall(r'name="(\w+)"', hidden))


def test_a_lower_opening_holds_for_that_player_alone(evening):
    phone = evening.match(players=["Ana", "Kid"], own_opening=["", "10"])
    phone.tap("start")
    assert phone.tap_in("r3 r4 r5", "opening").state == "illegal"
    phone.tap("drew")
    evening.wait(30)
    assert phone.tap_in("r3 r4 r5", "opening").state == "legal"
    assert "4 more" in phone.tap_in("r1 r2 r3", "opening").text
    phone.photograph("k1 k2 k3", "table", remember="yes")
    hints = [phone.photograph("rack r3 r4 r5", "hint", seat=seat).text for seat in (0, 1)]
    assert "Nothing can be laid" in hints[0] and "There is a move" in hints[1]
    assert "Points needed to open” must be a whole number" in evening.set_up(own_opening=["-5"]).text
