"""The format version of a library, and the way from each version to the next."""

import sqlite3
from importlib.resources import files
from pathlib import Path

from filelock import BaseFileLock

from framehound.records.errors import FramehoundError

# MIGRATIONS[n] is the SQL that turns format n + 1 into format n + 2.
MIGRATIONS: tuple[str, ...] = ()
FORMAT_VERSION = len(MIGRATIONS) + 1


def schema() -> str:
    """The SQL that creates an empty library in the current format."""
    scripts = sorted(files("framehound.store").joinpath("schema").iterdir(), key=str)
    return "\n".join(script.read_text("utf-8") for script in scripts)


def prepare_format(connection: sqlite3.Connection, folder: Path, lock: BaseFileLock) -> None:
    """Create or upgrade the tables in one transaction. A newer library is left untouched."""
    if _stored_version(connection, folder) == FORMAT_VERSION:
        return
    with lock:
        version = _stored_version(connection, folder)
        if not version and connection.execute("SELECT 1 FROM sqlite_master").fetchone():
            raise FramehoundError(f"{folder} holds another program's database, not a library")
        steps = MIGRATIONS[version - 1 :] if version else [schema()]
        connection.execute("PRAGMA journal_mode = WAL")
        connection.executescript(
            f"BEGIN; {';'.join(steps)}; PRAGMA user_version = {FORMAT_VERSION}; COMMIT"
        )


def _stored_version(connection: sqlite3.Connection, folder: Path) -> int:
    version: int = connection.execute("PRAGMA user_version").fetchone()[0]
    if version > FORMAT_VERSION:
        raise FramehoundError(
            f"the library {folder} has format {version}, and this Framehound reads up to "
            f"format {FORMAT_VERSION}: upgrade Framehound"
        )
    return version
