import sys
from typing import Annotated

import typer

from kb import KnowledgeBase, Project
from kb.cli.options import ReadingLang, existing_project, project_of, reading_language
from kb.cli.output import is_terminal, note
from kb.errors import KbError
from kb.text.language import language_code

_Query = typer.Argument(metavar="[QUERY]...", help="Start with this search.", show_default=False)


def browse_command(
    context: typer.Context, query: Annotated[list[str] | None, _Query] = None, lang: ReadingLang = None
) -> None:
    """Browse, search and read in a full-screen terminal UI."""
    if not is_terminal() or not sys.stdin.isatty():
        raise KbError("`kb browse` needs a terminal. In a pipe or a script, use `kb search`, `kb show` or `kb tree`.")
    from kb.tui.app import Browser
    from kb.tui.library import Library

    project = existing_project(context)
    follower = project.follower()
    has_config = bool(follower and follower.has_sources)
    if has_config:
        project.open().close()
    reading = language_code(reading_language(lang) or "en")
    with follower.open(reading) if follower else KnowledgeBase(project.store, lang=reading) as base:
        library = Library(base, reading)
        if follower and (has_config or not project.store.exists()):
            quiet = Project(project.folder, confined=project.confined)
            library = Library(base, reading, quiet, follower.build, follower.has_changes)
        library.is_chosen = bool(lang)
        app = Browser(library, " ".join(" ".join(query or ()).split()))
        app.run()
    if app.rebuilds.finish():
        note("Your changes are saved. Building, so that they apply…")
        project_of(context, project.folder).build()
    if app.return_code:
        raise typer.Exit(2)
