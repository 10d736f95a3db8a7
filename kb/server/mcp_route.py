"""The tools of `kb mcp`, at /mcp."""

from typing import Any

from starlette.datastructures import Headers
from starlette.types import Receive, Scope, Send

from kb.base import KnowledgeBase
from kb.errors import KbError
from kb.mcp import check_installed
from kb.server.answers import problem


class McpRoute:
    """The SDK takes a second to import, so that waits for the first request."""

    def __init__(self, base: KnowledgeBase) -> None:
        self._base = base
        self._server: Any = None

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        headers = Headers(scope=scope)
        # The protocol asks for this check. Only a browser sends an origin.
        if "origin" in headers and headers["origin"].lower().partition("://")[2] != headers.get("host", "").lower():
            return await problem(403, "/mcp does not answer the pages of other sites.")(scope, receive, send)
        if scope["method"] != "POST":
            return await problem(405, "/mcp is for MCP clients, which POST.", headers={"Allow": "POST"})(
                scope, receive, send
            )
        try:
            check_installed()
        except KbError as error:
            return await problem(501, str(error))(scope, receive, send)
        from kb.mcp.server import create_server, serve_request

        self._server = self._server or create_server(self._base, is_shared=True)
        return await serve_request(self._server, scope, receive, send)
