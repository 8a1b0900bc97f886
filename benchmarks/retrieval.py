"""How well search ranks labeled pictures, with and without feedback.

python benchmarks/retrieval.py DATA [--sets wang,ukbench] [--by default,hsv] [--keep DIR]
"""

import argparse
import tempfile
from pathlib import Path

import numpy as np
from markdown_tables import print_table

from framehound import Library
from framehound.evaluation.measures import mean_average_precision, precision_at, relevance

# Each set's folder, a picture's class, and the `by` that its target is set for.
SETS = {
    "wang": (lambda path: int(path.stem) // 100, "default"),
    "ukbench": (lambda path: int(path.stem[-5:]) // 4, "default"),
    "kth-tips": (lambda path: path.parent.name, "texture"),
    "corel-5k": (lambda path: int(path.stem) // 1000, "default"),
}
SHOWN = 20
ROUNDS = 2


def ranking_figures(library, hits, labels, by):
    """Every picture queries all the others. The 4-score counts the query, as UKBench does."""
    segments = np.array([hit.segment for hit in hits])
    scores = np.array(list(library._scores_among(segments, by=None if by == "default" else by)))
    right = relevance(-scores, labels)
    of_four = 4 * precision_at(relevance(-scores, labels, keep_query=True), 4)
    figures = mean_average_precision(right), precision_at(right, 1), precision_at(right, SHOWN)
    return [by, *(f"{figure:.3f}" for figure in (*figures, of_four))]


def feedback_precisions(library, query, label_of):
    """After each round: the precision of the hits shown, and that of as many not judged before.

    The simulated user marks every hit shown as right or wrong. The query itself never counts.
    """
    judged, precisions = {query.segment: query}, []
    for _ in range(ROUNDS + 1):
        like = [hit for hit in judged.values() if label_of(hit) == label_of(query)]
        unlike = [hit for hit in judged.values() if label_of(hit) != label_of(query)]
        hits = library.search(like=like, unlike=unlike, top=SHOWN + len(like))
        shown = [hit for hit in hits if hit.segment != query.segment][:SHOWN]
        new = [hit for hit in hits if hit.segment not in judged][:SHOWN]
        precisions.append(
            [np.mean([label_of(hit) == label_of(query) for hit in some]) for some in (shown, new)]
        )
        judged |= {hit.segment: hit for hit in shown}
    return precisions


def measure(library, name, methods, every):
    class_of, target = SETS[name]

    def label_of(hit):
        return class_of(Path(hit.path))

    hits = sorted(library.search(kind="picture", top=100_000), key=lambda hit: hit.path)
    labels = np.array(list(map(label_of, hits)))
    print_table(
        f"{name}, {len(hits)} pictures",
        ["By", "mAP", "Nearest right", f"Precision at {SHOWN}", "Right of first 4"],
        [ranking_figures(library, hits, labels, by) for by in methods or [target]],
    )
    if name == "wang" and not methods:
        rounds = np.mean([feedback_precisions(library, hit, label_of) for hit in hits[::every]], 0)
        print_table(
            f"Feedback, {len(hits[::every])} queries",
            ["Rounds", f"Precision at {SHOWN}", "Of unjudged pictures only"],
            [[number, f"{shown:.3f}", f"{new:.3f}"] for number, (shown, new) in enumerate(rounds)],
        )


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("data", type=Path)
    parser.add_argument("--sets", default="wang,ukbench,kth-tips")
    parser.add_argument("--by", default="", help="families or descriptors to compare")
    parser.add_argument("--every", type=int, default=3, help="give feedback on every Nth query")
    parser.add_argument("--keep", type=Path, help="keep the libraries here for the next run")
    arguments = parser.parse_args()
    methods = [method for method in arguments.by.split(",") if method]
    with tempfile.TemporaryDirectory() as scratch:
        for name in arguments.sets.split(","):
            with Library((arguments.keep or Path(scratch)) / name) as library:
                library.index([arguments.data / "pictures" / name])
                measure(library, name, methods, arguments.every)


if __name__ == "__main__":
    main()
