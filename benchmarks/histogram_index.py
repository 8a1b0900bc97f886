"""HistogramIndex against FAISS's flat L1 index on a million crops of the Corel pictures.

    python benchmarks/histogram_index.py DATA [--rows N] [--cpu-time]

Needs faiss-cpu, and 11 GB of memory for a million rows.
"""

import argparse
import time
import tracemalloc
from pathlib import Path

import faiss
import numpy as np
from corel_histograms import crops_and_queries

from framehound.neighbors.bounds import BIN_SUMS
from framehound.neighbors.distances import DISTANCES
from framehound.neighbors.index import HistogramIndex

QUERIES = 100
FAISS_QUERIES = 20
SCANNED_QUERIES = 1
TOP = 20


def mean_time(search, queries, clock):
    """Seconds for one query, and the answers."""
    search(queries[0])
    start = clock()
    answers = [search(query) for query in queries]
    return (clock() - start) / len(queries), answers


def time_faiss(histograms, queries, clock):
    flat = faiss.IndexFlat(histograms.shape[1], faiss.METRIC_L1)
    flat.add(histograms)
    seconds, answers = mean_time(lambda query: flat.search(query[None], TOP), queries, clock)
    print(f"FAISS {faiss.__version__}: {seconds * 1e3:.0f} ms, {histograms.nbytes / 1e6:.0f} MB")
    return seconds, [distances[0] for distances, _ in answers]


def build(histograms, clock):
    HistogramIndex(histograms[:100])  # Compiles the kernels.
    tracemalloc.start()
    start = clock()
    index = HistogramIndex(histograms)
    seconds, (held, peak) = clock() - start, tracemalloc.get_traced_memory()
    tracemalloc.stop()
    print(
        f"HistogramIndex: built in {seconds:.1f} s, {held / 1e6:.0f} MB "
        f"({held / histograms.nbytes:.0%} of FAISS's; {peak / histograms.nbytes:.0%} at peak)"
    )
    return index


def equals_scan(index, histograms, query, name):
    parts = np.array_split(histograms, len(histograms) // 100 + 1)
    scanned = np.concatenate([DISTANCES[name](query, part) for part in parts])
    return np.array_equal(index.search(query, TOP, name)[0], scanned.argsort(kind="stable")[:TOP])


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--rows", type=int, default=1_000_000)
    parser.add_argument("--cpu-time", action="store_true", help="for a busy machine")
    options = parser.parse_args()
    clock = time.process_time if options.cpu_time else time.perf_counter

    histograms, outside = crops_and_queries(options.data, options.rows, QUERIES)
    print(f"{len(histograms):,} rows; {np.count_nonzero(histograms[:999]) / 999:.0f} bins filled")
    peer, expected = time_faiss(histograms, outside[:FAISS_QUERIES], clock)
    index = build(histograms, clock)

    found = [index.search(query, TOP)[1] for query in outside[:FAISS_QUERIES]]
    print("same L1 distances as FAISS:", np.allclose(found, expected, atol=1e-5))
    for name in "chi-square", "intersection":
        same = all(equals_scan(index, histograms, q, name) for q in outside[:SCANNED_QUERIES])
        print(f"same {name} rows as a scan:", same)

    print("\n| Distance | Query from another picture | Indexed query |\n|---|---|---|")
    for name in BIN_SUMS:
        cells = []
        for queries in outside, histograms[:QUERIES]:
            seconds, _ = mean_time(lambda q, name=name: index.search(q, TOP, name), queries, clock)
            cells.append(f"{seconds * 1e3:.1f} ms, {peer / seconds:.0f} times as fast")
        print(f"| {name} | {' | '.join(cells)} |")


if __name__ == "__main__":
    main()
