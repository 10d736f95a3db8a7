"""The application: the API, the page, and what every response has in common."""

from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager

from anyio import to_thread
from fastapi import FastAPI
from fastapi.middleware.cors import CORSMiddleware
from fastapi.middleware.gzip import GZipMiddleware

import kb
from kb.base import KnowledgeBase
from kb.server import api, errors, page
from kb.server.host_check import HostCheck

# Each thread holds a connection with its own page cache, and more of them only contend for the interpreter.
_THREADS = 4


def create_app(
    base: KnowledgeBase, *, title: str, origins: Sequence[str] = (), hosts: Sequence[str] | None = None
) -> FastAPI:
    """`origins` may call the API from a browser. `hosts` are the names that the server answers to; None is any."""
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
    app.state.base = base
    app.include_router(api.router)
    app.include_router(page.router(title))
    errors.handle_errors(app)
    app.add_middleware(GZipMiddleware, compresslevel=4)
    app.add_middleware(HostCheck, hosts=hosts)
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
async def _lifespan(_: FastAPI) -> AsyncIterator[None]:
    to_thread.current_default_thread_limiter().total_tokens = _THREADS
    yield
