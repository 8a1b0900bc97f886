"""Convert between a video's frames, seconds and timecodes."""

import math
import re
from bisect import bisect_left

import numpy as np

from framehound.media.timecode import (
    format_timecode,
    frames_per_day,
    is_drop_frame,
    parse_timecode,
)
from framehound.records.arrays import Doubles
from framehound.records.errors import UsageError
from framehound.records.timeline import Timeline

_CLOCK = re.compile(r"(?:(?:(\d+):)?(\d+):)?(\d+\.?\d*|\.\d+)", re.ASCII)
_ROUNDING = 0.0005  # A time that was printed in milliseconds still means its own frame.


def time_of(timeline: Timeline, frame: int) -> float:
    """Seconds from the first frame to `frame`. One past the last frame gives the video's end."""
    return float(int(timeline.ticks[frame]) * timeline.time_base)


def times(timeline: Timeline) -> Doubles:
    """`time_of` for every frame."""
    base = timeline.time_base
    return timeline.ticks[:-1].astype(np.float64) * base.numerator / base.denominator


def frame_at(timeline: Timeline, seconds: float) -> int:
    """The frame that shows at `seconds`; before the start the first, after the end the last."""
    allowance = min(_ROUNDING, float(0.25 / timeline.rate))
    tick = (seconds + allowance) / float(timeline.time_base)
    tick = math.floor(min(max(tick, 0), int(timeline.ticks[-2])))
    return int(np.searchsorted(timeline.ticks, tick, side="right")) - 1


def timecode_count(timeline: Timeline, frame: int) -> int:
    """The count behind a frame's timecode: the start timecode plus its time at the nominal rate."""
    start = parse_timecode(timeline.start_timecode or "00:00:00:00", timeline.rate)
    return start + round(int(timeline.ticks[frame]) * timeline.time_base * timeline.rate)


def timecode_of(timeline: Timeline, frame: int) -> str:
    """A frame's timecode, which is drop-frame if the video's start timecode is."""
    drop_frame = is_drop_frame(timeline.start_timecode)
    return format_timecode(timecode_count(timeline, frame), timeline.rate, drop_frame)


def parse_moment(timeline: Timeline, text: str) -> int:
    """The frame that shows at `text`: seconds (83.5), a clock time (1:23.5) or a timecode."""
    text = text.strip()
    if clock := _CLOCK.fullmatch(text):
        hours, minutes, seconds = (float(part or 0) for part in clock.groups())
        return _frame_at_time(timeline, 3600 * hours + 60 * minutes + seconds, text)
    if text.count(":") + text.count(";") == 3:
        return _frame_at_timecode(timeline, text)
    raise UsageError(f"{text!r} is not a time: write 83.5, 1:23.5 or a timecode like 00:01:23:12")


def _frame_at_time(timeline: Timeline, seconds: float, text: str) -> int:
    end = time_of(timeline, len(timeline))
    if seconds > end + _ROUNDING:
        raise UsageError(f"{text} is past the end of the video, which lasts {end:.3f} seconds")
    return frame_at(timeline, seconds)


def _frame_at_timecode(timeline: Timeline, text: str) -> int:
    """People type a colon for a semicolon, so a drop-frame video reads both as drop-frame."""
    drop_frame = is_drop_frame(timeline.start_timecode) or is_drop_frame(text)
    start, day = timecode_count(timeline, 0), frames_per_day(timeline.rate, drop_frame)
    count = start + (parse_timecode(text, timeline.rate, drop_frame) - start) % day
    last = len(timeline) - 1
    if count > max(timecode_count(timeline, last), timecode_count(timeline, last + 1) - 1):
        span = f"{timecode_of(timeline, 0)} to {timecode_of(timeline, last)}"
        raise UsageError(f"{text} is outside the video, whose timecodes run from {span}")
    frame = bisect_left(range(last + 1), count, key=lambda n: timecode_count(timeline, n))
    return frame if frame <= last and timecode_count(timeline, frame) == count else frame - 1
