"""A descriptor's arrays, for use outside search."""

from collections.abc import Iterator

from framehound.records.arrays import Floats
from framehound.records.hits import Hit
from framehound.records.progress import OnProgress
from framehound.search.comparing import blend_of
from framehound.search.hits import hits_of
from framehound.search.holdings import selected
from framehound.search.likeness import filled_column
from framehound.store.database import Store


def descriptor_arrays(
    store: Store, name: str, on_progress: OnProgress
) -> Iterator[tuple[Hit, Floats]]:
    """Each segment as a hit without a score, and its values. A family gives its main descriptor."""
    descriptor, segments = blend_of(store, {name: 1.0}, None)[0].descriptor, selected(store)
    for slots, block in filled_column(store, descriptor, segments, on_progress).blocks(segments):
        rows = dict(zip(segments[slots].tolist(), block, strict=True))
        yield from ((hit, rows[hit.segment]) for hit in hits_of(store, rows))
