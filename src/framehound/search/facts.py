"""Which segments pass the filters on date, camera, creator, place and tags."""

import math
from collections.abc import Iterator

import numpy as np

from framehound.analysis.words import read_words
from framehound.media.kinds import kind_of
from framehound.media.metadata_values import first_date
from framehound.records.arrays import Integers, Mask
from framehound.records.errors import FramehoundError
from framehound.records.facts import FactFilter
from framehound.records.terms import folded, terms_of
from framehound.records.words import Coordinates
from framehound.search.ranges import shots_in
from framehound.store.contents import content_at
from framehound.store.database import Store
from framehound.store.facts import field_texts, taken_places, taken_times
from framehound.store.shot_times import shot_times
from framehound.store.words import find_phrase

_EARTH_RADIUS_KM = 6371.0


def passing_segments(store: Store, facts: FactFilter, segment_ids: Integers) -> Mask:
    """Which of `segment_ids` meet every condition. A file that lacks a fact fails its filter."""
    allowed = [tagged_segments(store, tag) for tag in facts.tags]
    if conditions := list(_passing_contents(store, facts)):
        videos = shot_times(store, set.intersection(*conditions)).values()
        allowed.append({shot.segment for shots in videos for shot in shots})
    if not allowed:
        return np.ones(len(segment_ids), bool)
    return np.isin(segment_ids, list(set.intersection(*allowed)))


def tagged_segments(store: Store, keyword: str) -> set[int]:
    """The segments with exactly this keyword: the user's own, or one in the file's metadata."""
    terms = terms_of(keyword)
    tags = [
        found
        for found in (find_phrase(store, terms) if terms else ())
        if found.field in ("tag", "keyword") and terms_of(found.text) == terms
    ]
    shots = shot_times(store, {tag.content for tag in tags})
    return {
        shot.segment for tag in tags for shot in shots_in(shots[tag.content], tag.start, tag.end)
    }


def kilometers_between(first: Coordinates, second: Coordinates) -> float:
    """The great-circle distance, by the haversine formula."""
    north, east, other_north, other_east = map(math.radians, (*first, *second))
    haversine = (
        math.sin((other_north - north) / 2) ** 2
        + math.cos(north) * math.cos(other_north) * math.sin((other_east - east) / 2) ** 2
    )
    return 2 * _EARTH_RADIUS_KM * math.asin(math.sqrt(min(haversine, 1.0)))


def _passing_contents(store: Store, facts: FactFilter) -> Iterator[set[int]]:
    if facts.since or facts.until:
        since, until = facts.since or "0", facts.until or "9999-99"
        yield {content for content, taken in _dates(store).items() if since <= taken < until}
    for field, wanted in (("camera", facts.camera), ("creator", facts.creator)):
        if wanted:
            yield _named(store, field, wanted)
    if facts.near is not None:
        places = taken_places(store)
        center = _place_of(store, facts.near) if isinstance(facts.near, str) else facts.near
        yield {
            c for c, place in places.items() if kilometers_between(center, place) <= facts.radius
        }


def _dates(store: Store) -> dict[int, str]:
    """A catalog's date counts first: a scan's own date is only that of the scanning."""
    texts = [*field_texts(store, "date"), *field_texts(store, "taken")]
    return taken_times(store) | {c: taken for c, text in texts if (taken := first_date(text))}


def _named(store: Store, field: str, wanted: str) -> set[int]:
    """Each wanted word must be part of the name: "fuji s2" finds "FUJIFILM FinePixS2Pro"."""
    texts = field_texts(store, field)
    names = {text: folded(text).replace(" ", "") for text in {text for _, text in texts}}
    words = folded(wanted).split()
    fitting = {text for text, name in names.items() if all(word in name for word in words)}
    return {content for content, text in texts if text in fitting}


def _place_of(store: Store, path: str) -> Coordinates:
    content = content_at(store, path)
    place = (
        taken_places(store).get(content.id) if content else read_words(path, kind_of(path)).place
    )
    if place is None:
        raise FramehoundError(f"{path} does not say where it was taken")
    return place
