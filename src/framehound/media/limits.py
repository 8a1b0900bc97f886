"""The largest input that Framehound decodes. A header that claims more is refused unread."""

from framehound.records.errors import UnreadableFileError

MAX_PICTURE_PIXELS = 300_000_000
MAX_FRAME_PIXELS = 8192 * 8192
MAX_PAGES = 10_000


def check_size(path: str, width: int, height: int, limit: int) -> None:
    if width * height > limit:
        reason = f"{width}x{height} pixels is over the limit of {limit // 10**6} megapixels"
        raise UnreadableFileError(path, reason)
