from typing import Annotated

import typer

from kb.cli.options import AsJson, ReadingLang, open_base, reading_language
from kb.cli.output import is_terminal, say, say_json


def command(
    context: typer.Context,
    category: Annotated[
        list[str] | None, typer.Argument(metavar="[CATEGORY]", help='A title, a slug, or a path such as "a > b".')
    ] = None,
    depth: Annotated[int, typer.Option(min=1, metavar="N", help="How many levels to show.")] = 2,
    lang: ReadingLang = None,
    as_json: AsJson = False,
) -> None:
    """Show the categories with their counts, or one category with its entries."""
    with open_base(context) as base:
        tree = base.tree(" ".join(category or ()), lang=reading_language(lang))
    if as_json:
        say_json(tree)
    elif is_terminal():
        from kb.cli.screen import display
        from kb.render.hits import tree_view

        display(lambda width: tree_view(tree, depth, width))
    else:
        from kb.cli.views.lists import tree_text

        say(tree_text(tree, depth))
