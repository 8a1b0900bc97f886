"""What the user has collected."""

from dataclasses import dataclass


@dataclass(frozen=True)
class BasketItem:
    """A range of a video, or a picture, whose times and frames are None. Ends are exclusive."""

    id: int
    path: str
    content: str
    offline: str | None
    page: int | None = None
    start: float | None = None
    end: float | None = None
    start_frame: int | None = None
    end_frame: int | None = None
    start_timecode: str | None = None
    end_timecode: str | None = None
