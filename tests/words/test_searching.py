"""Full-text search and filters, with no model."""

import shutil
from pathlib import Path

import pytest
from words import makers

from framehound import FramehoundError

PARIS, VERSAILLES, FIJI = (48.8584, 2.2945), (48.8049, 2.1204), (-16.8, 179.99)


@pytest.fixture(scope="module")
def originals(tmp_path_factory):
    folder = tmp_path_factory.mktemp("above") / "archive"
    makers.photo(
        folder / "Zürich 2019" / "RedTram_0042.jpg",
        1,
        taken="2019:06:30 23:59:59",
        place=PARIS,
        Make="FUJIFILM",
        Model="FinePixS2Pro",
        Artist="Zoë Brandt".encode(),
    )
    makers.photo(
        folder / "bus.jpg",
        2,
        taken="2019:07:01 00:00:00",
        place=VERSAILLES,
        ImageDescription="A red bus at night",
    )
    makers.photo(
        folder / "東京タワー.jpg", 3, place=FIJI, ImageDescription="Night falls on a red bus"
    )
    makers.film(folder / "lecture.mp4", 4)
    (folder / "lecture.en.srt").write_text(
        makers.srt(
            (0.4, 1.0, "Good morning, penguins."),
            (5.0, 7.0, "Today we measure the"),
            (7.0, 7.8, "thickness"),
            (8.2, 10.0, "of glaciers. Penguins may leave."),
        )
    )
    return folder


@pytest.fixture
def archive(originals, library, tmp_path):
    folder = Path(shutil.copytree(originals, tmp_path / "archive"))
    library.index(folder, jobs=1)
    return folder


def names(hits):
    return [Path(hit.path).name for hit in hits]


def test_names_folders_and_metadata_are_found(library, archive):
    for words in ["ZURICH", "red trams", "0042", "zoe zürich", "redtram_0042.JPG", "fujifilm"]:
        assert names(library.search(words)) == ["RedTram_0042.jpg"], words
    assert names(library.search("東京")) == ["東京タワー.jpg"]
    assert library.search(archive.parent.name) == []
    assert library.search("zoe")[0].reasons == ("creator: Zoë Brandt",)


def test_words_in_order_come_first_and_quotes_insist_on_it(library, archive):
    assert names(library.search("red bus at night")) == ["bus.jpg", "東京タワー.jpg"]
    assert names(library.search("night falls on a red bus"))[0] == "東京タワー.jpg"
    assert names(library.search('"bus at night"')) == ["bus.jpg"]
    assert library.search('"night bus"') == []


def test_what_is_typed_is_text(library, archive):
    for words in ["bus*", "(bus", "-bus", "^bus", 'bus"', "'bus';--", "bus\0", "bus\udcff"]:
        assert len(library.search(words)) == 2, words
    for words in ["*", '""', "terms:bus", "NEAR(tram 0042)x", "%"]:
        assert library.search(words) == [], words


def test_a_subtitle_leads_to_each_moment_once(library, archive):
    (archive / "lecture.sdh.srt").write_text(makers.srt((8.6, 9.6, "Penguins may leave.")))
    library.index(jobs=1)
    moments = [(hit.start, hit.end) for hit in library.search("penguin")]
    assert sorted(moments) == [(0.4, 1.0), (8.2, 10.0)]


@pytest.mark.parametrize(
    "words",
    [
        '"measure the thickness of glaciers"',
        "glaciers thickness measure",
        "lecture measure glaciers",
        "today we measure the thikness of glaciers",
    ],
)
def test_words_are_found_across_subtitles_and_cuts(library, archive, words):
    [hit] = library.search(words)
    assert (hit.start, hit.end) == pytest.approx((5.0, 10.0))
    assert "subtitle: Today we measure the" in " ".join(hit.reasons)


def test_one_video_does_not_crowd_out_the_other_files(library, archive):
    assert len(set(names(library.search("archive", top=4)))) == 4


def test_names_and_sidecars_stay_current(library, archive):
    (archive / "lecture.en.srt").write_text(makers.srt((1, 2, "Walruses only")))
    (archive / "Zürich 2019").rename(archive / "Bern")
    assert library.index(jobs=1).analyzed == 0
    assert library.search("penguins") == library.search("zurich") == []
    assert names(library.search("walrus") + library.search("bern")) == [
        "lecture.mp4",
        "RedTram_0042.jpg",
    ]


def test_an_unplugged_drive_keeps_its_words(library, archive):
    archive.rename(archive.with_name("elsewhere"))
    library.index(jobs=1)
    assert names(library.search("glaciers")) == ["lecture.mp4"]


def test_an_empty_mount_point_keeps_its_words_during_a_run(library, archive):
    archive.rename(archive.with_name("elsewhere"))
    archive.mkdir()
    library.index(jobs=1)
    assert names(library.search("glaciers")) == ["lecture.mp4"]


def test_of_identical_files_the_one_that_is_named_is_shown(library, archive):
    shutil.copy(archive / "bus.jpg", archive / "coach.jpg")
    library.index(jobs=1)
    assert names(library.search("coach") + library.search("bus.jpg"))[:2] == [
        "coach.jpg",
        "bus.jpg",
    ]


def test_filters(library, archive):
    tram, bus, tower = "RedTram_0042.jpg", "bus.jpg", "東京タワー.jpg"
    for options, expected in [
        ({"taken": "2019"}, {tram, bus}),
        ({"taken": "2019-06-30"}, {tram}),
        ({"after": "2019-07"}, {bus}),
        ({"before": "2019-07"}, {tram}),
        ({"camera": "fuji s2"}, {tram}),
        ({"creator": "ZOE", "after": "2020"}, set()),
        ({"near": PARIS, "radius": 13}, {tram}),
        ({"near": archive / bus, "radius": 15}, {tram, bus}),
        ({"near": "-16.8,-179.99"}, {tower}),
    ]:
        assert set(names(library.search("red", **options))) == expected, options
    with pytest.raises(FramehoundError, match="does not say where"):
        library.search("red", near=archive / "lecture.mp4")


def test_the_command_says_why_and_what_else_could_be_searched(run, archive):
    assert "caption: A red bus at night" in run("search", "bus", "--taken", "2019").out
    missed = run("search", "a dog running on a beach")
    assert (missed.status, missed.out) == (0, "")
    assert "index --with meaning" in missed.err


def test_forget_leaves_no_word_behind(library, archive):
    def stored():
        return b"".join(p.read_bytes() for p in library.folder.rglob("*") if p.is_file()).lower()

    library.tag(archive / "lecture.mp4", "xylophone")
    library.untag(archive / "lecture.mp4", "xylophone")
    library.tag(f"{archive}/lecture.mp4@5", "quagmire")
    secrets = [b"lacier", b"enguin", b"ectur", b"ylophon", b"uagmir", b"randt", b"2019-06-30"]
    assert all(secret in stored() for secret in secrets)
    library.forget([archive / "lecture.mp4", archive / "Zürich 2019"], erase_tags=True)
    assert [secret for secret in secrets if secret in stored()] == []
    assert len(library.search("bus")) == 2
