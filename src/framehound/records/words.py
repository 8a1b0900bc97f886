"""The words and facts that come with a file, and the places where a query's words occur."""

from dataclasses import dataclass
from typing import NamedTuple


class Passage(NamedTuple):
    """A piece of text about a whole file, or about a range of a video in seconds.

    `field` says what it is: "title", "subtitle", "tag" and so on. A transcript also knows
    when each of its space-separated words starts.
    """

    field: str
    text: str
    start: float | None = None
    end: float | None = None
    word_starts: tuple[float, ...] = ()


SPOKEN_FIELDS = ("subtitle", "speech")


class Coordinates(NamedTuple):
    """Degrees north and east."""

    latitude: float
    longitude: float

    def is_on_earth(self) -> bool:
        return abs(self.latitude) <= 90 and abs(self.longitude) <= 180


@dataclass(frozen=True)
class FileWords:
    """What a file says about itself. `taken` is an ISO date and time, by the camera's clock."""

    passages: tuple[Passage, ...] = ()
    taken: str | None = None
    place: Coordinates | None = None

    def __or__(self, other: "FileWords") -> "FileWords":
        """The passages of both, each once. Where the facts differ, this one's count."""
        passages = tuple(dict.fromkeys(self.passages + other.passages))
        return FileWords(passages, self.taken or other.taken, self.place or other.place)


@dataclass(frozen=True)
class Mention:
    """A segment in which a query's words occur, with a score from 0 to 1.

    `start` and `end` are set if the words belong to a moment, and `content` if they are about
    that whole file.
    """

    segment: int
    score: float
    start: float | None
    end: float | None
    reasons: tuple[str, ...]
    content: int | None = None


@dataclass(frozen=True)
class Tag:
    """A user's label on a file, or on a range of a video in seconds.

    `field` is "tag" for a keyword, or the column of the catalog that the text came from.
    """

    path: str
    content: str
    text: str
    start: float | None = None
    end: float | None = None
    field: str = "tag"


@dataclass(frozen=True)
class CatalogReport:
    """What an import did: the rows that it placed, the tags that were new, the rows skipped."""

    rows: int
    added: int
    problems: list[str]
