from pathlib import Path
from typing import Annotated

import typer

from kb.cli.options import AsJson, Format, is_markdown, project_of
from kb.cli.output import is_terminal, note, say, say_json
from kb.errors import KbError

_SIDE = "A source of the project, or anything that kb add takes."


def command(
    context: typer.Context,
    old: Annotated[str, typer.Argument(metavar="OLD", help=_SIDE, show_default=False)],
    new: Annotated[str, typer.Argument(metavar="NEW", help=_SIDE, show_default=False)],
    more: Annotated[list[Path] | None, typer.Argument(metavar="", hidden=True)] = None,
    used_in: Annotated[
        list[Path] | None, typer.Option("--used-in", metavar="PATH...", help="Only the changes that this code meets.")
    ] = None,
    layout: Annotated[Format, typer.Option("--format", help="markdown: for release notes.")] = Format.TEXT,
    as_json: AsJson = False,
) -> None:
    """List what changes between two versions of a package. Exit with 1 if a change is breaking."""
    from kb.changes.comparison import any_breaking
    from kb.changes.report import diff_lines, diff_markdown, diff_text

    markdown = is_markdown(layout, as_json)
    if more and not used_in:
        raise KbError(f"kb diff compares two versions, and {more[0]} is a third. For your own code, write --used-in.")
    result = project_of(context).diff(old, new, used_in=[*used_in, *(more or ())] if used_in else None)
    for warning in result.warnings:
        note(f"kb: {warning}")
    if as_json:
        say_json(result)
    elif is_terminal() and not markdown:
        from kb.cli.screen import display
        from kb.render.rich.lists import indented_view

        display(lambda _: indented_view(diff_lines(result)))
    else:
        say(diff_markdown(result) if markdown else diff_text(result))
    raise typer.Exit(any_breaking(result.changes))
