"""Matches as members of groups, for any page that lists, starts or deletes one."""

from dataclasses import replace

from webapp.game.groups.archive import Filed, filed, holder_of
from webapp.game.groups.group_commands import Welcome
from webapp.game.log import Log
from webapp.game.match.commands.course import StartMatch
from webapp.game.match.state import Match
from webapp.web.commits import announce
from webapp.web.services import services


def archive() -> list[Filed]:
    """Every match, newest first."""
    tables = services.nights.tables()
    return filed(services.matches.played(), services.groups.every(), tables)


def start_rematch(match: Match) -> Log:
    """It is of the same group, under the names that its people have now."""
    start, now = StartMatch.following(match), services.hosting.now()
    group = holder_of(match.key, services.groups.every())
    if not (group and (group_log := services.groups.log(group.id))):
        return services.matches.add(start, now)
    players = tuple(replace(p, name=group.name_now(p.name, match.started.timestamp())) for p in start.players)
    log = services.matches.add(replace(start, players=players), now)
    services.groups.perform(group_log, Welcome((), log.match.key), now)
    return log


def discard(match_id: int) -> None:
    """Inside `commit`."""
    services.matches.delete(match_id)
    services.cameras.remove(match_id)
    announce(match_id)
