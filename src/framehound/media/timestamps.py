"""Repair timestamps that are missing, out of order or start again, and settle on a frame rate."""

from fractions import Fraction

import numpy as np

from framehound.media.timecode import format_timecode, is_drop_frame, parse_timecode
from framehound.records.arrays import Integers
from framehound.records.errors import UsageError

MISSING = -(2**63)

DEFAULT_RATE = Fraction(25)
_REORDERING = 17  # The most frames by which a codec may move one.
_USUAL_RATES = [Fraction(rate) for rate in (10, 12, 15, 24, 25, 30, 48, 50, 60, 100, 120, 240)] + [
    Fraction(rate * 1000, 1001) for rate in (24, 30, 60, 120)
]


def nominal_rate(stamps: Integers, time_base: Fraction, claimed: Fraction | None) -> Fraction:
    """The rate in the header, unless the frames come at quite another."""
    numbers = np.flatnonzero(stamps != MISSING)
    steps = np.diff(np.sort(stamps[numbers])) / np.diff(numbers)
    if not np.any(steps > 0):
        return claimed if claimed and claimed <= 1000 else DEFAULT_RATE
    steps = steps[steps > 0]
    typical = np.percentile(steps, 50, method="lower")
    usual_steps = steps[abs(steps - typical) <= max(1, typical / 10)]
    measured = 1 / (Fraction(float(usual_steps.mean())) * time_base)
    if claimed and (abs(claimed / measured - 1) < 0.05 or _fits(steps, time_base, claimed)):
        return claimed
    nearest = min(_USUAL_RATES, key=lambda rate: abs(rate - measured))
    if abs(nearest / measured - 1) < 0.01:
        return nearest
    return measured.limit_denominator(1001) or measured


def _fits(steps: np.typing.NDArray[np.float64], time_base: Fraction, rate: Fraction) -> bool:
    """Whether a fair share of the frames last one period of `rate`, as in a variable-rate file."""
    return bool(np.mean(abs(steps * float(time_base * rate) - 1) < 0.05) >= 0.1)


def repair(stamps: Integers, step: Fraction) -> Integers:
    """Strictly rising ticks from 0. Gaps are kept; `step` is a frame's usual length in ticks."""
    if np.all(stamps != MISSING) and np.all(np.diff(stamps) > 0):
        return stamps - stamps[:1]
    numbers = _trusted(stamps, float(step))
    if len(numbers) < 2:
        numbers, ticks = np.zeros(1, np.int64), np.zeros(1, np.int64)
    else:
        ticks = _joined(_in_order(stamps[numbers], float(step)), numbers, float(step))
    every = np.arange(len(stamps))
    beyond = every - np.clip(every, numbers[0], numbers[-1])
    filled = np.interp(every, numbers, ticks) + beyond * float(step)
    rounded = np.rint(filled - filled[0]).astype(np.int64)
    rising: Integers = np.maximum.accumulate(rounded - every) + every
    return rising


def _trusted(stamps: Integers, step: float) -> Integers:
    """The frames that have a new timestamp, except those far from two neighbors that agree."""
    numbers = np.flatnonzero((stamps != MISSING) & (stamps != np.append(MISSING, stamps[:-1])))
    known = stamps[numbers].astype(np.float64)
    wild = np.zeros(len(known), np.bool_)
    before, own, after = known[:-2], known[1:-1], known[2:]
    distance = np.minimum(abs(own - before), abs(own - after))
    wild[1:-1] = distance > abs(after - before) + 2 * _REORDERING * step
    return numbers[~wild]


def _in_order(known: Integers, step: float) -> Integers:
    """Frames leave the decoder in display order, but AVI stamps them in decoding order."""
    restarts = np.flatnonzero(np.diff(known) < -_REORDERING * step) + 1
    runs = []
    for run in np.split(known, restarts):
        ordered = np.sort(run)
        runs.append(ordered if np.mean(np.diff(ordered, prepend=-(2**62)) > 0) > 0.9 else run)
    return np.concatenate(runs)


def _joined(known: Integers, numbers: Integers, step: float) -> Integers:
    """Where the clock jumps back, go on at the usual pace."""
    steps = np.diff(known)
    steps = np.where(steps > 0, steps, np.diff(numbers) * step)
    return np.array(np.rint(np.concatenate([[0], steps.cumsum()])), np.int64)


def valid_timecode(tag: str | None, rate: Fraction) -> str | None:
    """A start timecode in its usual spelling, or None for one that makes no sense."""
    try:
        count = parse_timecode((tag or "").strip(), rate)
    except UsageError:
        return None
    return format_timecode(count, rate, is_drop_frame(tag))
