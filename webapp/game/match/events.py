"""What happens in a match's games, turns and score sheets. The names and fields are the storage format."""

from dataclasses import replace

from msgspec import field

from scorer import GameScore, Table
from webapp.game.events import Event
from webapp.game.match.clock import Clock, StopReason
from webapp.game.match.game import HINT_STEPS, Game
from webapp.game.match.position import KeptTable
from webapp.game.match.score_sheet import Entry, Sheet
from webapp.game.match.state import Match, Moment
from webapp.game.match.terms import Player, Terms


class MatchStarted(Event, frozen=True):
    is_step = False
    players: tuple[Player, ...]
    terms: Terms
    starter: str
    practice: bool = False

    def apply(self, match: Match, at: Moment) -> Match:
        agreed = replace(match, players=self.players, terms=self.terms, practice=self.practice)
        return replace(agreed, started=at.date).dealt(1, self.starter, at)


class MatchRevised(Event, frozen=True):
    """New names hold in every game. All else holds from the first game that is still untouched."""

    players: tuple[Player, ...]
    terms: Terms
    renamed: dict[str, str] = field(default_factory=dict)

    def apply(self, match: Match, at: Moment) -> Match:
        games = tuple(game.renamed(self.renamed) for game in match.games)
        match = replace(match, players=self.players, terms=self.terms, games=games)
        if not match.game.is_untouched:
            return match
        return match.dealt(match.game.number, match.first_playing_from(match.game.player), at)


class MatchEnded(Event, frozen=True):
    """A game in progress does not count, and waits in case the match is reopened."""

    def apply(self, match: Match, at: Moment) -> Match:
        return replace(match.with_game(match.game.stopped(at.now)), finished=True)


class MatchReopened(Event, frozen=True):
    def apply(self, match: Match, at: Moment) -> Match:
        return replace(match, finished=False, rematch=None)


class RematchStarted(Event, frozen=True):
    is_step = False
    key: str

    def apply(self, match: Match, at: Moment) -> Match:
        return replace(match, rematch=self.key)

    def replay(self, match: Match, found: Game, at: Moment) -> Match:
        return self.apply(match, at) if match.finished else match


class GameDealt(Event, frozen=True):
    starter: str

    def apply(self, match: Match, at: Moment) -> Match:
        return match.dealt(match.game.number + 1, self.starter, at)


class GameAbandoned(Event, frozen=True):
    def apply(self, match: Match, at: Moment) -> Match:
        return match.with_game(replace(match.game.stopped(at.now), abandoned=True))


class PlayerLeft(Event, frozen=True):
    """In mid-game."""

    seat: int

    def apply(self, match: Match, at: Moment) -> Match:
        game, name = match.game, match.game.players[self.seat]
        game = replace(game, gone=game.gone | {self.seat})
        if game.position.seat == self.seat:
            passed = game.next_turn(at.number, at.now)
            game = passed if game.clock.running else passed.stopped(at.now)
        players = tuple(replace(p, presence="left") if p.name == name else p for p in match.players)
        return replace(match.with_game(game), players=players)


class StarterChosen(Event, frozen=True):
    is_step = False
    seat: int

    def apply(self, match: Match, at: Moment) -> Match:
        return match.with_game(match.game.with_position(starter=self.seat, seat=self.seat))

    def replay(self, match: Match, found: Game, at: Moment) -> Match:
        seat = _seat_now(self.seat, found, match.game)
        return match if seat is None or match.game.position.begun else StarterChosen(seat).apply(match, at)


class ClockStarted(Event, frozen=True):
    """It also ends a challenge, and takes that one's ruling off the tablet."""

    is_step = False

    def apply(self, match: Match, at: Moment) -> Match:
        position = match.game.position
        shown = None if position.challenged else position.shown
        game = match.game.with_position(begun=True, challenged=False, scoring=False, shown=shown)
        return match.with_game(replace(game, clock=game.clock.started(at.now)))


class ClockStopped(Event, frozen=True):
    is_step = False
    reason: StopReason = "pause"

    def apply(self, match: Match, at: Moment) -> Match:
        game = match.game.stopped(at.now, self.reason)
        return match.with_game(game.with_position(challenged=True) if self.reason == "challenge" else game)


class TimeAdded(Event, frozen=True):
    seconds: float

    def apply(self, match: Match, at: Moment) -> Match:
        clock = match.game.clock
        return match.with_game(replace(match.game, clock=replace(clock, added=clock.added + self.seconds)))


class TurnEnded(Event, frozen=True):
    drew: bool = False
    table: Table | None = None
    """As the turn left it, if that was kept."""
    opened: bool = False
    """The turn was judged legal, so its player has opened."""
    clears_sheet: bool = False
    """Totals from before play went on are out of date. Format 2 left them."""
    photo: int | None = None
    is_whole: bool = True

    def apply(self, match: Match, at: Moment) -> Match:
        game, position = match.game, match.game.position
        if self.opened:
            game = game.with_opened(position.seat, position.turn)
        if self.clears_sheet and not position.scoring:
            game = replace(game, sheet=Sheet.blank(len(game.players)))
        game = game.next_turn(at.number, at.now, self.drew)
        if self.table is not None:
            game = game.with_table(self.table, at.number, self.photo, self.is_whole)
        return match.with_game(game)


class OpenedMarked(Event, frozen=True):
    seat: int
    opened: bool

    def apply(self, match: Match, at: Moment) -> Match:
        game, position = match.game, match.game.position
        if self.opened:
            return match.with_game(game.with_opened(self.seat, position.turn))
        others = {seat: turn for seat, turn in position.opened.items() if seat != self.seat}
        return match.with_game(game.with_position(opened=others))


class HintTaken(Event, frozen=True):
    is_step = False
    seat: int
    step: int = HINT_STEPS

    def apply(self, match: Match, at: Moment) -> Match:
        return match.with_game(match.game.with_hint(match.game.position.turn, self.seat, self.step))

    def replay(self, match: Match, found: Game, at: Moment) -> Match:
        """What was seen cannot be taken back, even with its turn."""
        if (seat := _seat_now(self.seat, found, match.game)) is None:
            return match
        return match.with_game(match.game.with_hint(found.position.turn, seat, self.step))


class PoolRanOut(Event, frozen=True):
    def apply(self, match: Match, at: Moment) -> Match:
        return match.with_game(match.game.stopped_for_scoring(at.now))


class RackEntered(Event, frozen=True):
    game: int
    seat: int
    entry: Entry
    amends: bool = False
    """The last entry was this total half typed."""

    @property
    def continues_last_step(self) -> bool:
        return self.amends

    def apply(self, match: Match, at: Moment) -> Match:
        game = match.games[self.game - 1].stopped_for_scoring(at.now)
        return match.with_game(replace(game, sheet=game.sheet.with_entry(self.seat, self.entry)))


class WentOut(Event, frozen=True):
    game: int
    seat: int

    def apply(self, match: Match, at: Moment) -> Match:
        game = match.games[self.game - 1].stopped_for_scoring(at.now)
        return match.with_game(replace(game, sheet=game.sheet.with_out(self.seat, game.rules)))


class GameScored(Event, frozen=True):
    game: int
    result: GameScore
    ends_match: bool = False
    reopens_match: bool = False
    """The correction leaves the match short of the finish line at which it ended."""

    def apply(self, match: Match, at: Moment) -> Match:
        game = replace(match.games[self.game - 1].stopped(at.now), result=self.result)
        match = replace(match.with_game(game), finished=match.finished or self.ends_match)
        return MatchReopened().apply(match, at) if self.reopens_match else match


class GameTyped(Event, frozen=True):
    """Scored from paper, and first dealt if the match had not come to it."""

    game: int
    starter: str
    sheet: Sheet
    result: GameScore
    ends_match: bool
    follows: bool
    """It was typed in together with the game before."""

    @property
    def continues_last_step(self) -> bool:
        return self.follows

    def apply(self, match: Match, at: Moment) -> Match:
        if self.game > len(match.games):
            match = match.dealt(self.game, self.starter, at)
        match = match.with_game(replace(match.games[self.game - 1], sheet=self.sheet))
        return GameScored(self.game, self.result, self.ends_match).apply(match, at)


class PositionImported(Event, frozen=True):
    """From a file of format 1, which stored positions and not what led to them."""

    begun: bool
    turn: int
    clock: Clock
    opened: tuple[int, ...]
    table: KeptTable
    shown: int | None

    def apply(self, match: Match, at: Moment) -> Match:
        position, seats = match.game.position, len(match.game.players)
        seat = (position.starter + self.turn - 1) % seats
        game = match.game.with_position(
            seat=seat,
            stamp=position.stamp if self.turn == position.turn else at.number,
            begun=self.begun,
            turn=self.turn,
            previous_seat=(seat - 1) % seats if self.turn > 1 else None,
            opened=dict.fromkeys(self.opened, 0),
            table=self.table,
            shown=self.shown,
        )
        return match.with_game(replace(game, clock=self.clock))


def _seat_now(seat: int, was: Game, game: Game) -> int | None:
    """Of that player, if it is the same game. It may since have been dealt under other names or seats."""
    name = was.players[seat]
    if game.number != was.number:
        return None
    if name in game.players:
        return game.players.index(name)
    return seat if seat < len(game.players) and game.players[seat] not in was.players else None
