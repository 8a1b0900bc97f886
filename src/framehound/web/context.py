"""What routes share, handed to them as arguments."""

from collections.abc import AsyncIterator
from dataclasses import dataclass
from typing import Annotated

from fastapi import Depends, Request

from framehound.library import Library
from framehound.records.progress import OnProgress
from framehound.web.activity import Activity
from framehound.web.indexer import Indexer
from framehound.web.scratch import Scratch


@dataclass(frozen=True)
class Context:
    library: Library
    indexer: Indexer
    activity: Activity
    scratch: Scratch


async def _context(request: Request) -> Context:
    context: Context = request.app.state.context
    return context


Shared = Annotated[Context, Depends(_context)]


async def _library(shared: Shared) -> Library:
    return shared.library


async def _listener(shared: Shared) -> AsyncIterator[OnProgress]:
    with shared.activity.watching() as on_progress:
        yield on_progress


TheLibrary = Annotated[Library, Depends(_library)]
Listener = Annotated[OnProgress, Depends(_listener)]
