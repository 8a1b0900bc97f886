"""Browsing the groups of similar shots and pictures."""

from typing import TYPE_CHECKING

from framehound.library.plotting import Plotting
from framehound.library.searching import Searching
from framehound.records.errors import UsageError
from framehound.records.groups import Group
from framehound.records.hits import Hit
from framehound.records.progress import OnProgress, ignore_progress
from framehound.records.scope import PathLike, Paths, Scope

if TYPE_CHECKING:
    from framehound.records.arrays import Floats
    from framehound.search.browsing import Browser


class Grouping(Searching, Plotting):
    def groups(
        self,
        below: int | None = None,
        *,
        depth: int = 1,
        examples: int = 8,
        within: Paths = (),
        not_within: Paths = (),
        plot: PathLike | None = None,
        force: bool = False,
        on_progress: OnProgress = ignore_progress,
    ) -> list[Group]:
        """The largest groups, or those `below` one, to that `depth`; each precedes its own.

        Below a group of the lowest level there is only itself. `plot` names a picture to draw
        their examples in. The library is clustered on first use, and again when it has grown.
        """
        save = plot and self._figure_saver(plot, force)
        browser = self._browser(Scope.of(within, not_within), on_progress)
        found = browser.below(below, depth, examples)
        if save:
            from framehound.export.group_sheet import group_figure

            save(group_figure(found, self.thumbnail))
        return found

    def group_items(
        self, group: int, *, top: int | None = None, within: Paths = (), not_within: Paths = ()
    ) -> list[Hit]:
        """All that a group holds, or the first `top`, the most typical first."""
        return self._browser(Scope.of(within, not_within)).items(group, top)

    def group_histogram(self, group: int, kind: str = "average") -> "Floats":
        """A group's average, median, trimmed, intersection or key histogram."""
        from framehound.search.group_index import combining

        return combining(kind)(self._browser(Scope()).histograms(group))

    def regroup(self, *, size: int | None = None, count: int | None = None) -> None:
        """From now on make groups of about `size` items, or of the size that now gives `count`."""
        from framehound.search.groups import choose_size

        if (size is None) == (count is None):
            raise UsageError("give either the size of a group or the count of groups")
        choose_size(self._store, size, count)

    def _browser(self, scope: Scope, on_progress: OnProgress = ignore_progress) -> "Browser":
        from framehound.search.browsing import Browser
        from framehound.search.groups import current_grouping

        return Browser(self._store, current_grouping(self._store, on_progress), scope)
