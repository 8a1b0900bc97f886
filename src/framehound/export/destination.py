"""Where an export goes: whole or not at all, and never over a source."""

import shutil
import tempfile
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from framehound.records.errors import FramehoundError


@dataclass(frozen=True)
class Destination:
    """A file, or a folder of files. `is_source` tells the files that must never be replaced."""

    path: Path
    force: bool
    is_source: Callable[[Path], bool]

    def check_file(self) -> None:
        """Refuse now what `file` would refuse, before any slow work."""
        with self._naming_failures():
            self._check(self.path)

    def check_folder(self) -> None:
        with self._naming_failures():
            if self.path.exists() and not self.path.is_dir():
                raise FramehoundError(f"{self.path} is a file, and this format writes a folder")

    @contextmanager
    def file(self) -> Iterator[Path]:
        """A draft of the same name, which takes the output's place if the block succeeds."""
        with self._drafts(self.path.parent, [self.path.name]) as drafts:
            yield drafts / self.path.name

    @contextmanager
    def folder(self, names: list[str]) -> Iterator[Path]:
        """A folder for drafts of `names`, which move to the output if the block succeeds.

        Other files in the output folder are left alone.
        """
        self.check_folder()
        with self._drafts(self.path, names) as drafts:
            yield drafts

    @contextmanager
    def _drafts(self, folder: Path, names: list[str]) -> Iterator[Path]:
        with self._naming_failures():
            self._check_all(folder, names)
            # Beside the output, so that the final move stays on one file system.
            nearest = next(parent for parent in (folder, *folder.parents) if parent.exists())
            drafts = Path(tempfile.mkdtemp(prefix=".framehound-", dir=nearest))
            try:
                yield drafts
                self._check_all(folder, names)
                folder.mkdir(parents=True, exist_ok=True)
                for name in names:
                    (drafts / name).replace(folder / name)
            finally:
                shutil.rmtree(drafts, ignore_errors=True)

    @contextmanager
    def _naming_failures(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            raise FramehoundError(f"cannot write {self.path}: {error.strerror or error}") from error

    def _check_all(self, folder: Path, names: Iterable[str]) -> None:
        for name in names:
            self._check(folder / name)

    def _check(self, target: Path) -> None:
        if not target.exists():
            return
        if not target.is_file():
            kind = "a folder" if target.is_dir() else "a device or a pipe"
            raise FramehoundError(f"{target} is {kind}; name a file to write")
        if self.is_source(target):
            raise FramehoundError(f"{target} is a source file, which is never overwritten")
        if not self.force:
            raise FramehoundError(f"{target} exists; use --force to replace it")
