"""The part of a library that a query looks at."""

import os
from collections.abc import Iterable
from dataclasses import dataclass

from framehound.records.errors import UsageError

PathLike = str | os.PathLike[str]
Paths = PathLike | Iterable[PathLike]


def absolute(path: PathLike) -> str:
    """The spelling under which a library knows `path`."""
    if not os.fspath(path):
        raise UsageError("a path cannot be empty")
    # Unlike pathlib, these accept a name such as ~draft.mp4, and a loop of links.
    return os.path.realpath(os.path.expanduser(path))  # noqa: PTH111


def absolute_paths(paths: Paths) -> tuple[str, ...]:
    """`absolute` for one path or several, without repeats."""
    several = [paths] if isinstance(paths, str | os.PathLike) else paths
    return tuple(dict.fromkeys(absolute(path) for path in several))


def is_under(path: str, folder: str) -> bool:
    """Whether `path` is `folder` itself or lies below it."""
    return path == folder or path.startswith(folder.rstrip(os.sep) + os.sep)


@dataclass(frozen=True)
class Scope:
    """Paths below one of `inside`, or anywhere if it is empty, and below none of `outside`."""

    inside: tuple[str, ...] = ()
    outside: tuple[str, ...] = ()

    @classmethod
    def of(cls, within: Paths = (), not_within: Paths = ()) -> "Scope":
        return cls(absolute_paths(within), absolute_paths(not_within))

    def __contains__(self, path: str) -> bool:
        wanted = not self.inside or any(is_under(path, folder) for folder in self.inside)
        return wanted and not any(is_under(path, folder) for folder in self.outside)
