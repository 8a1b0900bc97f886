"""Color histograms in a chosen space, with a chosen number of bins on each axis."""

import math
from collections.abc import Sequence
from functools import partial

import numpy as np

from framehound.descriptors.color_spaces import COLOR_SPACES, to_lab
from framehound.descriptors.descriptor import Descriptor
from framehound.descriptors.encodings import Sparse
from framehound.descriptors.inputs import checked_mask, checked_picture
from framehound.records.arrays import Floats, Integers, Mask, Pixels
from framehound.records.errors import UsageError


def color_histogram(
    rgb: Pixels, space: str = "hsv", bins: Sequence[int] | None = None, mask: Mask | None = None
) -> Floats:
    """The share of the pixels, or of those in `mask`, in each of the even bins of a color space.

    The spaces are those of `COLOR_SPACES`. The result is flat, with the last axis running fastest.

    >>> color_histogram(np.array([[[0, 0, 0], [0, 0, 255]]], np.uint8), "rgb", (1, 1, 4)).tolist()
    [0.5, 0.0, 0.0, 0.5]
    """
    bins = _checked(space, bins)
    rgb = checked_picture(rgb)
    pixels = rgb if mask is None else rgb[checked_mask(mask, rgb)]
    return shares_of(color_bins(pixels, space, bins), math.prod(bins))


def color_bins(rgb: Pixels, space: str, bins: Sequence[int]) -> Integers:
    """The number of each pixel's bin."""
    convert, ranges, _ = COLOR_SPACES[space]
    values = convert(rgb)
    numbers = np.zeros(rgb.shape[:-1], np.int64)
    for axis, ((low, high), count) in enumerate(zip(ranges, bins, strict=True)):
        steps = ((values[..., axis] - low) * (count / (high - low))).astype(np.int64)
        numbers = numbers * count + steps.clip(0, count - 1)
    return numbers


def shares_of(numbers: np.typing.NDArray[np.integer], count: int) -> Floats:
    """How often each number below `count` occurs, as a share of all."""
    counts = np.bincount(numbers.ravel(), minlength=count)
    return np.divide(counts, max(numbers.size, 1), dtype=np.float32)


def color_cube(levels: int) -> Pixels:
    """The centers of `levels`³ even cells of RGB, in the order of `cube_cells`."""
    steps = ((np.arange(levels) + 0.5) * 256 / levels).astype(np.uint8)
    return np.stack(np.meshgrid(steps, steps, steps, indexing="ij"), axis=-1).reshape(-1, 3)


def cube_cells(rgb: Pixels, levels: int) -> np.typing.NDArray[np.uint16]:
    """Each color's row in `color_cube(levels)`, for a power of two up to 32."""
    red, green, blue = np.moveaxis(rgb // np.uint8(256 // levels), -1, 0).astype(np.uint16)
    cells: np.typing.NDArray[np.uint16] = (red * levels + green) * levels + blue
    return cells


def histogram_row(name: str) -> Descriptor:
    """The descriptor for a name such as "hsv" or "hsv:18x3x3"."""
    space, _, sizes = name.partition(":")
    if sizes and not all(size.isdecimal() for size in sizes.split("x")):
        raise UsageError(f"write the bins of {name!r} as in hsv:18x3x3")
    bins = _checked(space, [int(size) for size in sizes.split("x")] if sizes else None)
    if math.prod(bins) > Sparse.MOST_BINS:
        raise UsageError(f"a stored histogram has at most {Sparse.MOST_BINS} bins, unlike {name}")
    shape = "x".join(map(str, bins))
    return Descriptor(
        name=space if bins == COLOR_SPACES[space].bins else f"{space}:{shape}",
        version=1,
        family="color",
        summary=f"Histogram in {space}, with {shape} bins",
        describe=partial(color_histogram, space=space, bins=bins),
        encoding=Sparse(math.prod(bins)),
        distance="l1",
        bin_centers=partial(_bin_colors, space, bins),
    )


def _bin_colors(space: str, bins: Sequence[int]) -> Floats:
    """The mean Lab color of each bin. A bin that no sRGB color reaches is black."""
    cube = color_cube(64)
    numbers, count = color_bins(cube, space, bins), math.prod(bins)
    sums = np.stack([np.bincount(numbers, axis, count) for axis in to_lab(cube).T], axis=1)
    colors: Floats = (sums / np.bincount(numbers, minlength=count).clip(1)[:, np.newaxis]).astype(
        np.float32
    )
    return colors


def _checked(space: str, bins: Sequence[int] | None) -> tuple[int, ...]:
    if space not in COLOR_SPACES:
        raise UsageError(f"unknown color space {space!r}; choose from {', '.join(COLOR_SPACES)}")
    usual = COLOR_SPACES[space].bins
    if bins is not None and (len(bins) != len(usual) or min(bins) < 1):
        raise UsageError(f"{space} needs a number of bins above 0 for each axis, such as {usual}")
    return usual if bins is None else tuple(bins)
