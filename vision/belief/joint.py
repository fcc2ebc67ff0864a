"""What ties rows together, and what an answer hangs on. A slot is the ways of one row, or one rack piece."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from itertools import combinations

from scorer import Piece, PositionError, RuleSet
from vision.belief.prior import ANY
from vision.belief.ways import Way, shown, weighed

Slot = Sequence[Way]
Fit = Callable[[Sequence[Way]], float]
"""The prior's factor on one way for each slot."""

RARE = 0.01
"""For each copy that the box does not hold, and each piece that leaves the table."""
_NEGLIGIBLE = 1e-3
_PAIRED = 5


def count(ways: Iterable[Way]) -> Counter[Piece]:
    return Counter(piece for way in ways for piece in way.pieces if piece != ANY)


def surplus(ways: Iterable[Way], rules: RuleSet) -> Counter[Piece]:
    return +Counter({piece: copies - rules.copies_of(piece) for piece, copies in count(ways).items()})


def tied(slots: Sequence[Slot], fit: Fit) -> list[Slot]:
    """The slots, each weighed given the likeliest of the others. The least sure give way first."""
    chosen, result = [shown(slot) for slot in slots], list(slots)
    for index in sorted(range(len(slots)), key=lambda index: chosen[index].chance):
        weights = [way.chance * fit([*chosen[:index], way, *chosen[index + 1 :]]) for way in slots[index]]
        if any(weights):
            result[index] = weighed(slots[index], weights)
            chosen[index] = shown(result[index])
    return result


def within_the_box(slots: Sequence[Slot], rules: RuleSet) -> list[Slot]:
    excess = surplus(map(shown, slots), rules).total()
    # Measured from the usual, so that a photo of several boxes does not round every weight to nothing.
    return (
        tied(slots, lambda ways: RARE ** (surplus(ways, rules).total() - excess)) if excess else list(slots)
    )


def risks(slots: Sequence[Slot], holds: Callable[[Sequence[Way]], bool], most: int = 100) -> list[float]:
    """For each slot, the chance that it is other than shown, and that the answer then no longer `holds`.

    At `most` so many changes are tried, alone and a few of them in pairs. The rest count against the answer.
    """
    chosen, found = [shown(slot) for slot in slots], [0.0] * len(slots)
    changes = [(i, way) for i, slot in enumerate(slots) for way in slot if way is not chosen[i]]
    changes.sort(key=lambda change: -change[1].chance)

    def survives(*made: tuple[int, Way]) -> bool:
        other = dict(made)
        if any(way.regrouped or ANY in way.pieces for way in other.values()):
            return False
        try:
            return holds([other.get(index, way) for index, way in enumerate(chosen)])
        except PositionError:
            return True  # No game could reach that reading.

    harmless, untried = [], sum(way.chance for _, way in changes)
    for tried, (index, way) in enumerate(changes):
        if tried < most and untried > _NEGLIGIBLE and survives((index, way)):
            harmless.append((index, way))
        else:
            found[index] += way.chance
        untried -= way.chance
    for first, second in combinations(harmless[:_PAIRED], 2):
        chance = first[1].chance * second[1].chance
        if first[0] != second[0] and chance > _NEGLIGIBLE and not survives(first, second):
            found[first[0]] += chance / 2
            found[second[0]] += chance / 2
    return [min(chance, 1) for chance in found]
