from pathlib import Path
from typing import Annotated

import typer

from kb.cli.options import AsJson, project_of
from kb.cli.output import note, say, say_json
from kb.render.terminal import counted


def command(
    context: typer.Context,
    folder: Annotated[Path, typer.Argument(metavar="DIR", show_default=False)],
    format: Annotated[
        str,
        typer.Option(
            "--format", metavar="FORMAT", help="static, feed, mkdocs, material, ndjson, whoosh, llms or inventory."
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
    as_json: AsJson = False,
) -> None:
    """Build, and write search for a static website, or an index for another engine.

    Repeat --source, --kind or --tag to take more than one. Only files that kb wrote are replaced.
    """
    done = project_of(context).export(
        folder, format, source=source or (), kind=kind or (), tag=tag or (), title=title, image_hosts=image_host or ()
    )
    for remark in done.notes:
        note(f"kb: {remark}")
    if as_json:
        return say_json(done)
    size = f"{done.bytes / 1e6:,.1f} MB" if done.bytes >= 1e6 else f"{done.bytes / 1e3:,.0f} kB"
    return say(
        f"Exported {counted(done.entries, 'entry', 'entries')} to {folder}: {counted(done.files, 'file')}, {size}."
    )
