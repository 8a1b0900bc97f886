"""From pairs of matching ranges to groups that hold the same footage."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import combinations
from typing import NamedTuple

from framehound.matching.sources import Sources
from framehound.media.timing import time_of
from framehound.records.matches import DuplicateGroup, Occurrence
from framehound.records.scope import Scope
from framehound.store.footage import repeated_contents

_SAME_RANGE = 0.8  # The share that two ranges of one file must have in common to be one item.
_LONGEST_LAPSE = 75  # Frames that may go unmatched inside one overlap.


class Part(NamedTuple):
    """Frames of a video, or a page of a picture."""

    content: int
    frames: range


class Link(NamedTuple):
    first: Part
    second: Part

    def reversed(self) -> "Link":
        return Link(self.second, self.first)


def group_links(
    sources: Sources, links: Iterable[Link], scope: Scope, against: Scope | None
) -> list[DuplicateGroup]:
    """The groups, the longest overlap first. Files with identical bytes need no link."""
    links = list(_bridged(sources, links))
    for content, frames in repeated_contents(sources.store):
        links.append(Link(*[Part(content, range(frames))] * 2))
    groups = [_group(sources, parts, scope, against) for parts in _connected(links)]
    return sorted(filter(None, groups), key=lambda g: (-(g.overlap or 0), g.items[0].path))


def _bridged(sources: Sources, links: Iterable[Link]) -> Iterator[Link]:
    """Links of two videos that follow one another in both become one."""
    by_pair: dict[tuple[int, int], list[Link]] = defaultdict(list)
    for link in links:
        link = link if link.first.content < link.second.content else link.reversed()
        by_pair[link.first.content, link.second.content].append(link)
    for (content, _), pair_links in by_pair.items():
        source = sources.get(content)
        lapse = _LONGEST_LAPSE if source and source.is_video else -1
        merged: list[Link] = []
        for link in sorted(pair_links, key=lambda link: link.first.frames.start):
            earlier = next((other for other in merged if _runs_on(other, link, lapse)), None)
            if earlier:
                merged.remove(earlier)
                link = Link(*map(_union, earlier, link))
            merged.append(link)
        # Footage that repeats itself also matches its copy at other moments, which is no news.
        yield from (link for link in merged if not any(_is_inside(link, o) for o in merged))


def _is_inside(link: Link, other: Link) -> bool:
    return link != other and other == Link(*map(_union, link, other))


def _runs_on(earlier: Link, later: Link, lapse: int) -> bool:
    gaps = [b.frames.start - a.frames.stop for a, b in zip(earlier, later, strict=True)]
    rate_ratio = len(earlier.second.frames) / len(earlier.first.frames)
    in_step = abs(gaps[1] - gaps[0] * rate_ratio) <= 6 + 0.1 * abs(gaps[1])
    return max(gaps) <= lapse and in_step


def _connected(links: list[Link]) -> Iterator[list[Part]]:
    """Sets of parts that are linked, directly or through others."""
    neighbors: dict[Part, set[Part]] = defaultdict(set)
    by_content: dict[int, set[Part]] = defaultdict(set)
    for part in (part for link in links for part in link):
        by_content[part.content].add(part)
    alike = (pair for parts in by_content.values() for pair in combinations(parts, 2))
    for first, second in [*links, *(pair for pair in alike if _mostly_shared(*pair))]:
        neighbors[first].add(second)
        neighbors[second].add(first)
    while neighbors:
        component, frontier = [], [next(iter(neighbors))]
        while frontier:
            if (part := frontier.pop()) in neighbors:
                component.append(part)
                frontier += neighbors.pop(part)
        yield _without_repeats(component)


def _without_repeats(parts: list[Part]) -> list[Part]:
    distinct: list[Part] = []
    for part in sorted(parts, key=lambda part: (part.content, part.frames.start)):
        last = distinct[-1] if distinct else None
        if last and last.content == part.content and part.frames.start < last.frames.stop:
            distinct[-1] = _union(last, part)
        else:
            distinct.append(part)
    return distinct


def _mostly_shared(first: Part, second: Part) -> bool:
    whole = len(_union(first, second).frames)
    return len(first.frames) + len(second.frames) - whole >= _SAME_RANGE * whole


def _union(first: Part, second: Part) -> Part:
    a, b = first.frames, second.frames
    return Part(first.content, range(min(a.start, b.start), max(a.stop, b.stop)))


def _group(
    sources: Sources, parts: list[Part], scope: Scope, against: Scope | None
) -> DuplicateGroup | None:
    ranked = []
    for content, frames in parts:
        if (source := sources.get(content)) is None:
            continue
        start = end = page = None
        if source.is_video:
            start, end = (time_of(source.timeline, edge) for edge in (frames.start, frames.stop))
        elif len(frames) < source.content.frames:
            page = frames.start
        rank = source.originality(frames[len(frames) // 2])
        ranked += [
            (rank, Occurrence(path, source.content.key, start, end, page, offline))
            for path, offline in sources.places(source, Scope())
            if path in scope or (against and path in against)
        ]
    items = [item for _, item in sorted(ranked, key=lambda entry: entry[0], reverse=True)]
    paths = {item.path for item in items}
    on_both_sides = against is None or all(
        any(map(s.__contains__, paths)) for s in (scope, against)
    )
    if len(paths) < 2 or not on_both_sides:
        return None
    lengths = [i.end - i.start for i in items if i.start is not None and i.end is not None]
    return DuplicateGroup(items, round(min(lengths), 3) if lengths else None)
