"""Reduce each frame to the small arrays that `measures` compares."""

from typing import NamedTuple

import numpy as np
from numpy import float32, int32

from framehound.kernels import kernel
from framehound.records.arrays import Counts, Floats, Pixels

WIDTH, HEIGHT = 32, 18
AREA = WIDTH * HEIGHT
CELLS = AREA // 4
LUMA, CB, CR, LOW, HIGH, RELIEF = range(6)
BRIGHTNESS, CONTRAST, DETAIL = range(3)


class Reduced(NamedTuple):
    """One row for each frame."""

    planes: Pixels
    """Six flat planes of `AREA` pixels, from `LUMA` to `RELIEF`."""
    detail: Floats
    """How much fine detail each of `CELLS` cells holds."""
    overall: Floats
    """The whole frame's `BRIGHTNESS`, `CONTRAST` and `DETAIL`."""


def reduce_frames(grids: Pixels) -> Reduced:
    frames = len(grids)
    reduced = Reduced(
        planes=np.empty((frames, 6, AREA), np.uint8),
        detail=np.empty((frames, CELLS), float32),
        overall=np.empty((frames, 3), float32),
    )
    _reduce(np.ascontiguousarray(grids).reshape(frames, 3, -1), *reduced)
    return reduced


@kernel
def _reduce(grids: Pixels, planes: Pixels, detail: Floats, overall: Floats) -> None:
    sums = np.empty(4 * AREA, np.uint16)
    for t in range(len(grids)):
        for plane in range(3):
            _halve(grids[t, plane], sums, planes[t, plane])
        _trace_surroundings(planes[t, LUMA], planes[t, LOW], planes[t, HIGH], planes[t, RELIEF])
        overall[t, DETAIL] = _map_detail(grids[t, LUMA], sums, detail[t])
        total = squares = float32(0)
        for i in range(AREA):
            value = float32(planes[t, LUMA, i])
            total += value
            squares += value * value
        mean = float(total) / AREA
        overall[t, BRIGHTNESS] = mean
        overall[t, CONTRAST] = np.sqrt(max(float(squares) / AREA - mean**2, 0.0))


@kernel
def _halve(plane: Pixels, sums: Counts, out: Pixels) -> None:
    for i in range(2 * AREA):
        sums[i] = plane[2 * i] + plane[2 * i + 1]
    for y in range(HEIGHT):
        for x in range(WIDTH):
            out[y * WIDTH + x] = (sums[2 * y * WIDTH + x] + sums[(2 * y + 1) * WIDTH + x]) >> 2


@kernel
def _trace_surroundings(luma: Pixels, low: Pixels, high: Pixels, relief: Pixels) -> None:
    """Note each pixel's darkest and brightest neighbor, and how it stands out among them.

    The relief saturates, so that it changes little with the light and a logo cannot dominate it.
    """
    for i in range(AREA):
        low[i], high[i], relief[i] = 0, 255, 128
    for i in range(AREA - 2 * WIDTH):
        j = i + WIDTH
        above, left, right, below = luma[i], luma[j - 1], luma[j + 1], luma[j + WIDTH]
        low[j] = min(luma[j], above, left, right, below)
        high[j] = max(luma[j], above, left, right, below)
    for i in range(AREA - 2 * WIDTH):
        j = i + WIDTH
        around = int32(luma[i] + luma[j - 1] + luma[j + 1] + luma[j + WIDTH])
        step = float32(4) * float32(luma[j]) - float32(around)
        relief[j] = int32(float32(128.5) + float32(127) * step / (abs(step) + float32(20)))


@kernel
def _map_detail(luma: Pixels, slopes: Counts, out: Floats) -> float:
    """Average the slope of the full-size luma over cells of 4x4 pixels, and return its mean."""
    width = 2 * WIDTH
    for i in range(4 * AREA - width):
        here, right, below = luma[i], luma[i + 1], luma[i + width]
        slopes[i] = max(here, right) - min(here, right) + max(here, below) - min(here, below)
    for x in range(width):
        slopes[4 * AREA - width + x] = 0
    for y in range(HEIGHT // 2):
        for x in range(width):
            i = 4 * y * width + x
            slopes[i] += slopes[i + width] + slopes[i + 2 * width] + slopes[i + 3 * width]
    total = 0.0
    for y in range(HEIGHT // 2):
        for x in range(width // 4):
            i = 4 * y * width + 4 * x
            cell = float32(slopes[i] + slopes[i + 1] + slopes[i + 2] + slopes[i + 3]) / float32(16)
            out[y * (width // 4) + x] = cell
            total += float(cell)
    return total / CELLS
