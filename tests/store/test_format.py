"""The library's folder and the version of its format."""

import hashlib
import os
import re
import sqlite3
from contextlib import closing

import pytest

from framehound import Library
from framehound.records.errors import FramehoundError
from framehound.store import format as library_format
from framehound.store.format import FORMAT_VERSION, MIGRATIONS, schema

# A changed schema needs a new entry in MIGRATIONS, and a new one here. Never edit an old one.
SCHEMA_DIGESTS = {1: "67ef69daeb413763"}


def connect(folder):
    return closing(sqlite3.connect(folder / "library.sqlite", isolation_level=None))


def test_the_schema_changes_only_with_a_migration():
    digest = hashlib.sha256(re.sub(r"--.*|\s", "", schema()).encode()).hexdigest()[:16]
    assert SCHEMA_DIGESTS.get(FORMAT_VERSION) == digest


def add_migration(monkeypatch, sql):
    monkeypatch.setattr(library_format, "MIGRATIONS", (*MIGRATIONS, sql))
    monkeypatch.setattr(library_format, "FORMAT_VERSION", FORMAT_VERSION + 1)


def test_an_older_library_is_migrated_once_and_keeps_its_rows(tmp_path, monkeypatch):
    Library(tmp_path).close()
    with connect(tmp_path) as connection:
        connection.execute("INSERT INTO roots VALUES (?)", [b"/kept"])
    add_migration(monkeypatch, "ALTER TABLE roots ADD COLUMN label TEXT DEFAULT 'none'")
    for _ in range(2):
        Library(tmp_path).close()
    with connect(tmp_path) as connection:
        assert connection.execute("SELECT * FROM roots").fetchall() == [(b"/kept", "none")]
        assert connection.execute("PRAGMA user_version").fetchone() == (FORMAT_VERSION + 1,)


def test_a_failed_migration_changes_nothing(tmp_path, monkeypatch):
    Library(tmp_path).close()
    before = (tmp_path / "library.sqlite").read_bytes()
    add_migration(monkeypatch, "DROP TABLE roots; NONSENSE")
    with pytest.raises(FramehoundError, match="cannot open"):
        Library(tmp_path)
    assert (tmp_path / "library.sqlite").read_bytes() == before


def test_a_newer_library_is_refused_untouched(run, tmp_path):
    Library(tmp_path).close()
    with connect(tmp_path) as connection:
        connection.execute(f"PRAGMA user_version = {FORMAT_VERSION + 1}")
    before = {path: path.read_bytes() for path in tmp_path.iterdir()}
    for command in ("status", "index", "check"):
        outcome = run(command, "--library", tmp_path)
        assert (outcome.status, "upgrade Framehound" in outcome.err) == (1, True)
    assert {path: path.read_bytes() for path in tmp_path.iterdir()} == before


def test_what_is_no_library_is_left_alone(tmp_path):
    (tmp_path / "cache").mkdir()
    with pytest.raises(FramehoundError, match="holds other files"):
        Library(tmp_path)
    (tmp_path / "library.sqlite").write_bytes(b"junk" * 999)
    with pytest.raises(FramehoundError, match="not a database; restore it"):
        Library(tmp_path)
    assert (tmp_path / "library.sqlite").read_bytes() == b"junk" * 999


def test_another_programs_database_is_left_alone(tmp_path):
    with connect(tmp_path) as connection:
        connection.execute("CREATE TABLE books (title)")
    before = (tmp_path / "library.sqlite").read_bytes()
    with pytest.raises(FramehoundError, match="another program"):
        Library(tmp_path)
    assert (tmp_path / "library.sqlite").read_bytes() == before


@pytest.mark.skipif(os.name != "posix", reason="Windows has no modes")
def test_only_the_owner_can_read_a_library(tmp_path):
    with Library(tmp_path / "new" / "library") as library:
        assert library.folder.stat().st_mode & 0o777 == 0o700


def test_a_failed_transaction_leaves_nothing(library):
    with pytest.raises(KeyboardInterrupt), library._store.writing() as connection:
        connection.execute("INSERT INTO roots VALUES (x'2f')")
        raise KeyboardInterrupt
    assert library.status().roots == []


def test_a_file_is_no_library(tmp_path):
    (tmp_path / "photo.jpg").touch()
    with pytest.raises(FramehoundError, match="is a file, and a library is a folder"):
        Library(tmp_path / "photo.jpg")
