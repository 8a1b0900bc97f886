"""The key frames of indexed segments, decoded again for descriptors that were asked for later."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import groupby
from operator import itemgetter
from typing import NamedTuple

import numpy as np

from framehound.descriptors.descriptor import Descriptor
from framehound.media.pictures import Picture, decode_thumbnail, read_picture
from framehound.media.seeking import FrameSource
from framehound.pixels.bars import content_box
from framehound.pixels.frame import RgbFrame
from framehound.records.arrays import Pixels
from framehound.records.errors import FramehoundError
from framehound.records.timeline import Timeline
from framehound.store.catalog import segment_rows, thumbnail_of
from framehound.store.contents import timeline_of
from framehound.store.database import Store
from framehound.store.files import readable_path

_SEGMENTS_AT_ONCE = 64


class KeyFrame(NamedTuple):
    """A segment's key frame or page, and the thumbnail that stands in when its file is away."""

    segment: int
    frame: int
    thumbnail: bytes


class Reel(NamedTuple):
    """Key frames of one file, with all that it takes to decode them. A picture has no timeline."""

    path: str | None
    timeline: Timeline | None
    key_frames: list[KeyFrame]

    def pictures(self, longest: int) -> Iterator[Picture]:
        """A picture for each key frame, of at least `longest` pixels if the file has them."""
        done = 0
        if self.path:
            with suppress(FramehoundError):
                frames = [key.frame for key in self.key_frames]
                for picture in decoded(self.path, self.timeline, frames, longest):
                    yield picture
                    done += 1
        yield from (_picture(decode_thumbnail(key.thumbnail)) for key in self.key_frames[done:])


def reels(store: Store, segments: Sequence[int]) -> Iterator[Reel]:
    """The key frames of those of `segments` that still exist, in their order."""
    for first in range(0, len(segments), _SEGMENTS_AT_ONCE):
        rows = segment_rows(store, segments[first : first + _SEGMENTS_AT_ONCE]).values()
        for content, of_one in groupby(rows, itemgetter("content")):
            own = list(of_one)
            key_frames = [
                KeyFrame(segment, frame, thumbnail)
                for segment, frame in map(itemgetter("id", "key_frame"), own)
                if (thumbnail := thumbnail_of(store, segment))
            ]
            timeline = None if own[0]["kind"] == "picture" else timeline_of(store, content)
            yield Reel(readable_path(store, content), timeline, key_frames)


def decoded(
    path: str, timeline: Timeline | None, frames: Sequence[int], longest: int
) -> Iterator[Picture]:
    """Frames of a video, or pages of a picture, decoded as indexing decodes them."""
    if timeline is None:
        yield from (read_picture(path, 2 * longest, page) for page in frames)
        return
    with FrameSource(path, timeline) as source:
        yield from (_picture(source.frame(frame).rgb(longest)) for frame in frames)


def framed(picture: Picture, descriptor: Descriptor) -> Pixels:
    """The pixels that `descriptor` wants of a picture."""
    if descriptor.untrimmed and picture.alpha is not None:
        return RgbFrame(np.dstack([picture.rgb, picture.alpha])).rgb(descriptor.longest)
    rgb = RgbFrame(picture.rgb).rgb(descriptor.longest)
    if descriptor.untrimmed:
        return rgb
    left, top, right, bottom = content_box(rgb)
    return np.ascontiguousarray(rgb[top:bottom, left:right])


def _picture(rgb: Pixels) -> Picture:
    return Picture(rgb, rgb.shape[1], rgb.shape[0])
