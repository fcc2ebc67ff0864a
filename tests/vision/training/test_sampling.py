import numpy as np

from vision.boxes import SPANISH
from vision.marks.crops import Pyramid, make_poses, rotations
from vision.training.data.sampling import relative, without_pictures


def test_a_crooked_crop_loses_its_picture_and_keeps_its_numeral_and_frame():
    card = np.full((400, 400, 3), 240, np.uint8)
    card[86:90, 100:] = 0
    card[130:, 130:] = (240, 0, 0)
    pose = make_poses(np.eye(2)[None] * 30, np.array([[100.0, 100.0]]))
    frame = make_poses(rotations(np.array([-0.12])) * 30, pose[:, :, 2])
    crops = Pyramid(card).cut(frame, SPANISH.reading_view)
    bare = without_pictures(np.random.default_rng(0), crops, relative(pose, frame), SPANISH.reading_view)
    assert np.ptp(crops, axis=3).max() == 240
    assert np.ptp(bare, axis=3).max() == 0
    assert np.array_equal(bare[..., 0], crops[..., 0])
