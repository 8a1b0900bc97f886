"""One descriptor's stored values, ready to be scanned."""

from collections.abc import Iterator, Sequence
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from framehound.descriptors.descriptor import Descriptor
from framehound.kernels import kernel
from framehound.records.arrays import Floats, Integers, Mask, Pixels
from framehound.search.selection import Selection
from framehound.store.pieces import Piece

_BLOCK_ROWS = 512
# Queries are scanned as 16-bit integers, whose products a processor sums many at a time.
_QUERY_STEPS = 8192


class Column:
    """The values of `descriptor` as of one moment. It never changes, so threads can share it."""

    def __init__(self, descriptor: Descriptor, pieces: Sequence[Piece]) -> None:
        self.descriptor = descriptor
        self.pieces = pieces

    def __len__(self) -> int:
        return sum(map(len, self.pieces))

    def holds(self, selection: Selection) -> Mask:
        """Which of the selected segments have a value."""
        return self._held.take(selection.segments, mode="clip")

    def blocks(self, selection: Selection) -> Iterator[tuple[Integers, Floats]]:
        """The slots and decoded values of the selected segments, a few hundred at a time."""
        for piece in self.pieces:
            slots = selection.slots(piece.segments)
            rows = np.flatnonzero(slots >= 0)
            starts = _starts(piece) if len(rows) else None
            for first in range(0, len(rows), _BLOCK_ROWS):
                block = rows[first : first + _BLOCK_ROWS]
                data = _gathered(piece, starts, block)
                yield slots[block], self.descriptor.encoding.decode_packed(data, piece.sizes[block])

    def values(self, selection: Selection) -> Floats:
        """A row for each selected segment, of zeros where it has no value."""
        values = np.zeros((len(selection), 0), np.float32)
        for slots, block in self.blocks(selection):
            if not values.size:
                values = np.zeros((len(selection), block.shape[1]), np.float32)
            values[slots] = block
        return values

    def cosines(self, selection: Selection, queries: Floats) -> Floats:
        """For each unit vector in `queries` and each selected segment, the cosine or else NaN.

        The descriptor's encoding must be `Direction`.
        """
        found = np.full((len(queries), len(selection)), np.nan, np.float32)
        steps = np.rint(queries * _QUERY_STEPS).astype(np.int16)
        for piece in self.pieces:
            codes = piece.data.view(np.int8).reshape(len(piece), -1)
            codes.flags.writeable = False  # So that one compiled kernel serves every piece.
            _scan(codes, selection.slots(piece.segments), steps, found)
        return found

    @cached_property
    def _held(self) -> Mask:
        held = np.zeros(max([0, *(piece.segments.max() for piece in self.pieces)]) + 2, bool)
        for piece in self.pieces:
            held[piece.segments] = True
        return held


def _starts(piece: Piece) -> Integers | None:
    """Where each value begins, or None if all are equally long."""
    if piece.sizes[0] * len(piece) == piece.data.size and piece.sizes.max() == piece.sizes[0]:
        return None
    starts: Integers = piece.sizes.cumsum() - piece.sizes
    return starts


def _gathered(piece: Piece, starts: Integers | None, rows: Integers) -> Pixels:
    """The values in `rows`, which rise, end to end."""
    if starts is None:
        return piece.data.reshape(len(piece), piece.sizes[0])[rows].ravel()
    begins, ends = starts[rows], starts[rows] + piece.sizes[rows]
    if rows[-1] - rows[0] == len(rows) - 1:
        return piece.data[begins[0] : ends[-1]]
    return np.concatenate([piece.data[begin:end] for begin, end in zip(begins, ends, strict=True)])


@kernel
def _scan(
    codes: NDArray[np.int8], slots: Integers, queries: NDArray[np.int16], out: Floats
) -> None:
    for row in range(len(codes)):
        if slots[row] < 0:
            continue
        squares = np.int32(0)
        for axis in range(codes.shape[1]):
            value = np.int32(codes[row, axis])
            squares = np.int32(squares + np.int32(value * value))
        scale = np.float32(1 / _QUERY_STEPS) / np.sqrt(np.float32(squares + (squares == 0)))
        for query in range(len(queries)):
            dot = np.int32(0)
            for axis in range(codes.shape[1]):
                product = np.int32(np.int32(codes[row, axis]) * np.int32(queries[query, axis]))
                dot = np.int32(dot + product)
            out[query, slots[row]] = np.float32(dot) * scale
