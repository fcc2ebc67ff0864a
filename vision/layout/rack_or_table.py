"""Table or rack: rows that lie close together are judged together."""

import numpy as np

from vision.layout.bodies import Body, alignment

_ODDS_LIMIT = 5.0
_NEIGHBOURS_SAY = 0.35
_LARGER_ON_A_TABLE = 0.25
"""How much larger, as a logarithm, perspective alone makes the nearest row than the next."""


def _nearness_odds(rows: list[list[int]], bodies: list[Body]) -> list[float]:
    """Cards that are much larger than all the others are held up to the camera."""
    sizes = np.log([np.median([bodies[index].marks[0].unit for index in row]) for row in rows])
    if len(rows) < 2:
        return [0.0] * len(rows)
    lead = sizes - np.sort(sizes)[-2]
    return np.clip(25 * (lead - _LARGER_ON_A_TABLE), 0, 2 * _ODDS_LIMIT).tolist()


def rack_odds(rows: list[list[int]], bodies: list[Body], cards: bool) -> list[float]:
    """For each row, the log odds that it stands on a rack or is held in a hand."""
    own = np.clip(
        [np.mean([mark.rack_odds for mark in body.marks]) for body in bodies], -_ODDS_LIMIT, _ODDS_LIMIT
    )
    centres = np.array([body.centre for body in bodies])
    odds = []
    for row in rows:
        weights = np.zeros(len(bodies))
        for index in row:
            across, down = np.abs(bodies[index].measure((centres - centres[index]).T))
            for other in np.flatnonzero((across < 3.2) & (down < 1.3)):
                if abs(alignment(bodies[index].axes, bodies[other].axes)) > 0.97:
                    weights[other] = _NEIGHBOURS_SAY
        weights[row] = 1
        odds.append(float(weights @ own / weights.sum()))
    return np.add(odds, _nearness_odds(rows, bodies)).tolist() if cards else odds
