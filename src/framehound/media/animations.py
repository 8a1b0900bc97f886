"""Read a GIF, APNG, WebP or AVIF animation as a video. FFmpeg cannot decode all of them."""

from collections.abc import Iterator
from contextlib import ExitStack
from fractions import Fraction
from itertools import count

import av
from PIL import Image

from framehound.media.frames import Presenter, VideoFrame
from framehound.media.images import decoding, flatten, in_plain_mode, open_image, to_srgb
from framehound.media.limits import MAX_FRAME_PIXELS, check_size
from framehound.media.signatures import open_source
from framehound.media.tracks import Clock
from framehound.records.errors import UnreadableFileError
from framehound.records.timeline import Landmark

# Browsers show a frame for 100 ms if the file asks for 10 ms or less.
_SHORTEST_MS, _DEFAULT_MS = 10, 100


class AnimationTrack:
    """A `Track` that Pillow decodes. It has no key frames."""

    def __init__(self, path: str) -> None:
        self._path = path
        self._resources = ExitStack()
        self._presenter = Presenter()
        self.clock = Clock(Fraction(1, 10**6))
        self.damage: str | None = None

    def decode(self, start: Landmark | None) -> Iterator[tuple[av.VideoFrame, Landmark | None]]:
        image = self._open()
        timestamp = 0
        # An APNG may start with a picture for viewers that cannot play it.
        for number in count(1 if image.info.get("default_image") else 0):
            frame = self._read(image, number)
            if frame is None:
                return
            frame.pts = timestamp
            timestamp += frame.duration
            yield frame, None

    def _open(self) -> Image.Image:
        self.close()
        image = open_image(self._resources.enter_context(open_source(self._path)), self._path)
        if image is None:
            raise UnreadableFileError(self._path, "the picture is damaged")
        check_size(self._path, *image.size, MAX_FRAME_PIXELS)
        return image

    def _read(self, image: Image.Image, number: int) -> av.VideoFrame | None:
        try:
            with decoding(self._path):
                try:
                    image.seek(number)
                except EOFError:
                    return None
                check_size(self._path, *image.size, MAX_FRAME_PIXELS)
                image.load()
                plain = in_plain_mode(image)
        except UnreadableFileError:
            self.damage = "the rest of the file is damaged"
            return None
        rgb = to_srgb(plain, image.info.get("icc_profile"))
        if plain.has_transparency_data:
            rgb = flatten(rgb, plain.getchannel("A"), "white")
        frame = av.VideoFrame.from_image(rgb)
        milliseconds = image.info.get("duration") or 0
        frame.duration = round(
            1000 * (milliseconds if milliseconds > _SHORTEST_MS else _DEFAULT_MS)
        )
        return frame

    def present(self, frame: av.VideoFrame) -> VideoFrame:
        return self._presenter.present(frame)

    def skip_before(self, timestamp: int | None) -> None:
        """Each frame is painted over the one before, so none can be skipped."""

    def check_ending(self) -> None:
        """`decode` has already noted a missing end."""

    def close(self) -> None:
        self._resources.close()
