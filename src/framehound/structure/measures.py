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

WINDOWS = (1, 2, 4, 8, 16, 32, 56)
"""The distances, in frames, between the two ends of each window."""

_WIDTH, _HEIGHT = 32, 18
_AREA = _WIDTH * _HEIGHT
_CELLS = _AREA // 4
_LUMA, _CB, _CR, _LOW, _HIGH, _RELIEF = range(6)
_PER_FRAME, _PER_WINDOW = 3, 25
_LONGEST_ALIGNED = 8
_FLOOR = 0.2
_ZERO = float32(0)


def measure_frames(grids: Pixels, counts: Counts) -> Floats:
    """Return one row of measures for each frame.

    They are logarithms, so that a linear layer can take the ratio of any two.
    """
    frames = len(grids)
    planes = np.empty((frames, 6, _AREA), np.uint8)
    detail = np.zeros((frames, _CELLS), float32)
    own = np.empty((frames, _PER_FRAME), float32)
    windows = np.zeros((frames, len(WINDOWS), _PER_WINDOW), float32)
    _prepare(np.ascontiguousarray(grids).reshape(frames, 3, -1), planes, detail, own)
    _compare(planes, detail, own, np.ascontiguousarray(counts), np.array(WINDOWS), windows)
    measures = np.hstack([own, windows.reshape(frames, -1)])
    measures += _FLOOR
    return np.log(measures, out=measures)


@kernel
def _prepare(grids: Pixels, planes: Pixels, detail: Floats, own: Floats) -> None:
    """Fill each frame's small planes and detail map, and its brightness, contrast and detail."""
    sums = np.empty(4 * _AREA, np.uint16)
    for t in range(len(grids)):
        for plane in range(3):
            _halve(grids[t, plane], sums, planes[t, plane])
        _trace_surroundings(planes[t, _LUMA], planes[t, _LOW], planes[t, _HIGH], planes[t, _RELIEF])
        own[t, 2] = _map_detail(grids[t, _LUMA], sums, detail[t])
        total = squares = _ZERO
        for i in range(_AREA):
            value = float32(planes[t, _LUMA, i])
            total += value
            squares += value * value
        own[t, 0] = total / _AREA
        own[t, 1] = np.sqrt(max(squares / _AREA - (total / _AREA) ** 2, 0.0))


@kernel
def _halve(plane: Pixels, sums: Counts, out: Pixels) -> None:
    for i in range(2 * _AREA):
        sums[i] = plane[2 * i] + plane[2 * i + 1]
    for y in range(_HEIGHT):
        for x in range(_WIDTH):
            out[y * _WIDTH + x] = (sums[2 * y * _WIDTH + x] + sums[(2 * y + 1) * _WIDTH + x]) >> 2


@kernel
def _trace_surroundings(luma: Pixels, low: Pixels, high: Pixels, relief: Pixels) -> None:
    """Note each pixel's darkest and brightest neighbor, and how it stands out among them.

    The relief saturates, so that it changes little with the light and a logo cannot dominate it.
    """
    for i in range(_AREA):
        low[i], high[i], relief[i] = 0, 255, 128
    for i in range(_AREA - 2 * _WIDTH):
        j = i + _WIDTH
        above, left, right, below = luma[i], luma[j - 1], luma[j + 1], luma[j + _WIDTH]
        low[j] = min(luma[j], above, left, right, below)
        high[j] = max(luma[j], above, left, right, below)
    for i in range(_AREA - 2 * _WIDTH):
        j = i + _WIDTH
        around = int32(luma[i] + luma[j - 1] + luma[j + 1] + luma[j + _WIDTH])
        step = float32(4) * float32(luma[j]) - float32(around)
        relief[j] = int32(float32(128.5) + float32(127) * step / (abs(step) + float32(20)))


@kernel
def _map_detail(luma: Pixels, slopes: Counts, out: Floats) -> float:
    """Average the slope of the full-size luma over cells of 4x4 pixels, and return its mean."""
    width = 2 * _WIDTH
    for i in range(4 * _AREA - width):
        here, right, below = luma[i], luma[i + 1], luma[i + width]
        slopes[i] = max(here, right) - min(here, right) + max(here, below) - min(here, below)
    for x in range(width):
        slopes[4 * _AREA - width + x] = 0
    for y in range(_HEIGHT // 2):
        for x in range(width):
            i = 4 * y * width + x
            slopes[i] += slopes[i + width] + slopes[i + 2 * width] + slopes[i + 3 * width]
    total = 0.0
    for y in range(_HEIGHT // 2):
        for x in range(width // 4):
            i = 4 * y * width + 4 * x
            cell = float32(slopes[i] + slopes[i + 1] + slopes[i + 2] + slopes[i + 3]) / float32(16)
            out[y * (width // 4) + x] = cell
            total += cell
    return total / _CELLS


@kernel
def _compare(
    planes: Pixels, detail: Floats, own: Floats, counts: Counts, windows: Integers, out: Floats
) -> None:
    columns = np.empty(_WIDTH, np.uint16)
    for t in range(len(planes)):
        for w, window in enumerate(windows):
            a, b = max(t - (window + 1) // 2, 0), min(t + window // 2, len(planes) - 1)
            row = out[t, w]
            _compare_ends(planes[a], planes[b], own[a, 0] - own[b, 0], row)
            row[5] = (
                50 * max(row[5] - (own[a, 1] - own[b, 1]) ** 2, 0) / (own[a, 1] * own[b, 1] + 4)
            )
            row[6] = _difference(planes[a, _CB], planes[b, _CB]) / _AREA
            row[6] += _difference(planes[a, _CR], planes[b, _CR]) / _AREA
            row[7], row[8] = _compare_colors(counts[a], counts[t], counts[b])
            row[9], row[10], row[11], row[12] = _compare_detail(detail[a], detail[t], detail[b])
            if window > 1:
                _compare_middle(planes[a], planes[t], planes[b], row)
            if window <= _LONGEST_ALIGNED:
                row[19], row[20], row[21] = _align(planes[a], planes[b])
                row[22], row[23], row[24] = _find_lines(planes[a, _LUMA], planes[b, _LUMA], columns)


@kernel
def _compare_ends(a: Pixels, b: Pixels, brighter: float32, row: Floats) -> None:
    """Measure how much changed, over how much of the picture, and beyond what a nudge explains."""
    total = some = much = unexplained = variance = relief_change = relief = _ZERO
    for i in range(_AREA):
        p, q = float32(a[_LUMA, i]), float32(b[_LUMA, i])
        total += abs(p - q)
        some += min(abs(p - q), float32(4))
        much += float32(abs(p - q) > float32(24))
        variance += (p - q - brighter) * (p - q - brighter)
        unexplained += max(float32(b[_LOW, i]) - p, p - float32(b[_HIGH, i]), _ZERO)
        unexplained += max(float32(a[_LOW, i]) - q, q - float32(a[_HIGH, i]), _ZERO)
        r, s = float32(a[_RELIEF, i]) - float32(128), float32(b[_RELIEF, i]) - float32(128)
        relief_change += (r - s) * (r - s)
        relief += r * r + s * s
    row[0] = total / _AREA
    row[1] = 8 * some / _AREA
    row[2] = 50 * much / _AREA
    row[3] = 2 * unexplained / _AREA
    row[4] = 50 * relief_change / (relief + 20 * _AREA)
    row[5] = variance / _AREA


@kernel
def _compare_middle(a: Pixels, middle: Pixels, b: Pixels, row: Floats) -> None:
    """Measure how far the middle is from a blend of the ends, and from a patchwork of them."""
    outside = nearest = before = after = along = _ZERO
    relief_before = relief_after = relief_along = _ZERO
    for i in range(_AREA):
        m = float32(middle[_LUMA, i])
        p, q = m - float32(a[_LUMA, i]), float32(b[_LUMA, i]) - m
        least = min(abs(p), abs(q))
        nearest += least
        outside += least * float32(p * q < _ZERO)
        before, after, along = before + p * p, after + q * q, along + p * q
        m = float32(middle[_RELIEF, i])
        p, q = m - float32(a[_RELIEF, i]), float32(b[_RELIEF, i]) - m
        relief_before, relief_after = relief_before + p * p, relief_after + q * q
        relief_along += p * q
    row[13] = 4 * outside / _AREA
    row[14] = 4 * nearest / _AREA
    row[15] = np.sqrt(before / _AREA)
    row[16] = np.sqrt(after / _AREA)
    row[17] = 3 * max(1 - along / (np.sqrt(before * after) + _AREA / 8), 0)
    row[18] = 3 * max(1 - relief_along / (np.sqrt(relief_before * relief_after) + _AREA), 0)


@kernel
def _compare_colors(a: Counts, middle: Counts, b: Counts) -> tuple[float, float]:
    """Return the share of colors that changed, and of those in the middle that neither end has."""
    kept = known = np.uint16(0)
    for i in range(len(a)):
        kept = np.uint16(kept + min(a[i], b[i]))
        known = np.uint16(known + min(middle[i], max(a[i], b[i])))
    return 40 * max(1 - kept / (4 * _AREA), 0), 40 * max(1 - known / (4 * _AREA), 0)


@kernel
def _compare_detail(a: Floats, middle: Floats, b: Floats) -> tuple[float, float, float, float]:
    """Return how detail changed between the ends, and how it dips or peaks in the middle."""
    change = dip = peak = lowest = _ZERO
    for i in range(_CELLS):
        scale = float32(20 / _CELLS) / (a[i] + b[i] + float32(2))
        sag = (a[i] + b[i] - float32(2) * middle[i]) * scale
        change += abs(a[i] - b[i]) * scale
        dip += max(sag, _ZERO)
        peak += min(max(-sag, _ZERO), float32(20 / _CELLS))
        lowest += max(min(a[i], b[i]) - middle[i], _ZERO) * scale
    return change, dip, peak, 4 * lowest


@kernel
def _align(a: Pixels, b: Pixels) -> tuple[float, float, float]:
    """Find the best shift in three steps. Return it, and what differs then in luma and relief."""
    start = 3 * _WIDTH + 16
    inner, other = a[_LUMA, start : _AREA - start], b[_LUMA]
    best, best_x, best_y = _difference(inner, other[start:]), 0, 0
    for step in (4, 2, 1):
        center_x, center_y = best_x, best_y
        for across, down in ((step, 0), (-step, 0), (0, step // 2), (0, -(step // 2))):
            x, y = center_x + across, center_y + down
            difference = _difference(inner, other[start + y * _WIDTH + x :])
            if difference < best:
                best, best_x, best_y = difference, x, y
    shifted = b[_RELIEF, start + best_y * _WIDTH + best_x :]
    relief = _difference(a[_RELIEF, start : _AREA - start], shifted)
    return abs(best_x) + abs(best_y), best / len(inner), relief / len(inner)


@kernel
def _find_lines(a: Pixels, b: Pixels, columns: Counts) -> tuple[float, float, float]:
    """Return the change in the most changed row and column, and in the calmest upright band.

    A wipe's edge changes a line, an object changes part of the picture, and a cut all of it.
    """
    columns[:] = 0
    busiest_row = 0
    for y in range(_HEIGHT):
        row = np.uint16(0)
        for x in range(_WIDTH):
            p, q = a[y * _WIDTH + x], b[y * _WIDTH + x]
            change = np.uint16(max(p, q) - min(p, q))
            columns[x] += change
            row = np.uint16(row + change)
        busiest_row = max(busiest_row, row)
    busiest_column = 0
    for x in range(_WIDTH):
        busiest_column = max(busiest_column, columns[x])
    calmest = 255 * _AREA
    for x in range(4, _WIDTH - 4, 4):
        calmest = min(calmest, int32(columns[x] + columns[x + 1] + columns[x + 2] + columns[x + 3]))
    return busiest_row / _WIDTH, busiest_column / _HEIGHT, calmest / (4 * _HEIGHT)


@kernel
def _difference(a: Pixels, b: Pixels) -> int32:
    total = int32(0)
    for i in range(len(a)):
        total = int32(total + int32(abs(int32(int32(a[i]) - int32(b[i])))))
    return total
