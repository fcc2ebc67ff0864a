"""Coins, cups, swords and clubs in the shapes and inks of the common Spanish patterns.

Swords point up and clubs have their thick end up.
"""

import numpy as np
from numpy.random import Generator

from vision.training.artwork.paint import pick
from vision.training.artwork.spanish.pen import (
    BLACK,
    Ink,
    Palette,
    Pen,
    Sprite,
    mix,
    path,
    ring,
    rounded,
    star,
    symmetric,
    trimmed,
)

# Half-width, height: from the top of the bowl or lid to the stem.
_BOWLS = (
    "36,8 35,15 34,27 30,41 21,54 7,63",
    "38,8 31,16 27,28 26,42 21,55 7,63",
    "40,14 42,22 41,34 33,46 18,55 7,59",
    "31,6 30,14 26,28 21,42 14,56 6,65",
    "38,16 39,24 39,36 38,47 24,52 8,56",
    "30,8 27,15 22,25 32,39 30,51 7,63",
    "29,6 30,13 30,28 29,44 24,58 8,66",
)
_URNS = (
    "4,8 15,14 30,25 35,31 32,43 22,56 7,65",
    "4,8 9,17 28,24 29,31 25,44 27,54 7,66",
    "5,8 22,13 33,24 37,35 33,47 21,58 7,64",
)
_GUARDS = (
    "0,-1.5 10,-1.3 10,1.3 0,1.8",
    "0,-2 6,-1 11,-5 12,-2 7,2 0,2.5",
    "0,-2.5 7,-2 12,3 10,5 6,1 0,2",
    "0,-4 5,-3 9,1 5,2.5 0,2",
)


def coin(rng: Generator, inks: Palette) -> Sprite:
    gold = inks.any(rng, "yyyyyo")
    pen = Pen(100, 100, 1.15, mix(BLACK, inks["n"], rng.uniform(0, 0.7)))
    middle = np.array([0, 50])
    pen.oval(0, 50, 48, 48, gold)
    radius = 48.0
    accents = pick(rng, ("yyo", "yyon", "yyyr", "yyro", "yyrg", "yyrb", "yyok"))
    for _ in range(rng.integers(1, 4)):
        outer, radius = radius - rng.uniform(2, 5), radius - rng.uniform(8, 11)
        count, accent = int(rng.integers(10, 22)), inks.any(rng, accents)
        pen.oval(0, 50, outer, outer, accent)
        match rng.integers(4):
            case 0:
                pen.lines(ring(2 * count) * outer + middle, ring(2 * count) * radius + middle)
            case 1:
                pen.shape(star(count, outer, radius) + middle, gold)
            case 2:
                beads = ring(count) * (outer + radius) / 2 + middle
                pen.lines(beads, beads, inks.any(rng, "knr"), 3)
        pen.oval(0, 50, radius, radius, gold)
    match rng.integers(4):
        case 0:
            profile = path("-5,-8 3,-9 6,-4 6,-1 9,2 6,3 6,7 2,7 3,10 -6,9 -4,4 -8,-1")
            pen.shape(rounded(profile) * radius / 11 + middle, mix(gold, inks["n"], rng.uniform(0.1, 0.7)))
        case 1:
            pen.shape(star(12, radius, radius * 0.65) + middle, inks.any(rng, "yor"))
            pen.oval(0, 50, radius * 0.62, radius * 0.62, gold)
            features = path("-4,-2 -2,-2 2,-2 4,-2 0,-1 0,1 -2,3 2,3") * radius / 10 + middle
            pen.lines(features[::2], features[1::2])
        case _:
            rays = star(int(rng.integers(4, 13)), radius, radius * rng.uniform(0.2, 0.6))
            pen.shape(pick(rng, (rays, rounded(rays))) + middle, inks.any(rng, "yoorrgbn"))
            pen.oval(0, 50, radius * 0.3, radius * 0.3, inks.any(rng, "yrrbg"))
    return pen.sprite


def cup(rng: Generator, inks: Palette, lidded: bool = False) -> Sprite:
    pen = Pen(100, 104, 1.3)
    lidded = lidded or rng.random() < 0.25
    trim, body = inks.any(rng, "yyyyyo"), inks.any(rng, "rrrryyygb")
    scheme = pick(rng, ("yr", "yrg", "yrg", "yrb", "yg", "yrgb", "yyr"))
    bowl = path(pick(rng, _URNS if lidded else _BOWLS)) * (rng.uniform(0.85, 1.12), rng.uniform(0.88, 1.1))
    foot, stem, waist = rng.uniform(17, 32), rng.uniform(3, 7), bowl[-1, 1]
    pen.shape(
        symmetric(np.array([(stem + 2, waist - 2), (stem, 80), (stem + 5, 88), (foot, 95)])),
        inks.any(rng, "yyyrgb"),
    )
    pen.shape(symmetric(np.array([(foot, 94), (foot + 2, 100)])), inks.any(rng, scheme))
    pen.oval(0, waist + rng.uniform(4, 10), stem + rng.uniform(3, 8), 4, inks.any(rng, scheme))
    if rng.random() < 0.12:
        for side in (-1, 1):
            handle = path("26,24 46,14 49,32 24,54 42,31 41,22 26,30") * (side, 1)
            pen.shape(rounded(handle), trim)
    pen.shape(symmetric(bowl), body)
    across = np.linspace(-1, 1, rng.integers(6, 12))
    sag = (1 - across**2) * rng.uniform(0, 4)
    rims = [np.stack([across * x, y + sag], axis=1) for x, y in bowl]
    for band in range(len(bowl) - 1):
        upper, lower = rims[band], rims[band + 1]
        if band == 0 or rng.random() < 0.55:
            pen.shape(np.concatenate([upper, lower[::-1]]), inks.any(rng, scheme) if band else trim)
        if (ornament := rng.random()) < 0.35:
            pen.lines(upper, lower)
        elif ornament < 0.55:
            beads = (upper + lower)[1:-1] / 2
            pen.lines(beads, beads, inks.any(rng, scheme), 4)
    if lidded:
        pen.oval(0, 6, 5, 5, inks.any(rng, scheme))
    else:
        pen.oval(0, bowl[0, 1], bowl[0, 0], rng.uniform(2, min(9, bowl[0, 1])), inks.any(rng, "rrryyg"))
    return trimmed(pen.sprite)


def sword(rng: Generator, inks: Palette) -> Sprite:
    pen = Pen(32, 102, 2.1)
    steel, gold = inks.any(rng, "bbsss"), inks.any(rng, "yyyyor")
    guard, half = rng.uniform(68, 80), rng.uniform(2.3, 4.8)
    taper, tip = rng.uniform(0.55, 1.15), rng.uniform(6, 20)
    edge = np.array([(0, 1), (half * taper, tip), (half, guard), (0, guard)])
    bend = rng.uniform(0, 4) * (rng.random() < 0.12)
    sides = pick(rng, (inks["w"], inks["b"], BLACK))
    for side, ink in ((1, steel), (-1, mix(steel, sides, rng.uniform(0.1, 0.5)))):
        pen.shape(edge * (side, 1) + path("1,0 .3,0 0,0 0,0") * bend, ink)
    grip = rng.uniform(1.8, 3.3)
    pen.shape(symmetric(np.array([(1.6, guard), (grip, guard + 9), (1.4, 96)])), inks.any(rng, "rryyyng"))
    turns = np.stack([np.full(4, -grip * 0.7), np.linspace(guard + 5, 92, 4)], axis=1)
    pen.lines(turns, turns * (-1, 1) + (0, 1.5))
    pen.oval(0, 97, grip, 3, gold)
    if rng.random() < 0.2:
        pen.shape(rounded(path("7,0 12,6 9,18 1,21 7,16 9,7 5,1")) + np.array([0, guard]), gold)
    cross = symmetric(path(pick(rng, _GUARDS))) * (rng.uniform(0.65, 1.1), rng.uniform(0.9, 1.4))
    if rng.random() < 0.25:
        cross[:, 1] += np.sign(cross[:, 0]) * cross[:, 0] ** 2 / 30
    pen.shape(cross + np.array([0, guard]), gold)
    if rng.random() < 0.5:
        for x in (cross[:, 0].min(), 0, cross[:, 0].max()):
            pen.oval(x, guard, 2.1, 2.1, gold if x else inks.any(rng, "ry"))
    return trimmed(pen.sprite)


def club(rng: Generator, inks: Palette, wood: Ink) -> Sprite:
    pen = Pen(40, 102, 2.1)
    y = np.array([1, 5, 14, 27, 40, 54, 68, 82, 96, 100.0])
    thick, thin = rng.uniform(6.5, 11), rng.uniform(2, 4.2)
    half = thin + (thick - thin) * (1 - y / 100) ** rng.uniform(0.8, 1.9) + rng.normal(0, 0.45, 10)
    half[0] *= rng.uniform(0.4, 0.9)
    spine = np.sin(y / rng.uniform(14, 35) + rng.uniform(0, 6)) * rng.uniform(0, 2.5)

    def strip(left: float, right: float) -> np.ndarray:
        sides = [np.stack([spine + half * share, y], axis=1) for share in (left, right)]
        return rounded(np.concatenate([sides[0], sides[1][::-1]]))

    leafy, stub, cut = rng.random() < 0.35, rng.uniform(1.5, 5), inks.any(rng, "yyyrf")
    for row in range(2, 8):
        side = (-1) ** row
        x = spine[row] + side * half[row]
        if leafy and rng.random() < 0.5:
            leaf = path("-1,2 5,-1 8,-7 8,-14 2,-9 1,-3") * (side, 1) + (x, y[row])
            pen.shape(rounded(leaf), inks["g"])
        elif rng.random() < 0.75:
            pen.limb((x - side * 2, y[row] + 3), (x + side * stub, y[row] - stub), (2.6, 1.6), wood)
            pen.oval(x + side * stub, y[row] - stub, 1.5, 1.5, cut)
    pen.shape(strip(-1, 1), wood)
    pen.shape(strip(0.4, 0.85), mix(wood, BLACK, rng.uniform(0.1, 0.45)), outlined=False)
    if rng.random() < 0.65:
        light = pick(rng, (inks["y"], mix(wood, inks["w"], 0.4), inks.any(rng, "rgy")))
        pen.shape(strip(rng.uniform(-0.75, -0.3), -0.15) * (1, 0.88) + (0, 5), light, outlined=False)
    for row in rng.integers(1, 7, rng.integers(4)):
        pen.oval(spine[row] + rng.uniform(-0.5, 0.5) * half[row], y[row] + 3, 1.6, 2.2, cut)
    pen.oval(spine[-1], 98.5, half[-1] * 0.9, 1.6, cut)
    return trimmed(pen.sprite)


def symbols(suit: str, rng: Generator, inks: Palette) -> list[Sprite]:
    """A suit's symbol. Clubs come in several colours, which alternate on a card."""
    if suit == "b":
        woods = pick(rng, ("gr", "gry", "rgy", "gr", "g", "gy", "gn", "n", "ngr", "og", "rg"))
        return [club(rng, inks, inks[wood]) for wood in woods]
    return [{"o": coin, "c": cup, "e": sword}[suit](rng, inks)]


def flower(rng: Generator, inks: Palette) -> Sprite:
    pen = Pen(40, 60, 1.5)
    pen.lines(path("0,20"), path("0,58"), inks["g"], 2)
    for side in (-1, 1):
        pen.shape(rounded(path("0,54 14,48 19,32 4,40") * (side, 1)), inks["g"])
    pen.shape(rounded(star(6, 19, 6)) + np.array([0, 18]), inks.any(rng, "rrybp"))
    pen.oval(0, 18, 4, 4, inks["y"])
    return pen.sprite


def ribbon(rng: Generator, inks: Palette) -> Sprite:
    pen = Pen(100, 36, 1.8)
    for side in (-1, 1):
        pen.shape(path("32,14 48,18 43,24 48,33 30,27") * (side, 1), inks.any(rng, "rgb"))
    pen.shape(symmetric(path("0,2 20,4 39,11 36,25 18,18 0,16")), inks.any(rng, "rrybw"))
    strokes = np.stack([x := np.linspace(-28, 28, 13), 6 + x**2 / 180], axis=1)
    pen.lines(strokes, strokes + rng.normal((0, 6), 1, (13, 2)))
    return pen.sprite
