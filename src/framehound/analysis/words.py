"""The words and facts inside a file."""

from framehound.media.picture_metadata import picture_words
from framehound.media.signatures import may_be_animation, read_head
from framehound.media.video_metadata import video_words
from framehound.records.errors import UnreadableFileError
from framehound.records.words import FileWords


def read_words(path: str, kind: str) -> FileWords:
    """What a "video" or "picture" says about itself. Unreadable metadata says nothing."""
    try:
        is_movie = kind == "video" and not may_be_animation(read_head(path))
        return video_words(path) if is_movie else picture_words(path)
    except UnreadableFileError:
        return FileWords()
