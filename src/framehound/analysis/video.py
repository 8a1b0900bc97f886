"""The analysis of a video, in one decode, as stretches that can run side by side."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from framehound.analysis.blocks import OVERLAP, Block, measure_blocks
from framehound.analysis.pieces import cut_piece
from framehound.analysis.segments import Chain, Summary
from framehound.descriptors.miniatures import encode_miniatures
from framehound.media.timing import time_of
from framehound.media.video import WHOLE, SeamError, Stretch, StretchLog, StretchReader, join_logs
from framehound.records.analysis import Analysis, Anchor, DescribedSegment, MiniatureRun
from framehound.records.timeline import Timeline
from framehound.structure.scenes import group_scenes
from framehound.structure.transitions import CONTEXT, find_spans

_RUN_FRAMES = 512


@dataclass(frozen=True)
class StretchAnalysis:
    """What one stretch holds, with frames counted from its first."""

    log: StretchLog
    chain: Chain
    anchors: list[Anchor]
    miniatures: list[MiniatureRun]


def analyze_video(path: str, threads: int = 1) -> Analysis:
    """Analyze a video as one stretch."""
    return join_stretches(path, [analyze_stretch(path, WHOLE, True, threads)])


def analyze_stretch(path: str, stretch: Stretch, is_first: bool, threads: int) -> StretchAnalysis:
    """Analyze one stretch.

    Transitions are judged with frames on both sides, and a decoder can only start at the
    stretch's first frame. So each stretch leaves its first frames to the one before it.
    """
    reader = StretchReader(path, stretch, overlap=OVERLAP, threads=threads)
    chain, anchors, miniatures = Chain(), [], []
    owned_start = 0 if is_first else CONTEXT
    for block in measure_blocks(reader, owned_start, lambda: reader.log.count + CONTEXT):
        spans, flashes = find_spans(block.grids, block.counts, reader.rate)
        for span in spans:
            if piece := cut_piece(block, span, flashes):
                chain.append(piece)
        chain.release_block()
        anchors += _anchors(block)
        miniatures += _miniature_runs(block)
    return StretchAnalysis(reader.log, chain, anchors, miniatures)


def join_stretches(path: str, parts: Sequence[StretchAnalysis]) -> Analysis:
    """The whole video's analysis from those of its stretches, in order."""
    logs = [part.log for part in parts]
    try:
        timeline = join_logs(logs)
    except SeamError:
        return analyze_video(path)
    chain, anchors, miniatures, offset = Chain(), [], [], 0
    for part in parts:
        for link in part.chain.links:
            chain.append(link.shifted(offset))
        anchors += [Anchor(frame + offset, keypoints) for frame, keypoints in part.anchors]
        miniatures += [MiniatureRun(frame + offset, run) for frame, run in part.miniatures]
        offset += part.log.count
    return Analysis(
        kind="video",
        width=logs[0].width,
        height=logs[0].height,
        frames=len(timeline),
        segments=_in_scenes(chain.summaries(), timeline),
        anchors=anchors,
        miniatures=miniatures,
        duration=time_of(timeline, len(timeline)),
        timeline=timeline.to_bytes(),
        damage=next((log.damage for log in logs if log.damage), None),
    )


def _anchors(block: Block) -> list[Anchor]:
    return [
        Anchor(frame, snapshot.keypoints)
        for frame, snapshot in block.snapshots.items()
        if frame in block.owned and snapshot.keypoints
    ]


def _miniature_runs(block: Block) -> list[MiniatureRun]:
    owned = block.miniatures[block.owned.start - block.first : block.owned.stop - block.first]
    return [
        MiniatureRun(block.owned[row], encode_miniatures(owned[row : row + _RUN_FRAMES]))
        for row in range(0, len(owned), _RUN_FRAMES)
    ]


def _in_scenes(summaries: list[Summary], timeline: Timeline) -> list[DescribedSegment]:
    scenes, setups = group_scenes(
        [summary.span for summary in summaries],
        np.stack([summary.average for summary in summaries]),
        np.stack([summary.key_grid for summary in summaries]),
        float(timeline.rate),
    )
    return [
        DescribedSegment(
            *summary.span,
            start=time_of(timeline, summary.span.start_frame),
            end=time_of(timeline, summary.span.end_frame),
            key_frame=summary.key_frame,
            key_frames=summary.key_frames,
            scene=scene,
            setup=setup,
            thumbnail=summary.thumbnail,
            descriptions=summary.descriptions,
        )
        for summary, scene, setup in zip(summaries, scenes, setups, strict=True)
    ]
