"""The night that a request is about, and the table at which its device sits."""

from urllib.parse import quote, unquote

from flask import abort, g, request
from werkzeug import Response

from webapp.game.groups.group import Group
from webapp.game.groups.night import Night, NightLog, Round, Table
from webapp.game.groups.progress import Progress
from webapp.game.match.state import Match
from webapp.game.refusals import Refused
from webapp.web.cookies import remember
from webapp.web.services import services

_SEAT_COOKIE = "meldcam_seat"


def group_of(night: Night) -> Group:
    log = services.groups.log_with_key(night.group)
    return log.state if log else abort(404)


def set_current_night(log: NightLog | None) -> None:
    """Sets `g.night_log`, that one's `g.night` with the names that its people have now, and `g.group`."""
    g.night_log = log or abort(404)
    g.group = group_of(g.night_log.state)
    g.night = g.night_log.state.respelt(g.group)


def progress_of(night: Night, group: Group) -> Progress:
    return Progress(night, {card.key: group.respelt(card) for card in services.matches.of_night(night.id)})


def refuse_at_a_night() -> None:
    """For what would change who plays in a match, or how many games."""
    if g.table:
        raise Refused("table_of_a_night")


def remember_seat(response: Response, name: str, table: int | None) -> None:
    """A device follows a player, or else stays at one table."""
    remember(response, _SEAT_COOKIE, f"{g.night.id}:{table or ''}:{quote(name)}")


def own_seat() -> str | int | None:
    """The name of this device's player, or the number of the table at which it stays."""
    night_id, table, name, *_ = (*request.cookies.get(_SEAT_COOKIE, "").split(":"), "", "")
    if night_id != str(g.night.id):
        return None
    if table.isdecimal():
        return int(table[:3])
    name, everyone = unquote(name), g.night.everyone
    spellings = (name, g.group.name_now(name, g.night.started.timestamp()))
    return next((each for each in spellings if each in everyone), None)


def own_table_in(round: Round | None) -> Table | None:
    seat, tables = own_seat(), round.tables if round else ()
    return next((table for table in tables if seat == table.number or seat in table.players), None)


def own_table() -> Table | None:
    """In the latest round that has started."""
    return own_table_in(g.night.rounds[-1] if g.night.rounds else None)


def sits_at(match: Match) -> bool:
    """Once the night has its winner, the results are the host's alone."""
    if (own := own_table()) is None or own.key != match.key:
        return False
    return not (match.finished and progress_of(g.night, g.group).is_over)
