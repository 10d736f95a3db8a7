from dataclasses import asdict
from typing import Annotated

import typer

from kb.cli.options import AsJson, open_base, project_of
from kb.cli.output import say, say_json


def command(
    context: typer.Context,
    path: Annotated[
        str | None, typer.Argument(metavar="[PATH]", help="Say whether this file is in the store, and why not.")
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Show the counts, the warnings and what is stale."""
    from kb.render.plain.status import file_status_text, status_text

    if path:
        found = project_of(context).explain(path)
        if as_json:
            say_json(found)
        else:
            say(file_status_text(found))
        return
    with open_base(context) as base:
        status = base.status()
    project = project_of(context)
    stale = project.stale()
    if as_json:
        say_json({"store": str(project.store), **asdict(status), "stale": stale if stale and stale.reason else None})
    else:
        say(status_text(project.store, status, stale))
