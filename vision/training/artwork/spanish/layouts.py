"""Where the symbols lie on the number cards. Positions are shares of the picture's width and height."""

from typing import NamedTuple

from numpy.random import Generator

from vision.training.artwork.paint import pick


class Pip(NamedTuple):
    x: float
    y: float
    width: float
    height: float
    """The room that the symbol has, before it is turned."""
    degrees: float = 0


def layout(suit: str, rank: int, rng: Generator) -> list[Pip]:
    return _round_pips(rank, rng) if suit in "oc" else _long_pips(rank, rng, suit == "e")


def _round_pips(rank: int, rng: Generator) -> list[Pip]:
    if rank == 1:
        return [Pip(0.5, 0.5, 0.85, 0.85)]
    if rank == 2:
        return [Pip(0.5, y, 0.58, 0.4) for y in (0.24, 0.76)]
    if rank == 3:
        columns = pick(
            rng, ((0.28, 0.72, 0.28), (0.72, 0.28, 0.72), (0.27, 0.5, 0.73), (0.73, 0.5, 0.27), (0.5,) * 3)
        )
        return [Pip(x, y, 0.48, 0.31) for x, y in zip(columns, (0.18, 0.5, 0.82), strict=True)]
    choices: dict[int, list[tuple[int, list[float]]]] = {
        4: [(2, [])],
        5: [(2, [0.5])],
        6: [(3, [])],
        7: [(3, [0.32]), (3, [0.32]), (3, [0.5])],
        8: [(4, []), (3, [0.32, 0.68])],
        9: [(4, [0.5]), (4, [0.25]), (3, [0.15, 0.5, 0.85])],
    }
    rows, middles = pick(rng, choices[rank])
    width, height = (0.42, 0.3) if rank < 7 else (0.32, 0.23)
    top, side = {2: 0.19, 3: 0.15, 4: 0.12}[rows], 0.23 if rank < 7 else 0.18
    places = [(x, top + (1 - 2 * top) * row / (rows - 1)) for row in range(rows) for x in (side, 1 - side)]
    return [Pip(x, y, width, height) for x, y in places + [(0.5, y) for y in middles]]


def _long_pips(rank: int, rng: Generator, swords: bool) -> list[Pip]:
    turn = pick(rng, (0, 0, 180))
    if rank == 1:
        return [Pip(0.5, 0.5, 0.55, 0.96, pick(rng, (0, 0, -20, 15)) + turn * (rng.random() < 0.4))]
    if rank < 4:
        offsets = (-1, 1, 0)[:rank]
        if rng.random() < (0.75 if rank == 3 and not swords else 0.2):
            slant = rng.uniform(16, 25)
            return [Pip(0.5, 0.5, 0.3, 0.94, turn + slant * offset) for offset in offsets]
        odd = pick(rng, (0, 180))
        spread = 0.21 if rank == 2 else 0.3
        return [
            Pip(0.5 + spread * offset, 0.5, 0.33, 0.92, turn + odd * (offset == 3 - rank))
            for offset in offsets
        ]
    across, lying = rank // 2, rank % 2 == 1 and rng.random() < 0.7
    upright = rank % 2 == 1 and not lying
    slant = pick(rng, (0, 0, 25, -25)) if across == 2 else 0
    side = {2: 0.24, 3: 0.17, 4: 0.13}[across]
    length, top = (0.41, 0.21) if lying else (0.47, 0.245)
    lower, alternate = pick(rng, (180, 180, 0)), 180 * (across > 2 and rng.random() < 0.2)
    pips = []
    for y, flip, lean in ((top, 0, slant), (1 - top, lower, -slant)):
        for column in range(across):
            x = side + (1 - 2 * side) * column / (across - 1)
            degrees = turn + flip + alternate * column + lean * (2 * column - 1)
            pips.append(Pip(x, y, 0.9 / max(across, 3), length, degrees))
    if lying or upright:
        pips.append(Pip(0.5, 0.5, 0.23, 0.46, turn + 90 * (lying or across == 3)))
    return pips
