"""From a query to a score for each segment.

Filters select the segments. Then each kind of evidence that the query holds adds a score from
0 to 1 with equal weight: words, relations, colors, a sketch, an object, and the examples' blend.
"""

from collections.abc import Callable

import numpy as np

from framehound.descriptors.arrangement import ARRANGEMENT
from framehound.descriptors.color_layout import COLOR_GRID
from framehound.descriptors.descriptor import Descriptor
from framehound.descriptors.group_rows import AVERAGE, KEY
from framehound.descriptors.palette import PALETTE
from framehound.media.pictures import decode_thumbnail
from framehound.records.arrays import Floats, Integers
from framehound.records.progress import OnProgress
from framehound.records.queries import Query
from framehound.search.blend import add_blend
from framehound.search.color_queries import Sketch, share_scores, wanted_colors
from framehound.search.comparing import blend_of
from framehound.search.examples import load_example, own_segments
from framehound.search.holdings import selected
from framehound.search.likeness import Likeness, filled_column
from framehound.search.objects import KnownObject
from framehound.search.ranking import Ranking
from framehound.search.selection import best_slots
from framehound.search.where import parse_where, where_scores
from framehound.store.catalog import thumbnail_of
from framehound.store.database import Store

# How many thumbnails are searched for an object, unless the query is exact.
_OBJECT_CANDIDATES = 400


class Search:
    """One query, read and checked before any slow work starts."""

    def __init__(self, store: Store, query: Query, on_progress: OnProgress) -> None:
        self.store, self.query, self._on_progress = store, query, on_progress
        self._blend = blend_of(store, query.by, query.distance)
        self._colors = wanted_colors(query.colors) if query.colors else None
        self._sketch = None if query.sketch is None else Sketch(query.sketch)
        if query.where:
            parse_where(query.where)
        self.liked = [load_example(store, example) for example in query.like]
        self._unliked = [load_example(store, example) for example in query.unlike]

    def rank(self, among: Integers | None = None, at_least: int = 1) -> Ranking:
        """Score the segments that pass the filters, or else those `among`."""
        ranking = Ranking(selected(self.store, self.query.filters) if among is None else among)
        self._narrow(ranking, at_least)
        steps = (self._words, self._where, self._shares, self._sketched, self._objects, self._like)
        for step in steps:
            if len(ranking.segments):
                step(ranking)
        return ranking

    def _narrow(self, ranking: Ranking, at_least: int) -> None:
        if self.query.facts:
            from framehound.search.facts import passing_segments

            ranking.keep(passing_segments(self.store, self.query.facts, ranking.segments))
        if refused := own_segments(sample for sample in self._unliked if not sample.region):
            ranking.keep(~np.isin(ranking.segments, refused))
        if self.query.groups is not None and not self.query.exact and len(ranking.segments):
            from framehound.search.groups import candidate_segments

            histograms = np.concatenate([sample.vectors(AVERAGE) for sample in self.liked])
            members = candidate_segments(
                self.store,
                histograms.mean(axis=0),
                self.query.groups,
                self.query.group_histogram or AVERAGE.name,
                at_least=at_least,
                among=ranking.segments,
                on_progress=self._on_progress,
            )
            ranking.keep(np.isin(ranking.segments, [*members, *own_segments(self.liked)]))

    def _words(self, ranking: Ranking) -> None:
        if self.query.words:
            from framehound.search.words import score_words

            only_meaning = list(self.query.by) == ["meaning"]
            found = score_words(self.store, self.query.words, ranking.segments, only_meaning)
            ranking.mentions = found.mentions
            ranking.add("words", found.scores)

    def _where(self, ranking: Ranking) -> None:
        if text := self.query.where:
            values = filled_column(self.store, ARRANGEMENT, ranking.segments, self._on_progress)
            scores = where_scores(text, values.values(ranking.segments))
            ranking.add("where", np.where(scores > 0, scores, -np.inf))

    def _shares(self, ranking: Ranking) -> None:
        if wanted := self._colors:
            scores = self._scanned(ranking, PALETTE, lambda block: share_scores(wanted, block))
            ranking.add("colors", scores)

    def _sketched(self, ranking: Ranking) -> None:
        if self._sketch:
            ranking.add("sketch", self._scanned(ranking, COLOR_GRID, self._sketch.scores))

    def _objects(self, ranking: Ranking) -> None:
        """A liked region's colors are looked for anywhere in a picture, not in the whole of it."""
        weights = [each.weight for each in self._blend if each.label == "color"]
        regions = [sample for sample in self.liked if sample.region]
        for sample in regions if weights else ():
            scores = self._object_scores(ranking, KnownObject(sample.picture(KEY)), sample.segments)
            ranking.add("object", scores, (sum(weights) if self.query.by else 1) / len(regions))

    def _object_scores(self, ranking: Ranking, wanted: KnownObject, own: tuple[int, ...]) -> Floats:
        contained = self._scanned(ranking, KEY, wanted.contained)
        count = len(contained) if self.query.exact else _OBJECT_CANDIDATES
        slots = np.union1d(best_slots(contained, count), ranking.slots_of(own))
        scores = contained / np.float32(100)
        for slot in slots:
            segment = int(ranking.segments[slot])
            if thumbnail := thumbnail_of(self.store, segment):
                fit, region = wanted.find(decode_thumbnail(thumbnail))
                scores[slot] += 0.99 * fit
                ranking.regions.setdefault(segment, region)
        return scores

    def _like(self, ranking: Ranking) -> None:
        if self.liked or self._unliked:
            likeness = Likeness(self.store, self.query.exact, self._on_progress)
            add_blend(
                ranking, likeness, self._blend, self.liked, self._unliked, bool(self.query.by)
            )

    def _scanned(
        self, ranking: Ranking, descriptor: Descriptor, score: Callable[[Floats], Floats]
    ) -> Floats:
        values = filled_column(self.store, descriptor, ranking.segments, self._on_progress)
        scores = np.zeros(len(ranking.segments), np.float32)
        for slots, block in values.blocks(ranking.segments):
            scores[slots] = score(block)
        return scores
