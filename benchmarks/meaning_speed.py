"""Pictures embedded a second by `index --with meaning`, and by the model's reference code.

python benchmarks/meaning_speed.py DATA
"""

import sys
import tempfile
import time
from functools import partial
from pathlib import Path

import numpy as np
from markdown_tables import print_table
from meaning_reference import Reference

import framehound
from framehound.descriptors.runtime import best_device, fastest_type

ROUNDS, PICTURES = 4, 16


def timed(work):
    wall, cpu = time.perf_counter(), time.process_time()
    work()
    return np.array([time.perf_counter() - wall, time.process_time() - cpu])


def embedding_times(paths):
    """The pass alone, reading and storing included, on a library that is already indexed."""
    with tempfile.TemporaryDirectory() as folder, framehound.Library(folder) as library:
        library.index(paths)
        return timed(partial(library.index, with_=["meaning"]))


def main(data):
    paths = sorted((data / "pictures" / "flickr").glob("*.jpg"))
    reference = Reference()
    methods = {
        "reference code": lambda some: timed(partial(reference.pictures, some)),
        "Framehound": embedding_times,
    }
    for method in methods.values():
        method(paths[-2:])
    totals = dict.fromkeys(methods, 0)
    for first in range(0, ROUNDS * PICTURES, PICTURES):
        for name, method in methods.items():
            totals[name] += method(paths[first : first + PICTURES])
    print_table(
        f"Embedding on {best_device()}, where Framehound uses {fastest_type(best_device())}",
        ["Method", "Pictures a second", "Pictures a CPU second"],
        [[name, *np.round(ROUNDS * PICTURES / times, 2)] for name, times in totals.items()],
    )


if __name__ == "__main__":
    main(Path(sys.argv[1]))
