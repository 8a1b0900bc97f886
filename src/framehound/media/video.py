"""Read a video in stretches that can be decoded side by side, and join them into a timeline."""

import os
from array import array
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from itertools import pairwise
from typing import NamedTuple

import av
import numpy as np

from framehound.media.frames import VideoFrame
from framehound.media.signatures import reason_of
from framehound.media.timestamps import DEFAULT_RATE, MISSING, nominal_rate, repair, valid_timecode
from framehound.media.tracks import Clock, Track, VideoTrack, open_track
from framehound.records.errors import FramehoundError, UnreadableFileError
from framehound.records.scope import PathLike
from framehound.records.timeline import Landmark, Timeline

__all__ = [
    "WHOLE",
    "SeamError",
    "Stretch",
    "StretchLog",
    "StretchReader",
    "VideoFrame",
    "join_logs",
    "plan_stretches",
]

_STRETCH_FRAMES = (4000, 1500)  # At 360p and below, and at 1080p and above.
_MOST_STRETCHES = 64
_FASTEST_LIKELY_RATE = 240
_SEEK_POINT_SPACING = 6  # In frames. Some codecs make every frame a key frame.


class SeamError(FramehoundError):
    """Stretches that do not meet exactly. Read the file as `WHOLE` instead."""


class Stretch(NamedTuple):
    """From one key frame up to another. None is the file's start, or its end."""

    start: Landmark | None = None
    end: Landmark | None = None


WHOLE = Stretch()


@dataclass
class StretchLog:
    """What reading a stretch found. The size is the first frame's, as shown."""

    path: str
    stretch: Stretch
    clock: Clock = field(default_factory=lambda: Clock(Fraction(1)))
    width: int = 0
    height: int = 0
    damage: str | None = None
    complete: bool = False
    timestamps: "array[int]" = field(default_factory=lambda: array("q"))
    seek_points: list[tuple[int, int, int]] = field(default_factory=list)
    last_duration: int = 0

    @property
    def count(self) -> int:
        return len(self.timestamps)

    def add(self, frame: av.VideoFrame, landmark: Landmark | None) -> None:
        if landmark is not None:
            points = self.seek_points
            if not points or self.count - points[-1][0] >= _SEEK_POINT_SPACING:
                points.append((self.count, *landmark))
        timestamp = frame.pts
        self.timestamps.append(MISSING if timestamp is None else timestamp)
        self.last_duration = frame.duration


def plan_stretches(path: PathLike) -> list[Stretch]:
    """Split a video into stretches of about equal work. The plan depends on the file alone."""
    with open_track(os.fspath(path)) as track:
        if not isinstance(track, VideoTrack):
            return [WHOLE]
        frames, pixels = track.estimate_size()
        length = np.interp(pixels, [640 * 360, 1920 * 1080], _STRETCH_FRAMES)
        count = min(_MOST_STRETCHES, round(frames / length))
        if count < 2:
            return [WHOLE]
        found = [track.key_frame_near(number / count) for number in range(count)]
    keys = list(dict.fromkeys(key for key in found if key is not None))
    if found[0] is None or any(a.position >= b.position for a, b in pairwise(keys)):
        return [WHOLE]
    return [Stretch(start, end) for start, end in pairwise([None, *keys[1:], None])]


class StretchReader:
    """Yields the frames of a stretch in display order, and then `overlap` frames of the next.

    Afterwards `log` describes the stretch itself. Unless `exact`, H.264's B-frames are left
    unsmoothed, which is faster and does not show at the size of a thumbnail.
    """

    def __init__(
        self,
        path: PathLike,
        stretch: Stretch = WHOLE,
        overlap: int = 0,
        threads: int = 1,
        exact: bool = False,
    ) -> None:
        self._overlap, self._threads, self._exact = overlap, threads, exact
        self.log = StretchLog(os.fspath(path), stretch)

    @property
    def rate(self) -> float:
        """Frames a second by the header, once reading has begun. The timeline's is more careful."""
        claimed = self.log.clock.rate
        return float(claimed if claimed and claimed <= _FASTEST_LIKELY_RATE else DEFAULT_RATE)

    def __iter__(self) -> Iterator[VideoFrame]:
        log = self.log = StretchLog(self.log.path, self.log.stretch)
        try:
            with open_track(log.path, self._threads, draft=not self._exact) as track:
                yield from self._read(track, log)
        except (av.FFmpegError, OSError) as error:
            raise UnreadableFileError(log.path, reason_of(error)) from error
        if log.stretch == WHOLE and log.count == 0:
            raise UnreadableFileError(log.path, "none of its frames can be decoded")

    def _read(self, track: Track, log: StretchLog) -> Iterator[VideoFrame]:
        start, end = log.stretch
        log.clock = track.clock
        decoded = track.decode(start)
        for frame, landmark in decoded:
            if landmark is not None and landmark == end:
                log.complete, log.damage = True, track.damage
                if self._overlap:
                    yield track.present(frame)
                for _, (extra, _) in zip(range(self._overlap - 1), decoded, strict=False):
                    yield track.present(extra)
                return
            shown = track.present(frame)
            if not log.width:
                log.width, log.height = shown.width, shown.height
            log.add(frame, landmark)
            yield shown
        track.check_ending()
        log.complete, log.damage = end is None, track.damage


def join_logs(logs: Sequence[StretchLog]) -> Timeline:
    """The timeline of a video from the logs of all its stretches, in order."""
    edges = [None, *(edge for log in logs for edge in log.stretch), None]
    if edges[::2] != edges[1::2] or not all(log.complete and log.count for log in logs):
        raise SeamError(f"the stretches of {logs[0].path} do not meet")
    stamps = np.concatenate([np.frombuffer(log.timestamps, np.int64) for log in logs])
    time_base, claimed_rate, start_timecode = logs[0].clock
    rate = nominal_rate(stamps, time_base, claimed_rate)
    step = 1 / (rate * time_base)
    ticks = repair(stamps, step)
    sound = stamps[0] != MISSING and np.array_equal(ticks, stamps - stamps[0])
    last_duration = logs[-1].last_duration if sound else 0
    offsets = np.cumsum([0, *(log.count for log in logs)])
    points = [
        (offset + frame, timestamp, position)
        for offset, log in zip(offsets, logs, strict=False)
        for frame, timestamp, position in log.seek_points
    ]
    return Timeline(
        np.append(ticks, ticks[-1] + (last_duration if last_duration > 0 else max(1, round(step)))),
        time_base,
        rate,
        int(stamps[0]) if sound else None,
        np.array(points, np.int64).reshape(-1, 3),
        valid_timecode(start_timecode, rate),
    )
