"""Ranking shots and pictures."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from typing import TYPE_CHECKING

from framehound.library.core import Core
from framehound.records.errors import FramehoundError, UsageError
from framehound.records.facts import FactFilter, Period
from framehound.records.hits import Hit
from framehound.records.progress import OnProgress, ignore_progress
from framehound.records.queries import (
    Example,
    Examples,
    Filters,
    PictureSource,
    Query,
    RegionLike,
    Weights,
    examples_of,
    kinds_of,
    weights_of,
)
from framehound.records.scope import PathLike, Paths, Scope

if TYPE_CHECKING:
    from framehound.records.arrays import Floats, Integers


class Searching(Core):
    def search(
        self,
        words: str | None = None,
        *,
        like: Examples = (),
        unlike: Examples = (),
        region: RegionLike | None = None,
        by: Weights | None = None,
        distance: str | None = None,
        color: str | Mapping[str, float | None] | None = None,
        sketch: "PictureSource | None" = None,
        where: str | None = None,
        within: Paths = (),
        not_within: Paths = (),
        kind: str | Iterable[str] | None = None,
        min_duration: float | None = None,
        max_duration: float | None = None,
        taken: Period | None = None,
        after: Period | None = None,
        before: Period | None = None,
        camera: str | None = None,
        creator: str | None = None,
        near: tuple[float, float] | PathLike | None = None,
        radius: float | None = None,
        tag: str | Iterable[str] = (),
        top: int = 20,
        offset: int = 0,
        groups: int | None = None,
        group_histogram: str | None = None,
        exact: bool = False,
        repeats: bool = False,
        on_progress: OnProgress = ignore_progress,
    ) -> list[Hit]:
        """The `top` shots and pictures after the first `offset`, best first. All parts combine.

        `like` and `unlike` take files, "VIDEO@TIME", folders, PIL images, arrays, hits and
        `Example`s. `region` is a rectangle of the first liked one, to be found anywhere in a
        picture. `by` weighs families or descriptors, as in "color=2,texture" or "median", and
        `distance` compares histograms. `color` asks for shares, as in "orange 30%, #1040a0 50%";
        `sketch` for colors in places; `where` for relations, as in "blue above green".

        `groups` searches only that many groups of pictures, each summed up by `group_histogram`.
        `exact` compares every segment in full, and `repeats` lets one video's near-identical shots
        fill a page.
        """
        from framehound.search.engine import Search
        from framehound.search.pages import page_of

        if top < 1 or offset < 0:
            raise UsageError(
                f"top must be at least 1 and offset at least 0, not {top} and {offset}"
            )
        query = Query(
            words=(words or "").strip(),
            like=_with_region(examples_of(like), region),
            unlike=examples_of(unlike),
            by=weights_of(by),
            distance=distance,
            colors=color,
            sketch=sketch,
            where=where,
            filters=Filters(
                Scope.of(within, not_within), kinds_of(kind), min_duration, max_duration
            ),
            facts=FactFilter.of(
                taken=taken,
                after=after,
                before=before,
                camera=camera,
                creator=creator,
                near=near,
                radius=radius,
                tag=tag,
            ),
            groups=groups,
            group_histogram=group_histogram,
            exact=exact,
            repeats=repeats,
        )
        return page_of(Search(self._store, query, on_progress), top, offset)

    def words_hint(self) -> str | None:
        """What would let words find more in this library, if anything."""
        from framehound.search.words import hint

        return hint(self._store)

    def thumbnail(self, segment: int) -> bytes:
        """The key frame of a hit's segment as a small WebP picture, also when it is offline."""
        from framehound.store.catalog import thumbnail_of

        if (thumbnail := thumbnail_of(self._store, segment)) is None:
            raise FramehoundError(f"the library has no segment {segment}")
        return thumbnail

    def descriptors(
        self, name: str, *, on_progress: OnProgress = ignore_progress
    ) -> "Iterator[tuple[Hit, Floats]]":
        """Every shot and picture with its array of the descriptor `name`, computed if need be."""
        from framehound.search.arrays import descriptor_arrays

        return descriptor_arrays(self._store, name, on_progress)

    def _scores_among(
        self,
        segments: "Integers",
        *,
        by: Weights | None = None,
        distance: str | None = None,
        on_progress: OnProgress = ignore_progress,
    ) -> "Iterator[Floats]":
        """With each of `segments` in turn as the example, the scores of them all."""
        from framehound.search.engine import Search

        for segment in segments.tolist():
            query = Query(like=(Example(segment=segment),), by=weights_of(by), distance=distance)
            yield Search(self._store, query, on_progress).rank(segments).scores()


def _with_region(examples: tuple[Example, ...], region: RegionLike | None) -> tuple[Example, ...]:
    if region is None:
        return examples
    if not examples:
        raise UsageError("a region is a part of an example: give one to search like")
    return replace(examples[0], region=region), *examples[1:]
