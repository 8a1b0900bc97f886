"""Pictures and video of indexed files, in forms that a browser shows."""

from functools import cached_property
from typing import TYPE_CHECKING

from framehound.library.viewing import Viewing
from framehound.records.errors import UsageError
from framehound.records.files import Content
from framehound.store.contents import timeline_of

if TYPE_CHECKING:
    from framehound.media.last_decoder import LastDecoder

MOST_PREVIEW_FRAMES = 600


class Previewing(Viewing):
    def thumbnail_at(self, content: str, frame: int = 0) -> bytes:
        """The stored WebP of the segment that holds a frame, or of a page. It works offline."""
        from framehound.store.footage import thumbnail_around

        known = self._content(content)
        self._places(known)  # A deleted file shows nothing.
        return thumbnail_around(self._store, known.id, self._frame(known, frame))

    def still(self, content: str, frame: int = 0, longest: int = 1920) -> bytes:
        """Exactly that frame or page as a JPEG: upright, in sRGB, at most `longest` pixels."""
        from framehound.media.previews import jpeg, page_jpeg

        known = self._content(content)
        path, frame = self._readable_path(known), self._frame(known, frame)
        if known.kind == "picture":
            return page_jpeg(path, frame, longest)
        with self._decoder.borrow(content, path, timeline_of(self._store, known.id)) as source:
            return jpeg(source.frame(frame).rgb(longest))

    def strip(self, content: str, start_frame: int, end_frame: int) -> bytes:
        """A JPEG of twelve small frames from that range, side by side."""
        from framehound.media.previews import strip_jpeg
        from framehound.media.seeking import FrameSource

        known = self._video(content)
        frames = self._frames(known, start_frame, end_frame)
        with FrameSource(self._readable_path(known), timeline_of(self._store, known.id)) as source:
            return strip_jpeg(source, frames)

    def preview(self, content: str, start_frame: int, end_frame: int) -> bytes:
        """A short range of a video, with its sound, as a fragmented H.264 MP4."""
        from framehound.media.previews import preview_mp4

        known = self._video(content)
        frames = self._frames(known, start_frame, end_frame)
        if len(frames) > MOST_PREVIEW_FRAMES:
            raise UsageError(f"a preview holds at most {MOST_PREVIEW_FRAMES} frames")
        path, timeline = self._readable_path(known), timeline_of(self._store, known.id)
        with self._decoder.borrow(content, path, timeline) as source:
            return preview_mp4(path, source, timeline, frames)

    def playable_file(self, content: str) -> tuple[str, str]:
        """The path and the media type of a video that a browser can play as it is."""
        from framehound.media.previews import browser_media_type

        known = self._video(content)
        path = self._readable_path(known)
        if media_type := browser_media_type(path, timeline_of(self._store, known.id)):
            return path, media_type
        raise UsageError(f"browsers cannot play {path}; ask for a preview")

    def close(self) -> None:
        if "_decoder" in vars(self):
            self._decoder.close()
        super().close()

    @cached_property
    def _decoder(self) -> "LastDecoder":
        from framehound.media.last_decoder import LastDecoder

        return LastDecoder()

    def _frames(self, known: Content, start: int, end: int) -> range:
        if end <= start:
            raise UsageError(f"the end, frame {end}, is not after the start, frame {start}")
        return range(self._frame(known, start), min(end, known.frames))
