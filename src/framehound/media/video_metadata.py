"""Tags, chapters and subtitles from a video's container."""

import re
from collections.abc import Iterator
from contextlib import suppress

import av
from av.container import InputContainer

from framehound.media.containers import main_video_stream, open_container
from framehound.media.metadata_values import (
    camera_of,
    first_date,
    passages_of,
    place_of,
    text_of,
)
from framehound.media.subtitles import read_subtitles
from framehound.records.words import Coordinates, FileWords, Passage

_FIELDS = {
    "title": ("title", "album", "show", "displayname"),
    "caption": ("description", "synopsis", "summary", "subject"),
    "comment": ("comment",),
    "keyword": ("keywords", "genre"),
    "creator": ("artist", "author", "album_artist", "director", "producer"),
    "copyright": ("copyright",),
    "place": ("location.name",),
}
# `creation_time` is in UTC, and is often when the file was encoded, so it comes last.
_DATES = ("creationdate", "date_recorded", "date", "creation_time")
_MAKER_PREFIX = re.compile(r"^com\.(apple\.quicktime|android)\.")
_ISO_6709 = re.compile(r"([-+]\d+(?:\.\d+)?)([-+]\d+(?:\.\d+)?)")


def video_words(path: str) -> FileWords:
    """What a video says about itself. Only subtitles make it read past the header."""
    with open_container(path) as container:
        tags = {_MAKER_PREFIX.sub("", key.lower()): tag for key, tag in container.metadata.items()}
        has_times = container.streams.subtitles or container.chapters()
        zero = first_frame_time(path) if has_times else 0.0
        timed = (*_chapters(container, zero), *read_subtitles(container, zero))
    fields = [(field, tags.get(key)) for field, keys in _FIELDS.items() for key in keys]
    camera = camera_of(tags.get("make") or tags.get("manufacturer"), tags.get("model"))
    return FileWords(
        passages_of([*fields, ("camera", camera)]) + timed,
        first_date(*map(tags.get, _DATES)),
        _place(tags.get("location.iso6709") or tags.get("location", "")),
    )


def first_frame_time(path: str) -> float:
    """When the picture starts, in seconds on the clock that all streams share.

    The header's start time will not do: where FFmpeg lacks it, it copies another stream's.
    """
    with open_container(path) as container, suppress(av.FFmpegError):
        for frame in container.decode(main_video_stream(container, path)):
            return frame.time or 0.0
    return 0.0


def _chapters(container: InputContainer, zero: float) -> Iterator[Passage]:
    for chapter in container.chapters():
        if (title := text_of(chapter["metadata"].get("title"))) and (unit := chapter["time_base"]):
            start, end = (
                float(ticks * unit) - zero for ticks in (chapter["start"], chapter["end"])
            )
            yield Passage("chapter", title, max(start, 0.0), end)


def _place(location: str) -> Coordinates | None:
    match = _ISO_6709.match(location)
    return place_of(float(match[1]), float(match[2])) if match else None
