"""Plain pictures of scripted readings, for the tests of what compares pixels."""

import cv2
import numpy as np

FELT = (50, 105, 75)
INKS = {"r": (200, 30, 30), "k": (20, 20, 20), "b": (30, 60, 200), "o": (230, 140, 0)}


def draw_table(reading):
    pixels = np.full((*reading.size[::-1], 3), FELT, np.uint8)
    for seen in reading.pieces:
        (left, top), _, (right, bottom), _ = seen.outline
        cv2.rectangle(pixels, (left + 1, top), (right - 1, bottom), (225, 218, 195), -1)
        cv2.putText(pixels, str(seen.piece.rank), (left + 4, seen.y), 0, 1, INKS[seen.piece.suit], 4)
    return pixels
