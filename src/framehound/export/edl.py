"""A cut list as a CMX 3600 edit decision list."""

from collections.abc import Iterator

from framehound.export.cuts import Cut, CutList, Gap
from framehound.export.sources import Numbering
from framehound.export.text import one_line, rate_text

_TITLE_LENGTH = 70
_MOST_EVENTS = 999


def edl_text(cuts: CutList) -> str:
    drop_frame = cuts.numbering.drop_frame
    lines = [f"TITLE: {cuts.title[:_TITLE_LENGTH]}", _mode(drop_frame), ""]
    number = 0
    for item in cuts.timed_items:
        if isinstance(item, Gap):
            # A comment belongs to the event before it, so there is none ahead of the first.
            if number:
                lines += [f"* NO SOURCE FOUND: {_span(cuts.numbering, item.record)}", ""]
            continue
        numbering, played = _source_range(item, cuts.numbering)
        if numbering.drop_frame != drop_frame:
            drop_frame = numbering.drop_frame
            lines.append(_mode(drop_frame))
        number += 1
        lines += [*_event(number, item, numbering, played, cuts), *_comments(item, cuts), ""]
    return "\r\n".join(lines)


def edl_notes(cuts: CutList) -> Iterator[str]:
    """What the format cannot carry."""
    rate = cuts.numbering.rate
    if any(source.numbering and source.numbering.rate != rate for source in cuts.sources):
        yield (
            f"An EDL has one frame rate, here {rate_text(rate)}, and the timecodes of sources at "
            "other rates were converted to it. OTIO and FCPXML keep each source's own rate."
        )
    if len(cuts.cuts) > _MOST_EVENTS:
        yield f"The EDL has more than {_MOST_EVENTS} events, which older programs refuse."


def _event(
    number: int, cut: Cut, numbering: Numbering, played: range, cuts: CutList
) -> Iterator[str]:
    reel, sound = cuts.reels[cut.source], cut.source.traits.sound
    tracks = "V" if sound is None else "B" if sound.channels == 1 else "AA/V"
    spans = f"{_span(numbering, played)} {_span(cuts.numbering, cut.record)}"
    yield f"{number:03}  {reel:<8} {tracks:<5} C        {spans}"
    if cut.speed != 1:
        # The FCM line gives the numbering, and OpenTimelineIO fails on a semicolon here.
        entry = numbering.timecode(played[0 if cut.speed >= 0 else -1]).replace(";", ":")
        pace = f"{'-' if cut.speed < 0 else ''}{abs(cut.speed) * float(numbering.rate):05.1f}"
        yield f"M2   {reel:<8}       {pace:<20} {entry}"


def _comments(cut: Cut, cuts: CutList) -> Iterator[str]:
    yield f"* FROM CLIP NAME: {cut.source.name}"
    yield f"* OTIO REFERENCE FROM: {one_line(cut.source.path)}"
    yield f"* COMMENT: {cut.label}{' (mirrored)' if cut.mirrored else ''}"
    own = cut.source.numbering
    if own and own.rate != cuts.numbering.rate:
        yield f"* SOURCE AT {rate_text(own.rate)} FPS: {_span(own, cut.played)}"


def _source_range(cut: Cut, record: Numbering) -> tuple[Numbering, range]:
    """The source's in and out points at the list's rate, which is the only one an EDL has."""
    own = cut.source.numbering
    if own is None or own.rate == record.rate:
        return own or record, cut.played
    # The start timecode keeps its hours, minutes and seconds; time from there is counted anew.
    first = own.timecode(own.origin)
    anew = Numbering.starting_at(f"{first[:8]}:00", record.rate, drop_frame=False)
    elapsed = (int(first[9:]) + cut.played.start - own.origin) / own.rate
    start = anew.origin + anew.frames_in(elapsed)
    return anew, range(start, start + max(1, round(len(cut.record) * abs(cut.speed))))


def _span(numbering: Numbering, counts: range) -> str:
    return f"{numbering.timecode(counts.start)} {numbering.timecode(counts.stop)}"


def _mode(drop_frame: bool) -> str:
    return "FCM: DROP FRAME" if drop_frame else "FCM: NON-DROP FRAME"
