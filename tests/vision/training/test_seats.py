import numpy as np
import pytest

from scorer import PRESETS
from vision.marks.crops import OUTSIDE, Window
from vision.training.artwork.outside import Art
from vision.training.data.sampling import cut_by_frame
from vision.training.scenes.seats import seated_photo
from vision.training.scenes.tables import valid_table

SIZE = (480, 360)


def seated(seed, preset="classic", held=10, **options):
    rules, rng = PRESETS[preset], np.random.default_rng(seed)
    melds = valid_table(rng, rules, 9)
    rack = [rules.faces[index] for index in rng.permutation(len(rules.faces))[:held]]
    return (
        melds,
        rack,
        seated_photo(seed, Art(), rules, melds, rack, size=SIZE, props=False, **options).pieces,
    )


def showing(pieces, place):
    return [piece for piece in pieces if piece.place == place and piece.marks[0].visible > 0.6]


@pytest.mark.parametrize(("seed", "preset"), [*enumerate(["classic"] * 4), (0, "cards"), (0, "spanish")])
def test_what_is_held_is_nearest_and_hides_no_meld(seed, preset):
    melds, rack, pieces = seated(seed, preset, shown=1.1)
    table, held = showing(pieces, "table"), showing(pieces, "rack")
    assert len(table) == sum(map(len, melds))
    assert held and {piece.piece for piece in held} <= set(rack)
    assert np.mean([piece.at[1] for piece in held]) > np.mean([piece.at[1] for piece in table])


@pytest.mark.parametrize("seed", range(3))
def test_the_frame_cuts_the_rack_and_no_meld(seed):
    melds, _, pieces = seated(seed, shown=0.2)
    assert len(showing(pieces, "table")) == sum(map(len, melds))
    assert max(piece.outline[:, 1].max() for piece in pieces if piece.place == "rack") > SIZE[1]


def test_with_no_rack_a_meld_lies_along_the_lower_edge():
    melds, _, pieces = seated(0, held=0, shown=0.1)
    assert len(showing(pieces, "table")) == sum(map(len, melds))
    assert max(piece.outline[:, 1].max() for piece in pieces) > 0.97 * SIZE[1]


def test_a_taught_cut_spares_the_mark_and_falls_mostly_below_it():
    crops = cut_by_frame(
        np.random.default_rng(0), np.zeros((400, 48, 48, 3), np.uint8), Window(48, 48, 6.5), 2
    )
    outside = (crops == OUTSIDE).all(-1).mean(0)
    assert outside[23:25, 23:25].max() == 0
    assert outside[-1, 24] > 0.3 > 0.15 > outside[0, 24]
