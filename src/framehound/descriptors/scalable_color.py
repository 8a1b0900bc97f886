"""MPEG-7's ScalableColor descriptor, and GoFGoPColor, its form for a group of frames.

The offsets and bit counts are constants of ISO/IEC 15938-3. They were read in the standard's
reference software (the eXperimentation Model) and in LIRE, which agree. Rounding follows the
reference software too.
"""

from typing import get_args

import numpy as np

from framehound.descriptors.inputs import checked_picture
from framehound.kernels import kernel
from framehound.records.arrays import Counts, Integers, Pixels
from framehound.records.errors import UsageError
from framehound.records.exports import Aggregation

COEFFICIENT_COUNTS = (16, 32, 64, 128, 256)
DISCARDED_BIT_PLANES = (0, 1, 2, 3, 4, 6, 8)

_FULL_SCALE = 2047
_SATURATING_SHARE = 0.4
_VALUE, _SATURATION, _HUE = range(3)
_HAAR_AXES = (_HUE, _SATURATION, _VALUE, _HUE, _SATURATION, _VALUE, _HUE, _HUE)

# fmt: off
_OFFSETS = np.array([
    217, -71, -27, -54, -8, -14, -22, -29, -6, -13, -11, -22, -9, -14, -19, -22,
     0, -1,  0, -2,  1, -5,  0,  0,  2, -2, -2,  0,  3, -5, -1,  4,
     0,  0,  0, -1,  0,  0, -1, -2, -1, -1, -1, -3, -1, -2, -4, -5,
    -1,  0, -2, -2, -2, -3, -3,  0,  0,  0,  0,  2, -1,  0,  3,  3,
     0,  0,  0,  0,  0,  0,  0, -1, -1, -1, -2, -1, -2, -2, -2, -1,
     0,  0,  0, -1,  0,  0, -1, -1, -2, -1, -2, -1, -3, -3, -2,  0,
     0,  0,  0, -1,  0,  0, -2, -2, -2, -2, -2, -1, -3, -3, -1,  0,
     1,  0,  0, -1,  0,  0, -1,  0, -1, -1, -1,  0, -1,  0,  1, -1,
     0,  0,  0,  0,  0,  0,  0,  0,  0,  0,  0,  0,  0,  0,  0,  0,
     0,  0,  0,  1,  0,  0, -1,  1,  0,  0,  0,  0,  0,  0, -1,  0,
     0,  0,  0,  0,  0,  0,  0,  0,  0,  0,  0,  1,  0,  0,  0,  1,
     0,  0,  0,  1,  0,  0, -1,  2,  0,  0,  0,  0,  0,  0, -1,  1,
     0,  0,  0,  0,  0,  0,  0,  0,  0,  0,  0,  1,  0,  0, -1,  1,
     0,  0, -1,  1,  0, -1, -1,  2,  0,  0,  0,  0,  0, -1,  0,  1,
     1,  0, -1,  0,  0,  0,  0,  1,  0,  0, -1,  0,  0,  0,  0,  1,
     0,  0,  0,  0,  0, -1,  0,  1,  0,  0,  0,  0,  0, -1,  0, -1,
])
# One digit a coefficient, its sign bit included.
_BITS = np.array([int(digit) for digit in (
    "9989777867677777" "4536565756575667" "3335335554555555" "5355555555555565"
    "2234223444555555" "3234234554555555" "3334335554555555" "4344344443445555"
    "2233223322342233" "3234234433343344" "3233223332342344" "3235335533343345"
    "3233234432343355" "3235345533343344" "3233333432343344" "3234334433333334"
)])
# fmt: on


def hsv_histogram(rgb: Pixels) -> Counts:
    """The picture's shares of 16 hues, 4 saturations and 4 values, in 2047ths.

    The bin of a color is 64 v + 16 s + h.
    """
    counts = _count_colors(np.ascontiguousarray(checked_picture(rgb)).reshape(-1))
    shares: Counts = (_FULL_SCALE * (counts / counts.sum()) + 0.49999).astype(np.uint16)
    return shares


def scalable_color(rgb: Pixels, *, coefficients: int = 256, discard: int = 0) -> Integers:
    """A picture's first Haar `coefficients`, without their `discard` lowest bit planes.

    A shorter descriptor is the beginning of a longer one. Compare two by their L1 distance.
    """
    check_size(coefficients, discard)
    return _encode(hsv_histogram(rgb), discard)[:coefficients]


def gof_gop_color(
    histograms: Counts,
    *,
    aggregation: Aggregation = "average",
    coefficients: int = 256,
    discard: int = 0,
) -> Integers:
    """ScalableColor of a group, from its members' `hsv_histogram`s, shaped (n, 256)."""
    check_size(coefficients, discard)
    if histograms.ndim != 2 or histograms.shape[1] != 256 or not len(histograms):
        raise UsageError("expected at least one histogram, shaped (n, 256)")
    return _encode(_aggregate(histograms, aggregation), discard)[:coefficients]


def check_size(coefficients: int, discard: int) -> None:
    """Refuse a size that the standard does not have."""
    if coefficients not in COEFFICIENT_COUNTS:
        raise UsageError(f"the number of coefficients must be one of {COEFFICIENT_COUNTS}")
    if discard not in DISCARDED_BIT_PLANES:
        raise UsageError(f"the bit planes to discard must be one of {DISCARDED_BIT_PLANES}")


def _aggregate(histograms: Counts, aggregation: Aggregation) -> Counts:
    match aggregation:
        case "average":
            combined = histograms.mean(axis=0) + 0.5
        case "median":
            combined = np.median(histograms, axis=0)
        case "intersection":
            combined = histograms.min(axis=0)
        case _:
            raise UsageError(f"the aggregation must be one of {get_args(Aggregation)}")
    return np.asarray(combined).astype(np.uint16)


def _encode(histogram: Counts, discard: int) -> Integers:
    relative = np.minimum(histogram / (_SATURATING_SHARE * _FULL_SCALE), 1)
    four_bits = (15 * relative**0.4 + 0.5).astype(np.int64)
    largest = 2 ** (_BITS - 1) - 1
    values = np.clip(_haar_transform(four_bits) - _OFFSETS, -largest, largest)
    # Where only the sign bit is left, it stands for the coefficient: 1 unless negative.
    magnitudes = np.abs(values) >> discard
    coded: Integers = np.where(_BITS - discard < 2, values >= 0, np.sign(values) * magnitudes)
    return coded


def _haar_transform(bins: Integers) -> Integers:
    """Sums and differences of neighboring bins, coarse to fine."""
    cube = bins.reshape(4, 4, 16).copy()
    # The 16 coarsest coefficients stay in bin order; each finer level follows as a block.
    levels = np.zeros_like(cube)
    sums, sum_levels = cube, levels
    for step, axis in enumerate(_HAAR_AXES):
        even = (slice(None),) * axis + (slice(0, None, 2),)
        odd = (slice(None),) * axis + (slice(1, None, 2),)
        sums[even], sums[odd] = sums[odd] + sums[even], sums[odd] - sums[even]
        sum_levels[odd] = max(4 - step, 0)
        sums, sum_levels = sums[even], sum_levels[even]
    ordered: Integers = cube.take(np.argsort(levels, axis=None, kind="stable"))
    return ordered


@kernel
def _count_colors(samples: Pixels) -> Integers:
    """Binning and counting are apart, so that the first vectorizes. Its quotients floor exactly."""
    bins = np.empty(len(samples) // 3, np.uint8)
    zero, one, two, four, six = np.array([0, 1, 2, 4, 6], np.float32)
    hue_scale, saturation_scale = np.array([6 * 16, 64], np.float32)
    for i in range(len(bins)):
        red, green, blue = (
            np.float32(samples[3 * i]),
            np.float32(samples[3 * i + 1]),
            np.float32(samples[3 * i + 2]),
        )
        value = max(red, green, blue)
        chroma = value - min(red, green, blue)
        # As in the reference software, pure red closes the hue circle instead of opening it.
        reddish = green - blue + (zero if green > blue else six * chroma)
        other = blue - red + two * chroma if green == value else red - green + four * chroma
        sixths = reddish if red == value else other
        hue = np.int32(np.float32(255) * sixths / (hue_scale * max(chroma, one)))
        saturation = np.int32(np.float32(255) * chroma / (saturation_scale * max(value, one)))
        bins[i] = 64 * (np.int32(value) >> 6) + 16 * saturation + hue
    # Neighbors often share a bin, and would wait for each other's increment in a single table.
    counts = np.zeros((4, 256), np.int64)
    for i in range(len(bins)):
        counts[i & 3, bins[i]] += 1
    total: Integers = counts[0] + counts[1] + counts[2] + counts[3]
    return total
