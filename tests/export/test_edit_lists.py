"""EDL, OTIO and FCPXML, read back by OpenTimelineIO."""

import sys
from fractions import Fraction
from itertools import accumulate
from xml.etree import ElementTree

import opentimelineio as otio
import pytest
from export.kit import (
    NTSC,
    NTSC_DOUBLE,
    NTSC_FILM,
    Range,
    cut_list,
    frames_of,
    paper_picture,
    paper_video,
    traced,
)
from hypothesis import given, settings
from hypothesis import strategies as st

from framehound.export.edl import edl_notes, edl_text
from framehound.export.fcpxml import fcpxml_text
from framehound.export.otio import otio_text
from framehound.records.errors import UsageError

# Rate, start timecode, and that timecode's frame count.
CLOCKS = [
    (NTSC_FILM, "01:00:00:00", 86_400),
    (Fraction(25), "10:00:00:00", 900_000),
    (Fraction(25), None, 0),
    (NTSC, "00:59:58:00", 107_940),
    (NTSC, "00:00:59;20", 1_790),
    (NTSC_DOUBLE, "01:00:00:00", 216_000),
    (NTSC_DOUBLE, "01:00:00;00", 215_784),
]
LISTS = ["edl", "otio", "fcpxml"]
AWKWARD_NAME = "=a&b <i>'x'\" 雪\n002  AX V C 00:00:00:00\udcff.mov"


@pytest.fixture(scope="module", autouse=True)
def exact_fcpxml_arithmetic():
    """The FCPXML adapter cuts 29.97 down to 29, and its floats drop frames at any rate.

    Only its three conversions of a number are replaced; its reading of the document is its own.
    """
    adapter = otio.adapters.from_name("fcpx_xml").module()

    def rate_of(reader, format_id):
        return 1 / seconds(reader._format_by_id(format_id).get("frameDuration"))

    def count(reader, time, format_id):
        return seconds(time) * rate_of(reader, format_id)

    def rational_time(time, rate):
        return otio.opentime.RationalTime(float(seconds(time) * rate), float(rate))

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(adapter.FcpxXml, "_format_frame_rate", rate_of)
        patch.setattr(adapter.FcpxXml, "_number_of_frames", count)
        patch.setattr(adapter, "to_rational_time", rational_time)
        yield


def seconds(time):
    return Fraction((time or "0s").removesuffix("s"))


def read_back(cuts, kind):
    if kind == "edl":
        rate = float(cuts.numbering.rate)
        return otio.adapters.read_from_string(edl_text(cuts), "cmx_3600", rate=rate)
    if kind == "otio":
        return otio.adapters.read_from_string(otio_text(cuts), "otio_json")
    return otio.adapters.read_from_string(fcpxml_text(cuts), "fcpx_xml")[0]


def clips_of(timeline):
    return list(timeline.video_tracks()[0].find_clips())


def ranges_of(timeline):
    ranges = (clip.source_range for clip in clips_of(timeline))
    return [(each.start_time.value, each.duration.value) for each in ranges]


def events_of(cuts):
    return [line.split() for line in edl_text(cuts).splitlines() if line[:1].isdigit()]


@pytest.mark.parametrize("kind", LISTS)
@pytest.mark.parametrize(("rate", "timecode", "first"), CLOCKS)
@settings(max_examples=8)
@given(lengths=st.lists(st.integers(1, 20_000), min_size=1, max_size=4))
def test_segments_come_back_as_the_same_frames(kind, rate, timecode, first, lengths):
    video = paper_video("film.mov", lengths, rate, timecode)
    timeline = read_back(cut_list(video.path, [video]), kind)
    assert ranges_of(timeline) == list(zip(accumulate([first, *lengths]), lengths, strict=False))
    assert {clip.source_range.start_time.rate for clip in clips_of(timeline)} == {float(rate)}


def test_an_edl_keeps_drop_frame_numbering():
    video = paper_video("film.mov", [10, 20], NTSC, "00:00:59;20")
    cuts = cut_list(video.path, [video])
    assert edl_text(cuts).splitlines()[1] == "FCM: DROP FRAME"
    assert events_of(cuts)[0][4:] == ["00:00:59;20", "00:01:00;02"] * 2
    assert ElementTree.fromstring(fcpxml_text(cuts)).find(".//sequence").get("tcFormat") == "DF"


@pytest.mark.parametrize("kind", LISTS)
def test_hits_follow_each_other_with_handles_that_stop_at_the_ends(kind):
    a, b = paper_video("a.mov", [50, 50]), paper_video("b.mov", [80], timecode="01:00:00:00")
    photo = paper_picture("photo.jpg")
    hits = [frames_of(a, 50, 100), Range(photo.path, None, None), frames_of(b, 3, 40)]
    timeline = read_back(cut_list(hits, [a, b, photo], handles=10), kind)
    assert ranges_of(timeline) == [(40, 60), (0, 75), (90_000, 50)]
    assert [clip.name for clip in clips_of(timeline)] == ["a.mov", "photo.jpg", "b.mov"]


@pytest.mark.parametrize("kind", LISTS)
@pytest.mark.parametrize(("rate", "timecode", "first"), CLOCKS)
def test_a_conform_list_has_record_places_gaps_and_speeds(kind, rate, timecode, first):
    edit = paper_video("edit.mov", [200], rate, timecode)
    a, b = (paper_video(name, [900], rate, timecode) for name in ("a.mov", "b.mov"))
    stretches = [
        traced(edit, (0, 50), a, (100, 151), speed=1.004),
        traced(edit, (80, 120), b, (300, 380), speed=2.0),
        traced(edit, (120, 200), a, (10, 90)),
    ]
    timeline = read_back(cut_list(stretches, [edit, a, b]), kind)
    clips = clips_of(timeline)
    assert ranges_of(timeline) == [(first + 100, 50), (first + 300, 40), (first + 10, 80)]
    places = [clip.range_in_parent().start_time.value for clip in clips]
    assert [place - places[0] for place in places] == [0, 80, 120]
    if kind != "fcpxml":  # Its adapter does not read speeds.
        speeds = [[effect.time_scalar for effect in clip.effects] for clip in clips]
        assert speeds == [[], [pytest.approx(2, abs=0.005)], []]


def test_a_conform_keeps_the_edits_own_timecodes_and_length():
    edit, a = paper_video("edit.mov", [100], timecode="10:00:00:00"), paper_video("a.mov", [500])
    cuts = cut_list([traced(edit, (25, 75), a, (100, 125), 0.5, mirrored=True)], [edit, a])
    assert events_of(cuts)[0][4:] == ["00:00:04:00", "00:00:05:00", "10:00:01:00", "10:00:03:00"]
    assert read_back(cuts, "otio").duration().value == 100

    spine = ElementTree.fromstring(fcpxml_text(cuts)).find(".//spine")
    assert [(each.tag, each.get("offset")) for each in spine] == [
        ("gap", "36000s"),
        ("asset-clip", "36001s"),
        ("gap", "36003s"),
    ]
    points = [(point.get("time"), point.get("value")) for point in spine.iter("timept")]
    assert points == [("4s", "4s"), ("6s", "5s")]
    assert spine.find(".//adjust-transform").get("scale") == "-1 1"


def test_a_backward_stretch_is_entered_at_its_end():
    edit, a = paper_video("edit.mov", [50]), paper_video("a.mov", [500])
    cuts = cut_list([traced(edit, (0, 50), a, (100, 150), -1.0)], [edit, a])
    [motion] = [line.split() for line in edl_text(cuts).splitlines() if line.startswith("M2")]
    assert motion == ["M2", "A", "-025.0", "00:00:05:24"]
    assert clips_of(read_back(cuts, "otio"))[0].effects[0].time_scalar == -1
    points = ElementTree.fromstring(fcpxml_text(cuts)).iter("timept")
    assert [point.get("value") for point in points] == ["6s", "4s"]


def test_a_conform_list_takes_no_handles():
    edit, a = paper_video("edit.mov", [100]), paper_video("a.mov", [500])
    with pytest.raises(UsageError, match="keeps the edit's cuts"):
        cut_list([traced(edit, (0, 50), a, (0, 50))], [edit, a], handles=5)


def test_sources_at_other_rates_keep_their_time():
    film, fast = paper_video("film.mov", [500]), paper_video("fast.mov", [900], 50, "02:00:00:10")
    hits = [frames_of(film, 0, 25), frames_of(film, 50, 75), frames_of(fast, 130, 230)]
    cuts = cut_list(hits, [film, fast])
    assert events_of(cuts)[2][4:] == ["02:00:02:20", "02:00:04:20", "01:00:02:00", "01:00:04:00"]
    assert "one frame rate" in next(edl_notes(cuts))
    for kind in ("otio", "fcpxml"):
        assert ranges_of(read_back(cuts, kind))[2] == (360_140, 100)


@pytest.mark.parametrize(
    ("asked", "rate"),
    [("23.98", NTSC_FILM), (29.97, NTSC), ("30", 30), ("60000/1001", NTSC_DOUBLE)],
)
def test_a_rate_that_is_asked_for_is_exact(asked, rate):
    video = paper_video("a.mov", [50])
    assert cut_list(video.path, [video], rate=asked).numbering.rate == rate


def test_reel_names_are_short_and_all_different():
    names = ["holiday 2019 a.mov", "holiday 2019 b.mov", "雪.mov", "雨.mov", "bl.mov"]
    videos = [paper_video(name, [9]) for name in names]
    reels = [event[1] for event in events_of(cut_list([each.path for each in videos], videos))]
    assert reels == ["HOLIDAY2", "HOLIDA_2", "REEL", "REEL_2", "BL_2"]


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no such names")
@pytest.mark.parametrize("kind", LISTS)
def test_a_file_name_stays_text(kind):
    video = paper_video(AWKWARD_NAME, [30])
    [clip] = clips_of(read_back(cut_list(video.path, [video]), kind))
    assert clip.name == AWKWARD_NAME.replace("\n", "�").replace("\udcff", "�")
    assert kind == "edl" or clip.media_reference.target_url.endswith("%3A00%FF.mov")
