"""What only the host does in a night. After each change, its tables and their matches agree again."""

from collections.abc import Callable, Iterable, Iterator
from itertools import count

from flask import g, render_template, request, url_for

from webapp.game.commands import BaseCommand
from webapp.game.groups import night_commands as commands
from webapp.game.groups.group_commands import Welcome
from webapp.game.groups.night import Night, NightLog
from webapp.game.groups.progress import Progress
from webapp.game.log import Log
from webapp.game.match.commands.course import EndMatch
from webapp.storage.logs import new_key
from webapp.web.commits import announce, deletion, night_channel, seen_by_sender, tap
from webapp.web.groups import attendance
from webapp.web.groups.matches import discard
from webapp.web.nights.current import progress_of, set_current_night
from webapp.web.nights.views import of_a_night
from webapp.web.services import services

blueprint = of_a_night("night_host")


def _matches(keys: Iterable[str]) -> Iterator[Log]:
    return filter(None, (services.matches.log_with_key(key) for key in keys))


def _perform(command: Callable[[Progress], BaseCommand[NightLog]]) -> str:
    """Inside `commit`. Returns the board's address."""
    set_current_night(services.nights.log(g.night.id))
    before, now = g.night, services.hosting.now()
    asked = command(progress_of(before, g.group))
    set_current_night(services.nights.perform(g.night_log, asked, now, seen_by_sender()))
    _lay_tables(before, g.night)
    announce(night_channel(g.night.id))
    return url_for("night.show")


def _lay_tables(before: Night, night: Night) -> None:
    for log in _matches(before.keys - night.keys):
        discard(log.match.id)
    for table in night.tables:
        if table.key not in before.keys and not services.matches.with_key(table.key or ""):
            services.matches.add(
                commands.match_at(table, night.plan, g.group), services.hosting.now(), table.key
            )
    if before.rounds and night.keys - before.keys:  # Their pages now lead on to the new round.
        for log in _matches(before.rounds[-1].keys):
            announce(log.match.id)


@blueprint.post("/seat")
@tap
def seat() -> str:
    return _perform(commands.SeatRound)


@blueprint.post("/swap")
@tap
def swap() -> str:
    return _perform(lambda progress: commands.SwapSeats(progress, request.form["one"], request.form["other"]))


@blueprint.post("/start")
@tap
def start() -> str:
    return _perform(lambda progress: commands.StartRound(progress, (new_key() for _ in count())))


@blueprint.get("/players")
def players() -> str:
    return render_template("nights/players.html", **attendance.context(list(g.night.players), g.night.plan))


@blueprint.post("/players")
@tap
def revise() -> str:
    came, plan = attendance.who_came(), attendance.chosen_plan()
    address = _perform(lambda progress: commands.ReviseNight(progress, plan, tuple(p.name for p in came)))
    if group_log := services.groups.log(g.group.id):
        services.groups.perform(group_log, Welcome(came), services.hosting.now())
    return address


@blueprint.post("/end")
@tap
def end() -> str:
    """Tables that are still playing end with the games that they have scored."""
    address = _perform(lambda progress: commands.EndNight())
    for log in _matches(g.night.keys):
        match = services.matches.perform(log, EndMatch(), services.hosting.now()).match
        services.checks.delete_outlived(match)
        services.sightings.delete_outlived(match)
        announce(match.id)
    return address


@blueprint.post("/<any(undo, redo):way>")
@tap
def take_back(way: str) -> str:
    def command(progress: Progress) -> commands.UndoInNight:
        played = {log.match.key for log in _matches(progress.night.keys) if log.match.has_been_played}
        return commands.UndoInNight(played, redo=way == "redo")

    return _perform(command)


@blueprint.post("/delete")
@deletion
def delete() -> str:
    set_current_night(services.nights.log(g.night.id))
    for log in _matches(g.night.keys):
        discard(log.match.id)
    services.nights.delete(g.night.id)
    announce(night_channel(g.night.id))
    return url_for("group_history.show")
