"""One row of the descriptor table."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal, get_args

from framehound.descriptors.encodings import Encoding
from framehound.records.arrays import Floats, Pixels
from framehound.records.descriptions import Description

Family = Literal["color", "texture", "shape", "layout", "meaning"]
FAMILIES: tuple[Family, ...] = get_args(Family)

DistanceFunction = Callable[[Floats, Floats], Floats]


@dataclass(frozen=True)
class Descriptor:
    """A way to describe a segment by an array, and to compare two such arrays.

    Raise `version` whenever the values change: two versions are never compared.
    """

    name: str
    version: int
    family: Family
    summary: str
    # From an RGB key frame or picture to a one-dimensional array.
    describe: Callable[[Pixels], Floats]
    encoding: Encoding
    # A name in `neighbors.distances`, or a function from (query, rows) to one distance a row.
    distance: str | DistanceFunction
    # "index": on every index run. "use": by the first search that needs it, or `index --with`.
    # "request": only by `index --with`.
    computed_on: Literal["index", "use", "request"] = "use"
    # From the (n, bins) values of every frame to the segment's. None: the key frame stands for it.
    combine: Callable[[Floats], Floats] | None = None
    # `describe` gets at most this many pixels on the longer side.
    longest: int = 256
    # Whether `describe` gets the black bars too, and RGBA where the picture has transparency.
    untrimmed: bool = False
    # Its weight in `--by FAMILY`, and in the default blend once the library holds it.
    family_weight: float = 0.0
    blend_weight: float = 0.0
    # The distance between unrelated pictures. None: the median that the query meets.
    typical_distance: float | None = None
    # A quicker descriptor that picks the candidates for this one, and how many it picks.
    shortlist: "tuple[Descriptor, int] | None" = None
    # For a histogram: where its bins lie, from which the quadratic form takes their similarity.
    bin_centers: Callable[[], Floats] | None = None
    # Whether search scales its values to sum to 1 before it compares them.
    rescaled: bool = False

    def description(self, vector: Floats) -> Description:
        """`vector` as it is stored."""
        return Description(self.name, self.version, self.encoding.encode(vector))
