"""A picture's main colors and their shares."""

import numpy as np

from framehound.descriptors.color_spaces import to_lab
from framehound.descriptors.descriptor import Descriptor
from framehound.descriptors.encodings import Dense
from framehound.descriptors.inputs import checked_mask, checked_picture
from framehound.descriptors.signatures import COLOR
from framehound.kernels import kernel
from framehound.records.arrays import Floats, Integers, Mask, Pixels
from framehound.records.hits import Swatch

PALETTE_SIZE = 12
_SAMPLES = 768
_ROUNDS = 4
# In ΔE: nearer colors are not told apart.
_SAME_COLOR = 7.0
_HALF_ALIKE = 16.0


def palette(rgb: Pixels, mask: Mask | None = None) -> list[Swatch]:
    """Up to twelve colors that sum up a picture, or its part in `mask`, the largest share first."""
    rgb = checked_picture(rgb)
    pixels = rgb if mask is None else rgb[checked_mask(mask, rgb)]
    return swatches(palette_values(pixels)) if pixels.size else []


def palette_values(rgb: Pixels) -> Floats:
    """Red, green, blue and share, each up to 255, of twelve k-means clusters in Lab, in a row."""
    pixels = rgb.reshape(-1, 3)
    # Golden-ratio steps spread the samples evenly whatever the picture's width or pattern.
    samples = pixels[(np.arange(_SAMPLES) * 0.6180339887 % 1 * len(pixels)).astype(np.int64)]
    clusters = _clusters(np.ascontiguousarray(to_lab(samples).T))
    counts = np.bincount(clusters, minlength=PALETTE_SIZE)
    means = [np.bincount(clusters, channel, PALETTE_SIZE) / counts.clip(1) for channel in samples.T]
    rows = np.stack([*means, counts * (255 / _SAMPLES)], axis=1, dtype=np.float32)
    return rows[np.argsort(-counts, kind="stable")].ravel()


def colors_and_shares(values: Floats) -> tuple[Pixels, Floats]:
    """Rows of `palette_values` as (..., 12, 3) colors and (..., 12) shares."""
    entries = values.reshape(*values.shape[:-1], PALETTE_SIZE, 4)
    shares = entries[..., 3]
    return np.rint(entries[..., :3]).astype(np.uint8), shares / shares.sum(-1, keepdims=True).clip(
        1
    )


def swatches(values: Floats) -> list[Swatch]:
    """One row of `palette_values` for people."""
    return [
        Swatch(f"#{color.tobytes().hex()}", round(float(share), 3))
        for color, share in zip(*colors_and_shares(values), strict=True)
        if share > 0
    ]


def palette_distance(query: Floats, rows: Floats) -> Floats:
    """The quadratic form of two palettes, with a Gaussian of ΔE as the similarity of colors."""

    def overlap(first: Floats, second: Floats) -> Floats:
        (colors, shares), (others, other_shares) = map(colors_and_shares, (first, second))
        gaps = to_lab(colors)[..., np.newaxis, :] - to_lab(others)[..., np.newaxis, :, :]
        likeness = np.exp2(-np.vecdot(gaps, gaps) / _HALF_ALIKE**2)
        total: Floats = np.einsum("...i,...ij,...j->...", shares, likeness, other_shares)
        return total

    distances: Floats = np.sqrt(
        (overlap(query, query) + overlap(rows, rows) - 2 * overlap(query, rows)).clip(0)
    )
    return distances


@kernel
def _clusters(lab: Floats) -> Integers:
    """k-means over the columns of `lab`. Each seed is the color farthest from those before it."""
    count = lab.shape[1]
    nearest, gaps = np.zeros(count, np.int64), np.full(count, np.inf, np.float32)
    seed, used = 0, 0
    while used < PALETTE_SIZE and gaps[seed] > _SAME_COLOR**2:
        _claim(lab, lab[0, seed], lab[1, seed], lab[2, seed], used, nearest, gaps)
        used += 1
        for sample in range(count):
            seed = sample if gaps[sample] > gaps[seed] else seed
    for _ in range(_ROUNDS):
        sums = np.zeros((used, 4), np.float32)
        for sample in range(count):
            gaps[sample] = np.inf
            sums[nearest[sample], 3] += 1
            for axis in range(3):
                sums[nearest[sample], axis] += lab[axis, sample]
        for cluster in range(used):
            lightness, a, b, size = sums[cluster]
            if size:
                _claim(lab, lightness / size, a / size, b / size, cluster, nearest, gaps)
    return nearest


@kernel
def _claim(
    lab: Floats, lightness: float, a: float, b: float, cluster: int, nearest: Integers, gaps: Floats
) -> None:
    """Give `cluster` the samples that lie nearer to its center than to their own."""
    for sample in range(lab.shape[1]):
        x, y, z = lab[0, sample] - lightness, lab[1, sample] - a, lab[2, sample] - b
        gap = x * x + y * y + z * z
        nearest[sample] = cluster if gap < gaps[sample] else nearest[sample]
        gaps[sample] = min(gap, gaps[sample])


PALETTE = Descriptor(
    name="palette",
    version=1,
    family="color",
    summary="Twelve main colors with their shares",
    describe=palette_values,
    encoding=Dense("u1"),
    distance=palette_distance,
    computed_on="index",
    shortlist=(COLOR, 10_000),
)
