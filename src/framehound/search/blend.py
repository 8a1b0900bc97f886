"""The examples' part of a ranking: several descriptors weighed together, then re-ranked."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from framehound.descriptors import model_files
from framehound.descriptors.encodings import unit
from framehound.descriptors.signatures import TEXTURE
from framehound.descriptors.texture_tiles import TEXTURE_TILES
from framehound.records.arrays import Floats
from framehound.search.comparing import Ingredient
from framehound.search.diffusion import diffused
from framehound.search.examples import Sample, own_segments
from framehound.search.feedback import family_merit, moved_query
from framehound.search.holdings import column
from framehound.search.likeness import Likeness, vectors_of
from framehound.search.ranking import Ranking
from framehound.search.selection import best_slots

# The best candidates that form the neighbor graph, and its share of their score.
POOL = 1000
NEIGHBORS_SHARE = 0.65
# Fewer than this have no structure to learn from.
_SMALLEST_POOL = 24
_SHORTLIST = 100_000


class _Term(NamedTuple):
    ingredient: Ingredient
    liked: list[Sample]
    unliked: list[Sample]

    def vectors(self) -> tuple[Floats, Floats]:
        row = self.ingredient.descriptor
        return vectors_of(self.liked, row), vectors_of(self.unliked, row)


def add_blend(
    ranking: Ranking,
    likeness: Likeness,
    blend: list[Ingredient],
    liked: list[Sample],
    unliked: list[Sample],
    is_chosen: bool,
) -> None:
    """Add each ingredient's likeness. Feedback re-weighs the blend unless it `is_chosen`."""
    if not is_chosen:
        blend = [each for each in blend if _can_describe(each, liked + unliked)]
    terms = [term for each in blend if (term := _term(each, liked, unliked, is_chosen))]
    are_whole = liked and not any(sample.region for sample in liked + unliked)
    are_directions = are_whole and all(each.is_direction for each in blend)
    if are_directions and not is_chosen:
        terms = _reweighed(terms)
    if are_directions and not likeness.exact:
        _shortlist(ranking, likeness, terms)
    has_graph = are_directions and len(ranking.segments) >= _SMALLEST_POOL
    direct_share = 1 - NEIGHBORS_SHARE if has_graph else 1
    best_fit = 0.0
    for term in terms:
        ingredient, scores = term.ingredient, likeness.scores(ranking.segments, *term)
        ranking.add(ingredient.label, scores, ingredient.weight * direct_share)
        best_fit += ingredient.weight * float(scores.max())
    if has_graph:
        # Even an example unlike all the library has neighbors; they must not score as matches.
        ranking.add(
            "neighbors", _neighbors(ranking, likeness, terms) * best_fit**0.5, NEIGHBORS_SHARE
        )


def _can_describe(ingredient: Ingredient, samples: list[Sample]) -> bool:
    """Without the `semantic` extra, only examples in the library have a meaning."""
    row = ingredient.descriptor
    if row.family != "meaning" or model_files.has_runtime():
        return True
    return all(sample.stored(row) and not sample.region for sample in samples)


def _term(
    ingredient: Ingredient, liked: list[Sample], unliked: list[Sample], is_chosen: bool
) -> _Term | None:
    """A liked region is an object to the color family, and means little to the default blend."""
    if ingredient.label == "color" or not (is_chosen or ingredient.label == "meaning"):
        liked = [sample for sample in liked if not sample.region]
    elif ingredient.descriptor is TEXTURE and any(sample.region for sample in liked):
        ingredient = replace(ingredient, descriptor=TEXTURE_TILES)
    return _Term(ingredient, liked, unliked) if liked or unliked else None


def _reweighed(terms: list[_Term]) -> list[_Term]:
    weights = [term.ingredient.weight * family_merit(*term.vectors()) for term in terms]
    return [
        term._replace(ingredient=replace(term.ingredient, weight=weight / sum(weights)))
        for term, weight in zip(terms, weights, strict=True)
    ]


def _shortlist(ranking: Ranking, likeness: Likeness, terms: list[_Term]) -> None:
    """In a large library, many examples are compared only with the best for their moved query."""
    examples = sum(map(len, terms[0].vectors()))
    if examples == 1 or len(ranking.segments) <= _SHORTLIST:
        return
    scores = ranking.scores() * np.float32(ranking.weight)
    for term in terms:
        moved = moved_query(*term.vectors())[np.newaxis]
        scores += term.ingredient.weight * likeness.closeness(
            ranking.segments, term.ingredient, moved
        )
    scores[ranking.slots_of(own_segments(terms[0].liked))] = np.inf
    ranking.keep(scores >= np.partition(scores, -_SHORTLIST)[-_SHORTLIST])


def _neighbors(ranking: Ranking, likeness: Likeness, terms: list[_Term]) -> Floats:
    """Diffusion among the best so far, in the space of all the terms' vectors side by side."""
    slots = np.sort(best_slots(ranking.scores(), POOL))
    pool, sides = ranking.segments[slots], []
    for term in terms:
        row = term.ingredient.descriptor
        liked, unliked = term.vectors()
        nodes = column(likeness.store, row).values(pool)
        if nodes.size:
            scale = np.float32(term.ingredient.weight / (row.typical_distance or 1)) ** 0.5
            sides.append([scale * rows for rows in (nodes, liked, unliked)])
    scores = np.zeros(len(ranking.segments), np.float32)
    if sides:
        scores[slots] = diffused(*(unit(np.hstack(rows)) for rows in zip(*sides, strict=True)))
    return scores
