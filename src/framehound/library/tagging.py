"""The user's own labels."""

from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING

from framehound.library.exporting import Exporting
from framehound.records.exports import ExportOptions
from framehound.records.hits import Hit
from framehound.records.scope import PathLike, absolute
from framehound.records.words import CatalogReport, Tag

if TYPE_CHECKING:
    from framehound.indexing.tag_targets import Moment, Named


class Tagging(Exporting):
    def tag(
        self,
        targets: "Named | Iterable[Named]",
        keywords: str | Iterable[str],
        *,
        start: "Moment" = None,
        end: "Moment" = None,
    ) -> int:
        """Add keywords, and return how many were new.

        A target is an indexed file or folder, `VIDEO@TIME` for the shot that shows then, or a
        hit. `start` and `end`, in seconds or as timecodes, name a range of a video.
        """
        from framehound.indexing.tag_targets import find_targets
        from framehound.indexing.tagging import add_keywords

        return add_keywords(self._store, find_targets(self._store, targets, start, end), keywords)

    def untag(
        self,
        targets: "Named | Iterable[Named]",
        keywords: str | Iterable[str],
        *,
        start: "Moment" = None,
        end: "Moment" = None,
    ) -> int:
        """Remove keywords, and return how many there were. A video includes all its shots."""
        from framehound.indexing.tag_targets import find_targets
        from framehound.indexing.tagging import remove_keywords

        found = find_targets(self._store, targets, start, end)
        return remove_keywords(self._store, found, keywords)

    def tags(self, targets: "Named | Iterable[Named] | None" = None) -> list[Tag]:
        """All tags, or those on `targets`. A shot has the tags of its whole video too."""
        from framehound.indexing.tag_targets import find_targets
        from framehound.indexing.tagging import list_tags

        found = None if targets is None else find_targets(self._store, targets)
        return list_tags(self._store, found)

    def suggest_tags(self, keyword: str, *, top: int = 20) -> list[Hit]:
        """The shots and pictures most like those with `keyword`, among those without it."""
        from framehound.search.suggestions import suggestions

        return suggestions(self._store, keyword, top)

    def import_tags(self, catalog: PathLike) -> CatalogReport:
        """Add the cells of a CSV file, which has a `path` column and perhaps `in` and `out`."""
        from framehound.indexing.catalogs import import_catalog

        return import_catalog(self._store, Path(absolute(catalog)))

    def export_tags(self, output: PathLike, *, force: bool = False) -> int:
        """Write all tags as a CSV file that `import_tags` reads, and return their number."""
        from framehound.indexing.catalogs import catalog_text

        tags = self.tags()
        _, destination = self._plan_export("csv", output, ExportOptions(), force, ())
        with destination.file() as draft:
            draft.write_text(catalog_text(tags), "utf-8", errors="backslashreplace", newline="")
        return len(tags)
