"""A check: a table or a rack, photographed or tapped in, with what a player wants to know of it."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal

from scorer import RuleSet, Table
from vision.reading import Place
from webapp.game.checks.corrections import Corrections
from webapp.game.checks.draft import Draft
from webapp.game.match.game import HINT_STEPS, Game
from webapp.game.match.position import KeptTable
from webapp.game.match.state import Match
from webapp.game.refusals import Refused

Ask = Literal["melds", "opening", "turn", "table", "hint", "score", "rack"]
"""A "score" goes on the sheet. A "rack" is only counted, with whether it could open."""
TABLE_ASKS: tuple[Ask, ...] = ("melds", "opening", "turn", "table")
SharedTurn = tuple[int, int]
"""On a device that is passed round: the match in play, and when its turn last changed, even by Undo."""

_JUST_BEGUN_SECONDS = 20
_MOST_DRAWN = 3
"""In one turn, as a penalty."""


@dataclass(frozen=True)
class Question:
    """What a player wants to know of some pieces, and where the game stood when they were photographed."""

    ask: Ask
    seat: int
    player: str
    turn: int
    stamp: int
    """That of the turn."""
    opening: bool
    before: KeptTable | None = None
    vouched: bool = False
    """The clock, or else a player, says that no turn was played without being counted."""
    late: bool = False
    """The photo was taken just after the turn ended, and is judged as that turn."""
    previous_seat: int | None = None
    just_begun: bool = False
    """The turn was so young that what lies on the table is likelier the previous player's work."""
    for_hint: int | None = None
    """The hint that is waiting for this table."""
    sample: bool = False
    alone: int | None = None
    """The number of a piece. While it is set, all that is asked is whether that piece's row is a meld."""
    turns_played: int = 0
    """How many earlier turns may have laid something."""
    most_held: tuple[int, ...] = ()
    """By seat, the most pieces that a rack can have had."""
    picked: tuple[int, ...] = ()
    """The first piece of each meld that a player says is of this opening."""
    hint_step: int = HINT_STEPS
    hint_table: KeptTable | None = None
    """One that was photographed for this hint, and for nothing else."""
    shared_turn: SharedTurn | None = None
    own_opening: int | None = None

    @classmethod
    def asked(cls, ask: Ask, game: Game, now: float, seat: int | None = None) -> "Question":
        """About the player on turn, unless `seat` names another."""
        position = game.position
        question = cls(
            ask=ask,
            seat=position.seat,
            player=game.player,
            turn=position.turn,
            stamp=position.stamp,
            opening=True,
            before=position.table if position.begun else None,
            vouched=game.counts_turns(now),
            previous_seat=position.previous_seat,
            just_begun=game.clock.spent(now) < _JUST_BEGUN_SECONDS,
            turns_played=max(sum(not turn.drew for turn in position.ended), len(position.opened) - 1),
            most_held=tuple(_most_held(game, seat) for seat in range(len(game.players))),
        )
        return question.about(game, position.seat if seat is None else seat)

    def about(self, game: Game, seat: int) -> "Question":
        if not 0 <= seat < len(game.players):
            raise Refused("no_such_seat")
        if self.place == "rack":
            opening = seat not in game.position.opened
        else:
            opening = game.position.must_open_in(self.turn - self.late, seat)
        asked = replace(self, seat=seat, player=game.players[seat], opening=opening)
        return replace(asked, own_opening=game.own_openings[seat])

    @property
    def may_be_late(self) -> bool:
        can_be_judged = self.ask == "opening" or self.turns_unseen == 1
        return self.previous_seat is not None and can_be_judged and not self.late

    def may_be_one_opening(self, melds: Table) -> bool:
        """Whether all of these melds can be taken for this player's."""
        fits_a_rack = not self.most_held or sum(map(len, melds)) <= self.most_held[self.seat]
        return len(melds) == 1 or (fits_a_rack and self.turns_played <= self.late)

    def about_previous_turn(self, game: Game) -> "Question":
        if self.previous_seat is None or not self.may_be_late:
            return self
        return replace(self, late=True, vouched=True).about(game, self.previous_seat)

    def about_current_turn(self, game: Game) -> "Question":
        if not self.late:
            return self
        question = replace(self, late=False).about(game, game.seat_after(self.seat))
        return replace(question, ask="opening") if question.opening and not question.judges_turn else question

    def openers(self, game: Game) -> list[int]:
        """The seats that may have opened with these melds, the likeliest first."""
        seats = (self.previous_seat, self.seat) if self.just_begun else (self.seat, self.previous_seat)
        waiting = game.seated.keys() - game.position.opened.keys()
        return [seat for seat in dict.fromkeys(seats) if seat is not None and seat in waiting]

    @property
    def place(self) -> Place:
        return "table" if self.ask in TABLE_ASKS else "rack"

    @property
    def turns_unseen(self) -> int | None:
        """How many other turns lie between the kept table and the turn that is judged."""
        return None if self.before is None else self.turn - self.late - self.before.turn

    @property
    def judges_turn(self) -> bool:
        """Whether the table before the turn is known."""
        return self.ask == "turn" and self.follows_kept_table and self.vouched

    @property
    def follows_kept_table(self) -> bool:
        return bool(self.before and self.before.is_whole and self.turns_unseen == 0)

    @property
    def ends_turn(self) -> bool:
        """Whether accepting it does."""
        return self.ask in ("turn", "opening") and not self.late

    def blank_draft(self) -> Draft:
        """Tapping in a whole table starts from the last one."""
        return Draft.of_table(self.before.melds if self.before and self.ask in ("turn", "table") else ())


def _most_held(game: Game, seat: int) -> int:
    own_turns = sum(turn.seat == seat for turn in game.position.ended)
    return game.rules.dealt + _MOST_DRAWN * own_turns + game.rules.drawn_piece_may_open


@dataclass(frozen=True)
class Check:
    id: int
    """Its number within its match."""
    match_id: int
    game: int
    """The stamp of its game."""
    device: str
    rules: RuleSet
    question: Question
    corrections: Corrections

    @cached_property
    def draft(self) -> Draft:
        return self.corrections.draft.settled(self.rules)

    def is_of_this_game(self, match: Match) -> bool:
        """Whether its game is still being played."""
        return match.is_playing and self.game == match.game.stamp

    def is_of_this_turn(self, match: Match) -> bool:
        return self.is_of_this_game(match) and self.question.stamp == match.game.position.stamp

    def is_secret(self, match: Match) -> bool:
        """A rack is, from the host too, for as long as its game can go on."""
        under_way = self.game == match.game.stamp and not (match.game.is_over or match.practice)
        return self.question.place == "rack" and under_way and not match.finished

    def table_for_hint(self, match: Match) -> KeptTable | None:
        if self.question.hint_table is not None:
            return self.question.hint_table
        position = match.game.position
        return position.table if position.table_is_current and self.game == match.game.stamp else None
