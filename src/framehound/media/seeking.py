"""Fetch frame N of a video, exactly, in any container."""

import os
from collections.abc import Iterator
from contextlib import ExitStack
from typing import Self

import av
import numpy as np

from framehound.media.frames import VideoFrame
from framehound.media.signatures import reason_of
from framehound.media.tracks import open_track
from framehound.media.video import StretchReader, join_logs
from framehound.records.errors import UnreadableFileError, UsageError
from framehound.records.scope import PathLike
from framehound.records.timeline import Landmark, Timeline

_SEEK_COST = 4  # In decoded frames.


def read_timeline(path: PathLike) -> Timeline:
    """The timeline of a video that is not indexed. Only decoding it all gives its true frames."""
    reader = StretchReader(path, threads=0)
    for _ in reader:
        pass
    return join_logs([reader.log])


class FrameSource:
    """Random access to the frames that `timeline` numbers. One thread may use it at a time."""

    def __init__(self, path: PathLike, timeline: Timeline, threads: int = 1) -> None:
        self._path, self._timeline = os.fspath(path), timeline
        self._resources = ExitStack()
        self._track = self._resources.enter_context(open_track(self._path, threads))
        self._decoded: Iterator[tuple[av.VideoFrame, Landmark | None]] | None = None
        self._current: av.VideoFrame | None = None
        self._number = -1  # Of the current frame.

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def close(self) -> None:
        self._decoded = self._current = None
        self._resources.close()

    def frames(self, start: int = 0, end: int | None = None) -> Iterator[VideoFrame]:
        """The frames from `start` up to `end`, as far as the video has them."""
        count = len(self._timeline)
        for number in range(max(0, start), count if end is None else min(end, count)):
            yield self.frame(number)

    def frame(self, number: int) -> VideoFrame:
        if not 0 <= number < len(self._timeline):
            raise UsageError(f"{self._path} has no frame {number}: it has {len(self._timeline)}")
        try:
            frame = self._fetch(number)
        except (av.FFmpegError, OSError) as error:
            raise UnreadableFileError(self._path, reason_of(error)) from error
        if frame is None:
            reason = f"frame {number} is not where it was; index the file again"
            raise UnreadableFileError(self._path, reason)
        return self._track.present(frame)

    def _fetch(self, number: int) -> av.VideoFrame | None:
        if self._decoded is not None and 0 <= number - self._number <= 1:
            return self._roll_to(number)
        points = self._timeline.seek_points
        row = int(np.searchsorted(points[:, 0], number, side="right")) - 1
        key, timestamp, position = points[row].tolist() if row >= 0 else (0, 0, 0)
        if self._decoded is None or not key - _SEEK_COST <= self._number <= number:
            self._restart(key, Landmark(timestamp, position) if row >= 0 else None)
        frame = self._roll_to(number)
        if frame is None and row >= 0:
            self._restart(0, None)
            return self._roll_to(number)
        return frame

    def _restart(self, number: int, start: Landmark | None) -> None:
        self._decoded = self._track.decode(start)
        self._number, self._current = number - 1, None

    def _roll_to(self, number: int) -> av.VideoFrame | None:
        """Sound timestamps tell each frame's number, so frames can be skipped; else count."""
        origin, ticks = self._timeline.origin, self._timeline.ticks
        self._track.skip_before(None if origin is None else origin + int(ticks[number]))
        while self._decoded is not None and self._number < number:
            self._current, _ = next(self._decoded, (None, None))
            if self._current is None:
                self._decoded = None
            elif origin is None or self._current.pts is None:
                self._number += 1
            else:
                self._number = int(ticks.searchsorted(self._current.pts - origin, "right")) - 1
        return self._current
