"""kb build, kb meaning and kb status."""

from dataclasses import asdict
from typing import Annotated

import typer

from kb import KnowledgeBase
from kb.cli.options import AsJson, existing_project, project_of
from kb.cli.output import note, say, say_json
from kb.config.project import CONFIG_NAME, ProjectPaths
from kb.errors import KbError


def build_command(
    context: typer.Context,
    full: Annotated[bool, typer.Option("--full", help="Read every file again, and replace a damaged store.")] = False,
    watch: Annotated[bool, typer.Option("--watch", help="Rebuild whenever a file changes, until Ctrl-C.")] = False,
    refresh: Annotated[bool, typer.Option("--refresh", help="Download git and PyPI sources again.")] = False,
    as_json: AsJson = False,
) -> None:
    """Read the files that changed, and update the store."""
    project = project_of(context)
    report = project.build(full=full, refresh=refresh)
    if as_json:
        say_json(report)
    if watch:
        note("Watching for changes. Ctrl-C stops.")
        for report in project.watch():
            if as_json:
                say_json(report)


def meaning_command(
    context: typer.Context,
    model: Annotated[
        str | None,
        typer.Argument(metavar="[MODEL]", help="A name on the Hugging Face hub, or a folder.", show_default=False),
    ] = None,
    off: Annotated[bool, typer.Option("--off", help="Search by keywords only, and delete the vectors.")] = False,
    as_json: AsJson = False,
) -> None:
    """Turn on search by meaning (semantic search).

    This sets `meaning` in kb.yaml, downloads an embedding model once, and builds.

    For a store that has no kb.yaml beside it, this only downloads the model that its vectors were made with.
    """
    from kb.meaning.models import get_model

    if model and off:
        raise KbError("--off takes no model. Leave one of them out.")
    project = project_of(context)
    has_sources = project.store == ProjectPaths(project.folder).store and (project.folder / CONFIG_NAME).is_file()
    if has_sources or model or off or not project.store.is_file():
        project.set_meaning(model or not off)
    with project.open() as base:
        name = base.model()
    if not has_sources:
        if not name:
            raise KbError(f"{project.store} has no vectors, and no {CONFIG_NAME} to build them from.")
        note(f"Getting the model {name}…")
        get_model(name, project.folder, download=not project.confined)
    if as_json:
        say_json({"model": name})
    else:
        say(f"Search uses keywords and meaning, with the model {name}." if name else "Search uses keywords only.")


def status_command(
    context: typer.Context,
    path: Annotated[
        str | None,
        typer.Argument(metavar="[PATH]", help="Say whether this file is in the store, or why it was skipped."),
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Show counts, warnings and the files changed since the build."""
    from kb.render.plain.status import file_status_text, status_text

    if path:
        found = project_of(context).explain(path)
        return say_json(found) if as_json else say(file_status_text(found))
    project = existing_project(context)
    store = project.store_for()
    if store != project.store and not store.exists():
        raise KbError(f"this repository has no {CONFIG_NAME}. The first `kb search` reads its dependencies.")
    with KnowledgeBase(store) as base:
        status = base.status()
    stale = project.stale() if store == project.store else None  # Only a look-up builds the other.
    if as_json:
        return say_json({"store": str(store), **asdict(status), "stale": stale if stale and stale.reason else None})
    return say(status_text(store, status, stale))
