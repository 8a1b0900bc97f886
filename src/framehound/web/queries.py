"""A search as an address spells it. Files are named by id, and never by a path."""

import re
from typing import Annotated, Any

import numpy as np
from pydantic import BaseModel, Field

from framehound.records.arrays import Pixels
from framehound.records.errors import UsageError
from framehound.records.queries import Example
from framehound.web.context import Context
from framehound.web.scratch import PREFIX

SKETCH_ROWS, SKETCH_COLUMNS = 8, 16

_EXAMPLE = re.compile(r"([\w-]+)(?:@(\d{1,12}))?(?:~(.+))?", re.ASCII)
_RUN = re.compile(r"(\d{1,3})(?:\.([0-9a-f]{6}))?", re.ASCII)

_Examples = Annotated[
    list[str],
    Field(
        max_length=50,
        description="ID[@FRAME][~LEFT,TOP,RIGHT,BOTTOM], where ID is a content's or an upload's. "
        "A key frame stands for its shot.",
    ),
]


class Scoped(BaseModel):
    """The part of the library to look at."""

    file: str | None = Field(None, description="Only in the content with this id.")
    folder: str | None = Field(None, description="Only below this folder of the library.")

    def within(self, context: Context) -> list[str]:
        if self.file:
            return [context.library.path_of(self.file)]
        if not self.folder:
            return []
        if not context.library.holds(self.folder):
            raise UsageError(f"the library holds nothing in {self.folder}")
        return [self.folder]


class SearchQuery(Scoped):
    """All parts combine. Most are `Library.search`'s arguments, as text."""

    q: str | None = Field(None, description="Words.")
    like: _Examples = []
    unlike: _Examples = []
    by: str | None = Field(None, description='Weights, as in "color=2,texture=1".')
    color: str | None = Field(None, description='Shares, as in "orange 30%, #1040a0 50%".')
    sketch: str | None = Field(
        None,
        description="16 x 8 cells row by row, as runs joined by dashes: COUNT.RRGGBB, or COUNT "
        'for unpainted cells. "48.3a7bd5-80" is blue at the top.',
    )
    where: str | None = Field(None, description='Relations, as in "blue above green".')
    kind: str | None = Field(None, description="picture, video, shot or transition.")
    min_duration: float | None = Field(None, description="In seconds.")
    max_duration: float | None = Field(None, description="In seconds.")
    after: str | None = Field(None, description="Taken on this date or later.")
    before: str | None = Field(None, description="Taken before this date.")
    camera: str | None = None
    creator: str | None = None
    tag: list[str] = []
    top: int = Field(60, ge=1, le=500)
    offset: int = Field(0, ge=0, le=10**7)

    def arguments(self, context: Context) -> dict[str, Any]:
        """For `Library.search`."""
        return self.model_dump(exclude={"q", "file", "folder"}) | {
            "words": self.q,
            "like": [example_of(text, context) for text in self.like],
            "unlike": [example_of(text, context) for text in self.unlike],
            "sketch": sketch_of(self.sketch) if self.sketch else None,
            "within": self.within(context),
        }


def example_of(text: str, context: Context) -> Example:
    if not (parts := _EXAMPLE.fullmatch(text)):
        raise UsageError(f"{text!r} is not an example: write ID, ID@FRAME or ID@FRAME~REGION")
    key, frame, region = parts.groups()
    if key.startswith(PREFIX):
        return Example(context.scratch[key].path, region=region)
    return context.library.example(key, None if frame is None else int(frame), region)


def sketch_of(text: str) -> Pixels:
    """The RGBA cells of a sketch."""
    runs = [_RUN.fullmatch(run) for run in text.split("-")]
    counts = [int(run[1]) for run in runs if run]
    if len(counts) < len(runs) or sum(counts) != SKETCH_ROWS * SKETCH_COLUMNS:
        raise UsageError(f"a sketch is {SKETCH_COLUMNS} x {SKETCH_ROWS} cells, as in 48.3a7bd5-80")
    colors = [[*bytes.fromhex(run[2]), 255] if run[2] else [0] * 4 for run in runs if run]
    return np.array(colors, np.uint8).repeat(counts, axis=0).reshape(SKETCH_ROWS, -1, 4)
