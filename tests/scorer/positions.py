"""Hypothesis strategies for rule sets and positions, and a player who follows a solver's steps."""

from collections import Counter
from itertools import chain

from by_brute_force import every_meld
from hypothesis import HealthCheck, settings
from hypothesis import strategies as st

from scorer import JOKER, PRESETS, Piece, rules_from_dict
from scorer.rules import SWITCHES


def examples(count):
    return settings(max_examples=count, suppress_health_check=list(HealthCheck))


@st.composite
def rule_sets(draw, top_ranks=(8, 12, 13)):
    preset = PRESETS[draw(st.sampled_from(sorted(PRESETS)))]
    switches = {switch: draw(st.booleans()) for switch in SWITCHES}
    return rules_from_dict(
        {
            "preset": preset.preset,
            "suits": list(preset.suits[: draw(st.sampled_from([4, 4, 4, 3]))]),
            "top_rank": draw(st.sampled_from(top_ranks)),
            "copies": draw(st.integers(2, 3)),
            "jokers": draw(st.sampled_from([2, 4, 0])),
            "dealt": 7,
            "usual_players": [2, 4],
            "opening_points": draw(st.sampled_from([10, 6, 0] if min(top_ranks) < 8 else [30, 15, 0])),
            "joker_penalty": draw(st.sampled_from([30, 2])),
            **switches,
        }
    )


def crowded_position(rules, rng, melds, rack_size):
    """A few melds and a rack, with jokers and twins far more often than a real game has them."""
    box, table = Counter(rules.all_pieces), []
    plain = [meld for meld in every_meld(Counter(rules.faces * 2), rules) if len(meld) <= 5]
    for _ in range(melds):
        meld = tuple(JOKER if rng.random() < 0.2 else piece for piece in rng.choice(plain))
        if Counter(meld) <= box:
            box -= Counter(meld)
            table.append(meld if rng.random() < 0.8 else meld[::-1])
    suit = rng.choice(table)[0].suit if table else rules.suits[0]
    rack = []
    for _ in range(min(rack_size, box.total())):
        liked = [JOKER, *(Piece(suit, rank) for rank in range(1, rules.top_rank + 1))]
        piece = rng.choice([piece for piece in chain(box, liked) if box[piece]])
        box[piece] -= 1
        rack.append(piece)
    return tuple(rack), tuple(table)


def follow(steps, rack, table):
    """Does just what each step says, and returns the rack and the table afterwards."""
    rack, loose, table = Counter(rack), Counter(), list(table)

    def spend(heap, pieces):
        assert Counter(pieces) <= heap
        heap.subtract(pieces)

    for step in steps:
        said = step.params
        meld, pieces = said.get("meld", ()), said.get("pieces", ())
        if meld:
            table.remove(meld)
        if step.key in ("step_take", "step_break"):
            left = list(meld)
            for piece in pieces or meld:
                left.remove(piece)
                loose[piece] += 1
            table += [tuple(left)] if left else []
            continue
        result = said.get("result", pieces)
        own = said.get("own", () if step.key == "step_add" else pieces)
        assert Counter(meld + own) <= Counter(result)
        taken = Counter(result) - Counter(meld + own)
        if step.key not in ("step_build", "step_build_with"):
            assert taken == Counter(pieces if step.key in ("step_add", "step_add_both") else ())
        spend(rack, own)
        spend(loose, list(taken.elements()))
        table.append(result)
    assert not +loose
    return +rack, table
