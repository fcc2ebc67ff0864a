"""The moves of one suit's runs, where earlier runs have claims.

Which credits pay off shows only later, so the sweep's state is the set of all the tallies that the choices
so far leave open, less those that cannot be finished.
"""

from collections.abc import Iterator, Sequence
from functools import partial

from scorer.budget import spend
from scorer.melds import joker_meanings, rank_at
from scorer.pieces import JOKER, Meld, Piece
from scorer.rules import MIN_MELD, RuleSet
from scorer.solver.credits import Claim
from scorer.solver.placed_melds import PlacedMeld
from scorer.solver.protected_groups import Gift
from scorer.solver.sweep import Lazy, RunMove
from scorer.solver.tallies import FromRack, RunSetting, Tally, Transition, transitions_from, undominated


class ProtectedRuns:
    def __init__(
        self,
        suit: str,
        have: tuple[int, ...],
        must: tuple[int, ...],
        rack: tuple[FromRack | None, ...],
        earlier: tuple[Meld, ...],
        jokers: int,
        rules: RuleSet,
        spare_jokers_fit: bool,
    ) -> None:
        self.suit, self.must, self.jokers, self.rules = suit, must, jokers, rules
        claims: list[tuple[Claim, ...]] = []
        for meld in earlier:
            taken = {claim for readings in claims for claim in readings}
            twins = (_readings(meld, suit, twin, rules) for twin in range(len(earlier)))
            claims.append(next(readings for readings in twins if taken.isdisjoint(readings)))
        # A home may begin with pieces from the rack. Three of them could be a run of their own.
        lead = MIN_MELD - 1 if rack[0] else 0
        firsts = [max(1, min(map(_first_place, readings)) - lead) for readings in claims]
        self.places = [
            RunSetting(
                number=place,
                have=have[place],
                after_top=place > rules.top_rank,
                room=rules.longest_run - place,
                entering=tuple(
                    readings for readings, first in zip(claims, firsts, strict=True) if first == place
                ),
                keep_three=rules.keep_three,
                top_ones=have[-1] if rules.one_after_top and place == 1 else 0,
                spare_jokers_fit=spare_jokers_fit,
                rack=rack[place - 1],
            )
            for place in range(1, rules.longest_run + 1)
        ]
        self._finishes: dict[tuple[int, Tally, int], bool] = {}
        self._states = [[frozenset([Tally()])], *([] for _ in self.places)]
        self.tables = [Lazy(partial(self._moves, done)) for done in range(len(self.places))]
        self.prepaid = self._owed(0, Tally(), jokers)
        """The jokers that this suit is sure to need."""

    def rows(self, moves: Sequence[RunMove]) -> list[PlacedMeld]:
        """The runs of a path through this suit's tables."""
        chain: list[Transition] = []
        goal = min(self._states[-1][moves[-1].state], key=lambda tally: tally.runs)
        for done, move in reversed(list(enumerate(moves))):
            goal, step = next(
                (tally, step)
                for tally in self._states[done][moves[done - 1].state if done else 0]
                for step in transitions_from(tally, self.places[done], move.wild)
                if (step.real, step.tally) == (move.real, goal)
                and (move.grouped, move.left) in self._gifts(self.places[done], step.real, step.from_rack)
            )
            chain.append(step)
        runs: list[tuple[int, list[Piece]]] = []
        growing: list[list[Piece]] = []
        for place, step in enumerate(reversed(chain), 1):
            growing = [[] if source is None else growing[source] for source, _ in step.slots]
            for run, (source, wild) in zip(growing, step.slots, strict=True):
                run.append(JOKER if wild else Piece(self.suit, rank_at(place, self.rules)))
                if source is None:
                    runs.append((place, run))
        return [PlacedMeld(self.suit, start, tuple(run)) for start, run in runs]

    def _moves(self, done: int, state: int) -> list[RunMove]:
        tallies, place, states = self._states[done][state], self.places[done], self._states[done + 1]
        reached: dict[tuple[int, int, FromRack], set[Tally]] = {}
        for tally in tallies:
            spend(5)
            for wild in range(self.jokers + 1):
                for real, after, _, from_rack in transitions_from(tally, place, wild):
                    reached.setdefault((real, wild, from_rack), set()).add(after)
        prepaid = min(self._owed(done, tally, self.jokers) for tally in tallies)
        moves = []
        for (real, wild, from_rack), afters in sorted(reached.items()):
            if not (gifts := list(self._gifts(place, real, from_rack))):
                continue
            most = self.jokers - wild
            owed = {after: self._owed(done + 1, after, most) for after in undominated(afters)}
            if not (following := {after: jokers for after, jokers in owed.items() if jokers <= most}):
                continue
            if (next_state := frozenset(following)) not in states:
                states.append(next_state)
            number, charge = states.index(next_state), wild + min(following.values()) - prepaid
            moves += [RunMove(gift, charge, left, number, real, wild) for gift, left in gifts]
        return sorted(moves, key=lambda move: -move.charge)

    def _gifts(self, place: RunSetting, real: int, used: FromRack) -> Iterator[tuple[int, int]]:
        """What the runs can leave to the groups, each with the copies that then stay on the rack."""
        spare, due = place.have - real, self.must[place.number] - real
        if place.after_top:
            if due <= 0:
                yield Gift(0, 0, used.jokers).key, 0
            return
        undecided = place.top_ones and place.top_ones - self.must[-1]
        for given in range(max(0, due), spare + 1):
            left = max(0, spare - given - undecided)
            if (unused := place.rack.copies - used.copies - left if place.rack else 0) >= 0:
                yield Gift(given, min(given, unused), used.jokers).key, left

    def _owed(self, done: int, tally: Tally, most: int) -> int:
        """The fewest jokers that finish the suit; one more than `most` if those do not."""
        return next((jokers for jokers in range(most + 1) if self._can_finish(done, tally, jokers)), most + 1)

    def _can_finish(self, done: int, tally: Tally, jokers: int) -> bool:
        if done == len(self.places):
            return tally.complete
        if (key := (done, tally, jokers)) not in self._finishes:
            spend(2)
            self._finishes[key] = any(
                self._can_finish(done + 1, step.tally, jokers - wild)
                for wild in range(jokers + 1)
                for step in transitions_from(tally, self.places[done], wild)
            )
        return self._finishes[key]


def _readings(meld: Meld, suit: str, twin: int, rules: RuleSet) -> tuple[Claim, ...]:
    faces, jokers = [piece.rank for piece in meld if piece.suit == suit], meld.count(JOKER)
    claims = []
    for meaning in joker_meanings(meld, rules):
        meant = [piece.rank for piece in meaning if piece.suit == suit]
        if rules.joker_fixed and len(faces + meant) < len(meld):
            continue
        # Where runs can end with a 1, a meld's 1 may be met at either end.
        for ones in ((1, rules.longest_run), (rules.longest_run, 1)) if rules.one_after_top else ((1,),):
            ends = iter(ones)
            bits = [
                sum(1 << (next(ends) if rank == 1 else rank) for rank in ranks) for ranks in (faces, meant)
            ]
            claims.append(Claim(bits[0], bits[1], jokers, rules.joker_fixed and jokers > 0, twin))
    return tuple(dict.fromkeys(claims))


def _first_place(claim: Claim) -> int:
    places = claim.faces | claim.meant
    return 1 if claim.jokers and not claim.fixed else (places & -places).bit_length() - 1
