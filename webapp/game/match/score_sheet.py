"""The score sheet of one game, as the players fill it in."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from scorer import JOKER, GameScore, Piece, RuleSet, score_game
from scorer.scoring import Rack
from scorer.tables import require_in_box


@dataclass(frozen=True)
class Entry:
    total: int | None = None
    counted: bool = False
    """The total is that of a rack which was photographed or tapped in."""
    pieces: tuple[Piece, ...] = ()
    """Those of that rack which are known for sure. No page shows them."""
    unopened: bool = False
    could_open: bool = False

    @property
    def is_typed_zero(self) -> bool:
        return self.total == 0 and not self.counted and not self.unopened

    def typed(self, total: int | None) -> "Entry":
        """What was worked out from a counted rack goes with it."""
        return Entry(total, unopened=self.unopened, could_open=self.could_open and not self.counted)


@dataclass(frozen=True)
class Sheet:
    entries: tuple[Entry, ...]
    """By seat."""
    marked_out: int | None = None
    """That seat's entry does not count, but is still there if the mark moves on."""

    @classmethod
    def blank(cls, seats: int) -> "Sheet":
        return cls((Entry(),) * seats)

    @property
    def is_blank(self) -> bool:
        return self == self.blank(len(self.entries))

    def with_entry(self, seat: int, entry: Entry) -> "Sheet":
        entries = (*self.entries[:seat], entry, *self.entries[seat + 1 :])
        return Sheet(entries, None if seat == self.marked_out else self.marked_out)

    def with_out(self, seat: int, rules: RuleSet) -> "Sheet":
        """One player went out, and so nobody else did."""
        marked = replace(self, marked_out=seat)
        entries = (
            Entry() if other != seat and marked.is_out(other, rules) else entry
            for other, entry in enumerate(self.entries)
        )
        return Sheet(tuple(entries), seat)

    def is_out(self, seat: int, rules: RuleSet) -> bool:
        """A typed 0 is going out too, unless it can be a rack of jokers beside the player who did."""
        may_be_jokers = self.marked_out is not None and rules.jokers and not rules.joker_penalty
        return seat == self.marked_out or (self.entries[seat].is_typed_zero and not may_be_jokers)

    def rack(self, seat: int, rules: RuleSet) -> Rack | None:
        """As the scorer takes it, to which a total of 0 is going out. None while it is still to come."""
        entry = self.entries[seat]
        if self.is_out(seat, rules):
            return 0
        if entry.unopened and rules.never_opened_penalty:
            return entry.total or 1  # The penalty replaces whatever the rack holds.
        return (JOKER,) if entry.total == 0 and not rules.joker_penalty else entry.total

    def score(self, players: Mapping[int, str], rules: RuleSet) -> GameScore | None:
        """Of these seats; None while a rack is to come. Raises PositionError for racks of no real game."""
        held = {name: self.entries[seat] for seat, name in players.items() if seat != self.marked_out}
        require_in_box((piece for entry in held.values() for piece in entry.pieces), rules)
        racks = {name: rack for seat, name in players.items() if (rack := self.rack(seat, rules)) is not None}
        if len(racks) < len(players):
            return None
        return score_game(
            racks,
            rules,
            unopened=[name for name, entry in held.items() if entry.unopened],
            could_have_opened=[name for name, entry in held.items() if entry.could_open],
        )
