from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path

import make
import numpy as np
import pytest
from PIL import Image

from framehound import Example, FramehoundError, UsageError, ycbcr_histogram
from framehound.descriptors.table import DESCRIPTORS
from framehound.neighbors.distances import DISTANCES
from framehound.search import blend


def names(hits):
    return [Path(hit.path).stem for hit in hits]


def folders(hits):
    return [Path(hit.path).parent.name for hit in hits]


def test_an_indexed_example_comes_first_and_then_its_scene(archive):
    example = archive.root / "scene2" / "3.png"
    hits = archive.search(like=[example])
    assert hits[0].path == str(example) and folders(hits[:6]) == ["scene2"] * 6
    assert [hit.rank for hit in hits] == list(range(1, 21))
    assert [hit.score for hit in hits] == sorted((hit.score for hit in hits), reverse=True)
    assert (hits[0].start, hits[0].end, hits[0].start_frame, hits[0].page) == (None,) * 4
    for hit in hits:
        assert set(hit.parts) == {"color", "texture", "layout", "neighbors"}
        assert sum(hit.parts.values()) == pytest.approx(hit.score, abs=1e-4)
        assert sum(swatch.share for swatch in hit.palette) == pytest.approx(1, abs=0.02)


def test_an_image_an_array_and_a_hit_are_examples_too(archive):
    path = archive.root / "scene1" / "0.png"
    image, [hit] = Image.open(path), archive.search(like=path, top=1)
    for example in image, np.asarray(image), [np.asarray(image)], hit:
        assert archive.search(like=example, top=1)[0].path == str(path)


@pytest.mark.parametrize("time", ["1.5", "0:01.5", "00:00:01:12"])
def test_a_moment_of_a_video_finds_its_shot(archive, time):
    [hit] = archive.search(like=f"{archive.film}@{time}", top=1)
    assert (hit.path, hit.kind, hit.start, hit.end) == (str(archive.film), "shot", 1, 3)
    assert hit.start_frame <= hit.key_frame < hit.end_frame == 75


def test_a_clip_that_is_not_indexed_finds_its_shots(archive, tmp_path):
    clip = make.write_video(tmp_path / "at@home.mp4", archive.frames[50:95])
    assert {hit.start for hit in archive.search(like=str(clip), top=2)} == {1, 3}
    assert archive.search(like=f"{clip}@1.5", top=1)[0].start == 3


@pytest.mark.parametrize("by", [None, "median", "hsv"])
def test_a_folder_is_a_group_of_pictures(archive, tmp_path, by):
    for view, rgb in enumerate(make.shot(53, 60)[5::20]):
        make.write_picture(tmp_path / f"{view}.jpg", rgb, quality=95)
    (tmp_path / "broken.jpg").write_text("no picture")
    assert folders(archive.search(like=tmp_path, by=by, top=5)) == ["scene3"] * 5


@pytest.mark.parametrize("name", [n for n, row in DESCRIPTORS.items() if row.family != "shape"])
def test_every_descriptor_finds_the_same_picture_again(archive, name):
    hits = archive.search(like=make.shot(54, 60)[20], by=name, kind="picture", top=2)
    assert hits[0].path == str(archive.root / "scene4" / "2.png")
    assert hits[0].score > hits[1].score


@pytest.mark.parametrize("distance", [name for name in DISTANCES if name != "quadratic"])
def test_histograms_rank_by_the_chosen_distance(archive, distance):
    query = make.picture(7)
    rows = {hit.segment: row for hit, row in archive.library.descriptors("average")}
    hits = archive.search(like=query, distance=distance, repeats=True)
    found = [DISTANCES[distance](ycbcr_histogram(query), rows[hit.segment]) for hit in hits]
    everything = DISTANCES[distance](ycbcr_histogram(query), list(rows.values()))
    assert found == pytest.approx(np.sort(everything)[:20], rel=1e-4)


def test_the_quadratic_form_forgives_a_similar_color(archive):
    query = np.full((40, 60, 3), (255, 100, 40), np.uint8)
    assert (
        names(archive.search(like=query, distance="quadratic", within=archive.root / "plain"))[0]
        == "sunset"
    )


def test_weights_set_each_familys_part(archive):
    [hit] = archive.search(like=archive.root / "plain/sea.png", by="average=3, glcm", top=1)
    assert hit.parts == pytest.approx({"average": 0.75, "glcm": 0.25})


@pytest.mark.parametrize(
    ("color", "best"),
    [
        ("orange 30%, #1040a0 50%", "sea"),
        ("80% orange and blue", "sunset"),
        ("green 0.5, rgb(16, 64, 160) 0.5", "meadow"),
        ({"orange": None}, "sunset"),
    ],
)
def test_colors_in_shares(archive, color, best):
    first, second = archive.search(color=color, top=2, within=archive.root / "plain")
    assert names([first]) == [best] and first.score > max(second.score, 0.75)


def test_a_sketch_places_colors(archive):
    on_white, on_nothing = np.full((40, 60, 3), 255, np.uint8), np.zeros((40, 60, 4), np.uint8)
    on_white[:15], on_nothing[25:] = (30, 70, 170), (30, 70, 170, 255)
    assert names(archive.search(sketch=on_white, top=1)) == ["sea"]
    assert names(archive.search(sketch=on_nothing, top=1)) == ["meadow"]


def test_a_region_is_found_elsewhere_in_another_picture(archive):
    hits = archive.search(like=archive.root / "plain/flag.png", region="12.5%,12.5%,0.375,0.375")
    assert names(hits[:2]) == ["flag", "parade"] and hits[1].score > 1.3 * hits[2].score
    assert hits[1].region == pytest.approx((0.625, 0.625, 0.875, 0.875), abs=0.08)


def test_feedback_moves_toward_the_liked_and_away_from_the_unliked(archive):
    first, second = archive.root / "scene0/0.png", archive.root / "scene4/0.png"
    assert set(folders(archive.search(like=[first, second], top=8))) == {"scene0", "scene4"}
    before = archive.search(like=first, top=50, not_within=archive.root / "scene0", kind="picture")
    after = archive.search(
        like=first, unlike=before[0], top=50, not_within=archive.root / "scene0", kind="picture"
    )
    assert before[0].path not in [hit.path for hit in after]
    assert folders(after)[0] != folders(before)[0]


def test_all_kinds_of_evidence_combine(archive):
    plain = archive.root / "plain"
    hits = archive.search(
        "plain",
        like=[Example(plain / "flag.png", region=(0.1, 0.1, 0.4, 0.4)), plain / "sea.png"],
        unlike=plain / "meadow.png",
        color="blue",
        sketch=np.full((8, 8, 3), (0, 0, 200), np.uint8),
        kind="picture",
    )
    assert sorted(names(hits)) == ["flag", "parade", "sea", "sunset"]
    assert {"words", "object", "colors", "sketch", "color", "texture"} <= set(hits[0].parts)
    assert all(hit.reasons and 0 < hit.score <= 1 for hit in hits)


def test_filters(archive):
    root = archive.root
    assert [hit.start for hit in archive.search(kind="video")] == [0, 1, 3]
    assert [hit.start for hit in archive.search(min_duration=2)] == [1]
    assert [hit.start for hit in archive.search(max_duration=1)] == [0, 3]
    assert set(folders(archive.search(color="red", within=[root / "scene1", root / "plain"]))) == {
        "scene1",
        "plain",
    }
    assert archive.search(like=archive.film, within=root / "scene") == []
    assert "scene2" not in folders(
        archive.search(like=root / "scene2/0.png", not_within=root / "scene2")
    )


def test_pages_follow_each_other(archive):
    example = archive.frames[30]
    pages = [archive.search(like=example, top=15, offset=start) for start in (0, 15, 30, 45)]
    assert [hit for page in pages for hit in page] == archive.search(like=example, top=100)
    assert list(map(len, pages)) == [15, 15, 8, 0]


def test_many_threads_get_the_same_answer(archive):
    def ask(number):
        return archive.search(like=archive.frames[0], by="color,rgb:3x3x3")

    with ThreadPoolExecutor(6) as pool:
        answers = list(pool.map(ask, range(6)))
    assert answers == [ask(0)] * 6


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"by": "colour"}, "unknown descriptor"),
        ({"by": "color=-1"}, "weight"),
        ({"by": "color=0"}, "above 0"),
        ({"distance": "far"}, "unknown distance"),
        ({"distance": "l1:3"}, "minkowski"),
        ({"by": "texture", "distance": "l1"}, "distance of its own"),
        ({"color": "blurple 30%"}, "unknown color"),
        ({"color": "red 70%, blue 70%"}, "100%"),
        ({"region": "10,10,200,200"}, "shares"),
        ({"sketch": np.full((4, 4, 3), 255, np.uint8)}, "blank"),
        ({"kind": "song"}, "unknown kind"),
        ({"min_duration": 3, "max_duration": 2}, "minimum"),
        ({"top": 0}, "top"),
        ({"like": ()}, "nothing to search"),
    ],
)
def test_wrong_usage_names_its_cause(archive, options, message):
    with pytest.raises(UsageError, match=message):
        archive.search(**{"like": archive.frames[0], **options})


def test_wrong_examples_name_their_cause(archive, tmp_path):
    for example, message in [
        (tmp_path / "absent.jpg", "absent.jpg"),
        (tmp_path, "no picture"),
        (f"{archive.film}@99", "past the end"),
        (f"{archive.film}@soon", "not a time"),
        (f"{archive.root}/plain/sea.png@1", "only a video"),
        (Example(segment=9999), "no segment"),
    ]:
        with pytest.raises(FramehoundError, match=message):
            archive.search(like=example)


def test_the_command(archive, run, tmp_path):
    query = "search", "--like", f"{archive.film}@1.5", "--library", archive.library.folder
    lines = run(*query, "--json", "--top", 3, "--by", "median", "--distance", "minkowski:4").lines
    assert [line["rank"] for line in lines] == [1, 2, 3]
    assert (lines[0]["path"], lines[0]["start"], lines[0]["end"]) == (str(archive.film), 1, 3)
    table = run(*query, "--output", tmp_path / "hits.csv")
    assert table.status == 0 and "0:01.00" in table.out and "texture 0." in table.out
    assert "film.mp4" in (tmp_path / "hits.csv").read_text("utf-8")
    assert run(*query, "--by", "smell").status == run("search").status == 2
    assert run("search", "--like", tmp_path / "absent.png").status == 1
    empty = run("search", "--color", "red", "--json")
    assert (empty.status, empty.out) == (0, "") and "empty" in empty.err


def test_shortlists_keep_the_best_and_exact_skips_them(archive, monkeypatch):
    examples = [archive.root / "scene0/0.png", archive.root / "scene0/5.png"]
    exact = archive.search(like=examples, top=99, exact=True)
    monkeypatch.setattr(blend, "_SHORTLIST", 25)
    short = archive.search(like=examples, top=99)
    assert len(short) == 25 and {h.path for h in short[:6]} == {h.path for h in exact[:6]}
    assert archive.search(like=examples, top=99, exact=True) == exact

    average = DESCRIPTORS["average"]
    everything = archive.search(like=examples[0], by="average", top=99)
    monkeypatch.setitem(
        DESCRIPTORS, "average", replace(average, shortlist=(average.shortlist[0], 8))
    )
    listed = archive.search(like=examples[0], by="average", top=99)
    assert len(listed) == len(everything) and folders(listed[:6]) == ["scene0"] * 6
    assert (
        listed != everything == archive.search(like=examples[0], by="average", top=99, exact=True)
    )
