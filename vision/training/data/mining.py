"""Finding what the networks get wrong in stored scenes, to train on it more."""

from pathlib import Path

import numpy as np

from vision.marks.crops import Floats, square_poses
from vision.marks.detector import detect, suppress
from vision.marks.mark_reader import MarkReader
from vision.marks.networks import network, softmax
from vision.training.data.sampling import cut
from vision.training.data.store import POSED, Records, Store, save_whole

_SCALES = (1.0, 1.35, 0.75, 1.0, 0.45)
_MOST_IN_A_SCENE, _BATCH = 24, 256


def mine(store: Store, models: Path, most_scenes: int) -> None:
    save_whole(store.mined_path, doubts=_doubts(store, models), mined=_phantoms(store, models, most_scenes))


def _doubts(store: Store, models: Path) -> Floats:
    """Labels play no part, so that drawing doubtful marks more often leaves the confidence honest."""
    reader, doubts = network(models, store.box.name), []
    for marks in np.array_split(store.readable, len(store.readable) // _BATCH + 1):
        found = reader(np.stack(cut(store, marks["scene"], marks["pose"], store.box.reading_view)))
        ranks = softmax(found["rank"])
        suits = softmax(np.where(marks["palette"][:, : len(store.box.suits)], found["suit"], -1e4))
        likeliest = np.maximum(ranks[:, 0], ranks[:, 1:].max(1) * suits.max(1))
        doubts.append(1 - likeliest * softmax(found["stance"]).max(1))
    return np.concatenate(doubts)


def _phantoms(store: Store, models: Path, most_scenes: int) -> Records:
    """One that also fools the reader is listed several times, as the aligner posed it."""
    detector, mistakes = network(models, "detector"), []
    real = bool(np.isnan(store.marks["body"]).all())
    suits = [letters[0] for letters in store.box.suits]
    for scene in range(len(store.images))[-most_scenes:]:
        image = store.images[scene]
        spots = detect(detector, image, _SCALES[scene % len(_SCALES)])
        spots = spots[
            [i for i in suppress(spots, 0.4) if store.is_blank(scene, spots[i, :2])][:_MOST_IN_A_SCENE]
        ]
        if not len(spots):
            continue
        reader = MarkReader(models, image, store.box, suits)
        poses, _, _ = reader.align(square_poses(spots[:, :2], spots[:, 2]))
        for pose, presence, legibility in zip(poses, *reader.glance(poses), strict=True):
            # Real photos leave some pieces unlabelled, and those are no mistakes.
            unlabelled = real and presence * legibility > 0.7
            if store.is_blank(scene, pose[:, 2]) and not unlabelled:
                mistakes += [(scene, pose)] * (1 + round(4 * presence))
    return np.array(mistakes, POSED)
