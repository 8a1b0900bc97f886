"""Real histograms to search: those of the Corel pictures, and of a million random crops of them."""

from pathlib import Path

import numpy as np
from PIL import Image

from framehound.descriptors.histogram import BINS, CHROMA_BINS, CHROMA_EDGES

CELL = 8  # Crops begin and end on a grid of this many pixels.
LEAST_SIDE = 0.3


def corel_paths(data: Path, seed: int = 0) -> list[Path]:
    """The pictures in a seeded random order."""
    paths = sorted((data / "pictures" / "corel-5k").glob("*.jp*g"))
    if not paths:
        raise SystemExit(f"no pictures in {data / 'pictures' / 'corel-5k'}")
    return [paths[index] for index in np.random.default_rng(seed).permutation(len(paths))]


def crops_and_queries(data: Path, rows: int, queries: int) -> tuple[np.ndarray, np.ndarray]:
    """`rows` crops in random order, and one crop each of `queries` other pictures."""
    random = np.random.default_rng(1)
    paths = corel_paths(data, seed=1)
    outside, inside = paths[:queries], paths[queries:]
    histograms = np.zeros((rows, BINS), np.float32)
    shares = np.array_split(random.permutation(rows), len(inside))
    for path, places in zip(inside, shares, strict=True):
        histograms[places] = crop_histograms(path, len(places), random)
    return histograms, np.concatenate([crop_histograms(path, 1, random) for path in outside])


def crop_histograms(path: Path, count: int, random: np.random.Generator) -> np.ndarray:
    """Every pixel of each crop is counted, through the picture's integral histogram."""
    with Image.open(path) as picture:
        luma, blue, red = np.asarray(picture.convert("YCbCr")).transpose(2, 0, 1)
    chroma = np.searchsorted(CHROMA_EDGES, np.arange(256), side="right")
    bins = ((luma >> 5) * CHROMA_BINS + chroma[blue]) * CHROMA_BINS + chroma[red]
    filled = np.bincount(bins.ravel(), minlength=BINS) > 0
    integral = integral_histogram((filled.cumsum() - 1)[bins])
    (top, bottom), (left, right) = (spans(side - 1, count, random) for side in integral.shape[:2])
    counts = integral[bottom, right] - integral[top, right]
    counts -= integral[bottom, left] - integral[top, left]
    histograms = np.zeros((count, BINS), np.float32)
    histograms[:, filled] = counts / counts.sum(axis=1, keepdims=True)
    return histograms


def integral_histogram(bins: np.ndarray) -> np.ndarray:
    """The counts above and to the left of each corner of the grid."""
    rows, columns = np.indices(bins.shape) // CELL + 1
    shape = rows.max() + 1, columns.max() + 1, bins.max() + 1
    places = np.ravel_multi_index((rows, columns, bins), shape).ravel()
    return np.bincount(places, minlength=np.prod(shape)).reshape(shape).cumsum(0).cumsum(1)


def spans(cells: int, count: int, random: np.random.Generator) -> tuple[np.ndarray, np.ndarray]:
    lengths = random.integers(round(LEAST_SIDE * cells), cells + 1, count)
    starts = random.integers(0, cells - lengths + 1)
    return starts, starts + lengths
