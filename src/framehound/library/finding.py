"""Finding the same footage again: stills, clips and duplicates."""

from collections.abc import Iterator
from functools import cached_property
from typing import TYPE_CHECKING

from framehound.library.core import Core
from framehound.records.matches import Answer, DuplicateGroup, TracedStretch
from framehound.records.progress import OnProgress, Progress, ignore_progress
from framehound.records.scope import Paths, Scope, absolute_paths

if TYPE_CHECKING:
    from framehound.matching.catalog import Catalog
    from framehound.matching.sources import Sources
    from framehound.media.pictures import PictureLike


class Finding(Core):
    def locate(
        self,
        still: "PictureLike",
        *,
        exact: bool = False,
        within: Paths = (),
        not_within: Paths = (),
    ) -> Answer:
        """Where a still is from. It is a path, a PIL image or an RGB array.

        With `exact`, the answer also lists the `candidates` of the intersection histogram's rule.
        """
        from framehound.matching.locate import locate

        with self._sources() as sources:
            return locate(sources, still, Scope.of(within, not_within), exact)

    def locate_all(
        self,
        stills: Paths,
        *,
        exact: bool = False,
        within: Paths = (),
        not_within: Paths = (),
        jobs: int | None = None,
        on_progress: OnProgress = ignore_progress,
    ) -> Iterator[Answer]:
        """`locate` for files and whole folders, on all cores. An unreadable one has an `error`."""
        from framehound.indexing.workers import core_count
        from framehound.matching.batch import locate_each, stills_in

        paths, scope = stills_in(absolute_paths(stills), self.folder), Scope.of(within, not_within)
        answers = locate_each(self._store, self._catalog, paths, scope, exact, core_count(jobs))
        for done, answer in enumerate(answers, 1):
            on_progress(Progress("Locating", done, len(paths), "stills"))
            yield answer

    def trace(
        self,
        clips: Paths,
        *,
        within: Paths = (),
        not_within: Paths = (),
        on_progress: OnProgress = ignore_progress,
    ) -> list[TracedStretch]:
        """The stretches of one or more clips that were cut from indexed videos, in order."""
        from framehound.matching.trace import trace

        scope = Scope.of(within, not_within)
        with self._sources() as sources:
            traced = (trace(sources, clip, scope, on_progress) for clip in absolute_paths(clips))
            return [stretch for stretches in traced for stretch in stretches]

    def duplicates(
        self,
        *,
        within: Paths = (),
        not_within: Paths = (),
        against: Paths = (),
        on_progress: OnProgress = ignore_progress,
    ) -> list[DuplicateGroup]:
        """Copies and shared footage. With `against`, only what lies both there and `within`."""
        from framehound.matching.duplicates import find_duplicates

        other = Scope.of(against, not_within) if absolute_paths(against) else None
        with self._sources() as sources:
            return find_duplicates(sources, Scope.of(within, not_within), other, on_progress)

    @cached_property
    def _catalog(self) -> "Catalog":
        from framehound.matching.catalog import Catalog

        return Catalog(self._store)

    def _sources(self) -> "Sources":
        from framehound.matching.sources import Sources

        return Sources(self._store, self._catalog)
