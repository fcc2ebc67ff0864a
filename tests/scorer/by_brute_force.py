"""Slow, plain versions of the solver and of the rules that protect melds, for small positions."""

from collections import Counter
from itertools import chain, combinations, pairwise, permutations, product

from scorer import JOKER, Piece, check_turn, rack_value
from scorer.melds import read_meld, stands_for


def every_meld(pieces, rules):
    """Each run and group that the pieces hold, with the jokers in every position."""
    full = [
        [Piece(suit, rank) for suit in suits]
        for rank in range(1, rules.top_rank + 1)
        for size in (3, 4)
        for suits in combinations(rules.suits, size)
    ]
    ranks = [*range(1, rules.top_rank + 1), *[1] * rules.one_after_top]
    for suit, (start, end) in product(rules.suits, combinations(range(len(ranks) + 1), 2)):
        if end - start >= 3:
            full.append([Piece(suit, rank) for rank in ranks[start:end]])
    melds = set()
    for faces in full:
        for count in range(pieces[JOKER] + 1):
            for wild in combinations(range(len(faces)), count):
                meld = [JOKER if index in wild else face for index, face in enumerate(faces)]
                is_group = faces[0].rank == faces[1].rank
                if all(pieces[piece] >= meld.count(piece) for piece in meld):
                    melds.add(tuple(sorted(meld, reverse=True) if is_group else meld))
    return sorted(melds)


def every_table(pieces, melds):
    if not pieces:
        yield ()
        return
    melds = [meld for meld in melds if all(pieces[piece] >= meld.count(piece) for piece in meld)]
    first = max(pieces)
    for meld in melds:
        if first in meld:
            yield from ((meld, *rest) for rest in every_table(pieces - Counter(meld), melds))


def legal_tables(laid, table, rules, opening):
    pieces = Counter(chain(laid, *table))
    for after in every_table(pieces, every_meld(pieces, rules)):
        if check_turn(table, after, rules, opening=opening).legal:
            yield after


def best_worth(rack, table, rules, opening):
    """The pieces and points of the best move."""
    choices = {tuple(sorted(laid)) for size in range(len(rack)) for laid in combinations(rack, size + 1)}
    for laid in sorted(choices, key=lambda laid: (len(laid), rack_value(laid, rules)), reverse=True):
        if any(legal_tables(laid, table, rules, opening)):
            return len(laid), rack_value(laid, rules)
    return 0, 0


def _ways(before, after):
    """Each way of following every piece to the new table."""
    spots = [(row, index) for row, meld in enumerate(after) for index in range(len(meld))]
    olds = [(row, index) for row, meld in enumerate(before) for index in range(len(meld))]
    kinds = sorted(set(chain(*before)))
    sources = [old for kind in kinds for old in olds if before[old[0]][old[1]] == kind]
    ways = [
        permutations([s for s in spots if after[s[0]][s[1]] == kind], sum(m.count(kind) for m in before))
        for kind in kinds
    ]
    return (dict(zip(sources, chain(*way), strict=True)) for way in product(*ways))


def respects(before, after, rules):
    """Whether some way obeys the rules that protect melds."""
    if rules.joker_to_new_meld and not jokers_go_to_new_melds(before, after):
        return False
    for went in _ways(before, after):
        for senses in product(*(read_meld(meld, rules)[1] for meld in after)):
            accounts = [
                list(_accounts(row, before, after, senses, went, rules)) for row in range(len(before))
            ]
            strict = rules.keep_three and rules.borrowed_to_new_meld
            if all(accounts) and (not strict or _borrowed_to_new_melds(accounts, went)):
                return True
    return False


def jokers_go_to_new_melds(before, after):
    for went in _ways(before, after):
        together = Counter((old, new) for (old, _), (new, _) in went.items())
        old_rows = {new for (_, new), count in together.items() if count >= 3}
        jokers = [(old, new) for (old, index), (new, _) in went.items() if before[old][index] == JOKER]
        if all(together[old, new] > 1 or new not in old_rows for old, new in jokers):
            return True
    return False


def _borrowed_to_new_melds(accounts, went):
    """Each meld has a home row that only its own pieces and the rack's went to, or its own end of one."""
    homed = [
        [(home, spots) for spots in options for home, n in Counter(r for r, _ in spots).items() if n >= 3]
        for options in accounts
    ]
    for choice in product(*homed):
        homes = [home for home, _ in choice]
        lying = [(old, new) for (old, _), (new, _) in went.items()]
        lying += [(old, new) for old, (_, spots) in enumerate(choice) for new, _ in spots]
        freed = [(old, spot) for (old, _), spot in went.items() if spot[0] == homes[old]]
        spans = sorted(
            (min(span), max(span))
            for old, (home, spots) in enumerate(choice)
            for span in [[s for s in spots if s[0] == home] + [s for o, s in freed if o == old]]
        )
        if all(new == homes[old] or new not in homes for old, new in lying) and all(
            first[1] < second[0] for first, second in pairwise(spans)
        ):
            return True
    return False


def _accounts(row, before, after, senses, went, rules):
    """The spots of the meld's faces, and of its jokers or what was swapped in for them."""
    meld = before[row]
    faces = [went[row, index] for index, piece in enumerate(meld) if piece != JOKER]
    jokers = [index for index, piece in enumerate(meld) if piece == JOKER]
    for sense in read_meld(meld, rules)[1]:
        for meant in product(*(stands_for(meld, sense, index, rules) for index in jokers)):
            if sense.kind == "group" and len(set(meant)) < len(meant):
                continue
            options = []
            for index, face in zip(jokers, meant, strict=True):
                new, at = went[row, index]
                stayed = not rules.joker_fixed or face in stands_for(after[new], senses[new], at, rules)
                swaps = [(r, i) for r, pieces in enumerate(after) for i, p in enumerate(pieces) if p == face]
                options.append(swaps + [(new, at)] * stayed)
            for placed in product(*options):
                together = Counter(new for new, _ in {*faces, *placed})
                if (
                    len(set(placed)) == len(placed)
                    and (not rules.keep_three or max(together.values()) >= 3)
                    and (not rules.joker_fixed or all(together[new] > 1 for new, _ in placed))
                ):
                    yield {*faces, *placed}
