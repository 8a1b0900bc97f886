"""The analysis of a photo: a shot of one frame. Each page of a TIFF is one."""

import numpy as np

from framehound.analysis.blocks import THUMBNAIL_SIDE
from framehound.analysis.segments import describe
from framehound.analysis.watchdog import still_working
from framehound.descriptors.histogram import GRID_SHAPE, frame_counts, shares
from framehound.descriptors.keypoints import anchor_keypoints
from framehound.descriptors.miniatures import MINIATURE_SHAPE, encode_miniatures, miniaturize
from framehound.media.pictures import encode_thumbnail, read_pages
from framehound.pixels.frame import Frame, RgbFrame
from framehound.records.analysis import Analysis, Anchor, DescribedSegment, MiniatureRun
from framehound.records.arrays import Pixels

# Pictures are decoded at no less than this size, for indexing and as queries alike.
DECODED_SIDE = 2 * THUMBNAIL_SIDE
# A photo has no neighboring frames to be found by, so it gets more than a video's anchor.
_KEYPOINTS_PER_PAGE = 96
_GROUP_HISTOGRAMS = ("average", "median", "trimmed", "intersection", "key")


def analyze_picture(path: str) -> Analysis:
    sizes, segments, anchors, miniatures = [], [], [], []
    for page, picture in enumerate(read_pages(path, DECODED_SIDE)):
        frame = RgbFrame(picture.rgb)
        sizes.append((picture.width, picture.height))
        segments.append(describe_page(frame, page))
        anchors.append(Anchor(page, anchor_keypoints(frame, _KEYPOINTS_PER_PAGE)))
        miniatures.append(_miniature(frame))
        still_working()
    runs = [MiniatureRun(0, encode_miniatures(np.stack(miniatures)))]
    return Analysis("picture", *sizes[0], len(segments), segments, anchors, runs)


def describe_page(frame: Frame, page: int = 0) -> DescribedSegment:
    small = frame.rgb(THUMBNAIL_SIDE)
    histograms = dict.fromkeys(_GROUP_HISTOGRAMS, shares(frame_counts(frame)))
    return DescribedSegment(
        kind="picture",
        start_frame=page,
        end_frame=page + 1,
        start=None,
        end=None,
        key_frame=page,
        key_frames=(page,),
        scene=1,
        setup=None,
        thumbnail=encode_thumbnail(small),
        descriptions=describe(histograms, small),
    )


def _miniature(frame: Frame) -> Pixels:
    grid, miniature = np.empty(GRID_SHAPE, np.uint8), np.empty(MINIATURE_SHAPE, np.uint8)
    frame.grid(grid)
    miniaturize(grid[0], miniature)
    return miniature
