"""The answers of `describe` and `compare`."""

from dataclasses import dataclass

from framehound.records.hits import Swatch


@dataclass(frozen=True)
class TextureFacts:
    """Co-occurrence moments of adjacent pixels, and the strongest Gabor filter's wave."""

    energy: float
    entropy: float
    contrast: float
    inverse_difference: float
    wavelength: float
    orientation: float


@dataclass(frozen=True)
class ShapeFacts:
    """The measures of a region. `corners` counts its polygon's, and `tips` its skeleton's."""

    share: float
    rectangularity: float
    elongatedness: float
    solidity: float
    corners: int
    tips: int
    chain_code: str


@dataclass(frozen=True)
class RegionFacts:
    """A region, with the name by which `where` knows its color, and its center as shares (x, y).

    `relations` maps a word such as "above" to the numbers of the regions of which it is true.
    """

    number: int
    color: str
    color_name: str
    center: tuple[float, float]
    shape: ShapeFacts
    texture: TextureFacts
    relations: dict[str, list[int]]


@dataclass(frozen=True)
class Portrait:
    """What the descriptors see in a picture. A blank one has no `figure`."""

    path: str | None
    palette: list[Swatch]
    texture: TextureFacts
    figure: ShapeFacts | None
    regions: list[RegionFacts]


@dataclass(frozen=True)
class Comparison:
    """How far apart two examples are under one descriptor and one distance.

    `default` marks the distance that a search uses unless told otherwise.
    """

    family: str
    descriptor: str
    distance: str
    value: float
    default: bool
