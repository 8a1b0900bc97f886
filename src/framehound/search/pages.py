"""From a ranking to one page of hits, with the examples first and no flood of repeats."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from framehound.descriptors.signatures import COLOR, LAYOUT
from framehound.records.arrays import Floats, Integers
from framehound.records.hits import Hit
from framehound.records.words import Mention
from framehound.search.engine import Search
from framehound.search.examples import own_segments
from framehound.search.hits import at_mention, hits_of
from framehound.search.holdings import column, entries_of
from framehound.search.ranking import Ranking
from framehound.search.selection import best_slots
from framehound.store.catalog import KIND_CODES
from framehound.store.database import Store

# Repeats are looked for among this many of the best, whatever the page, so that pages agree.
_WINDOW = 1000
_SAME_LOOK = 0.75
_FREE_REPEATS = 1
_PER_REPEAT = 0.7
_TRANSITION = 0.9


def page_of(search: Search, top: int, offset: int) -> list[Hit]:
    """The hits ranked `offset` + 1 to `offset` + `top`."""
    ranking = search.rank(at_least=offset + top)
    if not len(ranking.segments):
        return []
    scores = ranking.scores()
    own = ranking.slots_of(own_segments(search.liked))
    scores[own] = scores.max()
    if not search.query.repeats:
        window = _best_after(own, scores, _WINDOW)
        factors = _variety(search.store, ranking.segments[window])
        # Words that are said in a shot make it worth seeing, however it looks.
        spared = np.isin(window, own) | np.isin(ranking.segments[window], _said(ranking))
        scores[window] *= np.where(spared, 1, factors)
    entries = _entries(ranking, scores, _best_after(own, scores, offset + top))
    return _hits(search, ranking, entries[offset : offset + top], offset)


def _best_after(first: Integers, scores: Floats, count: int) -> Integers:
    best = best_slots(scores, count)
    return np.concatenate([first, best[~np.isin(best, first)]])


def _said(ranking: Ranking) -> list[int]:
    return [segment for segment, found in ranking.mentions.items() if found[0].start is not None]


def _variety(store: Store, best: Integers) -> Floats:
    """A factor on each score: less for a transition, and for each better shot of the same video
    that looks the same, beyond the first.
    """
    entries = entries_of(store, best)
    factors = np.where(entries["kind"] > KIND_CODES["shot"], _TRANSITION, 1).astype(np.float32)
    if (in_video := entries["kind"] != KIND_CODES["picture"]).any():
        contents = entries["content"][in_video]
        looks = np.hstack([column(store, row).values(best[in_video]) for row in (COLOR, LAYOUT)])
        same = (contents[:, np.newaxis] == contents) & (looks @ looks.T > 2 * _SAME_LOOK)
        factors[in_video] *= _PER_REPEAT ** (np.tril(same, -1).sum(axis=1) - _FREE_REPEATS).clip(0)
    return factors


class _Entry(NamedTuple):
    score: float
    slot: int
    segment: int
    mention: Mention | None


def _entries(ranking: Ranking, scores: Floats, slots: Integers) -> list[_Entry]:
    """One for each slot, or for each moment in it at which the words are said; best first."""
    entries = []
    for slot, segment in zip(slots.tolist(), ranking.segments[slots].tolist(), strict=True):
        score, mentions = float(scores[slot]), ranking.mentions.get(segment, [])
        entries.append(_Entry(score, slot, segment, mentions[0] if mentions else None))
        entries += [
            _Entry(score * mention.score / (mentions[0].score or 1), slot, segment, mention)
            for mention in mentions[1:]
            if mention.start is not None
        ]
    return sorted(entries, key=lambda entry: -entry.score)


def _hits(search: Search, ranking: Ranking, entries: list[_Entry], offset: int) -> list[Hit]:
    examples = {sample.path for sample in search.liked if sample.path}
    segments = [entry.segment for entry in entries]
    query = search.query
    found = hits_of(search.store, segments, query.filters.scope, examples, query.words or "")
    plain = {hit.segment: hit for hit in found}
    hits: list[Hit] = []
    for score, slot, segment, mention in entries:
        if segment in plain:
            hit = replace(
                plain[segment],
                rank=offset + len(hits) + 1,
                score=round(score, 6),
                parts={
                    label: round(score * share, 6) for label, share in ranking.shares(slot).items()
                },
                region=ranking.regions.get(segment),
                reasons=("meaning",) if query.words else (),
            )
            hits.append(at_mention(search.store, hit, mention) if mention else hit)
    return hits
