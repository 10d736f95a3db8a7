"""kb check: misuse of libraries in a user's code."""

import sys
from pathlib import Path
from typing import Annotated, Literal

import typer

from kb.cli.options import AsJson, project_of
from kb.cli.output import note, say, say_json
from kb.errors import KbError, Unreadable

Format = Literal["text", "json", "github"]


def check_command(
    context: typer.Context,
    paths: Annotated[
        list[Path], typer.Argument(metavar="PATH...", help="Python files, notebooks or folders. - is standard input.")
    ],
    layout: Annotated[Format, typer.Option("--format", help="github prints annotations.")] = "text",
    as_json: AsJson = False,
) -> None:
    """Find misuse of libraries in your code, without running it.

    That is an unknown name or keyword, a missing argument or await, or something deprecated. The exit status is 1 for a
    fault, and 2 if some code could not be checked.
    """
    from kb.audit.report_formats import annotation
    from kb.code.parsing import decode_python

    try:
        code = decode_python(sys.stdin.buffer.read())[0] if Path("-") in paths else None
    except Unreadable as error:
        raise KbError(f"standard input is {error}") from error
    found = project_of(context).check([path for path in paths if path != Path("-")], code=code)
    if as_json or layout == "json":
        unchecked = [{"path": one.path, "line": one.line, "call": one.message} for one in found.unchecked]
        problems = [{"path": one.path, "line": one.line, "message": one.message} for one in found.problems]
        totals = {"checked": found.checked, "unchecked": unchecked, "not_found": sorted(found.not_found)}
        say_json({"findings": found, **totals, "problems": problems})
    else:
        for one in found:
            level = "warning" if one.kind == "deprecated" else "error"
            plain = f"{one.path}:{one.line}: {one.message}"
            say(annotation(level, one.path, one.line, one.kind, one.message) if layout == "github" else plain)
        note(found.coverage())
    for problem in found.problems:
        note(f"kb: {problem.path}{f':{problem.line}' if problem.line else ''}: {problem.message}")
    raise typer.Exit(2 if found.problems else bool(found.faults))
