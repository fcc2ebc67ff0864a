"""Try a move: a table whose pieces are tapped from row to row. All of its state is in the page's address."""

from collections import Counter
from dataclasses import dataclass, replace
from itertools import chain

from flask import request, url_for

from scorer import Meld, Piece, RuleSet, Ruling, Table, check_meld, check_turn, format_table, parse_table
from scorer.melds import in_box_order


@dataclass(frozen=True)
class Trial:
    rules: RuleSet
    before: Table
    rows: Table
    opening: bool = False
    held: Piece | None = None
    """Lifted from a row, or taken from the rack, and waiting to be put down."""

    @classmethod
    def requested(cls, rules: RuleSet) -> "Trial":
        before, rows, held = (
            parse_table(request.args.get(name, ""), rules) for name in ("before", "rows", "piece")
        )
        return cls(rules, before, rows, "opening" in request.args, next(chain(*held), None))

    @property
    def address(self) -> str:
        tables = {"before": format_table(self.before), "rows": format_table(self.rows)}
        return url_for(".try_a_move", **tables, opening=self.opening or None, piece=self.held)  # type: ignore[arg-type]

    @property
    def ruling(self) -> Ruling:
        return check_turn(self.before, self.rows, self.rules, opening=self.opening)

    @property
    def taken(self) -> Meld:
        """Those of the earlier table that are on the rack now."""
        on_table = Counter(chain(*self.rows, filter(None, [self.held])))
        return in_box_order((Counter(chain(*self.before)) - on_table).elements(), self.rules)

    def lifting(self, row: int, place: int) -> "Trial":
        own = self.rows[row]
        return replace(self._with_row(row, own[:place] + own[place + 1 :]), held=own[place])

    def putting_in(self, row: int) -> "Trial":
        """One past the last row starts another."""
        pieces = (*chain(*self.rows[row : row + 1]), *filter(None, [self.held]))
        ruling = check_meld(pieces, self.rules)
        in_order = ruling.order if ruling.legal else tuple(sorted(pieces, key=lambda p: (p.is_joker, p.rank)))
        return replace(self._with_row(row, in_order), held=None)

    def changed(self, **fields: object) -> "Trial":
        return replace(self, **fields)  # type: ignore[arg-type]

    def _with_row(self, row: int, pieces: Meld) -> "Trial":
        return replace(self, rows=tuple(filter(None, (*self.rows[:row], pieces, *self.rows[row + 1 :]))))
