"""`locate`: which file and frame is this still from?"""

import os
from dataclasses import replace

from framehound.matching.identify import Finding, identify
from framehound.matching.placement import is_mirrored, rotation
from framehound.matching.sources import Sources
from framehound.matching.still import Still
from framehound.media.pictures import PictureLike, read_picture
from framehound.media.timing import time_of, timecode_of
from framehound.pixels.frame import RgbFrame
from framehound.records.files import Place
from framehound.records.matches import Answer, Match
from framehound.records.scope import Scope, absolute
from framehound.store.status import problems

_STILL_SIDE = 720
_MOST_LOOK_ALIKES = 3
_LEAST_LIKENESS = 0.3


def locate(sources: Sources, picture: PictureLike, scope: Scope, exact: bool) -> Answer:
    answer = _answer(sources, picture, scope)
    if exact:
        from framehound.matching.exact import intersection_candidates

        return replace(answer, candidates=intersection_candidates(sources.store, picture, scope))
    return answer


def _answer(sources: Sources, picture: PictureLike, scope: Scope) -> Answer:
    query = absolute(picture) if isinstance(picture, str | os.PathLike) else None
    frame = RgbFrame(read_picture(picture, _STILL_SIDE).rgb)
    still = Still(frame.luma(frame.width, frame.height))
    if still.is_featureless:
        note = "the still is featureless: there is nothing in it to recognize a frame by"
        return Answer(query, False, [], note)
    findings = identify(sources, still, sources.eligibility(scope))
    same = [finding for finding in findings if finding.same]
    similar = [f for f in findings if not f.same and f.score > _LEAST_LIKENESS]
    matches = [
        _match(finding, place)
        for finding in same or similar[:_MOST_LOOK_ALIKES]
        for place in sources.places(finding.source, scope)
    ]
    found = bool(same and matches)
    return Answer(query, found, matches, None if found else _why_not(sources))


def _match(finding: Finding, place: Place) -> Match:
    source, frame = finding.source, finding.frame
    timeline = source.timeline if source.is_video else None
    left, top, right, bottom = (round(float(edge), 3) for edge in finding.region)
    return Match(
        path=place.path,
        content=source.content.key,
        frame=frame if timeline else None,
        time=time_of(timeline, frame) if timeline else None,
        timecode=timecode_of(timeline, frame) if timeline else None,
        page=frame if not timeline and source.content.frames > 1 else None,
        score=round(float(finding.score), 4),
        verdict="same" if finding.same else "similar",
        mirrored=is_mirrored(finding.placement),
        rotation=rotation(finding.placement),
        region=(left, top, right, bottom),
        first_frame=finding.span[0] if timeline else None,
        last_frame=finding.span[-1] if timeline else None,
        offline=place.offline,
    )


def _why_not(sources: Sources) -> str | None:
    if not sources.catalog.pieces():
        return "the library is empty; add files with `framehound index`"
    if sources.replaced:
        return f"{min(sources.replaced)} has changed since it was indexed; run `framehound index`"
    if unread := len(problems(sources.store)):
        files = "1 file was" if unread == 1 else f"{unread} files were"
        return f"{files} left unread or read in part; `framehound status` lists them"
    return None
