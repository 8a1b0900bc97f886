"""Clips, key frames and summaries: the right frames, with the sound that belongs to them."""

from contextlib import closing
from dataclasses import replace
from fractions import Fraction

import av
import make
import numpy as np
import pytest
from export.kit import (
    NTSC,
    SAMPLE_RATE,
    Range,
    add_sound,
    hiss,
    nearest_frames,
    read_frames,
    read_left_channel,
    seconds_into,
)
from PIL import Image

from framehound.media.seeking import read_timeline
from framehound.media.soundtrack import Soundtrack
from framehound.media.timing import times
from framehound.media.traits import STEREO, read_traits


def frames_of(film, start, end):
    return Range(film.path, float(start / NTSC), float(end / NTSC))


@pytest.mark.parametrize("codec", ["h264", "prores"])
def test_a_clip_has_its_frames_its_sound_and_its_timecode(film, tmp_path, codec):
    hit = frames_of(film, 67, 80)
    [clip] = film.library.export([hit], "clips", tmp_path, handles=4, codec=codec).files

    assert nearest_frames(read_frames(clip), film.frames) == list(range(63, 84))
    timeline = read_timeline(clip)
    assert (timeline.rate, timeline.start_timecode) == (NTSC, "00:01:00;05")
    sound = read_left_channel(clip)
    assert seconds_into(film.sound, sound) == pytest.approx(63 / NTSC, abs=1.5 / SAMPLE_RATE)
    assert len(sound) / SAMPLE_RATE == pytest.approx(21 / NTSC, abs=0.025)


def test_a_videos_clips_together_are_the_video(film, tmp_path):
    clips = film.library.export(film.path, "clips", tmp_path).files
    assert clips == sorted(str(path) for path in tmp_path.iterdir())
    frames = [frame for clip in clips for frame in read_frames(clip)]
    assert nearest_frames(frames, film.frames) == list(range(120))


@pytest.mark.parametrize(("suffix", "codec"), [(".mp4", "aac"), (".mkv", "flac"), (".ts", "mp2")])
def test_sound_is_found_again_after_any_jump(tmp_path, suffix, codec):
    sound = hiss(9)
    path = make.write_video(tmp_path / f"a{suffix}", make.shot(1, 45, (32, 18)), rate=5, gop=10)
    add_sound(path, sound, codec)
    with closing(Soundtrack(str(path), read_timeline(path), STEREO)) as soundtrack:
        for seconds in (6.0, 1.25, 1.5, 8.0, 0.25):
            soundtrack.move_to(seconds)
            found = seconds_into(sound, soundtrack.read(4800)[0])
            assert found == pytest.approx(seconds, abs=0.001)
        soundtrack.move_to(10)
        assert not soundtrack.read(100).any()


def test_sound_is_counted_from_the_start_where_timestamps_are_unsound(film):
    repaired = replace(read_timeline(film.path), origin=None)
    with closing(Soundtrack(str(film.path), repaired, STEREO)) as soundtrack:
        for seconds in (3.5, 1.0):
            soundtrack.move_to(seconds)
            assert seconds_into(film.sound, soundtrack.read(4800)[0]) == seconds


def test_a_clip_keeps_rotation_and_a_variable_rate(library, tmp_path):
    stamps = [0, 40, 80, 120, 160, 300, 340, 500, 540, 580]
    path = make.write_video(
        tmp_path / "phone.mp4",
        make.shot(3, 10),
        timestamps=stamps,
        time_base=Fraction(1, 1000),
        prepare=lambda stream: stream.set_display_rotation(-90),
    )
    [clip] = library.export([Range(path, 0.12, 0.54)], "clips", tmp_path / "out").files
    assert times(read_timeline(clip)).tolist() == pytest.approx([0, 0.04, 0.18, 0.22, 0.38])
    assert make.difference(read_frames(clip)[0], read_frames(path)[3]) < 4


def test_an_animation_of_odd_size_becomes_a_playable_clip(library, tmp_path):
    first, *rest = (Image.fromarray(frame) for frame in make.shot(4, 6, (81, 45)))
    first.save(tmp_path / "a.gif", save_all=True, append_images=rest, duration=80)
    [clip] = library.export([Range(tmp_path / "a.gif", None, None)], "clips", tmp_path / "o").files
    frames = read_frames(clip)
    assert (len(frames), frames[0].shape) == (6, (46, 82, 3))
    assert frames[0].mean((0, 1)) == pytest.approx(np.mean(first, (0, 1)), abs=3)


def test_key_frames_are_the_frames_that_their_names_give(film, tmp_path):
    files = film.library.export(film.path, "keyframes", tmp_path, codec="png").files
    keys = [key for segment in film.library.shots(film.path) for key in segment.key_frames]
    assert [int(name[-10:-4]) for name in files] == keys
    assert nearest_frames([np.array(Image.open(name)) for name in files], film.frames) == keys


def test_a_summary_has_the_length_asked_for_every_scene_and_their_sound(film, tmp_path):
    film.library.export(film.path, "summary", tmp_path / "short.mp4", length=2)
    shown = nearest_frames(read_frames(tmp_path / "short.mp4"), film.frames)
    assert len(shown) == 60
    assert shown == sorted(set(shown))

    shots = film.library.shots(film.path)
    seen = {s.scene for s in shots if any(s.start_frame <= n < s.end_frame for n in shown)}
    assert seen == {shot.scene for shot in shots}
    sound = read_left_channel(tmp_path / "short.mp4")
    for place in (3, 54):
        heard = seconds_into(film.sound, sound[round(place / NTSC * SAMPLE_RATE) :][:4000])
        assert heard == pytest.approx(shown[place] / NTSC, abs=0.001)


def test_a_summary_of_results_plays_them_in_order_at_one_rate(film, tmp_path):
    hits = [frames_of(film, 90, 120), Range(film.photo, None, None), frames_of(film, 0, 30)]
    film.library.export(hits, "summary", tmp_path / "reel.mkv", rate=10)
    frames = read_frames(tmp_path / "reel.mkv")
    assert nearest_frames(frames[:10] + frames[40:], film.frames) == [
        *range(91, 120, 3),
        *range(1, 30, 3),
    ]
    assert frames[20][:, :40].max() < 20  # The upright photo stands between bars.
    with av.open(str(tmp_path / "reel.mkv")) as container:
        assert len(container.streams.audio) == 1


@pytest.mark.filterwarnings("error::DeprecationWarning")
@pytest.mark.parametrize("order", ["tff", "bff"])
def test_a_clip_keeps_its_fields_in_order(library, tmp_path, order):
    options = {"flags": "+ildct", "x264-params": f"{order}=1"}
    path = make.write_video(tmp_path / "tape.mp4", make.shot(3, 6, (128, 96)), options=options)
    [clip] = library.export([Range(path, 0, 0.2)], "clips", tmp_path / "out").files
    with av.open(clip) as container:
        assert next(container.decode(video=0)).interlaced_frame
    assert read_traits(clip).bottom_field_first == read_traits(str(path)).bottom_field_first
    assert read_traits(clip).bottom_field_first == (order == "bff")
