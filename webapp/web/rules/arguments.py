"""The arguments that families have, each as a move in the match's own pieces for the scorer to rule on."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain

from flask_babel import LazyString
from flask_babel import lazy_gettext as _l

from scorer import JOKER, Meld, Piece, RuleSet, Ruling, Table, check_table, check_turn
from scorer.rules import MIN_MELD
from webapp.web.sentences import CHOICES

TOPICS = {
    "jokers": _l("Jokers"),
    "openings": _l("Opening"),
    "melds": _l("Runs and groups"),
    "splitting": _l("Splitting and borrowing"),
    "drawing": _l("A piece just drawn"),
    "time": _l("Out of time"),
}


@dataclass(frozen=True)
class Argument:
    topic: str
    question: LazyString
    before: Table
    after: Table
    opening: bool
    ruling: Ruling | None
    """None where no table can show the answer, and a rule gives it."""
    allowed: bool
    note: LazyString | None = None


def arguments(rules: RuleSet) -> list[Argument]:
    """Those whose pieces the box holds."""
    return [*_moves(rules), *_by_a_rule(rules)]


def _moves(rules: RuleSet) -> Iterator[Argument]:
    top, needed = rules.top_rank, rules.opening_points
    enough, half, too_few = _run_of(needed, rules), _run_of(-(-needed // 2), rules), _run_under(needed, rules)
    with_joker = enough.replace(enough.split()[1], "J", 1) if enough else ""
    openings = (
        (_l("Is this enough to open?"), "", too_few),
        (_l("May I open with two melds that add up?"), "", half and f"{half} | {half.replace('a', 'b')}"),
        (_l("Does a joker count in my opening?"), "", with_joker),
        (
            _l("May I add to the table in the turn in which I open?"),
            "b3 b4 b5",
            enough and f"b3 b4 b5 b6 | {enough}",
        ),
    )
    moves = {
        "jokers": (
            (
                _l("May I take a joker, if I put the right piece in its place?"),
                "a4 J a6",
                "a4 a5 a6 | b8 b9 J",
            ),
            (_l("May I take a joker that a meld can do without?"), "a3 a4 a5 J", "a3 a4 a5 | b8 b9 J"),
            (_l("May I add a freed joker to another meld?"), "a4 J a6 | b7 b8 b9", "a4 a5 a6 | b7 b8 b9 J"),
            (_l("May I keep a freed joker on my rack?"), "a4 J a6", "a4 a5 a6"),
        ),
        "openings": openings,
        "melds": (
            (_l("May a run end with a 1 after the top number?"), "", f"a{top - 1} a{top} a1"),
            (_l("May a run go on past the top number?"), "", f"a{top} a1 a2"),
            (_l("May a group hold one colour or suit twice?"), "", "a7 b7 b7"),
        ),
        "splitting": (
            (_l("May I split a run, to put a piece of mine in?"), "a3 a4 a5 a6 a7", "a3 a4 a5 | a5 a6 a7"),
            (_l("May I take the fourth piece of a group?"), "a5 b5 c5 d5", "a5 b5 c5 | d5 d6 d7"),
            (_l("May I break melds up altogether?"), "a3 a4 a5 | b3 b4 b5", "a3 b3 c3 | a4 b4 c4 | a5 b5 c5"),
        ),
    }
    for topic, own in moves.items():
        for question, old, new in own:
            before, after, opening = _table(old, rules), _table(new, rules), topic == "openings"
            if before is not None and after and check_table(before, rules).legal:
                ruling = check_turn(before, after, rules, opening=opening)
                if ruling.reason != "too_many_copies":
                    yield Argument(topic, question, before, after, opening, ruling, ruling.legal)


def _by_a_rule(rules: RuleSet) -> Iterator[Argument]:
    if opening := _table(_run_of(rules.opening_points, rules), rules):
        question = _l("May I open at once with the piece that I have just drawn?")
        yield Argument("drawing", question, (), opening, True, None, rules.drawn_piece_may_open)
    before, after = _table("a3 a4 a5 a6", rules), _table("a3 a4 a5 | a6 b6", rules)
    if before and after:
        question, goes_back = (
            _l("Time ran out in mid-move. Is the table put back?"),
            rules.time_out != "keep_unplaced",
        )
        yield Argument(
            "time", question, before, after, False, None, goes_back, CHOICES["time_out"][rules.time_out]
        )


def _runs(rules: RuleSet) -> list[range]:
    """The shortest first, and of those the lowest."""
    lengths = range(MIN_MELD, rules.top_rank + 1)
    return [range(low, low + length) for length in lengths for low in range(1, rules.top_rank - length + 2)]


def _run_of(points: int, rules: RuleSet) -> str:
    return " ".join(f"a{rank}" for rank in next((run for run in _runs(rules) if sum(run) >= points), ()))


def _run_under(points: int, rules: RuleSet) -> str:
    short = (run for run in _runs(rules) if sum(run) < points and len(run) == MIN_MELD)
    return " ".join(f"a{rank}" for rank in max(short, key=sum, default=()))


def _table(text: str, rules: RuleSet) -> Table | None:
    """The letters from a stand for the box's suits. None if it lacks a piece."""
    suits = dict(zip("abcd", rules.suits[::-1], strict=False))

    def meld(words: str) -> Meld:
        return tuple(JOKER if w == "J" else Piece(suits.get(w[0], "?"), int(w[1:])) for w in words.split())

    table = tuple(meld(row) for row in text.split("|") if row)
    return table if set(chain(*table)) <= set(rules.all_pieces) else None
