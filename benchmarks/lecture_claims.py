"""The lecture's claims about histograms, measured on the Wang pictures under L1."""

import numpy as np
from corel_histograms import corel_paths
from markdown_tables import print_table
from PIL import Image
from scipy.spatial.distance import cdist

from framehound import ycbcr_histogram
from framehound.descriptors.color_histogram import color_histogram
from framehound.evaluation.measures import mean_average_precision, relevance
from framehound.neighbors.clustering import intersection_distances

SIDE = 176  # The largest square that can turn inside a picture 256 pixels high.


def measure_claims(data):
    paths = sorted((data / "pictures" / "wang").glob("*.jp*g"), key=lambda path: int(path.stem))
    pictures = [Image.open(path).convert("RGB") for path in paths]
    binnings(pictures, [int(path.stem) // 100 for path in paths])
    objects = [
        Image.open(path).convert("RGB").resize((256, 256)) for path in corel_paths(data)[:50]
    ]
    changes(pictures, objects)


def binnings(pictures, classes):
    def row(title, describe):
        histograms = np.array([describe(np.asarray(picture)) for picture in pictures])
        filled = np.ascontiguousarray(histograms[:, histograms.any(axis=0)])
        relevant = relevance(intersection_distances(filled, filled), classes)
        return [title, histograms.shape[1], f"{mean_average_precision(relevant):.3f}"]

    def even(space, *bins, shift=0):
        return lambda rgb: color_histogram(np.maximum(rgb[::4, ::4], shift) - shift, space, bins)

    print_table(
        f"Mean average precision on {len(pictures)} pictures",
        ["Histogram", "Bins", "Mean average precision"],
        [
            *(row("Intensity", even("intensity", bins)) for bins in (8, 64, 256)),
            *(row(f"RGB, {n} a side", even("rgb", n, n, n)) for n in (2, 4, 8, 16, 32)),
            row("RGB, 2 a side, origin moved by a quarter bin", even("rgb", 2, 2, 2, shift=32)),
            row("RGB, 8 a side, origin moved by half a bin", even("rgb", 8, 8, 8, shift=16)),
            row("HSV, 16 by 4 by 4", even("hsv", 16, 4, 4)),
            row("The paper's YCbCr", ycbcr_histogram),
        ],
    )


def view(picture, *, degrees=0, zoom=1.0, side=SIDE):
    """What a camera aimed at the picture's middle sees."""
    half, (x, y) = SIDE / 2 / zoom, np.array(picture.size) / 2
    turned = picture.rotate(degrees, Image.Resampling.BILINEAR)
    box = x - half, y - half, x + half, y + half
    return np.array(turned.resize((side, side), Image.Resampling.BILINEAR, box))


def covered(picture, other, share):
    seen, width = view(picture), round(share * SIDE)
    seen[:, :width] = view(other)[:, :width]
    return seen


def thumbnail(rgb):
    return np.asarray(Image.fromarray(rgb).resize((12, 12), Image.Resampling.BOX)).ravel()


def changes(pictures, objects):
    originals = [view(picture) for picture in pictures]
    described = {
        by: np.array([by(rgb) for rgb in originals]) for by in (ycbcr_histogram, thumbnail)
    }
    chosen = range(0, len(pictures), 4)
    edits = {
        "Turned by 15°": lambda n: view(pictures[n], degrees=15),
        "Turned by 45°": lambda n: view(pictures[n], degrees=45),
        "Zoomed 1.3 times": lambda n: view(pictures[n], zoom=1.3),
        "Zoomed 2 times": lambda n: view(pictures[n], zoom=2),
        "A quarter of the resolution": lambda n: view(pictures[n], side=SIDE // 4),
        "A quarter hidden": lambda n: covered(pictures[n], objects[n // 4 % 50], 0.25),
        "Half hidden": lambda n: covered(pictures[n], objects[n // 4 % 50], 0.5),
        "20% darker": lambda n: (originals[n] * 0.8).astype(np.uint8),
    }

    def row(title, edit):
        edited = [edit(number) for number in chosen]
        nearest = (
            cdist([by(rgb) for rgb in edited], rows, "cityblock").argmin(axis=1)
            for by, rows in described.items()
        )
        return [title, *(f"{np.mean(found == chosen):.1%}" for found in nearest)]

    print_table(
        f"How often the original is first among {len(pictures)}, for {len(chosen)} changed views",
        ["Change", "The paper's histogram", "Pixels, 12 by 12"],
        [row(title, edit) for title, edit in edits.items()],
    )
