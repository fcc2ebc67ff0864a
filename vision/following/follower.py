"""From the table as it was known to the table in a new frame of the same camera.

A piece that has not moved keeps what is known of it, so a frame need only be read well where it differs.
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from scorer import Piece, RuleSet, check_meld
from vision.belief.photo import believe
from vision.belief.places import with_evidence
from vision.belief.prior import prior_for
from vision.belief.summary import settled
from vision.following.difference import Difference
from vision.following.registration import registered
from vision.following.unexplained import unexplained
from vision.joining.alignment import Pairs, alignments, nearest_pairs
from vision.joining.geometry import PieceGeometry, grid, point, shape_of
from vision.joining.links import Neighbours, chained, links_of, only_pieces, only_rows, row_numbers
from vision.joining.pooling import averaged, evidence_of, with_own
from vision.joining.view import View
from vision.reading import Caution, Reading, SeenPiece, region_of

_STAYED = 0.3
"""In units."""
_AS_IT_WAS, _JUST_AS_IT_WAS = 0.45, 0.12
"""How little a mark's picture may differ: if it is not read clearly, and if it is clearly read as another."""
_STEADY = 0.01
"""With less of the picture changed, the camera cannot have been bumped."""
_PLAINLY_BETTER = 0.93
_INSIDE_A_HOLE = 0.3
"""In widths: clear of the pieces to either side, which may be new."""
_AS_BEFORE = 5.0
"""Log odds for a rack where one stood, or for a row that is nothing like a meld; and for the table."""
_UPSIDE_DOWN = 0.002
_SETTLED_PLACE, _SHORTEST_JUMBLE = 7.5, 5


@dataclass(frozen=True)
class TableStep:
    before: Reading
    """The earlier table, with whatever the new frame has shown to be wrong about it put right."""
    after: View
    stayed: dict[int, int]
    """The pieces that have not moved: their indices in `after`, and in `before`."""
    hidden: bool
    """A hand has come over the rows, or the frame is too dark or blurred to show most of them."""
    read_again: frozenset[Piece]
    """Those of which the frame's own reading has as many as the earlier table, wherever they lie."""


def follow(start: View, view: View, rules: RuleSet) -> TableStep:
    """`start` is a table that was followed before, or a first view. Both need their thumbnails."""
    return _Follower(start, view, rules).step()


def first_table(view: View, rules: RuleSet, *, dealing: bool = False) -> View:
    """Without its racks, whose places the thumbnail keeps. While `dealing`, all but melds are racks."""
    assert view.thumbnail
    reading = view.reading
    rows = ([reading.pieces[index] for index in meld] for meld in reading.melds)
    held = [row for row in rows if dealing and not _is_meld(row, rules)]
    racks = [seen for row in held for seen in row]
    return follow(View(Reading(reading.size, (), ()), view.thumbnail.without(racks)), view, rules).after


class _Follower:
    def __init__(self, start: View, view: View, rules: RuleSet) -> None:
        shape = shape_of(rules)
        start, view = (replace(each, reading=with_evidence(each.reading)) for each in (start, view))
        earlier, now = (PieceGeometry.of(each.reading.pieces, shape) for each in (start, view))
        self._difference, self._to_now = _registered(start, view, earlier, now)
        self._earlier = earlier.mapped(self._to_now)
        real = {index for index in range(len(now)) if not self._is_pattern(now.only([index]))}
        view = replace(view, reading=only_pieces(view.reading, real))
        self._start, self._view, self._rules = start, view, rules
        self._all = PieceGeometry.of(view.reading.pieces, shape)
        self._before, self._after = (
            list(map(_placed, earlier.pieces)),
            list(map(_either_way_up, self._all.pieces)),
        )
        self._changes = self._difference.at_marks(self._all)
        self._stayed = self._pieces_that_stayed()
        self._racks = self._rack_rows()

    def step(self) -> TableStep:
        read, known, size = len(self._after), len(self._before), self._view.reading.size
        on_racks = {index for row in self._racks for index in self._view.reading.melds[row]}
        self._carry_the_unread()
        self._add_the_overlooked([index for index in range(read) if index not in on_racks])
        old_links, new_links = self._links(read)
        before = Reading(self._start.reading.size, tuple(self._before), chained(len(self._before), old_links))
        whole = settled(Reading(size, tuple(self._after), chained(len(self._after), new_links)), self._rules)

        gone = self._earlier.only([index for index in range(known) if index not in self._stayed.values()])
        spots = PieceGeometry.of(whole.pieces, self._all.shape)
        strange, covered = unexplained(self._difference, whole, spots, gone)
        whole = replace(whole, cautions=(*self._cautions(whole), *strange))
        rows = [number for number, meld in enumerate(whole.melds) if meld[0] not in on_racks]
        order = [index for row in rows for index in whole.melds[row]]
        assert self._view.thumbnail
        # A meld that was taken for a rack gets a fresh hearing in the next frame.
        racks = ([whole.pieces[index] for index in self._view.reading.melds[row]] for row in self._racks)
        held = [seen for row in racks if not _is_meld(row, self._rules) for seen in row]
        table = View(only_rows(whole, rows), self._view.thumbnail.without(held), self._view.name)
        stayed = {new: self._stayed[old] for new, old in enumerate(order) if old in self._stayed}
        had = Counter(seen.piece for seen in self._earlier.pieces)
        has = Counter(seen.piece for index, seen in enumerate(self._all.pieces) if index not in on_racks)
        poor = any(c.code == "blur" and not c.mild and c.meld is None for c in self._view.reading.cautions)
        hidden = covered or poor or 2 * len(order) < known
        again = frozenset(piece for piece in has if has[piece] >= had[piece])
        return TableStep(settled(before, self._rules), table, stayed, hidden, again)

    def _is_pattern(self, spot: PieceGeometry) -> bool:
        """A faint piece, where none lay and the picture has not changed."""
        is_faint = dict(evidence_of(spot.pieces[0]).likelihoods).get(None, 0) > 0.1
        if not is_faint or (self._earlier.distances(spot.at) < 2 * _STAYED).any():
            return False
        return self._difference.is_quiet(spot)

    def _pieces_that_stayed(self) -> Pairs:
        now, earlier = self._all, self._earlier
        apart, alike = earlier.distances(now.at).T, now.alike(earlier)
        changes, was_changed = self._changes, self._difference.at_marks(earlier)
        # A card that has not moved may be located by its other corner this time.
        untouched = alike & (changes[:, None] < _AS_IT_WAS) & (was_changed < _AS_IT_WAS)
        costs = np.where(untouched & (apart < earlier.shape.other_corner), _STAYED, apart)
        stayed = {}
        for index, old in nearest_pairs(costs, _STAYED + 1e-6).items():
            was, seen = self._before[old], self._after[index]
            most_change = _AS_IT_WAS if was.doubtful or seen.doubtful else _JUST_AS_IT_WAS
            if was.piece == seen.piece or changes[index] < most_change:
                stayed[index] = old
                shared = {"likelihoods": tuple(averaged([was, seen]).items()), "ink": evidence_of(seen).ink}
                self._before[old], self._after[index] = with_own(was, **shared), with_own(seen, **shared)
        return stayed

    def _rack_rows(self) -> dict[int, float]:
        """Those that are probably on a rack, with that chance. Earlier frames have a say in it."""
        reading, blank = self._view.reading, self._difference.was_blank(self._all.at)
        came = self._changes > _AS_IT_WAS
        for meld in reading.melds:
            odds = prior_for(self._rules).odds(tuple(reading.pieces[index].piece for index in meld))
            is_jumble = len(meld) >= _SHORTEST_JUMBLE and max(odds) == odds.jumble
            say = blank[list(meld)].mean() + is_jumble - np.mean([index in self._stayed for index in meld])
            # Racks stand where they stood, so what has come to lie elsewhere was more likely laid.
            say -= came[list(meld)].mean() / 2 * (not blank[list(meld)].any())
            for index in meld:
                seen = self._after[index]
                if (own := evidence_of(seen).rack_odds) is None:
                    own = _SETTLED_PLACE if seen.place == "rack" else -_SETTLED_PLACE
                self._after[index] = with_own(seen, rack_odds=float(own + _AS_BEFORE * say))
        belief = believe(replace(reading, pieces=tuple(self._after)), self._rules)
        return {row.index: row.rack for row in belief.rows if row.rack > 0.5}

    def _carry_the_unread(self) -> None:
        """A piece that is not read now is still there if its picture is, or if it has left the frame."""
        marks = self._earlier.pixels(grid((-0.6, -0.6, 0.6, 0.6), 2))
        outside = ((marks < 0) | (marks > self._view.reading.size)).any((1, 2))
        unchanged = self._difference.at_marks(self._earlier) < _AS_IT_WAS
        for old in sorted(set(np.flatnonzero(unchanged | outside).tolist()) - set(self._stayed.values())):
            if not (self._earlier.only([old]).distances(self._all.at) < 2 * _STAYED).any():
                self._stayed[len(self._after)] = old
                self._after.append(self._earlier.seen(old).fixed_in_row())

    def _add_the_overlooked(self, on_table: Sequence[int]) -> None:
        """And one that is first read now, where the picture is as it was, lay there before."""
        changes, then = self._changes, self._all.mapped(np.linalg.pinv(self._to_now))
        for index in (
            index for index in on_table if index not in self._stayed and changes[index] < _AS_IT_WAS
        ):
            if not (self._all.only([index]).distances(self._earlier.at) < 2 * _STAYED).any():
                self._stayed[index] = len(self._before)
                self._before.append(replace(then, pieces=self._after).seen(index).fixed_in_row())

    def _links(self, read: int) -> tuple[list[Neighbours], list[Neighbours]]:
        """Those of the table before and after. Pieces that stayed in valid melds keep their neighbours."""
        earlier, stayed = self._start.reading, self._stayed
        now_at = {old: index for index, old in stayed.items()}
        valid = [m for m in earlier.melds if _is_meld([self._before[i] for i in m], self._rules)]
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
        """Where the frame may hide a piece, but for the places where nothing has happened."""
        reading, row_of, kept = self._view.reading, row_numbers(whole.melds), []
        for caution in reading.cautions:
            own = () if caution.meld is None else reading.melds[caution.meld]
            moved = [index for index in own if index not in self._stayed]
            if caution.hides and caution.meld not in self._racks and not self._is_idle(caution, moved):
                kept.append(replace(caution, meld=row_of[(moved or own)[0]] if own else None))
        for row, chance in self._racks.items():
            spots = self._all.only(reading.melds[row])
            if not self._difference.was_blank(spots.at).any():  # It may be a new meld after all.
                at = point(spots.at[0])
                kept.append(Caution("unread", region_of(at, reading.size), at, alone=True, hides=1 - chance))
        return kept

    def _is_idle(self, caution: Caution, moved: Sequence[int]) -> bool:
        if not caution.at or not len(self._all):
            return False
        if caution.code in ("cut_off", "glare") and (moved or caution.outside):
            return not moved
        at = np.array([caution.at], float)
        beside = replace(self._all.only([int(self._all.distances(at).argmin())]), at=at)
        return self._difference.is_quiet(beside, _INSIDE_A_HOLE if caution.code == "hole" else 0.5)


def _is_meld(row: Sequence[SeenPiece], rules: RuleSet) -> bool:
    return check_meld([seen.piece for seen in row], rules).legal


def _either_way_up(seen: SeenPiece) -> SeenPiece:
    """A 6 or 9 with nothing to show its way up can be read clearly, and wrongly, in every frame."""
    chances = dict(evidence_of(seen).likelihoods)
    turned = Piece(seen.piece.suit, 15 - seen.piece.rank)
    if seen.piece.rank not in (6, 9) or chances.get(turned, 0) > _UPSIDE_DOWN:
        return seen
    own = {label: chance * (1 - _UPSIDE_DOWN) for label, chance in chances.items()}
    return with_own(seen, likelihoods=tuple((own | {turned: _UPSIDE_DOWN}).items()))


def _placed(seen: SeenPiece) -> SeenPiece:
    """What plainly lay on the table as a turn began was not on a rack, whatever that would explain."""
    return seen.placed("table") if (evidence_of(seen).rack_odds or 0) < -_AS_BEFORE else seen


def _registered(
    start: View, view: View, earlier: PieceGeometry, now: PieceGeometry
) -> tuple[Difference, np.ndarray]:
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


def _mostly_in_place(earlier: PieceGeometry, now: PieceGeometry) -> bool:
    in_place = (earlier.alike(now) & (earlier.distances(now.at) < _STAYED / 3)).any(1)
    return 2 * int(in_place.sum()) >= len(earlier)
