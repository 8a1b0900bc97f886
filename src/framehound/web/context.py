"""What routes share, handed to them as arguments."""

import asyncio
import threading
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


async def _listener(request: Request, shared: Shared) -> AsyncIterator[OnProgress]:
    abandoned = threading.Event()

    async def note_leaving() -> None:
        while (await request.receive())["type"] != "http.disconnect":
            pass
        abandoned.set()

    watcher = asyncio.create_task(note_leaving())
    try:
        with shared.activity.watching(request.scope["route"].name, abandoned) as on_progress:
            yield on_progress
    finally:
        watcher.cancel()


TheLibrary = Annotated[Library, Depends(_library)]
Listener = Annotated[OnProgress, Depends(_listener)]
