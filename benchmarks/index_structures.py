"""Recall against time for one index structure of each kind, on crops of the Corel pictures.

    python benchmarks/index_structures.py DATA [--rows N] [--plot FILE]

Needs faiss-cpu and scikit-learn. All run on one core, and answer with the top 20 under L1. Those
that work in Euclidean space get each histogram's square roots along 96 principal axes, and their
candidates are then ranked by the true distance, on their own time.
"""

import argparse
import time
from pathlib import Path

import faiss
import numpy as np
from corel_histograms import crops_and_queries
from sklearn.decomposition import PCA
from sklearn.neighbors import BallTree
from threadpoolctl import threadpool_limits

from framehound.evaluation.measures import retrieval_accuracy
from framehound.neighbors.distances import l1
from framehound.neighbors.index import HistogramIndex
from framehound.neighbors.sparse import SparseRows
from framehound.search.group_index import GroupIndex

TOP = 20
QUERIES = 100
AXES = 96
SECONDS_A_SETTING = 1.5


class Collection:
    """The histograms, and the view of them that Euclidean structures take."""

    def __init__(self, histograms):
        self.histograms = histograms
        fitted = PCA(AXES, random_state=0).fit(np.sqrt(histograms[:20_000]))
        self._axes = np.ascontiguousarray(fitted.components_.T)
        self._center = fitted.mean_ @ self._axes
        self.points = SparseRows.of(histograms).roots_times(self._axes) - self._center

    def reranked(self, query, candidates_of):
        rows = np.ravel(candidates_of(np.sqrt(query[None]) @ self._axes - self._center))
        rows = rows[rows >= 0]
        return rows[np.argsort(l1(query, self.histograms[rows]))[:TOP]]

    def through(self, index, count, parameters=None):
        """A search that re-ranks `count` candidates of a FAISS index."""
        return lambda query: self.reranked(
            query, lambda point: index.search(point, count, params=parameters)[1]
        )


def scan(collection):
    index = faiss.IndexFlat(collection.histograms.shape[1], faiss.METRIC_L1)
    index.add(collection.histograms)
    return {"exact": lambda query: index.search(query[None], TOP)[1]}


def bounded_scan(collection):
    index = HistogramIndex(collection.histograms)
    return {"exact": lambda query: index.search(query, TOP)[0]}


def groups(collection):
    index = GroupIndex(collection.histograms)
    return {
        f"{best} groups": lambda query, best=best: index.search(query, TOP, "l1", best=best)[0]
        for best in (32, 128, 512)
    }


def hashing(collection):
    index = faiss.IndexLSH(AXES, 512, True, False)
    index.train(collection.points[:20_000])
    index.add(collection.points)
    return {f"{count} candidates": collection.through(index, count) for count in (100, 400, 1600)}


def learned_quantizer(collection):
    lists = round(len(collection.points) ** 0.5)
    index = faiss.index_factory(AXES, f"IVF{lists},PQ{AXES // 2}x4fsr")
    index.train(collection.points[: 50 * lists])
    index.add(collection.points)
    return {
        f"{probes} lists, {count} candidates": collection.through(
            index, count, faiss.SearchParametersIVF(nprobe=probes)
        )
        for probes, count in ((8, 100), (16, 400), (64, 1600))
    }


def metric_tree(collection):
    tree = BallTree(collection.points)

    def search(count):
        return lambda query: collection.reranked(query, lambda point: tree.query(point, count)[1])

    return {f"{count} candidates": search(count) for count in (100, 400)}


def graph(collection):
    index = faiss.IndexHNSWFlat(AXES, 16)
    index.add(collection.points)
    return {
        f"{count} candidates": collection.through(
            index, count, faiss.SearchParametersHNSW(efSearch=count)
        )
        for count in (100, 400, 1600)
    }


STRUCTURES = {
    "Scan (FAISS flat)": scan,
    "HistogramIndex": bounded_scan,
    "Groups (GroupIndex)": groups,
    "Hashing (FAISS LSH)": hashing,
    "Learned quantizer (FAISS IVF-PQ)": learned_quantizer,
    "Metric tree (scikit-learn ball tree)": metric_tree,
    "Graph (FAISS HNSW)": graph,
}


def measure(search, queries, exact):
    """Milliseconds a query and recall. Slow settings get fewer queries, but at least ten."""
    search(queries[0])
    answers, start = [], time.process_time()
    for query in queries:
        answers.append(search(query))
        if len(answers) >= 10 and time.process_time() - start > SECONDS_A_SETTING:
            break
    milliseconds = 1e3 * (time.process_time() - start) / len(answers)
    return milliseconds, np.mean(list(map(retrieval_accuracy, answers, exact)))


def plot(curves, rows, path):
    from matplotlib.figure import Figure

    figure = Figure(figsize=(7.5, 4.2), layout="constrained")
    axes = figure.subplots()
    for name, points in curves.items():
        axes.plot(*zip(*points, strict=True), "o-", label=name)
    axes.set(xscale="log", xlabel="Milliseconds a query", ylabel=f"Share of the exact top {TOP}")
    axes.set_title(f"{rows:,} histograms under L1, one core")
    axes.grid(alpha=0.3)
    axes.legend(fontsize="small")
    figure.savefig(path, dpi=100)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--rows", type=int, default=100_000)
    parser.add_argument("--plot", type=Path)
    options = parser.parse_args()
    threadpool_limits(1)

    histograms, queries = crops_and_queries(options.data, options.rows, QUERIES)
    collection = Collection(histograms)
    exact = list(map(bounded_scan(collection)["exact"], queries))
    print("| Structure | Build | Setting | Recall | A query |\n|---|---|---|---|---|")
    curves = {}
    for name, build in STRUCTURES.items():
        start = time.process_time()
        searches = build(collection)
        built = f"{time.process_time() - start:.1f} s"
        for setting, search in searches.items():
            milliseconds, recall = measure(search, queries, exact)
            curves.setdefault(name, []).append((milliseconds, recall))
            print(f"| {name} | {built} | {setting} | {recall:.1%} | {milliseconds:.2f} ms |")
        del searches, search
    if options.plot:
        plot(curves, options.rows, options.plot)


if __name__ == "__main__":
    main()
