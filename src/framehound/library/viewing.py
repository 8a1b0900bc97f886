"""Looking at indexed files, which are named by their `content` id and never by a path."""

from framehound.library.core import Core
from framehound.records.analysis import ContentKind
from framehound.records.errors import FramehoundError, UsageError
from framehound.records.files import Content, Place
from framehound.records.queries import Example, RegionLike
from framehound.records.viewing import Cover, Details, Moment, Playback, UnknownIdError
from framehound.store import viewing
from framehound.store.contents import content_by_key, timeline_of
from framehound.store.files import places, readable_path


class Viewing(Core):
    def covers(
        self,
        kind: ContentKind | None = None,
        *,
        only_offline: bool = False,
        top: int = 100,
        offset: int = 0,
    ) -> list[Cover]:
        """One page of the indexed files, in order of path."""
        return viewing.covers(self._store, kind, only_offline, top, offset)

    def details(self, content: str) -> Details:
        """All that a player needs to know of a video or a picture."""
        known = self._content(content)
        place, *copies = self._places(known)
        path, is_video = readable_path(self._store, known.id), known.kind == "video"
        return Details(
            path=place.path,
            content=known.key,
            kind=known.kind,
            size=known.size,
            width=known.width,
            height=known.height,
            frames=known.frames,
            duration=known.duration,
            offline=place.offline,
            readable=path is not None,
            copies=[copy.path for copy in copies],
            notes=viewing.notes_of(self._store, known.id),
            segments=viewing.panels_of(self._store, known.id) if is_video else [],
            playback=self._playback(known, path) if is_video else None,
        )

    def path_of(self, content: str) -> str:
        """Where a content lies, within reach if it is anywhere."""
        return self._places(self._content(content))[0].path

    def holds(self, path: str) -> bool:
        """Whether any known file lies at or below an absolute path. No drive is asked."""
        return viewing.has_files_under(self._store, path)

    def moment(self, content: str, at: int | str) -> Moment:
        """A video's frame, given by its number, or as text: seconds, a clock time or a timecode."""
        from framehound.media.timing import parse_moment, time_of, timecode_of

        known = self._video(content)
        timeline = timeline_of(self._store, known.id)
        frame = parse_moment(timeline, at) if isinstance(at, str) else self._frame(known, at)
        return Moment(frame, time_of(timeline, frame), timecode_of(timeline, frame))

    def example(
        self, content: str, frame: int | None = None, region: RegionLike | None = None
    ) -> Example:
        """A frame or a page to search like. A key frame stands for its whole shot."""
        known = self._content(content)
        if frame is None and known.kind == "video":
            return Example(self.path_of(content), region=region)
        frame = self._frame(known, frame or 0)
        if segment := viewing.segment_keyed_at(self._store, known.id, frame):
            return Example(segment=segment, region=region)
        return Example(self.path_of(content), self.moment(content, frame).time, region)

    def keywords(self, top: int = 500) -> list[str]:
        """The keywords that are in use as tags, the most used first."""
        return viewing.keywords(self._store, top)

    def _content(self, content: str) -> Content:
        known = content_by_key(self._store, content)
        if known is None:
            raise UnknownIdError(f"the library holds no file with the id {content}")
        return known

    def _video(self, content: str) -> Content:
        known = self._content(content)
        if known.kind != "video":
            raise UsageError("a picture has no times")
        return known

    def _places(self, known: Content) -> list[Place]:
        found = places(self._store, known.id)
        if not found:
            raise UnknownIdError(f"the file with the id {known.key} has been deleted")
        return found

    def _readable_path(self, known: Content) -> str:
        path, offline = self._places(known)[0]
        if readable := readable_path(self._store, known.id):
            return readable
        if offline:
            raise FramehoundError(f"{path} is offline: connect {offline}")
        raise FramehoundError(f"{path} has changed; index it again")

    def _playback(self, known: Content, path: str | None) -> Playback:
        from framehound.media.previews import browser_media_type, preview_media_type
        from framehound.media.timing import time_of, times

        timeline = timeline_of(self._store, known.id)
        return Playback(
            rate=float(timeline.rate),
            times=[*times(timeline).round(6).tolist(), time_of(timeline, len(timeline))],
            media_type=path and browser_media_type(path, timeline),
            preview_type=preview_media_type(path),
        )

    @staticmethod
    def _frame(known: Content, frame: int) -> int:
        if not 0 <= frame < known.frames:
            unit = "frame" if known.kind == "video" else "page"
            raise UsageError(f"there is no {unit} {frame}: the last is {known.frames - 1}")
        return frame
