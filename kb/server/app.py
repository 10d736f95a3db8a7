"""The application: the API, the page, and what every response has in common."""

import re
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager

from anyio import to_thread
from fastapi import FastAPI
from fastapi.middleware.cors import CORSMiddleware
from fastapi.middleware.gzip import GZipMiddleware
from starlette.datastructures import Headers
from starlette.routing import Route
from starlette.types import ASGIApp, Receive, Scope, Send

import kb
from kb.base import KnowledgeBase
from kb.export.assets import PageSettings
from kb.project.public import PublicBase
from kb.server import api, page
from kb.server.answers import handle_errors, problem
from kb.server.mcp_route import McpRoute

# Each thread holds a connection with its own page cache, and more of them only contend for the interpreter.
_THREADS = 4


def create_app(
    base: KnowledgeBase,
    *,
    title: str,
    image_hosts: Sequence[str] = (),
    origins: Sequence[str] = (),
    hosts: Sequence[str] | None = None,
) -> FastAPI:
    """Serve what is published of `base`.

    `origins` may call the API from a browser. `hosts` are the names that the server answers to; None is any.
    """
    app = FastAPI(
        title="kb",
        version=kb.__version__,
        summary="Search and look up the entries of a kb knowledge base.",
        docs_url=None,  # Both of FastAPI's viewers load from another host.
        redoc_url=None,
        redirect_slashes=False,
        lifespan=_lifespan,
        generate_unique_id_function=lambda route: route.name,
    )
    app.state.base = base = PublicBase(base)
    app.include_router(api.router)
    app.include_router(page.router(base, PageSettings(title, tuple(image_hosts))))
    app.router.routes.append(Route("/mcp", McpRoute(base)))
    handle_errors(app)
    app.add_middleware(GZipMiddleware, compresslevel=4)
    app.add_middleware(_HostCheck, hosts=hosts)
    if origins:
        app.add_middleware(
            CORSMiddleware,
            allow_origins=origins,
            allow_methods=["GET", "HEAD"],
            allow_headers=["If-None-Match"],
            expose_headers=["ETag"],
        )
    return app


@asynccontextmanager
async def _lifespan(app: FastAPI) -> AsyncIterator[None]:
    to_thread.current_default_thread_limiter().total_tokens = _THREADS
    yield
    app.state.base.close()


class _HostCheck:
    """A site can point its own name at 127.0.0.1, and its scripts then read a local server. Its name gives it away."""

    def __init__(self, app: ASGIApp, hosts: Sequence[str] | None) -> None:
        self._app = app
        self._hosts = None if hosts is None else {_name(host) for host in hosts}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        app = self._app
        if scope["type"] == "http":
            host = _name(Headers(scope=scope).get("host", ""))
            if host and self._hosts is not None and host not in self._hosts:
                app = problem(400, f'this server does not answer to "{host}". Start it with --allow-host {host}.')
            elif scope["method"] == "HEAD":  # Uvicorn still knows, and sends no body.
                scope = {**scope, "method": "GET"}
        await app(scope, receive, send)


def _name(host: str) -> str:
    return re.sub(r":\d*$", "", host.lower())
