"""Keep the video that is being watched open for a moment, so that its next frame needs no seek."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from framehound.media.seeking import FrameSource
from framehound.records.timeline import Timeline

# An open file keeps its drive from being ejected.
_IDLE_SECONDS = 5


class _Kept(NamedTuple):
    key: tuple[str, str]
    source: FrameSource
    closer: threading.Timer


class LastDecoder:
    """Any thread may borrow. While the kept decoder is out, others get one of their own."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._kept: _Kept | None = None

    @contextmanager
    def borrow(self, content: str, path: str, timeline: Timeline) -> Iterator[FrameSource]:
        key, kept = (content, path), self._swap(None)
        if kept and kept.key != key:
            kept.source.close()
        source = kept.source if kept and kept.key == key else FrameSource(path, timeline, threads=0)
        try:
            yield source
        except BaseException:
            source.close()
            raise
        closer = threading.Timer(_IDLE_SECONDS, self.close)
        closer.daemon = True
        closer.start()
        if replaced := self._swap(_Kept(key, source, closer)):
            replaced.source.close()

    def close(self) -> None:
        if kept := self._swap(None):
            kept.source.close()

    def _swap(self, new: _Kept | None) -> _Kept | None:
        with self._lock:
            old, self._kept = self._kept, new
        if old:
            old.closer.cancel()
        return old
