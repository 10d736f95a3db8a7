from typing import Annotated

import typer

from kb.cli.options import AsJson, Category, Kind, Lang, Source, Tag, open_base
from kb.cli.output import is_terminal, note, say, say_json


def command(
    context: typer.Context,
    kind: Kind = None,
    tag: Tag = None,
    source: Source = None,
    lang: Lang = None,
    category: Category = None,
    limit: Annotated[int | None, typer.Option(min=1, metavar="N", help="Show only the first N.")] = None,
    as_json: AsJson = False,
) -> None:
    """List entries, each with its one-line summary."""
    with open_base(context) as base:
        result = base.entries(kind=kind, tag=tag, source=source, lang=lang, category=category, limit=limit)
    if as_json:
        say_json(result)
    elif not result.entries:
        note("kb: no entry fits.")
    elif is_terminal():
        from kb.cli.screen import display
        from kb.render.rich.lists import entries_view

        display(lambda width: entries_view(result.entries, width))
    else:
        from kb.render.plain.lists import entries_text

        say(entries_text(result.entries))
    raise typer.Exit(0 if result.entries else 1)
