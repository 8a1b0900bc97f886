"""The library's side of a match: what is stored about a content, and its frames if within reach."""

from collections.abc import Callable, Iterator
from contextlib import ExitStack
from functools import cached_property, lru_cache, partial
from typing import Self

import numpy as np

from framehound.descriptors.miniatures import decode_miniatures
from framehound.indexing.identity import is_replaced
from framehound.matching.catalog import Catalog
from framehound.media.pictures import decode_thumbnail, read_picture
from framehound.media.seeking import FrameSource
from framehound.media.timing import times
from framehound.pixels.frame import Frame, RgbFrame
from framehound.records.arrays import Doubles, Mask, Ordinals, Pixels
from framehound.records.files import Content, Place
from framehound.records.scope import Scope
from framehound.records.timeline import Timeline
from framehound.store import footage
from framehound.store.catalog import contents_under, deleted_contents
from framehound.store.contents import content_by_id, timeline_of
from framehound.store.database import Store
from framehound.store.files import files_of, places, readable_path

Eligibility = Callable[[Ordinals], Mask]  # Which of these content ids may be answers.

_PHOTO_SIDE = 512
_decode_run = lru_cache(maxsize=128)(decode_miniatures)


class Source:
    """One content. One thread may use it at a time."""

    def __init__(self, store: Store, content: Content) -> None:
        self.content = content
        self.is_video = content.kind == "video"
        self._store = store
        self._open = ExitStack()

    @cached_property
    def path(self) -> str | None:
        """Where the frames can be decoded; None if the content is offline."""
        return readable_path(self._store, self.content.id)

    @cached_property
    def timeline(self) -> Timeline:
        return timeline_of(self._store, self.content.id)

    @cached_property
    def times(self) -> Doubles:
        return times(self.timeline)

    def segment_around(self, frame: int) -> range:
        return footage.segment_around(self._store, self.content.id, frame)[0]

    def anchor_after(self, frame: int) -> int:
        return footage.anchor_after(self._store, self.content.id, frame) or self.content.frames

    def originality(self, frame: int) -> tuple[float, ...]:
        """A key by which the best copy sorts last: the largest, then the least trimmed."""
        content = self.content
        take = len(self.segment_around(frame)) / self.timeline.rate if self.is_video else 0
        duration = round(content.duration or 0)
        return content.width * content.height, round(take), duration, content.size

    def clipped(self, start: int, end: int) -> range:
        return range(max(0, start), min(end, self.content.frames))

    def miniatures(self, frames: range) -> Pixels:
        runs = footage.miniature_runs(self._store, self.content.id, frames.start, frames.stop)
        decoded = np.concatenate([_decode_run(run.miniatures) for run in runs])
        return decoded[frames.start - runs[0].start_frame :][: len(frames)]

    def thumbnail(self, frame: int) -> Frame:
        """The stored picture of the segment that holds `frame`."""
        return RgbFrame(
            decode_thumbnail(footage.thumbnail_around(self._store, self.content.id, frame))
        )

    def frames(self, numbers: range) -> Iterator[Frame]:
        """Decoded frames or pages. A picture that is offline is shown by its thumbnail."""
        if self.is_video:
            return self._decoder.frames(numbers.start, numbers.stop)
        if self.path is None:
            return map(self.thumbnail, numbers)
        return (RgbFrame(read_picture(self.path, _PHOTO_SIDE, page).rgb) for page in numbers)

    def close(self) -> None:
        """Let go of the file. It is opened again when needed."""
        self._open.close()
        vars(self).pop("_decoder", None)

    @cached_property
    def _decoder(self) -> FrameSource:
        assert self.path is not None
        return self._open.enter_context(FrameSource(self.path, self.timeline))


class Sources:
    """The contents that one query has met."""

    def __init__(self, store: Store, catalog: Catalog) -> None:
        self.store = store
        self.catalog = catalog
        self.replaced: set[str] = set()  # Paths that hold something else than was indexed.
        self._met: dict[int, Source | None] = {}

    def get(self, content: int) -> Source | None:
        """None if the content is gone, though the catalog lists it."""
        if content not in self._met:
            files = files_of(self.store, content)
            self.replaced |= {f.sighting.path for f in files if is_replaced(self.store, f)}
            is_held = any(file.sighting.path not in self.replaced for file in files)
            found = content_by_id(self.store, content) if is_held else None
            self._met[content] = Source(self.store, found) if found else None
        return self._met[content]

    def places(self, source: Source, scope: Scope) -> list[Place]:
        """The paths in `scope` that still hold the source."""
        known = places(self.store, source.content.id, scope)
        return [place for place in known if place.path not in self.replaced]

    def eligibility(self, scope: Scope) -> Eligibility:
        """Contents with a path in `scope`."""
        if scope == Scope():
            return partial(np.isin, test_elements=deleted_contents(self.store), invert=True)
        return partial(np.isin, test_elements=contents_under(self.store, scope))

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.release()

    def release(self) -> None:
        """Close every file, and drop what was loaded."""
        for source in filter(None, self._met.values()):
            source.close()
        self._met.clear()
