"""`forget` and `check`."""

import sqlite3
from contextlib import closing

import make
import pytest

from framehound import Library
from framehound.records.errors import FramehoundError

pytestmark = pytest.mark.usefixtures("in_process")


def stored_bytes(library):
    return b"".join(path.read_bytes() for path in library.folder.rglob("*") if path.is_file())


def execute(library, sql):
    with closing(sqlite3.connect(library.folder / "library.sqlite")) as connection, connection:
        connection.execute(sql)


def test_forget_leaves_no_byte_behind(library, media):
    secret = make.write_picture(media / "zanzibar.png", make.picture(13))
    library.index(media)
    library.tag(secret, "xylophone")
    assert library.locate(secret).found
    hit = library.search(like=[secret])[0]
    thumbnail = library.thumbnail(hit.segment)
    traces = [b"zanzibar", b"xylophone", hit.content.encode(), thumbnail[100:130]]
    assert all(trace in stored_bytes(library) for trace in traces)
    with pytest.raises(FramehoundError, match="erase 1 tag"):
        library.forget(secret)
    assert library.forget(secret, erase_tags=True) == 1
    assert not any(trace in stored_bytes(library) for trace in traces)
    assert secret.exists()
    assert not library.locate(secret).found
    assert library.locate(make.picture(11)).found


def test_forget_says_when_a_file_will_come_back(run, media):
    run("index", media)
    assert "adds it again" in run("forget", media / "one.png").err
    assert run("forget", media) == (0, "Forgot 2 files.\n", "")
    assert run("status", "--json").lines[0]["roots"] == []


@pytest.mark.parametrize(
    "damage",
    [
        "UPDATE thumbnails SET webp = x'00' WHERE segment IN"
        " (SELECT id FROM segments WHERE kind = 'shot')",
        "DELETE FROM thumbnails WHERE segment IN (SELECT id FROM segments WHERE start_frame = 14)",
        "UPDATE contents SET timeline = x'0102' WHERE kind = 'video'",
        "DELETE FROM miniatures WHERE content IN (SELECT id FROM contents WHERE kind = 'video')",
    ],
    ids=["bad thumbnails", "lost thumbnail", "bad timeline", "lost miniatures"],
)
def test_check_finds_a_damaged_analysis_and_index_mends_it(run, library, media, damage):
    library.index(media)
    library.tag(media / "film.mp4", "keeper")
    assert run("check").status == 0
    execute(library, damage)
    outcome = run("check")
    assert (outcome.status, outcome.out.partition(": its")[0]) == (1, str(media / "film.mp4"))
    assert library.index().analyzed == 1
    assert run("check", "--json").lines == [{"ok": True, "contents": 3, "faults": []}]
    assert library.search("keeper")


def test_check_finds_a_damaged_database(run, library, media):
    library.index(media)
    library.close()
    with (library.folder / "library.sqlite").open("r+b") as file:
        file.seek(4 * 4096)
        file.write(b"\xff" * 8192)
    outcome = run("check")
    assert outcome.status == 1
    assert "library" in outcome.out + outcome.err


@pytest.mark.parametrize(
    "spoil", [lambda old: b"", lambda old: old[: len(old) // 2], lambda old: b"\xa5" * len(old)]
)
def test_damaged_caches_are_rebuilt(run, library, media, monkeypatch, spoil):
    monkeypatch.setattr("framehound.store.pieces.SMALLEST_FILE", 1)
    library.index(media)
    still = media / "one.png"
    commands = [("locate", still), ("search", "--like", still), ("groups",)]
    expected = [run(*command, "--json") for command in commands]
    caches = [path for path in (library.folder / "cache").rglob("*") if path.is_file()]
    assert caches
    for path in caches:
        spoiled = spoil(path.read_bytes())
        path.unlink()
        path.write_bytes(spoiled)
    assert [run(*command, "--json") for command in commands] == expected


def test_the_caches_of_a_deleted_database_are_not_reused(library, media):
    library.index(media)
    library.locate(make.picture(11))
    library.close()
    (library.folder / "library.sqlite").unlink()
    with Library(library.folder) as fresh:
        assert not (fresh.folder / "cache").exists()
