"""SMPTE timecode. Drop-frame is a way of numbering frames, marked by a semicolon, not a rate."""

import re
from fractions import Fraction

from framehound.records.errors import UsageError

_TIMECODE = re.compile(r"(\d{1,2}):(\d\d)[:;](\d\d)([:;.,])(\d{2,4})", re.ASCII)


def can_drop_frames(rate: Fraction) -> bool:
    """Whether `rate` is 29.97 or a multiple of it, the only rates with drop-frame numbering."""
    return _per_second(rate) % 30 == 0 and abs(rate * 1001 / _per_second(rate) - 1000) < 0.25


def is_drop_frame(timecode: str | None) -> bool:
    return timecode is not None and any(mark in timecode for mark in ";.,")


def frames_per_day(rate: Fraction, drop_frame: bool = False) -> int:
    """The count at which a timecode starts again from zero."""
    return 24 * 6 * (600 * _per_second(rate) - 9 * _dropped(rate, drop_frame))


def format_timecode(count: int, rate: Fraction, drop_frame: bool = False) -> str:
    """The label of frame number `count`.

    >>> format_timecode(1800, Fraction(30000, 1001), drop_frame=True)
    '00:01:00;02'
    """
    per_second, dropped = _per_second(rate), _dropped(rate, drop_frame)
    count %= frames_per_day(rate, drop_frame)
    tens, rest = divmod(count, 600 * per_second - 9 * dropped)
    short_minutes = 9 * tens + max(0, rest - dropped) // (60 * per_second - dropped)
    seconds, frames = divmod(count + dropped * short_minutes, per_second)
    clock = f"{seconds // 3600:02}:{seconds // 60 % 60:02}:{seconds % 60:02}"
    return f"{clock}{';' if dropped else ':'}{frames:02}"


def parse_timecode(text: str, rate: Fraction, drop_frame: bool | None = None) -> int:
    """The number of the frame labeled `text`. By default its last mark tells the numbering."""
    match = _TIMECODE.fullmatch(text)
    if match is None:
        raise UsageError(f"{text!r} is not a timecode such as 01:00:12:05")
    hours, minutes, seconds, frames = map(int, match.group(1, 2, 3, 5))
    per_second = _per_second(rate)
    dropped = _dropped(rate, is_drop_frame(text) if drop_frame is None else drop_frame)
    skipped = minutes % 10 != 0 and seconds == 0 and frames < dropped
    if hours > 23 or minutes > 59 or seconds > 59 or frames >= per_second or skipped:
        raise UsageError(f"no frame has the timecode {text} at {float(rate):.5g} frames a second")
    minutes += 60 * hours
    return (60 * minutes + seconds) * per_second + frames - dropped * (minutes - minutes // 10)


def _per_second(rate: Fraction) -> int:
    return max(1, round(rate))


def _dropped(rate: Fraction, drop_frame: bool) -> int:
    """How many labels are skipped at the start of nine minutes in ten."""
    return _per_second(rate) // 15 if drop_frame and can_drop_frames(rate) else 0
