"""Repeat the three experiments of Ferman et al. (2000), and measure the lecture's claims.

    python benchmarks/paper.py DATA [--only shots|groups|claims] [--plot FILE]

Prints the tables of docs/paper.md. Nothing here is timed, and every random choice is seeded.
"""

import argparse
from bisect import bisect_left
from functools import cache
from pathlib import Path

import numpy as np
from corel_histograms import corel_paths
from lecture_claims import measure_claims
from markdown_tables import print_table
from paper_footage import edited_segments, take_pieces

from framehound import GroupIndex, HistogramIndex, match_coefficients, ycbcr_histogram
from framehound.evaluation.measures import nmrr, relevance, retrieval_accuracy
from framehound.media.pictures import read_picture
from framehound.neighbors.distances import DISTANCES, intersection

TABLE_1_DISTANCES = "l1", "l2", "chi-square", "intersection"
TABLE_1_HISTOGRAMS = "average", "median", "key", "rescaled_median"
PICTURES, GROUPS, QUERIES, TOP = 3856, 175, 300, 20
BEST_GROUPS = 2, 3, 6, 9, 12, 18, 24, 30, 40, 50
ACCURACY = 0.9


def table_1(segments, queries, title):
    """ANMRR of the `queries` among all `segments`, with the standard error of a difference."""
    labels = [segment.relatives or f"alone {row}" for row, segment in enumerate(segments)]
    scores = {}
    for kind in TABLE_1_HISTOGRAMS:
        histograms = np.array([getattr(segment, kind) for segment in segments])
        for name in TABLE_1_DISTANCES:
            apart = np.zeros((len(segments), len(segments)))
            apart[queries] = [DISTANCES[name](query, histograms) for query in histograms[queries]]
            scores[kind, name] = nmrr(relevance(apart, labels)[queries])
    print_table(
        f"ANMRR on {title}: {len(queries)} queries among {len(segments)} segments",
        ["Histogram", *TABLE_1_DISTANCES, "Gain over the key frame under l1"],
        [
            [
                kind,
                *(f"{scores[kind, name].mean():.3f}" for name in TABLE_1_DISTANCES),
                mean_with_error(scores["key", "l1"] - scores[kind, "l1"]),
            ]
            for kind in TABLE_1_HISTOGRAMS
        ],
    )


def mean_with_error(values):
    return f"{values.mean():.3f} ± {values.std(ddof=1) / np.sqrt(len(values)):.3f}"


def intersection_search(segments, labeled):
    intersections = np.array([segment.intersection for segment in segments])

    def outcome(title, rows, frame):
        found = [match_coefficients(getattr(segments[row], frame), intersections) for row in rows]
        own = np.array([coefficients[row] for coefficients, row in zip(found, rows, strict=True)])
        ranks = (found <= own[:, None]).sum(axis=1)  # A tie counts against the true segment.
        candidates = np.isfinite(found).sum(axis=1).mean()
        kept, first = np.isfinite(own).sum(), (ranks == 1).sum()
        return [title, len(rows), f"{candidates:.1f}", kept, first, ranks.max()]

    everything = range(len(segments))
    print_table(
        f"Intersection search among {len(segments)} segments",
        ["Frames", "Queries", "Mean candidates", "True one kept", "First", "Worst rank"],
        [
            outcome("Key frames of the set-up queries", labeled, "key"),
            outcome("Key frames of all segments", everything, "key"),
            outcome("A random frame of each segment", everything, "some_frame"),
        ],
    )


def shot_experiments(data):
    edited = edited_segments(data)
    segments = edited + take_pieces(data)
    labeled = [row for row, segment in enumerate(edited) if segment.relatives]
    table_1(segments, labeled, "recurring set-ups")
    table_1(segments, list(range(len(edited), len(segments))), "pieces of one take")
    intersection_search(edited, labeled)


def trial(index, queries, exact, **options):
    """From L, the number of groups to open, to the mean comparisons and the mean accuracy."""

    @cache
    def outcome(best):
        compared = []

        def counting(query, rows):
            compared.append(len(rows))
            return intersection(query, rows)

        found = [index.search(query, TOP, counting, best=best, **options)[0] for query in queries]
        return sum(compared) / len(queries), np.mean(list(map(retrieval_accuracy, found, exact)))

    return outcome


def figure_1(data, plot_path):
    paths = corel_paths(data)[: PICTURES + QUERIES]
    histograms = np.array([ycbcr_histogram(read_picture(path).rgb) for path in paths])
    pictures, queries = histograms[:PICTURES], histograms[PICTURES:]
    scan = HistogramIndex(pictures)
    exact = [scan.search(query, TOP, "intersection")[0] for query in queries]
    papers = GroupIndex(pictures, count=GROUPS, refine=False)
    searches = {
        f"175 groups, {kind} histograms": (papers, {"histogram": kind, "flat": True})
        for kind in ("average", "median", "intersection")
    }
    searches["Framehound's default tree"] = GroupIndex(pictures), {}
    trials = {
        name: trial(index, queries, exact, **options) for name, (index, options) in searches.items()
    }
    print_table(
        f"Comparisons for {ACCURACY:.0%} of the top {TOP} among {PICTURES} pictures",
        ["Search", "Groups", "Least L", "Accuracy", "Comparisons"],
        [[name, group_sizes(searches[name][0]), *needed(trials[name])] for name in searches],
    )
    if plot_path:
        plot(trials, plot_path)


def group_sizes(index):
    sizes = np.bincount(index.tree.group_of)
    return f"{len(sizes)} of {sizes.min()} to {sizes.max()}"


def needed(outcome):
    enough = next(best for best in [*BEST_GROUPS, GROUPS] if outcome(best)[1] >= ACCURACY)
    best = bisect_left(range(enough), ACCURACY, lo=enough // 2, key=lambda best: outcome(best)[1])
    comparisons, accuracy = outcome(best)
    return [best, f"{accuracy:.1%}", f"{comparisons:.0f}"]


def plot(trials, path):
    from matplotlib.figure import Figure

    figure = Figure(figsize=(7.5, 4.5), layout="constrained")
    axes = figure.subplots()
    for name, outcome in trials.items():
        comparisons, accuracies = np.transpose(list(map(outcome, BEST_GROUPS)))
        axes.plot(comparisons, 100 * accuracies, ".-", label=name)
    axes.plot([400, 1200], [90, 90], "k*", markersize=10, label="The paper: average, median")
    axes.set(xscale="log", xlabel="Comparisons a query", ylabel="Retrieval accuracy, %")
    ticks = [100, 200, 300, 400, 600, 800, 1200]
    axes.set_xticks(ticks, map(str, ticks))
    axes.minorticks_off()
    axes.grid(alpha=0.3)
    axes.legend(fontsize="small", loc="lower right")
    figure.savefig(path, dpi=100)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--only", choices=["shots", "groups", "claims"])
    parser.add_argument("--plot", type=Path, help="where to draw Figure 1")
    options = parser.parse_args()
    if options.only in (None, "shots"):
        shot_experiments(options.data)
    if options.only in (None, "groups"):
        figure_1(options.data, options.plot)
    if options.only in (None, "claims"):
        measure_claims(options.data)


if __name__ == "__main__":
    main()
