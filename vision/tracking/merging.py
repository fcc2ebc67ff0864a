"""One reading out of views whose pieces have been matched: its pieces, then its rows, then its cautions."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import combinations

import numpy as np

from scorer import RuleSet
from vision.reading import OF_ROWS, Caution, CautionCode, Place, Reading, SeenPiece, region_of
from vision.tracking.pooling import from_one_place, pooled, say
from vision.tracking.rows import Neighbours, chained, links_of, row_numbers
from vision.tracking.spots import Array, Spots, point
from vision.tracking.witness import POOR_PHOTO, Witness

_AGAINST = {"unseen": 0.0, "unexplained": 2.5, "bare": 8.0}
"""Log odds against a piece, from a view that read none there."""
_FAINT_FROM = -2.5
_NEXT_IN_ROW, _TOUCHING = np.array([1.45, 0.45]), 1.25
"""In widths."""
_HESITANT, _AGREED, _AS_GOOD = 0.3, 0.3, 0.7
_OF_PLACES = ("unclear_place", "left_out")


def merged(views: Sequence[Witness], table: Spots, rules: RuleSet) -> Reading:
    return _ViewMerger(views, table).reading(rules)


class _ViewMerger:
    """A track is a piece of the joined table, numbered as in `table`."""

    def __init__(self, views: Sequence[Witness], table: Spots) -> None:
        self._views, self._size = views, views[0].reading.size
        seen_by: dict[int, dict[Witness, int]] = defaultdict(dict)
        for view in views:
            for index, track in view.tracks.items():
                seen_by[track][view] = index
        found = {track: self._piece(table, track, seen_by[track]) for track in range(len(table))}
        kept = [track for track, (_, odds) in found.items() if odds > 0]
        self._faint = [table.at[track] for track, (_, odds) in found.items() if _FAINT_FROM < odds <= 0]
        self._pieces = [found[track][0] for track in kept]
        self._seen_by, self._table = [seen_by[track] for track in kept], table.only(kept)
        self._rows = {
            view: [
                row
                for meld in view.reading.melds
                if (row := [kept.index(view.tracks[i]) for i in meld if view.tracks.get(i) in kept])
            ]
            for view in views
        }
        links, self._unclear = self._links()
        self._melds = chained(len(kept), links)
        self._row_of = row_numbers(self._melds)

    def reading(self, rules: RuleSet) -> Reading:
        places = [self._place(meld) for meld in self._melds]
        pieces = tuple(replace(seen, place=places[self._row_of[n]]) for n, seen in enumerate(self._pieces))
        cautions = [caution for view in self._views for caution in self._still_open(view)]
        cautions += [replace(self._caution("unread", at), alone=True) for at in self._faint]
        for link in self._unclear:
            cautions += [
                self._caution("unclear_row", self._table.at[list(link)].mean(0), end) for end in link
            ]
        copies = Counter(seen.piece for seen in pieces)
        for track, seen in enumerate(pieces):
            if copies[seen.piece] > rules.copies_of(seen.piece):
                cautions.append(self._caution("too_many_copies", self._table.at[track], track))
        distinct = {replace(caution, at=None): caution for caution in reversed(cautions)}
        return Reading(self._size, pieces, self._melds, tuple(reversed(distinct.values())))

    def _piece(self, table: Spots, track: int, seen_by: dict[Witness, int]) -> tuple[SeenPiece, float]:
        glimpses = [view.glimpse(index) for view, index in seen_by.items()]
        best = max(seen_by, key=lambda view: view.glimpse(seen_by[view]).sharpness)
        spot, against = table.only([track]), [0.0]
        for view in self._views:
            if view not in seen_by and spot.pieces[0].place == "table":
                weight = say(
                    view.sharpness(spot.mapped(view.from_first)), best.glimpse(seen_by[best]).sharpness
                )
                against.append(weight * _AGAINST[view.absence(best, seen_by[best])])
        piece, odds = pooled(glimpses, max(against))
        # One view's word against another's: the piece may have been laid or taken between them.
        if odds < np.inf and len(glimpses) == 1 and max(against) > _AS_GOOD * _AGAINST["unexplained"]:
            piece = replace(piece, alternatives=tuple(dict.fromkeys([None, *piece.alternatives]))[:3])
        if self._views[0] not in seen_by:
            piece = replace(spot, pieces=[piece]).seen(0)
        return piece, odds

    def _links(self) -> tuple[list[Neighbours], list[Neighbours]]:
        """All links, the surest first; and the neighbours about which the views do not agree."""
        rows = [row for rows in self._rows.values() for row in rows]
        # Neighbours in one view are none if another read a piece between them.
        parted = {frozenset((a, b)) for row in rows for n, a in enumerate(row) for b in row[n + 2 :]}
        margins: dict[Neighbours, float] = {}
        linked = {view: set(map(frozenset, links_of(rows))) for view, rows in self._rows.items()}
        for link in {frozenset(link): link for link in links_of(rows)[::-1]}.values():
            both = [view for view in self._seen_by[link[0]] if view in self._seen_by[link[1]]]
            votes = [self._vote(view, link) * (1 if frozenset(link) in linked[view] else -1) for view in both]
            if frozenset(link) not in parted:
                margins[link] = sum(votes) / sum(map(abs, votes))
        if not self._table.shape.other_corner:
            margins |= self._never_seen_together()
        links = sorted((link for link in margins if margins[link] > 0), key=lambda link: -margins[link])
        return links, [link for link, margin in margins.items() if abs(margin) < _AGREED]

    def _vote(self, view: Witness, link: Neighbours) -> float:
        spot = view.spots.only([self._seen_by[link[0]][view]])
        hesitant = any(caution.code in OF_ROWS for caution in view.cautions_at(spot))
        return view.sharpness(spot) * (_HESITANT if hesitant else 1)

    def _never_seen_together(self) -> dict[Neighbours, float]:
        offsets = self._table.offsets(self._table.at)
        beside = np.max(np.abs(offsets) / _NEXT_IN_ROW, axis=2) < 1
        return {
            (a, b) if offsets[a, b, 0] > 0 else (b, a): _AGREED
            / (1 if abs(offsets[a, b, 0]) < _TOUCHING else 2)
            for a, b in combinations(range(len(offsets)), 2)
            if (beside[a, b] or beside[b, a]) and self._seen_by[a].keys().isdisjoint(self._seen_by[b])
        }

    def _place(self, meld: Sequence[int]) -> Place:
        seen = [view.reading.pieces[i] for track in meld for view, i in self._seen_by[track].items()]
        return Counter(each.place for each in seen).most_common(1)[0][0]

    def _caution(self, code: CautionCode, at: Array, track: int | None = None) -> Caution:
        row = None if track is None else self._row_of[track]
        return Caution(code, region_of(point(at), self._size), point(at), row)

    def _still_open(self, view: Witness) -> Iterator[Caution]:
        """The view's cautions, less those that another view settles."""
        for caution in view.reading.cautions:
            if caution.code in POOR_PHOTO and not caution.at:
                yield from self._of_poor_photo(caution)
            elif caution.code != "too_many_copies":
                yield from self._of_a_place(view, caution)

    def _of_poor_photo(self, caution: Caution) -> list[Caution]:
        good = {view for view in self._views if all(c.code not in POOR_PHOTO for c in view.reading.cautions)}
        rows = [
            n for n, meld in enumerate(self._melds) if any(good.isdisjoint(self._seen_by[t]) for t in meld)
        ]
        return [caution] if len(rows) == len(self._melds) else [replace(caution, meld=row) for row in rows]

    def _of_a_place(self, view: Witness, caution: Caution) -> list[Caution]:
        own = range(len(view.spots)) if caution.meld is None else view.reading.melds[caution.meld]
        tracks = [track for track, seen_by in enumerate(self._seen_by) if seen_by.get(view) in own]
        if not tracks or (not caution.at and caution.meld is None):
            return [caution] if caution.meld is None else []
        at = view.in_first(np.array(caution.at, float)) if caution.at else self._table.at[tracks[0]]
        apart = self._table.distances(at[None])[:, 0]
        nearest = min(tracks, key=lambda track: apart[track])
        filled = any(view not in self._seen_by[track] for track in np.flatnonzero(apart < 0.7))
        if filled and caution.code not in (*OF_ROWS, *_OF_PLACES):
            return []
        spot = replace(self._table.only([nearest]), at=at[None])
        if any(self._settles(other, view, spot, caution) for other in self._seen_by[nearest]):
            return []
        located = self._caution(caution.code, at, None if caution.meld is None else nearest)
        return [replace(located, mild=caution.mild, alone=caution.alone)]

    @staticmethod
    def _settles(other: Witness, view: Witness, spot: Spots, caution: Caution) -> bool:
        """Whether the `other` view had as good a look at the spot from elsewhere, and found nothing amiss."""
        theirs, ours = spot.mapped(other.from_first), spot.mapped(view.from_first)
        if other is view or other.is_poor or not other.shows(theirs):
            return False
        if any(c.code == caution.code or not c.mild for c in other.cautions_at(theirs)):
            return False
        if caution.code == "cut_off":
            return True
        as_good = say(other.sharpness(theirs), view.sharpness(ours)) > _AS_GOOD
        return as_good and not from_one_place(theirs.axes[0], ours.axes[0])
