"""One place of one suit's runs, where earlier runs have claims: a fixed joker, or three pieces together.

Each piece that goes into a run may be credited to an earlier meld. A tally holds the open runs with their
credits, and the claims that are still to be met. Where borrowed pieces must make a new meld, a run is either
new or the home of one earlier meld, and what a home holds beyond that meld's own pieces is from the rack.
"""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import chain, combinations, product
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
Owner = tuple[Claim, ...]
"""The claim whose home a run is, if any."""
Run = tuple[int, tuple[Mark, ...], Owner]
"""How many more pieces an open run needs, its marks, and its owner."""
Slot = tuple[int | None, bool]
"""A piece in a run: the index of the open run that it continues, if any, and whether it is a joker."""
Credits = dict[Claim, tuple[int, bool]]
"""The index of the slot credited to each claim, and whether it is for one of the claim's jokers."""


class Tally(NamedTuple):
    runs: tuple[Run, ...] = ()
    unsettled: frozenset[Claim] = frozenset()
    scattered: frozenset[Claim] = frozenset()
    """The claims that still lack three pieces together."""
    rack_ones: int = 0
    """The rack's 1s that are set aside for homes to take after the top rank."""
    own_jokers: tuple[Claim, ...] = ()
    """A claim for each of its jokers that has a place. Any more in its home are from the rack."""

    @property
    def complete(self) -> bool:
        return not self.scattered and all(map(_may_end, self.runs))


class FromRack(NamedTuple):
    copies: int = 0
    jokers: int = 0


class Place(NamedTuple):
    number: int
    have: int
    after_top: bool
    room: int
    """The places after this one."""
    entering: tuple[tuple[Claim, ...], ...]
    """The melds that begin here, each with its readings, of which one must be met."""
    keep_three: bool
    top_ones: int
    """At the first place, the most 1s that may go after the top rank."""
    thrifty: bool
    rack: FromRack | None
    """What homes may take. None where borrowed pieces go anywhere, and so no run is a home."""


class Step(NamedTuple):
    real: int
    tally: Tally
    slots: tuple[Slot, ...]
    """For each run of `tally`."""
    from_rack: FromRack


@lru_cache(maxsize=1 << 15)
def steps_from(tally: Tally, place: Place, wild: int) -> tuple[Step, ...]:
    """The ways on that put `wild` jokers into runs at this place."""
    found: dict[tuple[int, Tally, FromRack], Step] = {}
    for readings in product(*place.entering):
        unsettled = tally.unsettled.union(readings)
        scattered = tally.scattered.union(readings if place.keep_three else ())
        before = tally._replace(unsettled=unsettled, scattered=scattered)
        hopeful = sorted(claim for claim in unsettled if _may_credit(claim, place.number))
        for slots in _slots(tally.runs, place, wild):
            for owners in _owners(before, place, slots):
                for credits in _credits(hopeful, slots, owners, place, frozenset()):
                    spend(6)
                    if step := _step(before, place, slots, owners, credits):
                        found.setdefault((step.real, step.tally, step.from_rack), step)
    if not (place.rack and place.top_ones):
        return tuple(found.values())
    return tuple(
        Step(real, after._replace(rack_ones=aside), slots, FromRack(copies + aside, jokers))
        for real, after, slots, (copies, jokers) in found.values()
        for aside in range(min(place.top_ones, place.rack.copies - copies) + 1)
    )


def _may_credit(claim: Claim, place: int) -> bool:
    """A joker that may move counts for its meld wherever it lies."""
    return bool((claim.faces | claim.meant) >> place & 1 or (claim.jokers and not claim.fixed))


def _may_end(run: Run) -> bool:
    """Not while it is short, has a fixed joker without company, or is where a claim seeks its three."""
    needs, marks, _ = run
    return not needs and all(claim.fixed and not pieces == jokers == 1 for claim, pieces, jokers in marks)


def _slots(runs: Sequence[Run], place: Place, wild: int) -> Iterator[list[Slot]]:
    """No run begins just as another ends, since joining the two never hurts, unless one is a home."""
    free = [index for index, run in enumerate(runs) if _may_end(run)]
    for count in range(wild, wild + place.have + 1):
        fewest = max(0, len(runs) - count)
        for ending in range(fewest, (len(free) if place.rack else fewest) + 1):
            begun = count - len(runs) + ending
            if begun and place.room < MIN_MELD - 1:
                break
            for ended in combinations(free, ending):
                sources = [index for index in range(len(runs)) if index not in ended] + [None] * begun
                for wilds in combinations(range(count), wild):
                    yield [(source, slot in wilds) for slot, source in enumerate(sources)]


def _owners(before: Tally, place: Place, slots: list[Slot]) -> Iterator[Sequence[Owner]]:
    """For each slot. A run that begins here may be the home of a claim that has none."""
    if not place.rack:
        yield [()] * len(slots)
        return
    going_on = {source: before.runs[source][2] for source, _ in slots if source is not None}
    ended = [owner for index, (_, _, owner) in enumerate(before.runs) if index not in going_on]
    if not before.scattered.isdisjoint(chain(*ended)):
        return
    homeless = [(claim,) for claim in sorted(before.scattered.difference(*going_on.values()))]
    for begun in product([(), *homeless], repeat=len(slots) - len(going_on)):
        if len(set(chain(*begun))) == sum(map(len, begun)) and not (() in begun and () in ended):
            yield [*going_on.values(), *begun]


def _credits(
    hopeful: list[Claim], slots: list[Slot], owners: Sequence[Owner], place: Place, taken: frozenset[int]
) -> Iterator[Credits]:
    if not hopeful:
        yield {}
        return
    claim, *others = hopeful
    meant = claim.meant >> place.number & 1
    for slot, (_, wild) in enumerate(slots):
        if place.rack and claim not in owners[slot] and (owners[slot] or not claim.fixed):
            continue
        # A piece swapped in for a joker may count for its own meld too.
        swapped = bool(meant and not wild)
        fits = (meant if claim.fixed else claim.jokers) if wild else claim.faces >> place.number & 1
        if swapped or (fits and slot not in taken):
            for rest in _credits(others, slots, owners, place, taken if swapped else taken | {slot}):
                yield {claim: (slot, wild or swapped), **rest}
    if not (claim.fixed and meant):
        yield from _credits(others, slots, owners, place, taken)


def _step(
    before: Tally, place: Place, slots: list[Slot], owners: Sequence[Owner], credits: Credits
) -> Step | None:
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
        if pieces + 1 >= MIN_MELD and (owners[slot] or not place.rack):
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

    from_rack, own_jokers = FromRack(), before.own_jokers
    if place.rack:
        from_rack, own_jokers = _from_rack(before, place, slots, owners, credits)
        own_jokers = tuple(claim for claim in own_jokers if claim in unsettled or (claim,) in owners)
        copies = before.rack_ones if place.after_top else place.rack.copies
        if from_rack.copies > copies or from_rack.jokers > place.rack.jokers:
            return None

    runs = [
        (max(0, need), tuple(sorted(mark for claim, mark in run.items() if claim in unsettled)), owner)
        for need, run, owner in zip(needs, marks, owners, strict=True)
    ]
    order = sorted(range(len(runs)), key=runs.__getitem__)
    open_runs, real = tuple(runs[slot] for slot in order), sum(not wild for _, wild in slots)
    after = Tally(open_runs, frozenset(unsettled), scattered, before.rack_ones, own_jokers)
    return Step(real, after, tuple(slots[slot] for slot in order), from_rack)


def _from_rack(
    before: Tally, place: Place, slots: list[Slot], owners: Sequence[Owner], credits: Credits
) -> tuple[FromRack, tuple[Claim, ...]]:
    """What the homes take from the rack at this place, and the tally's `own_jokers` afterwards."""
    away = {claim: credit for claim, credit in credits.items() if claim not in owners[credit[0]]}
    wanting_joker = [claim for claim, (slot, _) in away.items() if slots[slot][1]]
    copies = 0
    for (_, wild), owner in zip(slots, owners, strict=True):
        for claim in owner:
            if wild:
                wanting_joker.append(claim)
            elif not claim.faces >> place.number & 1 or (claim in away and not away[claim][1]):
                copies += 1
    own, jokers = list(before.own_jokers), 0
    for claim in wanting_joker:
        if own.count(claim) < claim.jokers:
            own.append(claim)
        else:
            jokers += 1
    return FromRack(copies, jokers), tuple(sorted(own))


def _can_reach_three(claim: Claim, own: list[Mark], place: int) -> bool:
    if claim.fixed:
        best = max((pieces for _, pieces, _ in own), default=0)
        return best + ((claim.faces | claim.meant) >> place + 1).bit_count() >= MIN_MELD
    faces = sum(pieces - jokers for _, pieces, jokers in own)
    return len(own) <= 1 and faces + claim.jokers + (claim.faces >> place + 1).bit_count() >= MIN_MELD
