"""Metadata and subtitles, read from files."""

import struct

import make
import pytest
from PIL import PngImagePlugin
from words import makers

from framehound.analysis.sidecars import Sidecars, path_words
from framehound.analysis.words import read_words
from framehound.media.subtitles import read_subtitle_file
from framehound.records.words import FileWords

XMP = """<?xpacket begin="" id="W5M0MpCehiHzreSzNTczkc9d"?>
<x:xmpmeta xmlns:x="adobe:ns:meta/"><r:RDF xmlns:r="http://www.w3.org/1999/02/22-rdf-syntax-ns#">
<r:Description xmlns:dc="http://purl.org/dc/elements/1.1/" xmlns:e="http://ns.adobe.com/exif/1.0/"
  e:DateTimeOriginal="1998-07-12T21:00:00+02:00" e:GPSLatitude="22,54.0S" e:GPSLongitude="43,12,0W">
<dc:title><r:Alt><r:li xml:lang="x-default">Fête &amp; feu</r:li></r:Alt></dc:title>
<dc:subject><r:Bag><r:li>night</r:li><r:li>crowd</r:li></r:Bag></dc:subject>
</r:Description></r:RDF></x:xmpmeta><?xpacket end="w"?>""".encode()

VTT = """WEBVTT

NOTE not spoken

intro
00:01.500 --> 00:03.000 align:start
<v Ana>Fish &amp; <i>chips</i>,
please</v>
"""
ASS = r"""[Script Info]
ScriptType: v4.00+

[Events]
Format: Layer, Start, End, Style, Name, MarginL, MarginR, MarginV, Effect, Text
Comment: 0,0:00:00.00,0:00:01.00,Default,,0,0,0,,not spoken
Dialogue: 0,0:00:00.00,0:00:01.00,Default,,0,0,0,,{\p1}m 0 0 l 9 9{\p0}
Dialogue: 0,0:00:01.50,0:00:03.00,Default,Ana,0,0,0,,Fish & {\i1}chips{\i0},\Nplease
"""
SRT = makers.srt((1.5, 3, '{\\an8}Fish & <font color="red">chips</font>,\nplease'))


def fields(words):
    return {(passage.field, passage.text) for passage in words.passages}


def test_exif(tmp_path):
    path = makers.photo(
        tmp_path / "a.jpg",
        taken="2019:06:30 18:05:00",
        place=(-33.85, 151.25),
        Make="NIKON CORPORATION",
        Model="NIKON D70",
        Artist="Zoë Brandt".encode(),
        ImageDescription="    ",
        XPKeywords="harbor".encode("utf-16-le") + b"\0\0",
    )
    words = read_words(str(path), "picture")
    assert fields(words) == {
        ("camera", "NIKON D70"),
        ("creator", "Zoë Brandt"),
        ("keyword", "harbor"),
    }
    assert words.taken == "2019-06-30T18:05:00"
    assert words.place == pytest.approx((-33.85, 151.25))


def test_an_unset_clock_and_a_missing_fix_are_no_facts(tmp_path):
    path = makers.photo(tmp_path / "a.jpg", taken="0000:00:00 00:00:00", place=(0, 0))
    assert read_words(str(path), "picture") == FileWords()


@pytest.mark.parametrize("suffix", [".jpg", ".webp", ".avif"])
def test_xmp(tmp_path, suffix):
    path = make.write_picture(tmp_path / f"a{suffix}", make.picture(0), xmp=XMP)
    words = read_words(str(path), "picture")
    assert fields(words) == {("title", "Fête & feu"), ("keyword", "night"), ("keyword", "crowd")}
    assert words.taken == "1998-07-12T21:00:00"
    assert words.place == pytest.approx((-22.9, -43.2))


def test_a_broken_xmp_sidecar_gets_a_warning(tmp_path, caplog):
    (tmp_path / "a.xmp").write_bytes(XMP[:300])
    assert path_words("a.jpg", [], [tmp_path / "a.xmp"]) == path_words("a.jpg", [], [])
    assert "a.xmp' is damaged" in caplog.text


def test_iptc_counts_beside_broken_exif(tmp_path):
    sets = [(25, b"wheat"), (25, b"field"), (120, "Récolte".encode()), (55, b"20020916")]
    record = b"".join(struct.pack(">BBBH", 0x1C, 2, tag, len(text)) + text for tag, text in sets)
    block = b"Photoshop 3.0\08BIM\4\4\0\0" + struct.pack(">I", len(record)) + record
    extra = b"\xff\xed" + struct.pack(">H", len(block) + 2) + block
    path = make.write_picture(tmp_path / "a.jpg", make.picture(0), extra=extra, exif=b"Exif\0\0?!")
    words = read_words(str(path), "picture")
    assert fields(words) == {("keyword", "wheat"), ("keyword", "field"), ("caption", "Récolte")}
    assert words.taken == "2002-09-16T00:00:00"


def test_png_text(tmp_path):
    info = PngImagePlugin.PngInfo()
    info.add_text("Title", "Floor plan")
    path = make.write_picture(tmp_path / "a.png", make.picture(0), pnginfo=info)
    assert fields(read_words(str(path), "picture")) == {("title", "Floor plan")}


@pytest.mark.parametrize("suffix", [".mp4", ".mkv"])
def test_container_tags(tmp_path, suffix):
    tags = {
        "title": "Regatta",
        "artist": "Club",
        "creation_time": "2021-05-04T10:00:00Z",
        "location": "+48.8584+002.2945/",
    }
    path = make.write_video(tmp_path / f"a{suffix}", make.shot(0, 2), metadata=tags)
    words = read_words(str(path), "video")
    assert fields(words) == {("title", "Regatta"), ("creator", "Club")}
    assert words.taken == "2021-05-04T10:00:00"
    assert words.place == pytest.approx((48.8584, 2.2945), abs=1e-3)


@pytest.mark.parametrize(("name", "text"), [("a.srt", SRT), ("a.vtt", VTT), ("a.ass", ASS)])
def test_subtitles_lose_their_markup_beside_the_video_and_inside_it(tmp_path, name, text):
    expected = [("subtitle", "Fish & chips, please", 1.5, 3.0, ())]
    (tmp_path / name).write_bytes(text.replace("\n", "\r\n").encode("utf-8-sig"))
    assert read_subtitle_file(tmp_path / name) == expected
    video = make.write_video(tmp_path / "a.mp4", make.shot(0, 4), rate=1, options={"bf": "0"})
    both = makers.remux(tmp_path / "both.mkv", video, tmp_path / name)
    assert list(read_words(str(both), "video").passages) == expected


@pytest.mark.parametrize(
    ("encoding", "text", "warnings"), [("utf-16", "Un café", 0), ("cp1252", "Un caf\ufffd", 1)]
)
def test_an_old_code_page_gets_a_warning(tmp_path, caplog, encoding, text, warnings):
    (tmp_path / "a.srt").write_text(makers.srt((1, 2, "Un café")), encoding)
    assert path_words("a.mp4", [], [tmp_path / "a.srt"]).passages[-1].text == text
    assert caplog.text.count("is not UTF-8") == warnings


def test_rolling_captions_count_once(tmp_path):
    (tmp_path / "a.srt").write_text(makers.srt((0, 2, "one"), (2, 4, "one\ntwo"), (9, 10, "two")))
    assert [cue[1:3] for cue in read_subtitle_file(tmp_path / "a.srt")] == [
        ("one", 0),
        ("two", 2),
        ("two", 9),
    ]


def test_a_sidecar_belongs_to_the_file_with_the_longest_fitting_name(tmp_path):
    for name in ["trip.mp4", "trip.SRT", "trip.pt-BR.forced.vtt", "trip.rome.mp4", "trip.rome.srt"]:
        (tmp_path / name).touch()
    sidecars = Sidecars(str(tmp_path))
    assert [p.name for p in sidecars.of("trip.mp4", "video")] == [
        "trip.SRT",
        "trip.pt-BR.forced.vtt",
    ]
    assert [p.name for p in sidecars.of("trip.rome.mp4", "video")] == ["trip.rome.srt"]
    assert sidecars.of("trip.jpg", "picture") == []


@pytest.mark.parametrize(("suffix", "text"), [(".vtt", VTT), (".ass", ASS), (".srt", SRT)])
def test_subtitles_with_carriage_returns_alone(tmp_path, suffix, text):
    (path := tmp_path / f"a{suffix}").write_bytes(text.replace("\n", "\r").encode())
    assert [cue.text for cue in read_subtitle_file(path)] == ["Fish & chips, please"]
