"""Tell whether a file is shorter than its own structure says. FFmpeg just stops at its end."""

import os
from collections.abc import Callable
from typing import BinaryIO

from framehound.media.signatures import open_source

_MOST_CHUNKS = 1_000_000


def is_cut_short(path: str, format_name: str) -> bool:
    """Whether a top-level chunk of an MP4, Matroska, AVI or MXF file runs past the file's end."""
    chunk_size = _CHUNK_SIZES.get(format_name.partition(",")[0])
    if chunk_size is None:
        return False
    with open_source(path) as file:
        return _end_of_chunks(file, chunk_size) > os.fstat(file.fileno()).st_size


def _end_of_chunks(file: BinaryIO, chunk_size: Callable[[bytes], int]) -> int:
    """Hop from header to header. A size of 0 means that what follows cannot be measured."""
    position = 0
    for _ in range(_MOST_CHUNKS):
        file.seek(position)
        header = file.read(32)
        size = chunk_size(header) if len(header) == 32 else 0
        position += size
        if size == 0 or position >= 2**62:
            break
    return position


def _box_size(header: bytes) -> int:
    if header[4:8] not in (b"ftyp", b"moov", b"mdat", b"moof", b"sidx", b"free", b"wide", b"uuid"):
        return 0
    size = int.from_bytes(header[:4])
    return int.from_bytes(header[8:16]) if size == 1 else size


def _riff_size(header: bytes) -> int:
    size = int.from_bytes(header[4:8], "little")
    return 8 + size if header.startswith(b"RIFF") and size != 2**32 - 1 else 0


def _ebml_size(header: bytes) -> int:
    if header[:4] not in (b"\x1a\x45\xdf\xa3", b"\x18\x53\x80\x67") or header[4] == 0:
        return 0
    length = 9 - header[4].bit_length()
    unknown = 2 ** (7 * length) - 1
    size = int.from_bytes(header[4 : 4 + length]) & unknown
    return 0 if size == unknown else 4 + length + size


def _klv_size(header: bytes) -> int:
    if not header.startswith(b"\x06\x0e\x2b\x34"):
        return 0
    if header[16] < 128:
        return 17 + header[16]
    length = header[16] - 128
    return 17 + length + int.from_bytes(header[17 : 17 + length])


_CHUNK_SIZES = {"mov": _box_size, "avi": _riff_size, "matroska": _ebml_size, "mxf": _klv_size}
