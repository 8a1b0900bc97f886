"""Which files a run takes in, which it passes over, and which it names."""

import os
import sys

import make
import pytest

from framehound import Library
from framehound.records.errors import FramehoundError, UsageError

pytestmark = pytest.mark.usefixtures("in_process")
posix_only = pytest.mark.skipif(os.name != "posix", reason="links need privileges on Windows")


def names(library):
    return sorted(os.path.split(file.path)[1] for file in library.files())


def test_a_second_run_skips_what_has_not_changed(library, media):
    assert library.index(media).analyzed == 3
    again = library.index()
    assert (again.analyzed, again.recognized, again.unchanged) == (0, 0, 3)
    status = library.status()
    assert (status.videos, status.pictures, status.shots, status.frames) == (1, 2, 2, 30)


def test_litter_sound_documents_and_the_library_are_passed_over_quietly(media):
    for name in ("._one.png", "@eaDir/one.png/SYNOPHOTO_THUMB_M.jpg", ".Trashes/old.png"):
        make.write_picture(media / name, make.picture(1))
    make.write_sound(media / "song.m4a")
    make.write_sound(media / "song.mp4")
    (media / "notes.txt").write_text("notes")
    (media / "app.ts").write_text("export {};")
    (media / "all.m3u8").write_text("#EXTM3U\nfilm.mp4\n")
    with Library(media / "library") as library:
        make.write_picture(library.folder / "cache" / "preview.png", make.picture(2))
        assert library.index(media).problems == library.status().problems == []
        assert names(library) == ["film.mp4", "one.png", "two.png"]


@pytest.mark.parametrize(
    "name",
    [
        "été 夏 🎬 #1 100%d 'a'.MP4",
        pytest.param(
            os.fsdecode(b"caf\xe9\n http:x.mp4") if sys.platform == "linux" else "",
            marks=pytest.mark.skipif(sys.platform != "linux", reason="needs names of any bytes"),
            id="not UTF-8",
        ),
    ],
)
def test_any_name(run, tmp_path, name):
    frames = make.shot(4, 12)
    video = tmp_path / name[:4].strip() / name
    video.parent.mkdir()
    make.write_video(tmp_path / "plain.mp4", frames).rename(video)
    still = make.write_picture(tmp_path / "still.png", frames[7])
    folder = ["--library", tmp_path / f"library {name}?"[: -1 if os.name == "nt" else None]]
    assert run("index", video.parent, *folder).status == run("status", *folder).status == 0
    [match] = run("locate", still, "--json", *folder).lines[0]["matches"]
    assert (match["path"], match["frame"]) == (str(video), 7)
    assert run("forget", video, *folder).status == 0


@posix_only
def test_links_that_loop_or_dangle(library, media):
    (media / "trip" / "up").symlink_to(media)
    (media / "self.png").symlink_to(media / "self.png")
    (media / "nowhere.png").symlink_to(media / "gone.png")
    (media / "alias.png").symlink_to(media / "one.png")
    os.mkfifo(media / "pipe.mp4")
    assert library.index(media).problems == []
    assert names(library) == ["film.mp4", "one.png", "two.png"]


@posix_only
def test_a_linked_folder_goes_offline_and_is_hidden_with_its_link(library, media, tmp_path):
    home = tmp_path / "home"
    make.write_picture(home / "own.png", make.picture(1))
    (home / "link").symlink_to(media)
    assert library.index(home).analyzed == 4
    media.rename(tmp_path / "unplugged")
    assert library.index(home).offline == 3
    (tmp_path / "unplugged").rename(media)
    assert library.index().unchanged == 4
    (home / "link").unlink()
    assert library.index().deleted == 3


@pytest.mark.parametrize("pattern", ["trip", "trip/", "tw*.png", "trip/*", "./media/trip", "t?ip"])
def test_an_exclude_is_remembered_until_taken_back(library, media, monkeypatch, pattern):
    monkeypatch.chdir(media.parent)
    library.index(media, exclude=[pattern])
    library.index()
    assert names(library) == ["film.mp4", "one.png"]
    assert library.index(unexclude=[pattern]).analyzed == 1
    assert library.status().excluded == []


def test_an_exclude_ignores_the_folders_above_what_was_added(library, media):
    assert library.index(media, exclude=["drive", "dri*"]).analyzed == 3
    with pytest.raises(UsageError, match="cannot exclude"):
        library.index(exclude=[""])


def test_unreadable_and_partial_files_are_named(run, media, tmp_path):
    (media / "empty.jpg").touch()
    (media / "A001.braw").write_bytes(bytes(99))
    cut = make.write_video(media / "cut.mkv", make.shot(5, 60))
    cut.write_bytes(cut.read_bytes()[:-5000])
    outcome = run("index", media)
    assert outcome.status == 0
    assert "empty.jpg: the file is empty" in outcome.err
    [status] = run("status", "--json").lines
    reasons = [problem["reason"] for problem in status["problems"]]
    assert "Blackmagic" in reasons[0]
    assert reasons[1:] == ["partial: the file is cut short", "the file is empty"]
    assert status["videos"] == 2
    stranger = make.write_picture(tmp_path / "stranger.png", make.picture(99))
    assert "3 files were left unread" in run("locate", stranger, "--json").lines[0]["note"]


def test_a_failure_that_has_passed_is_tried_again(library, media, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr("framehound.analysis.picture.analyze_picture", lambda path: 1 / 0)
        assert len(library.index(media).problems) == 2
    assert library.index().analyzed == 2
    assert library.status().problems == []


def test_wrong_requests(run, library, tmp_path):
    assert "Nothing has been added" in run("index").err
    assert run("index", tmp_path / "typo").status == 1
    assert run("index", tmp_path, "--jobs", 0).status == 2
    assert library.status().roots == []
    with pytest.raises(FramehoundError, match="holds nothing there"):
        library.forget(tmp_path / "typo")


def test_a_closed_folder_is_a_problem_until_it_opens(library, media, monkeypatch):
    library.index(media)
    closed, scandir = str(media / "trip"), os.scandir

    def guarded(folder):
        if str(folder) == closed:
            raise PermissionError(13, "Permission denied")
        return scandir(folder)

    with monkeypatch.context() as patch:
        patch.setattr(os, "scandir", guarded)
        for _ in range(2):
            assert library.index().problems == library.status().problems
            assert [problem.path for problem in library.status().problems] == [closed]
            assert (library.status().pictures, library.status().offline) == (2, 1)
    assert library.index().unchanged == 3
    assert (library.status().problems, library.status().offline) == ([], 0)


def test_a_run_that_is_refused_remembers_nothing(library, media):
    with pytest.raises(FramehoundError, match="cannot index"):
        library.index([media, media / "absent"], exclude=["*.png"])
    assert (library.status().roots, library.status().excluded) == ([], [])
