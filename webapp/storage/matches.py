"""Matches, each stored as its log of events."""

from dataclasses import replace

from msgspec.json import decode

from scorer import RuleSet
from webapp.game.log import Log
from webapp.game.match.commands.course import StartMatch
from webapp.game.match.commands.turns import StopForDowntime
from webapp.game.match.scorecard import Scorecard
from webapp.game.match.state import Match
from webapp.game.match.terms import Player, Terms
from webapp.game.topics import GAME, RESULTS, TERMS
from webapp.storage.encoding import MATCH_EVENT, summary
from webapp.storage.faults import naming_faults
from webapp.storage.logs import Logs


class Matches(Logs[Log]):
    TABLE, EVENTS, OWNER, DECODER = "matches", "events", "match_id", MATCH_EVENT
    SUMMED_UP = GAME, TERMS, RESULTS

    def practice(self, rules: RuleSet, now: float) -> Log:
        """The match that holds the checks made under these rules outside any match. Made on first use."""
        found = (card.id for card in self._scorecards("practice") if card.rules == rules)
        start = StartMatch((Player("1"), Player("2")), Terms(rules), 0, practice=True)
        return self.log(next(found, 0)) or self.add(start, now)

    def played(self, most: int = -1) -> list[Scorecard]:
        """Newest first."""
        return self._scorecards("NOT practice ORDER BY started DESC, id DESC LIMIT ?", most)

    def of_night(self, night_id: int) -> list[Scorecard]:
        return self._scorecards("key IN (SELECT match_key FROM night_tables WHERE night_id = ?)", night_id)

    def stop_clocks(self, moment: float) -> list[int]:
        """Pause every running clock as it stood at `moment`. Returns the ids of their matches."""
        running = [row["id"] for row in self._db.run("SELECT id FROM matches WHERE watched_until NOT NULL")]
        for log in filter(None, map(self.log, running)):
            self.perform(log, StopForDowntime(), moment)
        return running

    def any_deadline_after(self, moment: float) -> bool:
        return bool(self._db.value("SELECT 1 FROM matches WHERE watched_until > ? LIMIT 1", moment))

    def _empty(self, number: int, key: str) -> Log:
        return Log(Match(number, key))

    def _sum_up(self, state: Match, whole: bool) -> None:
        columns = {"watched_until": state.game.watched_until, **(summary(state) if whole else {})}
        changes = ", ".join(f"{name} = ?" for name in columns)
        self._db.run(f"UPDATE matches SET {changes} WHERE id = ?", *columns.values(), state.id)

    def _scorecards(self, condition: str, *values: object) -> list[Scorecard]:
        rows = self._db.run(f"SELECT scorecard, key, copy_of FROM matches WHERE {condition}", *values)
        with naming_faults(self._db.path):
            return [
                replace(
                    decode(card, type=Scorecard), first_key=copy_of or key, is_copy=bool(copy_of), key=key
                )
                for card, key, copy_of in rows
            ]
