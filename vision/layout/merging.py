"""From marks to physical pieces: a tile has one mark, and a card shows up to four."""

from itertools import combinations

import numpy as np

from vision.boxes import Box
from vision.layout.found_piece import FoundPiece
from vision.layout.four_corners import mend_sides
from vision.marks.crops import Floats, alignment, offsets
from vision.marks.mark import Mark

_INDEX_MARGIN = np.array([0.38, 0.68])
"""From an index's centre to the card's edges, in units."""
_TILE_SIZE = np.array([1.0, 1.4])
_MAYBE_SAME_CARD, _SAME_CARD, _SURELY_SAME_CARD = 1.0, 0.55, 0.22
"""How far apart two indices may put their card's centre, in half diagonals."""
_SAME_SIZE = 0.12
_SAME_INDEX = 0.42
"""In units: nearer than this, two like indices would be printed over each other."""
_JOKERS_WORD = 1.5
"""In units: how far it runs down the card's edge."""
_UNMISTAKABLE = 0.99
_SQUARE_TO = np.cos(np.radians(32))


def _tiles(marks: list[Mark]) -> list[FoundPiece]:
    drop = float(np.median([mark.reach[1] for mark in marks]))
    kept: list[FoundPiece] = []
    for mark in sorted(marks, key=lambda mark: -mark.presence):
        tile = FoundPiece((mark,), mark.at + mark.pose[:, 1] * drop, mark.pose[:, :2] * _TILE_SIZE)
        near = (other for other in kept if abs(other.marks[0].at - mark.at).max() < other.marks[0].unit)
        # A weak second mark on a tile's own face is its maker's.
        if mark.presence > _UNMISTAKABLE or not any(
            (abs(other.measure(mark.at - other.centre)) < 0.4).all() for other in near
        ):
            kept.append(tile)
    return kept


class _Cards:
    """Indices vote for their card's centre. Like labels never merge indices that lie wrong for one card."""

    def __init__(self, marks: list[Mark], reaches: Floats, slack: float = _SAME_CARD) -> None:
        self._marks, self._reaches, self._slack = marks, reaches, slack
        sides = np.array([(-1 if mark.on_right else 1, 1) for mark in marks])
        self._to_centre = np.einsum("nij,nj->ni", [mark.pose[:, :2] for mark in marks], self._reaches * sides)
        self._centres = np.array([mark.at for mark in marks]) + self._to_centre

    def _corner(self, first: int, second: int) -> tuple[bool, bool]:
        """Which corner the second index holds, seen from the first."""
        one, other = self._marks[first], self._marks[second]
        return alignment(one.pose, other.pose) < 0, one.on_right != other.on_right

    def _pairs(self) -> list[tuple[float, int, int]]:
        lengths = np.linalg.norm(self._to_centre, axis=1)
        apart = np.linalg.norm(self._centres[:, None] - self._centres, axis=2) / (
            (lengths[:, None] + lengths) / 2
        )
        pairs = []
        for first, second in zip(*np.nonzero(np.triu(apart < self._slack, 1)), strict=True):
            one, other = self._marks[first], self._marks[second]
            if abs(alignment(one.pose, other.pose)) < _SQUARE_TO or not any(self._corner(first, second)):
                continue
            agreement = float(one.chances @ other.chances)
            if agreement > 0.004 or apart[first, second] < _SURELY_SAME_CARD:
                support = agreement * one.presence * other.presence
                pairs.append(((apart[first, second] / 0.22) ** 2 - np.log(support + 1e-6), first, second))
        return sorted(pairs)

    def _fits(self, card: list[int]) -> bool:
        corners = [self._corner(card[0], index) for index in card]
        agreed = (self._marks[a].chances @ self._marks[b].chances > 1e-4 for a, b in combinations(card, 2))
        return len(set(corners)) == len(corners) and (len(card) == 2 or all(agreed))

    def pieces(self) -> list[FoundPiece]:
        cards = {index: [index] for index in range(len(self._marks))}
        for _, first, second in self._pairs():
            if cards[first] is not cards[second] and self._fits(merged := cards[first] + cards[second]):
                cards.update(dict.fromkeys(merged, merged))
        return [self._card(card) for index, card in cards.items() if index == card[0]]

    def _card(self, card: list[int]) -> FoundPiece:
        card = sorted(
            card,
            key=lambda i: (self._marks[i].on_right, -self._marks[i].presence * self._marks[i].chances.max()),
        )
        first = self._marks[card[0]].pose
        sizes = [self._marks[i].pose[:, :2] * 2 * (self._reaches[i] + _INDEX_MARGIN) for i in card]
        axes = np.mean([size * np.sign(alignment(first, size)) for size in sizes], axis=0)
        return FoundPiece(tuple(self._marks[i] for i in card), self._centres[card].mean(0), axes)


def _once_each(marks: list[Mark]) -> list[Mark]:
    """Without the indices that were found a second time, a little aside."""
    kept: list[Mark] = []
    for mark in sorted(marks, key=lambda mark: -mark.presence):
        if not any(mark.chances @ other.chances > 0.5 and _lies_on(mark, other) for other in kept):
            kept.append(mark)
    return kept


def _lies_on(mark: Mark, index: Mark) -> bool:
    across, down = offsets(index.pose[None], mark.at[None]).ravel()
    length = _JOKERS_WORD if index.is_joker and mark.presence < _UNMISTAKABLE else _SAME_INDEX
    return bool(abs(across) < _SAME_INDEX and -_SAME_INDEX < down < length)


def _is_last_corner(mark: Mark, card: FoundPiece) -> bool:
    """Three corners fix the fourth, whichever side the reader took it for."""
    if len(card.marks) != 3 or mark.chances @ card.chances < 0.5:
        return False
    places = np.array([own.at for own in card.marks])
    opposite = min(places, key=lambda place: np.linalg.norm(places - place, axis=1).sum())
    return bool(np.linalg.norm(places.sum(0) - 2 * opposite - mark.at) < 0.4 * mark.unit)


def _measured_reach(cards: list[FoundPiece]) -> Floats | None:
    """From an index to its card's centre, if most cards with opposite corners, and at least two, agree."""
    reaches = [
        abs(np.linalg.solve(one.pose[:, :2], other.at - one.at)) / 2
        for card in cards
        for one, other in combinations(card.marks, 2)
        if one.on_right == other.on_right and one.is_clear and other.is_clear
    ]
    if len(reaches) < 2:
        return None
    usual = np.median(reaches, axis=0)
    alike = np.linalg.norm(reaches - usual, axis=1) < _SAME_SIZE * np.linalg.norm(usual)
    return usual if alike.sum() > max(1, len(alike) / 2) else None


def _cards(marks: list[Mark]) -> list[FoundPiece]:
    """The cards of one photo are alike, and those that show opposite corners tell their true size."""
    guessed = np.maximum([mark.reach for mark in marks], 0.3)
    usual = np.median(guessed, axis=0)
    reaches = (np.clip(guessed, usual / 1.5, usual * 1.5) + usual) / 2
    for slack in (_SAME_CARD, _MAYBE_SAME_CARD):
        if (measured := _measured_reach(_Cards(marks, reaches, slack).pieces())) is not None:
            reaches *= measured / usual
            break
    cards = _Cards(marks, reaches).pieces()
    if mended := mend_sides(cards, np.median(reaches, axis=0)):
        cards = _Cards([mended.get(mark, mark) for mark in marks], reaches).pieces()
    return [
        card
        for card in cards
        if len(card.marks) > 1 or not any(_is_last_corner(card.marks[0], other) for other in cards)
    ]


def pieces_of(marks: list[Mark], box: Box) -> list[FoundPiece]:
    if not marks:
        return []
    return _tiles(marks) if box.marks_per_piece == 1 else _cards(_once_each(marks))
