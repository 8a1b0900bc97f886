"""Scoring ways of searching on the user's own labels."""

import tempfile
from collections.abc import Iterable, Mapping
from dataclasses import replace
from itertools import product
from pathlib import Path
from typing import TYPE_CHECKING

from framehound.library.indexing import Indexing
from framehound.library.plotting import Plotting
from framehound.library.searching import Searching
from framehound.records.errors import FramehoundError
from framehound.records.evaluations import Evaluation, MissRank, Rules
from framehound.records.progress import OnProgress, ignore_progress
from framehound.records.queries import Weights, weights_of
from framehound.records.scope import PathLike, absolute

if TYPE_CHECKING:
    from framehound.evaluation.labels import Labels

Choices = str | Iterable[str | None] | None
Method = tuple[str | None, str | None]


class Evaluating(Indexing, Searching, Plotting):
    def evaluate(
        self,
        labels: PathLike,
        *,
        by: Weights | Iterable[Weights | None] | None = None,
        distance: Choices = None,
        k: int = 20,
        queries: int | None = None,
        miss_rank: MissRank = "k+1",
        plot: PathLike | None = None,
        force: bool = False,
        on_progress: OnProgress = ignore_progress,
    ) -> list[Evaluation]:
        """Score each `by` under each `distance`, on a folder of class folders or a CSV file.

        Each labeled item, or a random sample of `queries`, searches the others. Unless all are
        indexed here, they are indexed in a temporary library, and this one is left as it is.
        """
        from framehound.evaluation.items import unindexed_files
        from framehound.evaluation.labels import read_labels
        from framehound.search.comparing import blend_of, distance_function

        rules = Rules(k, queries, miss_rank)
        methods = list(product(_blends(by), _choices(distance)))
        for weights, name in methods:  # A misspelled name fails now, not after a long run.
            for ingredient in blend_of(self._store, weights_of(weights), name):
                distance_function(ingredient.descriptor, ingredient.distance)
        labeled = read_labels(Path(absolute(labels)), self.folder)
        paths = sorted({item.path for item in labeled})
        save = plot and self._figure_saver(plot, force, paths)
        if new := unindexed_files(self._store, paths):
            if any("meaning" in weights_of(weights) for weights, _ in methods):
                raise FramehoundError(
                    f"meaning is scored only on indexed files: first index those such as {new[0]}"
                )
            with tempfile.TemporaryDirectory() as folder, type(self)(folder) as temporary:
                temporary.index(paths, on_progress=on_progress)
                found = temporary._evaluate(labeled, methods, rules, on_progress)
        else:
            found = self._evaluate(labeled, methods, rules, on_progress)
        if save:
            from framehound.evaluation.plots import evaluation_figure

            save(evaluation_figure(found))
        return found

    def _evaluate(
        self, labeled: "Labels", methods: list[Method], rules: Rules, on_progress: OnProgress
    ) -> list[Evaluation]:
        from framehound.evaluation.items import find_segments
        from framehound.evaluation.trial import Trial

        segments, names, problems = find_segments(self._store, labeled)
        trial, found = Trial(names, rules, on_progress), []
        for by, distance in methods:
            scores = self._scores_among(segments, by=by, distance=distance, on_progress=on_progress)
            found.append(replace(trial.run(scores, by, distance), problems=problems))
        return found


def _choices(choices: Choices) -> list[str | None]:
    return [choices] if choices is None or isinstance(choices, str) else list(choices) or [None]


def _blends(by: Weights | Iterable[Weights | None] | None) -> list[str | None]:
    """Each way to search as its text. A mapping is one blend, as it is to `search`."""
    blends = [by] if by is None or isinstance(by, str | Mapping) else list(by) or [None]
    return [
        blend
        if blend is None or isinstance(blend, str)
        else ",".join(f"{name}={weight:g}" for name, weight in weights_of(blend).items())
        for blend in blends
    ]
