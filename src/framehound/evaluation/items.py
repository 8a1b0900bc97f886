"""From labeled files and moments to the library's segments."""

from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path

import numpy as np

from framehound.evaluation.labels import Item, Labels
from framehound.media.timing import parse_moment, time_of
from framehound.records.arrays import Integers
from framehound.records.errors import FramehoundError, UsageError
from framehound.records.files import Content, Problem
from framehound.store.contents import content_at, timeline_of
from framehound.store.database import Store
from framehound.store.problems import problem_at
from framehound.store.shot_times import shot_times


def unindexed_files(store: Store, paths: Iterable[str]) -> list[str]:
    """Those of `paths` that the library has not tried to read as they are now."""
    new = [path for path in paths if not content_at(store, path) and not problem_at(store, path)]
    if missing := [path for path in new if not Path(path).is_file()]:
        raise FramehoundError(
            f"{len(missing)} of the labeled paths lead to no file, such as {missing[0]}; "
            "a relative path starts from the folder of the CSV file"
        )
    return new


def find_segments(store: Store, labeled: Labels) -> tuple[Integers, list[set[str]], list[Problem]]:
    """The items' segments and labels in a seeded random order, and the files left out.

    Identical files are one segment, and so one item with the labels of all.
    """
    names: dict[int, set[str]] = defaultdict(set)
    problems = []
    for item in sorted(labeled):
        if content := content_at(store, item.path):
            names[_segment_of(store, content, item)] |= labeled[item]
        else:
            problems.append(Problem(item.path, problem_at(store, item.path) or "it is not indexed"))
    segments = np.random.default_rng(0).permutation(np.array(list(names), np.int64))
    return segments, [names[segment] for segment in segments.tolist()], problems


def _segment_of(store: Store, content: Content, item: Item) -> int:
    """The shot at the item's moment; without one, the file's longest."""
    shots = shot_times(store, [content.id])[content.id]
    if not item.moment or content.kind != "video":
        return max(shots, key=lambda shot: shot.end - shot.start).segment
    timeline = timeline_of(store, content.id)
    try:
        seconds = time_of(timeline, parse_moment(timeline, item.moment))
    except UsageError as error:
        raise FramehoundError(f"the labels give {item.path} a wrong time: {error}") from error
    return [shot for shot in shots if shot.start <= seconds][-1].segment
