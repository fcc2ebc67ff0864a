"""Who sits with whom in a round of a club night. The same arguments always give the same tables."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import combinations, islice, permutations
from typing import TypeVar

Seating = tuple[tuple[str, ...], ...]
"""The players of each table, clockwise."""
T = TypeVar("T")

_SWAPS_TRIED = 70_000
"""By one search. It is a count and no time, so that a slow device finds the same tables."""
_THREE_WEIGHT = 4
"""How many repeated opponents are as bad as one turn too many at a table of three."""
_PATIENCE = 150
"""Swaps without a better plan, after which the search shakes itself loose."""


def table_sizes(players: int, usual: int) -> list[int]:
    """`usual` is 4 or 2. Tables of three take up the rest, and five players sit three and two."""
    if usual == 2:
        return [2] * (players // 2 - players % 2) + [3] * (players % 2)
    tables = -(-players // usual)
    return [players // tables + (table < players % tables) for table in range(tables)]


def mixed(players: Sequence[str], earlier: Sequence[Seating], usual: int, rounds: int, seed: int) -> Seating:
    """With few repeated opponents, and the tables of three shared out, over `rounds` that are still to come.

    They are planned together: the best tables for this round alone can leave no good ones for the next.
    """
    everyone = sorted(players)
    if all(sorted(name for table in seating for name in table) == everyone for seating in earlier):
        plan = _Search(everyone, (), usual, len(earlier) + rounds, seed).best_plan()
        if all(_company(planned) == _company(sat) for planned, sat in zip(plan, earlier, strict=False)):
            return plan[len(earlier)]
    return _Search(everyone, earlier, usual, rounds, seed).best_plan()[0]


def by_standing(places: Mapping[str, int], earlier: Sequence[Seating], usual: int, seed: int) -> Seating:
    """The leaders at table 1, and so on down. Players who are level avoid those they have met.

    Pairs go further to avoid a second meeting, as in chess: each plays the nearest whom they have not met.
    """
    dice, met = _dice(seed + len(earlier)), _meetings(earlier)
    tables = _cut(_ranked(places, dice), table_sizes(len(places), usual))
    due = [[places[name] for name in table] for table in tables]

    def cost(*numbers: int) -> tuple[int, int]:
        repeats = sum(met[pair] for n in numbers for pair in combinations(tables[n], 2))
        astray = sum(
            (place - wanted) ** 2
            for n in numbers
            for place, wanted in zip(sorted(places[name] for name in tables[n]), due[n], strict=True)
        )
        return (repeats, astray) if usual == 2 else (astray, repeats)

    def improves(one: int, other: int) -> bool:
        a, b, before = tables[one], tables[other], cost(one, other)
        for i, j in ((i, j) for i in range(len(a)) for j in range(len(b))):
            a[i], b[j] = b[j], a[i]
            if cost(one, other) < before:
                return True
            a[i], b[j] = b[j], a[i]
        return False

    while sum(improves(*pair) for pair in combinations(range(len(tables)), 2)):
        pass
    return tuple(tuple(_shuffled(table, dice)) for table in tables)


def finalists(places: Mapping[str, int], usual: int, seed: int) -> tuple[str, ...]:
    """The leaders, as many as table 1 holds. Lots settle a tie for its last seat."""
    return tuple(_ranked(places, _dice(seed))[: table_sizes(len(places), usual)[0]])


class _Search:
    """A tabu search: swap a player who is badly seated with whoever helps most, and not straight back."""

    def __init__(self, names: Sequence[str], earlier: Sequence[Seating], usual: int, rounds: int, seed: int):
        self._dice, self._usual = _dice(seed + len(earlier)), usual
        self._names, met = _shuffled(names, self._dice), _meetings(earlier)
        self._met = [[met[a, b] for b in self._names] for a in self._names]
        odd = Counter(name for tables in earlier for table in tables if len(table) != usual for name in table)
        self._threes = [odd[name] for name in self._names]
        self._cost = 0
        self._plan: list[list[list[int]]] = []
        for start in _starts(len(names), usual, rounds):
            self._plan.append([[] for _ in start])
            for table, players in zip(self._plan[-1], start, strict=True):
                table += players
                for seat, player in enumerate(players):
                    self._count(player, players[:seat], len(players), 1)

    def best_plan(self) -> list[Seating]:
        best, least, since_best = self._named(), self._cost, 0
        barred: dict[tuple[int, int], int] = {}
        for step in range(_SWAPS_TRIED // len(self._names)):
            if not self._cost or len(self._plan[0]) == 1:
                break
            number, table, player = self._badly_seated()
            since_best += 1
            options = [
                (0 if since_best % _PATIENCE > _PATIENCE - 4 else change, next(self._dice), other, there)
                for change, other, there in self._swaps(self._plan[number], table, player)
                if barred.get((number, other), 0) <= step or self._cost + change < least
            ]
            if options:
                *_, other, there = min(options)
                self._replace(table, player, other)
                self._replace(there, other, player)
                barred[number, player] = barred[number, other] = step + 1 + next(self._dice) % 3
            if self._cost < least:
                best, least, since_best = self._named(), self._cost, 0
        return best

    def _badly_seated(self) -> tuple[int, list[int], int]:
        """A round, a table and a player; after many tries, any."""
        for _ in range(200):
            number = next(self._dice) % len(self._plan)
            table = self._plan[number][next(self._dice) % len(self._plan[number])]
            player = table[next(self._dice) % len(table)]
            if (len(table) != self._usual and self._threes[player] > 1) or any(
                self._met[player][other] > 1 for other in table
            ):
                break
        return number, table, player

    def _swaps(
        self, tables: list[list[int]], table: list[int], player: int
    ) -> Iterator[tuple[int, int, list[int]]]:
        """What each swap of this player would add to the cost, with whom, and at which table."""
        mine, threes = self._met[player].__getitem__, self._threes
        staying = [each for each in table if each != player]
        leaving = sum(map(mine, staying)) - len(staying)
        for there in tables:
            if there is table:
                continue
            joining = sum(map(mine, there)) - leaving + len(there) - 1
            into_three = (len(there) != self._usual) - (len(table) != self._usual)
            for other in there:
                theirs = self._met[other].__getitem__
                change = joining - mine(other) + sum(map(theirs, staying)) - sum(map(theirs, there))
                if into_three:
                    change += _THREE_WEIGHT * (into_three * (threes[player] - threes[other]) + 1)
                yield change, other, there

    def _replace(self, table: list[int], leaving: int, coming: int) -> None:
        staying = [each for each in table if each != leaving]
        self._count(leaving, staying, len(table), -1)
        self._count(coming, staying, len(table), 1)
        table[table.index(leaving)] = coming

    def _count(self, player: int, opponents: Iterable[int], size: int, sign: int) -> None:
        """A meeting costs as many as came before it, and so does a turn at a table of three."""
        for other in opponents:
            self._cost += sign * (self._met[player][other] - (sign < 0))
            self._met[player][other] += sign
            self._met[other][player] += sign
        if size != self._usual:
            self._cost += sign * _THREE_WEIGHT * (self._threes[player] - (sign < 0))
            self._threes[player] += sign

    def _named(self) -> list[Seating]:
        return [tuple(tuple(self._names[n] for n in table) for table in tables) for tables in self._plan]


def _starts(players: int, usual: int, rounds: int) -> Iterator[list[list[int]]]:
    """The classic movements, which for many numbers of players repeat nobody and leave nothing to search."""
    sizes = table_sizes(players, usual)
    count = len(sizes)
    for turn in range(rounds):
        if usual == 2:  # All but one move a chair round a long table.
            ring = [0, *(1 + (n + turn) % (players - 1) for n in range(players - 1))]
            yield _cut([ring[-(n + 1) // 2 if n % 2 else n // 2] for n in range(players)], sizes)
        else:
            chairs = [[count * c + _moved(t, c, turn, count) for c in range(usual)] for t in range(count)]
            if turn == count == usual:  # Those who had the same chair have yet to meet.
                chairs = _cut(range(count * usual), [usual] * count)
            order = sorted(([n for n in table if n < players] for table in chairs), key=len, reverse=True)
            yield _cut([n for table in order for n in table], sizes)


def _moved(table: int, chair: int, turns: int, tables: int) -> int:
    """The first chair stays, the second moves one table on in each round, the third two.

    Round four tables that would bring players back together, so there they move in the field of order 4.
    """
    if tables == 4:
        return table ^ ((0, 0, 0, 0), (0, 1, 2, 3), (0, 2, 3, 1), (0, 3, 1, 2))[chair][turns % 4]
    return (table + chair * turns) % tables


def _meetings(earlier: Iterable[Seating]) -> Counter[tuple[str, ...]]:
    return Counter(pair for seating in earlier for table in seating for pair in permutations(table, 2))


def _company(seating: Seating) -> set[frozenset[str]]:
    return set(map(frozenset, seating))


def _ranked(places: Mapping[str, int], dice: Iterator[int]) -> list[str]:
    return sorted(_shuffled(sorted(places), dice), key=places.__getitem__)


def _cut(players: Iterable[T], sizes: Iterable[int]) -> list[list[T]]:
    queue = iter(players)
    return [list(islice(queue, size)) for size in sizes]


def _shuffled(items: Iterable[T], dice: Iterator[int]) -> list[T]:
    return sorted(items, key=lambda _: next(dice))


def _dice(seed: int) -> Iterator[int]:
    """Knuth's linear congruential generator: the game imports no chance."""
    while True:
        seed = (seed * 6364136223846793005 + 1442695040888963407) % 2**64
        yield seed >> 33
