"""The sweep of a stock on which no earlier meld has any claim, and the melds of its path."""

from scorer.melds import rank_at
from scorer.pieces import JOKER, Piece
from scorer.solver.free_groups import group_tables
from scorer.solver.free_runs import run_table
from scorer.solver.placed_melds import PlacedMeld, deal_groups, deal_runs
from scorer.solver.stock import Stock
from scorer.solver.sweep import Face, Path, Plan


def free_plan(stock: Stock, *, spare_jokers_fit: bool) -> Plan:
    rules, jokers, columns = stock.rules, stock.jokers, stock.columns
    end, largest = rules.longest_run, rules.largest_group
    faces: list[Face] = []
    for place in range(1, end + 1):
        room, price = min(3, end - place), stock.price(place)
        for suit, (groups, most) in enumerate(
            group_tables(columns[place], jokers, largest, spare_jokers_fit)
        ):
            ahead, must = stock.have[suit][place : place + 3], stock.must[suit][place]
            free = stock.undecided_ones(suit) if place == 1 or not price else 0
            runs = run_table(
                must, stock.grouped[suit][place], ahead, most, jokers, room, free, spare_jokers_fit
            )
            faces.append((price, runs, groups))
    return Plan(faces, len(rules.suits), jokers, jokers)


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
