"""The page of the static export, with a kb-search.js that asks the API."""

from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import lru_cache

import msgspec
from fastapi import APIRouter, Request, Response

from kb.base import KnowledgeBase
from kb.errors import KbError, NotFound
from kb.export.assets import PageSettings, home_page, scripts
from kb.export.folder import File
from kb.export.pictures import Pictures
from kb.export.static.schema import entry_page
from kb.model.results.details import Detail
from kb.model.results.overviews import Status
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
    for file in scripts("server"):
        routes.add_api_route(f"/{file.path}", _serving(file))

    @lru_cache(maxsize=1)
    def status(_build: str) -> Status:
        return base.status()

    def rendered(entry: Detail) -> tuple[str, dict[str, File]]:
        folders = {source.name: source.folder for source in status(base.build_id()).sources}
        pictures = Pictures(folders, settings.image_hosts, f"?entry={entry.id}")
        return str(entry_html(entry, pictures.find)), pictures.files

    @lru_cache(maxsize=4)
    def pictures_of(entry: str, _build: str) -> dict[str, File]:
        """Return an entry's pictures, for all of which its page asks at once."""
        return rendered(base.show(entry))[1]

    @routes.get("/")
    @routes.get("/index.html")
    def home(request: Request) -> Response:
        languages: dict[str, int] = {}
        with suppress(KbError):  # The page then tells the visitor that the store cannot be read.
            languages = status(base.build_id()).counts.lang
        return _sent(request, home_page(settings, languages))

    @routes.get("/page/{name:path}")
    def page(request: Request, name: str) -> Response:
        entry = base.show(name)
        html, _ = rendered(entry)
        pictures_of.cache_clear()
        return _sent(request, File("page.json", msgspec.json.encode({**vars(entry_page(entry)), "html": html})))

    @routes.get("/pictures/{name}")
    def picture(request: Request, name: str, entry: str) -> Response:
        """Send a picture that an entry shows. No request names a path, so no other file can be had."""
        if not (file := pictures_of(entry, base.build_id()).get(f"pictures/{name}")):
            raise NotFound("that entry shows no such picture.")
        return _sent(request, file)

    return routes


def _serving(file: File) -> Callable[[Request], Awaitable[Response]]:
    async def serve(request: Request) -> Response:
        return _sent(request, file)

    return serve


def _sent(request: Request, file: File) -> Response:
    return cached(request, file.data, _MEDIA_TYPES[file.path.rpartition(".")[2]], lambda: file.data)
