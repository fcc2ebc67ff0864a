"""The page, knight, king and jester, in clothes that say nothing of the suit.

Each stands on a sheet of 100 x 156 with an empty hand raised at the upper left.
"""

import numpy as np
from numpy.random import Generator

from vision.training.artwork.paint import pick
from vision.training.artwork.spanish.pen import Ink, Palette, Pen, Sprite, path, ring, rounded, symmetric

_CLOTH = "rrggbbyyopns"
_HORSE = (
    "-8,80 -14,62 -26,56 -28,49 -31,58 -38,66 -47,82 -41,87 "
    "-29,76 -29,92 -24,112 0,116 28,114 43,102 38,82 14,84"
)


def figure(rank: int, rng: Generator, inks: Palette) -> Sprite:
    """Rank 10, 11 or 12, or 0 for the jester."""
    pen = Pen(100, 156, 2.2)
    coat, sleeve, hose, cloak = (inks.any(rng, _CLOTH) for _ in range(4))
    x = rng.uniform(2, 8)
    origin = np.array([x, rng.uniform(0, 4)])
    girth = rng.uniform(0.9, 1.2)

    def part(outline: str, ink: Ink, paired: bool = True) -> None:
        points = symmetric(path(outline)) if paired else path(outline)
        pen.shape(rounded(points * (girth, 1) + rng.normal(0, 0.4, points.shape)) + origin, ink)

    if rng.random() < 0.7:
        pen.oval(2, 149, 38, 4, inks.any(rng, "gyno"))
    if rank == 12:
        part("8,33 21,36 28,70 35,146 30,151", cloak)
        part(pick(rng, ("9,36 14,70 20,148 16,150", "9,36 13,70 22,120 16,124")), coat)
        for side in (-1, 1):
            pen.limb((x + side * 9, 42), (x + side * 20, 147), (3, 4), inks.any(rng, "wy"))
    elif rank == 11:
        _horse(pen, rng, inks)
        pen.limb((x + 2, 76), (x - 8, 98), (8, 5), hose)
        pen.limb((x - 8, 97), (x - 3, 120), (5, 3), inks.any(rng, "nkry"))
    else:
        if rng.random() < 0.5:
            part("8,35 20,38 29,98 20,104", cloak)
        for side in (-1, 1):
            stride = x + side * rng.uniform(5, 16)
            leg = hose if rank else inks.any(rng, _CLOTH)
            pen.shape(
                rounded(
                    np.array(
                        [
                            (x, 84),
                            (x + side * 15, 84),
                            (stride + side * 4, 114),
                            (stride + side * 6, 126),
                            (stride + side * 2, 148),
                            (stride - side * 3, 148),
                            (stride - side * 4, 116),
                        ]
                    )
                ),
                leg,
            )
            pen.oval(stride + side * 3, 147, 7, 2.8, cloak)
        part("11,66 17,80 20,98 12,99" if rank else "11,66 17,80 24,104 13,90 8,108 2,90", sleeve)
    pleats = np.stack([np.linspace(-9, 9, 6), np.full(6, 72)], axis=1)
    hem = {12: 118, 11: 82}.get(rank, 93)
    pen.lines(pleats + origin, pleats * (1.6, hem / 72) + origin)
    elbow, hand = (x - 22, rng.uniform(56, 63)), (-30, 49)
    for shoulder, bend, wrist in (((x - 12, 41), elbow, hand), ((x + 12, 41), (x + 26, 58), (x + 14, 70))):
        pen.limb(shoulder, bend, (6, 4.5), sleeve)
        pen.limb(bend, wrist, (4.5, 3), sleeve)
        pen.oval(wrist[0], wrist[1], 3.4, 3.8, inks["f"])
        pen.oval(*shoulder, 7, 7, cloak)
    part("5,33 15,36 13,56 11,74 6,75", coat)
    pen.limb((x - 12, 71), (x + 12, 71), (2.2, 2.2), inks.any(rng, "ynk"))
    if rng.random() < 0.5:
        pen.limb((x + 11, 39), (x - 10, 68), (2.5, 2.5), inks.any(rng, _CLOTH))
    buttons = path("0,48 0,54 0,60 0,66") + origin
    pen.lines(buttons, buttons, inks["y"], 3)
    part(
        {12: "5,32 20,36 21,50 4,50", 0: "5,32 19,44 9,41 7,52 1,42"}.get(rank, "5,32 11,35 4,42"),
        inks.any(rng, "wwy"),
    )
    hair = inks.any(rng, "wsn" if rank == 12 else "nyko")
    part("5,14 10,20 11,34 4,33", hair)
    part("5,15 7.5,24 4,35", inks["f"])
    if rank == 12:
        part("1,30 7,27 6,37 1,43", hair)
    features = path("-4.5,23 -2,23 2,23 4.5,23 0,24 -.7,27.5 -2,30.5 2,30.5") + origin
    pen.lines(features[::2], features[1::2])
    if rank == 12:
        pen.shape(symmetric(path("0,4 3,12 6,5 8,12 12,7 8,19")) + origin, inks["y"])
    elif rank:
        part("4,13 10,3 23,5 14,9", inks.any(rng, "wrby"), paired=False)
        part(pick(rng, ("5,9 14,14 10,20", "6,7 9,15 13,19 5,20")), inks.any(rng, _CLOTH))
    else:
        _fools_cap(pen, origin, rng, inks)
    return pen.sprite


def jester_head(rng: Generator, inks: Palette) -> Sprite:
    pen = Pen(48, 40, 1.5)
    pen.oval(0, 27, 9, 11, inks["f"])
    eyes = path("-3,25 3,25 0,32")
    pen.lines(eyes, eyes, weight=2)
    _fools_cap(pen, np.array([0.0, 2.0]), rng, inks)
    return pen.sprite


def _fools_cap(pen: Pen, origin: np.ndarray, rng: Generator, inks: Palette) -> None:
    horns = (
        "-5,19 -3,8 0,2 3,8 5,19",
        "0,19 4,10 14,7 20,15 12,13 8,20",
        "0,19 -4,10 -14,7 -20,15 -12,13 -8,20",
    )
    for horn in horns:
        pen.shape(path(horn) + origin, inks.any(rng, "rrgby"))
    for bell in path("0,3 20,16 -20,16"):
        pen.shape(ring(10) * 2.3 + bell + origin, inks["y"])


def _horse(pen: Pen, rng: Generator, inks: Palette) -> None:
    hide = inks.any(rng, "nnnwwsob")
    pen.shape(rounded(path("36,86 48,90 49,128 42,118")), inks.any(rng, "nk"))
    for hip, knee, hoof in (
        ("-20,104", "-39,106", "-35,124"),
        ("-16,108", "-20,128", "-18,147"),
        ("22,106", "20,128", "15,147"),
        ("31,102", "38,127", "35,147"),
    ):
        top, middle, bottom = path(f"{hip} {knee} {hoof}") + rng.normal(0, 1.2, (3, 2))
        pen.limb(middle, bottom, (3, 2), hide)
        pen.limb(top, middle, (7, 3), hide)
        pen.oval(bottom[0], bottom[1], 3.5, 2.3, inks["k"])
    pen.shape(rounded(path(_HORSE)), hide)
    pen.shape(rounded(path("-27,55 -12,57 -3,82 -12,76 -17,63")), inks.any(rng, "nk"))
    pen.lines(path("-41,80 -34,66"), path("0,74 -33,66"), inks["k"], 2)
    pen.shape(path("-6,82 24,82 26,106 -6,108"), inks.any(rng, _CLOTH))
