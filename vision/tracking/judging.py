"""The camera's call on one step of the table. Only the rows that it touched are looked at."""

from collections import Counter
from dataclasses import dataclass, replace
from itertools import chain
from typing import Literal

from scorer import RuleSet, Ruling
from vision import referee
from vision.reading import MOST_ALTERNATIVES, OF_ROWS, SURE_FROM, Reading, SeenPiece
from vision.tracking.changes import differing, ruled
from vision.tracking.excuses import look_alike, may_be_innocent
from vision.tracking.following import TableStep
from vision.tracking.moves import Moved, moves_between
from vision.tracking.rows import melds_of, only_rows
from vision.tracking.settling import borne_out

Outcome = Literal["legal", "fault", "unsure"]
WhyUnsure = Literal["not_seen", "covered", "doubtful", "lost_thread"]


@dataclass(frozen=True)
class Call:
    """What the camera makes of a turn."""

    outcome: Outcome
    ruling: Ruling | None = None
    """On the rows that the turn touched. None for a draw, and when unsure."""
    why: WhyUnsure | None = None
    opened: bool = False
    """The player has opened, and was not marked so."""
    before: Reading | None = None
    after: Reading | None = None
    """The table as the turn began and as it was last seen, each in the pixels of its own frame."""
    before_name: str = ""
    after_name: str = ""
    moves: tuple[Moved, ...] = ()


@dataclass(frozen=True)
class Finding:
    ruling: Ruling | None
    """For the likeliest reading. None when the melds are as they were, or nothing can be said."""
    sure: bool

    @property
    def outcome(self) -> Outcome:
        return "unsure" if not self.sure else "fault" if self.ruling and not self.ruling.legal else "legal"


def described(call: Call, step: TableStep, before_name: str) -> Call:
    before, after = step.before, step.after
    moves = moves_between(before, after.reading, step.stayed)
    return replace(
        call,
        before=before,
        after=after.reading,
        before_name=before_name,
        after_name=after.name,
        moves=moves,
    )


def judge(step: TableStep, rules: RuleSet, opening: bool) -> Finding:
    before, after = _touched(step)
    if not any(differing(melds_of(before), melds_of(after))):
        troubled = after.pieces and any(not c.mild and c.code not in OF_ROWS for c in after.cautions)
        unsettled = any(seen.doubtful for seen in borne_out(after, rules).pieces) or any(
            c.alone and (not c.mild or c.code == "unread") for c in after.cautions
        )
        return Finding(None, not (troubled or unsettled))
    if not after.pieces:
        return Finding(None, False)
    before, after = _weighed(before, after, rules, opening)
    answer = referee.turn(before if before.pieces else (), after, rules, opening=opening)
    ruling = answer.value
    if not ruling or not answer.sure or _exceeds_the_box(step, ruling, rules):
        return Finding(ruling, False)
    # A tile that takes another's place can pass for it in a thumbnail.
    if step.read_again.intersection(ruling.missing):
        return Finding(ruling, False)
    return Finding(ruling, ruling.legal or not may_be_innocent(before, after, rules, opening))


def _touched(step: TableStep) -> tuple[Reading, Reading]:
    """A row is untouched if it holds just the pieces that it did, none moved, and nothing is amiss there."""
    after = step.after.reading
    earlier = {frozenset(meld): row for row, meld in enumerate(step.before.melds)}
    amiss = {caution.meld for caution in after.cautions if not caution.mild and caution.code not in OF_ROWS}
    same = {
        row: earlier[pieces]
        for row, meld in enumerate(after.melds)
        if row not in amiss and (pieces := frozenset(step.stayed.get(index, -1) for index in meld)) in earlier
    }
    return (
        only_rows(step.before, set(earlier.values()) - set(same.values())),
        only_rows(after, set(range(len(after.melds))) - set(same)),
    )


def _weighed(before: Reading, after: Reading, rules: RuleSet, opening: bool) -> tuple[Reading, Reading]:
    """Misreadings seldom make a legal turn and often a fault, so one gets less doubt and the other more."""
    likeliest = ruled(melds_of(before), melds_of(after), rules, opening)
    if likeliest and likeliest.legal:
        return borne_out(before, rules), borne_out(after, rules)
    if likeliest and likeliest.reason == "piece_missing":
        return before, borne_out(after, rules, sought=likeliest.missing)
    return before, replace(after, pieces=tuple(_reopened(seen, rules) for seen in after.pieces))


def _reopened(seen: SeenPiece, rules: RuleSet) -> SeenPiece:
    """A piece that was only inferred, from its meld or from what had moved, is no ground to accuse."""
    if seen.doubtful or seen.confidence >= SURE_FROM:
        return seen
    others = sorted(rules.faces, key=lambda other: not look_alike(seen.piece, other))
    return replace(seen, alternatives=tuple(others[:MOST_ALTERNATIVES]))


def _exceeds_the_box(step: TableStep, ruling: Ruling, rules: RuleSet) -> bool:
    copies = Counter(chain.from_iterable(melds_of(step.after.reading)))
    return any(copies[piece] > rules.copies_of(piece) for piece in ruling.laid)
