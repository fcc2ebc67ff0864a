"""Spanish packs. Every design is a new maker's: its own frame, numerals, symbols and courts."""

import cv2
import numpy as np
from numpy.random import Generator

from scorer.pieces import Piece
from vision.training.artwork.faces import Design, Face
from vision.training.artwork.outside import Art
from vision.training.artwork.paint import pick
from vision.training.artwork.spanish.decks import decks, recoloured
from vision.training.artwork.spanish.figures import figure
from vision.training.artwork.spanish.flourishes import branches, engraved, reshaped, strap, wear
from vision.training.artwork.spanish.frame import WIDTH, Frame
from vision.training.artwork.spanish.layouts import Pip, layout
from vision.training.artwork.spanish.pen import Palette, Sprite, lay
from vision.training.artwork.spanish.symbols import cup, flower, ribbon, symbols

_WHOLE = Pip(0.5, 0.5, 1, 1)
_Placed = list[tuple[Sprite, Pip]]


def spanish_design(rng: Generator, art: Art, unusual: bool = False) -> Design:
    return (_UnusualDesign if unusual else _SpanishDesign)(int(rng.integers(2**62)), art)


class _SpanishDesign:
    def __init__(self, seed: int, art: Art) -> None:
        self._seed = (seed, int(art.held_out))
        rng = self._rng()
        self._inks = Palette(rng)
        self._frame = Frame(rng, art, self._inks)
        self._deck = pick(rng, decks(art)) if decks(art) else None
        self._source = pick(rng, ("drawn",) * 6 + ("cut",) * 2 + ("whole",) * 2) if self._deck else "drawn"
        self._symbols: dict[str, list[Sprite]] = {}
        self._faces: dict[Piece, Face] = {}
        self._pip_scale = rng.uniform(0.88, 1.1)
        self._girth = rng.uniform(0.9, 1.25)
        self._headroom = self._frame.numeral_height * rng.uniform(0.25 if art.folders else 0.8, 1.1)

    def _rng(self, *key: int) -> Generator:
        """Twins must match, so chance depends on what is drawn and not on when."""
        return np.random.default_rng([*self._seed, len(key), *key])

    def back(self) -> Face:
        return Face(self._frame.back(self._rng(0)))

    def face(self, piece: Piece) -> Face:
        if piece not in self._faces:
            self._faces[piece] = self._printed(piece)
        return self._faces[piece]

    def _printed(self, piece: Piece) -> Face:
        frame, rng = self._frame, self._rng(ord(piece.suit), piece.rank)
        if piece.is_joker:
            placed = [(figure(0, rng, self._inks), Pip(0.5, 0.5, 0.9, 0.95))]
        elif piece.rank >= 10:
            placed = self._court(piece, rng)
        else:
            placed = self._number(piece, rng)
        card = frame.blank()
        mirrored = rng.random() < (0.4 if piece.rank >= 10 else 0.5)
        decoys = [self._lay(card, sprite, pip, mirrored) for sprite, pip in placed]
        if piece.is_joker or piece.rank >= 10:
            decoys.append((WIDTH / 2, frame.height * 0.2))
        elif placed[0][1].width > 1:
            decoys = [(WIDTH * x, frame.height * y) for x in (0.3, 0.7) for y in (0.22, 0.5, 0.78)]
        imprints = frame.joker_marks(card, rng) if piece.is_joker else frame.numerals(card, piece.rank)
        frame.rule(card, piece.suit)
        decoys += frame.small_print(card)
        return Face(frame.cut_corners(card), imprints, tuple(decoys))

    def _field(self) -> tuple[float, float]:
        return WIDTH - 2 * self._frame.left - 12, self._frame.height - 2 * (
            self._frame.top + 4 + self._headroom
        )

    def _lay(self, card: Sprite, sprite: Sprite, pip: Pip, mirrored: bool) -> tuple[float, float]:
        width, height = self._field()
        side = -1 if mirrored else 1
        centre = (WIDTH / 2 + side * (pip.x - 0.5) * width, self._frame.height / 2 + (pip.y - 0.5) * height)
        lay(card, sprite, centre, (side * pip.width * width, pip.height * height), side * pip.degrees)
        return centre

    def _fitted(self, sprite: Sprite, room: Pip) -> tuple[Sprite, Pip]:
        """The symbol in its own proportions. A sword or club keeps its length, and is stouter when short."""
        width, height = self._field()
        aspect = sprite.shape[1] / sprite.shape[0] * height / width
        tall = room.height * min(self._pip_scale, 1.03)
        if sprite.shape[0] > 2.1 * sprite.shape[1]:
            stout = self._girth * (1.2 if tall < 0.6 else 0.9)
            return sprite, room._replace(width=min(room.width, tall * aspect * stout), height=tall)
        tall = min(tall, room.width * self._pip_scale / aspect)
        return sprite, room._replace(width=tall * aspect, height=tall)

    def _suit_symbols(self, suit: str) -> list[Sprite]:
        if suit not in self._symbols:
            rng = self._rng(ord(suit))
            if self._deck and self._source != "drawn":
                self._symbols[suit] = [recoloured(cut, rng, suit) for cut in self._deck.symbols(suit, rng)]
                del self._symbols[suit][3 if suit == "b" else 1 :]
            else:
                self._symbols[suit] = symbols(suit, rng, self._inks)
        return self._symbols[suit]

    def _number(self, piece: Piece, rng: Generator) -> _Placed:
        suit, rank = piece.suit, piece.rank
        if self._deck and (self._source == "whole" or (rank == 1 and rng.random() < 0.3)):
            picture = recoloured(self._deck.picture(suit, rank), rng, suit)
            return [(picture, Pip(*rng.normal(0.5, 0.008, 2), *rng.uniform(1.04, 1.14, 2)))]
        sprites = (
            [cup(rng, self._inks, lidded=True)] if (suit, rank) == ("c", 1) else self._suit_symbols(suit)
        )
        pips = layout(suit, rank, rng)
        placed = [self._fitted(sprites[number % len(sprites)], pip) for number, pip in enumerate(pips)]
        return self._ornaments(piece, rng) + placed

    def _ornaments(self, piece: Piece, rng: Generator) -> _Placed:
        if piece.rank == 1 and (piece.suit == "o" or rng.random() < 0.6):
            sprig, banner = flower(rng, self._inks), ribbon(rng, self._inks)
            sprigs = [
                (sprig, Pip(0.5 + s * 0.3, y, 0.26, 0.24, s * 25)) for s in (-1, 1) for y in (0.28, 0.72)
            ]
            rows = (0.1, 0.9) if piece.suit == "o" else (rng.uniform(0.3, 0.7),)
            return sprigs * (rng.random() < 0.6) + [(banner, Pip(0.5, y, 0.85, 0.2)) for y in rows]
        if piece.rank == 4 and rng.random() < 0.5:
            ornament, width = pick(rng, ((flower, 0.22), (ribbon, 0.6)))
            return [(ornament(rng, self._inks), Pip(0.5, 0.5, width, 0.18))]
        return []

    def _court(self, piece: Piece, rng: Generator) -> _Placed:
        suit, rank = piece.suit, piece.rank
        scanned = Pip(0.5, 0.5, rng.uniform(1.05, 1.14), rng.uniform(1.08, 1.14))
        if self._deck and self._source == "whole" and rng.random() < 0.7:
            return [(self._deck.court(suit, rank, rng), scanned)]
        if self._deck and rng.random() < 0.6:
            body, x, y = (
                (self._deck.figure(rank, rng), scanned),
                rng.uniform(0.15, 0.23),
                rng.uniform(0.13, 0.17),
            )
        else:
            body, x, y = (figure(rank, rng, self._inks), _WHOLE), 0.2, 0.19
        if suit in "oc":
            room = Pip(x, y, rng.uniform(0.29, 0.39), 0.25)
        else:
            lean, length = rng.uniform(-10, 10), rng.uniform(0.38, 0.5)
            room = Pip(x + lean / 250, length / 2 - rng.uniform(0, 0.04), 0.25, length, lean)
        return [body, self._fitted(pick(rng, self._suit_symbols(suit)), room)]


class _UnusualDesign(_SpanishDesign):
    """Farther from the common patterns: stouter and engraved symbols, showy aces, and worn paper."""

    def __init__(self, seed: int, art: Art) -> None:
        super().__init__(seed, art)
        rng = self._rng(1)
        self._inks.drift(rng)
        self._frame.drift(rng)
        self._girth *= rng.uniform(0.95, 1.4)
        self._pip_scale *= rng.uniform(1, 1.12)
        self._headroom = self._frame.numeral_height * rng.uniform(0, 0.9)
        self._engraving = rng.uniform(0.3, 0.9) * (rng.random() < 0.5)
        self._wear = wear(rng, (WIDTH, self._frame.height)) if rng.random() < 0.4 else None
        self._redrawn: dict[str, list[Sprite]] = {}

    def _printed(self, piece: Piece) -> Face:
        face = super()._printed(piece)
        if self._wear is not None:
            face.rgba[:] = cv2.multiply(face.rgba, self._wear, scale=1 / 255)
        return face

    def _suit_symbols(self, suit: str) -> list[Sprite]:
        if suit not in self._redrawn:
            rng = self._rng(ord(suit), 0, 0)
            self._redrawn[suit] = [
                engraved(rng, symbol if suit == "o" else reshaped(rng, symbol), self._inks, self._engraving)
                for symbol in super()._suit_symbols(suit)
            ]
        return self._redrawn[suit]

    def _number(self, piece: Piece, rng: Generator) -> _Placed:
        if piece.rank != 1 or piece.suit not in "eb" or rng.random() < 0.4:
            return super()._number(piece, rng)
        turn = rng.uniform(-22, 22) + 180 * (rng.random() < (0.4 if piece.suit == "e" else 0.1))
        behind = (strap if piece.suit == "e" else branches)(rng, self._inks)
        symbol = engraved(rng, self._suit_symbols(piece.suit)[0], self._inks, rng.uniform(0, 0.9))
        return [
            (behind, Pip(0.5, 0.5, rng.uniform(0.7, 0.95), rng.uniform(0.7, 0.95), turn * rng.integers(2))),
            (symbol, Pip(0.5, 0.5, rng.uniform(0.3, 0.5), rng.uniform(0.9, 1.02), turn)),
        ]

    def _court(self, piece: Piece, rng: Generator) -> _Placed:
        (body, room), *held = super()._court(piece, rng)
        room = room._replace(width=room.width * rng.uniform(0.95, 1.12))
        return [(engraved(rng, body, self._inks, self._engraving * 0.7), room), *held]
