"""A group's own page: its table, head-to-head records and streaks, over a season or any span of dates."""

from datetime import date

from flask import g, render_template, request, url_for

from webapp.game.groups.archive import Filed
from webapp.game.groups.group import Span
from webapp.game.groups.group_commands import NameSeason
from webapp.game.groups.rivalries import head_to_head, streaks
from webapp.game.match.scorecard import counted_once, records, with_one_spelling
from webapp.game.match.terms import tidy_name
from webapp.web.commits import tap
from webapp.web.groups.current import of_a_group, own_matches, perform
from webapp.web.groups.typed import span_of
from webapp.web.history.views import paged
from webapp.web.services import services

blueprint = of_a_group("group_history")


@blueprint.get("/<int:group_id>/")
def show() -> str:
    span, matches = _chosen_span(), own_matches()
    within = [each for each in matches if each.day in span]
    cards = with_one_spelling([each.card for each in within])
    games = [game.result for card in counted_once(cards)[::-1] for game in card.games]
    table = records(cards)
    names = [record.name for record in table]
    player = next((name for name in (request.args.get("player"), *names) if name in names), None)
    return render_template(
        "groups/group.html",
        span=span,
        records=table,
        player=player,
        rivals=head_to_head(player, games) if player else [],
        streaks=streaks(games),
        spellings=sorted(
            {*g.group.names, *(name for m in matches for name in m.card.names)}, key=str.casefold
        ),
        **paged(_nights_and_matches(within, span)),
    )


def _chosen_span() -> Span:
    """Unless the address says otherwise, the season that is under way."""
    if request.args.keys() & {"first", "last"}:
        return span_of(request.args.get("first", ""), request.args.get("last", ""))
    current = (span for span in g.group.seasons.values() if date.today() in span)
    return max(current, key=lambda span: span.first or date.min, default=Span())


def _nights_and_matches(matches: list[Filed], span: Span) -> list[object]:
    """Newest first. A night is its id, so that only those on the page are read."""
    entries: list[tuple[date, object]] = [
        (day, number) for number, day in services.nights.days(g.group).items() if day in span
    ]
    entries += [(each.day, each.card) for each in matches if not each.table]
    return [entry for _, entry in sorted(entries, key=lambda pair: pair[0], reverse=True)]


@blueprint.post("/<int:group_id>/dates")
@tap
def choose_dates() -> str:
    """With a name, they are kept as a season."""
    span = span_of(request.form.get("first", ""), request.form.get("last", ""))
    if name := tidy_name(request.form.get("season", "")):
        perform(NameSeason(name, span))
    return url_for(".show", first=span.first or "", last=span.last or "")


@blueprint.post("/<int:group_id>/delete-season")
@tap
def delete_season() -> str:
    perform(NameSeason(request.form["season"], None))
    return url_for(".show")
