"""Several readings, one table: views of it from any side, and a game as a fixed camera sees it."""

from vision.tracking.aiming import Advice, aiming_advice
from vision.tracking.joining import Joined, LeftOut, together
from vision.tracking.judging import Call
from vision.tracking.moves import Moved, what_moved
from vision.tracking.racks import with_racks
from vision.tracking.rows import melds_of
from vision.tracking.view import View
from vision.tracking.watch import Watch, end_turn, racks_known, review, see, wave_off

__all__ = [
    "Advice",
    "Call",
    "Joined",
    "LeftOut",
    "Moved",
    "View",
    "Watch",
    "aiming_advice",
    "end_turn",
    "melds_of",
    "racks_known",
    "review",
    "see",
    "together",
    "wave_off",
    "what_moved",
    "with_racks",
]
