"""The same pages with no match, under the rules that were chosen on Home."""

from flask import Blueprint, g

from webapp.web.home.views import last_rules
from webapp.web.rules import views

blueprint = Blueprint("guest_rules", __name__)
blueprint.add_url_rule("/rules", view_func=views.show)
blueprint.add_url_rule("/rules/try", view_func=views.try_a_move)


@blueprint.before_request
def _choose_rules() -> None:
    g.rules = last_rules()
