"""The routes and the page, joined into one application."""

import json
import mimetypes
from importlib.metadata import version
from pathlib import Path

from fastapi import Depends, FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from fastapi.security import HTTPBearer
from fastapi.staticfiles import StaticFiles
from pydantic import BaseModel

from framehound.records.errors import FramehoundError, UnreadableFileError, UsageError
from framehound.records.viewing import UnknownIdError
from framehound.web.context import Context
from framehound.web.routes import basket, browsing, files, library, searching, tags, uploads

_MOST_BODY_BYTES = 2**20
_STATUSES = {UsageError: 400, UnknownIdError: 404, UnreadableFileError: 422}


class Failure(BaseModel):
    """The cause, in plain words."""

    detail: str


class _AsciiJson(JSONResponse):
    """A file's name need not be Unicode, and only escapes can carry such a one."""

    def render(self, content: object) -> bytes:
        return json.dumps(content, separators=(",", ":")).encode()


def create_app(context: Context) -> FastAPI:
    """Without its `Guard`, the application answers anyone."""
    app = FastAPI(
        title="Framehound",
        summary="Search, watch and collect the videos and photos of one library.",
        version=version("framehound"),
        openapi_url="/api/openapi.json",
        docs_url=None,  # These pages would load scripts from a CDN.
        redoc_url=None,
        telemetry={"auto_configure": False, "tracing": False, "metrics": False, "logs": False},
        max_body_size=_MOST_BODY_BYTES,
        default_response_class=_AsciiJson,
        generate_unique_id_function=lambda route: route.name,
        dependencies=[Depends(HTTPBearer(auto_error=False))],  # Only to be described.
        responses={"4XX": {"model": Failure}},
        exception_handlers={FramehoundError: _explain, RequestValidationError: _explain_invalid},
    )
    app.state.context = context
    for topic in (searching, uploads, files, browsing, tags, basket, library):
        app.include_router(topic.router, prefix="/api")
    # The Windows registry may call a script plain text, which browsers refuse to run.
    mimetypes.add_type("text/javascript", ".js")
    app.mount("/", StaticFiles(directory=Path(__file__).with_name("static"), html=True))
    return app


async def _explain(request: Request, error: FramehoundError) -> JSONResponse:
    status = next((code for kind, code in _STATUSES.items() if isinstance(error, kind)), 409)
    return _AsciiJson({"detail": str(error)}, status)


async def _explain_invalid(request: Request, error: RequestValidationError) -> JSONResponse:
    problems = (
        f"{'.'.join(map(str, problem['loc'][1:])) or 'the request'}: {problem['msg']}"
        for problem in error.errors()
    )
    return _AsciiJson({"detail": "; ".join(problems)}, 400)
