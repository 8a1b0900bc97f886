"""Finding the files below a folder."""

import os
from collections.abc import Iterable, Sequence
from fnmatch import fnmatch
from pathlib import Path

from framehound.media.kinds import is_candidate, is_litter
from framehound.records.files import Problem, Sighting
from framehound.records.scope import is_under


class Walk:
    """The videos and pictures below `roots`, and the places that could not be listed.

    Links are followed, and a file is known by its real path.
    """

    def __init__(self, roots: Iterable[str], excluded: Sequence[str], library: Path) -> None:
        self.files: dict[str, Sighting] = {}
        self.problems: list[Problem] = []
        self.linked: list[str] = []
        self._excluded = excluded
        self._visited = {str(library)}
        for root in roots:
            if Path(root).is_dir():
                self._descend(root)
            elif Path(root).is_file():
                self._see(root)

    def excludes(self, path: str) -> bool:
        """Whether a pattern matches the end of `path` or of a folder above it."""
        return any(
            is_under(path, pattern)
            or any(fnmatch(path, form) for form in (pattern, f"*/{pattern}", f"*/{pattern}/*"))
            for pattern in self._excluded
        )

    def _descend(self, root: str) -> None:
        folders = [root]
        while folders:
            folder = folders.pop()
            if folder in self._visited:
                continue
            self._visited.add(folder)
            try:
                with os.scandir(folder) as entries:
                    folders += filter(None, map(self._visit, entries))
            except OSError as error:
                self.problems.append(Problem(folder, error.strerror or str(error)))

    def _visit(self, entry: os.DirEntry[str]) -> str | None:
        """Note a file, or return a folder to descend into."""
        if is_litter(entry.name) or self.excludes(entry.path):
            return None
        path = entry.path
        if entry.is_symlink():
            path = os.path.realpath(path)
            if not os.path.exists(path):  # noqa: PTH110 (a link may dangle or loop)
                return None
            self.linked.append(path)
        if entry.is_dir():
            return path
        if entry.is_file() and is_candidate(path):
            self._see(path)
        return None

    def _see(self, path: str) -> None:
        try:
            status = os.stat(path)  # noqa: PTH116 (a Path for each file would double the walk)
        except OSError as error:
            self.problems.append(Problem(path, error.strerror or str(error)))
        else:
            self.files[path] = Sighting(path, status.st_size, status.st_mtime_ns)
