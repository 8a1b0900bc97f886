"""What the plain descriptor functions make of the arrays that other libraries hand out."""

import make
import numpy as np
import pytest
from PIL import Image

import framehound
from framehound import UsageError

RGB = make.picture(1)
WITH_MASK = [
    framehound.color_histogram,
    framehound.palette,
    framehound.texture_moments,
    framehound.edge_separation_histogram,
    framehound.gabor_moments,
]
WHOLE = [
    framehound.color_signature,
    framehound.texture_signature,
    framehound.layout_signature,
    framehound.ycbcr_histogram,
    framehound.hsv_histogram,
    framehound.color_layout,
    framehound.edge_histogram,
    framehound.segment_regions,
    framehound.region_vector,
    framehound.figure_mask,
]


@pytest.mark.parametrize("describe", WITH_MASK + WHOLE)
def test_a_picture_is_bytes_and_floats_are_not_taken_for_black(describe):
    assert np.array_equal(describe(Image.fromarray(RGB)), describe(RGB))
    for wrong in (RGB / 255, RGB[..., :2], RGB[:0], "photo.jpg"):
        with pytest.raises(UsageError, match="uint8"):
            describe(wrong)


@pytest.mark.parametrize("describe", WITH_MASK)
def test_a_mask_is_whatever_is_not_zero(describe):
    mask = np.zeros(RGB.shape[:2], bool)
    describe(RGB, mask=mask)
    mask[10:50, 20:70] = True
    for white in (1, 255):
        assert np.array_equal(describe(RGB, mask=mask * np.uint8(white)), describe(RGB, mask=mask))
    with pytest.raises(UsageError, match="mask"):
        describe(RGB, mask=mask[1:])


def test_rows_may_be_a_list():
    shape, regions = framehound.shape_vector(np.tri(40, dtype=bool)), framehound.region_vector(RGB)
    assert framehound.shape_distances(shape, [shape]) == pytest.approx([0], abs=0.01)
    assert framehound.arrangement_distances(regions, [regions]) == pytest.approx([0], abs=0.01)
