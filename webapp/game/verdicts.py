"""What the referee says of a check, in terms of its draft's rows and piece numbers."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any, Literal

from scorer import MeldRuling, Message, Move, RuleSet, Ruling, Table
from vision import referee
from vision.reading import Caution, Reading
from webapp.game.draft import NOWHERE, Draft, Row
from webapp.game.match import Question

State = Literal["empty", "doubt", "legal", "illegal", "unjudged"]
RowState = Literal["legal", "illegal", "doubt", "counted"]


@dataclass(frozen=True)
class HintRequest:
    rack: Reading
    table: Table
    rules: RuleSet
    opening: bool


Solver = Callable[[HintRequest], referee.Answer[Move]]


def solve_here(request: HintRequest) -> referee.Answer[Move]:
    return referee.solve(request.rack, request.table, request.rules, opening=request.opening)


@dataclass(frozen=True)
class RowVerdict:
    numbers: Row
    state: RowState
    ruling: MeldRuling | None = None


@dataclass(frozen=True)
class Verdict:
    state: State
    """A turn is "unjudged" when nothing is wrong with its table, but the table before it is not known."""
    rows: tuple[RowVerdict, ...] = ()
    hangs_on: tuple[int, ...] = ()
    cautions: tuple[Caution, ...] = ()
    problem: tuple[Message, ...] = ()
    ruling: Ruling | None = None
    move: Move | None = None
    total: int | None = None
    could_open: bool = False


@lru_cache(maxsize=128)
def judge(
    draft: Draft, question: Question, rules: RuleSet, table: Table = (), solve: Solver = solve_here
) -> Verdict:
    """`table` is the one that a hint plays on. Cached, because a page is drawn again at every tap."""
    if not draft.rows_in(question.place):
        return Verdict("empty")
    if question.place == "table":
        return _on_table(draft, question, rules)
    reading = draft.reading()
    # Without outlines the referee counts every row on a rack, as the player has chosen them.
    rack = replace(reading, pieces=tuple(replace(seen, outline=NOWHERE) for seen in reading.pieces))
    rows = tuple(RowVerdict(row, "counted") for row in draft.rows_in("rack"))
    if question.ask == "hint":
        hint = solve(HintRequest(rack, table, rules, question.opening))
        return _under_doubt(Verdict("legal", rows, move=hint.value), draft, hint)
    return _value_of_rack(Verdict("legal", rows), draft, rack, rules)


def _on_table(draft: Draft, question: Question, rules: RuleSet) -> Verdict:
    reading = draft.reading()
    unjudged = question.ask == "turn" and not question.judges_turn
    if question.ask != "turn" or question.before is None:
        answer = referee.check(reading, rules, opening=question.ask == "opening")
    elif unjudged:
        # Over several turns, all that can be said is that no piece may have left the table.
        answer = referee.turn(
            question.before.melds, reading, replace(rules, joker_fixed=False, keep_three=False)
        )
    else:
        answer = referee.turn(question.before.melds, reading, rules, opening=question.opening)
    ruling = answer.value
    assert ruling, "an accepted table is valid, so there is always a ruling"

    unsettled = referee.unsettled_rows(reading, rules)
    indices = [index for index, row in enumerate(draft.rows) if draft.pieces[row[0]].place == "table"]
    rows = tuple(
        RowVerdict(draft.rows[index], "doubt" if index in unsettled else _legality(meld.legal), meld)
        for index, meld in zip(indices, ruling.melds, strict=True)
    )
    if unjudged and ruling.reason in (None, "nothing_laid"):
        return _under_doubt(Verdict("unjudged", rows, ruling=ruling), draft, answer)
    return _under_doubt(Verdict(_legality(ruling.legal), rows, ruling=ruling), draft, answer)


def _legality(legal: bool) -> Literal["legal", "illegal"]:
    return "legal" if legal else "illegal"


def _value_of_rack(verdict: Verdict, draft: Draft, rack: Reading, rules: RuleSet) -> Verdict:
    # Against a player who went out, a rack costs exactly its value.
    game: dict[str, Reading | int] = {"rack": rack, "out": 0}
    answers = [referee.score(game, rules)]
    if rules.could_have_opened_penalty:
        answers.append(referee.score(game, rules, unopened=["rack"]))
    costs = [answer.value.racks["rack"] for answer in answers if answer.value]
    could_open = costs[1:] == [rules.could_have_opened_penalty]
    return _under_doubt(replace(verdict, total=costs[0], could_open=could_open), draft, *answers)


def _under_doubt(verdict: Verdict, draft: Draft, *answers: referee.Answer[Any]) -> Verdict:
    if all(answer.sure for answer in answers):
        return verdict
    doubts, numbers = [doubt for answer in answers for doubt in answer.doubts], draft.numbers
    suspects = sorted({numbers[index] for doubt in doubts for index in doubt.pieces})
    return replace(
        verdict,
        state="doubt",
        hangs_on=tuple(number for number in suspects if draft.pieces[number].doubtful),
        cautions=tuple(dict.fromkeys(caution for doubt in doubts for caution in doubt.cautions)),
        problem=next((answer.problem.messages for answer in answers if answer.problem), ()),
    )
