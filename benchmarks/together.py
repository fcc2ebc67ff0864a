"""Three poor rendered views of one table, read as one; then the same with a tile moved before the last.

python benchmarks/together.py --art DIR...
"""

from collections import Counter
from dataclasses import replace
from pathlib import Path

import click
import numpy as np
from camera_games import Darkroom, Shot
from rulings import tally_pieces

from scorer import CLASSIC
from vision.reading import Reading
from vision.tracking import together
from vision.training.artwork.outside import Art
from vision.training.scenes.filming import Still
from vision.training.scenes.games import Game, Viewpoint
from vision.training.scenes.lighting import Lighting
from vision.training.scenes.stage import Sprite
from vision.training.scenes.tables import Table, valid_table

_SIZE = (1600, 1200)


def shots_of(seed: int, art: Art) -> tuple[Table, list[Shot]]:
    """Three from low chairs, each with a glare spot; and one more, after a tile was taken or moved."""
    rng, game = np.random.default_rng([seed, 8]), Game(seed, art, CLASSIC)
    table, lighting = valid_table(rng, CLASSIC, int(rng.integers(15, 50))), Lighting.draw(rng)
    sprites = game.lay(table)
    touched = rng.choice([n for n, sprite in enumerate(sprites) if sprite.slot and sprite.slot[1] == 0])
    changed = [sprite for n, sprite in enumerate(sprites) if n != touched]
    if seed % 2:
        changed.append(sprites[touched].moved(np.eye(3), sprites[touched].axes[:, 0] * -0.7))

    def shot(number: int, laid: list[Sprite], glare: bool) -> Shot:
        viewpoint = replace(Viewpoint.draw(rng), elevation=rng.uniform(24, 38), yaw=rng.uniform(0, 360))
        x, y = rng.uniform(0.25, 0.75, 2) * _SIZE

        def pixels() -> np.ndarray:
            seen = game.shoot(
                laid, game.camera(viewpoint, sprites, _SIZE), viewpoint, lighting, number
            ).pixels
            apart = np.hypot(np.arange(_SIZE[0]) - x, np.arange(_SIZE[1])[:, None] - y)
            veil = np.clip(1.6 - apart / 80, 0, 1)[..., None] * glare
            return (seen * (1 - veil) + 255 * veil).astype(np.uint8)

        return Shot(f"views-{seed}-{number}", 0, Still(pixels))

    return table, [*(shot(number, sprites, True) for number in range(3)), shot(3, changed, False)]


def tally(table: Table, reading: Reading) -> Counter[str]:
    found = tally_pieces(table, reading)
    wrong = found["corrections"] > 0
    return found + Counter(tables=1, exact=not wrong, sure=reading.sure, silent=wrong and reading.sure)


@click.command(help=__doc__)
@click.option("--art", type=click.Path(exists=True, path_type=Path), multiple=True, required=True)
@click.option(
    "--cache", type=click.Path(file_okay=False, exists=True, path_type=Path), help="Keep photos here."
)
@click.option("--reader", default="", help="With --cache: a name under which to keep readings too.")
@click.option("--count", default=30)
@click.option("--first-seed", default=0)
def main(art: tuple[Path, ...], cache: Path | None, reader: str, count: int, first_seed: int) -> None:
    artwork, darkroom = Art(art, held_out=True), Darkroom(cache, reader)
    alone, joint, noticed = Counter[str](), Counter[str](), Counter[str]()
    for seed in range(first_seed, first_seed + count):
        table, shots = shots_of(seed, artwork)
        views = [darkroom.view(shot) for shot in shots]
        same, changed = together(views[:3]), together([*views[:2], views[3]])
        alone, joint = alone + tally(table, views[0].reading), joint + tally(table, same.reading)
        noticed.update(f"unchanged, but left out as {each.why}" for each in same.left_out)
        noticed[
            "changed, and left out" if changed.left_out else f"changed, and sure: {changed.reading.sure}"
        ] += 1
    for name, each in (("first view alone", alone), ("three together", joint)):
        right, rows = 1 - each["corrections"] / each["pieces"], each["rows_right"] / each["rows"]
        print(f"{name}: {right:.1%} of {each['pieces']} tiles and {rows:.1%} of rows right;", end=" ")
        print(
            f"of {count} tables, {each['exact']} exact, {each['sure']} sure, {each['silent']} sure but wrong"
        )
    print("; ".join(f"{name}: {number}" for name, number in sorted(noticed.items())))


if __name__ == "__main__":
    main()
