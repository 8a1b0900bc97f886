"""A cut list as a Final Cut Pro project: FCPXML 1.8, the last version that OpenTimelineIO reads."""

from fractions import Fraction
from xml.etree.ElementTree import Element, SubElement

from framehound.export.cuts import Cut, CutList, Gap
from framehound.export.sources import Numbering, Source
from framehound.export.text import xml_text


def fcpxml_text(cuts: CutList) -> str:
    root = Element("fcpxml", version="1.8")
    resources = _Resources(SubElement(root, "resources"))
    numbering = cuts.numbering
    event = SubElement(SubElement(root, "library"), "event", name=cuts.title)
    sequence = SubElement(
        SubElement(event, "project", name=cuts.title),
        "sequence",
        format=resources.format_id(cuts.width, cuts.height, numbering.rate),
        duration=_time(cuts.length / numbering.rate),
        tcStart=_time(numbering.origin / numbering.rate),
        tcFormat=_tc_format(numbering),
    )
    spine = SubElement(sequence, "spine")
    for item in cuts.timed_items:
        element = _story_element(item, cuts, resources)
        element.set("offset", _time(item.record.start / numbering.rate))
        element.set("duration", _time(len(item.record) / numbering.rate))
        spine.append(element)
    return xml_text(root, "<!DOCTYPE fcpxml>\n")


class _Resources:
    """Declares each format and each source once, when it is first needed."""

    def __init__(self, element: Element) -> None:
        self._element = element
        self._formats: dict[tuple[int, int, Fraction], str] = {}
        self._assets: dict[Source, Element] = {}

    def format_id(self, width: int, height: int, rate: Fraction) -> str:
        if (width, height, rate) not in self._formats:
            period = f"{rate.denominator}/{rate.numerator}s"
            added = self._add("format", frameDuration=period, width=str(width), height=str(height))
            self._formats[width, height, rate] = added.attrib["id"]
        return self._formats[width, height, rate]

    def asset(self, source: Source) -> Element:
        if source not in self._assets:
            self._assets[source] = self._add(
                "asset", name=source.name, src=source.url, hasVideo="1", **self._media_of(source)
            )
        return self._assets[source]

    def _media_of(self, source: Source) -> dict[str, str]:
        if source.numbering is None:
            return {"start": "0s", "duration": "0s"}
        rate = source.numbering.rate
        media = {
            "format": self.format_id(source.width, source.height, rate),
            "start": _time(source.extent.start / rate),
            "duration": _time(len(source.extent) / rate),
        }
        if sound := source.traits.sound:
            media |= {"hasAudio": "1", "audioSources": "1"}
            media |= {"audioChannels": str(sound.channels), "audioRate": str(sound.sample_rate)}
        return media

    def _add(self, tag: str, **attributes: str) -> Element:
        return SubElement(self._element, tag, {"id": f"r{len(self._element) + 1}", **attributes})


def _story_element(item: Cut | Gap, cuts: CutList, resources: _Resources) -> Element:
    if isinstance(item, Gap):
        return Element("gap", name="No source found")
    asset = resources.asset(item.source)
    if item.source.numbering is not None:
        return _asset_clip(item, item.source.numbering, asset, cuts)
    clip = Element("clip", name=item.source.name)
    SubElement(clip, "note").text = item.label
    length = _time(len(item.record) / cuts.numbering.rate)
    SubElement(clip, "video", ref=asset.attrib["id"], duration=length)
    return clip


def _asset_clip(cut: Cut, own: Numbering, asset: Element, cuts: CutList) -> Element:
    """The children come in the order that Apple's DTD prescribes."""
    start = cut.played.start / own.rate
    clip = Element(
        "asset-clip",
        name=cut.source.name,
        ref=asset.attrib["id"],
        format=asset.attrib["format"],
        tcFormat=_tc_format(own),
        start=_time(start),
    )
    SubElement(clip, "note").text = cut.label
    if own.rate != cuts.numbering.rate:
        # Otherwise Final Cut plays a source of a similar rate frame for frame, and so off speed.
        SubElement(clip, "conform-rate", scaleEnabled="0")
    if cut.speed != 1:
        times = [start, start + len(cut.record) / cuts.numbering.rate]
        values = sorted([start, cut.played.stop / own.rate], reverse=cut.speed < 0)
        time_map = SubElement(clip, "timeMap")
        for time, value in zip(times, values, strict=True):
            SubElement(time_map, "timept", time=_time(time), value=_time(value), interp="linear")
    if cut.mirrored:
        SubElement(clip, "adjust-transform", scale="-1 1")
    if scene := cuts.scene_openers.get(cut.record.start):
        SubElement(clip, "marker", start=_time(start), duration=_time(1 / own.rate), value=scene)
    return clip


def _time(seconds: Fraction) -> str:
    return f"{seconds}s"


def _tc_format(numbering: Numbering) -> str:
    return "DF" if numbering.drop_frame else "NDF"
