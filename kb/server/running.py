"""Taking a port, and serving on it until the process is told to stop."""

import errno
import ipaddress
import socket
from collections.abc import Sequence

import uvicorn

from kb.base import KnowledgeBase
from kb.errors import KbError
from kb.export.assets import PageSettings
from kb.server.app import create_app

_LOCAL_NAMES = ("localhost", "127.0.0.1", "[::1]")


def listen(host: str, port: int) -> socket.socket:
    """Uvicorn would bind too, but it logs a failure and exits where kb has a message to give."""
    try:
        listener = socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except (OSError, TypeError, UnicodeError) as error:  # The last two are for a name that cannot be encoded.
        code = getattr(error, "errno", None)
        if code == errno.EADDRINUSE:
            raise KbError(
                f"port {port} is in use. Stop the program that has it, or give another with --port."
            ) from error
        if code == errno.EACCES:
            raise KbError(f"you may not listen on port {port}. Give one above 1023 with --port.") from error
        raise KbError(f'cannot listen on "{host}". Give --host an address of this machine.') from error
    # Connections inherit it. Without it a body waits 40 ms for the acknowledgement of its headers.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def address(listener: socket.socket) -> str:
    return f"http://{_host(listener)}:{listener.getsockname()[1]}/"


def is_local(listener: socket.socket) -> bool:
    return ipaddress.ip_address(listener.getsockname()[0]).is_loopback


def _host(listener: socket.socket) -> str:
    host: str = listener.getsockname()[0]
    return f"[{host}]" if ":" in host else host


def serve(
    base: KnowledgeBase,
    listener: socket.socket,
    settings: PageSettings,
    *,
    origins: Sequence[str],
    hosts: Sequence[str],
) -> None:
    names = [*_LOCAL_NAMES, _host(listener), *hosts] if hosts or is_local(listener) else None
    app = create_app(base, title=settings.title, image_hosts=settings.image_hosts, origins=origins, hosts=names)
    config = uvicorn.Config(app, log_level="warning", server_header=False, timeout_graceful_shutdown=3, ws="none")
    uvicorn.Server(config).run([listener])
