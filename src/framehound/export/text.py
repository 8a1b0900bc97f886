"""Names and numbers as they appear in exported files."""

import re
from fractions import Fraction
from xml.etree import ElementTree

# Control characters and line breaks, what XML forbids, and the bytes of a name that is not UTF-8.
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff\ufffe\uffff]")


def one_line(text: str) -> str:
    """`text` with nothing left in it that could end a line or break an encoder."""
    return _UNPRINTABLE.sub("\N{REPLACEMENT CHARACTER}", text)


def rate_text(rate: Fraction) -> str:
    """A frame rate as editors write it: 25, 29.97, 23.976."""
    return f"{round(float(rate), 3):g}"


def length_text(seconds: float) -> str:
    """A duration for people: 4.2 s, 3:07, 1:02:45."""
    if seconds < 59.95:
        return f"{seconds:.1f} s" if seconds >= 0.1 else f"{seconds:.2f} s"
    minutes, rest = divmod(round(seconds), 60)
    return (
        f"{minutes // 60}:{minutes % 60:02}:{rest:02}" if minutes >= 60 else f"{minutes}:{rest:02}"
    )


def xml_text(root: ElementTree.Element, doctype: str = "") -> str:
    """An indented XML document."""
    ElementTree.indent(root)
    body = ElementTree.tostring(root, encoding="unicode")
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{doctype}{body}\n'
