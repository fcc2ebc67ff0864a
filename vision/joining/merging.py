"""One reading out of views whose pieces have been matched: its pieces, then its rows, then its cautions."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import combinations

import numpy as np

from scorer import RuleSet
from vision.belief.photo import likeliest_rows
from vision.belief.summary import settled
from vision.joining.aligned_view import POOR_PHOTO, AlignedView
from vision.joining.geometry import PieceGeometry, point
from vision.joining.links import Neighbours, chained, links_of, row_numbers, with_rows
from vision.joining.pooling import evidence_of, from_one_place, pooled, view_weight, with_own
from vision.marks.calibration import chance_of
from vision.reading import Caution, Point, Reading, SeenPiece, region_of

_AGAINST = {"unseen": 0.0, "unexplained": 2.5, "bare": 8.0}
"""Log odds against a piece, from a view that read none there."""
_NEXT_IN_ROW, _TOUCHING = np.array([1.45, 0.45]), 1.25
"""In widths."""
_AS_GOOD = 0.7
_LEAST_CHANCE = 0.003


def merged(views: Sequence[AlignedView], table: PieceGeometry, rules: RuleSet) -> Reading:
    return _ViewMerger(views, table, rules).reading()


class _ViewMerger:
    """A track is a piece of the joined table, numbered as in `table`."""

    def __init__(self, views: Sequence[AlignedView], table: PieceGeometry, rules: RuleSet) -> None:
        self._views, self._table, self._rules, self._size = views, table, rules, views[0].reading.size
        self._seen_by: list[dict[AlignedView, int]] = [{} for _ in range(len(table))]
        for view in views:
            for index, track in view.tracks.items():
                self._seen_by[track][view] = index
        self._odds = self._link_odds()
        links = sorted((link for link, odds in self._odds.items() if odds > 0), key=lambda k: -self._odds[k])
        self._melds = chained(len(table), links)
        self._row_of = row_numbers(self._melds)

    def reading(self) -> Reading:
        pieces = [self._piece(track) for track in range(len(self._table))]
        pieces = [
            replace(seen, place=pieces[self._melds[self._row_of[n]][0]].place)
            for n, seen in enumerate(pieces)
        ]
        linked = tuple(
            with_own(seen, links=self._links_of(track, pieces)) for track, seen in enumerate(pieces)
        )
        cautions = [caution for view in self._views for caution in self._still_open(view)]
        distinct = {replace(caution, at=None): caution for caution in reversed(cautions)}
        whole = Reading(self._size, linked, self._melds, tuple(reversed(distinct.values())))
        return settled(with_rows(whole, likeliest_rows(whole, self._rules)), self._rules)

    def _piece(self, track: int) -> SeenPiece:
        seen_by, spot, against = self._seen_by[track], self._table.only([track]), [0.0]
        observations = {view: view.observation(index) for view, index in seen_by.items()}
        best = max(seen_by, key=lambda view: observations[view].sharpness)
        for view in self._views:
            if view not in seen_by and spot.pieces[0].place == "table":
                weight = view_weight(
                    view.sharpness(spot.mapped(view.from_first)), observations[best].sharpness
                )
                against.append(weight * _AGAINST[view.absence(best, seen_by[best])])
        piece = pooled(list(observations.values()), max(against), len(self._rules.faces) + 1)
        return piece if self._views[0] in seen_by else replace(spot, pieces=[piece]).seen(0)

    def _link_odds(self) -> dict[Neighbours, float]:
        """Each view that shows both pieces adds its say. A row that a player has fixed stays as it is."""
        rows = [
            [view.tracks[index] for index in meld if index in view.tracks]
            for view in self._views
            for meld in view.reading.melds
        ]
        # Neighbours in one view are none if another read a piece between them.
        parted = {frozenset((a, b)) for row in rows for n, a in enumerate(row) for b in row[n + 2 :]}
        odds: dict[Neighbours, float] = {}
        for key, link in {frozenset(link): link for link in (*self._near(), *links_of(rows)[::-1])}.items():
            one, other = (self._seen_by[track] for track in link)
            says = [view.link_odds(one[view], other[view]) for view in one if view in other]
            is_fixed = any(map(self._is_fixed, link)) and self._views[0] in one.keys() & other.keys()
            if key not in parted:
                odds[link] = says[0] if is_fixed else sum(says)
        return odds if self._table.shape.other_corner else odds | self._never_seen_together()

    def _near(self) -> Iterator[Neighbours]:
        for view in self._views:
            track_at = {(seen.x, seen.y): view.tracks.get(n) for n, seen in enumerate(view.reading.pieces)}
            for index, track in view.tracks.items():
                others = (track_at.get(at) for at, _ in evidence_of(view.reading.pieces[index]).links)
                yield from ((track, other) for other in others if other is not None)

    def _is_fixed(self, track: int) -> bool:
        first = self._views[0]
        return first in self._seen_by[track] and first.reading.pieces[track].is_fixed_in_row

    def _links_of(self, track: int, pieces: Sequence[SeenPiece]) -> tuple[tuple[Point, float], ...]:
        others = ((pieces[sum(link) - track], odds) for link, odds in self._odds.items() if track in link)
        chances = (((seen.x, seen.y), chance_of(odds)) for seen, odds in others)
        bounded = ((at, min(max(p, _LEAST_CHANCE), 1 - _LEAST_CHANCE)) for at, p in chances)
        return () if self._is_fixed(track) else tuple(bounded)

    def _never_seen_together(self) -> dict[Neighbours, float]:
        offsets = self._table.offsets(self._table.at)
        beside = np.max(np.abs(offsets) / _NEXT_IN_ROW, axis=2) < 1
        return {
            (a, b) if offsets[a, b, 0] > 0 else (b, a): 3 if abs(offsets[a, b, 0]) < _TOUCHING else 0.5
            for a, b in combinations(range(len(offsets)), 2)
            if (beside[a, b] or beside[b, a]) and self._seen_by[a].keys().isdisjoint(self._seen_by[b])
        }

    def _still_open(self, view: AlignedView) -> Iterator[Caution]:
        """The view's cautions, less those that another view settles."""
        for caution in view.reading.cautions:
            if caution.code in POOR_PHOTO and not caution.at:
                yield from self._of_poor_photo(caution)
            elif caution.hides:
                yield from self._of_a_place(view, caution)

    def _of_poor_photo(self, caution: Caution) -> list[Caution]:
        good = {view for view in self._views if all(c.code not in POOR_PHOTO for c in view.reading.cautions)}
        rows = [
            n for n, meld in enumerate(self._melds) if any(good.isdisjoint(self._seen_by[t]) for t in meld)
        ]
        return [caution] if len(rows) == len(self._melds) else [replace(caution, meld=row) for row in rows]

    def _of_a_place(self, view: AlignedView, caution: Caution) -> list[Caution]:
        own = range(len(view.spots)) if caution.meld is None else view.reading.melds[caution.meld]
        tracks = [track for track, seen_by in enumerate(self._seen_by) if seen_by.get(view) in own]
        if not tracks or (not caution.at and caution.meld is None):
            return [caution] if caution.meld is None else []
        at = view.in_first(np.array(caution.at, float)) if caution.at else self._table.at[tracks[0]]
        apart = self._table.distances(at[None])[:, 0]
        nearest = min(tracks, key=lambda track: apart[track])
        filled = any(view not in self._seen_by[track] for track in np.flatnonzero(apart < 0.7))
        if filled:
            return []
        spot = replace(self._table.only([nearest]), at=at[None])
        if any(self._settles(other, view, spot, caution) for other in self._seen_by[nearest]):
            return []
        row = None if caution.meld is None else self._row_of[nearest]
        return [replace(caution, region=region_of(point(at), self._size), at=point(at), meld=row)]

    @staticmethod
    def _settles(other: AlignedView, view: AlignedView, spot: PieceGeometry, caution: Caution) -> bool:
        """Whether the `other` view had as good a look at the spot from elsewhere, and found nothing amiss."""
        theirs, ours = spot.mapped(other.from_first), spot.mapped(view.from_first)
        if other is view or other.is_poor or not other.shows(theirs):
            return False
        if any(c.code == caution.code or not c.mild for c in other.cautions_at(theirs)):
            return False
        if caution.code == "cut_off":
            return True
        as_good = view_weight(other.sharpness(theirs), view.sharpness(ours)) > _AS_GOOD
        return as_good and not from_one_place(theirs.axes[0], ours.axes[0])
