"""Resize by averaging over areas, which does not alias and keeps a picture's mean."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from framehound.kernels import kernel
from framehound.records.arrays import Floats, Pixels
from framehound.records.errors import UsageError

# Columns are summed this many at a time: a constant, so that the sum is one vector operation.
_LANES = 8


def shrink(picture: Pixels, width: int, height: int) -> Pixels:
    """Resize a plane, or a picture with channels last, to `width` by `height`.

    Each new pixel is the mean of the area that it covers, parts of pixels included.
    """
    if picture.ndim not in (2, 3) or picture.size == 0 or width < 1 or height < 1:
        raise UsageError(f"cannot resize an array of shape {picture.shape} to {width}x{height}")
    if picture.ndim == 3:
        channels = [shrink(channel, width, height) for channel in picture.transpose(2, 0, 1)]
        return np.stack(channels, axis=-1)
    means = np.empty((height, width), np.float32)
    plane = np.require(picture, np.uint8, "CW")
    average_area(plane, 0.0, 0.0, float(plane.shape[1]), float(plane.shape[0]), means)
    return np.rint(means, out=means).astype(np.uint8)


def fitted_size(width: int, height: int, longest: int | None) -> tuple[int, int]:
    """The size of the same shape with no side over `longest`. It never enlarges."""
    if longest is None or max(width, height) <= longest:
        return width, height
    scale = longest / max(width, height)
    return max(1, round(width * scale)), max(1, round(height * scale))


@kernel
def average_area(
    plane: NDArray[Any], left: float, top: float, right: float, bottom: float, out: Floats
) -> None:
    """Divide a rectangle of `plane` into as many cells as `out` has, and store their means."""
    rows, columns = out.shape
    first_column = int(left)
    span = min(int(np.ceil(right)), plane.shape[1]) - first_column
    cell_width, cell_height = (right - left) / columns, (bottom - top) / rows
    starts, weights = _column_weights(left - first_column, cell_width, cell_height, columns)
    whole_rows = np.zeros(span, np.int32)
    sums = np.zeros(span + (weights.shape[0] + 1) * _LANES, np.float32)
    for row in range(rows):
        upper = top + row * cell_height
        _sum_rows(plane, first_column, upper, upper + cell_height, whole_rows, sums)
        _sum_columns(sums, starts, weights, out[row])


@kernel
def _column_weights(
    left: float, cell_width: float, cell_height: float, columns: int
) -> tuple[NDArray[np.uint64], Floats]:
    """Each cell's first column, and each column's share of the cell's mean, by chunks of lanes."""
    widest = 1
    starts = np.zeros(columns, np.uint64)
    for cell in range(columns):
        start = left + cell * cell_width
        starts[cell] = int(start)
        widest = max(widest, int(np.ceil(start + cell_width - 1e-9)) - int(start))
    weights = np.zeros(((widest + _LANES - 1) // _LANES, columns, _LANES), np.float32)
    share = 1 / (cell_width * cell_height)
    for cell in range(columns):
        start = left + cell * cell_width - starts[cell]
        for tap in range(widest):
            covered = min(tap + 1.0, start + cell_width) - max(float(tap), start)
            weights[tap // _LANES, cell, tap % _LANES] = max(covered, 0.0) * share
    return starts, weights


@kernel
def _sum_rows(
    plane: NDArray[Any],
    left: int,
    upper: float,
    lower: float,
    whole_rows: NDArray[np.int32],
    sums: Floats,
) -> None:
    """Add up the rows from `upper` to `lower`, of which the first and last may count in part."""
    last = min(int(np.ceil(lower)), plane.shape[0]) - 1
    first = min(int(upper), last)
    columns, skip = np.uint64(whole_rows.size), np.uint64(left)  # Unsigned indices vectorize.
    row = first + 1
    while row + 4 <= last:
        for x in range(columns):
            pair = np.int32(plane[row, skip + x]) + np.int32(plane[row + 1, skip + x])
            other = np.int32(plane[row + 2, skip + x]) + np.int32(plane[row + 3, skip + x])
            whole_rows[x] += pair + other
        row += 4
    while row < last:
        for x in range(columns):
            whole_rows[x] += np.int32(plane[row, skip + x])
        row += 1
    first_share = np.float32(min(first + 1.0, lower) - upper)
    last_share = np.float32(lower - last if last > first else 0.0)
    for x in range(columns):
        edges = first_share * plane[first, skip + x] + last_share * plane[last, skip + x]
        sums[x] = np.float32(whole_rows[x]) + edges
        whole_rows[x] = 0


@kernel
def _sum_columns(sums: Floats, starts: NDArray[np.uint64], weights: Floats, out: Floats) -> None:
    for cell in range(out.size):
        out[cell] = 0
    for chunk in range(weights.shape[0]):
        for cell in range(out.size):
            start = starts[cell] + np.uint64(chunk * _LANES)
            total = np.float32(0)
            for lane in range(_LANES):
                total += sums[start + np.uint64(lane)] * weights[chunk, cell, lane]
            out[cell] += total
