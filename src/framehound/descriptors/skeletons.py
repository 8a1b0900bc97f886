"""The medial axis of a region, its skeleton by thinning, and the skeleton as a graph."""

from collections import Counter
from typing import NamedTuple

import numpy as np

from framehound.descriptors.contours import checked_mask
from framehound.descriptors.shape_measures import depths
from framehound.records.arrays import Floats, Integers, Mask

Point = tuple[int, int]
Path = list[Point]

_SIDES = ((1, 0), (0, 1), (-1, 0), (0, -1))
_CORNERS = ((1, 1), (-1, 1), (-1, -1), (1, -1))


class Branch(NamedTuple):
    """The pixels (x, y) that lead from one node to another. A loop ends where it starts."""

    start: int
    end: int
    path: Integers
    length: float


class SkeletonGraph(NamedTuple):
    """`nodes` holds the (x, y) of the skeleton's tips and forks, and one point of each ring."""

    nodes: Integers
    branches: list[Branch]

    @property
    def degrees(self) -> Integers:
        """How many branches meet at each node: 1 at a tip, and 3 or more at a fork."""
        ends = [node for branch in self.branches for node in (branch.start, branch.end)]
        return np.bincount(np.array(ends, np.int64), minlength=len(self.nodes))


def medial_axis(mask: Mask) -> Floats:
    """Blum's medial axis transform: the radius of the largest inscribed disk on the axis, else 0.

    The axis is the ridge of the distance to the boundary, where a disk touches it twice. The
    union of its disks gives the region back.
    """
    from skimage.morphology import medial_axis as ridge

    axis = ridge(np.pad(checked_mask(mask), 1), rng=0)[1:-1, 1:-1]
    return np.where(axis, depths(mask), np.float32(0))


def thinned(mask: Mask) -> Mask:
    """The region peeled down to lines one pixel wide, keeping its pieces and holes.

    This is Zhang and Suen's thinning. Bumps on the boundary disturb it less than the medial axis.
    """
    from skimage.morphology import skeletonize

    return np.asarray(skeletonize(checked_mask(mask)), bool)


def skeleton_graph(mask: Mask, *, prune: float = 2) -> SkeletonGraph:
    """The thinned region as tips and forks, joined by branches.

    A branch from a fork to a tip is dropped if it is shorter than `prune` times the region's
    depth at the fork, for then it stands for a corner or a bump and not for a limb.
    """
    depth = depths(mask)
    pixels = {(x, y) for y, x in np.argwhere(thinned(mask)).tolist()}
    paths = _trace(pixels)
    meeting = Counter(end for path in paths for end in (path[0], path[-1]))
    for path in paths:
        tip, fork = sorted((path[0], path[-1]), key=meeting.__getitem__)
        is_twig = meeting[tip] == 1 and meeting[fork] > 2
        if is_twig and _length(path) < prune * depth[fork[1], fork[0]]:
            pixels -= set(path) - {fork}
    return _graph(_trace(pixels))


def _graph(paths: list[Path]) -> SkeletonGraph:
    nodes = sorted({end for path in paths for end in (path[0], path[-1])})
    number = {node: index for index, node in enumerate(nodes)}
    branches = [
        Branch(number[path[0]], number[path[-1]], np.array(path), _length(path))
        for path in paths
        if len(path) > 1
    ]
    return SkeletonGraph(np.array(nodes, np.int64).reshape(-1, 2), branches)


def _length(path: Path) -> float:
    return float(np.hypot(*np.diff(path, axis=0).T).sum())


def _trace(pixels: set[Point]) -> list[Path]:
    """Split a skeleton into paths that meet only at their ends. A lone pixel is a path too."""
    unwalked = {pixel: _neighbors(pixel, pixels) for pixel in sorted(pixels)}
    nodes = {pixel for pixel, neighbors in unwalked.items() if len(neighbors) != 2}
    paths = [[pixel] for pixel, neighbors in unwalked.items() if not neighbors]
    # Whatever is left after the walks from the nodes is a ring, and any pixel may start it.
    for start in [*sorted(nodes), *unwalked]:
        while unwalked[start]:
            path = [start]
            while len(path) == 1 or (path[-1] not in nodes and unwalked[path[-1]]):
                step = unwalked[path[-1]].pop()
                unwalked[step].remove(path[-1])
                path.append(step)
            paths.append(path)
    return paths


def _neighbors(pixel: Point, pixels: set[Point]) -> list[Point]:
    """Adjacent pixels, but no diagonal one that two straight steps reach: that is no loop."""
    x, y = pixel
    diagonals = [
        (dx, dy) for dx, dy in _CORNERS if (x + dx, y) not in pixels and (x, y + dy) not in pixels
    ]
    return [(x + dx, y + dy) for dx, dy in (*_SIDES, *diagonals) if (x + dx, y + dy) in pixels]
