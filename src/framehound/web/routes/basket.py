"""The basket, and its exports."""

import shutil
import zipfile
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from fastapi import APIRouter
from fastapi.responses import FileResponse
from pydantic import BaseModel, Field, FiniteFloat

from framehound.records.basket import BasketItem
from framehound.records.errors import UsageError
from framehound.web.context import Listener, Shared, TheLibrary

router = APIRouter(tags=["basket"])


class Range(BaseModel):
    """Times are seconds, or timecodes as text. The end is exclusive."""

    start: FiniteFloat | str | None = None
    end: FiniteFloat | str | None = None


class Addition(Range):
    """Without times the whole file, with `start` the shot that shows then, or else that range."""

    content: str
    page: int | None = None


class Change(Range):
    """What is left out stays as it is."""

    position: int | None = Field(None, ge=0, le=10**9, description="The new place, from 0.")


class ExportOrder(BaseModel):
    format: Literal["edl", "otio", "fcpxml", "csv", "clips"]
    handles: int = Field(0, ge=0, le=10**6, description="Frames to add on both sides.")
    codec: Literal["h264", "prores"] | None = Field(None, description="For clips.")


@dataclass(frozen=True)
class Export:
    """A file to fetch from /api/exports/{id}, and what its reader should know."""

    id: str
    name: str
    notes: list[str]


@router.get("/basket")
def list_basket(library: TheLibrary) -> list[BasketItem]:
    """The items in their order."""
    return library.basket()


@router.post("/basket", status_code=201)
def add_to_basket(addition: Addition, library: TheLibrary) -> BasketItem:
    """Append an item, unless the very same is there."""
    return library.add_to_basket(addition.content, addition.start, addition.end, addition.page)


@router.delete("/basket", status_code=204)
def empty_basket(library: TheLibrary) -> None:
    """Remove every item."""
    library.remove_from_basket()


@router.patch("/basket/{item}")
def change_in_basket(item: int, change: Change, library: TheLibrary) -> list[BasketItem]:
    """Move an item's in and out points or its place, and return the whole basket."""
    if change.start is not None or change.end is not None:
        library.trim_in_basket(item, change.start, change.end)
    if change.position is not None:
        library.move_in_basket(item, change.position)
    return library.basket()


@router.delete("/basket/{item}", status_code=204)
def remove_from_basket(item: int, library: TheLibrary) -> None:
    """Remove one item."""
    library.remove_from_basket([item])


@router.post("/exports", status_code=201)
def export_basket(order: ExportOrder, shared: Shared, listener: Listener) -> Export:
    """Write the basket as an edit list, as a table, or as a ZIP file of clips."""
    if not (items := shared.library.basket()):
        raise UsageError("the basket is empty")
    with shared.scratch.draft() as folder:
        output = folder / f"basket.{order.format}"
        report = shared.library.export(
            items,
            order.format,
            output,
            handles=order.handles,
            codec=order.codec,
            on_progress=listener,
        )
        file = _zipped(output) if output.is_dir() else output
        return Export(shared.scratch.keep(file, file.name), file.name, report.notes)


@router.get("/exports/{export}", response_class=FileResponse)
def download_export(export: str, shared: Shared) -> FileResponse:
    """The exported file. It lasts until the server stops."""
    kept = shared.scratch[export]
    return FileResponse(kept.path, media_type="application/octet-stream", filename=kept.name)


def _zipped(folder: Path) -> Path:
    """Stored as they are: video does not compress."""
    with zipfile.ZipFile(folder.with_suffix(".zip"), "w") as archive:
        for file in sorted(folder.iterdir()):
            archive.write(file, file.name)
    shutil.rmtree(folder)
    return folder.with_suffix(".zip")
