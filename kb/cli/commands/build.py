from typing import Annotated

import typer

from kb.cli.options import AsJson, project_of
from kb.cli.output import note, say_json
from kb.errors import KbError


def command(
    context: typer.Context,
    full: Annotated[bool, typer.Option("--full", help="Read every file again, and mend a damaged store.")] = False,
    watch: Annotated[bool, typer.Option("--watch", help="Go on building whenever a file changes.")] = False,
    refresh: Annotated[bool, typer.Option("--refresh", help="Download git and PyPI sources again.")] = False,
    as_json: AsJson = False,
) -> None:
    """Bring the store up to date with the sources."""
    from kb.cli.building import build_and_report

    project = project_of(context)
    report = build_and_report(project, full=full, refresh=refresh)
    if as_json:
        say_json(report)
    if watch:
        from ingest.watch import changes

        note("Watching for changes. Ctrl-C stops.")
        for _ in changes(project):
            try:
                report = build_and_report(project)
            except KbError as error:  # Perhaps a half-typed kb.yaml. The next save may mend it.
                note(f"kb: {error}")
            else:
                if as_json:
                    say_json(report)
