"""Turn the result of `trace` into the list from which an editor rebuilds the edit."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import count

from framehound.export.assembly import (
    OpenSource,
    record_numbering,
    selection_pick,
    widened,
)
from framehound.export.cuts import Cut, CutList, Gap
from framehound.export.sources import Numbering, Source
from framehound.records.exports import ExportOptions
from framehound.records.matches import TracedStretch


def list_conform(
    stretches: Sequence[TracedStretch], open_source: OpenSource, options: ExportOptions
) -> CutList:
    """Each stretch at its own timecode in the traced clip. Several clips follow each other."""
    queries = [open_source(path) for path in dict.fromkeys(each.query for each in stretches)]
    first = queries[0]
    own = first.numbering if options.rate is None else None
    numbering = own or record_numbering(queries, options.rate)
    items: list[Cut | Gap] = []
    for query in queries:
        shift = items[-1].record.stop if items else numbering.origin
        cuts = [
            _cut(
                stretch, _record(query, stretch, numbering, shift), numbering, open_source, options
            )
            for stretch in sorted(stretches, key=lambda each: each.query_start)
            if stretch.query == query.path
        ]
        whole = _on_record(query, query.extent, numbering, shift)
        items += _with_gaps([cut for cut in cuts if cut.record], whole, query)
    numbers = count(1)
    items = [
        replace(item, label=f"Event {next(numbers)}") if isinstance(item, Cut) else item
        for item in items
    ]
    return CutList(first.name, "conform", numbering, first.width, first.height, items)


def _record(query: Source, stretch: TracedStretch, numbering: Numbering, shift: int) -> range:
    counts = query.counts(range(stretch.query_start_frame, stretch.query_end_frame))
    return _on_record(query, counts, numbering, shift)


def _on_record(query: Source, counts: range, numbering: Numbering, shift: int) -> range:
    own = query.numbering or numbering
    start, end = (
        numbering.frames_in((n - own.origin) / own.rate) for n in (counts.start, counts.stop)
    )
    return range(shift + start, shift + end)


def _cut(
    stretch: TracedStretch,
    record: range,
    numbering: Numbering,
    open_source: OpenSource,
    options: ExportOptions,
) -> Cut:
    """The measured speed counts only where it moves the out point by more than a frame."""
    pick = selection_pick(stretch, open_source, "")
    source = pick.source
    own = source.numbering or numbering
    seconds = len(record) / numbering.rate
    speed = stretch.speed if abs(stretch.speed - 1) * seconds * own.rate > 1 else 1.0
    length = max(1, own.frames_in(speed * seconds))
    # Editors refuse an event that reaches past the end of its source.
    start = max(min(source.counts(pick.frames).start, source.extent.stop - length), own.origin)
    played = range(start, start + length)
    frames, speed = widened(pick, options), -speed if stretch.backward else speed
    return Cut(
        source, frames, played, record, pick.key_frames, "", pick.facts, speed, stretch.mirrored
    )


def _with_gaps(cuts: list[Cut], whole: range, query: Source) -> Iterator[Cut | Gap]:
    facts = {"query": query.path, "note": "no source found"}
    position = whole.start
    for cut in cuts:
        if position < cut.record.start:
            yield Gap(range(position, cut.record.start), facts)
        yield cut
        position = cut.record.stop
    if position < whole.stop:
        yield Gap(range(position, whole.stop), facts)
