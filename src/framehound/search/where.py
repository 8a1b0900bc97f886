"""`--where`: colored regions in given relations, such as "blue above green"."""

import re
from typing import NamedTuple

import numpy as np

from framehound.descriptors.color_names import color_likeness
from framehound.descriptors.relations import RELATIONS, Regions, spatial_relation
from framehound.records.arrays import Floats
from framehound.records.errors import UsageError

_SYNONYMS = {
    "over": "above",
    "on top of": "above",
    "under": "below",
    "beneath": "below",
    "next to": "beside",
    "in": "inside",
    "within": "inside",
    "inside of": "inside",
    "on": "inside",
    "surrounded by": "inside",
    "surrounding": "around",
    "containing": "around",
    "contains": "around",
    "touches": "touching",
}
_COLUMNS = {"left": 0.15, "right": 0.85}
_ROWS = {"top": 0.15, "bottom": 0.85}
_PLACES = {
    "center": (0.5, 0.5),
    "middle": (0.5, 0.5),
    **{column: (x, None) for column, x in _COLUMNS.items()},
    **{row: (None, y) for row, y in _ROWS.items()},
    **{f"{row} {column}": (x, y) for row, y in _ROWS.items() for column, x in _COLUMNS.items()},
}
_RELATION = re.compile(f" ({'|'.join(sorted([*RELATIONS, *_SYNONYMS], key=len, reverse=True))}) ")
_PLACE = re.compile(f"(.+) (?:at|in|on) ({'|'.join(_PLACES)})")
_FILLERS = {"a", "an", "is", "the", "to"}
_ANY_COLOR = {"anything", "something"}
# Below this degree, a statement counts as false.
_FALSE = 0.2
_COLOR_STEP = 3
_BLOCK = 1 << 16


class Statement(NamedTuple):
    """A chain of colors with a relation between each two. The last may have a place."""

    colors: list[str]
    relations: list[str]
    place: str | None


def parse_where(text: str) -> list[Statement]:
    """The statements of `text`, which commas or "and" separate."""
    return [_statement(part) for part in re.split(r",\s*and\b|,|\band\b", text.lower())]


def where_scores(text: str, vectors: Floats) -> Floats:
    """How well `text` holds for each `region_vector`, from 0, where it does not, to 1."""
    statements = parse_where(text)
    scores = np.empty(len(vectors), np.float32)
    for start in range(0, len(vectors), _BLOCK):
        degrees = [_degree(statement, vectors[start : start + _BLOCK]) for statement in statements]
        scores[start : start + _BLOCK] = np.prod(degrees, axis=0) ** (1 / len(degrees))
    return scores


def _statement(part: str) -> Statement:
    words = part.replace("-", " ").replace("next to", "beside").split()
    phrase = " ".join(word for word in words if word not in _FILLERS)
    placed = _PLACE.fullmatch(phrase)
    terms = _RELATION.split(placed[1] if placed else phrase)
    if len(terms) == 1 and not placed:
        raise UsageError(
            f'cannot read {part.strip()!r}: write as in "blue above green" or "red at top left". '
            f"The relations are: {', '.join(RELATIONS)}"
        )
    for color in terms[::2]:
        _having_color(color, np.zeros((1, 3), np.float32))  # Raises if the name is unknown.
    relations = [_SYNONYMS.get(relation, relation) for relation in terms[1::2]]
    return Statement(terms[::2], relations, placed[2] if placed else None)


def _degree(statement: Statement, vectors: Floats) -> Floats:
    """The best chain of regions in each picture: the product of its links, weighed by size."""
    regions = Regions.of(vectors)
    fits = [_having_color(color, regions.colors) for color in statement.colors]
    if statement.place:
        fits[-1] = fits[-1] * _being_at(statement.place, regions)
    fits = [np.where(fit > _FALSE, fit, 0) * _prominence(regions.shares) for fit in fits]
    hopeful = np.flatnonzero(np.all([fit.any(axis=1) for fit in fits], axis=0))
    candidates = Regions.of(vectors[hopeful])
    best = fits[0][hopeful]
    for relation, fit in zip(statement.relations, fits[1:], strict=True):
        links = spatial_relation(candidates, relation)
        best = (best[..., np.newaxis] * np.where(links > _FALSE, links, 0)).max(axis=1)
        best *= fit[hopeful]
    degrees = np.zeros(len(regions.shares), np.float32)
    degrees[hopeful] = best.max(axis=1) ** (1 / len(fits))
    return degrees


def _having_color(color: str, colors: Floats) -> Floats:
    if color in _ANY_COLOR:
        return np.ones(colors.shape[:-1], np.float32)
    # Naming a color is slow, and most regions share theirs, to the eye, with many others.
    steps = np.rint(colors / _COLOR_STEP).reshape(-1, 3)
    _, firsts, which = np.unique(
        steps @ [1 << 16, 1 << 8, 1], return_index=True, return_inverse=True
    )
    return color_likeness(color, steps[firsts] * _COLOR_STEP)[which].reshape(colors.shape[:-1])


def _being_at(place: str, regions: Regions) -> Floats:
    """Near 1 for a region that lies closely around the place."""
    strays = np.zeros_like(regions.shares)
    for axis, target in enumerate(_PLACES[place]):
        if target is not None:
            strays += (regions.centers[..., axis] - target) ** 2
            strays += regions.spreads[..., axis] ** 2 / 2
    degrees: Floats = np.exp(-strays / 0.2**2, dtype=np.float32)
    return degrees


def _prominence(shares: Floats) -> Floats:
    """Larger regions count for more, up to a third of the picture. Absent ones count nothing."""
    return np.power(np.minimum(3 * shares, 1), 0.3, dtype=np.float32)
