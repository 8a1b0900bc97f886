"""Guess a file's format from its name and first bytes, without loading a decoder."""

import os
import re
import stat
from pathlib import Path
from typing import BinaryIO

from framehound.records.errors import UnreadableFileError
from framehound.records.scope import PathLike


def _suffixes(names: str) -> frozenset[str]:
    return frozenset("." + name for name in names.split())


VIDEO_SUFFIXES = _suffixes(
    "264 265 3g2 3gp amv apv asf av1 avc avi bik cine dav dif divx dv f4v flc fli flv gxf h261 "
    "h263 h264 h265 hevc ivf lrv m1v m2p m2t m2ts m2v m4v mj2 mjpeg mjpg mkv mod mov mp4 mpe mpeg "
    "mpg mpv mts mxf nsv nut obu ogm ogv qt rm rmvb smk tod trp ts vob vro vvc webm wmv wtv y4m"
)
PICTURE_SUFFIXES = _suffixes(
    "apng avif avifs bmp dds dib dpx exr fits gif hdr heic heics heif hif icns ico j2c j2k jfif "
    "jls jp2 jpe jpeg jpf jpg jpx jxl mpo pam pbm pcx pfm pgm png pnm ppm psd qoi ras sgi tga "
    "tif tiff webp xbm xpm"
)
RAW_SUFFIXES = _suffixes(
    "3fr arw cr2 cr3 crw dcr dng erf iiq kdc mef mos mrw nef nrw orf pef raf rw2 rwl sr2 srf srw "
    "x3f"
)
# Camera formats whose decoders only their makers supply.
CLOSED_FORMATS = {
    ".ari": "ARRIRAW",
    ".braw": "Blackmagic RAW",
    ".crm": "Cinema RAW Light",
    ".nev": "Nikon N-RAW",
    ".r3d": "REDCODE RAW",
}
SOUND_SUFFIXES = _suffixes("aac ac3 aif aiff flac m4a m4b m4p m4r mka mp3 oga opus wav wma")
VISUAL_SUFFIXES = VIDEO_SUFFIXES | PICTURE_SUFFIXES | RAW_SUFFIXES | frozenset(CLOSED_FORMATS)

_HEAD_SIZE = 1024
_PICTURE = re.compile(
    rb"\xff\xd8\xff|\x89PNG|GIF8[79]a|II[*+]\0|MM\0[*+]|RIFF....WEBP|8BPS|BM....\0{4}|....jP  "
    rb"|....ftyp(hei[cxms]|hev[cx]|m[is]f1|avi[fs])",
    re.DOTALL,
)
_CONTAINER = re.compile(
    rb"....(ftyp|moov)|RIFF....AVI |\x1a\x45\xdf\xa3|\0\0\x01[\xba\xb3]|FLV\x01|OggS|YUV4MPEG"
    rb"|\x06\x0e\x2b\x34|\x30\x26\xb2\x75|(G.{187}){4}|(....G.{187}){4}",
    re.DOTALL,
)
_RAW = re.compile(rb"FUJIFILMCCD-RAW|IIR[OS]|MMOR|IIU\0|II\*\0....CR\x02|....ftypcrx ", re.DOTALL)
_ANIMATION = re.compile(rb"GIF8|\x89PNG|RIFF....WEBP|....ftypavis", re.DOTALL)
_PLAYLIST = re.compile(rb"(\xef\xbb\xbf)?\s*(#EXTM3U|ffconcat |\[playlist\]|v=0\s|.*<MPD)", re.S)
_CONTROL = re.compile(rb"[\x00-\x08\x0e-\x1a\x1c-\x1f]")


def suffix_of(path: PathLike) -> str:
    return os.path.splitext(path)[1].lower()  # noqa: PTH122 (a walk asks for every file)


def open_source(path: PathLike) -> BinaryIO:
    """Open a regular file to read. A pipe or a device could block forever."""
    try:
        status = Path(path).stat()
        if not stat.S_ISREG(status.st_mode):
            kind = "a folder" if stat.S_ISDIR(status.st_mode) else "not a regular file"
            raise UnreadableFileError(os.fspath(path), f"it is {kind}")
        if status.st_size == 0:
            raise UnreadableFileError(os.fspath(path), "the file is empty")
        return Path(path).open("rb")
    except OSError as error:
        raise UnreadableFileError(os.fspath(path), reason_of(error)) from error


def reason_of(error: Exception) -> str:
    """An error's own words, without its number and path."""
    words = getattr(error, "strerror", None) or str(error) or type(error).__name__
    return words[0].lower() + words[1:] if words[1:2].islower() else words


def read_head(path: PathLike) -> bytes:
    with open_source(path) as file:
        try:
            return file.read(_HEAD_SIZE)
        except OSError as error:
            raise UnreadableFileError(os.fspath(path), reason_of(error)) from error


def looks_visual(head: bytes) -> bool:
    return bool(_PICTURE.match(head) or _CONTAINER.match(head) or _RAW.match(head))


def is_picture_format(head: bytes) -> bool:
    return bool(_PICTURE.match(head))


def is_video_container(head: bytes) -> bool:
    return bool(_CONTAINER.match(head)) and not is_picture_format(head)


def is_camera_raw(path: PathLike, head: bytes) -> bool:
    """Most RAW files are TIFFs that only their suffix tells apart."""
    renamed_picture = head.startswith((b"\xff\xd8\xff", b"\x89PNG"))
    return bool(_RAW.match(head)) or (suffix_of(path) in RAW_SUFFIXES and not renamed_picture)


def may_be_animation(head: bytes) -> bool:
    return bool(_ANIMATION.match(head))


def is_playlist(head: bytes) -> bool:
    return is_text(head) and bool(_PLAYLIST.match(head))


def is_text(head: bytes) -> bool:
    return not _CONTROL.search(head)
