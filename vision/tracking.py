"""Several views of one table, as one reading."""

from vision.joining.together import Joined, LeftOut, together
from vision.joining.view import View

__all__ = ["Joined", "LeftOut", "View", "together"]
