"""The library's folder and its SQLite database."""

import shutil
import sqlite3
import threading
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path

from framehound.records.errors import FramehoundError
from framehound.store.format import prepare_format

DATABASE_NAME = "library.sqlite"
_BUSY_SECONDS = 60


class Store:
    """One reading and one writing connection, which any thread may use."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._read_lock = threading.Lock()
        self._write_lock = threading.RLock()
        with self._plain_errors("open"):
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            if not (folder / DATABASE_NAME).exists():
                _claim(folder)
            self._writer = self._connect()
            prepare_format(self._writer, folder)
            self._writer.executescript(
                "PRAGMA synchronous = NORMAL; PRAGMA foreign_keys = ON; PRAGMA secure_delete = ON"
            )
            self._reader = self._connect()

    def read(
        self, sql: str, parameters: Sequence[object] | Mapping[str, object] = ()
    ) -> list[sqlite3.Row]:
        """The rows of one query, as of the last commit."""
        with self._read_lock, self._plain_errors("read"):
            return self._reader.execute(sql, parameters).fetchall()

    @contextmanager
    def writing(self) -> Iterator[sqlite3.Connection]:
        """One transaction: all of it is kept, or none."""
        with self._write_lock, self._plain_errors("write to"), self._writer:
            self._writer.execute("BEGIN IMMEDIATE")
            yield self._writer

    def purge(self) -> None:
        """Remove what is left of deleted rows: old pages in the log, and the caches."""
        with self._write_lock, self._plain_errors("write to"):
            self._writer.execute("PRAGMA wal_checkpoint(TRUNCATE)")
            if (self.folder / "cache").exists():
                shutil.rmtree(self.folder / "cache")

    def close(self) -> None:
        with self._write_lock, self._read_lock:
            self._reader.close()
            self._writer.close()

    def _connect(self) -> sqlite3.Connection:
        connection = sqlite3.connect(
            self.folder / DATABASE_NAME,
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
            raise FramehoundError(f"cannot {action} the library {self.folder}: {error}") from error


def _claim(folder: Path) -> None:
    """Make `folder` a new library's own, which only its owner can read."""
    others = [entry for entry in folder.iterdir() if not entry.name.startswith((".", "library."))]
    if others:
        raise FramehoundError(
            f"{folder} holds other files, such as {others[0].name}; "
            "a new library needs a new or empty folder"
        )
    folder.chmod(0o700)
