"""What a table camera remembers from turn to turn: at most three views, however long the game."""

from dataclasses import dataclass, replace

import numpy as np

from scorer import RuleSet, check_table
from vision.reading import Reading
from vision.tracking.changes import differing, ruled
from vision.tracking.following import TableStep, first_step, follow
from vision.tracking.judging import Call, Finding, WhyUnsure, described, judge
from vision.tracking.racks import on_racks
from vision.tracking.rows import melds_of
from vision.tracking.settling import settled
from vision.tracking.view import View

FRESH_SECONDS = 5
"""A view from this early in a turn shows the table as the turn began."""


@dataclass(frozen=True)
class Watch:
    start: View | None = None
    """The table as this turn began. With `lost`, the last one that was seen clearly."""
    earlier: View | None = None
    """The table before a turn that was not judged. The players may find a fault, and put it back."""
    refused: View | None = None
    """The table after a fault or a time-out. It should be put back to `start`, but may not be."""
    step: TableStep | None = None
    """From `start` to the latest view."""
    lost: bool = True
    """No view has shown how the last turn left the table."""
    late: bool = False
    """`start` was seen so far into this turn that the player may have moved already."""
    may_have_opened: frozenset[str] = frozenset()
    """Players who had a turn that was not judged."""
    missed_the_start: bool = False
    """Melds lay on the table when the camera began, so anybody may have opened."""


def see(watch: Watch, view: View, rules: RuleSet, *, seconds: float | None = None) -> Watch:
    """Take in a frame that has come to rest, `seconds` into the turn. The view needs its thumbnail."""
    if not view.thumbnail:
        raise ValueError("a table camera's view needs its pixels: make it with View.of")
    late = seconds is None or seconds > FRESH_SECONDS
    if not watch.start:
        start = _as_start(first_step(view, rules), rules)
        begun = bool(start.reading.pieces)
        return Watch(start, lost=False, late=late and begun, missed_the_start=begun)
    if view.name and not watch.lost and view.name == (watch.step.after if watch.step else watch.start).name:
        return watch
    step = follow(watch.start, view, rules)
    table = melds_of(step.after.reading)
    if step.covered:
        return replace(watch, step=step)
    if watch.lost:
        if late and not check_table(differing(melds_of(watch.start.reading), table)[1], rules).legal:
            return replace(watch, step=step)
        start = _as_start(step, rules)
        return replace(
            watch, start=start, earlier=watch.start, refused=None, step=None, lost=False, late=late
        )
    put_back_to = watch.start if watch.refused else watch.earlier
    if put_back_to and not any(differing(melds_of(put_back_to.reading), table)):
        return replace(watch, start=_as_start(step, rules), earlier=None, refused=None, step=None)
    return replace(watch, step=step)


def review(watch: Watch, rules: RuleSet, *, player: str, opening: bool | None, current: bool = True) -> Call:
    """The call if the turn ended now.

    `opening`: the player is not marked as opened; None if that is not known.
    `current`: the picture has not changed since the last view that was seen.
    """
    if not watch.start:
        return Call("unsure", why="not_seen")
    start = watch.start
    step = watch.step or TableStep(
        start.reading, start, {i: i for i in range(len(start.reading.pieces))}, False
    )
    if not current or (watch.lost and not watch.step):
        call = Call("unsure", why="not_seen")
    elif step.covered:
        call = Call("unsure", why="covered")
    else:
        unknown = watch.missed_the_start or player in watch.may_have_opened
        call = _call(watch, step, rules, None if opening and unknown else opening)
    return described(call, step, start.name)


def end_turn(
    watch: Watch,
    rules: RuleSet,
    *,
    player: str,
    opening: bool | None,
    current: bool = True,
    put_back: bool = False,
) -> tuple[Watch, Call]:
    """As `review`. `put_back`: time ran out, and the table is to be restored whatever lies there."""
    call = review(watch, rules, player=player, opening=opening, current=current)
    call = replace(call, opened=call.opened and not put_back)
    start, step = watch.start, watch.step
    if not start:
        return watch, call
    unknown = watch.may_have_opened - {player} if call.opened else watch.may_have_opened
    if opening is not False and call.outcome == "unsure" and not call.opened:
        unknown |= {player}
    fresh = Watch(start, lost=False, may_have_opened=unknown, missed_the_start=watch.missed_the_start)
    # What covers the rows at two taps running is no hand, and has come to stay.
    if call.why == "not_seen" or (call.why == "covered" and not watch.lost):
        return replace(fresh, lost=True), call
    if not step:
        return fresh, call
    left = _as_start(step, rules)
    if call.outcome == "fault" or (put_back and not watch.lost and not watch.late):
        return replace(fresh, refused=left, step=step), call
    return replace(fresh, start=left, earlier=start if call.outcome == "unsure" else None), call


def wave_off(watch: Watch, rules: RuleSet) -> Watch:
    """The players let the last turn stand, so this one began with the table as that one left it."""
    if not watch.refused:
        return watch
    moved_on = watch.step and watch.step.after.thumbnail != watch.refused.thumbnail
    step = follow(watch.refused, watch.step.after, rules) if watch.step and moved_on else None
    return replace(watch, start=watch.refused, refused=None, step=step)


def racks_known(watch: Watch, view: View) -> Reading:
    """The view's reading, for showing: earlier frames may know that a row in it stands on a rack."""
    reading, followed = view.reading, watch.step.after if watch.step else watch.start
    if not (followed and followed.thumbnail):
        return reading
    at = np.array([(seen.x, seen.y) for seen in reading.pieces], float).reshape(-1, 2)
    blank = followed.thumbnail.is_blank(at * followed.reading.size / reading.size)
    return on_racks(reading, (meld for meld in reading.melds if blank[list(meld)].mean() > 0.5))


def _as_start(step: TableStep, rules: RuleSet) -> View:
    return replace(step.after, reading=settled(step.after.reading, rules))


def _call(watch: Watch, step: TableStep, rules: RuleSet, opening: bool | None) -> Call:
    found = judge(step, rules, opening is not False)
    played = judge(step, rules, False) if opening is None else found
    # Who lays pieces that the others let stand has opened, whether or not the camera saw when.
    opened = opening is not False and not watch.lost and bool(played.ruling and played.ruling.legal)
    if why := _why_unsure(watch, step, rules, found, played, opening is not False):
        return Call("unsure", why=why, opened=opened)
    return Call(found.outcome, found.ruling, opened=opened)


def _why_unsure(
    watch: Watch, step: TableStep, rules: RuleSet, found: Finding, played: Finding, opening: bool
) -> WhyUnsure | None:
    if not found.sure or not played.sure:
        return "doubtful"
    if watch.lost or found.outcome != played.outcome:
        return "lost_thread"
    ruling = found.ruling
    if not ruling or ruling.legal:
        return "lost_thread" if watch.late else None
    if watch.late and check_table([meld.pieces for meld in ruling.melds], rules).legal:
        return "lost_thread"
    # The player is to blame only if it is the same fault from whichever table the turn began.
    for other in filter(None, (watch.earlier, watch.refused)):
        theirs = ruled(melds_of(other.reading), melds_of(step.after.reading), rules, opening)
        if not theirs or theirs.reason != ruling.reason:
            return "lost_thread"
    return None
