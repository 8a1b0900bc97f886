"""MPEG-7 descriptions: GoFGoPColor for ranges of video, and ScalableColor for pictures."""

from collections import defaultdict
from fractions import Fraction
from itertools import pairwise
from pathlib import Path
from xml.etree.ElementTree import Element, SubElement

import numpy as np

from framehound.descriptors.scalable_color import check_size, gof_gop_color, hsv_histogram
from framehound.export.cuts import Cut
from framehound.export.footage import Footage, Tally, map_cuts
from framehound.export.job import Job
from framehound.export.sources import Source
from framehound.export.text import xml_text
from framehound.records.arrays import Integers
from framehound.records.exports import ExportOptions
from framehound.records.timeline import Timeline

_NAMESPACES = {
    "xmlns": "urn:mpeg:mpeg7:schema:2004",
    "xmlns:xsi": "http://www.w3.org/2001/XMLSchema-instance",
}
_FRAME_SIZE = 320  # Pixels along a frame's longer side. Pictures count in full.

_Described = list[tuple[Cut, Integers]]


def write_mpeg7(job: Job) -> list[Path]:
    options = job.options
    check_size(options.coefficients, options.discard)
    cuts = job.decodable_cuts()

    def describe(cut: Cut, footage: Footage) -> Integers:
        longest = options.size or (None if cut.source.timeline is None else _FRAME_SIZE)
        return gof_gop_color(
            np.stack([hsv_histogram(footage.rgb(number, longest)) for number in cut.frames]),
            aggregation=options.aggregation,
            coefficients=options.coefficients,
            discard=options.discard,
        )

    tally = Tally("Measuring colors", sum(len(cut.frames) for cut in cuts), job.on_progress)
    by_source: dict[Source, _Described] = defaultdict(list)
    for cut, coefficients in zip(cuts, map_cuts(describe, cuts, tally), strict=True):
        by_source[cut.source].append((cut, coefficients))
    return job.write_text(xml_text(_document(by_source, options)))


def _document(by_source: dict[Source, _Described], options: ExportOptions) -> Element:
    root = Element("Mpeg7", _NAMESPACES)
    description = _typed(root, "Description", "ContentEntityType")
    for source, described in by_source.items():
        if source.timeline is not None:
            _add_video(description, source, source.timeline, described, options)
            continue
        for cut, coefficients in described:
            image = _add_content(description, "Image", source)
            _annotate(image, cut.label)
            _fill(_typed(image, "VisualDescriptor", "ScalableColorType"), coefficients, options)
    return root


def _add_video(
    parent: Element,
    source: Source,
    timeline: Timeline,
    described: _Described,
    options: ExportOptions,
) -> None:
    video = _add_content(parent, "Video", source)
    _add_time(video, timeline, range(len(timeline)))
    ranges = sorted((cut.frames.start, cut.frames.stop) for cut, _ in described)
    joints = [b[0] - a[1] for a, b in pairwise([(0, 0), *ranges, (len(timeline), 0)])]
    gap, overlap = (str(flag).lower() for flag in (max(joints) > 0, min(joints) < 0))
    decomposition = SubElement(video, "TemporalDecomposition", gap=gap, overlap=overlap)
    for cut, coefficients in described:
        segment = SubElement(decomposition, "VideoSegment")
        _annotate(segment, cut.label)
        _add_time(segment, timeline, cut.frames)
        group = _typed(segment, "VisualDescriptor", "GoFGoPColorType")
        group.set("aggregation", options.aggregation.title())
        _fill(SubElement(group, "ScalableColor"), coefficients, options)


def _add_content(parent: Element, tag: str, source: Source) -> Element:
    content = SubElement(_typed(parent, "MultimediaContent", f"{tag}Type"), tag)
    SubElement(SubElement(content, "MediaLocator"), "MediaUri").text = source.url
    return content


def _annotate(parent: Element, label: str) -> None:
    SubElement(SubElement(parent, "TextAnnotation"), "FreeTextAnnotation").text = label


def _fill(descriptor: Element, coefficients: Integers, options: ExportOptions) -> None:
    descriptor.set("numOfCoeff", str(options.coefficients))
    descriptor.set("numOfBitplanesDiscarded", str(options.discard))
    SubElement(descriptor, "Coeff").text = " ".join(map(str, coefficients.tolist()))


def _add_time(parent: Element, timeline: Timeline, frames: range) -> None:
    """Exact times: whole seconds, then a count of the fractions that the time base has."""
    base = timeline.time_base
    start, end = (int(timeline.ticks[frame]) * base for frame in (frames.start, frames.stop))
    time = SubElement(parent, "MediaTime")
    point = "T{:02}:{:02}:{:02}:{}F{}".format(*_clock(start, base.denominator))
    SubElement(time, "MediaTimePoint").text = point
    hours, minutes, seconds, count, unit = _clock(end - start, base.denominator)
    coarse = (f"{hours}H" if hours else "") + (f"{minutes}M" if minutes else "")
    SubElement(time, "MediaDuration").text = f"PT{coarse}{seconds}S{count}N{unit}F"


def _clock(time: Fraction, unit: int) -> tuple[int, int, int, int, int]:
    seconds, count = divmod(int(time * unit), unit)
    return seconds // 3600, seconds // 60 % 60, seconds % 60, count, unit


def _typed(parent: Element, tag: str, schema_type: str) -> Element:
    return SubElement(parent, tag, {"xsi:type": schema_type})
