"""Near neighbors among 64-bit sign codes, without looking at most of them.

Codes are sorted, so those that share their first bits form a bucket. A query still has the real
numbers behind its signs, and so knows which bits are shaky. It looks into the buckets reached by
flipping those, and counts a wrong bit by how sure it was of it.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from framehound.kernels import kernel
from framehound.records.arrays import Floats, Integers, Mask, Ordinals

Codes = NDArray[np.uint64]

# Of 96 in all. Unrelated codes lie about 48 apart.
NEAR = 20
_BUCKET_SIZE = 32


class CodeTable(NamedTuple):
    """Sorted codes, what each belongs to, and where each bucket starts."""

    codes: Codes
    owners: Ordinals
    starts: Ordinals


class Probes(NamedTuple):
    """Query codes. The three `masks` of each hold its 16, 32 and 48 surest bits."""

    codes: Codes
    masks: Codes
    sureness: Floats


def sign_codes(values: Floats | Mask) -> Codes:
    """Each row of 64 values as one integer. The first value's sign is the highest bit."""
    return np.packbits(values > 0, axis=-1).view(">u8")[..., 0].astype(np.uint64)


def build_table(codes: Codes, owners: Ordinals) -> CodeTable:
    order = np.argsort(codes, kind="stable")
    bits = max(1, (len(codes) // _BUCKET_SIZE).bit_length())
    firsts = np.arange(1 << bits, dtype=np.uint64) << np.uint64(64 - bits)
    starts = np.append(np.searchsorted(codes[order], firsts), len(codes))
    return CodeTable(codes[order], owners[order], starts.astype(np.uint32))


def probes_of(values: Floats) -> Probes:
    sureness = np.abs(values)
    cuts = np.sort(sureness, axis=1)[:, [48, 32, 16]]
    return Probes(sign_codes(values), sign_codes(sureness[:, None] >= cuts[:, :, None]), sureness)


def vote(table: CodeTable, probes: Probes, eligible: Mask, extra_flips: int = 0) -> Floats:
    """For each eligible owner, how strongly its codes are near the probes.

    A probe that is near many codes, as a channel's logo is, gives each of them little.
    """
    bits = (len(table.starts) - 1).bit_length() - 1
    flips = min(bits, bits // 3 + extra_flips)
    shaky = np.argsort(probes.sureness[:, :bits], axis=1)[:, :flips]
    votes = np.zeros(len(eligible), np.float32)
    _vote(*table, probes.codes, probes.masks, 1 << (bits - 1 - shaky), bits, eligible, votes)
    return votes


def nearest_probes(probes: Probes, codes: Codes) -> tuple[Integers, Integers]:
    """For each code, the two nearest probes and their distances."""
    rows, distances = np.zeros((len(codes), 2), np.int64), np.full((len(codes), 2), 96)
    _nearest(probes.codes, np.ascontiguousarray(probes.masks.T), codes, rows, distances)
    return rows, distances


@kernel
def _vote(
    codes: Codes,
    owners: Ordinals,
    starts: Ordinals,
    queries: Codes,
    masks: Codes,
    flips: Integers,
    bits: int,
    eligible: Mask,
    votes: Floats,
) -> None:
    hits, weights = np.empty(4096, np.uint32), np.empty(4096, np.float32)
    for query in range(len(queries)):
        code, found, total = queries[query], 0, 0.0
        sure, surer, surest = masks[query, 2], masks[query, 1], masks[query, 0]
        for choice in range(1 << flips.shape[1]):
            bucket = np.int64(code >> np.uint64(64 - bits))
            for flip in range(flips.shape[1]):
                bucket ^= flips[query, flip] * (choice >> flip & 1)
            for row in range(starts[bucket], min(starts[bucket + 1], len(codes))):
                distance = _distance(code ^ codes[row], sure, surer, surest)
                owner = owners[row]
                if distance < NEAR and found < len(hits) and owner < len(votes) and eligible[owner]:
                    hits[found], weights[found] = owner, (1 - distance / NEAR) ** 2
                    total += weights[found]
                    found += 1
        for hit in range(found):
            votes[hits[hit]] += weights[hit] / np.sqrt(1 + total)


@kernel
def _nearest(queries: Codes, masks: Codes, codes: Codes, rows: Integers, least: Integers) -> None:
    distances = np.empty(len(queries), np.int64)
    surest, surer, sure = masks[0], masks[1], masks[2]
    for row in range(len(codes)):
        for query in range(len(queries)):
            wrong = codes[row] ^ queries[query]
            distances[query] = _distance(wrong, sure[query], surer[query], surest[query])
        for query, distance in enumerate(distances):
            if distance < least[row, 1]:
                place = 0 if distance < least[row, 0] else 1
                least[row, 1], rows[row, 1] = least[row, 0], rows[row, 0]
                least[row, place], rows[row, place] = distance, query


@kernel
def _distance(wrong: np.uint64, sure: np.uint64, surer: np.uint64, surest: np.uint64) -> int:
    return _count_bits(wrong & sure) + _count_bits(wrong & surer) + _count_bits(wrong & surest)


@kernel
def _count_bits(bits: np.uint64) -> int:
    """The compiler knows this pattern, and emits one instruction for it."""
    pairs, nibbles = np.uint64(0x5555555555555555), np.uint64(0x3333333333333333)
    bits -= (bits >> np.uint64(1)) & pairs
    bits = (bits & nibbles) + ((bits >> np.uint64(2)) & nibbles)
    bits = (bits + (bits >> np.uint64(4))) & np.uint64(0x0F0F0F0F0F0F0F0F)
    return int(np.int64((bits * np.uint64(0x0101010101010101)) >> np.uint64(56)))
