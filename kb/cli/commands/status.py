from dataclasses import asdict

import typer

from kb.cli.options import AsJson, open_base, store_of
from kb.cli.output import say, say_json
from kb.config.project import Project


def command(context: typer.Context, as_json: AsJson = False) -> None:
    """Show the counts, the warnings and what is stale."""
    from ingest.build import staleness
    from kb.render.plain.status import status_text

    with open_base(context) as base:
        status = base.status()
    store = store_of(context)
    project = Project(store.parent.parent)
    # A store that was copied away has no sources to be compared with.
    stale = staleness(project) if project.store == store and project.config.exists() else None
    if as_json:
        say_json({"store": str(store), **asdict(status), "stale": stale if stale and stale.reason else None})
    else:
        say(status_text(store, status, stale))
