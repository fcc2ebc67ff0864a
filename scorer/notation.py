"""Typed pieces, melds and tables. Anything else raises NotationError, which names the piece."""

import re
import unicodedata
from collections.abc import Callable, Iterator, Sequence
from itertools import islice, pairwise
from typing import NamedTuple, TypeVar

from scorer.melds import read_meld
from scorer.messages import NotationError, excerpt, say
from scorer.pieces import JOKER, Meld, Piece, Table
from scorer.rules import CLASSIC, MIN_MELD, RuleSet
from scorer.tokens import Token, plain, tokens_of, unknown_piece
from scorer.vocabulary import AND_WORDS, OF_WORDS

T = TypeVar("T")

MAX_CHARACTERS = 10_000
MAX_PIECES = 400
"""More than the largest box that house rules allow."""

# Emoji selectors, byte-order marks and direction marks come along unseen when text is pasted.
_INVISIBLE = re.compile("[\ufe0e\ufe0f\ufeff\xad\u061c\u200b-\u200f\u202a-\u202e\u2060-\u2069]")
_QUOTES = re.compile("[\"'\u2018\u2019\u201c-\u201e«»]")
_BETWEEN_MELDS = re.compile(r"[|;()\[\]]")
_WORD = re.compile(r"(?<![\s,/])(?P<gap>[\s,/]*+)(?P<word>[^\s,/]+)")
_PHRASE = re.compile(
    """
      (?<!R)S{2,}R(?!J*R)               # red blue black 7
    | RS{2,}(?!J*R)                     # 7 red blue black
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
    opens_phrase: bool = False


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
    tokens = list(_tokens(line, rules))
    if rules.box == "french" and any(token.kind in "SR" for token in tokens):
        _refuse_lone_j(tokens, rules)
    clause: list[Token] = []
    for part in _cut(tokens, lambda token: bool(token.gap.strip())):
        # A part that lacks a suit or a rank shares one across the comma, as in `r7, 8, 9`.
        if _is_whole(part) and _is_whole(clause):
            yield from _phrases(clause, rules)
            clause = []
        clause += part
    yield from _phrases(clause, rules)


def _tokens(line: str, rules: RuleSet) -> Iterator[Token]:
    matches = list(_WORD.finditer(line.replace(". ", ", ")))
    words = [plain(match["word"]) for match in matches]
    for match, word, following in zip(matches, words, [*words[1:], ""], strict=False):
        if following and word in OF_WORDS | AND_WORDS:
            continue
        is_jack = word == "j" and following in OF_WORDS and rules.box == "french"
        first, *others = tokens_of("jack" if is_jack else match["word"], rules)
        yield from (first._replace(gap=match["gap"]), *others)


def _refuse_lone_j(tokens: Sequence[Token], rules: RuleSet) -> None:
    """Where suits and ranks are typed apart, as in `10 J Q hearts`, a J may be either."""
    for token in tokens:
        if token.kind == "J" and "j" in re.split(r"\W", plain(token.word)):
            example = f"J{rules.suits[0].upper()}"
            raise NotationError(say("joker_or_jack", text=excerpt(token.word), example=example))


def _is_whole(tokens: Sequence[Token]) -> bool:
    return any(token.suit for token in tokens) and any(token.ranks for token in tokens)


def _phrases(tokens: Sequence[Token], rules: RuleSet) -> Iterator[_Typed]:
    kinds, start = "".join(token.kind for token in tokens), 0
    while start < len(tokens):
        if not (match := _PHRASE.match(kinds, start)):
            raise unknown_piece(tokens[start].word, rules)
        phrase, start = tokens[start : match.end()], match.end()
        suits = [token.suit for token in phrase if token.suit]
        first, *others = (
            _Typed(piece, "" if index else token.gap)
            for token in phrase
            if token.kind != "S"
            for index, piece in enumerate(_in_suits(token.ranks, suits) or [JOKER])
        )
        yield from (_Typed(first.piece, phrase[0].gap, opens_phrase=True), *others)


def _in_suits(ranks: Sequence[int], suits: Sequence[str]) -> list[Piece]:
    return [Piece(suit, rank) for rank in ranks for suit in suits]


def _melds(line: Sequence[_Typed], rules: RuleSet) -> Table:
    """A line is one row, unless its punctuation sets whole melds apart."""

    def rows(begins_row: Callable[[_Typed], bool]) -> Table:
        return tuple(tuple(typed.piece for typed in part) for part in _cut(line, begins_row))

    at_commas = rows(lambda typed: bool(typed.gap.strip()))
    # `r7,r8,r9 k1,k2,k3` and `r7-9 k1-3`, then `red 7 8 9 black 1 2 3`.
    at_spaces = rows(lambda typed: any(map(str.isspace, typed.gap)))
    at_phrases = rows(lambda typed: typed.opens_phrase and typed.piece != JOKER and bool(typed.gap))
    for melds in (at_commas, at_spaces, at_phrases):
        if len(melds) > 1 and min(map(len, melds)) >= MIN_MELD:
            return melds
    whole = tuple(typed.piece for typed in line)
    commas_part_pieces = max(map(len, at_commas)) < MIN_MELD
    return (whole,) if commas_part_pieces or read_meld(whole, rules)[1] else at_commas


def _cut(items: Sequence[T], begins_part: Callable[[T], bool]) -> list[Sequence[T]]:
    starts = [index for index, item in enumerate(items) if index and begins_part(item)]
    return [items[start:end] for start, end in pairwise([0, *starts, len(items)])]
