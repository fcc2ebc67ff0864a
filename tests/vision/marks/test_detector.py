import numpy as np

from vision.marks import detector
from vision.marks.networks import network
from vision.photo import load_photo
from vision.shipped import MODELS, SAMPLE_IMAGES


def test_a_picture_that_is_searched_in_strips_shows_the_same_spots(monkeypatch):
    pixels = load_photo(SAMPLE_IMAGES / "valid-table.jpg").pixels[::3, ::3]

    def strong_spots():
        spots = detector.spots_in(network(MODELS, "detector"), pixels)
        return spots[spots[:, 3] > 0.5]

    whole = strong_spots()
    monkeypatch.setattr(detector, "_STRIP_PIXELS", 1)
    apart = np.linalg.norm(whole[:, None, :2] - strong_spots()[:, :2], axis=2)
    assert len(whole) > 20 and max(apart.min(0).max(), apart.min(1).max()) < 2
