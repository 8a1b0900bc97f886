"""Groups of pictures, and duplicates."""

from typing import Annotated

from fastapi import APIRouter, Query

from framehound.records.groups import Group
from framehound.records.hits import Hit
from framehound.records.matches import DuplicateGroup
from framehound.web.context import Listener, Shared, TheLibrary
from framehound.web.queries import Scoped

router = APIRouter(tags=["browse"])


@router.get("/groups")
def groups(
    library: TheLibrary,
    listener: Listener,
    below: int | None = None,
    examples: Annotated[int, Query(ge=1, le=50)] = 4,
) -> list[Group]:
    """The largest groups, or those `below` one. Below a lowest group there is only itself."""
    return library.groups(below, examples=examples, on_progress=listener)


@router.get("/groups/{group}/items")
def group_items(
    group: int,
    library: TheLibrary,
    top: Annotated[int, Query(ge=1, le=500)] = 60,
    offset: Annotated[int, Query(ge=0, le=10**7)] = 0,
) -> list[Hit]:
    """One page of a group's shots and pictures, the most typical first."""
    return library.group_items(group, top=offset + top)[offset:]


@router.get("/duplicates")
def duplicates(
    scope: Annotated[Scoped, Query()], shared: Shared, listener: Listener
) -> list[DuplicateGroup]:
    """Copies and shared footage. In a large library this takes minutes."""
    return shared.library.duplicates(within=scope.within(shared), on_progress=listener)
