"""The form of who came and of a night's plan, with which play starts and a night is revised."""

from typing import Any

from flask import g, request

from webapp.game.groups.night import LIMITS, Method, Plan
from webapp.game.match.terms import Player
from webapp.web.groups.typed import names_in
from webapp.web.setup.terms_form import number, one_of


def context(came: list[str], plan: Plan) -> dict[str, Any]:
    """What attendance.html needs."""
    names = sorted({*g.group.names, *came}, key=str.casefold)
    return {"names": names, "came": came, "plan": plan, "limits": LIMITS}


def who_came() -> tuple[Player, ...]:
    """In the order of their seats, where the page gives that, and then the newcomers."""
    form = request.form
    seats = dict(zip(form.getlist("name"), form.getlist("seat", int), strict=False))
    ticked = sorted(form.getlist("came"), key=lambda name: seats.get(name, 0))
    return tuple(dict.fromkeys(map(g.group.person, [*ticked, *names_in(form.get("list", ""))])))


def chosen_plan() -> Plan:
    form = request.form
    method = one_of(Method, form.get("seating", "mixed"))
    rounds, games = (number(form.get(name, "")) for name in ("rounds", "games"))
    return Plan(rounds, games, form.get("tables") == "pairs", method, "final" in form)
