"""Takes the camera's frames into `vision.tracking`, and keeps that in step with End turn and Undo.

It needs NumPy, so pages import it only once a frame has come.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from scorer import Table, check_table
from vision import tracking
from vision.reading import Reading
from vision.tracking import Call, View, Watch
from webapp.game.camera.sightings import MarkedTable, Sighting, TurnOutcome
from webapp.game.camera.situation import Ending, Situation
from webapp.game.match.position import KeptTable

WITHDRAWING_SECONDS = 2.5
"""A picture that comes to rest later than this after End turn may hold the next player's move."""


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
class Thread:
    """The camera's place in one turn."""

    turn: int
    watch: Watch
    may_have_opened: frozenset[int]
    """Seats that have had a turn which was not a plain draw, whatever the game has marked."""
    fault_stands: bool = False
    """The last turn's has been neither put right nor waved off."""
    kept: Table | None = None
    """The table that the game holds for this turn."""
    began: MarkedTable | None = None
    """The table as this turn began, with what has moved since."""
    looks_again: bool = False
    """The last turn was not judged, perhaps for a hand that is about to be withdrawn."""

    @property
    def frames(self) -> set[str]:
        """Those whose pictures may yet be shown."""
        return {view.name for view in (self.watch.start, self.watch.refused) if view}


@dataclass(frozen=True)
class Following:
    thread: Thread
    before_the_tap: Thread | None = None
    """For Undo."""


@dataclass(frozen=True)
class Followed:
    following: Following
    shown: Reading
    """The frame's, with every rack that is known of."""
    table: MarkedTable
    sighting: Sighting | None = None
    to_keep: Table | None = None


def follow(following: Following | None, situation: Situation, frame: CameraFrame) -> Followed:
    reading = tracking.with_racks(frame.view.reading, situation.rules, dealing=not situation.begun)
    frame = replace(frame, view=replace(frame.view, reading=reading))
    seconds = None if situation.seconds is None else situation.seconds - frame.rested
    in_time = frame.clear and seconds is not None and seconds <= WITHDRAWING_SECONDS
    thread, endings = _place_in(following, situation, in_time and frame.turn == situation.turn)
    shown = tracking.racks_known(thread.watch, frame.view)
    table = MarkedTable.of(frame.view.name, shown, {})
    before_the_tap, sighting = following.before_the_tap if following else None, None
    if endings and frame.turn != situation.turn:
        # The device has not heard of the tap yet, and will say whether the table still looks like this.
        return Followed(Following(thread, before_the_tap), shown, table)

    if endings:
        before_the_tap, view = thread, frame.view if in_time and not endings[1:] else None
        for ending in endings:
            thread, sighting = _ended(thread, ending, situation, view, table)
        thread = replace(thread, looks_again=thread.looks_again and not endings[1:])
    if thread.fault_stands and situation.waved_off:
        thread = replace(thread, watch=tracking.wave_off(thread.watch, situation.rules), fault_stands=False)
    if frame.clear and (not sighting or sighting.outcome == "unseen"):
        seconds = seconds if situation.begun else 0
        watch = tracking.see(thread.watch, frame.view, situation.rules, seconds=seconds)
        thread = replace(thread, watch=watch)

    if situation.kept is not None and situation.kept != thread.kept:
        thread = _overruled(thread, situation.kept)
        if sighting and not thread.watch.start:
            sighting = replace(sighting, outcome="unsure", opened=False, fault=())
    to_keep = _trusted_table(thread.watch, situation) if thread.kept is None else None
    thread = _reviewed(replace(thread, kept=to_keep or thread.kept), situation)
    table = sighting.table if sighting else table
    return Followed(Following(thread, before_the_tap), shown, table, sighting, to_keep)


def _place_in(
    following: Following | None, situation: Situation, just_after_the_tap: bool
) -> tuple[Thread, Sequence[Ending]]:
    """Until the clock starts the table is only being set, and every frame starts afresh."""
    known = [following.thread, following.before_the_tap] if following and situation.begun else []
    for thread in filter(None, known):
        endings = situation.endings_since(thread.turn)
        if endings == () and thread.looks_again and just_after_the_tap and thread is not known[1]:
            continue  # Back to before the tap, to end that turn once more.
        if endings is not None:
            return thread, endings
    return Thread(situation.turn, Watch(), frozenset(ending.seat for ending in situation.endings)), ()


def _ended(
    thread: Thread, ending: Ending, situation: Situation, view: View | None, table: MarkedTable
) -> tuple[Thread, Sighting]:
    """`view` shows the table as the turn left it, if the camera saw that."""
    watch, call = tracking.end_turn(
        tracking.see(thread.watch, view, situation.rules) if view else thread.watch,
        situation.rules,
        player=str(ending.seat),
        opening=None if ending.opening and ending.seat in thread.may_have_opened else ending.opening,
        current=bool(view),
        put_back=ending.put_back,
    )
    outcome, ruling = _outcome(call), call.ruling
    if view and outcome != "unseen" and call.after:
        marks = {move.now: move.kind for move in call.moves if move.now}
        table = _with_changes(MarkedTable.of(view.name, call.after, marks), call)
    fault = tuple(filter(None, (ruling.why, ruling.mend))) if ruling and outcome == "fault" else ()
    movers = thread.may_have_opened | ({ending.seat} if outcome != "unchanged" else set())
    sighting = Sighting(ending.turn, ending.ended, outcome, table, call.opened, fault)
    looks_again = call.outcome == "unsure"
    return Thread(ending.ended, watch, movers, fault_stands=bool(fault), looks_again=looks_again), sighting


def _outcome(call: Call) -> TurnOutcome:
    if call.why in ("not_seen", "covered"):
        return "unseen"
    return "unchanged" if call.outcome == "legal" and not call.ruling else call.outcome


def _with_changes(table: MarkedTable, call: Call) -> MarkedTable:
    laid, missing = (tuple(m.piece for m in call.moves if m.kind == kind) for kind in ("laid", "missing"))
    return replace(table, laid=laid, missing=missing)


def _overruled(thread: Thread, kept: Table) -> Thread:
    """The players have kept a table themselves, and theirs is the last word."""
    if thread.watch.start and _lie_alike(kept, thread.watch.start):
        return replace(thread, kept=kept)
    return Thread(thread.turn, Watch(), thread.may_have_opened, kept=kept)


def _knows_the_start(watch: Watch) -> bool:
    return not (watch.lost or watch.late)


def _trusted_table(watch: Watch, situation: Situation) -> Table | None:
    """Players' own rulings will rest on it. An empty one may be a camera that points elsewhere."""
    if not (situation.begun and watch.start and _knows_the_start(watch)) or watch.earlier or watch.refused:
        return None
    table = tracking.melds_of(watch.start.reading)
    sure = table and not any(seen.doubtful for seen in watch.start.reading.pieces)
    return table if sure and check_table(table, situation.rules).legal else None


def _reviewed(thread: Thread, situation: Situation) -> Thread:
    call = tracking.review(thread.watch, situation.rules, player="", opening=False)
    if not (call.before and _knows_the_start(thread.watch)):
        return replace(thread, began=None, fault_stands=False)
    if call.why == "covered" and thread.began:
        return thread  # What a hand hides has not moved.
    marks = {move.was: move.kind for move in call.moves if move.was}
    began = _with_changes(MarkedTable.of(call.before_name, call.before, marks), call)
    put_right = not thread.watch.refused or (call.outcome == "legal" and not _as_refused(thread, call))
    return replace(thread, began=began, fault_stands=thread.fault_stands and not put_right)


def _as_refused(thread: Thread, call: Call) -> bool:
    """A faulty opening is a legal table, and still the fault."""
    refused, now = thread.watch.refused, call.after
    return bool(refused and now and _lie_alike(tracking.melds_of(now), refused))


def _lie_alike(table: Table, view: View) -> bool:
    return KeptTable(table).lies_like(tracking.melds_of(view.reading))
