"""What the referee says of a check, in terms of its draft's rows and piece numbers."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any, Literal

from scorer import MeldRuling, Message, Move, RuleSet, Ruling, Table
from vision import referee
from vision.reading import Caution, Reading
from webapp.game.checks.check import Check, Question
from webapp.game.checks.draft import Draft, Row

State = Literal["empty", "doubt", "legal", "illegal", "unjudged"]
RowState = Literal["legal", "illegal", "doubt", "counted"]


@dataclass(frozen=True)
class HintRequest:
    rack: Reading
    """Its rows are as a player has chosen them: the referee takes it `whole`."""
    table: Table
    rules: RuleSet
    opening: bool


Solver = Callable[[HintRequest], referee.Answer[Move]]


@dataclass(frozen=True)
class RowVerdict:
    numbers: Row
    state: RowState
    ruling: MeldRuling | None = None


@dataclass(frozen=True)
class RowQuestion:
    """Whether two stretches of pieces are one meld or two."""

    lie_together: bool
    """As they were read."""
    first: Row
    second: Row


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
    total_with_left_out: int | None = None
    row_questions: tuple[RowQuestion, ...] = ()
    alone: bool = False
    """It speaks of one row only."""
    as_opening: Ruling | None = None
    """Of valid melds that may be someone's first, although that was not asked."""

    @property
    def only_left_out(self) -> bool:
        """Whether a rack's total is in doubt just because of the pieces that lie beside it."""
        codes = {caution.code for caution in self.cautions}
        return self.total is not None and codes == {"left_out"} and not (self.hangs_on or self.problem)


def judge(check: Check) -> Verdict:
    """The ruling on a table, or the value of a rack."""
    return _judge(check.draft, check.question, check.rules)


def advise(check: Check, table: Table, solve: Solver) -> Verdict:
    """The best move of a rack on this table."""
    draft = check.draft
    if not draft.rows_in("rack"):
        return Verdict("empty")
    hint = solve(HintRequest(draft.reading(), table, check.rules, check.question.opening))
    return _under_doubt(Verdict("legal", _counted(draft), move=hint.value), draft, hint)


@lru_cache(maxsize=128)  # A page is drawn again at every tap.
def _judge(draft: Draft, question: Question, rules: RuleSet) -> Verdict:
    if alone := [row for row in draft.rows_in("table") if question.alone in row]:
        meld = replace(draft, rows=tuple(alone))
        return replace(_on_table(meld, replace(question, ask="melds"), rules), alone=True)
    if not draft.rows_in(question.place):
        return Verdict("empty")
    return (_on_table if question.place == "table" else _on_rack)(draft, question, rules)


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
    assert ruling, "a kept table is valid, so there is always a ruling"

    unsettled = referee.unsettled_rows(reading, rules)
    indices = [index for index, row in enumerate(draft.rows) if draft.pieces[row[0]].place == "table"]
    rows = tuple(
        RowVerdict(draft.rows[index], "doubt" if index in unsettled else _legality(meld.legal), meld)
        for index, meld in zip(indices, ruling.melds, strict=True)
    )
    if unjudged and ruling.reason in (None, "nothing_laid"):
        return _under_doubt(Verdict("unjudged", rows, ruling=ruling), draft, answer)
    verdict = _under_doubt(Verdict(_legality(ruling.legal), rows, ruling=ruling), draft, answer)
    may_open = question.opening and len(draft.pieces_in("table")) <= rules.dealt
    if verdict.state == "legal" and question.ask in ("melds", "table") and may_open:
        opening = referee.check(reading, rules, opening=True)
        return replace(verdict, as_opening=opening.value if opening.sure else None)
    return verdict


def _legality(legal: bool) -> Literal["legal", "illegal"]:
    return "legal" if legal else "illegal"


def _counted(draft: Draft) -> tuple[RowVerdict, ...]:
    return tuple(RowVerdict(row, "counted") for row in draft.rows_in("rack"))


def _on_rack(draft: Draft, question: Question, rules: RuleSet) -> Verdict:
    opening = question.ask == "rack" or bool(rules.could_have_opened_penalty)
    answer = referee.count_rack(draft.reading(), rules, whole=True, opening=opening)
    count = answer.value
    assert count, "a rack always has a value"
    verdict = Verdict("legal", _counted(draft), total=count.total, could_open=count.could_open)
    return _under_doubt(replace(verdict, total_with_left_out=count.total_with_left_out), draft, answer)


def _under_doubt(verdict: Verdict, draft: Draft, answer: referee.Answer[Any]) -> Verdict:
    if answer.sure:
        return verdict
    numbers = draft.numbers
    suspects = sorted({numbers[index] for doubt in answer.doubts for index in doubt.pieces})
    cautions = tuple(dict.fromkeys(caution for doubt in answer.doubts for caution in doubt.cautions))
    asked = (RowQuestion(c.code == "two_melds", *halves) for c in cautions if (halves := draft.halves(c)))
    return replace(
        verdict,
        state="doubt",
        hangs_on=tuple(number for number in suspects if draft.pieces[number].doubtful),
        cautions=cautions,
        row_questions=tuple(dict.fromkeys(asked)),
        problem=answer.problem.messages if answer.problem else (),
    )
