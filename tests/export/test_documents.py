"""Storyboards and MPEG-7."""

import base64
import re
from html.parser import HTMLParser
from xml.etree import ElementTree

import make
import numpy as np
import pytest
from export.kit import Range, nearest_frames, read_frames
from PIL import Image

from framehound import gof_gop_color, hsv_histogram, scalable_color
from framehound.media.pictures import decode_thumbnail

MPEG7 = {"": "urn:mpeg:mpeg7:schema:2004"}


class Page(HTMLParser):
    def __init__(self, path):
        super().__init__()
        self.tags, self.texts = [], []
        self.feed(path.read_text(encoding="utf-8"))

    def handle_starttag(self, tag, attributes):
        self.tags.append((tag, dict(attributes)))

    def handle_data(self, text):
        self.texts.append(text.strip())

    def pictures(self):
        sources = (each["src"].split(",")[1] for tag, each in self.tags if tag == "img")
        return [decode_thumbnail(base64.b64decode(source)) for source in sources]


def coefficients_in(element):
    return [[int(n) for n in each.text.split()] for each in element.iterfind(".//Coeff", MPEG7)]


def test_a_storyboard_shows_each_key_frame_under_its_scene(film, tmp_path):
    film.library.export(film.path, "storyboard", tmp_path / "board.html", size=160)
    page, shots = Page(tmp_path / "board.html"), film.library.shots(film.path)

    keys = [key for shot in shots for key in shot.key_frames]
    assert nearest_frames(page.pictures(), film.frames) == keys
    scenes = [text for text in page.texts if text.startswith("Scene ")]
    assert scenes == [f"Scene {n}" for n in sorted({shot.scene for shot in shots})]
    assert {"Tom & Jerry's.mov", "00:00:58;00", "00:01:00;27"} <= set(page.texts)
    links = [each.get("src") or each.get("href") or "#" for _, each in page.tags]
    assert all(link.startswith(("#", "data:")) for link in links)


def test_a_name_cannot_add_to_the_page(library, tmp_path):
    name = "x&amp;'.png" if tmp_path.drive else '"><script>alert(1)&amp;.png'
    photo = make.write_picture(tmp_path / name, make.picture(1))
    library.export([Range(photo, None, None)], "storyboard", tmp_path / "board.html")
    page = Page(tmp_path / "board.html")
    assert name in page.texts
    assert [each["alt"] for tag, each in page.tags if tag == "img"] == [name]
    assert "script" not in {tag for tag, _ in page.tags}


def test_a_storyboard_picture_holds_the_key_frames(film, tmp_path):
    film.library.export([Range(film.path, 0, 1)], None, tmp_path / "board.png")
    [shot, *_] = film.library.shots(film.path)
    panel = Image.open(tmp_path / "board.png").crop((40, 124, 296, 268)).resize(make.SIZE)
    assert make.difference(np.array(panel), film.frames[shot.key_frame]) < 15


@pytest.mark.parametrize("aggregation", ["average", "median", "intersection"])
def test_mpeg7_describes_each_segment_by_all_its_frames(film, tmp_path, aggregation):
    choices = {"aggregation": aggregation, "coefficients": 64, "discard": 1}
    film.library.export(film.path, "mpeg7", tmp_path / "film.xml", **choices)
    video = ElementTree.parse(tmp_path / "film.xml").find("./Description/*/Video", MPEG7)

    histograms = np.stack([hsv_histogram(frame) for frame in read_frames(film.path)])
    groups = np.split(histograms, [40, 85])
    assert coefficients_in(video) == [gof_gop_color(each, **choices).tolist() for each in groups]
    second = video.findall("./TemporalDecomposition/VideoSegment", MPEG7)[1]
    assert [each.text for each in second.find("MediaTime", MPEG7)] == [
        "T00:00:01:10040F30000",
        "PT1S15045N30000F",
    ]
    descriptor = second.find("VisualDescriptor", MPEG7)
    assert descriptor.get("aggregation") == aggregation.title()
    assert descriptor[0].attrib == {"numOfCoeff": "64", "numOfBitplanesDiscarded": "1"}


def test_mpeg7_describes_a_picture(film, tmp_path):
    film.library.export(film.photo, "mpeg7", tmp_path / "photo.xml")
    image = ElementTree.parse(tmp_path / "photo.xml").find("./Description/*/Image", MPEG7)
    assert coefficients_in(image) == [scalable_color(np.array(Image.open(film.photo))).tolist()]
    assert re.search("xsi:type=.ScalableColorType", (tmp_path / "photo.xml").read_text())
