"""Open a file with FFmpeg so that it can reach nothing else, and pick its video track."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache

import av
from av.container import InputContainer
from av.stream import Disposition

from framehound.media.limits import MAX_FRAME_PIXELS, check_size
from framehound.media.signatures import is_playlist, open_source, read_head, reason_of
from framehound.records.errors import NotVisualError, UnreadableFileError
from framehound.records.scope import PathLike

_POINTING_ELSEWHERE = {"concat", "dash", "hls", "image2", "imf", "rtp", "rtsp", "sap", "sdp"}
_DRAWING_TEXT = {"adf", "bin", "idf", "tty", "xbin"}  # These would show a document as a video.
_PREVIEW_SHARE = 0.25  # Of the largest track's area.
_NOT_FOOTAGE = Disposition.attached_pic | Disposition.timed_thumbnails


@contextmanager
def open_container(path: PathLike, max_pixels: int = MAX_FRAME_PIXELS) -> Iterator[InputContainer]:
    """Open `path` to read. FFmpeg gets the open file, and no protocol to open another with."""
    options = {"protocol_whitelist": "none", "format_whitelist": _allowed_formats()}
    with open_source(path) as file:
        try:
            container = av.open(
                file,
                "r",
                options={"max_pixels": str(max_pixels)},
                container_options=options,
                buffer_size=2**16,
            )
        except (av.FFmpegError, OSError) as error:
            raise UnreadableFileError(os.fspath(path), _why_unopened(path, error)) from error
        with container:
            yield container


def main_video_stream(container: InputContainer, path: PathLike) -> av.VideoStream:
    """The track that a player shows: the first default one that is no cover art or preview."""
    tracks = [track for track in container.streams.video if not track.disposition & _NOT_FOOTAGE]
    if not tracks and not container.streams.audio:
        raise UnreadableFileError(os.fspath(path), "it is damaged: no video can be found in it")
    if not tracks:
        raise NotVisualError(os.fspath(path), "it holds no video or picture")
    decodable = [track for track in tracks if track.codec_context is not None]
    if not decodable:
        raise UnreadableFileError(os.fspath(path), "there is no decoder for its video format")
    moving = [track for track in decodable if track.frames != 1] or decodable
    largest = max(map(_area, moving))
    full_size = [track for track in moving if _area(track) > _PREVIEW_SHARE * largest] or moving
    stream = max(full_size, key=lambda track: Disposition.default in track.disposition)
    codec = stream.codec_context
    check_size(os.fspath(path), codec.width, codec.height, int(container.options["max_pixels"]))
    codec.options = dict(container.options)
    return stream


def _area(stream: av.VideoStream) -> int:
    return stream.codec_context.width * stream.codec_context.height


@cache
def _allowed_formats() -> str:
    return ",".join(sorted(av.formats_available - _POINTING_ELSEWHERE - _DRAWING_TEXT))


def _why_unopened(path: PathLike, error: Exception) -> str:
    head = read_head(path)
    if is_playlist(head):
        return "it is a playlist that points to other files"
    if not isinstance(error, av.FFmpegError):
        return reason_of(error)
    if head[4:8] == b"ftyp":
        return "its index is missing or damaged, as when a recording or a copy was cut short"
    return "it is damaged, or not a video or picture in a known format"
