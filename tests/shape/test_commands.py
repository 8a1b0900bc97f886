"""Shape, relations, `describe` and `compare`, as a user meets them."""

from pathlib import Path

import numpy as np
import pytest
from drawn_shapes import BLACK, BLUE, GREEN, POLYGONS, RED, WHITE, YELLOW, mask_of, painted, scene
from PIL import Image

from framehound import UsageError, color_histogram
from framehound.descriptors.table import DESCRIPTORS

SUNNY = scene(BLUE, (GREEN, 0, 70, 100, 100), (YELLOW, 70, 10, 90, 35))


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def saved(name, pixels):
    Image.fromarray(pixels).save(name)
    return name


def names(hits):
    return [Path(hit["path"]).stem for hit in hits.lines]


def test_a_logo_is_found_dark_on_light_light_on_dark_and_on_transparency(run, library):
    for name in POLYGONS:
        saved(f"{name}.png", painted(mask_of(name)))
    saved("negative.png", painted(mask_of("ell", degrees=90, mirrored=True), WHITE, BLACK))
    cutout = mask_of("ell", radius=35, degrees=200, center=(50, 140))
    saved("cutout.png", np.dstack([painted(cutout, WHITE, WHITE), cutout * np.uint8(255)]))
    saved("blank.png", scene(WHITE))
    library.index(".", jobs=1)
    for example in ("negative.png", "cutout.png"):
        found = names(run("search", "--like", example, "--by", "shape", "--json"))
        assert set(found[:3]) == {"ell", "negative", "cutout"}
        assert found[-1] == "blank"


def test_where_and_arrangement(run, library):
    saved("sunny.png", SUNNY)
    saved("upside-down.png", SUNNY[::-1])
    saved("flag.png", scene(BLUE, (RED, 50, 0, 100, 100)))
    library.index(".", jobs=1)
    assert names(run("search", "--where", "blue above green", "--json")) == ["sunny"]
    assert names(run("search", "--where", "red above blue", "--json")) == []
    assert run("search", "--where", "blue behind green").status == 2
    example = scene(BLUE, (GREEN, 0, 60, 100, 100), (YELLOW, 55, 10, 75, 35))
    hits = library.search(like=example, by="arrangement")
    assert Path(hits[0].path).stem == "sunny"
    assert hits[0].score > 2 * hits[1].score


def test_describe_lists_regions_and_draws_a_sheet_only_once(run):
    picture = saved("a $b^$ c.png", SUNNY)
    (portrait,) = run("describe", picture, "--json").lines
    sky, grass, sun = portrait["regions"]
    assert [each["color_name"] for each in (sky, grass, sun)] == ["blue", "green", "yellow"]
    assert (sky["relations"]["above"], sun["relations"]["inside"]) == ([2], [1])
    assert portrait["figure"]["share"] == pytest.approx(0.05, abs=0.005)
    assert portrait["figure"]["rectangularity"] > 0.9
    assert [path.name for path in Path().iterdir()] == [picture]

    assert "yellow" in run("describe", picture).out
    with Image.open("a $b^$ c-described.png") as sheet:
        assert sheet.size == (1800, 1000)
    assert "--force" in run("describe", picture).err
    assert "source" in run("describe", picture, "--output", picture, "--force").err


def test_describe_takes_a_region_and_a_blank_array_but_no_folder(library):
    grass = library.describe(SUNNY, region=(0, 0.8, 1, 1))
    assert [region.color_name for region in grass.regions] == ["green"]
    assert library.describe(np.zeros((1, 1, 3), np.uint8), "blank.svg").figure is None
    assert Path("blank.svg").stat().st_size
    saved("sunny.png", SUNNY)
    with pytest.raises(UsageError, match="folder"):
        library.describe(".")


def test_compare_gives_every_descriptor_and_every_histogram_distance(run):
    other = scene(BLUE, (RED, 50, 0, 100, 100))
    first, second = saved("sunny.png", SUNNY), saved("flag.png", other)
    lines = run("compare", first, second, "--json").lines
    assert {line["descriptor"] for line in lines if line["default"]} == set(DESCRIPTORS)
    hsv = {line["distance"]: line["value"] for line in lines if line["descriptor"] == "hsv"}
    gaps = color_histogram(SUNNY) - color_histogram(other)
    assert hsv["l1"] == pytest.approx(np.abs(gaps).sum(), abs=0.001)
    assert hsv["l2"] == pytest.approx(np.linalg.norm(gaps), abs=0.001)
    assert all(line["value"] < 0.01 for line in run("compare", first, first, "--json").lines)
    table = run("compare", first, second, "--by", "shape,hsv:6x2x2").out
    assert "outline" in table and "jeffrey" in table and "gabor" not in table
    assert run("compare", first, second, "--by", "smell").status == 2
    assert run("compare", first, "absent.png").status == 1
