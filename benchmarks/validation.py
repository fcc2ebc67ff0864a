"""Pieces read right in labelled real photos that training left out, and how honest the confidence is.

python benchmarks/validation.py DATASET... --only 'PATTERN' [--plot FILE]
"""

from collections import Counter, defaultdict
from fnmatch import fnmatch
from pathlib import Path

import click
import numpy as np

from vision.reader import SURE_FROM, read_photo
from vision.reading import PhotoError, Reading
from vision.training.data.datasets import Dataset, Label

_BINS = (0, 0.6, 0.8, SURE_FROM, 0.99, 0.999, 1.0001)


def judge(reading: Reading, labels: list[Label], scale: float) -> list[tuple[float, bool]]:
    """Each read piece's confidence, and whether a label of that piece lies round it."""
    return [
        (
            seen.confidence,
            any(k.piece == seen.piece and k.holds(np.array([seen.x, seen.y]) / scale) for k in labels),
        )
        for seen in reading.pieces
    ]


def reliability(outcomes: list[tuple[float, bool]]) -> list[tuple[float, float, int]]:
    """For each band of confidence: its mean, the share right, and the count."""
    confidence, right = np.array(outcomes).T
    bands = np.digitize(confidence, _BINS)
    return [
        (confidence[bands == b].mean(), right[bands == b].mean(), int((bands == b).sum()))
        for b in np.unique(bands)
    ]


def plot(outcomes: dict[str, list[tuple[float, bool]]], path: Path) -> None:
    from matplotlib.figure import Figure

    figure = Figure(figsize=(5.4, 4.6), layout="tight")
    axes = figure.subplots()
    axes.plot([0.3, 1], [0.3, 1], color="grey", linewidth=1, label="perfectly calibrated")
    axes.axvline(SURE_FROM, color="grey", linestyle=":", label="doubtful below")
    for (name, own), marker in zip(outcomes.items(), "os^vD", strict=False):
        confidence, right, counts = zip(*reliability(own), strict=True)
        axes.plot(confidence, right, linewidth=0.8)
        axes.scatter(
            confidence, right, 8 * np.array(counts) ** 0.4, marker=marker, label=f"{name} ({len(own)} pieces)"
        )
    axes.set(xlabel="Confidence", ylabel="Share read right", title="Larger markers stand for more pieces")
    axes.legend(loc="upper left", fontsize=8)
    figure.savefig(path, dpi=110)


@click.command(help=__doc__)
@click.argument("folders", type=click.Path(exists=True, path_type=Path), nargs=-1, required=True)
@click.option("--only", multiple=True, default=["*"], metavar="PATTERN")
@click.option("--plot", "picture", type=click.Path(path_type=Path))
@click.option("--verbose", "-v", is_flag=True)
def main(folders: tuple[Path, ...], only: tuple[str, ...], picture: Path | None, verbose: bool) -> None:
    outcomes: dict[str, list[tuple[float, bool]]] = defaultdict(list)
    for dataset in map(Dataset, folders):
        tally = Counter[str]()
        for path in (path for path in dataset.paths if any(fnmatch(path.name, pattern) for pattern in only)):
            photo, labels = dataset.open(path)
            try:
                reading = read_photo(photo, dataset.rules)
            except PhotoError:
                reading = Reading(photo.size, (), ())
            grey = any(caution.code == "no_colour" for caution in reading.cautions)
            kind = dataset.rules.box + (", black and white" if grey else "")
            outcomes[kind] += judge(reading, labels, photo.size[0] / photo.pixels.shape[1])
            laid, read = (
                Counter(label.piece for label in labels),
                Counter(seen.piece for seen in reading.pieces),
            )
            if dataset.rules.box != "tiles":
                laid = Counter(set(laid))  # each index has a label, and these photos show one pack
            wrong = max((laid - read).total(), (read - laid).total())
            tally.update(photos=1, pieces=laid.total(), wrong=wrong, exact=not wrong)
            tally.update(silent=bool(wrong and reading.sure), trusted=not wrong and reading.sure)
            if verbose and (wrong or not reading.sure):
                doubts = [f"{s.piece}?{s.confidence:.2f}" for s in reading.pieces if s.doubtful]
                print(
                    path.name,
                    "missed:",
                    *(laid - read),
                    "extra:",
                    *(read - laid),
                    doubts,
                    *(c.code for c in reading.cautions),
                )
        if tally["pieces"]:
            click.echo(
                f"{dataset.folder.name}: {tally['photos']} photos, {tally['pieces']} pieces, "
                f"accuracy {1 - tally['wrong'] / tally['pieces']:.1%}, exact {tally['exact']}, "
                f"of those sure {tally['trusted']}, wrong but sure {tally['silent']}"
            )
    outcomes = {kind: own for kind, own in outcomes.items() if own}
    for kind, own in outcomes.items():
        for confidence, right, count in reliability(own):
            click.echo(f"{kind}: confidence {confidence:.4f}, {right:.1%} of {count} right")
    if picture:
        plot(outcomes, picture)


if __name__ == "__main__":
    main()
