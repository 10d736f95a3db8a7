"""From a question for the knowledge base to a response that can be cached."""

import logging
from collections.abc import Callable

import msgspec
from fastapi import Request, Response

import kb
from kb.base import KnowledgeBase
from kb.errors import KbError
from kb.export.folder import fingerprint
from kb.server.errors import problem, refusal

_log = logging.getLogger("uvicorn.error")


def answer(request: Request, ask: Callable[[KnowledgeBase], object]) -> Response:
    """The tag and the body come from one snapshot, so a build in between cannot mismatch them."""
    base: KnowledgeBase = request.app.state.base
    try:
        with base._snapshot():
            asked = (kb.__version__, base.build_id(), request.scope["path"], request.scope["query_string"])
            try:
                return cached(request, repr(asked).encode(), "application/json", lambda: msgspec.json.encode(ask(base)))
            except KbError as error:
                return refusal(error)
    except KbError as error:
        _log.error("%s", error)  # It names a local path, which is not for the client.
        return problem(503, "the knowledge base cannot be read. The server's log says why.")


def cached(request: Request, version: bytes, media_type: str, body: Callable[[], bytes]) -> Response:
    """The tag is weak because the body may be sent compressed."""
    tag = f'"{fingerprint(version)}"'
    headers = {"ETag": f"W/{tag}", "Cache-Control": "no-cache", "X-Content-Type-Options": "nosniff"}
    if tag in request.headers.get("if-none-match", ""):
        return Response(status_code=304, headers=headers)
    return Response(body(), media_type=media_type, headers=headers)
