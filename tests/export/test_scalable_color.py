import colorsys
from itertools import product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from framehound.descriptors.scalable_color import (
    COEFFICIENT_COUNTS,
    DISCARDED_BIT_PLANES,
    gof_gop_color,
    hsv_histogram,
    scalable_color,
)
from framehound.records.errors import UsageError

channels = st.integers(0, 255)


def flat(*color):
    return np.full((4, 4, 3), color, np.uint8)


def ramps():
    rows, columns = np.mgrid[:48, :64]
    return np.dstack([4 * columns, 5 * rows, (3 * rows + 2 * columns) % 256]).astype(np.uint8)


# What LIRE's ScalableColorImpl gives for `ramps()` at 256 coefficients, by discarded bit planes.
LIRE = {
    0: """
        9 145 89 110 7 19 5 23 8 29 21 46 12 23 -8 12 -1 14 -3 -4 -1 23 0 16 -2 21 -1 -12 0 31 1
        22 -1 0 0 4 2 1 5 4 1 1 1 9 1 2 4 9 1 0 2 1 3 3 5 0 0 3 0 -2 1 0 -3 -1 -1 0 0 1 -1 -1 -3 4
        1 1 2 1 2 2 2 1 0 0 0 3 -1 -3 -4 6 2 1 2 -1 3 3 2 0 0 0 0 3 -3 -3 -3 8 2 2 2 -1 3 3 1 0 -1
        0 0 4 -3 -6 -4 6 1 3 1 -2 1 0 -1 1 -1 0 0 2 0 1 0 0 0 0 0 3 0 0 1 -3 0 0 0 2 0 0 1 -4 0 0
        0 -3 0 0 1 -3 0 0 0 3 0 0 1 0 0 0 0 4 0 0 2 -6 0 0 0 2 0 0 1 -7 0 0 0 -5 0 0 1 -6 0 0 0 3
        -1 0 0 0 0 0 0 5 0 0 4 -7 0 0 1 3 0 1 1 -8 0 0 0 -6 0 1 0 -7 -1 0 1 3 0 0 1 -1 0 0 1 6 0 0
        4 -7 0 0 0 4 0 1 0 -7 0 -3 0 -3 0 1 0 -6
    """,
    3: """
        1 18 11 13 0 2 0 2 1 3 2 5 1 2 -1 1 0 1 0 0 0 2 0 2 0 2 0 -1 0 3 0 2 0 1 1 0 1 1 0 0 0 1 0
        1 0 0 0 1 0 1 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 1 1 1 0 0 0 1 1 1 0 0 0 0 0 0 1 1 1 1 0 0 0 0
        0 1 0 0 0 0 0 0 1 1 1 1 0 0 0 1 0 1 0 0 0 0 0 0 0 1 1 1 0 0 0 1 1 1 1 0 0 0 0 0 0 1 1 1 1
        1 1 1 1 1 1 1 1 1 1 0 1 1 1 1 1 1 1 0 1 1 1 0 1 1 1 0 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 0 1 1
        1 0 1 1 0 0 1 1 1 0 1 1 1 0 1 1 1 1 0 1 1 1 1 1 1 1 1 1 0 0 1 1 1 0 1 1 0 -1 1 1 1 0 1 1 1
        0 0 1 1 1 1 1 1 0 1 1 1 1 1 1 1 0 1 1 1 1 1 1 1 0 1 0 1 0 1 1 1 0
    """,
}


@pytest.mark.parametrize("discard", LIRE)
def test_equals_an_independent_implementation(discard):
    expected = [int(value) for value in LIRE[discard].split()]
    assert scalable_color(ramps(), discard=discard).tolist() == expected


@given(channels, channels, channels)
def test_a_color_falls_into_its_hsv_bin(red, green, blue):
    hue, saturation, value = colorsys.rgb_to_hsv(red / 255, green / 255, blue / 255)
    [index] = np.flatnonzero(hsv_histogram(flat(red, green, blue)))
    v, s, h = np.unravel_index(index, (4, 4, 16))
    assert abs(4 * value - (v + 0.5)) < 0.52
    assert abs(4 * saturation - (s + 0.5)) < 0.52
    assert abs((16 * hue - (h + 0.5) + 8) % 16 - 8) < 0.57


@pytest.mark.parametrize(
    ("count", "discard"), list(product(COEFFICIENT_COUNTS, DISCARDED_BIT_PLANES))
)
def test_a_short_descriptor_begins_the_full_one(count, discard):
    short = scalable_color(ramps(), coefficients=count, discard=discard)
    assert short.tolist() == scalable_color(ramps(), discard=discard)[:count].tolist()


@pytest.mark.parametrize("count", COEFFICIENT_COUNTS)
def test_red_and_blue_differ_at_every_size(count):
    red, blue = (scalable_color(flat(*c), coefficients=count) for c in [(255, 0, 0), (0, 0, 255)])
    assert np.abs(red - blue).sum() > 0


def test_groups_are_combined_before_the_transform():
    red, blue = flat(255, 20, 0), flat(0, 0, 255)
    group = np.stack([hsv_histogram(picture) for picture in (red, red, red, blue)])
    side_by_side = np.hstack([red, red, red, blue])
    nothing = gof_gop_color(np.zeros((1, 256), np.uint16))

    assert np.array_equal(gof_gop_color(group), scalable_color(side_by_side))
    assert np.array_equal(gof_gop_color(group, aggregation="median"), scalable_color(red))
    assert np.array_equal(gof_gop_color(group, aggregation="intersection"), nothing)


@pytest.mark.parametrize("size", [{"coefficients": 48}, {"discard": 5}])
def test_sizes_outside_the_standard_are_refused(size):
    with pytest.raises(UsageError, match="must be one of"):
        scalable_color(ramps(), **size)
