"""Decide what a file is: a video, a picture, or nothing to index."""

import os
from typing import Literal

from framehound.media import signatures
from framehound.records.errors import NotVisualError, UnreadableFileError
from framehound.records.litter import is_litter as is_litter
from framehound.records.scope import PathLike

Kind = Literal["video", "picture"]

# Source code, tracker music and compiled modules share these with video formats.
_AMBIGUOUS_SUFFIXES = {".dif", ".hdr", ".mod", ".mts", ".ts"}
_ANIMATED_FORMATS = {"AVIF", "GIF", "PNG", "WEBP"}
_VIDEOS_THAT_PILLOW_OPENS = {"FLI"}


def is_candidate(path: PathLike) -> bool:
    """Whether a file may be a video or a picture, by its suffix or else by its first bytes."""
    suffix = signatures.suffix_of(path)
    if suffix in signatures.VISUAL_SUFFIXES:
        return True
    try:
        return signatures.looks_visual(signatures.read_head(path))
    except UnreadableFileError:
        return False


def kind_of(path: PathLike) -> Kind:
    """Tell by content. Raises `NotVisualError` for sound and documents."""
    path = os.fspath(path)
    head, suffix = signatures.read_head(path), signatures.suffix_of(path)
    if suffix in signatures.CLOSED_FORMATS:
        name = signatures.CLOSED_FORMATS[suffix]
        reason = f"only its maker's software decodes {name}; index a proxy or an export instead"
        raise UnreadableFileError(path, reason)
    if signatures.is_camera_raw(path, head):
        return "picture"
    try:
        return _kind_by_pillow(path, head, suffix) or _kind_by_ffmpeg(path)
    except UnreadableFileError as error:
        promised = suffix in signatures.VISUAL_SUFFIXES
        if suffix in _AMBIGUOUS_SUFFIXES and (suffix == ".mod" or signatures.is_text(head)):
            promised = False
        if suffix in signatures.SOUND_SUFFIXES or not (promised or signatures.looks_visual(head)):
            raise NotVisualError(path, "it is not a video or a picture") from error
        raise


def _kind_by_pillow(path: str, head: bytes, suffix: str) -> Kind | None:
    if signatures.is_video_container(head) or suffix in (".mjpeg", ".mjpg"):
        return None
    from framehound.media.images import decoding, open_image

    with signatures.open_source(path) as file:
        image = open_image(file, path)
        if image is None and signatures.is_picture_format(head):
            raise UnreadableFileError(path, "the picture is damaged")
        if image is None or image.format in _VIDEOS_THAT_PILLOW_OPENS:
            return None
        with decoding(path):
            moves = image.format in _ANIMATED_FORMATS and getattr(image, "is_animated", False)
    return "video" if moves else "picture"


def _kind_by_ffmpeg(path: str) -> Kind:
    from framehound.media.containers import main_video_stream, open_container

    with open_container(path) as container:
        stream = main_video_stream(container, path)
        name = container.format.name
        if name.endswith("_pipe") and not stream.codec_context.width:
            raise UnreadableFileError(path, "the picture is damaged")
        return "picture" if name.endswith("_pipe") and name != "jpeg_pipe" else "video"
