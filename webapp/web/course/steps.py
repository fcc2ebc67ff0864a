"""What Undo and Redo would take back, in the player's language."""

from flask_babel import gettext as _

from webapp.game.checks.events import TableKept
from webapp.game.event_log import Step
from webapp.game.match import events
from webapp.game.match.state import Match
from webapp.web.sentences import isolated


def describe(step: Step[Match]) -> str:
    event, games = step.event, step.origin.games
    game = games[-1]
    match event:
        case events.TurnEnded(drew=True):
            return _("%(name)s drew", name=isolated(game.player))
        case events.TurnEnded():
            return _("%(name)s ended the turn", name=isolated(game.player))
        case events.TimeAdded():
            return _("%(name)s got more time", name=isolated(game.player))
        case TableKept():
            return _("a table was kept")
        case events.OpenedMarked(opened=True):
            return _("%(name)s opened", name=isolated(game.players[event.seat]))
        case events.OpenedMarked():
            return _("%(name)s has not opened", name=isolated(game.players[event.seat]))
        case events.PlayerLeft():
            return _("%(name)s left", name=isolated(game.players[event.seat]))
        case events.PoolRanOut():
            return _("the pool ran out")
        case events.WentOut():
            return _("%(name)s went out", name=isolated(games[event.game - 1].players[event.seat]))
        case events.RackEntered():
            return _(
                "the rack of %(name)s was entered", name=isolated(games[event.game - 1].players[event.seat])
            )
        case events.GameScored():
            return _("game %(number)s was scored", number=event.game)
        case events.GameTyped():
            return _("results were typed in")
        case events.GameAbandoned():
            return _("game %(number)s was abandoned", number=game.number)
        case events.GameDealt():
            return _("game %(number)s was dealt", number=game.number + 1)
        case events.MatchRevised():
            return _("players or rules were changed")
        case events.MatchEnded():
            return _("the match was ended")
        case events.MatchReopened():
            return _("the match was reopened")
    return _("the last step")
