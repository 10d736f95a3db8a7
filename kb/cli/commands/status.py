from dataclasses import asdict

import typer

from kb.cli.options import AsJson, open_base, project_of
from kb.cli.output import say, say_json


def command(context: typer.Context, as_json: AsJson = False) -> None:
    """Show the counts, the warnings and what is stale."""
    from kb.render.plain.status import status_text

    with open_base(context) as base:
        status = base.status()
    project = project_of(context)
    stale = project.stale()
    if as_json:
        say_json({"store": str(project.store), **asdict(status), "stale": stale if stale and stale.reason else None})
    else:
        say(status_text(project.store, status, stale))
