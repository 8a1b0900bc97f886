"""Histograms kept as their filled bins alone. A picture fills about an eighth of its bins."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from framehound.kernels import kernel
from framehound.records.arrays import Floats, Integers
from framehound.records.errors import UsageError

Bins = NDArray[np.uint16]

_ROWS_AT_ONCE = 2048


@dataclass(frozen=True)
class SparseRows:
    """Row i has `values[starts[i]:starts[i + 1]]` in the same stretch of `bins`, of `width`."""

    starts: Integers
    bins: Bins
    values: Floats
    width: int

    @classmethod
    def of(cls, histograms: ArrayLike) -> "SparseRows":
        """Pack an (n, bins) array, a part at a time, so that no second copy of it is made."""
        rows = _checked_rows(histograms)
        parts = [slice(row, row + _ROWS_AT_ONCE) for row in range(0, len(rows), _ROWS_AT_ONCE)]
        starts = np.zeros(len(rows) + 1, dtype=np.int64)
        for part in parts:
            _count_filled(np.ascontiguousarray(rows[part], np.float32), starts[1:][part])
        starts = starts.cumsum()
        bins, values = np.zeros(starts[-1] + 1, np.uint16), np.zeros(starts[-1] + 1, np.float32)
        for part in parts:
            _pack(np.ascontiguousarray(rows[part], np.float32), starts[part.start], bins, values)
        require_histograms(values[:-1])
        return cls(starts, bins[:-1], values[:-1], rows.shape[1])

    @classmethod
    def joined(cls, parts: Sequence["SparseRows"]) -> "SparseRows":
        """The rows of one part after another's."""
        starts = np.concatenate([[0], *(np.diff(part.starts) for part in parts)]).cumsum()
        bins = np.concatenate([part.bins for part in parts])
        return cls(starts, bins, np.concatenate([part.values for part in parts]), parts[0].width)

    def __len__(self) -> int:
        return len(self.starts) - 1

    @property
    def nbytes(self) -> int:
        return self.starts.nbytes + self.bins.nbytes + self.values.nbytes

    def dense(self, rows: Integers) -> Floats:
        """The chosen rows, exactly as they were given."""
        out = np.zeros((len(rows), self.width), dtype=np.float32)
        _unpack(self.starts, self.bins, self.values, rows, out)
        return out

    def power_sums(self) -> Floats:
        """Each row's sum of values, of their squares and of their cubes, as (3, n)."""
        sums = np.zeros((3, len(self)), dtype=np.float32)
        _sum_powers(self.starts, self.values, sums)
        return sums

    def roots_times(self, matrix: Floats) -> Floats:
        """`sqrt(rows) @ matrix`."""
        out = np.zeros((len(self), matrix.shape[1]), dtype=np.float32)
        _add_root_products(self.starts, self.bins, self.values, np.ascontiguousarray(matrix), out)
        return out


def require_histograms(values: Floats) -> None:
    """Refuse what no histogram holds. A NaN fails both comparisons."""
    if not (values.min(initial=0) >= 0 and values.max(initial=0) < np.inf):
        raise UsageError("a histogram cannot hold negative, infinite or NaN values")


def _checked_rows(histograms: ArrayLike) -> NDArray[Any]:
    expected = "histograms must be numbers in an array of shape (n, bins), with 1 to 65,536 bins"
    try:
        rows = np.asarray(histograms)
    except ValueError as error:
        raise UsageError(f"{expected}; got rows of different lengths") from error
    if rows.ndim != 2 or not 0 < rows.shape[1] <= 2**16 or rows.dtype.kind not in "biuf":
        raise UsageError(f"{expected}; got {rows.dtype} of shape {rows.shape}")
    return rows


@kernel
def _count_filled(rows: Floats, counts: Integers) -> None:
    for row in range(len(rows)):
        filled = 0
        for column in range(rows.shape[1]):
            filled += rows[row, column] != 0
        counts[row] = filled


@kernel
def _pack(rows: Floats, place: int, bins: Bins, values: Floats) -> None:
    """Writes every bin and keeps the filled ones, which beats a branch but needs a spare place."""
    for row in range(len(rows)):
        for column in range(rows.shape[1]):
            value = rows[row, column]
            bins[place], values[place] = column, value
            place += value != 0


@kernel
def _unpack(starts: Integers, bins: Bins, values: Floats, rows: Integers, out: Floats) -> None:
    for index, row in enumerate(rows):
        for place in range(starts[row], starts[row + 1]):
            out[index, bins[place]] = values[place]


@kernel
def _sum_powers(starts: Integers, values: Floats, sums: Floats) -> None:
    for row in range(len(starts) - 1):
        plain = squares = cubes = 0.0
        for value in values[starts[row] : starts[row + 1]]:
            plain += value
            squares += value * value
            cubes += value * value * value
        sums[0, row], sums[1, row], sums[2, row] = plain, squares, cubes


@kernel
def _add_root_products(
    starts: Integers, bins: Bins, values: Floats, matrix: Floats, out: Floats
) -> None:
    for row in range(len(out)):
        total = out[row]
        for place in range(starts[row], starts[row + 1]):
            root, weights = np.sqrt(values[place]), matrix[bins[place]]
            for column in range(len(total)):
                total[column] += root * weights[column]
