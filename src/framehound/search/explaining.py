"""What the descriptors see in one example, and how far apart they put two."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from framehound.descriptors.arrangement import ARRANGEMENT
from framehound.descriptors.color_names import color_name
from framehound.descriptors.color_spaces import to_gray, to_lab
from framehound.descriptors.contours import chain_code, polygon_approximation
from framehound.descriptors.cooccurrence import texture_moments
from framehound.descriptors.descriptor import FAMILIES, Descriptor
from framehound.descriptors.encodings import Sparse
from framehound.descriptors.figure import figure_mask
from framehound.descriptors.gabor import GABOR, dominant_wave
from framehound.descriptors.palette import palette
from framehound.descriptors.regions import region_means, segment_regions
from framehound.descriptors.relations import Regions, region_vector, spatial_relation
from framehound.descriptors.shape import OUTLINE
from framehound.descriptors.shape_measures import elongatedness, rectangularity, solidity
from framehound.descriptors.skeletons import skeleton_graph
from framehound.descriptors.table import DESCRIPTORS
from framehound.neighbors.distances import DISTANCES
from framehound.records.arrays import Integers, Mask, Pixels
from framehound.records.errors import UsageError
from framehound.records.explanations import (
    Comparison,
    Portrait,
    RegionFacts,
    ShapeFacts,
    TextureFacts,
)
from framehound.search.comparing import blend_of, distance_function
from framehound.search.examples import Sample
from framehound.store.database import Store

# The other relations follow from these.
_STATED = "above", "left of", "inside", "touching"


class Sight(NamedTuple):
    """A picture as each family sees it.

    `rgb`, its regions' `labels` and the smaller `gray` lack the black bars; `whole` and its
    `figure` have them.
    """

    rgb: Pixels
    labels: Integers
    gray: Pixels
    whole: Pixels
    figure: Mask

    @classmethod
    def of(cls, sample: Sample) -> "Sight":
        if sample.is_folder:
            raise UsageError("only one picture or frame can be described, not a folder")
        rgb, whole = sample.picture(ARRANGEMENT), sample.picture(OUTLINE)
        return cls(
            rgb, segment_regions(rgb), to_gray(sample.picture(GABOR)), whole, figure_mask(whole)
        )


def portrait_of(sight: Sight, path: str | None) -> Portrait:
    figure = _shape(sight.figure) if sight.figure.any() else None
    regions = list(_regions(sight.rgb, sight.labels))
    return Portrait(path, palette(sight.rgb), _texture(sight.gray), figure, regions)


def compared_rows(store: Store, names: list[str]) -> list[Descriptor]:
    """The descriptors with these names or in these families. Without names, all there are."""
    searched = [each.descriptor for each in blend_of(store, dict.fromkeys(names, 1.0), None)]
    listed = [row for row in DESCRIPTORS.values() if not names or row.family in names]
    return list({row.name: row for row in (*searched, *listed)}.values())


def comparisons(first: Sample, second: Sample, rows: list[Descriptor]) -> Iterator[Comparison]:
    """Each descriptor's own distance, and for a histogram all the others too.

    Of clips or folders, the two nearest pictures count, as they do in a search.
    """
    for row in sorted(rows, key=lambda row: FAMILIES.index(row.family)):
        ours, theirs = first.vectors(row), second.vectors(row)
        own = row.distance if isinstance(row.distance, str) else "own"
        for name in DISTANCES if isinstance(row.encoding, Sparse) else [own]:
            measure = distance_function(row, None if name == own else name)
            value = min(float(measure(vector, theirs).min()) for vector in ours)
            yield Comparison(row.family, row.name, name, max(0.0, round(value, 5)), name == own)


def _regions(rgb: Pixels, labels: Integers) -> Iterator[RegionFacts]:
    regions = Regions.of(region_vector(rgb))
    holding = {name: spatial_relation(regions, name)[0] > 0.5 for name in _STATED}
    for index, color in enumerate(np.rint(region_means(labels, rgb)).astype(np.uint8)):
        mask = labels == index
        x, y = (round(float(share), 3) for share in regions.centers[0, index])
        relations = {
            name: (np.flatnonzero(table[index]) + 1).tolist() for name, table in holding.items()
        }
        yield RegionFacts(
            number=index + 1,
            color=f"#{color.tobytes().hex()}",
            color_name=color_name(to_lab(color)),
            center=(x, y),
            shape=_shape(mask),
            texture=_texture(rgb, mask),
            relations=relations,
        )


def _shape(mask: Mask) -> ShapeFacts:
    return ShapeFacts(
        share=round(float(mask.mean()), 4),
        rectangularity=round(rectangularity(mask), 3),
        elongatedness=round(elongatedness(mask), 3),
        solidity=round(solidity(mask), 3),
        corners=len(polygon_approximation(mask)),
        tips=int(np.count_nonzero(skeleton_graph(mask).degrees == 1)),
        chain_code="".join(map(str, chain_code(mask))),
    )


def _texture(picture: Pixels, mask: Mask | None = None) -> TextureFacts:
    measures = (
        *texture_moments(picture, mask)[0].mean(axis=0).tolist(),
        *dominant_wave(picture, mask),
    )
    return TextureFacts(*(round(measure, 4) for measure in measures))
