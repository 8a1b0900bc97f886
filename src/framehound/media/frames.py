"""Present a decoded video frame as a player shows it, whatever its pixel format and tags."""

import re
from typing import Any

import av
import numpy as np
from av.video.reformatter import VideoReformatter
from numpy.typing import NDArray

from framehound.media.traits import is_bottom_field_first
from framehound.pixels.color import BT601, BT709, BT2020, LumaWeights, rgb_to_ycbcr
from framehound.pixels.planes import UPRIGHT, Layout, Orientation, PlanarFrame
from framehound.pixels.tone import Gamut, Transfer

# Keyed by the code points of ITU-T H.273.
_WEIGHTS: dict[int, LumaWeights] = {
    1: BT709,
    4: (0.30, 0.11),
    5: BT601,
    6: BT601,
    7: (0.212, 0.087),
    9: BT2020,
    10: BT2020,
}
_TRANSFERS: dict[int, Transfer] = {16: "pq", 18: "hlg"}
_GAMUTS: dict[int, Gamut] = {9: "bt2020", 11: "p3", 12: "p3"}
_UNSPECIFIED = 2

_FULL_RANGE = 2
_READ_IN_PLACE = re.compile(r"yuvj?4\d\dp(\d+le)?")


class VideoFrame(PlanarFrame):
    """A `Frame` of a video. `decoded` is PyAV's own frame, as stored: not turned or converted."""

    def __init__(self, decoded: av.VideoFrame, planes: list[NDArray[Any]], layout: Layout) -> None:
        super().__init__(planes, layout)
        self.decoded = decoded


class Presenter:
    """Wraps the frames of one stream. It reads their tags again only when their form changes."""

    def __init__(self, stream: av.VideoStream | None = None) -> None:
        self._stream = stream
        self._container_aspect = None if stream is None else _container_aspect(stream)
        self._first_field = 0 if stream is None else int(is_bottom_field_first(stream))
        self._reformatter = VideoReformatter()
        self._form: tuple[object, ...] = ()
        self._layout = Layout(0, 0)
        self._in_place = False

    def present(self, frame: av.VideoFrame) -> VideoFrame:
        name = frame.format.name
        form = frame.width, frame.height, name, frame.colorspace, frame.color_range, frame.color_trc
        if form != self._form:
            self._form = form
            self._in_place = bool(_READ_IN_PLACE.fullmatch(name))
            self._layout = self._layout_of(frame)
        planes = _views(frame, self._layout.bits) if self._in_place else self._converted(frame)
        if frame.interlaced_frame and frame.height >= 8:
            # It holds two moments, and a player shows the earlier one at the frame's time.
            planes = [plane[self._first_field :: 2].repeat(2, axis=0) for plane in planes]
        return VideoFrame(frame, planes, self._layout)

    def _layout_of(self, frame: av.VideoFrame) -> Layout:
        form = frame.format
        transfer = _TRANSFERS.get(frame.color_trc, "sdr")
        untagged_hdr = transfer != "sdr" and frame.color_primaries == _UNSPECIFIED
        coding: dict[str, Any] = {}
        if self._in_place:
            coding = {
                "chroma_step": (64 // form.chroma_width(64), 64 // form.chroma_height(64)),
                "bits": form.components[0].bits,
                "full_range": frame.color_range == _FULL_RANGE or form.name.startswith("yuvj"),
                "weights": _weights_of(frame),
            }
        return Layout(
            frame.width,
            frame.height,
            self._pixel_aspect(),
            _orientation_of(frame),
            transfer=transfer,
            gamut="bt2020" if untagged_hdr else _GAMUTS.get(frame.color_primaries, "srgb"),
            **coding,
        )

    def _pixel_aspect(self) -> float:
        coded = None if self._stream is None else self._stream.codec_context.sample_aspect_ratio
        aspect = self._container_aspect or float(coded or 1)
        return aspect if 1 / 8 <= aspect <= 8 else 1.0

    def _converted(self, frame: av.VideoFrame) -> list[NDArray[Any]]:
        """Planes for packed, RGB, gray and palette formats. What is transparent turns black."""
        matrix = {BT709: "ITU709", BT2020: "BT2020"}.get(_weights_of(frame), "ITU601")
        has_alpha = frame.format.has_palette or any(c.is_alpha for c in frame.format.components)
        pixels = self._reformatter.reformat(
            frame,
            format="rgba" if has_alpha else "rgb24",
            src_colorspace=None if frame.format.is_rgb else matrix,
            threads=1,
        ).to_ndarray()
        if has_alpha:
            pixels = pixels[..., :3].astype(np.uint16) * pixels[..., 3:] // 255
        return list(rgb_to_ycbcr(pixels.astype(np.uint8, copy=False)))


def _views(frame: av.VideoFrame, bits: int) -> list[NDArray[Any]]:
    sample = np.uint8 if bits == 8 else np.uint16
    views = []
    for plane in frame.planes:
        view = np.frombuffer(plane, sample).reshape(plane.height, -1)  # type: ignore[call-overload]
        views.append(view if plane.line_size > 0 else view[::-1].copy())
    return views


def _container_aspect(stream: av.VideoStream) -> float | None:
    """The pixel aspect, if the container overrules the codec's, which may change midway."""
    aspect = stream.sample_aspect_ratio
    return float(aspect) if aspect and aspect != stream.codec_context.sample_aspect_ratio else None


def _weights_of(frame: av.VideoFrame) -> LumaWeights:
    """Without a tag, players take HD for BT.709 and anything smaller for BT.601."""
    if frame.colorspace in _WEIGHTS:
        return _WEIGHTS[frame.colorspace]
    if frame.color_trc in _TRANSFERS:
        return BT2020
    return BT709 if frame.width >= 1280 or frame.height > 576 else BT601


def _orientation_of(frame: av.VideoFrame) -> Orientation:
    """The display matrix sends a stored (x, y) to (a x + c y, b x + d y)."""
    matrix = frame.side_data.get("DISPLAYMATRIX")
    if matrix is None:
        return UPRIGHT
    a, b, _, c, d = np.frombuffer(bytes(matrix), np.int32)[:5].tolist()
    if abs(b) > abs(a):
        return Orientation(transpose=True, flip_x=c < 0, flip_y=b < 0)
    return Orientation(flip_x=a < 0, flip_y=d < 0)
