"""Lay segments and results out as a cut list."""

import math
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from fractions import Fraction
from pathlib import Path
from typing import NamedTuple

from framehound.export.cuts import Cut, CutList, Gap, Purpose
from framehound.export.sources import Numbering, Source
from framehound.export.text import one_line
from framehound.media.timecode import can_drop_frames
from framehound.media.timing import frame_at, time_of
from framehound.records.errors import UsageError
from framehound.records.exports import ExportOptions, Result, Selection
from framehound.records.matches import Answer, Match
from framehound.records.spreadsheets import Cell
from framehound.records.timeline import Timeline

OpenSource = Callable[[str], Source]

_PICTURE_SECONDS = 3
_DEFAULT_RATE = Fraction(25)
_DEFAULT_SIZE = (1920, 1080)
_TIE = 1e-6  # At 29.97, a time in milliseconds can be exactly half of one before its frame.
_FIRST_HOUR = "01:00:00:00"
_RESULT_FACTS = ("rank", "score", "verdict", "query", "query_start", "query_end")


class Pick(NamedTuple):
    """What was asked for, before it has handles and a place on the timeline."""

    source: Source
    frames: range
    key_frames: tuple[int, ...]
    label: str
    facts: dict[str, Cell]


def list_segments(sources: Sequence[Source], options: ExportOptions) -> CutList:
    """Whole files, split into their segments. One video's record timecodes are its own."""
    picks = [pick for source in sources for pick in _segment_picks(source)]
    if len(sources) != 1:
        return _end_to_end("Framehound files", "segments", picks, options)
    own = sources[0].numbering if options.rate is None else None
    return _end_to_end(sources[0].name, "segments", picks, options, own)


def list_results(
    results: Sequence[Result], open_source: OpenSource, options: ExportOptions
) -> CutList:
    """Hits in their order. An answer gives the frames at which its still was found."""
    picks: list[Pick | Gap] = []
    for number, result in enumerate(results, 1):
        if isinstance(result, Answer):
            picks += _answer_picks(result, open_source)
        elif isinstance(result, Match):
            picks.append(_match_pick(result, open_source, f"Match {number}"))
        else:
            picks.append(selection_pick(result, open_source, f"Hit {number}"))
    return _end_to_end("Framehound selects", "selects", picks, options)


def selection_pick(selection: Selection, open_source: OpenSource, label: str) -> Pick:
    source = open_source(selection.path)
    if source.timeline is None:
        frames = _page_of(source, getattr(selection, "page", None))
    else:
        frames = _frames_between(source, source.timeline, selection.start, selection.end)
    shots = source.segments_in(frames)
    keys = tuple(key for shot in shots for key in shot.key_frames if key in frames)
    return Pick(source, frames, keys or (frames[len(frames) // 2],), label, _facts_of(selection))


def widened(pick: Pick, options: ExportOptions) -> range:
    """The pick's frames with its whole shots and its handles, as far as the video has them."""
    timeline, frames = pick.source.timeline, pick.frames
    if timeline is None:
        return frames
    if options.whole_shots:
        shots = pick.source.segments_in(frames)
        frames = range(shots[0].start_frame, shots[-1].end_frame)
    start, end = frames.start - options.handles, frames.stop + options.handles
    return range(max(start, 0), min(end, len(timeline)))


def record_numbering(sources: Sequence[Source], rate: str | float | Fraction | None) -> Numbering:
    """From 01:00:00:00, at `rate` or else at the one that most of the sources have."""
    usual = Counter(source.numbering.rate for source in sources if source.numbering)
    chosen = max(usual, key=usual.__getitem__, default=_DEFAULT_RATE)
    if rate is not None:
        chosen = _parse_rate(rate)
    drop_frame = can_drop_frames(chosen) and any(
        source.numbering.drop_frame for source in sources if source.numbering
    )
    return Numbering.starting_at(_FIRST_HOUR, chosen, drop_frame)


def _end_to_end(
    title: str,
    purpose: Purpose,
    picks: Sequence[Pick | Gap],
    options: ExportOptions,
    numbering: Numbering | None = None,
) -> CutList:
    sources = [pick.source for pick in picks if isinstance(pick, Pick)]
    numbering = numbering or record_numbering(sources, options.rate)
    items: list[Cut | Gap] = []
    start = numbering.origin
    for pick in picks:
        if isinstance(pick, Gap):
            items.append(replace(pick, record=range(start, start)))
        else:
            items.append(_placed(pick, widened(pick, options), start, numbering))
        start = items[-1].record.stop
    return CutList(title, purpose, numbering, *_usual_size(sources), items)


def _placed(pick: Pick, frames: range, start: int, numbering: Numbering) -> Cut:
    own = pick.source.numbering
    played = pick.source.counts(frames) if own else range(numbering.frames_in(_PICTURE_SECONDS))
    length = max(1, numbering.frames_in(len(played) / (own or numbering).rate))
    record = range(start, start + length)
    return Cut(pick.source, frames, played, record, pick.key_frames, pick.label, pick.facts)


def _segment_picks(source: Source) -> Iterator[Pick]:
    numbers: Counter[str] = Counter()
    for segment in source.segments:
        frames = range(segment.start_frame, segment.end_frame)
        if source.timeline is None:
            label = f"Page {frames.stop}" if len(source.segments) > 1 else "Picture"
            yield Pick(source, frames, (frames.start,), label, {})
            continue
        numbers[segment.kind] += 1
        label = f"{segment.kind.title()} {numbers[segment.kind]}"
        facts: dict[str, Cell] = {
            "kind": segment.kind,
            "scene": segment.scene,
            "setup": segment.setup,
            "key_frame": segment.key_frame,
        }
        yield Pick(source, frames, segment.key_frames, label, facts)


def _answer_picks(answer: Answer, open_source: OpenSource) -> Sequence[Pick | Gap]:
    """Look-alikes are left out: on a timeline, nothing would tell them from the real thing."""
    label = one_line(Path(answer.query).name) if answer.query else "Still"
    same = [_match_pick(m, open_source, label) for m in answer.matches if m.verdict == "same"]
    miss = Gap(range(0), {"query": answer.query, "note": answer.error or "not found"})
    return [pick._replace(facts={**pick.facts, "query": answer.query}) for pick in same] or [miss]


def _match_pick(match: Match, open_source: OpenSource, label: str) -> Pick:
    source = open_source(match.path)
    if source.timeline is None:
        frames = _page_of(source, match.page)
    else:
        frame = frame_at(source.timeline, match.time or 0)
        frames = range(frame, frame + 1)
    return Pick(source, frames, (frames.start,), label, _facts_of(match))


def _page_of(source: Source, page: int | None) -> range:
    if not 0 <= (index := page or 0) < len(source.segments):
        raise UsageError(f"{source.path} has no page {page}")
    return range(index, index + 1)


def _frames_between(
    source: Source, timeline: Timeline, start: float | None, end: float | None
) -> range:
    """From the frame that shows at `start` to the one that shows at `end`; at least one."""
    duration = time_of(timeline, len(timeline))
    start, end = start or 0.0, duration if end is None else end
    if not (0 <= start < duration and start <= end):
        raise UsageError(
            f"{start} to {end} seconds is not a range of {source.path}, which lasts {duration:.3f}"
        )
    first = frame_at(timeline, start + _TIE)
    last_middle = (time_of(timeline, len(timeline) - 1) + duration) / 2
    stop = len(timeline) if end > last_middle else frame_at(timeline, end + _TIE)
    return range(first, max(stop, first + 1))


def _facts_of(result: object) -> dict[str, Cell]:
    facts = {name: getattr(result, name) for name in _RESULT_FACTS if hasattr(result, name)}
    if reasons := getattr(result, "reasons", ()):
        facts["reasons"] = "; ".join(reasons)
    return facts


def _usual_size(sources: Sequence[Source]) -> tuple[int, int]:
    sizes = Counter((source.width, source.height) for source in sources if source.timeline)
    return max(sizes, key=lambda size: (sizes[size], math.prod(size)), default=_DEFAULT_SIZE)


def _parse_rate(text: str | float | Fraction) -> Fraction:
    """A number or a fraction. 29.97 and its kin stand for their exact values, as 30000/1001."""
    try:
        rate = Fraction(str(text))
    except (ValueError, ZeroDivisionError):
        rate = Fraction(0)
    if not 1 <= rate <= 240:
        raise UsageError(f"--rate must be a frame rate such as 25, 29.97 or 24000/1001, not {text}")
    slowed = Fraction(1000 * round(rate), 1001)
    return slowed if abs(rate - slowed) < rate / 4000 else rate
