import sys
from pathlib import Path
from typing import Annotated

import typer

from kb.cli.options import AsJson, Format, is_markdown, project_of
from kb.cli.output import is_terminal, note, say, say_json
from kb.errors import KbError, NotFound


def command(
    context: typer.Context,
    paths: Annotated[list[Path], typer.Argument(metavar="PATH...", help="Python files, notebooks or folders.")],
    source: Annotated[str | None, typer.Option("--source", metavar="NAME", help="Only this source's mappings.")] = None,
    layout: Annotated[Format, typer.Option("--format", help="markdown: a report with every place.")] = Format.TEXT,
    diff: Annotated[bool, typer.Option("--diff", help="Print a patch for git apply, and change no file.")] = False,
    as_json: AsJson = False,
) -> None:
    """List the mapped APIs that some code uses, hardest first, with what to do at each call."""
    from kb.port.report import port_text, port_view
    from kb.port.report_markdown import port_markdown
    from kb.port.wording import patch_totals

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
    if as_json:
        return None
    if result.patch is not None:
        _say_patch(result.patch)
        return note(patch_totals(result))
    if is_terminal() and not markdown:
        from kb.cli.screen import display

        return display(lambda width: port_view(result, width))
    return say(port_markdown(result) if markdown else port_text(result))


def _say_patch(patch: str) -> None:
    """A pipe gets each file's own bytes, line ends included."""
    if is_terminal():
        say(patch.encode("utf-8", "surrogateescape").decode("utf-8", "replace").replace("\r\n", "\n").rstrip())
        return
    sys.stdout.flush()
    sys.stdout.buffer.write(patch.encode("utf-8", "surrogateescape"))
    sys.stdout.buffer.flush()
