"""One place of one suit's runs, where earlier runs have claims: a fixed joker, or three pieces together.

Each piece that goes into a run may be credited to an earlier meld. A tally holds the open runs with their
credits, and the claims that are still to be met.
"""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import combinations, product
from typing import NamedTuple

from scorer.budget import spend
from scorer.rules import MIN_MELD


class Claim(NamedTuple):
    """An earlier meld, read one way. Places are bits."""

    faces: int
    meant: int
    """The places that its jokers stand for."""
    jokers: int
    fixed: bool
    """It has jokers, and they may not move."""
    twin: int
    """Tells alike melds apart."""


Mark = tuple[Claim, int, int]
"""The pieces of a run that are credited to a claim, and how many of those are for its jokers."""
Run = tuple[int, tuple[Mark, ...]]
"""How many more pieces an open run needs, and its marks."""
Slot = tuple[int | None, bool]
"""A piece in a run: the index of the open run that it continues, if any, and whether it is a joker."""
Credits = dict[Claim, tuple[int, bool]]
"""The index of the slot credited to each claim, and whether it is for one of the claim's jokers."""


class Tally(NamedTuple):
    runs: tuple[Run, ...] = ()
    unsettled: frozenset[Claim] = frozenset()
    scattered: frozenset[Claim] = frozenset()
    """The claims that still lack three pieces together."""
    ones: int = 0
    """Set aside for the place after the top rank."""

    @property
    def complete(self) -> bool:
        return not self.scattered and all(map(_may_end, self.runs))


class Place(NamedTuple):
    number: int
    have: int | None
    """None after the top rank, where the tally's 1s go."""
    room: int
    """The places after this one."""
    entering: tuple[tuple[Claim, ...], ...]
    """The melds that begin here, each with its readings, of which one must be met."""
    keep_three: bool
    sets_aside: bool
    thrifty: bool


class Step(NamedTuple):
    real: int
    aside: int
    tally: Tally
    slots: tuple[Slot, ...]
    """For each run of `tally`."""


@lru_cache(maxsize=1 << 15)
def steps_from(tally: Tally, place: Place, wild: int) -> tuple[Step, ...]:
    """The ways on that put `wild` jokers into runs at this place."""
    have = tally.ones if place.have is None else place.have
    found: dict[tuple[int, Tally], Step] = {}
    for readings in product(*place.entering):
        unsettled = tally.unsettled.union(readings)
        scattered = tally.scattered.union(readings if place.keep_three else ())
        before = Tally(tally.runs, unsettled, scattered, tally.ones)
        hopeful = sorted(claim for claim in unsettled if _may_credit(claim, place.number))
        for slots in _slots(tally.runs, place, have, wild):
            real = len(slots) - wild
            for credits in _credits(hopeful, slots, place.number, frozenset()):
                spend(6)
                if step := _step(before, place, slots, credits, real):
                    found.setdefault((real, step.tally), step)
    if not place.sets_aside:
        return tuple(found.values())
    return tuple(
        Step(real, aside, after._replace(ones=aside), slots)
        for real, _, after, slots in found.values()
        for aside in range(have - real + 1)
    )


def _may_credit(claim: Claim, place: int) -> bool:
    """A joker that may move counts for its meld wherever it lies."""
    return bool((claim.faces | claim.meant) >> place & 1 or (claim.jokers and not claim.fixed))


def _may_end(run: Run) -> bool:
    """Not while it is short, has a fixed joker without company, or is where a claim seeks its three."""
    needs, marks = run
    return not needs and all(claim.fixed and not pieces == jokers == 1 for claim, pieces, jokers in marks)


def _slots(runs: Sequence[Run], place: Place, have: int, wild: int) -> Iterator[list[Slot]]:
    """No run begins just as another ends, since joining the two never hurts."""
    free = [index for index, run in enumerate(runs) if _may_end(run)]
    for count in range(wild + (have if place.have is None else 0), wild + have + 1):
        if count > len(runs) and place.room < MIN_MELD - 1:
            return
        for ended in combinations(free, max(0, len(runs) - count)):
            sources = [index for index in range(len(runs)) if index not in ended] + [None] * (
                count - len(runs)
            )
            for wilds in combinations(range(count), wild):
                yield [(source, slot in wilds) for slot, source in enumerate(sources)]


def _credits(hopeful: list[Claim], slots: list[Slot], place: int, taken: frozenset[int]) -> Iterator[Credits]:
    if not hopeful:
        yield {}
        return
    claim, *others = hopeful
    meant = claim.meant >> place & 1
    for slot, (_, wild) in enumerate(slots):
        # A piece swapped in for a joker may count for its own meld too.
        swapped = bool(meant and not wild)
        fits = (meant if claim.fixed else claim.jokers) if wild else claim.faces >> place & 1
        if swapped or (fits and slot not in taken):
            for rest in _credits(others, slots, place, taken if swapped else taken | {slot}):
                yield {claim: (slot, wild or swapped), **rest}
    if not (claim.fixed and meant):
        yield from _credits(others, slots, place, taken)


def _step(before: Tally, place: Place, slots: list[Slot], credits: Credits, real: int) -> Step | None:
    """None if these choices are wasteful or hopeless."""
    needs = [MIN_MELD - 1 if source is None else before.runs[source][0] - 1 for source, _ in slots]
    for slot, (source, wild) in enumerate(slots):
        if wild and place.thrifty and all(slot != credited for credited, _ in credits.values()):
            # Such a joker may begin a run only at the top, and follow a complete one only as a bridge.
            if source is None and place.room >= MIN_MELD:
                return None
            needs[slot] = abs(needs[slot])

    marks = [{} if source is None else {m[0]: m for m in before.runs[source][1]} for source, _ in slots]
    scattered = before.scattered
    for claim, (slot, for_joker) in credits.items():
        _, pieces, jokers = marks[slot].get(claim, (claim, 0, 0))
        if jokers + for_joker > claim.jokers:
            return None
        marks[slot][claim] = claim, min(MIN_MELD, pieces + 1), jokers + for_joker
        if pieces + 1 >= MIN_MELD:
            scattered -= {claim}

    unsettled = []
    for claim in before.unsettled:
        own = [run[claim] for run in marks if claim in run]
        if claim in scattered:
            if not _can_reach_three(claim, own, place.number):
                return None
            unsettled.append(claim)
        elif claim.fixed and (claim.meant >> place.number > 1 or any(n == j == 1 for _, n, j in own)):
            unsettled.append(claim)

    runs = [
        (max(0, need), tuple(sorted(mark for claim, mark in run.items() if claim in unsettled)))
        for need, run in zip(needs, marks, strict=True)
    ]
    order = sorted(range(len(runs)), key=runs.__getitem__)
    after = Tally(tuple(runs[slot] for slot in order), frozenset(unsettled), scattered, before.ones)
    return Step(real, 0, after, tuple(slots[slot] for slot in order))


def _can_reach_three(claim: Claim, own: list[Mark], place: int) -> bool:
    if claim.fixed:
        best = max((pieces for _, pieces, _ in own), default=0)
        return best + ((claim.faces | claim.meant) >> place + 1).bit_count() >= MIN_MELD
    faces = sum(pieces - jokers for _, pieces, jokers in own)
    return len(own) <= 1 and faces + claim.jokers + (claim.faces >> place + 1).bit_count() >= MIN_MELD
