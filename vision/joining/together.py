"""Several views of one unchanged table, as one reading."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal

import numpy as np

from scorer import CLASSIC, RuleSet
from vision.belief.places import with_evidence
from vision.joining.aligned_view import AlignedView
from vision.joining.alignment import FEWEST_SHARED, Pairs, alignments, nearest_pairs
from vision.joining.geometry import PieceGeometry, Shape, shape_of
from vision.joining.merging import merged
from vision.joining.view import View
from vision.reading import Reading

Why = Literal["changed", "other_table", "unclear"]

_ON_THE_SPOT, _NUDGED, _ON_TOP = np.array([0.45, 0.7]), 0.6, np.array([0.8, 1.0])
"""In units: a piece that is read differently, one that is read the same, and no room for two."""
_BEYOND_DOUBT = 0.99
_PLAINLY_A_TABLE = 12
"""With this many clear pieces, a view that cannot be placed is of another table."""
_FURTHEST = 3
"""In sizes of the first photo. What lies further is about on its horizon, and has no place in it."""


@dataclass(frozen=True)
class LeftOut:
    view: int
    why: Why
    """"unclear" is a view that shares too few readable pieces with the others, or fits in two places."""


@dataclass(frozen=True)
class Joined:
    reading: Reading
    """In the pixels of the first view that was not left out. Other views' pieces may lie outside them."""
    left_out: tuple[LeftOut, ...] = ()


def together(views: Sequence[View | Reading], rules: RuleSet = CLASSIC) -> Joined:
    """A view that does not show the first one's table as it lay then is left out, never blended in.

    The first is left out itself if it fits none of the others, and those fit each other.
    """
    joined = _joined_to_first(views, rules)
    if len(views) > 2 and [each.why == "changed" for each in joined.left_out] == [False] * len(views[1:]):
        rest = together(views[1:], rules)
        if len(rest.left_out) < len(views) - 2:
            others = (replace(each, view=each.view + 1) for each in rest.left_out)
            return Joined(rest.reading, (LeftOut(0, joined.left_out[0].why), *others))
    return joined


def rows_out_of_frame(reading: Reading, other: Reading, rules: RuleSet) -> list[tuple[int, ...]]:
    """Those that lie where the `other` photo does not look, if enough pieces lie as they lay to tell."""
    ours, theirs = (PieceGeometry.of(each.pieces, shape_of(rules)) for each in (reading, other))
    places = [ours.mapped(best.homography).at for best in alignments(ours, theirs)[:1]]
    outside = [np.atleast_1d(((at < 0) | (at > other.size)).any(1)) for at in places]
    return [meld for own in outside for meld in reading.melds if own[list(meld)].all()]


def _joined_to_first(views: Sequence[View | Reading], rules: RuleSet) -> Joined:
    shape = shape_of(rules)
    first, *others = (_aligned(view, shape) for view in views)
    first.tracks.update({index: index for index in range(len(first.spots))})
    joined, table, waiting = [first], first.spots, dict(enumerate(others, 1))
    refused: dict[int, Why] = {}
    # A view that shares nothing with the first may share enough with one that comes after it.
    while len(refused) < len(waiting):
        number = next(number for number in waiting if number not in refused)
        placed = _placed(waiting[number], table, joined)
        if isinstance(placed, str):
            refused[number] = placed
            continue
        del waiting[number]
        joined.append(placed)
        table += placed.spots.only([i for i, t in placed.tracks.items() if t >= len(table)]).mapped(
            placed.to_first
        )
        refused = {number: why for number, why in refused.items() if why == "changed"}
    left_out = tuple(LeftOut(*each) for each in sorted(refused.items()))
    if len(joined) > 1:
        return Joined(merged(joined, table, rules), left_out)
    return Joined(views[0] if isinstance(views[0], Reading) else views[0].reading, left_out)


def _aligned(view: View | Reading, shape: Shape) -> AlignedView:
    view = view if isinstance(view, View) else View(view)
    reading = _with_outlines(with_evidence(view.reading), shape)
    return AlignedView(reading, view.thumbnail, PieceGeometry.of(reading.pieces, shape), np.eye(3))


def _with_outlines(reading: Reading, shape: Shape) -> Reading:
    """A piece that a player tapped in has none, so it gets the next place along its row."""
    pieces = list(reading.pieces)
    for meld in reading.melds:
        known = [place for place, index in enumerate(meld) if len(set(pieces[index].outline)) > 1]
        row = PieceGeometry.of([pieces[meld[place]] for place in known], shape)
        for place in set(range(len(meld))) - set(known) if known else ():
            step = (row.at[-1] - row.at[0]) / (known[-1] - known[0]) if known[1:] else row.axes[0, :, 0]
            nearest = int(np.abs(np.array(known) - place).argmin())
            at = row.at[[nearest]] + step * (place - known[nearest])
            pieces[meld[place]] = PieceGeometry([pieces[meld[place]]], shape, at, row.axes[[nearest]]).seen(0)
    return replace(reading, pieces=tuple(pieces))


def _placed(view: AlignedView, table: PieceGeometry, joined: list[AlignedView]) -> AlignedView | Why:
    """The view with its map and its tracks. Pieces that are new to the table get the next numbers."""
    best, *rivals = [*alignments(view.spots, table), None]
    clear = min(sum(not seen.doubtful for seen in spots.pieces) for spots in (view.spots, table))
    if not best:
        return "other_table" if clear >= _PLAINLY_A_TABLE else "unclear"
    view = replace(view, to_first=best.homography)
    mapped = view.spots.mapped(view.to_first)
    view.tracks.update(_same_pieces(mapped, table))
    # A rack stands in a plane of its own, and the table's map puts its pieces in the wrong place.
    racks = (meld for meld in view.reading.melds_in("rack") if 2 * len(best.pairs.keys() & meld) < len(meld))
    astray = {index for meld in racks for index in meld}
    astray |= set(np.flatnonzero(np.abs(mapped.at).max(1) > _FURTHEST * max(joined[0].reading.size)).tolist())
    for index in astray:
        view.tracks.pop(index, None)
    new = [index for index in range(len(mapped)) if index not in view.tracks and index not in astray]
    if _is_mostly_unmatched(view, joined[0], table, best.pairs):
        return "other_table"
    if any(_has_changed(view, other, table, new) for other in joined):
        return (
            "changed"
            if len(best.pairs) > max(FEWEST_SHARED, clear / 4) or clear < _PLAINLY_A_TABLE
            else "other_table"
        )
    if rivals[0] and len(rivals[0].pairs) >= len(best.pairs):
        return "unclear"
    view.tracks.update({index: track for track, index in enumerate(new, len(table))})
    return view


def _is_mostly_unmatched(view: AlignedView, first: AlignedView, table: PieceGeometry, pairs: Pairs) -> bool:
    """Any two tables share a few pieces. Where both views look, most of the clear ones must be the same."""
    ours, theirs = view.spots.mapped(view.to_first), table.mapped(view.from_first)
    unmatched = (
        sum(
            n not in matched and not seen.doubtful and seen.place == "table" and other.shows(spots.only([n]))
            for n, seen in enumerate(spots.pieces)
        )
        for spots, other, matched in ((ours, first, set(pairs)), (theirs, view, set(pairs.values())))
    )
    return sum(unmatched) > 2 * len(pairs)


def _same_pieces(mapped: PieceGeometry, table: PieceGeometry) -> dict[int, int]:
    offsets, alike = table.offsets(mapped.at).transpose(1, 0, 2), mapped.alike(table)
    apart = np.linalg.norm(offsets, axis=2)
    may_be = (np.abs(offsets) < _ON_THE_SPOT).all(2) | (alike & (apart < _NUDGED))
    costs = np.where(alike & (apart < table.shape.other_corner), 2 + apart, np.inf)
    return nearest_pairs(np.where(may_be, apart + 0.3 * ~alike, costs), np.inf)


def _has_changed(view: AlignedView, other: AlignedView, table: PieceGeometry, new: list[int]) -> bool:
    """Whether the two views cannot both be right. What one misreading would explain is left to doubt."""

    def firm(aligned: AlignedView, index: int) -> bool:
        seen = aligned.reading.pieces[index]
        return seen.confidence >= _BEYOND_DOUBT and not seen.doubtful and seen.place == "table"

    theirs = {track: index for index, track in other.tracks.items() if firm(other, index)}
    shared = [(index, theirs[track]) for index, track in view.tracks.items() if track in theirs]
    read = [(view.reading.pieces[a].piece, other.reading.pieces[b].piece) for a, b in shared if firm(view, a)]
    swapped = sum((a.rank != b.rank) * (1 + (a.suit != b.suit)) for a, b in read)

    come = [i for i in range(len(view.spots)) if firm(view, i) and (i in new or i in view.tracks)]
    come = [index for index in come if view.tracks.get(index) not in other.tracks.values()]
    gone = [index for track, index in theirs.items() if track not in view.tracks.values()]
    absences = [(view.reading.pieces[i].piece, other.absence(view, i)) for i in come]
    absences += [(other.reading.pieces[i].piece, view.absence(other, i)) for i in gone]
    left, arrived = (
        Counter(piece for piece, absence in part if absence == "unexplained")
        for part in (absences[len(come) :], absences[: len(come)])
    )
    places = view.in_first(view.spots.at[[index for index in come if index in new]])
    on_top = (np.abs(table.only(list(theirs)).offsets(places)) < _ON_TOP).all(2).any()
    return bool(on_top) or any(a == "bare" for _, a in absences) or swapped + (left & arrived).total() > 1
