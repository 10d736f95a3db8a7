"""The page of the static export, with a kb-search.js that asks the API."""

from collections.abc import Awaitable, Callable
from pathlib import PurePosixPath

from fastapi import APIRouter, Request, Response

from kb.base import KnowledgeBase
from kb.export.assets import page_files
from kb.export.folder import File
from kb.export.static.records import entry_page
from kb.render.html.entry import entry_html
from kb.server.answers import answer, cached

_MEDIA_TYPES = {".html": "text/html", ".js": "text/javascript", ".css": "text/css"}


def router(title: str) -> APIRouter:
    routes = APIRouter(include_in_schema=False)
    for file in page_files(title, "remote.js"):
        for path in ("/", "/index.html") if file.path == "index.html" else (f"/{file.path}",):
            routes.add_api_route(path, _serving(file))
    routes.add_api_route("/page/{name:path}", _entry)
    return routes


def _serving(file: File) -> Callable[[Request], Awaitable[Response]]:
    async def serve(request: Request) -> Response:
        return cached(request, file.data, _MEDIA_TYPES[PurePosixPath(file.path).suffix], lambda: file.data)

    return serve


def _entry(request: Request, name: str) -> Response:
    def ask(base: KnowledgeBase) -> dict[str, object]:
        entry = base.show(name)
        return vars(entry_page(entry)) | {"html": str(entry_html(entry))}

    return answer(request, ask)
