"""From what a user points at to the pictures and values that stand for it."""

import math
import os
import sqlite3
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import partial

import numpy as np

from framehound.descriptors.descriptor import Descriptor
from framehound.indexing.key_pictures import KeyFrame, Reel, decoded, framed, reels
from framehound.indexing.walk import Walk
from framehound.media.kinds import kind_of
from framehound.media.pictures import Picture, read_picture
from framehound.media.seeking import read_timeline
from framehound.media.timing import parse_moment
from framehound.records.arrays import Floats, Pixels
from framehound.records.errors import FramehoundError, UnreadableFileError, UsageError
from framehound.records.files import Content
from framehound.records.hits import Region
from framehound.records.queries import Example, region_of
from framehound.records.scope import absolute
from framehound.records.timeline import Timeline
from framehound.store.catalog import segment_rows, segment_rows_of
from framehound.store.contents import content_at, timeline_of
from framehound.store.database import Store
from framehound.store.descriptions import read_values
from framehound.store.files import readable_path

MOST_SHOTS = 64
MOST_PICTURES = 200
_LARGEST_DECODE = 2048


@dataclass(frozen=True)
class Sample:
    """An example's pictures: one, or a clip's key frames, or a folder's photos.

    `decode` takes the longer side that is wanted. `stored` gives the values that are known
    already, for all the pictures or for none. `segments` are the library's own that it shows.
    """

    decode: Callable[[int], Iterable[Picture]]
    stored: Callable[[Descriptor], Sequence[bytes]] = lambda descriptor: ()
    segments: tuple[int, ...] = ()
    path: str | None = None
    region: Region | None = None
    is_folder: bool = False
    _framed: dict[object, list[Pixels]] = field(default_factory=dict, init=False)
    _vectors: dict[str, Floats] = field(default_factory=dict, init=False)

    def pictures(self, descriptor: Descriptor) -> list[Pixels]:
        """The pixels that `descriptor` sees."""
        key = descriptor.longest, descriptor.untrimmed
        if key not in self._framed:
            self._framed[key] = [framed(p, descriptor) for p in self._cut(descriptor.longest)]
        return self._framed[key]

    def picture(self, descriptor: Descriptor) -> Pixels:
        return self.pictures(descriptor)[0]

    def vectors(self, descriptor: Descriptor) -> Floats:
        """A row for each picture, as the library would store it. A folder's histograms are one."""
        if descriptor.name not in self._vectors:
            self._vectors[descriptor.name] = self._described(descriptor)
        return self._vectors[descriptor.name]

    def _described(self, descriptor: Descriptor) -> Floats:
        values = (() if self.region else self.stored(descriptor)) or [
            descriptor.encoding.encode(descriptor.describe(pixels))
            for pixels in self.pictures(descriptor)
        ]
        if not values:
            raise FramehoundError("an example is no longer in the library")
        rows = descriptor.encoding.decode(values)
        return descriptor.combine(rows)[None] if self.is_folder and descriptor.combine else rows

    def _cut(self, longest: int) -> Iterable[Picture]:
        if (region := self.region) is None:
            return self.decode(longest)
        extent = max(region.right - region.left, region.bottom - region.top)
        enlarged = min(round(longest / extent), _LARGEST_DECODE)
        return (_cropped(picture, region) for picture in self.decode(enlarged))


def load_example(store: Store, example: Example) -> Sample:
    """Indexed files are not read again unless a query needs more than is stored."""
    sample = _load(store, example)
    return sample if example.region is None else replace(sample, region=region_of(example.region))


def own_segments(samples: Iterable[Sample]) -> list[int]:
    """The library's segments that are among `samples`."""
    return [segment for sample in samples for segment in sample.segments]


def _load(store: Store, example: Example) -> Sample:
    source = example.source
    if source is None:
        if not segment_rows(store, segments := [example.segment or 0]):
            raise FramehoundError(f"the library has no segment {example.segment}")
        return _indexed(store, segments)
    if not isinstance(source, str | os.PathLike):
        return Sample(lambda longest: [read_picture(source, 2 * longest)])
    path = absolute(source)
    if os.path.isdir(path):  # noqa: PTH112 (Path.is_dir raises where permission is denied)
        kind, known = "folder", None
    else:
        known = content_at(store, path)
        kind = known.kind if known else kind_of(path)
    if example.time is not None and kind != "video":
        raise UsageError(f"{path} is a {kind}, and only a video has times")
    if kind == "folder":
        return _folder(store, path)
    if kind == "picture":
        return replace(_page(store, path, known, example.page or 0), path=path)
    if example.time is not None:
        return replace(_moment(store, path, known, example.time), path=path)
    return replace(_indexed_clip(store, known) if known else _clip(path), path=path)


def _indexed(store: Store, segments: Sequence[int]) -> Sample:
    def stored(descriptor: Descriptor) -> list[bytes]:
        values = read_values(store, descriptor, segments)
        return list(values.values()) if len(values) == len(segments) else []

    def decode(longest: int) -> Iterator[Picture]:
        return (picture for reel in reels(store, segments) for picture in reel.pictures(longest))

    return Sample(decode, stored, tuple(segments))


def _page(store: Store, path: str, known: Content | None, page: int) -> Sample:
    if known and 0 <= page < known.frames:
        return _indexed(store, [segment_rows_of(store, known.id)[page]["id"]])
    return Sample(partial(decoded, path, None, [page]))


def _moment(store: Store, path: str, known: Content | None, time: float | str) -> Sample:
    """The frame that shows at `time`; of an offline video, its shot's key frame."""
    timeline = timeline_of(store, known.id) if known else read_timeline(path)
    frame = parse_moment(timeline, time if isinstance(time, str) else f"{time:.6f}")
    if known is None:
        return Sample(partial(decoded, path, timeline, [frame]))
    shot = next(row["id"] for row in segment_rows_of(store, known.id) if frame < row["end_frame"])
    if (within_reach := readable_path(store, known.id)) is None:
        return _indexed(store, [shot])
    return Sample(partial(decoded, within_reach, timeline, [frame]), segments=(shot,))


def _indexed_clip(store: Store, content: Content) -> Sample:
    rows: list[sqlite3.Row] = segment_rows_of(store, content.id)
    chosen = _main_shots([(row["kind"], row["end_frame"] - row["start_frame"]) for row in rows])
    return _indexed(store, [rows[index]["id"] for index in chosen])


def _clip(path: str) -> Sample:
    from framehound.indexing.alone import analyze_alone

    analysis = analyze_alone(path)
    chosen = _main_shots([(s.kind, s.end_frame - s.start_frame) for s in analysis.segments])
    shots = [analysis.segments[index] for index in chosen]
    timeline = Timeline.from_bytes(analysis.timeline) if analysis.timeline else None
    reel = Reel(path, timeline, [KeyFrame(0, shot.key_frame, shot.thumbnail) for shot in shots])

    def stored(row: Descriptor) -> list[bytes]:
        return [d.value for shot in shots for d in shot.descriptions if d.descriptor == row.name]

    return Sample(reel.pictures, stored)


def _main_shots(kinds_and_lengths: list[tuple[str, int]]) -> list[int]:
    """The indices of the longest shots, in order; of transitions only if there is no shot."""
    shots = [index for index, (kind, _) in enumerate(kinds_and_lengths) if kind == "shot"]
    indices = shots or range(len(kinds_and_lengths))
    return sorted(sorted(indices, key=lambda index: -kinds_and_lengths[index][1])[:MOST_SHOTS])


def _folder(store: Store, folder: str) -> Sample:
    """A group of pictures. Of a large folder, evenly spread ones stand for all."""
    paths = sorted(Walk([folder], (), store.folder).files)
    spread = paths[:: max(1, math.ceil(len(paths) / MOST_PICTURES))]
    members = [member for path in spread if (member := _member(store, path))]
    if not members:
        raise FramehoundError(f"{folder} holds no picture that can be read")

    def stored(descriptor: Descriptor) -> list[bytes]:
        values = [value for member in members for value in member.stored(descriptor)]
        return values if len(values) == len(members) else []

    def decode(longest: int) -> Iterator[Picture]:
        for member in members:
            try:
                yield from member.decode(longest)
            except UnreadableFileError:
                continue

    return Sample(decode, stored, is_folder=True)


def _member(store: Store, path: str) -> Sample | None:
    known = content_at(store, path)
    try:
        kind = known.kind if known else kind_of(path)
    except UnreadableFileError:
        return None
    return _page(store, path, known, 0) if kind == "picture" else None


def _cropped(picture: Picture, region: Region) -> Picture:
    size = np.array(picture.rgb.shape[1::-1])
    left, top = np.floor(size * region[:2]).astype(int)
    right, bottom = np.ceil(size * region[2:]).astype(int)
    alpha = None if picture.alpha is None else picture.alpha[top:bottom, left:right]
    return replace(picture, rgb=picture.rgb[top:bottom, left:right], alpha=alpha)
