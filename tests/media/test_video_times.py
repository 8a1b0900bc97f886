"""Whatever a file does with its timestamps, frames keep their numbers and times."""

from fractions import Fraction

import av
import make
import numpy as np
import pytest
from twins import assert_twin, grid_of, remux

from framehound.media import video
from framehound.media.seeking import FrameSource, read_timeline
from framehound.media.timing import parse_moment, time_of, timecode_of
from framehound.media.video import SeamError, Stretch, StretchReader, join_logs, plan_stretches
from framehound.records.errors import UnreadableFileError, UsageError
from framehound.records.timeline import Landmark

CLEAN = make.film([22, 18])
OPEN_GOP = {"x264-params": "open-gop=1:scenecut=0:bframes=3:b-adapt=0"}
MPEG2 = {"codec": "mpeg2video", "options": {"bf": "2"}}
CONTAINERS = {
    "plain.mp4": {},
    "open-gop.mp4": {"options": OPEN_GOP},
    "fragments.mp4": {"container_options": {"movflags": "frag_keyframe+empty_moov"}},
    "plain.mkv": {},
    "plain.flv": {},
    "plain.ts": {},
    "open-gop.m2ts": {"options": OPEN_GOP},
    "program.mpg": MPEG2,
    "broadcast.ts": MPEG2,
    "tape.mxf": MPEG2,
    "unordered.avi": {},
    "mpeg4.avi": {"codec": "mpeg4", "options": {"bf": "2"}},
    "plain.wmv": {"codec": "wmv2"},
    "no-timestamps.h264": {},
    "raw.m2v": MPEG2,
}


@pytest.mark.parametrize("name", CONTAINERS)
def test_every_container_gives_the_same_frames_and_times(tmp_path, name):
    timeline = assert_twin(make.write_video(tmp_path / name, CLEAN, **CONTAINERS[name]), CLEAN)
    assert timeline.rate == 25
    assert time_of(timeline, len(timeline)) == pytest.approx(40 / 25, abs=0.002)


@pytest.mark.parametrize("name", CONTAINERS)
def test_stretches_add_up_to_the_whole(tmp_path, monkeypatch, name):
    monkeypatch.setattr(video, "_STRETCH_FRAMES", (12, 12))
    path = make.write_video(tmp_path / name, CLEAN, **CONTAINERS[name])
    whole = StretchReader(path)
    expected = [grid_of(frame) for frame in whole]
    logs, first = [], 0
    for stretch in plan_stretches(path):
        reader = StretchReader(path, stretch, overlap=5)
        grids = [grid_of(frame) for frame in reader]
        assert np.array_equal(grids, expected[first : first + reader.log.count + 5])
        first += reader.log.count
        logs.append(reader.log)
    assert len(logs) > 1 or name in ("no-timestamps.h264", "raw.m2v", "program.mpg")
    assert np.array_equal(join_logs(logs).ticks, join_logs([whole.log]).ticks)


def test_stretches_that_do_not_meet_are_noticed(tmp_path):
    path = make.write_video(tmp_path / "a.mp4", CLEAN)
    nowhere = Landmark(777, 777)
    readers = [StretchReader(path, Stretch(None, nowhere)), StretchReader(path, Stretch(nowhere))]
    assert [len(list(reader)) for reader in readers] == [40, 0]
    with pytest.raises(SeamError):
        join_logs([reader.log for reader in readers])


@pytest.mark.parametrize("name", ["a.mp4", "a.mkv", "a.ts"])
def test_variable_rate_late_start_and_gaps(tmp_path, name):
    steps = np.random.default_rng(1).choice([20, 40, 40, 40, 120], 39)
    steps[25] = 5000
    stamps = np.concatenate([[0], steps.cumsum()])
    milliseconds = Fraction(1, 1000)
    late = (stamps + 10_000).tolist()
    path = make.write_video(tmp_path / name, CLEAN, timestamps=late, time_base=milliseconds)
    assert_twin(path, CLEAN, stamps / 1000)


def test_an_edit_list_hides_the_frames_before_it(tmp_path):
    def start_earlier(packet):
        hidden = int(Fraction(5, 25) / packet.time_base)
        packet.pts, packet.dts = packet.pts - hidden, packet.dts - hidden

    path = remux(make.write_video(tmp_path / "a.mp4", CLEAN), tmp_path / "b.mp4", start_earlier)
    assert_twin(path, CLEAN[5:])


def test_a_transport_stream_whose_clock_rolls_over(tmp_path):
    first = 2**33 * 25 // 90_000 - 20
    path = make.write_video(tmp_path / "a.ts", CLEAN, timestamps=range(first, first + 40))
    assert_twin(path, CLEAN)


def test_recordings_joined_end_to_end_with_a_new_size(tmp_path):
    second = make.shot(7, 30, (320, 180))
    parts = make.write_video(tmp_path / "a.ts", CLEAN), make.write_video(tmp_path / "b.ts", second)
    joined = tmp_path / "joined.ts"
    joined.write_bytes(b"".join(part.read_bytes() for part in parts))
    assert_twin(joined, CLEAN + second)


def test_a_recording_that_starts_between_key_frames(tmp_path):
    path = make.write_video(tmp_path / "a.ts", CLEAN, options={"x264-params": "scenecut=0"})
    with av.open(str(path)) as container:
        start = [packet.pos for packet in container.demux(video=0)][5]
    whole = path.read_bytes()
    path.write_bytes(whole[: 3 * 188] + whole[start:])
    assert_twin(path, CLEAN[12:])


@pytest.mark.parametrize("count", [1, 2, 7])
@pytest.mark.parametrize("name", ["a.mp4", "a.mkv", "a.avi"])
def test_very_short_videos(tmp_path, name, count):
    timeline = assert_twin(make.write_video(tmp_path / name, CLEAN[:count]), CLEAN[:count])
    assert time_of(timeline, count) == pytest.approx(count / 25)


@pytest.mark.parametrize(
    ("name", "rate", "start", "third"),
    [
        ("a.mov", 25, "10:00:00:23", "10:00:01:00"),
        ("a.mp4", Fraction(30000, 1001), "01:00:59;28", "01:01:00;02"),
        ("a.mkv", Fraction(30000, 1001), "01:00:59:28", "01:01:00:00"),
        ("a.mxf", 25, "23:59:59:24", "00:00:00:01"),
    ],
)
def test_start_timecode(tmp_path, name, rate, start, third):
    codec = MPEG2 if name == "a.mxf" else {}
    tag = {"timecode": start}
    path = make.write_video(tmp_path / name, CLEAN[:5], rate=rate, metadata=tag, **codec)
    timeline = read_timeline(path)
    assert (timecode_of(timeline, 0), timecode_of(timeline, 2)) == (start, third)
    assert parse_moment(timeline, third) == 2


def test_a_timecode_tag_that_makes_no_sense_is_ignored(tmp_path):
    path = make.write_video(tmp_path / "a.mkv", CLEAN[:2], metadata={"timecode": "soon"})
    assert timecode_of(read_timeline(path), 1) == "00:00:00:01"


def test_tags_that_are_not_utf8(tmp_path):
    path = make.write_video(tmp_path / "a.avi", CLEAN[:3], metadata={"title": "cafe"})
    path.write_bytes(path.read_bytes().replace(b"cafe", b"caf\xe9"))
    assert_twin(path, CLEAN[:3])


def test_frames_outside_the_video_or_its_timeline(tmp_path):
    timeline = read_timeline(make.write_video(tmp_path / "a.mp4", CLEAN))
    with FrameSource(make.write_video(tmp_path / "a.mp4", CLEAN[:10]), timeline) as source:
        assert len(list(source.frames(-3, 4))) == 4
        with pytest.raises(UsageError, match="no frame 40"):
            source.frame(40)
        with pytest.raises(UnreadableFileError, match="index the file again"):
            source.frame(30)
