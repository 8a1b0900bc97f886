import shutil
from fractions import Fraction

import make
import numpy as np
import pytest
from PIL import Image

from framehound import FramehoundError
from framehound.matching import trace

SIZE = 320, 180


def cuts(stretches):
    return [
        (s.query_start_frame, s.query_end_frame, s.path[-5:], s.start_frame, s.end_frame)
        for s in stretches
    ]


def assert_near(found, expected):
    assert [cut[2] for cut in found] == [cut[2] for cut in expected]
    numbers = [[cut[:2] + cut[3:] for cut in side] for side in (found, expected)]
    assert np.abs(np.subtract(*numbers)).max() <= 2


def smaller(frames):
    return [np.array(Image.fromarray(frame).resize((256, 144))) for frame in frames]


def test_an_edit_is_split_into_its_sources_and_gaps(archive, tmp_path, run):
    a, b = archive.frames.values()
    frames = b[60:100] + a[10:18] + make.shot(900, 25, SIZE) + a[45:80] + a[90:104]
    edit = make.write_video(tmp_path / "edit.mp4", smaller(frames))
    expected = [(0, 40, "b.mp4", 60, 100), (40, 48, "a.mp4", 10, 18)]
    expected += [(73, 108, "a.mp4", 45, 80), (108, 122, "a.mp4", 90, 104)]
    assert_near(cuts(archive.library.trace(edit)), expected)
    assert "not in the library" in run("trace", edit, "--library", archive.library.folder).out


def test_another_rate_and_a_mirror_are_followed_across_chunks(archive, tmp_path, monkeypatch):
    monkeypatch.setattr(trace, "_CHUNK_FRAMES", 40)
    frames = [archive.frames["a.mp4"][20 + n * 25 // 30][:, ::-1] for n in range(120)]
    [stretch] = archive.library.trace(make.write_video(tmp_path / "edit.mkv", frames, rate=30))
    assert_near(cuts([stretch]), [(0, 120, "a.mp4", 20, 120)])
    assert (stretch.mirrored, stretch.speed, stretch.uncertainty) == (True, 1, 0)


def test_motion_finds_a_clip_under_a_large_logo(archive, tmp_path):
    frames = np.array(archive.frames["a.mp4"][:60])
    frames[:, 40:100, 130:200] = make.picture(5, (70, 60)) // 3
    assert not archive.library.locate(frames[30]).found
    clip = make.write_video(tmp_path / "logo.mp4", frames)
    assert_near(cuts(archive.library.trace(clip)), [(0, 60, "a.mp4", 0, 60)])


def test_a_clip_without_the_bars_of_its_source(tmp_path, library):
    frames = make.shot(7, 60, (200, 180))
    barred = np.pad(frames, [(0, 0), (0, 0), (60, 60), (0, 0)])
    library.index(make.write_video(tmp_path / "a.mp4", barred))
    clip = make.write_video(tmp_path / "clip.mp4", frames[10:50])
    assert_near(cuts(library.trace(clip)), [(0, 40, "a.mp4", 10, 50)])


@pytest.mark.parametrize("speed", [2, Fraction(1, 2), -1])
def test_a_changed_speed_is_measured(archive, tmp_path, speed):
    numbers = [int(85 + (n - 15) * speed) for n in range(30)]
    edit = make.write_video(tmp_path / "edit.mp4", [archive.frames["b.mp4"][n] for n in numbers])
    [stretch] = archive.library.trace(edit)
    assert (stretch.speed, stretch.backward) == (pytest.approx(abs(speed), rel=0.05), speed < 0)
    assert_near(cuts([stretch]), [(0, 30, "b.mp4", min(numbers), max(numbers) + 1)])


def test_the_best_original_comes_first_and_never_the_query(tmp_path, library):
    frames = make.film([40, 40], 5, SIZE)
    original = make.write_video(tmp_path / "original.mp4", frames)
    proxy = make.write_video(tmp_path / "proxy.mp4", smaller(frames))
    edit = make.write_video(tmp_path / "edit.mp4", smaller(frames[20:60]))
    library.index(tmp_path)
    [stretch] = library.trace(edit)
    assert (stretch.path, [other.path for other in stretch.others]) == (str(original), [str(proxy)])


def test_a_locked_off_shot_leaves_the_in_point_uncertain(tmp_path, library):
    scene = make.picture(6, SIZE)
    library.index(make.write_video(tmp_path / "held.mp4", [scene] * 100))
    [stretch] = library.trace(make.write_video(tmp_path / "edit.mp4", [scene] * 25))
    assert (stretch.query_start, stretch.query_end, stretch.end - stretch.start) == pytest.approx(
        (0, 1, 1)
    )
    assert stretch.uncertainty > 1


def test_an_offline_source_is_traced(archive, tmp_path, library):
    drive = shutil.copytree(archive.folder, tmp_path / "drive")
    library.index(drive)
    shutil.rmtree(drive)
    [stretch] = library.trace(make.write_video(tmp_path / "e.mp4", archive.frames["b.mp4"][5:45]))
    assert_near(cuts([stretch]), [(0, 40, "b.mp4", 5, 45)])
    assert drive.is_relative_to(stretch.offline)


def test_a_picture_is_sent_to_locate(archive):
    with pytest.raises(FramehoundError, match="locate"):
        archive.library.trace(archive.folder / "photo.jpg")
