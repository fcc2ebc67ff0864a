"""python -m vision.training: render, train, resume and export."""

from pathlib import Path

import click

from vision.reading import PhotoError
from vision.training.artwork.outside import Art
from vision.training.data.datasets import Dataset, DatasetError
from vision.training.recipe import NETWORKS, Recipe

_FOLDER = click.Path(exists=True, file_okay=False, path_type=Path)


@click.command()
@click.argument("work", type=click.Path(file_okay=False, path_type=Path))
@click.option("--art", type=_FOLDER, multiple=True, help="A folder of typefaces, textures or decks.")
@click.option("--data", type=_FOLDER, multiple=True, help="A YOLO data set of real photos.")
@click.option("--hold-out", multiple=True, metavar="PATTERN", help="Photo names to keep out of training.")
@click.option("--only", type=click.Choice(NETWORKS), multiple=True, help="Finish only these networks.")
@click.option(
    "--effort", type=click.FloatRange(0, min_open=True), default=1.0, help="Scales scenes and steps."
)
@click.option("--start", type=_FOLDER, help="Go on from these models, and skip the first round.")
@click.option(
    "--blend",
    type=click.FloatRange(0, 1),
    default=1.0,
    help="The share of the second round's change to keep.",
)
@click.option("--seed", type=click.IntRange(0), default=0)
def main(
    work: Path,
    art: tuple[Path, ...],
    data: tuple[Path, ...],
    hold_out: tuple[str, ...],
    only: tuple[str, ...],
    effort: float,
    start: Path | None,
    blend: float,
    seed: int,
) -> None:
    """Train the networks into WORK/models. Run it again to go on from where it stopped."""
    try:
        datasets = [Dataset(path) for path in data]
        recipe = Recipe(work, Art(art, work / "cache"), datasets, hold_out, effort, seed, start, blend)
        recipe.run(work / "models", only or NETWORKS)
    except (DatasetError, PhotoError, FileNotFoundError) as error:
        raise click.UsageError(str(error)) from error
    click.echo(f"Done. To use these networks, set MELDCAM_MODELS={work / 'models'}")


if __name__ == "__main__":
    main()
