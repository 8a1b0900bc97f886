"""CSV and WebVTT."""

import csv
import io

import pytest
from export.kit import NTSC, Range, cut_list, frames_of, paper_video, traced
from hypothesis import example, given
from hypothesis import strategies as st

from framehound.export.table import csv_text
from framehound.export.webvtt import vtt_text
from framehound.records.errors import UsageError
from framehound.records.matches import Answer, Match


def rows_of(cuts, *columns):
    rows = csv.DictReader(io.StringIO(csv_text(cuts).removeprefix("\ufeff")))
    return [[row[column] for column in columns] for row in rows]


def cues_of(cuts):
    header, *cues = vtt_text(cuts).strip().split("\n\n")
    assert header == "WEBVTT"
    return [cue.split("\n")[1:] for cue in cues]


def match(video, frame, verdict):
    return Match(video.path, "", frame, frame / 25, None, None, 0.9, verdict)


def test_a_row_for_each_segment():
    video = paper_video("a.mov", [25, 50, 5], timecode="01:00:00:00")
    columns = ("kind", "scene", "start_frame", "end_frame", "end", "start_timecode")
    assert rows_of(cut_list(video.path, [video]), *columns)[1:] == [
        ["shot", "1", "25", "75", "3.0", "01:00:01:00"],
        ["shot", "2", "75", "80", "3.2", "01:00:03:00"],
    ]


@example(2295, 1)
@given(st.integers(0, 2999), st.integers(1, 3000))
def test_times_rounded_to_milliseconds_still_mean_their_frames(start, length):
    video, end = paper_video("a.mov", [3000], NTSC), min(start + length, 3000)
    path, *times = frames_of(video, start, end)
    [cut] = cut_list(Range(path, *(round(time, 3) for time in times)), [video]).cuts
    assert cut.frames == range(start, end)


@pytest.mark.parametrize("times", [(-1, 1), (3, 2), (4, 5), (float("nan"), 1)])
def test_a_range_outside_the_video_is_refused(times):
    video = paper_video("a.mov", [100])
    with pytest.raises(UsageError, match="is not a range of"):
        cut_list([Range(video.path, *times)], [video])


def test_every_still_has_its_row_and_look_alikes_have_none():
    video = paper_video("a.mov", [40, 60])
    answers = [
        Answer("found.png", True, [match(video, 50, "same"), match(video, 3, "similar")]),
        Answer("=1+1.png", False, [match(video, 7, "similar")]),
    ]
    columns = ("query", "start_frame", "end_frame", "note")
    assert rows_of(cut_list(answers, [video]), *columns) == [
        ["found.png", "50", "51", ""],
        ["'=1+1.png", "", "", "not found"],
    ]
    assert cut_list(answers, [video], whole_shots=True).cuts[0].frames == range(40, 100)


def test_a_conform_table_lists_the_gaps():
    edit, a = paper_video("edit.mov", [100]), paper_video("a.mov", [500])
    cuts = cut_list([traced(edit, (25, 100), a, (0, 150), 2.0)], [edit, a])
    assert rows_of(cuts, "record_in", "record_out", "reel", "speed", "note") == [
        ["00:00:00:00", "00:00:01:00", "", "", "no source found"],
        ["00:00:01:00", "00:00:04:00", "A", "2.0", ""],
    ]


def test_chapters_of_one_video_are_in_its_own_time_and_order():
    video = paper_video("a.mov", [90_000, 30, 30], timecode="10:00:00:00")
    assert cues_of(cut_list(video.path, [video]))[1] == [
        "01:00:00.000 --> 01:00:01.200",
        "Scene 1: Shot 2",
    ]
    assert cues_of(cut_list([frames_of(video, 50, 75), frames_of(video, 5, 9)], [video])) == [
        ["00:00:00.200 --> 00:00:00.360", "Hit 2"],
        ["00:00:02.000 --> 00:00:03.000", "Hit 1"],
    ]


def test_chapters_of_several_videos_follow_the_reel_and_keep_names_as_text():
    a, b = paper_video("a.mov", [100]), paper_video("<b> --> &.mov", [100])
    assert cues_of(cut_list([frames_of(a, 50, 75), frames_of(b, 25, 75)], [a, b]))[1] == [
        "00:00:01.000 --> 00:00:03.000",
        "Hit 2: &lt;b&gt; --&gt; &amp;.mov at 00:00:01:00",
    ]
