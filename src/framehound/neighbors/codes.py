"""One-byte upper bounds of histograms, in blocks of similar rows, and floors summed from them.

A value is rounded up to one of 256 levels. Given each level's cost in each of the query's bins,
where a higher level never costs more, a row's codes give a floor under its cost, and a block's
highest codes give a floor under all of its rows.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from framehound.kernels import kernel
from framehound.neighbors.ordering import similar_order, sketch
from framehound.neighbors.sparse import Bins, SparseRows
from framehound.records.arrays import Floats, Integers

Codes = NDArray[np.uint8]
Slots = NDArray[np.uint32]

BLOCK = 64  # One bin of one block is one cache line.


class Costs(NamedTuple):
    """`table[i, code]` is the cost of a level in bin `bins[i]`. The weightiest bins come first."""

    bins: Integers
    table: Floats


class CodedBlocks:
    """`members[block]` are a block's rows; the last block is filled up with -1."""

    def __init__(self, rows: SparseRows) -> None:
        order = similar_order(sketch(rows), BLOCK)
        self.members = np.pad(order, (0, -len(order) % BLOCK), constant_values=-1)
        self.members = self.members.reshape(-1, BLOCK)
        highest = np.zeros(rows.width, dtype=np.float32)
        _raise_to(rows.bins, rows.values, highest)
        # Square spacing gives most levels to small values, which most bins have. The margin keeps
        # rounding errors from putting a level below a value that it stands for.
        steps = np.divide(np.sqrt(highest), 254, dtype=np.float32)
        self.levels: Floats = np.square(steps[:, None] * np.arange(256, dtype=np.float32) * 1.00001)
        self._peaks, self._slots, self._lines = _encode(rows, self.members, steps)

    @property
    def nbytes(self) -> int:
        parts = self.members, self.levels, self._peaks, self._slots, self._lines
        return sum(part.nbytes for part in parts)

    def block_floors(self, costs: Costs) -> Floats:
        """The least that a row of each block can cost."""
        floors = np.zeros(len(self.members), dtype=np.float32)
        _add_costs(self._peaks, costs.bins, costs.table, floors)
        return floors

    def raise_floors(self, costs: Costs, blocks: Integers, floors: Floats, limit: float) -> None:
        """Turn `floors`, which start from their block's, into each row's own.

        A block is left as it stands once all of its rows are over `limit`.
        """
        _refine(self._peaks, self._slots, self._lines, *costs, blocks, floors, limit)


def _encode(rows: SparseRows, members: Integers, steps: Floats) -> tuple[Codes, Slots, Codes]:
    """`lines[slots[bin, block]]` holds the codes whose highest is `peaks[bin, block]`.

    Bins that a whole block leaves empty, about two thirds of them, share line 0.
    """
    filled = np.zeros((len(members), rows.width), dtype=np.bool_)
    _mark_filled(rows.starts, rows.bins, members, filled)
    slots = filled.cumsum(dtype=np.uint32).reshape(filled.shape) * filled
    lines = np.zeros((np.count_nonzero(filled) + 1, BLOCK), dtype=np.uint8)
    _write_codes(rows.starts, rows.bins, rows.values, members, steps, slots, lines)
    slots = np.ascontiguousarray(slots.T)
    return lines.max(axis=1)[slots], slots, lines


@kernel
def _raise_to(bins: Bins, values: Floats, highest: Floats) -> None:
    for place in range(len(bins)):
        highest[bins[place]] = max(highest[bins[place]], values[place])


@kernel
def _mark_filled(
    starts: Integers, bins: Bins, members: Integers, filled: NDArray[np.bool_]
) -> None:
    for block in range(len(members)):
        for row in members[block]:
            if row >= 0:
                for place in range(starts[row], starts[row + 1]):
                    filled[block, bins[place]] = True


@kernel
def _write_codes(
    starts: Integers,
    bins: Bins,
    values: Floats,
    members: Integers,
    steps: Floats,
    slots: Slots,
    lines: Codes,
) -> None:
    for block in range(len(members)):
        for lane, row in enumerate(members[block]):
            if row >= 0:
                for place in range(starts[row], starts[row + 1]):
                    column = bins[place]
                    code = int(np.sqrt(values[place]) / steps[column]) + 1
                    lines[slots[block, column], lane] = code


@kernel
def _add_costs(peaks: Codes, bins: Integers, table: Floats, floors: Floats) -> None:
    for index, column in enumerate(bins):
        codes, costs = peaks[column], table[index]
        for block in range(len(floors)):
            floors[block] += costs[codes[block]]


@kernel
def _refine(
    peaks: Codes,
    slots: Slots,
    lines: Codes,
    bins: Integers,
    table: Floats,
    blocks: Integers,
    floors: Floats,
    limit: float,
) -> None:
    """Goes bin by bin, and fetches a bin's lines before using any, so that their loads overlap."""
    alive, count = np.arange(len(blocks)), len(blocks)
    wanted, assumed = np.empty(count, np.uint32), np.empty(count, np.float32)
    fetched = np.empty((count, BLOCK), np.uint8)
    line_words, fetched_words = lines.view(np.uint64), fetched.view(np.uint64)
    for index, column in enumerate(bins):
        costs, kept = table[index], 0
        for place in range(count):
            block = blocks[alive[place]]
            wanted[place], assumed[place] = slots[column, block], costs[peaks[column, block]]
        for place in range(count):
            for word in range(BLOCK // 8):
                fetched_words[place, word] = line_words[wanted[place], word]
        for place in range(count):
            entry, before, within = alive[place], assumed[place], np.int32(0)
            for lane in range(BLOCK):
                floors[entry, lane] += costs[fetched[place, lane]] - before
            for lane in range(BLOCK):
                within = np.int32(within + (floors[entry, lane] <= np.float32(limit)))
            alive[kept] = entry
            kept += 1 if within else 0
        count = kept
