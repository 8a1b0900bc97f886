import colorsys
from pathlib import Path

import cv2
import make
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays
from scipy import fft
from skimage import color

from framehound import UsageError, color_histogram, color_layout, palette
from framehound.descriptors import color_spaces as spaces
from framehound.descriptors.color_names import color_difference, color_likeness
from framehound.descriptors.encodings import Direction, Sparse
from framehound.descriptors.histogram import BINS, SAMPLES, shares
from framehound.descriptors.table import DESCRIPTORS, describe_picture, rows_named

NOISE = np.random.default_rng(0).integers(0, 256, (24, 32, 3), np.uint8)


def lab_of(code):
    return spaces.to_lab(np.frombuffer(bytes.fromhex(code), np.uint8))


@pytest.mark.parametrize(
    ("ours", "theirs", "tolerance"),
    [
        (spaces.to_hsv, color.rgb2hsv, 1e-5),
        (spaces.to_xyz, color.rgb2xyz, 1e-5),
        (spaces.to_lab, color.rgb2lab, 0.02),
        (spaces.to_yiq, color.rgb2yiq, 1e-3),
        (spaces.to_ycbcr, color.rgb2ypbpr, 1e-5),
        (spaces.to_cmy, lambda rgb: 1 - rgb / 255, 1e-6),
        (spaces.to_intensity, lambda rgb: color.rgb2yiq(rgb)[..., :1], 1e-5),
        (
            spaces.to_hls,
            lambda rgb: np.apply_along_axis(lambda p: colorsys.rgb_to_hls(*p), 2, rgb / 255),
            1e-4,
        ),
    ],
)
def test_color_spaces_agree_with_other_implementations(ours, theirs, tolerance):
    assert ours(NOISE) == pytest.approx(theirs(NOISE), abs=tolerance)


def test_chromaticity_of_the_primaries_and_of_black():
    pixels = np.array([[255, 0, 0], [0, 0, 255], [0, 0, 0]], np.uint8)
    expected = np.array([[0.64, 0.33], [0.15, 0.06], [0.3127, 0.329]])
    assert spaces.to_chromaticity(pixels) == pytest.approx(expected, abs=1e-3)


def test_histogram_agrees_with_opencv_also_in_a_mask():
    mask = NOISE[..., 0] > NOISE[..., 1]
    theirs = cv2.calcHist([NOISE], [0, 1, 2], mask.view(np.uint8), [8, 4, 2], [0, 256] * 3).ravel()
    assert color_histogram(NOISE, "rgb", (8, 4, 2), mask) == pytest.approx(theirs / theirs.sum())


@given(arrays(np.uint8, (5, 7, 3)), st.sampled_from(list(spaces.COLOR_SPACES)))
def test_histograms_sum_to_one_and_ignore_rotation(rgb, space):
    histogram = color_histogram(rgb, space)
    assert histogram.sum() == pytest.approx(1)
    assert np.array_equal(histogram, color_histogram(np.rot90(rgb, 2), space))


@pytest.mark.parametrize("name", ["hsv:4x4", "hsv:0x2x2", "hsv:ax2x2", "rgb:16x16x16", "paint"])
def test_wrong_bins_are_refused(name):
    with pytest.raises(UsageError):
        rows_named(name)


def test_color_difference_is_near_cie94():
    first = spaces.to_lab(NOISE // 2 + 60)
    second = spaces.to_lab(NOISE // 2 + np.uint8([64, 57, 60]))
    assert color_difference(first, second) == pytest.approx(
        color.deltaE_ciede94(first, second), rel=0.1
    )


@pytest.mark.parametrize(
    ("text", "yes", "no"),
    [
        ("blue", "6fa8dc", "3c9a40"),
        ("Dark Green", "1d4a22", "9be08a"),
        ("light grey", "bbbbbb", "505050"),
        ("orange", "ee8822", "d01818"),
        ("sky blue", "85ccea", "102070"),
        ("#1040a0", "1444a4", "a01010"),
    ],
)
def test_color_names(text, yes, no):
    assert color_likeness(text, lab_of(yes)) > 0.8 > 0.2 > color_likeness(text, lab_of(no))


def test_palette_has_the_colors_in_their_shares():
    rgb = np.zeros((100, 100, 3), np.uint8)
    rgb[:, :60], rgb[:, 60:95], rgb[:, 95:] = (16, 64, 160), (255, 128, 0), (0, 200, 0)
    found = palette(rgb)
    assert [swatch.color for swatch in found] == ["#1040a0", "#ff8000", "#00c800"]
    assert [swatch.share for swatch in found] == pytest.approx([0.6, 0.35, 0.05], abs=0.02)


def test_color_layout_follows_the_dct_of_the_luma():
    gray = np.add.outer(np.arange(8) * 2, np.arange(8) * -4) + 140
    dct = fft.dctn(np.floor(16 + gray * 219 / 256), norm="ortho")
    values = color_layout(np.repeat(gray, 3).reshape(8, 8, 3).astype(np.uint8))
    low = np.trunc(np.rint(dct[[0, 1, 2, 1, 0], [1, 0, 0, 1, 2]]) / 2)
    assert values[0] == (dct[0, 0] // 8 - 64) // 2
    assert values[1:6].tolist() == ((low + 132) // 8).tolist()
    assert values[6:].tolist() == pytest.approx([32, 16, 16, 32, 16, 16], abs=1)


@given(st.dictionaries(st.integers(0, BINS - 1), st.integers(1, SAMPLES), max_size=30))
def test_counts_come_back_exactly_from_the_sparse_encoding(filled):
    counts = np.zeros(BINS, np.uint16)
    counts[list(filled)] = list(filled.values())
    value = Sparse(BINS).encode(shares(counts))
    assert np.array_equal(Sparse(BINS).decode([b"", value, value])[2], shares(counts))


def test_a_direction_survives_its_encoding():
    vector = np.random.default_rng(1).normal(size=96).astype(np.float32)
    [decoded] = Direction().decode([Direction().encode(vector)])
    assert decoded @ vector / np.linalg.norm(vector) > 0.9999


@pytest.mark.parametrize("row", DESCRIPTORS.values(), ids=DESCRIPTORS)
def test_every_descriptor_takes_odd_pictures(row):
    pictures = [np.zeros(shape, np.uint8) for shape in ((1, 1, 3), (1, 200, 3))] + [NOISE]
    values = row.encoding.decode([row.encoding.encode(row.describe(rgb)) for rgb in pictures])
    assert len(values) == 3 and np.isfinite(values).all()


def test_the_default_descriptors_are_small():
    assert sum(len(each.value) for each in describe_picture(make.picture(1))) <= 600


def test_the_docs_name_every_descriptor():
    docs = "".join(
        page.read_text("utf-8") for page in (Path(__file__).parents[2] / "docs").glob("*.md")
    )
    assert [name for name in DESCRIPTORS if f"`{name}`" not in docs] == []
