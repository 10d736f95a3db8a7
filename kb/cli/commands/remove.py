from typing import Annotated

import typer

from kb.cli.options import AsJson, project_of
from kb.errors import KbError


def command(
    context: typer.Context,
    names: Annotated[list[str], typer.Argument(metavar="NAME...", show_default=False)],
    as_json: AsJson = False,
) -> None:
    """Take sources out of kb.yaml, and build. Their files are not touched."""
    from kb.cli.building import build_and_report
    from kb.cli.sources import editing_sources, report
    from kb.config.load import load_config

    project = project_of(context)
    load_config(project)  # A folder that is no project is not made one.
    with editing_sources(project) as listed:
        edits = [listed.remove(name) for name in dict.fromkeys(names)]
    # Saved before the build: else of two sources that have gone missing, neither could be removed.
    try:
        built = build_and_report(project)
    except KbError as error:
        raise KbError(f"removed {', '.join(edit.name for edit in edits)}, but the build failed: {error}") from error
    report(project, edits, built, as_json)
