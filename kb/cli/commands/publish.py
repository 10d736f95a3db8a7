"""kb export, kb serve and kb mcp."""

import re
import sys
from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from kb import KnowledgeBase
from kb.cli.options import AsJson, existing_project, project_of, reading_language
from kb.cli.output import note, say, say_json
from kb.errors import KbError
from kb.mcp import check_installed
from kb.render.terminal import counted


def export_command(
    context: typer.Context,
    folder: Annotated[Path, typer.Argument(metavar="DIR", show_default=False)],
    format: Annotated[
        str,
        typer.Option(
            "--format",
            metavar="FORMAT",
            help="static, feed, mkdocs, material, ndjson, whoosh, llms or inventory.",
        ),
    ] = "static",
    source: Annotated[list[str] | None, typer.Option(metavar="NAME", help="Only from this source.")] = None,
    kind: Annotated[
        list[str] | None, typer.Option("--kind", metavar="KIND", help="Only api, page, mapping or thread.")
    ] = None,
    tag: Annotated[list[str] | None, typer.Option("--tag", metavar="TAG", help="Only with this tag or topic.")] = None,
    title: Annotated[str, typer.Option(metavar="TEXT", help="The title of the page or the feed.")] = "Documentation",
    image_host: Annotated[
        list[str] | None,
        typer.Option(metavar="HOST", help='Show pictures from this host, or from any with "*". May be repeated.'),
    ] = None,
    url: Annotated[
        str | None, typer.Option("--url", metavar="URL", help="Where DIR is published, for whole links in llms.txt.")
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Export search for a static website, or for a search engine.

    This builds first. Repeat --source, --kind or --tag to export more than one.
    Only files that kb wrote are replaced.
    """
    done = project_of(context).export(
        folder,
        format,
        source=source or (),
        kind=kind or (),
        tag=tag or (),
        title=title,
        image_hosts=image_host or (),
        url=url,
    )
    for remark in done.notes:
        note(f"kb: {remark}")
    if as_json:
        return say_json(done)
    size = f"{done.bytes / 1e6:,.1f} MB" if done.bytes >= 1e6 else f"{done.bytes / 1e3:,.0f} kB"
    return say(
        f"Exported {counted(done.entries, 'entry', 'entries')} to {folder}: {counted(done.files, 'file')}, {size}."
    )


def serve_command(
    context: typer.Context,
    host: Annotated[str, typer.Option(metavar="ADDRESS", help="Where to listen.")] = "127.0.0.1",
    port: Annotated[int, typer.Option(min=0, max=65535, metavar="N", help="The port. 0 takes any free one.")] = 8000,
    cors: Annotated[
        list[str] | None, typer.Option(metavar="ORIGIN", help="Let this site's pages call the API. May be repeated.")
    ] = None,
    allow_host: Annotated[
        list[str] | None, typer.Option(metavar="NAME", help="Also accept this Host header, as behind a proxy.")
    ] = None,
    title: Annotated[str, typer.Option(metavar="TEXT", help="The page's title.")] = "Documentation",
    image_host: Annotated[
        list[str] | None,
        typer.Option(metavar="HOST", help='Show pictures from this host, or from any with "*". May be repeated.'),
    ] = None,
) -> None:
    """Serve the search page and a read-only HTTP API."""
    from kb.export.assets import PageSettings
    from kb.server import running

    settings = PageSettings(title, tuple(image_host or ()))
    origins = [_origin(given) for given in cors or ()]
    project = existing_project(context)
    project.require_own()
    with project.open(lang=reading_language(None)) as base, running.listen(host, port) as listener:
        note(f"Serving at {running.address(listener)} (Ctrl-C stops it)")
        if not running.is_local(listener):
            note("kb: there is no login. Anyone who can reach this address can read every entry.")
        if follower := project.follower():
            follower.start()
        running.serve(base, listener, settings, origins=origins, hosts=allow_host or ())


def _origin(given: str) -> str:
    """A browser sends an origin in lower case, with no path."""
    if match := re.match(r"\*$|https?://[^/?#\s]+", given.lower()):
        return match[0]
    raise KbError(f'--cors "{given}" is not an origin. Give one such as https://docs.example.org, or "*" for any.')


def mcp_command(context: typer.Context) -> None:
    """Run an MCP server for a coding assistant.

    It speaks the Model Context Protocol on standard input and output, so the assistant's client starts it.
    """
    check_installed()
    from kb.mcp.server import serve_stdio

    if sys.stdin.isatty():
        note("This is for an MCP client to start. The manual's page on coding assistants has the set-up. Ctrl-D stops.")
    # The store is opened at each call, so it may be built, or built again, while the client runs.
    project = existing_project(context)
    lang = reading_language(None)
    if not (follower := project.follower()):
        return serve_stdio(KnowledgeBase(project.store, lang=lang))
    follower.start()
    with follower.open(lang) as base:
        return serve_stdio(base, follower.update, partial(follower.for_name, lang=lang))
