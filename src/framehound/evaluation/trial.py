"""Let each labeled item query the others, and measure the rankings."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice

import numpy as np

from framehound.evaluation import measures
from framehound.records.arrays import Floats, Mask
from framehound.records.errors import FramehoundError
from framehound.records.evaluations import RECALL_LEVELS, Evaluation, Rules, method_title
from framehound.records.progress import OnProgress, Progress

_CURVE_RANKS = 100


class Trial:
    """Items with their `labels`. Two items are right answers for each other if they share one.

    Give the items in random order: ties keep it, and must not favor a class.
    """

    def __init__(self, labels: Sequence[set[str]], rules: Rules, on_progress: OnProgress) -> None:
        self._labels, self._rules, self._on_progress = labels, rules, on_progress
        classes = defaultdict(list)
        for item, names in enumerate(labels):
            for name in names:
                classes[name].append(item)
        self._members = {name: np.array(items) for name, items in classes.items()}
        totals = np.array([self._right_for(item).sum() for item in range(len(labels))], dtype=int)
        self._queries = np.flatnonzero(totals)[: rules.queries].tolist()
        self._totals = totals[self._queries]
        if not self._queries:
            raise FramehoundError(
                "no two items share a label; give a folder that holds a folder for each class, "
                "or a CSV file with the columns path and label"
            )

    def run(self, scores: Iterable[Floats], by: str | None, distance: str | None) -> Evaluation:
        """`scores` gives, for each item in turn as the query, the scores of all items."""
        k, shown = self._rules.k, min(_CURVE_RANKS, len(self._labels) - 1)
        kept = max(2 * self._totals.max() + 1, k, shown)  # The other measures stop there.
        task, heads, precisions, curves = f"Evaluating {method_title(by, distance)}", [], [], []
        for relevant in self._rankings(scores):
            precisions.append(measures.mean_average_precision(relevant))
            curves.append(measures.precision_at_recall(relevant, RECALL_LEVELS))
            heads.append(relevant[:kept].copy())
            self._on_progress(Progress(task, len(heads), len(self._queries), "queries"))
        top = np.array(heads)
        with_query = np.pad(top, ((0, 0), (1, 0)), constant_values=True)
        return Evaluation(
            by=by,
            distance=distance,
            items=len(self._labels),
            queries=len(top),
            anmrr=measures.anmrr(top, self._totals, miss_rank=self._rules.miss_rank),
            mean_average_precision=float(np.mean(precisions)),
            k=k,
            precision_at_k=measures.precision_at(top, k),
            nearest_neighbor=measures.precision_at(top, 1),
            bulls_eye=measures.bulls_eye(with_query, self._totals + 1),
            classes=self._by_class(precisions),
            precision_by_recall=np.mean(curves, axis=0).tolist(),
            precision_by_rank=[measures.precision_at(top, r) for r in range(1, shown + 1)],
        )

    def _rankings(self, scores: Iterable[Floats]) -> Iterator[Mask]:
        """Which ranks hold right answers, for each query, with the query itself left out."""
        queries = set(self._queries)
        for item, row in enumerate(islice(scores, self._queries[-1] + 1)):
            if item in queries:
                order = np.argsort(-row, kind="stable")
                yield self._right_for(item)[order[order != item]]

    def _by_class(self, scores: Sequence[float]) -> dict[str, float]:
        classes = defaultdict(list)
        for query, score in zip(self._queries, scores, strict=True):
            for name in self._labels[query]:
                classes[name].append(score)
        return {name: float(np.mean(classes[name])) for name in sorted(classes)}

    def _right_for(self, query: int) -> Mask:
        right = np.zeros(len(self._labels), dtype=bool)
        for name in self._labels[query]:
            right[self._members[name]] = True
        right[query] = False
        return right
