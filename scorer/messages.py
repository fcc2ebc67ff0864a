"""Everything that the scorer says, as a key and its parameters, so that pages can translate and draw it."""

# ruff: noqa: E501

import unicodedata
from dataclasses import dataclass, field

from scorer.pieces import Piece, format_pieces

Param = int | str | tuple[Piece, ...]
"""Pieces always come as a tuple, even a single one."""

ENGLISH: dict[str, str] = {
    # Legal
    "table_empty": "The table is empty.",
    "meld_valid": "{meld} is valid, and counts {points}.",
    "meld_reordered": "{meld} is valid in the order {order}, and counts {points}.",
    "table_valid": "Every meld is valid.",
    "opening_valid": "The opening is valid: it counts {points}, and {needed} are needed.",
    "turn_valid": "The turn is legal. Laid: {laid}.",
    "opening_turn_valid": "The opening is legal. Laid: {laid}.",
    # Faults
    "too_short": "{meld} is too short: a meld needs at least 3 pieces.",
    "group_too_long": "{meld} is too long: a group holds at most {most} pieces.",
    "run_too_long": "{meld} is too long: a run holds at most {most} pieces.",
    "duplicate_suit": "{meld} repeats {pieces}: a group takes each colour or suit only once.",
    "duplicate_rank": "{meld} repeats {pieces}: a run takes each number only once.",
    "gap": "{meld} has a gap: a run needs consecutive numbers.",
    "wraps": "{meld} goes round the corner: a run stops at {top}, and 1 is low only.",
    "wraps_past_one": "{meld} goes round the corner: a 1 after {top} ends the run.",
    "mixed": "{meld} is neither a run (one colour or suit) nor a group (one number).",
    "too_many_copies": "There are {count} of {piece}, but the box holds only {most}.",
    "piece_missing": "Missing from the table: {pieces}.",
    "nothing_laid": "No piece was laid.",
    "table_touched": "{meld} was changed, but the table is off limits on the opening turn.",
    "opening_too_low": "The opening counts {points}, but {needed} are needed.",
    "own_pieces_too_low": "By themselves, the pieces laid make melds worth {points}, but an opening needs {needed}.",
    "opening_needs_one_meld": "The opening needs {needed} in a single meld, but the best one counts {points}.",
    "joker_moved": "The joker in {meld} was moved without being swapped for the piece that it stands for.",
    "joker_added": "The joker from {meld} went into a meld that was already there, but a freed joker must make a new one.",
    "meld_stripped": "Fewer than three pieces of {meld} still lie together.",
    "borrowed_added": "A piece borrowed from the table was added to {meld}, but borrowed pieces must make a new meld.",
    # What would mend a fault
    "add_one_of": "Add one of these: {pieces}.",
    "add_or_take_back": "Add to it, or take it back.",
    "add_pieces": "Add {pieces}.",
    "take_out": "Take out {pieces}.",
    "replace_with": "Replace {pieces} with one of these: {choices}.",
    "take_back": "Take it back, or use its pieces in other melds.",
    "check_copies": "Look again at each {piece}, and for pieces from another box.",
    "put_back": "Put {pieces} back on the table.",
    "lay_or_draw": "Lay a piece, or put the table back as it was and draw one.",
    "restore_meld": "Put {meld} back as it was.",
    "lay_more": "Lay melds worth {short} more, or take the pieces back and draw.",
    "lay_one_meld": "Lay one meld worth {needed}, or take the pieces back and draw.",
    "lay_as": "Lay it as {meld}, which counts {points}.",
    "swap_joker": "Put the joker back, or put one of these in its place: {pieces}.",
    "joker_to_new_meld": "Put the joker back, or use it in a new meld.",
    "keep_three": "Put three pieces of {meld} back together.",
    "make_new_meld": "Put the borrowed piece back, or use it in a new meld.",
    # A solver's steps
    "step_open": "Open with {pieces} from your rack.",
    "step_lay": "Lay {pieces} from your rack as a new meld.",
    "step_add": "Add {pieces} to {meld}, making {result}.",
    "step_add_own": "Add {pieces} from your rack to {meld}, making {result}.",
    "step_add_both": "Add {pieces}, and {own} from your rack, to {meld}, making {result}.",
    "step_take": "Take {pieces} from {meld}.",
    "step_break": "Pick up all of {meld}.",
    "step_build": "Lay {result} as a new meld.",
    "step_build_with": "Lay {result} as a new meld, with {pieces} from your rack.",
    "step_reorder": "Put {meld} in the order {result}.",
    # Bad input
    "text_too_long": "The text is too long: the limit is {most} characters.",
    "too_many_pieces": "There are too many pieces: the limit is {most}.",
    "unknown_piece": "Cannot understand the piece '{text}'. Write a suit ({suits}) and a number, such as {example}, or J for a joker.",
    "suit_not_in_box": "'{text}' is not in this box, whose suits are {suits}.",
    "rank_not_in_box": "'{text}' is not in this box, whose numbers go from 1 to {top}.",
    "joker_or_eleven": "'{text}' may be a joker or an 11. Write J for a joker of any colour, or {example}.",
    "joker_or_jack": "The J in '{text}' may be a joker or a jack. Write 'joker', or give the jack its suit, as in {example}.",
    "unclear_range": "'{text}' may run down to 1, or up and round to it. Write each piece.",
    "not_one_piece": "Expected one piece, not '{text}'.",
    "invalid_table": "The table before the move is not valid.",
    "player_count": "A game takes 2 to 6 players, not {count}.",
    "empty_name": "Every player needs a name.",
    "repeated_name": "The name {name} is given twice.",
    "unknown_player": "{name} is not one of the players.",
    "two_empty_racks": "Only one player can go out, but these racks are empty: {names}.",
    "out_unopened": "{name} went out, and so must have opened.",
    "bad_total": "The rack of {name} cannot be worth {total}: a total lies between 0 and {most}.",
    "bad_toml": "The house rules are not valid TOML: {cause}.",
    "unknown_setting": "Unknown setting '{key}'. The nearest valid one is '{nearest}'.",
    "bad_choice": "'{key}' cannot be {value}. The nearest valid value is '{nearest}'; the choices are {choices}.",
    "bad_number": "'{key}' cannot be {value}: it must be a whole number from {least} to {most}.",
    "bad_switch": "'{key}' cannot be {value}: it must be true or false.",
    "bad_suits": "'suits' cannot be {value}: it must list some of {choices}, each once.",
    "bad_usual_players": "'usual_players' cannot be {value}: it must be the fewest and the most, from 2 to 6, such as [2, 4].",
    "derived_setting": "'{key}' cannot be {value}: 'suits', 'top_rank', 'copies' and 'jokers' make it {total}.",
    "box_too_small": "'dealt' cannot be {dealt}: with these 'suits', 'top_rank', 'copies' and 'jokers' the box holds {total} pieces, too few for {players} players and a pool.",
    "opening_out_of_reach": "'opening_points' cannot be {needed}: under these rules no opening can count more than {most}.",
    "penalty_order": "'could_have_opened_penalty' cannot be {value}: it needs a 'never_opened_penalty', and may not be below it.",
}

_JOINERS = "\N{ZERO WIDTH NON-JOINER}\N{ZERO WIDTH JOINER}"
"""Persian spelling and many emoji need them."""


@dataclass(frozen=True)
class Message:
    """One sentence. `ENGLISH[key]` shows its parameters, and `str` gives it in English."""

    key: str
    params: dict[str, Param] = field(default_factory=dict, hash=False)

    def __str__(self) -> str:
        words = {name: format_pieces(v) if isinstance(v, tuple) else v for name, v in self.params.items()}
        return ENGLISH[self.key].format_map(words)


def say(key: str, /, **params: Param) -> Message:
    return Message(key, params)


def excerpt(value: object, most: int = 40) -> str:
    """A user's text, short and free of control characters, to quote in a message.

    Right-to-left text is isolated, so that it does not reorder the words and numbers around it.
    """
    text = str(value)
    shown = "".join(c if c.isprintable() or c in _JOINERS else ascii(c)[1:-1] for c in text[:most])
    shown += "…" * (len(text) > most)
    if any(unicodedata.bidirectional(c) in ("R", "AL", "AN") for c in shown):
        return f"\N{FIRST STRONG ISOLATE}{shown}\N{POP DIRECTIONAL ISOLATE}"
    return shown


class InputError(ValueError):
    """Input that cannot be ruled on. An illegal table or turn is no error: it gets a Ruling."""

    def __init__(self, *messages: Message) -> None:
        super().__init__(*messages)
        self.messages = messages

    def __str__(self) -> str:
        return " ".join(map(str, self.messages))


class NotationError(InputError):
    """Text that names no pieces of this box."""


class RulesError(InputError):
    """A setting that is unknown, or that makes no game."""


class PositionError(InputError):
    """Players, racks or an earlier table that no game could reach."""


class TooManyCopiesError(PositionError):
    """Racks, or a rack and the table, that hold more of `piece` than the box does."""

    @property
    def piece(self) -> Piece:
        pieces = self.messages[0].params["piece"]
        assert isinstance(pieces, tuple)
        return pieces[0]
