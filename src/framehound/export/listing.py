"""Tell what was handed in to be exported, and choose the way to list it."""

import os
from collections.abc import Iterable
from dataclasses import dataclass
from typing import TypeGuard

from framehound.export.assembly import OpenSource, list_results, list_segments
from framehound.export.conform import list_conform
from framehound.export.cuts import CutList
from framehound.records.errors import UsageError
from framehound.records.exports import EDIT_LISTS, ExportOptions, Format, Result, Selection
from framehound.records.hits import Hit
from framehound.records.matches import Answer, Match, TracedStretch
from framehound.records.scope import Paths, absolute_paths


@dataclass(frozen=True)
class Listing:
    """Whole files, or results."""

    files: tuple[str, ...]
    results: list[Result]

    @classmethod
    def of(cls, source: Paths | Result | Iterable[Result]) -> "Listing":
        several = (
            isinstance(source, Iterable)
            and not isinstance(source, str)
            and not _is_selection(source)
        )
        items: list[object] = list(source) if several else [source]  # type: ignore[arg-type]
        files = [item for item in items if isinstance(item, str | os.PathLike)]
        results = [
            item for item in items if isinstance(item, Answer | Match) or _is_selection(item)
        ]
        if len(items) not in (len(files), len(results)):
            raise UsageError(
                "export takes either paths, or results with a path, a start and an end"
            )
        return cls(absolute_paths(files), results)

    @property
    def paths(self) -> set[str]:
        """Every file that is named, the queries too."""
        named = (getattr(each, name, None) for each in self._items for name in ("path", "query"))
        return {*self.files, *(os.fspath(path) for path in named if path)}

    @property
    def contents(self) -> list[tuple[str, str]]:
        """Each result's path with the content that it held then, without repeats."""
        found = (each for each in self._items if isinstance(each, Hit | Match | TracedStretch))
        return list(dict.fromkeys((each.path, each.content) for each in found))

    @property
    def _items(self) -> list[Result]:
        matches = [m for each in self.results if isinstance(each, Answer) for m in each.matches]
        return [*self.results, *matches]

    def cut_list(self, open_source: OpenSource, format: Format, options: ExportOptions) -> CutList:
        if self.files:
            return list_segments([open_source(path) for path in self.files], options)
        traced = [each for each in self.results if isinstance(each, TracedStretch)]
        if not traced or len(traced) < len(self.results):
            return list_results(self.results, open_source, options)
        if (options.handles or options.whole_shots) and format.name in (*EDIT_LISTS, "csv", "vtt"):
            raise UsageError(
                "a conform list keeps the edit's cuts: --handles and --whole-shots are for clips"
            )
        return list_conform(traced, open_source, options)


def _is_selection(item: object) -> TypeGuard[Selection]:
    return all(hasattr(item, name) for name in ("path", "start", "end"))
