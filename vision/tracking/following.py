"""From the table as it was known to the table in a new frame of the same camera.

A piece that has not moved keeps what is known of it, so a frame need only be read well where it differs.
"""

from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace

import numpy as np

from scorer import Piece, RuleSet, check_meld
from vision.reading import OF_ROWS, Caution, Reading, SeenPiece, region_of
from vision.tracking.alignment import Pairs, alignments, nearest_pairs
from vision.tracking.difference import Difference
from vision.tracking.registration import registered
from vision.tracking.rows import Neighbours, chained, links_of, only_pieces, only_rows, row_numbers
from vision.tracking.settling import is_faint
from vision.tracking.spots import Spots, point, shape_of
from vision.tracking.unexplained import unexplained
from vision.tracking.view import View

_STAYED = 0.3
"""In units."""
_AS_IT_WAS, _JUST_AS_IT_WAS = 0.45, 0.25
"""How little a mark's picture may differ, for one that is not read now and for one that is read otherwise."""
_PLAIN = 0.99
_STEADY = 0.01
"""With less of the picture changed, the camera cannot have been bumped."""
_PLAINLY_BETTER = 0.93
_INSIDE_A_HOLE = 0.3
"""In widths: clear of the pieces to either side, which may be new."""


@dataclass(frozen=True)
class TableStep:
    before: Reading
    """The earlier table, with whatever the new frame has shown to be wrong about it put right."""
    after: View
    stayed: dict[int, int]
    """The pieces that have not moved: their indices in `after`, and in `before`."""
    covered: bool
    """Something large, most likely a hand, has come over the rows."""
    read_again: frozenset[Piece] = frozenset()
    """Those of which the frame's own reading has as many as the earlier table, wherever they lie."""


def follow(start: View, view: View, rules: RuleSet) -> TableStep:
    """`start` is a table that was followed before, or a first view. Both need their thumbnails."""
    return _Follower(start, view, rules).step()


def first_step(view: View, rules: RuleSet) -> TableStep:
    reading = view.reading
    table = only_rows(
        reading, (n for n, meld in enumerate(reading.melds) if meld in reading.melds_in("table"))
    )
    assert view.thumbnail
    return follow(View(table, view.thumbnail.without_racks(reading)), view, rules)


class _Follower:
    def __init__(self, start: View, view: View, rules: RuleSet) -> None:
        shape = shape_of(rules)
        earlier, now = Spots.of(start.reading.pieces, shape), Spots.of(view.reading.pieces, shape)
        self._difference, self._to_now = _registered(start, view, earlier, now)
        self._earlier = earlier.mapped(self._to_now)
        real = {index for index in range(len(now)) if not self._is_pattern(now.only([index]))}
        view = replace(view, reading=only_pieces(view.reading, real))
        self._start, self._view, self._rules = start, view, rules
        self._all = Spots.of(view.reading.pieces, shape)
        self._before, self._after = list(earlier.pieces), list(self._all.pieces)
        self._stayed = self._pieces_that_stayed()
        self._racks = self._rack_rows()

    def step(self) -> TableStep:
        read, known = len(self._after), len(self._before)
        on_racks = {index for row in self._racks for index in self._view.reading.melds[row]}
        self._carry_the_unread()
        self._add_the_overlooked([index for index in range(read) if index not in on_racks])
        self._recognise_the_moved(on_racks)
        after = self._after = [
            replace(seen, place="rack" if index in on_racks else "table")
            for index, seen in enumerate(self._after)
        ]
        old_links, new_links = self._links(read)
        before = Reading(self._start.reading.size, tuple(self._before), chained(len(self._before), old_links))
        whole = Reading(self._view.reading.size, tuple(after), chained(len(after), new_links))

        gone = self._earlier.only([index for index in range(known) if index not in self._stayed.values()])
        strange, covered = unexplained(self._difference, whole, Spots.of(after, self._all.shape), gone)
        whole = replace(whole, cautions=(*self._cautions(whole), *strange))
        rows = [number for number, meld in enumerate(whole.melds) if meld[0] not in on_racks]
        order = [index for row in rows for index in whole.melds[row]]
        assert self._view.thumbnail
        table = View(only_rows(whole, rows), self._view.thumbnail.without_racks(whole), self._view.name)
        stayed = {new: self._stayed[old] for new, old in enumerate(order) if old in self._stayed}
        had = Counter(seen.piece for seen in self._earlier.pieces)
        has = Counter(seen.piece for index, seen in enumerate(self._all.pieces) if index not in on_racks)
        return TableStep(before, table, stayed, covered, frozenset(p for p in has if has[p] >= had[p]))

    def _is_pattern(self, spot: Spots) -> bool:
        """A faint piece, where none lay and the picture has not changed."""
        if not is_faint(spot.pieces[0]) or (self._earlier.distances(spot.at) < 2 * _STAYED).any():
            return False
        return self._difference.is_quiet(spot)

    def _pieces_that_stayed(self) -> Pairs:
        now, earlier = self._all, self._earlier
        apart, alike = earlier.distances(now.at).T, now.alike(earlier)
        changes, was_changed = self._difference.at_marks(now), self._difference.at_marks(earlier)
        # A card that has not moved may be located by its other corner this time.
        untouched = alike & (changes[:, None] < _AS_IT_WAS) & (was_changed < _AS_IT_WAS)
        costs = np.where(untouched & (apart < earlier.shape.other_corner), _STAYED, apart)
        stayed = {}
        for index, old in nearest_pairs(costs, _STAYED + 1e-6).items():
            if agreed := _reconciled(self._before[old], self._after[index], float(changes[index])):
                stayed[index] = old
                self._before[old], self._after[index] = _read_as(self._before[old], agreed), agreed
        return stayed

    def _rack_rows(self) -> set[int]:
        """What was on the table stays on it, and what stands where a rack stood is on that rack."""
        reading, blank = self._view.reading, self._difference.was_blank(self._all.at)
        return {
            number
            for number, meld in enumerate(reading.melds)
            if self._stayed.keys().isdisjoint(meld)
            and (reading.pieces[meld[0]].place == "rack" or blank[list(meld)].mean() > 0.5)
        }

    def _carry_the_unread(self) -> None:
        """A piece that the reader missed this time is still there if its picture is."""
        changes = self._difference.at_marks(self._earlier)
        for old in sorted(set(np.flatnonzero(changes < _AS_IT_WAS).tolist()) - set(self._stayed.values())):
            if not (self._earlier.only([old]).distances(self._all.at) < 2 * _STAYED).any():
                self._stayed[len(self._after)] = old
                self._after.append(self._earlier.seen(old))

    def _add_the_overlooked(self, on_table: Sequence[int]) -> None:
        """And one that is first read now, where the picture is as it was, lay there before."""
        changes, then = self._difference.at_marks(self._all), self._all.mapped(np.linalg.pinv(self._to_now))
        for index in (
            index for index in on_table if index not in self._stayed and changes[index] < _AS_IT_WAS
        ):
            if not (self._all.only([index]).distances(self._earlier.at) < 2 * _STAYED).any():
                self._stayed[index] = len(self._before)
                self._before.append(replace(then.seen(index), place="table"))

    def _recognise_the_moved(self, on_racks: Collection[int]) -> None:
        """A piece has left its place, and a doubtful one has appeared that may be it: so it is."""
        stayed = set(self._stayed.values())
        left = Counter(s.piece for old, s in enumerate(self._before) if old not in stayed and not s.doubtful)
        come = [
            index for index in range(len(self._after)) if index not in self._stayed and index not in on_racks
        ]
        for choice in range(2):
            for index in sorted(come, key=lambda index: -self._after[index].confidence):
                seen = self._after[index]
                piece = (seen.piece, *seen.alternatives, None)[choice]
                if piece and left[piece]:
                    left[piece] -= 1
                    come.remove(index)
                    self._after[index] = replace(seen, piece=piece, alternatives=(), ink_may_be=None)

    def _links(self, read: int) -> tuple[list[Neighbours], list[Neighbours]]:
        """Those of the table before and after. Pieces that stayed in valid melds keep their neighbours."""
        earlier, stayed = self._start.reading, self._stayed
        now_at = {old: index for index, old in stayed.items()}
        valid = [
            m for m in earlier.melds if check_meld([self._before[i].piece for i in m], self._rules).legal
        ]
        settled = {old for meld in valid for old in meld}
        # Only an earlier frame knows the neighbours of a piece that is not read now.
        unread = {stayed[index] for index in stayed if index >= read}
        old = [
            (a, b)
            for a, b in links_of(earlier.melds)
            if a in settled or not {a, b} <= now_at.keys() or not unread.isdisjoint((a, b))
        ]
        new = [
            (a, b)
            for a, b in links_of(self._view.reading.melds)
            if not {stayed.get(a), stayed.get(b)} <= settled
        ]
        return (
            old + [(stayed[a], stayed[b]) for a, b in new if a in stayed and b in stayed],
            [(now_at[a], now_at[b]) for a, b in old if a in now_at and b in now_at] + new,
        )

    def _cautions(self, whole: Reading) -> list[Caution]:
        """The frame's own, but for those about places where nothing has happened."""
        reading, row_of, kept = self._view.reading, row_numbers(whole.melds), []
        for caution in reading.cautions:
            own = () if caution.meld is None else reading.melds[caution.meld]
            moved = [index for index in own if index not in self._stayed]
            number = row_of[(moved or own)[0]] if own else None
            if caution.code == "too_many_copies" or caution.meld in self._racks:
                continue
            if not self._is_idle(caution, moved, () if number is None else whole.melds[number]):
                kept.append(replace(caution, meld=number))
        for meld in (reading.melds[row] for row in self._racks):
            at, is_new = point(self._all.at[meld[0]]), self._may_be_a_new_meld(self._all.only(meld))
            if is_new or self._looks_like_a_meld(meld):
                region = region_of(at, reading.size)
                kept.append(Caution("unclear_place", region, at, mild=not is_new, alone=True))
        return kept

    def _is_idle(self, caution: Caution, moved: Sequence[int], row: Sequence[int]) -> bool:
        """`row` is the caution's as it was followed, which earlier frames may have joined or parted."""
        own = () if caution.meld is None else self._view.reading.melds[caution.meld]
        # A row that holds a piece from the table is on the table.
        if caution.code == "unclear_place" and len(moved) < len(own):
            return True
        if caution.code in OF_ROWS:
            return check_meld([self._after[index].piece for index in row], self._rules).legal
        if not caution.at or not len(self._all) or (moved and caution.code in ("cut_off", "glare")):
            return False
        at = np.array([caution.at], float)
        beside = self._all.only([int(self._all.distances(at).argmin())])
        return self._difference.is_quiet(
            replace(beside, at=at), _INSIDE_A_HOLE if caution.code == "hole" else 0.5
        )

    def _looks_like_a_meld(self, meld: Sequence[int]) -> bool:
        """Only its place says that it is on a rack. Should that be wrong, a missing piece may be in it."""
        row = [self._view.reading.pieces[index] for index in meld]
        return row[0].place == "table" and check_meld([seen.piece for seen in row], self._rules).legal

    def _may_be_a_new_meld(self, row: Spots) -> bool:
        """A row that is read as a rack, where none stood and nothing lay."""
        changes = self._difference.at_marks(row)
        return not self._difference.was_blank(row.at).any() and bool((changes > _AS_IT_WAS).all())


def _registered(start: View, view: View, earlier: Spots, now: Spots) -> tuple[Difference, np.ndarray]:
    """The frames' difference, and the map from the earlier. Pieces propose it, and the pixels decide."""
    assert start.thumbnail and view.thumbnail
    unmoved = np.diag([*np.divide(view.reading.size, start.reading.size), 1])
    before, after = start.thumbnail, view.thumbnail

    def compared(to_now: np.ndarray) -> tuple[Difference, np.ndarray]:
        return Difference(before, after, np.linalg.pinv(to_now)), to_now

    best = compared(unmoved)
    if best[0].share_changed <= _STEADY and _mostly_in_place(earlier.mapped(unmoved), now):
        return best
    by_pieces = (compared(found.homography) for found in alignments(earlier, now)[:1])
    best = min([best, *by_pieces], key=lambda each: each[0].mismatch)
    by_pixels = compared(np.linalg.pinv(registered(before, after, np.linalg.pinv(best[1]))))
    return by_pixels if by_pixels[0].mismatch < _PLAINLY_BETTER * best[0].mismatch else best


def _mostly_in_place(earlier: Spots, now: Spots) -> bool:
    in_place = (earlier.alike(now) & (earlier.distances(now.at) < _STAYED / 3)).any(1)
    return 2 * int(in_place.sum()) >= len(earlier)


def _reconciled(old: SeenPiece, new: SeenPiece, change: float) -> SeenPiece | None:
    """What lies at a spot where both frames read a piece, or None if it is not the same one."""
    if new.piece == old.piece:
        # Another frame from the same place is no new evidence, unless it is plainly a better one.
        return new if not new.doubtful and new.confidence > _PLAIN else _read_as(new, old)
    if change < _JUST_AS_IT_WAS or (change < _AS_IT_WAS and new.doubtful):
        if new.piece in old.alternatives and not new.doubtful:
            return replace(new, alternatives=(old.piece,))
        others = old.alternatives if new.doubtful else (new.piece, *old.alternatives[:2])
        return _read_as(new, replace(old, alternatives=others))
    return None


def _read_as(seen: SeenPiece, other: SeenPiece) -> SeenPiece:
    return replace(other, x=seen.x, y=seen.y, outline=seen.outline, place=seen.place)
