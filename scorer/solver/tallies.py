"""One place of one suit's runs, where earlier runs have claims: a fixed joker, or three pieces together.

Each piece that goes into a run may be credited to an earlier meld. A tally holds the open runs with their
credits, and the claims that are still to be met. Where borrowed pieces must make a new meld, a run is either
new or the home of one earlier meld, and what a home holds beyond that meld's own pieces is from the rack.
"""

from collections.abc import Collection, Iterator, Sequence
from functools import lru_cache
from itertools import chain, combinations, product
from typing import NamedTuple

from scorer.budget import spend
from scorer.rules import MIN_MELD
from scorer.solver.credits import Claim, Credit, Credited, credits_for

Owner = tuple[Claim, ...]
"""The claim whose home a run is, if any."""
Run = tuple[int, tuple[Credited, ...], Owner]
"""How many more pieces an open run needs, its marks, and its owner."""
RunPiece = tuple[int | None, bool]
"""A piece in a run: the index of the open run that it continues, if any, and whether it is a joker."""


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


_NOTHING = FromRack()


class RunSetting(NamedTuple):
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
    spare_jokers_fit: bool
    rack: FromRack | None
    """What homes may take. None where borrowed pieces go anywhere, and so no run is a home."""


class Transition(NamedTuple):
    real: int
    tally: Tally
    slots: tuple[RunPiece, ...]
    """For each run of `tally`."""
    from_rack: FromRack


@lru_cache(maxsize=1 << 15)
def transitions_from(tally: Tally, place: RunSetting, wild: int) -> tuple[Transition, ...]:
    """The ways on that put `wild` jokers into runs at this place."""
    found: dict[tuple[int, Tally, FromRack], Transition] = {}
    for readings in product(*place.entering):
        unsettled = tally.unsettled.union(readings)
        scattered = tally.scattered.union(readings if place.keep_three else ())
        before = tally._replace(unsettled=unsettled, scattered=scattered)
        claims = sorted(unsettled)
        for slots in _slots(tally.runs, place, wild):
            for owners in _owners(before, place, slots):
                choices = _credit_choices(claims, before, place, slots, owners)
                spend(3 + 3 * len(choices))
                for credits in choices:
                    if step := _step(before, place, slots, owners, credits):
                        found.setdefault((step.real, step.tally, step.from_rack), step)
    if not (place.rack and place.top_ones):
        return tuple(found.values())
    return tuple(
        Transition(real, after._replace(rack_ones=aside), slots, FromRack(copies + aside, jokers))
        for real, after, slots, (copies, jokers) in found.values()
        for aside in range(min(place.top_ones, place.rack.copies - copies) + 1)
    )


def undominated(tallies: Collection[Tally]) -> Iterator[Tally]:
    """Without those that differ from another only in having one more claim to meet."""
    for tally in tallies:
        if not any(_settled(tally, claim) in tallies for claim in tally.scattered if not claim.jokers):
            yield tally


def _settled(tally: Tally, claim: Claim) -> Tally:
    runs = [(needs, tuple([m for m in marks if m[0] != claim]), owner) for needs, marks, owner in tally.runs]
    return Tally(tuple(sorted(runs)), tally.unsettled - {claim}, tally.scattered - {claim}, *tally[3:])


def _may_end(run: Run) -> bool:
    """Not while it is short, has a fixed joker without company, or is where a claim seeks its three."""
    needs, marks, _ = run
    return not needs and all(claim.fixed and not pieces == jokers == 1 for claim, pieces, jokers in marks)


def _slots(runs: Sequence[Run], place: RunSetting, wild: int) -> Iterator[list[RunPiece]]:
    """No run begins just as another ends, since joining the two never hurts, unless one is a home."""
    free = [index for index, run in enumerate(runs) if _may_end(run)]
    for count in range(max(wild, len(runs) - len(free)), wild + place.have + 1):
        fewest = max(0, len(runs) - count)
        for ending in range(fewest, (len(free) if place.rack else fewest) + 1):
            begun = count - len(runs) + ending
            if begun and place.room < MIN_MELD - 1:
                break
            for ended in combinations(free, ending):
                sources = [index for index in range(len(runs)) if index not in ended] + [None] * begun
                # Of runs that are alike, the first ones take the jokers.
                alike = [None if source is None else runs[source] for source in sources]
                for wilds in combinations(range(count), wild):
                    if all(not slot or slot - 1 in wilds or alike[slot - 1] != alike[slot] for slot in wilds):
                        yield [(source, slot in wilds) for slot, source in enumerate(sources)]


def _owners(before: Tally, place: RunSetting, slots: list[RunPiece]) -> Iterator[Sequence[Owner]]:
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


def _credit_choices(
    claims: list[Claim], before: Tally, place: RunSetting, slots: list[RunPiece], owners: Sequence[Owner]
) -> list[tuple[Credit, ...]]:
    """Each way to give every claim one of its choices, with no piece taken twice."""
    marks: dict[Claim, list[tuple[int, Credited]]] = {claim: [] for claim in claims}
    for slot, (source, _) in enumerate(slots):
        for mark in () if source is None else before.runs[source][1]:
            marks[mark[0]].append((slot, mark))
    wilds = tuple(wild for _, wild in slots)
    ways: list[tuple[int, int, tuple[Credit, ...]]] = [(0, 0, ())]
    for claim, held in marks.items():
        allowed = homes = -1
        if place.rack:
            homes = sum(1 << slot for slot, owner in enumerate(owners) if claim in owner)
            allowed = homes + sum(claim.fixed << slot for slot, owner in enumerate(owners) if not owner)
        credits = credits_for(
            claim, claim in before.scattered, tuple(held), place.number, wilds, allowed, homes
        )
        ways = [
            (taken | credit.takes, passed_up | credit.passes_up, (*chosen, credit))
            for taken, passed_up, chosen in ways
            for credit in credits
            if not taken & credit.takes
        ]
    return [chosen for taken, passed_up, chosen in ways if not passed_up & ~taken]


def _step(
    before: Tally,
    place: RunSetting,
    slots: list[RunPiece],
    owners: Sequence[Owner],
    credits: Sequence[Credit],
) -> Transition | None:
    """None if these choices are wasteful, or take more than the rack has."""
    marks: list[tuple[Credited, ...]] = [()] * len(slots)
    credited = 0
    for credit in credits:
        credited |= credit.slot
        for slot, mark in credit.marks:
            marks[slot] += (mark,)
    runs, real = [], 0
    for slot, (source, wild) in enumerate(slots):
        needs = MIN_MELD - 1 if source is None else before.runs[source][0] - 1
        if wild and place.spare_jokers_fit and not credited >> slot & 1:
            # Such a joker may begin a run only at the top, and follow a complete one only as a bridge.
            if source is None and place.room >= MIN_MELD:
                return None
            needs = abs(needs)
        runs.append((max(0, needs), marks[slot], owners[slot]))
        real += not wild

    unsettled = frozenset([credit.claim for credit in credits if credit.unsettled])
    scattered = frozenset([credit.claim for credit in credits if credit.scattered])
    from_rack, own_jokers = _NOTHING, before.own_jokers
    if place.rack:
        from_rack, own_jokers = _from_rack(before, place, slots, owners, credits)
        own_jokers = tuple(claim for claim in own_jokers if claim in unsettled or (claim,) in owners)
        copies = before.rack_ones if place.after_top else place.rack.copies
        if from_rack.copies > copies or from_rack.jokers > place.rack.jokers:
            return None
    order = sorted(range(len(runs)), key=runs.__getitem__)
    after = Tally(tuple([runs[slot] for slot in order]), unsettled, scattered, before.rack_ones, own_jokers)
    return Transition(real, after, tuple([slots[slot] for slot in order]), from_rack)


def _from_rack(
    before: Tally,
    place: RunSetting,
    slots: list[RunPiece],
    owners: Sequence[Owner],
    credits: Sequence[Credit],
) -> tuple[FromRack, tuple[Claim, ...]]:
    """What the homes take from the rack at this place, and the tally's `own_jokers` afterwards."""
    wanting_joker: list[Claim] = []
    lent: list[Claim] = []
    for credit in credits:
        if credit.takes and not owners[slot := credit.takes.bit_length() - 1]:
            (wanting_joker if slots[slot][1] else lent).append(credit.claim)
    copies = 0
    for (_, wild), owner in zip(slots, owners, strict=True):
        for claim in owner:
            if wild:
                wanting_joker.append(claim)
            elif claim in lent or not claim.faces >> place.number & 1:
                copies += 1
    own, jokers = list(before.own_jokers), 0
    for claim in wanting_joker:
        if own.count(claim) < claim.jokers:
            own.append(claim)
        else:
            jokers += 1
    return FromRack(copies, jokers), tuple(sorted(own))
