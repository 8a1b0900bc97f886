"""One descriptor's stored values, ready to be scanned."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from framehound.descriptors.descriptor import Descriptor
from framehound.descriptors.encodings import Sparse
from framehound.kernels import kernel
from framehound.records.arrays import Floats, Integers, Mask, Pixels
from framehound.store.pieces import Piece

Rows = NDArray[np.int32]

# Decoded blocks should stay in the processor's cache, and a sparse row decodes to many bins.
_DENSE_BLOCK, _SPARSE_BLOCK = 2048, 256
# Queries are scanned as 16-bit integers, whose products a processor sums many at a time.
_QUERY_STEPS = 8192


class Column:
    """The values of `descriptor` as of one moment. It never changes, so threads can share it.

    Its methods take segment ids, and answer by slot: the position among those ids.
    """

    def __init__(self, descriptor: Descriptor, pieces: Sequence[Piece]) -> None:
        self.descriptor = descriptor
        self._pieces = pieces
        self._firsts = np.cumsum([0, *map(len, pieces)])
        last = max((piece.segments.max() for piece in pieces), default=0)
        # The entry after the last segment's answers for all that are newer.
        self._row_of = np.full(last + 2, -1, np.int32)
        for piece, first in zip(pieces, self._firsts, strict=False):
            self._row_of[piece.segments] = np.arange(first, first + len(piece))

    def holds(self, segments: Integers) -> Mask:
        """Which of `segments` have a value."""
        return self._row_of.take(segments, mode="clip") >= 0

    def blocks(self, segments: Integers) -> Iterator[tuple[Integers, Floats]]:
        """The slots and decoded values of `segments`, some hundreds at a time."""
        for piece, rows, slots in self._located(segments):
            starts = _starts(piece) if isinstance(self.descriptor.encoding, Sparse) else None
            count = _DENSE_BLOCK if starts is None else _SPARSE_BLOCK
            for first in range(0, len(rows), count):
                block = rows[first : first + count]
                data, sizes = _gathered(piece, starts, block), piece.sizes[block]
                values = self.descriptor.encoding.decode_packed(data, sizes)
                yield slots[first : first + count], values

    def values(self, segments: Integers) -> Floats:
        """A row for each of `segments`, of zeros where it has no value."""
        values = np.zeros((len(segments), 0), np.float32)
        for slots, block in self.blocks(segments):
            if not values.size:
                values = np.zeros((len(segments), block.shape[1]), np.float32)
            values[slots] = block
        return values

    def cosines(self, segments: Integers, queries: Floats) -> Floats:
        """For each unit vector in `queries` and each of `segments`, the cosine or else NaN.

        The descriptor's encoding must be `Direction`.
        """
        found = np.full((len(queries), len(segments)), np.nan, np.float32)
        steps = np.rint(queries * _QUERY_STEPS).astype(np.int16)
        for piece, rows, slots in self._located(segments):
            codes = piece.data.view(np.int8).reshape(len(piece), -1)
            codes.flags.writeable = False  # So that one compiled kernel serves every piece.
            _scan(codes, rows, slots, steps, found)
        return found

    def _located(self, segments: Integers) -> Iterator[tuple[Piece, Rows, Integers]]:
        """Each piece that holds some of `segments`, their rows in it, and their slots."""
        rows = self._row_of.take(segments, mode="clip")
        slots = np.arange(len(rows))
        if (rows[1:] < rows[:-1]).any():
            slots = np.argsort(rows, kind="stable")
            rows = rows[slots]
        bounds = np.searchsorted(rows, self._firsts.astype(np.int32))
        for piece, first, (start, end) in zip(
            self._pieces, self._firsts, pairwise(bounds), strict=False
        ):
            if start < end:
                yield piece, rows[start:end] - np.int32(first), slots[start:end]


def _starts(piece: Piece) -> Integers:
    starts: Integers = piece.sizes.cumsum() - piece.sizes
    return starts


def _gathered(piece: Piece, starts: Integers | None, rows: Rows) -> Pixels:
    """The values in `rows`, end to end. Without `starts`, all are equally long."""
    if starts is None:
        return piece.data.reshape(len(piece), -1).take(rows, axis=0).ravel()
    begins, ends = starts[rows], starts[rows] + piece.sizes[rows]
    if np.array_equal(begins[1:], ends[:-1]):
        return piece.data[begins[0] : ends[-1]]
    return np.concatenate([piece.data[begin:end] for begin, end in zip(begins, ends, strict=True)])


@kernel
def _scan(
    codes: NDArray[np.int8], rows: Rows, slots: Integers, queries: NDArray[np.int16], out: Floats
) -> None:
    for at in range(len(rows)):
        row = np.uint32(rows[at])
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
            out[query, slots[at]] = np.float32(dot) * scale
