"""The paper's group histograms as descriptors. For a single picture they are all the same."""

from collections.abc import Callable

from framehound.descriptors import group
from framehound.descriptors.descriptor import Descriptor
from framehound.descriptors.encodings import Sparse
from framehound.descriptors.histogram import BINS, ycbcr_histogram
from framehound.records.arrays import Floats


def _key_histogram(histograms: Floats) -> Floats:
    key: Floats = histograms[group.optimal_key_frame(histograms)]
    return key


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
    )


AVERAGE = _row("average", "Mean of the frames' YCbCr histograms", group.average_histogram)
MEDIAN = _row("median", "Their median, bin by bin", group.median_histogram)
TRIMMED = _row("trimmed", "Their alpha-trimmed mean", group.trimmed_histogram)
INTERSECTION = _row("intersection", "Their minimum, bin by bin", group.intersection_histogram)
KEY = _row("key", "The optimal key frame's histogram", _key_histogram)
# Only `locate` reads this one, and only shots with flashes have it.
FLASHES = _row("flashes", "The minimum over the flash frames", group.intersection_histogram)

GROUP_ROWS = (AVERAGE, MEDIAN, TRIMMED, INTERSECTION, KEY)
