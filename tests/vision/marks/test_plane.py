import numpy as np
import pytest

from vision.marks.crops import make_poses, rotations
from vision.marks.plane import Plane, fit_planes


def camera(degrees):
    """The table as seen this far off the vertical, from 30 tiles away."""
    cos, sin = np.cos(np.radians(degrees)), np.sin(np.radians(degrees))
    lens = np.array([[1500, 0, 1000], [0, 1500, 700], [0, 0, 1]])
    return Plane(np.linalg.inv(lens @ np.array([[1, 0, 0], [0, cos, 0], [0, -sin, 30]]) / 30))


def scattered(count, rng, noise=0.03):
    axes = rotations(rng.uniform(0, 7, count)) @ (np.eye(2) + rng.normal(0, noise, (count, 2, 2)))
    return make_poses(axes, rng.uniform(-10, 10, (count, 2)))


@pytest.mark.parametrize("degrees", [0, 45, 68])
def test_the_flattened_table_has_true_distances_despite_stray_marks(degrees):
    rng = np.random.default_rng(degrees)
    flat = scattered(40, rng)
    poses = camera(degrees).unflatten(flat)
    poses[:5, :, :2] *= 1.8
    table = fit_planes(poses, np.zeros(40, bool))[0]
    found, true = table.places(poses[:, :, 2]), flat[:, :, 2]
    assert np.linalg.norm(found - found[0], axis=1) == pytest.approx(
        np.linalg.norm(true - true[0], axis=1), 0.05
    )
    assert table.holds(poses).tolist() == [False] * 5 + [True] * 35


def test_a_rack_stands_in_a_plane_of_its_own():
    rng = np.random.default_rng(0)
    lying, standing = camera(65).unflatten(scattered(20, rng)), camera(5).unflatten(scattered(14, rng))
    table, rack = fit_planes(np.concatenate([lying, standing]), np.arange(34) >= 20)
    assert table.holds(lying).all() and rack.holds(standing).all()
    assert not table.holds(standing).any()


@pytest.mark.parametrize("count", [0, 1, 2])
def test_a_mark_or_two_give_a_plane_that_holds_them(count):
    poses = camera(50).unflatten(scattered(count, np.random.default_rng(1)))
    planes = fit_planes(poses, np.zeros(count, bool))
    assert [plane.holds(poses).all() for plane in planes] == [True] * bool(count)


def test_squaring_keeps_a_marks_place_and_heading():
    true = camera(60).unflatten(scattered(5, np.random.default_rng(2), noise=0))
    assert camera(60).squared(true * (1.3, 1.3, 1)) == pytest.approx(true)
