"""Find the black bars of a letterboxed or pillarboxed picture.

A bar is flat, nearly black, faced by another on the opposite side, and ends at a clear edge. A
night scene or a title on black has no such edge, and so is left whole.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from framehound.kernels import kernel
from framehound.pixels.color import rgb_to_ycbcr
from framehound.records.arrays import Pixels

# In gray levels from 0 to 255.
_LIGHTEST_BAR = 24  # Analog transfers have lifted blacks.
_NOISE = 5  # How far a line's mean may lie above the outermost line's.
_RINGING = 56  # How far one pixel may.
_LIT = 8  # How far above the bar a pixel of the picture lies.

_LIT_SHARE = 0.3  # Of the first line inside a bar.
_THINNEST, _THICKEST = 0.012, 0.42  # As shares of the picture.
_SAMPLES = 32  # Pixels looked at in each line.


class Box(NamedTuple):
    """A rectangle in pixels. The right and bottom edges are exclusive."""

    left: int
    top: int
    right: int
    bottom: int


def content_box(picture: Pixels) -> Box:
    """The part of a luma plane or an RGB picture that lies inside its black bars."""
    luma = (
        rgb_to_ycbcr(picture)[0] if picture.ndim == 3 else np.require(picture, np.uint8, ["C", "W"])
    )
    return Box(*find_content(luma, luma.shape[1], 0.0, 1.0))


@kernel
def find_content(
    luma: NDArray[Any], width: int, black: float, level: float
) -> tuple[int, int, int, int]:
    """`content_box` for the first `width` columns of a plane in which one gray level is `level`."""
    height = luma.shape[0]
    top, bottom = _bar_pair(luma[:, :width], black, level)
    left, right = _bar_pair(luma[top : height - bottom, :width].T, black, level)
    return left, top, width - right, height - bottom


@kernel
def _bar_pair(lines: NDArray[Any], black: float, level: float) -> tuple[int, int]:
    """How many of the first and of the last lines are bars."""
    count = len(lines)
    floor = max(_measure(lines, 0, 0.0)[0], _measure(lines, count - 1, 0.0)[0])
    if floor > black + _LIGHTEST_BAR * level or min(lines.shape) < 16:
        return 0, 0
    first, first_ends = _bar(lines, floor, level)
    last, last_ends = _bar(lines[::-1], floor, level)
    if min(first, last) < _THINNEST * count:
        return 0, 0
    if first_ends and last_ends:
        return first, last
    # Where subtitles or a dark picture hide one edge, it mirrors the other.
    if first_ends and not _is_lit(lines, count - first + first // 8, floor, level):
        return first, first
    if last_ends and not _is_lit(lines, last - 1 - last // 8, floor, level):
        return last, last
    return 0, 0


@kernel
def _bar(lines: NDArray[Any], floor: float, level: float) -> tuple[int, bool]:
    """How many lines at the start are black, and whether a clear edge follows them."""
    limit = int(_THICKEST * len(lines))
    depth, leap = 0, max(1, len(lines) // 48)
    while depth < limit:
        mean, peak, _ = _measure(lines, depth + leap - 1, 0.0)
        if mean <= floor + _NOISE * level and peak <= floor + _RINGING * level:
            depth += leap
        elif leap > 1:
            leap = 1
        else:
            return _edge_from(lines, depth, floor, level)
    return depth, False


@kernel
def _edge_from(lines: NDArray[Any], depth: int, floor: float, level: float) -> tuple[int, bool]:
    """Scaling and compression smear an edge into the bar. It lies where the light is half up."""
    inside = min(depth + 3 + len(lines) // 180, len(lines) - 1)
    half = (floor + _measure(lines, inside, 0.0)[0]) / 2
    while depth < inside and _measure(lines, depth, 0.0)[0] < half:
        depth += 1
    return depth, _is_lit(lines, inside, floor, level)


@kernel
def _is_lit(lines: NDArray[Any], line: int, floor: float, level: float) -> bool:
    return _measure(lines, line, floor + _LIT * level)[2] >= _LIT_SHARE


@kernel
def _measure(lines: NDArray[Any], line: int, threshold: float) -> tuple[float, float, float]:
    """A line's mean, its peak and its share above `threshold`, from evenly spread samples."""
    total, peak, above = 0, 0, 0
    for sample in range(_SAMPLES):
        value = int(lines[line, (2 * sample + 1) * lines.shape[1] // (2 * _SAMPLES)])
        total += value
        peak = max(peak, value)
        above += value > threshold
    return total / _SAMPLES, float(peak), above / _SAMPLES
