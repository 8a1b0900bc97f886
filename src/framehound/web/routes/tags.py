"""The user's keywords."""

from typing import Annotated

from fastapi import APIRouter, Query
from pydantic import BaseModel, Field, FiniteFloat

from framehound.records.words import Tag
from framehound.web.context import TheLibrary

router = APIRouter(tags=["tags"])


class Tagging(BaseModel):
    """Without times the whole file, with `start` the shot that shows then, or else that range."""

    text: str = Field(max_length=1000, description="Keywords, separated by commas.")
    start: FiniteFloat | None = None
    end: FiniteFloat | None = None


@router.get("/keywords")
def keywords(library: TheLibrary) -> list[str]:
    """The keywords in use, the most used first."""
    return library.keywords()


@router.get("/files/{content}/tags")
def list_tags(content: str, library: TheLibrary) -> list[Tag]:
    """The tags on a file and on its ranges."""
    return library.tags(library.path_of(content))


@router.post("/files/{content}/tags")
def add_tags(content: str, tagging: Tagging, library: TheLibrary) -> list[Tag]:
    """Add keywords, and return all of the file's tags."""
    path = library.path_of(content)
    library.tag(path, tagging.text, start=tagging.start, end=tagging.end)
    return library.tags(path)


@router.delete("/files/{content}/tags")
def remove_tags(
    content: str, tagging: Annotated[Tagging, Query()], library: TheLibrary
) -> list[Tag]:
    """Remove keywords, and return the file's remaining tags."""
    path = library.path_of(content)
    library.untag(path, tagging.text, start=tagging.start, end=tagging.end)
    return library.tags(path)
