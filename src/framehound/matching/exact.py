"""The paper's search for a frame's shot, by intersection histograms alone."""

import numpy as np

from framehound.analysis.picture import DECODED_SIDE
from framehound.descriptors.group import match_coefficients
from framehound.descriptors.group_rows import FLASHES, INTERSECTION
from framehound.descriptors.histogram import ycbcr_histogram
from framehound.media.pictures import PictureLike, read_picture
from framehound.records.matches import Candidate
from framehound.records.scope import Scope
from framehound.store.database import Store
from framehound.store.descriptions import read_blocks
from framehound.store.files import places
from framehound.store.footage import segment_extent


def intersection_candidates(store: Store, picture: PictureLike, scope: Scope) -> list[Candidate]:
    """The segments that the still's histogram does not rule out, the likeliest first."""
    histogram = ycbcr_histogram(read_picture(picture, DECODED_SIDE).rgb)
    kept: dict[int, float] = {}
    for group in (INTERSECTION, FLASHES):
        for segments, intersections in read_blocks(store, group):
            coefficients = match_coefficients(histogram, intersections)
            for row in np.flatnonzero(np.isfinite(coefficients)):
                segment = int(segments[row])
                kept[segment] = min(float(coefficients[row]), kept.get(segment, np.inf))
    candidates = []
    for segment, coefficient in sorted(kept.items(), key=lambda item: item[1]):
        content, start, end, start_frame, end_frame, page = segment_extent(store, segment)
        candidates += [
            Candidate(place.path, start, end, start_frame, end_frame, page, round(coefficient, 6))
            for place in places(store, content, scope)
        ]
    return candidates
