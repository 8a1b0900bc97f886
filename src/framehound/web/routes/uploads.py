"""Stills and clips to search with. They never enter the library."""

from dataclasses import dataclass
from pathlib import Path

import anyio
from fastapi import APIRouter, Request, Response
from fastapi.concurrency import run_in_threadpool
from starlette.requests import ClientDisconnect

from framehound.media.kinds import Kind, kind_of
from framehound.media.previews import first_jpeg
from framehound.media.signatures import VISUAL_SUFFIXES, suffix_of
from framehound.records.errors import UnreadableFileError, UsageError
from framehound.web.context import Shared
from framehound.web.routes.files import Jpeg

MOST_UPLOAD_BYTES = 10**9

_PICTURE_SIDE = 1280
_RAW_BODY = {"requestBody": {"required": True, "content": {"application/octet-stream": {}}}}

router = APIRouter(prefix="/uploads", tags=["uploads"])


@dataclass(frozen=True)
class Upload:
    id: str
    name: str
    kind: Kind


@router.post("", status_code=201, max_body_size=MOST_UPLOAD_BYTES, openapi_extra=_RAW_BODY)
async def add_upload(request: Request, shared: Shared, name: str = "upload") -> Upload:
    """Keep the request's body, of at most 1 GB, until the server stops. `name` is only shown."""
    suffix = suffix_of(name) if suffix_of(name) in VISUAL_SUFFIXES else ""
    with shared.scratch.draft() as folder:
        path = folder / f"upload{suffix}"
        await _save(request, path)
        try:
            kind = await run_in_threadpool(_checked_kind, path)
        except UnreadableFileError as error:
            raise UnreadableFileError(name, error.reason) from None
        return Upload(shared.scratch.keep(path, name), name, kind)


@router.get("/{upload}")
def describe_upload(upload: str, shared: Shared) -> Upload:
    """An upload's name and kind."""
    kept = shared.scratch[upload]
    return Upload(upload, kept.name, kind_of(kept.path))


@router.get("/{upload}/picture", response_class=Jpeg)
def upload_picture(upload: str, shared: Shared) -> Response:
    """The still, or the clip's first frame."""
    return Jpeg(first_jpeg(str(shared.scratch[upload].path), _PICTURE_SIDE))


async def _save(request: Request, path: Path) -> None:
    try:
        async with await anyio.open_file(path, "wb") as file:
            async for chunk in request.stream():
                await file.write(chunk)
    except ClientDisconnect:
        raise UsageError("the upload was broken off") from None


def _checked_kind(path: Path) -> Kind:
    """A file that does not decode is refused now, while the user still has it at hand."""
    first_jpeg(str(path), 64)
    return kind_of(path)
