"""kb list and kb tree."""

from dataclasses import replace
from typing import Annotated, Literal

import typer

import kb
from kb.cli import options
from kb.cli.options import AsJson, open_base, reading_language
from kb.cli.output import is_terminal, note, say, say_json, show
from kb.errors import KbError
from kb.model.results.overviews import CategoryNode, Tree
from kb.render.layout.lists import entries_block, tab_separated, tree_blocks
from kb.render.terminal import counted

_DEPTH = 2


def list_command(
    context: typer.Context,
    kind: options.Kind = None,
    tag: options.Tag = None,
    source: options.Source = None,
    lang: options.Lang = None,
    language: options.Language = None,
    status: options.Status = None,
    category: options.Category = None,
    limit: Annotated[int | None, typer.Option(min=1, metavar="N", help="Show only the first N.")] = None,
    as_json: AsJson = False,
) -> None:
    """List entries, each with its one-line summary."""
    with open_base(context) as base:
        paths = [[name] for name in category or ()]
        result = base.entries(
            kind=kind, tag=tag, source=source, lang=lang, language=language, status=status, category=paths, limit=limit
        )
    if as_json:
        say_json(result)
    elif not result.entries:
        note("kb: no entry matches. `kb status` shows what the project has.")
    elif is_terminal():
        show([entries_block(result.entries)])
    else:
        say(tab_separated(result.entries))
    raise typer.Exit(0 if result.entries else 1)


def tree_command(
    context: typer.Context,
    category: Annotated[
        list[str] | None, typer.Argument(metavar="[CATEGORY]", help='A title, a slug, or a path such as "a > b".')
    ] = None,
    depth: Annotated[
        int | None, typer.Option(min=1, metavar="N", help="How many levels to show. Default: 2, or all in JSON.")
    ] = None,
    suggest: Annotated[
        bool, typer.Option("--suggest", help="Suggest a category for each API that the docs do not list.")
    ] = False,
    written_as: Annotated[
        Literal["text", "rst"], typer.Option("--format", help="With rst, write autosummary blocks to paste.")
    ] = "text",
    lang: options.ReadingLang = None,
    as_json: AsJson = False,
) -> None:
    """Show the tree of categories, or one category's entries."""
    if as_json and written_as == "rst":
        raise KbError("--json and --format rst cannot be combined. Give one of them.")
    with open_base(context) as base:
        tree = base.tree(" ".join(category or ()), lang=reading_language(lang))
        if suggest or written_as == "rst":
            return _outline(base, tree, suggest=suggest, as_rst=written_as == "rst", as_json=as_json)
    if as_json:
        return say_json(replace(tree, categories=_levels(tree.categories, depth)) if depth else tree)
    return show(tree_blocks(tree, depth or _DEPTH, paths=is_terminal()))


def _levels(nodes: list[CategoryNode], depth: int) -> list[CategoryNode]:
    return [replace(node, children=_levels(node.children, depth - 1)) for node in nodes] if depth else []


def _outline(base: kb.KnowledgeBase, tree: Tree, *, suggest: bool, as_rst: bool, as_json: bool) -> None:
    from kb.suggest.apis import load_apis
    from kb.suggest.report import outline_rst, suggestions_text
    from kb.suggest.suggestions import suggest_within

    apis = load_apis(base)
    if as_rst:
        suggestions = suggest_within(base, tree.path, apis).suggestions if suggest else []
        if not (text := outline_rst(base, tree, apis, suggestions)):
            raise kb.NotFound("there is no API here to list.")
        return say(text)
    found = suggest_within(base, tree.path, apis)
    if as_json:
        return say_json(found)
    if not any(api.places for api in apis):
        way_out = "It needs a source whose pages list APIs, as Sphinx's autosummary and autodoc do."
        return note(f"No outline lists any API, so kb has no categories to suggest. {way_out}")
    if found.suggestions:
        say(suggestions_text(found.suggestions))
    more = f" {len(found.unplaced):,} more have no related API in the outline. --json lists them."
    return note(f"{counted(len(found.suggestions), 'API')} to place.{more if found.unplaced else ''}")
