"""Fit the calibration of the networks in MODELS, on scenes from artwork that training leaves out."""

import json
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path

import click

from scorer import PRESETS
from vision.boxes import BOXES
from vision.marks.calibration import FILE_NAME, Question, load_calibration
from vision.training.artwork.outside import Art
from vision.training.calibration.cases import cases_in, render
from vision.training.calibration.regression import Case, fitted

_FIRST_SEED = 100_000
"""Far from the benchmarks' seeds."""
_NEVER_POSITIVE: dict[Question, tuple[str, ...]] = {
    # Real tables hold more that looks like a mark than scenes do, and a false joker would mend any meld.
    "presence": ("bias", "illegible", "joker"),
    "rank": ("bias", "soft", "figure"),
    "suit": ("bias", "soft", "figure"),
    "link": ("turn",),
}


def calibrate(models: Path, art: Art, scenes: int, boxes: Sequence[str] = tuple(BOXES)) -> None:
    weights = {box: dict(load_calibration(models, box).weights) for box in BOXES}
    for box in boxes:
        presets = [rules for rules in PRESETS.values() if rules.box == box]
        cases = defaultdict[Question, list[Case]](list)
        for seed in range(_FIRST_SEED, _FIRST_SEED + scenes):
            rules = presets[seed // 3 % len(presets)]
            for question, case in cases_in(*render(seed, art, rules), rules, models):
                cases[question].append(case)
        for question, old in weights[box].items():
            weights[box][question] = fitted(old, cases[question], _NEVER_POSITIVE.get(question, ()))
            click.echo(f"{box} {question}: {len(cases[question])} cases, {weights[box][question]}")
    (models / FILE_NAME).write_text(json.dumps(weights, indent=1) + "\n")
    load_calibration.cache_clear()


@click.command(help=__doc__)
@click.argument("models", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option("--art", type=click.Path(exists=True, path_type=Path), multiple=True, required=True)
@click.option("--scenes", default=200, show_default=True, help="For each box.")
@click.option("--box", "boxes", type=click.Choice(list(BOXES)), multiple=True, default=list(BOXES))
def main(models: Path, art: tuple[Path, ...], scenes: int, boxes: tuple[str, ...]) -> None:
    calibrate(models, Art(art, held_out=True), scenes, boxes)


if __name__ == "__main__":
    main()
