"""The page of the static export, with a kb-search.js that asks the API."""

from collections.abc import Awaitable, Callable
from functools import lru_cache

import msgspec
from fastapi import APIRouter, Request, Response

from kb.base import KnowledgeBase
from kb.errors import NotFound
from kb.export.assets import PageSettings, home_page, scripts
from kb.export.folder import File
from kb.export.pictures import Pictures
from kb.export.static.records import entry_page
from kb.model.results.details import Detail
from kb.render.html.entry import entry_html
from kb.server.answers import cached

_MEDIA_TYPES = {
    "html": "text/html",
    "js": "text/javascript",
    "css": "text/css",
    "json": "application/json",
    "svg": "image/svg+xml",
    "jpg": "image/jpeg",
} | {name: f"image/{name}" for name in ("png", "gif", "jpeg", "webp", "avif")}


def router(base: KnowledgeBase, settings: PageSettings) -> APIRouter:
    routes = APIRouter(include_in_schema=False)
    for file in scripts("remote.js"):
        routes.add_api_route(f"/{file.path}", _serving(file))

    @lru_cache(maxsize=1)
    def folders(_build: str) -> dict[str, str]:
        return {source.name: source.folder for source in base.status().sources}

    def rendered(entry: Detail) -> tuple[str, dict[str, File]]:
        pictures = Pictures(folders(base.build_id()), settings.image_hosts, f"?entry={entry.id}")
        return str(entry_html(entry, pictures.find)), pictures.files

    @routes.get("/")
    @routes.get("/index.html")
    def home(request: Request) -> Response:
        return _sent(request, home_page(settings, base.facets().lang))

    @routes.get("/page/{name:path}")
    def page(request: Request, name: str) -> Response:
        entry = base.show(name)
        found = vars(entry_page(entry)) | {"html": rendered(entry)[0]}
        return _sent(request, File("page.json", msgspec.json.encode(found)))

    @routes.get("/pictures/{name}")
    def picture(request: Request, name: str, entry: str) -> Response:
        """Only what an entry shows can be had, so no request names a path."""
        if not (file := rendered(base.show(entry))[1].get(f"pictures/{name}")):
            raise NotFound("that entry shows no such picture.")
        return _sent(request, file)

    return routes


def _serving(file: File) -> Callable[[Request], Awaitable[Response]]:
    async def serve(request: Request) -> Response:
        return _sent(request, file)

    return serve


def _sent(request: Request, file: File) -> Response:
    return cached(request, file.data, _MEDIA_TYPES[file.path.rpartition(".")[2]], lambda: file.data)
