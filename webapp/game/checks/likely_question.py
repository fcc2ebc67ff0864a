"""Which question a photo of the table most likely asks, so that no player has to choose one."""

from dataclasses import replace
from itertools import chain

from scorer import Table
from webapp.game.checks.check import Question
from webapp.game.match.game import Game

_EARLY_ROUNDS = 3


def likely_question(asked: Question, table: Table, game: Game) -> Question:
    """Where the game's state leaves room for a wrong "illegal", only the melds themselves are judged."""
    if not _knows_who_has_opened(game):
        asked = replace(asked, opening=False)
    kept = asked.before
    lacking = kept.lacking_from(table) if kept else ()
    # A photo that lacks half of the kept table is of a part of it, and not of a theft.
    is_whole = table and kept and 2 * len(lacking) < max(1, len(list(chain(*kept.melds))))
    if is_whole and kept and kept.lies_like(table):
        return replace(asked, ask="table")
    turn, opening = (_about_the_mover(replace(asked, ask=ask), game) for ask in ("turn", "opening"))
    if is_whole and (turn.judges_turn or lacking):
        return turn
    if table and game.position.begun and opening.opening:
        return opening
    return turn if is_whole and kept and kept.melds else replace(asked, ask="melds" if lacking else "table")


def _about_the_mover(question: Question, game: Game) -> Question:
    """A player who has just drawn did not move, and an opening that was marked is in no dispute."""
    has_drawn = game.position.ended.top and game.position.ended.top.drew
    if not (question.just_begun and question.vouched) or has_drawn:
        return question
    late = question.about_previous_turn(game)
    if late.opening and late.seat in game.position.opened and question.opening:
        return question
    return replace(late, opening=late.opening and _knows_who_has_opened(game))


def _knows_who_has_opened(game: Game) -> bool:
    """Marking openings is optional. Late in a game, no mark at all says that nobody bothers."""
    played = [turn for turn in game.turns if not turn.drew]
    return bool(game.position.opened) or len(played) < _EARLY_ROUNDS * len(game.players)
