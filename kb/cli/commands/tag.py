from typing import Annotated

import typer

from kb.cli.options import AsJson, complete_name, project_of
from kb.cli.output import say, say_json
from kb.errors import KbError
from kb.render.plain.triage import triage_text

_Page = typer.Argument(
    metavar="PAGE", autocompletion=complete_name, help="A path or an id; or SOURCE:FOLDER or SOURCE:GLOB for many."
)
_Tags = typer.Argument(metavar="[TAG]...", help="Tags and topics, by slug or label. With none, shows the present tag.")


def command(
    context: typer.Context,
    page: Annotated[str, _Page],
    tags: Annotated[list[str] | None, _Tags] = None,
    none: Annotated[bool, typer.Option("--none", help="Record that the page takes no tag.")] = False,
    remove: Annotated[bool, typer.Option("--remove", help="Remove the decision, so that kb decides again.")] = False,
    as_json: AsJson = False,
) -> None:
    """Record a page's tags in kb.yaml, in place of any that it had."""
    if bool(tags) + none + remove > 1:
        raise KbError("give tags, --none or --remove, and only one of them. To drop one tag, give those to keep.")
    pages = project_of(context).tag(page, [] if none else tags or None, remove=remove)
    if as_json:
        say_json(pages)
    elif pages:
        say(triage_text(pages))
