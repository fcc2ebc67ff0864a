"""A living room's lamps, and what a phone's lens and sensor make of them."""

from dataclasses import dataclass

import cv2
import numpy as np

from vision.marks.crops import Floats, Pixels
from vision.training.artwork.paint import Rng, log_uniform, smooth_noise
from vision.training.scenes.exposure import as_jpeg

_FIELD = (64, 64)
_LUMA = np.array([0.3, 0.59, 0.11])


@dataclass(frozen=True)
class Lighting:
    """The defaults are even daylight and a flawless camera."""

    warmth: float = 0.0
    """What the white balance left of the lamp's colour: 0.3 is an old bulb, and below 0 is dusk."""
    tint: float = 0.0
    """Green above 0, magenta below."""
    mixed: float = 0.0
    """How much the warmth varies over the table, as between a lamp and a window."""
    spill: float = 0.0
    """The share of red that the sensor takes for green, which turns every warm ink yellower."""
    level: float = 1.0
    uneven: float = 0.0
    shadow: float = 0.0
    """The share of the light that a player's shadow takes."""
    sheen: float = 0.0
    """The share of the light that glossy faces mirror, where they mirror most."""
    saturation: float = 1.0
    gamma: float = 1.0
    noise: float = 0.0
    """In levels of 255."""
    smear: float = 0.0
    """How far, in pixels, the phone's denoising spreads colour."""
    sharpening: float = 0.0
    quality: int = 95
    seed: int = 0
    """Fixes where the light, the shadow and the sheen fall."""

    @classmethod
    def draw(cls, rng: Rng) -> "Lighting":
        u = rng.uniform

        def sometimes(chance: float, low: float, high: float) -> float:
            return u(low, high) * (rng.random() < chance)

        lamp, dim = rng.random() < 0.42, rng.random() < 0.2
        return cls(
            warmth=u(0.1, 0.4) if lamp else rng.normal(0.01, 0.06),
            tint=rng.normal(0, 0.04),
            mixed=sometimes(0.5, 0, 0.09),
            spill=sometimes(0.5, 0, 0.1) * lamp,
            level=u(0.28, 0.6) if dim else u(0.7, 1.12),
            uneven=u(0, 0.3),
            shadow=sometimes(0.35, 0.2, 0.6),
            sheen=sometimes(0.45, 0.05, 0.4),
            saturation=u(0.75, 1.3),
            gamma=float(np.exp(rng.normal(0, 0.15))),
            noise=u(2, 6.5) if dim else 7 * rng.random() ** 3,
            smear=sometimes(0.4, 0.5, 1.6),
            sharpening=sometimes(0.35, 0.3, 1.1),
            quality=round(100 - log_uniform(rng, 6, 45)),
            seed=int(rng.integers(2**32)),
        )

    def _fields(self) -> tuple[Floats, Floats]:
        """Coarse fields of the light's colour and strength, and of the share of it that is mirrored."""
        rng = np.random.default_rng(self.seed)
        light = np.exp(smooth_noise(rng, _FIELD, 3) * self.uneven)
        light *= 1 - self.shadow * np.clip(smooth_noise(rng, _FIELD, 4) * rng.uniform(1, 9) - 1, 0, 1)
        light *= self.level / np.percentile(light, 75)  # a phone exposes for the bright parts
        warmth = self.warmth + self.mixed * smooth_noise(rng, _FIELD, 2)
        colour = np.exp(warmth[..., None] * (0, -0.6, -2) + (0, self.tint, 0))
        mirrored = self.sheen * np.clip(0.4 + 0.4 * smooth_noise(rng, _FIELD, 4), 0, 1)
        return light[..., None] * colour / colour.max(2, keepdims=True), mirrored[..., None]

    def develop(self, rng: Rng, image: Pixels, blur: Floats) -> Pixels:
        """`blur` is a coarse field of the lens's blur, in pixels. `rng` draws only the noise."""
        size = image.shape[1::-1]
        light, mirrored = self._fields()
        gain, veil = (
            cv2.resize(np.clip(field, 0, 255).astype(np.uint8), size)
            for field in (light * (1 - mirrored) * 128, light * mirrored * 255)
        )
        image = _defocused(cv2.add(cv2.multiply(image, gain, scale=1 / 128), veil), blur)
        sensor = np.array([[1, 0, 0], [self.spill, 1 - self.spill, 0], [0, 0, 1]])
        image = cv2.transform(image, (np.eye(3) * self.saturation + (1 - self.saturation) * _LUMA) @ sensor)
        image = cv2.LUT(image, (np.linspace(0, 1, 256) ** self.gamma * 255).round().astype(np.uint8))
        amount = self.noise / 74  # the spread of a random byte
        image = cv2.addWeighted(
            image, 1, rng.integers(0, 256, image.shape, np.uint8), amount, -127.5 * amount
        )
        if self.smear:
            sharp = cv2.cvtColor(image, cv2.COLOR_RGB2YCrCb)
            smeared = cv2.GaussianBlur(sharp, (0, 0), self.smear)
            smeared[..., 0] = sharp[..., 0]
            image = cv2.cvtColor(smeared, cv2.COLOR_YCrCb2RGB)
        if self.sharpening:
            soft = cv2.GaussianBlur(image, (0, 0), 1.4)
            image = cv2.addWeighted(image, 1 + self.sharpening, soft, -self.sharpening, 0)
        return as_jpeg(image, self.quality)


def _defocused(image: Pixels, blur: Floats) -> Pixels:
    """Each pixel is a mix of the two nearest of a few blurred copies."""
    sigma = max(float(blur.min()), 0.3)
    result = cv2.GaussianBlur(image, (0, 0), sigma)
    while sigma < blur.max():
        wider = 1.7 * sigma + 0.4
        share = cv2.resize(
            np.clip((blur - sigma) / (wider - sigma), 0, 1).astype(np.float32), image.shape[1::-1]
        )
        result = cv2.blendLinear(result, cv2.GaussianBlur(image, (0, 0), wider), 1 - share, share)
        sigma = wider
    return result
