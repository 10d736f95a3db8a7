import re
from typing import Annotated

import typer

from kb.cli.options import open_base
from kb.cli.output import note
from kb.errors import KbError


def command(
    context: typer.Context,
    host: Annotated[str, typer.Option(metavar="ADDRESS", help="Where to listen.")] = "127.0.0.1",
    port: Annotated[int, typer.Option(min=0, max=65535, metavar="N", help="0 takes any free port.")] = 8000,
    cors: Annotated[
        list[str] | None, typer.Option(metavar="ORIGIN", help="Let this site's pages call the API. May be repeated.")
    ] = None,
    allow_host: Annotated[
        list[str] | None, typer.Option(metavar="NAME", help="Answer to this name too, as behind a proxy.")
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
    with open_base(context) as base, running.listen(host, port) as listener:
        note(f"Serving at {running.address(listener)} (Ctrl-C stops it)")
        if not running.is_local(listener):
            note("kb: there is no login. Anyone who can reach this address can read every entry.")
        running.serve(base, listener, settings, origins=origins, hosts=allow_host or ())


def _origin(given: str) -> str:
    """A browser sends an origin in lower case, with no path."""
    if match := re.match(r"\*$|https?://[^/?#\s]+", given.lower()):
        return match[0]
    raise KbError(f'--cors "{given}" is not an origin. Give one such as https://docs.example.org, or "*" for any.')
