"""Drawing marks, and places that are no mark, from the stores."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from vision.marks.crops import (
    OUTSIDE,
    Floats,
    Pixels,
    Window,
    Windows,
    compose,
    cut_each,
    make_poses,
    rotations,
    units,
)
from vision.training.artwork.paint import Rng
from vision.training.data.store import Records, Store
from vision.training.scenes.cuts import TRAINING_SIDE


@dataclass(frozen=True)
class Source:
    store: Store
    weight: float


def draw_stores(rng: Rng, sources: Sequence[Source], count: int) -> list[Store]:
    weights = np.array([source.weight for source in sources])
    return [sources[i].store for i in rng.choice(len(sources), count, p=weights / weights.sum())]


def shares(rng: Rng, sources: Sequence[Source], count: int) -> list[tuple[Store, int]]:
    drawn = draw_stores(rng, sources, count)
    return [(source.store, drawn.count(source.store)) for source in sources if source.store in drawn]


def draw(rng: Rng, records: Records, count: int) -> Records:
    return records[rng.integers(max(len(records), 1), size=count)]


def draw_doubtful(rng: Rng, store: Store, count: int) -> Records:
    """Most marks are easy and teach little, so doubtful ones are drawn up to ten times as often."""
    pool = rng.integers(len(store.readable), size=30 * count)
    weights = 0.06 + np.sqrt(store.doubts[pool].clip(0, 0.3), dtype=float)
    return store.readable[rng.choice(pool, count, replace=False, p=weights / weights.sum())]


def cut(store: Store, scenes: Records, poses: Floats, view: Windows) -> list[Pixels]:
    return list(cut_each([store.images[scene] for scene in scenes], poses, view))


def relative(frames: Floats, poses: Floats) -> Floats:
    """`poses` as seen from `frames`: the inverse of `compose`."""
    shifted = poses.astype(float)
    shifted[:, :, 2] -= frames[:, :, 2]
    return np.linalg.inv(frames[:, :, :2]) @ shifted


def jitter(rng: Rng, poses: Floats, turn: float, scale: float, skew: float, shift: float) -> Floats:
    """Poses as wrong as an earlier stage leaves them: mostly a little, sometimes a lot."""
    count = len(poses)
    spread = np.where(rng.random(count) < 0.8, 0.8, 1.7)
    axes = rotations(rng.normal(0, turn, count) * spread) @ (
        np.eye(2) + rng.normal(0, skew, (count, 2, 2)) * spread[:, None, None]
    )
    axes *= np.exp(rng.normal(0, scale, count) * spread)[:, None, None]
    return compose(poses, make_poses(axes, rng.normal(0, shift, (count, 2)) * spread[:, None]))


def without_pictures(rng: Rng, crops: Pixels, seen: Floats, view: Windows) -> Pixels:
    """The last window blank from about the numeral down. `seen` is each crop's pose in its mark's frame."""
    window = view[-1]
    across, down, start = (seen @ window.to_frame)[:, 1].T[:, :, None, None]
    rows, columns = np.ogrid[: window.height, : window.width]
    below = across * columns + down * rows + start > rng.uniform(0, 0.8, start.shape)
    paper = np.median(crops[:, ::4, : view[0].width : 4], axis=(1, 2), keepdims=True)
    bare = crops.copy()
    np.copyto(bare[:, :, -window.width :], paper.astype(np.uint8), where=below[..., None])
    return bare


def cut_by_frame(rng: Rng, crops: Pixels, window: Window, reach: float) -> Pixels:
    """Half of the crops as if the photo ended within `reach` units of the mark, mostly below it."""
    count = len(crops)
    turns = np.where(rng.random(count) < 0.7, rng.normal(0, 0.15, count), rng.uniform(-np.pi, np.pi, count))
    edges = np.where(rng.random(count) < 0.5, 0.25 + reach * rng.random(count) ** 1.5, np.inf)
    rows, columns = np.mgrid[: window.height, : window.width]
    x, y, _ = np.tensordot(window.to_frame, [columns, rows, np.ones_like(rows)], 1)
    beyond = np.sin(turns)[:, None, None] * x + np.cos(turns)[:, None, None] * y - edges[:, None, None]
    outside = np.clip(beyond * window.density + 0.5, 0, 1).astype(np.float32)[..., None]
    return (crops + outside * (np.float32(OUTSIDE[0]) - crops)).astype(np.uint8)


def draw_blanks(rng: Rng, store: Store, count: int) -> tuple[Records, Floats]:
    """Scenes and poses on no mark: other print, mined mistakes, decoys, near misses and anywhere."""
    printed = draw(rng, store.lookalikes, rng.binomial(count, min(0.3, len(store.lookalikes) / 5000)))
    mined = draw(rng, store.mined, rng.binomial(count - len(printed), min(0.7, len(store.mined) / 1000)))
    mined = np.concatenate([printed, mined])
    found_scenes, found_poses = list(mined["scene"]), list(jitter(rng, mined["pose"], 0.1, 0.1, 0.03, 0.04))
    while len(found_scenes) < count:
        marks = draw(rng, store.readable, count)
        scenes, sizes = marks["scene"].copy(), units(marks["pose"]) * np.exp(rng.normal(-0.1, 0.35, count))
        anywhere = rng.random((count, 1)) < 0.4
        near = marks["pose"][:, :, 2] + rng.normal(0, 0.8, (count, 2)) * sizes[:, None]
        centres = np.where(anywhere, rng.uniform(0, TRAINING_SIDE, (count, 2)), near)
        if len(store.decoys):
            chosen, drawn = rng.random(count) < 0.5, draw(rng, store.decoys, count)
            scenes[chosen], centres[chosen] = drawn["scene"][chosen], drawn["at"][chosen]
            sizes[chosen] = (drawn["unit"] * np.exp(rng.normal(0.05, 0.2, count)))[chosen]
        centres += rng.normal(0, 0.04, (count, 2)) * sizes[:, None]
        for scene, centre, size in zip(scenes, centres, sizes, strict=True):
            if len(found_scenes) < count and store.is_blank(scene, centre):
                # Printed decoys stand square to their piece, and the aligner will turn them so.
                others = store.marks_in(scene)["pose"]
                nearest = others[np.hypot(*(others[:, :, 2] - centre).T).argsort()[:1]]
                turn = rng.uniform(0, 2 * np.pi)
                if len(nearest) and rng.random() < 0.6:
                    turn = np.arctan2(nearest[0, 1, 0], nearest[0, 0, 0]) + np.pi * rng.integers(2)
                found_scenes.append(scene)
                found_poses.append(make_poses(rotations(np.array([turn])) * size, centre[None])[0])
    return np.array(found_scenes, int), np.array(found_poses).reshape(-1, 2, 3)
