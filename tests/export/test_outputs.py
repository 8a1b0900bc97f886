"""The command, and what it will and will not overwrite."""

import os
import shutil

import make
import pytest
from export.kit import Range

from framehound import FramehoundError, UsageError


@pytest.fixture
def export(run, film):
    return lambda *arguments: run("export", *arguments, "--library", film.library.folder)


def test_an_output_is_replaced_only_with_force(export, film, tmp_path):
    output = tmp_path / "new" / "cuts.edl"
    assert export(film.path, "--format", "edl", "--output", output).status == 0
    assert output.read_text().count(" AA/V ") == 3

    refused = export(film.path, "--format", "vtt", "--output", output)
    assert (refused.status, output.read_text()[:6]) == (1, "TITLE:")
    assert "--force" in refused.err
    assert export(film.path, "--format", "vtt", "--output", output, "--force").status == 0
    assert output.read_text()[:6] == "WEBVTT"


def test_a_source_is_never_replaced(export, film, tmp_path):
    copy = shutil.copy(film.photo, tmp_path / "not indexed.png")
    os.link(copy, tmp_path / "alias.png")
    own = [film.library.folder / name for name in ("library.sqlite", "library.sqlite-wal")]
    for output in (copy, tmp_path / "alias.png", film.path, *own):
        outcome = export(copy, "--format", "csv", "--output", output, "--force")
        assert outcome.status == 1
        assert "never overwritten" in outcome.err
    assert copy.read_bytes() == film.photo.read_bytes()


def test_a_folder_of_examples_keeps_its_pictures(run, film, tmp_path):
    example = shutil.copy(film.photo, tmp_path / "example.png")
    (tmp_path / "hits.csv").write_text("old")
    search = "search", "--like", tmp_path, "--library", film.library.folder, "--force", "--output"
    assert "never overwritten" in run(*search, example).err
    assert example.read_bytes() == film.photo.read_bytes()
    assert run(*search, tmp_path / "hits.csv").status == 0


def test_the_format_may_be_left_out_but_not_the_output(film, tmp_path):
    film.library.export(film.path, output=tmp_path / "cuts.vtt")
    assert (tmp_path / "cuts.vtt").read_text().startswith("WEBVTT")
    with pytest.raises(UsageError, match="needs an output"):
        film.library.export(film.path, "vtt")


def test_a_source_that_changed_since_it_was_indexed_is_named(library, tmp_path):
    photo = make.write_picture(tmp_path / "photo.png", make.picture(2))
    library.index(photo)
    hits = library.search(like=photo)
    assert library.export(hits, "csv", tmp_path / "before.csv").notes == []
    make.write_picture(photo, make.picture(3))
    [note] = library.export(hits, "csv", tmp_path / "after.csv").notes
    assert "photo.png has changed" in note


def test_a_folder_keeps_its_other_files_and_is_checked_before_any_is_written(film, tmp_path):
    first, *others = film.library.export(film.path, "keyframes", tmp_path).files
    for name in others:
        os.unlink(name)  # noqa: PTH108
    (tmp_path / "notes.txt").write_text("mine")
    with pytest.raises(FramehoundError, match="use --force"):
        film.library.export(film.path, "keyframes", tmp_path)
    assert sorted(map(str, tmp_path.iterdir())) == [first, str(tmp_path / "notes.txt")]
    film.library.export(film.path, "keyframes", tmp_path, force=True)
    assert (tmp_path / "notes.txt").read_text() == "mine"


@pytest.mark.parametrize(("format", "name"), [("summary", "old.mp4"), ("clips", "clips")])
@pytest.mark.parametrize("failure", [KeyboardInterrupt, FramehoundError])
def test_an_export_that_stops_leaves_everything_as_it_was(film, tmp_path, format, name, failure):
    def stop_midway(progress):
        if progress.done == 50:
            raise failure

    (tmp_path / "old.mp4").write_text("old")
    with pytest.raises(failure):
        film.library.export(film.path, format, tmp_path / name, force=True, on_progress=stop_midway)
    assert [(path.name, path.read_text()) for path in tmp_path.iterdir()] == [("old.mp4", "old")]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--format", "aaf", "--output", "x.aaf"], "there is no format aaf"),
        (["--format", "csv", "--output", "-"], "needs the name of a file"),
        (["--output", "x.txt"], "cannot tell the format"),
        (["--output", "x.edl", "--length", "5"], "--length does not apply"),
        (["--output", "x.edl", "--handles", "-1"], "--handles must be"),
        (["--output", "x.edl", "--rate", "fast"], "--rate must be"),
        (["--output", "x.mp4", "--length", "nan"], "--length must be"),
        (["--output", "x.xml", "--coefficients", "48"], "must be one of"),
        (["--format", "summary", "--output", "x.gif"], "must end in"),
        (["--format", "clips", "--output", "x", "--codec", "png"], "h264, prores"),
    ],
)
def test_wrong_usage_is_named(export, film, tmp_path, monkeypatch, arguments, message):
    monkeypatch.chdir(tmp_path)
    outcome = export(film.path, *arguments)
    assert outcome.status == 2
    assert message in outcome.err
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("name", ["file/below.csv", 300 * "x" + ".csv", "."])
def test_a_place_that_cannot_be_written_is_named(export, film, tmp_path, name):
    (tmp_path / "file").touch()
    outcome = export(film.path, "--format", "csv", "--output", tmp_path / name)
    assert outcome.status == 1
    assert str(tmp_path) in outcome.err


def test_an_offline_file_is_listed_and_shown_but_not_decoded(library, film, tmp_path):
    gone = make.write_picture(tmp_path / "drive" / "gone.png", make.picture(2))
    library.index([gone.parent])
    gone.parent.rename(tmp_path / "unplugged")
    hits = [Range(gone, None, None), Range(film.photo, None, None)]

    library.export(hits, None, tmp_path / "board.html", size=300)
    assert (tmp_path / "board.html").read_text().count("<img") == 2
    report = library.export(hits, "keyframes", tmp_path / "frames")
    assert len(report.files) == 1
    assert "gone.png, which is offline" in report.notes[0]
    with pytest.raises(FramehoundError, match="is offline"):
        library.export(hits[:1], "keyframes", tmp_path / "none")


def test_no_results_give_an_empty_list_but_no_empty_video(library, tmp_path):
    for name in ("a.csv", "a.edl", "a.otio", "a.fcpxml", "a.vtt"):
        assert library.export([], None, tmp_path / name).files == [str(tmp_path / name)]
    assert library.export([], None, tmp_path / "a.mp4").files == []
