"""Segmentation of a picture into a few connected regions of like color."""

import numpy as np

from framehound.descriptors.color_spaces import to_lab
from framehound.descriptors.inputs import checked_picture
from framehound.pixels.scale import fitted_size, shrink
from framehound.records.arrays import Doubles, Floats, Integers, Mask, Pixels
from framehound.records.errors import UsageError

WORKING_SIZE = 112
# Light and shade vary within one surface, so lightness counts for less than hue and chroma.
SURFACE_WEIGHTS = np.array([0.6, 1, 1], np.float32)
_NOTICEABLE = 10
_SMALLEST_SHARE = 0.004


def segment_regions(rgb: Pixels, *, most: int = 10) -> Integers:
    """Number each pixel by its region, from 0 for the largest. There are at most `most`.

    A reduced copy is cut into SLIC superpixels. Neighbors are then merged, first those whose
    union adds least to the squared color error (Ward's criterion), until few enough are left and
    each differs visibly from those around it.
    """
    if most < 1:
        raise UsageError(f"a picture has at least one region, not {most}")
    rgb = checked_picture(rgb)
    colors = to_lab(reduced(rgb)) * SURFACE_WEIGHTS
    patches = _patches(colors)
    merged = _merge(patches, colors, most)[patches]
    labels = _enlarged(merged, *rgb.shape[:2])
    ranks = np.argsort(np.argsort(-np.bincount(labels.ravel()), kind="stable"))
    return ranks[labels].astype(np.int64)


def reduced(rgb: Pixels) -> Pixels:
    """The picture at the size at which it is segmented."""
    return shrink(rgb, *fitted_size(rgb.shape[1], rgb.shape[0], WORKING_SIZE))


def _enlarged(labels: Integers, height: int, width: int) -> Integers:
    """The labels at another size, each pixel taking the one under its center."""
    rows = (np.arange(height) + 0.5) * len(labels) / height
    columns = (np.arange(width) + 0.5) * labels.shape[1] / width
    resized: Integers = labels[np.ix_(rows.astype(int), columns.astype(int))]
    return resized


def region_means(labels: Integers, values: Pixels | Floats | Doubles) -> Doubles:
    """The mean of each channel of `values` (height, width, channels) over each region."""
    flat = labels.ravel()
    sums = [np.bincount(flat, channel) for channel in values.reshape(len(flat), -1).T]
    means: Doubles = np.column_stack(sums) / np.bincount(flat)[:, np.newaxis]
    return means


def shared_borders(labels: Integers) -> Integers:
    """For each two regions, along how many pixel sides they touch."""
    count = int(labels.max()) + 1
    beside, below = labels[:, :-1] * count + labels[:, 1:], labels[:-1] * count + labels[1:]
    pairs = np.bincount(np.concatenate([beside.ravel(), below.ravel()]), minlength=count**2)
    borders = pairs.reshape(count, count).astype(np.int64)
    np.fill_diagonal(borders, 0)
    return borders + borders.T


def _patches(colors: Floats) -> Integers:
    from skimage.segmentation import slic

    # `slic` stretches the values to span 1; the compactness is meant in units of Lab.
    compactness = 10 / max(float(np.ptp(colors)), 1)
    patches = slic(colors, 240, compactness, max_num_iter=8, convert2lab=False, min_size_factor=0.1)
    return np.unique(patches, return_inverse=True)[1].reshape(patches.shape).astype(np.int64)


def _merge(patches: Integers, colors: Floats, most: int) -> Integers:
    """For each patch, the patch that stands for its region."""
    areas = np.bincount(patches.ravel()).astype(np.float64)
    means, borders = region_means(patches, colors), shared_borders(patches)
    first, second = np.nonzero(np.triu(borders))
    lengths = borders[first, second]
    owners = np.arange(len(areas))
    for count in range(len(areas), 1, -1):
        differences = np.square(means[first] - means[second]).sum(axis=1)
        costs = differences / (1 / areas[first] + 1 / areas[second])
        if count <= most:
            slight = _is_slight(areas, patches.size, np.append(first, second), np.tile(lengths, 2))
            costs[(differences > _NOTICEABLE**2) & ~slight[first] & ~slight[second]] = np.inf
            if np.isinf(costs.min()):
                break
        kept, gone = first[costs.argmin()], second[costs.argmin()]
        areas[kept] += areas[gone]
        means[kept] += (means[gone] - means[kept]) * areas[gone] / areas[kept]
        for numbers in (owners, first, second):
            numbers[numbers == gone] = kept
        apart = first != second
        first, second, lengths = first[apart], second[apart], lengths[apart]
    return owners


def _is_slight(areas: Doubles, total: int, sides: Integers, lengths: Integers) -> Mask:
    """Specks, and the fringes of mixed pixels along an edge, which are nearly all border."""
    perimeters = np.bincount(sides, lengths, len(areas))
    slight: Mask = (areas < _SMALLEST_SHARE * total) | (perimeters > 1.2 * areas)
    return slight
