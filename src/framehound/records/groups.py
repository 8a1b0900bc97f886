"""Groups of similar shots and pictures."""

from dataclasses import dataclass

from framehound.records.hits import Hit

GROUP_SIZE = 6
BEST_GROUPS = 32


@dataclass(frozen=True)
class Group:
    """A node of the tree of groups, `depth` levels below the one that was asked for.

    It holds `size` shots and pictures, in `subgroups` smaller groups or, at the lowest level,
    directly. `examples` are its most typical ones, scored by their intersection with its average.
    """

    id: int
    parent: int | None
    depth: int
    size: int
    subgroups: int
    examples: list[Hit]
