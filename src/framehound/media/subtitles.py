"""Text subtitles, inside a video or in a file of their own."""

import html
import io
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

from framehound.media.metadata_values import text_of
from framehound.records.words import Passage

if TYPE_CHECKING:
    from av.container import InputContainer

SUBTITLE_FORMATS = {".srt": "srt", ".vtt": "webvtt", ".ass": "ass", ".ssa": "ass"}

_TEXT_CODECS = {"subrip", "srt", "text", "webvtt", "ass", "ssa", "mov_text"}
_ASS_FIELDS_BEFORE_TEXT = 8
_ASS_DRAWING = re.compile(r"\{[^{}]*\\p[1-9][^{}]*\}[^{]*")
_MARKUP = re.compile(r"</?[a-zA-Z\d][^<>]*>|\{\\[^{}]*\}")
_LINE_BREAK = re.compile(r"[\r\n]+|\\[Nn]|<br ?/?>")


def read_subtitle_file(path: Path) -> list[Passage]:
    """The cues of an SRT, WebVTT or ASS file; none if it cannot be read."""
    import av  # Here, because every index run needs the formats above, and few need this.

    # Naming the format keeps a playlist that poses as subtitles from being followed.
    subtitle_format = SUBTITLE_FORMATS[path.suffix.lower()]
    try:
        saved = path.read_bytes()
        file = io.BytesIO(saved if b"\n" in saved else saved.replace(b"\r", b"\n"))
        with av.open(file, "r", format=subtitle_format) as container:
            return read_subtitles(container, zero=0.0)
    except (OSError, av.FFmpegError):
        return []


def read_subtitles(container: "InputContainer", zero: float) -> list[Passage]:
    """The cues of each text track in turn, timed from `zero` seconds on the container's clock."""
    import av

    codecs = {
        stream.index: stream.codec_context.name
        for stream in container.streams.subtitles
        if stream.codec_context and stream.codec_context.name in _TEXT_CODECS
    }
    tracks: dict[int, list[Passage]] = {index: [] for index in codecs}
    if not tracks:
        return []
    with suppress(av.FFmpegError):  # A damaged file keeps the cues before the damage.
        for packet in container.demux([container.streams[index] for index in tracks]):
            if packet.pts is not None and packet.time_base and (stream := packet.stream):
                start = float(packet.pts * packet.time_base) - zero
                end = start + float(max(packet.duration or 0, 0) * packet.time_base)
                text = _plain_text(bytes(packet), codecs[stream.index])
                cue = Passage("subtitle", text, max(start, 0.0), max(end, 0.0))
                tracks[stream.index].append(cue)
    return [cue for cues in tracks.values() for cue in _new_lines(cues)]


def _plain_text(payload: bytes, codec: str) -> str:
    if codec == "mov_text":
        payload = payload[2 : 2 + int.from_bytes(payload[:2])]
    text = payload.decode(errors="replace")
    if codec in ("ass", "ssa"):
        dialogue = text.split(",", _ASS_FIELDS_BEFORE_TEXT)[-1]
        text = _ASS_DRAWING.sub("", dialogue).replace(r"\h", " ")
    lines = (text_of(html.unescape(_MARKUP.sub("", line))) for line in _LINE_BREAK.split(text))
    return "\n".join(filter(None, lines))


def _new_lines(cues: Iterable[Passage]) -> Iterator[Passage]:
    """Roll-up captions show each line in several cues; it is spoken in the first."""
    showing: list[str] = []
    shown_until = None
    for cue in cues:
        lines = cue.text.splitlines()
        continues = abs((cue.start or 0) - (shown_until or 0)) < 0.02
        if fresh := [line for line in lines if not (continues and line in showing)]:
            yield cue._replace(text=" ".join(fresh))
        showing, shown_until = lines, cue.end
