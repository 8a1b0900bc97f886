"""The paper's group histograms as descriptors. For a single picture they are all the same."""

from collections.abc import Callable

import numpy as np

from framehound.descriptors import group
from framehound.descriptors.color_spaces import to_lab
from framehound.descriptors.descriptor import Descriptor
from framehound.descriptors.encodings import Sparse
from framehound.descriptors.histogram import BINS, CHROMA_EDGES, LUMA_BINS, ycbcr_histogram
from framehound.descriptors.signatures import COLOR
from framehound.pixels.color import ycbcr_to_rgb
from framehound.records.arrays import Floats


def _key_histogram(histograms: Floats) -> Floats:
    key: Floats = histograms[group.optimal_key_frame(histograms)]
    return key


def _bin_colors() -> Floats:
    """The Lab color at the middle of each bin; for the open outer bins, a little past the edge."""
    luma = (np.arange(LUMA_BINS) + 0.5) * 256 / LUMA_BINS
    edges = np.pad(CHROMA_EDGES, 1, constant_values=CHROMA_EDGES[[0, -1]] + (-30, 30))
    chroma = (edges[1:] + edges[:-1]) / 2
    planes = np.array(np.meshgrid(luma, chroma, chroma, indexing="ij"), np.uint8)
    return to_lab(ycbcr_to_rgb(planes.reshape(3, 1, BINS))[0])


def _row(name: str, summary: str, combine: Callable[[Floats], Floats]) -> Descriptor:
    return Descriptor(
        name=name,
        version=1,
        family="color",
        summary=summary,
        describe=ycbcr_histogram,
        encoding=Sparse(BINS),
        distance="l1",
        computed_on="index",
        combine=combine,
        shortlist=(COLOR, 20_000),
        bin_centers=_bin_colors,
        # A median that sums to little would be near everything.
        rescaled=name in ("median", "trimmed"),
    )


AVERAGE = _row("average", "Mean of the frames' YCbCr histograms", group.average_histogram)
MEDIAN = _row("median", "Their median, bin by bin", group.median_histogram)
TRIMMED = _row("trimmed", "Their alpha-trimmed mean", group.trimmed_histogram)
INTERSECTION = _row("intersection", "Their minimum, bin by bin", group.intersection_histogram)
KEY = _row("key", "The optimal key frame's histogram", _key_histogram)
# Only `locate` reads this one, and only shots with flashes have it.
FLASHES = _row("flashes", "The minimum over the flash frames", group.intersection_histogram)

GROUP_ROWS = (AVERAGE, MEDIAN, TRIMMED, INTERSECTION, KEY)
