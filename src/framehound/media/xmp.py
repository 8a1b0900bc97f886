"""Titles, keywords, dates and places from an XMP packet."""

import re
from collections import defaultdict
from xml.etree import ElementTree

from framehound.media.metadata_values import (
    camera_of,
    degrees_of,
    first_date,
    passages_of,
    place_of,
)
from framehound.records.words import Coordinates, FileWords

_RDF = "{http://www.w3.org/1999/02/22-rdf-syntax-ns#}"
_CORE = "{http://purl.org/dc/elements/1.1/}"
_PHOTOSHOP = "{http://ns.adobe.com/photoshop/1.0/}"
_IPTC = "{http://iptc.org/std/Iptc4xmpCore/1.0/xmlns/}"
_IPTC_EXTENSION = "{http://iptc.org/std/Iptc4xmpExt/2008-02-29/}"
_EXIF = "{http://ns.adobe.com/exif/1.0/}"
_TIFF = "{http://ns.adobe.com/tiff/1.0/}"
_BASIC = "{http://ns.adobe.com/xap/1.0/}"

_FIELDS = {
    _CORE + "title": "title",
    _PHOTOSHOP + "Headline": "title",
    _CORE + "description": "caption",
    _CORE + "subject": "keyword",
    _IPTC_EXTENSION + "PersonInImage": "keyword",
    _CORE + "creator": "creator",
    _CORE + "rights": "copyright",
    _IPTC + "Location": "place",
    _PHOTOSHOP + "City": "place",
    _PHOTOSHOP + "State": "place",
    _PHOTOSHOP + "Country": "place",
}
_DATES = (_EXIF + "DateTimeOriginal", _PHOTOSHOP + "DateCreated", _BASIC + "CreateDate")
_COORDINATE = re.compile(r"(\d+(?:\.\d+)?(?:,\d+(?:\.\d+)?){0,2})([NSEW])")


def xmp_words(packet: bytes | str) -> FileWords:
    """What the packet says. Raises `ValueError` if it is not well-formed."""
    try:
        values = _properties(packet.strip(b"\0 \r\n") if isinstance(packet, bytes) else packet)
    except (ElementTree.ParseError, LookupError) as error:
        raise ValueError(str(error)) from error
    fields = [(field, value) for name, field in _FIELDS.items() for value in values[name]]
    camera = camera_of("".join(values[_TIFF + "Make"][:1]), "".join(values[_TIFF + "Model"][:1]))
    return FileWords(
        passages_of([*fields, ("camera", camera)]),
        first_date(*(value for name in _DATES for value in values[name])),
        _place(values[_EXIF + "GPSLatitude"], values[_EXIF + "GPSLongitude"]),
    )


def _properties(packet: bytes | str) -> defaultdict[str, list[str]]:
    """Each property's values, whether written as an attribute, an element or a list."""
    values: defaultdict[str, list[str]] = defaultdict(list)
    for document in ElementTree.fromstring(packet).iter(_RDF + "RDF"):
        for description in document:
            for name, value in description.attrib.items():
                values[name].append(value)
            for element in description:
                values[element.tag] += filter(None, map(str.strip, element.itertext()))
    return values


def _place(latitudes: list[str], longitudes: list[str]) -> Coordinates | None:
    matches = filter(None, map(_COORDINATE.fullmatch, latitudes[:1] + longitudes[:1]))
    degrees = [degrees_of(match[1].split(","), match[2]) for match in matches]
    return place_of(*degrees) if len(degrees) == 2 else None
