"""Read-only tools for coding assistants, over the Model Context Protocol."""

from importlib.util import find_spec

from kb.errors import INSTALL_EXTRA, KbError


def check_installed() -> None:
    if not find_spec("mcp"):
        raise KbError(f"MCP needs the package mcp. {INSTALL_EXTRA.format('mcp')}.")
