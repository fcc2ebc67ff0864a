"""The group that a request is about. Its pages live under /groups/<id>/."""

from typing import Any

from flask import Blueprint, abort, g

from webapp.game.commands import BaseCommand
from webapp.game.groups.archive import Filed
from webapp.game.groups.group import GroupLog
from webapp.web.commits import announce, night_channel, seen_by_sender
from webapp.web.groups.matches import archive
from webapp.web.services import services


def of_a_group(name: str) -> Blueprint:
    """Its views have `g.group`, and that one's `g.log`."""
    blueprint = Blueprint(name, __name__, url_prefix="/groups")

    @blueprint.url_value_preprocessor
    def take_id(endpoint: str | None, values: dict[str, Any] | None) -> None:
        g.group_id = (values or {}).pop("group_id", None)

    @blueprint.before_request
    def load() -> None:
        if g.group_id is not None:
            _set_current(services.groups.log(g.group_id))

    @blueprint.url_defaults
    def stay_in_group(endpoint: str, values: dict[str, Any]) -> None:
        if "group" in g and endpoint not in ("groups.every", "groups.new", "groups.found"):
            values.setdefault("group_id", g.group.id)

    return blueprint


def _set_current(log: GroupLog | None) -> None:
    g.log = log or abort(404)
    g.group = g.log.state


def perform(command: BaseCommand[GroupLog]) -> None:
    """Inside `commit`. The pages of its nights show the group's names, and so are woken."""
    _set_current(services.groups.log(g.group.id))
    _set_current(services.groups.perform(g.log, command, services.hosting.now(), seen_by_sender()))
    for night_id in services.nights.days(g.group):
        announce(night_channel(night_id))


def own_matches() -> list[Filed]:
    """Newest first."""
    return [each for each in archive() if each.is_of(g.group)]
