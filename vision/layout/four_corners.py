"""Packs with an index in every corner, where a left index must be told from a right one.

A covered card shows the two indices of one edge. With the next card's edge close beside it, the reader often
takes a right index for a left one, which would make two cards of them.
"""

from dataclasses import replace
from itertools import combinations

import numpy as np

from vision.layout.found_piece import FoundPiece
from vision.marks.crops import Floats, alignment
from vision.marks.mark import Mark

_IN_ITS_CORNER = 0.4
"""How far an index may lie from where the other one puts it, in half diagonals."""
_PARALLEL = 0.9
_OUT_OF_LINE = 4
"""How much more a card's distance counts across a row than along it."""


def _agree(one: Mark, other: Mark) -> bool:
    return bool(one.chances @ other.chances > 0.3)


def _is_settled(card: FoundPiece) -> bool:
    """An index on the wrong side can lie just right for another card's far corner."""
    return len(card.marks) > 2 or (len(card.marks) == 2 and _agree(*card.marks))


def _heading(card: FoundPiece, edge: Floats) -> Floats:
    """The way that a row of covered cards runs at `edge`, going by another of its cards."""
    return card.centre - (np.mean([mark.at for mark in card.marks], 0) if len(card.marks) == 2 else edge)


def _is_right_edge(upright: Mark, inverted: Mark, guides: list[FoundPiece]) -> bool:
    """A covered card lies from its edge towards the top card of its row."""
    edge, to_frame = (upright.at + inverted.at) / 2, np.linalg.inv(upright.pose[:, :2])

    def distance(card: FoundPiece) -> float:
        middle = np.mean([mark.at for mark in card.marks], 0)
        return float(abs(to_frame @ (middle - edge)) @ (1, _OUT_OF_LINE))

    return bool((to_frame @ _heading(min(guides, key=distance), edge))[0] < 0)


def mend_sides(cards: list[FoundPiece], reach: Floats) -> dict[Mark, Mark]:
    """Lone indices that are neighbouring corners of one card, each put on its true side.

    `reach` runs from an index to its card's centre, in units.
    """
    # Some two-corner packs mark all four corners of their jokers.
    if not any(len(card.marks) > 2 and card.chances[0] < 0.5 for card in cards):
        return {}
    guides, mended = [card for card in cards if _is_settled(card)], dict[Mark, Mark]()
    lone = [mark for card in cards if card not in guides for mark in card.marks if mark.presence > 0.5]
    for one, other in combinations(lone, 2):
        turn = alignment(one.pose, other.pose)
        if not _agree(one, other) or abs(turn) < _PARALLEL or {one, other} & mended.keys():
            continue
        axes = (one.pose[:, :2] + other.pose[:, :2] * np.sign(turn)) / 2
        offset = np.linalg.solve(axes, other.at - one.at)
        corner = 2 * reach * ((np.sign(offset[0]), 0) if turn > 0 else (0, 1))
        if np.linalg.norm(offset - corner) < _IN_ITS_CORNER * np.linalg.norm(reach):
            on_right = bool(offset[0] < 0) if turn > 0 else _is_right_edge(one, other, guides)
            mended |= {one: replace(one, on_right=on_right), other: replace(other, on_right=not on_right)}
    return mended
