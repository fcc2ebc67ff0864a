"""Everything in a scene that is not a piece: the table, racks' boards, hands and clutter."""

import cv2
import numpy as np
from PIL import Image

from vision.marks.crops import Floats, Pixels
from vision.training.artwork.faces import Face
from vision.training.artwork.french.pips import drawn_pip
from vision.training.artwork.lettering import stamp, text_mask
from vision.training.artwork.outside import Art
from vision.training.artwork.paint import (
    Rng,
    any_colour,
    hsv,
    log_uniform,
    pick,
    random_word,
    rounded_mask,
    smooth_noise,
    with_alpha,
)
from vision.training.artwork.tiles.emblems import makers_mark
from vision.training.scenes.stage import Camera

_SIDE = 384
_KEYS = "1234567890QWERTYUIOPASDFGHJKLZXCVBNM"


def _tinted(colour: Floats, shade: Floats) -> Pixels:
    return cv2.merge([cv2.convertScaleAbs(shade, alpha=float(channel)) for channel in colour])


def wood(rng: Rng) -> Pixels:
    streaks = cv2.resize(rng.standard_normal((160, 6), np.float32), (_SIDE, _SIDE))
    rings = np.sin(
        np.arange(_SIDE, dtype=np.float32)[:, None] * 0.2 + smooth_noise(rng, (_SIDE, _SIDE), 4) * 4
    )
    colour = hsv(rng.uniform(14, 38), rng.uniform(0.25, 0.8), rng.uniform(0.3, 0.85))
    return _tinted(colour, 1 + streaks * rng.uniform(0.03, 0.1) + rings * rng.uniform(0.01, 0.06))


def cloth(rng: Rng, colour: Floats) -> Pixels:
    weave = smooth_noise(rng, (_SIDE, _SIDE), int(rng.integers(90, 380))) * rng.random() ** 2 * 0.2
    return _tinted(colour, 1 + weave + smooth_noise(rng, (_SIDE, _SIDE), 5) * 0.04)


def _tweed(rng: Rng) -> Pixels:
    """Coarse, contrasty weave or stone, whose blobs are the size of numerals."""
    cells = rng.integers(20, 150, 2)
    grain = cv2.resize(rng.standard_normal(cells, np.float32), (_SIDE, _SIDE), interpolation=cv2.INTER_CUBIC)
    shade = 1 - np.maximum(grain + smooth_noise(rng, (_SIDE, _SIDE), 130) * 0.5, -0.5) * rng.uniform(0.1, 0.4)
    return _tinted(
        hsv(rng.uniform(0, 360), rng.random() ** 3, rng.uniform(0.4, 0.85)), np.maximum(shade, 0.1)
    )


def _stripes(rng: Rng) -> Pixels:
    colours = np.array([any_colour(rng) for _ in range(rng.integers(2, 6))], np.uint8)
    band = colours[np.arange(_SIDE) // rng.integers(5, 60) % len(colours)]
    striped: Pixels = np.ascontiguousarray(np.broadcast_to(band, (_SIDE, _SIDE, 3)))
    if rng.random() < 0.5:
        striped = cv2.addWeighted(striped, 0.5, cv2.transpose(striped), 0.5, 0)
    return cv2.multiply(striped, cloth(rng, np.full(3, 200)), scale=1 / 200)


def _doodles(rng: Rng) -> Pixels:
    image = cloth(rng, any_colour(rng) if rng.random() < 0.6 else np.full(3, 230))
    inks = [any_colour(rng).tolist() for _ in range(3)]
    for _ in range(rng.integers(15, 120)):
        x, y, across, down, turn = rng.integers((0, 0, 2, 2, 0), (_SIDE, _SIDE, 22, 22, 180)).tolist()
        span, weight = pick(rng, (360, 360, 200)), pick(rng, (-1, 1, 2, 4))
        cv2.ellipse(image, (x, y), (across, down), turn, 0, span, pick(rng, inks), weight, cv2.LINE_AA)
    return image


def surface(rng: Rng, art: Art) -> Pixels:
    draw = rng.random()
    if art.textures and draw < 0.55:
        texture = pick(rng, art.textures)
        return np.ascontiguousarray(texture[..., rng.permutation(3)]) if draw < 0.08 else texture
    return pick(rng, (wood, wood, _stripes, _doodles, _tweed, _plain, _plain))(rng)


def room(rng: Rng, art: Art) -> Pixels:
    """What lies about on a table, or shows behind a hand: edges, gaps and glints that resemble strokes."""
    wall = _plain(rng) if rng.random() < 0.6 else surface(rng, art)
    image = Image.fromarray(cv2.resize(wall, (_SIDE, _SIDE)))
    for _ in range(rng.integers(8, 50) if art.things else 0):
        side = round(log_uniform(rng, 40, 240))
        thing = pick(rng, art.things).resize((side, side), Image.Resampling.BILINEAR)
        left, top = (rng.integers(_SIDE, size=2) - side // 2).tolist()
        image.paste(thing, (left, top), thing)
    return cv2.GaussianBlur(np.asarray(image), (0, 0), log_uniform(rng, 0.3, 1.8))


def _plain(rng: Rng) -> Pixels:
    return cloth(rng, any_colour(rng) if rng.random() < 0.6 else hsv(40, 0.05, rng.uniform(0.6, 0.97)))


def table_top(rng: Rng, texture: Pixels, camera: Camera) -> Pixels:
    step = log_uniform(rng, 0.6, 2.4) * max(camera.size) / 512 / camera.zoom
    turn = rng.uniform(0, 2 * np.pi)
    cos, sin = np.cos(turn) * step, np.sin(turn) * step
    x, y = rng.uniform(-200, 200, 2) * step
    plane = np.array([[cos, -sin, x], [sin, cos, y], [0, 0, 0]])
    # Tiled by hand and wrapped: OpenCV's mirrored border is slow far from the image.
    wide = np.hstack([texture, texture[:, ::-1]])
    return cv2.warpPerspective(
        np.vstack([wide, wide[::-1]]), camera.homography(plane), camera.size, borderMode=cv2.BORDER_WRAP
    )


def rack_material(rng: Rng) -> Pixels:
    draw = rng.random()
    if draw < 0.25:
        return wood(rng)
    return cloth(
        rng,
        hsv(rng.uniform(190, 260), rng.uniform(0, 0.4), rng.uniform(0.04, 0.25))
        if draw < 0.8
        else any_colour(rng),
    )


def board(material: Pixels, length: float, height: float, shade: float) -> Face:
    size = (round(length * 24), max(3, round(height * 24)))
    rgb = (
        cv2.resize(material[: size[1] * 2], size)
        * np.linspace(shade * 1.15, shade * 0.85, size[1])[:, None, None]
    )
    rgb[:1] = rgb[:1] * 1.3 + 22
    return Face(with_alpha(rgb, rounded_mask(*size, 1)))


def _keyboard(rng: Rng, art: Art) -> Face:
    dark = rng.random() < 0.7
    key, ink = (rng.uniform(10, 70), rng.uniform(150, 255)) if dark else (rng.uniform(190, 250), 60)
    image = np.full((140, 340, 4), 255, np.uint8)
    image[..., :3] = rng.uniform(10, 200)
    cap, font, centres, tall = rounded_mask(28, 28, 4), art.font(rng), [], rng.uniform(6, 11)
    for row, column in np.ndindex(4, 10):
        centre = (20 + column * 32 + row * 5, 22 + row * 32)
        stamp(image, cap, centre, (28, 28), (key, key, key))
        letter = text_mask(_KEYS[(row * 10 + column) % len(_KEYS)], font)
        stamp(image, letter, centre, (tall * letter.shape[1] / len(letter), tall), (ink, ink, ink))
        centres.append(centre)
    return Face(image, (), tuple(centres[::3]))


def _paper(rng: Rng, art: Art) -> Face:
    image = np.full((260, 200, 4), 255, np.uint8)
    image[..., :3] = hsv(50, 0.05, 0.95) if rng.random() < 0.65 else any_colour(rng)
    font, tall, centres = art.font(rng), log_uniform(rng, 7, 26), []
    ink = any_colour(rng) * pick(rng, (0.2, 1))
    for y in np.arange(25, 240, tall * rng.uniform(1.5, 2.5)):
        x = 15.0
        while x < 150:
            word = text_mask(random_word(rng, _KEYS) if rng.random() < 0.3 else random_word(rng), font)
            length = tall * word.shape[1] / len(word)
            stamp(image, word, (x + length / 2, y), (length, tall), ink)
            centres.append((x + tall / 3, y))
            x += length + tall / 2
    return Face(image, (), tuple(centres[:10]))


def _stack(rng: Rng, art: Art) -> Face:
    """Spare tiles on edge in their box."""
    image = np.full((160, 220, 4), 255, np.uint8)
    image[..., :3] = any_colour(rng) * 0.5
    plastic, thick, long = (
        hsv(45, rng.uniform(0, 0.3), 0.92),
        int(rng.integers(6, 14)),
        int(rng.integers(30, 60)),
    )
    edge = rounded_mask(thick, long, 2)
    for x, y in np.ndindex(200 // thick, 150 // long):
        centre = (12 + x * thick, 8 + (y + 0.5) * long + rng.normal(0, 2))
        stamp(image, edge, centre, (thick - 1, long - 2), plastic * rng.uniform(0.8, 1))
    return Face(image)


def _thing(rng: Rng, art: Art) -> Face:
    """A coaster, a phone, a lid: some picture in some rounded shape."""
    width, height = rng.integers(90, 240, 2).tolist()
    picture = cv2.resize(surface(rng, art), (width, height), interpolation=cv2.INTER_LINEAR)
    return Face(with_alpha(picture, rounded_mask(width, height, min(width, height) * rng.uniform(0, 0.48))))


def clutter(rng: Rng, art: Art) -> Face:
    face = pick(rng, (_keyboard, _paper, _paper, _stack, _thing, _thing))(rng, art)
    if rng.random() < 0.35:  # out of focus
        return Face(cv2.GaussianBlur(face.rgba, (0, 0), rng.uniform(1, 3.5)), (), face.decoys)
    return face


def motif_back(rng: Rng, back: Face) -> Face:
    """A card's back reprinted with a grid of pips or emblems, as casino and novelty packs are."""
    image = back.rgba.copy()
    height, width = image.shape[:2]
    border = pick(rng, (0, 0, 10))
    ground = any_colour(rng) * pick(rng, (0.15, 0.15, 1))
    image[border : height - border, border : width - border, :3] = ground
    columns = int(rng.integers(3, 8))
    rows, side = round(columns * height / width), width / columns * rng.uniform(0.45, 0.8)
    motifs = [drawn_pip(pick(rng, "cdhs"), int(rng.integers(8))), makers_mark(rng)][: rng.integers(1, 3)]
    inks = [np.full(3, rng.uniform(190, 255)), any_colour(rng)][: rng.integers(1, 3)]
    centres = [((x + 0.5) * width / columns, (y + 0.5) * height / rows) for x, y in np.ndindex(columns, rows)]
    for centre in centres:
        stamp(image, pick(rng, motifs), centre, (side, side), pick(rng, inks))
    return Face(image, (), tuple(centres[::5]))


def skin_tone(rng: Rng) -> Floats:
    return hsv(rng.uniform(5, 28), rng.uniform(0.25, 0.55), rng.uniform(0.45, 0.95))


def limb(rng: Rng, skin: Floats, length: float, nail: bool = False) -> Face:
    """A finger, thumb or palm pointing up, `length` times as long as it is wide."""
    width, height = 48, round(48 * length)
    alpha = rounded_mask(width, height, 22)
    inside = cv2.distanceTransform(np.pad(alpha, 1), cv2.DIST_L2, 3)[1:-1, 1:-1]
    shade = 0.62 + 0.38 * np.sqrt(inside / 24) + smooth_noise(rng, (width, height), 7) * 0.04
    image = with_alpha(shade[..., None] * skin, alpha)
    if nail:
        stamp(image, rounded_mask(26, 32, 11), (24, 22), (26, 32), skin * 0.5 + (120, 100, 100), 0.7)
    return Face(image)
