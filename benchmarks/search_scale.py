"""Search in a library of a million items.

    python benchmarks/search_scale.py DATA [--items 1000000] [--keep DIR]

The items are written straight into a library. Each is a random mix of the signatures of three
Corel pictures, with the palette and color grid of the first. Building takes a minute or two.
"""

import argparse
import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np
from markdown_tables import print_table

from framehound import Example, Library
from framehound.descriptors.encodings import Direction
from framehound.descriptors.table import DESCRIPTORS
from framehound.media.pictures import read_picture

ROWS = [row for row in DESCRIPTORS.values() if row.computed_on == "index" and not row.combine]
ARCHIVE = Path("/archive").resolve()
BATCH = 20_000
QUERIES = 10


def mixed_values(row, real, sources, weights):
    if not isinstance(row.encoding, Direction):
        return [values.tobytes() for values in np.rint(real[sources[:, 0]]).astype(np.uint8)]
    mixes = np.einsum("ij,ijk->ik", weights, real[sources])
    codes = np.rint(127 * mixes / np.abs(mixes).max(axis=1, keepdims=True)).astype(np.int8)
    return [code.tobytes() for code in codes]


def build(library, photos, count):
    """One-shot videos and pictures in turn, in ten folders."""
    pictures = [read_picture(path).rgb for path in photos]
    real = [np.array([row.describe(rgb) for rgb in pictures]) for row in ROWS]
    random = np.random.default_rng(0)
    for first in range(1, count + 1, BATCH):
        ids = range(first, min(first + BATCH, count + 1))
        sources = random.integers(len(pictures), size=(len(ids), 3))
        weights = np.sort(random.dirichlet([0.7] * 3, len(ids)).astype(np.float32))[:, ::-1]
        values = [mixed_values(*pair, sources, weights) for pair in zip(ROWS, real, strict=True)]
        with library._store.writing() as connection:
            write_items(connection, ids, zip(*values, strict=True))


def write_items(connection, ids, values):
    connection.executemany(
        "INSERT INTO contents (id, key, sample_hash, size, kind, width, height, frames) "
        "VALUES (?1, printf('%09d', ?1), '', 0, iif(?1 % 2, 'video', 'picture'), 192, 128, 1)",
        zip(ids),
    )
    connection.executemany(
        "INSERT INTO files (path, content, size, modified_ns, state, volume) "
        "VALUES (?, ?, 0, 0, 'offline', ?)",
        [(os.fsencode(f"{ARCHIVE}/{n % 10}/{n:09}"), n, os.fsencode(ARCHIVE)) for n in ids],
    )
    connection.executemany(
        "INSERT INTO segments VALUES (?1, ?1, iif(?1 % 2, 'shot', 'picture'), 0, 1, "
        "iif(?1 % 2, 0, NULL), iif(?1 % 2, ?1 % 19, NULL), 0, '[0]', 1, NULL)",
        zip(ids),
    )
    connection.executemany(
        "INSERT INTO descriptions VALUES (NULL, ?, ?, ?, ?)",
        [
            (segment, row.name, row.version, value)
            for segment, own in zip(ids, values, strict=True)
            for row, value in zip(ROWS, own, strict=True)
        ],
    )


def timed(library, queries, has_exact):
    """Milliseconds for the first query and the median one, and the exact hits' share."""
    times, kept = [], []
    for query in queries:
        start = time.perf_counter()
        found = {hit.segment for hit in library.search(**query)}
        times.append(1000 * (time.perf_counter() - start))
        if has_exact:
            kept += [hit.segment in found for hit in library.search(**query, exact=True)]
    share = f"{np.mean(kept):.1%}" if kept else ""
    return f"{times[0]:.0f}", f"{statistics.median(times):.0f}", share


def measure(library, examples):
    some = [Example(segment=1000 * n + 1) for n in range(10)]
    options = {
        "Default blend": {},
        "In a tenth of the files": {"within": ARCHIVE / "3"},
        "Outside a tenth": {"not_within": ARCHIVE / "3"},
        "Shots of 5 s or more": {"kind": "shot", "min_duration": 5},
    }
    cases = {name: [{"like": path, **more} for path in examples] for name, more in options.items()}
    cases["6 liked, 4 unliked"] = [
        {"like": [example, *some[:5]], "unlike": some[6:]} for example in examples
    ]
    cases["Color shares"] = [{"color": "orange 30%, blue 40%"}] * 3
    cases["Sketch"] = [{"sketch": example} for example in examples[:3]]
    library.search(like=examples[0], color="red", sketch=examples[0])  # Writes the caches.
    rows = [
        [name, *timed(library, queries, "like" in queries[0])] for name, queries in cases.items()
    ]
    command = [sys.executable, "-c", "from framehound.cli import main; main()", "search"]
    start = time.perf_counter()
    subprocess.run(
        [*command, "--like", examples[0], "--library", library.folder],
        check=True,
        stdout=subprocess.DEVNULL,
    )
    cold = 1000 * (time.perf_counter() - start)
    rows.append(["The command, from a cold start", f"{cold:.0f}", "", ""])
    print_table("Search", ["Query", "First, ms", "Median, ms", "Of the exact top 20"], rows)


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("data", type=Path)
    parser.add_argument("--items", type=int, default=1_000_000)
    parser.add_argument("--keep", type=Path, help="keep the library here for the next run")
    arguments = parser.parse_args()
    photos = sorted((arguments.data / "pictures" / "corel-5k").glob("*.jpeg"))
    with tempfile.TemporaryDirectory() as scratch, Library(arguments.keep or scratch) as library:
        if next(library.files(), None) is None:
            build(library, photos[::2], arguments.items)
        measure(library, photos[1 :: 2 * (len(photos) // (2 * QUERIES))][:QUERIES])


if __name__ == "__main__":
    main()
