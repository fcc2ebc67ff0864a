"""The score sheet of one game, as the players fill it in."""

from dataclasses import dataclass, replace
from typing import Any

from scorer import GameScore, Piece, RuleSet, score_game
from scorer.tables import require_in_box


@dataclass(frozen=True)
class Entry:
    total: int | None = None
    """0 is going out."""
    pieces: tuple[Piece, ...] = ()
    """Those known for sure, if the rack was photographed or tapped in. No page shows them."""
    unopened: bool = False
    could_open: bool = False


@dataclass(frozen=True)
class Sheet:
    entries: tuple[Entry, ...]

    def with_entry(self, seat: int, **fields: Any) -> "Sheet":
        entry = replace(self.entries[seat], **fields)
        return Sheet((*self.entries[:seat], entry, *self.entries[seat + 1 :]))

    def with_out(self, seat: int) -> "Sheet":
        """One player went out, and so nobody else did."""
        others = Sheet(tuple(Entry() if entry.total == 0 else entry for entry in self.entries))
        return others.with_entry(seat, total=0, pieces=(), unopened=False, could_open=False)

    def score(self, players: tuple[str, ...], rules: RuleSet) -> GameScore | None:
        """None while a rack is still to come. Raises PositionError for racks that no game could leave."""
        require_in_box((piece for entry in self.entries for piece in entry.pieces), rules)
        seats = dict(zip(players, self.entries, strict=True))
        totals = {name: entry.total for name, entry in seats.items() if entry.total is not None}
        if len(totals) < len(seats):
            return None
        return score_game(
            totals,
            rules,
            unopened=[name for name, entry in seats.items() if entry.unopened],
            could_have_opened=[name for name, entry in seats.items() if entry.could_open],
        )
