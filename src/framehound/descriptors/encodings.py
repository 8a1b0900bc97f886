"""How a descriptor's array becomes bytes, and how many stored values become one matrix."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from framehound.records.arrays import Floats, Integers, Pixels


class Encoding:
    """A way to store one-dimensional arrays."""

    def encode(self, vector: Floats) -> bytes:
        raise NotImplementedError

    def decode_packed(self, data: Pixels, sizes: Integers) -> Floats:
        """One row for each of the values that lie end to end in `data`."""
        raise NotImplementedError

    def decode(self, values: Sequence[bytes]) -> Floats:
        """One row for each of `values`, of which there is at least one."""
        sizes = np.fromiter(map(len, values), np.int64, len(values))
        return self.decode_packed(np.frombuffer(b"".join(values), np.uint8), sizes)


@dataclass(frozen=True)
class Dense(Encoding):
    """Arrays of one length as the little-endian NumPy type `dtype`, in multiples of `step`."""

    dtype: str = "<f4"
    step: float = 1.0

    def encode(self, vector: Floats) -> bytes:
        steps = np.asarray(vector) / self.step
        if np.issubdtype(self.dtype, np.integer):
            limits = np.iinfo(self.dtype)
            steps = np.rint(steps).clip(limits.min, limits.max)
        return steps.astype(self.dtype).tobytes()

    def decode_packed(self, data: Pixels, sizes: Integers) -> Floats:
        steps = data.view(self.dtype).reshape(len(sizes), -1)
        values: Floats = np.multiply(steps, self.step, dtype=np.float32)
        return values


@dataclass(frozen=True)
class Direction(Encoding):
    """Vectors whose length does not matter, one signed byte a dimension. They decode to length 1.

    Search compares these by cosine without decoding them, and re-ranks them over their graph.
    """

    def encode(self, vector: Floats) -> bytes:
        largest = np.abs(vector).max() or 1.0
        return np.rint(vector * (127 / largest)).astype(np.int8).tobytes()

    def decode_packed(self, data: Pixels, sizes: Integers) -> Floats:
        return unit(data.view(np.int8).reshape(len(sizes), -1).astype(np.float32))


@dataclass(frozen=True)
class Sparse(Encoding):
    """Histograms of at most 2,048 bins, three bytes for each filled bin: 11 bits name the bin and
    13 hold its share. Multiples of 1/2304, one pixel of the 64 x 36 grid, come back exactly.
    """

    bins: int

    MOST_BINS = 2048
    STEPS = 3 * 2304

    def encode(self, vector: Floats) -> bytes:
        steps = np.rint(vector * self.STEPS).astype(np.uint32)
        filled = np.flatnonzero(steps)
        words = (filled << 13 | steps[filled]).astype("<u4")
        return words.view(np.uint8).reshape(-1, 4)[:, :3].tobytes()

    def decode_packed(self, data: Pixels, sizes: Integers) -> Floats:
        low, middle, high = data.reshape(-1, 3).T.astype(np.int32)
        rows = np.repeat(np.arange(len(sizes)), sizes // 3)
        shares = ((middle & 31) << 8 | low).astype(np.float32) / np.float32(self.STEPS)
        histograms = np.zeros((len(sizes), self.bins), np.float32)
        histograms[rows, high << 3 | middle >> 5] = shares
        return histograms


def unit(vectors: Floats) -> Floats:
    """`vectors` scaled to length 1 along the last axis. Zero vectors stay zero."""
    lengths = np.sqrt(np.einsum("...i,...i->...", vectors, vectors))[..., np.newaxis]
    scaled: Floats = vectors / np.maximum(lengths, np.float32(1e-12))
    return scaled
