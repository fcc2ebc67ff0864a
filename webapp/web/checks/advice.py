"""The reader's cautions as advice in the player's language."""

from flask_babel import lazy_gettext as _l

from vision.reading import Caution

_REGIONS = {
    "left": _l("on the left"),
    "right": _l("on the right"),
    "top": _l("at the top"),
    "bottom": _l("at the bottom"),
    "middle": _l("in the middle"),
}
_ADVICE = {
    "hole": _l("A row {where} has a hole the size of a piece. Check it, or close it up."),
    "cut_off": _l("A row {where} is cut off. Step back until all of it shows."),
    "glare": _l("Glare {where} may hide a piece. Tilt the phone a little."),
    "blur": _l("The photo is blurred. Hold still and try again."),
    "too_small": _l("The pieces are too small to read. Move closer."),
    "too_dark": _l("The photo is too dark. Turn on a light, or the flash."),
    "too_many_copies": _l("The photo seems to hold more copies of a piece than the box does. Check them."),
    "two_melds": _l("Two melds? A row {where} is valid if it is parted. Move them apart."),
    "one_meld": _l("One meld? Pieces {where} are valid together. Close them up."),
    "left_out": _l("Pieces {where} lie off the rack, and were not counted."),
    "no_colour": _l("The photo is black and white. Turn the camera's filter off."),
    "unread": _l("Something {where} may be a piece. Make sure that its number shows."),
    "unclear_row": _l("It is unclear where a row {where} ends. Move the rows apart."),
    "unclear_place": _l("It is unclear whether the pieces {where} are on the table or on a rack."),
}


def advice(caution: Caution) -> str:
    return str(_ADVICE[caution.code]).format(where=_REGIONS[caution.region])
