"""The scorer's and the reader's codes as sentences in the player's language, with pieces drawn."""

import re
import unicodedata
from collections.abc import Callable, Iterable

from flask import Flask, g, get_template_attribute
from flask_babel import gettext as _
from flask_babel import lazy_gettext as _l
from markupsafe import Markup, escape

from scorer import ENGLISH, JOKER, Message, Piece
from webapp.web.hosting import MOST_MEGABYTES

PRESETS = {
    "classic": _l("Classic"),
    "xp": _l("Six-player box"),
    "polish": _l("Polish Rummy"),
    "cards": _l("Playing cards"),
    "spanish": _l("Spanish cards"),
    "tournament": _l("Tournament"),
}
BOXES = {"tiles": _l("tiles"), "french": _l("playing cards"), "spanish": _l("Spanish cards")}
SUITS = {
    "tiles": {
        "k": _l("black"),
        "b": _l("blue"),
        "r": _l("red"),
        "o": _l("orange"),
        "g": _l("green"),
        "y": _l("yellow"),
    },
    "french": {"c": _l("clubs"), "d": _l("diamonds"), "h": _l("hearts"), "s": _l("spades")},
    "spanish": {"o": _l("oros"), "c": _l("copas"), "e": _l("espadas"), "b": _l("bastos")},
}
SETTINGS = {
    "turn_seconds": _l("Seconds for a turn"),
    "opening_points": _l("Points needed to open"),
    "opening_in_one_meld": _l("The opening must be a single meld"),
    "table_on_opening_turn": _l("The table may be used on the opening turn"),
    "drawn_piece_may_open": _l("A piece just drawn may be used to open"),
    "joker_fixed": _l("A joker on the table is fixed until swapped"),
    "joker_to_new_meld": _l("A freed joker must go into a new meld"),
    "keep_three": _l("A meld that is borrowed from keeps three pieces"),
    "borrowed_to_new_meld": _l("Borrowed pieces must make a new meld"),
    "one_after_top": _l("A run may end with a 1 after the top number"),
    "time_out": _l("When time runs out"),
    "joker_penalty": _l("A joker left on a rack counts"),
    "never_opened_penalty": _l("Penalty for never opening (0 is none)"),
    "could_have_opened_penalty": _l("Penalty if that rack could have opened (0 is none)"),
    "match_by": _l("The match goes to"),
    "box": _l("Played with"),
    "suits": _l("Colours or suits"),
    "top_rank": _l("Top number"),
    "copies": _l("Copies of each piece"),
    "jokers": _l("Jokers"),
    "dealt": _l("Pieces dealt to each player"),
}
TERMS = {
    "clock": _l("Clock"),
    "bank_minutes": _l("Minutes in each player's bank"),
    "delay_seconds": _l("Free seconds in each turn, before the bank runs"),
    "finish_games": _l("End the match after this many games (0 is no limit)"),
    "finish_points": _l("End the match at this many points (0 is no limit)"),
    "extra_seconds": _l("Extra seconds for each turn"),
    "rounds": _l("Rounds"),
    "games": _l("Games in each round"),
}
CLOCKS = {"turn": _l("a fixed time for each turn"), "bank": _l("a bank with a delay"), "off": _l("off")}
PRESENCES = {"playing": _l("plays"), "sitting_out": _l("sits out"), "left": _l("has left")}
CHOICES = {
    "box": BOXES,
    "time_out": {
        "draw_or_undo_and_draw_three": _l("Draw 1. If a move is half made, put the table back and draw 3."),
        "keep_unplaced": _l("Take the pieces that did not fit onto your rack."),
        "undo_and_draw_one": _l("Put the table back as it was, and draw 1."),
    },
    "match_by": {"games": _l("the most games won, then points"), "points": _l("the most points")},
}
_COURT = {1: ("A", _l("ace")), 11: ("J", _l("jack")), 12: ("Q", _l("queen")), 13: ("K", _l("king"))}
# The scorer's own sentences for these name the keys of a TOML file, which no page shows.
WITHOUT_KEYS = {
    "bad_number": _l("“{key}” must be a whole number from {least} to {most}."),
    "bad_suits": _l("Choose at least one colour or suit."),
    "box_too_small": _l(
        "The box holds {total} pieces: too few to deal {dealt} to each of {players} players."
    ),
    "opening_out_of_reach": _l("Under these rules no opening can count more than {most}."),
    "needs_keep_three": _l("Borrowed pieces can be held to a new meld only where melds keep three pieces."),
    "penalty_order": _l(
        "The penalty for a rack that could have opened needs one for never opening, and may not be below it."
    ),
}
_LEFT_TO_RIGHT = frozenset(("L", "EN", "ES", "ET", "CS", "NSM", "BN", "WS", "ON"))
_ISOLATES = range(0x2066, 0x206A)


def index_of(piece: Piece, box: str) -> str:
    """What is printed on the piece."""
    return _COURT[piece.rank][0] if box == "french" and piece.rank in _COURT else str(piece.rank)


def name_of(piece: Piece, box: str) -> str:
    if piece.is_joker:
        return _("joker")
    suit = SUITS[box][piece.suit]
    if box == "tiles":
        return _("%(colour)s %(number)s", colour=suit, number=piece.rank)
    rank = _COURT[piece.rank][1] if box == "french" and piece.rank in _COURT else piece.rank
    return _("%(rank)s of %(suit)s", rank=rank, suit=suit)


def _filled(
    message: Message, show_pieces: Callable[[tuple[Piece, ...]], str]
) -> tuple[str, dict[str, object]]:
    template = str(WITHOUT_KEYS.get(message.key) or _(ENGLISH[message.key]))
    values = {name: show_pieces(v) if isinstance(v, tuple) else v for name, v in message.params.items()}
    return template, {**values, "key": (SETTINGS | TERMS).get(str(values.get("key")), values.get("key"))}


def sentence(message: Message) -> Markup:
    template, values = _filled(message, get_template_attribute("pieces.html", "inline"))
    drawn = "|".join(name for name, value in message.params.items() if isinstance(value, tuple))
    # A browser would break the line between drawn pieces and the stop that follows them.
    whole = re.sub(rf"{{({drawn})}}[.,:]", r'<span class="whole">\g<0></span>', str(escape(template)))
    return Markup(whole).format(**values)


def plain_sentence(message: Message) -> str:
    template, values = _filled(message, names_of)
    return template.format(**values)


def names_of(pieces: tuple[Piece, ...]) -> str:
    return ", ".join(name_of(piece, g.rules.box) for piece in pieces)


def photo_too_large() -> str:
    return _(
        "That photo is larger than the limit of %(most)s MB. Take it again, or send a smaller copy.",
        most=MOST_MEGABYTES,
    )


def isolated(name: str) -> str:
    """Right-to-left text would otherwise reorder the words and numbers around it."""
    if _LEFT_TO_RIGHT.issuperset(map(unicodedata.bidirectional, name)):
        return name
    inside = name.translate(dict.fromkeys(_ISOLATES))
    return f"\N{FIRST STRONG ISOLATE}{inside}\N{POP DIRECTIONAL ISOLATE}"


def listed(names: Iterable[str]) -> str:
    return ", ".join(map(isolated, names))


def init_app(app: Flask) -> None:
    app.jinja_env.filters.update(
        sentence=sentence, index_of=index_of, name_of=name_of, isolated=isolated, listed=listed
    )
    app.jinja_env.globals.update(
        PRESET_NAMES=PRESETS,
        SUITS=SUITS,
        SETTINGS=SETTINGS,
        TERMS=TERMS,
        CLOCKS=CLOCKS,
        PRESENCES=PRESENCES,
        CHOICES=CHOICES,
        JOKER=JOKER,
        photo_too_large=photo_too_large,
    )
