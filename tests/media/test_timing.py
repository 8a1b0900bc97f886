from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from framehound.media.timecode import format_timecode, frames_per_day, parse_timecode
from framehound.media.timestamps import MISSING, nominal_rate, repair
from framehound.media.timing import frame_at, parse_moment, time_of, timecode_of, times
from framehound.records.errors import UsageError
from framehound.records.timeline import Timeline

NTSC = Fraction(30000, 1001)
RATES = st.sampled_from([Fraction(24000, 1001), Fraction(25), NTSC, 2 * NTSC, Fraction(120)])


def timeline_of(ticks, time_base=Fraction(1, 25), rate=Fraction(25), start=None):
    points = np.array([[0, -7, 48], [2, 5, 2**40]])
    return Timeline(np.array(ticks, np.int64), time_base, rate, -7, points, start)


@pytest.mark.parametrize(
    ("count", "label"),
    [(1799, "00:00:59;29"), (1800, "00:01:00;02"), (17982, "00:10:00;00"), (107892, "01:00:00;00")],
)
def test_drop_frame_labels(count, label):
    assert format_timecode(count, NTSC, drop_frame=True) == label
    assert parse_timecode(label, NTSC) == count


@given(st.integers(0, 10**8), RATES, st.booleans())
def test_timecodes_round_trip(count, rate, drop_frame):
    label = format_timecode(count, rate, drop_frame)
    assert parse_timecode(label, rate) == count % frames_per_day(rate, drop_frame)


@given(st.lists(st.integers(1, 10**6), min_size=1, max_size=50))
def test_frames_and_times_round_trip(steps):
    timeline = timeline_of(np.cumsum([0, *steps]), Fraction(1, 600))
    assert Timeline.from_bytes(timeline.to_bytes()).ticks.tolist() == timeline.ticks.tolist()
    assert Timeline.from_bytes(timeline.to_bytes()).seek_points[1, 2] == 2**40
    for frame, seconds in enumerate(times(timeline)):
        assert seconds == pytest.approx(time_of(timeline, frame))
        assert frame_at(timeline, seconds) == frame_at(timeline, round(seconds, 3)) == frame


def test_an_hour_takes_little_room():
    ticks = np.rint(np.arange(108_000) * 1001 / 30)
    assert len(timeline_of(ticks, Fraction(1, 1000), NTSC).to_bytes()) < 2000


def test_moments():
    timeline = timeline_of(range(2501), start="01:00:00:00")
    moments = ["83.5", "1:23.5", "0:01:23.5", "01:01:23:12", " 83.51 "]
    assert [parse_moment(timeline, text) for text in moments] == [2087] * 5
    assert timecode_of(timeline, 2087) == "01:01:23:12"
    assert parse_moment(timeline, "100") == 2499


def test_a_timecode_in_a_gap_means_the_frame_that_stays_up():
    assert parse_moment(timeline_of([0, 1, 50, 51]), "00:00:01:00") == 1


@pytest.mark.parametrize(
    "text", ["", "soon", "-1", "nan", "1e2", "101", "00:00:01:00", "01:00:00:25", "01:01:40:00"]
)
def test_moments_that_no_frame_has(text):
    with pytest.raises(UsageError):
        parse_moment(timeline_of(range(2501), start="01:00:00:00"), text)


@pytest.mark.parametrize(
    ("stamps", "ticks"),
    [
        ([50, 60, 900, 910], [0, 10, 850, 860]),
        ([MISSING] * 3, [0, 10, 20]),
        ([MISSING, 10, MISSING, 40, MISSING], [0, 10, 25, 40, 50]),
        ([0, 20, 30, 10, 40], [0, 10, 20, 30, 40]),
        ([9000, 9010, 9020, 0, 10], [0, 10, 20, 30, 40]),
        ([0, 10, 20, 0, 10, 20], [0, 10, 20, 30, 40, 50]),
        ([0, 10, 10**9, 30, 40], [0, 10, 20, 30, 40]),
        ([7, 7, 7], [0, 10, 20]),
        ([0, 10, 10, 30, 40], [0, 10, 20, 30, 40]),
    ],
)
def test_repairs(stamps, ticks):
    assert repair(np.array(stamps), Fraction(10)).tolist() == ticks


@given(st.lists(st.just(MISSING) | st.integers(-(2**40), 2**40) | st.integers(0, 9), min_size=1))
def test_repaired_ticks_always_rise(stamps):
    rate = nominal_rate(np.array(stamps), Fraction(1, 1000), None)
    ticks = repair(np.array(stamps), 1000 / rate)
    assert (ticks[0], len(ticks)) == (0, len(stamps))
    assert np.all(np.diff(ticks) > 0)


@pytest.mark.parametrize("claimed", [None, NTSC, 2 * NTSC, Fraction(1000)])
def test_the_frames_overrule_a_wrong_rate(claimed):
    stamps = np.rint(np.arange(900) * 1001 / 30).astype(np.int64)
    assert nominal_rate(stamps, Fraction(1, 1000), claimed) == NTSC
