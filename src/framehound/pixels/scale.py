"""Resize by averaging over areas, which does not alias and keeps a picture's mean."""

import math
from functools import lru_cache
from typing import Any

import numpy as np
from llvmlite import ir  # type: ignore[import-untyped]
from numba import float32
from numba.core import cgutils
from numba.extending import intrinsic
from numpy.typing import NDArray

from framehound.kernels import kernel
from framehound.records.arrays import Floats, Pixels
from framehound.records.errors import UsageError

Area = tuple[float, float, float, float]  # Left, top, right and bottom.

_LANES = 8  # Columns that are summed in one step.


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
    plane = np.require(picture, np.uint8, ["C", "W"])
    average_cells(plane, cells_of((0, 0, *plane.shape[::-1]), width, height, 1), means)
    return np.rint(means, out=means).astype(np.uint8)


def fitted_size(width: int, height: int, longest: int | None) -> tuple[int, int]:
    """The size of the same shape with no side over `longest`. It never enlarges."""
    if longest is None or max(width, height) <= longest:
        return width, height
    scale = longest / max(width, height)
    return max(1, round(width * scale)), max(1, round(height * scale))


# The first column and the number of columns; the top and a cell's height; each cell's first column,
# and its columns' shares of its mean as (chunks, cells, lanes); and a 0 of the type to sum in.
Cells = tuple[int, int, float, float, NDArray[np.uint64], Floats, NDArray[Any]]


@lru_cache(maxsize=128)
def cells_of(area: Area, columns: int, rows: int, sample_bytes: int) -> Cells:
    """Divide a rectangle into cells, for `average_cells`."""
    left, top, right, bottom = area
    first, cell_height = int(left), (bottom - top) / rows
    edges = np.linspace(left - first, right - first, columns + 1)[:, np.newaxis]
    starts = np.floor(edges[:-1])
    chunks = math.ceil((edges[1:] - starts).max() / _LANES)
    taps = starts + np.arange(chunks * _LANES)
    covered = (np.minimum(taps + 1, edges[1:]) - np.maximum(taps, edges[:-1])).clip(0)
    shares = covered.reshape(columns, chunks, _LANES) * (columns / (right - left) / cell_height)
    weights = shares.transpose(1, 0, 2).astype(np.float32, order="C")
    # Twice as many 16-bit sums fit into a vector, and they hold 257 bytes.
    zero = np.zeros(1, np.uint16 if sample_bytes == 1 and cell_height < 257 else np.uint32)
    span = math.ceil(right) - first
    return first, span, float(top), cell_height, starts.ravel().astype(np.uint64), weights, zero


@kernel
def average_planes(
    planes: tuple[NDArray[Any], ...], luma: Cells, chroma: Cells, out: Floats
) -> None:
    """The means of as many planes as `out` has. One call is much quicker than three."""
    average_cells(planes[0], luma, out[0])
    for plane in range(1, len(out)):
        average_cells(planes[plane], chroma, out[plane])


@kernel
def average_cells(plane: NDArray[Any], grid: Cells, out: Floats) -> None:
    """Sum a row of cells down its columns, and then across each cell."""
    left, span, top, cell_height, starts, weights, zero = grid
    chunks, cells, _ = weights.shape
    totals = np.zeros(span, zero.dtype)
    sums = np.empty(totals.size + (chunks + 1) * _LANES, np.float32)
    sums[totals.size :] = 0
    for row in range(len(out)):
        upper = top + row * cell_height
        _sum_down(plane, np.uint64(left), upper, upper + cell_height, totals, sums)
        for cell in range(cells):
            out[row, cell] = _dot(sums, starts[cell], weights, cell * _LANES)
        for chunk in range(1, chunks):
            for cell in range(cells):
                start = starts[cell] + np.uint64(chunk * _LANES)
                out[row, cell] += _dot(sums, start, weights, (chunk * cells + cell) * _LANES)


@kernel
def _sum_down(
    plane: NDArray[Any],
    left: np.uint64,
    upper: float,
    lower: float,
    totals: NDArray[Any],
    sums: Floats,
) -> None:
    """Add up the rows from `upper` to `lower`, of which the first and last may count in part."""
    last = min(math.ceil(lower), len(plane)) - 1
    first = min(int(upper), last)
    columns = np.uint64(totals.size)  # Loops over unsigned indices vectorize.
    row = first + 1
    while row + 4 <= last:
        for x in range(columns):
            pair = plane[row, left + x] + plane[row + 1, left + x]
            totals[x] += pair + plane[row + 2, left + x] + plane[row + 3, left + x]
        row += 4
    while row < last:
        for x in range(columns):
            totals[x] += plane[row, left + x]
        row += 1
    first_share = np.float32(min(first + 1.0, lower) - upper if last > first else lower - upper)
    last_share = np.float32(lower - last if last > first else 0.0)
    for x in range(columns):
        edges = first_share * plane[first, left + x] + last_share * plane[last, left + x]
        sums[x] = np.float32(totals[x]) + edges
        totals[x] = 0


@intrinsic  # type: ignore[untyped-decorator]
def _dot(typing_context: Any, first: Any, first_at: Any, second: Any, second_at: Any) -> Any:
    """The dot product of `_LANES` floats from each of two arrays, as one vector operation.

    Numba unrolls so short a loop into scalar code, which takes three times as long.
    """
    single = ir.FloatType()
    vector = ir.VectorType(single, _LANES)

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        def load(which: int) -> Any:
            array = context.make_array(signature.args[which])(context, builder, arguments[which])
            address = builder.gep(array.data, [arguments[which + 1]])
            return builder.load(builder.bitcast(address, vector.as_pointer()), align=4)

        add_lanes = cgutils.get_or_insert_function(
            builder.module,
            ir.FunctionType(single, [single, vector]),
            f"llvm.vector.reduce.fadd.v{_LANES}f32",
        )
        products = builder.fmul(load(0), load(2))
        return builder.call(add_lanes, [single(-0.0), products], fastmath=["reassoc"])

    return float32(first, first_at, second, second_at), generate
