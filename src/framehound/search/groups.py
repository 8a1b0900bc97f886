"""A library's groups: kept up to date, and searched through the best of them."""

from dataclasses import replace

import numpy as np

from framehound.descriptors.group_rows import AVERAGE
from framehound.descriptors.histogram import BINS
from framehound.neighbors.clustering import ALL_PAIRS_UP_TO
from framehound.neighbors.distances import intersection
from framehound.neighbors.nearest import checked_count
from framehound.neighbors.sparse import SparseRows
from framehound.neighbors.tree import GroupTree
from framehound.records.arrays import Floats, Integers
from framehound.records.groups import GROUP_SIZE
from framehound.records.progress import OnProgress, Progress, ignore_progress
from framehound.records.scope import Scope
from framehound.search.group_index import combining, gather, group_histograms
from framehound.search.holdings import segments_in
from framehound.store.database import Store
from framehound.store.descriptions import BLOCK_ROWS, newer_values, read_values
from framehound.store.groups import Grouping, load_grouping, save_grouping
from framehound.store.settings import save_setting, setting

SIZE_SETTING = "group size"
_MOST_JOINING = 0.1  # The share by which a large library may grow before it is clustered anew.


def choose_size(store: Store, size: int | None, count: int | None) -> None:
    """Remember `size` for the groups, or else the size that makes `count` of them today."""
    if size is not None:
        save_setting(store, SIZE_SETTING, checked_count("size", size))
    elif count is not None:
        save_setting(
            store,
            SIZE_SETTING,
            max(len(segments_in(store, Scope())) / checked_count("count", count), 1),
        )


def current_grouping(store: Store, on_progress: OnProgress = ignore_progress) -> Grouping:
    """The groups of all that the library holds."""
    size = setting(store, SIZE_SETTING, GROUP_SIZE)
    grouping = load_grouping(store, AVERAGE.version)
    if grouping is None or grouping.size != size:
        grouping = _clustered(store, size, on_progress)
    elif newer_values(store, AVERAGE, grouping.newest, 1):
        grouping = _joined(store, grouping, on_progress) or _clustered(store, size, on_progress)
    else:
        return grouping
    save_grouping(store, AVERAGE.version, grouping)
    return grouping


def candidate_segments(
    store: Store,
    query: Floats,
    best: int,
    histogram: str = "average",
    *,
    at_least: int = 1,
    among: Integers | None = None,
    on_progress: OnProgress = ignore_progress,
) -> Integers:
    """The segments in the `best` groups for a histogram, or in more if `at_least` needs them.

    With `among`, other segments do not count, nor do groups that hold none of these.
    """
    combine, grouping = combining(histogram), current_grouping(store, on_progress)
    tree, segments = grouping.tree, grouping.segments
    wanted = np.full(len(segments), True) if among is None else np.isin(segments, among)
    histograms = group_histograms(
        tree, histogram, lambda group: combine(histograms_of(store, segments[tree.members(group)]))
    )
    members = map(tree.members, tree.best_groups(query, intersection, histograms))
    kept = (segments[rows[wanted[rows]]] for rows in members)
    return gather(kept, best, min(at_least, int(wanted.sum())))


def histograms_of(store: Store, segments: Integers) -> Floats:
    """The segments' average histograms. One that is gone has an empty histogram."""
    values = read_values(store, AVERAGE, segments.tolist())
    return AVERAGE.encoding.decode([values.get(segment, b"") for segment in segments.tolist()])


def _clustered(store: Store, size: float, on_progress: OnProgress) -> Grouping:
    segments, rows, newest = _all_histograms(store)
    tree = GroupTree.grow(rows, size, on_progress=on_progress)
    return Grouping(tree, segments, newest, len(rows), size)


def _joined(store: Store, grouping: Grouping, on_progress: OnProgress) -> Grouping | None:
    """Each new segment in its nearest group; None where clustering anew is quick, or is due."""
    if grouping.clustered <= ALL_PAIRS_UP_TO:
        return None
    room = int(grouping.clustered * (1 + _MOST_JOINING)) - len(grouping.segments)
    new = newer_values(store, AVERAGE, grouping.newest, room + 1)
    if not 0 < len(new) <= room:
        return None
    tree, groups = grouping.tree, []
    for _, _, value in new:
        [histogram] = AVERAGE.encoding.decode([value])
        groups.append(next(tree.best_groups(histogram, intersection, tree.averages.dense)))
        on_progress(Progress("Grouping", len(groups), len(new)))
    return grouping._replace(
        tree=replace(tree, group_of=np.append(tree.group_of, groups)),
        segments=np.append(grouping.segments, [segment for _, segment, _ in new]),
        newest=new[-1][0],
    )


def _all_histograms(store: Store) -> tuple[Integers, SparseRows, int]:
    """The segments, their histograms, and the id of the newest description among these."""
    segments, parts, newest = [], [SparseRows.of(np.empty((0, BINS)))], 0
    while rows := newer_values(store, AVERAGE, newest, BLOCK_ROWS):
        newest = rows[-1][0]
        segments += [segment for _, segment, _ in rows]
        parts.append(SparseRows.of(AVERAGE.encoding.decode([value for _, _, value in rows])))
    return np.array(segments, np.int64), SparseRows.joined(parts), newest
