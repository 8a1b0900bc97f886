import make
import numpy as np
import pytest

from framehound.analysis import blocks, pieces
from framehound.analysis.video import analyze_stretch, analyze_video, join_stretches
from framehound.descriptors import group, group_rows
from framehound.descriptors.histogram import frame_counts, shares
from framehound.descriptors.miniatures import decode_miniatures
from framehound.media.pictures import decode_thumbnail
from framehound.media.seeking import read_timeline
from framehound.media.video import Stretch, StretchReader
from framehound.records.timeline import Landmark

LENGTHS = [40, 330, 25, 60]
STARTS = [0, 40, 370, 395]


@pytest.fixture(scope="module")
def video(tmp_path_factory):
    return str(make.write_video(tmp_path_factory.mktemp("film") / "film.mp4", make.film(LENGTHS)))


@pytest.fixture(scope="module")
def histograms(video):
    return np.array([shares(frame_counts(frame)) for frame in StretchReader(video)])


def stored(segment, name):
    [value] = [value for descriptor, _, value in segment.descriptions if descriptor == name]
    return getattr(group_rows, name.upper()).encoding.decode([value])[0]


def assert_describes_each_shot(analysis, histograms):
    assert [segment.start_frame for segment in analysis.segments] == STARTS
    assert analysis.segments[-1].end_frame == analysis.frames == sum(LENGTHS)
    for segment in analysis.segments:
        rows = histograms[segment.start_frame : segment.end_frame]
        assert segment.key_frame == segment.start_frame + group.optimal_key_frame(rows)
        assert np.array_equal(stored(segment, "intersection"), rows.min(axis=0))
        for name in ("average", "median", "trimmed"):
            expected = getattr(group, f"{name}_histogram")(rows)
            assert np.abs(stored(segment, name) - expected).sum() < 0.02


def test_each_shot_gets_its_group_histograms_and_key_frame(video, histograms):
    assert_describes_each_shot(analyze_video(video), histograms)


def test_a_thumbnail_looks_like_its_key_frame(video):
    frames = make.film(LENGTHS)
    for segment in analyze_video(video).segments:
        thumbnail = decode_thumbnail(segment.thumbnail)
        nearest = np.argmin([make.difference(thumbnail, frame) for frame in frames])
        assert abs(nearest - segment.key_frame) <= 6


def test_shots_are_whole_across_blocks_and_stretches(video, histograms, monkeypatch):
    whole = analyze_video(video)
    monkeypatch.setattr(blocks, "BLOCK_FRAMES", 70)
    points = read_timeline(video).seek_points
    edges = [None, *(Landmark(*map(int, points[row, 1:])) for row in (8, 10, -3)), None]
    stretches = map(Stretch, edges, edges[1:])
    parts = [analyze_stretch(video, s, number == 0, 1) for number, s in enumerate(stretches)]
    joined = join_stretches(video, parts)

    assert all(part.log.complete for part in parts)
    assert_describes_each_shot(joined, histograms)
    miniatures = [
        np.concatenate([decode_miniatures(run) for _, run in analysis.miniatures])
        for analysis in (whole, joined)
    ]
    assert np.array_equal(*miniatures)


def test_a_long_shot_keeps_a_bounded_sample_and_an_exact_intersection(
    video, histograms, monkeypatch
):
    monkeypatch.setattr(blocks, "BLOCK_FRAMES", 70)
    monkeypatch.setattr(pieces, "KEPT_HISTOGRAMS", 32)
    shot, rows = analyze_video(video).segments[1], histograms[40:370]
    assert np.array_equal(stored(shot, "intersection"), rows.min(axis=0))
    assert np.abs(stored(shot, "median") - np.median(rows, axis=0)).sum() < 0.1


def test_no_frame_is_rejected_by_its_own_shot_even_a_flash(tmp_path):
    frames = make.shot(5, 60)
    frames[30] = np.full_like(frames[30], 245)
    video = str(make.write_video(tmp_path / "flash.mp4", frames))
    [shot] = analyze_video(video).segments
    groups = [stored(shot, "intersection"), stored(shot, "flashes")]
    assert groups[0].sum() > 0.3
    assert decode_thumbnail(shot.thumbnail).std() > 10
    for frame in StretchReader(video):
        assert np.isfinite(group.match_coefficients(shares(frame_counts(frame)), groups)).any()
