"""Read a camera's RAW file by the JPEG preview that the camera put into it."""

import io
import mmap
import re
from itertools import islice
from typing import BinaryIO

from PIL import Image

from framehound.media.images import open_image, orientation_of
from framehound.records.errors import UnreadableFileError

_JPEG_START = re.compile(rb"\xff\xd8\xff[\xc0\xc4\xdb\xdd\xe0-\xef\xfe]")
_MOST_JPEGS = 2000  # A tiled DNG holds hundreds.
_HEADER_SIZE = 2**16
_LONGEST_PREVIEW = 2**26


def open_preview(file: BinaryIO, path: str) -> tuple[Image.Image, int] | None:
    """The largest embedded JPEG and its EXIF orientation, or None if there is none.

    Each maker files previews in its own way, so they are found by their first bytes.
    """
    with mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) as data:
        starts = [match.start() for match in islice(_JPEG_START.finditer(data), _MOST_JPEGS)]
        start = max(starts, key=lambda start: _preview_area(data, start), default=None)
        if start is None or _preview_area(data, start) == 0:
            return None
        preview = open_image(io.BytesIO(data[start : start + _LONGEST_PREVIEW]), path)
        if preview is None:
            raise UnreadableFileError(path, "its embedded preview is damaged")
        own = orientation_of(preview)
        return preview, own if own != 1 else _camera_orientation(data[:_HEADER_SIZE])


def _preview_area(data: mmap.mmap, start: int) -> int:
    """The pixels of the JPEG at `start`; 0 for sensor data, which is lossless, and for noise."""
    position = start + 2
    while len(segment := data[position : position + 10]) == 10 and segment[0] == 0xFF:
        marker = segment[1]
        if marker in (0xC0, 0xC1, 0xC2) and segment[4] == 8:
            return int.from_bytes(segment[5:7]) * int.from_bytes(segment[7:9])
        if marker in (0xC3, 0xDA):
            break
        position += 2 + int.from_bytes(segment[2:4])
    return 0


def _camera_orientation(head: bytes) -> int:
    """The orientation in the file's first TIFF directory. Canon's CR3 keeps that in a box."""
    tiff = head.partition(b"CMT1")[2] if head[4:8] == b"ftyp" else head
    # Olympus and Panasonic change TIFF's magic number.
    magic = {b"II": b"II*\0", b"MM": b"MM\0*"}.get(tiff[:2])
    if magic is None:
        return 1
    holder = Image.new("1", (1, 1))
    holder.info["exif"] = magic + tiff[4:]
    return orientation_of(holder)
