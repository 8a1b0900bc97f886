"""Cheap measures of how each frame differs from the frames around it.

Each frame is the middle of several windows. The two ends of a window tell how much changed, and
whether motion or light explains it. The middle tells how it changed: a dissolve's middle is a
blend of the ends with less detail than either, and a wipe's is a patchwork of them.

The transition network was trained on exactly these numbers: retrain it after any change here.
"""

import numpy as np
from numpy import float32, int32

from framehound.kernels import kernel
from framehound.records.arrays import Counts, Floats, Integers, Pixels
from framehound.structure.reduction import (
    AREA,
    BRIGHTNESS,
    CB,
    CELLS,
    CONTRAST,
    CR,
    HEIGHT,
    HIGH,
    LOW,
    LUMA,
    RELIEF,
    WIDTH,
    reduce_frames,
)

WINDOWS = (1, 2, 4, 8, 16, 32, 56)
"""The distances, in frames, between the two ends of each window."""

_PER_WINDOW = 25
_LONGEST_ALIGNED = 8
_FLOOR = 0.2
_ZERO = float32(0)


def measure_frames(grids: Pixels, counts: Counts) -> Floats:
    """Return one row of measures for each frame.

    They are logarithms, so that a linear layer can take the ratio of any two. Before that, each
    is scaled so that noise stays near `_FLOOR`.
    """
    reduced = reduce_frames(grids)
    windows = np.zeros((len(grids), len(WINDOWS), _PER_WINDOW), float32)
    _compare(*reduced, np.ascontiguousarray(counts), np.array(WINDOWS), windows)
    measures: Floats = np.hstack([reduced.overall, windows.reshape(len(grids), -1)])
    measures += _FLOOR
    np.log(measures, out=measures)
    return measures


@kernel
def _compare(
    planes: Pixels, detail: Floats, overall: Floats, counts: Counts, windows: Integers, out: Floats
) -> None:
    columns = np.empty(WIDTH, np.uint16)
    for t in range(len(planes)):
        for w, window in enumerate(windows):
            a, b = max(t - (window + 1) // 2, 0), min(t + window // 2, len(planes) - 1)
            row = out[t, w]
            _compare_ends(planes[a], planes[b], overall[a], overall[b], row[:7])
            row[7], row[8] = _compare_colors(counts[a], counts[t], counts[b])
            row[9], row[10], row[11], row[12] = _compare_detail(detail[a], detail[t], detail[b])
            if window > 1:
                _compare_middle(planes[a], planes[t], planes[b], row[13:19])
            if window <= _LONGEST_ALIGNED:
                row[19], row[20], row[21] = _align(planes[a], planes[b])
                row[22], row[23], row[24] = _find_lines(planes[a, LUMA], planes[b, LUMA], columns)


@kernel
def _compare_ends(a: Pixels, b: Pixels, overall_a: Floats, overall_b: Floats, row: Floats) -> None:
    """Measure how much changed, over how much of the picture, and beyond what a nudge explains."""
    brighter = overall_a[BRIGHTNESS] - overall_b[BRIGHTNESS]
    total = some = much = unexplained = variance = relief_change = relief = _ZERO
    for i in range(AREA):
        p, q = float32(a[LUMA, i]), float32(b[LUMA, i])
        total += abs(p - q)
        some += min(abs(p - q), float32(4))
        much += float32(abs(p - q) > float32(24))
        variance += (p - q - brighter) * (p - q - brighter)
        unexplained += max(float32(b[LOW, i]) - p, p - float32(b[HIGH, i]), _ZERO)
        unexplained += max(float32(a[LOW, i]) - q, q - float32(a[HIGH, i]), _ZERO)
        r, s = float32(a[RELIEF, i]) - float32(128), float32(b[RELIEF, i]) - float32(128)
        relief_change += (r - s) * (r - s)
        relief += r * r + s * s
    row[0] = total / AREA
    row[1] = 8 * some / AREA
    row[2] = 50 * much / AREA
    row[3] = 2 * unexplained / AREA
    row[4] = 50 * relief_change / (relief + 20 * AREA)
    contrast_a, contrast_b = overall_a[CONTRAST], overall_b[CONTRAST]
    uncorrelated = max(float(variance) / AREA - (contrast_a - contrast_b) ** 2, 0)
    row[5] = 50 * uncorrelated / (contrast_a * contrast_b + 4)
    row[6] = (_difference(a[CB], b[CB]) + _difference(a[CR], b[CR])) / AREA


@kernel
def _compare_middle(a: Pixels, middle: Pixels, b: Pixels, row: Floats) -> None:
    """Measure how far the middle is from a blend of the ends, and from a patchwork of them."""
    outside = nearest = before = after = along = _ZERO
    relief_before = relief_after = relief_along = _ZERO
    for i in range(AREA):
        m = float32(middle[LUMA, i])
        p, q = m - float32(a[LUMA, i]), float32(b[LUMA, i]) - m
        least = min(abs(p), abs(q))
        nearest += least
        outside += least * float32(p * q < _ZERO)
        before, after, along = before + p * p, after + q * q, along + p * q
        m = float32(middle[RELIEF, i])
        p, q = m - float32(a[RELIEF, i]), float32(b[RELIEF, i]) - m
        relief_before, relief_after = relief_before + p * p, relief_after + q * q
        relief_along += p * q
    row[0] = 4 * outside / AREA
    row[1] = 4 * nearest / AREA
    row[2] = np.sqrt(before / AREA)
    row[3] = np.sqrt(after / AREA)
    row[4] = 3 * max(1 - along / (np.sqrt(before * after) + AREA / 8), 0)
    row[5] = 3 * max(1 - relief_along / (np.sqrt(relief_before * relief_after) + AREA), 0)


@kernel
def _compare_colors(a: Counts, middle: Counts, b: Counts) -> tuple[float, float]:
    """Return the share of colors that changed, and of those in the middle that neither end has."""
    kept = known = np.uint16(0)
    for i in range(len(a)):
        kept = np.uint16(kept + min(a[i], b[i]))
        known = np.uint16(known + min(middle[i], max(a[i], b[i])))
    return 40 * max(1 - kept / (4 * AREA), 0), 40 * max(1 - known / (4 * AREA), 0)


@kernel
def _compare_detail(a: Floats, middle: Floats, b: Floats) -> tuple[float32, ...]:
    """Return how detail changed between the ends, and how it dips or peaks in the middle."""
    change = dip = peak = lowest = _ZERO
    for i in range(CELLS):
        scale = float32(20 / CELLS) / (a[i] + b[i] + float32(2))
        sag = (a[i] + b[i] - float32(2) * middle[i]) * scale
        change += abs(a[i] - b[i]) * scale
        dip += max(sag, _ZERO)
        peak += min(max(-sag, _ZERO), float32(20 / CELLS))
        lowest += max(min(a[i], b[i]) - middle[i], _ZERO) * scale
    return change, dip, peak, float32(4) * lowest


@kernel
def _align(a: Pixels, b: Pixels) -> tuple[float, float, float]:
    """Find the best shift in three steps. Return it, and what differs then in luma and relief."""
    start = 3 * WIDTH + 16
    inner, other = a[LUMA, start : AREA - start], b[LUMA]
    best, best_x, best_y = _difference(inner, other[start:]), 0, 0
    for step in (4, 2, 1):
        center_x, center_y = best_x, best_y
        for across, down in ((step, 0), (-step, 0), (0, step // 2), (0, -(step // 2))):
            x, y = center_x + across, center_y + down
            difference = _difference(inner, other[start + y * WIDTH + x :])
            if difference < best:
                best, best_x, best_y = difference, x, y
    shifted = b[RELIEF, start + best_y * WIDTH + best_x :]
    relief = _difference(a[RELIEF, start : AREA - start], shifted)
    return abs(best_x) + abs(best_y), best / len(inner), relief / len(inner)


@kernel
def _find_lines(a: Pixels, b: Pixels, columns: Counts) -> tuple[float, float, float]:
    """Return the change in the most changed row and column, and in the calmest upright band.

    A wipe's edge changes a line, an object changes part of the picture, and a cut all of it.
    """
    columns[:] = 0
    busiest_row = 0
    for y in range(HEIGHT):
        row = np.uint16(0)
        for x in range(WIDTH):
            p, q = a[y * WIDTH + x], b[y * WIDTH + x]
            change = np.uint16(max(p, q) - min(p, q))
            columns[x] += change
            row = np.uint16(row + change)
        busiest_row = max(busiest_row, int(row))
    busiest_column = 0
    for x in range(WIDTH):
        busiest_column = max(busiest_column, columns[x])
    calmest = 255 * AREA
    for x in range(4, WIDTH - 4, 4):
        calmest = min(calmest, int(columns[x] + columns[x + 1] + columns[x + 2] + columns[x + 3]))
    return busiest_row / WIDTH, busiest_column / HEIGHT, calmest / (4 * HEIGHT)


@kernel
def _difference(a: Pixels, b: Pixels) -> int32:
    total = int32(0)
    for i in range(len(a)):
        total = int32(total + int32(abs(int32(int32(a[i]) - int32(b[i])))))
    return total
