"""The words that depend on where a file lies: its name, its folders and the files beside it."""

import logging
import os
import re
from collections import defaultdict
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from framehound.media.metadata_values import passages_of
from framehound.media.subtitles import SUBTITLE_FORMATS, read_subtitle_file
from framehound.media.xmp import xmp_words
from framehound.records.words import FileWords

LARGEST_SIDECAR = 32 << 20

_XMP = ".xmp"
# What may stand between a video's name and ".srt": "en", "pt-BR", "english", "forced".
_TRACK_LABEL = re.compile(r"\.[a-z]{2,}(?:[-_][a-z\d]+)*$")
_WORD_START = re.compile(r"(?<=[a-z])(?=[A-Z][a-z])")

log = logging.getLogger(__name__)


class Sidecars:
    """The subtitle and XMP files of one folder."""

    def __init__(self, folder: str) -> None:
        names = sorted(os.listdir(folder))  # noqa: PTH208 (a Path for each photo is slow)
        sidecars = [name for name in names if name.lower().endswith((_XMP, *SUBTITLE_FORMATS))]
        self._by_owner: defaultdict[str, list[Path]] = defaultdict(list)
        if not sidecars:  # As in most folders, of which a refresh looks at every one.
            return
        owners = {form for name in set(names).difference(sidecars) for form in _forms(name)}
        for name in sidecars:
            if owner := next((form for form in _possible_owners(name) if form in owners), None):
                self._by_owner[owner].append(Path(folder, name))

    def of(self, name: str, kind: str) -> list[Path]:
        """Those that belong to the video or picture called `name`."""
        if not self._by_owner:
            return []
        paths = [path for form in _forms(name) for path in self._by_owner.get(form, ())]
        return [path for path in paths if kind == "video" or path.suffix.lower() == _XMP]


def path_words(path: str, folders: Iterable[str], sidecars: Iterable[Path]) -> FileWords:
    """The words of a file's name, of the names of `folders`, and of its sidecars."""
    names = [("name", Path(path).name), ("folder", "/".join(folders))]
    spaced = [(field, _WORD_START.sub(" ", name)) for field, name in names]
    words = FileWords(passages_of(names)) | FileWords(passages_of(spaced))
    for sidecar in sidecars:
        with suppress(OSError):
            if sidecar.is_file() and sidecar.stat().st_size <= LARGEST_SIDECAR:
                words |= _sidecar_words(sidecar)
    return words


def _forms(name: str) -> tuple[str, str]:
    """A file's name, with and without its extension."""
    return name.lower(), name.lower().rpartition(".")[0]


def _possible_owners(sidecar: str) -> list[str]:
    """For "film.en.forced.srt": "film.en.forced", else "film.en", else "film"."""
    name, stem = _forms(sidecar)
    if name.endswith(_XMP):
        return [stem]
    without_label = _TRACK_LABEL.sub("", stem)
    return [stem, without_label, _TRACK_LABEL.sub("", without_label)]


def _sidecar_words(path: Path) -> FileWords:
    if path.suffix.lower() == _XMP:
        try:
            return xmp_words(path.read_bytes())
        except ValueError as error:
            log.warning("%r is damaged, and its words are left out: %s", str(path), error)
            return FileWords()
    cues = read_subtitle_file(path)
    if not cues:
        log.warning("%r holds no subtitles that can be read", str(path))
    elif any("\N{REPLACEMENT CHARACTER}" in cue.text for cue in cues):
        log.warning("%r is not UTF-8: save it as such, or some words will not be found", str(path))
    return FileWords(tuple(cues))
