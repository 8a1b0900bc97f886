"""Key frames: one for a steady shot, more where the content changes."""

from framehound.records.arrays import Pixels


def changing_key_frames(grids: Pixels, key_frame: int) -> list[int]:
    """Return the frames that stand for one span, in order, `key_frame` among them."""
    return [key_frame]
