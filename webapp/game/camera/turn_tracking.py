"""Which table each turn began with, and what the camera makes of the turns that end.

The tables are kept by the stamp of their turn, so Undo needs nothing here. It needs NumPy, so pages import it
only once a frame has come.
"""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, replace
from itertools import chain

from scorer import RuleSet, Table, check_table
from vision.following.follower import TableStep, first_table, follow
from vision.following.judging import Finding, judge, sure_rows
from vision.following.moves import moves_between
from vision.joining.links import melds_of
from vision.joining.view import View
from webapp.game.camera.sightings import MarkedTable, Sighting, TurnOutcome
from webapp.game.camera.situation import Ending, Situation
from webapp.game.match.position import KeptTable
from webapp.game.match.terms import with_opening

WITHDRAWING_SECONDS = 2.5
"""A picture that comes to rest later than this after End turn may hold the next player's move."""
FRESH_SECONDS = 5
"""Until then it still serves as the table that the next turn began with."""
_KEPT_TURNS = 4


@dataclass(frozen=True)
class CameraFrame:
    view: View
    clear: bool
    """The device saw it at rest, with nothing over the rows."""
    turn: int
    """The stamp of the turn that the device knew of while the table looked like this."""
    rested: float
    """Seconds since it came to look so."""


@dataclass(frozen=True)
class Unsettled:
    """What a turn left that may yet be put back, mended or let stand."""

    table: View
    seat: int
    opening: bool
    is_refused: bool
    """For a fault or for want of time. Otherwise it was only not judged."""
    own_opening: int | None = None


@dataclass(frozen=True)
class TurnStart:
    table: View
    is_exact: bool = True
    """Otherwise turns that were not seen lie between."""
    unsettled: Unsettled | None = None
    may_have_opened: frozenset[int] = frozenset()
    """Seats that have had a turn which was not judged, whatever the game has marked."""
    have_laid: frozenset[int] = frozenset()
    """Those of them whose pieces were seen to come and to stay."""
    is_judged: bool = True
    """Of the turn before. If not, a hand may have been in the way that is about to be withdrawn."""

    def followed_by(self, table: View) -> "TurnStart":
        return TurnStart(table, may_have_opened=self.may_have_opened, have_laid=self.have_laid)

    @property
    def frames(self) -> set[str]:
        return {self.table.name, *([self.unsettled.table.name] if self.unsettled else [])}


CameraState = Mapping[int, TurnStart]
"""For the latest turns, by their stamps."""


@dataclass(frozen=True)
class FrameResult:
    state: CameraState
    turn: int
    """The stamp of the latest turn of which the camera has caught up."""
    table: MarkedTable
    """The rows of this frame that others may be shown."""
    began: MarkedTable | None = None
    """The table as this turn began, with what has moved since."""
    sighting: Sighting | None = None
    to_keep: Table | None = None
    valid_table: Table | None = None
    """What lies there now, if all of it is surely valid."""


def track(state: CameraState, situation: Situation, frame: CameraFrame) -> FrameResult:
    rules, turn, sighting = situation.rules, situation.turn, None
    seconds = None if situation.seconds is None else situation.seconds - frame.rested
    is_current = frame.clear and frame.turn == turn
    in_time = is_current and seconds is not None and seconds <= WITHDRAWING_SECONDS
    latest = [turn, *(ending.turn for ending in situation.endings)]
    starts = {stamp: state[stamp] for stamp in latest if stamp in state and situation.begun}

    # The device says whether the table still looks like this once it has heard of the tap.
    if frame.turn == turn and (turn not in starts or (in_time and not starts[turn].is_judged)):
        for ending in reversed(situation.endings):
            is_last = ending.ended == turn
            if ending.turn in starts and (is_last or ending.ended not in starts):
                view = frame.view if is_last and in_time else None
                starts[ending.ended], sighting = _ended(starts[ending.turn], ending, view, rules)
    known = next((stamp for stamp in latest if stamp in starts), None)
    if known is None:
        seats = frozenset(ending.seat for ending in situation.endings)
        if situation.begun and state:  # Any earlier table knows where the racks stand.
            first = follow(state[max(state)].table, frame.view, rules).after
        else:
            first = first_table(frame.view, rules, dealing=not situation.begun)
        known, starts[turn] = turn, TurnStart(first, not situation.begun, may_have_opened=seats)
    starts = dict(sorted(starts.items())[-_KEPT_TURNS:])

    start = _let_stand(starts[known]) if situation.waved_off else starts[known]
    step = follow(start.table, frame.view, rules)
    public, is_valid = sure_rows(step.after.reading, rules)
    table, now = MarkedTable.of(frame.view.name, public, {}), melds_of(public)
    if known != turn:
        return FrameResult(starts, known, table)
    is_seen = frame.clear and not step.hidden
    is_early = seconds is not None and seconds <= FRESH_SECONDS and bool(now or not situation.endings)
    if situation.kept is not None and not _lie_alike(situation.kept, start.table):
        # The players have kept a table themselves, and theirs is the last word.
        is_early, start = KeptTable(situation.kept).lies_like(now), replace(start, is_exact=False)
        sighting = sighting and replace(sighting, outcome="unsure", fault=(), opened=False, opened_by=None)
    if is_seen and start.unsettled and judge(step, rules, False).outcome == "unchanged":
        start = replace(start, unsettled=None)  # It has been put back.
    if is_seen and is_early and not start.is_exact:
        start = replace(start, table=step.after, is_exact=True, unsettled=None)
        step = follow(start.table, frame.view, rules)
    if sighting and sighting.outcome == "unseen":
        sighting = replace(sighting, table=table)
    return FrameResult(
        {**starts, turn: start},
        turn,
        sighting.table if sighting else table,
        _began(start, step, rules) if start.is_exact else None,
        sighting,
        _trusted(start, rules) if situation.begun and situation.kept is None else None,
        now if is_seen and is_valid else None,
    )


def _ended(start: TurnStart, ending: Ending, view: View | None, rules: RuleSet) -> tuple[TurnStart, Sighting]:
    """`view` shows the table as the turn left it, if the camera saw that."""
    step = view and follow(start.table, view, rules)
    unjudged = start.may_have_opened | (frozenset() if ending.drew else {ending.seat})
    # What hides the rows at two taps running is no hand, and has come to stay.
    if not (view and step) or (step.hidden and (start.is_judged or not step.after.reading.pieces)):
        unseen = Sighting(ending.turn, ending.ended, "unseen", MarkedTable("", (1, 1), ()))
        is_exact = start.is_exact and ending.drew
        return replace(start, is_exact=is_exact, may_have_opened=unjudged, is_judged=False), unseen

    if (other := start.unsettled) and _still_lies(other.table, start.table, step.after):
        theirs = judge(step, with_opening(rules, other.own_opening), other.opening)
        since = follow(other.table, view, rules)
        is_idle = judge(since, rules, False).outcome == "unchanged"
        if theirs.outcome == "legal" and (is_idle or ending.drew):
            # It was let stand or mended. It is the earlier player's, unless another's turn went unjudged.
            layers = start.may_have_opened | {other.seat}
            opened_by = other.seat if len(layers) == 1 else None
            sighting = _sighting(ending, Finding("unchanged"), since, rules, opened_by)
            return replace(start.followed_by(step.after), may_have_opened=layers), sighting
        if is_idle:
            after = replace(start, unsettled=replace(other, table=step.after), is_judged=True)
            return after, _sighting(ending, Finding("unchanged"), since, rules)
        if check_table(melds_of(other.table.reading), rules).legal:
            start, step = _let_stand(start), since
        else:  # It was mended and played on from. Nobody can tell whose pieces are whose.
            is_exact = start.is_exact and not ending.opening and theirs.outcome == "legal"
            start = replace(start, is_exact=is_exact, may_have_opened=start.may_have_opened | {other.seat})

    found = _found(step, start, ending, rules)
    after = start.followed_by(step.after)
    if found.outcome == "unsure":
        after = replace(after, may_have_opened=start.may_have_opened | unjudged, is_judged=False)
    is_refused = found.outcome == "fault" or (ending.put_back and found.outcome != "unchanged")
    if start.is_exact and (is_refused or found.outcome == "unsure"):
        left = Unsettled(step.after, ending.seat, ending.opening, is_refused, ending.own_opening)
        after = replace(after, table=start.table, unsettled=left)
    opened_by = ending.seat if found.outcome == "legal" and not is_refused else None
    return after, _sighting(ending, found, step, rules, opened_by)


def _found(step: TableStep, start: TurnStart, ending: Ending, rules: RuleSet) -> Finding:
    opening = ending.opening and ending.seat not in start.have_laid
    found = judge(step, with_opening(rules, ending.own_opening), opening)
    if found.outcome == "fault" and opening and ending.seat in start.may_have_opened:
        found = later if (later := judge(step, rules, False)).outcome == "fault" else Finding("unsure")
    is_another_players = not start.is_exact or (ending.drew and found.ruling and found.ruling.laid)
    return Finding("unsure") if is_another_players and found.outcome != "unchanged" else found


def _still_lies(left: View, before: View, now: View) -> bool:
    """Whether the table is more as a turn left it than as that turn found it."""
    was, became, lies = (Counter(chain(*melds_of(view.reading))) for view in (before, left, now))
    laid, taken = became - was, was - became
    if not (laid or taken):
        return _lie_alike(melds_of(now.reading), left)
    return 2 * ((laid & (lies - was)).total() + (taken - (lies - became)).total()) > (laid + taken).total()


def _let_stand(start: TurnStart) -> TurnStart:
    if not (other := start.unsettled):
        return start
    gained = len(other.table.reading.pieces) - len(start.table.reading.pieces)
    has_laid = gained > 0 and not other.is_refused
    return replace(
        start,
        table=other.table,
        unsettled=None,
        may_have_opened=start.may_have_opened | {other.seat},
        have_laid=start.have_laid | ({other.seat} if has_laid else set()),
    )


def _lie_alike(table: Table, view: View) -> bool:
    return KeptTable(table).lies_like(melds_of(view.reading))


def _is_valid(view: View, rules: RuleSet) -> bool:
    return sure_rows(view.reading, rules)[1]


def _trusted(start: TurnStart, rules: RuleSet) -> Table | None:
    """Players' own rulings will rest on it. An empty one may be a camera that points elsewhere."""
    is_sure = start.is_exact and not start.unsettled and _is_valid(start.table, rules)
    return melds_of(start.table.reading) or None if is_sure else None


def _began(start: TurnStart, step: TableStep, rules: RuleSet) -> MarkedTable | None:
    if start.unsettled and not start.unsettled.is_refused:
        return None
    # What a hand hides has not moved.
    moves = () if step.hidden else moves_between(step.before, step.after.reading, step.stayed)
    public, _ = sure_rows(step.before, rules)
    return MarkedTable.of(start.table.name, public, {m.was: m.kind for m in moves if m.was}).with_moves(
        moves, sure_rows(step.after.reading, rules)[0]
    )


def _sighting(
    ending: Ending, found: Finding, step: TableStep, rules: RuleSet, opened_by: int | None = None
) -> Sighting:
    moves = moves_between(step.before, step.after.reading, step.stayed)
    public, ruling = sure_rows(step.after.reading, rules)[0], found.ruling
    table = MarkedTable.of(step.after.name, public, {m.now: m.kind for m in moves if m.now})
    fault = tuple(filter(None, (ruling.why, ruling.mend))) if ruling and found.outcome == "fault" else ()
    outcome: TurnOutcome = found.outcome
    return Sighting(
        ending.turn,
        ending.ended,
        outcome,
        table.with_moves(moves, public),
        opened_by == ending.seat,
        fault,
        opened_by=opened_by,
    )
