import make
import numpy as np
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

from framehound.descriptors.keypoints import Keypoints, find_keypoints
from framehound.descriptors.miniatures import decode_miniatures, encode_miniatures
from framehound.neighbors.hamming import build_table, probes_of, sign_codes, vote


def test_a_blob_is_found_at_its_place_and_size():
    y, x = np.mgrid[:72, :128] + 0.5
    gray = 40 + 150 * np.exp(-((x - 50.3) ** 2 + (y - 30.8) ** 2) / (2 * 4**2))
    [point] = find_keypoints(gray.round().astype(np.uint8), 1).points
    assert np.allclose(point, [50.3, 30.8, 4], atol=0.35)


def test_mirroring_keypoints_equals_the_keypoints_of_the_mirror():
    gray = make.picture(1, (129, 73))[..., 1]
    expected, found = find_keypoints(gray, 200).mirrored(), find_keypoints(gray[:, ::-1], 20)
    nearest = np.abs(found.points[:, None] - expected.points).sum(axis=2).argmin(axis=1)
    assert np.allclose(found.points, expected.points[nearest], atol=0.01)
    assert np.mean((found.spectra > 0) == (expected.spectra[nearest] > 0)) > 0.99


def test_keypoints_come_back_from_their_bytes():
    keypoints = find_keypoints(make.picture(2, (128, 72))[..., 0], 40)
    restored = Keypoints.from_bytes(keypoints.to_bytes(), 128, 72)
    assert np.allclose(restored.points, keypoints.points, atol=0.3)
    assert np.array_equal(sign_codes(restored.spectra), sign_codes(keypoints.spectra))


@given(arrays(np.uint8, st.tuples(st.integers(1, 5), st.just(9), st.just(16))))
def test_miniatures_are_stored_without_loss(miniatures):
    assert np.array_equal(decode_miniatures(encode_miniatures(miniatures)), miniatures)


@given(st.integers(0, 2**32 - 1))
def test_noisy_codes_vote_for_their_owner(seed):
    random = np.random.default_rng(seed)
    values = random.standard_normal((500, 10, 64), np.float32)
    table = build_table(sign_codes(values).ravel(), np.arange(500, dtype=np.uint32).repeat(10))
    owner = random.integers(500)
    probes = probes_of(values[owner] + 0.3 * random.standard_normal((10, 64), np.float32))
    assert vote(table, probes, np.ones(500, np.bool_)).argmax() == owner
    assert vote(table, probes, np.arange(500) != owner)[owner] == 0
