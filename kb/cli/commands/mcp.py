import sys

import typer

from kb import KnowledgeBase
from kb.cli.options import reading_language, store_of
from kb.cli.output import note
from kb.mcp import check_installed


def command(context: typer.Context) -> None:
    """Answer a coding assistant over the Model Context Protocol, on standard input and output."""
    check_installed()
    from kb.mcp.server import serve_stdio

    if sys.stdin.isatty():
        note("This is for an MCP client to start. The manual's page on coding assistants has the set-up. Ctrl-D stops.")
    # The store is opened at each call, so it may be built, or built again, while the client runs.
    with KnowledgeBase(store_of(context), lang=reading_language(None)) as base:
        serve_stdio(base)
