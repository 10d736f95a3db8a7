"""What is settled before any route: which host was asked for, and HEAD."""

import re
from collections.abc import Sequence

from starlette.datastructures import Headers
from starlette.types import ASGIApp, Receive, Scope, Send

from kb.server.errors import problem


class HostCheck:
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
