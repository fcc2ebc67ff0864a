"""Making a group and keeping it: its people and terms, which matches are its own, and Undo."""

from collections.abc import Collection

from flask import g, render_template, request, url_for
from flask_babel import gettext as _

from scorer import name_key
from webapp.game.commands import TakeBack
from webapp.game.event_log import Step
from webapp.game.groups import group_events
from webapp.game.groups.group import LONGEST_TITLE, Group
from webapp.game.groups.group_commands import MergePeople, MoveMatches, SetUpGroup
from webapp.game.match.terms import Player, Terms, tidy_name
from webapp.web.commits import announce, deletion, night_channel, tap
from webapp.web.groups.current import of_a_group, own_matches, perform
from webapp.web.groups.matches import archive
from webapp.web.groups.typed import names_in
from webapp.web.sentences import isolated
from webapp.web.services import services
from webapp.web.setup import terms_form

blueprint = of_a_group("groups")
blueprint.add_app_template_global(lambda: LONGEST_TITLE, "longest_title")


@blueprint.get("/")
def every() -> str:
    return render_template("groups/every.html", groups=services.groups.every())


@blueprint.get("/new")
def new() -> str:
    return _form(Terms())


@blueprint.get("/<int:group_id>/people")
def people() -> str:
    return _form(g.group.terms)


def _form(terms: Terms) -> str:
    return render_template("groups/people.html", terms=terms, **terms_form.context(services.matches.played()))


@blueprint.post("/new")
@tap
def found() -> str:
    log = services.groups.add(_set_up(), services.hosting.now())
    return url_for("group_history.show", group_id=log.state.id)


@blueprint.post("/<int:group_id>/people")
@tap
def revise() -> str:
    perform(_set_up(_companies()))
    return url_for("group_history.show")


def _set_up(companies: Collection[Collection[str]] = ()) -> SetUpGroup:
    """A pasted list may name those who have a row already."""
    rows = terms_form.players()
    known = {name_key(player.name) for player in rows}
    listed = (Player(name) for name in names_in(request.form.get("list", "")) if name_key(name) not in known)
    return SetUpGroup(
        tidy_name(request.form.get("name", "")),
        (*rows, *listed),
        terms_form.chosen_terms(),
        terms_form.renamed(),
        companies,
        taken=[group.name for group in services.groups.every() if group.id != g.group_id],
    )


def _companies() -> list[Collection[str]]:
    logs = filter(None, map(services.nights.log, services.nights.days(g.group)))
    return [
        *(each.card.names for each in own_matches()),
        *(log.state.respelt(g.group).everyone for log in logs),
    ]


@blueprint.post("/<int:group_id>/merge")
@tap
def merge() -> str:
    perform(MergePeople(request.form["spelling"], request.form["into"], _companies()))
    return url_for("group_history.show")


@blueprint.get("/<int:group_id>/matches")
def matches() -> str:
    return render_template("groups/matches.html", matches=[each for each in archive() if not each.table])


@blueprint.post("/<int:group_id>/matches")
@tap
def move() -> str:
    ticked, movable = set(request.form.getlist("match", int)), [m for m in archive() if not m.table]
    coming = [each.card for each in movable if each.card.id in ticked and not each.is_of(g.group)]
    going = [each.card for each in movable if each.card.id not in ticked and each.is_of(g.group)]
    perform(MoveMatches(coming, going))
    return url_for("group_history.show")


@blueprint.post("/<int:group_id>/<any(undo, redo):way>")
@tap
def take_back(way: str) -> str:
    perform(TakeBack(redo=way == "redo"))
    return url_for("group_history.show")


@blueprint.post("/<int:group_id>/delete")
@deletion
def delete() -> str:
    """Its matches stay, and so do those of its nights."""
    for night_id in services.nights.days(g.group):
        announce(night_channel(night_id))
    services.groups.delete(g.group.id)
    return url_for("history.show")


@blueprint.app_template_filter()
def describe_in_group(step: Step[Group]) -> str:
    match step.event:
        case group_events.PeopleMerged(spelling=spelling, into=into):
            return _("%(name)s was merged into %(other)s", name=isolated(spelling), other=isolated(into.name))
        case group_events.MatchesMoved():
            return _("matches were moved")
        case group_events.SeasonSet(name=name):
            return _("the season %(name)s was changed", name=isolated(name))
        case group_events.CopyAbsorbed():
            return _("a backup was restored")
    return _("players or rules were changed")
