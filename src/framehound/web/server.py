"""The app's server: on this machine's loopback address alone, and behind a random token."""

import importlib
import os
import secrets
import socket
import threading
from contextlib import suppress
from typing import Self

import uvicorn

from framehound.library import Library
from framehound.records.errors import FramehoundError
from framehound.web.activity import Activity
from framehound.web.app import create_app
from framehound.web.context import Context
from framehound.web.guard import Guard
from framehound.web.indexer import Indexer
from framehound.web.scratch import Scratch

HOST = "127.0.0.1"
USUAL_PORT = 8417

_GRACE_SECONDS = 2
# The first search is quick when these are loaded, and no two requests import them at once.
_PRELOADED = ("media.previews", "search.engine", "search.pages", "matching.locate")


class Server:
    """Answers on a thread of its own from entering to leaving. `indexer.work` is the caller's.

    Without a port it takes the usual one, so that bookmarks last, or else any that is free.
    """

    def __init__(self, library: Library, port: int | None = None) -> None:
        self._socket = _listen(port)
        self.port: int = self._socket.getsockname()[1]
        self.token = secrets.token_urlsafe(24)
        self.address = f"http://{HOST}:{self.port}/?token={self.token}"
        activity = Activity()
        self.indexer = Indexer(library, activity.stopping)
        self._context = Context(library, self.indexer, activity, Scratch())
        config = uvicorn.Config(
            Guard(create_app(self._context), self.port, self.token),
            ws="none",
            lifespan="off",
            log_level="error",
            access_log=False,
            proxy_headers=False,
            server_header=False,
            timeout_graceful_shutdown=_GRACE_SECONDS,
        )
        self._uvicorn = uvicorn.Server(config)
        self._thread = threading.Thread(
            target=self._uvicorn.run, args=[[self._socket]], daemon=True
        )

    def __enter__(self) -> Self:
        for name in _PRELOADED:
            importlib.import_module(f"framehound.{name}")
        self._thread.start()
        return self

    def __exit__(self, *exception: object) -> None:
        self._context.activity.stopping.set()
        self._uvicorn.should_exit = True
        self._thread.join()
        self._context.scratch.close()


def _listen(port: int | None) -> socket.socket:
    if port is None:
        with suppress(FramehoundError):
            return _listen(USUAL_PORT)
    try:
        return socket.create_server((HOST, port or 0))
    except OSError as error:
        reason = os.strerror(error.errno or 0)
        raise FramehoundError(f"cannot use port {port}: {reason}; choose another --port") from error
