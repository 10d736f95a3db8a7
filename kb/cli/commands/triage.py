from typing import Annotated

import typer

from kb.cli.options import AsJson, Format, is_markdown, open_base
from kb.cli.output import counted, note, say, say_json
from kb.render.plain.triage import inventory, triage_text
from kb.render.terminal import aligned


def command(
    context: typer.Context,
    everything: Annotated[bool, typer.Option("--all", help="List every page.")] = False,
    layout: Annotated[
        Format, typer.Option("--format", help="markdown: an inventory of every page, by tag and topic.")
    ] = Format.TEXT,
    as_json: AsJson = False,
) -> None:
    """List the pages whose tag is unsure, each with the best guess and why."""
    markdown = is_markdown(layout, as_json)
    with open_base(context) as base:
        if markdown:
            return say(inventory(base))
        rows = base.triage(everything)
        tags = [] if as_json else [node for node in base.tree().categories if node.branch == "tag"]
    if as_json:
        return say_json(rows)
    if rows:
        say(triage_text(rows))
        note("")
    if unsure := sum(bool(row.tag) and not row.sure for row in rows):
        note(aligned([[node.slug or "", node.introduction or node.title] for node in tags]) + "\n")
        return note(
            f"{counted(unsure, 'page')} to decide. `kb tag PAGE TAG` records a decision, and kb learns from it."
        )
    return note("No page is waiting for a decision.")
