"""Every failure as the same JSON."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass

from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from starlette.exceptions import HTTPException

from kb.errors import Ambiguous, KbError, NotFound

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


def refusal(error: KbError) -> JSONResponse:
    """For an error that the request caused."""
    if isinstance(error, NotFound):
        return problem(409 if isinstance(error, Ambiguous) else 404, str(error), error.suggestions)
    return problem(400, str(error))


def handle_errors(app: FastAPI) -> None:
    @app.exception_handler(RequestValidationError)
    async def invalid(_: Request, error: RequestValidationError) -> JSONResponse:
        return problem(422, " ".join(f"{fault['loc'][1]}: {fault['msg']}." for fault in error.errors()))

    @app.exception_handler(HTTPException)
    async def unrouted(_: Request, error: HTTPException) -> JSONResponse:
        headers = {"Allow": "GET, HEAD"} if error.status_code == 405 else None
        return problem(error.status_code, _ROUTING.get(error.status_code, error.detail), headers=headers)

    @app.exception_handler(Exception)
    async def failed(_: Request, __: Exception) -> JSONResponse:
        return problem(500, "this is a fault in kb. The server's log shows where.")
