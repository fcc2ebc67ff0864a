"""Groups and their club nights, each stored as its log of events."""

from datetime import date

from webapp.game.groups.archive import NightTable
from webapp.game.groups.group import Group, GroupLog
from webapp.game.groups.night import Night, NightLog
from webapp.storage.encoding import GROUP_EVENT, NIGHT_EVENT
from webapp.storage.logs import Logs


class Groups(Logs[GroupLog]):
    TABLE, EVENTS, OWNER, DECODER = "groups", "group_events", "group_id", GROUP_EVENT

    def every(self) -> list[Group]:
        """Oldest first."""
        logs = (self.log(number) for (number,) in self._db.run("SELECT id FROM groups ORDER BY id"))
        return [log.state for log in logs if log]

    def _empty(self, number: int, key: str) -> GroupLog:
        return GroupLog(Group(number, key))


class Nights(Logs[NightLog]):
    TABLE, EVENTS, OWNER, DECODER = "nights", "night_events", "night_id", NIGHT_EVENT
    SUMMED_UP = "group", "rounds"

    def days(self, group: Group | None = None) -> dict[int, date]:
        """Of one group's nights or of all, by id, newest first."""
        sql = "SELECT id, day FROM nights WHERE group_key = coalesce(?, group_key) ORDER BY day DESC, id DESC"
        return {number: date.fromisoformat(day) for number, day in self._db.run(sql, group and group.key)}

    def tables(self) -> dict[str, NightTable]:
        """Of all nights, by the key of the match."""
        return self._tables("")

    def table(self, match_key: str) -> NightTable | None:
        return self._tables("WHERE match_key = ?", match_key).get(match_key)

    def _tables(self, condition: str, *values: object) -> dict[str, NightTable]:
        columns = "match_key, group_key, id, day, round, number"
        sql = f"SELECT {columns} FROM night_tables JOIN nights ON id = night_id {condition}"
        return {
            key: NightTable(group, night, date.fromisoformat(day), *place)
            for key, group, night, day, *place in self._db.run(sql, *values)
        }

    def _empty(self, number: int, key: str) -> NightLog:
        return NightLog(Night(number, key))

    def _sum_up(self, state: Night, whole: bool) -> None:
        if not whole:
            return
        sql = "UPDATE nights SET group_key = ?, day = ? WHERE id = ?"
        self._db.run(sql, state.group, state.started.date().isoformat(), state.id)
        self._db.run("DELETE FROM night_tables WHERE night_id = ?", state.id)
        for table in state.tables:
            place = {"round": table.round, "number": table.number}
            self._db.insert("night_tables", match_key=table.key, night_id=state.id, **place)
