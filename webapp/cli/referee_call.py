"""One question put to the referee: gather the tables and racks, ask, and print the answer."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from itertools import chain
from pathlib import Path
from typing import Any

from scorer import Budget, Meld, RuleSet, Ruling, Table, check_meld
from vision import referee
from vision.reading import Reading
from vision.referee import Answer, Doubt
from webapp.cli import text
from webapp.cli.console import BadInput, Status, print_json, print_lines
from webapp.cli.inputs import read_shot, typed_or_path


class RefereeCall:
    def __init__(
        self, arguments: Mapping[str, str], rules: RuleSet, annotate: Path | None, as_json: bool
    ) -> None:
        """`arguments` holds typed pieces or a photo's path, under the name of each source."""
        self.rules, self.folder, self.as_json = rules, annotate, as_json
        # A slip in typing is reported before any photo is read.
        given = {source: typed_or_path(argument, rules) for source, argument in arguments.items()}
        self.typed = {source: rows for source, rows in given.items() if not isinstance(rows, str)}
        self.shots = {source: read_shot(p, rules) for source, p in given.items() if isinstance(p, str)}

    def check(self, opening: bool) -> Status:
        with self._naming_empty_photos():
            answer = referee.check(self._table("table"), self.rules, opening=opening)
        return self._report_ruling(answer, "table")

    def turn(self, opening: bool) -> Status:
        with self._naming_empty_photos():
            answer = referee.turn(self._table("before"), self._table("after"), self.rules, opening=opening)
        return self._report_ruling(answer, "after")

    def solve(self, opening: bool, budget: Budget) -> Status:
        with self._naming_empty_photos():
            rack, table = self._rack("rack"), self._table("table")
            answer = referee.solve(rack, table, self.rules, opening=opening, budget=budget)
        if not answer.value:
            return self._report(answer, {"laid": [], "table": [], "exact": False}, "", [])
        move = answer.value
        return self._report(answer, move.to_json(), text.move_summary(move, opening), text.move_lines(move))

    def score(self, players: Sequence[str], totals: Mapping[str, int], unopened: Sequence[str]) -> Status:
        with self._naming_empty_photos():
            racks = {name: totals[name] if name in totals else self._rack(name) for name in players}
            answer = referee.score(racks, self.rules, unopened=unopened)
        assert answer.value
        game = answer.value
        partial = {
            doubt.source: self._count_both_ways(doubt.source)
            for doubt in answer.doubts
            if any(caution.code == "left_out" for caution in doubt.cautions)
        }
        fields = game.to_json() | {"left_out": {name: rack.to_json() for name, rack in partial.items()}}
        details = [*text.score_lines(game), *text.left_out_lines(partial)]
        return self._report(answer, fields, text.score_summary(game), details)

    def _count_both_ways(self, source: str) -> text.PartialRack:
        reading = self.shots[source].reading
        count = referee.count_rack(reading, self.rules).value
        assert count
        pieces = tuple(reading.pieces[i].piece for row in count.left_out for i in reading.melds[row])
        return text.PartialRack(pieces, count.total, count.total_with_left_out)

    def _table(self, source: str) -> Reading | Table:
        return self.shots[source].reading if source in self.shots else self.typed[source]

    def _rack(self, source: str) -> Reading | Meld:
        given = self._table(source)
        return given if isinstance(given, Reading) else tuple(chain.from_iterable(given))

    @contextmanager
    def _naming_empty_photos(self) -> Iterator[None]:
        try:
            yield
        except referee.NoPiecesError as error:
            hint = (
                "For a rack, use `meldcam solve` or `meldcam score`."
                if error.only_rack
                else 'An empty table or rack is typed as "".'
            )
            raise BadInput(f"{self.shots[error.source].path}: {error} {hint}") from None

    def _report_ruling(self, answer: Answer[Ruling], source: str) -> Status:
        ruling = answer.value
        if not ruling:
            return self._report(answer, {"legal": None, "reason": None, "laid": []}, "", [])
        judged = answer.judged[source]
        rows = [
            text.RuledRow(
                row.meld, check_meld(part, self.rules), row.state in ("valid", "invalid"), row.state == "cut"
            )
            for row in judged
            for part in row.parts
        ]
        fields = ruling.to_json()
        for row, meld in zip((row for row in rows if not row.cut), fields["melds"], strict=True):
            meld["sure"] = row.settled
        if source in self.shots:
            fields["cut"] = [list(map(str, row.read_as)) for row in judged if row.state == "cut"]
        summary = f"{'Legal' if ruling.legal else 'Illegal'}. {ruling.message}"
        details = [*text.ruling_lines(rows, self.shots.get(source)), *text.touching_lines(judged)]
        status = self._report(answer, fields, summary, details, {source: rows})
        return Status.ILLEGAL if status is Status.DONE and not ruling.legal else status

    def _report(
        self,
        answer: Answer[Any],
        fields: dict[str, Any],
        summary: str,
        details: Sequence[str],
        ruled: Mapping[str, Sequence[text.RuledRow]] | None = None,
    ) -> Status:
        headline = summary if answer.sure else text.unsure_summary(answer, summary)
        pictures = self._save_pictures(answer, headline, ruled or {})
        if self.as_json:
            fields |= {"sure": answer.sure, "doubts": [self._doubt_json(d) for d in answer.doubts]}
            if not answer.sure:
                fields["message"] = headline
            if self.shots:
                fields["chance"] = round(answer.chance, 4)
                fields["photos"] = {source: shot.path for source, shot in self.shots.items()}
            print_json(fields | ({"annotated": pictures} if pictures else {}))
        else:
            lines = [text.bold(headline), *details, *text.photo_lines(answer, self.shots)]
            print_lines([*lines, *text.saved_lines(pictures)])
        return Status.DONE if answer.sure else Status.UNSURE

    def _save_pictures(
        self, answer: Answer[Any], headline: str, ruled: Mapping[str, Sequence[text.RuledRow]]
    ) -> list[str]:
        if not (self.folder and self.shots):
            return []
        from webapp.cli.pictures import save_evidence

        return [
            save_evidence(shot, self.folder, answer, source, ruled.get(source), headline)
            for source, shot in self.shots.items()
        ]

    def _doubt_json(self, doubt: Doubt) -> dict[str, Any]:
        shot = self.shots[doubt.source]
        pieces = shot.reading.to_json()["pieces"]
        return {
            "source": doubt.source,
            "pieces": [pieces[index] for index in doubt.pieces],
            "cautions": [{"code": c.code, "advice": c.advice, "at": c.at} for c in doubt.cautions],
        }
