import subprocess
import sys
from functools import partial
from typing import Annotated

import typer

from kb import KnowledgeBase, Project
from kb.cli.options import ReadingLang, project_of, reading_language, store_of
from kb.cli.output import is_terminal, note
from kb.config.project import CONFIG_NAME, ProjectPaths
from kb.errors import KbError
from kb.store.filters import language

_Query = typer.Argument(metavar="[QUERY]...", help="Start with this search.", show_default=False)


def browse_command(
    context: typer.Context, query: Annotated[list[str] | None, _Query] = None, lang: ReadingLang = None
) -> None:
    """Browse, search and read in a full-screen terminal UI."""
    if not is_terminal() or not sys.stdin.isatty():
        raise KbError("`kb browse` needs a terminal. In a pipe or a script, use `kb search`, `kb show` or `kb tree`.")
    from kb.tui.app import Browser
    from kb.tui.library import Library

    store, project = store_of(context), project_of(context)
    is_project = ProjectPaths(project.folder).store == store and (project.folder / CONFIG_NAME).is_file()
    reading = language(reading_language(lang) or "en")
    with KnowledgeBase(store, lang=reading) as base:
        quiet = Project(project.folder, confined=project.confined) if is_project or not store.exists() else None
        library = Library(base, reading, quiet, partial(build_quietly, project))
        app = Browser(library, " ".join(" ".join(query or ()).split()))
        app.run()
    if app.rebuilds.finish():
        note("Your changes are saved. Building, so that they apply…")
        project_of(context, project.folder).build()
    if app.return_code:
        raise typer.Exit(2)


def build_quietly(project: Project) -> None:
    """In a process of its own, where it can neither print over the screen nor hold the interpreter's lock."""
    # -P: a folder named kb in the current one must not be imported.
    arguments = [sys.executable, "-P", "-m", "kb", "--project", str(project.folder), "build"]
    arguments += ["--confined"] * project.confined
    ran = subprocess.run(arguments, stdin=subprocess.DEVNULL, capture_output=True, encoding="utf-8", errors="replace")
    if ran.returncode:
        raise KbError(f"The build failed: {ran.stderr.rpartition('kb: ')[2].strip()}")
