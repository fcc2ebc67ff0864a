"""Whole games, turn by turn: the solver plays, and now and then a player slips or cheats."""

from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import chain, cycle

from scorer import Piece, RuleSet, Ruling, Table, check_turn, solve
from vision.training.artwork.paint import Rng, pick
from vision.training.scenes.tables import Table as Rows

_PENALTY = 3
_TRIES = 30


@dataclass(frozen=True)
class Turn:
    seat: int
    opening: bool
    before: Table
    after: Table
    fault: Ruling | None
    """After a fault, the table is put back."""
    pool: int
    """How many pieces are left to draw when the turn ends."""
    rack: tuple[Piece, ...] = ()
    """As the turn began."""


def play(rng: Rng, rules: RuleSet, players: int, faults: float) -> Iterator[Turn]:
    """Until a rack or the pool is empty. About the share `faults` of the turns are illegal."""
    pool = [rules.all_pieces[index] for index in rng.permutation(len(rules.all_pieces))]
    racks = [[pool.pop() for _ in range(rules.dealt)] for _ in range(players)]
    table: Table = ()
    opened = set()
    for seat in cycle(range(players)):
        rack, opening = racks[seat], seat not in opened
        move = solve(rack, table, rules, opening=opening)
        spoiled = _spoiled(rng, rules, table, move.table, rack, opening) if rng.random() < faults else None
        if spoiled:
            yield Turn(seat, opening, table, *spoiled, len(pool), tuple(rack))
            rack += [pool.pop() for _ in range(min(_PENALTY, len(pool)))]
        elif move.laid:
            yield Turn(seat, opening, table, move.table, None, len(pool), tuple(rack))
            table, racks[seat] = move.table, _without(rack, move.laid)
            opened.add(seat)
        else:
            rack.append(pool.pop())
            yield Turn(seat, opening, table, table, None, len(pool), tuple(rack[:-1]))
        if not (pool and racks[seat]):
            return


def _without(pieces: list[Piece], gone: tuple[Piece, ...]) -> list[Piece]:
    return list((Counter(pieces) - Counter(gone)).elements())


def _spoiled(
    rng: Rng, rules: RuleSet, before: Table, best: Table, rack: list[Piece], opening: bool
) -> tuple[Table, Ruling] | None:
    """The best move with one slip in it, and the ruling on that."""
    left = _without([*rack, *chain(*before)], tuple(chain(*best)))
    slips = [_take, _take_an_end, _add, _swap, _lay_a_pair, _part] if best else [_lay_a_pair]
    if opening and (plain := solve(rack, before, rules)).laid and best == before and rng.random() < 0.6:
        ruling = check_turn(before, plain.table, rules, opening=True)
        return None if ruling.legal else (plain.table, ruling)
    slip: Callable[[Rng, Rows, list[Piece]], None] = pick(rng, slips)
    for _ in range(_TRIES if len(left) > 1 else 0):
        rows = [list(meld) for meld in best]
        slip(rng, rows, left)
        after = tuple(tuple(row) for row in rows if row)
        ruling = check_turn(before, after, rules, opening=opening)
        if not ruling.legal and Counter(after) != Counter(before):
            return after, ruling
    return None


def _take(rng: Rng, rows: Rows, rack: list[Piece]) -> None:
    row = pick(rng, rows)
    row.pop(rng.integers(len(row)))


def _take_an_end(rng: Rng, rows: Rows, rack: list[Piece]) -> None:
    """Of a long meld if there is one, so that only a memory of the table shows the fault."""
    pick(rng, [row for row in rows if len(row) > 3] or rows).pop(pick(rng, (0, -1)))


def _add(rng: Rng, rows: Rows, rack: list[Piece]) -> None:
    row = pick(rng, rows)
    row.insert(pick(rng, (0, len(row))), pick(rng, rack))


def _swap(rng: Rng, rows: Rows, rack: list[Piece]) -> None:
    row = pick(rng, rows)
    row[rng.integers(len(row))] = pick(rng, rack)


def _lay_a_pair(rng: Rng, rows: Rows, rack: list[Piece]) -> None:
    rows.append([rack[index] for index in rng.permutation(len(rack))[:2]])


def _part(rng: Rng, rows: Rows, rack: list[Piece]) -> None:
    row = pick(rng, rows)
    cut = int(rng.integers(1, len(row)))
    rows.append(row[cut:])
    del row[cut:]
