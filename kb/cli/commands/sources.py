"""kb init, kb add, kb remove and kb trust."""

import sys
from pathlib import Path
from typing import Annotated, Any

import typer

from kb.cli.options import AsJson, agrees, given_project, project_of
from kb.cli.output import is_terminal, note, say, say_json
from kb.config.project import CONFIG_NAME, dependency_folder, unconfigured_repository
from kb.errors import KbError
from kb.model.results.builds import SourcesReport

_WORDS = {"added": "Added", "changed": "Changed", "unchanged": "Already there:", "removed": "Removed"}


def _option(flag: str, metavar: str, description: str) -> Any:
    return typer.Option(flag, metavar=metavar, help=description, show_default=False)


def init_command(context: typer.Context, as_json: AsJson = False) -> None:
    """Start a project with the docs and packages in this folder."""
    _print(project_of(context, given_project(context) or Path.cwd()).init(), as_json)


def add_command(
    context: typer.Context,
    given: Annotated[list[str] | None, typer.Argument(metavar="[SOURCE]...", show_default=False)] = None,
    dependencies: Annotated[
        bool, typer.Option("--dependencies", help="Add the installed packages that this repository depends on.")
    ] = False,
    name: Annotated[
        str | None, _option("--name", "NAME", "The source's name. Default: the folder's or package's.")
    ] = None,
    ref: Annotated[str | None, _option("--ref", "REF", "A repository's branch, tag or commit.")] = None,
    subdir: Annotated[list[str] | None, _option("--subdir", "DIR", "Read only this folder of the source.")] = None,
    exclude: Annotated[
        list[str] | None, _option("--exclude", "PATTERN", "Skip these files, as in .gitignore. May be repeated.")
    ] = None,
    url: Annotated[str | None, _option("--url", "URL", "The published site that hits link to.")] = None,
    site: Annotated[
        str | None, _option("--site", "SITE", "Its site: github, mkdocs, sphinx, dirhtml or built.")
    ] = None,
    built: Annotated[
        str | None, _option("--built", "DIR", "The folder that its site is built into, for its real addresses.")
    ] = None,
    inventory: Annotated[
        str | None, _option("--inventory", "FILE|URL", "An objects.inv, for links to its published reference.")
    ] = None,
    encoding: Annotated[str | None, _option("--encoding", "NAME", "Its files' encoding. Default: UTF-8.")] = None,
    guides: Annotated[
        bool, typer.Option("--guides", help="Add a package's guides, from its sdist. Of a repository, read only those.")
    ] = False,
    inspect: Annotated[bool, typer.Option("--inspect", help="Also import the package. This runs its code.")] = False,
    private: Annotated[bool, typer.Option("--private", help="Include private names, tests and vendored code.")] = False,
    docstring_functions: Annotated[
        list[str] | None,
        _option("--docstring-function", "NAME", "A function that attaches docstrings. May be repeated."),
    ] = None,
    prefix: Annotated[str | None, _option("--prefix", "MODULE", "The module that its operators belong to.")] = None,
    dialect: Annotated[
        str | None, _option("--dialect", "DIALECT", "Its mapping documents' style: english, paddle or a file.")
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Add sources to kb.yaml, and build.

    SOURCE is a folder, a file, a git URL, pypi:REQUIREMENT, the name of an installed package, or preset:NAME."""
    if subdir and len(set(subdir)) > 1:
        raise KbError("a source has one --subdir. Run `kb add` for each folder, with a --name of its own.")
    # Each other parameter is the setting of its name.
    settings = {key: value for key, value in context.params.items() if key not in ("given", "dependencies", "as_json")}
    settings["subdir"] = subdir[0] if subdir else None
    project = project_of(context)
    if dependencies and not given_project(context) and not Path.cwd().is_relative_to(project.folder):
        project = project_of(context, dependency_folder(Path.cwd()) or Path.cwd())  # Each has its own versions.
    repository = None if given_project(context) else unconfigured_repository(project.folder)
    paths = [path.resolve() for path in map(Path, given or ()) if path.exists()]
    is_here = repository and any(path.is_relative_to(repository) for path in paths)
    if is_here and (url or built):  # It is to be published, and an export never takes the personal project.
        project = project_of(context, repository)
    is_new = not (project.folder / CONFIG_NAME).exists()
    report = project.add(*given or (), dependencies=dependencies, **settings)
    if not given_project(context) and not Path.cwd().is_relative_to(project.folder):
        which = "started your personal project" if is_new else "went into your personal project"
        note(f"There is no kb.yaml here or above, so this {which}, {project.folder}. `kb init` starts one here.")
    elif is_new:
        note(f"Started a project in {project.folder}.")
    _print(report, as_json)
    can_ask = not as_json and sys.stdin.isatty() and sys.stderr.isatty() and is_terminal()
    if report.inspectable and can_ask and agrees(f"Import {', '.join(report.inspectable)} now?"):
        _print(project.add(*(f"package:{package}" for package in report.inspectable), inspect=True), as_json)


def remove_command(
    context: typer.Context,
    names: Annotated[list[str], typer.Argument(metavar="NAME...", show_default=False)],
    as_json: AsJson = False,
) -> None:
    """Remove sources from kb.yaml, and build. Their files are not deleted."""
    _print(project_of(context).remove(*names), as_json)


def trust_command(
    context: typer.Context,
    revoke: Annotated[bool, typer.Option("--revoke", help="Withdraw all that you have allowed this project.")] = False,
    as_json: AsJson = False,
) -> None:
    """Allow what kb.yaml asks for beyond its repository.

    That is to import a package, to download, or to read or write outside it. What it asks for later needs new consent.
    """
    actions = project_of(context).trust(revoke=revoke)
    if as_json:
        return say_json({"revoked" if revoke else "allowed": actions})
    if not actions:
        return say("Nothing was allowed." if revoke else f"{CONFIG_NAME} asks for nothing that needs your consent.")
    heading = "This project may no longer:" if revoke else "This project may now:"
    return say("\n  ".join([heading, *actions]))


def _print(report: SourcesReport, as_json: bool) -> None:
    if as_json:
        return say_json(report)
    for edit in report.sources:
        say(f"{_WORDS[edit.change]} {edit.name}" + (f" ({edit.location})." if edit.location != edit.name else "."))
    return None
