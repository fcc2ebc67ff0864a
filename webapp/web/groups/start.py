"""Starting to play in a group: tick who came, then one match or a club night."""

import secrets

from flask import g, render_template, request, url_for

from scorer.rules import MAX_PLAYERS
from webapp.game.groups.group_commands import Welcome
from webapp.game.groups.night import Plan
from webapp.game.groups.night_commands import PlanNight
from webapp.game.match.commands.course import StartMatch
from webapp.game.match.terms import playing
from webapp.web.commits import tap
from webapp.web.groups import attendance
from webapp.web.groups.current import of_a_group, own_matches, perform
from webapp.web.services import services

blueprint = of_a_group("group_start")


@blueprint.get("/<int:group_id>/start")
def show() -> str:
    """It offers the last night's plan. A few people are ticked as they last sat; a club ticks its own."""
    last = next(iter(own_matches()), None)
    night = services.nights.log(next(iter(services.nights.days(g.group)), 0))
    if last and not last.table:
        came = [player.name for player in playing(last.card.players) if player.name in g.group.names]
    else:
        came = g.group.names if len(g.group.people) <= MAX_PLAYERS else []
    return render_template(
        "groups/start.html",
        one_table=min(MAX_PLAYERS, max(g.group.terms.rules.usual_players[1], len(came))),
        **attendance.context(came, night.state.plan if night else Plan()),
    )


@blueprint.post("/<int:group_id>/start")
@tap
def start() -> str:
    players, group, now = attendance.who_came(), g.group, services.hosting.now()
    if request.form.get("play") == "night":
        perform(Welcome(players))
        names = tuple(player.name for player in players)
        plan = PlanNight(group.key, secrets.randbits(32), attendance.chosen_plan(), names)
        address = url_for("night.show", night_id=services.nights.add(plan, now).state.id)
    else:
        match = services.matches.add(StartMatch(players, group.terms, 0), now).match
        perform(Welcome(players, match.key))
        address = url_for("match.clock.show", match_id=match.id)
    services.hosting.photos.warm_up(group.terms.rules)
    return address
