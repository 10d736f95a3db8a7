"""Read-only tools for coding assistants, over the Model Context Protocol."""

from importlib.util import find_spec

from kb.errors import KbError


def check_installed() -> None:
    if not find_spec("mcp"):
        raise KbError('MCP needs the package mcp. Install it with `pip install "docs-kb[mcp]"`.')
