"""What Undo and Redo would take back in a night, in the host's language."""

from flask_babel import gettext as _

from webapp.game.event_log import Step
from webapp.game.groups import night_events
from webapp.game.groups.night import Night, NightLog
from webapp.game.groups.progress import Progress
from webapp.web.sentences import isolated


def steps_back(log: NightLog, progress: Progress) -> dict[str, str]:
    """A round in which a game has been scored stays, so its Undo is not offered."""
    scored = {key for key, card in progress.cards.items() if card.games}
    return {
        way: _describe(step)
        for way, step in (("undo", log.done.top), ("redo", log.undone.top))
        if step and scored <= step.target.keys
    }


def _describe(step: Step[Night]) -> str:
    match step.event:
        case night_events.RoundSeated():
            return _("round %(number)s was seated", number=len(step.origin.rounds) + 1)
        case night_events.RoundStarted():
            return _("round %(number)s was started", number=len(step.origin.rounds) + 1)
        case night_events.SeatsSwapped(names=(name, other)):
            return _("%(name)s and %(other)s swapped seats", name=isolated(name), other=isolated(other))
        case night_events.NightEnded():
            return _("the night was ended")
    return _("the players or the plan were changed")
