"""What the referee says of a check, in terms of its draft's rows and piece numbers."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import accumulate, takewhile
from typing import Any, Literal

from scorer import Meld, MeldRuling, Message, Move, RuleSet, Ruling, Table, check_meld, check_table
from vision import referee
from vision.belief.answers import Suspect
from vision.reading import Caution, Reading
from webapp.game.checks.check import Check, Question, SharedTurn
from webapp.game.checks.draft import Draft, Row
from webapp.game.match.state import Match
from webapp.game.match.terms import with_opening

State = Literal["empty", "doubt", "partial", "legal", "illegal", "unjudged"]
RowState = Literal["legal", "illegal", "doubt", "cut", "counted"]

_ROW_STATES: dict[str, RowState] = {"valid": "legal", "invalid": "illegal", "unsure": "doubt", "cut": "cut"}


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
    pieces: Meld
    melds: tuple[MeldRuling, ...] = ()
    """Several, where valid melds touch."""
    doubtful: Row = ()
    public: bool = False
    suspect: Suspect | None = None

    @property
    def numbered_melds(self) -> list[tuple[int, Meld]]:
        starts = accumulate((len(meld.pieces) for meld in self.melds), initial=0)
        return [(self.numbers[start], meld.pieces) for start, meld in zip(starts, self.melds, strict=False)]

    @property
    def question(self) -> referee.Question:
        kind: Literal["row", "table"] = "row" if self.public else "table"
        return referee.Question("table", kind, self.numbers, self.pieces, self.doubtful)


@dataclass(frozen=True)
class Verdict:
    state: State
    """A turn is "unjudged" when nothing is wrong with its table, but what it laid is not known.
    A table is "partial" when all that is in doubt is the rows that run out of the photo."""
    rows: tuple[RowVerdict, ...] = ()
    questions: tuple[referee.Question, ...] = ()
    """What the answer hangs on, the most telling first."""
    suspect: Suspect | None = None
    """In the meld that is blamed."""
    cautions: tuple[Caution, ...] = ()
    problem: tuple[Message, ...] = ()
    ruling: Ruling | None = None
    move: Move | None = None
    total: int | None = None
    could_open: bool = False
    total_with_left_out: int | None = None
    alone: bool = False
    """It speaks of one row only."""
    as_opening: Ruling | None = None
    """Of valid melds that may be someone's first, although that was not asked."""
    to_pick: tuple[tuple[int, Meld], ...] = ()
    """Where the table holds more than one opening, its melds, each with the number of its first piece."""

    @property
    def only_left_out(self) -> bool:
        """Whether a rack's total is in doubt just because of the pieces that lie beside it."""
        codes = {caution.code for caution in self.cautions}
        in_doubt = self.problem or any(question.pieces for question in self.questions)
        return self.total is not None and codes == {"left_out"} and not in_doubt

    @property
    def table(self) -> Table:
        return tuple(meld.pieces for row in self.rows for meld in row.melds)

    @property
    def sure_melds(self) -> Table:
        """Those that are valid, on the table, and read beyond doubt."""
        rows = (row for row in self.rows if row.state == "legal" and row.public and not row.doubtful)
        return tuple(meld.pieces for row in rows for meld in row.melds)

    @property
    def is_whole(self) -> bool:
        return self.sure_melds == self.table and not self.questions

    @property
    def to_be_whole(self) -> tuple[referee.Question, ...]:
        """What a ruling can leave open, but a table that is built on cannot."""
        open_rows = (row for row in self.rows if row.state == "legal" and (row.doubtful or not row.public))
        return self.questions or tuple(row.question for row in open_rows)

    def melds_that_are(self, *states: RowState) -> int:
        return sum(len(row.melds) for row in self.rows if row.state in states)

    def for_all(self) -> "Verdict":
        """Without a word of any row that may be a rack."""
        rows = tuple(row for row in self.rows if row.public)
        if len(rows) == len(self.rows):
            return self
        # A blamed row is always public.
        blame = self.ruling if self.state == "illegal" and self.melds_that_are("illegal") else None
        ruling = blame and replace(blame, laid=(), missing=())
        to_pick = tuple(each for each in self.to_pick if any(each[0] in row.numbers for row in rows))
        return replace(
            self, rows=rows, ruling=ruling, as_opening=None, problem=(), cautions=(), to_pick=to_pick
        )


def judge(check: Check) -> Verdict:
    """The ruling on a table, or the value of a rack."""
    return _judge(check.draft, check.question, check.rules)


def public_numbers(check: Check) -> list[int]:
    """The pieces that surely lie on the table, which is all that other devices are shown."""
    rows = _judge(check.draft, replace(check.question, alone=None), check.rules).rows
    return [number for row in rows if row.public for number in row.numbers]


def advise(check: Check, table: Table, solve: Solver) -> Verdict:
    """The best move of a rack on this table."""
    draft = check.draft
    if not draft.rows_in("rack"):
        return Verdict("empty")
    rules = with_opening(check.rules, check.question.own_opening)
    hint = solve(HintRequest(draft.reading(), table, rules, check.question.opening))
    return _under_doubt(Verdict("legal", _counted(draft), move=hint.value), draft, hint)


@lru_cache(maxsize=128)  # A page is drawn again at every tap.
def _judge(draft: Draft, question: Question, rules: RuleSet) -> Verdict:
    rules = with_opening(rules, question.own_opening)
    if not draft.rows_in(question.place):
        return Verdict("empty")
    if question.place == "rack":
        return _on_rack(draft, question, rules)
    try:
        verdict = _on_table(draft, question, rules)
    except referee.NoPiecesError:
        return Verdict("empty")
    alone = [row for row in verdict.rows if question.alone in row.numbers]
    return _on_one_row(alone[0], draft, question, rules) if alone else verdict


def _on_table(draft: Draft, question: Question, rules: RuleSet) -> Verdict:
    # What was tapped in is taken strictly: its rows are never parted.
    given = draft.reading() if draft.size else draft.table()
    unjudged = question.ask == "turn" and not question.judges_turn
    if question.ask != "turn" or question.before is None:
        answer = referee.check(given, rules, opening=question.ask == "opening")
    elif unjudged:
        # Over several turns, all that can be said is that no piece may have left the table.
        lenient = replace(rules, joker_fixed=False, joker_to_new_meld=False, keep_three=False)
        answer = referee.turn(question.before.melds, given, lenient)
    else:
        answer = referee.turn(question.before.melds, given, rules, opening=question.opening)
    verdict = _of_ruling(answer, draft, rules)
    if unjudged and answer.sure and verdict.ruling and verdict.ruling.reason in (None, "nothing_laid"):
        return replace(verdict, state="unjudged")
    if verdict.state in ("legal", "partial") and _holds_more_than_an_opening(verdict, question):
        return _on_picked_melds(verdict, draft, question, rules)
    may_open = question.opening and len(draft.pieces_in("table")) <= rules.dealt
    if verdict.state == "legal" and question.ask in ("melds", "table") and may_open:
        opening = referee.check(given, rules, opening=True)
        tells = opening.value and (question.may_be_one_opening(verdict.table) or not opening.value.legal)
        return replace(verdict, as_opening=opening.value if opening.sure and tells else None)
    return verdict


def _holds_more_than_an_opening(verdict: Verdict, question: Question) -> bool:
    if question.ask == "opening":
        return not question.may_be_one_opening(verdict.table)
    laid = len(verdict.ruling.laid) if verdict.ruling and question.judges_turn and question.opening else 0
    return bool(question.most_held) and laid > question.most_held[question.seat]


def _on_picked_melds(verdict: Verdict, draft: Draft, question: Question, rules: RuleSet) -> Verdict:
    """Only the players know which of the valid melds are the opener's."""
    rows = [row for row in verdict.rows if row.state == "legal"]
    verdict = replace(verdict, to_pick=tuple(meld for row in rows for meld in row.numbered_melds))
    if not (own := [meld for number, meld in verdict.to_pick if number in question.picked]):
        return replace(verdict, state="unjudged", ruling=None)
    for row in (row for row in rows if not set(row.numbers).isdisjoint(question.picked)):
        doubtful = (draft.pieces[number] for number in row.doubtful)
        if any(
            not other or other.rank != seen.piece.rank for seen in doubtful for other in seen.alternatives
        ):
            return replace(verdict, state="doubt", questions=(row.question,))
    ruling = check_table(own, rules, opening=True)
    return replace(verdict, state="legal" if ruling.legal else "illegal", ruling=ruling)


def _on_one_row(row: RowVerdict, draft: Draft, question: Question, rules: RuleSet) -> Verdict:
    """The rest of the table still has its say in how the row is read."""
    answer = referee.check(draft.reading() if draft.size else draft.table(), rules)
    whole = _of_ruling(answer, draft, rules)
    row = next((other for other in whole.rows if other.numbers == row.numbers), row)
    verdict = Verdict("partial", (row,), ruling=check_table([m.pieces for m in row.melds], rules), alone=True)
    if row.state == "doubt":
        own = [question for question in whole.questions if question.pieces == row.numbers]
        return replace(verdict, state="doubt", questions=(*own, row.question)[:1])
    if row.state == "illegal":
        return replace(verdict, state="illegal", suspect=row.suspect)
    if row.state == "cut":
        return verdict
    may_open = question.opening and not row.doubtful
    return replace(
        verdict,
        state="legal",
        as_opening=check_table(verdict.table, rules, opening=True) if may_open else None,
    )


def _of_ruling(answer: referee.Answer[Ruling], draft: Draft, rules: RuleSet) -> Verdict:
    ruling, numbers = answer.value, _numbers(draft)
    assert ruling, "a kept table is valid, so there is always a ruling"
    rows = tuple(
        RowVerdict(
            tuple(numbers[index] for index in row.pieces),
            _ROW_STATES[row.state],
            row.read_as,
            tuple(check_meld(part, rules) for part in row.parts),
            tuple(numbers[index] for index in row.doubtful),
            row.public,
            row.suspect and row.suspect._replace(piece=numbers[row.suspect.piece]),
        )
        for row in [*answer.judged.values()][-1]
    )
    blamed = (row for row in rows if row.state == "illegal" and row.melds[0].why == ruling.why)
    verdict = Verdict("legal" if ruling.legal else "illegal", rows, ruling=ruling)
    return _under_doubt(replace(verdict, suspect=next((row.suspect for row in blamed), None)), draft, answer)


def _numbers(draft: Draft) -> list[int]:
    """Of the pieces that the referee was given."""
    return draft.numbers if draft.size else [number for row in draft.rows_in("table") for number in row]


def _counted(draft: Draft) -> tuple[RowVerdict, ...]:
    return tuple(
        RowVerdict(
            row,
            "counted",
            tuple(draft.pieces[number].piece for number in row),
            doubtful=tuple(number for number in row if draft.pieces[number].doubtful),
        )
        for row in draft.rows_in("rack")
    )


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
    questions = tuple(
        replace(q, pieces=tuple(numbers[i] for i in q.pieces), doubtful=tuple(numbers[i] for i in q.doubtful))
        for q in answer.questions
    )
    only_cut = verdict.melds_that_are("cut") and not (questions or answer.problem)
    return replace(
        verdict,
        state="partial" if only_cut else "doubt",
        questions=questions,
        cautions=tuple(dict.fromkeys(caution for question in questions for caution in question.cautions)),
        problem=answer.problem.messages if answer.problem else (),
    )


def has_outlived_its_turn(check: Check, match: Match, shared_turn: SharedTurn | None) -> bool:
    """A rack closes with its player's turn. On a device that is passed round, it closes with any turn."""
    question, position = check.question, match.game.position
    is_passed_on = question.shared_turn not in (None, shared_turn)
    if question.place == "table":
        return is_passed_on and len(public_numbers(check)) < len(check.draft.numbers)
    since = takewhile(lambda turn: turn.stamp >= question.stamp, position.ended)
    is_over = question.stamp > position.stamp or any(turn.seat == question.seat for turn in since)
    return question.ask != "score" and (is_passed_on or is_over)
