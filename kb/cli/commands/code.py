"""kb port and kb diff: what has to change in a user's code."""

from itertools import takewhile
from pathlib import Path
from typing import Annotated

import typer

from kb.cli.options import AsJson, Format, is_markdown, project_of
from kb.cli.output import note, say_json, say_patch, show
from kb.errors import KbError, NotFound


def port_command(
    context: typer.Context,
    paths: Annotated[list[Path], typer.Argument(metavar="PATH...", help="Python files, notebooks or folders.")],
    source: Annotated[
        list[str] | None,
        typer.Option("--source", metavar="NAME", help="Use only this source's mappings. May be repeated."),
    ] = None,
    layout: Annotated[
        Format, typer.Option("--format", help="markdown prints a report that lists every use.")
    ] = Format.TEXT,
    diff: Annotated[bool, typer.Option("--diff", help="Print a patch for git apply, and change no file.")] = False,
    as_json: AsJson = False,
) -> None:
    """Plan a port of your code to another library, or print a patch.

    The plan lists the mapped APIs that the code uses, hardest first, with what to change at each call.
    """
    from kb.port.report import patch_totals, plan_blocks, plan_table_blocks

    markdown = is_markdown(layout, as_json)
    if diff and markdown:
        raise KbError("--diff prints a patch, so it takes no --format. Leave out one of them.")
    result = project_of(context).port(paths, source=source, diff=diff)
    for warning in result.warnings:
        note(f"kb: {warning.path}{f':{warning.line}' if warning.line else ''}: {warning.message}")
    if as_json:
        say_json(result)
    if not result.summary.files:
        raise KbError("none of the files could be read.")
    if not result.apis and not result.likely:
        raise NotFound("this code uses no library that has mappings. kb list --kind mapping shows what is mapped.")
    for library in result.summary.not_installed:
        note(f"kb: {library} is not installed in the project's environment, so fewer types are known.")
    if result.patch is not None and not as_json:
        say_patch(result.patch)
        note(patch_totals(result))
    elif not as_json:
        show(plan_table_blocks(result) if markdown else plan_blocks(result), markdown=markdown)
    raise typer.Exit(bool(result.warnings))


_SIDE = "A version, such as pypi:pandas==2.2.3."


def diff_command(
    context: typer.Context,
    old: Annotated[str, typer.Argument(metavar="OLD", help=_SIDE, show_default=False)],
    new: Annotated[str | None, typer.Argument(metavar="[NEW]", help=_SIDE, show_default=False)] = None,
    more: Annotated[list[Path] | None, typer.Argument(metavar="PATH...", help="More paths for --used-in.")] = None,
    used_in: Annotated[
        list[Path] | None,
        typer.Option("--used-in", metavar="PATH...", help="List only the changes that affect this code."),
    ] = None,
    layout: Annotated[Format, typer.Option("--format", help="markdown suits release notes.")] = Format.TEXT,
    as_json: AsJson = False,
) -> None:
    """List the API changes between two versions of a package.

    OLD and NEW are each a source's name, anything that kb add takes, or PATH@GIT-REF. One alone is compared with the
    installed version. The exit status is 1 if a change is breaking.
    """
    from kb.changes.comparison import any_breaking
    from kb.changes.report import diff_blocks

    markdown = is_markdown(layout, as_json)
    before = list(takewhile(lambda one: not one.startswith("--used-in"), context.meta["arguments"]))
    if new and old in before and new not in before:  # As in `kb diff pypi:wire --used-in src tests`.
        more, new = [Path(new), *(more or ())], None
    if more and not used_in:
        raise KbError(f"kb diff compares two versions, and {more[0]} is a third. For your own code, write --used-in.")
    result = project_of(context).diff(old, new, used_in=[*used_in, *(more or ())] if used_in else None)
    for warning in result.warnings:
        note(f"kb: {warning}")
    if as_json:
        say_json(result)
    else:
        show(diff_blocks(result), markdown=markdown)
    raise typer.Exit(any_breaking(result.changes) or (2 if result.skipped else 0))
