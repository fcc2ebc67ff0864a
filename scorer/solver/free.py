"""The sweep of a stock on which no earlier meld has any claim, and the melds of its path."""

from scorer.melds import rank_at
from scorer.pieces import JOKER, Piece
from scorer.solver.free_groups import group_tables
from scorer.solver.free_runs import SET_ASIDE, run_table
from scorer.solver.rows import PlacedMeld, deal_groups, deal_runs
from scorer.solver.stock import PIECE, Stock
from scorer.solver.sweep import Face, Path, Plan


def free_plan(stock: Stock, *, thrifty: bool) -> Plan:
    rules, jokers, columns = stock.rules, stock.jokers, stock.columns
    end, largest = rules.longest_run, rules.largest_group
    tail = (SET_ASIDE, 0, 0) if rules.one_after_top else (0, 0)
    suits = [
        (have + tail, must + tail, (*grouped, 0))
        for have, must, grouped in zip(stock.have[:-1], stock.must, stock.grouped, strict=False)
    ]
    faces: list[Face] = []
    for place in range(1, end + 1):
        room, price, sets_aside = min(3, end - place), PIECE + place, rules.one_after_top and place == 1
        groupings = group_tables(columns[place], jokers, largest, thrifty)
        for (have, must, grouped), (groups, most) in zip(suits, groupings, strict=True):
            runs = run_table(
                must[place], grouped[place], have[place : place + 3], most, jokers, room, sets_aside, thrifty
            )
            faces.append((price, runs, groups))
    return Plan(faces, len(suits), jokers, jokers)


def free_rows(path: Path, stock: Stock) -> list[PlacedMeld]:
    rules = stock.rules
    runs: list[list[list[Piece]]] = [[[]] for _ in rules.suits]
    rows: list[PlacedMeld] = []
    choices = iter(path.choices)
    for place in range(1, rules.longest_run + 1):
        grouped: list[Piece] = []
        for suit, places, (move, wild) in zip(rules.suits, runs, choices, strict=False):
            face = [Piece(suit, rank_at(place, rules))] if move.real or move.grouped else []
            places.append(face * move.real + [JOKER] * move.wild)
            grouped += face * move.grouped + [JOKER] * wild
        if grouped:
            rows += deal_groups(place, grouped, rules) or []
    for suit, places in zip(rules.suits, runs, strict=True):
        rows += deal_runs(suit, places) or []
    return rows
