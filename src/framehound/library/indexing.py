"""Adding files to a library, listing them, and erasing them."""

from collections.abc import Iterable, Iterator

from framehound.library.core import Core
from framehound.records.errors import FramehoundError
from framehound.records.files import CheckReport, IndexedFile, IndexReport, Status
from framehound.records.progress import OnProgress, ignore_progress
from framehound.records.scope import Paths, absolute_paths
from framehound.store import forgetting, settings
from framehound.store.files import indexed_files
from framehound.store.status import library_status
from framehound.store.tags import count_tags


class Indexing(Core):
    def index(
        self,
        paths: Paths = (),
        *,
        jobs: int | None = None,
        exclude: Iterable[str] = (),
        unexclude: Iterable[str] = (),
        with_: Iterable[str] = (),
        cluster: str | None = None,
        on_progress: OnProgress = ignore_progress,
    ) -> IndexReport:
        """Add or refresh files and folders; without `paths`, all that were added before.

        `jobs` limits the cores. Patterns in `exclude` and the extra analyses in `with_` are
        remembered for later runs; `unexclude` takes patterns back. `cluster` is the address of a
        Dask scheduler, whose workers then analyze the files.
        """
        from framehound.indexing.filling import check_extras, fill
        from framehound.indexing.run import check_paths, index_paths, sole_indexer
        from framehound.indexing.walk import tidy_pattern
        from framehound.indexing.workers import core_count

        check_extras(extras := _listed(with_))
        check_paths(self._store, named := absolute_paths(paths))
        cores = core_count(jobs)
        added, removed = ([*map(tidy_pattern, _listed(given))] for given in (exclude, unexclude))
        with sole_indexer(self._store):
            excluded = settings.remember(self._store, "exclude", added, removed)
            report = index_paths(self._store, named, excluded, cores, on_progress, cluster)
            fill(self._store, extras, cores, on_progress)
        return report

    def status(self) -> Status:
        """What the library holds, and which files it could not read."""
        return library_status(self._store)

    def check(self, *, on_progress: OnProgress = ignore_progress) -> CheckReport:
        """Verify the library, and renew its caches. The next `index` mends damaged analyses."""
        from framehound.indexing.check import check_library
        from framehound.search.holdings import release

        release(self._store)
        return check_library(self._store, on_progress)

    def files(self) -> Iterator[IndexedFile]:
        """Every indexed video and picture, in order of path."""
        return indexed_files(self._store)

    def tags_lost_by_forgetting(self, paths: Paths) -> int:
        """How many of the user's tags `forget(paths)` would erase."""
        doomed = forgetting.contents_only_under(self._store, absolute_paths(paths))
        return count_tags(self._store, doomed)

    def forget(self, paths: Paths, *, erase_tags: bool = False) -> int:
        """Erase all trace of files or folders from the library, and return the number of files.

        The files themselves stay. If they carry tags, this is refused without `erase_tags`.
        """
        from framehound.indexing.forget import forget_paths
        from framehound.indexing.run import sole_indexer
        from framehound.search.holdings import release

        folders = absolute_paths(paths)
        with sole_indexer(self._store):
            if not erase_tags and (tags := self.tags_lost_by_forgetting(folders)):
                raise FramehoundError(f"this would erase {tags} tags; pass erase_tags=True")
            release(self._store)
            return forget_paths(self._store, folders)


def _listed(values: Iterable[str]) -> list[str]:
    return [values] if isinstance(values, str) else list(values)
