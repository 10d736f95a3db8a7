from pathlib import Path

import typer

from kb.cli.options import AsJson, project_of
from kb.cli.output import note
from kb.config.project import Project, given_path
from kb.errors import KbError


def command(context: typer.Context, as_json: AsJson = False) -> None:
    """Start a project here, with the documents and packages in this folder, and build."""
    from ingest.sources.discovery import discover
    from kb.cli.building import build_and_report
    from kb.cli.sources import editing_sources, report

    project = project_of(context) if given_path(context.find_root().params.get("project")) else Project(Path.cwd())
    if project.config.exists():
        raise KbError(f"{project.config} already exists. Add to it with `kb add SOURCE`.")
    with editing_sources(project) as listed:
        edits = [listed.add(source) for source in discover(project.folder)]
    note(f"Wrote {project.config}." + ("" if edits else " It has no source yet: add one with `kb add SOURCE`."))
    report(project, edits, build_and_report(project), as_json)
