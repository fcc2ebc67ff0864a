"""Players' names, compared as they look."""

import re
import unicodedata
from collections.abc import Sequence

from scorer.messages import PositionError, excerpt, say
from scorer.rules import MAX_PLAYERS, MIN_PLAYERS

_BLANK = re.compile(
    "[\u034f\u115f\u1160\u17b4\u17b5\u180b-\u180f\u2065\u2800\ufe00-\ufe0f\ufff0-\ufff8\ufffc"
    "\U0001d159\U000e0000-\U000e0fff]"
)
"""Letters, marks and symbols that draw nothing. The Hangul fillers fold into U+1160."""


def name_key(name: str) -> str:
    """Equal for names that differ only in letter case, spacing, composed accents or unseen characters.

    It is empty for a name of which nothing shows.
    """
    folded = _BLANK.sub("", unicodedata.normalize("NFKD", name).casefold())
    seen = "".join(c for c in folded if c.isspace() or unicodedata.category(c) not in ("Cc", "Cf"))
    key = " ".join(unicodedata.normalize("NFKC", seen).split())
    return "" if all(unicodedata.category(c)[0] in "MZ" for c in key) else key


def check_players(names: Sequence[str]) -> None:
    """Raises PositionError unless there are two to six, each with a name that a reader can tell apart."""
    check_seats(names, [name_key(name) for name in names])


def check_seats(names: Sequence[str], keys: Sequence[str]) -> None:
    """The same, for names that are told apart by their `keys`."""
    if not MIN_PLAYERS <= len(names) <= MAX_PLAYERS:
        raise PositionError(say("player_count", count=len(names)))
    if not all(keys):
        raise PositionError(say("empty_name"))
    for seat, key in enumerate(keys):
        if key in keys[:seat]:
            raise PositionError(say("repeated_name", name=excerpt(names[keys.index(key)].strip())))


def find_player(name: str, players: Sequence[str]) -> str:
    """The player whom `name` means, however it was typed. Raises PositionError."""
    if name in players:
        return name
    for player in players:
        if name_key(player) == name_key(name):
            return player
    raise PositionError(say("unknown_player", name=excerpt(name)))
