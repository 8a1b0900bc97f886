"""What a user names as the thing to tag: a folder, a file, a shot or a time range."""

import os
import re
from collections.abc import Iterable

from framehound.indexing.tagging import Target
from framehound.media.timing import parse_moment, time_of, timecode_of
from framehound.records.errors import FramehoundError, UsageError
from framehound.records.exports import Selection
from framehound.records.scope import PathLike, absolute
from framehound.records.timeline import Timeline
from framehound.store.contents import content_by_id, timeline_of
from framehound.store.database import Store
from framehound.store.files import known_files
from framehound.store.shot_times import shot_times

Named = PathLike | Selection
Moment = str | float | None

_SECONDS = re.compile(r"\d+(\.\d*)?", re.ASCII)


def find_targets(
    store: Store, named: Named | Iterable[Named], start: Moment = None, end: Moment = None
) -> list[Target]:
    """The targets for paths, for `VIDEO@TIME` (the shot that shows then), and for hits."""
    several = named if isinstance(named, Iterable) and not isinstance(named, str) else [named]
    return list(dict.fromkeys(t for one in several for t in _targets(store, one, start, end)))


def range_target(store: Store, content_id: int, start: Moment, end: Moment) -> Target:
    """With no times the whole content, and with only `start` the shot that shows then."""
    content = content_by_id(store, content_id)
    if start is None and end is None:
        return Target(content_id)
    if content is None or content.kind != "video":
        raise UsageError("a picture has no times")
    timeline = timeline_of(store, content_id)
    first = time_of(timeline, parse_moment(timeline, _text(start or 0)))
    if end is None:
        shots = shot_times(store, [content_id])[content_id]
        return next(Target(content_id, *shot[1:]) for shot in shots[::-1] if shot.start <= first)
    last = time_of(timeline, _out_frame(timeline, _text(end)))
    if last <= first:
        raise UsageError(f"the end, {end}, is not after the start, {start or 0}")
    return Target(content_id, first, last)


def _targets(store: Store, named: Named, start: Moment, end: Moment) -> list[Target]:
    if not isinstance(named, str | os.PathLike):
        return _targets(store, named.path, named.start, named.end)
    files = known_files(store, absolute(named))
    video, at, moment = os.fspath(named).rpartition("@")
    if not files and at and known_files(store, absolute(video)):
        if start is not None:
            raise UsageError(f"{named} has a time already, so it takes no start")
        return _targets(store, video, moment, end)
    contents = [file.content for file in files if file.content is not None]
    if not contents:
        raise FramehoundError(f"{named} is not in the library: index it first")
    try:
        return [range_target(store, content, start, end) for content in contents]
    except UsageError as error:
        raise UsageError(f"{named}: {error}") from None


def _out_frame(timeline: Timeline, text: str) -> int:
    """An out point is exclusive, so it may lie just past the last frame."""
    count = len(timeline)
    is_at_end = _SECONDS.fullmatch(text) and float(text) > time_of(timeline, count) - 0.001
    if is_at_end or text == timecode_of(timeline, count):
        return count
    return parse_moment(timeline, text)


def _text(moment: str | float) -> str:
    return moment.strip() if isinstance(moment, str) else f"{moment:.6f}"
