"""Indexed files by their content's id: facts, pictures and video."""

from typing import Annotated

from fastapi import APIRouter, Query, Response
from fastapi.responses import FileResponse

from framehound.records.analysis import ContentKind
from framehound.records.viewing import Cover, Details, Moment
from framehound.web.context import TheLibrary

router = APIRouter(prefix="/files", tags=["files"])


class _Lasting(Response):
    """An id always means the same pixels, so the browser may keep them."""

    def __init__(self, content: bytes, status_code: int = 200) -> None:
        super().__init__(content, status_code, {"Cache-Control": "private, max-age=3600"})


class Jpeg(_Lasting):
    media_type = "image/jpeg"


class WebP(_Lasting):
    media_type = "image/webp"


class Mp4(_Lasting):
    media_type = "video/mp4"


@router.get("")
def list_files(
    library: TheLibrary,
    kind: ContentKind | None = None,
    only_offline: bool = False,
    top: Annotated[int, Query(ge=1, le=500)] = 60,
    offset: Annotated[int, Query(ge=0, le=10**9)] = 0,
) -> list[Cover]:
    """One page of the indexed files, in order of path."""
    return library.covers(kind, only_offline=only_offline, top=top, offset=offset)


@router.get("/{content}")
def details(content: str, library: TheLibrary) -> Details:
    """A file's facts, and a video's segments and frame times."""
    return library.details(content)


@router.get("/{content}/moment")
def moment(content: str, library: TheLibrary, frame: int = 0, at: str | None = None) -> Moment:
    """The number, time and timecode of a `frame`, or of the one `at` a time or a timecode."""
    return library.moment(content, frame if at is None else at)


@router.get("/{content}/thumbnail", response_class=WebP)
def thumbnail(content: str, library: TheLibrary, frame: int = 0) -> Response:
    """The stored key frame of the segment that holds `frame`. It needs no file."""
    return WebP(library.thumbnail_at(content, frame))


@router.get("/{content}/still", response_class=Jpeg)
def still(
    content: str,
    library: TheLibrary,
    frame: int = 0,
    size: Annotated[int, Query(ge=16, le=8192)] = 1920,
) -> Response:
    """Exactly that frame or page, with at most `size` pixels on its longer side."""
    return Jpeg(library.still(content, frame, size))


@router.get("/{content}/strip", response_class=Jpeg)
def strip(content: str, start_frame: int, end_frame: int, library: TheLibrary) -> Response:
    """Twelve small frames from that range, side by side."""
    return Jpeg(library.strip(content, start_frame, end_frame))


@router.get("/{content}/preview", response_class=Mp4)
def preview(content: str, start_frame: int, end_frame: int, library: TheLibrary) -> Response:
    """Up to 600 frames with their sound, as a fragmented H.264 MP4."""
    return Mp4(library.preview(content, start_frame, end_frame))


@router.get("/{content}/video", response_class=Mp4)
def video(content: str, library: TheLibrary) -> Response:
    """The file itself, if browsers can play it. Range requests work."""
    path, media_type = library.playable_file(content)
    return FileResponse(path, media_type=media_type)
