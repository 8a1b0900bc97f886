"""Compare an awkward video with the clean frames that it was made from."""

import av
import make
import numpy as np
import pytest

from framehound.media.kinds import kind_of
from framehound.media.seeking import FrameSource
from framehound.media.timing import times
from framehound.media.video import StretchReader, join_logs
from framehound.pixels.frame import GRID_SHAPE, RgbFrame


def grid_of(frame) -> np.ndarray:
    grid = np.empty(GRID_SHAPE, np.uint8)
    (RgbFrame(frame) if isinstance(frame, np.ndarray) else frame).grid(grid)
    return grid


def assert_twin(path, clean, seconds=None, tolerance=2.5, damage=None):
    """Each frame is most like its own clean twin, shows on time, and can be fetched exactly."""
    assert kind_of(path) == "video"
    reader = StretchReader(path, exact=True)
    grids = np.array([grid_of(frame) for frame in reader])
    assert (len(grids), reader.log.damage) == (len(clean), damage)
    twins = np.array([grid_of(frame) for frame in clean], np.float32)
    for number, grid in enumerate(grids):
        differences = np.abs(twins - grid).mean(axis=(1, 2, 3))
        assert differences.argmin() == number
        assert differences[number] < tolerance
    timeline = join_logs([reader.log])
    expected = np.arange(len(clean)) / 25 if seconds is None else seconds
    assert times(timeline) == pytest.approx(expected, abs=0.0011)
    with FrameSource(path, timeline) as source:
        for number in np.random.default_rng(0).permutation(len(clean))[:16].tolist():
            assert np.array_equal(grid_of(source.frame(number)), grids[number])
        shown, twin = source.frame(0), RgbFrame(clean[0])
        assert shown.width / shown.height == pytest.approx(twin.width / twin.height, rel=0.01)
        assert make.difference(shown.luma(40, 30), twin.luma(40, 30)) < 1.5 * tolerance
        assert make.difference(grid_of(shown.rgb(128)), twins[0]) < 1.5 * tolerance
    return timeline


def remux(source, target, retime=lambda packet: None, **options):
    """Copy the packets of `source` into another file, after `retime` has changed each."""
    with av.open(str(source)) as reading, av.open(str(target), "w", **options) as writing:
        stream = writing.add_stream_from_template(reading.streams.video[0])
        for packet in reading.demux(video=0):
            if packet.size:
                retime(packet)
                packet.stream = stream
                writing.mux(packet)
    return target
