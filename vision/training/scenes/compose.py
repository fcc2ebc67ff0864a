"""Whole photos of given melds, staged: tidy rows, well apart, in fair light and mostly from above."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from scorer.pieces import Piece
from vision.boxes import SPANISH, TILES, Box
from vision.marks.crops import Floats, Pixels, units
from vision.training.artwork.outside import Art
from vision.training.artwork.paint import Rng, pick
from vision.training.scenes import scenery
from vision.training.scenes.exposure import expose
from vision.training.scenes.layouts import Pieces, new_dealer, spread
from vision.training.scenes.stage import Camera, Mark, Sprite, Stage, looking, turn_about


@dataclass(frozen=True)
class Scene:
    pixels: Pixels
    suits: str
    marks: list[Mark]
    decoys: Floats


def shoot(
    rng: Rng, camera: Camera, table: Pixels, sprites: list[Sprite], suits: str, harshness: float
) -> Scene:
    stage = Stage(rng, camera, scenery.table_top(rng, table, camera))
    for sprite in sprites:
        stage.paint(sprite)
    marks = stage.marks()
    unit = np.median([float(units(mark.pose)) for mark in marks if mark.visible] or [30])
    return Scene(expose(rng, stage.image, float(unit), harshness), suits, marks, stage.decoys())


def photograph(
    seed: int,
    art: Art,
    box: Box,
    suits: str,
    melds: Sequence[Pieces] = (),
    rack: Sequence[Piece] = (),
    size: tuple[int, int] = (2000, 1500),
    harshness: float = 0.6,
) -> Scene:
    """A whole photo, as a player would take it, of melds on the table and of a rack or hand."""
    rng = np.random.default_rng(seed)
    dealer = new_dealer(rng, art, box, suits, harshness, 0.42 if box is SPANISH else 0, 144)
    placed = spread(
        rng,
        [dealer.meld(meld) for meld in melds],
        0.9 if box is TILES else 0.5,
        pick(rng, (0.05, 0.2, 2 * harshness)),
    )
    laid = [sprite for meld in placed for sprite in meld]
    reach = max((float(np.abs(sprite.centre).max()) for sprite in laid), default=0)
    tilt = rng.uniform(0.4, 0.8) if rack else rng.uniform(0, 0.9) * harshness
    distance = max(reach * 3.2, 14 if box is TILES else 6)
    camera = Camera(size, looking(tilt, rng.normal(0, 0.15), rng.normal(0, 0.05)), distance, 100)
    if box is TILES:
        laid = camera.far_first(laid)
    if rack and box is TILES:
        tiers = [rack[: len(rack) // 2], rack[len(rack) // 2 :]] if len(rack) > 6 else [rack]
        laid += [sprite.moved(np.eye(3), (0, reach + 3, 0)) for sprite in dealer.rack(tiers, 0.1)]
    elif rack:
        laid += [
            sprite.moved(turn_about(0, tilt), (0, reach + 2, -distance * 0.3)) for sprite in dealer.hand(rack)
        ]
    camera = camera.framing(
        [sprite for sprite in laid if sprite.piece], rng.uniform(0.06, 0.12) + 0.08 * bool(rack)
    )
    table = scenery.surface(rng, art) if art.folders else scenery.wood(rng)
    return shoot(rng, camera, table, laid, suits, harshness)
