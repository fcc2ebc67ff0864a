"""Which question a photo of the table most likely asks, so that no player has to choose one."""

from dataclasses import replace
from itertools import chain

from scorer import Table, check_table
from webapp.game.checks.check import Question
from webapp.game.match.game import Game

_EARLY_ROUNDS = 3


def likely_question(asked: Question, table: Table, game: Game) -> Question:
    """Where the game's state leaves room for a wrong "illegal", only the melds themselves are judged."""
    kept = asked.before
    lacking = kept.lacking_from(table) if kept else ()
    # A photo that lacks half of the kept table is of a part of it, and not of a theft.
    if table and kept and 2 * len(lacking) < max(1, len(list(chain(*kept.melds)))):
        if kept.lies_like(table):
            return replace(asked, ask="table")
        turn = replace(asked, ask="turn")
        if turn.just_begun and turn.vouched:
            turn = turn.about_previous_turn(game)
        if turn.judges_turn or kept.melds:
            return turn if _knows_who_has_opened(game) else replace(turn, opening=False)
    if _is_an_opening(asked, table, game):
        return replace(asked, ask="opening")
    return replace(asked, ask="melds" if lacking else "table")


def _knows_who_has_opened(game: Game) -> bool:
    """Marking openings is optional. Late in a game, no mark at all says that nobody bothers."""
    played = [turn for turn in game.turns if not turn.drew]
    return bool(game.position.opened) or len(played) < _EARLY_ROUNDS * len(game.players)


def _is_an_opening(asked: Question, table: Table, game: Game) -> bool:
    mover = asked.previous_seat if asked.just_begun and asked.previous_seat is not None else asked.seat
    if not (table and game.position.begun and _knows_who_has_opened(game)):
        return False
    most_in_hand = game.rules.dealt + asked.turn // len(game.players)
    if mover in game.position.opened or len(list(chain(*table))) > most_in_hand:
        return False
    # Once another player has opened, some of these melds may be theirs, unless all together are too few.
    is_too_low = check_table(table, game.rules).points < game.rules.opening_points
    return not game.position.opened or len(table) == 1 or is_too_low
