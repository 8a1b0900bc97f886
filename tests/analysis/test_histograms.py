import make
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays
from PIL import Image, ImageOps
from scipy.spatial.distance import cdist
from scipy.stats import trim_mean

import framehound
from framehound.descriptors.histogram import CHROMA_EDGES, frame_counts, shares
from framehound.media.video import StretchReader

groups = arrays(np.uint16, st.tuples(st.integers(1, 12), st.just(6)), elements=st.integers(0, 50))


def l1(first, second):
    return float(np.abs(first - second).sum())


def test_histogram_matches_numpy_on_pillows_ycbcr():
    rgb = make.picture(1, (64, 36))
    pixels = np.asarray(Image.fromarray(rgb).convert("YCbCr"), float).reshape(-1, 3)
    chroma = [0, *CHROMA_EDGES, 256]
    expected, _ = np.histogramdd(pixels, [np.arange(0, 257, 32), chroma, chroma])
    # Pillow rounds down where the standard rounds to the nearest, which moves a few pixels.
    assert l1(framehound.ycbcr_histogram(rgb), expected.ravel() / len(pixels)) < 0.3


def test_size_and_black_bars_hardly_change_a_histogram():
    image = Image.fromarray(make.picture(2, (640, 360)))
    histogram = framehound.ycbcr_histogram(np.asarray(image))
    assert histogram.sum() == pytest.approx(1)
    for twin in image.resize((200, 112)), ImageOps.pad(image, (640, 480), color="black"):
        assert l1(framehound.ycbcr_histogram(np.asarray(twin)), histogram) < 0.12


def test_a_video_frame_has_the_histogram_of_its_photo(tmp_path):
    rgb = make.picture(3, (320, 180))
    [frame] = StretchReader(make.write_video(tmp_path / "a.mp4", [rgb], options={"crf": "8"}))
    assert l1(shares(frame_counts(frame)), framehound.ycbcr_histogram(rgb)) < 0.15


@given(groups, st.sampled_from([0, 0.1, 0.25, 0.4]))
def test_group_histograms_match_scipy(rows, alpha):
    assert np.allclose(framehound.average_histogram(rows), rows.mean(axis=0))
    assert np.allclose(framehound.median_histogram(rows), np.median(rows, axis=0))
    assert np.allclose(framehound.trimmed_histogram(rows, alpha=alpha), trim_mean(rows, alpha))


@given(groups)
def test_key_frame_has_the_least_error_against_all_others(rows):
    errors = cdist(rows, rows, "cityblock").sum(axis=1)
    assert errors[framehound.optimal_key_frame(rows)] == errors.min()


@given(groups)
def test_a_group_never_rejects_its_own_member(rows):
    intersection = framehound.intersection_histogram(rows)
    for row in rows:
        [coefficient] = framehound.match_coefficients(row, [intersection])
        assert coefficient == row.sum() - intersection.sum()


def test_an_empty_group_is_refused():
    with pytest.raises(framehound.UsageError, match="rows of a 2-D array"):
        framehound.average_histogram([])
