"""More of what a user has tagged."""

from dataclasses import replace

from framehound.records.errors import FramehoundError, UsageError
from framehound.records.hits import Hit
from framehound.records.progress import ignore_progress
from framehound.records.queries import Example, Query
from framehound.search.engine import Search
from framehound.search.facts import tagged_segments
from framehound.search.pages import page_of
from framehound.store.database import Store

_MOST_EXAMPLES = 50


def suggestions(store: Store, keyword: str, top: int) -> list[Hit]:
    """The `top` hits for an even sample of the segments with `keyword`, without any of those."""
    if top < 1:
        raise UsageError(f"top must be at least 1, not {top}")
    if not (tagged := tagged_segments(store, keyword)):
        raise FramehoundError(f"nothing is tagged {keyword!r}: tag a few examples first")
    sample = sorted(tagged)[:: -(-len(tagged) // _MOST_EXAMPLES)]
    query = Query(like=tuple(Example(segment=segment) for segment in sample))
    hits = page_of(Search(store, query, ignore_progress), top + len(tagged), 0)
    new = [hit for hit in hits if hit.segment not in tagged]
    return [replace(hit, rank=rank) for rank, hit in enumerate(new[:top], 1)]
