"""A cut list as an OpenTimelineIO timeline."""

from fractions import Fraction
from typing import Any

from opentimelineio import core, schema
from opentimelineio.opentime import RationalTime, TimeRange

from framehound.export.cuts import Cut, CutList, Gap
from framehound.export.text import one_line


def otio_text(cuts: CutList) -> str:
    """One video track, and a sound track beside it if any source has sound."""
    numbering = cuts.numbering
    timeline = schema.Timeline(
        name=cuts.title,
        global_start_time=RationalTime(numbering.origin, float(numbering.rate)),
        metadata={"framehound": {"rate": str(numbering.rate), "drop_frame": numbering.drop_frame}},
    )
    pictures = [_picture(item, cuts) for item in cuts.timed_items]
    timeline.tracks.append(schema.Track("V1", pictures, kind=schema.TrackKind.Video))
    if any(source.traits.sound for source in cuts.sources):
        sounds = [_sound(item, cuts) for item in cuts.timed_items]
        timeline.tracks.append(schema.Track("A1", sounds, kind=schema.TrackKind.Audio))
    return f"{core.serialize_json_to_string(timeline, indent=2)}\n"


def _picture(item: Cut | Gap, cuts: CutList) -> Any:
    if isinstance(item, Gap):
        return schema.Gap(duration=_source_range(item, cuts).duration)
    clip = _clip(item, cuts)
    facts = {
        name: one_line(fact) if isinstance(fact, str) else fact for name, fact in item.facts.items()
    }
    clip.metadata["framehound"] = {"label": item.label, "mirrored": item.mirrored, **facts}
    clip.metadata["cmx_3600"] = {"reel": cuts.reels[item.source]}
    if scene := cuts.scene_openers.get(item.record.start):
        clip.markers.append(schema.Marker(scene, TimeRange(clip.source_range.start_time)))
    return clip


def _sound(item: Cut | Gap, cuts: CutList) -> Any:
    if isinstance(item, Cut) and item.source.traits.sound:
        return _clip(item, cuts)
    return schema.Gap(duration=_source_range(item, cuts).duration)


def _clip(cut: Cut, cuts: CutList) -> Any:
    source = cut.source
    available = _range(source.extent, source.numbering.rate) if source.numbering else None
    reference = schema.ExternalReference(source.url, available)
    clip = schema.Clip(source.name, reference, _source_range(cut, cuts))
    if cut.speed != 1:
        clip.effects.append(schema.LinearTimeWarp(time_scalar=cut.speed))
    return clip


def _source_range(item: Cut | Gap, cuts: CutList) -> Any:
    """In OTIO this is also the length on the track, which a conform must keep at any speed."""
    on_record = _range(range(len(item.record)), cuts.numbering.rate)
    if isinstance(item, Gap) or item.source.numbering is None:
        return on_record
    played = _range(item.played, item.source.numbering.rate)
    return TimeRange(played.start_time, on_record.duration) if cuts.purpose == "conform" else played


def _range(counts: range, rate: Fraction) -> Any:
    return TimeRange(
        RationalTime(counts.start, float(rate)), RationalTime(len(counts), float(rate))
    )
