"""When each frame of a video shows, and where decoding can start."""

import json
import zlib
from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

import numpy as np

from framehound.records.arrays import Integers


class Landmark(NamedTuple):
    """The packet of a key frame: its timestamp as the file has it, and its place in bytes."""

    timestamp: int
    position: int


@dataclass(frozen=True, eq=False)
class Timeline:
    """The frames of a video in display order. `media.timing` turns them into times.

    `ticks` holds each frame's start and then the video's end, in units of `time_base`; they rise
    strictly from 0. `origin` is the file's own timestamp of the first frame, or None if the file's
    timestamps needed repair. Each row of `seek_points` is a key frame's number and its `Landmark`.
    """

    ticks: Integers
    time_base: Fraction
    rate: Fraction
    origin: int | None
    seek_points: Integers
    start_timecode: str | None = None

    def __len__(self) -> int:
        return len(self.ticks) - 1

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Timeline) and self.to_bytes() == other.to_bytes()

    def to_bytes(self) -> bytes:
        """A line of JSON, then the steps between the numbers, byte plane by byte plane, zipped."""
        head = [len(self), str(self.time_base), str(self.rate), self.origin, self.start_timecode]
        columns = [self.ticks, *self.seek_points.T]
        steps = np.concatenate([np.diff(column, prepend=0) for column in columns]).astype("<i8")
        planes = steps.view(np.uint8).reshape(-1, 8).T.tobytes()
        return zlib.compress(json.dumps(head).encode() + b"\n" + planes)

    @classmethod
    def from_bytes(cls, stored: bytes) -> "Timeline":
        head, _, planes = zlib.decompress(stored).partition(b"\n")
        count, time_base, rate, origin, start_timecode = json.loads(head)
        steps = np.frombuffer(planes, np.uint8).reshape(8, -1).T.copy().view("<i8").ravel()
        ticks = steps[: count + 1].cumsum(dtype=np.int64)
        seek_points = steps[count + 1 :].reshape(3, -1).cumsum(axis=1, dtype=np.int64).T
        return cls(ticks, Fraction(time_base), Fraction(rate), origin, seek_points, start_timecode)
