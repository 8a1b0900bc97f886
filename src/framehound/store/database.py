"""The library's folder and its SQLite database."""

import os
import shutil
import sqlite3
import threading
from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path
from urllib.parse import quote

from filelock import FileLock

from framehound.records.errors import FramehoundError
from framehound.store.format import prepare_format

DATABASE_NAME = "library.sqlite"
_LOCK_NAME = "library.lock"
_OWN = (".", "library.")
_BUSY_SECONDS = 60
_CANNOT_WRITE = {
    sqlite3.SQLITE_CANTOPEN,
    sqlite3.SQLITE_FULL,
    sqlite3.SQLITE_IOERR,
    sqlite3.SQLITE_READONLY,
}
_ADVICE = {
    sqlite3.SQLITE_FULL: "; free some space and try again, nothing stored is lost",
    sqlite3.SQLITE_IOERR: "; the disk may be full or failing",
    sqlite3.SQLITE_CORRUPT: "; restore it from a backup, or index into a new library",
    sqlite3.SQLITE_NOTADB: "; restore it from a backup, or index into a new library",
}


class Store:
    """One reading and one writing connection, which any thread may use."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._read_lock = threading.Lock()
        self._write_lock = threading.RLock()
        # Before version 3.51.3, SQLite can corrupt a log that two processes write at once.
        self._process_lock = FileLock(folder / _LOCK_NAME, _BUSY_SECONDS)
        with self._plain_errors("open"):
            if folder.is_file():
                raise FramehoundError(f"{folder} is a file, and a library is a folder")
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            if not (folder / DATABASE_NAME).exists():
                self._claim_folder()
            try:
                self._open("mode=rwc")
            except sqlite3.OperationalError as error:
                if not self._can_only_be_read(error):
                    raise
                self._open("immutable=1")

    def _claim_folder(self) -> None:
        """Make the folder a new library's own, which only its owner can read."""
        if (self.folder / _LOCK_NAME).exists():
            self.drop_caches()  # Those of a database that was deleted.
        elif others := [e.name for e in self.folder.iterdir() if not e.name.startswith(_OWN)]:
            raise FramehoundError(
                f"{self.folder} holds other files, such as {others[0]}; "
                "a new library needs a new or empty folder"
            )
        self.folder.chmod(0o700)

    def _open(self, mode: str) -> None:
        with ExitStack() as on_failure:
            self._writer = on_failure.enter_context(closing(self._connect(mode)))
            prepare_format(self._writer, self.folder, self._process_lock)
            self._writer.executescript(
                "PRAGMA synchronous = NORMAL; PRAGMA foreign_keys = ON; PRAGMA secure_delete = ON"
            )
            self._reader = self._connect(mode)
            on_failure.pop_all()

    def _can_only_be_read(self, error: sqlite3.Error) -> bool:
        """A full or read-only disk has no room for a log, but can be searched if none is left."""
        log = self.folder / f"{DATABASE_NAME}-wal"
        stored = (self.folder / DATABASE_NAME).is_file() and (
            self.folder / DATABASE_NAME
        ).stat().st_size > 0
        unlogged = not log.exists() or log.stat().st_size == 0
        return _code_of(error) in _CANNOT_WRITE and stored and unlogged

    def owns(self, file: Path) -> bool:
        """Whether an existing file is the database, its log or a lock."""
        named = file.name.lower().startswith(DATABASE_NAME) or file.suffix == ".lock"
        return named and file.parent.samefile(self.folder)

    def read(
        self, sql: str, parameters: Sequence[object] | Mapping[str, object] = ()
    ) -> list[sqlite3.Row]:
        """The rows of one query, as of the last commit."""
        with self._read_lock, self._plain_errors("read"):
            return self._reader.execute(sql, parameters).fetchall()

    @contextmanager
    def writing(self) -> Iterator[sqlite3.Connection]:
        """One transaction: all of it is kept, or none."""
        with self._sole_writer(), self._writer:
            self._writer.execute("BEGIN IMMEDIATE")
            yield self._writer

    def purge(self) -> None:
        """Remove what is left of deleted rows: the caches, and old bytes in pages and the log."""
        self.drop_caches()
        with self._sole_writer():
            self._writer.execute("VACUUM")
            self._writer.execute("PRAGMA wal_checkpoint(TRUNCATE)")

    def drop_caches(self) -> None:
        with self._plain_errors("write to"), suppress(FileNotFoundError):
            shutil.rmtree(self.folder / "cache")

    def close(self) -> None:
        with self._write_lock, self._read_lock:
            self._reader.close()
            self._writer.close()

    @contextmanager
    def _sole_writer(self) -> Iterator[None]:
        with self._write_lock, self._plain_errors("write to"), self._process_lock:
            yield

    def _connect(self, mode: str) -> sqlite3.Connection:
        connection = sqlite3.connect(
            f"file:{quote(os.fsencode(self.folder / DATABASE_NAME))}?{mode}",
            uri=True,
            timeout=_BUSY_SECONDS,
            isolation_level=None,
            check_same_thread=False,
        )
        connection.row_factory = sqlite3.Row
        return connection

    @contextmanager
    def _plain_errors(self, action: str) -> Iterator[None]:
        try:
            yield
        except (sqlite3.Error, OSError) as error:
            advice = _ADVICE.get(_code_of(error), "")
            reason = (getattr(error, "strerror", None) or "").lower() or error
            message = f"cannot {action} the library {self.folder}: {reason}{advice}"
            raise FramehoundError(message) from error


def _code_of(error: Exception) -> int:
    """SQLite's primary result code, or 0."""
    return getattr(error, "sqlite_errorcode", 0) & 0xFF
