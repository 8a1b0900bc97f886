import numpy as np

from framehound.matching.motion import Motion

SCENE = np.random.default_rng(0).uniform(0, 255, 60)


def take(seed, amount=4):
    return np.float32(SCENE + np.random.default_rng(seed).normal(0, amount, (20, 60)))


def test_a_graded_copy_moves_as_its_source():
    motion = Motion(0.7 * take(1) + 30, take(1))
    assert motion.agreement > 0.9
    assert not motion.disagrees


def test_another_take_of_the_scene_disagrees():
    assert Motion(take(1), take(2)).disagrees


def test_a_still_scene_or_a_shaking_camera_proves_nothing():
    for motion in Motion(take(1, 0.1), take(2, 0.1)), Motion(take(1, 20), take(2)):
        assert motion.agreement < 0.3
        assert not motion.disagrees
