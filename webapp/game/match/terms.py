"""What the players agree on before a game: who plays, the rules, the clock and the finish line."""

import unicodedata
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Literal

from scorer import CLASSIC, RulesError, RuleSet, check_players, name_key
from scorer.messages import say
from webapp.game.refusals import Refused

Presence = Literal["playing", "sitting_out", "left"]
ClockKind = Literal["turn", "bank", "off"]

LONGEST_NAME = 24
MOST_NAMES = 24
"""In one match, with those who have left."""
LIMITS: dict[str, tuple[int, int]] = {
    "bank_minutes": (1, 180),
    "delay_seconds": (0, 600),
    "finish_games": (0, 100),
    "finish_points": (0, 10_000),
    "extra_seconds": (0, 3600),
}


@dataclass(frozen=True)
class Player:
    name: str
    presence: Presence = "playing"
    extra_seconds: int = 0
    """Added to each of their turns."""
    own_opening: int | None = None
    """The points that they need to open, in place of the rules'."""


@dataclass(frozen=True)
class Terms:
    rules: RuleSet = CLASSIC
    hints: bool = True
    clock: ClockKind = "turn"
    """A "turn" lasts `rules.turn_seconds`. A "bank" lasts the game, and drains once a turn's delay is up."""
    bank_minutes: int = 10
    delay_seconds: int = 10
    finish_games: int = 0
    """The match ends after this many scored games. 0 is no limit."""
    finish_points: int = 0
    """The match ends once a total reaches this, and then goes by points. 0 is no limit."""


def tidy_name(name: str) -> str:
    words = unicodedata.normalize("NFC", name).split()
    return "".join(letter for letter in " ".join(words) if unicodedata.category(letter) != "Cc").strip()


def with_opening(rules: RuleSet, points: int | None) -> RuleSet:
    return rules if points is None else replace(rules, opening_points=points)


def playing(players: Sequence[Player]) -> list[Player]:
    return [player for player in players if player.presence == "playing"]


def require_distinct(names: Sequence[str]) -> None:
    people = Counter(map(name_key, names))
    for name in names:
        if people[name_key(name)] > 1:
            raise RulesError(say("repeated_name", name=name))


def require_within(holder: object, limits: Mapping[str, tuple[int, int]]) -> None:
    for key, value in vars(holder).items():
        if key in limits and not (type(value) is int and limits[key][0] <= value <= limits[key][1]):
            least, most = limits[key]
            raise RulesError(say("bad_number", key=key, value=str(value), least=least, most=most))


def require_sound(players: Sequence[Player], terms: Terms) -> None:
    """However many they are. Raises Refused, or the scorer's InputError."""
    if any(len(player.name) > LONGEST_NAME for player in players):
        raise Refused("long_name", most=LONGEST_NAME)
    if not all(name_key(player.name) for player in players):
        raise RulesError(say("empty_name"))
    require_distinct([player.name for player in players])
    for holder in (terms, *players):
        require_within(holder, LIMITS)
    for player in players:
        with_opening(terms.rules, player.own_opening)


def require_playable(players: Sequence[Player], terms: Terms) -> None:
    """At one table. Raises the same."""
    seated, rules = playing(players), terms.rules
    check_players([player.name for player in seated])
    if len(players) > MOST_NAMES:
        raise Refused("too_many_names", most=MOST_NAMES)
    require_sound(players, terms)
    if rules.dealt * len(seated) > rules.total_pieces:
        raise RulesError(
            say("box_too_small", dealt=rules.dealt, total=rules.total_pieces, players=len(seated))
        )
