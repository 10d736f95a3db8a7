"""kb triage and kb tag."""

from typing import Annotated

import typer

from kb.cli.options import AsJson, Format, complete_name, is_markdown, open_base, project_of
from kb.cli.output import note, say_json, show
from kb.errors import KbError
from kb.render.layout.triage import inventory_blocks, triage_blocks
from kb.render.terminal import aligned, counted


def triage_command(
    context: typer.Context,
    everything: Annotated[bool, typer.Option("--all", help="List every page.")] = False,
    layout: Annotated[
        Format, typer.Option("--format", help="markdown prints every page, by tag and topic.")
    ] = Format.TEXT,
    as_json: AsJson = False,
) -> None:
    """List the pages whose tag is only a guess, with the reasons."""
    markdown = is_markdown(layout, as_json)
    with open_base(context) as base:
        if markdown:
            return show(inventory_blocks(base), markdown=True)
        rows = base.triage(everything)
        tags = [] if as_json else [node for node in base.tree().categories if node.branch == "tag"]
    if as_json:
        return say_json(rows)
    if rows:
        show(triage_blocks(rows))
        note("")
    if unsure := sum(bool(row.tag) and not row.sure for row in rows):
        note(aligned([[node.slug or "", node.introduction or node.title] for node in tags]) + "\n")
        return note(
            f"{counted(unsure, 'page')} to decide. `kb tag PAGE TAG` records a decision, and kb learns from it."
        )
    return note("No page is waiting for a decision.")


_Page = typer.Argument(
    metavar="PAGE", autocompletion=complete_name, help="A path or an id; or SOURCE:FOLDER or SOURCE:GLOB for many."
)
_Tags = typer.Argument(metavar="[TAG]...", help="Tags and topics, by slug or label. Omit them to see the current tag.")


def tag_command(
    context: typer.Context,
    page: Annotated[str, _Page],
    tags: Annotated[list[str] | None, _Tags] = None,
    none: Annotated[bool, typer.Option("--none", help="Record that the page has no tag.")] = False,
    remove: Annotated[bool, typer.Option("--remove", help="Remove your label, so that kb guesses again.")] = False,
    as_json: AsJson = False,
) -> None:
    """Set a page's tags, and save them in kb.yaml."""
    if bool(tags) + none + remove > 1:
        raise KbError("give tags, --none or --remove, and only one of them. To drop one tag, give those to keep.")
    pages = project_of(context).tag(page, [] if none else tags or None, remove=remove)
    if as_json:
        say_json(pages)
    elif pages:
        show(triage_blocks(pages))
