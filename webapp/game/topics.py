"""The parts of a match that change apart from each other. A command names those that it rests on."""

from collections.abc import Hashable, Iterator

from webapp.game.match.state import Match

Topic = Hashable

GAME = "game"
"""Which game is the latest, and whether it or the match is over."""
TERMS = "terms"
RESULTS = "results"
STARTER = "starter"
TURN = "turn"
CLOCK = "clock"
"""Whether it runs."""
ADDED_TIME = "added time"
TABLE = "table"
TABLET = "tablet"
STEPS = "steps"
"""What Undo and Redo would do."""


def opened(seat: int) -> Topic:
    return "opened", seat


def rack(game: int, seat: int) -> Topic:
    return "rack", game, seat


def check(check_id: int) -> Topic:
    return "check", check_id


def changed_between(old: Match, new: Match) -> Iterator[Topic]:
    """Found by comparing, so that no event can forget to name one."""
    before, after = _values(old), _values(new)
    yield from (topic for topic in after if before.get(topic) != after[topic])
    for was, game in zip(old.games, new.games, strict=False):
        if was is game:
            continue
        if was.result != game.result:
            yield RESULTS
        if was.position.opened is not game.position.opened:
            yield from map(opened, was.position.opened.keys() ^ game.position.opened.keys())
        if was.sheet is not game.sheet or was.stamp != game.stamp:
            held, holds = _racks(old, was.number), _racks(new, game.number)
            yield from (rack(game.number, seat) for seat in holds if held.get(seat) != holds[seat])


def _values(match: Match) -> dict[Topic, object]:
    if not match.games:
        return {}
    game, position = match.game, match.game.position
    return {
        GAME: (game.stamp, game.is_over, game.gone, match.finished, match.rematch),
        TERMS: (match.players, match.terms),
        STARTER: position.starter,
        TURN: position.stamp,
        CLOCK: (game.clock.running, position.challenged),
        ADDED_TIME: game.clock.added,
        TABLE: position.table.stamp,
        TABLET: position.shown,
    }


def _racks(match: Match, number: int) -> dict[int, object]:
    game = match.games[number - 1]
    return {
        seat: (game.stamp, entry, seat == game.sheet.marked_out)
        for seat, entry in enumerate(game.sheet.entries)
    }
