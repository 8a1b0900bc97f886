"""The table of descriptors. Indexing, search and the command line all follow from it."""

from framehound.descriptors.descriptor import Descriptor
from framehound.descriptors.group_rows import FLASHES, GROUP_ROWS
from framehound.records.arrays import Floats, Pixels
from framehound.records.descriptions import Description

_ROWS: tuple[Descriptor, ...] = (*GROUP_ROWS,)
DESCRIPTORS = {row.name: row for row in _ROWS}


def describe_picture(rgb: Pixels) -> list[Description]:
    """What every index run stores of a key frame or picture, given without its black bars."""
    rows = [row for row in _ROWS if row.computed_on == "index" and row.combine is None]
    return [row.description(row.describe(rgb)) for row in rows]


def describe_group(histograms: dict[str, Floats]) -> list[Description]:
    """A segment's group histograms, given by their descriptors' names, as they are stored."""
    rows = {row.name: row for row in (*GROUP_ROWS, FLASHES)}
    return [rows[name].description(histogram) for name, histogram in histograms.items()]
