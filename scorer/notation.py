"""Typed pieces, melds and tables. Anything else raises NotationError, which names the piece."""

import re
import unicodedata
from collections.abc import Callable, Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from scorer.melds import read_meld
from scorer.messages import NotationError, excerpt, say
from scorer.pieces import JOKER, Meld, Piece, Table
from scorer.rules import CLASSIC, MIN_MELD, RuleSet
from scorer.tokens import Token, plain, tokens_of, unknown_piece
from scorer.vocabulary import AND_WORDS, OF_WORDS

MAX_CHARACTERS = 10_000
MAX_PIECES = 400
"""More than the largest box that house rules allow."""

# Emoji selectors, byte-order marks and direction marks come along unseen when text is pasted.
_INVISIBLE = re.compile("[\ufe0e\ufe0f\ufeff\xad\u061c\u200b-\u200f\u202a-\u202e\u2060-\u2069]")
_QUOTES = re.compile("[\"'\u2018\u2019\u201c-\u201e«»]")
_BETWEEN_MELDS = re.compile(r"[|;()\[\]]")
_WORD = re.compile(r"(?P<gap>[\s,/]*)(?P<word>[^\s,/]+)")
_PHRASE = re.compile(
    """
      S{2,}R(?!J*R) | RS{2,}(?!J*R)     # red blue black 7; 7 red blue black
    | (?:S(?=J*R)|P)(?:J*R)*+(?<!R(?=Q))  # red 7 8 9; r7 J 9; but not r7 8 9b
    | R[RJ]*[SQ]                        # 7 8 9 red; 7 8 9r
    | Q(?:J*R)++(?!J*[SQ]) | Q          # 7r 8 9
    | S?J                               # red joker
    """,
    re.VERBOSE,
)
"""Over the kinds of tokens: those that share a suit or a rank."""


class _Typed(NamedTuple):
    piece: Piece
    gap: str
    """What was typed before it."""
    opens_phrase: bool


def parse_table(text: str, rules: RuleSet = CLASSIC) -> Table:
    """`|`, `;` or a line end parts melds. So does a comma, where it stands between whole melds."""
    if len(text) > MAX_CHARACTERS:
        raise NotationError(say("text_too_long", most=MAX_CHARACTERS))
    text = _QUOTES.sub(" ", unicodedata.normalize("NFKC", _INVISIBLE.sub("", text)))
    lines = [
        list(islice(_pieces(line, rules), MAX_PIECES + 1))
        for line in _BETWEEN_MELDS.sub("\n", text).splitlines()
    ]
    if sum(map(len, lines)) > MAX_PIECES:
        raise NotationError(say("too_many_pieces", most=MAX_PIECES))
    return tuple(meld for line in lines if line for meld in _melds(line, rules))


def parse_pieces(text: str, rules: RuleSet = CLASSIC) -> Meld:
    """A rack or a single meld: all the pieces of the text, however they are parted."""
    return tuple(piece for meld in parse_table(text, rules) for piece in meld)


def parse_piece(text: str, rules: RuleSet = CLASSIC) -> Piece:
    pieces = parse_pieces(text, rules)
    if len(pieces) != 1:
        raise NotationError(say("not_one_piece", text=excerpt(text)))
    return pieces[0]


def _pieces(line: str, rules: RuleSet) -> Iterator[_Typed]:
    typed = list(_tokens(line, rules))
    kinds = "".join(token.kind for token, _ in typed)
    if rules.box == "french" and {"S", "R"} & set(kinds):
        _refuse_lone_j([token for token, _ in typed], rules)
    start = 0
    while start < len(typed):
        if not (match := _PHRASE.match(kinds, start)):
            raise unknown_piece(typed[start][0].word, rules)
        phrase, start = typed[start : match.end()], match.end()
        suits = [token.suit for token, _ in phrase if token.suit]
        gaps = [gap for token, gap in phrase if token.kind != "S"]
        gaps[0] = phrase[0][1]
        opens = True
        for token, gap in zip((token for token, _ in phrase if token.kind != "S"), gaps, strict=True):
            for piece in [Piece(suit, rank) for rank in token.ranks for suit in suits] or [JOKER]:
                yield _Typed(piece, gap, opens)
                gap, opens = "", False


def _tokens(line: str, rules: RuleSet) -> Iterator[tuple[Token, str]]:
    """Each with what was typed before it."""
    matches = list(_WORD.finditer(line.rstrip(" \t,/")))
    words = [plain(match["word"]) for match in matches]
    for match, word, following in zip(matches, words, [*words[1:], ""], strict=False):
        if word in OF_WORDS | AND_WORDS and following:
            continue
        is_jack = word == "j" and following in OF_WORDS and rules.box == "french"
        gap = match["gap"]
        for token in tokens_of("jack" if is_jack else match["word"], rules):
            yield token, gap
            gap = ""


def _refuse_lone_j(tokens: Sequence[Token], rules: RuleSet) -> None:
    """Where suits and ranks are typed apart, as in `10 J Q hearts`, a J may be either."""
    for token in tokens:
        if token.kind == "J" and "j" in re.split(r"\W", plain(token.word)):
            example = f"J{rules.suits[0].upper()}"
            raise NotationError(say("joker_or_jack", text=excerpt(token.word), example=example))


def _melds(line: Sequence[_Typed], rules: RuleSet) -> Table:
    """A line is one row, unless its punctuation sets whole melds apart."""
    at_commas = _cut(line, lambda typed: bool(typed.gap.strip()))
    # `r7,r8,r9 k1,k2,k3` and `r7-9 k1-3`, then `red 7 8 9 black 1 2 3`.
    at_spaces = _cut(line, lambda typed: any(map(str.isspace, typed.gap)))
    at_phrases = _cut(line, lambda typed: typed.opens_phrase and typed.piece != JOKER and bool(typed.gap))
    for rows in (at_commas, at_spaces, at_phrases):
        if len(rows) > 1 and min(map(len, rows)) >= MIN_MELD:
            return rows
    whole = tuple(typed.piece for typed in line)
    commas_part_pieces = max(map(len, at_commas)) < MIN_MELD
    return (whole,) if commas_part_pieces or read_meld(whole, rules)[1] else at_commas


def _cut(line: Sequence[_Typed], begins_row: Callable[[_Typed], bool]) -> Table:
    starts = [0, *(index for index, typed in enumerate(line) if index and begins_row(typed))]
    ends = [*starts[1:], len(line)]
    return tuple(tuple(typed.piece for typed in line[a:b]) for a, b in zip(starts, ends, strict=True))
