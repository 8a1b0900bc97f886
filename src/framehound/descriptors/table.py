"""The table of descriptors. Indexing, search and the command line all follow from it."""

from framehound.descriptors.arrangement import ARRANGEMENT
from framehound.descriptors.color_histogram import histogram_row
from framehound.descriptors.color_layout import COLOR_GRID, COLOR_LAYOUT
from framehound.descriptors.color_spaces import COLOR_SPACES
from framehound.descriptors.cooccurrence import GLCM
from framehound.descriptors.descriptor import FAMILIES, Descriptor
from framehound.descriptors.edge_histogram import EDGE_HISTOGRAM
from framehound.descriptors.edge_separation import EDGE_SEPARATION
from framehound.descriptors.gabor import GABOR
from framehound.descriptors.group_rows import FLASHES, GROUP_ROWS
from framehound.descriptors.palette import PALETTE
from framehound.descriptors.shape import OUTLINE, SILHOUETTE
from framehound.descriptors.signatures import COLOR, LAYOUT, TEXTURE
from framehound.descriptors.texture_tiles import TEXTURE_TILES
from framehound.records.arrays import Floats, Pixels
from framehound.records.descriptions import Description
from framehound.records.errors import UsageError

_ROWS: tuple[Descriptor, ...] = (
    COLOR,
    TEXTURE,
    LAYOUT,
    *GROUP_ROWS,
    PALETTE,
    *map(histogram_row, COLOR_SPACES),
    GLCM,
    EDGE_SEPARATION,
    GABOR,
    EDGE_HISTOGRAM,
    TEXTURE_TILES,
    COLOR_GRID,
    COLOR_LAYOUT,
    OUTLINE,
    SILHOUETTE,
    ARRANGEMENT,
)
DESCRIPTORS = {row.name: row for row in _ROWS}


def rows_named(name: str) -> list[Descriptor]:
    """The descriptors that stand for a family, or the one with this name, such as "hsv:18x3x3"."""
    if name in DESCRIPTORS:
        return [DESCRIPTORS[name]]
    if name.partition(":")[0] in COLOR_SPACES:
        return [histogram_row(name)]
    if rows := [row for row in _ROWS if row.family == name and row.family_weight]:
        return rows
    raise UsageError(
        f"unknown descriptor {name!r}; choose a family ({', '.join(FAMILIES)}) "
        f"or one of {', '.join(DESCRIPTORS)}"
    )


def describe_picture(rgb: Pixels) -> list[Description]:
    """What every index run stores of a key frame or picture, given without its black bars."""
    rows = [row for row in _ROWS if row.computed_on == "index" and row.combine is None]
    return [row.description(row.describe(rgb)) for row in rows]


def describe_group(histograms: dict[str, Floats]) -> list[Description]:
    """A segment's group histograms, given by their descriptors' names, as they are stored."""
    rows = {row.name: row for row in (*GROUP_ROWS, FLASHES)}
    return [rows[name].description(histogram) for name, histogram in histograms.items()]
