"""The state of the library, and of the work that is going on."""

from dataclasses import dataclass

from fastapi import APIRouter

from framehound.records.files import Status
from framehound.web.activity import Job
from framehound.web.context import Shared, TheLibrary
from framehound.web.indexer import IndexState
from framehound.web.routes.uploads import MOST_UPLOAD_BYTES

router = APIRouter(tags=["library"])


@dataclass(frozen=True)
class ServerState:
    """`jobs` are the long requests that are running, and `upload_limit` is in bytes."""

    indexing: IndexState
    jobs: list[Job]
    upload_limit: int


@router.get("/status")
def status(library: TheLibrary) -> Status:
    """What the library holds, and each file that could not be read, with the reason."""
    return library.status()


@router.get("/activity")
async def activity(shared: Shared) -> ServerState:
    """The progress of indexing and of long requests. It is cheap enough to poll."""
    return ServerState(shared.indexer.state, shared.activity.running(), MOST_UPLOAD_BYTES)


@router.post("/index", status_code=202)
async def index(shared: Shared) -> IndexState:
    """Refresh all folders that were added. New ones can be added only on the command line."""
    shared.indexer.ask()
    return shared.indexer.state
