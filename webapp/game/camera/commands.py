"""What the table camera does to the game. It never ends a turn or stops the clock."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from scorer import Table
from webapp.game.camera.events import TableSeen
from webapp.game.camera.sightings import Sighting
from webapp.game.commands import Command
from webapp.game.events import Event
from webapp.game.log import Log
from webapp.game.match.state import Match
from webapp.game.topics import Topic


@dataclass(frozen=True)
class KeepSeenTable(Command):
    turn: int
    """The stamp of the turn that began with it."""
    table: Table | None
    sighting: Sighting | None
    """Of the turn before, if the same frame ended that."""

    def rests_on(self, match: Match) -> Iterable[Topic]:
        return ()

    def events(self, log: Log, now: float) -> Iterator[Event]:
        position, sighting, table = log.match.game.position, self.sighting, self.table
        if not log.match.is_playing or position.stamp != self.turn:
            return
        opened_by = sighting.opened_by if sighting and sighting.opened_by not in position.opened else None
        # Only a whole turn, seen and found legal, shows that the camera has not simply lost sight of a meld.
        judged = sighting and sighting.outcome == "legal"
        if table and (
            position.table.stamp >= self.turn or (position.table.lacking_from(table) and not judged)
        ):
            table = None
        if table and position.table_is_current and position.table.lies_like(table):
            table = None
        if table or opened_by is not None:
            yield TableSeen(table, opened_by)
