from dataclasses import replace
from pathlib import Path
from typing import Annotated, Any

import typer

from kb.cli.options import AsJson, project_of
from kb.cli.output import note
from kb.config.project import given_path
from kb.errors import KbError


def _option(flag: str, metavar: str, description: str) -> Any:
    return typer.Option(flag, metavar=metavar, help=description, show_default=False)


def command(
    context: typer.Context,
    given: Annotated[str, typer.Argument(metavar="SOURCE", show_default=False)],
    name: Annotated[str | None, _option("--name", "NAME", "What to call it. Default: its own name.")] = None,
    ref: Annotated[str | None, _option("--ref", "REF", "A repository's branch, tag or commit.")] = None,
    subdir: Annotated[str | None, _option("--subdir", "DIR", "Read only this folder of it.")] = None,
    exclude: Annotated[list[str] | None, _option("--exclude", "PATTERN", "As in .gitignore. May repeat.")] = None,
    url: Annotated[str | None, _option("--url", "URL", "Where it is published.")] = None,
    site: Annotated[str | None, _option("--site", "SITE", "What publishes it: github, mkdocs or sphinx.")] = None,
    encoding: Annotated[str | None, _option("--encoding", "NAME", "Its files' encoding. Default: UTF-8.")] = None,
    inspect: Annotated[bool, typer.Option("--inspect", help="Import an installed package too. Runs its code.")] = False,
    private: Annotated[bool, typer.Option("--private", help="Take private names, tests and vendored code.")] = False,
    docstring_functions: Annotated[
        list[str] | None, _option("--docstring-function", "NAME", "A function that attaches docstrings. May repeat.")
    ] = None,
    prefix: Annotated[str | None, _option("--prefix", "MODULE", "The module that its operators belong to.")] = None,
    dialect: Annotated[str | None, _option("--dialect", "DIALECT", "How its mapping documents are written.")] = None,
    as_json: AsJson = False,
) -> None:
    """Add a source to kb.yaml, and build.

    SOURCE is a folder, a file, a git URL, pypi:REQUIREMENT, the name of an installed package, or preset:NAME."""
    from ingest.sources.naming import sources_named, written_path
    from kb.cli.building import build_and_report
    from kb.cli.sources import editing_sources, report

    project = project_of(context)
    if dialect and Path(dialect).is_file():
        dialect = written_path(Path(dialect).resolve(), project.folder)
    settings: dict[str, Any] = {"name": name, "ref": ref, "subdir": subdir, "exclude": tuple(exclude or ())}
    settings |= {"url": url, "site": site, "encoding": encoding, "inspect": inspect, "private": private}
    settings |= {"docstring_functions": tuple(docstring_functions or ()), "prefix": prefix, "dialect": dialect}
    settings = {key: value for key, value in settings.items() if value}
    sources = sources_named(given, project.folder, is_repository=bool(ref))
    if settings and len(sources) > 1:
        raise KbError("a preset is several sources, and takes no settings. Add it, then edit kb.yaml.")

    is_new = not project.config.exists()
    with editing_sources(project) as listed:
        edits = [listed.add(replace(source, **settings), keep_name=bool(name)) for source in sources]
        built = build_and_report(project, config=listed.config)
    is_given = given_path(context.find_root().params.get("project"))
    if not is_given and not Path.cwd().is_relative_to(project.folder):
        which = "started your own project" if is_new else "went into your own project"
        note(f"There is no kb.yaml here or above, so this {which}, {project.folder}. `kb init` starts one here.")
    elif is_new:
        note(f"Started a project in {project.folder}.")
    report(project, edits, built, as_json)
