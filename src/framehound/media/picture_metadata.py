"""Titles, keywords, dates and places from a picture's EXIF, IPTC and XMP."""

from collections.abc import Mapping
from typing import Any

from PIL import Image, IptcImagePlugin
from PIL.ExifTags import GPS, IFD, Base

from framehound.media.images import open_image
from framehound.media.metadata_values import (
    camera_of,
    degrees_of,
    first_date,
    passages_of,
    place_of,
    text_of,
)
from framehound.media.raw import open_preview
from framehound.media.signatures import is_camera_raw, open_source, read_head
from framehound.media.xmp import xmp_words
from framehound.records.words import Coordinates, FileWords

_EXIF_FIELDS = {
    Base.ImageDescription: "caption",
    Base.Artist: "creator",
    Base.Copyright: "copyright",
}
_WINDOWS_FIELDS = {
    Base.XPTitle: "title",
    Base.XPSubject: "caption",
    Base.XPComment: "comment",
    Base.XPKeywords: "keyword",
    Base.XPAuthor: "creator",
}
# Data sets of IPTC's application record.
_IPTC_FIELDS = {
    5: "title",
    105: "title",
    120: "caption",
    25: "keyword",
    80: "creator",
    116: "copyright",
    90: "place",
    92: "place",
    95: "place",
    101: "place",
}
_IPTC_RECORD, _IPTC_DATE = 2, 55
_PNG_FIELDS = {
    "Title": "title",
    "Description": "caption",
    "Comment": "comment",
    "Author": "creator",
    "Copyright": "copyright",
}


def picture_words(path: str) -> FileWords:
    """What a picture says about itself. No pixels are decoded."""
    with open_source(path) as file:
        image = open_image(file, path)
        if image is None and is_camera_raw(path, read_head(path)):
            image, _ = open_preview(file, path) or (None, None)
        return FileWords() if image is None else _words_of(image)


def _words_of(image: Image.Image) -> FileWords:
    words = FileWords()
    for read in (_exif_words, _xmp_words, _iptc_words, _png_words):
        try:
            words |= read(image)
        except Exception:  # Pillow raises many kinds on a damaged block; the others still count.
            continue
    return words


def _exif_words(image: Image.Image) -> FileWords:
    exif = Image.Image.getexif(image)  # PNG's own method decodes the whole picture.
    details = exif.get_ifd(IFD.Exif)
    fields = [
        *((field, _exif_text(exif.get(tag))) for tag, field in _EXIF_FIELDS.items()),
        *((field, _windows_text(exif.get(tag))) for tag, field in _WINDOWS_FIELDS.items()),
        ("comment", _user_comment(details.get(Base.UserComment), exif.endian)),
        ("camera", camera_of(exif.get(Base.Make), exif.get(Base.Model))),
        ("lens", details.get(Base.LensModel)),
    ]
    taken = first_date(details.get(Base.DateTimeOriginal), details.get(Base.DateTimeDigitized))
    return FileWords(passages_of(fields), taken, _gps_place(exif.get_ifd(IFD.GPSInfo)))


def _exif_text(value: object) -> object:
    """The bytes that were written: Pillow reads them as Latin-1, but programs write UTF-8."""
    return value.encode("latin-1", "ignore") if isinstance(value, str) else value


def _windows_text(value: object) -> str:
    return bytes(value).decode("utf-16-le", "ignore") if isinstance(value, bytes | tuple) else ""


def _user_comment(value: object, endian: str | None) -> object:
    """The first eight bytes name the character code."""
    if not isinstance(value, bytes):
        return value
    if value.startswith(b"UNICODE"):
        return value[8:].decode("utf-16-le" if endian == "<" else "utf-16-be", "ignore")
    return value[8:] if value.startswith(b"ASCII") else None


def _gps_place(gps: Mapping[int, Any]) -> Coordinates | None:
    try:
        return place_of(
            degrees_of(gps[GPS.GPSLatitude], text_of(gps.get(GPS.GPSLatitudeRef))),
            degrees_of(gps[GPS.GPSLongitude], text_of(gps.get(GPS.GPSLongitudeRef))),
        )
    except (KeyError, TypeError, ValueError, ZeroDivisionError):
        return None


def _xmp_words(image: Image.Image) -> FileWords:
    return xmp_words(packet) if (packet := image.info.get("xmp")) else FileWords()


def _iptc_words(image: Image.Image) -> FileWords:
    record = IptcImagePlugin.getiptcinfo(image) or {}  # type: ignore[arg-type]
    fields = []
    for number, field in _IPTC_FIELDS.items():
        values = record.get((_IPTC_RECORD, number))
        fields += [(field, value) for value in (values if isinstance(values, list) else [values])]
    return FileWords(passages_of(fields), first_date(record.get((_IPTC_RECORD, _IPTC_DATE))))


def _png_words(image: Image.Image) -> FileWords:
    return FileWords(
        passages_of((field, image.info.get(key)) for key, field in _PNG_FIELDS.items())
    )
