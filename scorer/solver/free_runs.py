"""The moves of one suit's runs, where the table may be rearranged at will.

A state counts the open runs that need two more pieces, one more, and none. Where it can, a run is
continued rather than another begun, so the number of pieces in runs at a place fixes the next state.
"""

from collections.abc import Iterator
from functools import lru_cache, partial
from typing import NamedTuple

from scorer.solver.sweep import Lazy, RunMove


class Setting(NamedTuple):
    """All that the moves at one face depend on. Faces alike in this share their table, across calls."""

    must: int
    was_grouped: int
    ahead: tuple[int, ...]
    """The copies at this place and at the next two, if there are such."""
    most_grouped: int
    jokers: int
    room: int
    """The places after this one, up to 3."""
    free: int
    """Copies that may be left for nothing, as they may be wanted at the other end."""
    spare_jokers_fit: bool
    """Use a joker only where it is needed, and as late in its run as possible."""


@lru_cache(maxsize=8192)
def run_table(*setting: object) -> Lazy[int, list[RunMove]]:
    """Takes the fields of a Setting, which is too slow to build for a mere look-up."""
    return Lazy(partial(_moves, Setting._make(setting)))


def open_state(complete: int) -> int:
    """So many runs that may go on or end."""
    return complete << 8


def _moves(setting: Setting, state: int) -> list[RunMove]:
    was_grouped, was_in_runs = setting.was_grouped, setting.must - setting.was_grouped

    def upset(move: RunMove) -> tuple[int, int, int]:
        moved = max(0, was_grouped - move.grouped) + max(0, was_in_runs - move.real)
        # The two ends agree about the 1s soonest when the first takes many, and the last few.
        used = (move.real + move.grouped) * (-1 if setting.room else 1) if setting.free else 0
        return moved, move.charge, used

    return sorted(_possible_moves(setting, state), key=upset, reverse=True)


def _possible_moves(setting: Setting, state: int) -> Iterator[RunMove]:
    need_two, need_one, complete = state & 15, state >> 4 & 15, state >> 8
    (have, next_up, after_next, *_), must = (*setting.ahead, 0, 0), setting.must
    short = need_two + need_one
    prepaid = max(0, short - have) + max(0, need_two - next_up)
    for slots in range(short, have + setting.jokers + 1):
        extended = min(complete, slots - short)
        started = slots - short - extended
        if started and setting.room < 2:
            return
        fewest = max(0, slots - have)
        # A joker that is needed on a complete run is a bridge to a further piece, so that run must go on.
        bridges = min(fewest, extended) if setting.spare_jokers_fit else 0
        if (bridges and not (next_up or after_next)) or (
            setting.spare_jokers_fit and started and fewest and setting.room > 2
        ):
            return
        due = need_two + bridges
        owed = max(0, started + due - next_up) + max(0, started - after_next)
        following = started | due << 4 | open_state(need_one + extended - bridges)
        for wild in (fewest,) if setting.spare_jokers_fit else range(fewest, slots + 1):
            real, charge = slots - wild, wild + owed - prepaid
            if charge > setting.jokers or (due and not setting.room):
                break
            for grouped in range(max(0, must - real), min(setting.most_grouped, have - real) + 1):
                left = max(0, have - real - grouped - setting.free)
                if not (left and extended < complete):
                    yield RunMove(grouped, charge, left, following if setting.room else 0, real, wild)
