"""Search, and the sources of an uploaded still or clip."""

from dataclasses import dataclass, replace
from typing import Annotated

from fastapi import APIRouter, Query

from framehound.records.hits import Hit
from framehound.records.matches import Answer, TracedStretch
from framehound.web.context import Listener, Shared, TheLibrary
from framehound.web.queries import Scoped, SearchQuery

router = APIRouter(tags=["search"])


@dataclass(frozen=True)
class Meaning:
    """Whether words find what pictures show. If not, `advice` says how to get there."""

    available: bool
    advice: str | None


@router.get("/search")
def search(query: Annotated[SearchQuery, Query()], shared: Shared, listener: Listener) -> list[Hit]:
    """One page of the ranked shots and pictures. An empty page is the end."""
    return shared.library.search(**query.arguments(shared), on_progress=listener)


@router.get("/meaning")
def meaning(library: TheLibrary) -> Meaning:
    """Whether this library can be searched by meaning."""
    advice = library.words_hint()
    return Meaning(advice is None, advice)


@router.get("/uploads/{upload}/locate")
def locate(upload: str, scope: Annotated[Scoped, Query()], shared: Shared) -> Answer:
    """Which file and frame an uploaded still is from."""
    still = shared.scratch[upload]
    return replace(shared.library.locate(still.path, within=scope.within(shared)), query=still.name)


@router.get("/uploads/{upload}/trace")
def trace(
    upload: str, scope: Annotated[Scoped, Query()], shared: Shared, listener: Listener
) -> list[TracedStretch]:
    """Which sources an uploaded clip was cut from."""
    clip = shared.scratch[upload]
    stretches = shared.library.trace(clip.path, within=scope.within(shared), on_progress=listener)
    return [replace(stretch, query=clip.name) for stretch in stretches]
