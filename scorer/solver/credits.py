"""What one place of a suit's runs can do for the claim of one earlier meld.

The runs' pieces at that place are its slots. One may be credited to the claim: as a piece of the meld,
as one of its jokers, or as the piece that was swapped in for a joker.
"""

from functools import lru_cache
from typing import NamedTuple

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


Credited = tuple[Claim, int, int]
"""The pieces of a run that are credited to a claim, and how many of those are for its jokers."""
CreditedRuns = tuple[tuple[int, Credited], ...]
"""A claim's marks, each with the slot of its run."""


class Credit(NamedTuple):
    """One choice for one claim, and how the claim stands afterwards. Pieces are bits."""

    claim: Claim
    slot: int
    """0 if none is credited."""
    takes: int
    """The slot, unless it is swapped in for a joker: such a piece may count for its own meld too."""
    passes_up: int
    """Slots that would have served better than none, so that some other claim must want them."""
    marks: CreditedRuns
    scattered: bool
    unsettled: bool


@lru_cache(maxsize=1 << 15)
def credits_for(
    claim: Claim,
    scattered: bool,
    marks: CreditedRuns,
    place: int,
    wilds: tuple[bool, ...],
    allowed: int,
    homes: int,
) -> tuple[Credit, ...]:
    """The choices that leave it some hope. `allowed` slots may be credited, and three count in `homes`."""
    meant, held = claim.meant >> place & 1, dict(marks)
    credits, better = [], 0
    for slot, wild in enumerate(wilds):
        bit, swapped = 1 << slot, bool(meant and not wild)
        # A joker that may move counts for its meld wherever it lies.
        fits = (meant if claim.fixed else claim.jokers) if wild else swapped or claim.faces >> place & 1
        _, pieces, jokers = held.get(slot, (claim, 0, 0))
        for_joker = wild or swapped
        if fits and allowed & bit and jokers + for_joker <= claim.jokers:
            after = held | {slot: (claim, min(MIN_MELD, pieces + 1), jokers + for_joker)}
            still_scattered = scattered and not (pieces + 1 >= MIN_MELD and homes & bit)
            credits.append((bit, 0 if swapped else bit, 0, after, still_scattered))
            better |= bit & homes if pieces and not for_joker else 0
    if not (claim.fixed and meant):
        credits.append((0, 0, better, held, scattered))
    return tuple(
        Credit(claim, slot, takes, passes_up, tuple(after.items()) if unsettled else (), apart, unsettled)
        for slot, takes, passes_up, after, apart in credits
        if not apart or _can_reach_three(claim, list(after.values()), place)
        for unsettled in [apart or _joker_unsettled(claim, list(after.values()), place)]
    )


def _joker_unsettled(claim: Claim, own: list[Credited], place: int) -> bool:
    """Whether a fixed joker is still to come, or has no companion yet."""
    return claim.fixed and (claim.meant >> place > 1 or any(pieces == n == 1 for _, pieces, n in own))


def _can_reach_three(claim: Claim, own: list[Credited], place: int) -> bool:
    if claim.fixed:
        best = max((pieces for _, pieces, _ in own), default=0)
        return best + ((claim.faces | claim.meant) >> place + 1).bit_count() >= MIN_MELD
    faces = sum(pieces - jokers for _, pieces, jokers in own)
    return len(own) <= 1 and faces + claim.jokers + (claim.faces >> place + 1).bit_count() >= MIN_MELD
