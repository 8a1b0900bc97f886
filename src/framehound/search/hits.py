"""From segment ids to hits."""

import sqlite3
from collections.abc import Collection, Iterable
from dataclasses import replace
from typing import Any

from framehound.descriptors.palette import PALETTE, swatches
from framehound.media.timing import frame_at, time_of
from framehound.records.files import Place
from framehound.records.hits import Hit
from framehound.records.scope import Scope
from framehound.records.terms import terms_of
from framehound.records.words import Mention
from framehound.store.catalog import segment_rows
from framehound.store.contents import content_by_key, timeline_of
from framehound.store.database import Store
from framehound.store.descriptions import read_values
from framehound.store.files import places

_EVERYWHERE = Scope()


def hits_of(
    store: Store,
    segments: Iterable[int],
    scope: Scope = _EVERYWHERE,
    preferred: Collection[str] = (),
    words: str = "",
) -> list[Hit]:
    """A hit with score 0 for each of `segments` that has a file in `scope`, ranked in their order.

    Of identical files, one that is `preferred` is shown, or else one within reach, and of those
    the one whose path holds most of `words`.
    """
    rows = segment_rows(store, segments)
    palettes = read_values(store, PALETTE, rows)
    contents = {row["content"] for row in rows.values()}
    found = {content: places(store, content, scope) for content in contents}
    terms = set(terms_of(words))

    def order(place: Place) -> tuple[bool, bool, int]:
        lacking = len(terms.difference(terms_of(place.path))) if terms else 0
        return place.path not in preferred, place.offline is not None, lacking

    hits: list[Hit] = []
    for segment, row in rows.items():
        if not found[row["content"]]:
            continue
        shown, *copies = sorted(found[row["content"]], key=order)
        colors = PALETTE.encoding.decode([palettes[segment]]) if segment in palettes else ()
        hits.append(
            Hit(
                rank=len(hits) + 1,
                path=shown.path,
                score=0.0,
                offline=shown.offline,
                copies=tuple(copy.path for copy in copies),
                palette=tuple(swatch for values in colors for swatch in swatches(values)),
                **_position(row),
            )
        )
    return hits


def at_mention(store: Store, hit: Hit, mention: Mention) -> Hit:
    """`hit` with the reasons of `mention`, and narrowed to its moment if it has one."""
    hit = replace(hit, reasons=mention.reasons)
    content = content_by_key(store, hit.content)
    if mention.start is None or hit.start is None or content is None:
        return hit
    timeline = timeline_of(store, content.id)
    first = frame_at(timeline, mention.start)
    end = frame_at(timeline, mention.end or mention.start)
    end = max(first + 1, end + (time_of(timeline, end) < (mention.end or 0) - 1e-3))
    start_time, end_time = time_of(timeline, first), time_of(timeline, end)
    return replace(hit, start=start_time, end=end_time, start_frame=first, end_frame=end)


def _position(row: sqlite3.Row) -> dict[str, Any]:
    is_picture = row["kind"] == "picture"
    frames = ("start_frame", "end_frame", "key_frame")
    return {
        "segment": row["id"],
        "content": row["key"],
        "kind": row["kind"],
        "start": row["start_time"],
        "end": row["end_time"],
        "page": row["key_frame"] if is_picture and row["frames"] > 1 else None,
        **{name: None if is_picture else row[name] for name in frames},
    }
