"""The user's own labels, and catalogs of them."""

import shutil
from pathlib import Path

import make
import numpy as np
import pytest
from words import makers

from framehound import FramehoundError, Library, UsageError
from framehound.search.ranges import shots_in
from framehound.store.shot_times import ShotTime


@pytest.fixture
def folder(library, tmp_path):
    folder = tmp_path / "reels"
    makers.film(folder / "one.mp4")
    makers.photo(folder / "stills" / "me@home.jpg", 7)
    library.index(folder, jobs=1)
    return folder


def ranges(found):
    return [(item.start, item.end) for item in found]


def test_files_shots_ranges_and_hits_take_tags(library, folder):
    video = folder / "one.mp4"
    assert library.tag(folder, "summer, Summer") == 2
    assert library.tag(folder / "stills" / "me@home.jpg", "SUMMER") == 0
    library.tag(f"{video}@5", "mascot")
    library.tag(video, "finale", start="0:09", end=99)
    library.tag(library.search("mascot"), "otter")
    assert ranges(library.search("summer otter")) == [(4, 8)]
    assert ranges(library.search("finale")) == [(9, 12)]
    assert ranges(library.search(tag="mascots")) == [(4, 8)]
    assert [tag.text.lower() for tag in library.tags(f"{video}@1")] == ["summer"]


def test_removing_one_shot_keeps_the_rest_of_a_range(library, folder):
    video = folder / "one.mp4"
    library.tag(video, "rain", start=1, end=11)
    assert library.untag(f"{video}@5", "RAIN") == 1
    assert ranges(library.tags()) == [(1, 4), (8, 11)]
    assert library.untag(video, "rain") == 2
    assert library.search("rain") == []


def test_mistakes_are_named(library, folder):
    with pytest.raises(FramehoundError, match="not in the library"):
        library.tag(folder / "two.mp4", "x")
    for target, keyword, options, cause in [
        ("one.mp4@50", "x", {}, "past the end"),
        ("one.mp4", "x", {"start": 5, "end": 2}, "not after the start"),
        ("stills/me@home.jpg@1", "x", {}, "picture has no times"),
        ("one.mp4", " ;- ", {}, "letter or digit"),
    ]:
        with pytest.raises(UsageError, match=cause):
            library.tag(folder / target, keyword, **options)


def test_tags_survive_a_move_an_edit_and_a_deletion(library, folder):
    library.tag(f"{folder}/one.mp4@5", "mascot")
    moved = (folder / "one.mp4").rename(folder / "two.mp4")
    library.index(jobs=1)
    make.write_video(moved, make.film([22, 19, 19], seed=30), rate=5)
    assert library.index(jobs=1).analyzed == 1
    [hit] = library.search("mascot")
    assert (hit.path, hit.start, hit.end) == (str(moved), pytest.approx(4.4), 8)
    moved.unlink()
    library.index(jobs=1)
    assert library.search("mascot") == []
    assert [tag.text for tag in library.tags()] == ["mascot"]


def test_a_range_does_not_spill_into_a_shot_that_it_grazes():
    shots = [ShotTime(1, 0, 4.1), ShotTime(2, 4.1, 5), ShotTime(3, 5, 7.9), ShotTime(4, 7.9, 20)]
    assert [shot.segment for shot in shots_in(shots, 4, 8)] == [2, 3]
    assert [shot.segment for shot in shots_in(shots, 10, 10.04)] == [4]


def test_forget_asks_before_it_erases_tags(run, folder):
    assert run("tag", "add", "mascot", folder / "one.mp4").out == "Added 1 tag.\n"
    assert run("forget", folder / "one.mp4").status == 1
    assert [line["text"] for line in run("tag", "list", "--json").lines] == ["mascot"]
    assert run("forget", folder / "one.mp4", "--yes").status == 0
    assert run("tag", "list", "--json").lines == []


def test_a_catalog_becomes_searchable(library, run, folder, tmp_path):
    (tmp_path / "catalog.csv").write_text(
        "Path;In;Out;Keywords;Description;Creator;Date\n"
        "reels\\one.mp4;4,4;7;harbor, fog;Ships leave;;\n"
        "ONE.MP4;00:00:08:00;00:00:12:00;;Gulls follow;;\n"
        "stills/me@home.jpg;;;;;Ida Roth;1962-05\n"
        "lost.mp4;;;harbor;;;\n"
        "one.mp4;soon;;harbor;;;\n",
        "utf-8-sig",
    )
    outcome = run("tag", "import", tmp_path / "catalog.csv")
    assert outcome.out == "Added 6 tags from 3 rows; skipped 2 rows.\n", outcome.err
    assert "line 5: lost.mp4 is not in the library" in outcome.err
    assert "line 6: 'soon' is not a time" in outcome.err
    assert ranges(library.search("ships in fog")) == [(pytest.approx(4.4), 7)]
    assert ranges(library.search("gull")) == [(8, 12)]
    assert len(library.search(creator="roth", taken=1962)) == 1
    assert library.import_tags(tmp_path / "catalog.csv").added == 0


@pytest.mark.parametrize(
    ("cells", "dates"),
    [
        (["01/02/1962", "31/01/1984"], ["1962-02-01", "1984-01-31"]),
        (["1/2/1962", "1/31/1984"], ["1962-01-02", "1984-01-31"]),
        (["1962.5.3", "31.01.1984"], ["1962-05-03", "1984-01-31"]),
        (["3 May 1962", '"January 31, 1984"'], ["1962-05-03", "1984-01-31"]),
        (["01/02/1962", "02/02/1984"], ["01/02/1962", "1984-02-02"]),
        (["22769", "1984"], ["22769", "1984"]),
    ],
)
def test_dates_are_read_as_a_spreadsheet_saves_them(library, folder, caplog, cells, dates):
    catalog = folder / "catalog.csv"
    catalog.write_text(f"path,date\none.mp4,{cells[0]}\nme@home.jpg,{cells[1]}\n")
    library.import_tags(catalog)
    assert [tag.text for tag in library.tags()] == dates
    assert len(library.search(taken=1984)) == 1
    assert (f"line 2: the date '{cells[0]}' is unclear" in caplog.text) == (dates[0] == cells[0])


def test_exported_tags_find_their_files_in_another_library(library, folder, tmp_path):
    (tmp_path / "notes.csv").write_text('path,note\none.mp4,"=1+1, she said"\none.mp4,again\n')
    library.import_tags(tmp_path / "notes.csv")
    library.tag(f"{folder}/one.mp4@9", ["+plus", "Äpfel"])
    assert library.export_tags(tmp_path / "tags.csv") == 4
    assert "'=1+1" in (tmp_path / "tags.csv").read_text("utf-8")
    for taken, force in [(tmp_path / "tags.csv", False), (folder / "one.mp4", True)]:
        with pytest.raises(FramehoundError):
            library.export_tags(taken, force=force)

    with Library(tmp_path / "other") as other:
        other.index(shutil.copy(folder / "one.mp4", tmp_path / "renamed.mp4"), jobs=1)
        assert other.import_tags(tmp_path / "tags.csv").problems == []
        assert [(t.field, t.text, t.start, t.end) for t in other.tags()] == [
            (t.field, t.text, t.start, t.end) for t in library.tags()
        ]


def test_a_few_examples_suggest_more_of_the_same(library, run, tmp_path):
    for number in range(4):
        shifted = np.roll(make.picture(1), 4 * number, axis=1)
        make.write_picture(tmp_path / f"same{number}.png", shifted)
        make.write_picture(tmp_path / f"other{number}.png", make.picture(10 + number))
    library.index(tmp_path, jobs=1)
    library.tag([tmp_path / "same0.png", tmp_path / "same1.png"], "our mascot")
    lines = run("tag", "suggest", "Our Mascot", "--top", 2, "--json").lines
    assert {Path(line["path"]).name for line in lines} == {"same2.png", "same3.png"}
    assert [line["rank"] for line in lines] == [1, 2]
    assert run("tag", "suggest", "nothing").status == 1
