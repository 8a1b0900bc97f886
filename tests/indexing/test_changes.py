"""Files move, change, vanish and return. The library follows, and keeps the user's tags."""

import os
import shutil

import make
import pytest

from framehound import Library
from framehound.indexing import identity, presence, tasks

pytestmark = pytest.mark.usefixtures("in_process")


@pytest.fixture(params=["hashed whole", "sampled"])
def indexed(request, library, media, monkeypatch):
    """The library with `media` in it, and one.png tagged. Large files are known by samples."""
    if request.param == "sampled":
        monkeypatch.setattr(identity, "_HASHED_WHOLE", 100)
        monkeypatch.setattr(identity, "_SAMPLE_BYTES", 4)
    library.index(media)
    library.tag(media / "one.png", "keeper")
    return library


def tagged(library):
    return [hit.path for hit in library.search("keeper")]


def paths(library):
    return [file.path for file in library.files()]


def test_a_renamed_file_and_folder_are_not_decoded_again(indexed, media):
    (media / "one.png").rename(media / "uno.png")
    (media / "trip").rename(media / "voyage")
    report = indexed.index()
    assert (report.analyzed, report.recognized, report.deleted) == (0, 2, 0)
    assert paths(indexed) == [str(media / n) for n in ("film.mp4", "uno.png", "voyage/two.png")]
    assert tagged(indexed) == [str(media / "uno.png")]


@pytest.mark.parametrize("noticed", [False, True])
def test_a_new_mount_point_relinks(indexed, media, tmp_path, noticed):
    moved = media.parent.rename(tmp_path / "other") / "media"
    if noticed:
        assert indexed.index().offline == 3
    assert indexed.index(moved).analyzed == 0
    status = indexed.status()
    assert (status.pictures, status.offline, status.roots) == (2, 0, [str(moved)])
    assert tagged(indexed) == [str(moved / "one.png")]


@pytest.mark.parametrize("leaves_mount_point", [False, True])
def test_an_unplugged_drive_stays_searchable(indexed, media, tmp_path, leaves_mount_point):
    media.parent.rename(tmp_path / "away")
    if leaves_mount_point:
        media.parent.mkdir()
    assert indexed.index().offline == indexed.status().offline == 3
    assert [hit.offline for hit in indexed.search("keeper")] == [str(media.parent)]
    [match] = indexed.locate(make.film([14, 16])[20]).matches
    assert (match.frame, match.offline) == (pytest.approx(20, abs=2), str(media.parent))
    shutil.rmtree(media.parent, ignore_errors=True)
    (tmp_path / "away").rename(media.parent)
    assert (indexed.index().unchanged, indexed.status().offline) == (3, 0)


def test_a_drive_that_is_mounted_inside_an_added_folder(library, media, monkeypatch):
    mounts = {media.anchor, str(media / "trip")}
    monkeypatch.setattr(os.path, "ismount", lambda path: str(path) in mounts)
    library.index(media)
    presence._volume.cache_clear()
    mounts.remove(str(media / "trip"))
    (media / "trip" / "two.png").unlink()
    assert library.index().offline == 1
    assert library.search(like=[make.picture(12)])[0].offline == str(media / "trip")


def test_an_unplugged_backup_is_no_move(indexed, media, tmp_path):
    backup = shutil.copytree(media, tmp_path / "backup")
    assert indexed.index(backup).recognized == 3
    shutil.rmtree(backup)
    assert indexed.index().offline == 3
    assert indexed.status().pictures == 4


def test_a_deleted_file_is_hidden_and_keeps_its_tags(indexed, media, tmp_path):
    (media / "one.png").rename(tmp_path / "one.png")
    assert indexed.index().deleted == 1
    assert (tagged(indexed), indexed.status().pictures) == ([], 1)
    assert not indexed.locate(make.picture(11)).found
    media.parent.rename(tmp_path / "away")
    assert indexed.index().offline == 2
    (tmp_path / "away").rename(media.parent)
    (tmp_path / "one.png").rename(media / "back.png")
    assert indexed.index().analyzed == 0
    assert tagged(indexed) == [str(media / "back.png")]


def test_an_edited_file_is_decoded_again_and_keeps_its_tags(indexed, media):
    indexed.add_to_basket(next(f.content for f in indexed.files() if f.path.endswith("one.png")))
    make.write_picture(media / "one.png", make.picture(13))
    assert indexed.index().analyzed == 1
    assert indexed.locate(make.picture(13)).found
    assert not indexed.locate(make.picture(11)).found
    assert tagged(indexed) == [item.path for item in indexed.basket()] == [str(media / "one.png")]


def test_tags_follow_a_file_that_a_new_one_displaces(indexed, media):
    (media / "one.png").rename(media / "old.png")
    make.write_picture(media / "one.png", make.picture(13, (320, 180)))
    report = indexed.index()
    assert (report.analyzed, report.recognized) == (1, 1)
    assert tagged(indexed) == [str(media / "old.png")]


@pytest.mark.skipif(os.name != "posix", reason="Windows keeps no time of change")
def test_a_replacement_of_the_same_size_and_time(library, tmp_path):
    path = make.write_picture(tmp_path / "a.bmp", make.picture(1))
    library.index(tmp_path)
    before = path.stat()
    make.write_picture(path, make.picture(2))
    os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))
    assert library.index().analyzed == 1


def test_large_files_that_differ_only_between_the_samples(library, tmp_path, monkeypatch):
    monkeypatch.setattr(identity, "_HASHED_WHOLE", 100)
    monkeypatch.setattr(identity, "_SAMPLE_BYTES", 1)
    rgb = make.picture(1)
    make.write_picture(tmp_path / "a.bmp", rgb)
    rgb[1, 50] ^= 255
    make.write_picture(tmp_path / "b.bmp", rgb)
    assert library.index(tmp_path).analyzed == 2
    first, second = library.files()
    assert second.content.startswith(first.content + "-")


def test_a_file_that_turns_unreadable_is_hidden_until_it_is_mended(indexed, media):
    (media / "one.png").write_bytes(b"junk")
    for _ in range(2):
        assert [problem.path for problem in indexed.index().problems] == [str(media / "one.png")]
        assert (len(indexed.status().problems), indexed.status().pictures) == (1, 1)
        assert not indexed.locate(make.picture(11)).found
    (media / "one.png").unlink()
    indexed.index()
    assert indexed.status().problems == []
    make.write_picture(media / "one.png", make.picture(13))
    indexed.index()
    assert tagged(indexed) == [str(media / "one.png")]


def test_a_file_that_is_still_being_written(library, tmp_path, monkeypatch):
    path = make.write_video(tmp_path / "live.ts", make.shot(1, 60))
    whole = path.read_bytes()
    path.write_bytes(whole[: len(whole) // 2])

    def start_and_grow(*arguments):
        outcome = tasks.start_file(*arguments)
        path.write_bytes(whole)
        return outcome

    with monkeypatch.context() as patch:
        patch.setattr("framehound.indexing.schedule.start_file", start_and_grow)
        assert "still being written" in library.index(tmp_path).problems[0].reason
    assert library.status().videos == 0
    library.index()
    assert (library.status().frames, library.status().problems) == (60, [])


def test_a_drive_that_is_unplugged_during_a_run(library, media, tmp_path):
    def unplug_after_one_file(progress):
        if progress.done and media.exists():
            media.parent.rename(tmp_path / "away")

    first = library.index(media, jobs=1, on_progress=unplug_after_one_file)
    assert first.analyzed + len(first.problems) == 3
    (tmp_path / "away").rename(media.parent)
    assert library.index().analyzed == len(first.problems) > 0


def test_a_copied_library_opens_where_its_files_are_not(indexed, media, tmp_path):
    expected = indexed.search(like=[make.picture(12)])[0].path
    indexed.close()
    shutil.copytree(indexed.folder, tmp_path / "copy")
    shutil.rmtree(media.parent)
    with Library(tmp_path / "copy") as copy:
        assert copy.search(like=[make.picture(12)])[0].path == expected
        assert (copy.index().offline, copy.check().ok) == (3, True)
