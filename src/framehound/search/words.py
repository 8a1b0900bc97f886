"""Scoring segments by a query's words: where they occur, and what they mean."""

from collections import defaultdict
from dataclasses import dataclass, replace

import numpy as np

from framehound.descriptors.meaning import meaning_descriptor, text_vector
from framehound.descriptors.model_files import INSTALL_ADVICE, has_runtime
from framehound.records.arrays import Floats, Integers
from framehound.records.errors import FramehoundError
from framehound.records.models import Model
from framehound.records.words import Mention
from framehound.search.holdings import cosines
from framehound.search.keywords import Keywords
from framehound.search.mentions import COMPLETE, find_mentions
from framehound.store.database import Store
from framehound.store.meanings import Part, read_parts
from framehound.store.models import chosen_model

# Scores above this are for segments that hold all the words.
_BEST_BY_MEANING = 0.8
# Among those, the share of the score that the picture decides.
_MEANING_SHARE = 0.25


@dataclass(frozen=True)
class WordScores:
    """A score from 0 to 1 for each segment, or -inf; and the moments and reasons of some."""

    scores: Floats
    mentions: dict[int, list[Mention]]


def score_words(
    store: Store, words: str, segment_ids: Integers, only_meaning: bool = False
) -> WordScores:
    """How well each of `segment_ids` fits `words`.

    Those that hold all the words come first. The rest are ranked by meaning if the library has
    it and nothing is quoted. Else, only if none holds all the words, those with most are kept.
    """
    model = chosen_model(store, "meaning")
    if only_meaning and model is None:
        raise FramehoundError(_advice(None))
    mentions = [] if only_meaning else _among(find_mentions(store, words), segment_ids)
    if model and (only_meaning or (has_runtime() and not Keywords.of(words).quoted)):
        return _with_meaning(store, model, words, segment_ids, mentions)
    complete = [mention for mention in mentions if mention.score >= COMPLETE]
    scores = np.full(len(segment_ids), -np.inf, np.float32)
    return _overlaid(scores, segment_ids, _one_shot_first(complete or mentions))


def hint(store: Store) -> str | None:
    """What to say when words found nothing, if more could be searched."""
    model = chosen_model(store, "meaning")
    return None if model and has_runtime() else _advice(model)


def _advice(model: Model | None) -> str:
    steps = [] if has_runtime() else [INSTALL_ADVICE]
    steps += [] if model else ["run `framehound index --with meaning`"]
    return f"to search by what pictures show, {', then '.join(steps)}"


def _among(mentions: list[Mention], segment_ids: Integers) -> list[Mention]:
    allowed = np.isin([mention.segment for mention in mentions], segment_ids)
    return [mention for mention, is_allowed in zip(mentions, allowed, strict=True) if is_allowed]


def _with_meaning(
    store: Store, model: Model, words: str, segment_ids: Integers, mentions: list[Mention]
) -> WordScores:
    likeness, parts = _likeness(store, model, words, int(segment_ids.max(initial=0)) + 1)
    known = np.nan_to_num(likeness)
    by_likeness = sorted(mentions, key=lambda mention: -known[mention.segment])
    blended = [
        replace(mention, score=_blend(mention.score, float(known[mention.segment])))
        for mention in _one_shot_first(by_likeness)
    ]
    mentioned = {mention.segment for mention in mentions}
    moments = [
        Mention(p.segment, _BEST_BY_MEANING * float(known[p.segment]), p.start, p.end, ("meaning",))
        for p in parts
        if p.segment not in mentioned
    ]
    scores = np.nan_to_num(_BEST_BY_MEANING * likeness[segment_ids], nan=-np.inf)
    return _overlaid(scores, segment_ids, blended + _among(moments, segment_ids))


def _likeness(store: Store, model: Model, words: str, size: int) -> tuple[Floats, list[Part]]:
    """By segment id, from 0 for the library's worst to 1 for its best, or NaN without a value.

    Also the best part of each long shot, which scores for the shot.
    """
    row, vector = meaning_descriptor(model), text_vector(model, words)
    stored = cosines(store, row, vector[np.newaxis])[0]
    likeness = np.pad(stored, (0, max(size - len(stored), 0)), constant_values=np.nan)
    best: dict[int, Part] = {}
    if parts := [part for part in read_parts(store, row.version) if part.segment < len(likeness)]:
        fits = row.encoding.decode([part.value for part in parts]) @ vector
        np.fmax.at(likeness, [part.segment for part in parts], fits)
        best = {parts[index].segment: parts[index] for index in np.argsort(fits)}
    low, high = np.fmin.reduce(likeness), np.fmax.reduce(likeness)
    return 1 - (high - likeness) / max(high - low, 1e-6), list(best.values())


def _blend(mention_score: float, likeness: float) -> float:
    if mention_score < COMPLETE:
        return _BEST_BY_MEANING * (likeness + (1 - likeness) * mention_score)
    merit = (mention_score - COMPLETE) / (1 - COMPLETE)
    merit += _MEANING_SHARE * (likeness - merit)
    return _BEST_BY_MEANING + (1 - _BEST_BY_MEANING) * merit


def _one_shot_first(mentions: list[Mention]) -> list[Mention]:
    """Words about a whole video fit all its shots. One of them stands for it; the rest wait."""
    shown = set()
    ranked = []
    for mention in mentions:
        if mention.content is not None and mention.content in shown:
            floor = COMPLETE if mention.score >= COMPLETE else 0.0
            mention = replace(mention, score=floor + (mention.score - floor) / 12)
        shown.add(mention.content)
        ranked.append(mention)
    return ranked


def _overlaid(scores: Floats, segment_ids: Integers, mentions: list[Mention]) -> WordScores:
    """`scores`, with each mentioned segment's replaced by that of its best mention."""
    by_segment = defaultdict(list)
    for mention in sorted(mentions, key=lambda mention: -mention.score):
        by_segment[mention.segment].append(mention)
    rows = np.flatnonzero(np.isin(segment_ids, list(by_segment)))
    scores[rows] = [by_segment[segment][0].score for segment in segment_ids[rows].tolist()]
    return WordScores(scores, dict(by_segment))
