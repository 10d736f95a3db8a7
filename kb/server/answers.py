"""From a question for the knowledge base to a response that can be cached, or to JSON that says what failed."""

import logging
import sqlite3
from collections.abc import Callable, Mapping, Sequence
from dataclasses import asdict, dataclass, fields

import msgspec
from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from starlette.exceptions import HTTPException

import kb
from kb.base import KnowledgeBase
from kb.errors import Ambiguous, KbError, NotFound, Unbuilt
from kb.export.folder import fingerprint
from kb.model.results.details import Detail

_log = logging.getLogger("uvicorn.error")
_ROUTING = {
    404: "there is no such route. /openapi.json lists them.",
    405: "this server is read-only. Use GET.",
}


@dataclass(frozen=True)
class Problem:
    error: str
    suggestions: list[str]


def problem(
    status: int, message: str, suggestions: Sequence[str] = (), headers: Mapping[str, str] | None = None
) -> JSONResponse:
    return JSONResponse(asdict(Problem(message, list(suggestions))), status, headers)


def answer(request: Request, ask: Callable[[KnowledgeBase], object]) -> Response:
    """The result as JSON. Its ETag is taken first, so a build in between leaves nothing stale in a cache."""
    base: KnowledgeBase = request.app.state.base
    try:
        asked = (kb.__version__, base.build_id(), request.scope["path"], request.scope["query_string"])
    except KbError as error:
        return _unavailable(error)
    return cached(request, repr(asked).encode(), "application/json", lambda: _json(ask(base)))


def _json(result: object) -> bytes:
    """msgspec would take an entry's InitVars for fields."""
    is_entry = isinstance(result, Detail)
    return msgspec.json.encode({own.name: getattr(result, own.name) for own in fields(Detail)} if is_entry else result)


def cached(request: Request, version: bytes, media_type: str, body: Callable[[], bytes]) -> Response:
    """A response with an ETag, or a 304. The tag is weak because the body may be sent compressed."""
    tag = f'"{fingerprint(version)}"'
    headers = {"ETag": f"W/{tag}", "Cache-Control": "no-cache", "X-Content-Type-Options": "nosniff"}
    if tag in request.headers.get("if-none-match", ""):
        return Response(status_code=304, headers=headers)
    return Response(body(), media_type=media_type, headers=headers)


def _unavailable(error: KbError) -> JSONResponse:
    _log.error("%s", error)  # It names a local path, which is not for the client.
    return problem(503, "the knowledge base cannot be read. The server's log says why.")


def handle_errors(app: FastAPI) -> None:
    @app.exception_handler(KbError)
    async def refused(_: Request, error: KbError) -> JSONResponse:
        if isinstance(error, Unbuilt) or isinstance(error.__cause__, sqlite3.Error):
            return _unavailable(error)
        if isinstance(error, NotFound):
            return problem(409 if isinstance(error, Ambiguous) else 404, str(error), error.suggestions)
        return problem(400, str(error))

    @app.exception_handler(RequestValidationError)
    async def invalid(_: Request, error: RequestValidationError) -> JSONResponse:
        return problem(422, " ".join(f"{fault['loc'][1]}: {fault['msg']}." for fault in error.errors()))

    @app.exception_handler(HTTPException)
    async def unrouted(_: Request, error: HTTPException) -> JSONResponse:
        headers = {"Allow": "GET, HEAD"} if error.status_code == 405 else None
        return problem(error.status_code, _ROUTING.get(error.status_code, error.detail), headers=headers)

    @app.exception_handler(Exception)
    async def failed(_: Request, __: Exception) -> JSONResponse:
        return problem(500, "this is a bug in kb. The server's log shows where.")
