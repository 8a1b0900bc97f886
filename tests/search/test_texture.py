import make
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays
from skimage import data, feature, filters

import framehound
from framehound.descriptors.edge_histogram import edge_histogram_distance
from framehound.descriptors.edge_separation import SEPARATIONS
from framehound.descriptors.gabor import FREQUENCIES
from framehound.descriptors.local_patterns import NOISE
from framehound.pixels.scale import shrink

LECTURE = np.array([[0, 0, 1, 1], [0, 0, 1, 1], [0, 2, 2, 2], [2, 2, 3, 3]])


def stripes(period, size=96):
    """Vertical ones."""
    wave = 128 + 100 * np.sin(2 * np.pi * (np.arange(size) + 0.3) / period)
    return np.tile(wave, (size, 1)).astype(np.uint8)


def in_color(gray):
    return np.dstack([gray] * 3)


def test_the_lectures_cooccurrence_example():
    counts = framehound.cooccurrence_matrix(LECTURE, symmetric=False, normed=False)
    assert counts.tolist() == [[2, 2, 1, 0], [0, 2, 0, 0], [0, 0, 3, 1], [0, 0, 0, 1]]
    assert framehound.cooccurrence_matrix(LECTURE) == pytest.approx((counts + counts.T) / 24)


@pytest.mark.parametrize(
    ("offset", "degrees"), [((1, 0), 0), ((1, 1), 45), ((0, 1), 90), ((-1, 1), 135)]
)
def test_cooccurrence_agrees_with_scikit_image(offset, degrees):
    levels = data.brick()[:64, :80] // 16
    theirs = feature.graycomatrix(levels, [1], [np.radians(degrees)], 16, True, True)
    ours = framehound.cooccurrence_matrix(levels, offset, count=16)
    names = "ASM", "entropy", "contrast", "homogeneity"
    assert ours == pytest.approx(theirs[..., 0, 0])
    assert framehound.cooccurrence_moments(ours) == pytest.approx(
        [feature.graycoprops(theirs, name).item() for name in names]
    )


def test_moments_in_a_mask_are_those_of_the_region():
    picture = np.hstack([data.brick()[:48, :48], data.grass()[:48, :48]])
    right = np.indices(picture.shape)[1] >= 48
    expected = framehound.texture_moments(picture[:, 48:])
    assert framehound.texture_moments(picture, right) == pytest.approx(expected)


def test_moments_are_weighed_by_their_deviations():
    rows = [[0, 0], [2, 200]]
    assert framehound.moment_distance(rows[0], rows).tolist() == pytest.approx([0, 4])


@pytest.mark.parametrize(("turns", "direction"), [(0, 0), (1, 4)])
@pytest.mark.parametrize("period", [8, 16])
def test_edge_histogram_finds_direction_and_separation(period, turns, direction):
    histogram = framehound.edge_separation_histogram(np.rot90(stripes(period), turns).copy())
    assert histogram[direction, SEPARATIONS.index(period // 2)] > 0.75


def test_gabor_agrees_with_scikit_image():
    picture = data.grass()[:64, :64]
    centered = picture - picture.mean()
    ours = framehound.gabor_moments(picture)
    for scale, orientation in (1, 0), (1, 2), (2, 5):
        parts = filters.gabor(centered, FREQUENCIES[scale], orientation * np.pi / 6, n_stds=4)
        magnitude = np.hypot(*parts)
        assert ours[scale, orientation] == pytest.approx([magnitude.mean(), magnitude.std()], 0.03)


def test_dominant_wave():
    assert framehound.dominant_wave(stripes(12.5)) == (12.5, 0)
    assert framehound.dominant_wave(stripes(6.25).T.copy()) == (6.25, 90)


def test_mpeg7_edge_histogram_tells_edges_and_their_places():
    gray = np.full((96, 96), 128, np.uint8)
    gray[:24], gray[72:] = stripes(8)[:24], stripes(8).T[72:]
    levels = framehound.edge_histogram(in_color(gray))
    expected = np.zeros((4, 4, 5))
    expected[0, :, 0] = expected[3, :, 1] = 7
    assert np.array_equal(levels.reshape(4, 4, 5), expected)
    # Eight parts differ: alone, in rows, in columns, in squares, and five times in the whole.
    change = (0.530128 - 0.010867) + (0.564319 - 0.012266)
    distances = edge_histogram_distance(levels, np.stack([levels, 0 * levels]))
    assert distances == pytest.approx([0, change * (4 + 1 + 1 + 1 + 5 / 4)], abs=1e-4)


@given(arrays(np.uint8, (6, 9), elements=st.integers(100, 130)))
def test_local_patterns_agree_with_a_plain_count(gray):
    completed, ternary = framehound.local_patterns(gray)
    ring = [(0, 0), (0, 1), (0, 2), (1, 2), (2, 2), (2, 1), (2, 0), (1, 0)]
    gaps = np.array([gray[y : y + 4, x : x + 7] - gray[1:-1, 1:-1].astype(int) for y, x in ring])
    signs = gaps >= 0
    arcs = np.where((signs != np.roll(signs, 1, 0)).sum(0) <= 2, signs.sum(0), 9)
    assert completed.reshape(10, 20).sum(1) == pytest.approx(
        np.bincount(arcs.ravel(), None, 10) / 28
    )
    assert ternary[0] == pytest.approx((gaps <= NOISE).all(0).mean() / 2)
    assert ternary[59] == pytest.approx((gaps >= -NOISE).all(0).mean() / 2)


def test_texture_signature_tells_materials_apart():
    materials = data.brick(), data.grass(), data.gravel()
    first, second = (
        np.array(
            [framehound.texture_signature(in_color(m[at : at + 200, :200])) for m in materials]
        )
        for at in (0, 300)
    )
    assert (first @ second.T).argmax(axis=1).tolist() == [0, 1, 2]


@pytest.mark.parametrize("name", ["color_signature", "texture_signature", "layout_signature"])
def test_signatures_ignore_the_size_of_a_picture(name):
    signature, photo = getattr(framehound, name), data.astronaut()
    assert signature(photo) @ signature(shrink(photo, 256, 256)) > 0.85
    assert signature(photo) @ signature(make.picture(3)) < 0.5
