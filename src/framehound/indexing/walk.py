"""Finding the files below a folder."""

import errno
import os
import stat
from collections.abc import Iterable, Sequence
from pathlib import Path, PurePath

from framehound.media.kinds import is_candidate
from framehound.media.signatures import reason_of
from framehound.records.errors import UsageError
from framehound.records.files import Problem, Sighting
from framehound.records.litter import is_litter
from framehound.records.scope import absolute

_LEADS_NOWHERE = (errno.ENOENT, errno.ENOTDIR, errno.ELOOP)


class Walk:
    """The videos and pictures below `roots`, and the places that could not be listed.

    Links are followed, and a file is known by its real path. `linked` holds their targets,
    those that are out of reach too.
    """

    def __init__(self, roots: Iterable[str], excluded: Sequence[str], library: Path) -> None:
        self.files: dict[str, Sighting] = {}
        self.problems: list[Problem] = []
        self.linked: list[str] = []
        self._excluded = excluded
        self._visited = {str(library)}
        for root in roots:
            if folder := self._enter(self._followed(root), named=True):
                self._descend(folder)

    def _excludes(self, path: str) -> bool:
        """Whether a pattern matches the last parts of `path`, or all of it if it is absolute."""
        return any(
            path.endswith(os.sep + pattern.lstrip(os.sep)) or PurePath(path).match(pattern)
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
                self.problems.append(Problem(folder, reason_of(error)))

    def _visit(self, entry: os.DirEntry[str]) -> str | None:
        if is_litter(entry.name) or self._excludes(entry.path):
            return None
        # Windows does not count its junctions as links, so any folder may be one.
        is_plain = entry.is_file(follow_symlinks=False)
        return self._enter(entry.path if is_plain else self._followed(entry.path), named=False)

    def _followed(self, path: str) -> str:
        if (target := os.path.realpath(path)) != path:
            self.linked.append(target)
        return target

    def _enter(self, path: str, named: bool) -> str | None:
        """Note a file, or return a folder to descend into. A `named` file is always tried."""
        try:
            status = os.stat(path)  # noqa: PTH116 (a Path for each file would double the walk)
        except OSError as error:
            if error.errno not in _LEADS_NOWHERE:
                self.problems.append(Problem(path, reason_of(error)))
            return None
        if stat.S_ISREG(status.st_mode) and (named or is_candidate(path)):
            self.files[path] = Sighting(
                path, status.st_size, status.st_mtime_ns, status.st_ctime_ns
            )
        return path if stat.S_ISDIR(status.st_mode) else None


def tidy_pattern(pattern: str) -> str:
    """A pattern as it is remembered: one that starts from here or from home is made absolute."""
    parts = PurePath(pattern).parts
    if not parts:
        raise UsageError(
            f"cannot exclude {pattern!r}: give a name, a path or a pattern like '*.gif'"
        )
    anchored = pattern.startswith(("./", ".\\")) or parts[0] in ("..", "~")
    return (
        absolute(pattern) if anchored or PurePath(pattern).is_absolute() else str(PurePath(pattern))
    )
